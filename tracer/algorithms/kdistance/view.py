"""The walkthrough of the sorted k-distance graph."""

from collections.abc import Iterator, Sequence

import numpy as np

from tracer.core import paper
from tracer.core.paper import Floats
from tracer.measures.matrix import distances_from
from tracer.pages import Areas, Cell, Formula, Lines, Mark, Page, Plot, Points, Scale, Texts, row
from tracer.views.board import MOST_ROWS, Board, rows_shown
from tracer.views.common import data_page, pairwise_pages, shows_pairs
from tracer.views.pictures.charts import color_key, level_line, scale_for
from tracer.views.pictures.outlines import ball
from tracer.views.spokes import spokes
from tracer.views.tabulate import Column, Columns
from tracer.views.working import series

_MOST_NAMED = 15
_MOST_VERTICES = 1000


class Graph:
    def __init__(self, board: Board) -> None:
        self.board, self.event = board, board.one("kdistance")
        self.values, self.k = np.asarray(self.event.value), board.result["min_pts"] - 1
        self.order = np.argsort(-self.values, kind="stable")

    def nearest(self, p: int) -> tuple[list[int], Floats]:
        d = distances_from(self.board.data, self.board.metric, np.array([p]))[0]
        order = np.argsort(d, kind="stable")
        near = order[order != p][: self.k]
        return near.tolist(), d[near]

    def working(self, p: int) -> Formula:
        num, name = self.board.num, self.board.data.names[p]
        rising = series(" ≤ ", self.nearest(p)[1], num.short, 6)
        return row(rising, f"  ⇒  {self.k}-dist({name})", num.equals(self.values[p]))

    def table(self, key: str, points: Sequence[int]) -> Columns:
        board, head = self.board, Cell(self.board.say("axis.distance", k=self.k))
        names = Column("point", board.point_cell, given=True)
        values = Column(head, self.event, self.working)
        return Columns(board, key, points, names, values, most=rows_shown(len(points)))

    def point_pages(self) -> Iterator[Page]:
        board, say = self.board, self.board.say
        table = self.table("points", range(board.data.n))
        singly = board.detail == "cell" and board.data.by_hand

        def page(p: int) -> Page:
            near, _ = self.nearest(p)
            return Page(
                say("heading.points"),
                say("tell.point", point=board.point(p), k=self.k, last=board.point(near[-1])),
                formulas=lambda: [self.working(p)],
                tables=lambda: [table.upto(p if singly else None)],
                plots=lambda: [self._around(p, near)],
                stage="measure",
            )

        return map(page, range(board.data.n if singly else 1))

    def _around(self, p: int, near: list[int]) -> Plot:
        board, plane, xy = self.board, self.board.plane, self.board.plane.xy
        reach = ball(plane, board.metric, self.values[p])
        return plane.plot(
            Areas("reach", [] if reach is None else [reach + xy[p]], 1, edge="dashed"),
            spokes(board, f"nearer {p}", xy[p], xy[near[:-1]], style="dotted"),
            spokes(board, f"last {p}", xy[p], xy[near[-1:]], 1, [self.values[p]], "bold"),
            plane.points(),
            plane.ring(p),
        )

    def plot(self, knee: int | None = None) -> Plot:
        board, say, n = self.board, self.board.say, self.board.data.n
        curve = np.column_stack([np.arange(1.0, n + 1), self.values[self.order]])
        # The curve is steepest at its start, so that is where its vertices crowd.
        spots = np.concatenate(
            [np.geomspace(1, n, _MOST_VERTICES), np.linspace(1, n, _MOST_VERTICES)]
        )
        marks: list[Mark] = [Lines("curve", [curve[np.unique(spots.round().astype(int)) - 1]], 1)]
        if n <= MOST_ROWS:
            marks.append(Points("values", curve, 1))
        names = board.data.named(self.order) if n <= _MOST_NAMED else ()
        x = Scale(0.5 - n / 50, n + 0.5, say("axis.points"), tuple(enumerate(names, 1)) or None)
        if knee is not None:
            place = curve[self.order == knee]
            level = level_line("eps", x, place[0, 1], 2)
            label = np.array([[0.15, 0.85]]) @ level.paths[0]
            marks += [
                Lines("chord", [curve[[0, -1]]], style="dotted"),
                level,
                Points("knee", place, style="ring"),
                Texts("level", label, [f"eps = {self.eps(knee)}"], 2, "above"),
            ]
        return Plot("graph", x, scale_for(self.values, say("axis.distance", k=self.k)), marks)

    def eps(self, knee: int) -> str:
        """Rounded up, so that typed into DBSCAN it still makes the knee a core point."""
        value = float(self.values[knee])
        step = 10.0 ** min(-self.board.num.digits, np.floor(np.log10(value or 1)) - 1)
        return f"{np.ceil(value / step * (1 - paper.TOLERANCE)) * step:.15g}"


def pages(board: Board) -> Iterator[Page]:
    say, n, graph, plane = board.say, board.data.n, Graph(board), board.plane
    note = say("note.count", k=graph.k, n=graph.k + 1)
    yield data_page(board, say("goal", k=graph.k)).but(note=note)
    if shows_pairs(board):
        yield from pairwise_pages(board, "measure")
    yield from graph.point_pages()
    table = graph.table("sorted", graph.order.tolist()).whole()
    yield Page(
        say("heading.graph"), say("tell.graph"), tables=[table], plots=[graph.plot()], stage="sort"
    )
    if (event := board.find("knee")) is None:
        yield Page(say("result.heading"), say("tell.no_knee"), plots=[graph.plot()], stage="knee")
        return
    knee = int(event.value)
    sparse = np.flatnonzero(paper.less(graph.values[knee], graph.values))
    facts = {"point": board.point(knee), "eps": graph.eps(knee), "min_pts": graph.k + 1}
    key = "tell.knee" if graph.values[knee] else "tell.piled"
    narration = say.together(say(key, **facts), say("tell.sparse", n=len(sparse)))
    colors = np.ones(n, dtype=np.int64)
    colors[sparse] = 2
    legend = color_key([say("legend.below"), say("legend.above")])
    plots = [graph.plot(knee), plane.plot(plane.points(colors), legend=legend)]
    yield Page(say("result.heading"), narration, plots=plots, stage="knee", note=say("note.knee"))
