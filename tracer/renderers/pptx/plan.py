"""Sharing a slide among figure, tables and working: of a few ways, the one that reads best.

Type never shrinks to fit. What a slide's clicks bring stands together if there is room, and
otherwise each takes the place of the last.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, product
from typing import NamedTuple

from tracer.pages import Formula, Page, Table, plain, sets
from tracer.pages.prose import without_flags
from tracer.renderers.layout.columns import Measures
from tracer.renderers.layout.items import Rect
from tracer.renderers.layout.pen import Pen
from tracer.renderers.layout.plan import cells, drawn
from tracer.renderers.layout.sampling import spread
from tracer.renderers.layout.tables import TableKey, TableKeys, TableLayout, filled, table_key
from tracer.renderers.pptx import equations, tables
from tracer.renderers.pptx.words import BODY, LEADING, RoomyPen

Scene = Sequence[Page]  # a slide's states, click after click, for as long as its plots are the same
MARGIN = 10  # beside the narration
_GAP = 8
_THUMBNAIL = 215  # the mean side, in points, of a plot too small to read
_WIDE = 6  # columns
_MANY_NAMES = 20  # along an axis
_SHARES = (0.69, 0.62, 0.55, 0.48, 0.41, 0.34, 0.27)  # for the figure; the first needs two plots
_MOST_WORKING = 0.5  # of the height


class Plan(NamedTuple):
    band: Rect  # for the narration
    figure: Rect
    side: Rect  # for the tables
    working: Rect
    tables: dict[TableKeys, list[TableLayout]]  # for each page's
    tables_stay: bool
    formulas_stay: bool


class _Needs(NamedTuple):
    height: float
    damage: int


def table_keys(page: Page) -> TableKeys:
    return tuple(map(table_key, page.tables))


def said(page: Page) -> str:
    """The narration on the slide. The notes have its sets whole."""
    return sets.cut(without_flags(page.narration), sets.LINE)


def all_formulas(scene: Scene) -> list[Formula]:
    return list(dict.fromkeys(formula for page in scene for formula in page.formulas))


def scenes(states: Sequence[Page]) -> list[Scene]:
    """Other plots need another plan, and so cover all that went before."""
    found: list[list[Page]] = [[]]
    shown: list[str] = []
    for page in states:
        keys = [plot.key for plot in page.plots] or shown
        if shown and keys != shown:
            found.append([])
        found[-1].append(page)
        shown = keys
    return [*found]


def is_thumbnail(scene: Scene, plan: Plan) -> bool:
    """Whether a wide table has left a lone plot too little room, or any a result's crowded pair."""
    plots = scene[0].plots
    if len(plots) == 2 and scene[0].tables and not scene[0].round:
        return len(plots[1].x.ticks or ()) > _MANY_NAMES
    if len(plots) != 1 or all(len(t.head) < _WIDE for page in scene for t in page.tables):
        return False
    return drawn(plots, cells(plots, plan.figure)) < math.log(_THUMBNAIL)


def in_turns(scene: Scene) -> list[list[Scene]]:
    """Slides: a scene for each set of tables or, if there is but one, the figure first, alone."""
    first, *later = scene
    parts: list[Scene] = [[*pages] for _, pages in groupby(scene, table_keys)]
    if len(parts) > 1 and all(part[0].plots for part in parts):
        return [parts]
    if any(page.plots for page in later):  # the figure moves with its table
        return [[scene]]
    # The words may speak of the figure, so they stay with it, unless there is working to explain.
    words = first.narration if first.formulas else ""
    rest = first.but(narration=words, plots=first.plots[:-1])
    return [[[first.but(tables=(), formulas=(), plots=first.plots[-1:])]], [[rest, *later]]]


def _closed_up(plan: Plan) -> Plan:
    """Working under the tables moves up to them, and the room left is shared above and below."""
    side, working = plan.side, plan.working
    ends = [one.rect.y + one.fit.height for own in plan.tables.values() for one in own]
    if not ends:
        return plan
    under = (working.x, working.w) == (side.x, side.w)
    top = min(max(ends) + 3 * _GAP, working.y if under else side.bottom)
    down = max(side.bottom - top, 0) * 0.4
    lowered = {
        keys: [replace(one, rect=one.rect._replace(y=one.rect.y + down)) for one in own]
        for keys, own in plan.tables.items()
    }
    return plan._replace(
        side=side._replace(y=side.y + down, h=top - side.y),
        working=working._replace(y=top + down) if under else working,
        tables=lowered,
    )


class Planner:
    """For scenes that show the same things, so that those hold still."""

    def __init__(self, scenes: Sequence[Scene], pen: Pen) -> None:
        self.scenes, self.pen = scenes, pen
        self.roomy = RoomyPen(pen.theme, pen.lang)
        self.pages = [page for scene in scenes for page in scene]
        self.plots = next((page.plots for page in self.pages if page.plots), ())
        states: dict[TableKey, list[Table]] = {}
        for table in (table for page in self.pages for table in page.tables):
            states.setdefault(table_key(table), []).append(table)
        self.measures = {key: Measures(own, self.roomy, aside=1) for key, own in states.items()}
        self.shown = [keys for keys in dict.fromkeys(map(table_keys, self.pages)) if keys]
        self._working = cache(self._needs)
        self._tables = cache(self._arranged)

    def best(self, body: Rect, width: float | None) -> Plan:
        """`width` is that which these plots had before, and had better keep."""
        room = (body.w - 2 * MARGIN) / BODY
        lines = max(len(self.roomy.wrap(said(page), room)) for page in self.pages)
        band = body.inset(top=body.h - lines * BODY * LEADING - 12 * bool(lines))
        stage = body.inset(bottom=band.h + _GAP)
        first = self.scenes[0]
        # Rounds follow one another, and so do pictures with their captions: those do not add up.
        built = len(first) > 1 and len({page.round for page in first} - {0}) < 2 and self.shown
        plans = [
            Plan(band, figure, side, working, self._tables(side, stay), stay, keep)
            for stay, keep in product([True, False] if built else [False], repeat=2)
            for figure, side, working in self._ways(stage, keep)
        ]
        best = max(plans, key=lambda p: self._merit(p) + 0.15 * (p.figure.w == width))
        return _closed_up(best._replace(tables={k: filled(own) for k, own in best.tables.items()}))

    def _ways(self, stage: Rect, keep: bool) -> Iterator[tuple[Rect, Rect, Rect]]:
        """The figure, the tables and the working."""

        def over_working(rect: Rect, most: float = _MOST_WORKING) -> tuple[Rect, Rect]:
            h = min(self._working(rect.w, keep).height, rect.h * most)
            return rect.inset(bottom=h + _GAP * bool(h)), rect.inset(top=rect.h - h)

        upper, working = over_working(stage)
        if not (self.plots and self.shown):
            yield upper, upper, working
        for share in _SHARES[len(self.plots) < 2 :] if self.plots else ():
            left, right = stage._replace(w=stage.w * share), stage.inset(stage.w * share + _GAP)
            if not self.shown:
                yield (
                    left,
                    right,
                    right.inset(top=max(right.h - self._working(right.w, keep).height, 0) / 2),
                )
                continue
            yield left._replace(h=upper.h), right._replace(h=upper.h), working
            yield left, *over_working(right, 0.7)
            figure, under = over_working(left)
            yield figure, right, under
            above = upper._replace(h=upper.h * share)
            yield above, upper.inset(top=above.h + _GAP), working

    def _needs(self, width: float, keep: bool) -> _Needs:
        sets = map(all_formulas, self.scenes) if keep else (page.formulas for page in self.pages)
        bulkiest = sorted(sets, key=lambda formulas: sum(len(plain(one)) + 40 for one in formulas))
        sample = [*spread(bulkiest, 4), *bulkiest[-6:]]
        flows = [equations.flow(own, width, self.pen) for own in sample]
        return _Needs(max(map(equations.height, flows)), max(map(equations.damage, flows)))

    def _arranged(self, side: Rect, stay: bool) -> dict[TableKeys, list[TableLayout]]:
        if not stay:
            return {k: tables.arrange([self.measures[key] for key in k], side) for k in self.shown}
        places = dict(
            zip(self.measures, tables.arrange([*self.measures.values()], side), strict=True)
        )
        return {keys: [places[key] for key in keys] for keys in self.shown}

    def _merit(self, plan: Plan) -> float:
        figure = drawn(self.plots, cells(self.plots, plan.figure))
        reads = [*map(tables.legibility, plan.tables.values())]
        read = min(reads, default=1)
        # A table that must be cut anyway is no excuse for cutting another.
        legible = sum(math.log(min(one, 1)) for one in reads) + max(read - 1, 0) / 5
        need, damage = self._working(plan.working.w, plan.formulas_stay)
        working = 2 * math.log(min(plan.working.h / need, 1)) - 0.13 * damage if need else 0
        # Things stand together only if that hides none of them.
        kept = plan.tables_stay * (0.3 if read > 0.85 else -1)
        kept += plan.formulas_stay * (0.4 if need <= plan.working.h else -1)
        return figure + 2.5 * legible + working + kept
