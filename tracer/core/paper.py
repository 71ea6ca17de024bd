"""Arithmetic as it is on paper: the one rule for equality, and rounding half up."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

# Far above the error that floats gather in a run, far below any difference typed by hand.
TOLERANCE = 1e-10


def at_most(a: ArrayLike, b: ArrayLike) -> Any:
    """a ≤ b on paper, elementwise."""
    b = np.asarray(b, dtype=float)
    return np.less_equal(a, np.maximum(b * (1 - TOLERANCE), b * (1 + TOLERANCE)))


def less(a: ArrayLike, b: ArrayLike) -> Any:
    """a < b on paper, elementwise."""
    return ~at_most(b, a)


def equal(a: ArrayLike, b: ArrayLike) -> Any:
    """a = b on paper, elementwise."""
    return at_most(a, b) & at_most(b, a)


def least(values: ArrayLike) -> Ints:
    """Every index that holds the least value, the earliest first."""
    return np.flatnonzero(at_most(values, np.min(values)))


def first_least(values: Floats) -> int:
    """The first of `least`, several times as fast."""
    low = values.item(values.argmin())
    return int((values <= low * (1 - TOLERANCE if low < 0 else 1 + TOLERANCE)).argmax())


def greatest(values: ArrayLike) -> Ints:
    """Every index that holds the greatest value, the earliest first."""
    return least(-np.asarray(values, dtype=float))


def minus(a: ArrayLike, b: ArrayLike) -> Floats:
    """a − b without the noise that cancellation lays bare: 1000000.4 − 1000000.1 is 0.3."""
    gap = np.asarray(np.subtract(a, b), dtype=float)
    size = np.abs(a)
    cancelled = (np.abs(gap) < 1e-3 * size) & (gap != 0)
    if (at := cancelled.ravel().nonzero()[0]).size:
        size = np.broadcast_to(size, gap.shape).flat[at]
        at, size = at[size > 1e-280], size[size > 1e-280]
        # A float holds 15 digits for certain; whole numbers are exact as they are.
        scale = 10.0 ** np.maximum(14 - np.floor(np.log10(size)), 0)
        gap.flat[at] = np.rint(gap.flat[at] * scale) / scale
    return gap


def quotient(above: Floats, below: Floats, otherwise: float = 0.0) -> Floats:
    """above / below, and `otherwise` where there is nothing to divide by."""
    out = np.full(np.broadcast_shapes(np.shape(above), np.shape(below)), otherwise)
    return np.asarray(np.divide(above, below, out=out, where=np.not_equal(below, 0)))


def net(terms: Floats) -> Floats:
    """A sum along the last axis that is 0 where the terms cancel on paper."""
    total = terms.sum(axis=-1)
    return np.where(np.abs(total) <= 1e-14 * np.abs(terms).sum(axis=-1), 0.0, total)


def from_origin(answer: Floats, ours: Floats, origin: Floats) -> Floats:
    """A place that was sent back, measured from `origin` as `ours` is. Ours keeps every digit."""
    return np.where(answer == origin + ours, ours, minus(answer, origin))


def rounded(values: ArrayLike, digits: int) -> Any:
    """Half away from zero, as students round: 0.125 is 0.13 and 2.675 is 2.68."""
    scale = 10.0**digits
    if isinstance(values, float):  # as every cell of a table is, and NumPy is slow on one number
        fine = abs(values) < 1e15 / scale
        return np.float64(_half_up(float(values), scale, min) if fine else values)
    values = np.asarray(values, dtype=float)
    fine = np.abs(values) < 1e15 / scale
    return np.where(fine, _half_up(np.where(fine, values, 0), scale, np.minimum), values)[()]


def _half_up(x: Any, scale: float, smaller: Callable[[Any, float], Any]) -> Any:
    scaled = abs(x) * scale
    whole = (scaled + 0.5 + smaller(scaled * TOLERANCE, 1e-6)) // 1
    return (whole - 2 * whole * (x < 0)) / scale
