"""A walkthrough's tables one below another, as the rows of a spreadsheet."""

from collections.abc import Iterator
from typing import NamedTuple

from tracer.locales import Voice
from tracer.pages import Cell, Walkthrough, sections


class Row(NamedTuple):
    kind: str  # title, heading, head, body or note
    cells: list[Cell]


def rows(deck: Walkthrough) -> Iterator[Row]:
    yield Row("title", [Cell(deck.title)])
    for section in sections(deck.pages):
        for table in section.tables:
            yield Row("note", [])
            yield Row("heading", [Cell(" · ".join(filter(None, [section.heading, table.title])))])
            yield Row("head", list(table.head))
            yield from (Row("body", list(row)) for row in table.rows if any(c.text for c in row))
            if table.left_out:
                yield Row("note", [Cell(Voice(deck.lang)("note.rows_left_out", n=table.left_out))])
