"""Numbers and coordinates, each taken for the fact that its words and its value suit best."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from tracer.core.events import Shape
from tracer.marking.judging.conventions import CHANGE
from tracer.marking.observer import COUNT, DESCRIBED, MEAN, SIZE, WITHIN
from tracer.marking.reading.answers import Answer
from tracer.marking.reading.candidates import SCALARS, Candidates, Reading
from tracer.marking.reading.context import AGAINST, SURE, UNSAID, Context, Phrase
from tracer.marking.reading.costs import Costs
from tracer.marking.reading.evidence import (
    Value,
    evidence,
    is_rounded,
    number,
    suits,
    weight,
)
from tracer.marking.reading.facts import CLUSTER, TALLY, Fact
from tracer.marking.reading.statement import Statement
from tracer.marking.reading.tokens import Token, idle_letters, kinds, points_of, unlisted
from tracer.marking.reading.usage import family
from tracer.marking.reading.values import says_none


class Quantities:
    def __init__(self, context: Context) -> None:
        self.context, self.facts, self.words = context, context.facts, context.words
        self.costs = Costs(context)
        self.candidates = Candidates(context, self.costs)

    def read(self, token: Token, phrase: Phrase, statement: Statement) -> list[Fact]:
        """Fill in the statement, and give the facts that it was taken for."""
        items = unlisted([token])
        alone = len(items) == 1 and not phrase.passing and bool(statement.text)
        wording = self.context.worded(phrase, token) if alone else ""
        found = sorted(self.candidates.of(items, phrase), key=lambda reading: reading.score)
        best, rival = self._choice(found, phrase)
        if wording:
            taken = best.facts[0].name if best and all(best.evidence) else ""
            self.context.usage.note(wording, self._agreeing(found, phrase), taken)
        if not best:
            statement.sure = False
            return []
        statement.true = all(best.evidence)
        cells = [own.facts[0] for own in (best, rival) if own]
        statement.rivals = [(f.name, f.address) for f in cells if rival and f.address is not None]
        self._weigh(best, phrase, items, statement)
        statement.sure &= not rival or _is_supported(best)
        if (phrase.when.open or self.context.prose) and not (statement.true or phrase.cell):
            cell = _cell(best.facts[0])
            others = (own for own in found if all(own.evidence) and own.facts[0].keys)
            statement.sure &= not any(_cell(own.facts[0]) == cell for own in others)
        squared = "squared" * ("Q" in kinds([*phrase.lead, *phrase.tail]))
        squared *= len(best.facts[0].keys) > 1 or not statement.true or self.words.clock == "step"
        for fact, value in zip(best.facts, best.values, strict=True):
            statement.answers += self._answer(fact, value, token, squared)
        if phrase.passing or (len(statement.answers) < len(best.facts) and not statement.true):
            statement.answers = []  # what is said in passing earns no mark, and is asked about
            statement.sure &= statement.true
        if statement.answers and (statement.true or statement.sure):
            self._tell(best, found)
        return best.facts

    def _tell(self, best: Reading, found: Sequence[Reading]) -> None:
        """A centre that has not moved does not show that a round has passed."""
        fact = best.facts[-1]
        if fact.address is None or (fact.name == COUNT and not fact.time):
            return
        start = (own for own in found if own.facts[0].time == 0 and own.cost < best.cost + 1)
        if self.context.when.count is not None or not any(all(own.evidence) for own in start):
            self.context.tell(fact, fact.name)
        if fact.name == COUNT and self.words.clock == "step" and self.context.when.count is None:
            self.context.when = replace(self.context.when, count=fact.time, passing=True)
        self.context.spoke_of(best.facts)
        self.context.borne.update(best.facts * all(best.evidence))

    def _agreeing(
        self, found: Sequence[Reading], phrase: Phrase
    ) -> Iterator[tuple[Fact, float, float]]:
        """The cells that have this value and these headings, unless a word names another table."""
        for cost, (agrees, *_), (fact, *_), _ in (own for own in found if all(own.evidence)):
            said = self.costs.subject(fact, phrase, [fact.shape])
            open_ = said < AGAINST or bool(re.search(r"\?|S.*S", kinds(phrase.lead)))
            open_ &= fact.name not in DESCRIBED or bool(re.search("[S?]", kinds(phrase.lead)))
            if fact.address is not None and open_ and cost - said <= UNSAID:
                yield fact, agrees, cost

    def _weigh(
        self, best: Reading, phrase: Phrase, items: Sequence[Token], statement: Statement
    ) -> None:
        """How sure we are of what the words say, should that be wrong."""
        context, fact, when = self.context, best.facts[0], phrase.when
        timed = when.count is not None or when.final or not (fact.time or fact.final)
        timed |= bool(fact.keys) and all(key.unsaid == CLUSTER for key in fact.keys)
        spelt = timed and any(fact.name in names for names in phrase.subjects)
        missed = [value for value, own in zip(best.values, best.evidence, strict=True) if not own]
        statement.novel = bool(missed) and not any(map(self._occurs, missed))
        statement.novel &= not any(value.text in context.data.index for value in missed)
        statement.certain = spelt and best.cost <= 0.3 and not context.prose
        statement.novel |= statement.certain and when.own and any("." in v.text for v in missed)
        meant = any({fact.name, *fact.kin}.intersection(names) for names in phrase.subjects)
        terse = idle_letters([*phrase.lead, *items[:1]]) < 9
        statement.sure &= (
            best.cost <= (SURE if terse and statement.novel else 1.6 if terse else context.sure)
            and (statement.novel or terse or bool(spelt and best.cost < 0.6 and phrase.mentions))
            and (meant or not ("S" in kinds(phrase.lead) or fact.name in DESCRIBED))
            and (meant or statement.novel or not context.prose or bool(phrase.mentions))
            and fact.name not in (SIZE, MEAN)
            and not (fact.name == WITHIN and context.prose and not statement.novel)
            and kinds(phrase.tail[:2]) != "?S"  # `15 pairwise distances`
            and (meant or len(missed) == 1 or any(best.evidence))
            and (
                meant
                or statement.novel
                or len(fact.keys) < 2
                or phrase.cell
                or context.table in ("", fact.name)
            )
            and not any(t.kind == "H" and t.end <= items[0].start for t in context.sentence)
            and not (phrase.passing or says_none(items[0].text))
            # On a line, a number with no word may be a point.
            and not (self.candidates.on_line and not phrase.subjects and points_of(items))
        )
        if _is_supported(best) or (fact.name == phrase.meaning and best.cost <= 1.3):
            statement.sure = statement.certain = True

    def is_working(self, token: Token) -> bool:
        """Whether it is a value of the run, with decimals that seldom agree by chance."""
        values = [number(own.text) for own in token.inner if own.kind == "N" and "." in own.text]
        return len(values) == len(token.inner) and all(map(self._occurs, values))

    def _occurs(self, value: Value) -> bool:
        facts, full = self.facts.shaped(*SCALARS, Shape.VECTOR), weight(value)
        return any(suits(value, fact) and evidence(value, fact) >= full - 0.5 for fact in facts)

    def _choice(
        self, found: Sequence[Reading], phrase: Phrase
    ) -> tuple[Reading | None, Reading | None]:
        """The best reading and, if that makes it wrong, any other that may yet make it right."""
        passing = phrase.passing
        slack = float(bool(passing or phrase.mentions))  # what stands by a point is likely its own
        true = [
            own
            for own in found
            if all(own.evidence) and own.score <= own.limit + slack + 3 * passing
        ]
        if passing:  # a reason may cite any number nearby
            return next(iter(true), None), None
        # A slip is often another value of the run, so plain words outweigh a value that agrees.
        least = min((own.cost for own in found if own.facts[0].address is not None), default=9)
        reach = 99 if least > 1 else 2.3 if self.context.prose else 1.4
        found = [
            own
            for own in found
            if all(own.evidence) or own.facts[0].address is not None or own.facts[0].name == TALLY
        ]
        best = next(
            (
                own
                for own in found
                if own.cost <= least + reach + own.telling
                and own.score <= own.limit + slack * all(own.evidence)
            ),
            None,
        )
        if not best or all(best.evidence):
            return best, None
        doubt = 6 if best.cost > 1 else 4.5 if self.context.prose else 3
        spelt = best.cost < 0.3 and (not self.context.prose or bool(phrase.meaning))
        # A bare subject leaves open every point and round, if the digits are many.
        when = phrase.when
        bare = not (phrase.mentions or phrase.meaning or when.own or when.final or when.first)
        fact = best.facts[0]
        for own in true:
            alike = (own.facts[0].name, own.facts[0].time) == (fact.name, fact.time)
            if own.facts[0].joint and "H" in kinds(self.context.sentence):
                return own, None  # what something would cost
            if alike and len(fact.keys) > len(phrase.mentions) and own.cost < best.cost + SURE:
                return own, None  # a heading that was not given
            if phrase.cell and len(phrase.mentions) >= len(fact.keys) > 1 and best.cost < 1.4:
                break
            named = any(own.facts[0].name in names for names in phrase.subjects)
            if own.cost < best.cost + (2 if spelt else doubt + own.telling) or (
                bare and named and own.telling
            ):
                return best, own
        return best, None

    def _answer(self, fact: Fact, value: Value, token: Token, convention: str) -> list[Answer]:
        diagonal = len(fact.keys) == 2 and fact.keys[0].referents == fact.keys[1].referents
        if diagonal or self._repeats(fact, value):
            return []
        text = value.text if value.figures else "undefined"
        if self.candidates.is_fall(token):
            text = "-" + text.lstrip("-")
        changes = fact.change is not None and any(f.agrees(fact.change) for f in value.figures)
        if fact.change is not None and (text[0] in "+-" or changes):
            convention = CHANGE
        return fact.answer(text, convention=convention if fact.shape == Shape.NUMBER else "")

    def _repeats(self, fact: Fact, value: Value) -> bool:
        """A result that is said again, or a cell in a second convention, such as its change."""
        if fact not in self.context.cells or not evidence(value, fact):
            return False
        numbers = value.figures if fact.shape == Shape.NUMBER else ()
        return fact.final or not all(is_rounded(own, fact.value) for own in numbers)


def _cell(fact: Fact) -> Hashable:
    """At whatever time."""
    name = Shape.VECTOR if fact.shape == Shape.VECTOR else family(fact.name)
    return name, *((fact.address or {}).get(key.part) for key in fact.keys)


def _is_supported(reading: Reading) -> bool:
    """Whether half of a list agrees, which shows what the rest of it is."""
    right = sum(map(bool, reading.evidence))
    return right * 2 >= len(reading.evidence) > 1 and (right > 1 or reading.cost <= 1)
