"""What a view works with: its part's events, the data, and the reader's words and numerals."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from tracer.core import parsing
from tracer.core.data import MOST_NAMED, NOISE, UNASSIGNED
from tracer.core.events import Event, Key, Shape, cell_id
from tracer.core.names import shortened
from tracer.core.numerals import Numerals
from tracer.core.paper import Ints
from tracer.locales import Voice
from tracer.measures.metrics import Metric
from tracer.pages import Cell, Formula, sets
from tracer.problem.declaration import Part
from tracer.trace.run import Record
from tracer.views.pictures.plane import Plane

MOST_ROWS = 50  # of a table that is not being worked through row by row
_FEW = 10  # members of a set
_LONG_NAME = 24  # bytes: as many letters, or a third as many Chinese characters


class Board:
    def __init__(self, record: Record, part: Part | None = None) -> None:
        """Without a part, the board is that of the algorithm itself."""
        problem, name = record.problem, part.name if part else ""
        self.record, self.options, self.result = record, problem.options, record.result
        self.events = [event for event in record.events if event.part == name]
        self._by_id: dict[str, dict[str, Event]] = {}
        self.data = record.data_of(name)
        subject = part or problem.algorithm
        self.say = Voice(self.options["lang"], (subject.name, *subject.topics))
        strict = self.options["digits"] is not None or self.options["carry"] == "rounded"
        self.num = Numerals(problem.digits, strict, self.say("word.undefined"), record.rounded)
        cell, step = problem.algorithm.detail_up_to
        suited = "cell" if self.data.n <= cell else "step" if self.data.n <= step else "round"
        # A trace of large data keeps no working for finer pages.
        self.detail: str = (self.data.small and self.options["detail"]) or suited

    @property
    def worked(self) -> bool:
        """Whether the pages follow the steps of a hand calculation, not just its rounds."""
        return self.data.by_hand and self.detail != "round"

    @cached_property
    def plane(self) -> Plane:
        """`--axes` names columns of the data as the algorithm gets them."""
        prepared = self.data.columns == self.record.data_of("").columns
        return Plane(self.data, self.say, self.options["axes"] if prepared else None)

    @cached_property
    def metric(self) -> Metric:
        return self.record.problem.metric(self.data)

    @cached_property
    def arguments(self) -> Mapping[str, Any]:
        """As the algorithm was given them."""
        return self.record.problem.arguments(self.data)

    def _named(self, name: str) -> dict[str, Event]:
        if name not in self._by_id:
            self._by_id[name] = {event.id(): event for event in self.all(name)}
        return self._by_id[name]

    def all(self, name: str) -> list[Event]:
        return [event for event in self.events if event.name == name]

    def find(self, name: str, /, **at: Key) -> Event | None:
        """The event of this name and address, whose parts go in the event's own order."""
        return self._named(name).get(cell_id(name, at))

    def one(self, name: str, /, **at: Key) -> Event:
        return self._named(name)[cell_id(name, at)]

    def ids(self, *names: str, **at: Key) -> list[str]:
        """Of those of these events that took place, for what a page `decides`."""
        return [event.id() for name in names if (event := self.find(name, **at))]

    @cached_property
    def labels(self) -> Ints:
        """Each point's cluster in the end."""
        return self.record.labels

    def group(self, cluster: int) -> str:
        """A cluster's name: 1 or A."""
        if cluster in (NOISE, UNASSIGNED):
            return self.say("word.noise") if cluster == NOISE else ""
        letters = self.options["group-names"] == "letters" and cluster <= 26
        return chr(ord("A") + cluster - 1) if letters else str(cluster)

    def cluster(self, cluster: int) -> str:
        """For a sentence: cluster 1, or group A."""
        return self.say(f"cluster.{self.options['group-names']}", name=self.group(cluster))

    @property
    def cluster_heading(self) -> Cell:
        return Cell(self.say(f"head.cluster_{self.options['group-names']}"))

    def group_cell(self, cluster: int) -> Cell:
        return Cell(self.group(cluster), cluster=int(cluster), strong=True)

    def yes_or_no(self, yes: object) -> str:
        return self.say("word.yes" if yes else "word.no")

    def point(self, point: int) -> str:
        """For a sentence. A name that is a number is set apart from the other numbers in it."""
        name = self.data.names[point]
        numbered = name.isdecimal() and not self.named_by_value(point)
        return self.say("join.numbered", name=name) if numbered else name

    def named_by_value(self, point: int) -> bool:
        values = self.data.values[point]
        return len(values) == 1 and self.data.names[point] == self.num.given(values[0])

    def _worth_naming(self, points: Iterable[int]) -> tuple[list[str], int]:
        """All the names, or the first few and how many more: row numbers in bulk say nothing."""
        members = np.fromiter(points, int) if not isinstance(points, np.ndarray) else points
        first = self.data.named(members[:MOST_NAMED])
        numbered = not self.data.by_hand and all(name.isdecimal() for name in first)
        if len(members) > (_FEW if numbered else MOST_NAMED):
            first = first[: _FEW // 2]
        return first, len(members) - len(first)

    def members(self, points: Iterable[int]) -> str:
        """Names for a table's cell."""
        names, more = self._worth_naming(points)
        some = self.say.listing(map(sets.item, names))
        return self.say("join.some", some=some, n=len(names) + more) if more else some

    def listed(self, points: Iterable[int]) -> str:
        """Names for a sentence. A long list is written as a set, which a picture can cut."""
        points = points if isinstance(points, np.ndarray) else list(points)
        names = self.members(points)
        short = len(points) <= 3 or sets.letters(names) <= sets.LINE
        return names if short else self.braced(points)

    def braced(self, points: Iterable[int]) -> str:
        """A set of points: {P1, P2}."""
        return sets.braced(*self._worth_naming(points))

    def title(self, members: Sequence[int] | Ints) -> str:
        """What a cluster is called in a hierarchy: a lone point by its name, or else the set."""
        return self.data.names[members[0]] if len(members) == 1 else self.braced(members)

    def label(self, members: Sequence[int] | Ints) -> str:
        """The title where it only has to tell clusters apart, as in d(A, B)."""
        if len(members) == 1:
            return self.title(members)
        first = [self._short_names[p] for p in members[:_FEW]]
        return sets.cut(sets.braced(first, len(members) - len(first)), sets.LABEL)

    def in_formula(self, points: Iterable[int]) -> str:
        """A set for working, which is one line in every format."""
        return sets.cut(self.braced(points), sets.LINE)

    @cached_property
    def _short_names(self) -> Sequence[str]:
        names = self.data.names
        if not self.data.by_hand or all(len(name.encode()) <= _LONG_NAME for name in names):
            return names
        short = shortened(names, lambda name: len(name.encode()) <= _LONG_NAME - 6)
        return short if len(set(short)) == len(names) else names

    def written(self, shape: Shape, cell: Any) -> str:
        """An event's cell, for a sentence."""
        writers: dict[Shape, Any] = {
            Shape.NUMBER: self.num.short,
            Shape.VECTOR: self.num.vector,
            Shape.FLAG: self.yes_or_no,
            Shape.CLUSTER: self.group,
            Shape.WORD: lambda word: self.say.find(f"word.{word}") or word,
            Shape.POINT: self.point,
            Shape.MEMBERS: self.braced,
            Shape.GROUPS: lambda groups: self.say.listing(map(self.braced, groups)),
        }
        return str(writers.get(shape, parsing.brief)(cell))

    def point_cell(self, point: int) -> Cell:
        """A row's heading: the point's name, and its coordinates if they are few."""
        data = self.data
        few = 0 < len(data.columns) <= 3 and not data.words and not self.named_by_value(point)
        aside = self.num.vector(data.values[point], given=True) if few else ""
        return Cell(data.names[point], aside=aside)

    def number_cell(
        self,
        value: float,
        id: str = "",
        working: Callable[[], Formula] | None = None,
        num: Numerals | None = None,
        **look: Any,
    ) -> Cell:
        number = float(value) if np.isfinite(value) else None
        return Cell((num or self.num).fixed(value), number, id=id, working=working, **look)

    def heads(self, *keys: str) -> list[Cell]:
        return [Cell(self.say(f"head.{key}")) for key in keys]


def rows_shown(count: int) -> int:
    """How many of so many rows a table shows: all, or else only the first few."""
    return count if count <= MOST_ROWS else 10


def sample(count: int, most: int) -> list[int]:
    """Which of many steps get a page: the first ones, the last, and ever fewer between."""
    if count <= most:
        return list(range(count))
    opening = most // 2
    later = np.geomspace(opening + 1, count, most - opening).round().astype(int) - 1
    return sorted({*range(opening), *later.tolist()})
