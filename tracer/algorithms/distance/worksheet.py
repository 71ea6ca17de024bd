"""The tables on the way to a matrix of distances, and the usual slips in them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from tracer.core import paper
from tracer.core.data import Data
from tracer.core.events import Axis, Event, Role, Shape, Slips, Steps, shown
from tracer.core.paper import Bools, Floats
from tracer.measures import likeness
from tracer.measures.columns import MOST_COLUMNS, column_axis, divisor, point_table
from tracer.measures.matrix import pair_axes
from tracer.measures.metrics import Metric

AGREEMENTS = ("both", "first_only", "second_only", "neither")
_SIZE = (0, np.inf)


class Worksheet:
    """What is written once for all pairs."""

    def __init__(self, data: Data) -> None:
        self.data, self.x = data, data.values
        role = Role.ANSWER if data.by_hand else Role.SHOWN
        self._by_point = partial(Event, role=role, axes=(Axis("point", data.names),))

    def ranks(self, ranks: Floats) -> Steps[Floats]:
        def slips() -> Slips:
            yield "ties_not_averaged", likeness.ranks(self.x, "first")
            yield "ties_not_averaged", self.x.argsort(kind="stable").argsort() + 1.0
            yield "ranked_from_top", ranks.shape[1] + 1 - ranks

        return point_table("rank", self.data, ranks, column_axis(self.data), slips)

    def means(self, means: Floats, sums: Floats) -> Event:
        return self._by_point("row_mean", {}, means, slips=lambda: [("not_divided", sums)])

    def lengths(self, lengths: Floats) -> Event:
        slips = [("root_forgotten", lengths**2)]
        return self._by_point("length", {}, lengths, bounds=_SIZE, slips=lambda: slips)

    def distances(self, d: Floats, metric: Metric, deviation: str) -> Steps[Floats]:
        def slips() -> Slips:
            if metric.name == "seuclidean":
                other = "population" if deviation == "sample" else "sample"
                ratio = np.sqrt(divisor(len(d), other) / divisor(len(d), deviation))
                yield f"{other}_deviation", metric.between(self.x, self.x) * ratio
            yield from metric.slips(self.x, self.x)
            if metric.geometric and metric.p == 1 and metric.weights is None:
                sums = self.x.sum(axis=1)
                yield "absolute_forgotten", np.abs(sums[:, None] - sums)

        return self._matrix("distance", d, slips)

    def versus(self, d: Floats, rival: Metric) -> Steps[Floats]:
        return self._matrix("versus", d, partial(rival.slips, self.x, self.x))

    def complements(self, d: Floats) -> Steps[Floats]:
        return self._matrix("distance", d, lambda: [("similarity_given", 1 - d)])

    def _matrix(self, name: str, d: Floats, slips: Callable[[], Slips]) -> Steps[Floats]:
        """Half of a symmetric matrix or, of one that is not, the whole."""
        if not self.data.by_hand:
            yield shown(name, {}, d[:10, :10].copy())
            return d
        asked = np.tri(len(d), k=-1, dtype=bool) | (d != d.T) | np.diag(d.diagonal() != 0)
        event = Event(name, {}, d, axes=pair_axes(self.data), mask=asked, slips=slips)
        sent = yield replace(event, bounds=_SIZE) if d.min() >= 0 else event
        return np.where(asked, sent, np.where(asked.T, np.transpose(sent), 0))


class PairSheet:
    """What is written for the points i and j, whose values are x and y."""

    def __init__(self, data: Data, metric: Metric, i: int, j: int) -> None:
        self.metric, self.i, self.j, (self.x, self.y) = metric, i, j, data.values[[i, j]]
        self.rows, self.columns = Axis("row", data.named([i, j])), column_axis(data)
        self.at = {"point": data.names[i], "other": data.names[j]}
        # Nobody writes out a value for each of very many columns.
        self.role = Role.ANSWER if len(data.columns) <= MOST_COLUMNS else Role.SHOWN

    def gaps(self, gaps: Floats) -> Event:
        signed = self.x - self.y
        slips = [("signs_kept", signed), ("signs_kept", self.y - self.x), ("squared", signed**2)]
        return Event("gaps", self.at, gaps, Shape.VECTOR, self.role, slips=lambda: slips)

    def power_sum(self, total: float, gaps: Floats) -> Event:
        def slips() -> Slips:
            weights = self.metric.weights
            yield "powers_forgotten", np.sum(gaps if weights is None else weights * gaps)
            if weights is not None:
                yield "weights_forgotten", np.sum(gaps**self.metric.p)

        return Event("power_sum", self.at, total, bounds=_SIZE, slips=slips)

    def product(self, product: float) -> Event:
        slips = [("means_kept", self.x @ self.y)] if self.metric.name == "correlation" else []
        return Event("product", self.at, product, slips=lambda: slips)

    def cosine(self, s: float, product: float, lengths: Floats, gaps: Floats) -> Event:
        def slips() -> Slips:
            if self.metric.name == "spearman":
                yield "shortcut_with_ties", rank_correlation(np.sum(gaps**2), len(gaps))
            yield from self._similarity_slips()
            yield "lengths_squared", paper.quotient(np.array(s), lengths.prod())
            yield "lengths_added", paper.quotient(np.array(product), lengths.sum())

        return Event("similarity", self.at, s, bounds=(-1, 1), slips=slips)

    def rank_squares(self, squares: float, gaps: Floats) -> Event:
        slips = [("powers_forgotten", np.abs(gaps).sum())]
        return Event("rank_squares", self.at, squares, bounds=_SIZE, slips=lambda: slips)

    def rho(self, rho: float) -> Event:
        return Event("similarity", self.at, rho, bounds=(-1, 1), slips=self._similarity_slips)

    def expected(self, counts: Floats) -> Event:
        def slips() -> Slips:
            yield "expected_rounded", paper.rounded(counts, 0)
            yield "split_evenly", np.tile((self.x + self.y) / 2, (2, 1))

        axes = self.rows, self.columns
        return Event(
            "expected", self.at, counts, role=self.role, axes=axes, bounds=_SIZE, slips=slips
        )

    def chi_square(self, terms: Floats, expected: Floats) -> Event:
        def slips() -> Slips:
            observed = np.array([self.x, self.y])
            yield "expected_rounded", likeness.chi_square(self.x, self.y, whole=True)
            yield "divided_by_observed", likeness.departure(expected, observed).sum()
            yield from (("one_row_only", part) for part in terms.sum(axis=1))

        return Event("chi_square", self.at, float(terms.sum()), bounds=_SIZE, slips=slips)

    def agreements(self, counts: list[int]) -> Steps[list[int]]:
        def count(k: int) -> Event:
            slips = [("b_and_c_swapped" if k in (1, 2) else "a_and_d_swapped", counts[3 - k])]
            name, bounds = AGREEMENTS[k], (0, len(self.x))
            return Event(name, self.at, counts[k], Shape.COUNT, bounds=bounds, slips=lambda: slips)

        return [(yield count(0)), (yield count(1)), (yield count(2)), (yield count(3))]

    def coefficient(self, s: float, both: int) -> Event:
        def slips() -> Slips:
            yield from self._similarity_slips()
            if self.metric.name == "jaccard":
                yield "zeros_counted", both / len(self.x)

        return Event("similarity", self.at, s, bounds=(0, 1), slips=slips)

    def differs(self, flags: Bools) -> Event:
        return Event("differs", self.at, flags, Shape.FLAG, self.role, axes=(self.columns,))

    def _similarity_slips(self) -> Slips:
        for cause, table in self.metric.slips(self.x[None], self.y[None]):
            if cause != "count_for_share":
                yield "distance_given" if cause == "similarity_given" else cause, 1 - table[0, 0]


def rank_correlation(squares: float, m: int) -> float:
    """Spearman's ρ from the squared gaps between ranks, which is right only without ties."""
    return 1 - 6 * squares / (m * (m * m - 1))
