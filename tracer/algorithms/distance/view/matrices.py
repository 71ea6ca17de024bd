"""The matrix as it fills in, and the finished matrices."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from tracer.algorithms.distance.view import counts
from tracer.algorithms.distance.view.pair import Pair, distances
from tracer.core import paper
from tracer.core.paper import Floats
from tracer.measures.metrics import BINARY, Metric
from tracer.pages import Areas, Cell, Formula, Page, Plot, Table, row
from tracer.views.board import Board
from tracer.views.metrics import SYMBOLS, distance_working
from tracer.views.pictures.charts import box
from tracer.views.pictures.plane import Plane
from tracer.views.tables import matrix_table
from tracer.views.tabulate import Column, Columns, answer_id
from tracer.views.working import comes_to

_MOST_NUMBERED = 6
_COLUMNS = (
    "gaps",
    "power_sum",
    "product",
    "rank_squares",
    "chi_square",
    "both",
    "first_only",
    "second_only",
    "neither",
    "similarity",
)


def answers(
    board: Board, name: str, matrix: Floats, title: str = "", done: Sequence[tuple[int, int]] = ()
) -> Table:
    """The matrix of the event of that name, or only its cells `done`, the last in bold."""
    event, data = board.one(name), board.data
    metric = board.metric if name == "distance" else board.arguments["rival"]

    def dress(i: int, j: int, cell: Cell) -> Cell:
        if done and (i, j) == done[-1]:
            cell = replace(cell, strong=True, cluster=1)
        if data.matrix is not None:
            return replace(cell, id=answer_id(event, i, j))
        names = data.names[j], data.names[i]
        working = partial(distance_working, board.num, metric, names, *data.values[[j, i]])
        return replace(cell, id=answer_id(event, i, j), working=working)

    return matrix_table(
        board, name, data.names, matrix, dress, title, lambda i, j: not done or (i, j) in done
    )


def so_far(board: Board, pairs: Sequence[tuple[int, int]]) -> Table:
    done = [(max(pair), min(pair)) for pair in pairs]
    table = answers(board, "distance", np.asarray(distances(board)), done=done)
    return replace(table, focus=done[-1][0])


def rival_working(board: Board, i: int, j: int) -> list[Formula]:
    if (rival := board.arguments["rival"]) is None:
        return []
    pair, num = Pair(board, i, j), board.num
    name = f"{board.say(f'metrics.name.{rival.name}')}:  "
    if rival.name in BINARY and board.metric.name in BINARY:
        s = float(paper.minus(1, d := board.result["versus"][i][j]))
        complement = row(pair.symbol, comes_to(num, [s], f"1 − {num.term(s)}", d))
        return [row(name, counts.coefficient_working(pair, rival.name, s), ",    ", complement)]
    return [row(name, distance_working(num, rival, pair.names, pair.a, pair.b))]


def working_page(board: Board) -> Page:
    """A line for each pair that was worked out."""
    pairs, say = [Pair(board, i, j) for i, j in board.arguments["worked"]], board.say
    names = [name for name in _COLUMNS if all(pair.find(name) for pair in pairs)]

    def column(name: str) -> Column:
        head, events = Cell(say(f"event.{name}")), [pair.one(name) for pair in pairs]
        if name == "gaps":
            return Column(
                head, events, text=lambda i: board.num.vector(events[i].value, given=True)
            )
        num = board.num.column([event.value for event in events])
        return Column(head, [float(e.value) for e in events], num=num, id=lambda i: events[i].id())

    d = [pair.d for pair in pairs]
    table = Columns(
        board,
        "pairs",
        range(len(pairs)),
        Column("pair", [say.listing(pair.names) for pair in pairs]),
        *map(column, names),
        Column(Cell(say("event.distance")), d, num=board.num.column(d), strong=True),
    ).whole()
    heading = say("pair.all", metric=say(f"metrics.name.{board.metric.name}"))
    return Page(heading, say("pair.likewise"), tables=[table], stage="pair", continues=True)


def heat(board: Board, matrix: Floats) -> Plot:
    """Where the cells are few, each has its number."""
    plot, n = Plane(replace(board.data, matrix=matrix), board.say).plot(), len(matrix)
    if n > _MOST_NUMBERED:
        return plot
    boxes = [box(j, j + 1, n - i - 1, n - i) for i, j in np.ndindex(n, n)]
    numbers = Areas("numbers", boxes, 0, [*map(board.num.short, matrix.ravel())], fill=0)
    return replace(plot, marks=[*plot.marks, numbers])


def _extremes(board: Board, d: Floats) -> str:
    """The nearest and the farthest pair."""
    if len(d) < 3:
        return board.say("matrix.lone") if len(d) == 1 else ""
    earlier, later = np.triu_indices(len(d), 1)
    values, said = d[earlier, later], []
    if paper.equal(values.min(), values.max()):
        return board.say("matrix.equal")
    for key, found in ("nearest", paper.least(values)), ("farthest", paper.greatest(values)):
        a, b = board.point(earlier[found[0]]), board.point(later[found[0]])
        tie = board.say("matrix.tied", n=len(found) - 1) if len(found) > 1 else ""
        said.append(
            board.say(f"matrix.{key}", a=a, b=b, d=board.num.short(values[found[0]]), tie=tie)
        )
    return board.say.together(*said)


def result_pages(board: Board) -> Iterator[Page]:
    data, say, name = board.data, board.say, board.metric.name
    d, count = np.asarray(distances(board), dtype=float), data.n * (data.n - 1) // 2

    def titled(event: str, metric: Metric, matrix: Floats) -> Table:
        title = say(f"metrics.name.{metric.name}")
        return answers(board, event, matrix, title[0].upper() + title[1:])

    table = cache(partial(titled, "distance", board.metric, d))
    alike, page = cache(partial(similarities, board, d)), partial(Page, stage="matrix")
    worked = len(board.arguments["worked"])
    last = page(
        say("pairs.heading"),
        lambda: say.together(say("matrix.symmetric") if data.n > 1 else "", _extremes(board, d)),
        tables=lambda: [table()],
        plots=lambda: [heat(board, d)],
        note=say("matrix.some", n=worked, count=count) if worked < count else "",
    )
    if name in (*SYMBOLS, *BINARY):
        words = {"heading": say("matrix.similarities"), "narration": say("matrix.complement")}
        yield last.but(**words, tables=lambda: [alike(), table()], note="")
        last = last.but(continues=True)
        if board.options["similarity"]:
            words = {"heading": say("matrix.of_similarities"), "narration": say("matrix.alike")}
            last = last.but(**words, tables=lambda: [alike()])
    yield last
    if rival := board.arguments["rival"]:
        other = np.asarray(board.result["versus"], dtype=float)
        versus = say("matrix.versus", metric=say(f"metrics.name.{rival.name}"))
        yield page(
            say("matrix.side_by_side"),
            say.together(versus, _extremes(board, other)),
            tables=lambda: [table(), titled("versus", rival, other)],
        )


def similarities(board: Board, d: Floats) -> Table:
    shown = d[:60, :60]
    table = matrix_table(board, "similarities", board.data.names, paper.minus(1, shown))
    own = Cell("1", 1.0, muted=True)
    rows = [
        [own if j == i + 1 else c for j, c in enumerate(cells)]
        for i, cells in enumerate(table.rows)
    ]
    return replace(table, rows=rows, title=board.say("event.similarity"))
