"""Numbers and coordinates, each taken for the fact that its words and its value suit best."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from tracer.core.events import Shape
from tracer.marking.judging.conventions import CHANGE
from tracer.marking.observer import COUNT, DESCRIBED, MEAN, SIZE
from tracer.marking.reading.answers import Answer
from tracer.marking.reading.context import AGAINST, SURE, UNSAID, Context, Phrase
from tracer.marking.reading.costs import Costs
from tracer.marking.reading.evidence import (
    Value,
    evidence,
    is_illegal,
    is_rounded,
    number,
    suits,
    vector,
    weight,
)
from tracer.marking.reading.facts import CLUSTER, OPTION, TALLY, Fact, Referent
from tracer.marking.reading.figures import Figure, figures
from tracer.marking.reading.statement import Statement
from tracer.marking.reading.tokens import Token, idle_letters, kinds, points_of, unlisted
from tracer.marking.reading.usage import family
from tracer.marking.reading.values import says_none

_SCALARS = (Shape.NUMBER, Shape.COUNT)


class Reading(NamedTuple):
    cost: float
    evidence: list[float]
    facts: list[Fact]
    values: Sequence[Value]

    @property
    def score(self) -> float:
        """A list that agrees throughout is stronger evidence than any one value."""
        mean = sum(self.evidence) / len(self.evidence)
        return self.cost - mean * min(1 + 0.25 * (len(self.evidence) - 1), 1.5)

    @property
    def limit(self) -> float:
        """The worst score that is worth taking. One digit often agrees by chance."""
        return min(sum(self.evidence) - 2, SURE - 0.1) if all(self.evidence) else SURE

    @property
    def telling(self) -> float:
        """Three digits, or a whole list, seldom agree by chance."""
        return float(all(self.evidence) and sum(self.evidence) > 4.4)


class Quantities:
    def __init__(self, context: Context) -> None:
        self.context, self.facts, self.words = context, context.facts, context.words
        self.costs = Costs(context)
        self._on_line = context.data.values.shape[1:] == (1,)

    def read(self, token: Token, phrase: Phrase, statement: Statement) -> list[Fact]:
        """Fill in the statement, and give the facts that it was taken for."""
        items = unlisted([token])
        alone = len(items) == 1 and not phrase.passing and bool(statement.text)
        wording = self.context.worded(phrase, token) if alone else ""
        found = sorted(self._readings(items, phrase), key=lambda reading: reading.score)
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
            and not (self._on_line and not phrase.subjects and points_of(items))
        )
        if _is_supported(best) or (fact.name == phrase.meaning and best.cost <= 1.3):
            statement.sure = statement.certain = True

    def is_working(self, token: Token) -> bool:
        """Whether it is a value of the run, with decimals that seldom agree by chance."""
        values = [number(own.text) for own in token.inner if own.kind == "N" and "." in own.text]
        return len(values) == len(token.inner) and all(map(self._occurs, values))

    def _occurs(self, value: Value) -> bool:
        facts, full = self.facts.shaped(*_SCALARS, Shape.VECTOR), weight(value)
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
        if self._is_fall(token):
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

    def _is_fall(self, token: Token) -> bool:
        """`falls by 3` gives a change, not the value that fell."""
        falls = any(word in token.idle for word in self.words.said("language.falls"))
        return falls and not self.words.is_from(token)

    def _readings(self, items: Sequence[Token], phrase: Phrase) -> Iterator[Reading]:
        for values, odd in self._spellings(items, phrase):
            size = len(values[0].figures)
            shapes = (Shape.VECTOR,) if size > 1 else (*_SCALARS, *[Shape.VECTOR] * self._on_line)
            shapes = (Shape.COUNT, Shape.NUMBER) if items[0].kind == "#" else shapes
            shapes = (Shape.VECTOR,) if items[0].kind in "PG" else shapes
            fall = self._is_fall(items[0])
            if len(values) == 1:
                alone = self._single(values[0], phrase, shapes, fall)
                found: Iterator[Reading] = chain(alone, self._shared(values[0], phrase, shapes))
            else:
                found = self._listed(values, phrase, shapes)
            found = (own for own in found if _counts(own.facts[0], phrase) or items[0].kind != "#")
            found = (o for o in found if items[0].kind not in "PG" or o.facts[0].name != OPTION)
            found = (own for own in found if items[0].kind == "#" or own.facts[0].name != TALLY)
            yield from (reading._replace(cost=reading.cost + odd) for reading in found)

    def _spellings(self, items: Sequence[Token], phrase: Phrase) -> Iterator[tuple[list[Value], float]]:
        """The ways to cut a list into values, and how odd each is."""
        texts = [token.text for token in items]
        if items[0].kind in "PG":
            data = self.context.data
            places = (
                (name, data.values[data.index[name]]) for name in data.named(points_of(items))
            )
            yield [Value(name, (*map(Figure, own.tolist()),)) for name, own in places], 0
            return
        if items[0].kind == "V":
            yield [vector(token.text, [t.text for t in token.inner]) for token in items], 0
            placed = self.context.data.values.shape[1:] == (len(items[0].inner),)
            of_point = re.search("(?<![GP])P=*$", kinds(unlisted(phrase.lead)))
            if len(items) == 1 and (of_point or not placed):  # a list in brackets
                yield [number(own.text) for own in items[0].inner], 0.5
            return
        yield [*map(number, texts)], 0
        if len(items) > 1 and set(kinds(items)) == {"N"}:
            yield [vector(", ".join(texts), texts)], 0.5
            if figures(" ".join(texts)) and not items[1].link:  # 1 1/3
                yield [number(" ".join(texts))], 0
            pairs = list(zip(items[::2], items[1::2], strict=False))
            tight = all(b.link == "," and b.start == a.end + 1 for a, b in pairs)
            if tight and len(items) % 2 == 0 and "".join(texts).replace("-", "").isdecimal():
                yield [number(f"{a.text},{b.text}") for a, b in pairs], 0.5  # 3,16

    def _single(
        self, value: Value, phrase: Phrase, shapes: Sequence[Shape], fall: bool = False
    ) -> Iterator[Reading]:
        named = [own for referents, _ in phrase.mentions for own in referents]
        for fact in self.facts.near(shapes, named, self.context.table):
            if suits(value, fact) and (not fall or fact.change is not None):
                given = replace(fact, value=fact.change, others=()) if fall else fact
                cost = self.costs.of(fact, phrase, shapes) + 3 * is_illegal(value, fact)
                if cost < 2 * SURE + 3:
                    own = number(f"-{value.text.lstrip('-')}") if fall else value
                    agrees = evidence(own, given)
                    cost += 1.3 * (fact in self.context.borne and not agrees)
                    yield (reading := Reading(cost, [agrees], [fact], [value]))
                    if cost <= 0.4 and reading.evidence[0] == weight(own) and len(named) > 1:
                        return  # both headings and the value leave nothing to look for

    def _shared(self, value: Value, phrase: Phrase, shapes: Sequence[Shape]) -> Iterator[Reading]:
        """`A, B and C have core distance 1`."""
        for run in (own for own in (*phrase.lead, *phrase.tail) if own.kind == "L"):
            if re.fullmatch("P{2,60}", kinds(run.inner)):
                rest = replace(phrase, tail=[own for own in phrase.tail if own is not run])
                lead = [own for own in phrase.lead if own is not run]
                for own in self._each(run.inner, lead, [value] * len(run.inner), rest, shapes):
                    if own.facts[0].keys and len({*own.facts}) == len(own.facts):
                        yield own._replace(cost=own.cost + 1.2)

    def _listed(
        self, values: Sequence[Value], phrase: Phrase, shapes: Sequence[Shape]
    ) -> Iterator[Reading]:
        yield from self._zipped(values, phrase, shapes)
        for series, part in self.facts.series:
            if series[0].shape not in shapes or not all(suits(v, series[0]) for v in values):
                continue
            if not part and len(values) == len(series) + 1 and series[0].shape == Shape.VECTOR:
                series = [*series, series[-1]]  # the last round moves nothing
            costs = (self.costs.of(fact, phrase, shapes, part or "time") for fact in series)
            if len(series) < len(values) or (cost := min(costs)) > 2 * SURE + 4:
                continue
            cost += 1.5 * (not part and bool(series[0].keys))
            others = [f for f in series if len({key.referents for key in f.keys}) == len(f.keys)]
            for own in (series, others):
                if len(own) == len(values) or (part in ("", "other") and len(own) > len(values)):
                    own = own[: len(values)]
                    yield Reading(cost, [*map(evidence, values, own)], own, values)
            # Clusters have no order, and a few of many values may be any of them.
            free = part in ("item", "cluster", "center") and len(series[0].keys) == 1
            whole = len(series) == len(values)
            if free or not whole:
                placed = _matched(values, series)
                odd = 0.1 if free and whole else 2
                yield Reading(cost + odd, [*map(evidence, values, placed)], placed, values)

    def _zipped(
        self, values: Sequence[Value], phrase: Phrase, shapes: Sequence[Shape]
    ) -> Iterator[Reading]:
        """`from A to B, C and D: 5, 4 and 3`, or in the order of points that were just listed."""
        lead = [own for token in phrase.lead for own in unlisted([token])]
        keys = [token for token in lead if token.kind in "PGXTV"][-len(values) :]
        lists = (
            own.inner[0].inner if kinds(own.inner) == "G" else own.inner
            for own in self.context.lists[::-1]
        )
        earlier = (own for own in lists if len(own) == len(values))
        keys = keys if len(keys) == len(values) else list(next(earlier, ()))
        own = (
            token.inner
            for token in phrase.lead
            if len(token.inner) == len(values) and token.kind == "L"
        )
        for listed in dict.fromkeys((*own, tuple(keys))) if len(values) <= 60 else ():
            shared = [token for token in lead if token not in listed]
            yield from self._each(listed, shared, values, phrase, shapes) if listed else ()

    def _each(
        self,
        keys: Sequence[Token],
        shared: Sequence[Token],
        values: Sequence[Value],
        phrase: Phrase,
        shapes: Sequence[Shape],
    ) -> Iterator[Reading]:
        by_table: dict[Hashable, list[Reading]] = {}
        for key, value in zip(keys, values, strict=True):
            own = self.context.phrase([*shared, key], phrase.tail)
            found = sorted(self._single(value, own, shapes), key=lambda one: -one.score)
            found = [
                reading
                for reading in found
                if not (reading.facts[0].event and reading.facts[0].address is None)
            ]
            named = self.context.referents(key)
            for where, best in {_line(r.facts[0], named): r for r in found}.items():
                by_table.setdefault(where, []).append(best)
        for each in (each for each in by_table.values() if len(each) == len(values)):
            cost = sum(reading.cost for reading in each) / len(each) - 0.2
            yield Reading(cost, [r.evidence[0] for r in each], [r.facts[0] for r in each], values)


def _cell(fact: Fact) -> Hashable:
    """At whatever time."""
    name = Shape.VECTOR if fact.shape == Shape.VECTOR else family(fact.name)
    return name, *((fact.address or {}).get(key.part) for key in fact.keys)


def _line(fact: Fact, named: frozenset[Referent]) -> Hashable:
    """The row or column in which this heading picks the fact."""
    others = frozenset(key.referents for key in fact.keys if not key.referents & named)
    return fact.name, fact.time, others if len(others) < len(fact.keys) else None


def _is_supported(reading: Reading) -> bool:
    """Whether half of a list agrees, which shows what the rest of it is."""
    right = sum(map(bool, reading.evidence))
    return right * 2 >= len(reading.evidence) > 1 and (right > 1 or reading.cost <= 1)


def _counts(fact: Fact, phrase: Phrase) -> bool:
    bound = fact.name == OPTION and phrase.passing
    return fact.shape == Shape.COUNT or bound or (fact.final and not fact.keys)


def _matched(values: Sequence[Value], series: Sequence[Fact]) -> list[Fact]:
    """Each value with a fact that it agrees with, and the others with those left over."""
    left, found = list(series), {}
    for i, value in enumerate(values):
        best = max(left, key=lambda fact: evidence(value, fact))
        if evidence(value, best):
            found[i] = best
            left.remove(best)
    return [found.get(i) or left.pop(0) for i in range(len(values))]
