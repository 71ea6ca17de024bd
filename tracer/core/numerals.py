"""Numbers as they are written on a page."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from tracer.core import paper

EQUAL, ABOUT = " = ", " ≈ "
_MOST_DECIMALS = 6
_MOST_NUMERATOR, _MOST_DENOMINATOR = 9999, 200
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def decimals(x: float, most: int = _MOST_DECIMALS) -> int | None:
    """How many decimals write x exactly, if that many do."""
    x = float(x)  # numpy's own floats round ten times slower
    for places in range(most + 1):
        if abs(x) < 1e15 / 10**places and abs(round(x, places) - x) <= 1e-13 * abs(x):
            return places if places == 0 or abs(x) < 1e11 / 10**places else None
    return None


def _typed_decimals(x: float) -> int | None:
    """The zeros that a tiny value opens with cost it no figures: 0.0000316."""
    return decimals(x, 9 if abs(x) < 1e-3 else _MOST_DECIMALS)


def fraction(x: float) -> Fraction | None:
    """x as a fraction that one would write by hand, if it is one."""
    if not abs(x) < 1e4:
        return None
    near = Fraction(x).limit_denominator(_MOST_DENOMINATOR)
    short = abs(near.numerator) <= _MOST_NUMERATOR
    return near if short and abs(float(near) - x) <= 1e-13 * abs(x) else None


def _written(x: float, places: int) -> str:
    return f"{float(paper.rounded(x, places)):.{places}f}".replace("-", "−")


def numeral(x: float, digits: int = 6) -> str:
    """To so many significant digits, with a power of ten where they do not reach: 2.5×10⁸."""
    text = f"{x:.{digits}g}"
    return _scientific(x, digits - 1) if "e" in text else text.replace("-", "−")


def _scientific(x: float, places: int) -> str:
    figures, _, power = f"{x:.{places}e}".partition("e")
    figures = figures.rstrip("0").rstrip(".") if "." in figures else figures
    return f"{figures}×10{str(int(power)).translate(_RAISED)}".replace("-", "−")


@dataclass(frozen=True)
class Numerals:
    digits: int = 2
    strict: bool = False  # the digits were asked for, so a tiny value may round to 0.00
    undefined: str = "—"
    # Under --carry rounded, the values that rounding made. Few decimals do not show them exact.
    rounded: frozenset[float] | None = None
    level: bool = False  # it stands among larger values, and has their decimals unless it vanishes

    def fixed(self, x: float) -> str:
        """With all the decimals, as in a column: 3.00."""
        if not math.isfinite(x):
            return self.undefined
        size, places = abs(x), self.digits
        if size >= 1e15 or (0 < size < 1e-6 and not self.strict):
            return _scientific(x, places)
        small = 10**-places / 2 if self.level else 0.1
        if 0 < size < small and not self.strict and decimals(x, places) is None:
            places = max(places, 1 - math.floor(math.log10(size)))  # two significant digits
        return _written(x, places)

    def short(self, x: float) -> str:
        """With no padding where it is exact, as in a sentence: 3, 6.2, 1.33."""
        places = decimals(x, self.digits)
        return self.fixed(x) if places is None else _written(x, places)

    def given(self, x: float) -> str:
        """A value of the data or an option: as it was typed, if it can have been."""
        if (places := _typed_decimals(x)) is None:
            return self.short(x)
        return numeral(x) if 0 < abs(x) < 1e-6 else _written(x, places)  # too many zeros to count

    def option(self, x: float) -> str:
        """A threshold may have been typed as 4/3 or √2, and 1.41 would be another threshold."""
        if decimals(x) is None and not fraction(x) and x > 0 and decimals(x * x, 4) is not None:
            return "√" + self.given(x * x)
        return self.operand(x)

    def column(self, values: ArrayLike) -> "Numerals":
        """The numerals for a table of these values: no decimals if all are whole."""
        array = np.asarray(values, dtype=float)
        finite = array[np.isfinite(array)]
        whole = paper.equal(finite, np.rint(finite)).all()
        return Numerals(0, True, self.undefined) if whole else self.among(finite)

    def among(self, values: Iterable[float]) -> "Numerals":
        """The numerals for values of one kind in a column: 0.07, not 0.070, beside 0.43."""
        return replace(self, level=any(abs(x) >= 0.1 for x in values))

    def operand(self, x: float) -> str:
        """For working that a reader may redo: exact where it can be, else with digits to spare."""
        if _typed_decimals(x) is not None:
            return self.given(x)
        if ratio := fraction(x):
            return str(ratio).replace("-", "−")
        places = self.digits + 2
        if 1e-6 <= abs(x) < 0.1:
            places = max(places, 2 - math.floor(math.log10(abs(x))))  # three significant digits
        return Numerals(places, False, self.undefined).fixed(x)

    def term(self, x: float) -> str:
        """An operand that follows a sign: a negative one is bracketed."""
        return f"({self.operand(x)})" if x < 0 else self.operand(x)

    def factor(self, x: float) -> str:
        """An operand to square or to divide by: a fraction is bracketed too."""
        text = self.operand(x)
        return f"({text})" if x < 0 or "/" in text or "×" in text else text

    def difference(self, a: float, b: float) -> str:
        """3 − (−1)."""
        return f"{self.operand(a)} − {self.term(b)}"

    def sign(self, *operands: float) -> str:
        """The sign before working that is written with these operands: = or ≈."""
        exact = all(decimals(x) is not None or fraction(x) for x in operands)
        return EQUAL if exact else ABOUT

    def step_sign(self, *operands: float) -> str:
        """The same, where the working before has just given some of them, perhaps rounded."""
        return ABOUT if self._any_rounded(operands) else self.sign(*operands)

    def short_sign(self, *values: float) -> str:
        """The sign before these values, where they are written by `short`."""
        sure = self.digits if self.rounded is None else 0
        exact = all(decimals(x, sure) is not None or not math.isfinite(x) for x in values)
        return EQUAL if exact and not self._any_rounded(values) else ABOUT

    def _any_rounded(self, values: Iterable[float]) -> bool:
        return self.rounded is not None and not self.rounded.isdisjoint(values)

    def equals(self, *values: float, after: str = EQUAL) -> str:
        """The end of a line of working: ` = 3`, ` ≈ 3.16` or ` ≈ (1.33, 1)`.

        `after` is the sign before that working. Rounded operands seldom give the result exactly.
        """
        text = self.short(values[0]) if len(values) == 1 else self.vector(values)
        return (self.short_sign(*values) if after == EQUAL else ABOUT) + text

    def vector(self, values: Iterable[float], given: bool = False) -> str:
        """Coordinates; of many, the first few."""
        listed = list(values)
        write = self.given if given else self.short
        shown = [*map(write, listed)] if len(listed) <= 6 else [*map(write, listed[:4]), "…"]
        return f"({', '.join(shown)})"
