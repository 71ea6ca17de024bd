"""One pass through a problem, in step with a learner's log until it departs.

Each entry is held against what follows from the entry before it, so rounding never builds up.
"""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tracer.core.events import Event, Role, Shape
from tracer.core.paper import Bools, Floats, Ints
from tracer.marking.loops.log import Log
from tracer.measures.metrics import Metric
from tracer.problem.problem import Problem
from tracer.trace.run import steps

CENTERS, LABELS, DISTANCES = "centers", "labels", "distances"
_NEAR_TIE = 1e-5  # of a distance: single precision cannot tell such a pair apart
_MOST_WAYS, _DRAWS = 64, 6  # of breaking a round's ties: all are tried, or else a few

Changes = Mapping[tuple[int, str], Any]  # the tables to go on with, by round and name


class Reading(NamedTuple):
    """A log in our numbering, with its entries by their places in the run."""

    centers: Mapping[int, Floats]  # by how often they have moved
    labels: Mapping[int, Ints]  # by round
    carried: bool = True  # the loop went on with the centres as they were recorded
    renumbered: bool = False
    trusted: bool = False  # the first labels come from a start that we cannot know
    distances: Mapping[int, Floats] = {}  # by round


class Entry(NamedTuple):
    """A table of the run, and the learner's."""

    kind: str
    round: int
    ours: Any
    theirs: Any = None
    wrong: Bools | None = None  # by centre or by point
    distances: "Entry | None" = None  # those behind the labels, where they were recorded

    @property
    def shown(self) -> "Entry":
        """The first of its tables that is wrong."""
        return self.distances if self.distances and np.any(self.distances.wrong) else self


@dataclass(eq=False)
class Following:
    problem: Problem
    log: Log
    reading: Reading
    places: str = ""  # the name of the event that gives the centres as points, if one does
    changes: Changes = field(default_factory=dict)
    until: tuple[str, int] | None = None  # a trial ends at this kind of entry in this round

    def __post_init__(self) -> None:
        self.entries: list[Entry] = []
        self.departure: Entry | None = None
        self.agreed = 0
        self.open = self.soft = self.by_turns = False  # the start; the labels; the points
        self.tied = self.met_tie = False  # a tie went another way; one came up at all
        self.working: list[Event] = []  # of the last round that was checked
        self.result: Mapping[str, Any] = {}
        self.clusters: Event | None = None
        self._scores: Floats | None = None  # the latest number for each point and centre
        self._ties: tuple[Event, Floats] | None = None
        self._moves = 0
        self.measures = self.squared = False  # it has distances by round; theirs are the squares
        self._measured: Entry | None = None
        self._run, self._value = steps(self.problem), None

    def play(self, whole: bool = False) -> "Following":
        """As far as the departure or, if `whole`, on to the end by the right values."""
        with np.errstate(all="ignore"):
            while not self.result and (whole or not (self.departure or self._arrived())):
                self._step()
        return self

    def _step(self) -> None:
        try:
            event = self._run.send(self._value)
        except StopIteration as stop:
            self.result = stop.value
        else:
            self._value = event.value if event.part else self._answer(event)

    @cached_property
    def metric(self) -> Metric:
        return self.problem.metric(self.problem.prepared)

    def _arrived(self) -> bool:
        if not self.entries or (entry := self.entries[-1])[:2] != self.until:
            return False
        return not (self.by_turns and entry.kind == LABELS) or bool(entry.ours.all())

    def of(self, kind: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind == kind]

    def _value_of(self, event: Event, t: int) -> Any:
        return self.changes.get((t, event.name), event.value)

    def _answer(self, event: Event) -> Any:
        t = event.at.get("round", 0)
        assert isinstance(t, int)
        value = self._value_of(event, t)
        axes = tuple(axis.name for axis in event.axes)
        if "point" in axes[:1] and len(event.axes[0].keys) < len(self.log.x):
            self.by_turns = True
        elif t and not self.departure and event.slips and "point" not in event.at:
            self.working = [*(e for e in self.working if e.at == event.at), event][-8:]
        if event.name == "clusters":
            self.clusters = event
        elif event.role == Role.STOP:
            return value and not self._goes_on()
        elif event.name == self.places:
            self._centers(event, t - 1, self.log.x[value])
        elif event.shape == Shape.VECTOR and axes == ("center",) and "point" not in event.at:
            return self._centers(event, t, value)
        elif t and axes == ("point", "center"):
            self._scores = value
            if event.bounds == (0, 1):  # shares: a point's label is its greatest
                self.soft = True
                self._labels(event, t, value.argmax(axis=1) + 1)
            elif event.name in ("distance", "square") and not self.by_turns:
                self._measure(event, t, value)
        elif t and axes == ("point",) and event.shape == Shape.CLUSTER:
            return self._labels(event, t, value)
        return value

    def _goes_on(self) -> bool:
        """Whether entries are left that do more than repeat the last one checked."""
        if self.departure:
            return False
        rounds = max((entry.round for entry in self.of(LABELS)), default=0)
        reading = self.reading
        lists = reading.centers, reading.labels, reading.distances
        for entries, done in zip(lists, (self._moves - 1, rounds, rounds), strict=True):
            later = (entry for place, entry in entries.items() if place > done)
            if any(not np.array_equal(entry, entries.get(done, ())) for entry in later):
                return True
        return False

    def _centers(self, event: Event, t: int, ours: Floats) -> Floats:
        theirs = self.reading.centers.get(self._moves)
        self._moves += 1
        if event.role == Role.FREE:
            self.open = True
            ours = theirs if theirs is not None and np.isfinite(theirs).all() else ours
        if theirs is None or self.departure:
            self.entries.append(Entry(CENTERS, t, ours, theirs))
            return ours
        wrong = self.apart(theirs, ours)
        if wrong.any() and not self.until and self._by_ties(t, theirs, ours):
            self.tied, wrong, ours = True, np.zeros_like(wrong), theirs
        self._note(Entry(CENTERS, t, ours, theirs, wrong))
        return theirs if self.reading.carried and not wrong.any() else ours

    def apart(self, theirs: Floats, ours: Floats, slack: Any = 0) -> Bools:
        near = np.abs(theirs - ours) <= self.log.noise + self.log.rounding + slack
        return np.asarray(~near.all(axis=1))

    def _measure(self, event: Event, t: int, table: Floats) -> None:
        """Squares put the centres in the same order, so a whole table of them will do."""
        self.measures, theirs = True, self.reading.distances.get(t)
        if theirs is None or self.departure or (self.reading.trusted and t == 1):
            return
        squares = event.name == "square" or self.metric.name == "sqeuclidean"
        ours = np.sqrt(table) if squares else table
        slack = (self.log.noise + self.log.rounding).sum() + _NEAR_TIE * np.abs(ours)
        ways, counts = [], []
        for power in 1, 2:
            gap = (np.abs(ours) + slack) ** power - np.abs(ours) ** power
            near = np.abs(theirs - ours**power) <= gap + self.log.distance_rounding
            ways.append(Entry(DISTANCES, t, ours**power, theirs, ~near))
            counts.append(np.sum(~near))
        plain, squared = counts
        self.squared |= bool(plain and not squared and not squares)
        self._measured = ways[int(2 * squared < plain)]

    def _labels(self, event: Event, t: int, ours: Ints) -> Ints:
        theirs, keys, n = self.reading.labels.get(t), event.axes[0].keys, len(self.log.x)
        rows = slice(None) if len(keys) == n else [self.problem.data.index[str(k)] for k in keys]
        checked = theirs is not None and not self.departure
        self.met_tie |= bool(event.ties)
        wrong = np.zeros(len(ours), dtype=bool)
        if theirs is None:
            self._ties = None if self._scores is None or self.soft else (event, self._scores)
        elif checked:
            self._ties = None
            if not (self.reading.trusted and t == 1):
                wrong = self._misplaced(event, theirs[rows], ours)
                self.tied |= bool((theirs[rows] != ours)[~wrong].any())
            ours = np.where(wrong, ours, theirs[rows])
        if len(keys) < n:  # the points take turns, and fill in one entry
            if not self.entries or self.entries[-1][:2] != (LABELS, t):
                self.entries.append(Entry(LABELS, t, np.zeros(n, int), theirs, np.zeros(n, bool)))
            entry = self.entries[-1]
            assert entry.wrong is not None
            wrong = (
                theirs[rows] != ours if theirs is not None and entry is self.departure else wrong
            )
            entry.ours[rows], entry.wrong[rows] = ours, wrong
            self.departure = self.departure or (entry if wrong.any() else None)
            self.agreed += checked and not self.departure and entry.ours.all()
            self._ties = None
        elif checked or self._measured:
            measured, self._measured = self._measured, None
            if measured and measured.wrong is not None:
                wrong = wrong | measured.wrong.any(axis=1)
                self.agreed += not measured.wrong.any()
            self._note(Entry(LABELS, t, ours.astype(np.int32), theirs, wrong, measured))
        else:
            self.entries.append(Entry(LABELS, t, ours.astype(np.int32), theirs))
        return ours

    def _misplaced(self, event: Event, theirs: Ints, ours: Ints) -> Bools:
        wrong = np.asarray(theirs != ours)
        if self._scores is not None:
            rows = np.flatnonzero(wrong & (theirs > 0) & (theirs <= self._scores.shape[1]))
            tied = _as_good(self._scores[rows], ours[rows], self._drift())
            wrong[rows] = ~tied[np.arange(len(rows)), theirs[rows] - 1]
        for (row, *_), tied_labels in event.ties.items():
            wrong[row] &= theirs[row] not in tied_labels
        return wrong

    def _drift(self) -> float:
        """Summing many points in single precision moves a centre that we may not have seen."""
        if self.soft or self.problem.data.small:
            return 0
        seen = self._moves - 1 in self.reading.centers
        return float(np.abs(self.log.x).max()) * (_NEAR_TIE / 10 if seen else _NEAR_TIE * 5)

    def _note(self, entry: Entry) -> None:
        self.entries.append(entry)
        if entry.wrong is not None and entry.wrong.any():
            self.departure = entry
        else:
            self.agreed += 1

    def trial(self, kind: str, t: int, changes: Changes) -> Entry | None:
        """The entry that the same run makes, but for these changes."""
        earlier = [entry for entry in self.of(CENTERS) if entry.round < t]
        centers = {i: entry for i, entry in self.reading.centers.items() if i < len(earlier)}
        before = self.reading._replace(centers=centers)
        # What was accepted as a tie is taken as it was recorded.
        taken = {(entry.round, "center"): entry.ours for entry in earlier}
        run = replace(self, reading=before, changes=taken | dict(changes), until=(kind, t))
        try:
            return run.entries[-1] if run.play()._arrived() else None
        except (ArithmeticError, ValueError, LookupError):  # a slip may make nonsense
            return None

    def _by_ties(self, t: int, theirs: Floats, ours: Floats) -> bool:
        """Whether labels that were not recorded give these centres, with ties broken otherwise."""
        if self._ties is None:
            return False
        event, scores = self._ties
        tied = _as_good(scores, event.value, 0)
        rows = np.flatnonzero(tied.sum(axis=1) > 1)
        options = [np.flatnonzero(tied[row]) + 1 for row in rows]
        few = math.prod(map(len, options)) <= _MOST_WAYS
        reach = np.zeros(len(ours))
        for way in _ways(options, few, len(ours)) if rows.size else ():
            labels = event.value.copy()
            labels[rows] = way
            if entry := self.trial(CENTERS, t, {(t, event.name): labels}):
                if not self.apart(theirs, entry.ours).any():
                    return True
                reach = np.maximum(reach, np.abs(entry.ours - ours).max(axis=1))
        # Among very many ties, rounding error chooses: any centres within their reach will do.
        return not few and not self.apart(theirs, ours, 1.5 * reach[:, None]).any()


def _as_good(scores: Floats, labels: Ints, slack: float) -> Bools:
    own = np.take_along_axis(scores, labels[:, None] - 1, axis=1)
    return np.asarray(np.abs(scores - own) <= _NEAR_TIE * np.abs(own) + slack)


def _ways(options: Sequence[Ints], every: bool, k: int) -> Iterator[Sequence[int]]:
    if every:
        yield from itertools.islice(itertools.product(*options), 1, None)
        return
    yield [tied[-1] for tied in options]
    for j in range(1, k + 1):
        yield [j if j in tied else tied[0] for tied in options]
    rng = np.random.default_rng(0)
    for _ in range(_DRAWS):
        yield [tied[rng.integers(len(tied))] for tied in options]
