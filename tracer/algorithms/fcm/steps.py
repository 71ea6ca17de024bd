"""Bezdek's fuzzy c-means, started from centres.

x: the points; d2: their squared distances to the centres; u: each point's membership of each
cluster; m: the fuzzifier; path: the centres so far, the latest last; t: the round.
"""

import itertools

import numpy as np

from tracer.algorithms.fcm.worksheet import Worksheet
from tracer.algorithms.kmeans.attempts import start_by_kmeans
from tracer.core.data import Data, Start
from tracer.core.events import Outcome, Steps
from tracer.core.paper import Floats
from tracer.measures.degeneracy import any_twins, twins
from tracer.measures.metrics import Metric
from tracer.steps.centers import greatest_move
from tracer.steps.seeding import DRAWN, seeding
from tracer.steps.soft import Limits, default_tol, weighted_means

_FUZZIFIERS = (2.0, 1.5, 1.3, 1.2, 1.1, 1.05, 1.02, 1.01)
_TRIAL_POINTS, _TRIAL_ROUNDS = 1000, 60
_DRAWING_TOGETHER = 0.2  # a gap between centres, as a share of a point's distance to its nearest


def bezdek(
    x: Floats, centers: Floats, m: float, squared: Metric, limits: Limits, write: Worksheet
) -> Steps[tuple[list[Floats], Floats, str]]:
    """The centres' path, the last squared distances, and why the run stopped."""
    path, d2 = [centers], squared.between(x, centers)
    for t in itertools.count(1):
        d2 = yield write.squares(t, d2, path)
        u = yield write.memberships(t, memberships(d2, m), d2)
        centers = yield write.centers(t, fuzzy_means(x, u, m, centers), u, centers)
        path.append(centers)
        d2 = squared.between(x, centers)
        yield write.cost(t, objective(u, m, d2), u, d2)
        if (yield (stop := limits.stop(t, greatest_move(path[-2], centers)))):
            break
    return path, d2, stop.facts["reason"]


def memberships(d2: Floats, m: float) -> Floats:
    """A point on a centre belongs to it alone, or equally to all there."""
    least = d2.min(axis=1, keepdims=True)
    # Dividing by the least keeps the powers from overflowing where m is near 1.
    odds = np.divide(least, d2, out=np.ones_like(d2), where=d2 > 0) ** (1 / (m - 1))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def fuzzy_means(x: Floats, u: Floats, m: float, old: Floats) -> Floats:
    """Weighted in proportion to u^m, which for a large m would itself underflow."""
    top = u.max(axis=0)
    return weighted_means(x, (u / np.where(top > 0, top, 1)) ** m, old)


def objective(u: Floats, m: float, d2: Floats) -> float:
    return float((u**m * d2).sum())


def fcm(
    data: Data,
    *,
    metric: Metric,
    start: Start,
    restarts: int,
    m: float,
    max_rounds: int,
    tol: float,
    coinciding: str,
    seed: int,
) -> Steps[Outcome]:
    write, limits = Worksheet(data, metric, m, memberships), Limits(tol, max_rounds)
    if restarts > 1 and start.method in DRAWN:  # K-Means tells a good draw at far less cost
        centers = yield from start_by_kmeans(data, metric, start, restarts, seed)
    else:
        centers, _ = yield from seeding(data, metric, start, seed)
    path, d2, stopped = yield from bezdek(write.x, centers, m, metric.squared(), limits, write)
    u = yield write.memberships(0, memberships(d2, m), d2)
    # Between centres on one spot only rounding error would choose, so the earliest takes all.
    shares = u[:, twins(write.x, metric, path[-1])] if coinciding == "join" else u
    groups = yield write.greatest(shares)
    result = {"centers": path[-1], "center_path": path, "cost": objective(u, m, d2)}
    result["membership"] = dict(zip(data.names, u.tolist(), strict=True))
    return Outcome(groups, result | {"rounds": len(path) - 1, "stopped": stopped})


def fuzzifier(x: Floats, metric: Metric, k: int) -> float:
    """The usual 2, or else the greatest m at which a trial run keeps its centres apart.

    In d columns, centres can come to rest on one another only if m ≥ d/(d − 2).
    """
    d, rng = x.shape[1], np.random.default_rng(0)
    if d <= 4 or k == 1:
        return _FUZZIFIERS[0]
    x = x[rng.permutation(len(x))[: max(_TRIAL_POINTS, 10 * k)]]
    start = _farthest_first(x, metric, k)
    for m in _FUZZIFIERS:
        if m < d / (d - 2) or _stay_apart(x, metric, start, m):
            break
    return m


def _farthest_first(x: Floats, metric: Metric, k: int) -> Floats:
    points, gaps = [0], np.full(len(x), np.inf)
    while len(points) < k:
        gaps = np.minimum(gaps, metric.paired(x, x[points[-1]]))
        points.append(int(gaps.argmax()))
    return x[points]


def _stay_apart(x: Floats, metric: Metric, centers: Floats, m: float) -> bool:
    squared, tol = metric.squared(), 100 * default_tol(x)
    for _ in range(_TRIAL_ROUNDS):
        old, u = centers, memberships(squared.between(x, centers), m)
        centers = fuzzy_means(x, u, m, old)
        if np.abs(centers - old).max() < tol:
            break
    return not any_twins(x, metric, centers, _DRAWING_TOGETHER)
