"""Sharing a page's body among plots, tables and stages: of a few ways, the one that reads best."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracer.pages import Plot, Points, Stage
from tracer.renderers.layout import stages
from tracer.renderers.layout.axes import aspect
from tracer.renderers.layout.columns import Measures
from tracer.renderers.layout.items import Rect
from tracer.renderers.layout.pen import Pen
from tracer.renderers.layout.tables import arrange

_GUTTER, _GAP = 36, 20
_STRIP = stages.CHIP_HEIGHT + 12
_TICKS = 52  # about what an axis takes from a plot's cell
_FEW_LEAVES = 12  # a plot with more named ticks is the main one
_UNUSUAL = 0.15  # how much better a way must be to displace "figure left, table right"


class Plan(NamedTuple):
    cells: list[Rect]  # of the plots
    side: Rect  # for the tables
    code: Rect | None = None
    chips: Rect | None = None


def cells(plots: Sequence[Plot], rect: Rect) -> list[Rect]:
    """The grid that draws the plots largest."""
    count = len(plots)

    def grid(columns: int) -> list[Rect]:
        rows = math.ceil(count / columns)
        w, h = (rect.w + _GAP) / columns, (rect.h + _GAP / 2) / rows
        indent = (columns * rows - count) * w / 2
        return [
            Rect(rect.x + j * w + indent * (i == rows - 1), rect.y + i * h, w - _GAP, h - _GAP / 2)
            for i, j in (divmod(n, columns) for n in range(count))
        ]

    ways = [grid(columns) for columns in (math.ceil(count / n) for n in range(1, count + 1))]
    if _unlike(plots):
        for share in (0.34, 0.42, 0.58, 0.66):
            left = rect._replace(w=(rect.w - _GAP) * share)
            ways.append([left, rect.inset(left=left.w + _GAP)])
    return max(ways, key=lambda way: drawn(plots, way), default=[])


def _unlike(plots: Sequence[Plot]) -> bool:
    """Two plots that need not be of one size, as two views of one plane must."""
    kinds = {(aspect(plot), len(plot.x.ticks or ()) > _FEW_LEAVES) for plot in plots}
    return len(plots) == len(kinds) == 2


def drawn(plots: Sequence[Plot], cells: Sequence[Rect]) -> float:
    """The logarithm of the plots' mean side. A plot gains little by growing long and thin."""
    total = weights = 0.0
    for plot, cell in zip(plots, cells, strict=True):
        lines = bool(plot.title) + bool(plot.legend)
        w, h = max(cell.w - _TICKS, 1), max(cell.h - _TICKS - 26 * lines, 1)
        ratio = aspect(plot)
        flat = 2.4 if plot.y.ticks != () else 5
        leaves = 34 * len(plot.x.ticks or ()) / h  # many named ticks ask for width
        area = min(w, h * (ratio or max(flat, leaves))) * min(h, w / (ratio or 0.9))
        weight = 1 if ratio else max(0.7, len(plot.x.ticks or ()) / _FEW_LEAVES)
        if ratio and plot.y.ticks == ():  # a number line needs its length, the more for many names
            names = max((len(m.labels) for m in plot.marks if isinstance(m, Points)), default=0)
            weight = 3 if names > 2 * _FEW_LEAVES else 2
        total, weights = total + weight * math.log(area) / 2, weights + min(weight, 1)
    return total / weights if plots else 0


def _round_the_second(body: Rect) -> Iterator[tuple[list[Rect], Rect, float]]:
    """Ways that give the second plot a whole side of the body, and the first a corner."""
    for share in (0.56, 0.66):
        main = body._replace(w=body.w * share)
        side = body.inset(left=main.w + _GUTTER)
        corner = side._replace(h=side.h * 0.48)
        yield [corner, main], side.inset(top=corner.h + _GAP / 2), -_UNUSUAL
    main = body._replace(h=body.h * 0.58)
    below = body.inset(top=main.h + _GAP / 2)
    corner = below._replace(w=body.w * 0.3)
    yield [corner, main], below.inset(left=corner.w + _GUTTER), -_UNUSUAL


class Planner(NamedTuple):
    plots: Sequence[Plot]
    tables: Sequence[tuple[Sequence[Measures], int]]  # those of a page, and on how many pages
    steps: Sequence[Stage]
    pseudocode: bool | None
    pen: Pen

    def best(self, body: Rect) -> Plan:
        plans = []
        with_chips = self.pseudocode is None and any(stage.name for stage in self.steps)
        below = body.inset(top=body.h - stages.CHIP_HEIGHT) if with_chips else None
        for room, side, cost in self._ways(body.inset(bottom=_STRIP * with_chips)):
            plans.append((self._with_code(Plan(room, side, chips=below)), cost))
        for room, side, cost in self._ways(body) if below and self.tables else ():
            apart = all(cell.right < side.x or cell.bottom < side.y for cell in room)
            if apart and side.w >= 15 * stages.chips_ems(self.steps, self.pen):
                chips = side.inset(top=side.h - stages.CHIP_HEIGHT)
                plans.append((Plan(room, side.inset(bottom=_STRIP), chips=chips), cost - 0.02))
        if len(plans) == 1:
            return plans[0][0]
        return max(plans, key=lambda pair: self._merit(pair[0]) - pair[1])[0]

    def _ways(self, body: Rect) -> Iterator[tuple[list[Rect], Rect, float]]:
        """The plots' cells, the room that is left, and what is held against that way."""
        plots = self.plots
        if not plots or not (self.tables or (self.pseudocode and self.steps)):
            yield cells(plots, body), body, 0
            return
        snug = sum((aspect(plot) or 1.15) * (body.h - _TICKS) + _TICKS for plot in plots)
        shares = (0.34, 0.42, 0.5, 0.58, 0.66) if self.tables else (0.6,)
        for width in sorted({max(min(snug, body.w * share), body.w * 0.3) for share in shares}):
            figure, side = body._replace(w=width), body.inset(left=width + _GUTTER)
            yield cells(plots, figure), side, 0
            for share in (0.46, 0.58) if _unlike(plots) and self.tables else ():
                above = side._replace(h=side.h * share)
                yield [figure, above], side.inset(top=above.h + _GAP / 2), _UNUSUAL / 3
        if _unlike(plots) and self.tables and len(plots[1].x.ticks or ()) > _FEW_LEAVES:
            yield from _round_the_second(body)
        for share in (0.42, 0.54, 0.66, 0.76):
            figure = body._replace(h=body.h * share)
            cost = _UNUSUAL if body.w > body.h * 1.25 else 0
            yield cells(plots, figure), body.inset(top=figure.h + _GAP / 2), cost

    def _with_code(self, plan: Plan) -> Plan:
        side = plan.side
        if not (self.pseudocode and self.steps):
            return plan
        if not self.tables:
            return plan._replace(code=side)
        if side.w > 900:
            return plan._replace(code=side._replace(w=side.w * 0.37), side=side.inset(side.w * 0.4))
        least, most = (stages.code_height(self.steps, side.w, s, self.pen) for s in (15, 20))
        rows = max(sum(table.count + 2.5 for table in tables) for tables, _ in self.tables)
        height = min(max(side.h - 34 * rows, min(least, side.h / 2)), most)
        code = side.inset(top=side.h - height - 0.01)
        return plan._replace(code=code, side=side.inset(bottom=height + 12))

    def _merit(self, plan: Plan) -> float:
        merit = drawn(self.plots, plan.cells)
        if plan.code:
            need = stages.code_height(self.steps, plan.code.w, 17, self.pen)
            merit += 0.7 * math.log(min(plan.code.h / need, 1))
        if self.tables:
            read = [
                (math.log(min(one.legibility for one in arrange(tables, plan.side))), pages)
                for tables, pages in self.tables
            ]
            mean = sum(score * pages for score, pages in read) / sum(pages for _, pages in read)
            merit += 0.9 * mean + 0.3 * min(read)[0]
        return merit
