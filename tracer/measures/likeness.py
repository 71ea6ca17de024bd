"""The measures that compare two points by pattern, not by gap: angles, counts and matches.

Coordinates run along the last axis, and each point of `a` is compared with its fellow in `b`.
"""

import numpy as np

from tracer.core import paper
from tracer.core.paper import Bools, Floats, quotient


def _zeros(a: Floats, b: Floats) -> Floats:
    return np.zeros(np.broadcast_shapes(a.shape[:-1], b.shape[:-1]))


def same(a: Floats, b: Floats) -> Bools:
    """Whether values of the data are equal. They are typed, so 1e9 + 0.1 is not 1e9."""
    return np.asarray(np.abs(a - b) <= 1e-13 * np.abs(a))


def ranks(x: Floats, ties: str = "mean") -> Floats:
    """From 1 for the least. Tied values share the `mean` of their places, or the `first`."""
    order = np.argsort(x, axis=-1, kind="stable")
    rising, places = np.take_along_axis(x, order, -1), np.arange(1.0, x.shape[-1] + 1)
    opens, closes = np.ones(x.shape, bool), np.ones(x.shape, bool)
    opens[..., 1:] = closes[..., :-1] = ~same(rising[..., 1:], rising[..., :-1])
    first = np.maximum.accumulate(np.where(opens, places, 0), axis=-1)
    last = np.minimum.accumulate(np.where(closes, places, np.inf)[..., ::-1], axis=-1)[..., ::-1]
    ranked = np.empty(x.shape)
    np.put_along_axis(ranked, order, (first + last) / 2 if ties == "mean" else first, -1)
    return ranked


def centered(x: Floats) -> Floats:
    """Each point less the mean of its own coordinates."""
    shifted = paper.minus(x, x[..., :1])
    return paper.minus(shifted, shifted.mean(axis=-1, keepdims=True))


def directions(x: Floats, metric: str = "cosine") -> Floats:
    """Unit vectors whose dot products are the cosines or correlations."""
    if metric != "cosine":
        x = centered(ranks(x) if metric == "spearman" else x)
    x = quotient(x, np.abs(x).max(axis=-1, keepdims=True))  # so that no square underflows
    return quotient(x, np.sqrt((x * x).sum(axis=-1, keepdims=True)))


def angular(u: Floats, v: Floats) -> Floats:
    """1 − u·v for unit vectors, as half the squared chord, which keeps small angles exact."""
    d = _zeros(u, v)
    for j in range(u.shape[-1]):
        d += (u[..., j] - v[..., j]) ** 2
    d /= 2
    # Parallel, square and opposite directions come out as on paper.
    whole = np.rint(d)
    return np.where(np.abs(d - whole) < np.where(whole, 1e-14, 1e-26), whole, d)


def expected(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """The counts that two rows would hold if they had the same proportions."""
    rows = a.sum(axis=-1, keepdims=True), b.sum(axis=-1, keepdims=True)
    shares = quotient(a + b, rows[0] + rows[1])
    return rows[0] * shares, rows[1] * shares


def departure(observed: Floats, expect: Floats) -> Floats:
    """(O − E)² / E for each count. A category that neither row has adds nothing."""
    gap = np.where(paper.equal(observed, expect), 0, observed - expect)
    return quotient(gap * gap, expect)


def chi_square(a: Floats, b: Floats, whole: bool = False) -> Floats:
    """Pearson's χ² of two rows of counts; with `whole`, from expected counts rounded."""
    total, rows = _zeros(a, b), (a.sum(axis=-1), b.sum(axis=-1))
    for j in range(a.shape[-1]):
        share = quotient(a[..., j] + b[..., j], rows[0] + rows[1])
        first, second = (paper.rounded(n * share, 0) if whole else n * share for n in rows)
        total += departure(a[..., j], first) + departure(b[..., j], second)
    return total


def differing(a: Floats, b: Floats) -> Floats:
    """In how many places two points differ."""
    count = _zeros(a, b)
    for j in range(a.shape[-1]):
        count += a[..., j] != b[..., j]
    return count


def agreement(a: Floats, b: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The textbook's a, b, c and d: how often two 0/1 points read 1-1, 1-0, 0-1 and 0-0."""
    both = np.einsum("...j,...j->...", a, b)
    first, second = a.sum(axis=-1) - both, b.sum(axis=-1) - both
    return both, first, second, a.shape[-1] - both - first - second


def distance(metric: str, a: Floats, b: Floats) -> Floats:
    if metric == "chi-square":
        return np.asarray(np.sqrt(chi_square(a, b)))
    if metric == "hamming":
        return differing(a, b)
    if metric in ("matching", "jaccard"):
        both, first, second, neither = agreement(a, b)
        counted = both + first + second + (neither if metric == "matching" else 0)
        return quotient(first + second, counted)
    return angular(directions(a, metric), directions(b, metric))
