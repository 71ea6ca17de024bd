"""A matrix as it stands in a file: its headings, its names and its rows of numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from tracer.core.errors import InputError
from tracer.core.paper import Floats
from tracer.reading import cells, layout, limits, summaries, vocabulary
from tracer.reading.cells import Cell, Row, filled, text
from tracer.reading.dataset import LABELLING, Options

_HEAD_ROWS = 12
_GAPS = frozenset(["", "-", "--", "—", "–", "−", "/", "\\", "*", ".", "×", "NA", "NaN"])


@dataclass
class Grid:
    """The numbers as they stand, NaN for a gap, with the names around them."""

    headings: list[str]
    names: list[str]
    rows: list[Floats]
    numbers: list[int]
    extras: dict[str, list[Cell]]
    totals: list[str]


def grid_of(rows: Iterator[Row], options: Options) -> Grid:
    rows = (row for row in rows if any(map(text, row[1])))
    head = list(islice(rows, _HEAD_ROWS))
    while len(head) > 1 and _is_title(head):
        head = head[1:] + list(islice(rows, 1))
    if not head:
        raise InputError("input.error.no_rows")
    limits.check_matrix_size(max(layout.width_of(row) for _, row in head) - 1)
    margin = min(next(j for j, cell in enumerate(row) if text(cell)) for _, row in head)
    head = [(number, row[margin:]) for number, row in head]
    header = [text(cell) for cell in head.pop(0)[1]] if _has_header(head) else []
    if header and head and not text(head[0][1][0]) and layout.is_units(filled(head[0][1])):
        head.pop(0)
    firsts = [text(row[0]) for _, row in head]
    named = any(map(layout.is_word, firsts)) or _numbered(header, head)
    extra = _extra_columns(header, head, options)
    headings = filled(word for j, word in enumerate(header) if j not in extra)
    grid = Grid(headings, [], [], [], {header[j]: [] for j in extra}, [])
    decimal = options.get("decimal") or cells.decimal_mark(head)
    for number, row in chain(head, ((number, row[margin:]) for number, row in rows)):
        if _is_aside(row, header, grid.rows):
            grid.totals += filter(summaries.is_label, filled(row)[:1])
            continue
        for heading, j in {header[j]: j for j in extra}.items():
            grid.extras[heading].append(text(row[j]) if j < len(row) else "")
        values = [cell for j, cell in enumerate(row) if j not in extra] if extra else row
        grid.names += [text(row[0])] if named else []
        grid.rows.append(_numbers(number, values, int(named), margin, decimal))
        grid.numbers.append(number)
        limits.check_matrix_size(len(grid.rows))
    if not grid.rows:
        raise InputError("input.error.no_rows")
    if named and header and header[0] and _has_corner(grid):
        del grid.headings[0]
    grid.names = grid.names or [text(name) for name in grid.extras.pop("name", [])]
    return grid


def _has_corner(grid: Grid) -> bool:
    """Whether the first heading stands over the names, not over distances."""
    first = grid.headings[0]
    beyond = len(grid.headings) > max(map(len, grid.rows))
    return first not in grid.names and (beyond or vocabulary.is_heading(first))


def _extra_columns(header: Sequence[str], head: Sequence[Row], options: Options) -> list[int]:
    """Columns of classes or remarks beside the matrix."""
    asked = {vocabulary.plain(options.get(role) or "name") for role in LABELLING}
    names = {text(row[0]) for _, row in head}
    extra = []
    for j, heading in enumerate(header[1:], 1):
        column = (row[j] for _, row in head if j < len(row) and text(row[j]))
        first = next(column, 0.0)
        worded = layout.is_word(first) and all(map(layout.is_word, column))
        if heading and heading not in names and (worded or vocabulary.plain(heading) in asked):
            extra.append(j)
    return extra


def _is_aside(row: Sequence[Cell], header: Sequence[str], above: Sequence[Floats]) -> bool:
    """A note or a row of totals. Max is a point until the matrix has all its rows."""
    done = bool(above) and len(above) >= max(len(above[0]), layout.width_of(row) - 1)
    width = layout.width_of(row)
    if not width or (text(row[0]) and text(row[0]) in header):
        return not width
    return summaries.is_label(text(row[0]), doubtful=done) or (width < 3 and layout.is_note(row))


def _is_title(head: Sequence[Row]) -> bool:
    words, following = filled(head[0][1]), filled(head[1][1])
    if not layout.is_word(words[0]):
        return False
    if len(words) == 1:
        # A triangle without its diagonal opens with a lone name.
        triangle = (
            len(following) == 2 and layout.is_word(following[0]) and cells.is_number(following[1])
        )
        return not triangle or cells.number(following[1]) == 0
    headed = any(
        len(w := filled(row)) > max(len(words), 2) and all(map(layout.is_word, w))
        for _, row in head[1:]
    )
    return headed or (layout.is_note(head[0][1]) and words[0] != "#" and words[1] != following[0])


def _has_header(head: Sequence[Row]) -> bool:
    first = [text(cell) for cell in head[0][1]]
    after, firsts = filled(first[1:]), [text(row[0]) for _, row in head[1:]]
    if vocabulary.is_heading(first[0]) or 0 < sum(map(layout.is_word, after)) >= len(after) / 2:
        return True
    # Points named by numbers. The first row of a bare matrix also repeats its first column.
    if len(head) < 3 or not _counted(firsts):
        return False
    if not cells.is_number(first[0]) and after[: len(firsts)] == firsts:
        counting = after == [str(int(firsts[0]) + j) for j in range(len(after))]
        return counting or any(map(cells.is_number, head[1][1][1:2]))
    growing = [len(filled(row)) for _, row in head[1:3]] == [2, 3]
    return first[: len(firsts)] == firsts or (
        growing and first[0] == "1" and firsts[:2] == ["2", "3"]
    )


def _counted(words: Sequence[str]) -> bool:
    distinct = len(set(words)) == len(words)
    return distinct and all(word.isdecimal() and len(word) < 20 for word in words)


def _numbered(header: Sequence[str], head: Sequence[Row]) -> bool:
    """Whether a first column of numbers names the rows."""
    firsts = [text(row[0]) for _, row in head]
    counted = len(firsts) > 1 and _counted(firsts)
    if not header:
        diagonal = (row[i : i + 1] for i, (_, row) in enumerate(head, 1))
        return counted and all([*map(cells.number, cell)] == [0] for cell in diagonal)
    cornered = not header[0] or vocabulary.is_heading(header[0])
    return (counted and set(firsts[:-1]) <= set(header)) or (cornered and all(firsts))


def _numbers(
    number: int, row: Sequence[Cell], skip: int, margin: int, decimal: str | None
) -> Floats:
    row = row[skip : layout.width_of(row)]
    values = np.full(len(row), np.nan)
    start = next((j for j, cell in enumerate(row) if cell != ""), 0)
    if (quick := cells.plain_numbers(row[start:], decimal)) is not None:
        values[start:] = quick
        return values
    for j, cell in enumerate(row):
        # Stars mark a correlation as significant.
        if (value := cells.number(text(cell).rstrip("*＊†"), decimal)) is not None:
            values[j] = value
        elif text(cell) not in _GAPS:
            column = margin + skip + j + 1
            raise InputError("input.error.cell", row=number, column=column, cause=cells.fault(cell))
    return values
