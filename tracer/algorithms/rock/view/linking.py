"""Before ROCK merges: the baskets, their similarities, their neighbours and their links."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from tracer.algorithms.rock.view.graph import edges
from tracer.core.events import Event
from tracer.pages import Cell, Formula, Frac, Lines, Page, Table, row
from tracer.views.board import Board
from tracer.views.spokes import spokes
from tracer.views.tables import matrix_table
from tracer.views.tabulate import Column, Columns


def _items(board: Board, held: np.ndarray, most: int = 8) -> str:
    items = [board.data.columns[j] for j in np.flatnonzero(held)]
    return "{" + ", ".join(items if len(items) <= most else [*items[: most - 2], "…"]) + "}"


def basket_page(board: Board) -> Page:
    data, say = board.data, board.say
    items = Column("items", lambda p: _items(board, data.values[p]))
    table = Columns(board, "data", data.n, Column("point", data.names), items).whole()
    story = say.together(say("baskets", n=data.n, items=len(data.columns)), say("goal"))
    plots = [board.plane.plot(board.plane.points())]
    note = say(f"self.{board.options['neighbors']}")
    if any("=" in item for item in data.columns):
        note = say.together(say("categories"), note)
    return Page(say("data.heading"), story, tables=[table], plots=plots, note=note)


def _table(board: Board, event: Event, working: Callable[[int, int], Formula], upto: int) -> Table:
    def dress(i: int, j: int, cell: Cell) -> Cell:
        filled = replace(cell, id=event.id(i, j), working=partial(working, i, j))
        return replace(filled, muted=not cell.value) if i <= upto else Cell()

    table = matrix_table(board, event.name, board.data.names, event.value, dress)
    rows = [[*cells[: i + 1], Cell(), *cells[i + 2 :]] for i, cells in enumerate(table.rows)]
    return replace(table, rows=rows, focus=upto if board.detail == "cell" else None)


def _rows(board: Board) -> range:
    """Those that get a page: every one, or the last, with the table full."""
    return range(1 if board.detail == "cell" else max(board.data.n - 1, 1), board.data.n)


def _telling(event: Event, i: int) -> list[int]:
    """The columns of a row that are worth working out: the greatest first."""
    return list(np.argsort(-event.value[i, :i], kind="stable")[:2].tolist())


def similarity_pages(board: Board) -> Iterator[Page]:
    event, say, plane = board.one("similarity"), board.say, board.plane
    x, names = board.data.values > 0, board.data.names

    def working(i: int, j: int) -> Formula:
        name, shared, union = f"sim({names[i]}, {names[j]})", x[i] & x[j], x[i] | x[j]
        if not union.any():
            return row(name, " = 1")
        sets = Frac(f"|{_items(board, shared, 6)}|", f"|{_items(board, union, 6)}|")
        counts = Frac(str(shared.sum()), str(union.sum()))
        return row(name, " = ", sets, " = ", counts, board.num.equals(event.value[i, j]))

    def page(i: int) -> Page:
        told = _telling(event, i)
        lengths, xy = event.value[i, told], plane.xy
        lines = spokes(board, f"similar-{i}", xy[i], xy[told], 0, lengths, straight=True)
        by_row = say("similarity.row", point=board.point(i)) if board.detail == "cell" else ""
        return Page(
            say("similarity.heading"),
            say.together(say("similarity.rule") if i == _rows(board)[0] else "", by_row),
            formulas=lambda: [working(i, j) for j in told],
            tables=lambda: [_table(board, event, working, i)],
            plots=lambda: [plane.plot(lines, plane.points(), plane.ring(i))],
            stage="neighbors",
        )

    return map(page, _rows(board))


def neighbor_page(board: Board) -> Page:
    say, plane, data = board.say, board.plane, board.data
    story = say("neighbors.story", theta=board.num.given(board.options["theta"]))
    if event := board.find("neighbors"):
        near, more = Column("neighbors", event), say("neighbors.lines")
    else:
        degrees = np.asarray(board.one("degrees").value)
        near = Column("neighbors", degrees)
        more = say("neighbors.degrees", mean=board.num.short(float(degrees.mean())))
    point, most = Column("point", data.names), data.n if event else 10
    return Page(
        say("neighbors.heading"),
        say.together(story, more),
        tables=lambda: [Columns(board, "neighbors", data.n, point, near, most=most).whole()],
        plots=lambda: [plane.plot(edges(board), plane.points())],
        stage="neighbors",
    )


def link_pages(board: Board) -> Iterator[Page]:
    event, say, plane = board.one("links"), board.say, board.plane
    near, names, lines = board.one("neighbors").value, board.data.names, edges(board)

    def common(i: int, j: int) -> list[int]:
        return sorted({*near[i]} & {*near[j]})

    def working(i: int, j: int) -> Formula:
        shared = board.in_formula(common(i, j))
        return f"link({names[i]}, {names[j]}) = |{shared}| = {event.value[i, j]}"

    def page(i: int) -> Page:
        j = _telling(event, i)[0]
        paths = [plane.xy[[i, q, j]] for q in common(i, j)]
        marks = lines, Lines(f"paths-{i}", paths, 1, style="bold"), plane.points(), plane.ring(i, j)
        pair = {"a": board.point(i), "b": board.point(j)}
        story = say.together(
            say("links.rule") if i == _rows(board)[0] else "",
            say("links.pair", n=len(paths), **pair) if paths else say("links.none", **pair),
        )
        return Page(
            say("links.heading"),
            story,
            formulas=lambda: [working(i, j) for j in _telling(event, i)],
            tables=lambda: [_table(board, event, working, i)],
            plots=lambda: [plane.plot(*marks)],
            stage="links",
        )

    return map(page, _rows(board))
