"""The words that say when: `round 2`, `initially`, `new` and `final`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tracer.marking.reading.clauses import Clause, listing
from tracer.marking.reading.context import Context, When
from tracer.marking.reading.facts import Fact
from tracer.marking.reading.figures import figures
from tracer.marking.reading.tokens import Token, kinds
from tracer.marking.reading.typography import simple
from tracer.marking.reading.vocabulary import is_among


class Timing:
    def __init__(self, context: Context) -> None:
        self.context, self.words = context, context.words
        self._befores = tuple(self.words.said("language.before"))

    def read(self, clause: Clause, last: int) -> Clause:
        """Set the time for a clause. `last` is where the text's last count stands."""
        context = self.context
        if context.when.first:
            context.when = replace(context.when, first=False, count=1, closing=True, passing=True)
        clause = [own for token in clause for own in self._plain(token, clause)]
        form = kinds(clause)
        counts = [t for t in clause if t.kind == "R" and t.names[0] == self.words.clock]
        for token in counts[:1]:
            if token.tag == "0" and context.guess("from zero", None, False):
                context.offset = -1
            when, count = context.when, context.count(token)
            following = "".join(own.idle for own in clause[clause.index(token) + 1 :][:1])
            before = token.idle.endswith(self._befores) or following.startswith(self._befores)
            before &= self.words.clock == "step"
            count -= before
            # `the same as round 1` goes back to nothing, and `76 (round 1)` is one value's time.
            back = when.own and count < (when.count or 0) and not re.search("[LM]", form)
            if not back and not (len(counts) > 1 and "M" in form[: clause.index(token)]):
                closing = token.start >= last
                context.when = When(count, True, closing, reached=when.reached, passing=before)
                context.held = None
                self._after(clause, token)
        said = " ".join(token.idle for token in clause[:3])
        lastly = self.words.clock == "step" and any(
            w in said for w in self.words.said("language.last")
        )
        ends = (
            t.idle.endswith(tuple(self.words.said("language.last")))
            for t in clause
            if t.kind in "S#"
        )
        lastly |= any(ends) and not counts and "M" not in form and "L" in form
        lastly |= form[:1] == "L" and "@M" in form and len(clause[0].set) == context.data.n
        if ("F" in form or lastly) and not (counts and "F" not in form[: clause.index(counts[0])]):
            context.when = replace(context.when, final=True, count=None, own=False)
        if "I" in form and not counts:
            context.when = When(first=True)
        if "U" in form:
            context.when = replace(context.when, new=True, first=False)
        return clause

    def _after(self, clause: Clause, token: Token) -> None:
        """`after step 2`, that step is over."""
        context, at = self.context, clause.index(token)
        said = " ".join(own.idle for own in clause[at : at + 3])
        context.when = replace(
            context.when, after=is_among(said, self.words.said("language.after"))
        )
        if self.words.clock == "step" and context.when.after:
            count = context.when.count or 0
            context.when = replace(context.when, reached=count)
            context.told |= {(n, count) for n, own in self.words.events.items() if not own[0].axes}

    def _plain(self, token: Token, clause: Clause) -> list[Token]:
        """`step 3` may count the stages of one round or of one split, and so says nothing."""
        if token.kind == "T" and self._is_indexed(token):  # `h2 = 3`
            return [replace(token, kind="R", names=("step",)), replace(token, kind="S", tag="")]
        if token.kind != "R":
            return [token]
        step = any(word in simple(token.text) for word in self.words.said("language.step"))
        word = re.sub(r"[\d\s]", "", simple(token.text))  # `level 3` may be a height
        inner = len({*self.words.counters.values()} - {"round", "step"}) > 0
        stage = self.words.clock == "round" or word in self.words.subjects
        if step and (stage or (inner and self.context.guess("inner steps", None, False))):
            return []
        if token.names[0] != self.words.clock and token is clause[-1] and self._is_chosen(token):
            number = Token("N", token.tag, token.start, token.end)
            return [replace(token, kind="S", names=self.words.subjects["k"]), listing([number])]
        return [token, *(own for own in token.inner if own.names)]

    def _is_indexed(self, token: Token) -> bool:
        tables = [self.words.events[name][0] for name in token.names]
        stepped = all([*e.at] == ["step"] and e.numeric and not e.axes for e in tables)
        return bool(tables) and stepped and token.tag.isdecimal()

    def _is_chosen(self, token: Token) -> bool:
        return token.names[0] == "k" and bool(token.idle) and "k" in self.words.subjects

    def cut(self, height: Token, heights: Sequence[Fact]) -> None:
        value = figures(height.text)[0].value
        count = len({fact.time for fact in heights if fact.value <= value})
        self.context.when = When(count, own=True, passing=True)

    def end(self, sentence: Sequence[Token], told: bool) -> None:
        """A heading holds for what follows it. Other words hold for their sentence."""
        when = self.context.when
        if told or not re.search("[RFIU]", kinds(sentence)):
            stepped = any((e.name, when.count) in self.context.told for e in self.words.pairs)
            dropped = when.passing or when.first or (stepped and self.words.clock == "step")
            count = None if dropped else when.count
            ended = when.ended or when.final
            self.context.when = When(
                count, closing=when.closing, reached=when.reached, spent=when.spent, ended=ended
            )
