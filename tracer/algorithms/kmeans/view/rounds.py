"""A K-Means run folded into rounds and turns, for its pages and its stories."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby

import numpy as np

from tracer.core.data import UNASSIGNED, cluster_numbers
from tracer.core.events import Event
from tracer.core.paper import Floats, Ints
from tracer.pages import Areas, Formula, Mark, Plot, row
from tracer.steps.centers import MEDIAN
from tracer.views.board import Board
from tracer.views.families.centers import Track
from tracer.views.pictures.outlines import regions
from tracer.views.working import mean_working, series


@dataclass(frozen=True)
class Round:
    """Round t measures from `path[t - 1]` and, unless it settles, makes `path[t]`."""

    t: int
    before: Ints
    groups: Ints
    settled: bool

    @property
    def stage(self) -> int:
        """Of the centres that the round leaves."""
        return self.t - 1 if self.settled else self.t

    @property
    def filled(self) -> list[int]:
        """The centres that have members."""
        return [cluster - 1 for cluster in cluster_numbers(self.groups)]

    def members(self, j: int) -> Ints:
        return np.flatnonzero(self.groups == j + 1)


@dataclass(frozen=True)
class Turn:
    """One point's row of a round's tables, and the centres that it measures from."""

    t: int
    point: int
    distance: Event
    assign: Event
    row: int
    centers: Floats

    @property
    def distances(self) -> Floats:
        return np.asarray(self.distance.value[self.row])

    @property
    def joins(self) -> int:
        return int(self.assign.value[self.row])


def turns_of(board: Board, events: Iterable[Event], points: range) -> Iterator[Turn]:
    """The centres are followed move by move, as they may shift between one point and the next."""
    for event in events:
        if event.name in ("start", "center"):
            centers = np.asarray(event.value)
        elif event.name == "shift":
            centers = _shifted(centers, event)
        elif event.name == "distance":
            distance = event
        elif event.name == "assign":
            t, first = int(str(event.at["round"])), board.data.index[str(event.axes[0].keys[0])]
            end = min(first + len(event.value), points.stop)
            for point in range(max(first, points.start), end):
                yield Turn(t, point, distance, event, point - first, centers)


def _shifted(centers: Floats, shift: Event | None) -> Floats:
    if shift is None or shift.mask is None:
        return centers
    return np.where(shift.mask[:, None], shift.value, centers)


class CenterRounds(Track):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.medians = board.arguments["how"].rule is MEDIAN
        self.one_by_one = board.options["update"] == "each-point"
        self._regions = cache(lambda stage: self.regions(self.path[stage]))

    def rounds(self) -> Iterator[Round]:
        partition = self.board.find("partition")
        groups = np.array(partition.value) if partition else np.full(self.board.data.n, UNASSIGNED)
        for t, change in enumerate(self.board.all("reassigned"), 1):
            before, groups = groups, groups.copy()
            groups[change.value] = change.facts["to"]
            yield Round(t, before, groups, self.board.one("settled", round=t).value)

    @cached_property
    def turns(self) -> dict[int, list[Turn]]:
        """By round, where the trace keeps them."""
        turns = turns_of(self.board, self.board.events, range(self.board.data.n))
        return {t: list(own) for t, own in groupby(turns, lambda turn: turn.t)}

    def standing(self, now: Round) -> list[int]:
        """The points that are still centres, where they get no row."""
        points = [p for j, p in enumerate(self.seeds) if not self.moves[now.t - 1][j]]
        has_rows = self.board.options["center-rows"] or self.one_by_one
        return [] if has_rows or len(points) >= self.board.data.n else points

    def rows(self, now: Round) -> list[Turn]:
        standing = self.standing(now)
        return [turn for turn in self.turns[now.t] if turn.point not in standing]

    def after(self, turn: Turn) -> Floats:
        """The centres that a point leaves behind."""
        name = self.board.data.names[turn.point]
        return _shifted(turn.centers, self.board.find("shift", round=turn.t, point=name))

    def regions(self, centers: Floats) -> Areas:
        outlines = regions(self.board.plane, self.board.metric, centers)
        return Areas("regions", outlines, self.numbers[: len(outlines)], fill=0.08)

    def plot(
        self,
        stage: int,
        groups: Ints | int = 0,
        under: Sequence[Mark] = (),
        over: Sequence[Mark] = (),
        moved: int = 0,
        turn: Turn | None = None,
        regions_at: int | None = None,
    ) -> Plot:
        """The centres after `stage` updates, the first `moved` of them one update further.

        Centres that follow single points stand where `turn` leaves them. `regions_at` is the
        stage whose regions are drawn, if it is an earlier one.
        """
        plane, stages = self.board.plane, self.stages(stage, moved)
        centers = self.after(turn) if turn and self.one_by_one else None
        regions_at = min(stages) if regions_at is None else regions_at
        return plane.plot(
            self._regions(regions_at) if centers is None else self.regions(centers),
            self.trails(stages),
            *under,
            *self.among(plane.points(groups), stages, centers),
            *over,
        )

    def center_working(self, name: str, members: Floats) -> Formula:
        num = self.board.num
        if len(members) == 1:  # nothing to work out
            return row(name, num.equals(*members[0]))
        if not self.medians:
            return mean_working(num, name, members)
        word = self.board.say("median")

        def median(column: Floats) -> Formula:
            return row(f"{word}(", series(", ", np.sort(column), num.operand, 12), ")")

        parts = series(", ", members.T, median, 3)
        inside = row("(", parts, ")") if members.shape[1] > 1 else parts
        return row(name, " = ", inside, num.equals(*np.median(members, axis=0)))
