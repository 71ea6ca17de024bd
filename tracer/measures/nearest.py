"""Each point's nearest centre or other place. Of equally near ones, the earliest wins."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tracer.core import paper
from tracer.core.data import SMALL
from tracer.core.events import Axis, Event, Index, Key, Shape
from tracer.core.paper import Floats, Ints
from tracer.measures.blocks import row_blocks
from tracer.measures.metrics import Metric

_MOST_COMPARED = 20_000_000
_CANDIDATES = 8


def nearest(distances: Floats) -> tuple[Ints, dict[Index, list[int]]]:
    """For each row, the number (from 1) of the earliest least column; and the rows' ties."""
    best = paper.at_most(distances, distances.min(axis=1, keepdims=True))
    # Counted from the right, the earliest is the greatest. On long tables argmax is far slower.
    k = distances.shape[1]
    from_right = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))
    labels = np.array([0, *range(k, 0, -1)]).take((best * from_right).max(axis=1))
    if np.count_nonzero(best) == len(best):
        return labels, {}
    tied = np.flatnonzero(best.sum(axis=1) > 1)[:SMALL].tolist()
    return labels, {(row,): (np.flatnonzero(best[row]) + 1).tolist() for row in tied}


def assignment(
    name: str, at: Mapping[str, Key], points: Axis, distances: Floats, **more: Any
) -> Event:
    """Each point joins the cluster whose column holds its least distance."""
    labels, ties = nearest(distances)
    legal = range(1, distances.shape[1] + 1)
    return Event(name, at, labels, Shape.CLUSTER, axes=(points,), ties=ties, legal=legal, **more)


def nearest_places(metric: Metric, points: Floats, places: Floats) -> Ints:
    """For each point, the index of the earliest nearest place, with no table of them all."""
    if len(points) * len(places) > _MOST_COMPARED and metric.p == 2 and metric.weights is None:
        return _by_search_tree(metric, points, places)
    blocks = row_blocks(len(points), len(places), 500_000)
    return np.concatenate(
        [_earliest_least(metric.between(points[rows], places)) for rows in blocks]
    )


def _by_search_tree(metric: Metric, points: Floats, places: Floats) -> Ints:
    """The tree only finds candidates; our own rule picks among them."""
    from scipy.spatial import cKDTree

    ranks = list(range(1, min(_CANDIDATES, len(places)) + 1))
    near = np.sort(cKDTree(places).query(points, ranks)[1], axis=1)
    gaps = np.column_stack([metric.paired(points, places[column]) for column in near.T])
    return np.asarray(near[np.arange(len(points)), _earliest_least(gaps)])


def _earliest_least(gaps: Floats) -> Ints:
    return np.asarray(paper.at_most(gaps, gaps.min(axis=1, keepdims=True)).argmax(axis=1))
