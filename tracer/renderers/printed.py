"""What a printed document has beyond plain reading: figures, numbered parts and new pages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracer.pages import Cell, Formula, Plot, Walkthrough, sections
from tracer.pages.prose import without_flags
from tracer.pages.sheet import Grid
from tracer.renderers.document import Block, Heading, Paragraph, blocks
from tracer.renderers.look import Look

MOST_FIGURES = 8  # of one walkthrough


class Figure(NamedTuple):
    plots: Sequence[Plot]
    small: bool = False


class Item(NamedTuple):
    """A numbered part of a question."""

    number: str
    text: str
    marks: str


class Lead(NamedTuple):
    """A paragraph that opens in bold."""

    opening: str
    text: Sequence[Formula] = ()  # words, and equations in line with them
    kept: bool = False  # on the page of what follows


class Ruled(NamedTuple):
    """A table in which neighbours of one id are one cell."""

    head: Sequence[Sequence[Cell]]
    rows: Sequence[Sequence[Cell]]
    title: str = ""
    stubs: int = 1  # the columns that head the rows


class Abreast(NamedTuple):
    tables: Sequence[Ruled]


class NewPage(NamedTuple):
    """A heading at the top of a page."""

    text: str
    level: int


Printed = Block | Figure | Item | Lead | NewPage | Grid | Ruled | Abreast


def illustrated(deck: Walkthrough, look: Look) -> Iterator[Printed]:
    """A section's heading is followed by its last picture. Of many, the first and last are kept."""
    last = [section.pages[-1] for section in sections(deck.pages)]
    half = MOST_FIGURES // 2
    pictured = [*last[:half], *last[-half:]] if look.show != "table" else []
    pages = iter(last)
    for block in blocks(deck, look):
        if isinstance(block, Paragraph):
            block = block._replace(text=without_flags(block.text))
        yield block
        if isinstance(block, Heading) and block.level == 2:
            page = next(pages)
            if page in pictured and page.plots:
                yield Figure(page.plots)
