// Check my work: be marked on the problem that Explore shows, on an example, or on a sheet's own.

import { go } from "../address.js";
import { ask, inSuccession } from "../ask.js";
import { button, choices, el, field, toast } from "../dom.js";
import { say } from "../settings.js";
import { mountMarking } from "../work/marking.js";

const ELSEWHERE = { step: null, window: null, point: null, pinned: null, example: null }; // Explore's place in the problem before

export async function open({ root, signal }) {
  const { families } = await ask("catalog");
  const next = inSuccession(signal);
  let brought = {};
  const groups = families.flatMap(([, members]) => members).filter(({ examples }) => examples.length)
    .map(({ title, examples }) => el("optgroup", { label: title }, choices(examples)));
  const select = el("select", { id: "problem", onchange: () => go({ ...ELSEWHERE, example: select.value, problem: null }) },
    choices([["", say("work.from_explore")]]), groups);
  const head = [field(say("work.problem"), select), button(say("work.change"), () => go({ screen: "explore" }), { className: "link" })];

  function onProblem(problem, file) {
    brought = { mode: "upload", file, reporting: true };
    go({ ...ELSEWHERE, problem });
  }

  return async (state) => {
    const [closing, work] = [next(), brought];
    const fetched = state.example && await ask("open", { example: state.example }).catch((error) => toast(error.message));
    [select.value, select.firstChild.hidden, brought] = [fetched ? state.example : "", Boolean(fetched), {}];
    mountMarking({ root, problem: (fetched || state).problem, signal: closing, head, work, onProblem });
  };
}
