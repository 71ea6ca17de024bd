"""One page at a time, laid out for the room that the screen has, in the player's own form."""

import math
import threading
from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from tracer.pages import Page, Plot, Walkthrough, sets
from tracer.playground.request import Json, Request
from tracer.playground.wording import on_screen
from tracer.problem.options import number
from tracer.renderers.html.figures import SHAPES, figure
from tracer.renderers.html.payload import Pool, Tables, words
from tracer.renderers.layout.items import Rect
from tracer.renderers.layout.pen import Pen
from tracer.renderers.layout.plots import PlotLayout
from tracer.renderers.look import Look
from tracer.renderers.theme import THEMES

_NARROW = 760  # with less room than this, plots and tables stand one above another
_layouts: WeakKeyDictionary[Walkthrough, dict[object, PlotLayout]] = WeakKeyDictionary()
_laying_out = threading.Lock()
painting = threading.Lock()  # matplotlib is not safe in two threads


def drawn(deck: Walkthrough, index: int, request: Request) -> Json:
    """What the script's `Stage.show` takes. Each plot has the `frame` that places data in it."""
    page, pool, pen = deck.pages[index], Pool(), pen_of(request)
    size = _plot_size(page, request.get("room", (1200, 520)))
    plots = [_plot(deck, plot, size, pen, pool) for plot in page.plots]
    tables = Tables(pool, pen.theme, [page])
    parts = {"plots": plots, "tables": [tables(table) for table in page.tables]}
    narration, note = (on_screen(text, request.lang) for text in (page.narration, page.note))
    said = {"narration": sets.cut(narration, sets.LINE), "note": pool(note)}
    whole = words(deck, index, Look(theme=request.theme), pool) | parts | said
    place = {"index": index, "count": len(deck.pages)}
    return {"page": whole, "pool": pool.items, "shapes": SHAPES} | place


def drawn_alone(page: Page, request: Request) -> Json:
    """A page that is part of no walkthrough."""
    return drawn(Walkthrough("", "", request.lang, (), [page]), 0, request)


def _plot(deck: Walkthrough, plot: Plot, size: tuple[int, int], pen: Pen, pool: Pool) -> Json:
    """Pages share a plot's layout, so that its labels stay put from one to the next."""
    legend = tuple(words for _, words in plot.legend)
    key = plot.key, plot.x, plot.y, bool(plot.title), legend, size, pen.theme
    with _laying_out:
        known = _layouts.setdefault(deck, {})
        layout = known[key] = known.get(key) or layout_of(plot, size, pen)
        return figure(layout.layers(plot), size, pen, pool) | {"frame": vars(layout.frame)}


def pen_of(request: Request) -> Pen:
    return Pen(THEMES[request.theme], request.lang, 1.5)


def layout_of(plot: Plot, size: Sequence[float], pen: Pen) -> PlotLayout:
    return PlotLayout([plot], Rect(0, 0, *size).inset(2, 4, 12, 2), pen)


def _plot_size(page: Page, room: Sequence[Any]) -> tuple[int, int]:
    count = len(page.plots)
    width, height = (max(number(0, 10_000)(side), 240) for side in room)
    if width < _NARROW:
        return round(width), round(width * 0.9)
    if count <= 1:
        return round(min(width * 0.52, height * 1.3)), round(height)
    across = 2 if count <= 4 else 3
    share, down = 0.62 if page.tables else 0.78, math.ceil(count / across)
    return round(width * share / across), round(height / down)
