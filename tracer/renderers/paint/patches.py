"""An animation as what each frame lays over the one before."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracer.renderers.paint.film import Film
from tracer.renderers.paint.palette import Packed, packed
from tracer.renderers.paint.raster import union


class Patch(NamedTuple):
    pixels: NDArray[Any]
    x: int  # both are even, as WebP asks
    y: int
    seconds: float


def patches(
    film: Film, clear: np.integer[Any], coded: Callable[[Packed], NDArray[Any]]
) -> Iterator[Patch]:
    """A pixel that changed is `coded` from its colour, and every other is `clear`."""
    shown = np.zeros(film.look.size[::-1], np.uint32)
    for frame in film:
        x, y, right, bottom = union(frame.changed or [(0, 0, 1, 1)])
        x, y = x - x % 2, y - y % 2
        patch = np.full((bottom - y, right - x), clear)
        for left, top, right, bottom in frame.changed:
            old = shown[top:bottom, left:right]
            new = np.ascontiguousarray(packed(frame.pixels)[top:bottom, left:right])
            differs = np.flatnonzero(old != new)
            old[:] = new
            piece = np.full(new.shape, clear)
            piece.ravel()[differs] = coded(new.take(differs))
            patch[top - y : bottom - y, left - x : right - x] = piece
        yield Patch(patch, x, y, frame.seconds)
