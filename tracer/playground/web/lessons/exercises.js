// A lesson's exercises, in the marking screen: fresh ones on each method, or the one that its text sets.

import { record } from "../address.js";
import { ask } from "../ask.js";
import { button } from "../dom.js";
import { anySeed } from "../recipes.js";
import { recall, remember, say } from "../settings.js";
import { mountMarking } from "../work/marking.js";
import { goTo, itemList } from "./links.js";
import { noteMarks, progress } from "./progress.js";

// Work that was left unfinished is taken up again.
function seedFor(lesson, method) {
  const last = recall(`course.${lesson}.${method}`);
  const finished = progress().marked.some((marks) => marks.lesson === lesson && marks.method === method && marks.seed === last);
  return last === null || finished ? anySeed() : last;
}

export async function exercises({ root, signal, state, lesson, items, item, onward }) {
  const set = state.item === "set";
  const seed = set ? null : Number(state.seed ?? seedFor(lesson, item.to.item));
  if (!set) {
    record({ item: item.to.item, seed });
    remember(`course.${lesson}.${item.to.item}`, seed);
  }
  const { problem } = await ask("drill", { lesson, method: item.to.item, seed });
  const list = itemList(items, set ? null : item);
  const another = (more) => button(say("work.another"), () => goTo({ ...item.to, seed: anySeed() }), more);

  async function onMarks(marks) {
    noteMarks({ lesson, method: problem.algorithm, seed, ...marks });
    const { lessons } = await ask("course", { progress: progress() });
    const now = lessons.find(({ stem }) => stem === lesson).items.filter(({ to }) => to.part === "exercises");
    now.forEach(({ done }, i) => { items[i].done = done; });
    list.draw();
  }

  root.classList.add("screen");
  await mountMarking({ root, problem, signal, onMarks, head: [list.node, another({ id: "another" })], after: [another(), onward()] });
}
