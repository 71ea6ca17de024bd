"""What stands round a slide's body, and the title slide."""

import math
from collections.abc import Sequence

from tracer.renderers.layout.pen import LEFT, RIGHT
from tracer.renderers.pptx import shapes
from tracer.renderers.pptx.master import Master, Slot
from tracer.renderers.pptx.words import (
    BODY,
    LEADING,
    RoomyPen,
    Type,
    paragraph,
    placed_text,
    text_box,
)

_FOOT = 12  # points
_NUMBER = "{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}"


def margins(heading: str, example: str, number: int, master: Master, type: Type) -> list[str]:
    muted = type.pen.theme.muted
    name = type.run(type.pen.shorten(example, master.footer.rect.w * 1.8, _FOOT), _FOOT, muted)
    field = f'<a:fld id="{_NUMBER}" type="slidenum">{type.face(_FOOT, muted)}<a:t>{number}</a:t>'
    return [
        _title(heading, master.title, 28, type),
        _foot("Footer", master.footer, name, LEFT),
        _foot("Slide Number", master.number, field + "</a:fld>", RIGHT),
    ]


def _title(text: str, slot: Slot, largest: float, type: Type) -> str:
    ems = RoomyPen(type.pen.theme, type.pen.lang).width(text or " ", 1, "bold")
    size = max(min(largest, (slot.rect.w - 15) * 0.96 / ems), BODY)
    words = placed_text([paragraph(type.run(text, size, style="bold"))])
    return shapes.shape("Title", "", words, slot.role)


def _foot(name: str, slot: Slot, runs: str, align: float) -> str:
    if slot.role:
        return shapes.shape(name, "", placed_text([paragraph(runs)]), slot.role)
    return shapes.panel(name, slot.rect, None, text_box([paragraph(runs, align)]))


def opening(
    title: str, contents: Sequence[str], short: str, master: Master, type: Type
) -> list[str]:
    """The contents are listed where there is room for them, and otherwise `short` is said."""
    made = [_title(title, master.cover_title, 44, type)]
    if slot := master.subtitle:
        columns = math.ceil(len(contents) / max(slot.rect.h // (BODY * 1.5), 1))
        room = slot.rect.w / columns - 16
        if columns > 2 or any(type.pen.width(line, BODY) > room for line in contents):
            contents, columns = [short], 1
        size, muted = (BODY if len(contents) > 1 else 24), type.pen.theme.muted
        lines = (paragraph(type.run(line, size, muted), pitch=size * LEADING) for line in contents)
        made.append(shapes.shape("Subtitle", "", placed_text(lines, columns), slot.role))
    return made
