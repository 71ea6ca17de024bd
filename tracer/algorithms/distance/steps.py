"""From the data matrix to the dissimilarity matrix, pair by pair, for each family of metrics."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tracer.algorithms.distance import axioms
from tracer.algorithms.distance.worksheet import PairSheet, Worksheet, rank_correlation
from tracer.core import paper
from tracer.core.data import Data
from tracer.core.events import Outcome, Steps
from tracer.core.paper import Floats
from tracer.measures import likeness
from tracer.measures.columns import moments
from tracer.measures.matrix import distance_matrix
from tracer.measures.metrics import ANGULAR, BINARY, Metric

Ends = tuple[int, int]  # a pair of points
Method = Callable[[PairSheet], Steps[float]]


def distance(
    data: Data,
    *,
    metric: Metric,
    rival: Metric | None,
    worked: Sequence[Ends],
    given: Floats | None,
    similarity: bool | None,
    weights: Sequence[float] | None,
    deviation: str,
) -> Steps[Outcome]:
    """The pairs in `worked` are worked out in full. A `given` matrix is checked instead."""
    write = Worksheet(data)
    if given is not None:
        d = (yield from write.complements(given)) if similarity else given
        return Outcome(None, {"matrix": d.tolist(), "axioms": (yield from axioms.audit(d))})
    if metric.name == "seuclidean":
        metric = yield from _standardized(data, metric, weights, deviation)
    method = yield from _method(data.values, metric, write)
    d = distance_matrix(data, metric)
    for i, j in worked:
        by_hand = yield from method(PairSheet(data, metric, i, j))
        # Unless a value was changed on the way, the metric's own result is the more exact.
        if not np.isclose(by_hand, d[i, j], rtol=1e-12, atol=1e-14):
            d[i, j] = d[j, i] = by_hand
    d = yield from write.distances(d, metric, deviation)
    result = {"matrix": (paper.minus(1, d) if similarity else d).tolist()}
    if similarity:
        result["distances"] = d.tolist()
    if rival:
        result["versus"] = (yield from write.versus(distance_matrix(data, rival), rival)).tolist()
    return Outcome(None, result)


def _standardized(
    data: Data, metric: Metric, weights: Sequence[float] | None, deviation: str
) -> Steps[Metric]:
    _, s = yield from moments("column", data, deviation)
    given = np.ones(len(s)) if weights is None else np.array(weights)
    return replace(metric, weights=paper.quotient(given, np.where(s > 1e-150, s**2, 0)))


def _method(x: Floats, metric: Metric, write: Worksheet) -> Steps[Method]:
    """The way to a pair's distance, after any working that all pairs share."""
    if metric.name in ANGULAR:
        return (yield from _angular(x, metric, write))
    if metric.name in BINARY:
        return matching
    return minkowski if metric.geometric else hamming if metric.name == "hamming" else chi_square


def _angular(x: Floats, metric: Metric, write: Worksheet) -> Steps[Method]:
    """Pearson's r is the cosine of the centred points, and Spearman's ρ that of their ranks."""
    vectors, m = x, x.shape[1]
    if metric.name == "spearman":
        ours = likeness.ranks(x)
        ranks = yield from write.ranks(ours)
        if np.array_equal(ours, likeness.ranks(x, "first")):
            return partial(spearman, ranks)
        vectors = ranks - (m + 1) / 2
    elif metric.name == "correlation":
        sums = paper.net(x)
        means = yield write.means(sums / m, sums)
        unchanged = np.array_equal(means, sums / m)
        vectors = likeness.centered(x) if unchanged else paper.minus(x, means[:, None])
    ours = np.sqrt((vectors * vectors).sum(axis=1))
    lengths = yield write.lengths(ours)
    return partial(cosine, vectors, np.where(lengths > 0, lengths, ours))


def minkowski(pair: PairSheet) -> Steps[float]:
    """d = (Σ w |x − y|^p)^(1/p)."""
    metric, p = pair.metric, pair.metric.p
    gaps = np.abs((yield pair.gaps(np.abs(paper.minus(pair.x, pair.y)))))
    d = float(metric.paired(gaps, np.zeros_like(gaps)))
    with np.errstate(over="ignore", invalid="ignore"):
        total = float(np.sum((1 if metric.weights is None else metric.weights) * gaps**p))
    rootless = p in (1, np.inf) or metric.name == "sqeuclidean"
    if rootless or (d and not 1e-100 < total < 1e100):  # too long a number to write down
        return d
    total = yield pair.power_sum(total, gaps)
    return float(total ** (1 / p))


def cosine(vectors: Floats, lengths: Floats, pair: PairSheet) -> Steps[float]:
    """d = 1 − u · v / (|u| |v|)."""
    (u, v), both = vectors[[pair.i, pair.j]], lengths[[pair.i, pair.j]]
    product = yield pair.product(float(paper.net(u * v)))
    exact = float(paper.minus(1, pair.metric.paired(pair.x, pair.y)))
    s = float(np.clip(product / both.prod(), -1, 1)) if both.prod() > 1e-300 else exact
    s = yield pair.cosine(exact if abs(s - exact) < 1e-14 else s, product, both, u - v)
    return float(1 - s)


def spearman(ranks: Floats, pair: PairSheet) -> Steps[float]:
    """d = 1 − ρ, by the short formula for ranks without ties."""
    gaps = ranks[pair.i] - ranks[pair.j]
    squares = yield pair.rank_squares(float(gaps @ gaps), gaps)
    rho = yield pair.rho(max(rank_correlation(squares, len(gaps)), -1.0))
    return float(1 - rho)


def chi_square(pair: PairSheet) -> Steps[float]:
    """d = √Σ (O − E)² / E."""
    expected = yield pair.expected(np.array(likeness.expected(pair.x, pair.y)))
    total = yield pair.chi_square(
        likeness.departure(np.array([pair.x, pair.y]), expected), expected
    )
    return float(np.sqrt(total))


def matching(pair: PairSheet) -> Steps[float]:
    """Simple matching or Jaccard, which leaves out the d places where both have 0."""
    a, b, c, d = yield from pair.agreements([int(n) for n in likeness.agreement(pair.x, pair.y)])
    alike = a + d if pair.metric.name == "matching" else a
    s = yield pair.coefficient(alike / (alike + b + c) if alike + b + c else 1.0, a)
    return float(1 - s)


def hamming(pair: PairSheet) -> Steps[float]:
    differs = yield pair.differs(pair.x != pair.y)
    return float(np.sum(differs))
