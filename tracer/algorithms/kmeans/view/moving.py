"""The second half of a round: the new centres, the cost, and whether to stop."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tracer.algorithms.kmeans.steps import errors
from tracer.algorithms.kmeans.view.rounds import CenterRounds, Round
from tracer.pages import Cell, Formula, Page, Table, row
from tracer.views.families.centers import cluster_column
from tracer.views.tabulate import Column, Columns
from tracer.views.working import summed


def move_pages(run: CenterRounds, now: Round) -> Iterator[Page]:
    say, table = run.board.say, centers_table(run, now)
    page = partial(Page, say("move.heading", t=now.t), stage="move", round=now.t)

    def center_page(j: int) -> Page:
        return page(
            lambda: _story(run, now, j),
            formulas=lambda: [move_working(run, now, j)] if j in now.filled else [],
            tables=lambda: [table.upto(j)],
            plots=lambda: [run.plot(now.t - 1, now.groups, moved=j + 1)],
        )

    if run.board.detail == "cell":
        yield from map(center_page, range(run.k))
    else:
        yield page(
            say("move.all"),
            formulas=lambda: [move_working(run, now, j) for j in now.filled[:3]],
            tables=lambda: [table.whole()],
            plots=lambda: [run.plot(now.t, now.groups)],
        )


def stop_page(run: CenterRounds, now: Round) -> Page:
    return Page(
        run.board.say("stop.heading", t=now.t),
        stop_sentence(run, now),
        formulas=lambda: [] if now.settled else [cost_working(run, now)],
        tables=lambda: [_costs(run, now)],
        plots=lambda: [run.plot(now.stage, now.groups)],
        stage="stop",
        round=now.t,
    )


def stop_sentence(run: CenterRounds, now: Round) -> str:
    board, say = run.board, run.board.say
    if now.settled:
        return say("stop.settled")
    stop = board.one("stop", round=now.t)
    facts = {"shift": board.num.short(stop.facts["shift"]), "n": board.options["max-rounds"]}
    key = stop.facts["reason"] if stop.value else "not_yet" if stop.facts["shift"] else "confirm"
    return say(f"stop.{key}", tol=board.num.given(board.options["tol"]), **facts)


def centers_table(run: CenterRounds, now: Round) -> Columns:
    board, event = run.board, run.board.find("center", round=now.t)
    sizes = np.bincount(now.groups, minlength=run.k + 1)[1:]

    def place(j: int) -> Cell:
        text = board.num.vector(run.path[now.stage][j])
        working = partial(move_working, run, now, j) if event and sizes[j] else None
        return Cell(text, id=event.id(j) if event else "", working=working)

    by_name = board.detail != "round" or board.data.n <= 12
    members = Column("members", lambda j: board.members(now.members(j)), given=True)
    head = "place" if now.settled else "new_place"
    return Columns(
        board,
        f"centers-{now.t}",
        range(run.k),
        cluster_column(board),
        members if by_name else Column("size", sizes, given=True),
        Column("center", run.names[now.stage], given=True, tells=True, cluster=lambda j: j + 1),
        Column(head, place, cluster=lambda j: j + 1, strong=True),
    )


def _costs(run: CenterRounds, now: Round) -> Table:
    board, rounds = run.board, range(max(now.t - 7, 1), now.t + 1)

    def moved(t: int) -> int | str:
        first = t == 1 and not board.find("partition")
        return "—" if first else len(board.one("reassigned", round=t).value)

    def cost(t: int) -> Cell | float:
        event = board.find("cost", round=t)  # a round that settles changes nothing
        if event and t == now.t:
            return board.number_cell(event.value, event.id(), partial(cost_working, run, now))
        return float(event.value if event else board.result["cost"])

    columns = Column("round", int), Column("moved", moved), Column("cost", cost)
    return Columns(board, "costs", rounds, *columns).whole(len(rounds) - 1)


def move_working(run: CenterRounds, now: Round, j: int) -> Formula:
    return run.center_working(run.names[now.t][j], run.board.data.values[now.members(j)])


def _story(run: CenterRounds, now: Round, j: int) -> str:
    board, size = run.board, len(now.members(j))
    moves = run.moves[now.t][j] > run.moves[now.t - 1][j]
    key = "empty" if not size else "moves" if moves else "stays"
    place = board.num.vector(run.path[now.t][j])
    story = board.say(f"move.{key}", cluster=board.cluster(j + 1), n=size, place=place)
    return board.say.together(story, board.say("move.even") if size and size % 2 == 0 else "")


def cost_working(run: CenterRounds, now: Round) -> Formula:
    board, num = run.board, run.board.num
    cost = board.one("cost", round=now.t).value
    if not board.data.by_hand:
        return row(board.say("head.cost"), num.equals(cost))
    terms = errors(board.data.values, run.path[now.t], now.groups, board.arguments["how"])
    return row(board.say("head.cost"), summed(num, terms, cost))
