// Lessons: the contents, or one part of a lesson. The address holds `lesson`, `part`, `item` and `seed`.

import { ask, cancelled, inSuccession } from "../ask.js";
import { el, segments, useStyle } from "../dom.js";
import { challenges } from "../lessons/challenges.js";
import { contents } from "../lessons/contents.js";
import { exercises } from "../lessons/exercises.js";
import { goTo, linkTo } from "../lessons/links.js";
import { progress } from "../lessons/progress.js";
import { reading } from "../lessons/reading.js";
import { say } from "../settings.js";
import { styled } from "../work/marking.js";

const PARTS = { read: reading, challenges, exercises };

export async function open({ root, signal }) {
  await Promise.all([styled(), ...["../explore/explore.css", "../lessons/lessons.css"].map((file) => useStyle(new URL(file, import.meta.url)))]);
  const next = inSuccession(signal);

  async function show(state, signal, body) {
    const course = await ask("course", { progress: progress() });
    signal.throwIfAborted();
    const index = course.lessons.findIndex(({ stem }) => stem === state.lesson);
    if (index < 0) return root.replaceChildren(contents(course));
    const [lesson, part] = [course.lessons[index], Object.hasOwn(PARTS, state.part) ? state.part : "read"];
    const items = lesson.items.filter(({ to }) => to.part === part);
    const item = items.find(({ to }) => to.item === state.item) ?? items.find(({ done }) => !done) ?? items[0];
    const all = course.lessons.flatMap((each) => each.items);
    const after = all[all.indexOf(item) + 1];
    const onward = () => linkTo(after?.to, `${after ? say(`lessons.onward.${after.to.part}`, after) : say("lessons.contents")} →`, "primary onward");
    root.replaceChildren(el("nav.bar", {},
      linkTo({}, `← ${say("lessons.contents")}`), el("b", {}, `${index + 1}. ${lesson.title}`),
      segments(lesson.title, Object.keys(PARTS).map((name) => [name, say(`lessons.part.${name}`)]), part, (name) => goTo({ lesson: lesson.stem, part: name }))), body);
    return PARTS[part]({ root: body, signal, state, lesson: lesson.stem, items, item, onward });
  }

  return (state) => {
    const [closing, body] = [next(), el("div.part")];
    scrollTo(0, 0);
    show(state, closing, body).catch((error) => {
      if (!closing.aborted && !cancelled(error)) (body.isConnected ? body : root).replaceChildren(el("p.error", { role: "alert" }, error.message));
    });
  };
}
