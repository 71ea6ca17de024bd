"""One pass through a problem, going on with a student's values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from tracer.core.errors import InputError
from tracer.core.events import Event, Index, Role, Shape
from tracer.marking.judging import causes
from tracer.marking.judging.cells import Judged, PieceKey, judge, judge_under, remark_on, right_in
from tracer.marking.judging.rounding import Rounding
from tracer.marking.judging.variants import Variant, overlaid
from tracer.marking.reading.answers import Answer, Piece, Script, exists, labels
from tracer.marking.reading.values import agrees, comparable, is_dash, legal_values
from tracer.problem.problem import Problem

MOST_SPARE_ROUNDS = 100
_MOST_OPTIONS = 200
_PLACES = (Shape.VECTOR, Shape.POINT)
# What arithmetic on nonsense may raise. The cells that the run then never reaches are strays.
_BREAKDOWN = (ArithmeticError, ValueError, LookupError)


class Follow(Enum):
    """Which of the student's values a replay goes on with."""

    KEY = "only the choices that the problem leaves open"
    RIGHT = "also their rounding, and the way they broke ties"
    ALL = "also their mistakes"


class Fork(NamedTuple):
    """Another right value for a cell that was left blank."""

    position: int
    id: str
    value: Any


class Step(NamedTuple):
    event: Event
    spare: bool  # in a round after the run could have stopped


@dataclass(eq=False)
class Replay:
    problem: Problem
    script: Script
    roundings: Sequence[Rounding]
    follow: Follow = Follow.RIGHT
    choices: Mapping[str, Any] = field(default_factory=dict)  # the forks taken, by cell
    go_on: bool = True  # past the end, for as many rounds as the student did
    excused: Mapping[PieceKey, Judged] = field(default_factory=dict)  # right in another replay
    supposed: Mapping[str, Any] = field(default_factory=dict)  # wrong values for blank cells
    explain: bool = False
    give_up: bool = False  # at the first cell that is not accepted

    def __post_init__(self) -> None:
        self.cells: dict[PieceKey, Judged] = {}
        self.steps: list[Step] = []
        self.unclear: dict[PieceKey, Judged] = {}  # not read for sure, and so left blank
        self.forks: list[Fork] = []
        self.met: set[Answer] = set()  # the answers whose tables came up
        self.positions: dict[Answer, int] = {}
        self.decided: dict[str, Any] = {}  # every decision outside spare rounds, by table
        self.overrun: list[tuple[int, Event]] = []  # the stops that the student went past
        self.guessed: list[tuple[int, Event]] = []  # open choices that the student left blank
        self.taken: dict[int, Event] = {}  # the open choices as they were made, by position
        self.departed = False  # from the key, at a tie
        self.work = 0
        self.broke: Exception | None = None
        names = dict.fromkeys(answer.name for answer in self.script.answers)
        self.variants = [Variant(self.problem, rounding, names) for rounding in self.roundings]
        self.exact = self.variants[0]
        with np.errstate(all="ignore"):
            self._play()

    def _play(self) -> None:
        self.variants = [variant for variant in self.variants if variant.send(None, first=True)]
        while self.variants and self.variants[0] is self.exact:
            event = self.exact.event
            self.variants = [variant for variant in self.variants if variant.in_step(event)]
            self.work += len(self.variants) * (1 + self.problem.data.n // 100)
            cells = self._judged(event)
            if self.give_up and not all(cell.accepted for cell in cells):
                return
            self.steps.append(Step(event, self._is_spare(event)))
            fed = {cell.piece.index: cell for cell in reversed(cells) if self._follows(cell)}
            tables = self._numbers(event, fed) if event.numeric else self._decision(event, fed)
            if event.role == Role.FREE:
                self.taken[len(self.steps) - 1] = replace(event, value=tables[0])
            sent = zip(self.variants, tables, strict=True)
            self.variants = [variant for variant, table in sent if self._send(variant, table)]

    def _send(self, variant: Variant, table: Any) -> bool:
        try:
            return variant.send(table)
        except _BREAKDOWN as error:
            if variant is self.exact:
                # With no mistake of the student's behind it, the fault is the problem's or ours.
                misled = any(not cell.accepted for cell in self.cells.values())
                if not (self.supposed or (self.cells if isinstance(error, InputError) else misled)):
                    raise
                self.broke = error
            return False

    def _judged(self, event: Event) -> list[Judged]:
        digits, position = self.problem.options["digits"], len(self.steps)

        def judged(piece: Piece) -> Judged:
            readings = self.script.readings(event, piece)
            cell = Judged(piece, event, position)
            cell = judge(cell, readings, self.variants, digits, self.problem.data.n)
            convention = piece.answer.convention
            return judge_under(convention, cell, self.variants) if convention else cell

        for answer in self.script.at(event):
            self.met.add(answer)
            self.positions[answer] = position
        every = map(judged, self.script.pieces(event, lambda piece: judged(piece).accepted))
        # What is written where the table has no cell, such as a 0 on the diagonal, may be right.
        cells = [
            cell
            for cell in every
            if cell.accepted or (exists(event, cell.piece.index) and not is_dash(cell.piece.raw))
        ]
        self.unclear |= {cell.key: cell for cell in cells if self._is_unclear(cell)}
        cells = [cell for cell in cells if cell.key not in self.unclear]
        self.cells |= {cell.key: cell for cell in cells}
        missed = [cell for cell in cells if not cell.accepted and cell.event is event]
        # Only a near miss can come of rounding, which spares a search most of the slips.
        if missed and (self.explain or any(map(_near, missed))):
            events = [variant.event for variant in self.variants if variant.rounding.decides]
            slips = causes.borne_out(causes.declared(events), cells)
            for cell in missed:
                cell.causes = causes.explaining(events, slips, cell.piece.index, cell.written)
                cell.accepted = causes.ONLY_ROUNDING in cell.causes and _near(cell)
                cell.causes = [cause for cause in cell.causes if cause != causes.ONLY_ROUNDING]
                cell.unrounded = causes.unrounded(slips, cell.piece.index, cell.written)
        return cells

    def _is_unclear(self, cell: Judged) -> bool:
        if cell.written is None or cell.accepted or not cell.piece.answer.trimmed:
            return cell.written is None
        return self.script.reader.is_unclear(cell.event, cell.piece.raw, cell.expected)

    def _follows(self, cell: Judged) -> bool:
        if not exists(cell.event, cell.piece.index):
            return False
        if self.follow == Follow.KEY:
            return cell.accepted and cell.event.role == Role.FREE
        return cell.accepted or (cell.legal and self.follow == Follow.ALL)

    def _numbers(self, event: Event, fed: Mapping[Index, Judged]) -> list[Any]:
        """The exact variant takes over only what is no rounding of its own value."""
        written = {index: cell.value for index, cell in fed.items()}
        exact = {}
        for index, cell in fed.items():
            if event.role == Role.FREE:
                exact[index] = _unrounded(cell)
            elif not cell.accepted:
                excuse = self.excused.get(cell.key)
                meant = cell.value if cell.unrounded is None else cell.unrounded
                exact[index] = excuse.expected if excuse else meant
        chosen = self._choose(event, written | exact) if event.role == Role.FREE else {}
        for id in (id for id in self.supposed if id.startswith(event.id())):
            chosen |= {i: self.supposed[id] for i in event.indices() if event.id(*i) == id}
        return [
            overlaid(
                event, variant.own(), chosen | (written if variant.rounding.written else exact)
            )
            for variant in self.variants
        ]

    def _decision(self, event: Event, fed: Mapping[Index, Judged]) -> list[Any]:
        given = {index: cell.value for index, cell in fed.items()}
        table = overlaid(event, event.value, self._choose(event, given) | given)
        if event.role == Role.STOP:
            if table and self._goes_on(event):
                self.overrun += [(len(self.steps) - 1, event)] * bool(event.value)
                table = False
        elif event.role == Role.ANSWER:
            whole = _comparable_table(event, table)
            self.departed |= table is not event.value and whole != _comparable_table(event)
            if not self.steps[-1].spare:
                self.decided[event.id()] = whole
        return [table] * len(self.variants)

    def _goes_on(self, stop: Event) -> bool:
        allowed = self.go_on and len(self.overrun) < MOST_SPARE_ROUNDS
        return allowed and self.script.pending(stop, self.met)

    def _is_spare(self, event: Event) -> bool:
        at = labels(event.at)
        for _, stop in self.overrun:
            *outer, (counter, _) = labels(stop.at).items()
            if counter in at and all(at.get(part) == key for part, key in outer):
                return True
        return False

    def _choose(self, event: Event, given: Mapping[Index, Any]) -> dict[Index, Any]:
        """For the blank cells that have several right values: the one chosen, if not ours."""
        free, position = event.role == Role.FREE, len(self.steps) - 1
        blank = [i for i in (event.indices() if free else self._open(event)) if i not in given]
        if free and blank and event.shape != Shape.POINT:
            self.guessed.append((position, event))
        chosen = {}
        options = {index: self._options(event, index) for index in blank}
        for index in blank:
            if (choice := self.choices.get(event.id(*index))) in options[index]:
                chosen[index] = options[index][choice]
        # Two centres never start in one place.
        placed = (*given.values(), *chosen.values()) if free and event.shape in _PLACES else ()
        taken = {comparable(event.shape, value) for value in placed}
        if free and blank and event.shape == Shape.POINT:
            taken |= self.script.picked(event)
        for index in blank:
            own = comparable(event.shape, chosen.get(index, event.cell(index)))
            others = [value for value in options[index] if value != own and value not in taken]
            self.forks += [Fork(position, event.id(*index), value) for value in others]
            if index not in chosen and own in taken and others:
                ours = {comparable(event.shape, event.cell(i)) for i in blank}
                taken.add(other := next((v for v in others if v not in ours), others[0]))
                chosen[index] = options[index][other]
        return chosen

    def _open(self, event: Event) -> list[Index]:
        """The cells that are tied, or that rounding decides another way."""
        found = {index for variant in self.variants for index in variant.event.ties}
        ours = _comparable_table(event) if len(self.variants) > 1 else ()
        for variant in self.variants[1:]:
            if (theirs := _comparable_table(variant.event)) != ours:
                every = np.ndindex(*(len(axis.keys) for axis in event.axes))
                found |= {i for i, a, b in zip(every, ours, theirs, strict=True) if a != b}
        return sorted(index for index in found if exists(event, index))

    def _options(self, event: Event, index: Index) -> dict[Any, Any]:
        deciding = [variant for variant in self.variants if variant.rounding.decides]
        values = [value for variant in deciding for value in right_in(variant, event, index)]
        if event.role == Role.FREE and event.shape in _PLACES:
            legal = legal_values(event)
            anyone = range(self.problem.data.n if event.shape == Shape.POINT else 0)
            values += list((anyone if legal is None else legal)[:_MOST_OPTIONS])
        return {comparable(event.shape, value): value for value in values}


def _near(cell: Judged) -> bool:
    if cell.event.shape != Shape.NUMBER or not cell.legal or remark_on(cell):
        return False
    return bool(abs(cell.value - cell.expected) <= 0.1 * abs(cell.expected))


def _unrounded(cell: Judged) -> Any:
    """A start written as (−1.23, 0.45) is the point that rounds to it, if there is one."""
    legal = legal_values(cell.event)
    likely = [cell.expected, *([] if legal is None else legal[:1000])]
    fitting = [value for value in likely if agrees(cell.event.shape, cell.written, value)]
    return min(fitting, key=lambda v: np.abs(v - cell.value).sum(), default=cell.value)


def _comparable_table(event: Event, table: Any = None) -> tuple[Any, ...]:
    table = event.value if table is None else table
    if not event.axes:
        return (comparable(event.shape, table),)
    if event.shape in (Shape.MEMBERS, Shape.GROUPS):
        return tuple(comparable(event.shape, cell) for cell in table)
    return tuple(np.ravel(table).tolist())
