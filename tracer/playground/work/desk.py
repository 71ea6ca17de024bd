"""One problem, and the work that a student does on it on screen.

`cells` are answers by id: a number's text, a list of them for coordinates, a choice's value, or a
list of those for a set.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from tracer.classroom.handins import HandIn
from tracer.classroom.marks import Marks, marks_of
from tracer.classroom.replays import record_of
from tracer.core.errors import InputError
from tracer.core.events import Role, Shape, cell_id
from tracer.marking.judging.benefit import Leniency
from tracer.marking.reading.answers import from_ids
from tracer.pages import Question
from tracer.playground import problems
from tracer.playground.request import Request
from tracer.playground.work.steps import CLUSTERS, NOBODY, NOISY, Steps
from tracer.trace import entries
from tracer.trace.run import Record, record

Cells = Mapping[str, Any]
_KEPT = 8


class Standing(NamedTuple):
    """How far the work has come along the student's own branch."""

    cells: Cells  # those that lie on it
    marks: Marks
    steps: Steps
    reached: Sequence[Question]  # all that are answered, and then the next
    finished: bool


class Desk:
    def __init__(self, run: Record) -> None:
        self.run, self.problem = run, run.problem
        self._marks = lru_cache(_KEPT)(self._marked)
        self._branches: dict[str, Steps] = {}

    def marks(self, cells: Cells) -> Marks:
        return self._marks(json.dumps(cells, sort_keys=True))

    def _marked(self, cells: str) -> Marks:
        return marks_of(self.handed(json.loads(cells)), Leniency())

    def handed(self, cells: Cells) -> HandIn:
        given = {id: _without_nobody(raw) for id, raw in cells.items() if _is_whole(raw)}
        return HandIn(from_ids(self._chosen | self._with_clusters(given)), self.problem)

    @cached_property
    def _chosen(self) -> dict[str, Any]:
        """What the problem leaves open, such as the start, is ours: the questions show it."""
        events = [event for event in self.run.events if event.role in (Role.ANSWER, Role.FREE)]
        first = next((i for i, event in enumerate(events) if event.role == Role.ANSWER), 0)
        free = [
            event
            for i, event in enumerate(events)
            if event.role == Role.FREE and (i < first or event.shape != Shape.POINT)
        ]
        return {
            event.id(*index): entries.spelled(event, event.cell(index), self.problem.data)
            for event in free
            for index in event.indices()
        }

    def _with_clusters(self, given: Cells) -> dict[str, Any]:
        """The final clusters are one answer, once each point has been placed."""
        ids = {cell_id(CLUSTERS, {"point": name}): name for name in self.problem.data.names}
        rest = {id: raw for id, raw in given.items() if id not in ids}
        if not ids.keys() <= given.keys():
            return rest
        groups: dict[str, list[str]] = {}
        for id, name in ids.items():
            groups.setdefault(given[id], []).append(name)
        noise = {NOISY: groups.pop(NOISY, [])} if self.problem.algorithm.noise else {}
        return rest | noise | {CLUSTERS: [*groups.values()]}

    def steps(self, marks: Marks) -> Steps:
        """Right answers leave the branch as it was, and so its questions need no making again."""
        if not self.problem.data.by_hand:
            raise InputError("app-work.work.too_large", n=self.problem.data.n)
        marked = marks.marked
        stops = [(e.id(), e.value) for e in marked.main.exact.events if e.role == Role.STOP]
        key = repr(([(v.id, v.given) for v in marked.mistakes], marked.main.decided, stops))
        if key not in self._branches:
            if len(self._branches) >= _KEPT:
                self._branches.clear()
            ending = {e.name for e in self.run.events if e.role == Role.STOP and e.value}
            own = record_of(self.problem, marked.main, marked.clean)
            self._branches[key] = Steps(own, ending)
        return self._branches[key]

    def progress(self, cells: Cells, skipped: Collection[str]) -> Standing:
        """Answers that a change to earlier work has cut off are set aside, and never marked."""
        marks = self.marks(cells)
        if cut := _past_the_end(marks) & cells.keys():
            return self.progress({id: cells[id] for id in cells if id not in cut}, skipped)
        steps = self.steps(marks)
        unclear = {verdict.answer.id for verdict in marks.marked.unclear if verdict.answer}
        done = {id for id, raw in cells.items() if _is_whole(raw)} - unclear | {*skipped}
        due = next((i for i, q in enumerate(steps.questions) if not q.asks.keys() <= done), None)
        reached = steps.questions if due is None else steps.questions[: due + 1]
        own = {id: cells[id] for question in reached for id in question.asks if id in cells}
        if len(own) < len(cells):
            return self.progress(own, skipped)
        return Standing(cells, marks, steps, reached, due is None)


def _is_whole(raw: Any) -> bool:
    return bool(raw) and not (isinstance(raw, list) and "" in raw)


def _without_nobody(raw: Any) -> Any:
    return [value for value in raw if value != NOBODY] if isinstance(raw, list) else raw


def _past_the_end(marks: Marks) -> set[str]:
    """Marking takes work after a stop to mean that the student went on, whatever they said."""
    given = [verdict for verdict in marks.marked.verdicts if verdict.answer and verdict.event]
    passed = {e.id() for e in marks.marked.main.exact.events if e.role == Role.STOP and not e.value}
    end = next((v for v in given if v.written is True and v.id in passed), None)
    if end is None:
        return set()
    later = (v for v in given if v.position > end.position)
    return {v.answer.id for v in later if v.answer and end.address.keys() <= v.address.keys()}


def desk_of(request: Request) -> Desk:
    return _desk(json.dumps(request["problem"]), request.lang)


@lru_cache(4)
def _desk(put: str, lang: str) -> Desk:
    return Desk(record(problems.posed(json.loads(put), lang)))
