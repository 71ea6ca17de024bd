"""The matrix of distances between clusters, which shrinks as they merge."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tracer.core.events import Event
from tracer.core.paper import Floats, Ints
from tracer.pages import Cell, Table
from tracer.views.board import Board
from tracer.views.pictures.dendrogram import Join
from tracer.views.tables import matrix_table


class Matrix(NamedTuple):
    """The distances between the clusters of one moment, each known by its earliest member."""

    clusters: dict[int, Ints]
    d: Floats

    @classmethod
    def of_points(cls, d: Floats) -> "Matrix":
        return cls({i: np.array([i]) for i in range(len(d))}, d)

    def others(self, a: int) -> list[int]:
        return [c for c in self.clusters if c != a]

    def without(self, gone: Sequence[int] | Ints) -> "Matrix":
        return Matrix({c: own for c, own in self.clusters.items() if c not in gone}, self.d)

    def merged(self, join: Join, linkage: Event | None) -> "Matrix":
        a, b = join.firsts
        after = Matrix(self.without([b]).clusters | {a: join.members}, self.d.copy())
        if linkage:
            after.d[a, after.others(a)] = after.d[after.others(a), a] = linkage.value[0]
        return after

    def _table(self, board: Board, key: str, dress: Callable[[int, int, Cell], Cell]) -> Table:
        """`dress` is given two clusters, the earlier first, and their cell."""
        keys, titles = list(self.clusters), [board.title(c) for c in self.clusters.values()]
        d = self.d[np.ix_(keys, keys)]
        table = matrix_table(board, key, titles, d, lambda i, j, c: dress(keys[j], keys[i], c))
        labels = [Cell(), *(Cell(board.label(c)) for c in self.clusters.values())]
        return replace(table, head=labels[: len(table.head)])

    def updated(self, board: Board, key: str, a: int, dress: Callable[[int, Cell], Cell]) -> Table:
        """`dress` is given the cells of the new cluster `a`, each with its place among `others`."""
        others = self.others(a)

        def own(first: int, second: int, cell: Cell) -> Cell:
            return dress(others.index(first + second - a), cell) if a in (first, second) else cell

        return self._table(board, key, own)

    def closest(self, board: Board, key: str, join: Join) -> Table:
        def dress(a: int, b: int, cell: Cell) -> Cell:
            return replace(cell, strong=True, lit=True) if [a, b] == join.firsts else cell

        return self._table(board, key, dress)
