"""A distance drawn along the way that its metric measures."""

from collections.abc import Iterable

import numpy as np

from tracer.core.paper import Floats, Ints
from tracer.measures.metrics import Metric
from tracer.pages import Lines
from tracer.pages.marks import Stroke
from tracer.views.board import Board
from tracer.views.pictures.plane import Plane


def spokes(
    board: Board,
    key: str,
    start: Floats,
    ends: Floats,
    cluster: Ints | int = 0,
    lengths: Iterable[float | str] = (),
    style: Stroke = "dashed",
    straight: bool = False,
) -> Lines:
    """From a place in the picture, or from one for each end, along the way that is measured."""
    paths = [
        np.array([a, b]) if straight else distance_path(board.plane, board.metric, a, b)
        for a, b in zip(np.broadcast_to(start, np.shape(ends)), ends, strict=True)
    ]
    labels = [d if isinstance(d, str) else board.num.short(d) for d in lengths]
    return Lines(key, paths, cluster, labels, style)


def distance_path(plane: Plane, metric: Metric, a: Floats, b: Floats) -> Floats:
    """From one place to another: straight, along the streets, or as a king moves."""
    if not plane.faithful or plane.line or metric.p not in (1, np.inf):
        return np.array([a, b])
    gap = b - a
    bend = np.array([gap[0], 0]) if metric.p == 1 else np.sign(gap) * np.abs(gap).min()
    return np.array([a, a + bend, b])
