"""The indices that rest on the clusters' means: SSE, Calinski-Harabasz and Davies-Bouldin."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tracer.algorithms.score.view.scene import Scene, fault, index_working, values_table
from tracer.measures.indices.internal import squares_of
from tracer.pages import Centers, Formula, Frac, Lines, Page, Var, row
from tracer.views.board import MOST_ROWS
from tracer.views.spokes import spokes
from tracer.views.tabulate import Column, Columns
from tracer.views.working import averaged, comes_to, mean_working, series, summed, total

_MOST_SPOKES = 300


class _Means:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.board, self.num = scene, scene.board, scene.board.num
        self.k, self.x = len(scene.names), self.board.data.values
        self.centers = np.asarray(self.board.one("mean").value)
        self.squares = squares_of(self.board.metric).paired(self.x, self.centers[scene.own])
        self.places = self.board.plane.place(self.centers)
        self.marks = Centers("means", self.places, np.arange(1, self.k + 1))
        self.shown = range(min(self.k, MOST_ROWS))
        self.singly = self.shown if self.board.detail == "cell" else range(0)

    def symbol(self, letter: str, j: int) -> Formula:
        return row(Var(letter), f"({self.scene.names[j]})")

    def spokes(self, j: int | None = None) -> list[Lines]:
        own, xy = self.scene.own, self.board.plane.xy
        points = np.flatnonzero(own == j) if j is not None else np.arange(len(own))
        if len(points) > _MOST_SPOKES:
            return []
        ends, colors = self.places[own[points]], own[points] + 1
        return [
            spokes(self.board, f"spokes {j}", xy[points], ends, colors, style="thin", straight=True)
        ]

    def mean(self, j: int) -> Formula:
        return mean_working(self.num, f"c({self.scene.names[j]})", self.x[self.scene.own == j])

    def within(self, j: int) -> Formula:
        squares = self.squares[self.scene.own == j]
        result = self.board.one("within").value[j]
        rule = f"SSE({self.scene.names[j]}) = Σ ", Var("d"), "(", Var("x"), ", ", Var("c"), ")²"
        return row(*rule, summed(self.num, squares, result, 8))

    def table(self, key: str, *columns: Column) -> Columns:
        names = Column("cluster_numbers", self.scene.cluster_cell, given=True)
        return Columns(self.board, key, self.k, names, *columns, most=MOST_ROWS)

    def sse_pages(self) -> Iterator[Page]:
        board, say, num = self.board, self.board.say, self.num
        within, sse = board.one("within"), board.one("sse").value
        page = partial(Page, say("heading.sse"), stage="means", continues=True)
        table = self.table(
            "sse",
            Column("size", self.scene.sizes, given=True),
            Column("mean", board.one("mean"), self.mean),
            Column("sse", within, self.within),
        )

        def cluster_page(j: int) -> Page:
            return page(
                say("tell.within", cluster=self.scene.names[j]),
                formulas=lambda: [self.mean(j), self.within(j)],
                tables=lambda: [table.upto(j)],
                plots=lambda: [self.scene.plot(self.spokes(j), [self.marks])],
            )

        yield from map(cluster_page, self.singly)
        in_all = row("SSE", summed(num, within.value, sse))
        yield page(
            say("tell.sse"),
            formulas=[in_all] if self.singly else [self.within(0), in_all],
            tables=lambda: [table.whole()],
            plots=lambda: [self.scene.plot(self.spokes(), [self.marks])],
            note="" if board.metric.name == "euclidean" else say("note.euclidean"),
        )

    def ch_page(self) -> Page:
        board, say, num, n, k = self.board, self.board.say, self.num, len(self.x), self.k
        between, sse, sizes = board.one("between"), board.one("sse").value, self.scene.sizes
        squares, ssb = np.asarray(between.facts["squares"]), between.value
        terms = series(" + ", range(k), lambda j: f"{sizes[j]} × {num.operand(squares[j])}", 5)
        rule = "SSB = Σ ", Var("n"), " × ", Var("d"), "(", Var("c"), ", ", Var("m"), ")²"
        index = Frac(row("SSB/(", Var("k"), " − 1)"), row("SSE/(", Var("N"), " − ", Var("k"), ")"))
        above, below = f"{num.factor(ssb)}/({k} − 1)", f"{num.factor(sse)}/({n} − {k})"
        working = {
            "between": row(*rule, comes_to(num, squares[:5], terms, ssb)),
            "sse": row("SSE", num.equals(sse)),
            "ch": index_working(board, "ch", index, above, below, ssb, sse),
        }
        grand = np.asarray(board.one("grand").value)
        middle = board.plane.place(grand[None])
        lines = Lines("apart", [np.array([p, middle[0]]) for p in self.places], style="dashed")
        plot = self.scene.plot([lines], [self.marks, Centers("grand", middle, labels=["m"])])
        return Page(
            say("heading.ch"),
            say.together(say("tell.ch", mean=num.vector(grand)), fault(board, "ch")),
            formulas=[working["between"], working["ch"]],
            tables=[values_table(board, "ch", working)],
            plots=[plot],
            stage="means",
        )

    def scatter(self, j: int) -> Formula:
        lengths = np.sqrt(self.squares[self.scene.own == j])
        result = self.board.one("scatter").value[j]
        return row(self.symbol("S", j), averaged(self.num, lengths, result))

    def worst(self, j: int) -> Formula:
        event, scatter, num = self.board.one("worst"), self.board.one("scatter").value, self.num
        rival, gap = event.facts["rivals"][j], event.facts["gaps"][j]
        apart = row(Var("d"), "(", self.symbol("c", j), ", ", self.symbol("c", rival), ")")
        rule = Frac(row(self.symbol("S", j), " + ", self.symbol("S", rival)), apart)
        numbers = Frac(total(num, scatter[[j, rival]]), num.operand(gap))
        operands = gap, *scatter[[j, rival]]
        return row(
            self.symbol("R", j), " = ", rule, comes_to(num, operands, numbers, event.value[j])
        )

    def db_pages(self) -> Iterator[Page]:
        board, say, num, names = self.board, self.board.say, self.num, self.scene.names
        page, worst = partial(Page, say("heading.db"), stage="means"), board.one("worst")
        rivals = worst.facts["rivals"]
        table = self.table(
            "db",
            Column("scatter", board.one("scatter"), self.scatter, given=True),
            Column("alike", lambda j: self.scene.cluster_cell(rivals[j])),
            Column("apart", worst.facts["gaps"]),
            Column("worst", worst, self.worst, strong=True),
        )

        def links(clusters: range) -> Lines:
            pairs = sorted({(min(j, rivals[j]), max(j, rivals[j])) for j in clusters})
            paths = [self.places[list(pair)] for pair in pairs]
            return Lines(f"rivals {clusters}", paths, style="dashed")

        def cluster_page(j: int) -> Page:
            link = links(range(j, j + 1))
            return page(
                say("tell.worst", cluster=names[j], rival=names[rivals[j]]),
                formulas=lambda: [self.scatter(j), self.worst(j)],
                tables=lambda: [table.upto(j)],
                plots=lambda: [self.scene.plot([*self.spokes(j), link], [self.marks])],
            )

        yield from map(cluster_page, self.singly)
        working = [] if self.singly else [self.worst(0)]
        rule = Frac(row("Σ ", Var("R")), Var("k"))
        if not (why := fault(board, "db")):
            above = total(num, worst.value, 6)
            working.append(index_working(board, "db", rule, above, str(self.k), *worst.value[:6]))
        plots = [self.scene.plot([links(self.shown)], [self.marks])]
        narration = say.together(say("tell.db"), why)
        yield page(narration, formulas=working, tables=lambda: [table.whole()], plots=plots)


def mean_pages(scene: Scene) -> Iterator[Page]:
    means = _Means(scene)
    yield from means.sse_pages()
    if scene.board.find("ch"):
        yield means.ch_page()
    if scene.board.find("db"):
        yield from means.db_pages()
