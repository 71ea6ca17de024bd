// Making elements. Strings go in as text nodes, so nothing is ever taken for markup.

import { $ } from "./drawing/words.js";

export { $ };

// el("button.primary", { onclick }, "Go"). A name with a hyphen is an attribute, and any other a property.
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) node.setAttribute(name, value);
    else node[name] = value;
  }
  return node;
}

export const button = (label, onclick, more = {}) => el("button", { type: "button", onclick, ...more }, label);

export const choices = (pairs) => pairs.map(([value, label]) => el("option", { value }, label));

export const field = (label, ...controls) => el("label.field", {}, el("span", {}, label), ...controls);

export function checkbox(label, checked, change) {
  const box = el("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return el("label.check", {}, box, label);
}

// One of a few, side by side.
export function segments(label, pairs, chosen, change) {
  const buttons = pairs.map(([value, text]) => button(text, (event) => {
    for (const other of buttons) other.ariaPressed = String(other === event.currentTarget);
    change(value);
  }, { value, ariaPressed: String(value === chosen) }));
  return el("div.segments", { role: "group", ariaLabel: label }, buttons);
}

export function useStyle(url) {
  if ([...document.querySelectorAll("link")].some((link) => link.href === String(url))) return Promise.resolve();
  return new Promise((onload) => { document.head.append(el("link", { rel: "stylesheet", href: url, onload })); });
}

// A phone's keyboard changes the height, which is no reason to draw again.
export function onNewWidth(listener, signal) {
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== width) listener();
    width = innerWidth;
  }, { signal });
}

let fading = 0;

export function toast(message) {
  $("toast").replaceChildren(message);
  $("toast").hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => { $("toast").hidden = true; }, 2500 + 60 * message.length);
}
