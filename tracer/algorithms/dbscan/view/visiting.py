"""DBSCAN visit by visit: a neighbourhood, its count, and what follows from it."""

import itertools
from collections.abc import Iterator
from functools import partial

import numpy as np

from tracer.algorithms.dbscan.view.findings import Findings
from tracer.core import paper
from tracer.core.events import Event
from tracer.pages import Formula, Page, Plot, Var, row
from tracer.views.spokes import spokes
from tracer.views.tabulate import Column, Columns
from tracer.views.working import with_rest


def visit_pages(found: Findings) -> Iterator[Page]:
    """A table for each cluster's growth, and for each run of points that start none."""
    for cluster, run in itertools.groupby(found.visits.tolist(), key=partial(_growing, found)):
        points = list(run)
        table = _table(found, points, cluster)
        for i, point in enumerate(points):
            yield from _visit(found, point, cluster, table, i)


def round_pages(found: Findings) -> Iterator[Page]:
    """A cluster a page, with the neighbourhoods of all the points visited on the way to it."""
    rounds: dict[int, list[int]] = {}
    ahead = int(found.board.labels.max())
    for point in reversed(found.visits.tolist()):
        ahead = _growing(found, point) or ahead
        rounds.setdefault(ahead, []).insert(0, point)
    for cluster, points in reversed(rounds.items()):
        yield _round_page(found, cluster, points)


def _round_page(found: Findings, cluster: int, points: list[int]) -> Page:
    board, table = found.board, _table(found, points, cluster)
    cores = [p for p in points if found.core[p]]
    names = {"point": board.point(cores[0]), "cluster": board.cluster(cluster)}
    done = board.say("brief.done", n=int(np.sum(board.labels == cluster)), **names)
    noise = [p for p in points if found.kind(p) == "noise"]
    left = board.say("brief.noise", n=len(noise), points=board.listed(noise)) if noise else ""
    page = Page(
        board.say("grow.heading", **names),
        board.say.together(done, left),
        formulas=lambda: [_working(found, cores[0])],
        tables=lambda: [table.whole()],
        plots=lambda: [found.plot(int(found.turn[points[-1]]), [found.circles(cores, cluster)])],
        stage="grow",
        round=cluster,
        note=found.note,
    )

    def clicks() -> list[Page]:
        visits = (_visit(found, p, _growing(found, p), table, i) for i, p in enumerate(points))
        return [*(visit.but(formulas=()) for visit in itertools.chain(*visits)), page]

    return page.but(clicks=clicks)


def _event(found: Findings, name: str, point: int) -> Event:
    return found.board.one(name, point=found.board.data.names[point])


def _near(found: Findings, point: int) -> paper.Ints:
    return np.asarray(_event(found, "neighbors", point).value)


def _growing(found: Findings, point: int) -> int:
    """The cluster that was growing when the point was visited, or 0."""
    reach = found.board.find("reach", point=found.board.data.names[point])
    return int(reach.facts["cluster"]) if reach else 0


def _table(found: Findings, points: list[int], cluster: int) -> Columns:
    board, working = found.board, partial(_working, found)
    near, count, core = (partial(_event, found, name) for name in ("neighbors", "count", "core"))
    by_hand = board.data.by_hand
    return Columns(
        board,
        f"visits-{found.turn[points[0]]}",
        points,
        Column("point", board.point_cell if by_hand else board.data.names),
        Column(
            "neighbors",
            near,
            partial(_within, found),
            text=lambda p: board.braced(near(p).value),
        ),
        Column("count", count, working),
        Column(
            "is_core",
            core,
            working,
            cluster=lambda p: cluster if found.core[p] else 0,
            strong=found.core.item,
        ),
    )


def _within(found: Findings, point: int) -> Formula:
    """Each neighbour with its distance."""
    board, near = found.board, _near(found, point)
    listed = ", ".join(
        f"{board.data.names[q]} ({board.num.short(d)})"
        for q, d in zip(near[:20], _distances(found, point), strict=False)
    )
    return row(Var("d"), f" ≤ {board.num.option(board.options['eps'])}: ", listed)


def _distances(found: Findings, point: int) -> paper.Floats:
    board, near = found.board, _near(found, point)
    if board.data.matrix is not None:
        return np.asarray(board.data.matrix[point, near])
    return board.metric.paired(board.data.values[point], board.data.values[near])


def _working(found: Findings, point: int) -> Formula:
    board, core = found.board, found.core[point]
    signs = ("<", "≥") if board.options["core"] == "at-least" else ("≤", ">")
    name, near = board.data.names[point], board.in_formula(_near(found, point))
    test = f" = {found.counts[point]} {signs[int(core)]} {board.options['min-pts']}"
    return row("|", Var("N"), f"({name})| = |{near}|", test)


def _visit(found: Findings, point: int, cluster: int, table: Columns, i: int) -> Iterator[Page]:
    board, say, turn = found.board, found.board.say, int(found.turn[point])
    page = Page(
        say("grow.heading", cluster=board.cluster(cluster)) if cluster else say("seek.heading"),
        partial(_counted, found, point),
        formulas=lambda: [_working(found, point)],
        tables=lambda: [table.upto(i)],
        plots=partial(_plots, found, point, cluster, turn - 1),
        stage="count",
        round=cluster,
        note=found.note,
        about=(point,),
    )
    apart = board.detail == "cell" and found.core[point]  # the count has a page of its own
    if apart:
        yield page

    def story() -> str:
        fate = _fate(found, point, cluster)
        return say.together("" if apart else page.narration, fate)

    after = page.but(narration=story, plots=partial(_plots, found, point, cluster, turn))
    if cluster:
        reach = _event(found, "reach", point)
        after = after.but(
            formulas=lambda: [*(() if apart else page.formulas), _queue(found, reach)],
            stage="grow",
            about=(point, *np.asarray(reach.value, dtype=int).tolist()),
        )
    yield after


def _counted(found: Findings, point: int) -> str:
    board, say = found.board, found.board.say
    near = _near(found, point)
    rim = near[paper.equal(_distances(found, point), board.options["eps"])]
    key = "visit.core" if found.core[point] else "visit.not_core"
    on_rim = say("visit.rim", points=board.listed(rim)) if rim.size else ""
    return say.together(say(key, point=board.point(point), n=len(near)), on_rim)


def _plots(found: Findings, point: int, cluster: int, turn: int) -> list[Plot]:
    board, xy = found.board, found.board.plane.xy
    others = [q for q in _near(found, point) if q != point and board.data.by_hand]
    lines = spokes(
        board, f"spokes-{point}", xy[point], xy[others], cluster, style="thin", straight=True
    )
    under, ring = (found.circles([point], cluster), lines), board.plane.ring(point)
    return [found.plot(turn, under, [ring], counted=int(found.turn[point]) - turn)]


def _fate(found: Findings, point: int, cluster: int) -> str:
    board, say = found.board, found.board.say
    if not cluster:
        return say("visit.noise", point=board.point(point))
    facts = {"point": board.point(point), "cluster": board.cluster(cluster)}
    reach = _event(found, "reach", point)
    done = "" if reach.facts["waiting"] else say("visit.complete", **facts)
    if not found.core[point]:
        return say.together(say("visit.border", **facts), done)
    fresh, near = np.asarray(reach.value, dtype=int), _near(found, point)
    groups = {
        "reaches": fresh,
        "rescues": fresh[found.turn[fresh] < found.turn[point]],
        "taken": near[board.labels[near] != cluster],
    }
    said = [
        say(f"visit.{key}", points=board.listed(points), n=len(points), **facts)
        for key, points in groups.items()
        if points.size
    ]
    starts = say("visit.starts", **facts) if found.parents[point] < 0 else ""
    return say.together(starts, *said, "" if fresh.size else say("visit.nothing_new"), done)


def _queue(found: Findings, reach: Event) -> Formula:
    names = found.board.data.named(reach.facts["queue"])
    listed = ", ".join(with_rest(names, reach.facts["waiting"] - len(names)))
    return found.board.say("queue", points=f"[{listed}]")
