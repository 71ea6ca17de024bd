// Practise: one fresh exercise after another. The address holds which, so that a link shares it.

import { go, record } from "../address.js";
import { ask, cancelled, inSuccession } from "../ask.js";
import { button, el, field } from "../dom.js";
import { anySeed, recipeGroups, teachingPoints } from "../recipes.js";
import { recall, remember, say } from "../settings.js";
import { mountMarking, styled } from "../work/marking.js";

export async function open({ root, signal }) {
  const [{ families }, recipes] = await Promise.all([ask("catalog"), ask("recipes"), styled()]);
  const next = inSuccession(signal);
  const another = (point = teach.value) => go({ practise: algorithm.value, teach: point || null, seed: anySeed() });
  const algorithm = el("select", { id: "algorithm", onchange: () => another("") }, recipeGroups(families, recipes));
  const teach = el("select", { id: "teach", onchange: () => another() });
  const [teaching, error] = [field(say("work.teach"), teach), el("p.error", { role: "alert" })];
  const head = [field(say("algorithm"), algorithm), teaching, button(say("work.another"), () => another(), { id: "another" }), error];
  const after = [button(say("work.another"), () => another(), { className: "primary" })];
  root.classList.add("marking");
  root.append(el("aside.panel", {}, el("div.head", {}, head)));

  return async (state) => {
    const closing = next();
    const first = { practise: state.problem.algorithm in recipes ? state.problem.algorithm : algorithm.options[0].value };
    const { practise, teach: point = null, seed = anySeed() } = state.practise ? state : recall("practise") ?? first;
    record({ practise, teach: point, seed });
    algorithm.value = practise;
    teach.replaceChildren(...teachingPoints(recipes[algorithm.value]));
    [teach.value, teaching.hidden, error.textContent] = [point ?? "", teach.length < 2, ""];
    try {
      const { problem } = await ask("exercise", { algorithm: practise, teach: point, seed });
      if (closing.aborted) return;
      remember("practise", { practise, teach: point, seed });
      mountMarking({ root, problem, signal: closing, head, after });
    } catch (refusal) {
      if (!cancelled(refusal)) error.textContent = refusal.message;
    }
  };
}
