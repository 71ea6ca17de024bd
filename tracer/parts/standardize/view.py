"""Pages on z-scores: why the columns are standardised, and each value worked out."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tracer.core import paper
from tracer.core.paper import quotient
from tracer.pages import Formula, Frac, Page, Var, row
from tracer.views.board import Board
from tracer.views.common import data_page
from tracer.views.moments import moments_pages, own_axes
from tracer.views.pictures.plane import Plane
from tracer.views.tables import array_table
from tracer.views.working import comes_to


def pages(board: Board) -> Iterator[Page]:
    data, say, num = board.data, board.say, board.num
    means, spreads = (np.asarray(board.one(f"z_{key}").value) for key in ("mean", "deviation"))
    scores = board.one("z_score")
    yield data_page(board, _why_standardize(board, spreads))
    yield from moments_pages(board, "z")

    def working(i: int, j: int) -> Formula:
        x, opening = data.values[i, j], row(Var("z"), f"({data.names[i]}, {data.columns[j]})")
        if not spreads[j]:
            return row(opening, " = 0")
        ratio = Frac(num.difference(x, means[j]), num.operand(spreads[j]))
        return row(opening, comes_to(num, [x, means[j], spreads[j]], ratio, scores.value[i][j]))

    table = array_table(
        board, "z-scores", say("head.point"), (data.names, data.columns), scores, working
    )
    after = replace(data, values=quotient(paper.minus(data.values, means), spreads))
    plane = Plane(after, say, own_axes(board))
    first = range(min(len(data.columns), 2))
    by_row = board.detail == "cell" and data.n <= 6
    rows = range(data.n if by_row else 1)
    for i in rows:
        told = say("row", point=board.point(i)) if by_row else say("all")
        ring = [plane.ring(i)] if by_row else []
        yield Page(
            say("scores"),
            say.together(told, say("done") if i == rows[-1] else ""),
            formulas=[working(i, j) for j in first],
            tables=[table.upto(i if by_row else None)],
            plots=[plane.plot(plane.points(), *ring, title=say("after"))],
            note="" if spreads.all() else say("constant"),
        )


def _why_standardize(board: Board, spreads: paper.Floats) -> str:
    widest, others = int(spreads.argmax()), np.count_nonzero(spreads) - 1
    share = float(spreads[widest] ** 2 / (np.sum(spreads**2) or 1))
    if others < 1 or share < 0.7:
        return board.say("why")
    percent = f"{np.floor(share * 1000) / 10:g}%"
    return board.say("dominated", column=board.data.columns[widest], share=percent)
