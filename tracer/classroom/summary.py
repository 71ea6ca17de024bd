"""A folder or a ZIP of sheets, marked together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tracer.classroom import archives, handins
from tracer.classroom.marks import Marks, marks_of
from tracer.classroom.reported import Reported
from tracer.core.errors import InputError
from tracer.locales import Voice
from tracer.marking.judging.benefit import Leniency
from tracer.marking.judging.verdicts import STATUSES
from tracer.pages.sheet import Box, Grid, Sheet
from tracer.problem.declaration import Options
from tracer.problem.problem import Problem
from tracer.reading.uploads import File
from tracer.renderers.document import Block
from tracer.sheets import embedded, formats

_MOST_CAUSES = 10


def _sheet_files(source: File) -> dict[str, File | InputError]:
    found = archives.contents(source, handins.SUFFIXES)
    if not any(isinstance(f, InputError) or _is_sheet(f) for f in found.values()):
        raise InputError("check.error.no_sheets", folder=source, formats=" ".join(handins.SUFFIXES))
    return {name: file for name, file in found.items() if not name.lower().endswith(".toml")}


def _is_sheet(file: File) -> bool:
    return file.suffix.lower() in handins.SUFFIXES


class Summary(Reported):
    """A folder of sheets: the marks of each, or why it could not be read."""

    def __init__(
        self, source: File, problem: Problem | None, options: Options, leniency: Leniency
    ) -> None:
        self.leniency = leniency
        self.lang = problem.options["lang"] if problem else options.get("lang") or "en"
        self.say = Voice(self.lang, ("marking", "check"))
        self.problem, self.options = problem, {**options, "lang": self.lang}
        found = _sheet_files(source)
        self.inputs = [file for file in (source, *found.values()) if isinstance(file, Path)]
        self.inputs += problem.inputs if problem else ()
        self.sheets: dict[str, Marks | InputError] = {}
        for name, file in found.items():
            try:
                if isinstance(file, InputError):
                    raise file
                if not _is_sheet(file):
                    raise InputError("check.error.not_sheet", formats=" ".join(handins.SUFFIXES))
                self.sheets[name] = self._marks(name, file)
            except InputError as error:
                cause = error.facts["cause"] if error.key == "error.in_file" else error
                if cause.key != "check.error.summary":
                    self.sheets[name] = cause
                elif isinstance(file, Path):
                    self.inputs.remove(file)  # an earlier summary, which a new one may replace

    def _marks(self, name: str, file: File) -> Marks:
        return marks_of(handins.from_file(self.problem, file, self.options), self.leniency)

    @property
    def passed(self) -> bool:
        return all(isinstance(marks, Marks) and marks.passed for marks in self.sheets.values())

    def __bool__(self) -> bool:
        return self.passed

    @property
    def causes(self) -> list[tuple[str, int, int]]:
        """The commonest first: each cause, in how many sheets, and in how many cells."""
        marked = [marks for marks in self.sheets.values() if isinstance(marks, Marks)]
        each = [[cell.cause for cell in marks.mistakes if cell.cause] for marks in marked]
        cells = Counter(cause for causes in each for cause in causes)
        found = [(cause, sum(cause in causes for causes in each), n) for cause, n in cells.items()]
        return sorted(found, key=lambda row: (-row[1], -row[2]))

    def _grid(self, title: str, keys: Sequence[str], rows: Iterable[Sequence[str]]) -> Grid:
        head = [self.say(f"column.{key}") for key in keys]
        return Grid(self.say(title), head, [[*map(Box, row)] for row in rows])

    def _grids(self) -> list[Grid]:
        keys = ("sheet", "student", *STATUSES, "first", "cause")
        rows = ([name, *self._row(marks)] for name, marks in self.sheets.items())
        return [self._grid("summary.sheets", keys, rows), *self._causes_grids()]

    def _causes_grids(self) -> list[Grid]:
        rows = [[*map(str, row)] for row in self.causes[:_MOST_CAUSES]]
        return [self._grid("summary.causes", ("cause", "sheets", "cells"), rows)] * bool(rows)

    def _row(self, marks: Marks | InputError) -> list[str]:
        if isinstance(marks, InputError):
            return [*[""] * 5, self.say("summary.unread"), marks.message(self.lang)]
        first = marks.mistakes[:1]
        mistake = [first[0].place, first[0].cause or first[0].remark or ""] if first else ["", ""]
        return [marks.student, *map(str, marks.counts.values()), *mistake]

    def blocks(self) -> Iterator[Block]:
        return map(formats.as_table, self._grids())

    def as_sheet(self) -> Sheet:
        title = self.say("summary.title")
        return Sheet(title, self.lang, (), ("", ""), (), self._grids(), [embedded.SUMMARY])

    def as_json(self) -> dict[str, Any]:
        def row(marks: Marks | InputError) -> dict[str, Any]:
            if isinstance(marks, InputError):
                return {"error": marks.message(self.lang)}
            return marks.as_json()

        return {
            "passed": self.passed,
            "sheets": [{"file": name} | row(marks) for name, marks in self.sheets.items()],
            "causes": [{"cause": c, "sheets": n, "cells": m} for c, n, m in self.causes],
        }
