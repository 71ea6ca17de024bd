"""Pages as SVG pictures, in which text stays text."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.transforms import Bbox

from tracer.pages import Walkthrough
from tracer.renderers.layout.items import DPI, SHARPNESS, Rect
from tracer.renderers.layout.page import Layout, each_page
from tracer.renderers.look import Look
from tracer.renderers.paint.crop import kept
from tracer.renderers.paint.figure import draw, plain_style


def write(decks: Sequence[Walkthrough], path: Path, look: Look) -> None:
    """The final page."""
    deck = decks[-1]
    part = kept([(Layout(deck, look), deck.final)] if look.cropped else [], look)
    _save(Layout(deck, look, SHARPNESS), deck.final, part, path)


def write_pages(decks: Sequence[Walkthrough], paths: Sequence[Path], look: Look) -> None:
    part = kept(each_page(decks, look), look)
    for (layout, index), path in zip(each_page(decks, look, SHARPNESS), paths, strict=True):
        _save(layout, index, part, path)


def _save(layout: Layout, index: int, part: Rect, path: Path) -> None:
    up = layout.look.size[1] - part.bottom
    inches = Bbox.from_bounds(*(side / DPI for side in part._replace(y=up)))
    with plain_style():
        figure = draw(layout, index)
        figure.savefig(
            path,
            format="svg",
            dpi=DPI * SHARPNESS,
            metadata={"Date": None},
            bbox_inches=inches if layout.look.cropped else None,
        )
