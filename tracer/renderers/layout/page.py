"""Pages laid out as layers. What a deck's pages share is measured over all of them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tracer.pages import Page, Plot, Table, Walkthrough
from tracer.renderers.layout import stages
from tracer.renderers.layout.columns import Measures
from tracer.renderers.layout.items import Box, Layer, Rect
from tracer.renderers.layout.margins import MARGIN, Footer, Header
from tracer.renderers.layout.pen import Pen
from tracer.renderers.layout.plan import Plan, Planner
from tracer.renderers.layout.plots import PlotLayout
from tracer.renderers.layout.tables import (
    TableKey,
    TableKeys,
    TableLayout,
    arrange,
    filled,
    table_key,
)
from tracer.renderers.look import Look

PlotKeys = tuple[str, ...]
_WORTH_A_JUMP = 50  # pixels gained


@dataclass
class Arrangement:
    """Where things stand on the pages that have the same plots."""

    plan: Plan
    plots: list[PlotLayout]
    beside: bool  # some of the pages have both plots and tables
    tables: dict[TableKeys, list[TableLayout]] = field(default_factory=dict)


class Layout:
    """Lays out on a sheet of about 1280 × 720, which `scale` enlarges to the size asked for."""

    def __init__(self, deck: Walkthrough, look: Look, sharpness: float = 1) -> None:
        w, h = look.size
        self.deck, self.look = deck, look
        self.scale = min(math.sqrt(w * h / (1280 * 720)), w / 760, h / 620)
        self.sheet = Rect(0, 0, w / self.scale, h / self.scale)
        self.pen = Pen(look.palette, deck.lang, self.scale * sharpness)
        self.header = Header(deck, self.sheet.w, self.pen)
        self.footer = Footer(deck.pages, self.sheet.w, self.sheet.h, self.pen)
        # The closing pages are shown alone too, so they do not keep a band made for long working.
        closing = deck.pages[deck.final :]
        lower = Footer(closing, self.sheet.w, self.sheet.h, self.pen)
        spare = self.footer.rect.h - lower.rect.h
        self._footers = dict.fromkeys(closing, lower) if spare > _WORTH_A_JUMP else {}
        self._pages: dict[tuple[PlotKeys, Footer], list[Page]] = defaultdict(list)
        self._tables: dict[TableKey, dict[int, Table]] = defaultdict(dict)
        for page in deck.pages:
            plots, tables = self.shown(page)
            self._pages[_plot_keys(plots), self._footer(page)].append(page)
            for key, table in zip(_table_keys(tables), tables, strict=True):
                self._tables[key][id(table)] = table
        self._measures: dict[TableKey, Measures] = {}
        self._arrangements: dict[tuple[PlotKeys, Footer], Arrangement] = {}

    def shown(self, page: Page) -> tuple[Sequence[Plot], Sequence[Table]]:
        return self.look.shown(page.plots, [t for t in page.tables if t.head or t.rows])

    def arrangement(self, page: Page) -> Arrangement:
        keys = _plot_keys(self.shown(page)[0]), self._footer(page)
        if keys not in self._arrangements:
            self._arrangements[keys] = self._arrange(self._pages[keys])
        return self._arrangements[keys]

    def layers(self, index: int) -> list[Layer]:
        page, pen, steps = self.deck.pages[index], self.pen, self.deck.stages
        (plots, tables), places = self.shown(page), self.arrangement(page)
        layers = [] if self.look.bare else [Layer("header", self.header.items(page.heading))]
        for plot, plot_layout in zip(plots, places.plots, strict=True):
            layers += plot_layout.layers(plot)
        if (keys := _table_keys(tables)) and keys not in places.tables:
            measures = [self._measure(key) for key in keys]
            places.tables[keys] = filled(arrange(measures, places.plan.side))
        for table, table_layout in zip(tables, places.tables.get(keys, ()), strict=True):
            layers.append(Layer(f"table {table.key}", table_layout.items(table)))
        if self.look.bare:
            return layers
        # The plots keep their place on a page that lacks its tables, and the code fills the gap.
        gap = places.beside and not tables and steps and self.look.pseudocode is None
        if code := places.plan.side if gap else places.plan.code:
            layers.append(Layer("code", stages.code(steps, page.stage, code, pen)))
        if places.plan.chips:
            layers.append(Layer("chips", stages.chips(steps, page.stage, places.plan.chips, pen)))
        layers.append(Layer("footer", self._footer(page).items(page)))
        if len(self.deck.pages) > 1:
            done = (index % len(self.deck.pages) + 1) / len(self.deck.pages)
            bar = Rect(0, self.sheet.h - 5, self.sheet.w * done, 5)
            layers.append(Layer("progress", [Box(bar, pen.theme.ink)]))
        return layers

    def _footer(self, page: Page) -> Footer:
        return self._footers.get(page, self.footer)

    def _body(self, page: Page) -> Rect:
        if self.look.bare:
            return self.sheet.inset(12, 12, 20, 12)
        return self.sheet.inset(MARGIN, Header.height, MARGIN, self._footer(page).rect.h + 12)

    def _measure(self, key: TableKey) -> Measures:
        if key not in self._measures:
            self._measures[key] = Measures(list(self._tables[key].values()), self.pen)
        return self._measures[key]

    def _arrange(self, pages: list[Page]) -> Arrangement:
        shown = [self.shown(page) for page in pages]
        counts = Counter(_table_keys(tables) for _, tables in shown if tables)
        usual = [([self._measure(key) for key in keys], n) for keys, n in counts.most_common(8)]
        planner = Planner(shown[0][0], usual, self.deck.stages, self.look.pseudocode, self.pen)
        plan = planner.best(self._body(pages[0]))
        states = zip(*(plots for plots, _ in shown), strict=True)
        plots = [PlotLayout(*pair, self.pen) for pair in zip(states, plan.cells, strict=True)]
        return Arrangement(plan, plots, bool(plots and usual))


def _plot_keys(plots: Sequence[Plot]) -> PlotKeys:
    return tuple(plot.key for plot in plots)


def _table_keys(tables: Sequence[Table]) -> TableKeys:
    return tuple(map(table_key, tables))


def each_page(
    decks: Sequence[Walkthrough], look: Look, sharpness: float = 1
) -> Iterator[tuple[Layout, int]]:
    """Every page in order, as its deck's layout and its index there. Reports the progress."""
    done, total = 0, sum(len(deck.pages) for deck in decks)
    for deck in decks:
        layout = Layout(deck, look, sharpness)
        for index in range(len(deck.pages)):
            yield layout, index
            done += 1
            look.progress(done, total)
