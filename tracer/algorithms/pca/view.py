"""Principal components: the centring, the covariance, its eigenvectors and the projection."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from tracer.algorithms.pca.algebra import project
from tracer.core import paper
from tracer.core.events import Event
from tracer.pages import (
    Areas,
    Cell,
    Centers,
    Formula,
    Frac,
    Lines,
    Mark,
    Page,
    Plot,
    Root,
    Scale,
    Sup,
    Texts,
    Var,
    row,
)
from tracer.views.board import Board
from tracer.views.common import data_page
from tracer.views.moments import column_mean_working, own_axes
from tracer.views.pictures.charts import bars, categories, color_key, tops
from tracer.views.pictures.plane import Plane
from tracer.views.tables import array_table
from tracer.views.tabulate import Column, Columns
from tracer.views.working import comes_to, indexed, series, total

_MOST_COMPONENTS = 12


def pages(board: Board, prefix: str = "") -> Iterator[Page]:
    """`prefix` is that of the events' names. A step of preparation has one, and no stages."""
    run = _Analysis(board, prefix)
    opening = data_page(board, board.say("goal", n=run.kept))
    made = [
        opening.but(plots=[run.plot(Plane(board.data, board.say, own_axes(board)))]),
        run.centering_page(),
        run.covariance_page(),
        run.eigenvalue_page(),
        *run.eigenvector_pages(),
        *run.projection_pages(),
    ]
    return (page.but(stage="") if prefix else page for page in made)


class _Analysis:
    def __init__(self, board: Board, prefix: str) -> None:
        self.board, self.prefix = board, prefix
        self.data, self.say, self.num = board.data, board.say, board.num
        self.eigenvectors = board.all(f"{prefix}eigenvector")
        self.vectors = np.array([event.value for event in self.eigenvectors], dtype=float)
        self.values, self.shares = self.array("eigenvalue"), self.array("explained")
        self.kept, self.size = self.vectors.shape
        self.names = [f"PC{j + 1}" for j in range(self.size)]
        self.centered = paper.minus(self.data.values, self.array("mean"))
        if self.array("centered").shape == self.centered.shape:
            self.centered = self.array("centered")
        half = self.array("covariance")
        self.covariance = np.where(np.tri(len(half), dtype=bool), half, half.T)
        self.plane = Plane(replace(self.data, values=self.centered), self.say, own_axes(board))
        # Two of many columns would show the eigenvectors' shadows, which are not at right angles.
        self.turned = Plane(self.plane.data, self.say) if self.size > 2 else self.plane
        # Each eigenvector's arrow is two standard deviations long.
        arrows = self.vectors * 2 * np.sqrt(self.values[: self.kept, None])
        self.tips = self.turned.place(arrows)[:2]
        self.turned.make_room(np.vstack([self.tips, -self.tips]))
        self.fine = board.detail == "cell" and not prefix

    def event(self, name: str) -> Event:
        return self.board.one(self.prefix + name)

    def array(self, name: str) -> paper.Floats:
        return np.asarray(self.event(name).value, dtype=float)

    def plot(self, plane: Plane, *under: Mark, over: tuple[Mark, ...] = ()) -> Plot:
        """The points, in the colours of their classes where those are known and few."""
        truth = self.data.others.get(self.board.options["truth"] or "", ())
        classes = {name: j for j, name in enumerate(dict.fromkeys(truth), 1)}
        hidden = not plane.faithful and plane.data.columns == self.data.columns
        title = self.say("some_columns", n=len(plane.titles), size=self.size) if hidden else ""
        title = self.say("plane.turned") if hidden and plane is self.turned else title
        if self.prefix or not 0 < len(classes) <= 6:
            return plane.plot(*under, plane.points(), *over, title=title)
        points = plane.points(np.array([classes[name] for name in truth]))
        return plane.plot(*under, points, *over, title=title, legend=color_key(list(classes)))

    def centering_page(self) -> Page:
        data, say, num, means = self.data, self.say, self.num, self.event("mean")

        def working(i: int, j: int) -> Formula:
            gap = num.difference(data.values[i, j], means.value[j])
            return row(gap, num.equals(self.centered[i, j]))

        titles = (data.names, data.columns)
        table = array_table(
            self.board, "centered", say("head.point"), titles, self.event("centered"), working
        )
        return Page(
            say("center.heading"),
            say("center.all", mean=num.vector(means.value)),
            formulas=[column_mean_working(self.board, means, j) for j in range(min(self.size, 2))],
            tables=[table.whole()],
            plots=[self.plot(self.plane, over=(Centers("mean", np.zeros((1, 2))),))],
            stage="center",
            continues=True,
        )

    def covariance_working(self, i: int, j: int) -> Formula:
        num, (a, b), columns = self.num, self.centered.T[[i, j]], self.data.columns

        def term(k: int) -> Formula:
            return row(num.factor(a[k]), Sup("2") if i == j else f" × {num.factor(b[k])}")

        ratio = Frac(series(" + ", range(len(a)), term, 5), f"{len(a)} − 1")
        name = f"var({columns[i]})" if i == j else f"cov({columns[j]}, {columns[i]})"
        return row(name, comes_to(num, [*a[:5], *b[:5]], ratio, self.covariance[i, j]))

    def covariance_page(self) -> Page:
        say, columns = self.say, self.data.columns
        event = replace(self.event("covariance"), value=self.covariance)
        table = array_table(
            self.board, "covariance", "", (columns, columns), event, self.covariance_working
        )
        return Page(
            say("covariance.heading"),
            say("covariance.all"),
            formulas=[self.covariance_working(i, 0) for i in range(min(self.size, 2))],
            tables=[table.whole()],
            plots=[self.plot(self.plane, self._ellipse(self.plane))],
            stage="covariance",
            note=say("covariance.note"),
        )

    def _ellipse(self, plane: Plane) -> Areas:
        """Two standard deviations in every direction."""
        spreads, axes = np.linalg.eigh(np.cov(plane.place(self.centered).T))
        angles = np.linspace(0, 2 * np.pi, 90)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        outline = (circle * 2 * np.sqrt(spreads.clip(0))) @ axes.T
        return Areas("ellipse", [outline], fill=0.06, edge="dashed")

    def _characteristic(self) -> list[Formula]:
        equation = row("det(", Var("C"), " − ", Var("λ"), Var("I"), ")")
        if self.size != 2:
            return [row(equation, " = 0")]
        num, ((a, b), (_, d)), lam = self.num, self.covariance, Var("λ")
        product = row(f"({num.operand(a)} − ", lam, f")({num.operand(d)} − ", lam, ")")
        root = Root(row(f"({num.difference(a, d)})", Sup("2"), f" + 4 × {num.factor(b)}", Sup("2")))
        both = Frac(row(f"{num.operand(a)} + {num.term(d)} ± ", root), "2")
        sign, roots = num.sign(a, b, d), num.equals(*self.values).replace("(", "").replace(")", "")
        return [
            row(equation, sign, product, f" − {num.factor(b)}", Sup("2"), " = 0"),
            row(lam, sign, both, roots),
        ]

    def _share_working(self, j: int) -> Formula:
        ratio = Frac(self.num.operand(self.values[j]), total(self.num, self.values, 5))
        return row(
            self.say("share_of", name=self.names[j]),
            comes_to(self.num, self.values[:5], ratio, self.shares[j]),
        )

    def eigenvalue_page(self) -> Page:
        board, say, count = self.board, self.say, min(self.size, _MOST_COMPONENTS)
        kept = np.arange(self.size) < self.kept
        table = Columns(
            board,
            "eigenvalues",
            self.size,
            Column("component", self.names, strong=kept.item),
            Column("eigenvalue", self.event("eigenvalue"), strong=kept.item),
            Column("explained", self.event("explained"), self._share_working),
            Column("cumulative", np.cumsum(self.shares)),
            most=count,
        ).whole()
        heights = self.values[:count]
        written = [self.num.among(heights).short(h) for h in heights[:6]]
        marks: list[Mark] = [
            Areas("scree", bars(heights), kept[:count].astype(int), fill=0.6),
            Texts("heights", tops(heights[:6]), written, anchor="above"),
        ]
        y = Scale(0, heights.max() * 1.15 or 1, say("head.eigenvalue"))
        lines = self._characteristic()
        lines += [self._share_working(0)] if len(lines) == 1 and self.values.any() else []
        return Page(
            say("eigenvalue.heading"),
            say.together(say("eigenvalue.all"), self._held()),
            formulas=lines,
            tables=[table],
            plots=[Plot("scree", categories(self.names[:count]), y, marks)],
            stage="eigen",
        )

    def _held(self) -> str:
        if not self.values.any():
            return self.say("no_variance")
        share = self.values[: self.kept].sum() / self.values.sum()
        percent = paper.rounded(100 * share, 1)
        percent = min(percent, 99.9) if self.values[self.kept :].any() else percent
        return self.say("held", n=self.kept, share=f"{percent:g}%")

    def _arrows(self, count: int) -> Lines:
        seen = [j for j in range(min(count, len(self.tips))) if self.tips[j].any()]
        paths = [np.array([[0, 0], self.tips[j]]) for j in seen]
        return Lines("vectors", paths, 0, [self.names[j] for j in seen], "bold", arrow=True)

    def _vector_working(self, j: int) -> list[Formula]:
        num, v, vector = self.num, indexed("v", j), self.vectors[j]
        equation = row("(", Var("C"), f" − {num.operand(self.values[j])}", Var("I"), ")", v, " = 0")
        if self.size == 2 and self.covariance[0, 1]:
            raw = np.array([self.covariance[0, 1], self.values[j] - self.covariance[0, 0]])
            equation = row(equation, ",  ", v, f" ∝ ({num.operand(raw[0])}, {num.operand(raw[1])})")
        return [equation, row("|", v, "| = 1,  ", v, replace(num, strict=True).equals(*vector))]

    def eigenvector_pages(self) -> Iterator[Page]:
        say, count = self.say, min(self.kept, _MOST_COMPONENTS)
        titles = (self.data.columns, self.names[: self.kept])
        table = array_table(
            self.board, "eigenvectors", say("columns.head.column"), titles, self.vectors.T
        ).whole()
        num = replace(self.board.num, strict=True)  # a unit vector's small parts are just near 0
        rows = [
            [c if c.value is None else self.board.number_cell(c.value, num=num) for c in cells]
            for cells in table.rows
        ]
        repeats = paper.equal(self.values[1:], self.values[:-1])[: self.kept].any()
        note = say.together(say("eigenvector.sign"), say("eigenvector.open") if repeats else "")
        page = partial(Page, say("eigenvector.heading"), stage="eigen", note=note)
        for j in range(min(count, 3)) if self.fine else [0]:
            upto = j + 1 if self.fine and j < 2 else self.kept
            so_far = [[cell if k <= upto else Cell() for k, cell in enumerate(r)] for r in rows]
            plot = self.plot(self.turned, self._ellipse(self.turned), over=(self._arrows(upto),))
            yield page(
                say("eigenvector.next" if j else "eigenvector.first", name=self.names[j]),
                formulas=self._vector_working(j),
                tables=[replace(table, rows=so_far)],
                plots=[plot],
            )

    def projection_working(self, i: int, j: int) -> Formula:
        num, x, v = self.num, self.centered[i], self.vectors[j]
        terms = series(" + ", range(self.size), lambda k: f"{num.term(x[k])} × {num.term(v[k])}", 4)
        value = self.array("projection")[i, j]
        return row(
            f"{self.names[j]}({self.data.names[i]})",
            comes_to(num, [*x[:4], *v[:4][x[:4] != 0]], terms, value),
        )

    def projection_pages(self) -> Iterator[Page]:
        data, say, names = self.data, self.say, self.names[: self.kept]
        event, scores = self.event("projection"), project(self.centered, self.vectors)
        titles, working = (data.names, names), self.projection_working
        table = array_table(self.board, "projection", say("head.point"), titles, event, working)
        page = partial(Page, say("projection.heading"), stage="project")
        feet = self.turned.place(np.outer(scores[:, 0], self.vectors[0]))
        drops: list[paper.Floats] = []
        if data.by_hand and self.size == 2:
            drops = list(np.stack([self.plane.xy, feet], axis=1))
        axis = Lines("axis", [feet[[scores[:, 0].argmin(), scores[:, 0].argmax()]]], style="thin")
        by_row = self.fine and data.by_hand

        def row_page(i: int) -> Page:
            marks = (axis, Lines("drops", drops[: i + 1 if self.fine else None], style="dotted"))
            over = (self._arrows(self.kept), self.turned.ring(i))
            return page(
                say("projection.row", point=self.board.point(i)),
                formulas=lambda: [self.projection_working(i, j) for j in range(min(self.kept, 2))],
                tables=lambda: [table.upto(i if by_row else None)],
                plots=lambda: [self.plot(self.turned, *marks, over=over)],
            )

        yield from map(row_page, range(len(table.rows) if by_row else 1))
        plane = Plane(replace(data, columns=tuple(names), values=scores), say, names[:2])
        yield Page(
            say("projected_heading"),
            say.together(say("projected", n=self.kept), self._held()),
            tables=[table.whole()],
            plots=[self.plot(plane)],
            stage="project",
            continues=True,
        )
