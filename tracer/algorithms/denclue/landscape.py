"""The landscape that a sum of Gaussians makes: its height, its summits and its ridges.

A landscape's places are in units of σ, so that its tolerances are free of the data's scale.
"""

import math
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from tracer.core import paper
from tracer.core.paper import Floats, Ints
from tracer.measures.blocks import row_blocks

SAME = 1e-3  # climbers closer than this go on as one
_MOST_STEPS = 300
_MOST_PULLS = 40
_REACH = 9.0  # past which a point's influence is below a float's last digit


def squares(a: Floats, b: Floats) -> Floats:
    """Squared distances: a row for each of `a`, a column for each of `b`."""
    few = a.shape[1] <= 4 and a.size * len(b) < 20_000  # not worth importing SciPy
    if few or sys.platform == "emscripten":  # and a browser has none
        return np.asarray(sum(np.square(x[:, None] - y) for x, y in zip(a.T, b.T, strict=True)))
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(a, b, "sqeuclidean"))


class Landscape:
    """f(x) = Σ exp(−|x − p|²/2) over the points p."""

    def __init__(self, points: Floats) -> None:
        self.points = points

    def survey(self, places: Floats) -> tuple[Floats, Floats]:
        """The density f at each place, and the step ∇f/f to the weighted mean of the points."""
        density, means = np.empty(len(places)), np.empty_like(places)
        for block in row_blocks(len(places), len(self.points), 250_000):
            exponents = squares(places[block], self.points)
            # Measured from the nearest point, the weights cannot all vanish.
            nearest = exponents.min(axis=1, keepdims=True)
            weights = np.exp(-0.5 * np.minimum(exponents - nearest, 1000))
            total = weights.sum(axis=1, keepdims=True)
            density[block] = (total * np.exp(-0.5 * nearest))[:, 0]
            means[block] = weights @ self.points / total
        return density, means - places

    def density(self, places: Floats) -> Floats:
        return self.survey(places)[0]

    def trail(self, start: Floats) -> Floats:
        """The places that one climber passes, until its steps are too short to see."""
        places = [start]
        for _ in range(_MOST_STEPS):
            step = self.survey(places[-1][None])[1][0]
            if np.linalg.norm(step) < SAME:
                break
            places.append(places[-1] + step)
        return np.array(places)

    def strides(self, starts: Floats, length: float) -> Iterator[Floats]:
        """Where the climbers are after each step of a fixed length, taken while f rises."""
        places, moving = starts, np.arange(len(starts))
        density, steps = self.survey(places)
        for _ in range(_MOST_STEPS):
            tried = places[moving] + length * direction(steps)
            higher, steps = self.survey(tried)
            rose = paper.less(density, higher)
            if not rose.any():
                return
            moving, density, steps, places = moving[rose], higher[rose], steps[rose], places.copy()
            places[moving] = tried[rose]
            yield places

    def summits(self, starts: Floats) -> tuple[Floats, Ints]:
        """The local maxima reached, in the order of their first climbers; and each start's."""
        places, which = _merged(starts)
        moving = np.ones(len(places), dtype=bool)
        for _ in range(_MOST_STEPS):
            steps = self.survey(places[moving])[1]
            places[moving] += steps
            moving[moving] = np.linalg.norm(steps, axis=1) >= SAME
            places, same = _merged(places)
            which, moving = same[which], np.bincount(same, moving) > 0
            if not moving.any():
                break
        tops, count = np.empty_like(places), 0
        reached = np.empty(len(places), dtype=np.int64)
        for i in dict.fromkeys(which.tolist()):
            top = self._summit(places[i])
            gaps = np.square(tops[:count] - top).sum(axis=1)
            if count and gaps.min() < (10 * SAME) ** 2:
                reached[i] = gaps.argmin()
            else:
                tops[count], reached[i], count = top, count, count + 1
        return tops[:count], reached[which]

    def _summit(self, place: Floats) -> Floats:
        """The last of a climb, by Newton's method: plain steps stall on flat tops and saddles."""
        near = self._near(place[None], 2 * _REACH)
        for _ in range(_MOST_STEPS):
            step = near._newton(place)
            lengths = 0.5 ** np.arange(12)[:, None]
            heights = near.density(np.vstack([place, place + lengths * step]))
            rising = np.flatnonzero(heights[1:] >= heights[0] * (1 - 1e-14))
            if not rising.size or np.linalg.norm(step) < 1e-13:
                break
            place = place + lengths[rising[0]] * step
            if np.linalg.norm(step) < 1e-9:
                break
        return place

    def _newton(self, place: Floats) -> Floats:
        gaps = self.points - place
        lengths = np.square(gaps).sum(axis=1)
        weights = np.exp((lengths.min() - lengths) / 2)
        weights /= weights.sum()
        gradient: Floats = weights @ gaps
        if weights @ lengths < 0.1:  # a sharp peak, where plain steps are as quick
            return gradient
        bends, axes = np.linalg.eigh(np.eye(len(place)) - (gaps.T * weights) @ gaps)
        slopes = gradient @ axes
        along = np.where(np.abs(slopes) < 1e-15, 0, slopes) / np.maximum(bends, 1e-14)
        if bends[0] < -1e-7 and abs(slopes[0]) < 1e-12:
            # Balanced in a hollow or on a saddle: go down the side of the earliest point.
            sides = gaps @ axes[:, 0]
            along[0] = np.sign(sides[np.argmax(np.abs(sides) > 1e-9)])
        return np.asarray(axes @ np.clip(along, -0.1, 0.1))

    def ridge(self, path: Floats, enough: float | None) -> tuple[Floats, Floats, float]:
        """A path pulled uphill between its fixed ends, its lowest place, and the density there.

        Beads on the path climb and are spaced out again until it lies along the ridge, or until
        it is clear whether it will be high `enough`.
        """
        length = np.linalg.norm(np.diff(path, axis=0), axis=1).sum()
        beads = _spaced(path, int(np.clip(8 * length, 16, 400)))
        near, before = self._near(beads, _REACH), 0.0
        for _ in range(_MOST_PULLS):
            density, steps = near.survey(beads)
            height = near._lowest(beads, density, zooms=1)[1]
            gain, before = abs(height - before), height
            hopeless = enough is not None and height + _MOST_PULLS * gain < enough
            if hopeless or gain <= 1e-5 * height or height > 1.001 * (enough or np.inf):
                break
            steps[[0, -1]] = 0
            # Short steps, or the beads would be torn apart at the pass.
            steps /= np.maximum(2, 8 * np.linalg.norm(steps, axis=1, keepdims=True))
            beads = _spaced(beads + steps, len(beads))
        return beads, *near._lowest(beads, near.density(beads), zooms=4)

    def _lowest(self, places: Floats, density: Floats, zooms: int) -> tuple[Floats, float]:
        """The lowest place on a path, by ever closer looks around its lowest bead."""
        for _ in range(zooms):
            i = int(density.argmin())
            places = _spaced(places[max(i - 1, 0) : i + 2], 25)
            density = self.density(places)
        return places[density.argmin()], float(density.min())

    def _near(self, places: Floats, reach: float) -> "Landscape":
        gaps = squares(places, self.points).min(axis=0)
        return Landscape(self.points[gaps <= gaps.min() + reach**2])


class Field:
    """The data's density. `land` holds it in units of σ, and before any normalising."""

    def __init__(self, values: Floats, sigma: float, kernel: str) -> None:
        self.sigma, self.origin = sigma, values[0]
        self.land = Landscape(self.inward(values))
        self.unit = math.exp(log_unit(values, sigma, kernel))

    def inward(self, places: Floats) -> Floats:
        return paper.minus(places, self.origin) / self.sigma

    def outward(self, places: Floats) -> Floats:
        gaps = places * self.sigma
        # What is 0 on paper must not be shown as 1e-17.
        return np.where(np.abs(gaps + self.origin) < 1e-11 * self.sigma, 0, gaps + self.origin)

    def density(self, places: Floats) -> Floats:
        return self.land.density(self.inward(places)) * self.unit

    def climb(self, starts: Floats, delta: float | None) -> tuple[Floats, Ints]:
        """The maxima reached, and each start's; all in the land's units."""
        ends = starts
        for places in self.land.strides(starts, delta / self.sigma) if delta else ():
            ends = places
        return self.land.summits(ends)


def log_unit(values: Floats, sigma: float, kernel: str) -> float:
    """The logarithm of a point's influence on itself."""
    n, d = values.shape
    return 0 if kernel == "sum" else -math.log(n) - d * math.log(sigma * math.sqrt(2 * math.pi))


def direction(steps: Floats) -> Floats:
    """Unit vectors; none where the ground is level."""
    lengths = np.linalg.norm(steps, axis=1, keepdims=True)
    return np.asarray(np.divide(steps, lengths, out=np.zeros_like(steps), where=lengths > 1e-12))


def _merged(places: Floats) -> tuple[Floats, Ints]:
    boxes: dict[bytes, int] = {}
    rows: Any = np.rint(places / SAME) + 0.0
    which = np.array([boxes.setdefault(row.tobytes(), len(boxes)) for row in rows])
    return places[np.unique(which, return_index=True)[1]], which


def _spaced(path: Floats, count: int) -> Floats:
    """So many places at even distances along the path."""
    along = np.append(0, np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum())
    at = np.interp(np.linspace(0, along[-1], count), along, np.arange(len(path)))
    before = np.minimum(at.astype(int), len(path) - 2)
    return np.asarray(path[before] + (at - before)[:, None] * (path[before + 1] - path[before]))
