"""What an OPTICS run found, and its two pictures at any moment."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tracer.algorithms.optics.worksheet import defined
from tracer.core.data import NOISE
from tracer.core.paper import Bools, Floats, Ints
from tracer.pages import Areas, Cell, Lines, Mark, Plot, Scale, Table, Texts
from tracer.views.board import Board
from tracer.views.pictures.charts import box, level_line
from tracer.views.pictures.outlines import ball
from tracer.views.tabulate import Column, Columns

_MOST_NAMED = 16
_MOST_ARROWS = 3000


class Ordering:
    def __init__(self, board: Board) -> None:
        self.board = board
        event = board.one("ordering")
        self.order, self.parents = np.asarray(event.value), np.asarray(event.facts["parents"])
        self.reach, self.core = defined(event.facts["reach"]), defined(event.facts["core"])
        self.cut: float | None = board.options["cut"]
        if self.cut is None and not board.options["xi"]:
            self.cut = board.options["eps"]
        tallest = self.reach[np.isfinite(self.reach)].max(initial=board.options["cut"] or 0)
        self.top = 1.2 * (float(tallest) or 1)

    def start_story(self, p: int) -> str:
        key = "walk.named" if p in self.board.arguments["first"] else "walk.start"
        return self.board.say(key, point=self.board.point(p))

    def circle(self, point: int) -> Areas:
        """The ball whose radius is the point's core distance."""
        plane, radius = self.board.plane, self.core[point]
        true = plane.faithful and 0 < radius < np.inf
        outline = ball(plane, self.board.metric, radius) if true else None
        outlines = [] if outline is None else [outline + plane.xy[point]]
        return Areas("core", outlines, 1, fill=0.1, edge="solid")

    def points_plot(self, taken: int, under: Sequence[Mark] = (), final: bool = False) -> Plot:
        """Points not yet taken are hollow. Each taken one is tied to the point that reached it."""
        board, plane, done = self.board, self.board.plane, self.order[:taken]
        reached = done[self.parents[done] >= 0] if board.data.n <= _MOST_ARROWS else done[:0]
        if final:
            own = board.labels[reached]
            reached = reached[(own != NOISE) & (own == board.labels[self.parents[reached]])]
        paths = [plane.xy[[self.parents[p], p]] for p in reached]
        named = bool(plane.labels)
        ties = Lines("reached", paths, style="solid" if named else "thin", arrow=named)
        marks = [*under, *([] if plane.line else [ties])]
        if final:
            return plane.plot(*marks, plane.points(board.labels))
        return plane.plot(*marks, plane.points(0, self.order[taken:]), plane.ring(int(done[-1])))

    def bars_plot(self, taken: int, labels: Ints | None = None, lit: bool = True) -> Plot:
        """The reachability plot. With labels, it is coloured and cut."""
        board, done, n = self.board, self.order[:taken], self.board.data.n
        undefined = ~np.isfinite(self.reach[done])
        heights = np.where(undefined, self.top / 1.2 * 1.08, self.reach[done])
        colors = np.zeros(taken, dtype=np.int64) if labels is None else labels[done]
        few = n <= _MOST_NAMED
        if board.data.by_hand:
            if labels is None and lit:
                colors[-1] = 1
            marks: list[Mark] = [*self._bars(heights, colors, undefined)]
        else:
            marks = [_skyline(heights, colors)]
        if labels is not None and self.cut is not None and self.cut < self.top:
            marks.append(level_line("cut", Scale(0.4, n + 0.6), self.cut))
        told = np.flatnonzero(undefined | (n <= 10)) if few or undefined.sum() <= 5 else done[:0]
        texts = ["∞" if undefined[i] else board.num.short(float(heights[i])) for i in told]
        tops = np.column_stack([told + 1.0, heights[told]])
        marks.append(Texts("heights", tops, texts, 0, "above"))
        ticks = tuple(enumerate(board.data.named(done) + [""] * (n - taken), 1)) if few else None
        x = Scale(0.4, n + 0.6, board.say("plot.order"), ticks)
        return Plot("reachability", x, Scale(0, self.top, board.say("head.reach")), marks)

    def _bars(self, heights: Floats, colors: Ints, undefined: Bools) -> list[Areas]:
        def outlines(places: Ints) -> list[Floats]:
            return [box(i + 0.62, i + 1.38, 0, heights[i]) for i in places]

        known, unknown = np.flatnonzero(~undefined), np.flatnonzero(undefined)
        return [
            Areas("bars", outlines(known), colors[known], fill=0.6, edge="thin"),
            Areas("undefined", outlines(unknown), colors[unknown], fill=0.12, edge="dashed"),
        ]

    def table(self, taken: int, labelled: int = 0) -> Table:
        """The output so far; the first `labelled` rows also have their cluster."""
        board = self.board
        count = board.data.n if board.data.by_hand else min(taken, 10)
        first = 0 if board.data.by_hand else taken - count
        label = board.find("label")

        def column(
            head: str | Cell, item: Callable[[int], object], rows: int, **look: Any
        ) -> Column:
            return Column(head, lambda i: item(self.order.item(i)) if i < rows else None, **look)

        def pick(i: int) -> str:
            return event.id() if (event := board.find("next", step=i + 1)) else ""

        def cluster(p: int) -> Cell:
            j, id = int(board.labels[p]), label.id(p) if label else ""
            return Cell(board.group(j), cluster=j, strong=j != NOISE, id=id)

        columns = [
            Column("step", lambda i: i + 1 if i < taken else Cell(str(i + 1), muted=True)),
            column("point", lambda p: board.data.names[p], taken, strong=True, id=pick),
            column("reach", lambda p: or_infinite(self.reach[p]), taken),
            column("core", lambda p: or_infinite(self.core[p]), taken),
            *([column(board.cluster_heading, cluster, labelled)] if labelled else []),
        ]
        key, rows = "cut" if labelled else "ordering", range(first, first + count)
        return Columns(board, key, rows, *columns).whole((labelled or taken) - 1 - first)


def or_infinite(distance: float) -> float | str:
    return distance if distance < np.inf else "∞"


def _skyline(heights: Floats, colors: Ints) -> Areas:
    """Many bars, as one outline for each run of a colour."""
    outlines, runs = [], np.split(np.arange(len(heights)), np.flatnonzero(np.diff(colors)) + 1)
    for run in runs:
        x = np.repeat(np.append(run, run[-1] + 1) + 0.5, 2)
        outlines.append(np.column_stack([x, np.pad(np.repeat(heights[run], 2), 1)]))
    return Areas("bars", outlines, colors[[run[0] for run in runs]], fill=0.7)
