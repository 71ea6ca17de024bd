"""AGNES by hand: the closest pair, then the matrix shrinking as its distances are updated."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import groupby

import numpy as np

from tracer.algorithms.agnes.linkages import Operands
from tracer.algorithms.agnes.view.working import linkage_working
from tracer.core.events import Event
from tracer.measures.matrix import mirrored
from tracer.pages import Cell, Formula, Lines, Page
from tracer.views.board import Board
from tracer.views.common import worked_matrix
from tracer.views.families.hierarchy import Hierarchy
from tracer.views.families.matrix import Matrix
from tracer.views.pictures.dendrogram import merge_joins
from tracer.views.tables import matrix_table
from tracer.views.working import d_of


def hierarchy_of(board: Board) -> Hierarchy:
    title = board.say(f"measure.{_measure(board)}")
    return Hierarchy(board, merge_joins(board), int(board.one("cut").value), title)


def _measure(board: Board) -> str:
    """What the matrix and the tree's heights hold."""
    if board.options["ward-scale"] == "sse":
        return "sse"
    return "squared" if board.arguments["squares"] else "distance"


def scaled_pages(board: Board) -> Iterator[Page]:
    if event := board.find("scaled"):

        def dress(i: int, j: int, cell: Cell) -> Cell:
            return replace(cell, id=event.id(i, j))

        table = matrix_table(board, "scaled", board.data.names, event.value, dress)
        plots = [board.plane.plot(board.plane.points())]
        heading, story = board.say("scaled.heading"), board.say(f"scaled.{_measure(board)}")
        yield Page(heading, story, tables=[table], plots=plots, stage="start")


def merge_pages(run: Hierarchy) -> Iterator[Page]:
    board, scaled = run.board, run.board.find("scaled")
    before = Matrix.of_points(mirrored(scaled.value) if scaled else worked_matrix(board))
    for step, join in enumerate(run.joins):
        yield _merge_page(run, step, before)
        event = board.find("linkage", step=step + 1)
        after = before.merged(join, event)
        if event:
            yield from _update_pages(run, step, event, before, after)
        before = after


def round_pages(run: Hierarchy) -> Iterator[Page]:
    """A merge and its new distances on one page."""
    for _, pages in groupby(merge_pages(run), lambda page: page.round):
        yield _round_page(run, *pages)


def _round_page(run: Hierarchy, merge: Page, update: Page | None = None) -> Page:
    if update is None:
        return merge

    def story() -> str:
        return run.board.say.together(merge.narration, update.narration)

    return merge.but(
        narration=story,
        formulas=lambda: update.formulas,
        tables=lambda: [*merge.tables, *update.tables],
        clicks=lambda: [run.with_one_plot(merge), update.but(narration=story, plots=())],
    )


def _merge_page(run: Hierarchy, step: int, matrix: Matrix) -> Page:
    board = run.board
    # The first matrix is the one that the page before showed.
    first = "scaled" if board.find("scaled") else "distances" if board.find("distance") else "data"
    key = f"matrix-{step}" if step else first
    return run.merge_page(step).but(
        tables=lambda: [matrix.closest(board, key, run.joins[step])],
        plots=lambda: run.plots(step + 1, *_link(run, step)),
    )


def _link(run: Hierarchy, step: int) -> Iterator[Lines]:
    """The line whose length the merge's height is, where the linkage has such a line."""
    board, (left, right, height) = run.board, run.joins[step]
    linkage, xy = board.options["linkage"], board.plane.xy
    if board.plane.heat or board.arguments["squares"]:
        return
    if linkage in ("single", "complete") or len(left) == len(right) == 1:
        gaps = board.metric.between(board.data.values[left], board.data.values[right])
        i, j = divmod(int(gaps.argmax() if linkage == "complete" else gaps.argmin()), len(right))
        ends = xy[[left[i], right[j]]]
    elif linkage == "centroid":
        ends = np.array([xy[left].mean(axis=0), xy[right].mean(axis=0)])
    else:
        return
    yield Lines(f"link-{step}", [ends], int(run.colors[step]), [board.num.short(height)], "bold")


def _update_pages(
    run: Hierarchy, step: int, event: Event, before: Matrix, after: Matrix
) -> Iterator[Page]:
    board, say, linkage = run.board, run.board.say, run.board.options["linkage"]
    (a, b), squares = run.joins[step].firsts, board.arguments["squares"]
    others, plots = after.others(a), cache(partial(run.plots, step + 1))
    merged, *rest = (after.clusters[c] for c in (a, *others))

    def working(i: int) -> Formula:
        c, d = others[i], before.d
        sizes = (len(before.clusters[own]) for own in (a, b, c))
        given = Operands(d[a, c], d[b, c], run.joins[step].height, *sizes)
        name = d_of(board.label(merged), board.label(rest[i]))
        return linkage_working(board.num, linkage, name, given, squares, event.value[0, i])

    def dress(current: int | None, i: int, cell: Cell) -> Cell:
        if current is not None and i > current:
            return Cell("?", muted=True)
        own = replace(cell, id=event.id(0, i), working=partial(working, i))
        return replace(own, cluster=int(run.colors[step]), strong=True, lit=i == current)

    def page(current: int | None) -> Page:
        other = say("update.others") if current is None else board.title(rest[current])
        worked = range(len(others))[:3] if current is None else [current]
        return Page(
            say("update.heading", t=step + 1),
            say(f"update.{linkage}", merged=board.title(merged), other=other),
            formulas=lambda: list(map(working, worked)),
            tables=lambda: [after.updated(board, f"matrix-{step + 1}", a, partial(dress, current))],
            plots=plots,
            stage="update",
            round=step + 1,
        )

    return map(page, range(len(others)) if board.detail == "cell" else [None])
