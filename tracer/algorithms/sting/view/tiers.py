"""One level of STING's hierarchy: its statistics, their working, and its picture."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from tracer.algorithms.sting.hierarchy import Level, Statistics
from tracer.core.events import Event
from tracer.pages import Formula, Frac, Plot, Root, Sub, Sup, Var, row
from tracer.steps.grid import Grid
from tracer.views.board import Board
from tracer.views.families.grids import GridPicture
from tracer.views.tabulate import Column, Columns
from tracer.views.working import series

_EVENTS = ("count", "mean", "std", "min", "max")


class Tier:
    """`below` is the next level down; under the bottom level are the points."""

    def __init__(self, board: Board, level: Level, below: "Tier | None") -> None:
        self.board, self.level, self.below, self.number = board, level, below, level.number
        self.events = [board.one(name, level=level.number) for name in _EVENTS]
        self.stats = Statistics(*(np.asarray(event.value) for event in self.events))
        self.test = board.one("relevant", level=level.number)
        self.relevant, self.names = np.asarray(self.test.value), self.test.axes[0].keys
        self.grid = Grid(board.data.values, 2 ** (level.number - 1))
        self.picture = GridPicture(board, self.grid, range(len(board.data.columns)))
        self.title = board.say("level", level=level.number)

    def children(self, i: int) -> list[int]:
        return np.flatnonzero(self.level.parents == i).tolist()

    @cached_property
    def table(self) -> Columns:
        """Of many columns, only the counts and means fit."""
        board, (count, mean, std, low, high) = self.board, self.events

        def extreme(event: Event) -> Column:
            return Column(
                event.name, event, text=lambda i: board.num.vector(event.value[i], given=True)
            )

        spread = [Column("std", std, self.std), extreme(low), extreme(high)]
        return Columns(
            board,
            f"level-{self.number}",
            len(self.names),
            Column("cell", self.names, given=True),
            Column("count", count, self.count, strong=True),
            Column("mean", mean, self.mean),
            *(spread if len(board.data.columns) <= 2 else []),
        )

    def count(self, i: int) -> Formula:
        children, n = self.children(i), self.stats.n[i]
        if self.below is None:
            return row(Var("n"), f" = |{self.board.in_formula(children)}| = {n}")
        terms = series(" + ", self.below.stats.n[children], str)
        return row(Var("n"), " = ", terms, f" = {n}" if len(children) > 1 else "")

    def mean(self, i: int) -> Formula:
        """In the first column; the others go the same way."""
        num, below = self.board.num, self.below

        def term(c: int) -> str:
            if below is None:
                return num.term(self.board.data.values[c, 0])
            return f"{below.stats.n[c]} × {num.term(below.stats.mean[c, 0])}"

        ratio = Frac(series(" + ", self.children(i), term, 6), str(self.stats.n[i]))
        sign = self._sign(i)
        return row(self._symbol("m"), sign, ratio, num.equals(self.stats.mean[i, 0], after=sign))

    def std(self, i: int) -> Formula:
        num, below, mean = self.board.num, self.below, self.stats.mean[i, 0]

        def term(c: int) -> Formula:
            own = self.board.data.values[c, 0] if below is None else below.stats.mean[c, 0]
            gap = row(f"({num.difference(own, mean)})", Sup("2"))
            if below is None:
                return gap
            spread = num.factor(below.stats.std[c, 0])
            return row(f"{below.stats.n[c]} × ({spread}", Sup("2"), " + ", gap, ")")

        ratio = Frac(series(" + ", self.children(i), term, 4), str(self.stats.n[i]))
        sign = self._sign(i, mean, *(below.stats.std[self.children(i), 0] if below else ()))
        return row(
            self._symbol("s"), sign, Root(ratio), num.equals(self.stats.std[i, 0], after=sign)
        )

    def _symbol(self, letter: str) -> Formula:
        return row(Var(letter), Sub(self.board.data.columns[0]))

    def _sign(self, i: int, *more: float) -> str:
        means = self.below.stats.mean if self.below else self.board.data.values
        return self.board.num.sign(*means[self.children(i)[:6], 0], *more)

    def plot(self, lit: Sequence[int] = ()) -> Plot:
        """The occupied cells, with those that are being worked out and their children."""
        cells, picture = self.level.cells, self.picture
        marks = [picture.cells("occupied", cells, 0, self.stats.n, fill=0.12)]
        if self.below is not None and lit:
            inside = self.below.level.cells[np.isin(self.level.parents, lit)]
            marks.append(self.below.picture.cells("children", inside, 1, fill=0.15, edge="dashed"))
        marks.append(picture.cells("current", cells[list(lit)], 1, fill=0.12, edge="bold"))
        return picture.plot(*marks, title=self.title)

    def overview(self) -> Plot:
        """The relevant cells alone, to stand beside the other levels."""
        cells = self.picture.cells("relevant", self.level.cells[self.relevant], 1, fill=0.3)
        plot = self.picture.plot(cells, title=self.title)
        points = replace(self.picture.plane.points(), labels=(), style="small")
        return replace(plot, key=f"level-{self.number}", marks=[*plot.marks[:-1], points])
