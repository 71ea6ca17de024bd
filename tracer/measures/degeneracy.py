"""The ways in which a clustering can end without being one, whatever algorithm made it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tracer.core.data import NOISE
from tracer.core.paper import Floats, Ints
from tracer.measures.metrics import Metric

_MANY = 20  # points; among fewer, a lone point or much noise is an ordinary exercise
_NEARLY_ALL = 0.9
_STRAGGLER = 0.05  # of the largest cluster
_LONG = 100  # rounds; a lower limit is somebody's wish to see only the first few
COINCIDING = 0.01


def degeneracies(
    x: Floats, metric: Metric, labels: Ints, options: Mapping[str, Any], result: Mapping[str, Any]
) -> list[str]:
    if result.get("subspaces") and labels.max() == NOISE:
        return []  # there are clusters, only not in the full space
    k = options.get("k", 0)  # None where a whole tree was asked for, down to single points
    n, sizes = len(labels), np.sort(np.bincount(labels[labels > 0]))[::-1]
    sizes, many = sizes[sizes > 0], len(labels) >= _MANY
    centers = np.asarray(result.get("centers", ()), dtype=float)
    asked = len(centers) or k or 0
    giant = len(sizes) > 1 and sizes[0] >= _NEARLY_ALL * n and sizes[1] <= _STRAGGLER * sizes[0] + 1
    # Gaussians may share a mean and still differ in their spread.
    places = centers if "covariances" not in result else centers[:0]
    found = {
        "coinciding": len(places) > 1 and any_twins(x, metric, places),
        "fewer": len(sizes) < asked,
        "noise": not len(sizes) or (many and np.sum(labels == NOISE) >= _NEARLY_ALL * n),
        "giant": many and giant,
        "singles": many and np.sum(sizes == 1) > n / 2 and k not in (None, len(sizes)),
        "unsettled": result.get("stopped") == "limit" and result["rounds"] >= _LONG,
    }
    return [kind for kind, holds in found.items() if holds]


def any_twins(x: Floats, metric: Metric, centers: Floats, share: float = COINCIDING) -> bool:
    return len(set(twins(x, metric, centers, share))) < len(centers)


def twins(x: Floats, metric: Metric, centers: Floats, share: float = COINCIDING) -> list[int]:
    """For each centre, the earliest that it coincides with, which may be itself.

    Two coincide if their gap is under that share of a typical point's distance to its nearest.
    """
    gaps = metric.squared().between(np.concatenate([centers, x[:: len(x) // 1000 + 1]]), centers)
    nearest = np.sort(gaps[len(centers) :].min(axis=1))
    # The median. NumPy's own would import its masked arrays, a twentieth of a small run.
    typical = (nearest[len(nearest) // 2] + nearest[(len(nearest) - 1) // 2]) / 2
    close = gaps[: len(centers)] <= share**2 * typical
    earliest = list(range(len(centers)))
    for j, row in enumerate(close):
        earliest[j] = earliest[min(int(row.argmax()), j)]
    return earliest
