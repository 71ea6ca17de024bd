"""Points typed as on a slide: `P1(0,0) P2(1,2)`, `A=(1, 2); B=(3, 4)`, `（0，0）（1，2）`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from tracer.core import parsing
from tracer.core.errors import InputError
from tracer.core.paper import Floats
from tracer.core.parsing import brief
from tracer.reading import cells, limits
from tracer.reading.dataset import Column, Dataset, default_headings, told_apart
from tracer.reading.vocabulary import BASKETS, plain

_BRACKETS = str.maketrans("（）［］【】[]，、；：＝｛｝", "()()()(),,;:={}")
# Textbooks write a point as a column vector: x1 = (0, 2)^T.
_TRANSPOSED = re.compile(r"(?<=\))(?:\^?T|ᵀ|['′])(?=[\s,;.。}]|$)(?! *\()")
_BETWEEN = " \t\r\n,;.。{}\u3000\xa0"


def looks_typed(text: str) -> bool:
    """Whether several lines of text are typed points, not a table with a bracket in it."""
    lines = text[:2000].translate(_BRACKETS).strip().splitlines()
    point = r"""[^(),;\t"]*[,\t]?\s*\(+\s*(?:[-+−－.√\d]|sqrt).*\)[\s,;.。}]*"""
    fits = [bool(re.fullmatch(point, line)) for line in lines[:-1] or lines if line.strip()]
    if 2 * sum(fits) <= len(fits):
        return False
    # A title is no header for `A(1` and `2)`. As typed points, it is refused by name.
    titled = not re.search(r"[,;\t]", lines[0]) and plain(lines[0]) not in BASKETS
    return fits[0] or (titled and bool(re.search(r"\([^()]*,", "".join(lines[1:]))))


def from_typed(text: str) -> Dataset:
    names, values = _parse(text)
    columns: dict[str, Column] = dict(zip(default_headings(values.shape[1]), values.T, strict=True))
    if not any(names):
        return Dataset(columns, headless=True)
    if not all(names):
        raise InputError("input.typed.unnamed", position=names.index("") + 1)
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError("input.typed.repeated", name=brief(repeated[0]))
    return Dataset({"name": list(names), **columns}, "name", headless=True)


def from_values(words: Sequence[str], values: Column) -> Dataset:
    """`2, 4, 10`. As in a textbook, each value is its own name; repeated ones are 5#1, 5#2."""
    return Dataset({"name": told_apart(words), "x": values}, "name", headless=True)


def typed_values(text: str, decimal: str | None) -> list[str]:
    """Between semicolons or bare spaces, a comma is part of its number."""
    if re.search("[;；]", text):
        return cells.filled(re.split("[;；]", text))
    if re.fullmatch(r"-?\d+,\d\d?(,?\s+-?\d+,\d\d?)+", text) and decimal != "point":
        pairs = re.split(r",?\s+", text)
        if decimal is None:
            raise InputError("input.error.one_or_two", text=brief(pairs[0]), **cells.WHICH_MARK)
        return pairs
    if re.fullmatch(r"[1-9]\d?(,\d+)*,0\d\d(,\d+)*", text):
        raise InputError("input.typed.grouped", text=brief(text))
    spaced = " " in text and not re.search(r",\s|\s,|[，、]", text)
    return text.split() if spaced and re.search(r",\d{3}\b", text) else parsing.items(text)


def typed_coordinates(text: str) -> Floats:
    """`(0,0) (1,2)` or `(2) (10)`, a row for each point."""
    return _parse(text)[1]


def _parse(text: str) -> tuple[list[str], Floats]:
    names: list[str] = []
    rows: list[list[float]] = []
    text = _TRANSPOSED.sub("", text.translate(_BRACKETS))
    for name, inside in _points(_unwrapped(text.strip(_BETWEEN))):
        shown = brief(f"{name}({inside})")
        parts = inside.split(";") if ";" in inside else parsing.ungrouped(inside).split(",")
        if len(parts) == 1 and all(map(cells.is_number, inside.split())):
            parts = inside.split() or [""]
        try:
            rows.append([_coordinate(part) for part in parts])
        except InputError as cause:
            raise InputError("input.typed.point", point=shown, cause=cause) from None
        if len(parts) != len(rows[0]):
            raise InputError(
                "input.typed.dimensions", point=shown, n=len(parts), first=len(rows[0])
            )
        names.append(name)
        limits.check_size(len(rows), len(parts))
    if not rows:
        raise InputError("input.error.no_rows")
    return names, np.array(rows)


def _coordinate(part: str) -> float:
    if not part.strip():
        raise InputError("input.typed.empty")
    value = parsing.number(part)
    if abs(value) > limits.MAX_MAGNITUDE:
        raise InputError("input.cell.too_large", text=brief(part.strip()))
    return value


def _unwrapped(text: str) -> str:
    """The points of `[(0,0), (1,2)]` or `D = {(0,0), (1,2)}`."""
    text = re.sub(r"^\w{1,20}\s*=\s*\{", "", text)
    listed = re.fullmatch(r"\(\s*((?:\([^()]*\)[\s,;]*)+)\)", text)
    return listed[1] if listed and listed[1].count("(") + listed[1].count(",") > 1 else text


def _points(text: str) -> Iterator[tuple[str, str]]:
    """Each point's name, and what stands between its brackets."""
    depth = start = end = 0
    for bracket in re.finditer("[()]", text):
        depth += 1 if bracket[0] == "(" else -1
        if depth < 0:
            break
        if depth == 1 and bracket[0] == "(":
            start = bracket.start()
        elif depth == 0:
            name = text[end:start].strip(_BETWEEN + "=:")
            if re.search("[,;\n]", name):
                raise InputError("input.typed.unread", text=brief(name))
            conjunction = r"^(?:and\s+|[和与與]\s*(?=[A-Za-z]))|^(?:and|和)$"
            yield re.sub(conjunction, "", name) if end else name, text[start + 1 : bracket.start()]
            end = bracket.end()
    if rest := text[end:].strip(_BETWEEN):
        raise InputError("input.typed.unread", text=brief(rest))
