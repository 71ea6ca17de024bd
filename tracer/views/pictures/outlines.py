"""Outlines to draw round points: a metric's ball, a cluster's hull, each centre's region."""

from dataclasses import replace

import numpy as np

from tracer.core.paper import Floats
from tracer.measures.metrics import Metric
from tracer.views.pictures.plane import Plane

_PADDING = 0.035  # round a hull, as a share of the picture's size


def compass(count: int) -> Floats:
    """So many directions, evenly round the unit circle."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def dial(count: int) -> Floats:
    """Places for points that have none: round a circle, clockwise from the top."""
    angles = 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.sin(angles), np.cos(angles)])


def ball(plane: Plane, metric: Metric, radius: float) -> Floats | None:
    """The outline, about the origin, of all within the radius; None if the picture has none.

    In a projection it is the ball's shadow: every neighbour is inside, but others may be too.
    """
    if plane.heat or not metric.geometric:
        return None
    if not plane.faithful and (metric.p != 2 or metric.weights is not None):
        return None
    rays = np.array([[1.0, 0], [1, 0], [-1, 0], [-1, 0]]) if plane.line else compass(72)
    lengths = metric.paired(rays @ plane.basis.T, np.zeros(len(plane.basis)))
    if not lengths.all():
        return None
    reach = radius / lengths
    outline = rays * (np.sqrt(reach) if metric.name == "sqeuclidean" else reach)[:, None]
    if plane.line:
        # Tall enough to hold equal values, which stand on one another.
        outline[:, 1] = np.array([-1, 1, 1, -1]) * (plane.span * 0.04 + plane.xy[:, 1].max())
    return outline


def hull(plane: Plane, places: Floats) -> Floats:
    """A rounded outline round the places."""
    sides = [plane.x.high - plane.x.low, plane.y.high - plane.y.low]
    unit = np.array([plane.span] * 2 if plane.equal else sides)
    rays = compass(48)
    farthest = (places / unit @ rays.T).argmax(axis=0)
    return np.asarray(places[farthest] + rays * unit * _PADDING)


def regions(plane: Plane, metric: Metric, centers: Floats) -> list[Floats]:
    """Where each centre is the nearest; nothing if the picture would not be true."""
    if not (plane.faithful and metric.geometric) or len(centers) > 50:
        return []
    return (_voronoi if metric.p == 2 else _by_rays)(plane, metric, centers)


def _voronoi(plane: Plane, metric: Metric, centers: Floats) -> list[Floats]:
    """The frame, cut down by the bisector between a centre and each of its rivals."""
    x, y, places = plane.x, plane.y, plane.place(centers).tolist()
    weights = np.ones(len(plane.basis)) if metric.weights is None else metric.weights
    across, up = (weights @ plane.basis).tolist()
    outlines = []
    for j, (hx, hy) in enumerate(places):
        cell = [(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high)]
        for i, (rx, ry) in enumerate(places):
            nx, ny, mx, my = across * (rx - hx), up * (ry - hy), (rx + hx) / 2, (ry + hy) / 2
            if nx or ny:
                cell = _cut(cell, [nx * (px - mx) + ny * (py - my) for px, py in cell])
            elif i < j:  # of two centres in one place, the earlier takes all
                cell = []
        outlines.append(np.array(cell or [(hx, hy)] * 3))
    return outlines


def _cut(polygon: list[tuple[float, float]], sides: list[float]) -> list[tuple[float, float]]:
    """The part of a convex polygon where `sides`, linear and given at its corners, is at most 0."""
    kept = []
    for i, ((bx, by), after) in enumerate(zip(polygon, sides, strict=True)):
        (ax, ay), before = polygon[i - 1], sides[i - 1]
        if min(before, after) < 0 < max(before, after):
            share = before / (before - after)
            kept.append((ax + share * (bx - ax), ay + share * (by - ay)))
        if after <= 0:
            kept.append((bx, by))
    return kept


def _by_rays(plane: Plane, metric: Metric, centers: Floats) -> list[Floats]:
    """Under any norm a region is star-shaped about its centre, so its edge is found ray by ray."""
    metric = replace(metric, careful=False)
    low = np.array([plane.x.low, plane.y.low])
    high = np.array([plane.x.high, plane.y.high])
    corners = np.array([low, high, [low[0], high[1]], [high[0], low[1]]])
    outlines = []
    for j, home in enumerate(plane.place(centers)):
        rays = np.vstack(
            [compass(720 if len(centers) <= 10 else 240), (corners - home) / (high - low)]
        )
        rays = rays[np.argsort(np.arctan2(rays[:, 1], rays[:, 0]))] * (high - low)
        with np.errstate(divide="ignore", invalid="ignore"):
            exits = np.where(rays == 0, np.inf, (np.where(rays > 0, high, low) - home) / rays)
        reach = np.minimum(exits.min(axis=1), 2)
        inside, outside = np.zeros(len(rays)), 2 * reach
        for _ in range(13):
            middle = np.minimum((inside + outside) / 2, reach)
            d = metric.between((home + rays * middle[:, None]) @ plane.basis.T, centers)
            own = (d[:, :j] > d[:, [j]] * (1 + 1e-9)).all(1) & (d[:, j] <= d.min(1) * (1 + 1e-9))
            inside, outside = np.where(own, middle, inside), np.where(own, outside, middle)
        outlines.append(_corners(home + rays * inside[:, None], high - low))
    return outlines


def _corners(outline: Floats, unit: Floats) -> Floats:
    """The outline without the vertices that lie on a straight edge (Douglas and Peucker)."""
    scaled = outline / unit
    keep, spans = {0, len(outline) - 1}, [(0, len(outline) - 1)]
    while spans:
        a, b = spans.pop()
        (dx, dy), rest = scaled[b] - scaled[a], scaled[a : b + 1] - scaled[a]
        length = np.hypot(dx, dy)
        off = np.abs(dx * rest[:, 1] - dy * rest[:, 0]) / length if length else np.hypot(*rest.T)
        if off.max() > 6e-4:
            keep.add(far := a + int(off.argmax()))
            spans += [(a, far), (far, b)]
    return outline[sorted(keep)]
