"""One written cell against the variants of a replay."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from tracer.core.data import NOISE
from tracer.core.events import Event, Index, Role, Shape
from tracer.marking.judging import conventions
from tracer.marking.judging.variants import Variant
from tracer.marking.observer import SEEN
from tracer.marking.reading.answers import Answer, Piece
from tracer.marking.reading.values import agrees, comparable, legal_values, sendable

_LARGEST = 1e50  # its square, and sums of those, stay finite

PieceKey = tuple[Answer, int]


@dataclass(eq=False)
class Judged:
    piece: Piece
    event: Event  # of the exact variant
    position: int  # of the event in the run
    written: Any = None  # None if it cannot be read
    accepted: bool = False
    by_rounding: bool = False  # a decision that only the student's rounded figures give
    legal: bool = False
    value: Any = None  # what was written, in the form of the event's cell
    causes: list[str] = field(default_factory=list)
    unrounded: Any = None  # what a known mistake gives, of which the value is a rounding
    convention: str = ""  # under which it was judged

    @property
    def key(self) -> PieceKey:
        return self.piece.answer, self.piece.number

    @property
    def expected(self) -> Any:
        return self.event.cell(self.piece.index)

    @property
    def distance(self) -> float:
        """How far from right, for a search to go by. Clusters may be partly right."""
        if self.event.shape != Shape.GROUPS or not self.written:
            return 1.0
        right = self.written & comparable(Shape.GROUPS, self.expected)
        return 1 - 0.5 * len(right) / len(self.written)


def equally_good(event: Event, index: Index) -> Sequence[Any]:
    return event.ties.get(index) or [event.cell(index)]


def right_in(variant: Variant, exact: Event, index: Index) -> Sequence[Any]:
    """Rounding may bring a point into a set, or take one out. It excuses no known mistake:
    2.24 is not beyond an eps of √5."""
    values = equally_good(variant.event, index)
    if exact.shape != Shape.MEMBERS or variant.event is exact or not exact.slips:
        return values
    tables = (replace(exact, value=table) for _, table in exact.slips())
    mistaken = {comparable(exact.shape, table.cell(index)) for table in tables}
    return [value for value in values if comparable(exact.shape, value) not in mistaken]


def judge(
    cell: Judged, readings: Sequence[Any], variants: Sequence[Variant], digits: int | None, n: int
) -> Judged:
    """Of several readings, one that is right counts; or else one that is legal."""
    event, index = cell.event, cell.piece.index
    for variant in variants:
        if not (event.numeric or variant.rounding.decides):
            continue
        for written in readings:
            for right in right_in(variant, event, index):
                if agrees(event.shape, written, right, digits):
                    cell.written, cell.accepted, cell.legal = written, True, True
                    cell.value = sendable(event.shape, written) if event.numeric else right
                    cell.by_rounding = variant.rounding.written and not event.numeric
                    return cell
    cell.written = readings[0] if readings else None
    for written in readings:
        if (value := _legal(event, written, n)) is not None:
            cell.written, cell.legal, cell.value = written, True, value
            break
    if cell.legal and event.shape == Shape.GROUPS and cell.written not in _as_read(event, cell):
        return judge(cell, _as_read(event, cell), variants, digits, n)
    cell.accepted = cell.legal and event.role == Role.FREE
    return cell


def judge_under(convention: str, cell: Judged, variants: Sequence[Variant]) -> Judged:
    """A cell that was written another way. The run goes on with what that stands for."""
    event, index = cell.event, cell.piece.index
    table = conventions.table_under(convention, event)
    if table is None or cell.written is None or not event.numeric:
        return cell
    cell.convention = convention
    cell.accepted = any(
        conventions.fits(convention, v.event, index, cell.written) for v in variants
    )
    if convention == conventions.TRUNCATED:
        return cell
    cell.value = event.cell(index)
    if not cell.accepted:
        cell.event = replace(event, value=table)
        if convention == conventions.SQUARED and cell.legal:
            cell.value = math.sqrt(abs(cell.written.value))
    return cell


def _as_read(event: Event, cell: Judged) -> list[Any]:
    """A pair to merge may be written as the cluster that it makes."""
    return [comparable(event.shape, cell.value)]


def _legal(event: Event, written: Any, n: int) -> Any:
    """The value to go on with, if the algorithm can."""
    shape, value = event.shape, sendable(event.shape, written)
    if event.numeric or shape == Shape.COUNT:
        low, high = event.bounds
        numbers = np.ravel(np.asarray(value, dtype=float)).tolist()
        most = 1e15 if shape == Shape.COUNT else _LARGEST
        sound = all(math.isfinite(x) and low <= x <= high and abs(x) < most for x in numbers)
        if not sound or event.numeric:
            return value if sound else None
    if (legal := legal_values(event)) is None:
        if shape == Shape.GROUPS and sum(map(len, written)) > len(frozenset().union(*written)):
            return None
        return None if shape == Shape.CLUSTER and not (value == NOISE or 0 < value <= n) else value
    if shape == Shape.MEMBERS:
        return value if written <= comparable(shape, legal) else None
    same = [option for option in legal if comparable(shape, option) == written]
    if not same and shape == Shape.GROUPS and len(written) == 1:
        same = [o for o in legal if {frozenset().union(*comparable(shape, o))} == written]
        return same[0] if len(same) == 1 else None
    return same[0] if same else None


def remark_on(cell: Judged) -> str | None:
    """What is amiss with the form of a wrong answer, if anything is."""
    if cell.event.numeric:
        written = cell.written if cell.event.shape == Shape.VECTOR else (cell.written,)
        pairs = zip(written, comparable(Shape.VECTOR, cell.expected), strict=True)
        if all(
            f.agrees(x) or (f.decimals is not None and f.rounds(x, f.decimals)) for f, x in pairs
        ):
            return "coarse"
    return None if cell.legal or cell.event.name.startswith(SEEN) else "illegal"
