"""The walkthrough of the Hopkins statistic."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tracer.algorithms.hopkins.statistic import interpret
from tracer.pages import Areas, Cell, Formula, Frac, Mark, Page, Plot, Points, Sup, Var, row
from tracer.views.board import MOST_ROWS, Board
from tracer.views.common import data_page
from tracer.views.metrics import distance_working
from tracer.views.pictures.charts import box
from tracer.views.spokes import spokes
from tracer.views.tabulate import Column, Columns
from tracer.views.working import series

_COLORS = {"w": 1, "u": 2}
_FEW = 10


class _Draws:
    """The w side holds the sampled points, and the u side the probes."""

    def __init__(self, board: Board) -> None:
        self.board, data = board, board.data
        points, probes = np.asarray(board.one("sample").value), np.asarray(board.one("probe").value)
        self.m = len(points)
        self.origins = {"w": data.values[points], "u": probes}
        self.names = {"w": data.named(points), "u": [f"Q{i + 1}" for i in range(self.m)]}
        self.places = {"w": board.plane.xy[points], "u": board.plane.place(probes)}
        board.plane.make_room(self.places["u"])

    def working(self, side: str, i: int) -> Formula:
        board = self.board
        nearest = board.one(side).facts["nearest"][i]
        names = self.names[side][i], board.data.names[nearest]
        ends = self.origins[side][i], board.data.values[nearest]
        return row(Var(side), " = ", distance_working(board.num, board.metric, names, *ends))

    def table(self, side: str) -> Columns:
        board, event = self.board, self.board.one(side)

        def place(i: int) -> str:
            few = len(board.data.columns) <= 4
            return board.num.vector(self.origins[side][i], board.data.by_hand) if few else ""

        return Columns(
            board,
            side,
            self.m,
            Column(side, self.names[side], given=True, aside=place, cluster=_COLORS[side]),
            Column("nearest", lambda i: board.point_cell(event.facts["nearest"][i])),
            Column(Cell(side), event, partial(self.working, side)),
        )

    def plot(self, **done: int) -> Plot:
        """`done` says for each side shown how many of its distances are drawn."""
        board, plane, say = self.board, self.board.plane, self.board.say
        low, high = plane.xy.min(axis=0), plane.xy.max(axis=0)
        outline = (
            [box(low[0], high[0], low[1], high[1])] if plane.faithful and not plane.line else []
        )
        under: list[Mark] = [Areas("box", outline, fill=0.04, edge="thin")]
        over: list[Mark] = []
        legend: list[tuple[Mark, str]] = []
        for side, count in done.items():
            event, xy, color = board.one(side), self.places[side], _COLORS[side]
            ends = plane.xy[np.asarray(event.facts["nearest"])[:count]]
            lengths = event.value[:count] if self.m <= 5 else ()
            under.append(spokes(board, f"{side} lines", xy[:count], ends, color, lengths, "solid"))
            named = self.names[side] if side == "u" and self.m <= _FEW else ()
            over.append(Points(side, xy, color, named, "solid" if side == "w" else "hollow"))
            legend.append((over[-1], say(f"head.{side}")))
        return plane.plot(*under, plane.points(), *over, legend=legend)

    def pages(self, side: str) -> Iterator[Page]:
        board, say = self.board, self.board.say
        page = partial(Page, say(f"heading.{side}"), stage=side)
        table, before = self.table(side), {"w": self.m} if side == "u" else {}
        given = board.options["picks" if side == "w" else "probes"]
        narration = say(f"tell.given_{side}" if given else f"tell.draw_{side}", n=self.m)

        def measuring(i: int, upto: int | None) -> Page:
            nearest = board.point(board.one(side).facts["nearest"][i])
            point = (
                board.point(board.one("sample").value[i]) if side == "w" else self.names[side][i]
            )
            told = say(f"tell.{side}", point=point, nearest=nearest)
            return page(
                say.together(narration if board.detail == "round" else "", told),
                formulas=lambda: [self.working(side, i)],
                tables=lambda: [table.upto(upto)],
                plots=lambda: [self.plot(**before, **{side: self.m if upto is None else i + 1})],
            )

        if board.detail != "round":
            yield page(narration, tables=[table.upto(-1)], plots=[self.plot(**before, **{side: 0})])
        if board.detail == "cell" and self.m <= MOST_ROWS:
            yield from (measuring(i, i) for i in range(self.m))
        else:
            yield measuring(0, None)


def pages(board: Board) -> Iterator[Page]:
    say, num, draws = board.say, board.num, _Draws(board)
    yield data_page(board, say("goal"))
    yield from draws.pages("w")
    yield from (page.but(continues=True) for page in draws.pages("u"))
    h, d = float(board.one("hopkins").value), len(board.data.columns)
    power = Sup(str(d)) if board.options["power"] == "dimension" and d > 1 else ""

    def added(side: str) -> Formula:
        return series(" + ", board.one(side).value, lambda x: row(num.factor(x), power), 4)

    u, w = (row("Σ ", Var(side), power) for side in "uw")
    sign = num.sign(*board.one("u").value[:4], *board.one("w").value[:4])
    numbers = Frac(added("u"), row("(", added("u"), ") + (", added("w"), ")"))
    working = row(
        Var("H"), " = ", Frac(u, row(u, " + ", w)), sign, numbers, num.equals(h, after=sign)
    )
    table = Columns(
        board,
        "hopkins",
        "wu",
        Column("quantity", lambda side: say(f"head.mean_{side}"), cluster=_COLORS.get),
        Column("value", lambda side: np.mean(board.one(side).value)),
        foot=[
            [Cell("H", strong=True), board.number_cell(h, "hopkins", lambda: working, strong=True)]
        ],
    ).whole()
    read = interpret(np.asarray(board.one("u").value), np.asarray(board.one("w").value), board.data)
    plain = d > 1 and not power and read.verdict != "none"
    narration = say.together(
        say("reading.plain", h=num.fixed(h), d=d) if plain else "",
        say(f"reading.{read.verdict}", h=num.fixed(read.h)),
    )
    few = say("note.few") if draws.m < _FEW else ""
    yield Page(
        say("result.heading"),
        narration,
        formulas=[working],
        tables=[table],
        plots=[draws.plot(w=draws.m, u=draws.m)],
        stage="compare",
        note=say.together(say(f"note.{board.options['power']}"), few),
    )
