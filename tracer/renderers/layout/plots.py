"""Plots laid out in their cells, page after page."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from tracer.core.paper import Floats
from tracer.pages import Areas, Centers, Heat, Lines, Mark, Plot, Points, Texts
from tracer.renderers.layout import legend
from tracer.renderers.layout.axes import Axes, Frame
from tracer.renderers.layout.cloud import Cloud, heat
from tracer.renderers.layout.items import LABELS, Item, Layer, Rect, Style
from tracer.renderers.layout.labels import Labeller
from tracer.renderers.layout.marks import Brush, clusters
from tracer.renderers.layout.pen import Pen
from tracer.renderers.layout.sampling import spread

CLOUD = 5000  # more points than this are drawn as a bitmap
_MOST_LABELS = 300  # of one mark; more could not be read
_CROWD = 20  # of more names, those that would hide points are left out


def _is_crowd(mark: Mark) -> bool:
    return isinstance(mark, Points) and sum(map(bool, mark.labels)) > _CROWD


class PlotLayout:
    """`states` are one plot as it is on each of its pages."""

    def __init__(self, states: Sequence[Plot], cell: Rect, pen: Pen) -> None:
        self.pen, self.cell, self.sample = pen, cell, spread(states, 24)
        legends = {tuple(words for _, words in plot.legend): plot.legend for plot in states}
        key_height = max(legend.height(entries, cell.w, pen) for entries in legends.values())
        self.axes = Axes(states, cell.inset(bottom=key_height), pen)
        self.frame = self.axes.frame(states[0])
        points = [m for plot in self.sample for m in plot.marks if isinstance(m, Points)]
        crowd = max((len(mark.xy) for mark in points), default=0)
        self.named = max((len(mark.labels) for mark in points), default=0)
        _, _, w, h = self.frame.box
        self.side = math.sqrt(w * max(h, w / 2))  # a number line has large marks
        radius = np.interp(math.log10(crowd + 1), (1.1, 1.7, 2.5, 3.7), (8.5, 6.8, 5, 2.2))
        radius *= min(max(self.side / 440, 0.3), 1.3) ** 0.6
        self.brush = Brush(pen.theme, float(radius), crowd > 40)
        self._reset()

    def _reset(self) -> None:
        self.drawn: dict[Mark, Layer] = {}
        self.cloud: tuple[Floats, Cloud] | None = None
        self.labeller: Labeller | None = None
        self.last: tuple[Plot, list[Layer]] | None = None
        self.behind: tuple[object, Layer] | None = None

    def layers(self, plot: Plot) -> list[Layer]:
        if self.last and self.last[0] is plot:
            return self.last[1]
        if (frame := self.axes.frame(plot)) != self.frame:
            self.frame = frame
            self._reset()
        self.drawn = {mark: self.drawn.get(mark) or self._layer(plot, mark) for mark in plot.marks}
        layers = [self._behind(plot), *(self.drawn[mark] for mark in self.stacked(plot))]
        layers += list(self._labels(plot, layers))
        self.last = plot, layers
        return layers

    def marks_in(self, plot: Plot, frame: Frame) -> list[Layer]:
        """The marks alone, in a frame that is held still. Axes and labels cost far more."""
        self.frame = frame
        return [self._layer(plot, mark) for mark in self.stacked(plot)]

    def stacked(self, plot: Plot) -> list[Mark]:
        """The marks from the lowest up. In a crowd, points would bury the centres."""
        marks = dict.fromkeys(plot.marks)
        return sorted(marks, key=lambda mark: self.brush.crowded and isinstance(mark, Centers))

    def _behind(self, plot: Plot) -> Layer:
        looks = [
            (getattr(m, "style", ""), str(getattr(m, "cluster", 0)), t) for m, t in plot.legend
        ]
        state = plot.x, plot.y, plot.title, looks
        if not self.behind or self.behind[0] != state:
            items = [*self.axes.items(plot, self.frame), *self.legend(plot)]
            self.behind = state, Layer(plot.key, items)
        return self.behind[1]

    def legend(self, plot: Plot) -> list[Item]:
        below = self.frame.box.bottom + self.axes.cell.bottom - self.axes.inside.bottom
        return list(legend.items(plot.legend, self.cell._replace(y=below), self.brush, self.pen))

    def _layer(self, plot: Plot, mark: Mark) -> Layer:
        # A point on the frame's edge is drawn whole.
        spill = -self.brush.reach(mark) * 1.5 if isinstance(mark, Points | Centers) else -1
        clip = self.frame.box.inset(spill, spill, spill, spill)
        return Layer(f"{plot.key}/{mark.key}", self._items(mark), clip, glides=True)

    def _paths(self, paths: Sequence[Floats]) -> list[Floats]:
        if not len(paths):
            return []
        joined = self.frame.pixels(np.concatenate([np.reshape(path, (-1, 2)) for path in paths]))
        split = np.split(joined, np.cumsum([len(path) for path in paths[:-1]], dtype=int))
        return [p[~np.isnan(p).any(axis=1)] for p in split] if np.isnan(joined).any() else split

    def _items(self, mark: Mark) -> list[Item]:
        box, brush = self.frame.box, self.brush
        match mark:
            case Points() if len(mark.xy) > CLOUD:
                if not self.cloud or not np.array_equal(self.cloud[0], mark.xy):
                    self.cloud = mark.xy, Cloud(self.frame.pixels(mark.xy), box, self.pen.scale)
                dots = brush.dots(mark, mark.xy)
                inks = [dot.ink(self.pen.theme.paper) for dot in dots.looks]
                return [self.cloud[1].bitmap(dots.kinds, inks)]
            case Points() | Centers() if len(mark.xy):
                return [brush.dots(mark, np.nan_to_num(self.frame.pixels(mark.xy), nan=-1e4))]
            case Lines():
                return list(brush.lines(mark, self._paths(mark.paths)))
            case Areas():
                return list(brush.areas(mark, self._paths(mark.outlines)))
            case Heat() if mark.shades.size:
                return [heat(mark.shades, box, self.pen.scale, self.pen.theme)]
        return []

    def _labels(self, plot: Plot, layers: list[Layer]) -> Iterator[Layer]:
        marks = [m for m in plot.marks if not isinstance(m, Heat) and any(m.labels)]
        if not marks:
            return
        self.labeller = self.labeller or self._labeller()
        self.labeller.begin([item for layer in layers for item in layer.items])
        upright = {mark: self._over_line(plot, mark, self.labeller) for mark in marks}
        # Labels with no choice of place go first, and those that come and go last.
        # A crowd's names take what room is left.
        order = (Texts, Areas, Points, Centers, Lines)
        for mark in sorted(marks, key=lambda m: (_is_crowd(m), order.index(type(m)))):
            items = upright.get(mark) or list(self._mark_labels(mark, self.labeller))
            yield Layer(f"{plot.key}/{mark.key}{LABELS}", items, glides=True)

    def _over_line(self, plot: Plot, mark: Mark, labeller: Labeller) -> list[Item]:
        """Names that would not go side by side along a number line use the height above it."""
        if not (isinstance(mark, Points) and plot.y.ticks == () and plot.x.ticks is None):
            return []
        names, box = labeller.shortened(mark.labels), self.frame.box
        if len(names) != len(mark.xy) or not all(names):
            return []
        if sum(self.pen.width(name, labeller.size) for name in names) < box.w:
            return []
        top = box.y if plot.title else self.axes.inside.y
        # A name may stand far from its point, over another cluster's ground.
        colors = [*map(self.pen.theme.text_color, clusters(mark.cluster, len(names)).tolist())]
        return labeller.over_line(mark.key, names, colors, self.frame.pixels(mark.xy), top)

    def _labeller(self) -> Labeller:
        size = min(max(self.side / 21, 14), 21) * np.interp(self.named, (10, 60), (1, 0.66))
        marks = {
            mark: None
            for plot in self.sample
            for mark in plot.marks
            if isinstance(mark, Centers)
            or (isinstance(mark, Lines) and len(mark.paths) < 40)
            or (isinstance(mark, Points) and mark.style == "ring" and len(mark.xy) < 40)
        }
        foreseen = [item for mark in marks for item in self._items(mark)]
        return Labeller(self.frame.box, max(round(size), 11), foreseen, self.pen)

    def _mark_labels(
        self, mark: Points | Centers | Lines | Areas | Texts, labeller: Labeller
    ) -> Iterator[Item]:
        places: Sequence[Floats]
        if isinstance(mark, Lines | Areas):
            places = self._paths(mark.paths if isinstance(mark, Lines) else mark.outlines)
        else:
            places = list(self.frame.pixels(mark.xy))
        groups = clusters(mark.cluster, len(places)).tolist()
        texts = mark.labels[: len(places) if isinstance(mark, Texts | Areas) else _MOST_LABELS]
        if isinstance(mark, Points | Centers):
            texts = labeller.shortened(texts)
        wanted = [
            (i, text)
            for i, (text, place) in enumerate(zip(texts, places, strict=False))
            if text and len(place) and not math.isnan(place.sum())
        ]
        crowd = _is_crowd(mark)
        corner = labeller.keep_corner(len(wanted)) if crowd else None
        size = self._text_size(mark, labeller.size) if isinstance(mark, Texts) else 0
        for i, text in wanted:
            key, color = f"{mark.key}/{i}", self.pen.theme.text_color(groups[i])
            match mark:
                case Texts():
                    yield from labeller.at(key, text, places[i], mark.anchor, size, color)
                case Areas():
                    color = self.pen.theme.ink if mark.fill > 0.3 else color
                    color = self.pen.theme.paper if mark.fill > 0.75 else color
                    yield from labeller.inside(key, text, places[i], color)
                case Lines():
                    style: Style = "bold" if mark.style == "bold" else "regular"
                    yield from labeller.beside_path(key, text, places[i], color, style)
                case _:
                    style = "bold" if isinstance(mark, Centers) else "regular"
                    color = color if isinstance(mark, Centers) else self.pen.theme.ink
                    reach = self.brush.reach(mark)
                    xy = places[i]
                    yield from labeller.beside_point(key, text, xy, reach, color, style, crowd)
        if corner:
            yield from labeller.count_unnamed(corner)

    def _text_size(self, mark: Texts, usual: float) -> float:
        """Smaller than usual, within reason, if that keeps a mark's texts apart."""
        xy = np.nan_to_num(self.frame.pixels(mark.xy))[: min(len(mark.labels), 400)]
        lines = [text.split("\n") for text in mark.labels[: len(xy)]]
        ems = np.array([(max(map(self.pen.width, text)) + 0.4, 1.2 * len(text)) for text in lines])
        room = (np.abs(xy[:, None] - xy) / ((ems[:, None] + ems) / 2)).max(axis=2)
        np.fill_diagonal(room, usual * 0.9)
        return max(int(room.min()), 10)
