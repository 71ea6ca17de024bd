"""The tables of K-Means and K-Medians: their axes, bounds, ties and usual slips."""

from functools import partial

import numpy as np

from tracer.core import paper
from tracer.core.data import Data
from tracer.core.events import Axis, Event, Outcome, Role, Shape, Slips, Steps, best_of, shown
from tracer.core.paper import Floats, Ints
from tracer.measures.metrics import Metric
from tracer.measures.nearest import assignment
from tracer.steps.centers import MEAN, Rule, center_axis, centers_event


class Worksheet:
    def __init__(self, data: Data, metric: Metric, rule: Rule) -> None:
        self.data, self.metric, self.rule = data, metric, rule
        self.x = np.asfortranarray(data.values)

    def _points(self, rows: slice) -> Axis:
        """Copying a million names would take longer than a round does."""
        return Axis("point", self.data.names if rows == slice(None) else self.data.names[rows])

    def distances(self, t: int, d: Floats, path: list[Floats], rows: slice) -> Event:
        *earlier, centers = path[-2:]

        def slips() -> Slips:
            yield from self.metric.slips(self.x[rows], centers)
            yield from (("old_center", self.metric.between(self.x[rows], old)) for old in earlier)

        axes, keep = (self._points(rows), center_axis(len(centers))), self.data.small
        return Event(
            "distance", {"round": t}, d, axes=axes, keep=keep, bounds=(0, np.inf), slips=slips
        )

    def nearest(self, t: int, d: Floats, rows: slice) -> Event:
        event = assignment("assign", {"round": t}, self._points(rows), d, keep=self.data.small)
        event.slips = lambda: [("farthest_center", d.argmax(axis=1) + 1)]
        return event

    def farthest(self, t: int, j: int, spare: Ints, gaps: Floats) -> Event:
        tied = spare[paper.greatest(gaps)].tolist()
        return best_of("refill", {"round": t, "center": j}, tied, Shape.POINT, legal=spare.tolist())

    def settled(self, t: int, groups: Ints, before: Ints) -> Steps[bool]:
        at, moved = {"round": t}, np.flatnonzero(groups != before)
        yield shown("reassigned", at, moved.astype(np.int32), to=groups[moved].astype(np.int16))
        legal = None if before.any() else [False]  # there are no clusters yet to be the same as
        flag = Event("settled", at, not moved.size, Shape.FLAG, Role.STOP, legal=legal)
        return bool((yield flag))

    def centers(self, t: int, new: Floats, groups: Ints, old: Floats) -> Event:
        return centers_event(t, new, partial(self.rule.slips, self.x, groups, old))

    def shift(
        self, t: int, i: int, new: Floats, touched: list[int], x: Floats, groups: Ints, old: Floats
    ) -> Steps[Floats]:
        """Point i has moved, and only the centres of the `touched` clusters follow."""
        event = centers_event(t, new, partial(self.rule.slips, x, groups, old))
        event.name, event.at = "shift", {"round": t, "point": self.data.names[i]}
        event.mask, event.keep = np.isin(event.axes[0].keys, touched), self.data.small
        return np.where(event.mask[:, None], (yield event), old)

    def cost(self, t: int, errors: Floats, groups: Ints, path: list[Floats]) -> Event:
        old, centers = path[-2:]

        def slips() -> Slips:
            yield "old_centers", self.rule.error(self.metric).paired(self.x, old[groups - 1]).sum()
            for digits in range(1, 5):
                yield "rounded_terms", paper.rounded(errors, digits).sum()
                if self.rule is MEAN:
                    yield "rounded_terms", (paper.rounded(np.sqrt(errors), digits) ** 2).sum()
            yield "cost_averaged", errors.mean()
            for cause, metric in ("not_squared", Metric()), ("cost_squared", Metric("sqeuclidean")):
                cost = metric.paired(self.x, centers[groups - 1]).sum()
                if not paper.equal(cost, errors.sum()):
                    yield cause, cost

        return Event("cost", {"round": t}, float(errors.sum()), bounds=(0, np.inf), slips=slips)

    def outcome(
        self, t: int, groups: Ints, path: list[Floats], errors: Floats, why: str
    ) -> Outcome:
        result = {"centers": path[-1], "center_path": path, "cost": float(errors.sum())}
        return Outcome(groups, result | {"rounds": t, "stopped": why})
