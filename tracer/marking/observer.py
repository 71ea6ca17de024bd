"""What a student may state along the way, though no table asks for it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tracer.core.data import labels_of
from tracer.core.events import Axis, Event, Key, Role, Shape
from tracer.core.paper import Ints
from tracer.problem.problem import Problem

SEEN = "seen."
STAGE, TREE, MEMBERS, LABEL = (SEEN + name for name in ("stage", "tree", "members", "label"))
COUNT, SIZE, MEAN, WITHIN = DESCRIBED = [
    SEEN + name for name in ("how_many", "size", "mean", "within")
]
MOVED = SEEN + "moved"  # the points that change cluster in a round
_UNNAMED = {"unnamed": True}  # it is told by its form, and no word names it


class Observer:
    """Follows a run of hand size, and tells how things stand after each event."""

    def __init__(self, problem: Problem, wanted: Collection[str] = DESCRIBED) -> None:
        self.data = data = problem.data
        self.clusters = {frozenset([point]) for point in range(data.n if data.small else 0)}
        self.formed: set[frozenset[int]] = set()
        self._matrix = data.matrix
        self._describing = bool(set(wanted) & set(DESCRIBED))
        self._placed = data.matrix is None and not (data.words or problem.before)
        self._labels: Ints | None = None
        self._centered = False  # whether the run has centres of its own

    def seen(self, event: Event, value: Any) -> Iterator[Event]:
        name, at = SEEN + event.name, event.at
        if event.role == Role.SHOWN and event.shape in (Shape.VECTOR, Shape.GROUPS):
            yield replace(event, name=name, role=Role.ANSWER)
        if not self.data.small:
            return
        if self._matrix is not None:  # a student may well repeat what the problem gives
            axes = (Axis("point", self.data.names), Axis("other", self.data.names))
            mask = np.tri(self.data.n, dtype=bool)
            yield Event(SEEN + "distance", {}, self._matrix, axes=axes, mask=mask)
            self._matrix = None
        self._centered |= any(axis.name == "center" for axis in event.axes) or "round" in at
        if event.role == Role.SHOWN and at and _is_indices(value):
            yield Event(name, at, np.sort(value), Shape.MEMBERS, facts={"unsure": True})
        if event.shape == Shape.CLUSTER and at and np.shape(value) == (self.data.n,):
            numbers = range(1, max(value) + 1)
            members = [np.flatnonzero(np.asarray(value) == number) for number in numbers]
            centers = (Axis("center", numbers),)
            yield Event(MEMBERS, at, members, Shape.MEMBERS, axes=centers, facts=_UNNAMED)
            yield from self._described(at, members, numbers)
            if "round" in at and self._labels is not None:
                yield Event(MOVED, at, np.flatnonzero(self._labels != value), Shape.MEMBERS)
            self._labels = np.asarray(value)
        if event.shape == Shape.GROUPS and [*at] == ["step"] and len(value) == 2:
            self._regroup([frozenset(np.asarray(part).tolist()) for part in value])
            yield Event(STAGE, at, stage := _arrays(self.clusters), Shape.GROUPS, facts=_UNNAMED)
            yield from self._described(at, stage, ())
        if event.name == "clusters":
            labels = labels_of(zip(numbers_of(event, value), value, strict=True), self.data.n)
            points = (Axis("point", self.data.names),)
            yield Event(LABEL, {}, labels, Shape.CLUSTER, axes=points, facts=_UNNAMED)
            yield from self._described(at, value, numbers_of(event, value))
            if self.formed:
                yield Event(TREE, {}, _arrays(self.formed), Shape.GROUPS)

    def _described(
        self, at: Mapping[str, Key], clusters: Sequence[Any], numbers: Sequence[int]
    ) -> Iterator[Event]:
        """How many clusters there are, and each one's size, mean and sum of squares."""
        if not (self._describing and all(map(len, clusters))):
            return
        axes = (Axis("cluster", [tuple(self.data.named(own)) for own in clusters], secret=True),)
        facts = {"numbers": numbers}
        yield Event(COUNT, at, len(clusters), Shape.COUNT)
        yield Event(SIZE, at, np.array([*map(len, clusters)]), Shape.COUNT, axes=axes, facts=facts)
        if self._placed and len(clusters):
            places = [self.data.values[own] for own in clusters]
            squares = np.array([own.var(axis=0).sum() * len(own) for own in places])
            yield Event(WITHIN, at, squares, axes=axes, facts=facts)
            if not self._centered:
                means = np.array([own.mean(axis=0) for own in places])
                yield Event(MEAN, at, means, Shape.VECTOR, axes=axes, facts=facts)

    def _regroup(self, pair: Sequence[frozenset[int]]) -> None:
        """Two parts of one cluster are split, and any others joined."""
        both = pair[0] | pair[1]
        touched = {cluster for cluster in self.clusters if cluster & both}
        whole = frozenset().union(*touched)
        splits = len(touched) == 1 or (len(both) == self.data.n and not self.formed)
        self.clusters = self.clusters - touched | (set(pair) if splits else {whole})
        self.formed.add(whole)


def _is_indices(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(x, int) for x in value)


def _arrays(sets: Iterable[frozenset[int]]) -> list[Any]:
    return [np.array(members) for members in sorted(map(sorted, sets))]


def numbers_of(clusters: Event, value: Sequence[Any]) -> Sequence[int]:
    """The numbers that the final clusters had in the run."""
    own = clusters.facts.get("numbers", ())
    return own if len(own) == len(value) else range(1, len(value) + 1)
