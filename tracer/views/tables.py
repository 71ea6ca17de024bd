"""Tables of the data, of arrays and of matrices."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tracer.core.events import Event, Shape
from tracer.core.paper import Floats
from tracer.pages import Cell, Formula, Table
from tracer.views.board import Board, rows_shown
from tracer.views.tabulate import BLANK, Column, Columns, across

_MOST_COLUMNS = 12
_FIRST_COLUMNS = 8  # that an array shows, of more than the most
_MORE = Column(Cell("…"), lambda _: "…")


def array_table(
    board: Board,
    key: str,
    corner: str,
    titles: tuple[Sequence[str], Sequence[str]],
    values: ArrayLike | Event,
    working: Callable[[int, int], Formula] | None = None,
) -> Columns:
    """`titles` head the rows and the columns. The values of an event are answers; others, given."""
    array = np.asarray(values.value if isinstance(values, Event) else values, dtype=float)
    names, wide = titles[0], len(titles[1]) > _MOST_COLUMNS
    down = min(len(array), rows_shown(len(names)))
    heads = [*map(Cell, titles[1][: _FIRST_COLUMNS if wide else array.shape[1]])]
    if isinstance(values, Event):
        num = board.num.column(shown := array[:down, : len(heads)])
        if shown.min(initial=0) < 0 and np.median(np.abs(shown)) >= 0.1:
            num = replace(num, strict=True)  # among values of both signs, a tiny one is just near 0
        columns = across(heads, replace(values, value=array, shape=Shape.NUMBER), working, num=num)
    else:
        columns = [_given(board, head, array[:, j]) for j, head in enumerate(heads)]
    first = Column(Cell(corner), names, given=True)
    return Columns(board, key, len(names), first, *columns, *[_MORE] * wide, most=down)


def _given(board: Board, head: Cell, values: Floats) -> Column:
    return Column(head, values, text=lambda i: board.num.given(values.item(i)))


def count_cell(count: int, **look: Any) -> Cell:
    return Cell(str(count), int(count), **look)


def data_table(board: Board, key: str = "data") -> Table:
    data = board.data
    if data.matrix is not None:
        return matrix_table(board, key, data.names, data.matrix)

    def column(name: str, values: Floats) -> Column:
        if name in data.words:
            return Column(Cell(name), lambda i: data.words[name][int(values[i])])
        return _given(board, Cell(name), values)

    columns = [*map(column, data.columns[:_MOST_COLUMNS], data.values.T)]
    columns += [_MORE] * (len(data.columns) > _MOST_COLUMNS)
    return Columns(board, key, data.n, Column("point", data.names), *columns).whole()


def matrix_table(
    board: Board,
    key: str,
    titles: Sequence[str],
    matrix: Floats,
    dress: Callable[[int, int, Cell], Cell] = lambda i, j, cell: cell,
    title: str = "",
    known: Callable[[int, int], bool] = lambda i, j: True,
) -> Table:
    """The lower triangle of a symmetric matrix, blank where it is not yet `known`.

    `dress` may change the cell of row i, column j.
    """
    size = rows_shown(len(titles))
    num = board.num.column(matrix[:size, :size][np.tri(size, k=-1, dtype=bool)])
    as_given = board.data.matrix is not None and board.options["digits"] is None

    def cell(i: int, j: int) -> Cell:
        if j >= i or not known(i, j):
            return Cell("0", 0.0, muted=True) if i == j else BLANK
        made = board.number_cell(matrix[i, j], num=num)
        return dress(i, j, replace(made, text=board.num.given(matrix[i, j])) if as_given else made)

    rows = [[Cell(titles[i]), *(cell(i, j) for j in range(size))] for i in range(size)]
    head = [Cell(), *map(Cell, titles[:size])]
    return Table(key, head, rows, title=title, left_out=len(titles) - size)


def worked_triangle(
    board: Board,
    key: str,
    event: Event,
    working: Callable[[int, int], Formula],
    upto: int,
    title: str = "",
    names: Sequence[str] = (),
) -> Table:
    """An event that holds a number for each pair of points, filled in as far as the row `upto`."""

    def dress(i: int, j: int, cell: Cell) -> Cell:
        return replace(cell, id=event.id(i, j), working=partial(working, i, j))

    table = matrix_table(
        board, key, names or board.data.names, event.value, dress, title, lambda i, _: i <= upto
    )
    return replace(table, focus=upto if upto < board.data.n else None)
