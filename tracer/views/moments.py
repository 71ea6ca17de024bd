"""Pages on the columns: their means and standard deviations."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from tracer.core.events import Event
from tracer.core.paper import Floats
from tracer.measures.columns import divisor
from tracer.pages import Cell, Centers, Formula, Frac, Lines, Page, Plot, Root, Sup, Var, row
from tracer.views.board import Board
from tracer.views.pictures.plane import Plane
from tracer.views.tabulate import Column, Columns
from tracer.views.working import averaged, comes_to, series


def own_axes(board: Board) -> list[str]:
    """Columns to draw, for steps that are about the columns themselves."""
    asked = board.options["axes"] or []
    known = {column.casefold() for column in board.data.columns}
    if asked and all(name.casefold() in known or name.isdecimal() for name in asked):
        return list(asked)
    return list(board.data.columns[:2])


def mean_of(board: Board, title: str, x: Floats, mean: float) -> Formula:
    """The working for the mean of the column or the row of that title."""
    return row(board.say("columns.mean_of", column=title), averaged(board.num, x, mean, 8))


def column_mean_working(board: Board, means: Event, j: int) -> Formula:
    return mean_of(board, board.data.columns[j], board.data.values[:, j], means.value[j])


def moments_pages(board: Board, prefix: str, stage: str = "") -> Iterator[Page]:
    """Each column's mean and standard deviation."""
    data, say, num, kind = board.data, board.say, board.num, board.options["deviation"]
    means, spreads = board.one(f"{prefix}_mean"), board.one(f"{prefix}_deviation")

    def spread_working(j: int) -> Formula:
        x, mean = data.values[:, j], means.value[j]
        terms = series(" + ", x, lambda v: row(f"({num.difference(v, mean)})", Sup("2")), 3)
        below = f"{data.n} − 1" if divisor(data.n, kind) < data.n else str(data.n)
        opening = row(Var("s" if kind == "sample" else "σ"), f"({data.columns[j]})")
        return row(
            opening, comes_to(num, [mean, *x[:3]], Root(Frac(terms, below)), spreads.value[j])
        )

    size, mean_working = len(data.columns), partial(column_mean_working, board, means)
    head = {key: Cell(say(f"columns.head.{key}")) for key in ("column", "mean", "deviation")}
    table = Columns(
        board,
        f"{prefix}-moments",
        size,
        Column(head["column"], data.columns, given=True),
        Column(head["mean"], means, mean_working, num=board.num),  # each row has its own unit
        Column(head["deviation"], spreads, spread_working, num=board.num),
    )
    plot = _spread_plot(board, Plane(data, say, own_axes(board)), means, spreads)
    page = partial(
        Page, say("columns.moments"), plots=[plot], stage=stage, note=say(f"columns.note.{kind}")
    )
    one_by_one = board.detail == "cell" and size <= 6
    for j in range(size if one_by_one else 1):
        narration = say("columns.each")
        if one_by_one:
            key = "columns.one" if np.ptp(data.values[:, j]) else "columns.constant"
            facts = {"mean": num.short(means.value[j]), "spread": num.short(spreads.value[j])}
            narration = say(key, column=data.columns[j], **facts)
        working = [mean_working(j), spread_working(j)]
        yield page(narration, formulas=working, tables=[table.upto(j if one_by_one else None)])


def _spread_plot(board: Board, plane: Plane, means: Event, spreads: Event) -> Plot:
    middle, reach = plane.place(means.value), np.diag(np.asarray(spreads.value) @ plane.basis)
    arms = [np.array([middle - arm, middle + arm]) for arm in reach if arm.any()]
    plane.make_room(np.vstack([middle, *arms]))
    lines, mean = Lines("spread", arms, 1, style="dashed"), Centers("mean", middle[None], 1)
    legend = [(replace(lines, paths=[]), board.say("columns.spread"))]
    return plane.plot(lines, plane.points(), mean, legend=legend)
