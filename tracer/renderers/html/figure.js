// Draws plots as SVG, and glides their layers from the page before.

const GLIDE_MS = 550;
const gliding = new WeakMap();

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function dotPath(shapes, shape, radius, x, y) {
  if (shape === "circle") {
    return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
  }
  return `M${shapes[shape].map(([dx, dy]) => `${x + dx * radius} ${y + dy * radius}`).join(" ")}Z`;
}

const painters = {
  text([[x, y]], [size, fill, style, turned], item) {
    return svg("text", {
      x, y, fill, "font-size": size, "text-anchor": "middle",
      "font-weight": style === "bold" ? 700 : 400,
      "font-style": style === "italic" ? "italic" : "normal",
      transform: `rotate(${turned ? -90 : 0} ${x} ${y})`,
    }, item.text);
  },
  box([[x, y, width, height]], [fill, edge, rx, opacity]) {
    return svg("rect", { x, y, width, height, rx, opacity, fill: fill ?? "none", stroke: edge ?? "none" });
  },
  shape(paths, [color, width, dash, fill, closed]) {
    return svg("g", {
      fill: color, "fill-opacity": fill, stroke: color, "stroke-width": width,
      "stroke-dasharray": dash.join(" ") || "none", "stroke-linejoin": "round",
    }, ...paths.filter((path) => path.length).map((path) => svg("path", { d: `M${path.join(" ")}${closed ? "Z" : ""}` })));
  },
  dots([xy], looks, item) {
    const group = svg("g", {});
    item.kinds.forEach((kind, i) => {
      const [shape, radius, fill, edge, width] = looks[kind];
      group.append(svg("path", {
        d: dotPath(item.shapes, shape, radius, xy[2 * i], xy[2 * i + 1]),
        fill: fill ?? "none", stroke: edge ?? "none", "stroke-width": width,
      }));
    });
    return group;
  },
  bitmap([[x, y, width, height]], [href]) {
    return svg("image", { x, y, width, height, href, preserveAspectRatio: "none" });
  },
};

const paint = (item, at) => painters[item.kind](at, item.look, item);

// Where the item was on the page before, if it has moved since.
function origin(item, index, before) {
  const twin = item.kind === "text"
    ? before?.items.find((old) => old.key && old.key === item.key)
    : before?.items[index];
  if (twin?.kind !== item.kind || String(twin.at) === String(item.at)) return null;
  const [from, to] = [twin.at, item.at];
  return from.length === to.length && from.every((path, i) => path.length === to[i].length) ? from : null;
}

export function drawLayer(layer, before, moves) {
  const [x, y, width, height] = layer.clip ?? [];
  const group = layer.clip ? svg("svg", { x, y, width, height, viewBox: layer.clip.join(" ") }) : svg("g", {});
  layer.items.forEach((item, index) => {
    const node = paint(item, item.at);
    const from = layer.glides && origin(item, index, before);
    if (from) moves.push({ node, item, from });
    group.append(node);
  });
  return group;
}

function drawPlot(plot, before, label, moves) {
  const old = new Map(before?.layers.map((layer) => [layer.key, layer]));
  const root = svg("svg", { viewBox: `0 0 ${plot.size.join(" ")}`, role: "img", "aria-label": label });
  root.append(...plot.layers.map((layer) => drawLayer(layer, old.get(layer.key), moves)));
  return root;
}

export function drawPlots(holder, plots, before, label, speed) {
  const moves = [];
  holder.replaceChildren(...plots.map((plot, i) => drawPlot(plot, before?.[i], label, moves)));
  holder.style.setProperty("--across", plots.length === 4 ? 2 : Math.min(plots.length, 3));
  holder.style.setProperty("--pair", plots.length === 2 ? plots.map(({ size }) => `minmax(0, ${size[0]}fr)`).join(" ") : "");
  holder.classList.toggle("many", plots.length > 1);
  cancelAnimationFrame(gliding.get(holder));
  if (!moves.length || matchMedia("(prefers-reduced-motion)").matches) return;
  const start = performance.now();
  (function frame() {
    const t = Math.min((performance.now() - start) * speed / GLIDE_MS, 1);
    const share = t * t * (3 - 2 * t);
    for (const move of moves) {
      const at = move.item.at.map((path, i) => path.map((x, j) => move.from[i][j] * (1 - share) + x * share));
      const node = paint(move.item, at);
      move.node.replaceWith(node);
      move.node = node;
    }
    if (t < 1) gliding.set(holder, requestAnimationFrame(frame));
  })();
}
