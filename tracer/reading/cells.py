"""Cells as numbers, however a spreadsheet or a person spelled them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

from tracer.core import parsing
from tracer.core.errors import InputError
from tracer.core.paper import Floats
from tracer.reading.limits import MAX_MAGNITUDE

Cell = str | float
Row = tuple[int, Sequence[Cell]]  # its number in the source, and its cells

WHICH_MARK = {"option": "decimal", "choices": ["point", "comma"]}

_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060"
_BLANKS = " \t\r\n\x0b\x0c\x1a\xa0\u2002\u2003\u2009\u202f\u3000" + _INVISIBLE
_SIGNS = str.maketrans("−–—‐‑。’", "-----.'", _INVISIBLE)
_FALSE_DIGITS = re.compile("[²³¹½¼¾①-⑳]")  # NFKC would make plain digits of them
_PLAIN = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_COMMA = re.compile(r"[-+]?[0-9]*,[0-9]+(?:[eE][-+]?[0-9]+)?")
_EITHER = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = re.compile(
    r"([-+]?[1-9][0-9]{0,2}([ ',.])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)([.,])([0-9]+))?"
)
_EXACT = re.compile(r"[-+]?(?:[0-9.]+|[0-9]*√[0-9.]+)(?: ?/ ?√?[0-9.]+)?")
_DRESSED = re.compile(r"'?([-+]?) ?[$€£¥]? ?(.*?) ?([$€£¥%]?)", re.DOTALL)
_UNITS = (
    r"[kcm]?m|[km]?g|m?[lL]|m?s|min|h|°[CF]?|USD|EUR|CNY|RMB|元|[岁歲]|分"
    r"|[厘毫千]?米|公[里斤分尺]|千?克|人|次|[个個]|件|天"
)
_MEASURE = re.compile(rf"(.*[0-9]) ?(?:{_UNITS}|[万萬亿億][元人]?)")
_MAGNITUDES = {"k": 3, "K": 3, "w": 4, "M": 6, "B": 9, "bn": 9}
_MAGNITUDES |= {"thousand": 3, "million": 6, "billion": 9}
_POWERS = {"十": 1, "百": 2, "千": 3, "万": 4, "萬": 4, "亿": 8, "億": 8}  # they combine: 千亿
_CURRENCIES = {"USD": "$", "美元": "$", "EUR": "€", "欧元": "€", "歐元": "€", "GBP": "£"}
_CURRENCIES |= dict.fromkeys(("元", "CNY", "RMB"), "¥")
_QUANTITY = re.compile(
    rf"([-+−]?) ?((?:[A-Z]{{1,2}})?[$€£¥₹₩]|USD|EUR|GBP|CNY|RMB)? ?([-+−]?[0-9.][0-9., ]*?) ?"
    rf"((?:{'|'.join(_MAGNITUDES)})(?<! K)|[{''.join(_POWERS)}]{{1,3}}?)?? ?"
    rf"({'|'.join(_CURRENCIES)}|[$€£¥]|{_UNITS}"
    r"|(?<= )K|feet|inches|miles|pounds|years|days|hours|tons|ha"
    r"|lbs?|oz|ft|in|mi|mph|km/h|m/s|kcal|[KMGT]B|kWh?|斤|[吨噸]|[亩畝]|平方米|日元|港元|小[时時])?"
    r"(/[^\W\d]{1,8}2?)?"
)
# A run of digits whose spelling a float would lose: 0011, or a long word of bits.
CODE = re.compile(r"0[0-9]+|[0-9]{16,}")


def text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell.strip(_BLANKS)
    return str(int(cell)) if abs(cell) < 1e16 and cell == int(cell) else repr(cell)


def texts_of(cells: Iterable[Cell]) -> list[Cell]:
    """`text` of each, spared a call for each name in a long table."""
    return [cell.strip(_BLANKS) if type(cell) is str else text(cell) for cell in cells]


def filled(cells: Iterable[Cell]) -> list[str]:
    return [word for word in map(text, cells) if word]


def cell_of(value: object) -> Cell:
    """Any Python value as a cell. Whatever stands for a missing value is an empty one."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, int | np.integer) and abs(int(value)) >= 10**15:
        return str(value) if abs(int(value)) < 10**200 else "inf"
    if isinstance(value, np.float32 | np.float16):
        value = float(str(value))  # 0.1 stays 0.1
    if isinstance(value, int | float | np.integer | np.floating):
        return "" if math.isnan(value) else float(value)
    if isinstance(value, list | tuple | set | frozenset):
        return ", ".join(sorted(text(cell_of(item)) for item in value))
    return "" if value is None or str(value) in ("<NA>", "NaT") else str(value)


def number(cell: Cell, decimal: str | None = "point") -> float | None:
    """The cell's value, or None. With no `decimal`, 1,234 has none."""
    value = _spelled(text(cell), decimal) if isinstance(cell, str) else cell
    return value if value is not None and abs(value) <= MAX_MAGNITUDE else None


def _spelled(word: str, decimal: str | None) -> float | None:
    if decimal != "comma" and _PLAIN.fullmatch(word):
        return float(word)
    if len(word) > parsing.MAX_LENGTH or _FALSE_DIGITS.search(word):
        return None
    word = unicodedata.normalize("NFKC", word.translate(_SIGNS)).removeprefix('="').rstrip('"')
    dressed = _DRESSED.fullmatch(word)
    assert dressed is not None
    sign, digits, suffix = dressed.groups()
    value = _digits(sign + digits, decimal)
    return float(f"{value / 100:.15g}") if value and suffix == "%" else value


def _digits(word: str, decimal: str | None) -> float | None:
    if _EITHER.fullmatch(word):
        if decimal is None and "," in word:
            return None
        grouping = "." if decimal == "comma" else ","
        return float(word.replace(grouping, "").replace(",", "."))
    if _PLAIN.fullmatch(word) or _COMMA.fullmatch(word):
        return float(word.replace(",", "."))
    if grouped := _GROUPED.fullmatch(word):
        return float(f"{grouped[1].replace(grouped[2], '')}.{grouped[4] or 0}")
    try:
        return parsing.number(word) if _EXACT.fullmatch(word) else None
    except InputError:
        return None


def is_number(cell: Cell) -> bool:
    """Also with a common unit. Stored tables rely on it, so it may never take more."""
    if number(cell) is not None:
        return True
    found = isinstance(cell, str) and len(cell) <= parsing.MAX_LENGTH and _MEASURE.fullmatch(cell)
    return bool(found and number(found[1]) is not None)


def quantity(cell: Cell, decimal: str | None = "point") -> tuple[float | None, str]:
    """`180 cm`, `$5k` or `7.5万元` as its value and its unit."""
    word = unicodedata.normalize("NFKC", text(cell)[: parsing.MAX_LENGTH])
    found = _QUANTITY.fullmatch(word)
    if not found or not any(found.group(2, 4, 5)) or _FALSE_DIGITS.search(text(cell)):
        return number(cell, decimal), ""
    sign, currency, digits, magnitude, unit, per = found.groups("")
    if currency and unit in ("m", "K"):
        magnitude, unit = unit.upper(), ""
    value = number(sign + digits, decimal)
    if value is None or (magnitude == "B" and not currency and "." not in digits):
        return None, ""  # 3B is a class or a seat
    power = _MAGNITUDES.get(magnitude) or sum(_POWERS[sign] for sign in magnitude)
    unit = _CURRENCIES.get(currency or unit, currency or unit)
    return number(float(f"{value * 10**power:.15g}")), unit + per


def decimal_mark(rows: Iterable[Row]) -> str | None:
    """The mark, "point" or "comma", where the cells that can be read only one way all agree."""
    marks = set()
    for word in {cell.strip("$€£¥% ") for _, row in rows for cell in row if isinstance(cell, str)}:
        if _EITHER.fullmatch(word):
            continue
        if grouped := _GROUPED.fullmatch(word):
            marks.add(grouped[3] or {",": ".", ".": ","}.get(grouped[2]))
        elif _COMMA.fullmatch(word):
            marks.add(",")
        elif "." in word and _PLAIN.fullmatch(word):
            marks.add(".")
    return {".": "point", ",": "comma"}.get("".join(filter(None, marks)))


def refuse_unsettled_points(rows: Sequence[Row]) -> None:
    """Where semicolons separate the cells, 6.800 is as likely to be 6800."""
    dotted = (
        (number, j, word)
        for number, row in rows
        for j, word in enumerate(map(text, row), 1)
        if "." in word and _EITHER.fullmatch(word)
    )
    if (found := next(dotted, None)) and decimal_mark(rows) is None:
        cause = InputError("input.cell.ambiguous_point", text=found[2], **WHICH_MARK)
        raise InputError("input.error.cell", row=found[0], column=found[1], cause=cause)


def plain_numbers(cells: Sequence[Cell], decimal: str | None) -> Floats | None:
    """The cells at one go, if every one is an ordinary number."""
    try:
        joined = "\n" + "\n".join(cells)  # type: ignore[arg-type]
    except TypeError:
        if any(isinstance(cell, str) for cell in cells):
            return None
    else:
        if (
            "_" in joined
            or re.search(r"\n *0[0-9]", joined)
            or (decimal == "comma" and "." in joined)
        ):
            return None
        if decimal == "comma" and joined.count("\n") == len(cells):
            cells = joined[1:].replace(",", ".").split("\n")
    try:
        values = np.array(cells, dtype=float)
    except ValueError:
        return None
    return values if (np.abs(values) < 1e15).all() else None


def fault(cell: Cell) -> InputError:
    """Why a cell is no number."""
    word = text(cell)
    if not word:
        return InputError("input.cell.empty")
    if _EITHER.search(word) and quantity(word)[0] is not None:
        return InputError("input.cell.ambiguous", text=parsing.brief(word), **WHICH_MARK)
    if _PLAIN.fullmatch(word) and number(word) is None:
        return InputError("input.cell.too_large", text=parsing.brief(word))
    return InputError("error.not_number", text=parsing.brief(word))
