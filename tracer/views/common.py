"""Pages that most walkthroughs have: the data, their distances, and the result."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tracer.core.data import NOISE, cluster_numbers
from tracer.core.paper import Floats, Ints
from tracer.measures.degeneracy import degeneracies
from tracer.measures.matrix import distances_from, mirrored
from tracer.pages import Cell, Formula, Lines, Page, Plot, Table
from tracer.views.board import MOST_ROWS, Board
from tracer.views.metrics import distance_working
from tracer.views.profiles import Profiles
from tracer.views.spokes import spokes
from tracer.views.tables import data_table, worked_triangle
from tracer.views.tabulate import Column, Columns

_MOST_PAIRS_SHOWN, _BULK = 15, 20  # points


def data_page(board: Board, goal: str, stage: str = "") -> Page:
    """The opening page. `goal` says what the algorithm sets out to do."""
    data, say = board.data, board.say
    if data.matrix is not None:
        facts = say("data.matrix", n=data.n)
    else:
        facts = say("data.points", n=data.n, columns=say("data.columns", n=len(data.columns)))
    return Page(
        say("data.heading"),
        say.together(facts, goal),
        tables=lambda: [data_table(board)],
        plots=[board.plane.plot(board.plane.points())],
        stage=stage,
    )


def pair_working(board: Board, i: int, j: int) -> Formula:
    names, x = board.data.names, board.data.values
    return distance_working(board.num, board.metric, (names[i], names[j]), x[i], x[j])


def shows_pairs(board: Board) -> bool:
    """Whether to show the distance matrix, where it is only a means to an end."""
    return board.detail == "cell" or (board.detail == "step" and board.data.n <= _MOST_PAIRS_SHOWN)


def worked_matrix(board: Board) -> Floats:
    """The distances of a hand calculation as it went on with them, which may be rounded."""
    event = board.find("distance")
    return mirrored(event.value if event else np.asarray(board.data.matrix))


def worked_distances(board: Board, points: Sequence[int]) -> Floats:
    """The same for data of any size: a row for each of these points."""
    if board.find("distance"):
        return worked_matrix(board)[list(points)]
    return distances_from(board.data, board.metric, np.array(points))


def pairwise_pages(board: Board, stage: str = "") -> Iterator[Page]:
    """The distance matrix filling in, if measures.matrix.pairwise worked one out."""
    event, n, say = board.find("distance"), board.data.n, board.say
    if event is None or n < 2:
        return
    plane, metric = board.plane, say(f"metrics.name.{board.metric.name}")
    page = partial(Page, say("pairs.heading"), stage=stage)
    working = partial(pair_working, board)

    def lines(i: int, others: list[int]) -> Lines:
        lengths = event.value[i, others]
        return spokes(board, f"spokes-{i}", plane.xy[i], plane.xy[others], lengths=lengths)

    def row_page(i: int) -> Page:
        earlier = list(range(max(i - 3, 0), i))  # more lines than this would hide one another
        facts = {"point": board.point(i), "first": board.point(0), "metric": metric, "n": i}
        return page(
            say.together(say("pairs.row", **facts), say("pairs.last") if i > len(earlier) else ""),
            formulas=lambda: [working(i, j) for j in earlier],
            tables=lambda: [worked_triangle(board, "distances", event, working, i)],
            plots=lambda: [plane.plot(lines(i, earlier), plane.points(), plane.ring(i))],
        )

    if board.detail == "cell":
        yield from map(row_page, range(1, n))
    else:
        yield page(
            say("pairs.all", metric=metric),
            formulas=lambda: [working(1, 0)],
            tables=lambda: [worked_triangle(board, "distances", event, working, n)],
            plots=lambda: [plane.plot(plane.points(), lines(1, [0]))],
        )


def result_page(
    board: Board,
    narration: str = "",
    plots: Sequence[Plot] | None = None,
    column: tuple[str, Callable[[int], Cell]] | None = None,
    stage: str = "",
) -> Page:
    """The closing page. `column` adds a heading, and a cell for each cluster's number."""
    say, labels = board.say, board.labels
    numbers = cluster_numbers(labels)
    noise = int(np.sum(labels == NOISE))

    def table() -> Table:
        shown = [*numbers[:MOST_ROWS], *([NOISE] if noise else [])]
        names = Column(board.cluster_heading, board.group_cell)
        profiles, more = Profiles(board), []
        # Centres of many coordinates would be cut short, and the profiles give them in full.
        centers = column is not None and column[0] == say("head.center")
        if column and not (centers and len(board.data.columns) > 4):
            more = [Column(Cell(column[0]), lambda c: None if c == NOISE else column[1](c))]
        if profiles.in_plain_sight and not centers:
            more += profiles.mean_columns()
        columns = Columns(board, "result", shown, names, *member_columns(board, labels), *more)
        return replace(columns.whole(), left_out=len(numbers[MOST_ROWS:]))

    found = say("result.clusters", n=len(numbers))
    noisy = say("result.noise", n=noise) if noise else ""
    return Page(
        say("result.heading"),
        lambda: say.together(found, noisy, _degenerate_sentence(board), narration),
        tables=lambda: [table()],
        plots=[board.plane.plot(board.plane.points(labels))] if plots is None else plots,
        stage=stage,
    )


def member_columns(board: Board, labels: Ints) -> list[Column]:
    """Each cluster's size and members, for rows that are clusters' numbers.

    Where every cluster is a great many row numbers, the first few would only crowd the picture.
    """
    sizes = np.bincount(labels[labels > 0])
    bulk = sizes.any() and sizes[sizes > 0].min() > _BULK
    numbered = all(name.isdecimal() for name in board.data.names[:MOST_ROWS])
    return [
        Column("size", lambda cluster: np.sum(labels == cluster)),
        Column("members", lambda cluster: board.members(np.flatnonzero(labels == cluster))),
    ][: 1 if bulk and numbered and not board.data.by_hand else 2]


def _degenerate_sentence(board: Board) -> str:
    say, options = board.say, board.options
    kinds = degeneracies(board.data.values, board.metric, board.labels, options, board.result)
    causes = say("join.clauses").join(say(f"degenerate.{kind}") for kind in kinds)
    return say("degenerate.end", causes=causes) if kinds else ""
