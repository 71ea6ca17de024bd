"""Pieces of worked formulas that many views need."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np

from tracer.core.numerals import Numerals
from tracer.core.paper import Floats
from tracer.pages import Formula, Frac, Sub, Sup, Var, row
from tracer.pages.formula import joined

T = TypeVar("T")


def series(
    between: str, items: Sequence[T] | Any, write: Callable[[T], Formula], most: int = 10
) -> Formula:
    """Terms with a sign between them; of many, the first few and the last."""
    if len(items) <= most:
        return joined(between, map(write, items))
    return joined(between, [*map(write, items[: max(most // 2, 1)]), "…", write(items[-1])])


def d_of(a: str, b: str) -> Formula:
    return row(Var("d"), f"({a}, {b})")


def comes_to(num: Numerals, operands: Iterable[float], working: Formula, *result: float) -> Formula:
    """= 3 + 4 = 7, with ≈ on both sides of working whose operands are written rounded."""
    sign = num.sign(*operands)
    return row(sign, working, num.equals(*result, after=sign))


def indexed(letter: str, j: int) -> Formula:
    """μ₁, for j = 0."""
    return row(Var(letter), Sub(str(j + 1)))


def squares_sum(num: Numerals, values: Floats, most: int) -> Formula:
    """3² + (−4)²."""
    return series(" + ", values, lambda x: row(num.factor(x), Sup("2")), most)


def abridged(items: Sequence[T], most: int, write: Callable[[T], str]) -> list[str]:
    """The first few, and a sign that there are more if there are."""
    first = [write(item) for item in items[:most]]
    return [*first, "…"] if len(items) > most else first


def with_rest(first: Sequence[str], more: int) -> list[str]:
    """A, B, … +3."""
    return [*first, f"… +{more}"] if more > 0 else list(first)


def total(num: Numerals, values: Floats | Sequence[float], most: int = 10) -> Formula:
    """1 + 3 + (−8)."""
    return series(" + ", values, num.term, most)


def summed(num: Numerals, terms: Floats, result: float, most: int = 10) -> Formula:
    """= 1 + 3 + 8 = 12."""
    return comes_to(num, [*terms[:most], *terms[-1:]], total(num, terms, most), result)


def averaged(num: Numerals, terms: Floats, result: float, most: int = 6) -> Formula:
    """= (1 + 3 + 8)/3 = 4."""
    working = Frac(total(num, terms, most), str(len(terms)))
    return comes_to(num, [*terms[:most], *terms[-1:]], working, result)


def mean_working(num: Numerals, name: str, members: Floats) -> Formula:
    """P2′ = ((1 + 3)/2, (2 + 1)/2) = (2, 1.5)."""
    most = 10 if members.shape[1] <= 2 else 4

    def mean(column: Floats) -> Formula:
        return Frac(total(num, column, most), str(len(column)))

    parts = series(", ", members.T, mean, 4)
    inside = row("(", parts, ")") if members.shape[1] > 1 else parts
    return row(name, comes_to(num, np.ravel(members[:most, :4]), inside, *members.mean(axis=0)))
