"""The walkthrough of K-Means and K-Medians."""

from collections.abc import Iterator
from functools import partial

from tracer.algorithms.kmeans.view.assigning import assign_pages
from tracer.algorithms.kmeans.view.moving import move_pages, stop_page, stop_sentence
from tracer.algorithms.kmeans.view.rounds import CenterRounds
from tracer.algorithms.kmeans.view.summary import round_page
from tracer.pages import Page
from tracer.views.board import Board
from tracer.views.common import data_page, result_page
from tracer.views.families.centers import shown_rounds
from tracer.views.families.seeding import start_pages

_MOST_ROUNDS = 40


def pages(board: Board) -> Iterator[Page]:
    run, say = CenterRounds(board), board.say
    metric = say(f"metrics.name.{board.metric.name}")
    yield data_page(board, say("goal", n=run.k, metric=metric))
    yield from start_pages(board, run.names[0], partial(run.plot, 0), run.center_working)
    count = len(board.all("settled"))
    notes = shown_rounds(board, count, _MOST_ROUNDS if board.detail == "round" else count)
    for now in (now for now in run.rounds() if now.t in notes):
        if board.detail == "round":
            yield round_page(run, now, notes[now.t])
        else:
            yield from assign_pages(run, now)
            yield from () if now.settled else move_pages(run, now)
            yield stop_page(run, now)

    cost = say("final_cost", cost=board.num.short(board.result["cost"]))
    ended = say("ended_empty", n=run.ended_empty) if run.ended_empty else ""
    reason = stop_sentence(run, now) if board.result["stopped"] == "limit" else ""
    page = result_page(board, say.together(cost, ended, reason), (), run.result_column())
    yield page.but(
        plots=lambda: [run.plot(len(run.path) - 1, board.labels)], continues=not board.data.by_hand
    )
