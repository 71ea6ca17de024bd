"""Homework read clause by clause: first its numbers, then what it says of its points."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from tracer.core.errors import InputError
from tracer.core.events import Event, Role, Shape
from tracer.marking.reading import guesses, tables
from tracer.marking.reading.answers import Answer
from tracer.marking.reading.asides import asides
from tracer.marking.reading.clauses import Clause, Clauses, listing, sentences
from tracer.marking.reading.context import Context
from tracer.marking.reading.facts import Facts
from tracer.marking.reading.guesses import Attempt, Guesses
from tracer.marking.reading.idioms import Idioms
from tracer.marking.reading.lexer import Lexer
from tracer.marking.reading.memberships import Memberships
from tracer.marking.reading.numbers import Numbers
from tracer.marking.reading.statement import Statement
from tracer.marking.reading.timing import Timing
from tracer.marking.reading.tokens import HEADING, Token, idle_letters, kinds
from tracer.marking.reading.usage import Usage
from tracer.marking.reading.vocabulary import Vocabulary, is_among

MOST_TEXT, MOST_STATEMENTS = 200_000, 5000
_MOST_IDLE = 12  # letters that a sentence may spend on other words, and still be terse


def read(words: Vocabulary, text: str, runs: Sequence[Sequence[Event]]) -> list[Statement]:
    """All that is written, as facts of these runs."""
    if len(text) > MOST_TEXT:
        raise InputError("check.error.too_long", most=MOST_TEXT)
    lexer, facts = Lexer(words), Facts(words, runs, partial(asides, words))
    found = _best(lexer, facts, tabled := tables.as_sentences(lexer, text))
    # Lines that only happen to have as many words are no table.
    if found.troubles and (lines := tables.as_sentences(lexer, text, ruled_only=True)) != tabled:
        other = _best(lexer, facts, lines)
        found = other if not other.troubles and other.beats(found) else found
    return found.statements


def _best(lexer: Lexer, facts: Facts, text: str) -> Attempt:
    words, tokens = lexer.words, lexer.tokens(text)

    def attempt(guess: Guesses) -> Attempt:
        def reader(usage: Usage, in_order: bool) -> _Reader:
            return _Reader(Context(words, facts, lexer.text, guess, usage), in_order)

        found = (own := reader(Usage(), False)).read(tokens)
        # One who goes back to an earlier step has not left any out, but takes them in turn.
        in_order, meanings = own.memberships.pairs.went_back, own.context.usage.shown()
        if in_order or meanings:
            found = (own := reader(Usage(meanings), in_order)).read(tokens)
        return Attempt(found, guess, own.context.passed_over)

    return guesses.best(attempt, len(tokens))


class _Reader:
    def __init__(self, context: Context, in_order: bool) -> None:
        self.context, self.words = context, context.words
        self.clauses, self.idioms = Clauses(self.words, context.guess), Idioms(context)
        self.memberships, self.timing = Memberships(context, in_order), Timing(context)
        self.numbers = Numbers(context, self.memberships, self.timing)
        self._last: dict[str, int] = {}  # where each kind of token last stands

    def read(self, tokens: Sequence[Token]) -> list[Statement]:
        context = self.context
        self._last = {token.kind: token.start for token in tokens}
        every = list(sentences(tokens))
        if len(every) > MOST_STATEMENTS:
            raise InputError("check.error.too_many", most=MOST_STATEMENTS)
        context.wordy, context.tokens = any(map(_is_prose, every)), tokens
        bare = not self._last.keys() & {"R", "I"} and not context.wordy
        for sentence in every:
            context.begin()
            context.prose = _is_prose(sentence)
            clauses = self.clauses.of(self.idioms.sentence(sentence))
            context.sentence = [token for clause in clauses for token in clause]
            before = len(context.found)
            for clause in (self._asked(own, sentence) for own in clauses):
                if len(context.found) > MOST_STATEMENTS:
                    raise InputError("check.error.too_many", most=MOST_STATEMENTS)
                self._clause(clause, bare)
            self.timing.end(context.sentence, any(not s.remark for s in context.found[before:]))
        early = any(own.time for own in context.cells) and not context.when.ended
        self.memberships.groupings.finish(bare and not (early and self.words.clock == "round"))
        self.memberships.members.finish()
        return list(_remarks_joined([own for own in context.found if own.text], context))

    def _asked(self, clause: Clause, sentence: Sequence[Token]) -> Clause:
        """A question says nothing, unless it only shows that an answer is unsure."""
        first, last = sentence[0], sentence[-1]
        if last.text != "?":
            return clause
        opening = f"{first.idle} {first.text.lower() * (first.kind in '=?')}"
        real = is_among(opening, self.words.said("language.ask")) and "M" not in kinds(clause)
        asks = real or re.fullmatch("=?L=?S", kinds(clause))
        return [*clause, Token("H", "", last.start, last.end)] if asks else clause

    def _clause(self, clause: Clause, bare: bool) -> None:
        context, before = self.context, len(self.context.found)
        count = context.when.count
        clause = self.timing.read(clause, self._last.get("R", 0))
        if context.when.count != count:
            self.idioms.afresh()
        clause = self.numbers.valued(self.idioms.clause(clause))
        if not clause:
            return
        self._topic(clause)
        keys = self.numbers.read(clause, bare, self._last)
        last = clause[-1].end >= max(self._last.get("G", 0), self._last.get("P", 0))
        given = is_among(clause[0].idle, self.words.said("language.of"))  # `with medoids A and B`
        context.when = replace(context.when, bare=bare and last and not given)
        self._stopped(clause)
        self.memberships.read(clause, keys, partial(context.statement, clause))
        context.remember(clause)
        if len(context.found) == before and re.search("[LT?]", kinds(clause)):
            cell = (
                HEADING in context.text[clause[0].start : clause[-1].end] and clause[-1].kind == "?"
            )
            context.statement(clause).remark = not cell

    def _topic(self, clause: Clause) -> None:
        """The points that a clause begins with are those of which the sentence goes on to speak."""
        context = self.context
        named = (t if t.kind == "L" else listing(t.inner[:1]) for t in clause if t.kind in "LC")
        lists = [token for token in named if token.kind == "L"]
        if re.match("S?L=", kinds(clause)) and clause[0] is context.sentence[0]:
            at = kinds(clause).index("L")
            context.head = [clause[at]] * (len(clause[at].set) == 1 and clause[at + 1].text == ":")
        first = re.match("[RFI=?]*[LC](?![LM])", kinds(clause))
        opens = first and not self._is_object(clause[: first.end()])
        own = (t for t in clause[:2] if t.kind != "L" or not t.idle.isascii())
        if is_among(" ".join(token.idle for token in own), self.words.said("language.it")):
            context.topical |= bool(context.topic)
            context.remember(context.topic[:1] * (not lists))
        if lists and (opens or not context.topical):
            context.topic = lists[:1] + context.topic * (context.topical and context.prose)
            context.topical = True

    def _is_object(self, lead: Clause) -> bool:
        """Whether the points that end this follow a verb, or a word such as `in` or `from`."""
        verb = any(token.kind == "=" and token.text != ":" for token in lead)
        placed = is_among(lead[-1].idle, self.words.said("language.of"))
        return verb or placed or self.words.is_from(lead[-1])

    def _stopped(self, clause: Clause) -> None:
        """`no change`. A student may see that the next round would change nothing."""
        when, form = self.context.when, kinds(clause)
        names = {name for token in clause if token.kind == "S" for name in token.names}
        flags = (f for f in self.context.facts.shaped(Shape.FLAG) if f.name in names)
        stops = [f for f in flags if f.event and f.event.role == Role.STOP]
        if not stops or when.count is None or re.search("[LTM#H]", form):
            return
        denied = "!" in form
        times = [when.count] if denied else [when.count, when.count + 1]
        fitting = [f for t in times for f in stops if f.time == t and f.value != denied]
        statement = self.context.statement(clause)
        statement.true = bool(fitting) or (not denied and when.count > self.context.facts.last)
        statement.sure &= when.own
        statement.sure &= not any(Shape.VECTOR in self.words.shapes(t.names) for t in clause)
        statement.certain = not self.context.prose
        fact = next(iter(fitting), None)
        if fact or not statement.true:
            at = {self.words.clock: (str(fact.time if fact else when.count),)}
            statement.answers = [Answer((fact or stops[0]).name, at, "no" if denied else "yes")]
        statement.remark = not statement.true and not when.own
        statement.answers *= not statement.remark


def _is_prose(sentence: Sequence[Token]) -> bool:
    return idle_letters(sentence) > _MOST_IDLE


def _remarks_joined(statements: Sequence[Statement], context: Context) -> Iterator[Statement]:
    last: Statement | None = None
    for statement in statements:
        if last and last.remark and statement.remark:
            last.text = context.quote(last.start, statement.start) + statement.text
        else:
            yield (last := statement)
