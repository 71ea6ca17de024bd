import contextlib
import math
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracer import InputError
from tracer.core import paper, parsing
from tracer.core.numerals import Numerals


@given(st.integers(-(10**9), 10**9), st.integers(0, 3))
def test_rounding_is_half_up_as_in_decimal_arithmetic(whole, digits):
    exact = Decimal(whole * 5) / 10 ** (digits + 1)
    right = exact.quantize(Decimal(1).scaleb(-digits), ROUND_HALF_UP)
    assert paper.rounded(float(exact), digits) == float(right)


def test_what_is_equal_on_paper_is_equal_and_nothing_else():
    assert paper.at_most(0.4 - 0.1, 0.3)
    assert not paper.at_most(0.30000001, 0.3)
    assert paper.minus(1000000.4, 1000000.1) == 0.3


@pytest.mark.parametrize(
    ("value", "fixed", "short", "operand"),
    [
        (2.675, "2.68", "2.68", "2.675"),
        (3, "3.00", "3", "3"),
        (0.999, "1.00", "1.00", "0.999"),
        (-4 / 3, "−1.33", "−1.33", "−4/3"),
        (10**0.5, "3.16", "3.16", "3.1623"),
        (0.00123, "0.0012", "0.0012", "0.00123"),
        (0.0001316, "0.00013", "0.00013", "0.0001316"),
        (-0.0, "0.00", "0", "0"),
    ],
)
def test_numerals(value, fixed, short, operand):
    num = Numerals()
    assert (num.fixed(value), num.short(value), num.operand(value)) == (fixed, short, operand)


def test_there_is_no_negative_zero():
    assert Numerals(2, strict=True).fixed(-0.001) == "0.00"


@pytest.mark.parametrize(
    ("text", "value"),
    [("3,16", 3.16), ("４／３", 4 / 3), ("2√5", 20**0.5), ("SQRT(10)", 10**0.5), ("−2²", -4)],
)
def test_numbers_as_typed(text, value):
    assert parsing.number(text) == pytest.approx(value)


@pytest.mark.parametrize("text", ["", "nan", "1/0", "9^9^9", "(" * 90 + "1", "__import__('os')"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError):
        parsing.number(text)


@given(st.text("0123456789.,+-*/^()√e ²x", max_size=20))
def test_any_text_is_a_finite_number_or_refused(text):
    with contextlib.suppress(InputError):
        assert math.isfinite(parsing.number(text))
