"""Verdicts: each written cell held against the replays with and without the student's mistakes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from tracer.core.errors import InputError
from tracer.core.events import Event, Index, Role, Shape, cell_id
from tracer.marking.judging import causes, fitting
from tracer.marking.judging.cells import Judged, PieceKey, remark_on
from tracer.marking.judging.replay import Follow, Replay
from tracer.marking.judging.rounding import roundings_of
from tracer.marking.reading.answers import Address, Answer, Script, exists, labels
from tracer.marking.reading.values import Raw, Reader, agrees, comparable, says_nothing
from tracer.problem.problem import Problem

CORRECT, CARRIED, WRONG, BLANK = STATUSES = ("correct", "carried", "wrong", "blank")
_MOST_FOR_CONVENTIONS = 200  # points; each convention is another run


@dataclass(frozen=True, eq=False)
class Verdict:
    name: str
    address: Address
    status: str
    position: int  # of its table in the run
    given: Raw = None
    event: Event | None = None  # None where the run has no such cell
    index: Index = ()
    written: Any = None
    cause: str | None = None
    remark: str | None = None  # illegal, coarse, stray, needless, unshown or by_rounding
    answer: Answer | None = None
    convention: str = ""  # under which it was judged

    @property
    def id(self) -> str:
        return cell_id(self.name, self.address)

    @property
    def expected(self) -> Any:
        """What follows from the student's work before it."""
        return None if self.event is None else self.event.cell(self.index)


class OpenChoice(Exception):
    """The answers rest on a choice, such as a start, that cannot be read from them."""

    def __init__(self, event: Event) -> None:
        self.event = event


class Marked:
    """A script, marked. Raises OpenChoice rather than mark against our own draw."""

    def __init__(
        self,
        problem: Problem,
        answers: Sequence[Answer],
        blanks: bool = True,
        supposed: Mapping[str, Any] | None = None,
    ) -> None:
        """`supposed` is a wrong value for a blank cell, by its id, that the work goes on from."""
        self.problem, self.answers, self.supposed = problem, answers, supposed or {}
        self._surfaced: Judged | None = None
        self.script = Script(answers, Reader(problem))
        self.roundings = roundings_of(problem, answers)
        self.play = partial(Replay, problem, self.script, self.roundings)
        self.right: dict[PieceKey, Judged] = {}
        self.overruns: list[tuple[int, Event]] = []
        self.clean = self.main = self._without_mistakes({})
        if fitting.misfit(self.clean)[1] or self.overruns:
            self._with_mistakes()
        if supposed:
            self._with_unshown_slip()
        given = sorted(self._given(), key=lambda v: (v.position, v.index))
        self._check_choices(given)
        first = next((v.position for v in given if v.status == WRONG), len(self.main.steps))
        first -= bool(self._surfaced)  # that mistake was made in an earlier table
        # With no mistake before it, a cell has nothing to be carried from.
        given = [
            replace(v, status=CORRECT) if v.status == CARRIED and v.position <= first else v
            for v in given
        ]
        left = self.blanks if blanks else []
        ids = {verdict.id for verdict in given}
        cells = given + [verdict for verdict in left if verdict.id not in ids]
        self.verdicts = sorted(cells, key=lambda v: (v.position, v.index))

    @cached_property
    def _halts(self) -> bool:
        stops = (cell for cell in self.main.cells.values() if cell.event.role == Role.STOP)
        return any(cell.written and not cell.accepted for cell in stops)

    @cached_property
    def ends_sooner(self) -> bool:
        """A wrong "yes, stop" past the middle of the run is a slip. Earlier, it is giving up."""
        return self._halts and _size(self.clean) > _size(self.main) > _size(self.clean) / 2

    @cached_property
    def blanks(self) -> list[Verdict]:
        """Of the run that the student went on with. Giving up, or breaking it, makes it no
        shorter."""
        cut = self.main.broke or (self._halts and not self.ends_sooner)
        runs = (self.clean,) if cut else (self.main, self.clean)
        return min(map(_blanks, runs), key=len)

    def _without_mistakes(self, choices: Mapping[str, Any]) -> Replay:
        """Spare rounds are right in themselves, unless what the student gave later needs them."""
        replay = longer = self.play(choices=choices)
        others = [replay]
        self.overruns = []
        if longer.overrun:
            others = [replay := self.play(choices=choices, go_on=False)]
            spare = {i for i, step in enumerate(longer.steps) if step.spare}
            gained = _accepted(longer).keys() - _accepted(replay).keys()
            harmed = not replay.decided.items() <= longer.decided.items()
            if harmed and any(longer.cells[key].position not in spare for key in gained):
                self.overruns = longer.overrun[:1]
            else:
                others.append(replay := longer)
        if replay.departed and fitting.misfit(replay)[1]:
            others.append(self.play(Follow.KEY, choices, go_on=False))
        for other in reversed(others):
            self.right = _accepted(other) | self.right
        self.right |= _accepted(replay)
        return replay

    def _with_mistakes(self) -> None:
        play = partial(self.play, Follow.ALL)
        self.main = play(excused=self.right, explain=True)
        if not self.main.forks:
            return
        choices = fitting.best_fit(lambda choices: play(choices, excused=self.right)).choices
        if choices:
            # What agrees with our own start, or our way at a tie, is no evidence for another.
            self.right = {}
            self.clean = self._without_mistakes(choices)
            self.main = play(choices, excused=self.right, explain=True)

    def _with_unshown_slip(self) -> None:
        """The first answer that it spoils takes the blame, and the others are carried."""
        plain = self.main
        self.main = replace(plain, supposed=self.supposed)
        mended = _accepted(self.main).keys() - _accepted(plain).keys() - self.right.keys()
        if first := next((cell for key, cell in plain.cells.items() if key in mended), None):
            self._surfaced = self.main.cells[first.key] = first

    def _given(self) -> Iterator[Verdict]:
        cells = self.main.cells
        wrong = [c for key, c in cells.items() if not c.accepted and key not in self.right]
        for cell in wrong:
            cell.causes = cell.causes or ["stopped_early"] * self._stopped_early(cell)
        named = dict(zip(wrong, causes.likeliest(wrong, len(cells)), strict=True))
        for key, cell in (cells | self.right).items():
            if key in self.right:
                position = cells[key].position if key in cells else cell.position
                yield replace(_verdict(cell, CORRECT), position=position)
            elif cell.accepted:
                yield _verdict(cell, CARRIED)
            elif cell is self._surfaced:
                yield replace(_verdict(cell, WRONG), remark="unshown")
            else:
                yield replace(_verdict(cell, WRONG), cause=named[cell], remark=remark_on(cell))
        placed = {answer for answer, _ in self.right}
        for answer in fitting.strays(self.main):
            if answer not in placed and answer not in self._displayed:
                yield self._stray(answer)
        passed = {stop.id(): position for position, stop in self.main.overrun}
        for _, stop in self.overruns:
            if stop.id() in passed and not self.script.at(stop):
                at, position = labels(stop.at), passed[stop.id()]
                yield Verdict(stop.name, at, WRONG, position, False, stop, cause="went_on")

    def _stray(self, answer: Answer) -> Verdict:
        """A sheet has cells that this run does not need, lest it tell what happens at a step.

        It is right to say there that there is no value, or to repeat the one that still stands.
        """
        steps = self.main.steps
        stray = Verdict(answer.name, answer.address, WRONG, len(steps), answer.raw, remark="stray")
        stray = replace(stray, answer=answer)
        named = [step.event for step in steps if step.event.name == answer.name and step.event.at]
        at = {part: answer.address.get(part, ()) for part in named[0].at} if named else None
        places = [i for i, step in enumerate(steps) if labels(step.event.at) == at]
        if not places:
            return replace(stray, position=self.main.positions.get(answer, len(steps)))
        position = self.main.positions.get(answer, places[-1])
        before = [s.event for s in steps[: position + 1] if s.event.name == answer.name]
        if says_nothing(answer.raw) or self._repeats(answer, before):
            return replace(stray, status=CORRECT, position=position, remark=None)
        return replace(stray, position=position, remark="needless")

    def _repeats(self, answer: Answer, earlier: Sequence[Event]) -> bool:
        for event in (event for event in reversed(earlier) if event.axes):
            there = replace(answer, address={**answer.address, **labels(event.at)})
            script = Script([there], self.script.reader)
            for piece in script.pieces(event, lambda _: False):
                if exists(event, piece.index):
                    true, readings = event.cell(piece.index), script.readings(event, piece)
                    return any(agrees(event.shape, written, true) for written in readings)
        return False

    @cached_property
    def _displayed(self) -> set[Answer]:
        """The answers to what this problem does not ask, such as a start that it gives."""
        shown = [event for event in self.main.exact.events if event.role == Role.SHOWN]
        return {answer for event in shown for answer in self.script.at(event)}

    def _stopped_early(self, cell: Judged) -> bool:
        """Whether a final answer is what an earlier round would have ended with."""
        final = not cell.event.at and cell.written is not None
        return final and cell.key in self._right_if_stopped

    @cached_property
    def _right_if_stopped(self) -> set[PieceKey]:
        found: set[PieceKey] = set()
        stops = [
            s.event for s in self.main.steps if s.event.role == Role.STOP and not s.event.value
        ]
        for stop in stops[:20] if self.problem.data.small else ():
            script = Script(
                [*self.answers, Answer(stop.name, labels(stop.at), True)], self.script.reader
            )
            early = Replay(self.problem, script, self.roundings, Follow.ALL, self.main.choices)
            found |= _accepted(early).keys()
        return found

    def _check_choices(self, given: Sequence[Verdict]) -> None:
        """A start is read from the answers if all fit it, or most of the first numbers do."""
        for position, event in self.main.guessed:
            later = [v for v in given if v.position > position and v.event]
            first = [v for v in later if v.position == later[0].position]
            fitting_numbers = sum(v.status != WRONG and v.event.numeric for v in first if v.event)
            if any(v.status == WRONG for v in later) and 2 * fitting_numbers <= len(first):
                raise OpenChoice(event)

    @cached_property
    def mistakes(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.status == WRONG]

    @cached_property
    def unclear(self) -> list[Verdict]:
        """The cells to ask about, since they cannot be read or a spreadsheet has changed them."""
        cells = self.main.unclear.items()
        return [_verdict(cell, BLANK) for key, cell in cells if key not in self.right]

    @cached_property
    def outcome(self) -> str | None:
        """What became of the final clusters: same, changed by the first mistake, or later."""
        true = self.clean.decided.get("clusters")
        if not self.mistakes or true is None or self.main.broke:
            return None
        stated = [v.written for v in self.verdicts if v.id == "clusters" and v.written is not None]
        ends = tuple(stated[:1]) or self.main.decided.get("clusters")
        end = next((i for i, s in enumerate(self.main.steps) if s.event.name == "clusters"), 0)
        if self.mistakes[0].position >= end:
            return None
        if ends == true or any(v.id == "clusters" and v.status == CORRECT for v in self.verdicts):
            return "same"
        first = self.mistakes[0]
        if len(self.mistakes) == 1:
            return "changed"
        later = {c.piece.answer for c in self.main.cells.values() if c.position > first.position}
        script = Script([a for a in self.answers if a not in later], self.script.reader)
        alone = Replay(self.problem, script, self.roundings, Follow.ALL, self.main.choices)
        return "later" if alone.decided.get("clusters") == true else "changed"

    @cached_property
    def convention(self) -> tuple[str, str] | None:
        """The option, and its value, under which every answer is right."""
        problem = self.problem
        for name, choice in other_conventions(self):
            if self._all_right(replace(problem, given={**problem.given, name: choice})):
                return name, choice
        return None

    @cached_property
    def _asked(self) -> Script:
        return Script([a for a in self.answers if a not in self._displayed], self.script.reader)

    def _all_right(self, problem: Problem) -> bool:
        try:
            exact = Replay(problem, self._asked, self.roundings[:1], give_up=True)
            # No way of rounding mends a number that is far out, so those need not be tried.
            if not exact.forks and any(map(_far_out, exact.cells.values())):
                return False
            play = partial(Replay, problem, self._asked, self.roundings)
            fit = fitting.best_fit(lambda choices: play(choices=choices, give_up=True), 500)
        except InputError:
            return False
        return not fitting.misfit(fit)[1]

    @cached_property
    def unfinished(self) -> tuple[str, int, int] | None:
        """What counts the run's tables, the last count answered, and the last that it needs."""
        given = [v.event for v in self.verdicts if v.status != BLANK and v.event]
        needed = [s.event for s in self.main.steps if s.event.numeric and not s.spare]
        if not given or any(not event.at for event in given[-1:]):
            return None
        for part in (part for part in ("round", "step") if part in given[-1].at):
            # The round that only confirms the end does less than the others.
            closing = [event.name for event in needed if event.at.get(part) == 1][-1:]
            last = max((int(str(e.at[part])) for e in needed if [e.name] == closing), default=0)
            if (done := int(str(given[-1].at[part]))) < last:
                return part, done, max(int(str(e.at.get(part, 0))) for e in needed)
        return None

    def differs(self, verdict: Verdict) -> bool:
        """Whether the student's earlier mistakes have changed what this cell should be."""
        event = verdict.event
        own = (s.event for s in self.clean.steps if event and s.event.id() == event.id())
        for clean in own:
            if event and [a.keys for a in clean.axes] == [a.keys for a in event.axes]:
                values = (comparable(event.shape, e.cell(verdict.index)) for e in (clean, event))
                return len(set(map(repr, values))) > 1
        return True


def other_conventions(marked: Marked) -> Iterator[tuple[str, str]]:
    """Each other choice of an option that may lie behind the mistakes."""
    problem = marked.problem
    if not marked.mistakes or problem.data.n > _MOST_FOR_CONVENTIONS:
        return
    # Many a metric gives the same few decisions, so only numbers can show one.
    measured = any(verdict.event and verdict.event.numeric for verdict in marked.mistakes)
    if not any(step.event.numeric for step in marked.clean.steps):  # or counts, if they are all
        counts = (v for v in marked.verdicts if v.event and v.event.shape == Shape.COUNT)
        measured = len({verdict.written for verdict in counts} - {None}) > 2
    for name, option in problem.algorithm.options.items():
        if option.convention and (measured or name != "metric"):
            yield from ((name, c) for c in option.choices if c != problem.options[name])


def _far_out(cell: Judged) -> bool:
    if cell.accepted or not cell.legal or cell.event.shape != Shape.NUMBER:
        return False
    return bool(abs(cell.value - cell.expected) > 0.5 + 0.1 * abs(cell.expected))


def _accepted(replay: Replay) -> dict[PieceKey, Judged]:
    return {key: cell for key, cell in replay.cells.items() if cell.accepted}


def _verdict(cell: Judged, status: str) -> Verdict:
    event, piece = cell.event, cell.piece
    address = labels(event.address(piece.index))
    if _headings(address) == _headings(piece.answer.address):
        # As it was written: in the other half of a matrix, or with members in another order.
        address = {part: piece.answer.address.get(part, key) for part, key in address.items()}
    remark = "by_rounding" if cell.by_rounding else None
    return Verdict(
        event.name, address, status, cell.position, piece.raw, event, piece.index, cell.written,
        remark=remark, answer=piece.answer, convention=cell.convention,
    )  # fmt: skip


def _headings(address: Address) -> list[list[str]]:
    return sorted(map(sorted, address.values()))


def _asked_cells(replay: Replay) -> Iterator[tuple[int, Event, Index]]:
    """Spare rounds ask for none."""
    for position, (event, spare) in enumerate(replay.steps):
        if event.role == Role.ANSWER and event.keep and not spare:
            yield from ((position, event, index) for index in event.indices())


def _size(replay: Replay) -> int:
    return sum(1 for _ in _asked_cells(replay))


def _blanks(replay: Replay) -> list[Verdict]:
    answered = {(cell.position, cell.piece.index) for cell in replay.cells.values()}
    return [
        Verdict(event.name, labels(event.address(index)), BLANK, position, None, event, index)
        for position, event, index in _asked_cells(replay)
        if (position, index) not in answered
    ]
