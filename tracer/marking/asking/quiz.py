"""The quiz: row by row, with a hint after one miss and the working after two."""

import contextlib
import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from tracer.core import parsing
from tracer.core.events import Event, Index, Role, Shape
from tracer.marking.asking.hints import Working, hint_at
from tracer.marking.judging.cells import Judged, remark_on
from tracer.marking.judging.replay import Replay
from tracer.marking.judging.rounding import roundings_of
from tracer.marking.reading.answers import Answer, Script, label, labels, plain_raw
from tracer.marking.reading.names import folded
from tracer.marking.reading.values import Reader, spellings, split
from tracer.marking.reporting.words import Words

_MOST_IN_A_ROW = 10
_BY_THEMSELVES = (Shape.VECTOR, Shape.MEMBERS, Shape.GROUPS)  # each is a list already
_COMMANDS = ("skip", "hint", "back", "help", "quit")


class Score(NamedTuple):
    right: int = 0  # at the first try
    hinted: int = 0
    missed: int = 0
    skipped: int = 0


class _Enough(Exception):
    """The student has left."""


class _Back(Exception):
    """The student wants the question before."""


class _Place(NamedTuple):
    """A question, and how things stood when it was put."""

    step: int
    row: int
    accepted: int
    replay: Replay
    working: Working


class Quiz:
    """The run goes on from the student's right answers, and from ours where they had none."""

    def __init__(
        self,
        words: Words,
        ask: Callable[[str], str | None],
        tell: Callable[[str], None],
        workings: Callable[[Replay], Working],
    ) -> None:
        self.words, self.ask, self.tell, self.workings = words, ask, tell, workings
        self.problem, self.say, self.reader = words.problem, words.say, Reader(words.problem)
        self.accepted: list[Answer] = []
        self.replay = self._replay([])
        # By id. What came of a cell at first stands, so going back wins no marks.
        self.outcomes: dict[str, str] = {}
        self._hinted: set[str] = set()
        self._working = workings(self.replay)

    def run(self) -> Score:
        self.tell(self.say("quiz.how"))
        with contextlib.suppress(_Enough, KeyboardInterrupt):
            self._ask_all()
        score = Score(*map([*self.outcomes.values()].count, Score._fields))
        self.tell(self.say("quiz.score", asked=sum(score), **score._asdict()))
        return score

    def _ask_all(self) -> None:
        trail: list[_Place] = []
        step = row = 0
        while step < len(self.replay.steps):
            event = self.replay.steps[step].event
            if row == len(rows := _rows(event)):
                step, row = step + 1, 0
                continue
            here = _Place(step, row, len(self.accepted), self.replay, self._working)
            try:
                self._ask_row(event, rows[row])
                trail.append(here)
                row += 1
            except _Back:
                step, row, kept, self.replay, self._working = trail.pop() if trail else here
                del self.accepted[kept:]

    def _replay(self, answers: list[Answer]) -> Replay:
        roundings = roundings_of(self.problem, answers)
        return Replay(
            self.problem, Script(answers, self.reader), roundings, explain=True, go_on=False
        )

    def _ask_row(self, event: Event, left: list[Index]) -> None:
        """What is not yet settled is asked again, so a row may also be given value by value."""
        while left:
            reply = self.ask(self._question(event, left))
            match "quit" if reply is None else self._command(reply):
                case "quit":
                    raise _Enough
                case "back":
                    raise _Back
                case "help":
                    self.tell(self.say("quiz.how"))
                    self.tell(self.say("quiz.form", example=self.words.form(event)))
                case "skip":
                    for index in left if event.role != Role.FREE else ():
                        self._give_up(event, index, "skipped", self._about(event, index, left))
                    return
                case "hint":
                    if self._miss(event, left[0], None, self._about(event, left[0], left)):
                        left = left[1:]
                case _:
                    left = self._take(event, left, reply or "")

    def _question(self, event: Event, left: Sequence[Index]) -> str:
        address = labels(event.address(left[0][:-1] if left[1:] else left[0]))
        place = self.words.place(event.name, address, event.part)
        if left[1:]:
            keys = self.say.listing(self._heading(event, index) for index in left)
            return self.say("quiz.row", place=place, keys=keys)
        ours = self.words.brief(event, event.cell(left[0]))
        key = "quiz.choose" if event.role == Role.FREE else "quiz.question"
        return self.say(key, place=place, ours=ours)

    def _heading(self, event: Event, index: Index) -> str:
        axis = event.axes[-1]
        return self.words.key(axis.name, label(axis.keys[index[-1]]), event.part)

    def _about(self, event: Event, index: Index, left: Sequence[Index]) -> str:
        """Which of several cells a remark is on."""
        return self.say("quiz.about", key=self._heading(event, index)) if left[1:] else ""

    def _command(self, reply: str) -> str:
        """A point's name comes before a command that is spelt the same."""
        if reply.strip() in self.problem.data.index:
            return ""
        meant = (c for c in _COMMANDS if folded(reply) in spellings(f"quiz.spelling.{c}"))
        return next(meant, "") if reply.strip() else "skip"

    def _take(self, event: Event, left: list[Index], reply: str) -> list[Index]:
        """Gives the cells that are still open."""
        values = _values(reply, len(left))
        if len(values) > len(left):
            self.tell(self.say("quiz.too_many", n=len(values), cells=len(left)))
            return left
        settled, right = set(), 0
        for index, value in zip(left, values, strict=False):
            cell = self._try(Answer(event.name, labels(event.address(index)), plain_raw(value)))
            about = self._about(event, index, left)
            if cell and cell.accepted:
                self._note(event, index, "hinted" if event.id(*index) in self._hinted else "right")
                settled.add(index)
                right += 1
            elif cell is None or cell.written is None:
                unreadable = self.say("quiz.unreadable", example=self.words.form(event))
                self.tell(self.say.together(about, unreadable))
            elif self._miss(event, index, cell, about):
                settled.add(index)
        if right and event.role != Role.FREE:
            self.tell(self.say("quiz.right" if right == len(values) else "quiz.rest_right"))
        return [index for index in left if index not in settled]

    def _note(self, event: Event, index: Index, outcome: str) -> None:
        if event.role == Role.ANSWER:
            self.outcomes.setdefault(event.id(*index), outcome)

    def _miss(self, event: Event, index: Index, cell: Judged | None, about: str) -> bool:
        """A hint at first, and then the answer. Gives whether the cell is settled."""
        if again := event.id(*index) in self._hinted:
            self._give_up(event, index, "missed", about)
        else:
            self._hinted.add(event.id(*index))
            self.tell(self.say.together(about, self._hint(event, index, cell)))
        return again

    def _try(self, answer: Answer) -> Judged | None:
        replay = self._replay([*self.accepted, answer])
        cell = replay.cells.get((answer, 0))
        if cell and cell.accepted:
            self.accepted.append(answer)
            if cell.event.role == Role.FREE or replay.decided != self.replay.decided:
                self._working = self.workings(replay)  # the run has taken another branch
            self.replay = replay
        return cell

    def _hint(self, event: Event, index: Index, cell: Judged | None) -> str:
        """The student's own mistake if it is known, or else the working without its result."""
        say, voice = self.say, self.words.voice(event.part)
        opening = say("quiz.not_yet") if cell else ""
        remark = cell and remark_on(cell)
        if cell and cell.causes:
            hint = say("quiz.cause", why=voice(f"cause.{cell.causes[0]}"))
        elif remark and remark != "illegal":
            hint = say("quiz.hint", hint=self.words.remark(remark, event))
        else:
            hint = hint_at(self.words, self._working, event, index)
        return say.together(opening, hint)

    def _give_up(self, event: Event, index: Index, outcome: str, about: str) -> None:
        self._note(event, index, outcome)
        answer = self.say("quiz.answer", expected=self.words.brief(event, event.cell(index)))
        self.tell(self.say.together(about, answer))
        if working := self._working(event, index):
            self.tell("    " + working)


def _rows(event: Event) -> list[list[Index]]:
    """The cells of each question: a row of a table, or a whole column."""
    if event.role == Role.STOP:
        return []
    cells = [index for index in event.indices() if not _to_itself(event, index)]
    most = 1 if event.shape in _BY_THEMSELVES or event.role == Role.FREE else _MOST_IN_A_ROW
    rows = (list(row) for _, row in groupby(cells, key=lambda index: index[:-1]))
    return [row[i : i + most] for row in rows for i in range(0, len(row), most)]


def _to_itself(event: Event, index: Index) -> bool:
    """Whether this is a point's distance, or its square, to the place where it stands."""
    return event.name in ("distance", "square") and len(index) == 2 and event.cell(index) == 0


def _values(reply: str, cells: int) -> list[str]:
    """Spaces part values, but not round a sign. Commas do if they give one for each cell."""
    if cells == 1:
        return [reply]
    text = re.sub(r"\s*([=≈*/^])\s*|\s+([-+])\s+", r"\1\2", parsing.normal(reply))
    spaced = [piece.strip(",") for piece in split(text, r"[;\s]") if piece.strip(",")]
    by_commas = split(text, r"[;,\s]")
    return by_commas if len(by_commas) == cells else spaced
