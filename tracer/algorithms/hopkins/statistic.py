"""H itself, and what it says of the data."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from tracer.core import paper
from tracer.core.data import Data
from tracer.core.paper import Floats
from tracer.measures.indices.verdict import ratio

CLUSTERED, REGULAR = 0.7, 0.3  # as R's package `hopkins` reads H
RARE = 0.01
_DEALS = 2000


class Reading(NamedTuple):
    verdict: str  # clustered, regular, random, unsure or none
    h: float  # with the distances raised to the dimension


def statistic(u: Floats, w: Floats, power: int) -> float:
    """H = Σu / (Σu + Σw), each distance raised to the power."""
    unit = max(u.max(), w.max()) or 1.0  # so that a high power cannot overflow
    above = float(np.sum((u / unit) ** power))
    return ratio(above, above + float(np.sum((w / unit) ** power)))


def interpret(u: Floats, w: Floats, data: Data) -> Reading:
    """H must be far from 0.5, and farther than chance would take it.

    In many columns the few longest distances decide H, so that even random data can give 0 or 1.
    """
    d = len(data.columns)
    h = statistic(u, w, d)
    if not math.isfinite(h):
        return Reading("none", h)
    if REGULAR < h < CLUSTERED:
        return Reading("random", h)
    if h >= CLUSTERED:
        return Reading("clustered" if _beyond_chance(u, w, d) else "unsure", h)
    # Fewer points than a box has corners all lie near its walls, farther out than the probes.
    spaced = data.n >= 2**d and _beyond_chance(w, u, d)
    return Reading("regular" if spaced else "unsure", h)


def _beyond_chance(long: Floats, short: Floats, power: int) -> bool:
    """A permutation test: were all the distances dealt out afresh, would one side get so much?"""
    m, both = len(long), np.concatenate([long, short])
    terms = (both / both.max()) ** power
    if math.comb(2 * m, m) <= _DEALS:
        sums = np.array([sum(hand) for hand in itertools.combinations(terms, m)])
    else:
        rng = np.random.default_rng(0)
        sums = np.array([rng.permutation(terms)[:m].sum() for _ in range(_DEALS)])
    # A sample of three or four has under 100 deals, and passes if its own is the very best.
    return m > 2 and bool(paper.at_most(terms[:m].sum(), sums).sum() <= max(RARE * len(sums), 1))
