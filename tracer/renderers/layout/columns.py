"""A table's measures, in ems, taken over every page that shows it so that it holds still."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tracer.pages import Cell, Table, sets
from tracer.renderers.layout.items import Style
from tracer.renderers.layout.pen import ITEM, LEFT, MIDDLE, RIGHT, Pen

GAP = 0.9  # the least between columns
ASIDE = 0.78  # the size of a heading's aside
LINE = 1.22  # from one line of a cell to the next
TITLE, REMARK = 1.5, 1.15  # the heights of the title, and of the line on what is out of sight
_NUMBER = re.compile(r"[−\-+]?[\d.,]+(×\S+)?%?|∞")
LARGEST, _LISTED, _WRAPPED, _SMALLEST = 25, 21, 17, 13
_LIST = 20  # a column wider than this is meant to wrap
_LONG_ITEM = 13  # of a list; a longer one may be broken


def style(cell: Cell) -> Style:
    return "bold" if cell.strong else "regular"


def head_style(cell: Cell) -> Style:
    return "bold" if cell.strong or cell.cluster > 0 else "regular"


def _briefly(cell: Cell) -> Cell:
    """As much of a set as the table asks room for. The rest has what room is left over."""
    if "{" not in cell.text:
        return cell
    return replace(cell, text=sets.cut(cell.text, sets.PHRASE if cell.id else sets.CELL))


def _rationed(wanted: list[int], room: float) -> list[int]:
    """Lines for each row. The longest give way first, but keep two."""
    most = max(wanted, default=1)
    while most > 2 and sum(min(lines, most) for lines in wanted) > room:
        most -= 1
    return [min(lines, most) for lines in wanted]


class Column(NamedTuple):
    width: float
    least: float  # what wrapping can bring it down to; numbers never wrap
    align: float


@dataclass(frozen=True)
class Fit:
    """How a table is set in the room it has."""

    size: float
    widths: list[float]
    head: float  # the heading's height
    lines: list[int]  # of each row
    uncut: float  # the share of the rows' lines that there is room for
    padding: float  # of a row, beyond its lines
    shown: int  # rows at a time
    height: float


class Measures:
    def __init__(self, tables: Sequence[Table], pen: Pen, aside: float = ASIDE) -> None:
        self.pen, self.aside = pen, aside
        self.count = max(len(table.rows) for table in tables)
        self.titled = any(table.title for table in tables)
        self.left_out = any(table.left_out for table in tables)
        self.heads = list(dict.fromkeys(tuple(table.head) for table in tables))
        rows = {(i, id(row)): (i, row) for table in tables for i, row in enumerate(table.rows)}
        self.rows = [(i, [*map(_briefly, row)]) for i, row in rows.values()]
        # The sets that may be cut, by column: their rows, texts and styles.
        self._sets: dict[int, set[tuple[int, str, Style]]] = {}
        for (i, row), (_, brief) in zip(rows.values(), self.rows, strict=True):
            for j, cell in enumerate(row):
                if cell.text != brief[j].text:
                    self._sets.setdefault(j, set()).add((i, cell.full_text, style(cell)))
        count = max(len(row) for row in (*self.heads, *(row for _, row in self.rows)))
        self.columns = [self._column(j) for j in range(count)]
        self._wrapped: dict[tuple[int, float], list[int]] = {}
        self.width = sum(column.width + GAP for column in self.columns)

    def _column(self, j: int) -> Column:
        width = self.pen.width
        cells = {(c.text, c.aside, style(c)) for _, row in self.rows for c in row[j : j + 1]}
        heads = {(c.text, c.aside, head_style(c)) for row in self.heads for c in row[j : j + 1]}
        # Digits are all as wide, so a few cells stand for all the numbers.
        alike = {(re.sub(r"\d", "0", f"{a} {b}".strip()), face) for a, b, face in cells if a or b}
        body = max((width(text, 1, face) for text, face in alike), default=1)
        head = max(
            (max(width(a, 1, face), width(b, self.aside)) for a, b, face in heads), default=0
        )
        numbers = [width(text, 1, face) for text, face in alike if _NUMBER.fullmatch(text)]
        natural = max(body, head)
        lists = (ITEM.findall(a) for a, _, _ in (cells if body > _LIST else ()))
        item = min(max((width(i) for items in lists for i in items[:-1]), default=0), _LONG_ITEM)
        least = min(
            natural, max([4.2 if numbers or body < 4.2 else 6.5, *numbers, body / 14, item])
        )
        if j and numbers and max(numbers) >= body / 2:
            return Column(natural, least, RIGHT)
        return Column(natural, least, MIDDLE if j and body < 5 else LEFT)

    def fit(self, width: float, height: float, largest: float = LARGEST) -> Fit:
        """The largest type that shows every row, or else a window of rows in type easy to read."""
        listed = any(column.width > _LIST for column in self.columns)
        top = min(largest, max(width / self.width, _LISTED if listed else _WRAPPED))
        least = sum(column.least + GAP for column in self.columns)
        if least * top > width:
            top = width / least if least * _SMALLEST <= width else 16
        sizes = [top, *(size for size in range(int(top), 14, -1) if size < top)]
        for size in sizes if self.count * LINE * sizes[-1] <= height else ():
            fit = self.at(size, width, height, whole=True)
            if fit.height <= height + 0.01 and (fit.uncut == 1 or size == sizes[-1]):
                return fit
        sizes = [min(top, size) for size in (20, 17, 14, 11)]
        fits = (self.at(size, width, height, whole=False) for size in sizes)
        enough = min(self.count, 4)
        return next(f for f in fits if (f.shown >= enough and f.height <= height) or f.size <= 11)

    def at(self, size: float, width: float, height: float, whole: bool) -> Fit:
        widths = self._widths(width / size)
        head = max(self._head(row, widths) for row in self.heads)
        cut = not whole or self.left_out or sum(widths) + GAP * len(widths) > width / size + 0.01
        fixed = head + TITLE * self.titled + REMARK * cut + 0.4
        room = height / size - fixed
        wanted = self._lines(widths)
        lines = _rationed(wanted, (room - 0.27 * self.count) / LINE)
        uncut = (sum(lines) + 1) / (sum(wanted) + 1)
        if whole:
            padding = min(max((room - LINE * sum(lines)) / max(self.count, 1), 0.26), 0.75)
        else:
            lines, padding = [max(lines, default=1)] * self.count, 0.36
        pitch = LINE * max(lines, default=1) + padding
        shown = self.count if whole else min(max(int(room / pitch), 1), self.count)
        used = fixed + LINE * sum(lines[:shown]) + padding * shown
        return Fit(size, widths, head, lines, uncut, padding, shown, used * size)

    def filled(self, fit: Fit, width: float, height: float) -> Fit:
        """With what is spare of the room given to the sets that are cut: its width, then lines."""
        if not self._sets:
            return fit
        widths, wanted = list(fit.widths), list(fit.lines)
        spare = max(width / fit.size - sum(w + GAP for w in widths) - 0.01, 0)
        whole = {
            j: max(self.pen.width(t, 1, s) for _, t, s in own) for j, own in self._sets.items()
        }
        for done, j in enumerate(sorted(whole, key=whole.__getitem__)):
            more = min(max(whole[j] - widths[j], 0), spare / (len(whole) - done))
            widths[j], spare = widths[j] + more, spare - more
        if fit.shown < self.count:
            return replace(fit, widths=widths)
        for j, own in self._sets.items():
            for i, text, face in own:
                wanted[i] = max(wanted[i], len(self.pen.wrap_list(text, widths[j], face)))
        for most in range(max(wanted), 0, -1):
            lines = [max(min(a, most), b) for a, b in zip(wanted, fit.lines, strict=True)]
            taller = fit.height + (sum(lines) - sum(fit.lines)) * LINE * fit.size
            if taller <= height:
                break
        return replace(fit, widths=widths, lines=lines, height=taller)

    def _widths(self, room: float) -> list[float]:
        """The widest columns give way first."""
        room -= GAP * len(self.columns)
        low, high = 0.0, max((column.width for column in self.columns), default=0)
        if sum(column.width for column in self.columns) <= room + 1e-6:
            low = high
        while high - low > 0.01:
            cap = (low + high) / 2
            used = sum(max(min(column.width, cap), column.least) for column in self.columns)
            low, high = (cap, high) if used <= room else (low, cap)
        low = low if low == high else low // 0.5 * 0.5
        return [max(min(column.width, low), column.least) for column in self.columns]

    def head_lines(self, cell: Cell, width: float) -> tuple[list[str], list[str]]:
        text = self.pen.wrap_list(cell.text, width, head_style(cell), 3)
        return text, self.pen.wrap_list(cell.aside, width / self.aside, "regular", 2)

    def cell_lines(self, cell: Cell, width: float, most: int) -> list[str]:
        """An aside is left out rather than cut."""
        whole = (
            not cell.aside or len(self.pen.wrap_list(cell.full_text, width, style(cell))) <= most
        )
        text = cell.full_text if whole or not cell.text else cell.text
        return self.pen.wrap_list(text, width, style(cell), most)

    def _head(self, row: Sequence[Cell], widths: list[float]) -> float:
        parts = [self.head_lines(cell, width) for cell, width in zip(row, widths, strict=False)]
        lines = max((len(text) + self.aside * len(aside) for text, aside in parts), default=0)
        return lines * LINE + 0.5 if lines else 0

    def _lines(self, widths: list[float]) -> list[int]:
        """How many lines each row takes."""
        wrapped = [self._wrap(j, w) for j, w in enumerate(widths) if w < self.columns[j].width]
        return [max(row) for row in zip([1] * self.count, *wrapped, strict=True)]

    def _wrap(self, j: int, width: float) -> list[int]:
        if (j, width) not in self._wrapped:
            lines = self._wrapped[j, width] = [1] * self.count
            texts = {(i, c.full_text, style(c)) for i, row in self.rows for c in row[j : j + 1]}
            for i, text, face in texts:
                lines[i] = max(lines[i], len(self.pen.wrap_list(text[:1200], width, face)))
        return self._wrapped[j, width]
