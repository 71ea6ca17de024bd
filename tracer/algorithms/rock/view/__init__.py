"""The walkthrough of ROCK."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tracer.algorithms.rock.view.graph import hierarchy_of
from tracer.algorithms.rock.view.linking import (
    basket_page,
    link_pages,
    neighbor_page,
    similarity_pages,
)
from tracer.algorithms.rock.view.merging import brief_pages, merge_pages
from tracer.pages import Page
from tracer.views.board import Board
from tracer.views.common import result_page
from tracer.views.families.hierarchy import Hierarchy

_LAST_MERGES = 15


def pages(board: Board) -> Iterator[Page]:
    run = hierarchy_of(board)
    yield basket_page(board)
    if board.worked:
        yield from similarity_pages(board)
    yield neighbor_page(board)
    if board.worked:
        yield from link_pages(board)
        yield from merge_pages(run)
    else:
        yield from brief_pages(run, run.last(_LAST_MERGES))
    yield _last_page(run)


def _last_page(run: Hierarchy) -> Page:
    board, k = run.board, run.board.options["k"]
    early = board.data.n - len(run.joins) > k
    points, tree = run.cut_plots(None)
    steps = np.unique(np.linspace(0, len(run.joins), min(len(run.joins) + 1, 8)).round())
    ticks = tuple((step, f"{step:.0f}") for step in steps.tolist())
    plots = [points, replace(tree, y=replace(tree.y, ticks=ticks))] if run.joins else [points]
    return result_page(board, board.say("stop.early" if early else "stop.k", k=k), plots)
