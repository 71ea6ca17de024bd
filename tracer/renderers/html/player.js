// Which page is up, and the controls that change it.

const { pages } = data;
const state = { index: 0, timer: 0, practice: false, question: null, fields: new Map() };
const speed = () => +$("speed").value;
const address = () => `#step=${state.index + 1}${state.practice ? "&practice" : ""}`;

function go(index) {
  const before = state.index;
  state.index = Math.max(0, Math.min(index, pages.length - 1));
  draw(Math.abs(state.index - before) === 1 ? pages[before] : null);
  if (window === top) history.replaceState(null, "", address());
  if (state.timer) play(state.index < pages.length - 1 && !state.question);
}

function draw(before) {
  const { index } = state;
  const { deck, questions, stage, formulas } = pages[index];
  const question = state.question = state.practice ? questions[work.done[index] ?? 0] : null;
  const page = unpoolPage(question ?? pages[index], data);
  state.fields.clear();
  document.body.classList.toggle("asking", !!question);
  $("tip").hidden = true;
  $("heading").textContent = page.heading;
  $("title").textContent = pool[deck].title;
  $("spoken").textContent = page.heading;
  $("narration").textContent = page.narration;
  $("formulas").replaceChildren(...(question ? [] : formulas).map(formula));
  $("note").textContent = page.note;
  $("asking").hidden = !question;
  $("verdict").textContent = "";
  $("code").replaceChildren(...(question ? [] : pool[deck].code).map(([key, line]) => {
    const node = html("li", "", line);
    if (key === stage) node.setAttribute("aria-current", "step");
    return node;
  }));
  $("given").replaceChildren(...(question?.given ?? []).map((table) => drawTable(unpoolTable(pool[table], data), say)));
  fitBand();
  drawPlots($("plots"), page.plots, question || !before ? null : unpoolPlots(before.plots, data), page.heading, speed());
  drawTables($("tables"), page.tables, say, question ? blank : null);
  $("slider").value = index + 1;
  $("slider").setAttribute("aria-valuetext", `${index + 1}: ${page.heading}`);
  Object.assign($("link"), { textContent: `${index + 1} / ${pages.length}`, href: address() });
  if (state.practice) scrollTo(0, 0);
  if (question) enter([...state.fields.keys()][0]);
}

// Long working is set smaller, and only then takes room from the figure.
function fitBand() {
  const band = $("band");
  band.style.fontSize = "";
  const room = parseFloat(getComputedStyle(band).minHeight);
  for (const size of [0.95, 0.85]) {
    if (band.scrollHeight > room + 1) band.style.fontSize = `${size}rem`;
  }
}

function play(on) {
  clearTimeout(state.timer);
  state.timer = on ? setTimeout(() => go(state.index + 1), 1000 * pages[state.index].seconds / speed()) : 0;
  $("play").textContent = on ? say.pause : say.play;
}

function toggle() {
  if (!state.timer && state.index === pages.length - 1) go(0);
  play(!state.timer && !state.question);
}

function step(index) {
  play(false);
  go(index);
}

function fullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

// Later pages would show a question's answers, so no control leads past one. A link may.
function seek(index) {
  const open = pages.findIndex((page, i) => state.practice && i >= state.index && page.questions[work.done[i] ?? 0]);
  const barred = open >= 0 && open < index;
  if (barred && open === state.index) $("slider").value = open + 1;
  else step(barred ? open : index);
  if (barred) $("verdict").textContent = say.first;
}

const back = () => step(state.index - 1);
const forward = () => seek(state.index + 1);
// A presenter's clicker sends PageUp and PageDown, and F5 to start the show.
const keys = {
  ArrowLeft: back, ArrowUp: back, PageUp: back, ArrowRight: forward, ArrowDown: forward, PageDown: forward,
  Home: () => step(0), End: () => seek(pages.length - 1), " ": toggle, f: fullScreen, F: fullScreen, F5: fullScreen,
  Escape: () => { $("tip").hidden = true; },
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target.closest(".field") && key === "Enter") {
    event.preventDefault();
    return onward(target.closest(".field"));
  }
  if (!Object.hasOwn(keys, key) || needs(target, key)) return;
  event.preventDefault();
  keys[key]();
});

// Whether the element in focus has its own use for the key.
function needs(target, key) {
  if (key.startsWith("Page")) return false;
  if (target.closest(".field")) return true;
  if (target.matches("select, .scroll")) return key === "ArrowUp" || key === "ArrowDown";
  return key === " " && target.matches("button");
}

// Or Space, meant to play, would press the button last clicked.
addEventListener("click", (event) => {
  if (event.detail && document.activeElement.matches("button")) document.activeElement.blur();
});

function practise(on) {
  state.practice = on && !$("practice").hidden;
  $("practice").ariaPressed = String(state.practice);
}

function linked() {
  practise(location.hash.includes("practice"));
  step(+(/step=(\d+)/.exec(location.hash)?.[1] ?? 1) - 1);
}

addEventListener("hashchange", linked);
$("link").onclick = (event) => { if (window !== top) event.preventDefault(); };
$("back").onclick = back;
$("forward").onclick = forward;
$("play").onclick = toggle;
$("full").onclick = fullScreen;
$("full").hidden = !document.fullscreenEnabled;
$("check").onclick = check;
$("reveal").onclick = giveUp;
$("speed").onchange = () => play(state.timer);
$("slider").max = pages.length;
$("slider").oninput = () => seek($("slider").value - 1);
$("practice").hidden = !pages.some((page) => page.questions.length);
$("practice").onclick = () => {
  Object.assign(work, { typed: {}, done: {} }).save();
  practise(!state.practice);
  step(state.index);
};

let [marked, numbered] = [-1, -1];
pages.forEach((page, index) => {
  if (!page.round || page.round === pages[index - 1]?.round) return;
  const share = index / Math.max(pages.length - 1, 1);
  if (share - marked < 0.015) return;
  const roomy = share - numbered > 0.06;
  const mark = html("span", roomy ? "" : "minor", roomy ? page.round : "");
  [marked, numbered] = [share, roomy ? share : numbered];
  mark.style.left = `${100 * share}%`;
  $("rounds").append(mark);
});
work.load();
linked();
