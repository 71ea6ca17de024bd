"""Ordered samples as a series, with its runs and their means."""

import math
from collections.abc import Sequence

import numpy as np

from tracer.core import paper
from tracer.core.data import clusters_of
from tracer.core.paper import Ints
from tracer.pages import Areas, Lines, Mark, Plot, Points, Scale
from tracer.views.board import Board
from tracer.views.pictures.charts import box

Span = tuple[int, int]  # a run's first and last sample


def spans_of(labels: Ints) -> list[Span]:
    return [(int(run[0]), int(run[-1])) for run in clusters_of(labels)]


def diameters_of(board: Board, labels: Ints) -> list[float]:
    """Each run's sum of squares about its mean."""
    runs = (board.data.values[members] for members in clusters_of(labels))
    return [float(paper.minus(run, run[0]).var(axis=0).sum() * len(run)) for run in runs]


def series_plots(board: Board, spans: Sequence[Span], first: int = 1) -> list[Plot]:
    """The samples in order, with each run's mean. The runs are clusters from `first` on."""
    plane, n = board.plane, board.data.n
    numbers, labels = np.arange(len(spans)) + first, np.zeros(n, dtype=int)
    for number, (a, b) in zip(numbers, spans, strict=True):
        labels[a : b + 1] = number
    named = range(0, n, 1 if n <= 12 else math.ceil(n / 6))
    ticks = tuple((float(i), board.data.names[i]) for i in named)
    x = Scale(-0.5 - n / 100, n - 0.5 + n / 100, "", ticks)

    def plot(j: int) -> Plot:
        values = plane.xy[:, j]
        margin = 0.12 * np.ptp(values) or max(abs(values[0]) * 1e-3, 1)
        y = Scale(values.min() - margin, values.max() + margin, plane.titles[j])
        xy, edges = np.column_stack([np.arange(n), values]), [(a - 0.5, b + 0.5) for a, b in spans]
        means = [values[a : b + 1].mean() for a, b in spans]
        bands = [box(a, b, y.low, y.high) for a, b in edges]
        levels = [np.array([[a, m], [b, m]]) for (a, b), m in zip(edges, means, strict=True)]
        marks: list[Mark] = [
            Areas("runs", bands, numbers, fill=0.1),
            Lines("series", [xy], style="thin"),
            Lines("means", levels, numbers, style="dashed"),
        ]
        return Plot(f"series-{j}", x, y, [*marks, Points("samples", xy, labels)])

    return [plot(j) for j in range(len(plane.titles))]
