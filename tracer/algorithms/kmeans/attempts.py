"""K-Means from several starts, of which the best is traced or handed to another algorithm."""

from dataclasses import replace

import numpy as np

from tracer.algorithms.kmeans.steps import Method, lloyd
from tracer.algorithms.kmeans.worksheet import Worksheet
from tracer.core import paper
from tracer.core.data import Data, Start
from tracer.core.events import Event, Outcome, Role, Shape, Steps, drive, shown
from tracer.core.paper import Floats
from tracer.measures.metrics import Metric
from tracer.steps.centers import center_axis
from tracer.steps.seeding import DRAWN, kmeans_plus_plus, seeding

_USUAL_RESTARTS = 10
_USUAL_WORK = 12_000_000  # of one round of every start: points × columns × centres × starts
_SAMPLE, _SAMPLE_PER_CENTER = 2000, 30


def from_start(data: Data, start: Start, how: Method, seed: int, attempt: int) -> Steps[Outcome]:
    write = Worksheet(data, how.metric, how.rule)
    centers, groups = yield from seeding(data, how.metric, start, [seed, attempt], how.rule)
    return (yield from lloyd(write.x, centers, groups, how, write))


def best_start(data: Data, start: Start, how: Method, restarts: int, seed: int) -> Steps[Outcome]:
    best = 0
    if start.method == "greedy" and data.n > sample_size(data, start.k):
        start = yield from _best_on_sample(data, start, how, restarts, seed)
    elif restarts > 1 and start.method in DRAWN:
        best, _ = yield from _compare(data, start, how, restarts, seed)
    return (yield from from_start(data, start, how, seed, best))


def _compare(
    data: Data, start: Start, how: Method, restarts: int, seed: int, **facts: int
) -> Steps[tuple[int, Floats]]:
    """The attempt that ends best, and the centres that it starts from."""
    results = [drive(from_start(data, start, how, seed, i)).result for i in range(restarts)]
    costs = [result["cost"] for result in results]
    best = int(paper.least(costs)[0])
    if restarts > 1:
        yield shown("restarts", {}, costs, best=best, **facts)
    return best, results[best]["center_path"][0]


def _best_on_sample(
    data: Data, start: Start, how: Method, restarts: int, seed: int
) -> Steps[Start]:
    rng = np.random.default_rng(seed)
    # An even draw would miss a small, far cluster, and k-means++ seeks just those out.
    far = drive(kmeans_plus_plus(data, how.metric, start.k, rng))
    even = rng.choice(data.n, sample_size(data, start.k), replace=False)
    rows = np.array(list(dict.fromkeys([*far, *even.tolist()]))[: len(even)])
    sample = replace(data, names=data.named(rows), values=data.values[rows])
    _, centers = yield from _compare(sample, start, how, restarts, seed, sample=len(rows))
    points = [int(rows[(sample.values == center).all(axis=1).argmax()]) for center in centers]
    return start._replace(points=points)


def sample_size(data: Data, k: int) -> int:
    """How many points greedy starts are tried on."""
    return min(data.n, max(_SAMPLE, _SAMPLE_PER_CENTER * k))


def usual_restarts(data: Data, start: Start) -> int:
    """A start that is named gets its one chance, good or bad."""
    if start.method != "greedy" or start.k == 1:
        return 1
    work = sample_size(data, start.k) * len(data.columns) * start.k
    return min(max(_USUAL_WORK // work, 1), _USUAL_RESTARTS)


def start_by_kmeans(
    data: Data, metric: Metric, start: Start, restarts: int, seed: int
) -> Steps[Floats]:
    """Another algorithm's start: where K-Means ends or, to work by hand, the points nearest."""
    centers = drive(best_start(data, start, Method(metric), restarts, seed)).result["centers"]
    points = metric.between(centers, data.values).argmin(axis=1).tolist() if data.by_hand else []
    points = points if len(set(points)) == start.k else []
    centers = data.values[points] if points else centers
    axes, facts = (center_axis(start.k),), {"points": points, "kmeans_runs": restarts}
    return np.asarray(
        (yield Event("start", {}, centers, Shape.VECTOR, Role.FREE, axes=axes, facts=facts))
    )
