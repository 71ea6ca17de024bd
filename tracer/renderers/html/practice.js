// Practice: a page is first its questions. Python has worked out which answers are right.

const { pool } = data;
const isUndefined = (text) => say.undefined.split(", ").includes(text.toLowerCase());
const isEmpty = (given) => !given.length || given.includes("");

function within(text, spans) {
  if (!spans.length || isUndefined(text)) return !spans.length && isUndefined(text);
  return readings(text).some(([x, written]) => spans.some(([low, high, decimals]) =>
    (decimals ?? written) === written && low - 1e-12 * Math.abs(x) <= x && x <= high + 1e-12 * Math.abs(x)));
}

const isSquare = (ask, given) => !!ask.squared && within(given[0], ask.squared[0]);

// One of the verdicts in `say`. What cannot be read is never called wrong.
function verdictOn(ask, given) {
  if (isEmpty(given) && !(ask.many && ask.exact.some((way) => !way.length))) return "empty";
  if (ask.numbers && given.some((text) => evaluate(text) === null && !isUndefined(text))) return "unreadable";
  const fits = (key) => (ask.numbers ? given.every((text, i) => within(text, key[i])) : key.some((way) => `${way}` === `${given}`));
  if (fits(ask.exact)) return ask.numbers || `${ask.exact[0]}` === `${given}` ? "right" : "tie";
  return fits(ask.rounded) ? "close" : isSquare(ask, given) ? "square" : "wrong";
}

// What has been typed and answered outlasts a reload, where the browser lets a page store it.
const work = {
  key: `tracer ${location.pathname} ${document.title} ${pool.length}`,
  typed: {},
  done: {}, // by page, how many of its questions
  load() {
    try { Object.assign(this, JSON.parse(sessionStorage.getItem(this.key))); } catch { /* as in a notebook's frame */ }
  },
  save() {
    try { sessionStorage.setItem(this.key, JSON.stringify({ typed: this.typed, done: this.done })); } catch { /* likewise */ }
  },
};

function blank({ id }, label) {
  const { asks } = state.question;
  if (!Object.hasOwn(asks, id)) return null;
  const [ask, key] = [{ ...pool[asks[id].form], ...asks[id] }, `${state.index} ${id}`];
  const field = control(ask, label, work.typed[key], Object.keys(asks).length > 1);
  field.oninput = () => {
    work.typed[key] = field.read();
    work.save();
    delete field.dataset.verdict;
  };
  state.fields.set(field, ask);
  return field;
}

function enter(field) {
  const inputs = [...field.querySelectorAll("input, select")];
  (inputs.find((input) => input.checked || !input.value) ?? inputs[0]).focus();
}

// Enter goes on to the next thing left empty, and from the last it checks.
function onward(field) {
  const fields = [...state.fields.keys()];
  const begun = field.read().includes("") && document.activeElement.value;
  const empty = fields.slice(fields.indexOf(field) + (begun ? 0 : 1)).find((other) => isEmpty(other.read()));
  return empty ? enter(empty) : check();
}

function check() {
  for (const [field, ask] of state.fields) field.dataset.verdict = verdictOn(ask, field.read());
  // As on a sheet, squares will do where they are only compared, if all of the distances are squared.
  const habit = state.question.compared && [...state.fields].every(([field, ask]) => !ask.squared || isSquare(ask, field.read()));
  for (const field of state.fields.keys()) if (habit && field.dataset.verdict === "square") field.dataset.verdict = "squares";
  const having = (verdict) => [...state.fields.keys()].filter((field) => field.dataset.verdict === verdict);
  const faults = ["unreadable", "wrong", "square", "empty"].filter((verdict) => having(verdict).length);
  if (!faults.length) return reveal(say[["squares", "tie", "close", "right"].find((verdict) => having(verdict).length)]);
  $("verdict").textContent = faults.map((verdict) => say[verdict].replace("{n}", having(verdict).length)).join(" ");
  enter(having(faults[0])[0]);
}

// Where another question follows, the page itself cannot yet tell what the choice was.
function giveUp() {
  const [ask, ...more] = state.fields.values();
  const told = ask.numbers || more.length || state.question === pages[state.index].questions.at(-1);
  reveal(told ? "" : say.answer.replace("{answer}", () => ask.exact[0].map((i) => ask.choices[i]).join(", ")));
}

function reveal(remark) {
  work.done[state.index] = (work.done[state.index] ?? 0) + 1;
  work.save();
  draw(pages[state.index - 1]);
  $("narration").prepend(html("strong", "", remark && `${remark} `));
  if (!state.question) $("forward").focus();
}
