"""CLIQUE's search for dense units, one dimension more at a time."""

import itertools
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from tracer.algorithms.clique.units import Unit, columns_of, projections, unit_name
from tracer.core.events import Event
from tracer.pages import Areas, Cell, Formula, Mark, Page, Plot, Scale, Table, Texts, row
from tracer.steps.grid import Grid
from tracer.views.board import MOST_ROWS, Board
from tracer.views.families.grids import GridPicture, drawn_edges, interval, scale
from tracer.views.pictures.charts import box, level_line
from tracer.views.tabulate import Column, Columns


class Tried(NamedTuple):
    """A candidate, with the ids of its answers. One that was pruned has no count."""

    unit: Unit
    n: int | None = None
    dense: bool = False
    ids: tuple[str, str] = ("", "")

    @property
    def cell(self) -> list[int]:
        return [i for _, i in self.unit]


def _units(event: Event) -> list[Unit]:
    return [tuple(map(tuple, unit)) for unit in event.facts["units"]]


def subspace_name(board: Board, columns: Sequence[int]) -> str:
    return " × ".join(board.data.columns[j] for j in columns)


def most_subspaces(board: Board) -> int:
    """How many subspaces of one dimensionality get pages."""
    if len(board.data.columns) > 4 and board.detail != "cell":
        return 1
    return 4 if board.detail == "round" else 10


class UnitSearch:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.grid = Grid(board.data.values, board.options["intervals"])
        self.places = self.grid.locate()
        self.density = board.num.given(board.options["density"])
        self.dense: set[Unit] = set()

    def pages(self) -> Iterator[Page]:
        board, most = self.board, most_subspaces(self.board)
        for k in range(1, len(board.data.columns) + 1):
            tried = self._tried(k)
            self.dense |= {t.unit for t in tried if t.dense}
            spaces = [list(g) for _, g in itertools.groupby(tried, lambda t: columns_of(t.unit))]
            fullest = sorted(spaces, key=lambda s: -sum(t.n or 0 for t in s if t.dense))[:most]
            skipped = board.say("skipped", shown=most, n=len(spaces)) if len(spaces) > most else ""
            for space in sorted(fullest, key=lambda s: columns_of(s[0].unit)):
                if k == 1:
                    yield self._column(space, skipped)
                else:
                    yield from self._subspace(space, skipped)

    def _tried(self, k: int) -> list[Tried]:
        kept, counts, dense = (self.board.find(e, dimensions=k) for e in ("kept", "count", "dense"))
        found = {unit: Tried(unit) for unit in _units(kept)} if kept else {}
        if counts and dense:
            for i, unit in enumerate(_units(counts)):
                ids = (counts.id(i), dense.id(i)) if self.board.data.small else ("", "")
                found[unit] = Tried(unit, int(counts.value[i]), bool(dense.value[i]), ids)
        return list(found.values())

    def _column(self, tried: list[Tried], skipped: str) -> Page:
        board, say, column = self.board, self.board.say, tried[0].unit[0][0]
        name, dense = board.data.columns[column], sum(t.dense for t in tried)
        cutting = say("line.cut", column=name, n=len(tried))
        story = say.together(cutting, say("line.dense", n=dense, density=self.density))
        return Page(
            say("line.heading", column=name),
            story,
            formulas=lambda: [self._working(max(tried, key=lambda t: t.n or 0))],
            tables=lambda: [self._table(tried)],
            plots=lambda: [self._histogram(column, tried)],
            stage="line",
            round=1,
            note=skipped or say("line.note"),
        )

    def _histogram(self, column: int, tried: list[Tried]) -> Plot:
        x = scale(self.board, self.grid, column)
        counts = np.array([t.n for t in tried], dtype=float)
        edges, threshold = drawn_edges(self.grid, column), self.board.options["density"]
        bars = [box(edges[i], edges[i + 1], 0, n) for i, n in enumerate(counts)]
        colors = np.array([int(t.dense) for t in tried])
        marks: list[Mark] = [
            Areas("bars", bars, colors, fill=0.45, edge="thin"),
            level_line("threshold", x, threshold),
        ]
        if len(tried) <= 16:
            tops = np.column_stack([(edges[:-1] + edges[1:]) / 2, counts])
            marks.append(Texts("counts", tops, [str(t.n) for t in tried], colors, "above"))
        top = max(counts.max(), threshold)
        ticks = tuple((n, str(n)) for n in range(int(top) + 1)) if top <= 8 else None
        y = Scale(0, top * 1.15, self.board.say("head.count"), ticks)
        return Plot(f"column-{column}", x, y, marks)

    def _subspace(self, tried: list[Tried], skipped: str) -> Iterator[Page]:
        board, say, columns = self.board, self.board.say, columns_of(tried[0].unit)
        picture, k = GridPicture(board, self.grid, columns), len(columns)
        heading = say("space.heading", subspace=subspace_name(board, columns))
        counted, pruned = [t for t in tried if t.n is not None], [t for t in tried if t.n is None]
        dense, note = [t for t in counted if t.dense], say.together(skipped, picture.note)
        boxes = picture.cells("candidates", [t.cell for t in counted], fill=0.06, edge="dashed")
        joining = say("space.joined", n=len(tried))
        page = partial(Page, heading, round=k, note=note)
        if board.detail != "round" or not counted:
            yield page(
                say.together(joining, say("space.pruned", n=len(pruned)) if pruned else ""),
                formulas=lambda: [self._origin(t) for t in counted[:1] + pruned[:1]],
                tables=lambda: [self._table(tried, filled=False)],
                plots=lambda: [picture.plot(*self._strips(picture, tried), boxes)],
                stage="join",
            )
            joining = ""
        if counted:
            cells, counts = [t.cell for t in dense], [t.n for t in dense]
            lit = picture.cells("dense", cells, 1, counts, fill=0.25, edge="solid")
            tally = say("space.dense", n=len(dense), density=self.density)
            told = dense[:1] + [t for t in counted if not t.dense][:1]
            yield page(
                say.together(joining, say("space.count"), tally),
                formulas=lambda: [self._working(t) for t in told],
                tables=lambda: [self._table(tried)],
                plots=lambda: [picture.plot(boxes, lit)],
                stage="count",
            )

    def _strips(self, picture: GridPicture, tried: list[Tried]) -> Iterator[Areas]:
        """In a plane, the candidates lie where the dense intervals of its two columns cross."""
        if len(tried[0].unit) == 2:
            a, b = (int(self.grid.sizes[j]) - 1 for j in columns_of(tried[0].unit))
            across, up = (sorted({t.cell[axis] for t in tried}) for axis in (0, 1))
            yield Areas("across", [picture.box((i, 0), (i, b)) for i in across], 1, fill=0.13)
            yield Areas("up", [picture.box((0, i), (a, i)) for i in up], 1, fill=0.13)

    def _origin(self, tried: Tried) -> Formula:
        """The two units that were joined, and the projection that rules the candidate out."""
        name, unit = partial(unit_name, self.board.data), tried.unit
        text = f"{name(unit[:-1])}  +  {name((*unit[:-2], unit[-1]))}  →  {name(unit)}"
        sparse = [part for part in projections(unit) if part not in self.dense]
        return row(text, self.board.say("space.but", unit=name(sparse[0])) if sparse else "")

    def _working(self, tried: Tried) -> Formula:
        inside = np.all([self.places[:, j] == i for j, i in tried.unit], axis=0)
        members = self.board.in_formula(np.flatnonzero(inside))
        test = f"{tried.n} {'>' if tried.dense else '≤'} {self.density}"
        return f"{unit_name(self.board.data, tried.unit)}: |{members}| = {test}"

    def _table(self, tried: list[Tried], filled: bool = True) -> Table:
        board, say, columns = self.board, self.board.say, columns_of(tried[0].unit)

        def title(axis: int, t: Tried) -> Cell:
            column, i = t.unit[axis]
            where = interval(board, self.grid, column, i, i) if len(columns) == 1 else ""
            return Cell(f"[{i + 1}]", aside=where, muted=t.n is None)

        def count(t: Tried) -> Cell:
            if t.n is None or not filled:
                return Cell(say("word.pruned") if t.n is None else "", muted=True)
            return Cell(str(t.n), t.n, id=t.ids[0], working=partial(self._working, t))

        return Columns(
            board,
            f"units-{columns}",
            # Of many candidates, the dense ones matter most.
            tried if len(tried) <= 12 else sorted(tried, key=lambda t: not t.dense),
            *(
                Column(Cell(board.data.columns[j]), partial(title, i))
                for i, j in enumerate(columns)
            ),
            Column("count", count),
            Column(
                "dense",
                lambda t: t.dense if filled and t.n is not None else None,
                self._working,
                cluster=lambda t: int(t.dense),
                strong=lambda t: t.dense,
                id=lambda t: t.ids[1],
            ),
            most=MOST_ROWS,
        ).whole()
