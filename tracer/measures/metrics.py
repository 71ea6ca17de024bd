"""Distances between points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from tracer.core import paper, parsing
from tracer.core.data import Data
from tracer.core.errors import InputError
from tracer.core.events import Slips
from tracer.core.paper import Bools, Floats
from tracer.measures import likeness

# Those that grow with the gap in each coordinate, so that a centre of points has a meaning.
GEOMETRIC = ("euclidean", "sqeuclidean", "manhattan", "chebyshev", "minkowski", "seuclidean")
ANGULAR = ("cosine", "correlation", "spearman")
BINARY = ("matching", "jaccard")
METRICS = (*GEOMETRIC, *ANGULAR, "chi-square", *BINARY, "hamming")

_BLOCK = 40_000
_POWERS = {"euclidean": 2, "sqeuclidean": 2, "seuclidean": 2, "manhattan": 1, "chebyshev": np.inf}


@dataclass(frozen=True, eq=False)
class Metric:
    """A way to measure, fitted to the data: (Σ w·|gap|^p)^(1/p) for the geometric ones."""

    name: str = "euclidean"
    p: float = np.nan  # follows from the name, but for minkowski; NaN if it is not geometric
    weights: Floats | None = None
    careful: bool = True  # take gaps by paper.minus, which large, well-scaled data can skip

    def __post_init__(self) -> None:
        if self.name != "minkowski":
            object.__setattr__(self, "p", float(_POWERS.get(self.name, np.nan)))

    @classmethod
    def on(
        cls,
        data: Data,
        name: str = "euclidean",
        p: float | None = None,
        weights: Sequence[float] | None = None,
        deviation: str = "sample",
    ) -> Self:
        if (p is None) == (name == "minkowski"):
            raise InputError("metrics.error.needs_p" if p is None else "metrics.error.stray_p")
        if weights is not None and name not in GEOMETRIC:
            raise InputError("metrics.error.stray_weights", metric=name)
        if weights is not None and not any(weights):
            raise InputError("metrics.error.no_weight")
        if weights is not None and len(weights) != len(data.columns):
            raise InputError("metrics.error.weights", n=len(weights), columns=len(data.columns))
        scale = None if weights is None else np.array(weights, dtype=float)
        if name == "seuclidean" and data.matrix is None:
            gaps = paper.minus(data.values, data.values[0])
            spread = gaps.var(axis=0, ddof=int(deviation == "sample" and data.n > 1))
            varies = (np.ptp(data.values, axis=0) > 0) & (spread > 1e-300)
            inverse = np.divide(1, spread, out=np.zeros_like(spread), where=varies)
            scale = inverse if scale is None else scale * inverse
        far = (np.abs(x).max() > 100 * np.ptp(x) for x in data.values.T)
        metric = cls(name, p or np.nan, scale, data.small or any(far))
        metric.check(data)
        return metric

    def check(self, data: Data) -> None:
        """Refuses, by name, the first point that this metric cannot measure."""
        if self.geometric or not data.columns:
            return
        x = data.values
        if self.name == "cosine":
            _refuse(data, "zero_vector", np.abs(x).max(axis=1, keepdims=True) == 0)
        elif self.name in ANGULAR:
            if len(data.columns) == 1:
                raise InputError("metrics.error.one_column", metric=self.name)
            constant = np.asarray(likeness.same(x, x[:, :1]).all(axis=1, keepdims=True))
            _refuse(data, "constant_row", constant)
        elif self.name == "chi-square":
            _refuse(data, "negative_count", x < 0)
            _refuse(data, "no_counts", np.abs(x).max(axis=1, keepdims=True) == 0)
        elif self.name in BINARY:
            _refuse(data, "not_binary", (x != 0) & (x != 1))

    @property
    def geometric(self) -> bool:
        return self.name in GEOMETRIC

    def between(self, a: Floats, b: Floats) -> Floats:
        """A row for each point of `a`, a column for each of `b`."""
        if len(a) <= len(b):
            return self.paired(a[:, None], b[None])
        # NumPy is fastest with the long axis innermost, and in blocks that stay in cache.
        table, step = np.empty((len(b), len(a))), max(_BLOCK // max(len(b), 1), 1024)
        for top in range(0, len(a), step):
            table[:, top : top + step] = self.paired(b[:, None], a[None, top : top + step])
        return table.T

    def paired(self, a: Floats, b: Floats) -> Floats:
        """From each point of `a` to its fellow in `b`. Coordinates run along the last axis."""
        if not self.geometric:
            return likeness.distance(self.name, a, b)
        if self.p not in (1, 2, np.inf):
            return self._minkowski(a, b)
        power = np.square if self.p == 2 else np.abs
        combine = np.maximum if self.p == np.inf else np.add
        total = np.zeros(np.broadcast(a[..., :1], b[..., :1]).shape[:-1])
        for j in range(a.shape[-1]):
            term = np.asarray(self._gap(a, b, j), dtype=float)
            power(term, out=term)
            if self.weights is not None:
                term *= self.weights[j]
            total = combine(total, term, out=total) if j else term
        return np.sqrt(total, out=total) if self.p == 2 and self.name != "sqeuclidean" else total

    def _gap(self, a: Floats, b: Floats, j: int) -> Floats:
        return (paper.minus if self.careful else np.subtract)(a[..., j], b[..., j])

    def _minkowski(self, a: Floats, b: Floats) -> Floats:
        """In units of the widest gap, so that no power overflows or vanishes."""
        stretch = np.ones(a.shape[-1]) if self.weights is None else self.weights ** (1 / self.p)
        widest = Metric("chebyshev", weights=stretch, careful=self.careful).paired(a, b)
        unit, total = np.where(widest > 0, widest, 1), np.zeros_like(widest)
        for j in range(a.shape[-1]):
            total += (stretch[j] * np.abs(self._gap(a, b, j)) / unit) ** self.p
        return widest * total ** (1 / self.p)

    def stretched(self, points: Floats) -> Floats:
        """The points so scaled that without our weights they are as far apart as with them."""
        weights = np.ones(1) if self.weights is None else self.weights
        return points * (weights if self.p == np.inf else weights ** (1 / self.p))

    def squared(self) -> "Metric":
        """The squared Euclidean distance that the SSE sums, with our weights if they fit it."""
        return Metric("sqeuclidean", 2, self.weights if self.p == 2 else None, self.careful)

    def slips(self, a: Floats, b: Floats) -> Slips:
        """The tables that the usual mistakes give in place of `between(a, b)`."""
        return self._gap_slips(a, b) if self.geometric else self._pattern_slips(a, b)

    def _gap_slips(self, a: Floats, b: Floats) -> Slips:
        if self.p == 2 and self.name != "sqeuclidean":
            squares = self.squared().between(a, b)
            yield "root_forgotten", squares
            yield "square_halved", squares / 2
        elif 1 < self.p < np.inf and self.name == "minkowski":
            with np.errstate(over="ignore"):
                powers = self.between(a, b) ** self.p
            yield "power_not_rooted", powers
            yield "square_root_taken", np.sqrt(powers)
        if self.weights is not None:
            yield "weights_forgotten", replace(self, weights=None).between(a, b)
        if self.weights is not None and self.name == "seuclidean":
            yield "variance_not_squared", replace(self, weights=self.weights**0.5).between(a, b)
        elif self.weights is not None and self.p == 2:
            with np.errstate(over="ignore"):
                squared = replace(self, weights=self.weights**2).between(a, b)
            yield "weights_squared", squared
        for name in ("euclidean", "manhattan", "chebyshev"):
            if name != self.name:
                yield f"used_{name}", Metric(name).between(a, b)

    def _pattern_slips(self, a: Floats, b: Floats) -> Slips:
        d = self.between(a, b)
        if self.name in (*ANGULAR, *BINARY):
            yield "similarity_given", 1 - d
        for cause, other in _MISTAKEN.get(self.name, {}).items():
            yield cause, Metric(other).between(a, b)
        if self.name == "chi-square":
            yield "root_forgotten", d * d
            yield "expected_rounded", np.sqrt(likeness.chi_square(a[:, None], b[None], whole=True))
        elif self.name == "hamming":
            yield "share_for_count", d / a.shape[1]
            yield "matches_counted", a.shape[1] - d


# Each mistake that amounts to another metric.
_MISTAKEN = {
    "cosine": {"means_subtracted": "correlation"},
    "correlation": {"means_kept": "cosine", "ranks_used": "spearman"},
    "spearman": {"ranks_not_used": "correlation"},
    "matching": {"zeros_left_out": "jaccard", "count_for_share": "hamming"},
    "jaccard": {"zeros_counted": "matching", "count_for_share": "hamming"},
}


def _refuse(data: Data, fault: str, faulty: Bools) -> None:
    if faulty.any():
        i, j = divmod(int(faulty.argmax()), faulty.shape[1])
        point, column = parsing.brief(data.names[i]), parsing.brief(data.columns[j])
        value = f"{data.values[i, j]:.12g}"
        raise InputError(f"metrics.error.{fault}", point=point, column=column, value=value)
