"""The indices that rest on the distances between points: the silhouette and Dunn's index."""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from tracer.algorithms.score.view.scene import Scene, fault, index_working, values_table
from tracer.core.paper import Floats, Ints
from tracer.pages import Areas, Cell, Formula, Frac, Lines, Page, Plot, Scale, Var, row
from tracer.pages.marks import Stroke
from tracer.views.board import MOST_ROWS
from tracer.views.common import worked_distances
from tracer.views.pictures.charts import box
from tracer.views.spokes import spokes
from tracer.views.tables import count_cell
from tracer.views.tabulate import Column, Columns
from tracer.views.working import averaged, comes_to, d_of, total

_MOST_NAMED = 40  # bars
_MOST_BARS = 60
_MOST_STEPS = 200  # of a cluster's outline in the plot


class _Widths:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.board, self.num = scene, scene.board, scene.board.num
        self.events = {letter: self.board.one(letter) for letter in "abs"}
        self.rivals = self.events["b"].facts["rivals"]

    def others(self, letter: str, p: int) -> Ints:
        own = self.scene.own
        members = np.flatnonzero(own == (own[p] if letter == "a" else self.rivals[p]))
        return np.setdiff1d(members, [p])

    def working(self, letter: str, p: int) -> Formula:
        num, name = self.num, row(Var(letter), f"({self.board.data.names[p]})")
        value = self.events[letter].value[p]
        a, b = (self.events[each].value[p] for each in "ab")
        if letter != "s":
            terms = worked_distances(self.board, [p])[0, self.others(letter, p)]
            return row(name, averaged(num, terms, value) if len(terms) > 1 else num.equals(value))
        if not len(self.others("a", p)) or a == b == 0:
            return row(name, num.equals(value))
        rule = Frac(row(Var("b"), " − ", Var("a")), row("max(", Var("a"), ", ", Var("b"), ")"))
        numbers = Frac(f"{num.operand(b)} − {num.operand(a)}", num.operand(max(a, b)))
        return row(name, " = ", rule, comes_to(num, [a, b], numbers, value))

    @cached_property
    def table(self) -> Columns:
        board, scene = self.board, self.scene
        return Columns(
            board,
            "widths",
            board.data.n,
            Column("point", board.point_cell, given=True),
            Column("cluster_numbers", lambda p: scene.cluster_cell(scene.own.item(p)), given=True),
            *(Column(Cell(x), event, partial(self.working, x)) for x, event in self.events.items()),
            most=MOST_ROWS if board.detail == "cell" else None,
        )

    def plot(self, p: int) -> Plot:
        def lines(letter: str, cluster: int, style: Stroke) -> Lines:
            ends = plane.xy[self.others(letter, p)[:100]]
            return spokes(self.board, f"{letter} {p}", plane.xy[p], ends, cluster + 1, style=style)

        plane, own, rival = self.board.plane, int(self.scene.own[p]), int(self.rivals[p])
        return self.scene.plot(
            [lines("a", own, "solid"), lines("b", rival, "dashed")], [plane.ring(p)]
        )

    def page(self, p: int, upto: int | None) -> Page:
        say = self.board.say
        names = {"point": self.board.point(p), "rival": self.scene.names[self.rivals[p]]}
        return Page(
            say("heading.silhouette"),
            lambda: say("tell.width" if len(self.others("a", p)) else "tell.alone", **names),
            formulas=lambda: [self.working(letter, p) for letter in "abs"],
            tables=lambda: [self.table.upto(upto)],
            plots=lambda: [self.plot(p)],
            stage="pairs",
        )


def silhouette_pages(scene: Scene) -> Iterator[Page]:
    board, say, n = scene.board, scene.board.say, scene.board.data.n
    if board.find("a"):
        widths = _Widths(scene)
        if board.detail == "cell":
            yield from (widths.page(p, p) for p in range(min(n, MOST_ROWS)))
        if board.detail != "cell" or n > MOST_ROWS:
            yield widths.page(0, None)
    s = np.asarray(board.one("s").value)
    rule = Frac(row("Σ ", Var("s")), Var("N"))
    working = index_working(board, "silhouette", rule, total(board.num, s, 6), str(n), *s[:6])
    mean = board.number_cell(board.one("silhouette").value, "silhouette", lambda: working)
    summary = Columns(
        board,
        "silhouette",
        len(scene.sizes),
        Column("cluster_numbers", scene.cluster_cell),
        Column("size", scene.sizes),
        Column("mean_width", np.bincount(scene.own, s) / scene.sizes),
        most=MOST_ROWS,
        foot=[[Cell(say("head.all"), strong=True), count_cell(n), mean]],
    ).whole()
    negative = int(np.sum(s < 0))
    yield Page(
        say("heading.plot"),
        say.together(say("tell.silhouette"), say("tell.negative", n=negative) if negative else ""),
        formulas=[working],
        tables=[summary],
        plots=[silhouette_plot(scene)],
        stage="pairs",
    )


def silhouette_plot(scene: Scene) -> Plot:
    """Rousseeuw's: a bar for each point, by cluster and then by falling width."""
    board, own = scene.board, scene.own
    s, n = np.asarray(board.one("s").value), len(own)
    order = np.lexsort((-s, own))
    gap = 0.12 * n / len(scene.names)
    tops = -(np.arange(n) + gap * own[order])
    if n <= _MOST_BARS:
        outlines = [box(0, s[p], y - 0.9, y - 0.1) for p, y in zip(order, tops, strict=True)]
        clusters = own[order] + 1
    else:
        stretches = np.split(np.arange(n), np.cumsum(scene.sizes)[:-1])
        outlines = [_outline(s[order[i]], tops[i]) for i in stretches]
        clusters = np.arange(1, len(outlines) + 1)
    names = board.data.named(order) if board.data.n <= _MOST_NAMED else ()
    mean, low = float(board.one("silhouette").value), tops[-1] - 1
    line = Lines("mean", [np.array([[mean, low], [mean, 0]])], style="dashed")
    x = Scale(min(s.min(), 0) - 0.05, 1.02, board.say("axis.width"))
    y = Scale(low - gap / 2, gap / 2, ticks=tuple(zip((tops - 0.5).tolist(), names, strict=False)))
    legend = [*scene.legend, (Lines("", [], style="dashed"), board.say("head.mean"))]
    return Plot("widths", x, y, [Areas("bars", outlines, clusters, fill=0.8), line], legend=legend)


def _outline(widths: Floats, tops: Floats) -> Floats:
    picks = np.unique(np.linspace(0, len(widths) - 1, _MOST_STEPS).round().astype(int))
    edges = np.append(tops[picks], tops[-1] - 1)
    steps = np.column_stack([np.repeat(widths[picks], 2), np.repeat(edges, 2)[1:-1]])
    return np.vstack([[0, edges[0]], steps, [0, edges[-1]]])


def dunn_page(scene: Scene) -> Page:
    board, say, num, plane = scene.board, scene.board.say, scene.board.num, scene.board.plane
    ends = dict(zip(("separation", "diameter"), board.one("extremes").value, strict=True))
    gap, diameter = (board.one(name).value for name in ends)
    working: dict[str, Formula] = {
        name: row(d_of(*board.data.named(pair)), num.equals(board.one(name).value))
        for name, pair in ends.items()
    }
    rule = Frac(*(d_of(*board.data.named(pair)) for pair in ends.values()))
    working["dunn"] = index_working(
        board, "dunn", rule, num.operand(gap), num.operand(diameter), gap, diameter
    )
    near, far = (plane.xy[pair] for pair in ends.values())
    color = int(scene.own[ends["diameter"][0]]) + 1
    lines = [
        spokes(board, "separation", near[0], near[1:], 0, [gap]),
        spokes(board, "diameter", far[0], far[1:], color, [diameter], "bold"),
    ]
    return Page(
        say("heading.dunn"),
        say.together(say("tell.dunn"), fault(board, "dunn")),
        formulas=[working["dunn"]],
        tables=[values_table(board, "dunn", working)],
        plots=[scene.plot(over=lines)],
        stage="pairs",
    )
