"""Marks turned into primitives, but for their labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tracer.core.paper import Floats, Ints
from tracer.pages import Areas, Centers, Lines, Points
from tracer.renderers.layout.items import Dot, Dots, Shape
from tracer.renderers.theme import Theme, mix, rgb, shape

_STROKES: dict[str, tuple[float, tuple[float, ...]]] = {
    "none": (0, ()),
    "solid": (2.2, ()),
    "bold": (3.8, ()),
    "thin": (1.2, ()),
    "dashed": (2.1, (8, 5)),
    "dotted": (2, (2, 4)),
}
_FEW_CENTERS = 8
_ONE_BY_ONE = 80  # more paths than this are drawn a colour at a time


def clusters(cluster: Ints | int, count: int) -> Ints:
    return np.broadcast_to(np.asarray(cluster, np.int64), count)


@dataclass(frozen=True)
class Brush:
    theme: Theme
    radius: float  # of a plain point
    crowded: bool = False  # then centres are filled, to stand out

    def reach(self, mark: Points | Centers) -> float:
        """The radius of the mark's items."""
        if isinstance(mark, Centers):
            burying = self.crowded and len(mark.xy) > _FEW_CENTERS
            return max(self.radius * 2.2, self.radius + 8) * (0.65 if burying else 1)
        sizes = {"ring": self.radius * 1.2 + 4.5, "small": max(self.radius * 0.6, 1.5)}
        return sizes.get(mark.style, self.radius)

    def dots(self, mark: Points | Centers, xy: Floats) -> Dots:
        groups = clusters(mark.cluster, len(xy))
        if isinstance(mark, Centers):
            found, kinds = np.unique(groups, return_inverse=True)
            looks = [self._center(self.reach(mark), cluster) for cluster in found.tolist()]
            return Dots(xy, kinds, looks)
        # A point's cluster, mixed colour and hollowness as one number, to find those alike.
        codes = (groups + 1 << 25) + (mark.style == "hollow")
        if mark.hollow is not None:
            codes[mark.hollow] |= 1
        if mark.blend is not None:
            codes |= self._blend(mark.blend) << 1
        if mark.blend is None and len(codes) > 5000:
            short = codes >> 24 | codes & 1
            present = np.bincount(short) > 0
            found, kinds = np.flatnonzero(present), (np.cumsum(present) - 1)[short]
            found = found >> 1 << 25 | found & 1
        else:
            found, kinds = np.unique(codes, return_inverse=True)
        return Dots(xy, kinds, [self._dot(mark, code) for code in found.tolist()])

    def _center(self, radius: float, cluster: int) -> Dot:
        color = self.theme.color(cluster) if cluster else self.theme.ink
        if self.crowded:
            return Dot(
                "center", radius + 1, mix(color, self.theme.paper, 0.45), self.theme.ink, 2.2
            )
        return Dot("center", radius, self.theme.paper, color, 2.6)

    def _blend(self, shares: Floats) -> Ints:
        inks = np.array([rgb(self.theme.color(j + 1)) for j in range(shares.shape[1])])
        mixed = np.rint(np.nan_to_num(shares) @ inks / 5).clip(0, 51).astype(np.int64) * 5
        packed: Ints = mixed @ (1 << 16, 1 << 8, 1)
        return packed

    def _dot(self, mark: Points, code: int) -> Dot:
        theme, radius = self.theme, self.reach(mark)
        cluster, mixed = (code >> 25) - 1, code >> 1 & 0xFFFFFF
        color = f"#{mixed:06x}" if mixed else theme.color(cluster)
        if mark.style == "ring":
            return Dot("circle", radius, None, color if cluster > 0 else theme.ink, 2)
        if cluster < 0:
            return Dot("cross", radius, color, None, 0)
        if code & 1:
            width = min(max(radius * 0.32, 1), 2.3)
            return Dot(shape(cluster), radius - width * 0.55, theme.paper, color, width)
        return Dot(shape(cluster), radius, color, theme.paper, min(radius / 7, 1.2))

    def lines(self, mark: Lines, paths: Sequence[Floats]) -> Iterator[Shape]:
        width, dash = _STROKES[mark.style]
        for cluster, batch in _batches(mark.cluster, paths):
            color = self.theme.color(cluster)
            if cluster == 0 and mark.style in ("solid", "bold"):
                color = self.theme.ink if mark.style == "bold" else self.theme.muted
            if mark.style == "dotted":
                color = mix(color, self.theme.paper, 0.25)
            if mark.arrow:
                arrows = [self._arrow(path, width) for path in batch]
                yield Shape([shaft for shaft, _ in arrows], color, width, dash)
                yield Shape([head for _, head in arrows], color, fill=1, closed=True)
            else:
                yield Shape(batch, color, width, dash)

    def _arrow(self, path: Floats, width: float) -> tuple[Floats, Floats]:
        """The shaft and the head, which stops short of a point that may stand at the end."""
        away = np.hypot(*(path - path[-1]).T)
        size = min(7 + 2.2 * width, away.max() * 0.45)
        short = min(self.radius + 1, away.max() * 0.25)
        far = np.flatnonzero(away > size + short)
        if not len(far):
            return path, path[[-1, -1, -1]]
        along = (path[-1] - path[far[-1]]) / away[far[-1]]
        tip, side = path[-1] - along * short, along[::-1] * (1, -1) * size * 0.42
        base = tip - along * size
        return np.vstack([path[: far[-1] + 1], base]), np.array([tip, base + side, base - side])

    def areas(self, mark: Areas, outlines: Sequence[Floats]) -> Iterator[Shape]:
        width, dash = _STROKES[mark.edge]
        for cluster, batch in _batches(mark.cluster, outlines):
            yield Shape(batch, self.theme.color(cluster), width * 0.85, dash, mark.fill, True)


def _batches(cluster: Ints | int, paths: Sequence[Floats]) -> Iterator[tuple[int, list[Floats]]]:
    groups = clusters(cluster, len(paths)).tolist()
    batches: dict[tuple[int, int], list[Floats]] = {}
    for i, (group, path) in enumerate(zip(groups, paths, strict=True)):
        if len(path):
            batches.setdefault((group, i if len(paths) <= _ONE_BY_ONE else 0), []).append(path)
    return ((group, batch) for (group, _), batch in batches.items())
