"""What a learner's loop recorded, as arrays of known shape."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tracer.core.data import NOISE, Data
from tracer.core.errors import InputError
from tracer.core.paper import Floats, Ints

MOST_ROUNDS = 10_000
_MOST_DECIMALS = 6
_SAMPLE = 100  # rows that tell whether a table was rounded
_DISTANCES = ("distances", "distance")
# Shares of a column's range and of its greatest size, by which honest arithmetic may differ.
_DOUBLE, _SINGLE = (1e-5, 1e-12), (2e-4, 2e-5)


@dataclass(frozen=True, eq=False)
class Log:
    """An entry a round, or else one array for the end."""

    x: Floats
    centers: Sequence[Floats] = ()
    labels: Sequence[Ints] = ()
    last_centers: Floats | None = None
    last_labels: Ints | None = None
    shared: tuple[str, ...] = ()  # the lists whose entries are all one array in memory
    distances: Sequence[Floats] = ()  # a row for each point, and a column for each centre

    @cached_property
    def _figures(self) -> Floats:
        given = [*self.centers, *([] if self.last_centers is None else [self.last_centers])]
        figures = np.ravel(given)
        return np.asarray(figures[np.isfinite(figures)])

    @cached_property
    def spread(self) -> Floats:
        return np.asarray(np.ptp(self.x, axis=0))

    @cached_property
    def rounding(self) -> float:
        """How far printing may have moved a figure. Whole numbers get no such excuse."""
        return self._rounding_of(self._figures)

    @cached_property
    def distance_rounding(self) -> float:
        figures = np.ravel([table[:_SAMPLE] for table in self.distances])
        return self._rounding_of(figures[np.isfinite(figures)])

    def _rounding_of(self, figures: Floats) -> float:
        for decimals in range(_MOST_DECIMALS + 1):
            if np.allclose(figures, figures.round(decimals), rtol=1e-7, atol=0):
                half = 0.5 * 10.0**-decimals
                return half if decimals and half < 0.02 * self.spread.max() else 0
        return 0

    @cached_property
    def noise(self) -> Floats:
        """By column, how far two right programs may differ."""
        single = np.array_equal(self._figures, self._figures.astype(np.float32))
        of_range, of_size = _SINGLE if single else _DOUBLE
        return np.asarray(of_range * self.spread + of_size * np.abs(self.x).max(axis=0) + 1e-300)


def is_log(given: Mapping[str, Any], data: Data) -> bool:
    """Final `centers` and `clusters` are marked as a hand calculation is."""
    if not given or not given.keys() <= {"centers", "labels", "clusters", *_DISTANCES}:
        return False
    if any(isinstance(_first(value)[0], str | Mapping | set) for value in given.values()):
        return False
    if "clusters" in given and ("labels" in given or _first(given["clusters"])[1] != 1):
        return False
    depth = _first(given.get("centers"))[1]
    by_round = depth > 2 or (depth == 2 and _on_a_line(given["centers"], data))
    measured = any(_first(given.get(name))[1] > 2 for name in _DISTANCES)
    return "labels" in given or by_round or measured


def _first(value: Any) -> tuple[Any, int]:
    """The first item of nested lists, and how deep it lies."""
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    for depth in range(5):
        if isinstance(value, str | Mapping | set) or not np.iterable(value):
            return value, depth
        if not hasattr(value, "__len__"):
            raise InputError("loop.error.iterator")
        value = next(iter(value), None)
        value = value.to_numpy() if hasattr(value, "to_numpy") else value
    return value, 5


def _on_a_line(centers: Any, data: Data) -> bool:
    """Whether each row is a round's centres, a number each."""
    return len(data.columns) == 1 and np.size(next(iter(np.asarray(centers, object)), 0)) > 1


def read_log(given: Mapping[str, Any], data: Data) -> Log:
    found: dict[str, Any] = {}
    lists = {"centers": given.get("centers"), "labels": given.get("labels", given.get("clusters"))}
    for name, value in lists.items():
        if value is None:
            continue
        read, depth = (_centers, 2) if name == "centers" else (_labels, 1)
        own = _first(value)[1]
        if own > depth or (name == "centers" and own == 2 and _on_a_line(value, data)):
            entries = list(value.to_numpy() if hasattr(value, "to_numpy") else value)
            if len(entries) > MOST_ROUNDS:
                raise InputError("loop.error.rounds", name=name, n=len(entries), most=MOST_ROUNDS)
            found[name] = [read(entry, f"{name}[{i}]", data) for i, entry in enumerate(entries)]
            if len(entries) > 1 and all(entry is entries[0] for entry in entries):
                found["shared"] = (*found.get("shared", ()), name)
        else:
            found[f"last_{name}"] = read(value, name, data)
    if tables := [given[name] for name in _DISTANCES if given.get(name) is not None]:
        rounds = list(tables[0]) if _first(tables[0])[1] > 2 else tables[:1]
        if len(rounds) > MOST_ROUNDS:
            raise InputError("loop.error.rounds", name="distances", n=len(rounds), most=MOST_ROUNDS)
        found["distances"] = [_distances(d, f"distances[{i}]", data) for i, d in enumerate(rounds)]
        if len(rounds) > 1 and all(table is rounds[0] for table in rounds):
            found["shared"] = (*found.get("shared", ()), "distances")
        if "centers" not in found and "labels" not in found:
            found["labels"] = [table.argmin(axis=1) for table in found["distances"]]
    if not found:
        raise InputError("loop.error.nothing")
    return Log(data.values, **found)


def _numbers(value: Any, place: str) -> Floats:
    try:
        return np.array(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise InputError("loop.error.ragged", place=place) from None


def _centers(value: Any, place: str, data: Data) -> Floats:
    centers, columns = _numbers(value, place), len(data.columns)
    centers = centers[:, None] if columns == centers.ndim == 1 else centers
    if centers.ndim != 2 or centers.shape[1] != columns or not centers.size:
        raise InputError("loop.error.centers", place=place, shape=centers.shape, columns=columns)
    return centers


def _distances(value: Any, place: str, data: Data) -> Floats:
    """Either way round."""
    table = _numbers(value, place)
    if table.ndim != 2 or data.n not in table.shape or not table.size:
        raise InputError("loop.error.distances", place=place, shape=table.shape, points=data.n)
    return table if len(table) == data.n else table.T


def _labels(value: Any, place: str, data: Data) -> Ints:
    labels = _numbers(value, place)
    if labels.shape not in ((data.n,), (data.n, 1)):
        raise InputError("loop.error.labels", place=place, shape=labels.shape, points=data.n)
    labels = labels.ravel()
    if (odd := np.flatnonzero((labels != labels.round()) | (np.abs(labels) > 1e9))).size:
        raise InputError("loop.error.whole", place=f"{place}[{odd[0]}]", value=labels[odd[0]])
    return labels.astype(np.int64)


def matched(theirs: Ints, ours: Ints, spare: Iterable[int] = ()) -> dict[int, int]:
    """Our number for each of their labels, by the points shared. Noise stays noise."""
    names, codes = np.unique(theirs, return_inverse=True)
    width = int(ours.max()) + 2
    pairs, counts = np.unique(codes * width + ours + 1, return_counts=True)
    numbers, taken = {NOISE: NOISE} if NOISE in names else {}, set[int]()
    for pair in pairs[np.argsort(-counts, kind="stable")].tolist():
        name, number = int(names[pair // width]), pair % width - 1
        # R and MATLAB count clusters from 1, and R calls noise 0.
        fits = number != NOISE or (name == 0 and NOISE not in numbers)
        if fits and name not in numbers and number not in taken:
            numbers[name] = number
            taken.add(number)
    unused = (j for j in (*spare, *range(width - 1, width + len(names))) if j not in taken)
    return {name: numbers.get(name) or next(unused) for name in names.tolist()}


def renamed(labels: Ints, numbers: Mapping[int, int]) -> Ints:
    """A label that has no number becomes 0, which is no cluster."""
    names, codes = np.unique(labels, return_inverse=True)
    return np.array([numbers.get(name, 0) for name in names.tolist()])[codes]
