"""The walkthrough of K-Medoids."""

from collections.abc import Iterator

import numpy as np

from tracer.algorithms.kmedoids.view.choosing import build_page, swap_pages, update_pages, verdict
from tracer.algorithms.kmedoids.view.rounds import MedoidRounds, Round
from tracer.pages import Cell, Page, Table
from tracer.views.board import MOST_ROWS, Board, sample
from tracer.views.common import data_page, pairwise_pages, result_page, worked_distances
from tracer.views.families.centers import cluster_column, shown_rounds
from tracer.views.tabulate import Column, Columns

_MOST_ROUNDS = 30


def pages(board: Board) -> Iterator[Page]:
    run, say, fine = MedoidRounds(board), board.say, board.worked
    yield data_page(board, say("goal", k=run.k))
    if fine:
        yield from pairwise_pages(board)
    if board.find("build", step=1):
        yield from (build_page(run, j) for j in sample(run.k, run.k if fine else 5))
    count = len(run.rounds)
    for t, note in shown_rounds(board, count, count if fine else _MOST_ROUNDS).items():
        now = run.rounds[t - 1]
        if fine:
            yield _assign_page(run, now)
            yield from (swap_pages if board.options["method"] == "pam" else update_pages)(run, now)
        else:
            yield _round_page(run, now, note)
    last = run.rounds[-1]
    story = say("final_cost", cost=board.num.short(last.cost))
    medoid = say("head.medoid"), lambda cluster: board.point_cell(last.medoids[cluster - 1])
    page = result_page(board, story, (), medoid)
    yield page.but(plots=lambda: [run.plot(last.medoids, last.groups)])


def _assign_page(run: MedoidRounds, now: Round) -> Page:
    board, say = run.board, run.board.say
    tied = [i for (i,) in now.assign.ties]
    ties = say("assign.ties", points=board.listed(tied)) if tied else ""
    return Page(
        say("assign.heading", t=now.t),
        say.together(say("assign.all", points=board.listed(now.medoids), n=run.k), ties),
        formulas=lambda: [run.cost_working(now.medoids)],
        tables=lambda: [_assign_table(run, now)],
        plots=lambda: [run.plot(now.medoids, now.groups)],
        stage="assign",
        round=now.t,
    )


def _assign_table(run: MedoidRounds, now: Round) -> Table:
    board, d = run.board, worked_distances(run.board, now.medoids)
    num = board.num.column(d)

    def distances(j: int) -> Column:
        head = Cell(board.data.names[now.medoids[j]], cluster=j + 1, strong=True)
        own = (now.groups == j + 1).tolist()
        return Column(
            head, d[j], num=num, cluster=lambda i: own[i] * (j + 1), strong=lambda i: own[i]
        )

    points, groups = Column("point", board.point_cell), Column(board.cluster_heading, now.assign)
    columns = points, *map(distances, range(run.k)), groups
    return Columns(board, now.assign.id(), range(board.data.n), *columns).whole()


def _round_page(run: MedoidRounds, now: Round, note: str) -> Page:
    board, old, new = run.board, now.medoids, now.after
    table = Columns(
        board,
        f"round-{now.t}",
        run.k,
        cluster_column(board),
        Column("medoid", lambda j: board.point_cell(old[j])),
        Column("size", np.bincount(now.groups, minlength=run.k + 1)[1:]),
        Column(
            "next",
            board.data.named(new),
            strong=lambda j: new[j] != old[j],
            muted=lambda j: new[j] == old[j],
        ),
        most=MOST_ROWS,
    )
    coming = [point for point in new if point not in old]
    return Page(
        board.say("round.heading", t=now.t),
        verdict(run, now),
        formulas=lambda: [run.cost_working(old)],
        tables=lambda: [*([_assign_table(run, now)] if board.data.by_hand else []), table.whole()],
        plots=lambda: [run.plot(old, now.groups, board.plane.ring(*coming[:8]))],
        stage="stop" if now.last else "improve",
        round=now.t,
        note=note,
    )
