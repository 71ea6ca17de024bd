"""All that is true of a run, cell by cell, and the ways in which a student may point at each."""

import itertools
import math
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tracer.core.events import Event, Index, Shape
from tracer.marking.judging.conventions import CHANGE, CONVENTIONS, HABITS, table_under
from tracer.marking.observer import DESCRIBED, LABEL, MEMBERS, MOVED, SEEN, SIZE, STAGE, WITHIN
from tracer.marking.reading.answers import Address, Answer, is_triangle, label, labels
from tracer.marking.reading.names import folded
from tracer.marking.reading.values import Raw, comparable
from tracer.marking.reading.vocabulary import Vocabulary
from tracer.marking.results import PREFIX, answerable

# What a student can point at: a set of points, a tag or heading, a place, or a count such as k = 2.
Referent = Hashable
Points = frozenset[int]
OPTION, TALLY, PAIR = "option", "tally", "pair"
CLUSTER, POINT = 2.0, 5.0  # how odd it is to leave out such a heading
_MOST_CELLS = 2500  # of a table that anyone would write out
_FEW = 1500  # facts, which are quickly all tried


class Key(NamedTuple):
    """One of a cell's headings."""

    part: str
    referents: frozenset[Referent]
    unsaid: float  # how odd it is to leave it out


@dataclass(frozen=True, eq=False)
class Fact:
    name: str
    shape: Shape
    value: Any  # in its comparable form
    address: Address | None = None  # None if it is true, but no cell of any table
    keys: tuple[Key, ...] = ()
    about: frozenset[Referent] = frozenset()  # what else may be named beside it
    kin: frozenset[str] = frozenset()  # the tables whose words may stand for its own
    time: int | None = None  # its round or step
    final: bool = False
    others: tuple[Any, ...] = ()  # what it is under other conventions
    change: float | None = None  # if it may be told as a change
    event: Event | None = field(default=None, repr=False)
    joint: frozenset[Referent] = frozenset()  # each names all its keys, as in `d(AB)`

    def answer(self, raw: Raw, **more: Any) -> list[Answer]:
        if self.address is None:
            return []
        if "item" in self.address and self.keys:  # the student's order need not be ours
            return [Answer(self.name, {}, raw, single=True, **more)]
        return [Answer(self.name, self.address, raw, **more)]


@dataclass(frozen=True, eq=False)
class Partition:
    """The clusters at one time, by their numbers."""

    clusters: Mapping[int, Points]
    event: Event
    time: int | None = None
    final: bool = False

    @cached_property
    def numbers(self) -> dict[int, int]:
        return {point: number for number, own in self.clusters.items() for point in own}


# What else is true of a run with these clusters.
Asides = Callable[[Sequence[Event], Sequence[Partition]], Iterable[Fact]]


class Facts:
    def __init__(self, words: Vocabulary, runs: Sequence[Sequence[Event]], more: Asides) -> None:
        """The first run is the right one, and any other one that the student may follow."""
        self.words, self.data = words, words.problem.data
        self.partitions: list[Partition] = []
        self.places: dict[tuple[float, ...], int] = {}  # where centres ever stand, and which
        found: dict[Any, Fact] = {}
        for run in map(answerable, runs):
            self._run = run
            self._partitions = [*filter(None, map(self._partition, run))]
            self._centers = self._centers_of(run)
            self.partitions += self._partitions
            for fact in itertools.chain(*map(self._cells, run), more(run, self._partitions)):
                found.setdefault(
                    (fact.name, fact.kin, fact.time, fact.keys, repr(fact.value)), fact
                )
        self.all = list(found.values())
        self.last = max((fact.time or 0 for fact in self.all), default=0)
        self.numbered = any(p.time is not None and p.event.name != STAGE for p in self.partitions)

    def shaped(self, *shapes: Shape) -> list[Fact]:
        return [fact for shape in shapes for fact in self._by_shape.get(shape, ())]

    def near(self, shapes: Sequence[Shape], named: Collection[Referent], table: str) -> list[Fact]:
        """Those that may be about what was named, beginning with the table in hand."""
        every = self.shaped(*shapes)
        if len(every) > _FEW and named:
            own = (fact for referent in (*named, None) for fact in self._by_name.get(referent, ()))
            every = [fact for fact in dict.fromkeys(own) if fact.shape in shapes]
        return sorted(every, key=lambda fact: fact.name != table)

    @cached_property
    def _by_name(self) -> dict[Referent, list[Fact]]:
        found: dict[Referent, list[Fact]] = {}
        for fact in self.all:
            heads = {own for key in fact.keys for own in key.referents} | fact.about | fact.joint
            for referent in heads or [None]:
                found.setdefault(referent, []).append(fact)
        return found

    @cached_property
    def cut(self) -> int | None:
        """The step that gives the final clusters."""
        ends = [{*own.clusters.values()} for own in self.partitions if own.final]
        return next((own.time for own in self.partitions if {*own.clusters.values()} in ends), None)

    @cached_property
    def sets(self) -> set[Points]:
        """Every set of points that is anything at any time."""
        found = {own for partition in self.partitions for own in partition.clusters.values()}
        found |= {fact.value for fact in self.shaped(Shape.MEMBERS)}
        return found.union(*(fact.value for fact in self.shaped(Shape.GROUPS)))

    @cached_property
    def _by_shape(self) -> dict[Shape, list[Fact]]:
        found: dict[Shape, list[Fact]] = {}
        for fact in self.all:
            found.setdefault(fact.shape, []).append(fact)
        return found

    @cached_property
    def series(self) -> list[tuple[list[Fact], str]]:
        """Each row, column or course over time that a list may fill, and the part that varies."""
        found: dict[Any, list[Fact]] = {}
        listed = self.shaped(Shape.NUMBER, Shape.COUNT, Shape.VECTOR, Shape.POINT)
        for fact in (fact for fact in listed if fact.address is not None):
            for key in fact.keys:
                others = frozenset(own.referents for own in fact.keys if own is not key)
                square = fact.event and is_triangle(fact.event)
                where = fact.name, fact.time, others, "other" if square else key.part
                found.setdefault(where, []).append(fact)
            if fact.time is not None:
                heads = tuple((fact.address or {})[key.part] for key in fact.keys)
                name = (
                    Shape.VECTOR
                    if fact.keys
                    and fact.keys[0].part == "center" == fact.keys[-1].part
                    and fact.shape == Shape.VECTOR
                    else fact.name
                )
                for since in range(min(fact.time, 1) + 1):  # with the start, or from round 1
                    found.setdefault((name, heads, since, ""), []).append(fact)
        # A run takes its points in its own order, and a student may keep to the data's.
        rows = [(own, where[-1]) for where, own in found.items() if len(own) > 1]
        ordered = ((sorted(own, key=self._place), p) for own, p in rows if p == "point")
        return rows + [row for row in ordered if row not in rows]

    def _place(self, fact: Fact) -> int:
        return self.data.index.get((fact.address or {})["point"][0], 0)

    def _partition(self, event: Event) -> Partition | None:
        time = self._time(event)
        if event.name in ("clusters", STAGE):
            numbers = event.facts.get("numbers") or itertools.count(1)
            sets = (comparable(Shape.MEMBERS, own) for own in event.value)
            return Partition(dict(zip(numbers, sets, strict=False)), event, time, not event.at)
        if event.shape == Shape.CLUSTER and event.at and np.shape(event.value) == (self.data.n,):
            own = np.asarray(event.value)
            found = {int(j): frozenset(np.flatnonzero(own == j).tolist()) for j in np.unique(own)}
            return Partition(found, event, time)
        return None

    def _time(self, event: Event) -> int | None:
        if event.name.removeprefix(SEEN) == "start":
            return 0
        count = event.at.get(self.words.clock)
        return count if isinstance(count, int) else None

    def _centers_of(self, run: Sequence[Event]) -> dict[int | None, Any]:
        """Where the centres stand at the start, and after each round."""
        tables = (e for e in run if e.shape == Shape.VECTOR and e.axes)
        found = {self._time(e): e.value for e in tables if e.axes[0].name == "center"}
        self.places |= {(*p,): j for own in found.values() for j, p in enumerate(own.tolist(), 1)}
        return found

    def _cells(self, event: Event) -> Iterator[Fact]:
        size = math.prod(len(axis.keys) for axis in event.axes)
        if size > (_MOST_CELLS if self.data.small else 100) or event.name in (
            "clusters",
            STAGE,
            MEMBERS,
            LABEL,
        ):
            return
        if event.name == PREFIX + "noise" and "noise" not in self.words.events:
            return  # where there is no noise, `outlier` is just a word
        time, final = self._time(event), event.name.startswith(PREFIX)
        final |= event.name in DESCRIBED and not event.at
        tables = (table_under(own, event) for own in CONVENTIONS if own not in HABITS)
        others = [np.asarray(own) for own in tables if own is not None] if event.numeric else []
        change = table_under(CHANGE, event) if event.shape == Shape.NUMBER else None
        kin, about = self._kin(event), self._about(event)
        shape, held = event.shape, self._held(event)
        about |= held if not event.axes and event.numeric else set()
        for index in self._indices(event):
            address = labels(event.address(index))
            keys = tuple(self._keys(event, index, time))
            members = {
                r for key in keys if key.unsaid < POINT and len(keys) == 1 for r in key.referents
            }
            alone = (frozenset([p]) for own in members if isinstance(own, frozenset) for p in own)
            stepped = final and "item" in address and not keys
            fact = Fact(
                event.name, shape, comparable(shape, event.cell(index)), address, keys,
                about.union(alone), kin, int(address["item"][0]) if stepped else time,
                final and not stepped, tuple(own[index].tolist() for own in others),
                None if change is None else float(np.asarray(change)[index]), event,
                _joint(keys, held),
            )  # fmt: skip
            yield fact
            if shape == Shape.VECTOR and len(fact.value) > 1 and self.data.small:
                for x in fact.value:  # a coordinate may be worked out alone
                    yield replace(fact, shape=Shape.NUMBER, value=x, address=None, others=())

    def _indices(self, event: Event) -> Iterable[Index]:
        """With a matrix's diagonal, which a student may write out."""
        if not (is_triangle(event) and event.mask is not None and event.numeric):
            return event.indices()
        mask = event.mask | np.diag(np.diag(event.value) == 0)
        return replace(event, mask=mask).indices()

    def _keys(self, event: Event, index: Index, time: int | None) -> Iterator[Key]:
        for part, key in event.address(index).items():
            own = label(key)
            if part == self.words.clock and part in event.at:
                continue
            if part == "item" and event.shape == Shape.NUMBER and self.words.pairs:
                continue  # it counts steps
            if part == "center" or (part == "item" and event.shape != Shape.POINT):
                yield Key(part, frozenset(self._center(event, int(own[0]), time)), 1.5)
            elif isinstance(key, int):
                named = [(part, own[0])] if part in event.at else [own[0], (part, own[0])]
                yield Key(part, frozenset(named), 0.5 if part in event.at else 1.5)
            elif all(name in self.data.index for name in own) and part not in ("class", "column"):
                points = frozenset(self.data.index[name] for name in own)
                tags = event.facts.get("numbers", ())[index[0] :][:1] if index else ()
                is_set = isinstance(key, tuple)
                yield Key(part, frozenset([points, *map(str, tags)]), CLUSTER if is_set else POINT)
            else:
                yield Key(part, frozenset([folded(own[0]), (part, own[0])]), 2)

    def _center(self, event: Event, number: int, time: int | None) -> Iterator[Referent]:
        """A centre goes by its number, its place, the point that it began at, or its members."""
        yield str(number)
        now = max(filter(None, self._centers), default=0) if time is None else time
        for t in (now - 1, now):
            if number <= len(self._centers.get(t, ())):
                yield tuple(self._centers[t][number - 1].tolist())
        if number <= len(self._centers.get(0, ())) and event.shape != Shape.VECTOR:
            start = self._centers[0][number - 1]
            if start.shape == self.data.values.shape[1:]:
                there = np.flatnonzero((self.data.values == start).all(axis=1))
                yield from (frozenset([point]) for point in there.tolist())
        for partition in self._partitions:
            made = time if event.shape == Shape.VECTOR else now - 1
            if partition.time == made and number in partition.clusters:
                yield partition.clusters[number]

    def _beside(self, event: Event) -> Iterator[Event]:
        """The choices made at the same step."""
        own = (e for e in self._run if e.shape in (Shape.GROUPS, Shape.POINT) and e is not event)
        return (e for e in own if event.at and e.at == event.at and e.name != STAGE)

    def _held(self, event: Event) -> set[Points]:
        """The points that a round, or the result, holds for its centres."""
        if event.axes and not event.at:
            return set()
        own = (e for e in self._run if e.shape == Shape.MEMBERS and not e.axes and e.at == event.at)
        chosen = (e for e in own if SEEN + e.name.partition(".")[2] in self.words.events)
        return {comparable(Shape.MEMBERS, e.value) for e in chosen if e.name != MOVED}

    def _about(self, event: Event) -> frozenset[Referent]:
        found: set[Referent] = set()
        if event.shape == Shape.COUNT and "point" in event.at:  # what it counts
            sets = (e for e in self._run if e.shape == Shape.MEMBERS and e.at == event.at)
            found |= {comparable(Shape.MEMBERS, e.value) for e in sets}
        for choice in self._beside(event) if event.shape != Shape.GROUPS else ():
            if choice.shape == Shape.POINT:
                found.add(frozenset([int(choice.value)]))
            elif not event.axes:
                parts = comparable(Shape.GROUPS, choice.value)
                whole = frozenset().union(*parts)
                found |= {*parts, whole}
        return frozenset(found)

    def _kin(self, event: Event) -> frozenset[str]:
        """A height may be told by the word for its merge, and a cluster's share by the total's."""
        if event.name == WITHIN:
            totals = (e for e in self._run if e.shape == Shape.NUMBER and not e.axes)
            return frozenset(e.name for e in totals if np.isclose(e.value, event.value.sum()))
        if self._time(event) == 0:
            return frozenset(e.name for e in self._run if e.shape == event.shape)
        if event.shape == Shape.COUNT and "point" in event.at:
            return frozenset([SIZE])
        if len(event.axes) == 2 and self._held(event):  # what each swap would cost
            return frozenset(e.name for e in self._run if e.at == event.at and not e.axes)
        if len(event.axes) == 2 and "step" in event.at:  # distances between clusters
            heights = (e.name for e in self._run if e.at == event.at and e.numeric and not e.axes)
            return frozenset(["distance", SEEN + "distance", *heights])
        if event.name in DESCRIBED or event.axes or event.shape != Shape.NUMBER:
            return frozenset()
        return frozenset(e.name for e in self._beside(event) if self.words.clock == "step")


def _joint(keys: Sequence[Key], held: set[Points]) -> frozenset[Referent]:
    """Two points as one set, or the set that swapping them would give."""
    sets = [own for key in keys for own in key.referents if isinstance(own, frozenset)]
    if not (len(keys) == 2 == len(set(sets)) and all(key.unsaid > 1.5 for key in keys)):
        return frozenset()
    both = sets[0] | sets[1]
    return frozenset([(PAIR, both), *(own ^ both for own in held)] if held else [both])
