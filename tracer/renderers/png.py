"""Pages as PNG pictures."""

from collections.abc import Sequence
from pathlib import Path

from tracer.pages import Walkthrough
from tracer.renderers.layout.items import Rect
from tracer.renderers.layout.page import Layout, each_page
from tracer.renderers.look import Look
from tracer.renderers.paint.crop import kept
from tracer.renderers.paint.raster import Canvas


def write(decks: Sequence[Walkthrough], path: Path, look: Look) -> None:
    """The final page."""
    page = Layout(decks[-1], look), decks[-1].final
    _save(*page, Canvas(look.size), kept([page], look), path)


def write_pages(decks: Sequence[Walkthrough], paths: Sequence[Path], look: Look) -> None:
    canvas, part = Canvas(look.size), kept(each_page(decks, look), look)
    for (layout, index), path in zip(each_page(decks, look), paths, strict=True):
        _save(layout, index, canvas, part, path)


def _save(layout: Layout, index: int, canvas: Canvas, part: Rect, path: Path) -> None:
    canvas.paint(layout.layers(index), layout.pen, layout.scale)
    canvas.image().crop((part.x, part.y, part.right, part.bottom)).save(
        path, "png", compress_level=3
    )
