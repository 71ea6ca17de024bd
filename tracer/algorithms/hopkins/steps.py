"""The Hopkins statistic: are the data more clustered than points spread evenly over their box?

u: from each random place (a probe) to its nearest point; w: from each sampled point to its own.
"""

from collections.abc import Sequence

import numpy as np

from tracer.algorithms.hopkins.statistic import interpret, statistic
from tracer.algorithms.hopkins.worksheet import Worksheet
from tracer.core import paper
from tracer.core.data import Data
from tracer.core.events import Outcome, Steps
from tracer.core.paper import Floats, Ints
from tracer.measures.metrics import Metric


def hopkins(
    data: Data,
    *,
    metric: Metric,
    sample: int,
    picked: Sequence[int],
    places: Floats | None,
    power: str,
    seed: int,
) -> Steps[Outcome]:
    m, x, rng = sample, np.asfortranarray(data.values), np.random.default_rng(seed)
    write, d = Worksheet(m, metric), len(data.columns)
    drawn = np.array(picked) if picked else np.sort(rng.choice(data.n, m, replace=False))
    points = yield write.sample(drawn, given=bool(picked))
    spread = _probes(data, m, rng) if places is None else places
    probes = yield write.probes(spread, given=places is not None)
    w = yield write.distances("w", *_nearest(metric, x, x[points], points))
    u = yield write.distances("u", *_nearest(metric, x, probes, None))
    ours, other = (d, 1) if power == "dimension" else (1, d)
    h = yield write.statistic(statistic(u, w, ours), statistic(u, w, other))
    result = {"value": h, "sample": data.named(points), "probes": probes}
    return Outcome(None, result | {"verdict": interpret(u, w, data).verdict})


def _probes(data: Data, m: int, rng: np.random.Generator) -> Floats:
    low, high = data.values.min(axis=0), data.values.max(axis=0)
    probes = rng.uniform(low, high, (m, len(low)))
    for j in np.flatnonzero(high > low) if data.by_hand else ():
        # Short enough to work with by hand: at least 30 places across the range.
        digits = max(int(np.ceil(np.log10(30 / (high[j] - low[j])))), 0)
        probes[:, j] = paper.rounded(probes[:, j], digits).clip(low[j], high[j])
    return probes


def _nearest(metric: Metric, x: Floats, origins: Floats, own: Ints | None) -> tuple[Ints, Floats]:
    nearest, gaps = np.zeros(len(origins), dtype=np.int64), np.zeros(len(origins))
    for i, origin in enumerate(origins):
        d = metric.paired(x, origin)
        if own is not None:
            d[own[i]] = np.inf
        nearest[i] = paper.least(d)[0]
        gaps[i] = d[nearest[i]]
    return nearest, gaps
