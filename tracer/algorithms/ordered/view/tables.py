"""Fisher's partition by hand: the table of diameters, and that of least losses."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from tracer.algorithms.ordered.view.series import Span, series_plots
from tracer.core.events import Event
from tracer.pages import Cell, Formula, Page, Sup, Table, Var, row
from tracer.views.board import Board
from tracer.views.tables import worked_triangle
from tracer.views.tabulate import Column, Columns
from tracer.views.working import comes_to, series


class HandTables:
    """The two tables of a hand calculation."""

    def __init__(self, board: Board, diameter: Event) -> None:
        self.board, self.diameter = board, diameter
        # D and L take places in the series. Samples named by their values would read as those.
        self.places = self.names = board.data.names
        if any(map(board.named_by_value, range(board.data.n))):
            self.places = [str(i) for i in range(1, board.data.n + 1)]
            self.names = [f"{i} ({name})" for i, name in enumerate(board.data.names, 1)]
        self.D = np.tril(diameter.value, -1)
        losses = (event.value for event in board.all("loss"))
        self.num = board.num.column(np.concatenate([self.D.ravel(), *losses]))

    def loss(self, last: int, runs: int) -> float:
        if runs == 1:
            return float(self.D[last, 0])
        return float(self.board.one("loss", runs=runs).value[last - runs + 1])

    def begin(self, last: int, runs: int) -> int:
        return int(self.board.one("begin", runs=runs).value[last - runs + 1]) if runs > 1 else 0

    def spans(self, last: int, runs: int) -> list[Span]:
        spans = []
        for count in range(runs, 0, -1):
            spans.append((self.begin(last, count), last))
            last = spans[-1][0] - 1
        return spans[::-1]

    def diameter_working(self, last: int, first: int) -> Formula:
        num, x = self.board.num, self.board.data.values[first : last + 1]
        mean = x.mean(axis=0)

        def term(cell: int) -> Formula:
            j, i = divmod(cell, len(x))
            return row(f"({num.difference(x[i, j], mean[j])})", Sup("2"))

        terms = series(" + ", range(x.size), term, 5)
        return row(self._d(first, last), comes_to(num, mean, terms, self.D[last, first]))

    def _d(self, first: int, last: int) -> Formula:
        return row(Var("D"), f"({self.places[first]}, {self.places[last]})")

    def _l(self, last: int, runs: int) -> Formula:
        return row(Var("L"), f"({self.places[last]}, {runs})")

    def diameter_pages(self) -> Iterator[Page]:
        board, say, n = self.board, self.board.say, self.board.data.n

        def page(last: int, firsts: Sequence[int], upto: int) -> Page:
            general = upto in (1, n)
            return Page(
                say("diameter.heading"),
                say("diameter.all") if general else say("diameter.row", point=board.point(last)),
                formulas=lambda: [self.diameter_working(last, first) for first in firsts],
                tables=lambda: [self._diameters(upto)],
                plots=lambda: series_plots(board, [(0, last)]),
                stage="diameter",
            )

        if board.detail != "cell":
            yield page(min(2, n - 1), [0], n)
            return
        for last in range(1, n):
            yield page(last, sorted({0, max(last - 2, 0), last - 1}, reverse=True), last)

    def _diameters(self, upto: int) -> Table:
        board, title = self.board, self.board.say("diameter.title")
        return worked_triangle(
            board, "diameters", self.diameter, self.diameter_working, upto, title, self.names
        )

    def loss_working(self, last: int, runs: int) -> Formula:
        """Every start of the last run; of many, the best and those on either side of it."""
        num, best = self.board.num, self.begin(last, runs)
        firsts = range(runs - 1, last + 1)
        shown = firsts if len(firsts) <= 7 else [f for f in firsts if abs(f - best) <= 1]
        pairs = [(self.loss(first - 1, runs - 1), self.D[last, first]) for first in shown]
        terms = [f"{num.short(a)} + {num.short(b)}" for a, b in pairs]
        if shown[0] > firsts[0]:
            terms.insert(0, "…")
        if shown[-1] < firsts[-1]:
            terms.append("…")
        sign = num.short_sign(*np.ravel(pairs))
        inside = f"min({', '.join(terms)})"
        return row(self._l(last, runs), sign, inside, num.equals(self.loss(last, runs)))

    def best_working(self, last: int, runs: int) -> Formula:
        num, first = self.board.num, self.begin(last, runs)
        a, b = self.loss(first - 1, runs - 1), self.D[last, first]
        before, own = self._l(first - 1, runs - 1), self._d(first, last)
        rule = row(self._l(last, runs), " = ", before, " + ", own)
        terms = f"{num.operand(a)} + {num.operand(b)}"
        return row(rule, comes_to(num, [a, b], terms, self.loss(last, runs)))

    def losses(self, upto: tuple[int, int], lit: Sequence[tuple[int, int]] = ()) -> Table:
        """Filled up to a count of runs and a last sample. Of many counts, the latest are shown."""
        board, k = self.board, self.board.options["k"]
        now = lit[-1][0] if lit else upto[0]
        counts = range(1, k + 1) if k <= 6 else range(max(now - 1, 1), now + 1)

        columns = [column for runs in counts for column in self._loss_columns(runs, upto, lit)]
        key, names = f"losses-{counts[0]}-{counts[-1]}", Column("upto", self.names)
        table = Columns(
            board, key, range(board.data.n), names, *columns, title=board.say("loss.title")
        )
        return table.whole(lit[-1][1] if lit else upto[1])

    def _loss_columns(
        self, runs: int, upto: tuple[int, int], lit: Sequence[tuple[int, int]]
    ) -> list[Column]:
        head = Cell("L", aside=self.board.say("head.runs", n=runs))
        if runs == 1:
            return [Column(head, self.D[:, 0], num=self.num)]

        def cell(name: str, last: int) -> tuple[Event, int] | None:
            known = last >= runs - 1 and (runs, last) <= upto
            return (self.board.one(name, runs=runs), last - runs + 1) if known else None

        def on(last: int) -> bool:
            return (runs, last) in lit

        working = partial(self.loss_working, runs=runs)
        return [
            Column(head, partial(cell, "loss"), working, num=self.num, lit=on),
            Column(
                "begin", partial(cell, "begin"), cluster=lambda j: runs * on(j), strong=on, lit=on
            ),
        ]

    def loss_page(self, runs: int, last: int) -> Page:
        board, say = self.board, self.board.say
        tied = board.one("begin", runs=runs).ties.get((last - runs + 1,))
        facts = {"point": board.point(last), "first": board.point(self.begin(last, runs))}
        story = say("loss.story" if last >= runs else "loss.alone", runs=runs, **facts)
        return Page(
            say("loss.heading", runs=runs),
            say.together(story, say("loss.tie", points=board.listed(tied)) if tied else ""),
            formulas=lambda: [self.loss_working(last, runs), self.best_working(last, runs)],
            tables=lambda: [self.losses((runs, last))],
            plots=lambda: series_plots(board, self.spans(last, runs)),
            stage="loss",
            round=runs,
        )
