// Work that is handed in whole, typed or as a file, and the report on any work.

import { button, el } from "../dom.js";
import { dropZone, save, upload } from "../files.js";
import { say } from "../settings.js";
import { grid } from "./grid.js";

const PAUSE_MS = 900; // in typing, after which the work so far is marked
const SHEETS = ".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.md,.json,.txt";

export class Handing {
  error = el("p.error", { role: "alert" });
  refuse = (error) => { this.error.textContent = error.message; };

  constructor(desk, task, views) {
    Object.assign(this, { desk, task, views });
  }

  // The problem, or the report that was last shown, under the way to hand work in.
  begin(view, ...controls) {
    const { desk } = this;
    const draw = () => (desk.work.reporting ? this.report() : this.state());
    desk.open(view, draw);
    this.error.textContent = "";
    desk.above.append(...controls, this.error);
    draw();
  }

  state() {
    const { desk } = this;
    desk.queue(async () => {
      const reply = await desk.ask("task");
      if (!reply) return;
      desk.show(reply);
      for (const part of [desk.below, desk.nav]) part.replaceChildren();
      desk.say("", say(`work.how.${desk.work.mode}`));
    });
  }

  typing() {
    const { desk } = this;
    const mark = () => (area.value.trim() ? this.handIn() : this.state());
    let pause = 0;
    const area = el("textarea.lockable", {
      id: "typed", rows: 6, value: desk.work.typed, placeholder: this.task.example, ariaLabel: say("work.mode.type"),
      spellcheck: false, autocapitalize: "off",
      oninput: () => {
        desk.save({ typed: area.value, reporting: false });
        this.error.textContent = "";
        clearTimeout(pause);
        if (desk.live) pause = setTimeout(() => area.isConnected && mark(), PAUSE_MS);
      },
      onkeydown(event) {
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) mark();
      },
    });
    this.begin("type", area, el("div.row.lockable", {}, button(say("work.mark"), mark, { id: "mark", className: "primary", title: "Ctrl+Enter" })));
  }

  uploading() {
    const { desk } = this;
    const name = el("span", {}, desk.work.file?.name ?? say("work.drop"));
    const take = (file) => upload(file).then((read) => {
      desk.save({ file: read, reporting: false });
      name.textContent = file.name;
      this.handIn();
    }, this.refuse);
    const zone = dropZone("sheet", SHEETS, name, take);
    zone.classList.add("lockable");
    const blank = (format) => button(say(`work.blank.${format}`), async () => {
      const reply = await desk.ask("blank", { format }, this.refuse);
      if (reply) save(reply);
    }, { className: "link" });
    this.begin("upload", zone, el("div.row.blanks", {}, blank("xlsx"), blank("csv")));
  }

  agreed() { return !this.desk.options.once || confirm(say("work.sure_hand_in")); }

  handIn() {
    if (this.agreed()) this.report();
  }

  finish() {
    if (!this.agreed()) return;
    this.desk.save({ reporting: true });
    this.begin("report");
  }

  report() {
    const { desk } = this;
    desk.queue(async () => {
      const reply = await desk.ask("report", desk.handed, (error) => {
        this.refuse(error);
        if (desk.work.mode !== "fill") this.state();
      });
      if (!reply) return;
      const causes = { ...desk.work.causes, ...reply.causes };
      desk.save({ reporting: true, handedIn: true, causes });
      this.draw(reply);
      await desk.saving;
      desk.options.onMarks({ score: reply.score, passed: reply.passed, causes, seen: desk.work.seen.length });
    }, { keep: true });
  }

  draw(reply) {
    const { desk, views } = this;
    const [lead, ...rest] = reply.opening;
    const { seen, mode, file } = desk.work;
    const notes = [...reply.notes, ...(seen.length && mode === "fill" ? [say("work.seen", { n: seen.length })] : [])];
    const adopt = button(say("work.open_problem"), () => desk.options.onProblem(reply.problem, file), { className: "link" });
    const tone = reply.passed ? "correct" : "unreadable";
    this.error.textContent = "";
    desk.show(reply);
    desk.say("");
    desk.below.replaceChildren(
      el("div.card.verdict", { role: "status", "data-tone": reply.wrong ? "wrong" : tone },
        reply.problem && el("p", {}, say("work.own_problem"), " ", adopt),
        el("b", {}, lead), rest.map((line) => el("p", {}, line)), notes.map((note) => el("p.remark", {}, note))),
      ...reply.grids.map(grid));
    desk.nav.replaceChildren(...[
      mode === "fill" && !desk.locked && button(say("work.resume"), views.resume, { id: "resume" }),
      reply.wrong && button(say("work.beside"), views.beside, { id: "beside" }),
      ...desk.options.after,
    ].filter(Boolean));
    for (const control of desk.options.root.querySelectorAll(".lockable")) control.inert = desk.locked;
    if (mode !== "fill") return;
    desk.stage.node.scrollIntoView();
    desk.nav.firstChild?.focus({ preventScroll: true });
  }
}
