"""The tables on the way to the indices, and the usual slips in them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tracer.core import paper
from tracer.core.data import Data
from tracer.core.events import Axis, Event, Shape, Slips
from tracer.core.paper import Floats, Ints, quotient


def size(name: str, value: Any, *axes: Axis, **more: Any) -> Event:
    """A number that cannot be negative, or a table of them."""
    return Event(name, {}, value, axes=axes, bounds=(0, np.inf), **more)


class ClusterSheet:
    """A row for each cluster. `sums` and `lengths` add its squared and its plain distances."""

    def __init__(self, names: Sequence[str], sizes: Ints) -> None:
        self.rows, self.sizes = Axis("cluster", names), sizes

    def means(self, means: Floats) -> Event:
        slips = [("not_divided", means * self.sizes[:, None])]
        return Event("mean", {}, means, Shape.VECTOR, axes=(self.rows,), slips=lambda: slips)

    def within(self, sums: Floats, lengths: Floats) -> Event:
        slips = [("not_squared", lengths), ("averaged", sums / self.sizes)]
        return size("within", sums, self.rows, slips=lambda: slips)

    def grand_mean(self, mean: Floats, means: Floats) -> Event:
        slips = [("sizes_forgotten", means.mean(axis=0))]
        return Event("grand", {}, mean, Shape.VECTOR, slips=lambda: slips)

    def between(self, ssb: float, squares: Floats) -> Event:
        slips = [("sizes_forgotten", squares.sum())]
        return size("between", ssb, facts={"squares": squares}, slips=lambda: slips)

    def scatter(self, scatter: Floats, sums: Floats, lengths: Floats) -> Event:
        slips = [("root_mean_square", np.sqrt(sums / self.sizes)), ("not_divided", lengths)]
        return size("scatter", scatter, self.rows, slips=lambda: slips)

    def worst(self, ratios: Floats, rivals: Ints, gaps: Floats) -> Event:
        return size("worst", ratios, self.rows, facts={"rivals": rivals, "gaps": gaps})


class PointSheet:
    """A row for each point. `sizes` are those of the points' own clusters."""

    def __init__(self, data: Data, sizes: Ints) -> None:
        self.rows, self.keep, self.sizes = Axis("point", data.names), data.small, sizes

    def a(self, a: Floats, sums: Floats) -> Event:
        slips = [("self_counted", sums / self.sizes), ("not_divided", sums)]
        return size("a", a, self.rows, keep=self.keep, slips=lambda: slips)

    def b(self, b: Floats, rivals: Ints, nearest: Floats, to_all: Floats) -> Event:
        slips = [("nearest_point", nearest), ("all_others", to_all)]
        return size(
            "b", b, self.rows, facts={"rivals": rivals}, keep=self.keep, slips=lambda: slips
        )

    def s(self, s: Floats, a: Floats, b: Floats) -> Event:
        def slips() -> Slips:
            company, less = self.sizes > 1, np.minimum(a, b)
            yield "a_b_swapped", -s + 0.0
            yield "not_the_greater", np.where(company, quotient(paper.minus(b, a), less), 0.0)
            yield "lone_point", np.where(company, s, 1.0)

        return Event("s", {}, s, axes=(self.rows,), bounds=(-1, 1), slips=slips)
