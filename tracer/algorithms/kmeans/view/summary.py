"""A whole round on one page: the distances, the groups, and the new centres worked out."""

from dataclasses import replace
from functools import cache

from tracer.algorithms.kmeans.view.assigning import (
    distance_table,
    exceptions,
    group_sets,
    grouping_story,
    turn_working,
)
from tracer.algorithms.kmeans.view.moving import (
    centers_table,
    cost_working,
    move_working,
    stop_sentence,
)
from tracer.algorithms.kmeans.view.rounds import CenterRounds, Round
from tracer.pages import Cell, Formula, Page, Plot, Table
from tracer.pages.formula import joined

# For a page to have room for all the working. The means are those of every centre's every column.
_MOST_POINTS, _MOST_CENTERS, _MOST_MEANS = 12, 3, 6


def round_page(run: CenterRounds, now: Round, note: str) -> Page:
    board, by_hand = run.board, run.board.data.by_hand
    distances = cache(lambda: distance_table(run, now).whole())

    def formulas() -> list[Formula]:
        cost = [] if now.settled else [cost_working(run, now)]
        return [*_groups(run, now), *_moves(run, now), *cost] if by_hand else cost

    page = Page(
        board.say("round.heading", t=now.t),
        lambda: _story(run, now),
        formulas=formulas,
        tables=lambda: [*([distances()] if by_hand else []), centers_table(run, now).whole()],
        plots=lambda: [_plot(run, now, now.stage)],
        stage="stop" if now.settled else "move",
        round=now.t,
        note=note,
    )
    return page.but(clicks=lambda: _clicks(run, now, page, distances())) if by_hand else page


def _clicks(run: CenterRounds, now: Round, page: Page, table: Table) -> list[Page]:
    """The empty table; its distances; the groups; and the new centres."""
    turn = max(run.turns[now.t][:_MOST_POINTS], key=lambda turn: turn.distances.all())
    asked = page.but(
        narration=run.board.say("slides.measure"),
        formulas=(),
        tables=[_filled(table, 1)],
        plots=[run.plot(now.t - 1, now.before)],
        stage="assign",
    )
    sample = [turn_working(run, turn, turn.joins - 1)] if now.t == 1 else []
    measured = asked.but(tables=[_filled(table, run.k + 1)], formulas=sample)
    grouped = asked.but(
        narration=page.narration if now.settled else grouping_story(run, now),
        formulas=_groups(run, now),
        tables=[table],
        plots=[_plot(run, now, now.t - 1)],
    )
    tables = [table] if _roomy(run) else page.tables[1:]
    moved = page.but(formulas=[*grouped.formulas, *_moves(run, now)], tables=tables)
    return [asked, measured, grouped, *([] if now.settled else [moved])]


def _filled(table: Table, columns: int) -> Table:
    """Only its first columns, with nothing yet to tell which distance is the least."""
    rows = [
        [row[0], *(Cell(c.text if j < columns else "") for j, c in enumerate(row[1:], 1))]
        for row in table.rows
    ]
    return replace(table, rows=rows)


def _plot(run: CenterRounds, now: Round, stage: int) -> Plot:
    """The groups stand on the regions that made them, however the centres have moved since."""
    if run.one_by_one:
        return run.plot(now.stage, now.groups)
    return run.plot(stage, now.groups, regions_at=now.t - 1)


def _roomy(run: CenterRounds) -> bool:
    """Otherwise the table of centres gives the groups, and one centre is worked out."""
    data = run.board.data
    few = data.n <= _MOST_POINTS and run.k <= _MOST_CENTERS
    return few and run.k * len(data.columns) <= _MOST_MEANS


def _groups(run: CenterRounds, now: Round) -> list[Formula]:
    return [joined(",    ", group_sets(run, now))] if _roomy(run) else []


def _moves(run: CenterRounds, now: Round) -> list[Formula]:
    filled = [] if now.settled else now.filled
    return [move_working(run, now, j) for j in (filled if _roomy(run) else filled[:1])]


def _story(run: CenterRounds, now: Round) -> str:
    say, stop = run.board.say, stop_sentence(run, now)
    if now.settled:
        return say.together(stop, *exceptions(run, now))
    last = stop if run.board.one("stop", round=now.t).value else ""
    return say.together(grouping_story(run, now), say("move.all"), last)
