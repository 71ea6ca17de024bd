// Homework, for a lecturer: from a roster to sheets or a package, and from what comes back to grades.

import { ask, cancelled } from "../ask.js";
import { button, el, field, useStyle } from "../dom.js";
import { dropZone, save, upload } from "../files.js";
import { anySeed, recipeGroups, teachingPoints } from "../recipes.js";
import { recall, remember, say } from "../settings.js";
import { grid } from "../work/grid.js";

const NAMED = 3; // students, to show how a roster was read

// These outlast a change of language or tab. The problems also outlast the week until work comes back.
const held = { roster: null, returned: null, problems: recall("homework.problems"), exercise: recall("homework.exercise") };

function part(title, ...content) {
  const error = el("p.error", { role: "alert" });
  const node = el("section.card", {}, el("h2", {}, title), content, error);
  const trying = (job) => async (...given) => {
    error.textContent = "";
    try {
      await job(...given);
    } catch (refusal) {
      if (!cancelled(refusal)) error.textContent = refusal.message;
    }
  };
  return { node, trying, fill: (...more) => error.before(...more) };
}

function zone(id, accept, take) {
  const label = el("span", {}, say(`homework.drop.${id}`));
  return { label, node: dropZone(id, accept, label, take) };
}

function exerciseForm(families, recipes, changed) {
  const last = held.exercise ?? { algorithm: "kmeans", options: { seed: anySeed() } };
  const algorithm = el("select", { id: "algorithm", value: last.algorithm, onchange: () => offer("") }, recipeGroups(families, recipes));
  const teach = el("select", { id: "teach" });
  const [points, seed] = ["points", "seed"].map((id) => el("input", { id, type: "number", min: 0, value: last.options[id] ?? "", placeholder: say("homework.usual") }));
  function offer(value) {
    teach.replaceChildren(...teachingPoints(recipes[algorithm.value]));
    teach.value = value;
  }
  function read() {
    const options = Object.fromEntries([teach, points, seed].map(({ id, value }) => [id, value || null]));
    remember("homework.exercise", held.exercise = { algorithm: algorithm.value, options });
    return held.exercise;
  }
  offer(last.options.teach ?? "");
  const fields = [[say("algorithm"), algorithm], [say("work.teach"), teach], [say("homework.points"), points], [say("homework.seed"), seed]];
  return { read, node: el("div.pairs", { onchange: () => changed(read()) }, fields.map((pair) => field(...pair))) };
}

function setting(families, recipes, onProblems) {
  const { node, trying, fill } = part(say("homework.set"));
  const made = el("div.made", { role: "status" });
  const form = exerciseForm(families, recipes, () => made.replaceChildren());
  const sheets = button(say("homework.make_sheets"), trying(makeSheets), { id: "make-sheets", className: "primary", disabled: true });
  const roster = zone("roster", ".xlsx,.xls,.ods,.csv,.tsv,.txt", trying(async (file) => takeRoster(await upload(file))));

  async function takeRoster(file) {
    [held.roster, sheets.disabled, roster.label.textContent] = [null, true, say("homework.drop.roster")];
    made.replaceChildren();
    const { students } = await ask("roster", { roster: file });
    [held.roster, sheets.disabled] = [file, false];
    roster.label.textContent = say("homework.students", { file: file.name, n: students.length, first: students.slice(0, NAMED).join(", ") });
  }

  async function makeSheets() {
    const reply = await ask("classwork", { ...form.read(), roster: held.roster });
    onProblems(reply.problems);
    made.replaceChildren(...["sheets", "kept"].map((key) => el("p", {},
      button(reply[key].name, () => save(reply[key]), { id: key, className: "link" }), " ", say(`homework.${key}_are`))));
  }

  async function makePackage() {
    const reply = await ask("classwork", { ...form.read(), roster: held.roster, scorm: true });
    save(reply.package);
    made.replaceChildren(el("p", {}, say("homework.package_is", { file: reply.package.name })));
  }

  fill(form.node, roster.node, el("div.row", {}, sheets, button(say("homework.make_package"), trying(makePackage), { id: "make-package" })), made);
  if (held.roster) trying(takeRoster)(held.roster);
  return node;
}

function results({ tally, slips, grids }, download) {
  const files = [["download", "csv"], ["download", "xlsx"], ["feedback", "pdf"], ["feedback", "html"]];
  const slip = ([cause, share, n]) => el("li", {}, el("progress", { value: share, ariaHidden: "true" }), el("b", {}, n), el("span", {}, cause));
  return [
    el("h1", {}, tally),
    el("div.row", {}, files.map(([kind, format]) => button(say(`homework.${kind}.${format}`), () => download({ [kind]: format }), { id: `${kind}-${format}` }))),
    ...slips.length ? [el("section.slips", {}, el("h2", {}, say("homework.slips")), el("ol", {}, slips.map(slip)))] : [],
    ...grids.map(grid),
  ];
}

function grading(sheet) {
  const { node, trying, fill } = part(say("homework.grade"));
  const problems = zone("problems", ".zip", trying(async (file) => {
    takeProblems(await upload(file));
    await mark();
  }));
  const returned = zone("returned", ".zip", trying(async (file) => {
    held.returned = await upload(file);
    await mark();
  }));

  function takeProblems(file) {
    held.problems = file;
    if (file) problems.label.textContent = say("homework.against", { file: file.name });
  }

  async function mark() {
    sheet.replaceChildren(el("p.hint", {}, say("homework.nothing_yet")));
    if (held.returned) returned.label.textContent = held.returned.name;
    if (!held.returned) return;
    if (!held.problems) throw new Error(say("homework.needs_problems"));
    const both = { problems: held.problems, returned: held.returned };
    const download = trying(async (what) => save(await ask("grades", { ...both, ...what })));
    sheet.replaceChildren(...results(await ask("grades", both), download));
  }

  fill(problems.node, returned.node);
  takeProblems(held.problems);
  trying(mark)();
  return { node, takeProblems };
}

export async function open({ root }) {
  const [{ families }, recipes] = await Promise.all([ask("catalog"), ask("recipes"), useStyle(new URL("homework.css", import.meta.url))]);
  const sheet = el("main.grades", { ariaLive: "polite" });
  const marking = grading(sheet);
  const set = setting(families, recipes, (problems) => {
    remember("homework.problems", problems);
    marking.takeProblems(problems);
  });
  root.append(el("aside.panel", {}, set, marking.node), sheet);
  return () => {};
}
