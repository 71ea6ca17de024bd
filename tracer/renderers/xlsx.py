"""The tables as a workbook. A number is stored whole, and shown with the page's decimals."""

import itertools
import re
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from tracer.pages import Cell, Listing, Walkthrough, listings
from tracer.renderers.document import printable
from tracer.renderers.look import Look
from tracer.renderers.rows import rows
from tracer.renderers.spreadsheet import put
from tracer.renderers.text import width

MOST_ROWS = 1_048_576  # of one of Excel's worksheets
_SIZES = {"title": 15, "heading": 12}


def write(decks: Sequence[Walkthrough], path: Path, look: Look) -> None:
    file = BytesIO()  # a zip file that fails on the disk complains again as it dies
    with TemporaryDirectory() as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        font = look.fonts.single(decks[0].lang) or "Calibri"
        book = Workbook(file, options | {"default_format_properties": {"font_name": font}})
        for deck in decks:
            _add_tables(book, deck)
            for listing in listings(deck.pages):
                _add_listing(book, listing)
        try:
            book.close()
        except FileCreateError as wrapped:
            raise wrapped.args[0] from None  # the OSError
    path.write_bytes(file.getvalue())


def _new_sheet(book: Any, title: str) -> Any:
    name = re.sub(r"[\\/*?:\[\]']", " ", printable(title))[:26].strip() or "Sheet"
    taken = {sheet.name.lower() for sheet in book.worksheets()} | {"history"}  # Excel's own
    names = itertools.chain([name], (f"{name} {n}" for n in itertools.count(2)))
    return book.add_worksheet(next(one for one in names if one.lower() not in taken))


def _add_tables(book: Any, deck: Walkthrough) -> None:
    sheet, style = _new_sheet(book, deck.title), cache(lambda **look: book.add_format(look))
    widths: dict[int, int] = {}
    for i, row in enumerate(rows(deck)):
        tabled = row.kind in ("head", "body")
        for j, cell in enumerate(row.cells):
            look = style(
                bold=cell.strong or row.kind in ("title", "heading", "head"),
                font_size=_SIZES.get(row.kind, 11),
                bottom=int(row.kind == "head"),
                align="right" if tabled and j else "left",
                num_format=_number_format(cell),
            )
            put(sheet, i, j, cell.full_text if cell.value is None else cell.value, look)
            if tabled:
                widths[j] = max(widths.get(j, 0), width(cell.full_text))
    for j, longest in widths.items():
        _fit(sheet, j, longest)


def _add_listing(book: Any, listing: Listing) -> None:
    """On a worksheet of its own, to sort and filter; on several, if it is too long for one."""
    heading = book.add_format({"bold": True, "bottom": 1})
    for start in range(0, len(listing.columns[0]), MOST_ROWS - 1):
        sheet = _new_sheet(book, listing.title)
        columns = [column[start : start + MOST_ROWS - 1] for column in listing.columns]
        for j, (name, column) in enumerate(zip(listing.head, columns, strict=True)):
            put(sheet, 0, j, name, heading)
            _fit(sheet, j, max(width(str(value)) for value in (name, *column[:100])))
        for i, row in enumerate(zip(*columns, strict=True), 1):
            for j, value in enumerate(row):
                put(sheet, i, j, value)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(columns[0]), len(columns) - 1)


def _fit(sheet: Any, column: int, longest: int) -> None:
    sheet.set_column(column, column, min(max(longest, 8) + 3, 60))


def _number_format(cell: Cell) -> str:
    shown = cell.value is not None and re.fullmatch(r"−?\d+(\.\d+)?(%?)", cell.text)
    return "0" + re.sub(r"\d", "0", shown[1] or "") + shown[2] if shown else "General"
