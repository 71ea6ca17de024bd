"""The walkthrough of OPTICS."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tracer.algorithms.optics.view.ordering import Ordering
from tracer.algorithms.optics.view.walking import core_pages, walk_pages
from tracer.core import paper
from tracer.core.data import NOISE, UNASSIGNED
from tracer.pages import Formula, Page, row
from tracer.views.board import Board, rows_shown
from tracer.views.common import data_page, pairwise_pages, result_page, shows_pairs

_SNAPSHOTS = 12


def pages(board: Board) -> Iterator[Page]:
    say, run, n = board.say, Ordering(board), board.data.n
    yield data_page(board, say("goal"))
    if board.worked:
        if shows_pairs(board):
            yield from pairwise_pages(board)
        yield from core_pages(run)
        yield from walk_pages(run)
    else:
        yield from _snapshots(run)
    table = replace(run.table(rows_shown(n)), focus=None)
    table = replace(table, left_out=n - len(table.rows))
    yield Page(
        say("plot.heading"),
        say("plot.story"),
        tables=[table],
        plots=lambda: [run.bars_plot(n, lit=False)],
    )
    if board.find("label") and board.detail != "round":
        yield from _cut_pages(run)
    cut = "" if run.cut is None else board.num.given(run.cut)
    key = "cut.given" if board.options["cut"] is not None else "cut.eps" if cut else "cut.none"
    key = "cut.steep" if board.options["xi"] else key
    key = key if np.isfinite(run.core).any() else "cut.no_core"
    plots = [run.points_plot(n, final=True), run.bars_plot(n, board.labels)]
    yield result_page(board, say(key, cut=cut, xi=board.options["xi"]), plots, stage="cut")


def _snapshots(run: Ordering) -> Iterator[Page]:
    """The ordering at even intervals, and where it leaps farthest."""
    board, say, n = run.board, run.board.say, run.board.data.n
    count = n if board.detail != "round" else min(n, _SNAPSHOTS)
    leaps = np.argsort(-run.reach[run.order], kind="stable")[:4] + 1
    steps = sorted({*np.linspace(1, n, count).round().astype(int).tolist(), *leaps.tolist()})
    note = say("brief.note", shown=len(steps), n=n) if len(steps) < n else ""

    def page(step: int) -> Page:
        p = int(run.order[step - 1])
        facts = {"point": board.point(p), "d": board.num.short(run.reach[p])}
        if np.isfinite(run.reach[p]):
            story = say("brief.least", parent=board.point(run.parents[p]), **facts)
            leap = step in leaps and run.reach[p] > 2 * np.median(run.reach)
            story = say.together(story, say("brief.leap") if leap else "")
        else:
            story = run.start_story(p)
        return Page(
            say("brief.heading"),
            story,
            plots=lambda: [run.points_plot(step, [run.circle(p)]), run.bars_plot(step)],
            stage="take",
            round=step,
            note=note,
            about=(p,),
        )

    return map(page, steps)


def _cut_pages(run: Ordering) -> Iterator[Page]:
    """A page for each bar above the cut, with the low bars that follow it."""
    board, say = run.board, run.board.say
    assert run.cut is not None
    heading = say("cut.heading", cut=board.num.given(run.cut))
    labels = board.labels[run.order]
    tall = np.flatnonzero((labels == NOISE) | (labels > np.maximum.accumulate([0, *labels[:-1]])))

    def page(first: int, end: int) -> Page:
        p, followers = int(run.order[first]), run.order[first + 1 : end]
        cluster = int(board.labels[p])
        facts = {"point": board.point(p), "cluster": board.cluster(cluster)}
        story = say("cut.noise" if cluster == NOISE else "cut.starts", **facts)
        if followers.size:
            joining = board.cluster(int(board.labels[followers[0]]))
            listed = board.listed(followers)
            more = say("cut.join", points=listed, n=len(followers), cluster=joining)
            story = say.together(story, more)
        known = board.labels.copy()
        known[run.order[end:]] = UNASSIGNED
        return Page(
            heading,
            story,
            formulas=[_against_cut(run, name, p) for name in ("reach", "core")],
            tables=lambda: [replace(run.table(board.data.n, end), focus=first)],
            plots=lambda: [run.bars_plot(board.data.n, known)],
            stage="cut",
            about=tuple(run.order[first:end].tolist()),
            # All are asked at once, since where a page ends tells where a cluster does.
            decides=[] if first else [*map(board.one("label").id, run.order.tolist())],
        )

    return map(page, tall.tolist(), [*tall[1:].tolist(), board.data.n])


def _against_cut(run: Ordering, name: str, p: int) -> Formula:
    board, value = run.board, (run.reach if name == "reach" else run.core)[p]
    assert run.cut is not None
    sign = " ≤ " if paper.at_most(value, run.cut) else " > "
    written = board.num.equals(value) if np.isfinite(value) else " = ∞"
    subject = board.say(f"formula.{name}", point=board.data.names[p])
    return row(subject, written, sign, board.num.given(run.cut))
