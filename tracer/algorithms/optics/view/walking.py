"""OPTICS by hand: the core distances, then each point taken and the seeds that it updates."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tracer.algorithms.optics.view.ordering import Ordering, or_infinite
from tracer.algorithms.optics.worksheet import defined
from tracer.core import paper
from tracer.core.events import Event
from tracer.core.paper import Floats, Ints
from tracer.measures.matrix import distances_from
from tracer.pages import Formula, Page, Plot, Table, row
from tracer.views.spokes import spokes
from tracer.views.tabulate import Column, Columns
from tracer.views.working import series, with_rest


def core_pages(run: Ordering) -> Iterator[Page]:
    board, say, plane = run.board, run.board.say, run.board.plane
    event, near, k = board.one("core_distance"), board.find("neighbors"), board.options["min-pts"]
    columns = [Column("point", board.point_cell, given=True)]
    if near:
        columns.append(Column("neighbors", near, text=lambda p: board.braced(near.value[p])))
    columns.append(Column("core", run.core, partial(_core_working, run), id=event.id))
    table, each = Columns(board, "core", board.data.n, *columns), board.detail == "cell"

    def page(p: int) -> Page:
        key = "core.is" if np.isfinite(run.core[p]) else "core.undefined"
        return Page(
            say("core.heading"),
            say(key, point=board.point(p), n=k, d=board.num.short(run.core[p])),
            formulas=lambda: [_core_working(run, p)],
            tables=lambda: [table.upto(p) if each else table.whole(p)],
            plots=lambda: [plane.plot(run.circle(p), plane.points(), plane.ring(p))],
            stage="core",
            note="" if p else say("core.note"),
        )

    return map(page, range(board.data.n if each else 1))


def _core_working(run: Ordering, p: int) -> Formula:
    """The point's distances in rising order, as far as the one that counts."""
    board, k, near = run.board, run.board.options["min-pts"], run.board.find("neighbors")
    name = board.say("formula.core", point=board.data.names[p])
    members = np.asarray(near.value[p]) if near else np.arange(board.data.n)
    if not np.isfinite(run.core[p]):
        return row(name, ": ", board.say("formula.too_few", n=len(members), k=k))
    d = distances_from(board.data, board.metric, slice(p, p + 1))[0]
    rising = sorted(members.tolist(), key=lambda q: (d[q], q != p))[:k]
    chain = series(" ≤ ", rising, lambda q: f"{board.num.short(d[q])} ({board.data.names[q]})", 6)
    return row(chain, "  ⇒  ", name, board.num.equals(run.core[p]))


def walk_pages(run: Ordering) -> Iterator[Page]:
    queue = np.full(run.board.data.n, np.inf)
    for step, p in enumerate(run.order.tolist(), 1):
        before, queue = queue, queue.copy()
        queue[p] = np.inf
        if event := run.board.find("reachability", step=step):
            queue[_seeds(run, event)] = event.value
        yield from _step_pages(run, step, p, before, queue)


def _seeds(run: Ordering, event: Event) -> Ints:
    return np.array([run.board.data.index[str(name)] for name in event.axes[0].keys])


def _step_pages(run: Ordering, step: int, p: int, before: Floats, after: Floats) -> Iterator[Page]:
    """`before` and `after` are the seeds' reachability distances."""
    board, say, name = run.board, run.board.say, run.board.point(p)
    taking, event = _taking(run, step, p), board.find("reachability", step=step)
    page = Page(
        say("walk.heading", step=step, point=name),
        taking,
        formulas=lambda: [_queue(run, before)],
        plots=lambda: [run.points_plot(step), run.bars_plot(step)],
        stage="take",
        round=step,
        about=(p,),
        decides=board.ids("next", step=step),
    )
    if board.detail == "cell":
        yield page
        taking = ""
    if event is None:
        why = say("walk.no_seeds" if np.isfinite(run.core[p]) else "walk.not_core", point=name)
        if taking or step < board.data.n:
            yield page.but(
                narration=say.together(taking, why), formulas=lambda: [_queue(run, after)]
            )
        return
    seeds = _seeds(run, event)
    better = np.flatnonzero(paper.less(event.value, before[seeds]))
    key = "walk.lowers" if better.size else "walk.keeps"
    story = say(key, point=name, points=board.listed(seeds[better]))
    told = int(better[np.argmin(event.value[better])] if better.size else np.argmin(event.value))

    def plots() -> list[Plot]:
        xy = board.plane.xy
        offers = spokes(board, f"offers-{p}", xy[p], xy[seeds[better]], 1, straight=True)
        return [run.points_plot(step, [run.circle(p), offers]), run.bars_plot(step)]

    yield page.but(
        narration=say.together(taking, story),
        formulas=lambda: [_reach_working(run, event, p, told), _queue(run, after)],
        tables=lambda: [_seeds_table(run, event, p, better)],
        plots=plots,
        stage="update",
    )


def _taking(run: Ordering, step: int, p: int) -> str:
    board, say = run.board, run.board.say
    name, tied = board.point(p), board.one("next", step=step).ties.get(())
    if not np.isfinite(run.reach[p]):
        return run.start_story(p)
    key = "walk.tie" if tied else "walk.least"
    return say(key, point=name, d=board.num.short(run.reach[p]), points=board.listed(tied or ()))


def _queue(run: Ordering, queue: Floats) -> Formula:
    """The seeds in the order in which they would be taken."""
    board, rest, entries = run.board, queue.copy(), list[str]()
    while np.isfinite(rest).any() and len(entries) < 7:
        q = paper.least(rest)[0]
        entries.append(f"{board.data.names[q]} ({board.num.short(rest[q])})")
        rest[q] = np.inf
    more = int(np.isfinite(rest).sum())
    return board.say("walk.queue", seeds=", ".join(with_rest(entries, more)))


def _reach_working(run: Ordering, event: Event, p: int, i: int) -> Formula:
    num, old = run.board.num, defined(event.facts["old"])[i]
    offer = f"max({num.short(run.core[p])}, {num.short(event.facts['distances'][i])})"
    name = run.board.say("formula.reach", point=event.axes[0].keys[i])
    value = f"min({num.short(old)}, {offer})" if np.isfinite(old) else offer
    sign = num.short_sign(run.core[p], event.facts["distances"][i], old)
    return row(name, sign, value, num.equals(event.value[i]))


def _seeds_table(run: Ordering, event: Event, p: int, better: Ints) -> Table:
    board, old = run.board, defined(event.facts["old"])
    return Columns(
        board,
        f"seeds-{p}",
        np.argsort(event.value, kind="stable").tolist(),
        Column("seed", event.axes[0].keys),
        Column("distance", lambda i: float(event.facts["distances"][i])),
        Column("old", lambda i: or_infinite(old.item(i)), muted=True),
        Column("new", event, partial(_reach_working, run, event, p), strong=lambda i: i in better),
        title=board.say("formula.core", point=board.data.names[p]) + board.num.equals(run.core[p]),
    ).whole()
