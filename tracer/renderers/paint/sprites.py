"""Small RGBA bitmaps of text and points. Their bottom row is first, as Agg asks."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.transforms import Affine2D

from tracer.renderers.layout.items import OUTLINES, Dot, Pixels, Style
from tracer.renderers.paint import fonts
from tracer.renderers.paint.paths import joined
from tracer.renderers.theme import rgb

Ink = tuple[float, float, float, float]


def renderer(width: int, height: int) -> Any:
    """Agg, with a point as long as a pixel. It has no type hints."""
    return RendererAgg(width, height, 72)  # type: ignore[no-untyped-call]


@lru_cache(1000)
def ink(color: str, opacity: float = 1) -> Ink:
    red, green, blue = rgb(color)
    return red / 255, green / 255, blue / 255, min(max(opacity, 0), 1)


@lru_cache(150)  # a table's rows come again as it scrolls
def line(
    text: str, style: Style, lang: str, size: float, color: str, turned: bool
) -> tuple[Pixels, int, int]:
    """A line of text, and its top left corner as seen from the start of the baseline."""
    cover, left, top = _cover(text, style, lang, size)
    if turned:
        cover, left, top = np.rot90(cover), top, -left - cover.shape[1]
    red, green, blue = rgb(color)
    sprite = cover[::-1].astype("<u4", order="C")
    sprite <<= 24
    sprite |= red | green << 8 | blue << 16
    return sprite.view(np.uint8).reshape(*sprite.shape, 4), left, top


def _cover(text: str, style: Style, lang: str, size: float) -> tuple[Pixels, int, int]:
    """No larger than the ink: Agg takes as long over a clear pixel as over any other."""
    inks = []
    for x, piece, face in fonts.runs(text, style, lang):
        if not piece.isspace():
            bitmap, dx, dy = fonts.coverage(piece, face, size)
            x = round(x * size + dx)
            inks.append((x, dy, x + bitmap.shape[1], dy + len(bitmap), bitmap))
    if not inks:
        return np.zeros((0, 0), np.uint8), 0, 0
    lefts, tops, rights, bottoms, _ = zip(*inks, strict=True)
    x, y = min(lefts), min(tops)
    cover = np.zeros((max(bottoms) - y, max(rights) - x), np.uint8)
    for left, top, right, bottom, bitmap in inks:
        place = cover[top - y : bottom - y, left - x : right - x]
        place |= bitmap
    return cover, x, y


@lru_cache(2000)
def stamp(dot: Dot, scale: float) -> Pixels:
    half = math.ceil((dot.radius * 1.45 + dot.width) * scale) + 1
    agg = renderer(2 * half + 1, 2 * half + 1)
    gc = agg.new_gc()
    gc.set_snap(False)
    gc.set_linewidth(dot.width * scale if dot.edge else 0)
    gc.set_foreground(ink(dot.edge or "#000000"), isRGBA=True)
    outline = joined([OUTLINES[dot.shape] * dot.radius * scale + half + 0.5], closed=True)
    agg.draw_path(gc, outline, Affine2D(), ink(dot.fill) if dot.fill else None)
    return np.array(agg.buffer_rgba())
