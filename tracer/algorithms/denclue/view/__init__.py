"""The walkthrough of DENCLUE."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from tracer.algorithms.denclue.view.climbing import Climbs, attractor_name
from tracer.core.data import NOISE
from tracer.core.events import Event
from tracer.pages import Cell, Formula, Lines, Mark, Page, Points, Var, row
from tracer.views.board import Board
from tracer.views.common import data_page, result_page
from tracer.views.tabulate import Column, Columns
from tracer.views.working import abridged, series

_MOST_PATH_PAGES = 10


def pages(board: Board) -> Iterator[Page]:
    say, climbs = board.say, Climbs(board)
    terrain = climbs.terrain
    yield data_page(board, say("goal"))
    yield from climbs.density_pages()
    yield from climbs.climb_pages()
    yield _threshold_page(climbs)
    paths: list[Mark] = []
    if (passes := board.find("pass")) is not None:
        yield from _path_pages(climbs, passes)
        paths = _paths(climbs, passes, np.flatnonzero(board.one("joined").value).tolist())[:1]
    numbers = np.asarray(board.one("joining").value)
    high = np.flatnonzero(numbers > 0).tolist()
    plot = terrain.plot(paths, [climbs.summits(high, numbers[high])], board.labels, True)

    def tops(cluster: int) -> Cell:
        own = np.flatnonzero(numbers == cluster).tolist()
        return Cell(", ".join(abridged(own, 4, attractor_name)))

    advice = say("result.rule" if high else "result.none")
    yield result_page(board, advice, [plot], (say("head.top"), tops), "join").but(note=terrain.note)


def _verdict(event: Event) -> Column:
    return Column("reaches", event, strong=lambda i: bool(event.value[i]))


def _against_xi(board: Board, subject: Formula, density: float, reaches: bool) -> Formula:
    sign = " ≥ " if reaches else " < "
    return row(subject, board.num.equals(density), sign, board.num.given(board.options["xi"]))


def _threshold_page(climbs: Climbs) -> Page:
    board, say, count = climbs.board, climbs.board.say, len(climbs.tops)
    place, peak, test = (board.one(name) for name in ("attractor", "peak", "significant"))
    high = np.asarray(test.value, dtype=bool)
    columns = Column("top", attractor_name), Column("place", place), Column("density", peak)
    table = Columns(board, "attractors", count, *columns, _verdict(test))
    lost = np.flatnonzero(~high[climbs.hills])
    fate = say("noise.points", points=board.listed(lost), n=len(lost)) if lost.size else ""
    story = say.together(say("noise.rule"), fate or say("noise.none"))

    def working(i: int) -> Formula:
        return _against_xi(board, row(Var("f"), f"({attractor_name(i)})"), peak.value[i], high[i])

    told = sorted([*np.flatnonzero(high)[:2].tolist(), *np.flatnonzero(~high)[:1].tolist()])
    labels, summits = np.where(high[climbs.hills], 0, NOISE), climbs.summits(range(count))
    return Page(
        say("noise.heading"),
        story,
        formulas=[series(",   ", told, working)],
        tables=lambda: [table.whole()],
        plots=lambda: [climbs.terrain.plot((), [summits], labels, threshold=True)],
        stage="noise",
        note=climbs.terrain.note,
        about=tuple(lost.tolist()),
    )


def _paths(climbs: Climbs, passes: Event, which: Sequence[int]) -> list[Mark]:
    """The dense paths among these, and those that dip below ξ."""
    joined = climbs.board.one("joined").value
    dense, broken = (
        [climbs.terrain.place(passes.facts["paths"][i]) for i in which if joined[i] == wanted]
        for wanted in (True, False)
    )
    return [Lines("dense", dense, style="bold"), Lines("broken", broken, style="dotted")]


def _path_pages(climbs: Climbs, passes: Event) -> Iterator[Page]:
    board, say, terrain = climbs.board, climbs.board.say, climbs.terrain
    joined, count = board.one("joined"), len(passes.value)
    ends = [[attractor_name(i) for i in pair] for pair in passes.facts["ends"]]
    path = Column("path", lambda i: " – ".join(ends[i]), given=True)
    table = Columns(board, "paths", count, path, Column("lowest", passes), _verdict(joined))
    high = np.flatnonzero(board.one("significant").value).tolist()
    labels, summits = np.where(board.labels == NOISE, NOISE, 0), climbs.summits(high)
    page = partial(Page, say("join.heading"), stage="join")

    def one(i: int) -> Page:
        lowest, (a, b) = np.asarray(passes.facts["lowest"][i], dtype=float), ends[i]
        key = "join.dense" if joined.value[i] else "join.broken"
        story = say(key, a=a, b=b, at=board.num.vector(lowest))
        ring = Points("pass", terrain.place(lowest[None]), style="ring")
        drawn = [*(j for j in range(i) if joined.value[j]), i]
        return page(
            say.together("" if i else say("join.rule"), story),
            formulas=[_against_xi(board, row("min ", Var("f")), passes.value[i], joined.value[i])],
            tables=lambda: [table.upto(i)],
            plots=lambda: [
                terrain.plot(_paths(climbs, passes, drawn), [summits, ring], labels, True)
            ],
            note=terrain.note,
        )

    if board.worked and count <= _MOST_PATH_PAGES:
        yield from map(one, range(count))
        return
    over = [*_paths(climbs, passes, range(count)), summits]
    yield page(
        say.together(say("join.rule"), say("join.tally", n=count, dense=int(np.sum(joined.value)))),
        tables=lambda: [table.whole()],
        plots=lambda: [terrain.plot((), over, labels, True)],
        note=terrain.note or ("" if board.data.by_hand else say("join.note")),
    )
