"""What a label would cover, counted on a grid of small squares."""

from functools import lru_cache

import numpy as np

from tracer.core.paper import Floats, Ints
from tracer.renderers.layout.items import Bitmap, Dots, Item, Rect, Shape

_CELL = 3  # pixels to a side of a square
_LINE, _POINT, LABEL = 1, 12, 10_000  # the cost of covering a square of each
_MOST_DOTS = 1500


class Clutter:
    """What covering each part of a plot would cost."""

    def __init__(self, box: Rect) -> None:
        self.box = box
        self.points = np.empty((0, 2))
        self._filled: list[tuple[Floats, float]] = []  # places, and the radius of their dots
        self.dense = False  # too many points to keep off
        self.cost = np.zeros(_grid(box), np.float32)

    def add(self, item: Item) -> None:
        if isinstance(item, Dots) and len(item.xy) <= _MOST_DOTS:
            radius = max(look.radius for look in item.looks)
            filled = any(look.fill for look in item.looks)
            self.points = np.vstack([self.points, item.xy])
            self._filled += [(item.xy, radius)] * filled
            reach = radius * (0.8 if filled else 0.4)  # a snug label just clears a ring
            self.cost.ravel()[_under_dots(item.xy.tobytes(), reach, self.box)] += _POINT
        elif isinstance(item, Dots | Bitmap):
            self.dense = True
        elif isinstance(item, Shape) and (item.width or item.fill == 1):
            for path in item.paths[:400]:
                self.cost.ravel()[_under_path(path.tobytes(), item.closed, self.box)] += _LINE

    def radius_at(self, place: Floats) -> float:
        """Of the largest filled dot there."""
        return max((r for xy, r in self._filled if (xy == place).all(axis=1).any()), default=0)

    def _squares(self, rect: Rect) -> tuple[slice, slice]:
        x, y = rect.x - self.box.x, rect.y - self.box.y
        return (
            slice(max(int(y / _CELL), 0), max(int((y + rect.h) / _CELL) + 1, 0)),
            slice(max(int(x / _CELL), 0), max(int((x + rect.w) / _CELL) + 1, 0)),
        )

    def under(self, rect: Rect) -> float:
        return float(self.cost[self._squares(rect)].sum())

    def rivals(self, rect: Rect, own: Floats) -> int:
        """How many other points are so near that a label here might be taken for theirs.

        One that is as near as its own counts twice.
        """
        x, y = np.concatenate([own[None], self.points]).T
        across = np.maximum(rect.x - x, x - rect.right)
        down = np.maximum(rect.y - y, y - rect.bottom)
        away = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
        others = np.maximum(np.abs(x - x[0]), np.abs(y - y[0])) > 2
        return int((away[others, None] < (max(away[0], 14) + 5, away[0] + 1)).sum())

    def shun(self, rect: Rect) -> None:
        squares = self.cost[self._squares(rect)]
        np.maximum(squares, 3 * _LINE, out=squares)

    def take(self, rect: Rect) -> None:
        self.cost[self._squares(rect)] += LABEL


def _grid(box: Rect) -> tuple[int, int]:
    return int(box.h / _CELL) + 1, int(box.w / _CELL) + 1


# Most marks stand on page after page. Their places come as bytes, which can be a cache's key.
@lru_cache(32)
def _under_dots(places: bytes, radius: float, box: Rect) -> Ints:
    reach = radius / _CELL
    steps = np.linspace(-reach, reach, int(2 * reach) + 2)
    x, y = ((np.frombuffer(places).reshape(-1, 2) - box[:2]) / _CELL).T[..., None] + steps
    x, y = np.broadcast_arrays(x[:, None, :], y[:, :, None])
    return _numbered(x, y, box)


@lru_cache(512)
def _under_path(places: bytes, closed: bool, box: Rect) -> Ints:
    path = np.frombuffer(places).reshape(-1, 2)
    path = np.vstack([path, path[:1]]) if closed else path
    along = np.concatenate([[0], np.hypot(*np.diff(path, axis=0).T).cumsum()])
    steps = np.linspace(0, along[-1], min(int(along[-1] / 2) + 2, 2000))
    x, y = ((np.interp(steps, along, path[:, i]) - box[i]) / _CELL for i in (0, 1))
    return _numbered(x, y, box)


def _numbered(x: Floats, y: Floats, box: Rect) -> Ints:
    """The squares at these places of the grid, counted row by row."""
    rows, columns = _grid(box)
    inside = (x >= 0) & (y >= 0) & (x < columns) & (y < rows)
    return y[inside].astype(np.int64) * columns + x[inside].astype(np.int64)
