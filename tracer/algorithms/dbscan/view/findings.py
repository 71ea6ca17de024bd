"""What a DBSCAN run found out about each point, and its picture at any moment."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tracer.core.data import NOISE, UNASSIGNED
from tracer.core.paper import Ints
from tracer.pages import Areas, Mark, Plot, Points
from tracer.views.board import Board
from tracer.views.pictures.outlines import ball


class Findings:
    def __init__(self, board: Board) -> None:
        self.board = board
        event = board.one("visits")
        self.visits = np.asarray(event.value)
        self.counts, self.parents, self.core = (
            np.asarray(event.facts[name]) for name in ("counts", "parents", "core")
        )
        self.turn = np.argsort(self.visits)  # when each point was visited
        # When each point joined its cluster: as its parent was visited, or itself as the seed.
        self.joined = np.where(self.parents >= 0, self.turn[self.parents], self.turn)
        self.ball = ball(board.plane, board.metric, board.options["eps"])

    def _legend(self, finished: bool) -> list[tuple[Mark, str]]:
        say, nowhere = self.board.say, np.empty((0, 2))
        hollow = say("word.border" if finished else "legend.border")
        return [
            (Points("core", nowhere, 1), say("word.core")),
            (Points("border", nowhere, 1, style="hollow"), hollow),
            (Points("noise", nowhere, NOISE), say("word.noise")),
            *[(Points("unvisited", nowhere), say("legend.unvisited"))] * (not finished),
        ]

    def labels_after(self, turn: int) -> Ints:
        waiting = np.where(self.turn <= turn, NOISE, UNASSIGNED)
        return np.where(self.joined <= turn, self.board.labels, waiting)

    def kind(self, p: int) -> str:
        return "core" if self.core[p] else "noise" if self.board.labels[p] == NOISE else "border"

    def chain(self, p: int, most: int) -> list[int]:
        """The core points through which p was reached, then p; of many, the last."""
        chain = [p]
        while self.parents[chain[-1]] >= 0 and len(chain) < most:
            chain.append(int(self.parents[chain[-1]]))
        return chain[::-1]

    def circles(self, points: Sequence[int], cluster: int, key: str = "eps") -> Areas:
        xy = self.board.plane.xy
        outlines = [] if self.ball is None else [self.ball + xy[p] for p in points]
        circles = Areas(key, outlines, cluster, fill=0.1, edge="solid")
        return circles if self.board.plane.faithful else replace(circles, edge="dashed")

    def plot(
        self, turn: int, under: Sequence[Mark] = (), over: Sequence[Mark] = (), counted: int = 0
    ) -> Plot:
        """After that turn, when so many further points have had their neighbours counted."""
        labels, plane = self.labels_after(turn), self.board.plane
        hollow = np.flatnonzero((labels > 0) & ~(self.core & (self.turn <= turn + counted)))
        legend = self._legend(finished=turn >= len(self.visits) - 1)
        return plane.plot(*under, plane.points(labels, hollow), *over, legend=legend)

    @property
    def note(self) -> str:
        shadow = self.ball is not None and not self.board.plane.faithful
        return self.board.say("shadow") if shadow else ""
