"""A run as the steps that a student fills in, a table at a time."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from tracer import loading
from tracer.core.data import labels_of
from tracer.core.events import Axis, Event, Role, Shape
from tracer.marking.reading.answers import labels
from tracer.marking.reporting.words import Words
from tracer.pages import Cell, Page, Question, Table, sets
from tracer.pages.question import Ask
from tracer.trace.run import Record
from tracer.views.asking import questions
from tracer.views.asking.answers import Answers
from tracer.views.asking.tables import ids_in
from tracer.views.board import Board
from tracer.views.paired import BREAKDOWN
from tracer.views.walkthrough import pages_of

CLUSTERS, NOISY = "clusters", "noise"  # the events that close a run
NOBODY = "{}"  # the choice that says that a set is empty
_MOST_AT_ONCE = 1500
_MOST_ASIDE = 12  # a larger table that no page shows is scrap work, such as a distance matrix
_COUNTERS = ("round", "step")  # a step's heading has them


class Steps:
    """`stops` names the flags to ask for: one way to end a loop is enough."""

    def __init__(self, record: Record, stops: Collection[str]) -> None:
        problem = loading.restyled(record.problem, {"detail": "step"})
        self.record, self.stops = replace(record, problem=problem), stops
        self.words = Words(problem)
        events = [
            _point_by_point(e, self.words) if e.id() == CLUSTERS else e for e in record.events
        ]
        self.answers = Answers(replace(self.record, events=events))

    @cached_property
    def questions(self) -> list[Question]:
        pages = self._with_the_rest(self._pages())
        pages[1:1] = self._clusterings()
        by_page = questions(self.answers.record, pages, _MOST_AT_ONCE)
        asked = (_without_blanks(question) for own in by_page for question in own)
        return [
            self._closing(q) if next(iter(q.asks)).startswith(f"{CLUSTERS}/") else q for q in asked
        ]

    def _closing(self, question: Question) -> Question:
        """An earlier table may list the final clusters, as no answer of the student's."""
        heading = self.answers.board.cluster_heading.text
        given = [_without_column(table, heading) for table in question.given]
        return replace(question, instruction=self.words.say("app-work.work.closing"), given=given)

    def _clusterings(self) -> list[Page]:
        """Those that are left open and only judged, as for the elbow. Pages draw them in colour."""
        board = self.answers.board

        def row(event: Event) -> list[Cell]:
            groups = (np.flatnonzero(event.value == own) for own in np.unique(event.value))
            listed = " ".join(sets.braced(board.data.named(group)) for group in groups)
            return [Cell(self.words.place(event.name, labels(event.at), event.part)), Cell(listed)]

        free = (event for event in self.record.events if event.role == Role.FREE and event.at)
        rows = [row(event) for event in free if event.shape == Shape.CLUSTER]
        head = [Cell(), board.cluster_heading]
        return [Page("", tables=[Table("clusterings", head, rows)])] if rows else []

    @cached_property
    def unasked(self) -> set[str]:
        asked = {id for question in self.questions for id in question.asks}
        return self.answers.cells.keys() - asked - {NOISY}  # which is picked with the clusters

    def _pages(self) -> list[Page]:
        """A run on nonsense may break down, and then its pages go only so far."""
        pages = []
        with contextlib.suppress(*BREAKDOWN):
            for page in pages_of(Board(self.record)):
                pages.append(page.but(tables=page.tables, plots=page.plots))
        return pages

    def _with_the_rest(self, pages: Sequence[Page]) -> list[Page]:
        """Pages tell some answers in words alone. Each gets a page where the run comes to it."""
        cells, order = self.answers.cells, self.answers.order
        told = [[id for id in (*ids_in(p.tables), *p.decides) if id in cells] for p in pages]
        covered = {cells[id][0] for ids in told for id in ids}
        events = dict.fromkeys(event for event, _ in cells.values())
        waiting = [*_together([e for e in events if e not in covered and self._is_asked(e)])]
        merged: list[Page] = []
        seen: set[str] = set()
        for i, page in enumerate(pages):
            fresh = (id for ids in told[i:] for id in ids if id not in seen)
            coming = next(map(order, fresh), None)
            # As early as may be, for a page with no cells may tell the answer in its tables.
            while i and waiting and (coming is None or order(waiting[0][0]) < coming):
                merged.append(self._page_of(waiting.pop(0)))
            merged.append(page)
            seen.update(told[i])
        return [*merged, *map(self._page_of, waiting)]

    def _is_asked(self, event: Event) -> bool:
        if event.role == Role.STOP:
            return event.name in self.stops
        small = event.id() != NOISY and event.size <= _MOST_ASIDE
        return small or event.name == CLUSTERS

    def _page_of(self, ids: Sequence[str]) -> Page:
        answers, words = self.answers, self.words

        def row(id: str) -> list[Cell]:
            event, index = answers.cells[id]
            headed = event.at if answers.own_title(ids[0]) else _COUNTERS
            where = {k: v for k, v in labels(event.address(index)).items() if k not in headed}
            place = Cell(words.place(event.name, where, event.part))
            heading = answers.board.point_cell(index[0]) if event.name == CLUSTERS else place
            return [heading, Cell(words.brief(event, event.cell(index)), id=id)]

        head = [Cell(words.say("item")), Cell(words.say("answer"))]
        return Page(answers.title(ids[0]), tables=[Table("aside", head, [*map(row, ids)])])

    def field(self, id: str, ask: Ask) -> dict[str, Any]:
        """How a cell is answered. Each choice has a value, which is the same in any language."""
        event, names = self.answers.event(id), self.words.data.names
        choices, shown = [] if ask.numbers else self.answers.choices(event), [*ask.choices]
        values: list[Any]
        if event.shape == Shape.GROUPS:
            values = [[names[p] for p in group] for group in choices]
        elif event.shape == Shape.MEMBERS:
            values, shown = [*(names[p] for p in choices), NOBODY], [*shown, "∅"]
        else:
            values = [Words(self.record.problem, "en").value(event, choice) for choice in choices]
        k = self.record.problem.options.get("k")
        if event.name == CLUSTERS and isinstance(k, int) and max(event.value) <= k:
            del values[k : len(names)], shown[k : len(names)]
        return ask._asdict() | {"choices": shown, "values": values}


def _point_by_point(clusters: Event, words: Words) -> Event:
    """The final clusters as a table in which each point's cluster can be picked."""
    numbers = labels_of(enumerate(clusters.value, 1), words.data.n)
    return Event(CLUSTERS, {}, numbers, Shape.CLUSTER, axes=(Axis("point", words.data.names),))


def _without_column(table: Table, heading: str) -> Table:
    def is_kept(j: int) -> bool:
        return table.head[j].text != heading or not j or any(row[j].id for row in table.rows)

    return _only(table, [*filter(is_kept, range(len(table.head)))])


def _without_blanks(question: Question) -> Question:
    """A column that is neither given nor asked would look like more to fill in."""

    def trimmed(table: Table) -> Table:
        columns = range(len(table.head))
        return _only(table, [j for j in columns if not j or any(row[j].text for row in table.rows)])

    tables, given = ([*map(trimmed, own)] for own in (question.tables, question.given))
    return replace(question, tables=tables, given=given)


def _only(table: Table, kept: Sequence[int]) -> Table:
    rows = [[row[j] for j in kept] for row in table.rows]
    return replace(table, head=[table.head[j] for j in kept], rows=rows)


def _together(events: Sequence[Event]) -> Iterator[list[str]]:
    """What is worked out in one go. A decision ends it, since what follows would tell it."""
    ids: list[str] = []
    for event, after in zip(events, [*events[1:], None], strict=False):
        ids += [event.id(*index) for index in event.indices()]
        decides = not (event.numeric or event.shape == Shape.COUNT)
        if decides or after is None or after.at != event.at or after.name == CLUSTERS:
            yield ids
            ids = []
