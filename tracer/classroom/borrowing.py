"""Whose problem a sheet's wrong answers are right for."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from tracer.classroom.copies import Copy
from tracer.core.events import Event, Index
from tracer.marking.judging.verdicts import BLANK, CORRECT, Marked, Verdict
from tracer.marking.plan import survey
from tracer.marking.reading.values import agrees

Key = dict[str, tuple[Event, Index]]
Turn = tuple[str, int]  # a table's name, and how many of that name come before it

_LEAST = 3  # mistakes; fewer may fit by chance
_ASTRAY = 5  # one copied answer in so many may be miscopied, or the student's own


class Keys:
    def __init__(self, copies: Sequence[Copy]) -> None:
        self.copies = copies

    @cached_property
    def _keys(self) -> dict[Copy, Key]:
        return {
            copy: {e.id(*i): (e, i) for e in survey(copy.problem) for i in e.indices()}
            for copy in self.copies
        }

    @cached_property
    def _tables(self) -> dict[Copy, dict[Turn, Event]]:
        return {c: _by_turn(event for event, _ in key.values()) for c, key in self._keys.items()}

    def copied(self, marked: Marked, owner: Copy) -> Copy | None:
        """Whose key half of the work or more is, in every cell: by its headings, or row for row.

        Small problems have some answers in common, so the cells alone would pass for a few slips.
        """
        given = [verdict for verdict in marked.verdicts if verdict.status != BLANK]
        others = sum(verdict.status != CORRECT for verdict in given)
        if others < 2 or not marked.mistakes or len(given) < len(marked.blanks):
            return None
        own = _by_turn(step.event for step in marked.main.steps)
        turns = {event.id(): turn for turn, event in own.items()}

        def by_heading(verdict: Verdict, key: Key) -> bool:
            if verdict.event is None:  # a cell that the student's own problem does not have
                return verdict.id in key
            return (id := verdict.event.id(*verdict.index)) in key and _fits(verdict, *key[id])

        def by_row(verdict: Verdict, tables: Mapping[Turn, Event]) -> bool:
            turn = verdict.event and turns.get(verdict.event.id())
            table, index = turn and tables.get(turn), verdict.index
            return bool(table and index in table.indices() and _fits(verdict, table, index))

        for copy in (copy for copy in self.copies if copy is not owner):
            key, tables = self._keys[copy], self._tables[copy]
            if all(by_heading(v, key) for v in given) or all(by_row(v, tables) for v in given):
                return copy
        return None

    def fitting(self, marked: Marked, owner: Copy) -> Copy | None:
        """A cell that a classmate's run does not have is no evidence either way."""
        wrong = {v.event.id(*v.index): v for v in marked.mistakes if v.event}
        if len(wrong) < _LEAST:
            return None
        for copy, key in self._keys.items():
            shared = [id for id in wrong if id in key]
            if copy is not owner and len(shared) >= max(_LEAST, len(wrong) / 2):
                misses = (id for id in shared if not _fits(wrong[id], *key[id]))
                if not any(islice(misses, len(shared) // _ASTRAY, None)):
                    return copy
        return None


def _by_turn(events: Iterable[Event]) -> dict[Turn, Event]:
    named: dict[str, list[Event]] = {}
    for event in dict.fromkeys(events):
        named.setdefault(event.name, []).append(event)
    return {(name, n): event for name, own in named.items() for n, event in enumerate(own)}


def _fits(verdict: Verdict, event: Event, index: Index) -> bool:
    if verdict.written is None or verdict.event is None or verdict.event.shape != event.shape:
        return False
    right = event.cell(index)
    alike = not event.numeric or np.shape(right) == np.shape(verdict.expected)
    return alike and agrees(event.shape, verdict.written, right)
