"""Pieces of bar charts and curves."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from tracer.core.paper import Floats, Ints
from tracer.pages import Lines, Mark, Points, Scale

_MOST_KEYED = 8


def box(left: float, right: float, low: float, high: float) -> Floats:
    return np.array([[left, low], [right, low], [right, high], [left, high]], dtype=float)


def bars(heights: ArrayLike, width: float = 0.7, shift: float = 0.0) -> list[Floats]:
    """A bar at each of 0, 1, 2, …"""
    tops = np.asarray(heights, dtype=float)
    return [box(j + shift - width / 2, j + shift + width / 2, 0, h) for j, h in enumerate(tops)]


def categories(names: Sequence[str]) -> Scale:
    """An axis with a name at each of 0, 1, 2, …; of many, at some."""
    ticks = tuple((float(j), name) for j, name in enumerate(names))
    return Scale(-0.6, len(names) - 0.4, ticks=ticks[:: math.ceil(len(names) / 12)])


def tops(heights: ArrayLike) -> Floats:
    values = np.asarray(heights, dtype=float)
    return np.column_stack([np.arange(len(values)), values])


def scale_for(values: Floats, title: str = "") -> Scale:
    """An axis that holds these values, and 0."""
    finite = np.append(values[np.isfinite(values)], 0)
    margin = 0.08 * (np.ptp(finite) or 1)
    return Scale(
        finite.min() - margin if finite.min() < 0 else finite.min(), finite.max() + margin, title
    )


def color_key(names: Sequence[str], colors: Ints | None = None) -> list[tuple[Mark, str]]:
    """A legend for groups, which are coloured in order by default; of many groups, none."""
    if len(names) > _MOST_KEYED:
        return []
    numbers = range(1, len(names) + 1) if colors is None else colors.tolist()
    return [(Points("", np.empty((0, 2)), j), name) for j, name in zip(numbers, names, strict=True)]


def level_line(key: str, x: Scale, height: float, cluster: int = 0) -> Lines:
    """A dashed line across the whole plot, for a cut or a threshold."""
    return Lines(key, [np.array([[x.low, height], [x.high, height]])], cluster, style="dashed")
