// The marking screen, for any screen to mount. docs/checking.md says what it takes.

import { button, checkbox, el, onNewWidth, segments, useStyle } from "../dom.js";
import { say } from "../settings.js";
import { playBeside } from "./beside.js";
import { Desk } from "./desk.js";
import { Filling } from "./filling.js";
import { Handing } from "./handing.js";
import { inStore, onDevice } from "./saved.js";

const USUAL = { modes: ["fill", "type", "upload"], help: true, once: false, head: [], after: [], onMarks() {} };

export const styled = () => useStyle(new URL("work.css", import.meta.url));

export async function mountMarking(wishes) {
  const options = { ...USUAL, ...wishes, keeper: wishes.store ? inStore(wishes.store) : onDevice(wishes.problem) };
  const [saved] = await Promise.all([options.keeper.load(), styled()]);
  if (options.signal.aborted) return;
  const desk = new Desk(options, { ...saved, ...options.work });
  const [own, focused] = [el("div.own"), document.activeElement];
  options.root.classList.add("marking");
  options.root.replaceChildren(el("aside.panel", {}, el("div.head", {}, options.head), own), desk.stage.node);
  focused.focus({ preventScroll: true });
  const task = await desk.ask("task");
  if (!task) return;
  const modes = options.modes.filter((mode) => mode !== "fill" || task.fillable);
  if (!modes.includes(desk.work.mode)) desk.work.mode = modes[0] ?? "type";

  const beside = () => playBeside(desk, () => show(true));
  const handing = new Handing(desk, task, { beside, resume: () => filling.go(desk.work.at) });
  const filling = new Filling(desk, () => handing.finish());
  const steps = el("section.trail.lockable", {}, el("h2", {}, say("work.steps")), filling.list);
  const handIn = button(say("work.hand_in"), () => handing.finish(), { id: "hand-in", className: "link lockable" });
  const compare = button(say("work.beside"), beside, { className: "link" });

  function show(focus) {
    const { mode, reporting, at } = desk.work;
    steps.hidden = handIn.hidden = compare.hidden = mode !== "fill";
    if (mode === "type") handing.typing();
    else if (mode === "upload") handing.uploading();
    else if (reporting) handing.begin("report");
    else filling.go(at, focus);
  }

  function change(changes) {
    desk.save({ reporting: false, ...changes });
    show(false);
  }

  const again = () => confirm(say("work.sure_again")) && change({ ...desk.fresh(), file: null, mode: desk.work.mode, live: desk.work.live });
  own.append(
    el("section.task", {}, el("h2", {}, task.page.heading), el("p", {}, task.task), el("p.hint", {}, task.options)),
    el("section.ways.lockable", { hidden: modes.length < 2 }, el("h2", {}, say("work.mine")),
      segments(say("work.mine"), modes.map((mode) => [mode, say(`work.mode.${mode}`)]), desk.work.mode, (mode) => change({ mode }))),
    steps,
    el("div.more", {},
      options.help && !options.once && [checkbox(say("work.live"), desk.work.live, (live) => change({ live })), compare],
      handIn, button(say("work.again"), again, { id: "again", className: "link lockable" })));
  show(matchMedia("(pointer: fine)").matches && !document.activeElement.matches("select"));
  onNewWidth(() => desk.refit?.(), options.signal);
}
