"""The metrics that add up gaps: the straight line, the city path and the king's move."""

from collections.abc import Iterator

import numpy as np

from tracer.algorithms.distance.view.pair import Pair
from tracer.core import paper
from tracer.core.paper import Floats
from tracer.pages import Areas, Cell, Formula, Frac, Lines, Mark, Page, Plot, Root, Sup, row
from tracer.views.board import Board
from tracer.views.pictures.outlines import ball
from tracer.views.spokes import distance_path
from tracer.views.tables import data_table
from tracer.views.tabulate import Column, Columns
from tracer.views.working import series


def working(pair: Pair) -> list[Formula]:
    """The coordinates put in, then the gaps that they give."""
    board, num, metric = pair.board, pair.board.num, pair.board.metric
    gaps, p, weights = pair.one("gaps").value, metric.p, board.options["weights"]
    spreads = event.value if (event := board.find("column_deviation")) else None
    power: Formula = "" if p in (1, np.inf) else Sup(num.given(p))
    columns = [j for j in range(len(gaps)) if spreads is None or spreads[j]] or [0]

    def weighed(j: int, gap: str) -> Formula:
        weight = "" if weights is None else f"{num.factor(weights[j])} × "
        if spreads is None or not spreads[j]:
            return row(weight, gap, power)
        return row(weight, Frac(row(gap, power), row(num.factor(spreads[j]), power)))

    def opened(j: int) -> Formula:
        gap = num.difference(pair.a[j], pair.b[j])
        return weighed(j, f"({gap})" if p == 2 else f"|{gap}|")

    def rooted(inside: Formula) -> Formula:
        if p == np.inf:
            return row("max(", inside, ")")
        if p == 1 or metric.name == "sqeuclidean":
            return inside
        return Root(inside) if p == 2 else row("(", inside, ")", Sup(f"1/{num.given(p)}"))

    between = ", " if p == np.inf else " + "
    factors = [*(weights or ()), *(() if spreads is None else spreads)]
    first = row(
        pair.symbol,
        num.sign(*pair.a, *pair.b, *factors),
        rooted(series(between, columns, opened, 4)),
    )
    short = series(between, columns, lambda j: weighed(j, num.factor(gaps[j])), 4)
    second = row(num.step_sign(*gaps, *factors), rooted(short)) if len(columns) > 1 or power else ""
    if total := pair.find("power_sum"):
        second = row(
            second, num.step_sign(total.value, *gaps, *factors), rooted(num.operand(total.value))
        )
    second = row(second, num.equals(pair.d))
    return [row(first, second)] if len(columns) <= 2 else [first, row(pair.symbol, second)]


def pair_page(board: Board, i: int, j: int) -> Page:
    pair, say, num = Pair(board, i, j), board.say, board.num
    gaps = pair.one("gaps").value
    facts = pair.facts | {"gaps": num.vector(gaps, given=True).strip("()"), "d": num.short(pair.d)}
    name = board.metric.name
    way = say(f"way.{name if board.options['weights'] is None else 'weighted'}", **facts)
    return Page(
        say("pair.all", metric=say(f"metrics.name.{name}")),
        say.together(say("pair.gaps", n=len(gaps), **facts), way),
        formulas=lambda: working(pair),
        tables=lambda: [data_table(board)],
        plots=lambda: [_plot(pair)],
        note="" if board.plane.faithful else say("projected"),
    )


def _plot(pair: Pair) -> Plot:
    board, plane, metric = pair.board, pair.board.plane, pair.board.metric
    a, b = plane.xy[[pair.i, pair.j]]
    key, marks = f"{pair.i}-{pair.j}", list[Mark]()
    sides = np.abs(paper.minus(a, b))
    if plane.faithful and not plane.line and sides.all():
        corner = np.array([b[0], a[1]])
        legs, labels = [np.array([a, corner]), np.array([corner, b])], map(board.num.given, sides)
        if metric.p == 1:
            marks.append(Lines(f"straight-{key}", [np.array([a, b])], style="dotted"))
            marks.append(Lines(f"legs-{key}", legs, 1, list(labels), "bold"))
            return plane.plot(*marks, plane.points(), plane.ring(pair.i, pair.j))
        marks.append(Lines(f"legs-{key}", legs, 0, list(labels), "dotted"))
    if metric.name == "minkowski" and (outline := ball(plane, metric, pair.d)) is not None:
        marks.insert(0, Areas(f"ball-{key}", [outline + a], 1, fill=0.06, edge="dashed"))
    path = distance_path(plane, metric, a, b)
    marks.append(Lines(f"path-{key}", [path], 1, [board.num.short(pair.d)], "bold"))
    return plane.plot(*marks, plane.points(), plane.ring(pair.i, pair.j))


def units_pages(board: Board) -> Iterator[Page]:
    """Why to standardise: a change of unit changes every plain Euclidean distance."""
    data, say, pairs = board.data, board.say, board.arguments["worked"][:6]
    spreads = np.asarray(board.one("column_deviation").value)
    if np.count_nonzero(spreads) < 2:
        return
    widest = int(paper.greatest(spreads)[0])
    column, scale = data.columns[widest], np.where(np.arange(len(spreads)) == widest, 100.0, 1)

    def euclidean(aside: str, unit: Floats | float) -> Column:
        def length(pair: Pair) -> float:
            return float(np.linalg.norm(paper.minus(pair.a, pair.b) / unit))

        return Column(Cell(say("units.plain"), aside=aside), length)

    scaled = Cell(say("units.scaled"), aside=say("units.either"))
    table = Columns(
        board,
        "units",
        [Pair(board, i, j) for i, j in pairs],
        Column("pair", lambda pair: say.listing(pair.names)),
        euclidean(say("units.as_given"), 1),
        euclidean(f"({column} ÷ 100)", scale),
        Column(scaled, lambda pair: pair.d, strong=True, tells=True),
    ).whole()
    yield Page(
        say("units.heading"),
        say("units.why", column=column),
        tables=[table],
        stage="prepare",
        continues=True,
    )
