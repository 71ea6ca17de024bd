"""Cutting a still picture down to what is drawn on it."""

from collections.abc import Iterable

import numpy as np

from tracer.renderers.layout.items import Rect
from tracer.renderers.layout.page import Layout
from tracer.renderers.look import Look
from tracer.renderers.paint.raster import Canvas
from tracer.renderers.theme import rgb

_MARGIN = 12  # pixels


def kept(pages: Iterable[tuple[Layout, int]], look: Look) -> Rect:
    """The pixels to keep. They are the same for all these pages, which may be a film's frames."""
    whole = Rect(0, 0, *look.size)
    if not look.cropped:
        return whole
    canvas, inked = Canvas(look.size), np.zeros(look.size[::-1], bool)
    paper = rgb(look.palette.paper)
    for layout, index in pages:
        for left, top, right, bottom in canvas.paint(
            layout.layers(index), layout.pen, layout.scale
        ):
            part = np.s_[top:bottom, left:right]
            inked[part] |= (canvas.pixels[part][..., :3] != paper).any(axis=2)
    if not inked.any():
        return whole
    ys, xs = np.nonzero(inked)
    x, y = max(int(xs.min()) - _MARGIN, 0), max(int(ys.min()) - _MARGIN, 0)
    right, bottom = int(xs.max()) + 1 + _MARGIN, int(ys.max()) + 1 + _MARGIN
    return Rect(x, y, min(right, whole.w) - x, min(bottom, whole.h) - y)
