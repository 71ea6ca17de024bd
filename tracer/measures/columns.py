"""The columns' means and standard deviations, and the z-scores that they give."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tracer.core import paper
from tracer.core.data import Data
from tracer.core.errors import InputError
from tracer.core.events import Axis, Event, Slips, Steps, shown
from tracer.core.paper import Floats, net, quotient
from tracer.measures.metrics import ANGULAR, GEOMETRIC

MOST_COLUMNS = 20  # of a table that is worked by hand


def check_measurements(data: Data, option: str, metric: str | None) -> None:
    """Only measurements can be shifted, scaled and turned."""
    if not data.columns:
        raise InputError("columns.error.no_numbers", option=option)
    if metric not in (None, *GEOMETRIC, *ANGULAR):
        raise InputError("columns.error.categories", option=option, metric=metric)


def column_axis(data: Data, name: str = "column") -> Axis:
    return Axis(name, data.columns)


def point_table(
    name: str, data: Data, values: Floats, across: Axis, slips: Callable[[], Slips]
) -> Steps[Floats]:
    """A row for each point. Of a table too large to work by hand, a trace keeps the corner."""
    if not data.by_hand or len(across.keys) > MOST_COLUMNS:
        yield shown(name, {}, values[:10, :MOST_COLUMNS].copy())
        return values
    axes = (Axis("point", data.names), across)
    return np.asarray((yield Event(name, {}, values, axes=axes, slips=slips)))


def column_means(name: str, data: Data) -> Steps[Floats]:
    x = data.values
    sums = net(x.T)
    means = np.where(np.ptp(x, axis=0) > 0, sums / data.n, x[0])

    def slips() -> Slips:
        yield "not_divided", sums
        yield "wrong_count", sums / max(data.n - 1, 1)

    return np.asarray((yield Event(name, {}, means, axes=(column_axis(data),), slips=slips)))


def divisor(n: int, deviation: str) -> int:
    return max(n - 1, 1) if deviation == "sample" else n


def moments(prefix: str, data: Data, deviation: str) -> Steps[tuple[Floats, Floats]]:
    """Each column's mean and standard deviation, which is 0 only for a constant column."""
    means = yield from column_means(f"{prefix}_mean", data)
    gaps = np.where(np.ptp(data.values, axis=0) > 0, paper.minus(data.values, means), 0)
    squares = (gaps * gaps).sum(axis=0)
    ours = np.sqrt(squares / divisor(data.n, deviation))
    other = "population" if deviation == "sample" else "sample"

    def slips() -> Slips:
        yield f"{other}_deviation", np.sqrt(squares / divisor(data.n, other))
        yield "variance_for_deviation", ours**2
        yield "squares_not_averaged", np.sqrt(squares)

    axes = (column_axis(data),)
    spreads = yield Event(
        f"{prefix}_deviation", {}, ours, axes=axes, bounds=(0, np.inf), slips=slips
    )
    return means, np.where(spreads > 0, spreads, ours)


def standardized(data: Data, deviation: str) -> Steps[Data]:
    """z = (x − mean) / deviation; a constant column becomes 0."""
    means, spreads = yield from moments("z", data, deviation)
    x, n = data.values, data.n

    def scaled(values: Floats, by: Floats = spreads) -> Floats:
        return quotient(paper.minus(values, means), by) + 0.0

    def slips() -> Slips:
        other = "population" if deviation == "sample" else "sample"
        ratio = np.sqrt(divisor(n, deviation) / divisor(n, other))
        yield f"{other}_deviation", scaled(x, spreads * ratio)
        yield "variance_for_deviation", scaled(x, spreads**2)
        yield "not_scaled", x - means
        yield "not_centered", quotient(x, spreads)
        yield "subtracted_backwards", -scaled(x)

    scores = yield from point_table("z_score", data, scaled(x), column_axis(data), slips)
    return replace(data, values=scores, prepare=lambda new: scaled(data.prepare(new)))
