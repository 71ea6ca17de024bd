"""A problem's worksheet, blank or filled with the key."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tracer import files, loading
from tracer.core.errors import InputError, speaking
from tracer.core.events import Event, Role
from tracer.marking.grading.rubric import described, rubric_of
from tracer.marking.plan import Plan
from tracer.marking.reporting.forms import Form, blank_ids
from tracer.marking.reporting.words import Words
from tracer.pages.sheet import Box, Grid, Sheet
from tracer.problem.glossary import translated
from tracer.problem.options import Option
from tracer.problem.problem import Problem
from tracer.reading import Dataset, cells
from tracer.sheets import embedded, formats
from tracer.sheets.statement import ProblemText, is_open, setting
from tracer.trace import entries
from tracer.trace.run import Record, record

FORMATS = (*formats.FORMATS, ".json")
MOST_CELLS = 60_000
_PRINTED = (".docx", ".pdf")
_UNSTATED = ("seed", "matrix", "restarts")
_EFFORT = ("max-rounds", "tol")  # whose defaults no work by hand comes near


def write(problem: Problem, targets: Sequence[loading.Named], filled: bool, force: bool) -> None:
    def draft(path: Path) -> None:
        run = _run(problem if path.suffix.lower() == ".json" else translated(problem))
        _write_draft(run, path, filled)

    with speaking(problem.options["lang"]):
        files.save(targets, FORMATS, draft, problem.inputs, force)


def _write_draft(run: Record, path: Path, filled: bool) -> None:
    if path.suffix.lower() != ".json":
        formats.write(worksheet(run, filled, path.suffix.lower() in _PRINTED), path)
        return
    ids = _key(run) if filled else dict.fromkeys(blank_ids(_plan(run)))
    lines = (json.dumps({id: value}, ensure_ascii=False)[1:-1] for id, value in ids.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def _run(problem: Problem) -> Record:
    if problem.data.n > embedded.MOST_POINTS:
        raise InputError("sheet.error.points", n=problem.data.n, most=embedded.MOST_POINTS)
    run = record(problem)
    if (count := sum(event.size for event in _asked(run))) > MOST_CELLS:
        raise InputError("sheet.error.cells", n=count, most=MOST_CELLS)
    return run


def _asked(run: Record) -> list[Event]:
    return [event for event in run.events if event.role in (Role.ANSWER, Role.FREE)]


def _plan(run: Record) -> Plan:
    return Plan((event for event in run.events if event.role != Role.SHOWN), run.problem)


def _key(run: Record) -> dict[str, Any]:
    """Every answer by its id. In JSON, null is a blank, so an undefined value is a word."""

    def worded(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(worded, value)]
        return "undefined" if value is None else value

    return {
        event.id(*index): worded(entries.spelled(event, event.cell(index), run.problem.data))
        for event in _asked(run)
        for index in event.indices()
    }


def worksheet(run: Record, filled: bool = False, worded: bool = False) -> Sheet:
    """A `worded` sheet opens with the question, in place of a list of its options."""
    words = Words(run.problem)
    form, say = Form(_plan(run), words), words.say
    digits = run.problem.options["digits"]
    lines = [say("sheet.how"), say("sheet.digits", n=digits) if digits else say("sheet.rounding")]
    if any(kind.written for kind in form.plan.kinds):
        lines.append(say("sheet.headings"))
    if free := [words.event(e.name, e.part) for e in run.events if e.role == Role.FREE]:
        lines.append(say("sheet.free", what=say.listing(dict.fromkeys(free))))
    lines += described(rubric_of(words, run.events), words)
    sheet = framed(words, lines, form.used(form.key(run.events)) if filled else form.blank())
    if not worded:
        return sheet
    statement = ProblemText(run, words)
    return replace(sheet, lines=[statement.opening(), statement.conventions(), *lines])


def framed(words: Words, lines: Sequence[str], grids: Sequence[Grid], student: str = "") -> Sheet:
    """The tables under their problem."""
    problem, say = words.problem, words.say
    title = problem.options["title"] or say("title")
    name = say("student"), student
    lines, data = [options_line(words), *lines], data_grids(words)
    return Sheet(title, words.lang, lines, name, data, grids, embedded.packed_problem(problem))


def data_grids(words: Words) -> list[Grid]:
    tables = {"sheet.data": words.problem.dataset, "sheet.new": words.problem.to_predict}
    return [_data(words, words.say(title), table) for title, table in tables.items() if table]


def options_line(words: Words) -> str:
    return words.say(
        "sheet.options", options=words.say("sheet.between").join(_stated(words)) or "—"
    )


def _stated(words: Words) -> Iterator[str]:
    """The options that were set, and the conventions, which a student must know too."""
    problem, say = words.problem, words.say
    for name, value in embedded.settings(problem).items():
        option = problem.algorithm.options[name]
        if value is False:
            continue
        if name == "metric":
            if problem.data.matrix is None:
                yield say.find(f"metrics.name.{value}") or value
        elif name not in _UNSTATED and (value != option.default or _needed(problem, option)):
            text = setting(words, value)
            text = text.replace(", ", "..") if name == "k" else text
            keys = (f"sheet.setting.{name}{end}" for end in (f"_{text}", ""))
            wording = next(filter(None, map(say.find, keys)), "{name} = {value}")
            yield name if value is True else wording.format(name=name, value=text)


def _needed(problem: Problem, option: Option) -> bool:
    """Whether a student must be told a default: a parameter such as θ, or a convention."""
    if not option.choices and not isinstance(option.default, str):
        return option.name not in _EFFORT and option.default is not None
    return is_open(problem, option)


def _data(words: Words, title: str, dataset: Dataset) -> Grid:
    table: Mapping[str, Any] = dataset.stored()
    named = dataset.name_column
    head = [words.say("head.point"), *(c for c in table["columns"] if c != named)]
    rows = [
        [name, *(cell for c, cell in zip(table["columns"], row, strict=True) if c != named)]
        for name, row in zip(dataset.names, table["rows"], strict=True)
    ]
    if "matrix" in table:
        head += dataset.names
        rows = [[*row, *more] for row, more in zip(rows, table["matrix"], strict=True)]
    return Grid(title, head, [[Box(cells.text(cells.cell_of(c))) for c in row] for row in rows])
