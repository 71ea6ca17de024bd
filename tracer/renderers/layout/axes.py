"""A plot's frame: its box, ticks and titles, and the way from data to pixels."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tracer.core.numerals import Numerals, numeral
from tracer.core.paper import Floats
from tracer.pages import Plot, Points, Scale
from tracer.renderers.layout.items import Box, Item, Rect, Text
from tracer.renderers.layout.pen import MIDDLE, RIGHT, Pen
from tracer.renderers.theme import mix

Ticks = Sequence[tuple[float, str]]
_NARROWEST = 0.25  # an equal-scale box is widened rather than left a sliver
_TICK_ROOM = 130
_SMALLEST = 12
_LEAST_NAME = 9  # rather than that names are left out


def limits(scale: Scale) -> tuple[float, float]:
    low, high = float(scale.low), float(scale.high)
    if not math.isfinite(high - low):
        return (-1e307, 1e307) if math.isfinite(low) and math.isfinite(high) else (0, 1)
    pad = 0 if low != high else max(abs(low) * 1e-6, 1)
    return low - pad, high + pad


def aspect(plot: Plot) -> float | None:
    """Width over height, where the scales fix it."""
    (left, right), (low, high) = limits(plot.x), limits(plot.y)
    ratio = abs((right - left) / (high - low))
    return min(max(ratio, _NARROWEST), 1 / _NARROWEST) if plot.equal else None


def spans(plot: Plot) -> tuple[tuple[float, float], tuple[float, float]]:
    """The limits as drawn."""
    (left, right), (low, high), ratio = limits(plot.x), limits(plot.y), aspect(plot)
    if ratio is None:
        return (left, right), (low, high)
    wider = math.copysign(max(abs(high - low) * ratio - abs(right - left), 0) / 2, right - left)
    taller = math.copysign(max(abs(right - left) / ratio - abs(high - low), 0) / 2, high - low)
    return (left - wider, right + wider), (low - taller, high + taller)


def ticks(scale: Scale, span: tuple[float, float], most: float) -> Ticks:
    low, high = sorted(span)
    if scale.ticks is not None:
        slack = (high - low) * 1e-9
        return sorted(tick for tick in scale.ticks if low - slack <= tick[0] <= high + slack)
    rough = max((high - low) / max(most, 2), 1e-300)
    power = math.floor(math.log10(rough))
    step = next(m * 10.0**power for m in (1, 2, 5, 10) if m * 10.0**power >= rough * 0.999)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    digits = min(len(str(max(abs(first), abs(last)))) + 1, 16)
    places = [float(f"{i * step:.{digits}g}") for i in range(first, last + 1)]
    if -7 < power < -3:  # or one axis would have both 8×10⁻⁵ and 0.0001
        num = Numerals(-math.floor(math.log10(step) + 1e-9), strict=True)
        return [(place, num.fixed(place) if place else "0") for place in places]
    return [(place, numeral(place, digits if power < -5 or power > 6 else 15)) for place in places]


def _is_number_line(plot: Plot) -> bool:
    heights = [mark.xy[:, 1] for mark in plot.marks if isinstance(mark, Points) and len(mark.xy)]
    level = bool(heights) and not any(height.any() for height in heights)
    return plot.y.ticks == () and plot.y.low < 0 < plot.y.high and level


@dataclass(frozen=True)
class Frame:
    box: Rect
    x: tuple[float, float]
    y: tuple[float, float]

    def pixels(self, xy: Floats) -> Floats:
        (left, right), (low, high) = self.x, self.y
        with np.errstate(all="ignore"):
            share = (np.reshape(xy, (-1, 2)) - (left, high)) / (right - left, low - high)
        # Infinity becomes somewhere far outside.
        places: Floats = share.clip(-200, 200) * self.box[2:] + self.box[:2]
        return places

    def data(self, x: float, y: float) -> tuple[float, float]:
        """The way back from pixels."""
        (left, right), (low, high), box = self.x, self.y, self.box
        across, down = (x - box.x) / box.w, (y - box.y) / box.h
        return left + across * (right - left), high + down * (low - high)

    def along(self, axis: int, marks: Ticks) -> list[tuple[float, float, str]]:
        """Each tick's pixel, place and label, in the order of the pixels."""
        pixels = self.pixels(np.array([(place, place) for place, _ in marks]))[:, axis]
        return sorted((at, *tick) for at, tick in zip(pixels.tolist(), marks, strict=True))


class Axes:
    """Margins that suit every one of `plots`, the states of one plot on its pages."""

    def __init__(self, plots: Sequence[Plot], cell: Rect, pen: Pen) -> None:
        self.pen, self.cell = pen, cell
        self.size = size = 17 if min(cell.w, cell.h) > 340 else 14
        self.number_line = all(map(_is_number_line, plots))
        self.tick_room = min(_TICK_ROOM, cell.w / 4, cell.h / 3)
        states = {(plot.x, plot.y, plot.equal): plot for plot in plots}.values()
        labels = [
            label
            for plot in states
            for most in (cell.h / 46, cell.h / 70, cell.h / 120, 2)
            for _, label in ticks(plot.y, spans(plot)[1], most)
        ]
        self.left = max((min(pen.width(t, size), self.tick_room) + 7 for t in labels), default=0)
        left = self.left + size * 1.5 * any(plot.y.title for plot in states)
        self.below = max(self._x_labels(plot, cell.w - left)[3] for plot in states)
        bottom = self.below + size * 1.45 * any(plot.x.title for plot in states)
        top = size * 1.8 if any(plot.title for plot in plots) else 4
        self.inside = cell.inset(left, top, 4, bottom)

    def frame(self, plot: Plot) -> Frame:
        box, ratio = self.inside, aspect(plot)
        if ratio:
            w = min(box.w, box.h * ratio)
            box = Rect(box.x + (box.w - w) / 2, box.y + (box.h - w / ratio) / 2, w, w / ratio)
        return Frame(box, *spans(plot))

    def _floor(self, frame: Frame) -> float:
        """Where the x axis runs: on a number line, through the points."""
        return float(frame.pixels(np.zeros(2))[0, 1]) if self.number_line else frame.box.bottom

    def _x_labels(self, plot: Plot, width: float) -> tuple[Ticks, float, bool, float]:
        """The ticks, their size, whether they are turned, and their height."""
        span, size = spans(plot)[0], float(self.size)
        marks = ticks(plot.x, span, width / 50)
        if not marks:
            return marks, size, False, 0
        widths = np.array([self.pen.width(label) for _, label in marks])
        if plot.x.ticks is None:
            marks = ticks(plot.x, span, width / max(50, (widths.max() + 1) * size))
            return marks, size, False, size * 1.5
        gaps = np.diff([place for place, _ in marks]) / abs(span[1] - span[0]) * width
        level = (gaps / ((widths[1:] + widths[:-1]) / 2 + 0.4)).min(initial=size)
        if level >= _SMALLEST and widths.max() * level < width / 2:
            return marks, level, False, size * 1.5
        if (room := gaps.min(initial=width / 2) - size / 2) >= self.tick_room:
            return self._apart(marks, room, size - 2), size - 2, False, size * 1.5
        size = min(max(gaps.min(initial=99) / 1.1, _LEAST_NAME), size - 2)
        return marks, size, True, min(widths.max() * size, self.tick_room) + 8

    def items(self, plot: Plot, frame: Frame) -> list[Item]:
        pen, box = self.pen, frame.box
        labels = [*self.x_ticks(plot, frame), *self.y_ticks(plot, frame)]
        items = [*self._grid(plot, frame), *(label for _, label in labels)]
        names = sum(label.turned for _, label in labels)
        if names and not plot.equal and (hidden := len(plot.x.ticks or ()) - names) > 0:
            remark = pen.shorten(pen.say("names_hidden", n=hidden), box.w - 8, _SMALLEST)
            items.append(pen.text(box.x + 4, box.y + 9, remark, _SMALLEST, pen.theme.muted))
        if plot.x.ticks != () and plot.y.ticks != ():
            items.append(Box(box, None, mix(pen.theme.grid, pen.theme.muted, 0.15)))
        elif plot.x.ticks != ():
            items.append(Box(Rect(box.x, self._floor(frame) - 1, box.w, 2), pen.theme.muted))
        elif plot.y.ticks != ():
            items.append(Box(Rect(box.x - 1, box.y, 2, box.h), pen.theme.muted))
        return items + [title for title in self.titles(plot, frame) if title.text]

    def titles(self, plot: Plot, frame: Frame) -> tuple[Text, Text, Text]:
        """The plot's own, the x axis's and the y axis's."""
        pen, box, size = self.pen, frame.box, self.size
        middle = box.x + box.w / 2
        room = 2 * min(middle - self.cell.x, self.cell.right - middle)
        high = max(min(size + 1, room / max(pen.width(plot.title, 1, "bold"), 1)), _SMALLEST)
        title = pen.shorten(plot.title, room, high, "bold")
        y = box.bottom + self.below + size * 0.75
        y -= min(self.below, box.bottom - self._floor(frame) - 10) * self.number_line
        up = self._title(plot.y.title, min(self.inside.h, box.h + 4 * size))
        return (
            pen.text(middle, box.y - size, title, high, pen.theme.ink, "bold", MIDDLE),
            pen.text(middle, y, *self._title(plot.x.title, room), pen.theme.muted, align=MIDDLE),
            pen.turned(box.x - self.left - size * 0.85, box.y + box.h / 2, *up, MIDDLE),
        )

    def _title(self, text: str, room: float) -> tuple[str, float]:
        size = max(min(self.size, room / max(self.pen.width(text), 1)), _SMALLEST)
        return self.pen.shorten(text, room, size), size

    def _grid(self, plot: Plot, frame: Frame) -> Iterator[Item]:
        """Round numbers get lines across the plot, or short strokes if it has no y axis."""
        theme, box, floor = self.pen.theme, frame.box, self._floor(frame)
        top, color = (floor - 7, theme.muted) if plot.y.ticks == () else (box.y, theme.grid)
        if plot.x.ticks is None:
            for x, _, _ in frame.along(0, self._x_labels(plot, box.w)[0]):
                yield Box(Rect(x - 0.5, top, 1, floor + 10 * self.number_line - top), color)
        if plot.y.ticks is None:
            for y, _, _ in frame.along(1, ticks(plot.y, frame.y, box.h / 46)):
                yield Box(Rect(box.x, y - 0.5, box.w, 1), theme.grid)

    def _apart(self, marks: Ticks, room: float, size: float) -> Ticks:
        names = self.pen.apart([name for _, name in marks], room, size)
        return [(place, name) for (place, _), name in zip(marks, names, strict=True)]

    def x_ticks(self, plot: Plot, frame: Frame) -> Iterator[tuple[float, Text]]:
        """The ticks whose labels have room: each one's place in the data, and its label."""
        pen, last = self.pen, -math.inf
        foot = self._floor(frame) + 10 * self.number_line
        marks, size, turned, _ = self._x_labels(plot, frame.box.w)
        if turned:
            marks = self._apart(marks, self.below - 8, size)
        for x, place, label in frame.along(0, marks):
            half = size / 2 if turned else pen.width(label, size) / 2
            if x - half < last:
                continue
            if turned:
                yield place, pen.turned(x, foot + 6, label, size, RIGHT)
            else:
                x = max(min(x, self.cell.right + 12 - half), self.cell.x + half)
                y = foot + self.size * 0.85 + 4 * self.number_line
                yield place, pen.text(x, y, label, size, pen.theme.muted, align=MIDDLE)
            last = x + half

    def y_ticks(self, plot: Plot, frame: Frame) -> Iterator[tuple[float, Text]]:
        pen, box, last = self.pen, frame.box, -math.inf
        marks = ticks(plot.y, frame.y, box.h / 46)
        gaps = np.diff([y for y, _, _ in frame.along(1, marks)])
        size = max(min(self.size, gaps.min(initial=99) / 1.1), _LEAST_NAME)
        if plot.y.ticks is not None:
            marks = self._apart(marks, self.tick_room, size)
        for y, place, label in frame.along(1, marks):
            if y - last >= size:
                high = min(size, (self.left - 6) / max(pen.width(label), 0.1))
                yield place, pen.text(box.x - 7, y, label, high, pen.theme.muted, align=RIGHT)
                last = y
