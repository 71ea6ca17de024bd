"""Files as raw cells: bytes to text, text to rows, and the sheets of a workbook."""

import csv
import io
import locale
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tracer.core.errors import InputError
from tracer.core.parsing import brief
from tracer.reading import limits
from tracer.reading.cells import Cell, cell_of
from tracer.reading.uploads import File, Upload, encoding_of

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A few letters do not tell the code pages apart, so Chinese Windows expects its own, as Excel does.
_UNICODE = ("utf-8", "utf-8-sig", "utf-16")
_CODE_PAGES = {"cp936": ("gb18030",), "cp950": ("big5",)}
_ANY_PAGE = ("gb18030", "big5", "cp1252")
_SEPARATORS = "\t;,|，；"
_SAMPLE_LINES = 60
_SHIPPED = Path(__file__).parents[1]


def grids(path: str | File, encoding: str | None = None) -> dict[str, list[list[Cell]]]:
    """The cells of each visible sheet, from A1. A text file is one sheet, named after the file."""
    path = Path(path) if isinstance(path, str) else path
    data = bytes_of(path)
    try:
        if is_workbook(data):
            return sheets_of(data)
        text = text_of(data, encoding_of(path, encoding))
        return {path.stem: [list(row) for row in rows_of(text, separator_of(text))]}
    except InputError as cause:
        raise InputError("error.in_file", file=brief(path.name), cause=cause) from None


def bytes_of(file: File) -> bytes:
    data = file.data if isinstance(file, Upload) else _from_disk(file)
    most = limits.MAX_WORKBOOK_BYTES if is_workbook(data) else limits.MAX_TEXT_BYTES
    limits.check_bytes(len(data), brief(file, 200), most)
    return data


def _from_disk(path: Path) -> bytes:
    file = brief(path, 200)
    try:
        if path.is_dir():
            raise InputError("input.error.folder", file=file)
        with path.open("rb") as stream:
            limits.check_bytes(path.stat().st_size, file)
            return stream.read(limits.MAX_TEXT_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise InputError("input.error.missing", file=file) from None
    except PermissionError:
        raise InputError("input.error.locked", file=file) from None
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or type(error).__name__
        raise InputError("input.error.unreadable", file=file, reason=reason) from None


def standard_input() -> bytes:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("input.error.no_pipe")
    if not hasattr(sys.stdin, "buffer"):
        return sys.stdin.read().encode()
    data = sys.stdin.buffer.read(limits.MAX_TEXT_BYTES + 1)
    limits.check_bytes(len(data), "-")
    return data


def read_text(file: File) -> str:
    """A problem file, a style or a trace, which an editor may have saved in another encoding."""
    if isinstance(file, Upload):
        return text_of(file.data, encoding_of(file, None))
    try:
        if file.stat().st_size > limits.MAX_DOCUMENT_BYTES:
            raise InputError("error.file_size", file=file, most=limits.MAX_DOCUMENT_BYTES >> 20)
        return text_of(file.read_bytes(), "utf-8" if file.is_relative_to(_SHIPPED) else None)
    except OSError as error:
        raise InputError("error.unreadable", file=file, cause=error.strerror) from None


def text_of(data: bytes, encoding: str | None = None) -> str:
    if not encoding:
        import chardet

        pages = _CODE_PAGES.get(locale.getencoding(), _ANY_PAGE)
        encoding = chardet.detect(
            data,
            include_encodings=_UNICODE + pages,
            no_match_encoding=pages[-1],
            max_bytes=len(data) + 1,
        )["encoding"]
    if encoding is None:
        raise InputError("input.error.not_text")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise InputError("input.error.unknown_encoding", encoding=brief(encoding)) from None
    except ValueError:
        raise InputError("input.error.wrong_encoding", encoding=brief(encoding)) from None


def rows_of(text: str, separator: str) -> Iterator[list[str]]:
    """Each row's cells. A blank line is a row too, so that rows keep their numbers."""
    limits.check_text_size(text, separator)
    # Bytes take a quarter of the memory that StringIO would.
    lines: Iterator[str] = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8")
    if separator == " ":
        lines = (" ".join(line.split()) for line in lines)
    elif separator == "，" or (separator == "," and re.search(r"\d，", text[:20_000])):
        # A hand that switches keyboards types both commas.
        wide = "，" if separator == "，" else r"(?<=\d)，(?=\s*[-+−－.\d])"
        lines, separator = (re.sub(wide, ",", line) for line in lines), ","
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        yield from _closed(reader) if text.count('"') % 2 else reader
    except csv.Error:
        raise InputError("input.error.long_cell", row=reader.line_num) from None


def _closed(rows: Iterator[list[str]]) -> Iterator[list[str]]:
    """A quotation mark left open would swallow the rest of the file into one cell."""
    for number, row in enumerate(rows, 1):
        if row and "\n" in row[-1].strip():
            raise InputError("input.error.open_quote", row=number)
        yield row


def separator_of(text: str) -> str:
    """What stands between the cells; a space stands for any run of blanks."""
    lines = [line[:2000] for line in text[:200_000].splitlines() if line.strip()][:_SAMPLE_LINES]
    if lines and (declared := re.fullmatch(r'"?sep=([^\w"])"?', lines[0])):
        return declared[1]
    if lines and lines[0].strip().lower() == "items":
        return ","  # a basket on each line, whatever stands between its items
    bare = [re.sub(r'"[^"]*"', "q", line).strip(" ") for line in lines if line[0] != "#"]
    counts = {mark: sum(mark in line for line in bare) for mark in _SEPARATORS}
    spaced = sum(len(line.split()) > 1 for line in bare)
    often = max(*counts.values(), spaced) / 2
    common = [mark for mark, count in counts.items() if count > often]
    if not common:
        return " " if spaced > often and spaced > 1 else max(",\t;", key=counts.__getitem__)
    if set(common) == {",", "，"}:
        return "，"
    # Commas that all stand inside numbers, as in `1,5;2,5`, separate nothing.
    inside = [not re.search(r"\D,|,\D|,\d+,|\.\d+,|,\d+\.|,$", line) for line in bare]
    if "," in common and sum(inside) > 0.8 * len(bare) and (len(common) > 1 or spaced > often):
        common = [mark for mark in common if mark != ","] or [" "]
    return max(common, key=lambda mark: max(Counter(line.count(mark) for line in bare).values()))


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def sheets_of(data: bytes, most: int = limits.MAX_ROWS) -> dict[str, list[list[Cell]]]:
    """The visible sheets. A formula gives its saved value, and an error an empty cell."""
    import zipfile
    import zlib

    import python_calamine as calamine

    try:
        if data.startswith(_ZIP):
            limits.check_workbook(zipfile.ZipFile(io.BytesIO(data)), most)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {}
        for about in book.sheets_metadata:
            visible = about.visible == calamine.SheetVisibleEnum.Visible
            if visible and about.typ == calamine.SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                last_row, last_column = sheet.end or (0, 0)
                if last_row * last_column > limits.MAX_CELLS:
                    raise InputError("input.error.workbook_too_large")
                sheets[about.name] = [
                    [c if type(c) is float and c == c else cell_of(c) for c in row]
                    for row in sheet.to_python(skip_empty_area=False)
                ]
    except calamine.PasswordError:
        raise InputError("input.error.password") from None
    except InputError:
        raise
    except (
        calamine.CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        RuntimeError,
        ValueError,
    ):
        raise InputError("input.error.not_workbook") from None
    return sheets
