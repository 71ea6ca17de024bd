"""The tree of a hierarchy, whether it grows from the leaves or from the top."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tracer.core.paper import Ints
from tracer.pages import Lines, Mark, Plot, Scale
from tracer.views.board import Board
from tracer.views.pictures.charts import level_line

_MOST_BRANCHES = 300


class Join(NamedTuple):
    """Two clusters, each as its rising members, and the height at which they are one."""

    left: Sequence[int] | Ints
    right: Sequence[int] | Ints
    height: float

    @property
    def members(self) -> Ints:
        return np.sort(np.concatenate([self.left, self.right]))

    @property
    def firsts(self) -> list[int]:
        return sorted((int(self.left[0]), int(self.right[0])))


def leaf_order(joins: Iterable[Join], n: int) -> list[int]:
    """The points in an order in which no branches cross."""
    leaves = {i: [i] for i in range(n)}
    for a, b in (join.firsts for join in joins):
        leaves[a] += leaves.pop(b)
    return [leaf for tree in leaves.values() for leaf in tree]


def merge_joins(board: Board) -> list[Join]:
    """From the events `merge` and `height`."""
    pairs = zip(board.all("merge"), board.all("height"), strict=True)
    return [Join(merge.value[0], merge.value[1], float(h.value)) for merge, h in pairs]


def joins_of(pairs: Iterable[Sequence[int]], heights: Iterable[float]) -> list[Join]:
    """From merges that are each given by the two clusters' earliest members."""
    members: dict[int, Ints] = {}
    joins = []
    for (a, b), height in zip(pairs, heights, strict=True):
        left, right = (members.pop(first, np.array([first], dtype=np.int32)) for first in (a, b))
        members[min(a, b)] = np.sort(np.concatenate([left, right]))
        joins.append(Join(left, right, float(height)))
    return joins


class Dendrogram:
    def __init__(self, board: Board, joins: Sequence[Join], title: str, top: float = 0) -> None:
        """`joins` run from the leaves up. They may stop short of a single root."""
        self.board, self.joins = board, joins
        n = board.data.n
        order = leaf_order(joins, n)
        across, up = np.argsort(order).astype(float), np.zeros(n)
        self.branches = []
        for join in joins:
            a, b = join.firsts
            xs, h = across[[a, a, b, b]], join.height
            self.branches.append(np.column_stack([xs, [up[a], h, h, up[b]]]))
            across[a], up[a] = xs.mean(), h
        names = board.data.named(order) if board.data.nameable else []
        self.x = Scale(-0.6, n - 0.4, ticks=tuple(enumerate(names)))
        self.y = Scale(0, 1.1 * (max([top, *(join.height for join in joins)]) or 1), title)

    def plot(
        self,
        drawn: Iterable[int],
        colors: Ints,
        current: int | None = None,
        cut: float | None = None,
    ) -> Plot:
        """The joins that are `drawn`, each in the colour that `colors` holds for it."""
        old = [i for i in drawn if i != current][-_MOST_BRANCHES:]
        marks: list[Mark] = [
            Lines(f"tree-{len(old)}", [self.branches[i] for i in old], colors[old])
        ]
        if current is not None:
            label = self.board.num.short(self.joins[current].height)
            branch = [self.branches[current]]
            marks.append(Lines(f"branch-{current}", branch, int(colors[current]), [label], "bold"))
        if cut is not None:
            marks.append(level_line("cut", self.x, cut))
        return Plot("tree", self.x, self.y, marks)
