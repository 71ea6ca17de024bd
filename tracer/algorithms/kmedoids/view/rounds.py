"""A K-Medoids run folded into rounds, with its picture and its sums of distances."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tracer.core.events import Event
from tracer.core.paper import Floats, Ints
from tracer.pages import Centers, Formula, Lines, Mark, Plot, row
from tracer.views.board import Board
from tracer.views.common import worked_distances
from tracer.views.spokes import distance_path
from tracer.views.working import summed

MOST_TERMS = 12  # of a sum of distances
_MOST_SPOKES = 300


@dataclass(frozen=True)
class Round:
    t: int
    medoids: list[int]
    assign: Event
    cost: float
    after: list[int]  # the next round's medoids, or the same if it is the last
    last: bool

    @property
    def groups(self) -> Ints:
        return np.asarray(self.assign.value)

    @property
    def change(self) -> tuple[int, int]:
        """Which medoid leaves, and the point that comes."""
        return next((j, new) for j, new in enumerate(self.after) if new != self.medoids[j])

    def swapped(self, j: int, point: int) -> list[int]:
        return [*self.medoids[:j], point, *self.medoids[j + 1 :]]


class MedoidRounds:
    def __init__(self, board: Board) -> None:
        self.board = board
        medoids = [list(event.value) for event in board.all("medoids")]
        steps = zip(medoids, board.all("assign"), board.all("cost"), strict=True)
        self.rounds = [
            Round(t, own, assign, cost.value, medoids[min(t, len(medoids) - 1)], t == len(medoids))
            for t, (own, assign, cost) in enumerate(steps, 1)
        ]
        self.k = len(medoids[0])

    def nearest(self, medoids: Sequence[int]) -> Ints:
        groups = worked_distances(self.board, medoids).argmin(axis=0) + 1
        groups[list(medoids)] = np.arange(1, len(medoids) + 1)
        return np.asarray(groups)

    def cost_working(self, medoids: Sequence[int]) -> Formula:
        """Cost{B, E} = 1 + 0 + 1 + …, a term for each point."""
        name = self.board.say("head.cost") + self.board.in_formula(medoids)
        terms = worked_distances(self.board, medoids).min(axis=0)
        return row(name, summed(self.board.num, terms, terms.sum(), MOST_TERMS))

    def plot(self, medoids: Sequence[int], groups: Ints | None = None, *over: Mark) -> Plot:
        """Each point is tied to its medoid, so the cost is the total length of the lines."""
        board, plane = self.board, self.board.plane
        groups = self.nearest(medoids) if groups is None else groups
        places = plane.xy[list(medoids)]
        if plane.heat:
            return plane.plot(plane.points(groups), plane.ring(*medoids))
        paths = [
            self._spoke(plane.xy[i], places[groups[i] - 1])
            for i in range(board.data.n if board.data.n <= _MOST_SPOKES else 0)
        ]
        names = board.data.named(medoids) if not plane.labels and len(medoids) <= 12 else []
        centers = Centers("medoids", places, np.arange(1, len(medoids) + 1), names)
        spokes = Lines("spokes", paths, groups[: len(paths)], style="thin")
        return plane.plot(spokes, *plane.layered([centers], plane.points(groups)), *over)

    def _spoke(self, a: Floats, b: Floats) -> Floats:
        plane = self.board.plane
        if not plane.line:
            return distance_path(plane, self.board.metric, a, b)
        # On a number line straight spokes would hide one another.
        share = np.linspace(0, 1, 17)[:, None]
        rise = np.array([0, 0.6 * abs(b[0] - a[0])])
        return np.asarray(a + (b - a) * share + rise * share * (1 - share))
