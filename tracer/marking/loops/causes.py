"""Which bugs give a learner's log. A program errs in every round, so each is tried on them all."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from tracer.core.events import Event
from tracer.core.paper import Floats, Ints
from tracer.marking.loops.following import CENTERS, LABELS, Following
from tracer.measures.metrics import Metric

_MOST_ALIKE = 5  # where more causes than this fit, the log is evidence for none

Tables = Mapping[str, Any]  # of one round, by name
Place = tuple[str, int]  # an entry's kind and round


class Round(NamedTuple):
    """What a loop has to go on."""

    x: Floats
    metric: Metric
    centers: Floats
    labels: Sequence[Ints]  # of each round so far, counted from 1
    recorded: Ints | None  # the learner's for this round, by which a slow bug may give up early


class Bug(NamedTuple):
    cause: str
    tables: Callable[[Round], Tables]


class Loop(NamedTuple):
    """What an algorithm declares in its `loop.py`, beyond the slips of its worksheet.

    Of bugs that fit a log equally, the one that is declared last is named first.
    """

    assigning: Sequence[Bug] = ()  # they change the labels, and act as a round begins
    moving: Sequence[Bug] = ()  # they change the centres alone, once the round has its labels
    places: str = ""  # the event that gives each round's centres, where they are points


@dataclass(eq=False)
class _Trial(Following):
    """A run with a habit, which goes on from each entry of the log, be it right or wrong."""

    habit: Callable[["_Trial", Event], Tables] | None = None
    due: int = 0  # it plays this round, though it may have settled

    def __post_init__(self) -> None:
        super().__post_init__()
        self.path: list[Floats] = []
        self.labels: list[Ints] = []
        self.tables: dict[tuple[object, str], Any] = {}

    def so_far(self) -> Round:
        recorded = self.reading.labels.get(len(self.path))
        return Round(self.log.x, self.metric, self.path[-1], self.labels, recorded)

    def _value_of(self, event: Event, t: int) -> Any:
        self.departure = None
        if self.habit and t:
            self.tables |= {(t, name): table for name, table in self.habit(self, event).items()}
        return self.tables.pop((t, event.name), event.value)

    def _goes_on(self) -> bool:
        return len(self.path) <= self.due or super()._goes_on()

    def _measure(self, event: Event, t: int, ours: Floats) -> None:
        super()._measure(event, t, self.tables.pop((t, "measured"), ours))

    def _centers(self, event: Event, t: int, ours: Floats) -> Floats:
        theirs = self.reading.centers.get(self._moves)
        ours = super()._centers(event, t, ours)
        self.path.append(ours if theirs is None or not self.departure else theirs)
        return self.path[-1]

    def _labels(self, event: Event, t: int, ours: Ints) -> Ints:
        ours, theirs = super()._labels(event, t, ours), self.reading.labels.get(t)
        self.labels.append(ours if theirs is None or self.by_turns or not theirs.all() else theirs)
        return self.labels[-1]

    def misses(self, until: Place) -> set[Place]:
        """The entries that it does not give, as far as that one."""
        self.until = until
        try:
            while not (self.result or self._arrived() or self._lost()):
                self._step()
        except (ArithmeticError, ValueError, LookupError):  # a slip may make nonsense
            self.result = {"broken": True}
        return {e[:2] for e in self.entries if e.wrong is not None and e.wrong.any()}

    def _lost(self) -> bool:
        """Nothing can be said of what follows a centre that is no number."""
        return bool(self.path) and not np.isfinite(self.path[-1]).all()


Habit = Callable[[_Trial, Event], Tables]


def causes(run: Following, loop: Loop) -> list[str]:
    """Of the bugs that give the entry that departs, those that give most of the others too.

    A bug is dropped unless it gives more of the wrong entries than there are that it fails to give.
    """
    assert run.departure
    place = kind, t = run.departure[:2]
    reading = run.reading
    last = max(
        (max(reading.centers, default=0), CENTERS),
        (max([*reading.labels, *reading.distances], default=0), LABELS),
        key=lambda end: end[0],
    )
    end = last[1], last[0]

    def trial(habit: Habit | None) -> _Trial:
        return _Trial(run.problem, run.log, reading, run.places, habit=habit, due=t)

    with np.errstate(all="ignore"):
        faults = trial(None).misses(end) | {place}
        ties = {fault for fault in faults if fault[1] < t}  # these have been accepted
        found: dict[str, int] = {}
        for cause, habit in _habits(run, loop):
            tried = trial(habit)
            if not run.problem.data.small and t > 1 and tried.misses((kind, 1)) - ties:
                continue
            if place in tried.misses(place) or not tried._arrived():
                continue
            misses = tried.misses(end) - ties
            met = {entry[:2] for entry in tried.entries}
            # Entries of the other kind may hold a second bug.
            given, failed = ({p for p in own if p[0] == kind} for own in (faults & met, misses))
            if len(given - misses - ties) > len(failed):
                left = len(misses | (faults - met))
                found[cause] = min(left, found.get(cause, left))
                if not left and not run.problem.data.small:  # so many points agree by no chance
                    break
    best = [cause for cause, left in found.items() if left == min(found.values())][::-1]
    return best if len(best) <= _MOST_ALIKE else []


def _habits(run: Following, loop: Loop) -> Iterator[tuple[str, Habit]]:
    assert run.departure
    kind, t = run.departure[:2]
    for event in run.working:
        seen = Counter[str]()
        for cause, _ in event.slips() if event.slips else ():
            yield cause, _slipping(event.name, cause, seen[cause])
            seen[cause] += 1
    if not run.by_turns:
        for bug in loop.moving if kind == CENTERS else ():
            yield bug.cause, _acting(bug, ("center",))
        for bug in loop.assigning if kind == LABELS or t not in run.reading.labels else ():
            yield bug.cause, _acting(bug, ("point", "center"))


def _slipping(name: str, cause: str, place: int) -> Habit:
    """A worksheet may give one cause several tables, which are told apart by their places."""

    def habit(trial: _Trial, event: Event) -> Tables:
        slips = event.slips() if event.slips and event.name == name else ()
        tables = (table for own, table in slips if own == cause)
        table = next(islice(tables, place, None), None)
        return {} if table is None else {name: table}

    return habit


def _acting(bug: Bug, axes: tuple[str, ...]) -> Habit:
    def habit(trial: _Trial, event: Event) -> Tables:
        due = tuple(axis.name for axis in event.axes) == axes
        return bug.tables(trial.so_far()) if due else {}

    return habit
