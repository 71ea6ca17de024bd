"""The walkthrough of AGNES."""

from collections.abc import Iterator

from tracer.algorithms.agnes.view.merging import (
    hierarchy_of,
    merge_pages,
    round_pages,
    scaled_pages,
)
from tracer.core import paper
from tracer.pages import Page
from tracer.views.board import Board
from tracer.views.common import data_page, pairwise_pages, result_page
from tracer.views.families.hierarchy import Hierarchy

_LAST_MERGES = 15
_MOST_IN_A_MATRIX = 10  # points, for a round to show all their distances


def pages(board: Board) -> Iterator[Page]:
    say, linkage, run = board.say, board.options["linkage"], hierarchy_of(board)
    yield data_page(board, say.together(say("goal"), say(f"rule.{linkage}")), "start")
    if board.worked:
        yield from pairwise_pages(board, "start")
        yield from scaled_pages(board)
        yield from merge_pages(run)
    elif board.data.n <= _MOST_IN_A_MATRIX:
        yield from (page.but(continues=True) for page in pairwise_pages(board, "start"))
        yield from scaled_pages(board)
        yield from round_pages(run)
    else:
        yield from map(run.for_slides, run.brief_pages(run.last(_LAST_MERGES), run.sentence))
    yield _cut_page(run)


def _cut_page(run: Hierarchy) -> Page:
    board, say, heights = run.board, run.board.say, [join.height for join in run.joins]
    level, undone = board.options["height"], len(heights) - run.cut
    if level is not None:
        blocked = paper.at_most(heights, level).sum() > run.cut
        key = "cut.height_inverted" if blocked else "cut.height"
        story = say(key, height=board.num.option(level))
    elif not undone:
        story = say("cut.none")
    else:
        level = run.level
        story = say.together(say("cut.k", n=undone), say("cut.no_level") if level is None else "")
    return result_page(board, story, run.cut_plots(level), stage="cut")
