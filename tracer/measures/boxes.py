"""Ruling out far points cheaply. Whatever is left is measured by the metric itself."""

import numpy as np

from tracer.core.paper import Bools, Floats
from tracer.measures import likeness
from tracer.measures.metrics import Metric

_MOST_SIDES = 4


def placed(values: Floats, metric: Metric, radius: float) -> tuple[Floats, float, float, float]:
    """Places, a plain Minkowski power, a radius and its slack, which take in every neighbour."""
    if metric.geometric:
        places = metric.stretched(values)
        reach = np.sqrt(radius) if metric.name == "sqeuclidean" else radius
        # Other powers could overflow, and the box round a ball holds it whatever the power.
        p = metric.p if metric.p in (1, 2) else np.inf
    else:
        places, p, reach = likeness.directions(values, metric.name), 2.0, np.sqrt(2 * radius)
    return places, p, reach, 1e-8 * reach + 1e-13 * np.abs(places).max() * values.shape[1]


def in_boxes(values: Floats, metric: Metric, radius: float) -> Bools:
    """For each pair of points, whether they are close enough in the first few columns alone."""
    places, _, reach, slack = placed(values, metric, radius)
    close = np.ones((len(values), len(values)), dtype=bool)
    for column in places.T[:_MOST_SIDES]:
        # Ranks take fewer bytes than the places do, and compare several times as fast.
        ranks = np.searchsorted(np.sort(column), [column, column + (reach + slack)], "right")
        own, furthest = ranks.astype(np.min_scalar_type(len(column)))
        close &= own[:, None] <= furthest
        close &= own <= furthest[:, None]
    return close
