"""Every way to take a number, a place or a list of them as facts of the run."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from tracer.core.events import Shape
from tracer.marking.reading.context import SURE, Context, Phrase
from tracer.marking.reading.costs import Costs
from tracer.marking.reading.evidence import (
    Value,
    evidence,
    is_illegal,
    number,
    suits,
    vector,
    weight,
)
from tracer.marking.reading.facts import OPTION, TALLY, Fact, Referent
from tracer.marking.reading.figures import Figure, figures
from tracer.marking.reading.tokens import Token, kinds, points_of, unlisted

SCALARS = (Shape.NUMBER, Shape.COUNT)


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


class Candidates:
    def __init__(self, context: Context, costs: Costs) -> None:
        self.context, self.facts, self.words = context, context.facts, context.words
        self.costs = costs
        self.on_line = context.data.values.shape[1:] == (1,)

    def is_fall(self, token: Token) -> bool:
        """`falls by 3` gives a change, not the value that fell."""
        falls = any(word in token.idle for word in self.words.said("language.falls"))
        return falls and not self.words.is_from(token)

    def of(self, items: Sequence[Token], phrase: Phrase) -> Iterator[Reading]:
        for values, odd in self._spellings(items, phrase):
            size = len(values[0].figures)
            shapes = (Shape.VECTOR,) if size > 1 else (*SCALARS, *[Shape.VECTOR] * self.on_line)
            shapes = (Shape.COUNT, Shape.NUMBER) if items[0].kind == "#" else shapes
            shapes = (Shape.VECTOR,) if items[0].kind in "PG" else shapes
            fall = self.is_fall(items[0])
            if len(values) == 1:
                alone = self._single(values[0], phrase, shapes, fall)
                found: Iterator[Reading] = chain(alone, self._shared(values[0], phrase, shapes))
            else:
                found = self._listed(values, phrase, shapes)
            found = (own for own in found if _counts(own.facts[0], phrase) or items[0].kind != "#")
            found = (o for o in found if items[0].kind not in "PG" or o.facts[0].name != OPTION)
            found = (own for own in found if items[0].kind == "#" or own.facts[0].name != TALLY)
            yield from (reading._replace(cost=reading.cost + odd) for reading in found)

    def _spellings(
        self, items: Sequence[Token], phrase: Phrase
    ) -> Iterator[tuple[list[Value], float]]:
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


def _line(fact: Fact, named: frozenset[Referent]) -> Hashable:
    """The row or column in which this heading picks the fact."""
    others = frozenset(key.referents for key in fact.keys if not key.referents & named)
    return fact.name, fact.time, others if len(others) < len(fact.keys) else None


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
