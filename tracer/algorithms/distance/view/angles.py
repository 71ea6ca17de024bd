"""Cosine, Pearson and Spearman: the angle between two points as they are, centred, or ranked."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tracer.algorithms.distance.view.pair import Pair, profile_plot
from tracer.core import paper
from tracer.core.paper import Floats
from tracer.measures import likeness
from tracer.pages import (
    Cell,
    Formula,
    Frac,
    Lines,
    Page,
    Plot,
    Points,
    Root,
    Scale,
    Sup,
    Table,
    row,
)
from tracer.views.board import Board
from tracer.views.metrics import SYMBOLS
from tracer.views.moments import mean_of
from tracer.views.tables import array_table
from tracer.views.tabulate import Column, Columns
from tracer.views.working import comes_to, squares_sum

_MOST_ARROWS = 12


def _scores(board: Board, i: int) -> Floats:
    """A point's values or, for Spearman, its ranks."""
    x = board.data.values[i]
    if (event := board.find("rank")) is None:
        return np.asarray(x)
    return np.asarray(event.value[i]) if event.axes else likeness.ranks(x)


def _vector(board: Board, i: int) -> Floats:
    x = _scores(board, i)
    if board.metric.name == "cosine":
        return x
    means = board.find("row_mean")
    return paper.minus(x, means.value[i] if means else (len(x) + 1) / 2)


def _mean_working(board: Board, i: int) -> Formula:
    return mean_of(board, board.data.names[i], board.data.values[i], board.one("row_mean").value[i])


def _length_working(board: Board, i: int) -> Formula:
    u, num = _vector(board, i), board.num
    name = board.point(i) + ("" if board.metric.name == "cosine" else "′")
    square, length = float(u @ u), num.equals(board.one("length").value[i])
    terms = num.sign(*u), Root(squares_sum(num, u, 6))
    return row(f"|{name}|", *terms, num.sign(square, *u), Root(num.operand(square)), length)


def shared_pages(board: Board) -> Iterator[Page]:
    data, say, name = board.data, board.say, board.metric.name
    if ranks := board.find("rank"):
        ranked = array_table(board, "ranks", say("head.point"), (data.names, data.columns), ranks)
        few = range(min(data.n, 6))
        plot = profile_plot(
            data, few, np.array([_scores(board, i) for i in few]), say("event.rank")
        )
        narration = say.together(
            say("ranks.all"), say("ranks.tied" if board.find("length") else "ranks.untied")
        )
        yield Page(
            say("ranks.heading"), narration, tables=[ranked.whole()], plots=[plot], stage="prepare"
        )
    if not (lengths := board.find("length")):
        return
    means, as_given = board.find("row_mean"), name == "cosine"
    table = Columns(
        board,
        "lengths",
        data.n,
        Column("point", data.names),
        *([Column("mean", means, partial(_mean_working, board))] if means else []),
        Column(
            "place" if as_given else "centered",
            lambda i: board.num.vector(_vector(board, i), as_given),
        ),
        Column("length", lengths, partial(_length_working, board)),
    ).whole()
    lines = [_mean_working(board, 0)] if means else []
    lines += [_length_working(board, i) for i in range(min(data.n, 2 - len(lines)))]
    yield Page(
        say("lengths.heading"),
        say(f"lengths.{name}", mean=board.num.short((len(data.columns) + 1) / 2)),
        formulas=lines,
        tables=[table],
        plots=lambda: [_vectors(board)] if as_given and len(data.columns) == 2 else [],
        stage="prepare",
        continues=True,
    )


def _vectors(board: Board) -> Plot:
    plane, origin = board.plane, board.plane.place(np.zeros((1, 2)))
    arrows = [np.vstack([origin, place]) for place in plane.xy[:_MOST_ARROWS]]
    return plane.plot(Lines("vectors", arrows, 1, arrow=True), plane.points())


def similarity_working(pair: Pair) -> Formula:
    board, num = pair.board, pair.board.num
    symbol, s = SYMBOLS[board.metric.name], pair.one("similarity").value
    if squares := pair.find("rank_squares"):
        m = len(pair.a)
        ratio = Frac(f"6 × {num.operand(squares.value)}", row(f"{m} × ({m}", Sup("2"), " − 1)"))
        return row(symbol, " = 1 − ", ratio, num.equals(s))
    product, lengths = pair.one("product").value, board.one("length").value[[pair.i, pair.j]]
    ratio = Frac(num.operand(product), " × ".join(map(num.operand, lengths)))
    return row(symbol, comes_to(num, [product, *lengths], ratio, s))


def pair_page(board: Board, i: int, j: int) -> Page:
    pair, say, num, name = Pair(board, i, j), board.say, board.num, board.metric.name
    s = pair.one("similarity").value
    if name == "cosine":
        degrees = np.degrees(np.arccos(s))
        narration = say("pair.angle", angle=num.short(degrees), **pair.facts)
        plot = _angle_plot(pair, np.arccos(s))
    else:
        trend = "none" if s == 0 else "together" if s > 0 else "opposed"
        narration = say(f"pair.{trend}", s=num.short(s), **pair.facts)
        values = np.array([_scores(board, i), _scores(board, j)])
        plot = profile_plot(
            board.data, (i, j), values, say("event.rank") if name == "spearman" else ""
        )
    lines = [row(similarity_working(pair), ",    ", pair.complement())]
    return Page(
        pair.heading, narration, formulas=lines, tables=lambda: [_products(pair)], plots=[plot]
    )


def _products(pair: Pair) -> Table:
    """Column by column: the products of the two vectors, or the squared gaps between ranks."""
    board, columns = pair.board, pair.board.data.columns
    if event := pair.find("rank_squares"):
        u, v = _scores(board, pair.i), _scores(board, pair.j)
        terms, titles = (u - v) ** 2, [*pair.names, board.say("head.rank_gap")]
    else:
        u, v, event = _vector(board, pair.i), _vector(board, pair.j), pair.one("product")
        prime = "" if board.metric.name == "cosine" else "′"
        terms, titles = u * v, [*(name + prime for name in pair.names), board.say("head.product")]
    count = len(columns) if len(columns) <= 20 else 8
    values = np.column_stack([u, v, terms])[:count]
    num = board.num.column(values)
    rows = [
        [Cell(columns[k]), *(board.number_cell(x, num=num) for x in values[k])]
        for k in range(count)
    ]
    if count < len(columns):
        rows.append([Cell("…")] * 4)
    summed = board.number_cell(event.value, event.id(), num=num, strong=True)
    rows.append([*board.heads("total"), Cell(), Cell(), summed])
    head = [Cell(board.say("columns.head.column")), *map(Cell, titles)]
    return Table(f"products-{pair.i}-{pair.j}", head, rows, len(rows) - 1)


def _angle_plot(pair: Pair, angle: float) -> Plot:
    """Any two vectors lie in a plane, so the angle is drawn true whatever the dimension."""
    board, flat = pair.board, len(pair.a) == 2
    if flat:
        tips, titles, title = np.array([pair.a, pair.b]), board.data.columns, ""
    else:
        lengths = np.linalg.norm([pair.a, pair.b], axis=1)
        tips = np.array([[1, 0], [np.cos(angle), np.sin(angle)]]) * lengths[:, None]
        titles, title = ("", ""), board.say("own_plane")
    start, end = np.arctan2(tips[:, 1], tips[:, 0])
    turn = np.linspace(start, start + (end - start + np.pi) % (2 * np.pi) - np.pi, 31)
    arc = np.column_stack([np.cos(turn), np.sin(turn)]) * 0.45 * np.hypot(*tips.T).min()
    corners = np.vstack([tips, arc, [0, 0]])
    low, high = corners.min(axis=0), corners.max(axis=0)
    reach = np.maximum(high - low, 0.6 * (high - low).max()) / 2 + 0.16 * (high - low).max()
    x, y = (
        Scale((low + high)[k] / 2 - reach[k], (low + high)[k] / 2 + reach[k], titles[k])
        for k in (0, 1)
    )
    colors = np.array([1, 2])
    marks: list[Lines | Points] = [
        Lines(
            "vectors", [np.array([[0, 0], tip]) for tip in tips], colors, style="bold", arrow=True
        ),
        Lines("arc", [arc], 0, [f"θ{board.num.equals(np.degrees(angle))}°"]),
        Points("tips", tips, colors, pair.names, "small"),
    ]
    return Plot("angle", x, y, marks, True, title)
