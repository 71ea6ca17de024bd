"""Which typed numbers are right, as spans, so that whoever checks need only evaluate one."""

import math

from tracer.core import paper
from tracer.pages.question import Span

_SIGNIFICANT = 5  # a value that is right to so many digits needs no closer look


def spans(x: float, digits: int | None, cut_off: bool = False) -> list[Span]:
    """x, and x rounded to the `digits` demanded, or else to a decimal or two significant digits.

    An exact half may go either way. With `cut_off`, so may any value, from two decimals on.
    """
    if not math.isfinite(x):
        return []
    whole = math.floor(math.log10(abs(x))) + 1 if abs(x) > 1e-12 else 0
    least = digits or 0
    finest = max(_SIGNIFICANT - whole, least, 2)
    low, high = (round(x + side * 0.6 * 10**-finest, finest + 1) for side in (-1, 1))
    found: list[Span] = [(low, high, None)]
    for decimals in range(least, finest):
        scale = 10**decimals
        for value in sorted({math.floor(x * scale) / scale, math.ceil(x * scale) / scale}):
            near = paper.at_most(abs(value - x) * scale, 0.5 + 1e-7)
            cut = cut_off and decimals >= 2 and abs(value) < abs(x)
            enough = decimals or digits == 0 or abs(value) >= 10
            if (near or cut) and enough and not low <= value <= high:
                found.append((value, value, decimals))
    return found
