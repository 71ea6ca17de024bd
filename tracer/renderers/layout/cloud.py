"""Marks too dense to draw one by one: clouds of points, and heat maps."""

import numpy as np

from tracer.core.paper import Floats, Ints
from tracer.renderers.layout.items import Bitmap, Pixels, Rect
from tracer.renderers.theme import Theme, mix, rgb


def _rgba(colors: list[str]) -> Pixels:
    return np.array([(*rgb(color), 255) for color in colors], np.uint8)


class Cloud:
    """Which point is on top of each pixel, and how much ink is there.

    That is worked out once; a page then only looks up the colours.
    """

    def __init__(self, xy: Floats, box: Rect, scale: float) -> None:
        self.box = box
        self.shape = rows, columns = max(round(box.h * scale), 1), max(round(box.w * scale), 1)
        radius = max(scale * (1.7 if len(xy) < 15_000 else 1.2 if len(xy) < 50_000 else 0.9), 0.9)
        reach = int(radius + 0.6)
        stride = columns + 2 * reach
        size = stride * (rows + 2 * reach)
        places = np.floor((xy - box[:2]) * scale)
        seen = np.flatnonzero(((places >= 0) & (places < (columns, rows))).all(axis=1))
        at = (places[seen].astype(np.int64) + reach) @ (1, stride)
        count = np.bincount(at, minlength=size)
        top = np.zeros(len(count), np.int64)
        top[at] = seen
        at = np.flatnonzero(count)
        count, top = count[at], top[at]
        ink, owner = np.zeros(size), np.zeros(size, int)
        around = [(dy, dx) for dy in range(-reach, reach + 1) for dx in range(-reach, reach + 1)]
        for dy, dx in sorted(around, key=lambda step: -np.hypot(*step)):
            if (cover := min(radius + 0.4 - np.hypot(dy, dx), 1)) > 0:
                ink[at + dy * stride + dx] += cover * count
                owner[at + dy * stride + dx] = top
        inner = np.s_[reach : reach + rows, reach : reach + columns]
        ink = ink.reshape(-1, stride)[inner].ravel()
        self.inked = np.flatnonzero(ink)
        self.owner = owner.reshape(-1, stride)[inner].ravel()[self.inked]
        self.alpha = np.zeros((len(self.inked), 4), np.uint8)
        self.alpha[:, 3] = 255 * (1 - 0.3 ** ink[self.inked])

    def bitmap(self, kinds: Ints, colors: list[str]) -> Bitmap:
        inks = _rgba(colors) * np.array([1, 1, 1, 0], np.uint8)
        pixels = np.zeros(self.shape[0] * self.shape[1], np.uint32)
        colored = inks.view(np.uint32)[kinds[self.owner], 0]
        pixels[self.inked] = colored | self.alpha.view(np.uint32)[:, 0]
        return Bitmap(self.box, pixels.view(np.uint8).reshape(*self.shape, 4))


def heat_colors(theme: Theme) -> list[str]:
    """From the palest. The darkest still lets a number in ink be read on it."""
    return [mix(theme.paper, theme.color(1), 0.04 + 0.7 * i / 47) for i in range(48)]


def heat(shades: Floats, box: Rect, scale: float, theme: Theme) -> Bitmap:
    ramp = np.vstack([_rgba(heat_colors(theme)), np.zeros(4, np.uint8)])
    sizes = max(round(box.h * scale), 1), max(round(box.w * scale), 1)
    rows, columns = (np.arange(n) * m // n for n, m in zip(sizes, shades.shape, strict=True))
    seen = shades[np.ix_(rows, columns)]
    levels = np.where(np.isnan(seen), 48, np.rint(seen.clip(0, 1) * 47)).astype(int)
    return Bitmap(box, ramp[levels])
