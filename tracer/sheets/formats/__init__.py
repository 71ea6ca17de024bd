"""Worksheets as files and back: a module for each format, imported only when it is asked for."""

import importlib
import re
from collections.abc import Sequence
from pathlib import Path

from tracer.core.errors import InputError
from tracer.pages import Cell, Table
from tracer.pages.sheet import SIGNS, Box, Grid, Line, Sheet
from tracer.reading import files
from tracer.reading.uploads import File, Upload, encoding_of

FORMATS = {".xlsx": "xlsx", ".csv": "csv", ".md": "markdown", ".pdf": "pdf", ".docx": "docx"}
_WRITERS = FORMATS | {".html": "html"}  # which is for a marked sheet alone
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
READABLE = (*_WORKBOOKS, ".csv", ".tsv", ".md")
MAX_BYTES = 20 * 2**20


def write(sheet: Sheet, path: Path) -> None:
    importlib.import_module(f"{__name__}.{_WRITERS[path.suffix.lower()]}").write(sheet, path)


def read(path: File, encoding: str | None = None) -> tuple[Sequence[Line], bool]:
    """The rows, and whether a spreadsheet may have tidied the numbers in them."""
    data = files.bytes_of(path)
    if len(data) > MAX_BYTES:
        raise InputError("error.file_size", file=path.name, most=MAX_BYTES >> 20)
    if files.is_workbook(data):
        return importlib.import_module(f"{__name__}.xlsx").read(data), True
    marked_down = suffix_of(path) == ".md"
    module = importlib.import_module(f"{__name__}.{'markdown' if marked_down else 'csv'}")
    lines = module.read(files.text_of(data, encoding_of(path, encoding)))
    if path.suffix.lower() in _WORKBOOKS and not any(len(line.cells) > 1 for line in lines):
        raise InputError("input.error.not_workbook")
    return lines, not marked_down


def suffix_of(file: File) -> str:
    """An upload's name may tell nothing. A sheet is then a workbook, or carries its problem."""
    if not isinstance(file, Upload) or file.suffix.lower() in READABLE:
        return file.suffix.lower()
    if files.is_workbook(file.data):
        return ".xlsx"
    # Without its zero bytes, UTF-16 shows its ASCII as the other encodings do.
    if embedded := re.search(rb"(<!-- )?tracer:(\d+:|summary)", file.data.replace(b"\0", b"")):
        return ".md" if embedded[1] else ".csv"
    return ".json" if file.suffix.lower() == ".json" else ".txt"


def signed(box: Box) -> str:
    return f"{box.text} {SIGNS[box.status]}" if box.status else box.text


def as_table(grid: Grid) -> Table:
    """For the formats that show a page's tables."""

    def cell(box: Box) -> Cell:
        wrong = box.status == "wrong"
        return Cell(signed(box), strong=wrong, cluster=2 * wrong, muted=box.status == "carried")

    rows = [[cell(box) for box in row] for row in grid.rows]
    return Table(grid.title, [Cell(text) for text in grid.head], rows, title=grid.title)
