"""A student's run beside the right one: two plots a page, and a table where they part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tracer.core.paper import Floats, Ints
from tracer.locales import Voice
from tracer.pages import Cell, Lines, Mark, Page, Plot, Scale, Table
from tracer.views.families.centers import center_marks
from tracer.views.pictures.panels import panel
from tracer.views.pictures.plane import Plane

_MOST_RINGS, MOST_ROWS = 30, 4

Row = tuple[str, str, str]  # a place, what was given there, and what is right


class State(NamedTuple):
    """Where a run stands."""

    labels: Ints | int = 0
    path: Sequence[Floats] = ()  # the centres so far

    def plot(self, plane: Plane, ringed: Sequence[int] = ()) -> Plot:
        marks: list[Mark] = []
        if self.path:
            # A centre that has run off, or is no number, is held at the picture's edge.
            low, high = (plane.x.low, plane.y.low), (plane.x.high, plane.y.high)
            places = np.nan_to_num([plane.place(c) for c in self.path], nan=-np.inf).clip(low, high)
            own = np.arange(1, places.shape[1] + 1)
            marks += [Lines("trails", list(places.swapaxes(0, 1)), own, style="dotted")]
            marks += [center_marks(plane, places[-1], [*map(plane.say.center, own)])]
        rings = [replace(plane.ring(*ringed[:_MOST_RINGS]), labels=())] if len(ringed) else []
        return plane.plot(*rings, *plane.layered(marks, plane.points(self.labels)))


def states(plane: Plane, theirs: State, right: State) -> tuple[Plot, Plot]:
    """The points that the two put in different clusters are ringed in both."""
    placed = not isinstance(theirs.labels, int) and not isinstance(right.labels, int)
    apart = np.flatnonzero(theirs.labels != right.labels).tolist() if placed else []
    apart = apart[:: 1 + len(apart) // _MOST_RINGS]
    return theirs.plot(plane, apart), right.plot(plane, apart)


def page(
    say: Voice,
    heading: str,
    narration: str,
    plots: tuple[Plot, Plot] | None,
    rows: Sequence[Row] = (),
    round: int = 0,
) -> Page:
    head = [Cell(say(f"head.{key}")) for key in ("place", "theirs", "right")]
    cells = [[Cell(at), Cell(given, lit=True), Cell(due, strong=True)] for at, given, due in rows]
    table = Table(heading, head, cells[:MOST_ROWS], left_out=len(cells[MOST_ROWS:]))
    panels = list(_panels(say, *plots)) if plots else []
    return Page(heading, narration, plots=panels, tables=[table] if rows else [], round=round)


def _panels(say: Voice, theirs: Plot, right: Plot) -> Iterator[Plot]:
    """On one scale, so that the eye can compare them."""
    x, y = _wider(theirs.x, right.x), _wider(theirs.y, right.y)
    for key, plot, j in ("theirs", theirs, 0), ("right", right, 1):
        yield panel(replace(plot, x=x[j], y=y[j]), f"{plot.key} {key}", say(f"run.{key}"))


def _wider(a: Scale, b: Scale) -> tuple[Scale, Scale]:
    if a.ticks or b.ticks:
        return a, b
    low, high = min(a.low, b.low), max(a.high, b.high)
    return replace(a, low=low, high=high), replace(b, low=low, high=high)
