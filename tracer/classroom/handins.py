"""What a student hands in, read: a sheet, a JSON file, typed text or Python values."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tracer import loading
from tracer.core import parsing
from tracer.core.errors import InputError
from tracer.locales import LANGUAGES
from tracer.marking.plan import Plan, survey
from tracer.marking.readback import read_back
from tracer.marking.reading.answers import Answer, from_ids
from tracer.marking.reading.statement import Statement
from tracer.marking.reporting.forms import Form
from tracer.marking.reporting.words import Words
from tracer.pages.sheet import Line
from tracer.problem import stored
from tracer.problem.declaration import Options
from tracer.problem.glossary import translated
from tracer.problem.problem import Problem
from tracer.reading import files
from tracer.reading.uploads import File, encoding_of
from tracer.sheets import embedded, formats

SUFFIXES = (*formats.READABLE, ".json", ".txt")
_FILE_NAME = re.compile(r"[^{}=;]*\.[A-Za-z]{2,5}|[^\s{}=;(),]*[/\\]")


@dataclass
class HandIn:
    answers: list[Answer]
    problem: Problem  # against which to mark
    whole: bool = True  # a whole sheet, whose empty cells count as blank
    path: Path | None = None
    student: str = ""
    notes: list[InputError] = field(default_factory=list)  # worded as errors are, but none
    statements: Sequence[Statement] = ()  # where it is in the student's own words
    ambiguous: bool = False  # some rows were left unmarked, and the notes ask about them


def as_path(answers: Any) -> Path | None:
    """Typed answers never look like a file's name, so a file that is missing is said to be."""
    if isinstance(answers, os.PathLike):
        return Path(answers)
    if not (isinstance(answers, str) and 0 < len(answers) < 1000 and "\0" not in answers):
        return None
    named = os.path.exists(answers) or _FILE_NAME.fullmatch(answers)  # noqa: PTH110
    return Path(answers) if named else None


def from_values(problem: Problem | None, answers: Any, given: Mapping[str, Any]) -> HandIn:
    from tracer.marking.judging.doubt import understood
    from tracer.marking.reading.keywords import answers_of
    from tracer.marking.reading.vocabulary import Vocabulary

    if problem is None:
        raise InputError("check.error.needs_problem")
    if isinstance(answers, str) and re.match(r'\s*\{\s*["}]', answers):
        answers = _json(answers)
    words = Vocabulary(problem)
    told = []
    found: list[Answer] = []
    notes = []
    if isinstance(answers, Mapping):
        # Some events come only on the student's branch of the run, so any address makes an id.
        ids = {k: v for k, v in answers.items() if "=" in str(k) or k in words.plain_ids}
        found = from_ids(ids)
        others = {str(key): value for key, value in answers.items() if key not in ids}
        for key, value in others.items():
            try:
                found += answers_of(words, {key.replace("/", " "): value})
            except InputError:
                if not ids:
                    raise
                notes.append(InputError("check.note.entry", key=parsing.brief(key)))
    elif isinstance(answers, str):
        told = understood(words, answers)
        found = [answer for statement in told for answer in statement.answers]
    elif answers is not None:
        raise InputError("check.error.kind")
    found += answers_of(words, given)
    return HandIn(found, problem, isinstance(answers, Mapping), notes=notes[:10], statements=told)


def from_file(problem: Problem | None, path: File, options: Options) -> HandIn:
    """With no problem, the sheet's own is taken, under these options."""
    encoding = options.get("encoding") if problem is None else None
    try:
        if (suffix := formats.suffix_of(path)) in (".json", ".txt"):
            if len(data := files.bytes_of(path)) > formats.MAX_BYTES:
                raise InputError("error.file_size", file=path.name, most=formats.MAX_BYTES >> 20)
            text = files.text_of(data, encoding_of(path, encoding))
            handed = from_values(problem, _json(text) if suffix == ".json" else text, {})
        else:
            handed = _from_sheet(problem, *formats.read(path, encoding), options)
    except InputError as cause:
        if "file" in cause.facts:
            raise
        raise InputError("error.in_file", file=path.name, cause=cause) from None
    handed.path = path if isinstance(path, Path) else None
    return handed


def _json(text: str) -> Mapping[str, Any]:
    try:
        document = json.loads(text, object_pairs_hook=_once_each)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError("check.error.json", cause=parsing.brief(error, 200)) from None
    if not isinstance(document, dict):
        raise InputError("check.error.kind")
    return document


def _once_each(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.get(key) is None:
            found[key] = value
        elif value not in (None, found[key]):
            raise InputError("check.error.id_twice", id=parsing.brief(key))
    return found


def _from_sheet(
    problem: Problem | None, lines: Sequence[Line], trimmed: bool, options: Options
) -> HandIn:
    if any(embedded.SUMMARY in line.cells for line in lines[-3:]):
        raise InputError("check.error.summary")
    try:
        put = embedded.statement_in(lines)
        own = put and loading.problem(put, {})
        if own and own.data.n > embedded.MOST_POINTS:
            raise InputError("check.error.seal")
    except InputError:
        if problem is None:
            raise
        put = own = None
    if problem is None:
        if put is None:
            raise InputError("check.error.needs_problem")
        problem = loading.problem(put, {k: v for k, v in options.items() if k != "encoding"})
    elif put:  # the sheet was printed under the defaults of its day
        problem = stored.migrated(problem, put.format)
    problem = translated(problem, own.dataset.translated or "en") if own else problem
    notes = _differences(own, problem) if own else []
    printed = own or problem
    plan = Plan(survey(printed), printed)
    languages = [printed.options["lang"]] if own else LANGUAGES
    try:
        read = read_back([Form(plan, Words(printed, lang)) for lang in languages], lines, trimmed)
    except InputError:
        if own:
            raise
        read = None
    if not read or not (own or read.answers):  # the student's own tables, whatever their titles
        from tracer.marking.reading import tables

        return from_values(problem, tables.as_text(lines), {})
    for line in read.skipped[:10]:
        text = parsing.brief(" | ".join(filter(None, line.cells)))
        notes.append(InputError("check.note.row", row=line.number, text=text))
    notes += [InputError("check.note.clash", **clash._asdict()) for clash in read.clashes[:10]]
    ambiguous = bool(read.clashes)
    return HandIn(read.answers, problem, student=read.student, notes=notes, ambiguous=ambiguous)


def _differences(own: Problem, asked: Problem) -> list[InputError]:
    """Other options are a fair thing to ask for, but other points are another problem."""
    if own.algorithm.name != asked.algorithm.name or embedded.points(own) != embedded.points(asked):
        raise InputError("check.error.other_problem")
    old, new = embedded.settings(own), embedded.settings(asked)
    changed = [f"--{name}" for name in old | new if old.get(name) != new.get(name)]
    return [InputError("check.note.options", options=", ".join(changed))] if changed else []
