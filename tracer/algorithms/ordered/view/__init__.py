"""The walkthrough of Fisher's optimal partition: diameters, least losses, and the way back."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from tracer.algorithms.ordered.view.series import Span, diameters_of, series_plots, spans_of
from tracer.algorithms.ordered.view.tables import HandTables
from tracer.core import paper
from tracer.pages import Lines, Page, Plot, Points, Scale
from tracer.views.board import Board, sample
from tracer.views.common import data_page, result_page
from tracer.views.tabulate import Column, Columns

_MOST_CUTS = 12


def pages(board: Board) -> Iterator[Page]:
    say, k = board.say, board.options["k"]
    opening = data_page(board, say("goal", k=k))
    yield opening.but(plots=lambda: series_plots(board, []), note=_clock(board))
    tables = HandTables(board, event) if (event := board.find("diameter")) else None
    if tables:
        yield from tables.diameter_pages()
        for runs in range(2, k + 1):
            lasts = range(runs - 1, board.data.n)[0 if board.detail == "cell" else -1 :]
            yield from (tables.loss_page(runs, last) for last in lasts)
    if k > 1:
        yield _curve_page(board)
    spans = spans_of(board.labels)
    for step in sample(k - 1, _MOST_CUTS):
        yield _cut_page(board, tables, spans, k - step)
    diameters = diameters_of(board, board.labels)
    column = say("head.diameter"), lambda cluster: board.number_cell(diameters[cluster - 1])
    story = say("final_cost", cost=board.num.short(board.result["cost"]))
    yield result_page(board, story, series_plots(board, spans), column)


def _clock(board: Board) -> str:
    """A series usually comes with a column of years or months, which is seldom meant to count."""
    data = board.data
    if data.n < 4 or len(data.columns) < 2 or board.options["columns"]:
        return ""
    steps = paper.minus(data.values[1:], data.values[:-1])
    even = np.flatnonzero(paper.equal(steps, steps[0]).all(axis=0) & (steps[0] > 0))
    return board.say("clock", column=data.columns[even[0]]) if even.size else ""


def _curve_page(board: Board) -> Page:
    say, losses = board.say, np.asarray(board.one("losses").value, dtype=float)
    k, num = len(losses), board.num.column(losses)
    columns = Column("count", lambda i: i + 1), Column("loss", losses, num=num)
    table = Columns(board, "curve", range(k), *columns).whole(k - 1)
    xy = np.column_stack([np.arange(1, k + 1), losses])
    ticks = tuple((float(c), str(c)) for c in range(1, k + 1, math.ceil(k / 10)))
    top = losses.max() or 1
    x = Scale(0.5, k + 0.5, say("head.count"), ticks)
    y = Scale(-0.05 * top, 1.1 * top, say("head.loss"))
    plot = Plot("curve", x, y, [Lines("curve", [xy]), Points("losses", xy)])
    note = "" if board.data.by_hand else say("curve.left_out")
    return Page(
        say("curve.heading"),
        say("curve.story"),
        tables=[table],
        plots=[plot],
        stage="loss",
        note=note,
    )


def _cut_page(board: Board, tables: HandTables | None, spans: Sequence[Span], runs: int) -> Page:
    say, k = board.say, len(spans)
    first, last = spans[runs - 1]
    points = {"first": first, "last": last, "before": first - 1}
    facts = {name: board.point(point) for name, point in points.items()}
    story = say.together(
        say("cut.story", runs=runs, cluster=board.cluster(runs), **facts),
        say("cut.rest" if runs == 2 else "cut.next", runs=runs - 1, **facts),
    )
    lit = [(c, spans[c - 1][1]) for c in range(k, runs - 1, -1)]
    shown = 1 if runs == 2 else runs
    return Page(
        say("cut.heading"),
        story,
        formulas=lambda: [tables.best_working(last, runs)] if tables else [],
        tables=lambda: [tables.losses((k, board.data.n - 1), lit)] if tables else [],
        plots=lambda: series_plots(board, spans[shown - 1 :], shown),
        stage="cut",
        about=tuple(range(0 if runs == 2 else first, last + 1)),
    )
