"""DIANA's picture: the clusters so far, beside the tree that grows from the top."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from tracer.core.paper import Floats, Ints
from tracer.pages import Mark, Plot
from tracer.views.board import Board
from tracer.views.common import worked_matrix
from tracer.views.families.hierarchy import MOST_HULLS, Hierarchy, tinted_hulls
from tracer.views.pictures.dendrogram import Join


class Division:
    """Steps count from 0. A split's `left` is the splinter group, and its `right` the old party."""

    def __init__(self, board: Board) -> None:
        self.board, self.made = board, int(board.one("cut").value)
        self.splits = [
            Join(np.asarray(e.value[0]), np.asarray(e.value[1]), e.facts["height"])
            for e in board.all("split")
        ]
        below = len(self.splits) - self.made
        self.rising = Hierarchy(board, self.splits[::-1], below, board.say("head.diameter"))
        # By a cluster's earliest member. Those of the result have their numbers from birth.
        self.colors = np.ones(board.data.n, dtype=int)
        for step, split in enumerate(self.splits):
            born = split.firsts[1]
            self.colors[born] = board.labels[born] if step < self.made else step + 2

    @cached_property
    def d(self) -> Floats:
        return worked_matrix(self.board)

    def members(self, step: int) -> Ints:
        return self.splits[step].members

    def clusters(self, done: int) -> list[Ints]:
        parts = {0: np.arange(self.board.data.n)}
        for split in self.splits[:done]:
            parts |= {int(part[0]): np.asarray(part) for part in (split.left, split.right)}
        return [parts[first] for first in sorted(parts)]

    def plots(
        self, done: int, *marks: Mark, splinter: Sequence[int] = (), lit: bool = False
    ) -> list[Plot]:
        """After that many splits. While the next is under way, `splinter` has left already."""
        plane, clusters = self.board.plane, self.clusters(done)
        colors = np.zeros(self.board.data.n, dtype=int)
        for cluster in clusters:
            colors[cluster] = self.colors[cluster[0]]
        if len(splinter):
            split = self.splits[done]
            colors[self.members(done)] = self.colors[split.right[0]]
            colors[list(splinter)] = self.colors[split.left[0]]
        wide = [c for c in clusters if len(c) > 1] if len(clusters) <= MOST_HULLS else []
        hulls = tinted_hulls(plane, f"hulls-{done}", wide, colors)
        top = len(self.splits) - done
        made, grey = range(top, len(self.splits)), np.zeros(len(colors), int)
        tree = self.rising.tree.plot(made, grey, top if lit else None)
        return [plane.plot(hulls, *marks, plane.points(colors)), tree]
