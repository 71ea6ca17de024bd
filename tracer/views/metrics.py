"""A distance worked out in each metric's own way."""

import numpy as np

from tracer.core import paper
from tracer.core.numerals import Numerals
from tracer.core.paper import Floats
from tracer.measures import likeness
from tracer.measures.metrics import ANGULAR, BINARY, Metric
from tracer.pages import Formula, Frac, Root, Sup, Var, row
from tracer.views.working import d_of, series

SYMBOLS: dict[str, Formula] = {"cosine": "cos θ", "correlation": Var("r"), "spearman": Var("ρ")}


def distance_working(
    num: Numerals, metric: Metric, names: tuple[str, str], a: Floats, b: Floats
) -> Formula:
    """d(P3, P1) = √((3 − 0)² + (1 − 0)²) = √10 ≈ 3.16."""
    if not metric.geometric:
        working = _pattern_working(num, metric.name, a, b)
        return row(d_of(*names), working, num.equals(float(metric.paired(a, b))))
    weights = metric.weights

    def term(j: int) -> Formula:
        gap = num.difference(a[j], b[j])
        if metric.name == "seuclidean" and weights is not None and weights[j]:
            spread = num.factor(weights[j] ** -0.5)
            return Frac(row(f"({gap})", Sup("2")), row(spread, Sup("2")))
        weight = "" if weights is None else f"{num.factor(weights[j])} × "
        if metric.p == 2:
            return row(weight, f"({gap})", Sup("2"))
        return row(weight, f"|{gap}|", "" if metric.p in (1, np.inf) else Sup(num.given(metric.p)))

    value = float(metric.paired(a, b))
    terms = series(", " if metric.p == np.inf else " + ", range(len(a)), term, 4)
    factors = np.empty(0) if weights is None else weights
    if metric.name == "seuclidean":
        factors = factors[factors > 0] ** -0.5
    sign = num.sign(*a, *b, *factors)
    opening, result = row(d_of(*names), sign), num.equals(value, after=sign)
    if metric.p == np.inf:
        return row(opening, "max(", terms, ")", result)
    if metric.p == 1 or metric.name == "sqeuclidean":
        return row(opening, terms, result)
    if metric.p != 2:
        return row(opening, "(", terms, ")", Sup(f"1/{num.given(metric.p)}"), result)
    square = float(metric.squared().paired(a, b))
    summed = row(num.sign(square, *a, *b, *factors), Root(num.operand(square)))
    return row(opening, Root(terms), summed, num.equals(value, after=num.sign(square)))


def _pattern_working(num: Numerals, name: str, a: Floats, b: Floats) -> Formula:
    if name in ANGULAR:
        if name != "cosine":
            a, b = (
                likeness.centered(likeness.ranks(x) if name == "spearman" else x) for x in (a, b)
            )
        sums = [float(paper.net(terms)) for terms in (a * b, a * a, b * b)]
        return row(" = 1 − ", SYMBOLS[name], num.sign(*sums), "1 − ", _cosine_fraction(num, *sums))
    if name == "chi-square":
        observed, expect = np.append(a, b), np.append(*likeness.expected(a, b))
        return row(num.sign(*observed, *expect), Root(chi_terms(num, observed, expect)))
    if name in BINARY:
        both, first, second, neither = (int(count) for count in likeness.agreement(a, b))
        counted = [both, first, second, neither][: 4 if name == "matching" else 3]
        below = " + ".join(map(str, counted))
        return row(" = ", Frac(f"{first} + {second}", below)) if any(counted) else ""
    return row(" = ", series(" + ", a != b, lambda differs: str(int(differs)), 16))


def _cosine_fraction(num: Numerals, product: float, first: float, second: float) -> Formula:
    """11/(√5 × √25), from a sum of products and two sums of squares."""
    below = row(Root(num.operand(first)), " × ", Root(num.operand(second)))
    return Frac(num.operand(product), below)


def chi_terms(num: Numerals, observed: Floats, expect: Floats, most: int = 4) -> Formula:
    """(44 − 45.76)²/45.76 + …, over the counts that have an expectation."""

    def term(j: int) -> Formula:
        gap = f"({num.operand(observed[j])} − {num.operand(expect[j])})"
        return Frac(row(gap, Sup("2")), num.operand(expect[j]))

    return series(" + ", np.flatnonzero(expect), term, most)
