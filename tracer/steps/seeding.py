"""Where centres start, for every algorithm that moves centres."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from tracer.core import paper
from tracer.core.data import UNASSIGNED, Data, Start, first_distinct
from tracer.core.events import Event, Role, Shape, Steps, shown
from tracer.core.paper import Floats, Ints
from tracer.measures.metrics import Metric
from tracer.steps.centers import MEAN, Rule, center_axis

DRAWN = ("greedy", "kmeans++", "random", "partition")
_MOST_TRIES = 50
_MOST_WORK = 200_000_000  # of a greedy start: points × columns × centres × tries


class Seeds(NamedTuple):
    centers: Floats
    groups: Ints  # the partition that they come from, or all UNASSIGNED


def seeding(
    data: Data, metric: Metric, start: Start, seed: int | list[int], rule: Rule = MEAN
) -> Steps[Seeds]:
    """Ends with the event `start`, whose fact `points` lists the centres that are data points."""
    x, k, points = data.values, start.k, list(start.points)
    groups = np.full(data.n, UNASSIGNED) if start.groups is None else start.groups
    if start.method in DRAWN:  # a given start is spared the import of np.random
        rng = np.random.default_rng(seed)
    if start.method in ("greedy", "kmeans++") and not points:
        tries = _tries(data, k) if start.method == "greedy" else 1
        points = yield from kmeans_plus_plus(data, metric, k, rng, tries)
    elif start.method in ("random", "first"):
        order = rng.permutation(data.n) if start.method == "random" else np.arange(data.n)
        points = first_distinct(x, order, k)
    elif start.method == "partition":
        groups = rng.permutation(np.arange(data.n) % k + 1)

    role = Role.FREE if start.method in DRAWN else Role.SHOWN
    event = Event("start", {}, start.centers, Shape.VECTOR, role, axes=(center_axis(k),))
    event.facts, event.legal = {"points": points}, cast(Sequence[Floats], x)
    if points:
        event.value = x[points]
    elif start.centers is None:
        yield shown("partition", {}, groups)
        event.value = rule.centers(x, groups, np.zeros((k, x.shape[1])))
        if start.method == "groups":
            event.role, event.legal = Role.ANSWER, None
            event.slips = lambda: rule.slips(x, groups, event.value)
    centers = yield event
    if role == Role.FREE and not np.array_equal(centers, event.value):
        groups = np.full(data.n, UNASSIGNED)  # our draw has no bearing on somebody else's start
        places = [np.flatnonzero((x == center).all(axis=1))[:1].tolist() for center in centers]
        event.facts = {"points": [point for (point,) in places] if all(places) else []}
    return Seeds(centers, groups)


def _tries(data: Data, k: int) -> int:
    """The last clusters to get a centre hold a smaller share of all D², the more there are."""
    return min(k + 4, _MOST_TRIES, max(_MOST_WORK // (data.values.size * k), 2))


def kmeans_plus_plus(
    data: Data, metric: Metric, k: int, rng: "np.random.Generator", tries: int = 1
) -> Steps[list[int]]:
    """Arthur and Vassilvitskii's: each draw has a chance in proportion to D².

    Of several tries for a centre, the one that leaves the least total D² is kept.
    """
    x, points = np.asfortranarray(data.values), [int(rng.integers(data.n))]
    yield shown("draw", {"center": 1}, points[0], chance=1 / data.n)

    def squares_to(centers: Sequence[int] | Ints) -> Floats:
        d = metric.between(x[centers], x)
        return d if metric.name == "sqeuclidean" else d * d

    (squares,) = squares_to(points)
    while len(points) < k:
        # Where a weight of 0 hides all that tells the points apart, any other point will do.
        odds = squares if squares.any() else np.where(np.isin(np.arange(data.n), points), 0.0, 1.0)
        tried = rng.choice(data.n, tries, p=odds / odds.sum())
        left = np.minimum(squares, squares_to(tried))
        best = paper.least(left.sum(axis=1))[0]
        points.append(int(tried[best]))
        facts = {"chance": odds[points[-1]] / odds.sum(), "total": squares.sum()}
        facts |= {"tries": tries, "left": left[best].sum()} if tries > 1 else {}
        working = {"squares": squares} if data.small else {}
        yield shown("draw", {"center": len(points)}, points[-1], **facts, **working)
        squares = left[best].copy()
    return points
