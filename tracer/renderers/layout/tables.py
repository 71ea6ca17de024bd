"""Tables: where they stand, the window on their rows and columns, and their cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tracer.pages import Cell, Table
from tracer.renderers.layout.columns import (
    ASIDE,
    GAP,
    LARGEST,
    LINE,
    REMARK,
    TITLE,
    Fit,
    Measures,
    head_style,
    style,
)
from tracer.renderers.layout.items import Box, Item, Rect
from tracer.renderers.layout.pen import RIGHT

_BETWEEN = 20
Places = dict[int, tuple[float, float]]  # the left edge and width of each column in sight
TableKey = tuple[str, int]
TableKeys = tuple[TableKey, ...]


def table_key(table: Table) -> TableKey:
    """The states of one table share it, and so their measures."""
    return table.key, len(table.head)


def arrange(tables: Sequence[Measures], rect: Rect) -> list["TableLayout"]:
    """One above the other, or side by side if that shows more."""
    ways = [_stacked(tables, rect)]
    if len(tables) > 1:
        x, beside = rect.x, []
        for table in tables:
            share = table.width / sum(other.width for other in tables)
            width = (rect.w - 2 * _BETWEEN * (len(tables) - 1)) * share
            beside.append(TableLayout(table, table.fit(width, rect.h), rect._replace(x=x, w=width)))
            x += width + 2 * _BETWEEN
        if all(one.rect.w >= one.measures.width * one.fit.size - 1 for one in beside):
            ways.append(beside)
    return max(ways, key=lambda way: min(one.legibility for one in way))


def filled(layouts: Sequence["TableLayout"]) -> list["TableLayout"]:
    """Once their places are settled, the tables show as much of their sets as there is room for."""
    made = []
    for one in layouts:
        floor = min(
            [one.rect.bottom, *(o.rect.y - _BETWEEN for o in layouts if o.rect.y > one.rect.y)]
        )
        made.append(replace(one, fit=one.measures.filled(one.fit, one.rect.w, floor - one.rect.y)))
    return made


def _stacked(tables: Sequence[Measures], rect: Rect) -> list["TableLayout"]:
    free = rect.h - _BETWEEN * (len(tables) - 1)
    needs = [1.5 * table.count + 2.6 + TITLE * table.titled for table in tables]
    size = min(max(free / sum(needs), 16), LARGEST)
    alone = LARGEST + 4 * (rect.w > 1000)
    fits: dict[int, Fit] = {}
    # The shorter table is served first, and the longer takes what is left.
    for i in sorted(range(len(tables)), key=needs.__getitem__):
        waiting = len(tables) - len(fits)
        share = free if waiting == 1 else min(free / waiting, needs[i] * max(size, 18) * 1.1)
        fits[i] = tables[i].fit(rect.w, share, size + 1 if len(tables) > 1 else alone)
        free -= fits[i].height
    layouts, y = [], rect.y
    for i, table in enumerate(tables):
        layouts.append(TableLayout(table, fits[i], rect._replace(y=y)))
        y += fits[i].height + _BETWEEN
    return layouts


@dataclass(frozen=True)
class TableLayout:
    measures: Measures
    fit: Fit
    rect: Rect

    @property
    def legibility(self) -> float:
        """The size of the type, less for all that is wrapped or out of sight."""
        fit, table = self.fit, self.measures
        size = min(fit.size, 21 + (fit.size - 21) / 4)
        rows = (fit.shown + 1) / (table.count + 1)
        columns = min(self.rect.w / fit.size / sum(width + GAP for width in fit.widths), 1)
        unwrapped = (table.count + 1) / (sum(fit.lines) + 1)
        return float(
            size
            * (rows * fit.uncut) ** 0.4
            * unwrapped**0.1
            * (1 if columns > 0.999 else 0.9 * columns**0.7)
            * min(self.rect.h / fit.height, 1) ** 3
        )

    def items(self, table: Table) -> list[Item]:
        fit, pen, theme = self.fit, self.measures.pen, self.measures.pen.theme
        rows, (places, frame) = self.rows(table), self.places(table)
        items: list[Item] = []
        y = frame.y
        if table.title:
            room = self.rect.right - frame.x
            size = max(min(fit.size * 0.88, room / pen.width(table.title, 1, "bold")), 12)
            title = pen.shorten(table.title, room, size, "bold")
            items.append(pen.text(frame.x, y + 0.6 * fit.size, title, size, theme.ink, "bold"))
        y += TITLE * fit.size * self.measures.titled
        items += self._head(table.head, places, y)
        y += fit.head * fit.size
        items.append(Box(Rect(frame.x, y, frame.w, 2), theme.ink))
        y += 0.2 * fit.size + 1
        for i in rows:
            band = Rect(frame.x, y, frame.w, (fit.lines[i] * LINE + fit.padding) * fit.size)
            if i == table.focus:
                items.append(Box(band, theme.lit))
            for j, (x, width) in places.items():
                for cell in table.rows[i][j : j + 1]:
                    items += self._cell(cell, j, band._replace(x=x, w=width), fit.lines[i])
            y = band.bottom
        y += 0.2 * fit.size - 1
        items.append(Box(Rect(frame.x, y, frame.w, 2), theme.ink))
        if remark := self.remark(table, rows, places):
            size = min(max(fit.size * 0.72, 13), self.rect.w / pen.width(remark))
            x = max(frame.right, self.rect.x + pen.width(remark, size))
            y += REMARK * fit.size * 0.6 + 2
            items.append(pen.text(x, y, remark, size, theme.muted, align=RIGHT))
        return items

    def rows(self, table: Table) -> range:
        """The window turns like a page, and so moves seldom."""
        count, shown = len(table.rows), self.fit.shown
        if count <= shown:
            return range(count)
        lit = (i for i, row in enumerate(table.rows) if any(cell.lit for cell in row))
        focus = next(lit, 0) if table.focus is None else table.focus
        step = max(shown - 1, 1)
        start = min(max(focus - (shown > 1), 0) // step * step, count - shown)
        return range(start, start + shown)

    def places(self, table: Table) -> tuple[Places, Rect]:
        size, widths = self.fit.size, self.fit.widths
        shown = self._columns(table)
        # Columns of numbers look best alike, as in a matrix.
        numbers = [j for j in shown if self.measures.columns[j].align == RIGHT]
        widest = max((widths[j] for j in numbers), default=0)
        lacking = sum(widest - widths[j] for j in numbers)
        spare = self.rect.w / size - sum(widths[j] + 1.5 * GAP for j in shown)
        share = min(max(spare, 0) / lacking, 1) if lacking and len(numbers) > 2 else 0
        widths = [w + (widest - w) * share * (j in numbers) for j, w in enumerate(widths)]
        natural = sum(widths[j] + GAP for j in shown) * size
        extra = min(max(self.rect.w - natural, 0) / max(len(shown) - 1, 1), 5 * size)
        width = natural + extra * (len(shown) - 1)
        frame = self.rect._replace(x=self.rect.x + (self.rect.w - width) / 2, w=width)
        places, x = {}, frame.x + GAP * size / 2
        for j in shown:
            places[j] = (x, widths[j] * size)
            x += (widths[j] + GAP) * size + extra
        return places, frame

    def _columns(self, table: Table) -> list[int]:
        """All that fit; or else the first, the lit ones, the last and those nearest the lit."""
        widths, room = self.fit.widths, self.rect.w / self.fit.size + 0.01
        every = range(len(widths))
        if sum(widths) + GAP * len(widths) <= room:
            return list(every)
        lit = [j for row in (*table.rows, table.head) for j, cell in enumerate(row) if cell.lit]
        if not lit and table.focus is not None and table.focus < len(table.rows):
            lit = [j for j, cell in enumerate(table.rows[table.focus]) if cell.strong]
        near = sorted(every, key=lambda j: abs(j - (lit[0] if lit else 0)))
        shown: list[int] = []
        for j in dict.fromkeys([0, *lit, every[-1], *near]):
            room -= widths[j] + GAP
            if room >= 0 or not shown:
                shown.append(j)
        return sorted(shown)

    def _head(self, head: Sequence[Cell], places: Places, top: float) -> Iterator[Item]:
        size, pen, theme = self.fit.size, self.measures.pen, self.measures.pen.theme
        for j, (x, width) in places.items():
            if j and j - 1 not in places:
                middle = top + self.fit.head * size / 2
                yield pen.text(x - GAP * size * 0.8, middle, "⋮", size * 0.7, theme.muted)
            for cell in head[j : j + 1]:
                if cell.lit:
                    yield self._glow(Rect(x, top, width, self.fit.head * size))
                text, aside = self.measures.head_lines(cell, self.fit.widths[j])
                plain = not (cell.cluster or cell.strong or cell.lit)
                color = theme.muted if plain else theme.text_color(cell.cluster)
                align = self.measures.columns[j].align
                y = top + (self.fit.head - (len(text) + ASIDE * len(aside)) * LINE) * size / 2
                for n, line in enumerate(text + aside):
                    high, face = (size, head_style(cell)) if n < len(text) else (size * ASIDE, None)
                    middle, y = y + high * LINE / 2, y + high * LINE
                    at = x + width * align
                    yield pen.text(at, middle, line, high, color, face or "regular", align)

    def _cell(self, cell: Cell, j: int, rect: Rect, most: int) -> Iterator[Item]:
        size, pen, theme = self.fit.size, self.measures.pen, self.measures.pen.theme
        if cell.lit:
            yield self._glow(rect)
        color = theme.muted if cell.muted else theme.text_color(cell.cluster)
        align, face = self.measures.columns[j].align, style(cell)
        lines = self.measures.cell_lines(cell, self.fit.widths[j], most)
        for n, line in enumerate(lines):
            y = rect.y + rect.h / 2 + (n - (len(lines) - 1) / 2) * LINE * size
            text = pen.text(rect.x + rect.w * align, y, line, size, color, face, align)
            if cell.aside and cell.text and line == f"{cell.text} {cell.aside}":
                x = text.x + pen.width(f"{cell.text} ", size, face) + 0.1 * size
                yield text._replace(text=cell.text)
                yield text._replace(
                    x=x, text=cell.aside, size=size * 0.9, color=theme.muted, style="regular"
                )
            else:
                yield text

    def _glow(self, rect: Rect) -> Box:
        side = -GAP * self.fit.size * 0.42
        return Box(rect.inset(side, 2, side, 2), self.measures.pen.theme.glow, radius=6)

    def remark(self, table: Table, rows: range, places: Places) -> str:
        say = self.measures.pen.say
        counts = {
            "rows_above": rows.start,
            "rows_below": len(table.rows) - rows.stop + table.left_out,
            "columns_hidden": len(self.fit.widths) - len(places),
        }
        if table.left_out:
            # The view does not say on which side the rows that it left out belong.
            counts["rows_hidden"] = counts.pop("rows_above") + counts.pop("rows_below")
        return "  ·  ".join(say(key, n=f"{n:,}") for key, n in counts.items() if n)
