"""What an algorithm is given: named points, by their coordinates or by their distances."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tracer.core.paper import Floats, Ints

# Points are numbered from 0 and clusters from 1.
UNASSIGNED = 0
NOISE = -1

BY_HAND = 50
SMALL = 1000
MOST_NAMED = 60  # points, in one picture or one set

Window = tuple[float, float, float, float]  # of a picture: left, right, bottom and top


@dataclass(frozen=True)
class Remark:
    """Something to tell the reader about how the input was read: a sentence's key and facts."""

    key: str
    facts: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Data:
    names: Sequence[str]
    columns: tuple[str, ...]
    values: Floats  # a row per point; no columns where the points come as a matrix
    matrix: Floats | None = None
    # The columns that are no features (classes, labels, a target), as text, by heading.
    others: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Where features were words, `values` holds codes, and this each column's word for each code.
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    remarks: tuple[Remark, ...] = ()
    # Takes further points from the user's own columns to these, once the data are prepared.
    prepare: Callable[[Floats], Floats] = lambda values: values
    window: Window | None = None

    @property
    def n(self) -> int:
        return len(self.names)

    @property
    def by_hand(self) -> bool:
        """Few enough points for a trace to keep tables of every pair."""
        return self.n <= BY_HAND

    @property
    def small(self) -> bool:
        """Few enough points for a trace to keep the working of every point."""
        return self.n <= SMALL

    @cached_property
    def nameable(self) -> bool:
        """Whether a picture should try to name the points. Row numbers in bulk say nothing."""
        return self.by_hand or (self.n <= MOST_NAMED and not all(map(str.isdecimal, self.names)))

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.names)}

    def named(self, points: Iterable[Any]) -> list[str]:
        indices = points.tolist() if isinstance(points, np.ndarray) else points
        return [self.names[i] for i in indices]


class Start(NamedTuple):
    """How the centres start: by a rule, or from what the problem gives."""

    method: str  # a rule's name, or points, coordinates or groups
    k: int
    points: Sequence[int] = ()
    centers: Floats | None = None
    groups: Ints | None = None


def clusters_of(labels: Ints) -> list[Ints]:
    """The members of each cluster that has any, in the order of the clusters' numbers."""
    order = np.argsort(labels, kind="stable")
    parts = np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)
    return [members for members in parts if labels[members[0]] > 0]


def labels_of(clusters: Iterable[tuple[int, Ints]], n: int) -> Ints:
    """From each cluster's number and members. A point that is in none is noise."""
    labels = np.full(n, NOISE)
    for number, members in clusters:
        labels[members] = number
    return labels


def cluster_numbers(labels: Ints) -> list[int]:
    """Of the clusters that have members. np.unique would import numpy.ma, which is slow."""
    return np.flatnonzero(np.bincount(labels[labels > 0])).tolist()


def first_distinct(x: Floats, order: Iterable[int], k: int) -> list[int]:
    """The first k points, in that order, of which no two lie in one place."""
    points: dict[bytes, int] = {}
    for point in order:
        points.setdefault((x[point] + 0.0).tobytes(), int(point))
        if len(points) == k:
            break
    return list(points.values())
