"""Plots as the player draws them: the same primitives that make every other picture."""

import base64
import math
import struct
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np

from tracer.core.paper import Floats
from tracer.pages import Plot
from tracer.renderers.layout.alone import lay_out_plots
from tracer.renderers.layout.items import OUTLINES, Box, Dots, Item, Layer, Pixels, Shape, Text
from tracer.renderers.layout.pen import Pen
from tracer.renderers.look import Look

SHAPES = {name: outline.round(3).tolist() for name, outline in OUTLINES.items()}
_SIZES = {1: (560, 480), 2: (420, 400), 3: (420, 400)}  # more plots stand in two rows
Pool = Callable[[Any], int]


def figures(
    pages: Sequence[Sequence[Plot]], look: Look, lang: str, pool: Pool
) -> Iterator[list[dict[str, Any]]]:
    """Each plot is laid out alone, so that on a phone they can stand one above another."""
    pen = Pen(look.palette, lang, 1.5)
    sizes = [[_size(plot, len(plots)) for plot in plots] for plots in pages]
    alike = defaultdict(list)
    for plots, own in zip(pages, sizes, strict=True):
        for place, plot in enumerate(plots):
            alike[place, own[place]].append([plot])
    layers = {key: lay_out_plots(plots, key[1], pen) for key, plots in alike.items()}
    stored = lru_cache(32)(partial(_layer, pen=pen, pool=pool))  # most stand on page after page
    for own in sizes:
        yield [{"size": s, "layers": [*map(stored, next(layers[n, s]))]} for n, s in enumerate(own)]


def _size(plot: Plot, count: int) -> tuple[int, int]:
    """Wide enough for every leaf of a tree to keep its name."""
    width, height = _SIZES.get(count, (440, 300))
    return width if plot.equal else max(width, 12 * len(plot.x.ticks or ()) + 110), height


def figure(layers: Sequence[Layer], size: Sequence[float], pen: Pen, pool: Pool) -> dict[str, Any]:
    return {"size": size, "layers": [_layer(layer, pen, pool) for layer in layers]}


def _layer(layer: Layer, pen: Pen, pool: Pool) -> int:
    items = [_item(item, pen, pool) for item in layer.items]
    clip = layer.clip and _tenths(layer.clip)
    return pool({"key": layer.key, "clip": clip, "glides": layer.glides, "items": items})


def _item(item: Item, pen: Pen, pool: Pool) -> dict[str, Any]:
    """`at` is all that moves. Text hangs from its middle, as the browser's font may be narrower."""
    match item:
        case Text(x, y, text, size, color, style, turned, key):
            half = pen.width(text, size, style) / 2
            at = _tenths([x, y - half] if turned else [x + half, y])
            look = pool([round(size, 1), color, style, turned])
            return {"kind": "text", "at": pool([at]), "text": text, "look": look, "key": key}
        case Box(rect, fill, edge, radius, opacity):
            look = pool([fill, edge, radius, opacity])
            return {"kind": "box", "at": pool([_tenths(rect)]), "look": look}
        case Shape():
            look = pool([item.color, item.width, item.dash, item.fill, item.closed])
            return {"kind": "shape", "at": pool([_tenths(p) for p in item.paths]), "look": look}
        case Dots():
            look = pool([[d.shape, float(d.radius), d.fill, d.edge, d.width] for d in item.looks])
            kinds = pool(item.kinds.tolist())
            return {"kind": "dots", "at": pool([_tenths(item.xy)]), "look": look, "kinds": kinds}
    source = "data:image/png;base64," + base64.b64encode(_png(item.pixels)).decode()
    return {"kind": "bitmap", "at": pool([_tenths(item.rect)]), "look": pool([source])}


def _png(pixels: Pixels) -> bytes:
    """Written here because the player is also made where Pillow is not to be had."""
    height, width, _ = pixels.shape
    rows = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))  # each led by its filter: none
    head = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)  # 8 bits of RGBA
    chunks = b"IHDR" + head, b"IDAT" + zlib.compress(rows.tobytes()), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _tenths(values: Floats | Sequence[float]) -> list[float]:
    rounded = np.asarray(values, dtype=float).ravel().round(1).tolist()
    return [x if math.isfinite(x) else 0.0 for x in rounded]
