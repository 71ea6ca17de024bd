"""Text goes into a CSV or a workbook as text, and is never run as a formula."""

import re
import unicodedata
from typing import Any

from tracer.renderers.document import printable

# Text that has an apostrophe already gains another, so that taking one off gives it back.
_FORMULA = re.compile(r"['\s]*[-=+@]")
_NEGATIVE = re.compile(r"-([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def put(sheet: Any, row: int, column: int, value: str | float, look: Any = None) -> None:
    """Into a worksheet of XlsxWriter's. Text stays text, though it starts with `=`."""
    if not isinstance(value, str):
        sheet.write_number(row, column, value, look)
    elif value:
        # XlsxWriter would take text within <r> and </r> for its own markup.
        sheet.write_string(row, column, printable(value) + " " * value.endswith("</r>"), look)
    else:
        sheet.write_blank(row, column, None, look)


def inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text. A negative number needs none."""
    text = printable(text)
    return f"'{text}" if _runs(text) and not _NEGATIVE.fullmatch(text) else text


def unguarded(text: str) -> str:
    """As it was before `inert`."""
    return text.removeprefix("'") if _runs(text) else text


def _runs(text: str) -> bool:
    return bool(_FORMULA.match(unicodedata.normalize("NFKC", text)))
