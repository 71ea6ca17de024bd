"""Sets that have a word of their own: core points, a neighbourhood, the medoids, an order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tracer.core.events import Role, Shape
from tracer.marking.observer import MOVED
from tracer.marking.reading.answers import Answer
from tracer.marking.reading.context import Context, Phrase
from tracer.marking.reading.costs import Costs
from tracer.marking.reading.facts import Fact, Points
from tracer.marking.reading.groupings import AGREES
from tracer.marking.reading.statement import Statement
from tracer.marking.reading.tokens import Token, kinds, points_of
from tracer.marking.results import PREFIX

SHAPES = (Shape.MEMBERS, Shape.POINT)


class Listing(NamedTuple):
    score: float
    cost: float
    true: bool
    facts: list[Fact]
    raws: list[str]
    partial: bool = False  # these may be only some of a point's neighbours, or of the visits


class Members:
    def __init__(self, context: Context) -> None:
        self.context, self.facts, self.data = context, context.facts, context.data
        self.costs = Costs(context)
        # The result lists its clusters and steps as well, but those are read as such.
        self.sets = [
            fact for fact in self.facts.shaped(Shape.MEMBERS) if "item" not in (fact.address or ())
        ]
        self.classes = [fact for fact in self.sets if not fact.keys and fact.address is not None]
        self._some: dict[Fact, list[tuple[Statement, Points]]] = {}

    def is_class(self, token: Token) -> bool:
        return token.kind == "S" and any(fact.name in token.names for fact in self.classes)

    def best(self, items: Sequence[Token], phrase: Phrase) -> Listing | None:
        """These points as all of a set, or as an order."""
        return min(self._listings(items, phrase), key=lambda own: own.score, default=None)

    def _listings(self, items: Sequence[Token], phrase: Phrase) -> Iterator[Listing]:
        context, points = self.context, points_of(items)
        braced = not items or items[0].text[0] in "{(["
        for fact in self.sets:
            cost, told = self.costs.of(fact, phrase, SHAPES), frozenset(points)
            # In words, a point's neighbours are often the others.
            own = (r for key in fact.keys for r in key.referents if isinstance(r, frozenset))
            told |= next(own, told) & fact.value if not (braced and phrase.subjects) else told
            true = told == fact.value
            cost += 0.05 * fact.name.startswith(PREFIX)
            if fact.address is None and not (true and cost < 2):
                continue
            cost += 0.9 * (fact.address is None)  # as a cluster, it may earn a mark
            evidence = AGREES if len(told) > 1 else 2.5
            some = bool(fact.keys) and not braced and told < fact.value and context.wordy
            some |= bool(fact.keys) and not phrase.subjects and told < fact.value  # the new ones
            raws = [context.written([told])]
            yield Listing(cost - evidence * true, cost, true, [fact], raws, some)
        names = self.data.named(points)
        for fact in self.facts.shaped(Shape.POINT) if len(points) == 1 else ():
            cost, true = self.costs.of(fact, phrase, SHAPES) + 0.2, points[0] == fact.value
            if fact.address and fact.event and (fact.event.role != Role.FREE or true):
                yield Listing(cost - 2.5 * true, cost, true, [fact], names)
        for series, part in self.facts.series if len(points) > 1 else ():
            if series[0].shape == Shape.POINT and len(points) <= len(series):
                cost = self.costs.of(series[0], phrase, SHAPES, part or "time")
                true = points == [fact.value for fact in series[: len(points)]]
                free = bool(series[0].event and series[0].event.role == Role.FREE)
                cost += 0.5 * (len(points) < len(series))
                cost += 3 * (not true and not any(series[0].name in own for own in phrase.subjects))
                yield Listing(cost - AGREES * true, cost, true, series[: len(points)], names, free)

    def give(self, listing: Listing, statement: Statement) -> None:
        statement.true = listing.true
        statement.sure &= listing.cost <= self.context.sure
        statement.sure &= not listing.partial
        statement.names = (listing.facts[0].name,)
        for fact, raw in zip(listing.facts, listing.raws, strict=True):
            statement.answers += (
                [Answer(fact.name, fact.address, raw)] if fact.address is not None else []
            )
        fact = listing.facts[-1]
        if len(listing.facts) == 1:
            self.context.tell(fact, fact.name)
        self.context.spoke_of(listing.facts)

    def holds(self, word: Token, points: Points) -> bool:
        return any(fact.name in word.names and points <= fact.value for fact in self.classes)

    def is_share(self, word: Token, points: Points) -> bool:
        """Whether these are a class's points in one cluster, and others are told elsewhere."""
        clusters = [own for p in self.facts.partitions if p.final for own in p.clusters.values()]
        classes = (fact.value for fact in self.classes if fact.name in word.names)
        share = any(points == own & each != own for own in classes for each in clusters)
        return share and sum(token.names == word.names for token in self.context.tokens) > 1

    def some(self, word: Token, points: Points, denied: bool, statement: Statement) -> None:
        """`A and B are core points` leaves open whether there are more."""
        context = self.context
        phrase = context.phrase([word])
        fact = min(
            (fact for fact in self.classes if fact.name in word.names),
            key=lambda own: self.costs.of(own, phrase, SHAPES) - 2.5 * (points <= own.value),
        )
        statement.true = not points & fact.value if denied else points <= fact.value
        statement.names = (fact.name,)
        statement.sure &= fact.name != MOVED or context.when.own
        if statement.true and fact.time:
            context.tell(fact, fact.name)
        bare = fact.name.removeprefix(PREFIX)
        shape, raw = (Shape.FLAG, "no") if denied else (Shape.WORD, bare)
        for own in self.facts.shaped(shape):
            keyed = len(own.keys) == 1 and any(r in own.keys[0].referents for r in _each(points))
            if keyed and (own.name == bare or not denied):
                statement.answers += own.answer(raw)
        if not (denied or statement.answers):
            self._some.setdefault(fact, []).append((statement, points))

    def none(self, word: Token, statement: Statement) -> None:
        listing = self.best([], self.context.phrase([replace(word, kind="S")]))
        if listing:
            self.give(listing, statement)

    def finish(self) -> None:
        """Points that were named one by one are the whole set, once there are as many."""
        for fact, told in self._some.items():
            points = frozenset().union(*(own for _, own in told))
            if len(points) >= len(fact.value):
                first = next((own for own, _ in told if not own.true), told[0][0])
                first.answers = fact.answer(self.context.written([points]))


def _each(points: Points) -> list[Points]:
    return [frozenset([point]) for point in points]


def is_denied(clause: Sequence[Token], word: Token) -> bool:
    return bool(re.search("![=?]*$", kinds(clause[: clause.index(word)])))
