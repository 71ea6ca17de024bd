"""A table declared by its columns. Ids, numerals, row limits and filling in follow by rule."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from tracer.core.events import Event, Role, Shape
from tracer.core.numerals import Numerals
from tracer.pages import Cell, Formula, Table
from tracer.views.board import Board, rows_shown

BLANK = Cell()


class Column:
    """`head` is a cell, or the key of a heading in the locale's section `head`.

    `source` is an event or a sequence with an item for each row, or else a function of the row.
    An item is a value, a finished cell, None for a blank, an event of one cell, or
    `(event, *index)`. A value is written as its type or its event's shape asks.

    A `given` column stands before its rows are worked. `look` sets any field of the cells, such as
    `strong` or `cluster`, to a value or by a function of the row.
    """

    def __init__(
        self,
        head: str | Cell,
        source: Any,
        working: Callable[[Any], Formula] | None = None,
        *,
        given: bool = False,
        num: Numerals | None = None,
        **look: Any,
    ) -> None:
        self.head, self.source, self.working = head, source, working
        self.given, self.num, self.look = given, num, look

    def item(self, row: Any) -> Any:
        if isinstance(self.source, Event):
            return self.source, row
        return self.source(row) if callable(self.source) else self.source[row]

    def numerals(self, board: Board, rows: Sequence[Any]) -> Numerals:
        items = (item for item in map(self.item, rows) if item is not None)
        cells = (cell_of(board, item) for item in items)
        return board.num.among(c.value for c in cells if isinstance(c.value, float))

    def cell(self, board: Board, row: Any, num: Callable[[], Numerals]) -> Cell:
        """`num` gives the whole column's numerals, which only a small value needs."""
        if (item := self.item(row)) is None:
            return BLANK
        look = {name: how(row) if callable(how) else how for name, how in self.look.items()}
        if self.working:
            look["working"] = partial(self.working, row)
        cell = cell_of(board, item, self.num, **look)
        small = not self.num and isinstance(cell.value, float) and 0 < abs(cell.value) < 0.1
        return cell_of(board, item, num(), **look) if small else cell


class Columns:
    """`rows` are what the columns are asked for, of which the first `most` are shown.

    A count stands for its range, cut short if it is long. No cell is made before a page needs it,
    and the pages of one table share their rows. `foot` is any rows below them, such as a total.
    """

    def __init__(
        self,
        board: Board,
        key: str,
        rows: int | Sequence[Any],
        *columns: Column,
        most: int | None = None,
        title: str = "",
        foot: Sequence[Sequence[Cell]] = (),
    ) -> None:
        if isinstance(rows, int):
            most = most or rows_shown(rows)
            rows = range(rows)
        self.board, self.key, self.columns, self.title = board, key, columns, title
        self.rows, self.foot = rows[:most], foot
        self.left_out = len(rows) - len(self.rows)
        self._num = {c: cache(partial(c.numerals, board, self.rows)) for c in columns}
        self._filled, self._waiting = cache(self._filled_row), cache(self._waiting_row)

    def whole(self, focus: int | None = None) -> Table:
        return self._table([self._filled(i) for i in range(len(self.rows))], focus)

    def upto(self, last: int | None, muted: bool = False) -> Table:
        """As it stands at that row, or whole for None: later rows have only what is given."""
        if last is None:
            return self.whole()
        rows = [
            self._filled(i) if i <= last else self._waiting(i, muted) for i in range(len(self.rows))
        ]
        return self._table(rows, last)

    def _table(self, rows: Sequence[Sequence[Cell]], focus: int | None) -> Table:
        heads = (column.head for column in self.columns)
        head = [self.board.heads(h)[0] if isinstance(h, str) else h for h in heads]
        focus = None if focus == -1 else focus
        return Table(self.key, head, [*rows, *self.foot], focus, self.title, self.left_out)

    def _cell(self, column: Column, i: int) -> Cell:
        return column.cell(self.board, self.rows[i], self._num[column])

    def _filled_row(self, i: int) -> list[Cell]:
        return [self._cell(column, i) for column in self.columns]

    def _waiting_row(self, i: int, muted: bool) -> list[Cell]:
        cells = [self._cell(c, i) if c.given else BLANK for c in self.columns]
        return [replace(c, muted=True) if muted and c is not BLANK else c for c in cells]


def across(
    heads: Sequence[str | Cell],
    event: Event,
    working: Callable[[Any, int], Formula] | None = None,
    **more: Any,
) -> list[Column]:
    """A column for each of an event's own. Functions are given the row and the column."""

    def column(j: int) -> Column:
        def of_row(how: Any) -> Any:
            return (lambda row: how(row, j)) if callable(how) else how

        look = {name: of_row(how) for name, how in more.items()}
        return Column(heads[j], lambda row: (event, row, j), of_row(working), **look)

    return [column(j) for j in range(len(heads))]


def cell_of(board: Board, item: Any, num: Numerals | None = None, **look: Any) -> Cell:
    if isinstance(item, Cell):
        return replace(item, **look) if look else item
    return Cell(**_written(board, num or board.num, item) | look)


def answer_id(event: Event, *index: int) -> str:
    asked = event.role != Role.SHOWN and (event.mask is None or event.mask[index])
    return event.id(*index) if asked else ""


def _written(board: Board, num: Numerals, item: Any) -> dict[str, Any]:
    """The fields of an item's cell."""
    match item:
        case Event():
            return _written(board, num, (item,))
        case (Event() as event, *index):
            value = event.cell(tuple(index))
            return _shaped(board, num, event.shape, value) | {"id": answer_id(event, *index)}
        case str():
            return {"text": item}
        case bool() | np.bool_():
            return _shaped(board, num, Shape.FLAG, item)
        case int() | np.integer():
            return _shaped(board, num, Shape.COUNT, item)
    return _shaped(board, num, Shape.VECTOR if np.ndim(item) else Shape.NUMBER, item)


def _shaped(board: Board, num: Numerals, shape: Shape, value: Any) -> dict[str, Any]:
    match shape:
        case Shape.NUMBER:
            return {
                "text": num.fixed(value),
                "value": float(value) if math.isfinite(value) else None,
            }
        case Shape.VECTOR:
            return {"text": num.vector(value)}
        case Shape.COUNT:
            return {"text": str(int(value)), "value": int(value)}
        case Shape.CLUSTER:
            return {"text": board.group(value), "cluster": int(value), "strong": True}
        case Shape.POINT:
            return {"text": board.data.names[value]}
    return {"text": board.written(shape, value)}
