"""Word documents, with tables and equations that Word edits as its own."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

from tracer.pages import Formula, Table, Walkthrough
from tracer.pages.sheet import Grid
from tracer.renderers import omml
from tracer.renderers.document import Code, Heading, Paragraph, Working
from tracer.renderers.docx import package, tables
from tracer.renderers.docx.text import TAB, WIDTH, paragraph, run, xml_text
from tracer.renderers.layout.formula import broken
from tracer.renderers.layout.pen import Pen
from tracer.renderers.look import Look
from tracer.renderers.printed import (
    Abreast,
    Figure,
    Item,
    Lead,
    NewPage,
    Printed,
    Ruled,
    illustrated,
)

_EMU = 635  # to a twentieth of a point
_ACROSS, _SCALE = 1800, 1.8  # the pixels that span the page, and those to a unit of layout
_EMS = 40  # of a line, in LibreOffice's type for equations, which is larger than Word's
_MATHS = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'


def write(decks: Sequence[Walkthrough], path: Path, look: Look) -> None:
    document = (block for deck in decks for block in illustrated(deck, look))
    write_document(document, path, look, decks[0].lang)


def write_document(document: Iterable[Printed], path: Path, look: Look, lang: str) -> None:
    body = _Body(look, lang)
    package.write(path, "".join(map(body.block, document)), body.pictures, look, lang)


def _size(figure: Figure) -> tuple[int, int]:
    height = (560 if figure.plots[0].equal else 430) if figure.small else 720
    if len(figure.plots) == 1:
        return _ACROSS * 3 // 5, height
    return _ACROSS, height if len(figure.plots) <= 3 else 1000


def _rejoined(line: Formula) -> Formula:
    """A broken line comes word by word, and its spaces would stand beside Office's own."""
    if not isinstance(line, tuple):
        return line
    runs = groupby(line, key=lambda part: isinstance(part, str))
    return tuple("".join(map(str, own)) if words else tuple(own) for words, own in runs)


class _Body:
    def __init__(self, look: Look, lang: str) -> None:
        self.look, self.lang = look, lang
        self.pictures: list[bytes] = []

    def block(self, block: Printed) -> str:
        match block:
            case Heading(text, level):
                return paragraph(run(text), f"Heading{level}")
            case NewPage(text, level):
                return paragraph(run(text), f"Heading{level}", "<w:pageBreakBefore/>")
            case Paragraph(text, small):
                return paragraph(run(text), "Note" if small else "BodyText") if text else ""
            case Lead(opening, text, kept):
                words = run(opening, bold=True) + "".join(map(self._inline, text))
                return paragraph(words, "BodyText", "<w:keepNext/>" * kept)
            case Item(number, text, marks):
                marks = marks.replace(" ", "\u00a0")
                return paragraph(run(number) + TAB + run(text) + TAB + run(marks), "Part")
            case Working(lines):
                return "".join(paragraph(omml.display(line, _MATHS), "Working") for line in lines)
            case Code(lines):
                return "".join(paragraph(run(line), "Note") for line in lines)
            case Figure():
                return paragraph(self._picture(block), "Figure")
            case Grid():
                return tables.to_fill(block, self.look.palette)
            case Abreast(ruled):
                return tables.abreast(ruled, self.look.palette)
            case Ruled():
                return tables.Fitted(block).xml(self.look.palette)
            case Table():
                return tables.table(block, self.look.palette)

    def _inline(self, piece: Formula) -> str:
        """Word breaks no line within a root or brackets, and LibreOffice none in an equation."""
        if isinstance(piece, str):
            return run(piece)
        lines = broken(piece, _EMS, Pen(self.look.palette, self.lang))
        return run(" ").join(omml.equation(_rejoined(line), _MATHS) for line in lines)

    def _picture(self, figure: Figure) -> str:
        from tracer.renderers.paint.alone import plots_pngs

        size = _size(figure)
        self.pictures += plots_pngs([figure.plots], size, Pen(self.look.palette, self.lang, _SCALE))
        n = len(self.pictures)
        width, height = (side * WIDTH * _EMU // _ACROSS for side in size)
        extent = f'cx="{width}" cy="{height}"'
        titles = (title for p in figure.plots for title in (p.title, p.x.title, p.y.title))
        about = xml_text(", ".join(filter(None, titles)))
        names = f'id="{n}" name="Figure {n}" descr="{about}"'
        return (
            f"<w:r><w:drawing><wp:inline>"
            f"<wp:extent {extent}/><wp:docPr {names}/><a:graphic>"
            f'<a:graphicData uri="{package.DRAWING}/picture"><pic:pic>'
            f"<pic:nvPicPr><pic:cNvPr {names}/><pic:cNvPicPr/></pic:nvPicPr>"
            f'<pic:blipFill><a:blip r:embed="image{n}"/><a:stretch><a:fillRect/></a:stretch>'
            f'</pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {extent}/></a:xfrm>'
            '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic>'
            "</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
        )
