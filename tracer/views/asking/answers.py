"""A run's cells as things to ask: their words, their choices, and what is right."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import pairwise, takewhile
from typing import Any

import numpy as np

from tracer.core import paper
from tracer.core.data import NOISE
from tracer.core.errors import InputError
from tracer.core.events import Event, Index, Role, Shape, drive
from tracer.locales import Voice
from tracer.pages.question import Accepted, Ask
from tracer.trace.run import Record, steps
from tracer.views.asking.accepting import spans
from tracer.views.board import Board

_ASKED = (Role.ANSWER, Role.STOP)
_TYPED = (Shape.NUMBER, Shape.VECTOR, Shape.COUNT)
_SETS = (Shape.MEMBERS, Shape.GROUPS)
_MOST_NUMBERS = 6  # in one cell


class Answers:
    def __init__(self, record: Record) -> None:
        self.record, self.data, self.board = record, record.problem.data, Board(record)
        self.say = self._voice("")
        asked = [event for event in record.events if event.role in _ASKED]
        self.cells: dict[str, tuple[Event, Index]] = {
            event.id(*index): (event, index) for event in asked for index in event.indices()
        }
        self._places = {event: place for place, event in enumerate(asked)}
        self._ask = cache(self._how_asked)

    def event(self, id: str) -> Event:
        return self.cells[id][0]

    def order(self, id: str) -> tuple[int, Index]:
        event, index = self.cells[id]
        return self._places[event], index

    def about(self, ids: Sequence[str]) -> tuple[int, ...]:
        """The points that all of these cells' addresses name."""

        def named(event: Event, index: Index) -> set[Any]:
            keys = event.address(index).values()
            return {name for key in keys for name in (key if isinstance(key, tuple) else (key,))}

        common = set.intersection(*(named(*self.cells[id]) for id in ids))
        return tuple(i for i, name in enumerate(self.data.names) if name in common)

    def groups(self, asked: Sequence[Event]) -> paper.Ints | int:
        """Each point's cluster, for the sums of a round whose points are all placed; or else 0."""
        if asked[0].at and all(event.numeric for event in asked):
            for event in takewhile(lambda event: event not in asked, self._places):
                whole = event.shape == Shape.CLUSTER and np.shape(event.value) == (self.data.n,)
                if whole and event.at == asked[0].at:
                    return np.asarray(event.value)
        return 0

    def _voice(self, part: str) -> Voice:
        problem = self.record.problem
        parts = (own for own in (*problem.before, *problem.after) if own.name == part)
        owner = next(parts, None) or problem.algorithm
        return Voice(problem.options["lang"], (owner.name, *owner.topics, "question", "marking"))

    def row_heading(self, id: str) -> str:
        event, index = self.cells[id]
        keys = (axis.keys[i] for axis, i in zip(event.axes, index, strict=True))
        return self.say.listing(keys) or self._label(event)

    def _label(self, event: Event) -> str:
        return self._voice(event.part).find(f"event.{event.name}") or event.name

    def own_title(self, id: str) -> str:
        """An algorithm may head the question for an event, as asking.<name>."""
        event = self.event(id)
        say, key = self._voice(event.part), f"asking.{event.name}"
        return say(key, **event.at) if say.find(key) else ""

    def title(self, id: str) -> str:
        """Step 2: Next point. A page's own heading may name what it decides."""
        say, event = self.say, self.event(id)
        counters = (part for part in event.at if say.find(f"at.{part}"))
        where = next((say(f"at.{part}", key=event.at[part]) for part in counters), "")
        what = self._label(event)
        return self.own_title(id) or (say("title_of", where=where, what=what) if where else what)

    def instruction(self, asks: Mapping[str, Ask], about: Sequence[int]) -> str:
        """An algorithm may word the question for an event, as ask.<name>."""
        say, events = self.say, dict.fromkeys(map(self.event, asks))
        own = [self._voice(event.part).find(f"ask.{event.name}") or "" for event in events]
        picked = [bool(ask.choices) for ask in asks.values()]
        task = "pick" if all(picked) else "both" if any(picked) else "work"
        general = say(f"question.{task}")
        if len(about) == 1:
            general = say(f"question.{task}_for", point=self.board.point(about[0]))
        return say.together(*own) if own[0] else say.together(general, *own)

    def note(self, ids: Sequence[str]) -> str:
        digits = self.board.options["digits"]
        numeric = any(self.event(id).numeric for id in ids) and digits != 0
        return self.say("question.digits", n=digits or 1) if numeric else ""

    def ask(self, id: str) -> Ask | None:
        """None for what is no answer, or cannot be got wrong, or cannot be picked."""
        if id not in self.cells or self.to_itself(id) or not (ask := self._ask(self.event(id))):
            return None
        return ask if ask.numbers or self.exact(id).picks else None

    def to_itself(self, id: str) -> bool:
        """Whether this is a point's distance, or its square, to the place where it stands."""
        event, index = self.cells[id]
        if event.name not in ("distance", "square") or len(index) != 2:
            return False
        return "center" in event.address(index) and bool(event.cell(index) == 0)

    def _how_asked(self, event: Event) -> Ask | None:
        if event.shape in _TYPED:
            size = np.shape(event.value)[-1] if event.shape == Shape.VECTOR else 1
            return Ask(self._label(event), size) if size <= _MOST_NUMBERS else None
        choices = [self._worded(event, choice) for choice in self.choices(event)]
        if event.shape == Shape.GROUPS and not event.axes and len(choices) == len(event.value):
            return None
        return Ask(self._label(event), 0, choices, event.shape in _SETS) if choices[1:] else None

    def choices(self, event: Event) -> list[Any]:
        """A set is picked member by member, and a pair of clusters cluster by cluster."""
        legal, n = self._legal.get(event.id()), self.data.n
        if event.shape == Shape.FLAG:
            return legal or [True, False]
        if event.shape == Shape.GROUPS:
            ways = [[[p] for p in range(n)]] if legal is None else legal
            return sorted({group for way in ways for group in _parts(event.shape, way)})
        if legal is None and event.shape == Shape.CLUSTER:
            return [*range(1, n + 1), *[NOISE] * self.record.problem.algorithm.noise]
        return list(range(n) if legal is None else legal)

    def _worded(self, event: Event, choice: Any) -> str:
        match event.shape:
            case Shape.GROUPS:
                return self.board.title(choice)
            case Shape.MEMBERS | Shape.POINT:
                return self.data.names[int(choice)]
            case Shape.WORD:
                return self._voice(event.part).find(f"word.{choice}") or str(choice)
        return self.board.written(event.shape, choice)

    def exact(self, id: str) -> Accepted:
        return self._accepted(*self.cells[id])

    def rounded(self, id: str) -> Accepted:
        """Rounding may make a tie, but excuses nothing at a threshold: 2.24 is not beyond √5."""
        event, index = self.cells[id]
        carried = self._carried.get(event.id(), event)
        if carried.axes != event.axes or event.shape in (Shape.MEMBERS, Shape.FLAG):
            carried = event
        rounded = replace(event, value=carried.value, ties=carried.ties)
        if not event.numeric:
            return self._accepted(rounded, index)
        ways = (self._accepted(own, index, cut_off=True).spans for own in (event, rounded))
        return Accepted([[*dict.fromkeys([*a, *b])] for a, b in zip(*ways, strict=True)])

    def squared(self, id: str) -> Accepted | None:
        """A distance's square, from the exact figures or from those shown."""
        event, index = self.cells[id]
        if event.name != "distance" or self.board.options.get("metric") == "sqeuclidean":
            return None
        carried = self._carried.get(event.id(), event)
        values = (own.cell(index) for own in (event, carried) if own.axes == event.axes)
        digits = self.board.options["digits"]
        found = (span for x in map(float, values) for span in spans(x * x, digits, cut_off=True))
        return Accepted([own]) if (own := [*dict.fromkeys(found)]) else None

    def only_compared(self, event: Event) -> bool:
        return event in self._compared

    @cached_property
    def _compared(self) -> set[Event]:
        """The tables of distances from which each point's cluster is picked."""
        pairs = pairwise(self._places)
        return {a for a, b in pairs if a.name == "distance" and b.shape == Shape.CLUSTER}

    def _accepted(self, event: Event, index: Index, cut_off: bool = False) -> Accepted:
        value = event.cell(index)
        if event.shape == Shape.COUNT:
            return Accepted([[(int(v), int(v), None) for v in event.ties.get(index, [value])]])
        if event.numeric:
            digits, numbers = self.board.options["digits"], np.ravel(value).astype(float).tolist()
            return Accepted([spans(x, digits, cut_off) for x in numbers])
        places = {choice: place for place, choice in enumerate(self.choices(event))}
        ways = [_parts(event.shape, way) for way in event.ties.get(index, [value])]
        return Accepted(picks=[sorted(map(places.__getitem__, w)) for w in ways if w <= {*places}])

    @cached_property
    def _legal(self) -> dict[str, list[Any]]:
        """By table. A record does not keep them, so they take another run."""
        found = {}

        def note(event: Event, recorded: Event) -> Any:
            if event.legal is not None and event.shape not in _TYPED:
                found[event.id()] = list(event.legal() if callable(event.legal) else event.legal)
            return recorded.value

        self._run_again(note)
        return found

    @cached_property
    def _carried(self) -> dict[str, Event]:
        """Each table as it comes out from the rounded figures of the tables before it."""
        found = {}

        def note(event: Event, recorded: Event) -> Any:
            found[event.id()] = (
                replace(event, value=np.copy(event.value)) if event.numeric else event
            )
            if event.numeric and event.role == Role.ANSWER:
                return paper.rounded(recorded.value, self.record.problem.digits)
            return recorded.value

        # Rounding may leave a 0 to divide by. The tables from there on are then held to be exact.
        with contextlib.suppress(ArithmeticError, ValueError, LookupError, InputError):
            self._run_again(note)
        return found

    def _run_again(self, answer: Callable[[Event, Event], Any]) -> None:
        """Along the record's own branch, which may be a student's."""
        recorded = {(event.part, event.id()): event for event in self.record.events}

        def each(event: Event) -> Any:
            if event.role == Role.SHOWN:
                return event.value
            own = recorded.get((event.part, event.id()), event)
            value = answer(event, own if own.axes == event.axes else event)
            return value.copy() if isinstance(value, np.ndarray) else value

        with np.errstate(all="ignore"):
            drive(steps(self.record.problem), each)


def _parts(shape: Shape, value: Any) -> set[Any]:
    """The choices that make up a value."""
    if shape == Shape.GROUPS:
        return {tuple(np.asarray(group).tolist()) for group in value}
    return set(np.ravel(value).tolist())
