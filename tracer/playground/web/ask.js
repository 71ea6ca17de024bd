// Asking Python. Work that takes a while shows its progress, and can be cancelled.

import { $, button, el } from "./dom.js";
import { say, settings } from "./settings.js";
import { send } from "./transport.js";

const PATIENCE_MS = 500;
const slow = new Set();

export const cancelled = (error) => error.name === "AbortError";

// Gives the reply, or throws an Error with a `message` to show and perhaps `option` and `choices`.
export async function ask(name, fields = {}, control = new AbortController()) {
  const bar = el("progress", { ariaLabel: say("working") });
  const job = el("div", {}, say("working"), bar, button(say("cancel"), () => control.abort()));
  const timer = setTimeout(() => showSlow(slow.add(job)), PATIENCE_MS);
  const progress = (value, max) => max && Object.assign(bar, { max, value });
  let reply;
  try {
    reply = await send({ ask: name, ...settings, ...fields }, { signal: control.signal, progress });
  } catch (cause) {
    throw cancelled(cause) ? cause : new Error(say("error.unreachable"), { cause });
  } finally {
    clearTimeout(timer);
    if (slow.delete(job)) showSlow();
  }
  if (reply.error) throw Object.assign(new Error(), reply.error);
  return reply;
}

function showSlow() {
  $("busy").replaceChildren(...[...slow].slice(0, 1));
  $("busy").hidden = !slow.size;
}

// A queue that runs a job at a time. One that waits gives way to a newer, unless it was given with `keep`.
export function newestOnly() {
  const waiting = [];
  let running = false;
  const queue = async (job, { keep = false } = {}) => {
    if (waiting.length && !waiting.at(-1).keep) waiting.pop();
    waiting.push({ job, keep });
    if (running) return;
    running = true;
    while (waiting.length) await waiting.shift().job().catch(reportError);
    running = false;
  };
  return Object.assign(queue, { idle: () => !waiting.length });
}

// For a screen that shows one problem after another: each call aborts the last one's signal.
export function inSuccession(signal) {
  let last = null;
  signal.addEventListener("abort", () => last?.abort());
  return () => {
    last?.abort();
    last = new AbortController();
    return last.signal;
  };
}
