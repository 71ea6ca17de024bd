"""Plots as pictures without the rest of a page, for formats that set the words themselves."""

from collections.abc import Iterator, Sequence
from io import BytesIO

import numpy as np
from PIL import Image

from tracer.pages import Plot
from tracer.renderers.layout.alone import lay_out_plots
from tracer.renderers.layout.items import Pixels
from tracer.renderers.layout.pen import Pen
from tracer.renderers.layout.sampling import spread
from tracer.renderers.look import Look
from tracer.renderers.paint.palette import Palette, packed
from tracer.renderers.paint.raster import Canvas, Window


def plots_pngs(pages: Sequence[Sequence[Plot]], size: tuple[int, int], pen: Pen) -> Iterator[bytes]:
    """A PNG of each page's plots, which hold still from one to the next.

    They share a palette, which makes them smaller and quicker to pack.
    """
    palette = Palette(pen.theme, (pixels for pixels, _ in _painted(spread(pages, 3), size, pen)))
    indices = np.zeros(size[::-1], np.uint8)
    for pixels, windows in _painted(pages, size, pen):
        for left, top, right, bottom in windows:
            part = np.s_[top:bottom, left:right]
            indices[part] = palette.indices(packed(pixels)[part])
        image, file = Image.fromarray(indices), BytesIO()
        image.putpalette(palette.colors.tobytes())
        image.save(file, "png", compress_level=4)
        yield file.getvalue()


def _painted(
    pages: Sequence[Sequence[Plot]], size: tuple[int, int], pen: Pen
) -> Iterator[tuple[Pixels, list[Window]]]:
    canvas = Canvas(size)
    for layers in lay_out_plots(pages, (size[0] / pen.scale, size[1] / pen.scale), pen):
        yield canvas.pixels, canvas.paint(layers, pen, pen.scale)


def plots_png(plots: Sequence[Plot], size: tuple[int, int], look: Look, lang: str) -> bytes:
    scale = min((size[0] * size[1]) ** 0.5 / 560, size[1] / 380, size[0] / 380)
    scale = min(scale, size[1] / 480) if size[0] > size[1] * 1.4 else scale
    return next(plots_pngs([plots], size, Pen(look.palette, lang, scale)))
