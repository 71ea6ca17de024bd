"""A marked hand calculation, as users hold it."""

from collections.abc import Collection, Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

from tracer.classroom.handins import HandIn
from tracer.classroom.reported import Reported
from tracer.classroom.workings import Workings
from tracer.core.errors import InputError
from tracer.marking.grading.habits import best_score
from tracer.marking.grading.rubric import Step, rubric_of
from tracer.marking.grading.scoring import Score, left_blank, scored
from tracer.marking.judging.benefit import Leniency, accepting
from tracer.marking.judging.verdicts import BLANK, CORRECT, OpenChoice, Verdict
from tracer.marking.plan import survey
from tracer.marking.reporting import understanding
from tracer.marking.reporting.report import Report
from tracer.marking.reporting.words import Words
from tracer.pages.sheet import Grid, Sheet
from tracer.problem.glossary import untranslated
from tracer.renderers.document import Block, Paragraph
from tracer.sheets import embedded, formats, worksheets
from tracer.trace import entries


class Mark(NamedTuple):
    id: str
    given: Any  # as it was written; None if blank
    expected: Any  # what follows from the student's work before it
    status: str  # correct, carried, wrong or blank
    cause: str | None  # the known mistake that reproduces a wrong value
    remark: str | None  # about the form of the answer: impossible, too few digits…
    place: str


class Marks(Reported):
    """Print it for the report, or save it as a marked workbook. It is true if all is right."""

    def __init__(self, handed: HandIn, leniency: Leniency) -> None:
        self.handed, self.problem, self.leniency = handed, handed.problem, leniency
        self.student, self.lang = handed.student, self.problem.options["lang"]
        self.inputs = [*self.problem.inputs, *filter(None, [handed.path])]
        self.marked, self.accepted = accepting(self.problem, handed.answers, leniency, handed.whole)
        self.words = Words(self.problem)
        self.report = Report(self.marked, self.words, self._working)

    @property
    def counts(self) -> dict[str, int]:
        return self.report.counts

    @cached_property
    def rubric(self) -> list[Step]:
        return rubric_of(self.words, survey(self.problem))

    def graded(self, carried: float = 1, unasked: Collection[str] = ()) -> Score:
        """`carried` is what an answer earns that follows rightly from a mistake, from 0 to 1.

        The cells whose ids are `unasked` count neither for nor against.
        """
        score = partial(scored, rubric=self.rubric, carried=carried, unasked=unasked)
        return best_score(self.marked, score, self.leniency)

    @cached_property
    def _graded(self) -> Score:
        return self.graded()

    @property
    def score(self) -> float:
        """Out of 100, by the rubric."""
        return self._graded.total

    @property
    def by_step(self) -> dict[Step, float]:
        """The marks earned in each step of the rubric."""
        return dict(self._graded.earned)

    @cached_property
    def left_blank(self) -> int:
        """How many of the answers that carry marks are missing."""
        return left_blank(self.marked, self.rubric)

    @property
    def empty(self) -> bool:
        """Whether nothing at all was answered."""
        answered = any(verdict.status != BLANK for verdict in self.marked.verdicts)
        return not (answered or self.unsettled or self._true)

    def opening(self, unasked: Collection[str] = ()) -> Iterator[str]:
        left = left_blank(self.marked, self.rubric, unasked) if self.handed.whole else 0
        return self.report.opening(self.unsettled, self._true, left)

    def _closing(self, scored: bool = True) -> list[str]:
        """A few typed answers are no hand-in, and get no score."""
        lines = [self.report.score()]
        if scored and self.handed.whole:
            lines.append(self.report.say("report.score", score=f"{self.score:g}"))
        return lines

    @property
    def passed(self) -> bool:
        return not (self.marked.mistakes or self.unsettled) and (
            self.counts[CORRECT] > 0 or self._true
        )

    @property
    def _true(self) -> bool:
        return any(statement.true for statement in self.handed.statements)

    @property
    def unsettled(self) -> bool:
        """Whether nothing is wrong, but something could not be read."""
        unread = any(statement.unread for statement in self.handed.statements)
        return not self.marked.mistakes and (
            unread or self.handed.ambiguous or bool(self.marked.unclear)
        )

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<Marks: {self.report.score()}>"

    @cached_property
    def fingerprint(self) -> str:
        return embedded.fingerprint(self.problem)

    @cached_property
    def cells(self) -> list[Mark]:
        return [self._mark(verdict) for verdict in self.marked.verdicts]

    @property
    def mistakes(self) -> list[Mark]:
        return [self._mark(verdict) for verdict in self.marked.mistakes]

    @property
    def convention(self) -> str | None:
        """The option under which every answer would be right."""
        found = self.marked.convention
        return found and "--{} {}".format(*found)

    def _mark(self, verdict: Verdict) -> Mark:
        event, report = verdict.event, self.report
        expected = event and entries.spelled(event, verdict.expected, self.problem.data)
        given = None if verdict.status == BLANK else entries.plain(verdict.given)
        worded = report.cause(verdict), report.remark(verdict), report.place(verdict)
        id = verdict.id
        if self.problem.dataset.translated:
            id, expected = untranslated([id, expected])
        return Mark(id, given, expected, verdict.status, *worded)

    @cached_property
    def _workings(self) -> Workings:
        return Workings(self.marked.clean)

    def _working(self, verdict: Verdict) -> str:
        if verdict.event is None or self.marked.differs(verdict):
            return ""
        return self._workings.of(verdict.event, verdict.index)

    @cached_property
    def notes(self) -> list[str]:
        report, handed = self.report, self.handed
        accepted = [report.say("report.accepted", what=self.accepted)] * bool(self.accepted)
        asked = understanding.questions(report, handed.statements)
        remarks = understanding.remarks(report, handed.statements)
        return [
            *asked,
            *report.notes(),
            *accepted,
            *remarks,
            *(n.message(self.lang) for n in handed.notes),
        ]

    @cached_property
    def _readings(self) -> list[Grid]:
        statements = self.handed.statements
        return [understanding.readings(self.report, statements)] if statements else []

    def as_json(self) -> dict[str, Any]:
        first = self.marked.mistakes[:1]
        changed = {"same": False, "later": False, None: None}.get(self.marked.outcome, True)
        more = {"working": first and self._working(first[0]), "changed_clusters": changed}
        return {
            "passed": self.passed,
            "score": self.score if self.handed.whole else None,
            "counts": self.counts,
            "first": self._mark(first[0])._asdict() | more if first else None,
            "convention": self.convention,
            "student": self.student,
            "fingerprint": self.fingerprint,
            "notes": self.notes,
            "read": [[box.text for box in row] for grid in self._readings for row in grid.rows],
            "cells": [cell._asdict() for cell in self.cells],
        }

    def blocks(self) -> Iterator[Block]:
        yield from map(Paragraph, self.opening())
        if grids := self.report.grids():
            yield Paragraph("")
        yield from map(formats.as_table, grids)
        if len(self.marked.mistakes) > 1:
            yield formats.as_table(self.report.mistakes())
        yield from map(formats.as_table, self._readings)
        yield from (Paragraph(note, small=True) for note in self.notes)
        yield from map(Paragraph, self._closing())

    def as_sheet(self, scored: bool = True) -> Sheet:
        """Not `scored` for a gradebook, which gives its own grade."""
        report = self.report
        lines = [*self.opening(), *self.notes, *self._closing(scored)]
        grids = report.grids() + [report.mistakes()] * bool(self.marked.mistakes)
        return worksheets.framed(self.words, lines, grids + self._readings, self.student)


def marks_of(handed: HandIn, leniency: Leniency) -> Marks:
    try:
        return Marks(handed, leniency)
    except OpenChoice as choice:
        name = choice.event.name
        what = Words(handed.problem).event(name, choice.event.part)
        key = "check.error.open_start" if "init" in handed.problem.options else "check.error.open"
        raise InputError(key, what=what, name=name) from None
