"""A slide's working, as Office equations that flow like words."""

from collections.abc import Sequence
from typing import NamedTuple

from tracer.pages import Formula, Frac, Root, plain
from tracer.renderers import omml
from tracer.renderers.layout.formula import Block, broken, typeset
from tracer.renderers.layout.items import Rect
from tracer.renderers.layout.pen import LEFT, Pen
from tracer.renderers.pptx import shapes
from tracer.renderers.pptx.drawing import Drawing
from tracer.renderers.pptx.words import BODY, Type, paragraph, text_box

_BETWEEN, _PADDING = 1.5, 0.5  # ems
_COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"
_EQUATIONS = "http://schemas.microsoft.com/office/drawing/2010/main"


class Line(NamedTuple):
    whole: Formula
    part: Formula
    rect: Rect  # from the corner of the working


def flow(formulas: Sequence[Formula], width: float, pen: Pen) -> list[Line]:
    """A long formula is broken, and short ones stand side by side."""
    rows: list[list[tuple[Formula, Formula, float]]] = []
    x = width
    for whole in formulas:
        parts = broken(whole, width / BODY, pen)
        for part in parts:
            w = typeset(part, pen).width * BODY
            if x + w > width or len(parts) > 1:
                rows.append([])
                x = 0
            rows[-1].append((whole, part, x))
            x = width if len(parts) > 1 else x + w + _BETWEEN * BODY
    lines, y = [], 0.0
    for row in rows:
        blocks = [typeset(part, pen) for _, part, _ in row]
        heights = [(_ems(block) + _PADDING) * BODY for block in blocks]
        for (whole, part, x), block, h in zip(row, blocks, heights, strict=True):
            lines.append(
                Line(whole, part, Rect(x, y + (max(heights) - h) / 2, block.width * BODY, h))
            )
        y += max(heights)
    return lines


def _ems(block: Block) -> float:
    """Office sets the parts of a fraction larger than we do."""
    return (block.up + block.down) * (1.12 if block.down > 0.5 else 1)


def height(lines: Sequence[Line]) -> float:
    return max((line.rect.bottom for line in lines), default=0)


def damage(lines: Sequence[Line]) -> int:
    """How many breaks there are. A root or fraction set in a line counts as three."""
    wholes = {line.whole for line in lines}
    flattened = sum(map(_stacks, wholes)) - sum(_stacks(line.part) for line in lines)
    return len(lines) - len(wholes) + 3 * flattened


def _stacks(formula: Formula) -> int:
    match formula:
        case Root(body):
            return 1 + _stacks(body)
        case Frac(above, below):
            return 1 + _stacks((above, below))
    return sum(map(_stacks, formula)) if isinstance(formula, tuple) else 0


def equation(name: str, formula: Formula, rect: Rect, type: Type) -> str:
    """A reader that has no equations shows the same formula, set in text and lines."""
    maths = f"<a14:m>{omml.display(formula, type.face(BODY, font='Cambria Math'))}</a14:m>"
    # LibreOffice stretches an equation to its frame, and would make the lines touch.
    look = shapes.place(rect.inset(top=2, bottom=2)) + shapes.RECTANGLE + shapes.NO_FILL
    text = text_box([paragraph(maths, LEFT)], wrap=False)
    block, drawing = typeset(formula, type.pen), Drawing(type, rect)
    items = block.items(0, (rect.h + (block.up - block.down) * BODY) / 2, BODY, type.pen.theme.ink)
    drawn = (xml for item in items for _, xml in drawing.draw(item, "rules"))
    alt = plain(formula)
    # LibreOffice sets equations in black. It knows them by the usual prefix alone, so under
    # another it shows the stand-in.
    prefixes = ["a14", "maths"][: 1 + type.pen.theme.dark]
    spaces = " ".join(f'xmlns:{prefix}="{_EQUATIONS}"' for prefix in prefixes)
    return (
        f'<mc:AlternateContent xmlns:mc="{_COMPATIBILITY}">'
        f'<mc:Choice {spaces} Requires="{prefixes[-1]}">{shapes.shape(name, look, text, alt=alt)}'
        f"</mc:Choice><mc:Fallback>{shapes.group(name, rect, drawn, alt)}</mc:Fallback>"
        "</mc:AlternateContent>"
    )
