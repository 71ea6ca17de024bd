"""Finding a slip in work that was done on paper, by asking for as few of its cells as will do."""

import contextlib
from collections.abc import Callable, Iterator, Sequence

from tracer.core.errors import InputError
from tracer.core.events import Event, Role, Shape
from tracer.marking.judging.verdicts import BLANK, WRONG, Marked, OpenChoice, Verdict
from tracer.marking.reading.answers import Answer, Label, label, labels, plain_raw
from tracer.marking.reading.values import comparable
from tracer.marking.reporting.words import Words
from tracer.problem.problem import Problem

MOST_QUESTIONS = 14
_FEW = 4  # cells that can be typed in a line
_FAR_FROM_THEIR_CAUSE = (Shape.CLUSTER, Shape.GROUPS, Shape.FLAG, Shape.COUNT)


class _Enough(Exception):
    """The student has left, or has been asked enough."""


def located(
    problem: Problem, answers: Sequence[Answer], ask: Callable[[str], str | None]
) -> list[Answer]:
    """The answers, with those that the student added when asked."""
    search = _Search(problem, list(answers), ask)
    with contextlib.suppress(_Enough):
        search.run()
    return search.answers


class _Search:
    def __init__(
        self, problem: Problem, answers: list[Answer], ask: Callable[[str], str | None]
    ) -> None:
        self.problem, self.answers, self.ask = problem, answers, ask
        self.words = Words(problem)
        self.asked: set[str] = set()

    def run(self) -> None:
        while True:
            try:
                marked = Marked(self.problem, self.answers, self.problem.data.by_hand)
            except OpenChoice as choice:
                if choice.event.id() in self.asked:
                    return
                self._put(choice.event, {}, "check.ask.choice")
                continue
            first = next(iter(marked.mistakes), None)
            if first is None:
                return
            guessed = (event for _, event in marked.main.guessed if event.id() not in self.asked)
            if start := next(guessed, None):
                self._put(start, {}, "check.ask.choice")
                continue
            # A wrong cluster or end may fit a known mistake, and yet come from an earlier one.
            if first.cause and first.event and first.event.shape not in _FAR_FROM_THEIR_CAUSE:
                return
            question = self._halving(marked, first) or next(self._close_by(marked, first), None)
            if question is None:
                return
            self._put(*question, "check.ask.cell" if self.asked else "check.ask.first")

    def _gap(self, marked: Marked, first: Verdict) -> list[Verdict]:
        """The blank cells between the last table known to be right and the first mistake."""
        before = [v for v in marked.verdicts if v.position < first.position and v.event]
        blank = {v.position for v in before if v.status == BLANK}
        sound = (v for v in before if v.status != WRONG and v.position not in blank)
        since = max((v.position for v in sound if v.event and _counted(v.event)), default=-1)
        return [v for v in before if v.status == BLANK and v.position > since]

    def _halving(self, marked: Marked, first: Verdict) -> tuple[Event, dict[str, Label]] | None:
        """The middle one of the small tables, each of which sums up the run so far."""
        events = dict.fromkeys(v.event for v in self._gap(marked, first) if v.event)
        small = [e for e in events if _counted(e) and _small(e) and e.id() not in self.asked]
        telling = [e for e in small if e.axes or not e.numeric] or small
        return (telling[(len(telling) - 1) // 2], {}) if telling else None

    def _close_by(self, marked: Marked, first: Verdict) -> Iterator[tuple[Event, dict[str, Label]]]:
        """Then the cells, or short rows, about the points that went astray."""
        suspects = self._suspects(first)
        scored = []
        for verdict in self._gap(marked, first):
            named = {name for key in verdict.address.values() for name in key}
            named &= self.problem.data.index.keys()
            if verdict.event and named and named <= suspects:
                scored.append((verdict, verdict.event))
        for verdict, event in sorted(scored, key=lambda pair: _urgency(pair[0], pair[1], first)):
            short_row = len(event.axes) == 2 and len(event.axes[1].keys) <= _FEW
            axes = event.axes[:1] if short_row and event.mask is None else event.axes
            where = {axis.name: verdict.address[axis.name] for axis in axes}
            if Answer(event.name, labels(event.at) | where, "").id not in self.asked:
                yield event, where

    def _suspects(self, first: Verdict) -> set[str]:
        data, event = self.problem.data, first.event
        names = {name for key in first.address.values() for name in key}
        if event is None or first.written is None or event.numeric:
            return names
        right = comparable(event.shape, first.expected)
        if event.shape == Shape.MEMBERS:
            return names | set(data.named(right ^ first.written))
        if event.shape == Shape.GROUPS and event.at:
            return set(data.named(frozenset().union(*right, *first.written)))
        if event.shape == Shape.GROUPS and right:
            nearest = (min((own ^ other for other in right), key=len) for own in first.written)
            return set(data.named(frozenset().union(*nearest)))
        return names

    def _put(self, event: Event, where: dict[str, Label], opening: str) -> None:
        words, say = self.words, self.words.say
        address = labels(event.at) | where
        self.asked.add(Answer(event.name, address, "").id)
        open_axes = [axis for axis in event.axes if axis.name not in where and len(axis.keys) > 1]
        form = words.form(event)
        if open_axes and event.shape == Shape.CLUSTER:
            form = say("form.groups")
        elif open_axes:
            keys = (words.key(a.name, label(k), event.part) for a in open_axes for k in a.keys)
            form = say("check.ask.each", keys=say.listing(keys), example=form)
        question = say(opening, place=words.place(event.name, address, event.part), form=form)
        for _ in range(3):
            reply = self.ask(question) if len(self.asked) <= MOST_QUESTIONS else None
            if reply is None:
                raise _Enough
            if not reply.strip() or self._take(Answer(event.name, address, plain_raw(reply))):
                return
            question = say("check.ask.again", form=form)

    def _take(self, answer: Answer) -> bool:
        """Only a reply that can be read becomes an answer."""
        try:
            marked = Marked(self.problem, [*self.answers, answer], blanks=False)
            cells = [c for (own, _), c in marked.main.cells.items() if own is answer]
            readable = all(cell.written is not None for cell in cells)
        except InputError:
            readable = False
        except OpenChoice as choice:
            readable = choice.event.name != answer.name
        self.answers += [answer] * readable
        return readable


def _urgency(verdict: Verdict, event: Event, first: Verdict) -> tuple[bool, int]:
    """For a wrong end, decisions from the earliest on. For a wrong step, the numbers before it."""
    if first.address:
        return not event.numeric, -verdict.position
    return event.numeric, verdict.position


def _counted(event: Event) -> bool:
    counters = all(isinstance(key, int) for key in event.at.values())
    return bool(event.at) and counters and event.role == Role.ANSWER


def _small(event: Event) -> bool:
    return event.shape == Shape.CLUSTER or event.size <= _FEW
