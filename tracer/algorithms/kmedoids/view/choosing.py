"""Pages on which medoids are chosen: BUILD, SWAP, and the alternating update."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tracer.algorithms.kmedoids.view.rounds import MOST_TERMS, MedoidRounds, Round
from tracer.core.events import Event
from tracer.pages import Cell, Formula, Page, Table, row
from tracer.views.common import worked_distances
from tracer.views.tabulate import Column, Columns, across
from tracer.views.working import comes_to, summed


def build_page(run: MedoidRounds, j: int) -> Page:
    board, say, medoids = run.board, run.board.say, run.rounds[0].medoids
    pick, costs = board.one("build", step=j + 1), board.find("build_cost", step=j + 1)
    cost, point = board.num.short(pick.facts["cost"]), board.point(pick.value)
    story = say("build.next" if j else "build.first", point=point, cost=cost)
    return Page(
        say("build.heading", j=j + 1, k=run.k),
        say.together(story, _tie(run, pick)),
        formulas=lambda: [run.cost_working(medoids[: j + 1])],
        tables=lambda: [_build_table(run, costs, medoids[:j], pick.value)] if costs else [],
        plots=lambda: [run.plot(medoids[: j + 1])],
        stage="start",
        decides=[pick.id()],
    )


def _build_table(run: MedoidRounds, costs: Event, chosen: list[int], pick: int) -> Table:
    board, points = run.board, _candidates(run, costs)

    def working(i: int) -> Formula:
        return run.cost_working([*chosen, points[i]])

    num, best = board.num.column(costs.value), points.index(pick)
    names = Column("candidate", lambda i: board.point_cell(points[i]))
    sums = Column("with_it", costs, working, num=num, strong=lambda i: i == best)
    return Columns(board, costs.id(), range(len(points)), names, sums).whole(best)


def _candidates(run: MedoidRounds, costs: Event) -> list[int]:
    return [run.board.data.index[str(name)] for name in costs.axes[0].keys]


def _tie(run: MedoidRounds, pick: Event) -> str:
    tied = pick.ties.get(())
    return run.board.say("tie", points=run.board.listed(tied)) if tied else ""


def swap_pages(run: MedoidRounds, now: Round) -> Iterator[Page]:
    board, say = run.board, run.board.say
    costs = board.find("swap_cost", round=now.t)
    if costs is None:
        return
    page = partial(Page, say("swap.heading", t=now.t), stage="improve", round=now.t)
    points, table = _candidates(run, costs), _swap_table(run, now, costs)

    def trial_page(i: int) -> Page:
        point, ranked = points[i], np.argsort(costs.value[i], kind="stable").tolist()
        return page(
            say("swap.try", new=board.point(point), old=board.point(now.medoids[ranked[0]])),
            formulas=lambda: [run.cost_working(now.swapped(j, point)) for j in sorted(ranked[:2])],
            tables=lambda: [table.upto(i, muted=True)],
            plots=lambda: [run.plot(now.swapped(ranked[0], point), None, board.plane.ring(point))],
            trial=True,
        )

    if board.detail == "cell" and (now.t == 1 or board.options["detail"]):
        yield from map(trial_page, range(len(points)))
    page = partial(page, decides=board.ids("settled", "swap", round=now.t))
    if now.last:
        stop = page(verdict(run, now), tables=lambda: [table.whole()], stage="stop")
        yield stop.but(plots=lambda: [run.plot(now.medoids, now.groups)])
        return
    j, new = now.change
    i = points.index(new)
    low, terms = costs.value[i, j], board.num.difference(costs.value[i, j], now.cost)
    change = row(say("swap.change"), comes_to(board.num, [low, now.cost], terms, low - now.cost))
    yield page(
        verdict(run, now),
        formulas=lambda: [run.cost_working(now.after), change],
        tables=lambda: [_swap_table(run, now, costs, (i, j)).whole(i)],
        plots=lambda: [run.plot(now.after)],
        note=say("swap.note"),
        about=(new,),
    )


def _swap_table(run: MedoidRounds, now: Round, costs: Event, best: tuple[int, ...] = ()) -> Columns:
    board, points = run.board, _candidates(run, costs)
    heads = [
        Cell(board.say("head.replaces", point=board.point(medoid)), cluster=j, strong=True)
        for j, medoid in enumerate(now.medoids, 1)
    ]
    sums = across(
        heads,
        costs,
        lambda i, j: run.cost_working(now.swapped(j, points[i])),
        num=board.num.column(costs.value),
        strong=lambda *cell: cell == best,
        lit=lambda *cell: cell == best,
    )
    names = Column("candidate", lambda i: board.point_cell(points[i]), given=True)
    title = board.say("swap.title", cost=board.num.short(now.cost))
    return Columns(board, costs.id(), range(len(points)), names, *sums, title=title)


def update_pages(run: MedoidRounds, now: Round) -> Iterator[Page]:
    board, say, after = run.board, run.board.say, now.after
    page = partial(Page, say("update.heading", t=now.t), stage="improve", round=now.t)
    table, by_cell = _sums_table(run, now), board.detail == "cell"

    def cluster_page(j: int) -> Page:
        story = say("update.one", cluster=board.cluster(j + 1), point=board.point(after[j]))
        return page(
            say.together(story, _tie(run, board.one("medoid", round=now.t, center=j + 1))),
            formulas=lambda: [_sum_working(run, now, after[j])],
            tables=lambda: [table.whole(table.rows.index(after[j]))],
            plots=lambda: [run.plot([*after[: j + 1], *now.medoids[j + 1 :]], now.groups)],
            decides=board.ids("medoid", round=now.t, center=j + 1),
        )

    yield from map(cluster_page, range(run.k if by_cell else 0))
    yield page(
        verdict(run, now),
        formulas=lambda: [_sum_working(run, now, point) for point in after[:3] if not by_cell],
        tables=lambda: [table.whole()],
        plots=lambda: [run.plot(after, now.groups)],
        stage="stop",
    )


def _sum_working(run: MedoidRounds, now: Round, point: int) -> Formula:
    terms = worked_distances(run.board, [point])[0, now.groups == now.groups[point]]
    return row(
        f"S({run.board.data.names[point]})", summed(run.board.num, terms, terms.sum(), MOST_TERMS)
    )


def _sums_table(run: MedoidRounds, now: Round) -> Columns:
    board, sums, after = run.board, run.board.one("within", round=now.t), now.after
    within = Column(
        "within",
        sums,
        partial(_sum_working, run, now),
        num=board.num.column(sums.value),
        strong=lambda p: p in after,
        cluster=lambda p: int(now.groups[p]) if p in after else 0,
    )
    order = np.argsort(now.groups, kind="stable").tolist()
    groups = Column(board.cluster_heading, now.assign, strong=False, id="")
    return Columns(board, sums.id(), order, Column("point", board.point_cell), groups, within)


def verdict(run: MedoidRounds, now: Round) -> str:
    """How the round ends: the medoids that change, or why none does."""
    board, say, num = run.board, run.board.say, run.board.num
    if board.options["method"] == "alternate":
        if now.last:
            return say("update.settled")
        return say("update.changed", points=board.listed(now.after))
    if (settled := board.find("settled", round=now.t)) is None:
        return say("swap.nobody")
    costs = {"cost": num.short(now.cost), "least": num.short(settled.facts["least"])}
    if now.last:
        return say("swap.settled", **costs)
    j, new = now.change
    names = {"new": board.point(new), "old": board.point(now.medoids[j])}
    tied = board.one("swap", round=now.t).ties.get(())
    tie = say("swap.tie", n=len(tied)) if tied else ""
    return say.together(say("swap.best", **names, **costs), tie)
