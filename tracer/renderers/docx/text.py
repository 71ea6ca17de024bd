"""Paragraphs and runs. Lengths are twentieths of a point."""

import re
from xml.sax.saxutils import escape

from tracer.renderers.document import printable

PAGE, MARGIN = (11906, 16838), 1134  # A4, and 2 cm
WIDTH = PAGE[0] - 2 * MARGIN
TAB = "<w:r><w:tab/></w:r>"


def xml_text(text: str) -> str:
    """Word has a use for the no-break space and the Chinese one."""
    safe = re.sub("[^\u00a0\u3000]+", lambda found: printable(found[0]), text)
    return escape(safe, {'"': "&quot;"})


def run(text: str, bold: bool = False, color: str = "") -> str:
    face = ("<w:b/>" if bold else "") + (color and f'<w:color w:val="{color[1:]}"/>')
    words = f'<w:t xml:space="preserve">{xml_text(text)}</w:t>'
    return text and f"<w:r>{face and f'<w:rPr>{face}</w:rPr>'}{words}</w:r>"


def paragraph(runs: str, style: str, settings: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{settings}</w:pPr>{runs}</w:p>'
