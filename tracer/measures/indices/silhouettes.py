"""The indices that rest on the distances between points: the silhouette and Dunn's index.

own: each point's cluster, from 0; a, b: its mean distance to that cluster and to the next nearest.
"""

from dataclasses import replace

import numpy as np

from tracer.core import paper
from tracer.core.data import Data
from tracer.core.events import Steps, shown
from tracer.core.paper import Ints, quotient
from tracer.measures.blocks import row_blocks
from tracer.measures.indices.verdict import Verdict, ratio
from tracer.measures.indices.worksheet import PointSheet, size
from tracer.measures.matrix import distances_from, pairwise
from tracer.measures.metrics import Metric


def silhouette_and_dunn(
    data: Data, metric: Metric, own: Ints, verdict: Verdict
) -> Steps[dict[str, float]]:
    if data.by_hand:
        data = replace(data, matrix=(yield from pairwise(data, metric)))
    sizes = np.bincount(own)
    pairs = _Pairs(data, metric, own)
    write, mates = PointSheet(data, sizes[own]), sizes[own] - 1
    a = yield write.a(pairs.inner / np.maximum(mates, 1), pairs.inner)
    b = yield write.b(pairs.b, pairs.rivals, pairs.gap, pairs.outer)
    s = yield write.s(np.where(mates > 0, quotient(paper.minus(b, a), np.maximum(a, b)), 0), a, b)
    by_cluster = np.bincount(own, s) / sizes
    yield from verdict.ask(
        "silhouette", s.mean(), slips=lambda: [("sizes_forgotten", by_cluster.mean())]
    )
    near, far = int(pairs.gap.argmin()), int(pairs.reach.argmax())
    yield shown("extremes", {}, [[near, int(pairs.nearest[near])], [far, int(pairs.farthest[far])]])
    gap = yield size("separation", float(pairs.gap[near]))
    diameter = yield size("diameter", float(pairs.reach[far]))
    yield from verdict.ask(
        "dunn", ratio(gap, diameter), "no_spread", lambda: [("upside_down", ratio(diameter, gap))]
    )
    return dict(zip(data.names, s.tolist(), strict=True))


class _Pairs:
    """What each point needs of its row of the distance matrix, taken a block of rows at a time."""

    def __init__(self, data: Data, metric: Metric, own: Ints) -> None:
        self.inner, self.outer, self.b, self.gap, self.reach = np.zeros((5, data.n))
        self.rivals, self.nearest, self.farthest = np.zeros((3, data.n), dtype=np.int64)
        order, sizes = np.argsort(own, kind="stable"), np.bincount(own)
        starts = np.cumsum(sizes) - sizes
        # With the points in order of cluster, each cluster is one stretch of a row.
        matrix = None if data.matrix is None else data.matrix[np.ix_(order, order)]
        data = replace(data, values=np.asfortranarray(data.values[order]), matrix=matrix)
        for j, (start, count) in enumerate(zip(starts, sizes, strict=True)):
            home = slice(start, start + count)
            for block in row_blocks(count, data.n):
                rows = slice(start + block.start, start + block.stop)
                d, points = distances_from(data, metric, rows), order[rows]
                sums = np.add.reduceat(d, starts, axis=1)
                self.inner[points] = sums[:, j]
                self.outer[points] = (sums.sum(axis=1) - sums[:, j]) / (data.n - count)
                sums[:, j] = np.inf
                means = sums / sizes
                self.b[points], self.rivals[points] = means.min(axis=1), means.argmin(axis=1)
                lines, far = np.arange(len(d)), start + d[:, home].argmax(axis=1)
                self.reach[points], self.farthest[points] = d[lines, far], order[far]
                d[:, home] = np.inf
                near = d.argmin(axis=1)
                self.gap[points], self.nearest[points] = d[lines, near], order[near]
