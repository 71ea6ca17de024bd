"""K-Means by Lloyd's rounds or MacQueen's single moves. K-Medians is the same with medians.

x: the points; d: their distances to the centres; groups: each point's cluster, from 1;
path: the centres so far, the latest last; t: the round.
"""

import itertools
from functools import partial
from typing import NamedTuple

import numpy as np

from tracer.algorithms.kmeans.worksheet import Worksheet
from tracer.core import paper
from tracer.core.data import UNASSIGNED
from tracer.core.events import Outcome, Steps
from tracer.core.paper import Floats, Ints
from tracer.measures.metrics import Metric
from tracer.steps.centers import MEAN, Rule, greatest_move, stop_event

_ALL = slice(None)


class Method(NamedTuple):
    """The defaults are for other algorithms that call on K-Means."""

    metric: Metric
    rule: Rule = MEAN
    update: str = "batch"
    empty: str = "farthest"
    tol: float = 0
    max_rounds: int = 300


def lloyd(
    x: Floats, centers: Floats, groups: Ints, how: Method, write: Worksheet
) -> Steps[Outcome]:
    path = [centers]
    for t in itertools.count(1):
        before = groups
        if how.update == "batch":
            groups = yield from assign(t, x, path, how.metric, write)
        else:
            groups, centers = yield from macqueen(t, x, centers, groups, how, write)
        if how.empty == "farthest":
            groups = yield from refill(t, x, centers, groups, how.metric, write)
        if (yield from write.settled(t, groups, before)):
            return write.outcome(t, groups, path, errors(x, path[-1], groups, how), "settled")
        centers = yield write.centers(t, how.rule.centers(x, groups, centers), groups, centers)
        path.append(centers)
        terms = errors(x, centers, groups, how)
        yield write.cost(t, terms, groups, path)
        shift = greatest_move(path[-2], centers)
        stop = stop_event(t, shift, paper.less(shift, how.tol), how.max_rounds)
        if (yield stop):
            break
    return write.outcome(t, groups, path, terms, stop.facts["reason"])


def assign(
    t: int, x: Floats, path: list[Floats], metric: Metric, write: Worksheet, rows: slice = _ALL
) -> Steps[Ints]:
    """Each point joins its nearest centre."""
    d = yield write.distances(t, metric.between(x[rows], path[-1]), path, rows)
    return np.asarray((yield write.nearest(t, d, rows)))


def errors(x: Floats, centers: Floats, groups: Ints, how: Method) -> Floats:
    """Each point's term of the cost: for K-Means, its squared distance to its own centre."""
    return how.rule.error(how.metric).paired(x, centers.take(groups - 1, axis=0))


def macqueen(
    t: int, x: Floats, centers: Floats, groups: Ints, how: Method, write: Worksheet
) -> Steps[tuple[Ints, Floats]]:
    """Centres follow each move at once. A start point counts in its cluster from the outset."""
    groups = groups.copy()
    if not groups.any():
        for j, center in reversed(list(enumerate(centers, 1))):
            groups[np.flatnonzero((x == center).all(axis=1))[:1]] = j
    for i in range(len(x)):
        (joins,) = yield from assign(t, x, [centers], how.metric, write, slice(i, i + 1))
        if joins != groups[i]:
            touched, groups[i] = [groups[i], joins], joins
            placed = slice(None) if groups.all() else groups != UNASSIGNED
            operands = x[placed], groups[placed].copy(), centers
            centers = yield from write.shift(t, i, how.rule.centers(*operands), touched, *operands)
    return groups, centers


def refill(
    t: int, x: Floats, centers: Floats, groups: Ints, metric: Metric, write: Worksheet
) -> Steps[Ints]:
    """An empty cluster takes the point farthest from its centre, from a cluster with more."""
    sizes = partial(np.bincount, minlength=len(centers) + 1)
    for j in (np.flatnonzero(sizes(groups)[1:] == 0) + 1).tolist():
        spare = np.flatnonzero(sizes(groups)[groups] > 1)
        point = yield write.farthest(
            t, j, spare, metric.paired(x[spare], centers[groups[spare] - 1])
        )
        groups = groups.copy()
        groups[point] = j
    return groups
