"""Ways to write a value that differ from ours, and change no decision."""

import math
from typing import Any

import numpy as np

from tracer.core.events import Event, Index, Shape
from tracer.marking.reading.figures import Figure
from tracer.marking.reading.values import agrees, comparable

SQUARED, TRUNCATED = HABITS = ("squared", "truncated")
CHANGE = "change-given"
# An algorithm that has one of the others declares it among its slips, with _ for -.
CONVENTIONS = (*HABITS, "old-centers", "last-round-uncounted", CHANGE)


def table_under(convention: str, event: Event) -> Any:
    """What the table holds under a convention; None where that has no bearing on it."""
    if convention == SQUARED:
        return np.square(event.value) if event.shape == Shape.NUMBER else None
    if convention == TRUNCATED:
        return event.value if event.numeric else None
    slips = event.slips() if event.slips else ()
    return next((table for cause, table in slips if cause.replace("_", "-") == convention), None)


def is_rooted(event: Event) -> bool:
    """Whether its values are roots: then leaving them squared is among its usual mistakes."""
    squares = table_under(SQUARED, event)
    slips = event.slips() if event.slips and squares is not None else ()
    return any(np.allclose(table, squares, equal_nan=True) for _, table in slips)


def fits(convention: str, event: Event, index: Index, written: Any) -> bool:
    table = table_under(convention, event)
    if table is None or not event.numeric:
        return False
    true = np.asarray(table)[index]
    if convention != TRUNCATED:
        return agrees(event.shape, written, true)
    figures = written if event.shape == Shape.VECTOR else (written,)
    return all(map(_cut_from, figures, comparable(Shape.VECTOR, true)))


def _cut_from(figure: Figure, true: float) -> bool:
    """A spreadsheet keeps 6.08, cut to 6.0, as 6."""
    decimals = 1 if figure.trimmed and figure.decimals == 0 else figure.decimals
    if not (decimals and math.isfinite(true)):
        return figure.agrees(true)
    gap = abs(true) - abs(figure.value)
    return figure.value * true >= 0 and -1e-9 <= gap < 10.0**-decimals * (1 - 1e-9)
