"""A problem as an examiner sets it: its statement, data and figure, and numbered parts."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from tracer.core.events import Role
from tracer.locales import sentences
from tracer.marking.grading.rubric import Step, rubric_of
from tracer.pages import Plot, Points
from tracer.pages.sheet import Grid
from tracer.renderers.document import Paragraph
from tracer.renderers.printed import Figure, Item, Printed
from tracer.sheets import worksheets
from tracer.sheets.exam.tables import Fact, Key, tabulated
from tracer.sheets.exam.writing import Writer, subject
from tracer.sheets.formats import as_table
from tracer.sheets.statement import ProblemText
from tracer.trace.run import Record
from tracer.views.pictures.plane import Plane

_PART = "exam.part."


class Part(NamedTuple):
    number: str
    text: str
    steps: list[Step]


def shared(total: int, weights: Sequence[int], least: Sequence[int]) -> list[int]:
    """Whole marks: beyond the least, each goes to whoever is furthest below its due."""
    marks, dues = list(least), [total * weight / sum(weights) for weight in weights]
    for _ in range(total - sum(least)):
        marks[max(range(len(marks)), key=lambda i: dues[i] - marks[i])] += 1
    return marks


class Question:
    def __init__(self, run: Record) -> None:
        self.run, self.problem = run, run.problem
        self.words = Writer(run)
        self.say, self.statement = self.words.say, ProblemText(run, self.words)
        self.title: str = self.problem.options["title"] or self.say("title")
        self.rubric = rubric_of(self.words, run.events)

    @property
    def marked(self) -> list[Step]:
        return [step for step in self.rubric if step.asked and step.marks]

    @property
    def worth(self) -> int:
        return sum(step.marks for step in self.marked)

    def scale(self, worth: int) -> None:
        """Share other marks than the rubric's 100, in the rubric's proportions."""
        steps = self.marked
        marks = dict(
            zip(steps, shared(worth, [s.marks for s in steps], [1] * len(steps)), strict=True)
        )
        self.rubric = [step._replace(marks=marks.get(step, step.marks)) for step in self.rubric]

    def blocks(self) -> Iterator[Printed]:
        say = self.say
        yield Paragraph(self.statement.opening())
        data, *new = worksheets.data_grids(self.words)
        yield self._data(data._replace(title=""))
        for grid in new:  # typed points have no headings of their own
            columns = self.problem.data.columns
            typed = len(columns) == len(grid.head[1:]) and not set(columns) & set(grid.head)
            yield self._data(grid._replace(head=[grid.head[0], *columns]) if typed else grid)
        yield from self._figure()
        if drawn := self.statement.drawn:
            yield from self.words.written(drawn, before=say("exam.drawn"))
        for part in self.parts:
            marks = say("exam.marks", n=sum(step.marks for step in part.steps))
            yield Item(part.number, part.text, marks)
        yield Paragraph(self.statement.conventions(self._rounding()))

    def _data(self, grid: Grid) -> Printed:
        (point, *columns), names = grid.head, [row[0].text for row in grid.rows]
        if self.problem.data.matrix is not None or len(set(names)) < len(names) or not columns:
            return as_table(grid)
        facts = [
            Fact(column, {point: Key(name.text, name.text)}, box.text)
            for name, *boxes in grid.rows
            for column, box in zip(columns, boxes, strict=True)
        ]
        return tabulated(facts, self.say)._replace(title=grid.title)

    @property
    def parts(self) -> list[Part]:
        """Steps that one sentence asks for are one part."""
        asked: list[tuple[dict[str, None], list[Step]]] = []
        for step in sorted(self.marked, key=self._first_done):
            own = dict.fromkeys(self._asking(step))
            if not (part := next((p for p in asked if p[0].keys() & own), None)):
                asked.append(part := ({}, []))
            part[0].update(own)
            part[1].append(step)
        return [
            Part(self.say("exam.number", i=i), self.say.together(*said), steps)
            for i, (said, steps) in enumerate(asked, 1)
        ]

    @cached_property
    def _done(self) -> list[tuple[str, str]]:
        """In order. What the first step has no need of stands where it does in the next."""
        done: list[tuple[str, str]] = []
        asked = (event for event in self.run.events if event.role == Role.ANSWER)
        for at, events in groupby(asked, key=lambda event: event.at):
            first, *later = own = list(dict.fromkeys(map(subject, events)))
            if at and first not in done and later and later[0] in done:
                done.insert(done.index(later[0]), first)
            done += [name for name in own if name not in done]
        return done

    def _first_done(self, step: Step) -> int:
        return next(i for i, (part, name) in enumerate(self._done) if step.holds(name, part))

    def _asking(self, step: Step) -> list[str]:
        """A sentence's key lists the steps, or the tables of steps, that it asks for."""
        say = self.words.voice(step.part)
        names = [step.name, *(name for part, name in self._done if step.holds(name, part))]
        for topic in (*say.topics[: 1 if step.part else None], "exam"):
            keys = (f"exam.{k}" if topic == "exam" else k for k in sentences(say.lang, topic))
            asks = {key: key[len(_PART) :].split() for key in keys if key.startswith(_PART)}
            if any(step.name in own for own in asks.values()):
                wanted = names[:1] if topic == "exam" else names
                return [say(key) for name in wanted for key, own in asks.items() if name in own]
        return [self.say("exam.find", what=step.title)]

    def _rounding(self) -> str:
        rounded = self.problem.options["carry"] == "rounded"
        return self.say("exam.carry" if rounded else "exam.digits", n=self.problem.digits)

    def _figure(self) -> Iterator[Figure]:
        """The bare points, where a picture is true to them."""
        data = self.problem.data
        if data.matrix is None and not data.words and len(data.columns) in (1, 2):
            plane = Plane(data, self.say)
            points = Points("points", plane.xy, 0, data.names)
            yield Figure(
                [Plot("data", plane.x, plane.y, [points], plane.equal)], len(data.columns) == 1
            )
