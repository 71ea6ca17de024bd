"""What the search is told about an algorithm, and what a recipe may ask of a candidate's run."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tracer.core.events import Event
from tracer.core.paper import Floats, Ints
from tracer.problem.declaration import Options
from tracer.recipes.drawing import Dice, Layout, Row
from tracer.trace.run import Record

CLEAR = 0.1  # a lead that nobody can put down to rounding

WordColumns = Mapping[str, Sequence[str]]


class Trial:
    """A candidate, traced. `again` traces the same points under other options."""

    def __init__(self, record: Record, again: Callable[[Options], "Trial"]) -> None:
        self.record, self.again = record, again
        self.result, self.options = record.result, record.problem.options

    def events(self, *names: str) -> list[Event]:
        return [event for event in self.record.events if event.name in names and not event.part]

    def values(self, name: str) -> list[Any]:
        return [event.value for event in self.events(name)]

    @property
    def k(self) -> int:
        return int(self.options["k"])

    @cached_property
    def x(self) -> Floats:
        return self.record.data_of("").values

    @cached_property
    def names(self) -> Sequence[str]:
        return self.record.problem.data.names

    @cached_property
    def d(self) -> Floats:
        """The distance between every two points."""
        data = self.record.data_of("")
        if data.matrix is not None:
            return data.matrix
        return self.record.problem.metric(data).between(data.values, data.values)

    @cached_property
    def pairs(self) -> Floats:
        return np.asarray(self.d[np.triu_indices(len(self.d), 1)])

    @property
    def clusters(self) -> Sequence[Ints]:
        return list(self.values("clusters")[0])


class Setting(NamedTuple):
    """What is known of a candidate before its points are drawn."""

    dice: Dice
    names: Sequence[str]
    homes: Sequence[int]  # the group, from 0, that each point is drawn in
    layout: Layout
    options: Options  # the lecturer's, over the teaching points' and the recipe's
    rounds: tuple[int, int] | None  # as the lecturer asked
    teaching: Collection[str]


# How far a run is from what is wanted; 0 when it is there. The search goes down this slope.
Miss = Callable[[Trial], float]


@dataclass(frozen=True)
class Teaching:
    """A teaching point. Its options, points and rounds replace the recipe's."""

    miss: Miss = lambda run: 0
    options: Options = field(default_factory=dict)
    points: int | None = None
    rounds: tuple[int, int] | None = None
    ties: int = 0  # at least one decision is to be an exact tie, and at most this many
    only_if_asked: bool = False  # it would be a trap in a problem that is not about it


TIE = Teaching(ties=1)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    points: int
    options: Options = field(default_factory=dict)  # `k` is also the number of groups drawn
    # Options drawn for each candidate, such as its start; and columns of labels.
    drawn: Callable[[Setting], Options] = lambda setting: {}
    labels: Callable[[Setting], WordColumns] = lambda setting: {}
    columns: int | None = None
    homes: Sequence[int] = ()  # the groups that points are drawn in, in turn, if `k` does not say
    layout: Callable[[Layout], Layout] = lambda usual: usual
    # The table of words that the drawn numbers stand for, if they are not the data themselves.
    written: Callable[[Sequence[Row], Options], WordColumns] | None = None
    twins: bool = False  # two points may be the same
    unseen_work: int = 0  # what a run costs beyond its events, counted in events
    # For each decision of the run, by how much it was won.
    leads: Callable[[Trial], Iterable[float]] = lambda run: ()
    own_ties: tuple[str, ...] = ()  # events that tie by their nature, which `leads` sorts out
    dull: Miss = lambda run: 0
    rounds: Callable[[Trial], int] | None = None
    usual_rounds: Callable[[Options], tuple[int, int]] = lambda options: (1, 3)
    teaching: Mapping[str, Teaching] = field(default_factory=dict)


def lead(values: ArrayLike) -> float:
    """By how much the least value is less than the next."""
    rising = np.sort(values, axis=None)[:2].tolist()
    return float(rising[1] - rising[0]) if len(rising) > 1 and rising[0] < np.inf else np.inf


def from_rim(values: ArrayLike, rim: float | None) -> list[float]:
    return [] if rim is None else np.abs(np.subtract(values, rim)).ravel().tolist()
