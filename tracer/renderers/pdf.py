"""Slides as a PDF: a vector page for each page, with text that can be searched."""

from collections.abc import Sequence
from pathlib import Path

from tracer.pages import Walkthrough
from tracer.renderers.layout.items import DPI, SHARPNESS, Box, Layer, Rect
from tracer.renderers.layout.page import each_page
from tracer.renderers.look import Look
from tracer.renderers.paint.crop import kept
from tracer.renderers.paint.vector import Document

_SHARP_PAGES = 20  # beyond this, sharper bitmaps would make the file too large


def write(decks: Sequence[Walkthrough], path: Path, look: Look) -> None:
    sharpness = SHARPNESS if sum(len(deck.pages) for deck in decks) <= _SHARP_PAGES else 1
    document, part = Document(decks[0].title), kept(each_page(decks, look), look)
    for layout, index in each_page(decks, look, sharpness):
        paper = Layer("paper", [Box(layout.sheet, layout.pen.theme.paper)])
        layers = [paper, *layout.layers(index)]
        sheet = Rect(*(side / layout.scale for side in part))
        document.add_page(layers, sheet, layout.scale * 72 / DPI, layout.pen.lang)
    path.write_bytes(document.finished())
