"""Written values, and how strongly one that agrees with a fact shows that it is meant."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from tracer.core.events import Shape
from tracer.marking.reading.facts import Fact
from tracer.marking.reading.figures import Figure, figures


class Value(NamedTuple):
    text: str
    figures: tuple[Figure, ...]  # none for `undefined`


def number(text: str) -> Value:
    return Value(text, tuple(figures(text)[:1]))


def vector(text: str, parts: Sequence[str]) -> Value:
    return Value(text, tuple(figure for part in parts for figure in figures(part)[:1]))


def is_illegal(value: Value, fact: Fact) -> bool:
    """A value that a table cannot hold is more likely another table's than a slip."""
    if not (fact.event and len(value.figures) == 1) or fact.change is not None:
        return False
    return not fact.event.bounds[0] <= value.figures[0].value <= fact.event.bounds[1]


def suits(value: Value, fact: Fact) -> bool:
    if fact.shape == Shape.VECTOR:
        return len(value.figures) == len(fact.value)
    whole = all(figure.value.is_integer() for figure in value.figures) and bool(value.figures)
    return len(value.figures) < 2 and (fact.shape == Shape.NUMBER or whole)


def weight(value: Value) -> float:
    """The more digits agree, the less that can be chance."""
    digits = len(re.sub(r"\D", "", value.text).lstrip("0")) + ("√" in value.text)
    return min(1.5 + max(digits, len(value.figures)) + 0.5 * ("." in value.text), 5)


def evidence(value: Value, fact: Fact) -> float:
    """A little less under another convention, or where rounding was carried on."""
    true = fact.value if fact.shape == Shape.VECTOR else (fact.value,)
    if not value.figures:
        return 3.0 * (not math.isfinite(true[0]) and not fact.others)
    full = weight(value)
    if all(map(is_rounded, value.figures, true)):
        return full
    squares = [(true[0] ** 2,)] * (fact.name.endswith("distance") and abs(true[0]) < 1e50)
    others = (own if isinstance(own, list) else [own] for own in fact.others)
    if any(all(map(is_rounded, value.figures, own)) for own in (*squares, *others)):
        return full - 0.5
    carried = fact.address is not None and all(map(_is_near, value.figures, true))
    return 0.6 * full * carried


def is_rounded(figure: Figure, true: float) -> bool:
    """Rounded or cut off."""
    room = 10.0**-figure.decimals if figure.decimals else 0
    return figure.agrees(true) or abs(figure.value - true) < room * 0.999


def _is_near(figure: Figure, true: float) -> bool:
    room = 3 * 10.0**-figure.decimals if figure.decimals else 0
    return is_rounded(figure, true) or abs(figure.value - true) <= min(room, 0.02 * abs(true))
