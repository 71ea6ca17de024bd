"""The first half of a round: the distance table, and each point joining its nearest centre."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import starmap

import numpy as np

from tracer.algorithms.kmeans.view.rounds import CenterRounds, Round, Turn
from tracer.core.data import UNASSIGNED
from tracer.pages import Cell, Formula, Lines, Page, Plot
from tracer.pages.marks import Stroke
from tracer.views.metrics import distance_working
from tracer.views.spokes import spokes
from tracer.views.tabulate import Column, Columns


def assign_pages(run: CenterRounds, now: Round) -> Iterator[Page]:
    board, say, standing = run.board, run.board.say, run.standing(now)
    page = partial(Page, say("assign.heading", t=now.t), stage="assign", round=now.t)
    turns, by_cell = run.rows(now), board.detail == "cell"
    table = cache(partial(distance_table, run, now))

    def turn_page(i: int, turn: Turn) -> Page:
        return page(
            lambda: _story(run, now, turn),
            formulas=lambda: [turn_working(run, turn, j) for j in _contenders(turn)],
            tables=lambda: [table().upto(i, muted=True)],
            plots=lambda: [_turn_plot(run, now, turns[: i + 1])],
            about=(turn.point,),
        )

    yield from starmap(turn_page, enumerate(turns) if by_cell else ())
    stood = say("assign.standing", points=board.listed(standing), n=len(standing))
    notes = stood if standing else "", say("assign.one_by_one") if run.one_by_one else ""
    yield page(
        lambda: grouping_story(run, now, ties=not by_cell),
        formulas=lambda: group_sets(run, now),
        tables=lambda: [table().whole()],
        plots=lambda: [run.plot(now.t - 1, now.groups, turn=turns[-1])],
        note=say.together(*notes),
    )


def _turn_plot(run: CenterRounds, now: Round, turns: Sequence[Turn]) -> Plot:
    turn, groups, standing = turns[-1], now.before.copy(), run.standing(now)
    groups[standing] = now.groups[standing]
    groups[[each.point for each in turns]] = [each.joins for each in turns]
    ring = run.board.plane.ring(turn.point)
    return run.plot(now.t - 1, groups, _spokes(run, turn), [ring], turn=turn)


def distance_table(run: CenterRounds, now: Round) -> Columns:
    board, stage, turns = run.board, now.t - 1, run.rows(now)
    num = board.num.column([turn.distances for turn in turns])
    lettered = board.options["group-names"] == "letters"

    def distances(j: int) -> Column:
        name = (f"{board.group(j + 1)}: " if lettered else "") + run.names[stage][j]
        placed = not run.one_by_one and len(board.data.columns) <= 3  # more would be cut short
        aside = board.num.vector(run.path[stage][j], given=stage == 0) if placed else ""
        return Column(
            Cell(name, aside=aside, cluster=j + 1, strong=True),
            lambda turn: (turn.distance, turn.row, j),
            lambda turn: turn_working(run, turn, j),
            num=num,
            cluster=lambda turn: j + 1 if turn.joins == j + 1 else 0,
            strong=lambda turn: turn.joins == j + 1,
        )

    def move(turn: Turn) -> str:
        was, name = int(now.before[turn.point]), board.group(turn.joins)
        return name if was in (UNASSIGNED, turn.joins) else f"{board.group(was)} → {name}"

    points = Column("point", lambda turn: board.point_cell(turn.point), given=True)
    why = partial(_story, run, now)
    joins = Column(board.cluster_heading, lambda turn: (turn.assign, turn.row), why, text=move)
    return Columns(board, f"distances-{now.t}", turns, points, *map(distances, range(run.k)), joins)


def _contenders(turn: Turn) -> list[int]:
    """The centres whose working is shown: all of a few, or else the nearest two."""
    ranked = np.argsort(turn.distances, kind="stable").tolist()
    return sorted(ranked if len(ranked) <= 3 else ranked[:2])


def turn_working(run: CenterRounds, turn: Turn, j: int) -> Formula:
    board = run.board
    names = board.data.names[turn.point], run.names[turn.t - 1][j]
    x = board.data.values[turn.point]
    return distance_working(board.num, board.metric, names, x, turn.centers[j])


def _spokes(run: CenterRounds, turn: Turn) -> list[Lines]:
    board, places = run.board, run.board.plane.place(turn.centers)

    def lines(key: str, centers: list[int], style: Stroke) -> Lines:
        start, lengths = board.plane.xy[turn.point], [d or "" for d in turn.distances[centers]]
        clusters = np.array(centers, int) + 1
        return spokes(
            board, f"{key}-{turn.point}", start, places[centers], clusters, lengths, style
        )

    others = [j for j in _contenders(turn) if j + 1 != turn.joins]
    return [lines("others", others, "dashed"), lines("nearest", [turn.joins - 1], "bold")]


def _story(run: CenterRounds, now: Round, turn: Turn) -> str:
    board, say, names = run.board, run.board.say, run.names[now.t - 1]
    was, joins, distances = int(now.before[turn.point]), turn.joins, turn.distances
    facts = {
        "point": board.point(turn.point),
        "center": names[joins - 1],
        "distance": board.num.short(distances[joins - 1]),
        "cluster": board.cluster(joins),
    }
    if tied := turn.assign.ties.get((turn.row,)):
        story = say("assign.tie", centers=say.listing(names[j - 1] for j in tied), **facts)
    elif was in (UNASSIGNED, joins):
        story = say("assign.stays" if was else "assign.joins", **facts)
    else:
        old = {"old": names[was - 1], "old_distance": board.num.short(distances[was - 1])}
        story = say("assign.moves", old_cluster=board.cluster(was), **old, **facts)
    shown = [board.num.short(d) for d in np.sort(distances)[:2]]
    close = not tied and (shown[1:] == shown[:1] or distances[joins - 1] > distances.min())
    after = run.after(turn)
    shifted = np.flatnonzero((after != turn.centers).any(axis=1))
    places = say.listing(f"{names[j]} {board.num.vector(after[j])}" for j in shifted)
    return say.together(
        story,
        say("assign.close") if close else "",
        say("assign.shift", centers=places) if places else "",
    )


def group_sets(run: CenterRounds, now: Round) -> list[Formula]:
    """The groups as sets; where there are many, the table says it."""
    board, word = run.board, run.board.cluster_heading.text
    shown = range(run.k if run.k <= 3 else 0)
    return [f"{word} {board.group(j + 1)} = {board.in_formula(now.members(j))}" for j in shown]


def grouping_story(run: CenterRounds, now: Round, ties: bool = True) -> str:
    say, moved = run.board.say, np.flatnonzero(now.groups != now.before)
    key = "first" if not now.before.any() else "changed" if moved.size else "none"
    changes = say(f"assign.{key}", n=len(moved), points=run.board.listed(moved))
    return say.together(changes, *exceptions(run, now, ties))


def exceptions(run: CenterRounds, now: Round, ties: bool = True) -> Iterator[str]:
    """Ties and empty clusters, said aloud."""
    board, say = run.board, run.board.say
    tables = [e for e in board.events if e.at.get("round") == now.t]
    tied = [e.axes[0].keys[i] for e in tables if e.name == "assign" for (i,) in e.ties]
    if tied and ties:
        yield say("assign.ties", points=board.listed(board.data.index[str(p)] for p in tied))
    for refill in (e for e in tables if e.name == "refill"):
        cluster = board.cluster(int(str(refill.at["center"])))
        yield say("assign.refill", cluster=cluster, point=board.point(refill.value))
    if empty := [board.cluster(j + 1) for j in sorted({*range(run.k)} - {*now.filled})]:
        yield say("assign.empty", clusters=say.listing(empty), n=len(empty))
