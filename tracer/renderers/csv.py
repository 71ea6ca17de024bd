"""The tables as a CSV that Excel opens rightly."""

import csv
from collections.abc import Sequence
from pathlib import Path

from tracer.pages import Cell, Walkthrough, listings
from tracer.renderers.document import spelled_rows
from tracer.renderers.look import Look
from tracer.renderers.rows import rows
from tracer.renderers.spreadsheet import inert


def write(decks: Sequence[Walkthrough], path: Path, look: Look) -> None:
    # Without the byte-order mark, Excel reads the file in the system's code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        for deck in decks:
            writer.writerows(map(_field, row.cells) for row in rows(deck))
            for listing in listings(deck.pages):
                writer.writerows([[], [inert(listing.title)], map(inert, listing.head)])
                writer.writerows(spelled_rows(listing, inert))


def _field(cell: Cell) -> str:
    return inert(cell.full_text) if cell.value is None else f"{cell.value + 0.0:.15g}"
