"""The walkthrough that fuzzy c-means and the Gaussian mixture share: E step, M step, stop."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np

from tracer.core import paper
from tracer.core.numerals import Numerals
from tracer.core.paper import Ints
from tracer.pages import Cell, Lines, Mark, Page, Plot, Points, Scale, Table
from tracer.views.board import Board
from tracer.views.common import data_page, result_page
from tracer.views.families.centers import shown_rounds
from tracer.views.families.seeding import start_pages
from tracer.views.families.shares import SoftRounds
from tracer.views.tabulate import Column, Columns
from tracer.views.working import mean_working

_MOST_ROUNDS = 20
_ALL_WORKED = 5  # a run of this many rounds is worked out in full; a longer one, only its first two


def pages(run: SoftRounds, goal: str, start: str = "") -> Iterator[Page]:
    """`start` tells of what else, beside the centres, the run starts from."""
    board, say = run.board, run.board.say
    yield data_page(board, goal)

    def plot(groups: Ints | int) -> Plot:
        return run.plot(run.stages(0), board.plane.points(groups))

    *draws, placed = start_pages(board, run.names[0], plot, partial(mean_working, board.num))
    yield from draws
    yield placed.but(narration=say.together(placed.narration, start))
    asked = board.options["detail"] is not None
    worked = run.last if asked or run.last <= _ALL_WORKED else 2
    most = run.last if asked and board.data.by_hand else _MOST_ROUNDS
    for t, note in shown_rounds(board, run.last, most).items():
        if board.detail != "round" and t <= worked and run.share_event(t - 1):
            by_cell = board.detail == "cell" and (asked or t == 1)
            yield from _e_pages(run, t, by_cell)
            yield from _m_pages(run, t, by_cell)
            yield _stop_page(run, t)
        else:
            yield _round_page(run, t, note)
    yield from _closing_pages(run)


def _shares_table(run: SoftRounds, stage: int, *more: Column) -> Columns:
    board, event, shares = run.board, run.share_event(stage), run.shares(stage)

    def column(j: int) -> Column:
        def top(i: int) -> bool:
            return bool(paper.equal(shares[i, j], shares[i].max()))

        return Column(
            Cell(board.say("symbol"), aside=run.names[stage][j], cluster=j + 1, strong=True),
            lambda i: (event, i, j) if event else shares[i, j],
            lambda i: run.share_working(stage, i, j)[-1],
            num=run.share_num,
            cluster=lambda i: j + 1 if top(i) else 0,
            strong=top,
        )

    columns = [*run.inputs(stage), *map(column, range(run.k)), *more]
    points = Column("point", board.point_cell, given=True)
    most = board.data.n if board.data.by_hand or board.detail == "cell" else 10
    return Columns(board, f"shares-{stage}", board.data.n, points, *columns, most=most)


def _e_pages(run: SoftRounds, t: int, by_cell: bool) -> Iterator[Page]:
    board, say, stage = run.board, run.board.say, t - 1
    page = partial(Page, say("e.heading", t=t), stage="e", round=t)
    table, stages, shares = _shares_table(run, stage), run.stages(stage), run.shares(stage)

    def point_page(i: int) -> Page:
        return page(
            lambda: run.point_story(stage, i) if by_cell else say("e.all"),
            formulas=lambda: run.share_working(stage, i, int(shares[i].argmax())),
            tables=lambda: [table.upto(i, muted=True) if by_cell else table.whole(i)],
            plots=lambda: [plot(i + 1 if by_cell else None, board.plane.ring(i))],
        )

    def plot(done: int | None, *over: Mark) -> Plot:
        return run.plot(stages, run.points(stage, done), *over)

    if by_cell:
        yield from map(point_page, range(board.data.n))
        yield page(say("e.all"), tables=lambda: [table.whole()], plots=lambda: [plot(None)])
    else:  # the most divided point
        yield point_page(int(shares[: len(table.rows)].max(axis=1).argmin()))


def _m_pages(run: SoftRounds, t: int, by_cell: bool) -> Iterator[Page]:
    board, say, table = run.board, run.board.say, run.update_table(t)

    def cluster_page(j: int) -> Page:
        facts = {"cluster": board.cluster(j + 1), "place": board.num.vector(run.path[t][j])}
        stages = run.stages(t - 1, j + 1 if by_cell else run.k)
        return Page(
            say("m.heading", t=t),
            say("m.one", **facts) if by_cell else say("m.all"),
            formulas=lambda: run.update_working(t, j),
            tables=lambda: [table.upto(j) if by_cell else table.whole(j)],
            plots=lambda: [run.plot(stages, run.points(t - 1))],
            stage="m",
            round=t,
        )

    return map(cluster_page, range(len(table.rows) if by_cell else 1))


def _stop_page(run: SoftRounds, t: int) -> Page:
    say = run.board.say
    return Page(
        say("stop.heading", t=t),
        lambda: say.together(run.remark(t), _stop_sentence(run, t)),
        formulas=lambda: [run.score_working(t)],
        plots=lambda: [run.plot(run.stages(t), run.points(t - 1)), _curve(run, t)],
        stage="stop",
        round=t,
    )


def _round_page(run: SoftRounds, t: int, note: str) -> Page:
    say = run.board.say
    return _stop_page(run, t).but(
        heading=say("round.heading", t=t),
        narration=lambda: say.together(run.remark(t) or say("round.both"), _stop_sentence(run, t)),
        tables=lambda: [run.update_table(t).whole(), _progress(run, t)],
        plots=lambda: [run.plot(run.stages(t), run.points(t - 1))],
        stage="stop" if t == run.last else "m",
        note=note,
    )


def _progress(run: SoftRounds, t: int) -> Table:
    board, rounds = run.board, range(max(t - 2, 1), t + 1)
    score = Column("score", lambda r: board.one(run.score, round=r), run.score_working)
    shift = Column("shift", lambda r: board.one("stop", round=r).facts["shift"], num=_fine(board))
    table = Columns(board, "progress", rounds, Column("round", int), score, shift)
    return table.whole(len(rounds) - 1)


def _fine(board: Board) -> Numerals:
    """A shift is compared with a small threshold, so it never rounds to 0.00."""
    return replace(board.num, strict=False)


def _curve(run: SoftRounds, t: int) -> Plot:
    """The objective, round by round."""
    scores, say = np.array(run.scores), run.board.say
    xy = np.column_stack([np.arange(1, run.last + 1), scores])
    margin = 0.12 * max(np.ptp(scores), 1e-3 * np.abs(scores).max()) or 1
    step = next(s for s in (1, 2, 5, 10, 20, 50, 100, 200, 500, 2000) if run.last <= 8 * s)
    ticks = tuple((float(r), str(r)) for r in range(step, run.last + 1, step))
    x = Scale(0.5 - 0.03 * run.last, 1.03 * run.last + 0.5, say("head.round"), ticks)
    y = Scale(scores.min() - margin, scores.max() + margin, say("head.score"))
    path = xy[np.minimum(np.arange(run.last), t - 1)]
    tip = Points("latest", xy[[t - 1]], 0, [run.board.num.short(scores[t - 1])])
    marks: list[Mark] = [Lines("curve", [path]), Points("scores", path, style="small"), tip]
    return Plot("curve", x, y, marks, title=say("curve"))


def _stop_sentence(run: SoftRounds, t: int) -> str:
    board, stop = run.board, run.board.one("stop", round=t)
    shift, tol = stop.facts["shift"], board.arguments["tol"]
    key = "not_yet" if not stop.value else stop.facts["reason"] if shift else "still"
    num = _fine(board)
    return board.say(f"stop.{key}", shift=num.short(shift), tol=num.given(tol), n=t)


def _closing_pages(run: SoftRounds) -> Iterator[Page]:
    board, say, last = run.board, run.board.say, run.last
    assign, labels = board.find("assign"), board.labels
    groups = Column(board.cluster_heading, assign or (lambda i: board.group_cell(labels.item(i))))
    tied = [i for (i,) in assign.ties] if assign else []
    ties = say("final.ties", points=board.listed(tied)) if tied else ""
    plot = cache(lambda: run.plot(run.stages(last), run.points(last)))
    yield Page(
        say("final.heading"),
        say.together(say("final.story"), ties),
        tables=lambda: [_shares_table(run, last, groups).whole()],
        plots=lambda: [plot()],
        stage="stop",
        about=tuple(range(board.data.n)) if board.data.small else (),
    )

    said = [say("final.score", score=board.num.short(run.scores[-1]), n=last), run.remark(last)]
    said += [say("final.empty", n=run.ended_empty) if run.ended_empty else ""]
    said += [_stop_sentence(run, last) if board.result["stopped"] == "limit" else ""]
    page = result_page(board, say.together(*said), (), run.result_column())
    yield page.but(plots=lambda: [plot(), _curve(run, last)] if last > 2 else [plot()])
