"""Labels that keep off points, lines and each other, and stay put from page to page."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from tracer.core.paper import Floats
from tracer.renderers.layout.clutter import LABEL, Clutter
from tracer.renderers.layout.items import Box, Item, Rect, Shape, Style, Text
from tracer.renderers.layout.pen import LEFT, MIDDLE, Pen

_REMARK = 12  # the size of the line on names left out
_BURYING = 60  # the most that a name in a crowd may cost
_AROUND = [(0.75, -0.75), (-0.75, -0.75), (0.75, 0.75), (-0.75, 0.75), (1, 0), (-1, 0), (0, -1)]
_AROUND += [(0, 1), (0.4, -1), (-0.4, -1), (0.4, 1), (-0.4, 1), (1, -0.4), (-1, -0.4), (1, 0.4)]
_AROUND += [(-1, 0.4)]
_LEADS = (0, 8, 20, 36)  # how much further out a crowded label may go, on a leader line
_PITCH, _LEAST_UPRIGHT = 1.15, 10  # of names over a number line: ems apart, and their size
_RISE = 28, 60  # the least and the most from the line to those names
Spots = Sequence[tuple[Rect, float]]  # places for a label, each with what it costs to go so far


@lru_cache(400)
def _around(x: float, y: float, w: float, h: float, radius: float) -> Spots:
    spots = []
    for lead in _LEADS:
        for n, (dx, dy) in enumerate(_AROUND):
            out = radius + (5.5 if dx and dy else 7.5) + lead
            left = x + dx * out + (min(max(dx * 1.4, -1), 1) - 1) * w / 2
            top = y + dy * out + (min(max(dy * 1.4, -1), 1) - 1) * h / 2
            spots.append((Rect(left, top, w, h), n * 0.1 + lead * (1 if lead < 10 else 1.6)))
    return spots


class Labeller:
    """Places one plot's labels on page after page."""

    def __init__(self, box: Rect, size: float, foreseen: Sequence[Item], pen: Pen) -> None:
        self.box, self.size, self.pen = box, size, pen
        self.reach = box.inset(-1, -1, -1, -1)
        self.chosen: dict[str, tuple[Rect, int, float]] = {}  # the spot, its number, its clutter
        self.refused: set[tuple[float, float, str]] = set()  # in a crowd, for good
        self.named: set[tuple[float, float, str]] = set()
        self.unnamed = 0
        self._short: dict[tuple[str, ...], list[str]] = {}
        self.now = Clutter(box)
        # What other pages draw is avoided too where there is a choice, so that labels seldom move.
        self.ever = Clutter(box)
        for item in foreseen:
            self.ever.add(item)
        self.ever.cost = self.ever.cost.clip(0, 3) * np.float32(0.06)

    def begin(self, items: Sequence[Item]) -> None:
        self.now, self.named = Clutter(self.box), set()
        for item in items:
            self.now.add(item)
            if isinstance(item, Text) and self.box.holds(item.x, item.y):
                # A number line's tick. A label on its row would be read as another.
                size, width = item.size, self.pen.width(item.text, item.size)
                self.now.take(Rect(item.x, item.y - size * 0.8, width, size * 0.8))
                self.now.shun(self.box._replace(y=item.y - size * 1.2 - 15, h=size * 1.2 + 15))

    def shortened(self, names: Sequence[str]) -> list[str]:
        if (key := tuple(names)) not in self._short:
            self._short[key] = self.pen.apart(key, max(self.box.w * 0.36, 80), self.size)
        return self._short[key]

    def beside_point(
        self, key: str, text: str, xy: Floats, radius: float, color: str, style: Style, crowd: bool
    ) -> Iterator[Item]:
        x, y = xy.tolist()
        if (x, y, text) in self.named or not self.reach.holds(x, y):
            return
        if crowd and (x, y, text) in self.refused:
            self.unnamed += 1
            return
        radius = max(self.now.radius_at(xy), radius)
        spots = _around(x, y, self.pen.width(text, self.size, style), self.size * 0.95, radius)
        spots, most = (spots[: 3 * len(_AROUND)], _BURYING) if crowd else (spots, LABEL)
        if (rect := self._choose(key, spots, xy, most)) is None:
            self.refused.add((x, y, text))
            self.unnamed += 1
            return
        self.named.add((x, y, text))
        near = min(max(x, rect.x), rect.right), min(max(y, rect.y), rect.bottom)
        if (far := math.dist(near, (x, y))) > radius + (12 if crowd else 18):
            ends = xy + np.outer([(radius + 1) / far, 1 - 2 / far], near - xy)
            yield Shape([ends], self.pen.theme.muted, 0.9)
        yield from self._write(key, text, rect, self.size, color, style)

    def over_line(
        self, key: str, names: Sequence[str], colors: Sequence[str], xy: Floats, top: float
    ) -> list[Item]:
        """A number line's crowd: upright names in the points' order, each on a leader.

        They may reach up to `top`. There are none if that is too little room.
        """
        box, level = self.box, float(xy[:, 1].min())
        size = min(0.85 * self.size, box.w / len(names) / _PITCH)
        tall = max(map(self.pen.width, names))
        size = min(size, (level - top - _RISE[0]) / tall)
        if size < _LEAST_UPRIGHT:
            return []
        foot = max(level - _RISE[1], top + tall * size)
        order, steps = np.argsort(xy[:, 0], kind="stable"), np.arange(len(xy)) * size * _PITCH
        # Halfway between pushing each name to the right of the last, and to the left of the next.
        wanted = xy[order, 0] - steps
        even = (np.maximum.accumulate(wanted) + np.minimum.accumulate(wanted[::-1])[::-1]) / 2
        across = even.clip(box.x + size / 2, box.right - size / 2 - steps[-1]) + steps
        items: list[Item] = []
        for i, x in zip(order.tolist(), across.tolist(), strict=True):
            ends = np.array([xy[i] - (0, self.now.radius_at(xy[i]) + 1), (x, foot + 3)])
            name = self.pen.turned(x, foot, names[i], size, LEFT)
            items += [
                Shape([ends], self.pen.theme.muted, 0.6),
                name._replace(key=f"{key}/{i}", color=colors[i]),
            ]
            self.now.add(items[-2])
            self.now.take(Rect(x - size / 2, foot - tall * size, size, tall * size))
        return items

    def keep_corner(self, crowd: int) -> Rect | None:
        """The emptiest corner, kept free for the count of a crowd's names that find no room."""
        box, w = self.box.inset(4, 4, 4, 4), self.pen.width(self._unnamed(crowd), _REMARK)
        xs, ys = (box.right - w, box.x), (box.bottom - _REMARK, box.y)
        corner = min((Rect(x, y, w, _REMARK) for y in ys for x in xs), key=self.now.under)
        self.unnamed = 0
        if w > box.w or self.now.under(corner) >= LABEL:
            return None
        self.now.take(corner)
        return corner

    def _unnamed(self, count: int) -> str:
        return self.pen.say("names_hidden", n=count)

    def count_unnamed(self, corner: Rect) -> Iterator[Item]:
        if self.unnamed:
            words, middle = self._unnamed(self.unnamed), corner.y + corner.h / 2
            yield self.pen.text(corner.x, middle, words, _REMARK, self.pen.theme.muted)

    def beside_path(
        self, key: str, text: str, path: Floats, color: str, style: Style
    ) -> Iterator[Item]:
        size = self.size * 0.95
        text = self.pen.shorten(text, self.box.w * 0.8, size, style)
        w, h = self.pen.width(text, size, style), size * 0.95
        along = np.concatenate([[0], np.hypot(*np.diff(path, axis=0).T).cumsum()])
        shares = np.array([0.5, 0.4, 0.6, 0.3, 0.7, 0.15, 0.85, 0.05, 0.95])
        x, y, x2, y2 = (
            np.interp(shares * along[-1] + ahead, along, path[:, i]).tolist()
            for ahead in (0, 1)
            for i in (0, 1)
        )
        spots = []
        for lead in (0, 12, 26):
            for n in range(len(shares)):
                normal = complex(y2[n] - y[n], x[n] - x2[n]) or -1j
                normal /= abs(normal) * (1 if normal.imag <= 0 else -1)
                out = abs(normal.real) * w / 2 + abs(normal.imag) * h / 2 + 6 + lead
                for side in (1, -1):
                    middle = complex(x[n], y[n]) + normal * out * side
                    rect = Rect(middle.real - w / 2, middle.imag - h / 2, w, h)
                    spots.append(
                        (rect, 120 * (shares[n] - 0.5) ** 2 + lead * 0.7 + (side < 0) * 0.1)
                    )
        if (best := self._cheapest(spots, path[len(path) // 2])) is not None:
            yield from self._write(key, text, spots[best][0], size, color, style)

    def _choose(self, key: str, spots: Spots, own: Floats, most: float) -> Rect | None:
        """The spot of the page before, unless it has got worse; else the cheapest below `most`."""
        before = None
        if key in self.chosen:
            rect, before, clutter = self.chosen[key]
            if spots[before][0] == rect and self.now.under(rect) <= clutter:
                return rect
        if (best := self._cheapest(spots, own, most, before, self.ever)) is None:
            return None
        rect = spots[best][0]
        self.chosen[key] = rect, best, self.now.under(rect)
        return rect

    def _cheapest(
        self,
        spots: Spots,
        own: Floats,
        least: float = LABEL,
        before: int | None = None,
        ever: Clutter | None = None,
    ) -> int | None:
        box, best = self.box.inset(left=1, right=1), None
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        for n in range(len(spots)) if before is None else (before, *range(len(spots))):
            rect, cost = spots[n]
            cost -= 5 * (n == before)
            x, y, w, h = rect
            if cost >= least or x < left or y < top or x + w > right or y + h > bottom:
                continue
            cost += 2 * self.now.under(rect)
            cost += ever.under(rect) if ever and n != before and cost < least else 0
            cost += 9 * min(self.now.rivals(rect, own), 3) if cost < least else 0
            if cost < least:
                best, least = n, cost
        return best

    def _write(
        self, key: str, text: str, rect: Rect, size: float, color: str, style: Style
    ) -> Iterator[Item]:
        if self.now.dense or self.now.under(rect) > 4:
            yield Box(rect.inset(-1, -1, -1, -1), self.pen.theme.paper, radius=4, opacity=0.8)
        self.now.take(rect)
        yield self.pen.text(rect.x, rect.y + rect.h / 2, text, size, color, style)._replace(key=key)

    def inside(self, key: str, text: str, outline: Floats, color: str) -> Iterator[Item]:
        """In the middle of an area, as large as fits; not at all if that is too small to read."""
        corner = (self.box.right, self.box.bottom)
        seen = outline.clip(self.box[:2], corner)
        low, high = seen.min(axis=0), seen.max(axis=0)
        (x, y), (w, h), lines = (low + high) / 2, high - low, text.split("\n")
        widest = max(self.pen.width(line) for line in lines)
        size = min(self.size, (w - 4) / (widest + 0.2), (h - 2) / (1.2 * len(lines)))
        if size >= 8:
            yield from self._lines(key, lines, x, y, size // 0.5 * 0.5, color)

    def at(
        self, key: str, text: str, xy: Floats, anchor: str, size: float, color: str
    ) -> list[Item]:
        """Where the view asks, nudged to stay in the plot; not at all if a label is there."""
        box, lines = self.box.inset(-4, -4, -4, -4), text.split("\n")
        widest = max(self.pen.width(line) for line in lines) or 1
        size = min(size, box.w / widest)
        w, h = widest * size, size * (1.2 * len(lines) - 0.3)
        dx = {"left": -w / 2 - 7, "right": w / 2 + 7}.get(anchor, 0)
        dy = {"above": -h / 2 - 7, "below": h / 2 + 7}.get(anchor, 0)
        x = min(max(xy[0] + dx, box.x + w / 2), box.right - w / 2)
        y = min(max(xy[1] + dy, box.y + h / 2), box.bottom - h / 2)
        if self.now.under(Rect(x - w / 2, y - h / 2, w, h).inset(3, 3, 3, 3)) >= LABEL:
            return []
        return list(self._lines(key, lines, x, y, size, color))

    def _lines(
        self, key: str, lines: list[str], x: float, y: float, size: float, color: str
    ) -> Iterator[Item]:
        for n, line in enumerate(lines):
            middle = y + (n - (len(lines) - 1) / 2) * size * 1.2
            text = self.pen.text(x, middle, line, size, color, align=MIDDLE)
            self.now.take(Rect(text.x, middle - size * 0.4, 2 * (x - text.x), size * 0.8))
            yield text._replace(key=f"{key}/{n}")
