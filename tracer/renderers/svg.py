"""Pages as SVG pictures, in which text stays text."""

from collections.abc import Sequence
from pathlib import Path

from tracer.pages import Walkthrough
from tracer.renderers.layout.items import DPI, SHARPNESS
from tracer.renderers.layout.page import Layout, each_page
from tracer.renderers.look import Look
from tracer.renderers.paint.figure import draw, plain_style


def write(decks: Sequence[Walkthrough], path: Path, look: Look) -> None:
    """The final page."""
    _save(Layout(decks[-1], look, SHARPNESS), decks[-1].final, path)


def write_pages(decks: Sequence[Walkthrough], paths: Sequence[Path], look: Look) -> None:
    for (layout, index), path in zip(each_page(decks, look, SHARPNESS), paths, strict=True):
        _save(layout, index, path)


def _save(layout: Layout, index: int, path: Path) -> None:
    with plain_style():
        figure = draw(layout, index)
        figure.savefig(path, format="svg", dpi=DPI * SHARPNESS, metadata={"Date": None})
