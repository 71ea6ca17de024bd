"""Where the data are drawn: a number line, a plane, a projection or, for a matrix, a heat map."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from tracer.core import parsing
from tracer.core.data import Data
from tracer.core.errors import InputError
from tracer.core.paper import Floats, Ints
from tracer.locales import Voice
from tracer.pages import Heat, Mark, Plot, Points, Scale

_MOST_LABELS = 30
_MOST_SHADES = 150
# Past this ratio of the two ranges, equal scales would flatten the data to a line.
_MOST_SKEW = 25


class Plane:
    """`xy` is each point's place. In a heat map, that is its cell on the diagonal."""

    def __init__(self, data: Data, say: Voice, axes: Sequence[str] | None = None) -> None:
        self.data, self.say = data, say
        self.heat = data.matrix is not None
        size = len(data.columns)
        self.origin, self.basis = np.zeros(size), np.eye(size, 2)
        self.titles = list(data.columns)
        if axes:
            picked = [_column(data, name) for name in axes]
            if len(picked) > 2 or len(set(picked)) < len(picked):
                raise InputError("error.axes")
            self.basis = np.eye(size)[:, picked] @ np.eye(len(picked), 2)
            self.titles = [data.columns[j] for j in picked]
        elif size > 2:
            self._principal_axes()
        self.line = len(self.titles) == 1
        # Whether distances in the picture are the data's own, so that regions and circles are true.
        self.faithful = len(self.titles) == size > 0
        self.xy = self._places()
        self.x, self.y, self.equal = self._scales(self.xy)

    def _principal_axes(self) -> None:
        sample = self.data.values[:: max(1, self.data.n // 5000)]
        self.origin = sample.mean(axis=0)
        padded = np.vstack([sample - self.origin, np.zeros((2, sample.shape[1]))])
        _, spreads, directions = np.linalg.svd(padded, full_matrices=False)
        top = directions[:2]
        self.basis = (top * np.sign(top[[0, 1], np.abs(top).argmax(axis=1)])[:, None]).T
        shares = spreads**2 / (np.sum(spreads**2) or 1)
        self.titles = [
            self.say("plane.component", i=i + 1, share=f"{shares[i]:.0%}") for i in range(2)
        ]

    def place(self, values: Floats) -> Floats:
        """Coordinates, such as a centre's, as places in the picture."""
        return np.asarray((np.asarray(values, dtype=float) - self.origin) @ self.basis)

    def _places(self) -> Floats:
        if self.heat:
            steps = np.arange(self.data.n) + 0.5
            return np.column_stack([steps, self.data.n - steps])
        xy = self.place(self.data.values)
        if self.line:  # equal values stand on one another, as in a dot plot
            order = np.argsort(xy[:, 0], kind="stable")
            ranks = np.arange(len(xy)) - np.searchsorted(xy[order, 0], xy[order, 0])
            xy[order, 1] = ranks * (np.ptp(xy[:, 0]) or 1) * min(0.07, 0.4 / max(ranks.max(), 1))
        return xy

    def _scales(self, xy: Floats) -> tuple[Scale, Scale, bool]:
        if self.heat:
            n, names = self.data.n, self.data.names if self.data.by_hand else ()
            across, down = (tuple(zip(xy[:, j].tolist(), names, strict=False)) for j in (0, 1))
            return Scale(0, n, ticks=across), Scale(0, n, ticks=down), True
        low, high, equal = self._window(xy) or self._around(xy)
        x = Scale(low[0], high[0], self.titles[0])
        if self.line:
            return x, Scale(low[1], high[1], ticks=()), True
        return x, Scale(low[1], high[1], "".join(self.titles[1:])), equal

    def _window(self, xy: Floats) -> tuple[Floats, Floats, bool] | None:
        """The corners that the data ask for, unless they would leave something out."""
        if self.data.window is None:
            return None
        low, high = np.reshape(self.data.window, (2, 2)).T
        equal = bool((high - low).max() <= _MOST_SKEW * (high - low).min())
        return (low, high, equal) if ((low <= xy) & (xy <= high)).all() else None

    def _around(self, xy: Floats) -> tuple[Floats, Floats, bool]:
        low, high = xy.min(axis=0), xy.max(axis=0)
        spans = high - low
        longest = spans.max() or max(np.abs(low).max() * 1e-3, 1)
        equal = self.line or spans.min() == 0 or longest <= _MOST_SKEW * spans.min()
        if equal:
            spans = np.maximum(spans, longest * (0.3 if self.line else 0.6))
        margin = (0.13 if self.labels else 0.06) * (longest if equal else spans)
        low, high = ((low + high) / 2 + side * (spans / 2 + margin) for side in (-1, 1))
        if self.line:
            spare = 0.12 * longest  # a flat picture can take the page's whole width
            low[1], high[1] = (
                min(low[1] + spare, -spare),
                max(high[1] - spare, xy[:, 1].max() + spare),
            )
        return low, high, bool(equal)

    def make_room(self, places: Floats) -> None:
        """Widen the picture to hold these places as well. Call it before the first plot."""
        if not self.heat:
            self.x, self.y, self.equal = self._scales(np.vstack([self.xy, places]))

    @property
    def span(self) -> float:
        return max(self.x.high - self.x.low, self.y.high - self.y.low)

    @property
    def labels(self) -> Sequence[str]:
        """The names, if they are few enough for every one to find room."""
        return self.data.names if self.data.n <= _MOST_LABELS else ()

    def points(self, cluster: Ints | int = 0, hollow: Ints | None = None) -> Points:
        cluster = cluster if isinstance(cluster, int) else cluster.astype(np.int16)
        names = self.data.names if self.data.nameable and not self.heat else ()
        return Points("points", self.xy, cluster, names, hollow=hollow)

    def layered(self, marks: Sequence[Mark], points: Points) -> list[Mark]:
        """A crowd would bury the marks, but a few named points must not be hidden by them."""
        return [*marks, points] if self.labels else [points, *marks]

    def ring(self, *points: int) -> Points:
        """Draws the eye to these points, and names them where a crowd may leave them unnamed."""
        labels = () if self.labels else self.data.named(points)
        return Points("ring", self.xy[list(points)], 0, labels, "ring")

    def plot(self, *marks: Mark, title: str = "", legend: Sequence[tuple[Mark, str]] = ()) -> Plot:
        """A heat map has no room for geometry, so it shows only the marks that are points."""
        if self.heat:
            marks = (self._heat, *(mark for mark in marks if isinstance(mark, Points)))
            title = title or self.say("plane.heat")
        elif not self.equal:
            title = title or self.say("plane.unequal")
        return Plot("data", self.x, self.y, marks, self.equal, title, legend)

    @cached_property
    def _heat(self) -> Heat:
        assert self.data.matrix is not None
        stride = math.ceil(self.data.n / _MOST_SHADES)
        shades = np.abs(self.data.matrix[::stride, ::stride])
        return Heat("matrix", shades / (shades.max() or 1))


def _column(data: Data, name: str) -> int:
    headings = [column.casefold() for column in data.columns]
    if name.casefold() in headings:
        return headings.index(name.casefold())
    if name.isdecimal() and 1 <= int(name) <= len(headings):
        return int(name) - 1
    columns = parsing.brief(", ".join(data.columns), 200)
    raise InputError("error.unknown_axis", column=parsing.brief(name), columns=columns)
