"""What a student is told about their marks."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property

from tracer.core import parsing
from tracer.core.events import Role, Shape
from tracer.marking.judging.verdicts import BLANK, CORRECT, STATUSES, WRONG, Marked, Verdict
from tracer.marking.plan import Plan
from tracer.marking.reporting.forms import Form
from tracer.marking.reporting.words import Words, as_written
from tracer.marking.retyping import is_lost
from tracer.pages.sheet import Box, Grid

_MOST_NOTES = 5


class Report:
    def __init__(self, marked: Marked, words: Words, working: Callable[[Verdict], str]) -> None:
        self.marked, self.words, self.say, self.working = marked, words, words.say, working

    @cached_property
    def counts(self) -> dict[str, int]:
        counted = Counter(verdict.status for verdict in self.marked.verdicts)
        return {status: counted[status] for status in STATUSES}

    def place(self, verdict: Verdict) -> str:
        return self.words.place(verdict.name, verdict.address, _part(verdict))

    def given(self, verdict: Verdict) -> str:
        """As it was written; but a flag or a cluster's number that no pen wrote, in words."""
        event, given = verdict.event, verdict.given
        if isinstance(given, bool):
            return self.say("word.yes" if given else "word.no")
        if event and event.shape == Shape.CLUSTER and isinstance(given, int):
            return self.words.cluster(given)
        if event and isinstance(given, list) and verdict.written and not event.numeric:
            sets = verdict.written if event.shape == Shape.GROUPS else None
            return self.words.brief(event, [*map(list, sets)]) if sets else as_written(given)
        return parsing.brief(as_written(given), 300)

    def expected(self, verdict: Verdict) -> str:
        """With as many decimals as the student wrote, so that the two are seen to differ."""
        if verdict.event is None:
            return ""
        return self.words.brief(verdict.event, verdict.expected, _decimals(verdict))

    def cause(self, verdict: Verdict) -> str | None:
        say = self.words.voice(_part(verdict))
        return verdict.cause and (say.find(f"cause.{verdict.cause}") or verdict.cause)

    def remark(self, verdict: Verdict) -> str | None:
        if verdict.remark == "unshown":
            blanks = (v for v in self.marked.blanks if v.id in self.marked.supposed)
            return self.say("remark.unshown", place=self.say.listing(map(self.place, blanks)))
        return verdict.remark and self.words.remark(
            verdict.remark, verdict.event, self.expected(verdict)
        )

    def why(self, verdict: Verdict) -> str:
        return self.cause(verdict) or self.remark(verdict) or ""

    def opening(self, asking: bool = False, true: bool = False, left: int = 0) -> Iterator[str]:
        """The first mistake: its place, the value given, its cause and the right working.

        `left` counts the blank cells that the task asks for.
        """
        say, marked = self.say, self.marked
        if not marked.mistakes:
            right = self.counts[CORRECT]
            if asking:
                yield say("report.asking", n=right)
            elif marked.unfinished:
                part, *counts = marked.unfinished
                done, last = (self.words.at(part, (str(count),)) for count in counts)
                yield say("report.unfinished", n=right, done=done, last=last)
            elif left and right:
                yield say("report.left_blank", n=left)
            else:
                other = "report.true" if true else "report.nothing"
                yield say("report.all_right", n=right) if right else say(other)
            return
        first = marked.mistakes[0]
        yield say("report.first", place=self.place(first))
        facts = {"given": self.given(first), "expected": self.expected(first)}
        yield say("report.should_be" if first.event else "report.wrote", **facts)
        if why := self.why(first):
            yield say("report.cause" if first.cause else "report.remark", why=why)
        if working := self.working(first):
            yield say("report.working", working=working)
        if marked.outcome:
            yield say(f"report.clusters_{marked.outcome}")
        if marked.convention:
            yield say("report.convention", option="--{} {}".format(*marked.convention))

    def notes(self) -> Iterator[str]:
        """What was read into the answers, or decided by rounding alone."""
        words = self.words
        for position, event in self.marked.main.guessed:
            if any(v.position > position and v.status != BLANK for v in self.marked.verdicts):
                taken = self.marked.main.taken[position]
                values = " ".join(words.brief(event, taken.cell(i)) for i in event.indices())
                yield self.say(
                    "report.guessed", what=words.event(event.name, event.part), values=values
                )
        for verdict in self.marked.unclear:
            given = parsing.brief(verdict.given)
            key = "unreadable" if verdict.written is None else "unclear"
            key = "unclear" if is_lost(str(verdict.given)) else key
            example = verdict.event and words.form(verdict.event)
            yield self.say(f"report.{key}", place=self.place(verdict), given=given, example=example)
        for convention in dict.fromkeys(v.convention for v in self.marked.verdicts if v.convention):
            yield self.say("report.accepted", what=self.say(f"accepted.{convention}"))
        rounded = [v for v in self.marked.verdicts if v.remark == "by_rounding"]
        for verdict in rounded[:_MOST_NOTES]:
            yield self.say("report.note", place=self.place(verdict), why=self.remark(verdict))

    def score(self) -> str:
        listed = (f"count.{status}" for status in STATUSES)
        return self.say("join.clauses").join(
            self.say(key, n=n) for key, n in zip(listed, self.counts.values(), strict=True)
        )

    def grids(self) -> list[Grid]:
        """The student's tables with the marks in place."""
        marked = self.marked
        given = [verdict for verdict in marked.verdicts if verdict.status != BLANK]
        events = [step.event for replay in (marked.clean, marked.main) for step in replay.steps]
        events += [verdict.event for verdict in given if verdict.event]
        asked = {e.id(): e for e in events if e.keep and e.role != Role.SHOWN}
        form = Form(Plan(asked.values(), marked.problem), self.words)
        return form.used(form.entries((v.name, v.address, self._box(v)) for v in given))

    def _box(self, verdict: Verdict) -> Box:
        remark = ""
        if verdict.status == WRONG:
            expected = self.expected(verdict)
            right = self.say("report.right_value", expected=expected) if expected else ""
            remark = self.say("join.clauses").join(filter(None, (right, self.why(verdict))))
        return Box(self.given(verdict), True, verdict.status, remark)

    def mistakes(self) -> Grid:
        head = [self.say(f"column.{key}") for key in ("place", "given", "expected", "cause")]
        rows = [
            [Box(text) for text in (self.place(v), self.given(v), self.expected(v), self.why(v))]
            for v in self.marked.mistakes
        ]
        return Grid(self.say("report.mistakes"), head, rows)


def _part(verdict: Verdict) -> str:
    return verdict.event.part if verdict.event else ""


def _decimals(verdict: Verdict) -> int:
    if verdict.written is None or verdict.event is None or not verdict.event.numeric:
        return 0
    figures = verdict.written if verdict.event.shape == Shape.VECTOR else (verdict.written,)
    return min(max(figure.decimals or 0 for figure in figures), 6)
