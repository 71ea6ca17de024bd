"""What algorithms yield. An event is one table of the worksheet; a cell is one index into it.

An algorithm goes on with the value that is sent back, `value = yield Event(...)`. A plain run
sends the event's own value, and marking sends the student's, so nothing is implemented twice.
Whatever is sent back has the form of the event's own value and is legal for it.
"""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

import numpy as np

from tracer.core.paper import Bools, Ints

# One part of an address: a counter, a name, or a cluster given by its members' names.
Key = int | str | tuple[str, ...]
Index = tuple[int, ...]
# Each usual mistake, as its cause's key and the whole table that it would give.
Slips = Iterable[tuple[str, Any]]


class Shape(StrEnum):
    """What one cell holds."""

    NUMBER = "number"  # a float; not finite where it is undefined
    VECTOR = "vector"  # coordinates, along one more axis of the array
    COUNT = "count"  # a whole number, never rounded
    FLAG = "flag"  # yes or no
    CLUSTER = "cluster"  # a cluster's number, from 1, or NOISE
    WORD = "word"  # one of the words in `legal`; the locales have it as word.<word>
    POINT = "point"  # a point's index
    MEMBERS = "members"  # a set of points, as rising indices
    GROUPS = "groups"  # a set of such sets: a pair to merge, a split, a clustering
    DATA = "data"  # anything that JSON can hold, for display only


OF_POINTS = (Shape.POINT, Shape.MEMBERS, Shape.GROUPS)


class Role(StrEnum):
    """What marking makes of an event."""

    ANSWER = "answer"  # the student works it out
    FREE = "free"  # the problem leaves it open: the value is our pick, any legal one is right
    STOP = "stop"  # a flag that ends a loop of rounds; sent False, the run does one more
    SHOWN = "shown"  # for display only


class Axis(NamedTuple):
    """The rows or columns of a table. `secret` keys are answers, left off a blank sheet."""

    name: str
    keys: Sequence[Key]
    secret: bool = False


@dataclass(slots=True, eq=False)
class Event:
    """A table. Without axes, `value` is its one cell.

    With axes, `value` is an array, or a list for WORD, MEMBERS and GROUPS, which have one axis.
    `name`, `at` and the axes' keys make a cell's id, so they name content, never position.
    """

    name: str
    at: Mapping[str, Key]
    value: Any
    shape: Shape = Shape.NUMBER
    role: Role = Role.ANSWER
    _: KW_ONLY
    axes: tuple[Axis, ...] = ()
    mask: Bools | None = None  # the cells that exist, where not all do
    # By cell, every answer as good as ours, ours first; only for cells with more than one.
    ties: Mapping[Index, Sequence[Any]] = field(default_factory=dict)
    # Operands that a view needs. They come back from a saved trace as JSON's plain types.
    facts: Mapping[str, Any] = field(default_factory=dict)
    keep: bool = True  # False for working too bulky to store in a trace
    part: str = ""  # which part of the run yielded it; the run fills this in

    # The rest serves marking and is not stored.
    bounds: tuple[float, float] = (-math.inf, math.inf)  # of a legal number or count
    # A cell's legal values; for MEMBERS, the points to pick from; for a FREE vector, the likely
    # ones. None allows any point, any set of points, or any sets that share no point.
    legal: Sequence[Any] | Callable[[], Sequence[Any]] | None = None
    slips: Callable[[], Slips] | None = None

    @property
    def numeric(self) -> bool:
        """Whether cells are numbers that a student would round."""
        return self.shape in (Shape.NUMBER, Shape.VECTOR)

    @property
    def size(self) -> int:
        """How many cells it has."""
        return sum(1 for _ in self.indices())

    def indices(self) -> Iterator[Index]:
        every = np.ndindex(*(len(axis.keys) for axis in self.axes))
        return every if self.mask is None else (i for i in every if self.mask[i])

    def cell(self, index: Index = ()) -> Any:
        return self.value[index[0] if len(index) == 1 else index] if index else self.value

    def address(self, index: Index = ()) -> dict[str, Key]:
        keys = {axis.name: axis.keys[i] for axis, i in zip(self.axes, index, strict=False)}
        return {**self.at, **keys}

    def id(self, *index: int) -> str:
        """A cell's id or, with no index, the table's."""
        return cell_id(self.name, self.address(index))


def cell_id(name: str, address: Mapping[str, Key]) -> str:
    return "/".join([name, *(f"{part}={_key_text(key)}" for part, key in address.items())])


_ESCAPES = str.maketrans({"%": "%25", "/": "%2F", "+": "%2B"})


def _key_text(key: Key) -> str:
    if isinstance(key, tuple):
        return "+".join(map(_key_text, key))
    return str(key).translate(_ESCAPES)


class Outcome(NamedTuple):
    """What an algorithm returns: each point's cluster, if it clusters, and more result keys."""

    labels: Ints | None
    result: Mapping[str, Any]


T = TypeVar("T")
Steps = Generator[Event, Any, T]


def shown(name: str, at: Mapping[str, Key], value: Any, **facts: Any) -> Event:
    """An event for display only."""
    return Event(name, at, value, Shape.DATA, Role.SHOWN, facts=facts)


def best_of(
    name: str, at: Mapping[str, Key], tied: Sequence[Any], shape: Shape, **more: Any
) -> Event:
    """A decision between answers that are all as good. Ours is the first."""
    return Event(name, at, tied[0], shape, ties={(): tied} if len(tied) > 1 else {}, **more)


def own_value(event: Event) -> Any:
    return event.value


def drive(steps: Steps[T], answer: Callable[[Event], Any] = own_value) -> T:
    """Run to the end, going on with what `answer` gives for each event."""
    value = None
    while True:
        try:
            event = steps.send(value)
        except StopIteration as stop:
            outcome: T = stop.value
            return outcome
        value = answer(event)


def relay(steps: Steps[T], each: Callable[[Event], Steps[Any]]) -> Steps[T]:
    """Run to the end as part of another run. `each` yields what it will, and gives the answer."""
    value = None
    while True:
        try:
            event = steps.send(value)
        except StopIteration as stop:
            outcome: T = stop.value
            return outcome
        value = yield from each(event)


def played(steps: Steps[Any], answer: Callable[[Event], Any] = own_value) -> Iterator[Event]:
    """The events one by one, each holding the value that the run goes on with."""

    def each(event: Event) -> Steps[Any]:
        value = answer(event)
        yield replace(event, value=value)
        return value

    return relay(steps, each)
