"""The figure of a question: the data and the centres as last seen, and the points in question."""

from collections.abc import Sequence
from dataclasses import replace

from tracer.core.events import Event, Shape
from tracer.core.paper import Ints
from tracer.pages import Centers, Heat, Mark, Page, Plot, Points


def of_data(plot: Plot) -> bool:
    """Without a scale, the points stand where the view chose, such as by their final clusters."""
    return plot.key in ("data", "grid") and plot.x.ticks != ()


def with_centers(seen: Plot | None, page: Page, asked: Sequence[Event]) -> Plot | None:
    """Placing points moves no centre, so if none has been drawn yet, the page's own will do."""
    own = next(filter(of_data, page.plots), None)
    placing = all(event.shape == Shape.CLUSTER and "round" in event.at for event in asked)
    drawn = seen is not None and any(isinstance(mark, Centers) for mark in seen.marks)
    return own if own and placing and not drawn else seen


def bare_plots(
    seen: Plot | None, about: Sequence[int], n: int, asked: Sequence[Event], groups: Ints | int
) -> list[Plot]:
    """Centres stand still within a round. Elsewhere a picture may draw them before a table does."""
    if seen is None:
        return []
    centers = all("round" in event.at and event.shape != Shape.VECTOR for event in asked)
    marks: list[Mark] = []
    for mark in seen.marks:
        if isinstance(mark, Points) and mark.key == "points":
            marks.append(Points(mark.key, mark.xy, groups if len(mark.xy) == n else 0, mark.labels))
            if about and len(mark.xy) == n:
                marks.append(Points("ring", mark.xy[list(about)], style="ring"))
        elif (
            isinstance(mark, Heat) or mark.key == "grid" or (centers and isinstance(mark, Centers))
        ):
            marks.append(mark)
    return [replace(seen, marks=marks, legend=())]
