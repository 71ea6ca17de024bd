"""Formulas set as boxes, in ems. Any font may stand in them, so Chinese names can."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from tracer.pages import Formula, Frac, Root, Sub, Sup, Var
from tracer.pages.formula import flat
from tracer.renderers.layout.items import Item, Shape, Text
from tracer.renderers.layout.pen import UNBROKEN, Pen

Stroke = list[tuple[float, float]]
_AXIS = 0.32  # the height of a minus sign, and so of a fraction's bar


@dataclass
class Block:
    """Set material. It starts at 0 on the baseline, and y runs down."""

    width: float = 0
    up: float = 0.78
    down: float = 0.22
    texts: list[Text] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)

    def put(self, other: "Block", x: float, y: float = 0, scale: float = 1) -> None:
        for text in other.texts:
            self.texts.append(
                text._replace(x=x + text.x * scale, y=y + text.y * scale, size=text.size * scale)
            )
        self.strokes += [[(x + a * scale, y + b * scale) for a, b in s] for s in other.strokes]
        self.width = max(self.width, x + other.width * scale)
        self.up = max(self.up, other.up * scale - y)
        self.down = max(self.down, other.down * scale + y)

    def items(self, x: float, baseline: float, size: float, color: str) -> list[Item]:
        placed = Block()
        placed.put(self, x, baseline, size)
        items: list[Item] = [text._replace(color=color) for text in placed.texts]
        if placed.strokes:
            items.append(Shape([np.array(s) for s in placed.strokes], color, size / 16))
        return items


def lines(formula: Formula, room: float, pen: Pen) -> list[Block]:
    return [typeset(line, pen) for line in broken(formula, room, pen)]


def broken(formula: Formula, room: float, pen: Pen) -> list[Formula]:
    """The formula on as many lines as it needs, broken before a relation where it can be."""
    if typeset(formula, pen).width <= room:
        return [formula]
    rows: list[list[tuple[Formula, float]]] = [[]]
    for atom in _atoms(formula, room, pen):
        width, row = _row([atom], pen).width, rows[-1]
        if row and not isinstance(atom, Sub | Sup) and sum(w for _, w in row) + width > room:
            # A sign goes with what follows it, however wide that is.
            cut = _cut(row, max(room * 0.6 - width, min(room - width, 1.5)))
            rows[-1:] = [row[:cut], row[cut:]]
        rows[-1].append((atom, width))
    return [tuple(atom for atom, _ in row) for row in rows]


@lru_cache(64)
def typeset(formula: Formula, pen: Pen) -> Block:
    return _block((formula,), pen)


def _cut(row: Sequence[tuple[Formula, float]], room: float) -> int:
    """Before the last relation, or else term, that sends no more than `room` to the next line."""
    for signs in (("= ", "≈ "), ("+ ", "− ")):
        for i in range(len(row) - 1, 0, -1):
            if row[i][0] in signs and sum(w for _, w in row[i:]) <= room:
                return i
    return len(row)


def _atoms(formula: Formula, room: float, pen: Pen) -> Iterator[Formula]:
    """Pieces to break between. A root or fraction too wide for a line is written with brackets."""
    for part in flat(formula):
        if isinstance(part, str):
            for word in UNBROKEN.findall(part):
                yield from pen.wrap(word, room) if pen.width(word) > room else [word]
        elif isinstance(part, Root) and _row([part], pen).width > room:
            yield from _atoms(("√(", part.body, ")"), room, pen)
        elif isinstance(part, Frac) and _row([part], pen).width > room:
            yield from _atoms(("(", part.above, ") / (", part.below, ")"), room, pen)
        else:
            yield part


@dataclass(frozen=True)
class _Bracket:
    opens: bool


def _with_tall_brackets(parts: Sequence[Formula | _Bracket]) -> Sequence[Formula | _Bracket]:
    """Brackets round a fraction grow to hold it."""
    if not any(isinstance(part, Frac) for part in parts):
        return parts
    pieces: list[Formula | _Bracket] = []
    opened: list[int] = []
    for part in parts:
        for piece in filter(None, re.split("([()])", part)) if isinstance(part, str) else [part]:
            pieces.append(piece)
            if piece == "(":
                opened.append(len(pieces) - 1)
            elif piece == ")" and opened:
                start = opened.pop()
                if any(isinstance(inner, Frac) for inner in pieces[start:]):
                    pieces[start], pieces[-1] = _Bracket(opens=True), _Bracket(opens=False)
    return pieces


def _row(parts: Sequence[Formula | _Bracket], pen: Pen) -> Block:
    row, script_x, base_up = Block(), 0.0, 0.78
    parts = _with_tall_brackets(parts)
    for before, part in zip([None, *parts], parts, strict=False):
        if isinstance(part, Sub | Sup):
            stacked = isinstance(before, Sub | Sup) and type(before) is not type(part)
            script_x = script_x if stacked else row.width + 0.03
            y = 0.2 if isinstance(part, Sub) else 0.4 - base_up
            row.put(_block(part.body, pen), script_x, y, 0.7)
        elif isinstance(part, str) and isinstance(before, str):
            # One text, so that a search of a PDF finds it whole.
            row.texts[-1] = row.texts[-1]._replace(text=row.texts[-1].text + part)
            row.width += pen.width(part)
        else:
            block = _block(part, pen)
            row.put(block, row.width)
            base_up = block.up
    return row


def _block(formula: Formula | _Bracket, pen: Pen) -> Block:
    match formula:
        case _Bracket(opens):
            bow = [(0.1 + 0.24 * t * t, t * 0.95 - _AXIS) for t in np.linspace(-1, 1, 13).tolist()]
            return Block(0.42, 1.2, 0.65, strokes=[[(x if opens else 0.42 - x, y) for x, y in bow]])
        case str():
            return Block(pen.width(formula), texts=[Text(0, 0, formula, 1, "")])
        case Var(text):
            width = pen.width(text, style="italic") + 0.04
            return Block(width, texts=[Text(0, 0, text, 1, "", "italic")])
        case Root(body):
            return _root(_block(body, pen))
        case Frac(above, below):
            return _fraction(_block(above, pen), _block(below, pen))
    return _row(list(flat(formula)), pen)


def _root(body: Block) -> Block:
    top, foot, end = -body.up - 0.16, body.down - 0.08, body.width + 0.8
    sign = [(0.05, foot - 0.46), (0.2, foot - 0.55), (0.4, foot), (0.64, top), (end, top)]
    root = Block(end + 0.08, 0.05 - top, strokes=[sign])
    root.put(body, 0.72)
    return root


def _fraction(above: Block, below: Block, scale: float = 0.86) -> Block:
    width = max(above.width, below.width) * scale + 0.4
    block = Block(width, strokes=[[(0.08, -_AXIS), (width - 0.08, -_AXIS)]])
    block.put(above, (width - above.width * scale) / 2, -_AXIS - 0.1 - above.down * scale, scale)
    block.put(below, (width - below.width * scale) / 2, -_AXIS + 0.16 + below.up * scale, scale)
    return block
