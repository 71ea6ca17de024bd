"""Ruled tables. One that is too wide for the page goes on below, under its rows' headings again."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tracer.pages import Cell, Table
from tracer.pages.sheet import Grid
from tracer.renderers.docx.text import WIDTH, paragraph, run
from tracer.renderers.printed import Ruled
from tracer.renderers.text import width
from tracer.renderers.theme import Theme

_LETTER, _PADDING, _APART = 98, 160, 240
_HEADING, _PHRASE = 18, 14  # letters, past which a heading wraps, and a cell may
_TO_WRITE, _ROW_TO_WRITE = 12, 420  # the letters and the height of an empty box
_UNBROKEN = 16  # the most rows that are kept on one page

Rows = Sequence[Sequence[Cell]]


def to_fill(grid: Grid, theme: Theme) -> str:
    """With room to write, and shaded where nothing is asked."""
    rows = [[Cell(box.text, lit=not box.open) for box in row] for row in grid.rows]
    least = max(_TO_WRITE, (WIDTH // len(grid.head) - _PADDING) // _LETTER)
    boxes = Ruled([[*map(Cell, grid.head)]], rows, grid.title)
    return Fitted(boxes, least, _ROW_TO_WRITE).xml(replace(theme, band=theme.lit))


def table(cells: Table, theme: Theme) -> str:
    head = [Cell(cell.full_text) for cell in cells.head]
    rows = [[Cell(c.full_text, cluster=c.cluster, strong=c.strong) for c in r] for r in cells.rows]
    return Fitted(Ruled([head], rows, cells.title)).xml(theme)


def fit_abreast(tables: Sequence[Ruled]) -> bool:
    return sum(Fitted(table).room + _APART for table in tables) <= WIDTH


def abreast(tables: Sequence[Ruled], theme: Theme) -> str:
    """In the cells of a table that has no rules."""
    fitted = [Fitted(table, stretch=1) for table in tables]
    spare = (WIDTH - sum(own.room for own in fitted)) / len(fitted)
    rooms = [int(own.room + spare) for own in fitted]
    cells = "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{room}" w:type="dxa"/></w:tcPr>{own.xml(theme)}</w:tc>'
        for own, room in zip(fitted, rooms, strict=True)
    )
    return _table("", rooms, f"<w:tr><w:trPr><w:cantSplit/></w:trPr>{cells}</w:tr>")


def _table(style: str, rooms: Collection[int], rows: str) -> str:
    grid = "".join(f'<w:gridCol w:w="{room}"/>' for room in rooms)
    return (
        f'<w:tbl><w:tblPr>{style}<w:tblW w:w="{sum(rooms)}" w:type="dxa"/><w:jc w:val="center"/>'
        f'<w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>'
    ) + paragraph("", "Gap")  # or Word joins two tables into one


def _spans(row: Sequence[Cell], columns: Sequence[int]) -> Iterator[list[int]]:
    return (list(span) for _, span in groupby(columns, key=lambda j: row[j].id or j))


def _needs(text: str, heading: bool) -> tuple[int, int]:
    """The letters that text must have, and those that it would like. Chinese breaks anywhere."""
    whole = width(text)
    word = max(map(len, "".join(c if width(c) < 2 else " " for c in text).split(" ")))
    if heading:
        return max(word + 1, math.ceil(whole / 3)), max(word + 1, min(whole + 1, _HEADING))
    # A long number that just fills its cell would break in a wider font.
    return max(word + (word > 4), min(whole, _PHRASE)), whole


class Fitted:
    """A table with its columns' widths, in the pieces that the page has room for."""

    def __init__(
        self, table: Ruled, least: int = 4, height: int = 0, stretch: float = 1.25
    ) -> None:
        self.table, self.height, self.stretch = table, height, stretch
        columns = range(len(table.head[0]))
        self.least, self.liked = [least for _ in columns], [least for _ in columns]
        for i, row in enumerate([*table.head, *table.rows]):
            for span in _spans(row, columns):
                must, liked = _needs(row[span[0]].text, i < len(table.head))
                for j in span:
                    self.least[j] = max(self.least[j], must // len(span))
                    self.liked[j] = max(self.liked[j], liked // len(span), self.least[j])
        self.room = _room(self.liked)  # that it would like
        self.pieces = [self._widths(columns) for columns in self._across()]

    def _across(self) -> Iterator[list[int]]:
        stubs = list(range(self.table.stubs))
        columns = [*stubs]
        for j in range(len(stubs), len(self.least)):
            if columns != stubs and _room([self.least[i] for i in (*columns, j)]) > WIDTH:
                yield columns
                columns = [*stubs]
            columns.append(j)
        yield columns

    def _widths(self, columns: Sequence[int]) -> dict[int, int]:
        """Each column has its least, and the same share of what more it would like."""
        least, liked = (_room([own[j] for j in columns]) for own in (self.least, self.liked))
        share = min(max(WIDTH - least, 0) / max(liked - least, 1), 1)
        rooms = {j: _room([self.least[j] * (1 - share) + self.liked[j] * share]) for j in columns}
        scale = min(WIDTH / sum(rooms.values()), self.stretch)
        return {j: int(room * scale) for j, room in rooms.items()}

    def _rows(self, widths: dict[int, int]) -> Rows:
        """A later piece of a triangle leaves rows empty."""
        whole, own = self.height or not self.pieces[1:], list(widths)[self.table.stubs :]
        return [row for row in self.table.rows if whole or any(row[j].text for j in own)]

    def lines(self) -> float:
        """About how many lines of text it takes."""
        total = 0.0
        for widths in self.pieces:
            rows = [*self.table.head, *self._rows(widths)]
            for i, row in enumerate(rows):
                total += max(
                    math.ceil(_room([width(row[span[0]].text)]) / sum(widths[j] for j in span))
                    if not _continues(rows, i, span[0])
                    else 1
                    for span in _spans(row, list(widths))
                )
        return total

    def xml(self, theme: Theme) -> str:
        title = self.table.title and paragraph(run(self.table.title), "Caption")
        return title + "".join(self._piece(widths, theme) for widths in self.pieces)

    def _piece(self, widths: dict[int, int], theme: Theme) -> str:
        head = [[replace(cell, strong=True, lit=True) for cell in row] for row in self.table.head]
        rows = [*head, *self._rows(widths)]
        kept = len(rows) - 1 if len(rows) <= _UNBROKEN else len(head) + 1
        body = ""
        for i, row in enumerate(rows):
            settings = f'<w:cantSplit/><w:trHeight w:val="{self.height}"/>'
            settings += "<w:tblHeader/>" * (i < len(head))
            cells = "".join(
                _cell(rows, i, {j: widths[j] for j in span}, theme, i < kept)
                for span in _spans(row, list(widths))
            )
            body += f"<w:tr><w:trPr>{settings}</w:trPr>{cells}</w:tr>"
        return _table('<w:tblStyle w:val="TableGrid"/>', widths.values(), body)


def _room(letters: Sequence[float]) -> float:
    return sum(letters) * _LETTER + len(letters) * _PADDING


def _continues(rows: Rows, i: int, j: int) -> bool:
    """Whether a cell is one with that above it."""
    return 0 < i < len(rows) and rows[i][j].id == rows[i - 1][j].id != ""


def _cell(rows: Rows, i: int, widths: dict[int, int], theme: Theme, kept: bool) -> str:
    j = min(widths)
    cell, settings = rows[i][j], f'<w:tcW w:w="{sum(widths.values())}" w:type="dxa"/>'
    settings += f'<w:gridSpan w:val="{len(widths)}"/>' * (len(widths) > 1)
    if _continues(rows, i, j):
        cell, settings = replace(cell, text=""), settings + "<w:vMerge/>"
    elif _continues(rows, i + 1, j):
        settings += '<w:vMerge w:val="restart"/>'
    settings += f'<w:shd w:val="clear" w:color="auto" w:fill="{theme.band[1:]}"/>' * cell.lit
    color = theme.text_color(cell.cluster) if cell.cluster else ""
    words = paragraph(run(cell.text, cell.strong, color), "Cell", "<w:keepNext/>" * kept)
    return f'<w:tc><w:tcPr>{settings}<w:vAlign w:val="center"/></w:tcPr>{words}</w:tc>'
