"""A walkthrough in reading order, for the formats that are read rather than projected."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tracer.locales import Voice
from tracer.pages import Formula, Listing, Table, Walkthrough, sections, sets
from tracer.renderers.look import Look


class Heading(NamedTuple):
    text: str
    level: int


class Paragraph(NamedTuple):
    text: str
    small: bool = False


class Working(NamedTuple):
    lines: tuple[Formula, ...]


class Code(NamedTuple):
    lines: tuple[str, ...]


Block = Heading | Paragraph | Working | Code | Table


def blocks(deck: Walkthrough, look: Look) -> Iterator[Block]:
    """Each section's tables once, filled in, and then what its pages said. A note stands once."""
    say, noted = Voice(deck.lang), {""}
    yield Heading(deck.title, 1)
    if deck.caption != deck.title:
        yield Paragraph(deck.caption, small=True)
    if look.pseudocode and deck.stages:
        yield Code(tuple(stage.code for stage in deck.stages))
    for section in sections(deck.pages):
        yield Heading(section.heading, 2)
        for table in section.tables:
            yield _within_lines(table)
            if table.left_out:
                yield Paragraph(say("note.rows_left_out", n=table.left_out), small=True)
        for page in section.pages if look.show != "table" else ():
            yield Paragraph(page.narration)
            if page.formulas:
                yield Working(tuple(page.formulas))
        for note in (page.note for page in section.pages):
            if note not in noted:
                noted.add(note)
                yield Paragraph(note, small=True)


def _within_lines(table: Table) -> Table:
    """A printed row is one line, so it cannot hold every set whole."""
    rows = [
        [replace(c, text=sets.cut(c.text, sets.LINE)) if "{" in c.text else c for c in row]
        for row in table.rows
    ]
    return replace(table, rows=rows)


def numeric_columns(table: Table) -> list[bool]:
    """Which columns hold numbers, and so are set flush right."""
    return [any(row[j].value is not None for row in table.rows) for j in range(len(table.head))]


def spelled_rows(listing: Listing, safe: Callable[[str], str]) -> Iterator[tuple[str, ...]]:
    """With text made safe, and each number in the fewest digits that give it back."""
    columns = (
        (safe(x) if isinstance(x, str) else repr(x).removesuffix(".0") for x in column)
        for column in listing.columns
    )
    return zip(*columns, strict=True)


def printable(text: str) -> str:
    """With a space for each character that could steer a terminal or break a line."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
