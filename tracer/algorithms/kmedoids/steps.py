"""K-Medoids: Kaufman and Rousseeuw's PAM (BUILD, then the best SWAP), or alternating updates.

d: the distance matrix; t: the round; groups: each point's cluster, from 1. A new medoid takes
over the cluster number of the one that it replaces. Where the book tabulates the change that a
candidate makes to the cost, we tabulate the cost itself, which ranks the candidates alike.
"""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from tracer.algorithms.kmedoids.worksheet import Worksheet
from tracer.core import paper
from tracer.core.data import Data
from tracer.core.events import Outcome, Steps
from tracer.core.paper import Floats, Ints
from tracer.measures.blocks import row_blocks
from tracer.measures.matrix import pairwise
from tracer.measures.metrics import Metric


def kmedoids(
    data: Data, *, metric: Metric, count: int, first: Sequence[int], method: str
) -> Steps[Outcome]:
    d = yield from pairwise(data, metric)
    write, costs = Worksheet(data, d), []
    medoids = list(first) or (yield from build(d, count, write))
    for t in itertools.count(1):
        groups = yield from write.nearest(t, d[medoids].T, medoids)
        own = d[np.array(medoids)[groups - 1], np.arange(len(d))]  # to each point's medoid
        costs.append((yield write.cost(t, own)))
        if method == "pam":
            better = yield from swap(t, d, medoids, costs[-1], write)
        else:
            better = yield from alternate(t, d, medoids, groups, write)
        if better is None:
            break
        medoids = better
    return Outcome(groups, {"medoids": data.named(medoids), "cost": costs[-1], "cost_path": costs})


def build(d: Floats, k: int, write: Worksheet) -> Steps[list[int]]:
    """Each step adds the point with which the cost is least."""
    medoids: list[int] = []
    near = np.full(len(d), np.inf)  # from each point to its nearest medoid so far
    for step in range(1, k + 1):
        others = np.setdiff1d(np.arange(len(d)), medoids)
        costs = np.concatenate([np.minimum(rows, near).sum(axis=1) for rows in _blocks(d)])
        costs = yield write.build_costs(step, costs[others], others, near)
        medoids.append(int((yield write.cheapest("build", others, costs, step=step))))
        near = np.minimum(near, d[medoids[-1]])
    return medoids


def swap(
    t: int, d: Floats, medoids: list[int], cost: float, write: Worksheet
) -> Steps[list[int] | None]:
    """The medoids after the best swap, or None if no swap lowers the cost."""
    others = np.setdiff1d(np.arange(len(d)), medoids)
    if not others.size:
        return None
    costs = yield write.swap_costs(t, swap_costs(d, medoids)[others], others, medoids, cost)
    least = float(costs.min())
    if (yield write.settled(t, not paper.less(least, cost), least=least)):
        return None
    leaving, coming = yield from write.best_swap(t, costs, others, medoids, cost)
    return [coming if medoid == leaving else medoid for medoid in medoids]


def swap_costs(d: Floats, medoids: Sequence[int]) -> Floats:
    """The cost with each point (row) in place of each medoid (column), in one pass over d.

    A point goes to the newcomer or stays, unless its own medoid leaves: then it goes to the
    newcomer or to its second nearest medoid.
    """
    padded = np.vstack([d[list(medoids)], np.full(len(d), np.inf)])
    first, second = np.sort(padded, axis=0)[:2]
    owned = np.eye(len(medoids))[padded.argmin(axis=0)]
    parts = []
    for rows in _blocks(d):
        stays = np.minimum(rows, first)
        parts.append(stays.sum(axis=1)[:, None] + (np.minimum(rows, second) - stays) @ owned)
    return np.vstack(parts)


def alternate(
    t: int, d: Floats, medoids: list[int], groups: Ints, write: Worksheet
) -> Steps[list[int] | None]:
    """Each cluster's most central member, or None if those are the medoids already."""
    clusters = [np.flatnonzero(groups == j) for j in range(1, len(medoids) + 1)]
    sums, new = np.zeros(len(d)), list(medoids)
    for members in clusters:
        sums[members] = [d[point, members].sum() for point in members]
    sums = yield write.within(t, sums)
    for j, members in enumerate(clusters):
        if members.size:
            new[j] = int(
                (yield write.cheapest("medoid", members, sums[members], round=t, center=j + 1))
            )
    return None if (yield write.settled(t, new == medoids)) else new


def _blocks(d: Floats) -> Iterator[Floats]:
    return (d[rows] for rows in row_blocks(len(d), len(d), 100_000))
