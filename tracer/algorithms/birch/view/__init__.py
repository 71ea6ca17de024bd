"""The walkthrough of BIRCH."""

import itertools
from collections.abc import Iterator

from tracer.algorithms.birch.view.finishing import centroid_page, home_page, ward_pages
from tracer.algorithms.birch.view.inserting import first_page, insertion_pages
from tracer.algorithms.birch.view.tree import TreeState
from tracer.core.data import cluster_numbers
from tracer.pages import Page
from tracer.views.board import Board, sample
from tracer.views.common import data_page, result_page

_MOST_GLIMPSES = 12


def pages(board: Board) -> Iterator[Page]:
    say, options = board.say, board.options
    states = [TreeState(board, event) for event in board.all("tree")]
    by_point = [list(group) for _, group in itertools.groupby(states, lambda state: state.read)]
    goal = say(
        "goal",
        measure=say(f"word.{options['measure']}"),
        threshold=board.num.given(options["threshold"]),
        most=options["branching"],
    )
    yield data_page(board, goal).but(note=say("convention"))
    if board.worked:
        yield first_page(states[0])
        for before, after in itertools.pairwise(by_point):
            yield from insertion_pages(before[-1], after)
    else:
        for i in sample(len(by_point), _MOST_GLIMPSES):
            yield _glimpse_page(by_point[i][-1]).but(note="" if i else say("glimpse.note"))
    yield centroid_page(states[-1]).but(continues=True)
    yield from ward_pages(states[-1])
    yield home_page(states[-1])
    result = result_page(board, _shortfall(board, len(states[-1].leaves)), stage="label")
    yield result.but(continues=not board.data.by_hand)


def _glimpse_page(state: TreeState) -> Page:
    say = state.board.say
    story = say.together(
        say("glimpse.read", n=state.read),
        say("glimpse.entries", n=len(state.leaves)),
        say("glimpse.levels", n=len(state.levels), nodes=len(state.levels[-1])),
    )
    return state.page(say("glimpse.heading"), story).but(tables=lambda: [state.table(inner=False)])


def _shortfall(board: Board, entries: int) -> str:
    """Why there are fewer clusters than were asked for, if there are."""
    k = board.options["k"] or entries
    emptied = min(k, entries) - len(cluster_numbers(board.labels))
    return board.say.together(
        board.say("result.few", k=k, n=entries) if entries < k else "",
        board.say("result.emptied", n=emptied) if emptied else "",
    )
