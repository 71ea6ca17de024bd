"""Plain text, in aligned columns. A terminal shows the same runs of text in colour."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tracer.pages import Cell, Table, Walkthrough, plain
from tracer.renderers.document import (
    Block,
    Code,
    Heading,
    Paragraph,
    Working,
    blocks,
    numeric_columns,
    printable,
)
from tracer.renderers.look import Look

Spell = Callable[[str], str]
# Unicode's compatibility form of each is the same character on the line.
RAISED, LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵈᵉⁱʲᵏᵐⁿᵖᵗᵀ", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₘₙₚₜ"


def on_the_line(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-")


class Span(NamedTuple):
    text: str
    cluster: int = 0
    strong: bool = False
    muted: bool = False


def write(decks: Sequence[Walkthrough], path: Path, look: Look) -> None:
    path.write_text(as_text(block for deck in decks for block in blocks(deck, look)), "utf-8")


def as_text(document: Iterable[Block]) -> str:
    return "".join(run.text for run in runs(document))


def runs(document: Iterable[Block], spell: Spell = str) -> Iterator[Span]:
    """`spell` rewrites text before it is measured, so columns line up after it."""

    def clean(text: str) -> str:
        return spell(printable(text))

    gap = ""
    for block in document:
        match block:
            case Heading(text, level):
                rule = ("=" if level == 1 else "-") * min(width(clean(text)), 100)
                yield Span(f"{gap}{clean(text)}\n{rule}\n", strong=True)
            case Paragraph(text, small):
                yield Span(clean(text) + "\n", muted=small)
            case Working(lines) | Code(lines):
                yield Span("".join(f"    {clean(plain(line))}\n" for line in lines))
            case Table():
                yield from _table(block, clean)
        gap = "" if isinstance(block, Table) else "\n"


def width(text: str) -> int:
    """In a terminal's cells, of which a Chinese character takes two."""
    if text.isascii():
        return len(text)
    spacing = (c for c in text if not unicodedata.combining(c))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in spacing)


def _table(table: Table, clean: Spell) -> Iterator[Span]:
    lines = [table.head, *table.rows]
    texts = [[clean(cell.full_text) for cell in line] for line in lines]
    widths = [max(map(width, column)) for column in zip(*texts, strict=True)]
    right = numeric_columns(table)

    def line(cells: Sequence[Cell], words: Sequence[str]) -> Iterator[Span]:
        space = ""
        for cell, text, room, flush in zip(cells, words, widths, right, strict=True):
            before, after = (" " * (room - width(text)), "")[:: 1 if flush else -1]
            space += "  " + before
            if text:
                yield Span(space + text, cell.cluster, cell.strong, cell.muted)
                space = ""
            space += after
        yield Span("\n")

    if table.title:
        yield Span(f"  {clean(table.title)}\n", strong=True)
    yield from line(table.head, texts[0])
    yield Span("".join("  " + "-" * room for room in widths) + "\n", muted=True)
    for cells, words in zip(table.rows, texts[1:], strict=True):
        if any(words):
            yield from line(cells, words)
    yield Span("\n")
