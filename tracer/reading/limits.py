"""The largest input that is read."""

import re
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import IO, TYPE_CHECKING, TypeVar

from tracer.core.errors import InputError

if TYPE_CHECKING:
    from zipfile import ZipFile

T = TypeVar("T")

MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000
MAX_MATRIX = 6_000
MAX_TEXT_BYTES = 500 * 2**20
MAX_WORKBOOK_BYTES = 100 * 2**20
MAX_DOCUMENT_BYTES = 2**30  # a problem file or a trace
# Squares and their sums stay finite below this.
MAX_MAGNITUDE = 1e100
_SPARE_ROWS = 1000  # titles, notes and repeated headers
_DIMENSION = rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"'
_FILLED_ROW = re.compile(rb"</v>(?<=\d</v>)</c></row>")
_FILLED_CELL = rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]*><[^/]'


def check_size(rows: int, columns: int, made_of: str = "columns") -> None:
    """Columns that we make of the user's `categories` or `items` are refused under that name."""
    for count, most, key in (
        (rows, MAX_ROWS, "input.error.too_many_rows"),
        (columns, MAX_COLUMNS, f"input.error.too_many_{made_of}"),
        (rows * columns, MAX_CELLS, "input.error.too_many_cells"),
    ):
        if count > most:
            raise InputError(key, most=f"{most:,}")


def check_bytes(size: int, file: str, most: int | None = None) -> None:
    if size > (most := most or MAX_TEXT_BYTES):
        raise InputError("input.error.file_too_large", file=file, most=most >> 20)


def check_text_size(text: str, separator: str) -> None:
    """Counting is far quicker than reading, and near enough to refuse what is well past a limit."""
    most = MAX_ROWS + _SPARE_ROWS
    lines = max(text.count("\n"), text.count("\r"))
    if lines > most and (lines > 2 * most or lines - _blank_lines(text) > most):
        check_size(MAX_ROWS + 1, 1)
    if separator != " " and text.count(separator) > 1.1 * MAX_CELLS:
        raise InputError("input.error.too_many_cells", most=f"{MAX_CELLS:,}")


def _blank_lines(text: str) -> int:
    return len(re.findall(r"\n[ ,;\t\r]*(?=\n)", text))


def check_workbook(book: "ZipFile", most: int) -> None:
    """Before it is loaded, for a sheet is loaded as a full rectangle however few cells it fills."""
    if sum(part.file_size for part in book.infolist()) > MAX_TEXT_BYTES:
        raise InputError("input.error.workbook_too_large")
    too_long = []
    for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, book.namelist()):
        with book.open(name) as sheet:
            start = sheet.read(4096)
            # The stated size counts cells that are only formatted, so the filled ones decide.
            stated = _area(_DIMENSION, start)
            if stated > MAX_CELLS and _area(_FILLED_CELL, start + sheet.read()) > MAX_CELLS:
                raise InputError("input.error.workbook_too_large")
            if b"<sheetData/>" not in start:
                too_long.append(_holds_more_rows(start, sheet, _well_past(most)))
    if too_long and all(too_long):  # or else a short sheet may be the one that is meant
        raise InputError("input.error.past_algorithm", most=f"{most:,}")


def _holds_more_rows(start: bytes, sheet: IO[bytes], most: int) -> bool:
    """Only what surely is a row counts, and no more is unpacked than it takes to tell."""
    if not (stated := re.search(_DIMENSION, start)) or int(stated[2]) <= most:
        return False
    counts = (len(_FILLED_ROW.findall(xml)) for xml in iter(lambda: sheet.read(2**20), b""))
    return any(count > most for count in accumulate(counts))


def _well_past(most: int) -> int:
    return 2 * most + _SPARE_ROWS


def _area(reference: bytes, xml: bytes) -> int:
    rows = columns = 0
    for found in re.finditer(reference, xml):
        column = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(found[1])))
        rows, columns = max(rows, int(found[2])), max(columns, column)
        if rows * columns > MAX_CELLS:
            break
    return rows * columns


def capped(rows: Iterator[T], most: int) -> Iterator[T]:
    """The rows, until there are clearly more than an algorithm takes. It counts exactly later."""
    yield from islice(rows, _well_past(most))
    if next(rows, None) is not None:
        raise InputError("input.error.past_algorithm", most=f"{most:,}")


def check_matrix_size(points: int) -> None:
    if points > MAX_MATRIX:
        raise InputError("input.error.matrix_too_large", most=f"{MAX_MATRIX:,}")
