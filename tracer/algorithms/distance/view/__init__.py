"""From the data matrix to the dissimilarity matrix; or, for a given matrix, its axioms."""

from collections.abc import Iterator, Sequence

import numpy as np

from tracer.algorithms.distance.view import angles, audit, counts, gaps, matrices
from tracer.algorithms.distance.view.opening import opening_page
from tracer.algorithms.distance.view.pair import Pair
from tracer.algorithms.distance.view.walks import walk_plot, walkable
from tracer.measures.metrics import ANGULAR, BINARY
from tracer.pages import Page
from tracer.views.board import Board
from tracer.views.moments import moments_pages


def pages(board: Board) -> Iterator[Page]:
    if board.data.matrix is not None:
        yield from audit.pages(board)
        return
    name = board.metric.name
    if name == "cosine" and len(board.data.columns) == 2:
        board.plane.make_room(np.zeros((1, 2)))  # the vectors start there
    yield opening_page(board)
    if name == "seuclidean":
        yield from gaps.units_pages(board)
        yield from moments_pages(board, "column", "prepare")
    elif name in ANGULAR:
        yield from angles.shared_pages(board)
    worked = board.arguments["worked"]
    if walkable(board):
        yield _walk_page(board)
        return
    every = board.detail == "cell" or board.options["pairs"]
    paged = worked if every else worked[: 3 if board.detail == "step" else 1]
    shown = [_pair_page(board, paged[: turn + 1]) for turn in range(len(paged))]
    if len(paged) < len(worked):
        rest = matrices.working_page(board)
        if len(shown) == 1:  # it is the example on the page of them all
            shown[0] = shown[0].but(heading=rest.heading)
        shown.append(rest)
    results = list(matrices.result_pages(board))
    if board.data.n == 2 and len(results) == 1 and board.detail == "round":
        # One distance is no matrix to look at.
        yield shown[0].but(decides=[board.one("distance").id(1, 0)])
    else:
        yield from (*shown, *results)


def _walk_page(board: Board) -> Page:
    """Two points need no page for their matrix, so the picture is the result."""
    *_, result = matrices.result_pages(board)
    (pair,) = board.arguments["worked"]
    name, plot = board.say(f"metrics.name.{board.metric.name}"), walk_plot(Pair(board, *pair))
    return _pair_page(board, [pair]).but(heading=name, plots=[plot], listings=result.listings)


def _pair_page(board: Board, done: Sequence[tuple[int, int]]) -> Page:
    """For the last of these pairs."""
    i, j = done[-1]
    page = _family_page(board, i, j)
    filling = board.metric.geometric and board.data.by_hand
    return page.but(
        formulas=lambda: [*page.formulas, *matrices.rival_working(board, i, j)],
        tables=lambda: [matrices.so_far(board, done)] if filling else page.tables,
        stage="pair",
        about=(i, j),
    )


def _family_page(board: Board, i: int, j: int) -> Page:
    name = board.metric.name
    if board.metric.geometric:
        return gaps.pair_page(board, i, j)
    if name in ANGULAR:
        return angles.pair_page(board, i, j)
    if name in BINARY:
        return counts.matches_page(board, i, j)
    return (counts.places_page if name == "hamming" else counts.chi_page)(board, i, j)
