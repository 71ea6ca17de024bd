"""The steps of a tree, and swaps: two sets that are joined, parted or exchanged."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tracer.core.events import Shape
from tracer.marking.observer import TREE
from tracer.marking.reading.answers import Answer
from tracer.marking.reading.context import Context, When
from tracer.marking.reading.costs import Costs
from tracer.marking.reading.facts import Fact, Points
from tracer.marking.reading.groupings import AGREES
from tracer.marking.reading.statement import Statement
from tracer.marking.reading.tokens import Token, kinds, points_of, unlisted

Told = list[Points]  # the sets that tell one step


class Step(NamedTuple):
    cost: float
    evidence: float
    fact: Fact
    sets: Told


class Pairs:
    def __init__(self, context: Context, in_order: bool) -> None:
        """With `in_order`, the steps are told from the first, and none is left out."""
        self.context, self.in_order = context, in_order
        self.costs = Costs(context)
        names = {event.name for event in context.words.pairs}
        self.facts = [fact for fact in context.facts.shaped(Shape.GROUPS) if fact.name in names]
        everyone = context.data.n
        first = (next(fact for fact in self.facts if fact.name == name) for name in names)
        self.splits = {own.name for own in first if sum(map(len, own.value)) == everyone > 2}
        # Edges have an order, but to list them is not to tell it.
        self._edges = names - {f.name for f in self.facts if max(map(len, f.value)) > 1}
        self.went_back = False

    def best(
        self, lists: Sequence[Token], costs: dict[str, float], several: bool
    ) -> tuple[float, list[Step]]:
        """The likeliest steps for these lists. `costs` are those of speaking of each table."""
        cuts = (told for told in _cuts(lists) if several or len(told) == 1)
        found = (self._steps(told, name) for told in cuts for name in costs)
        scored = ((_mean(steps) + costs[steps[0].fact.name], steps) for steps in found)
        return min(scored, key=lambda own: own[0], default=(99, []))

    def _steps(self, told: Sequence[Told], name: str) -> list[Step]:
        context, found = self.context, []
        when, spoken = context.when, set(context.told)
        for sets in told[:200]:
            steps = (
                self._step(sets, f, when, len(told) == 1) for f in self.facts if f.name == name
            )
            found.append(best := min(steps, key=lambda step: step.cost - step.evidence))
            context.told.add((name, best.fact.time))
            when = When(reached=best.fact.time or 0)
        context.told = spoken
        return found

    def _step(self, sets: Told, fact: Fact, when: When, alone: bool) -> Step:
        cost = self._cost(fact, when)
        parts, told = fact.value, set(sets)
        whole, joins = frozenset().union(*parts), fact.name not in self.splits
        single = all(len(own) == 1 for own in sets)
        if told <= {*parts, whole} and (whole in told or parts <= told):
            return Step(cost, AGREES, fact, sets)
        if joins and single and frozenset().union(*sets) == whole:
            return Step(cost, AGREES - 0.5, fact, sets)
        # `c joins last`; or `c and d` for the clusters that hold them.
        touched = {part for part in parts for own in sets if own <= part}
        by_points = joins and single and len(sets) == len(touched) == 2 and cost < 0.6
        due = cost == 0 or (fact.name, fact.time) in self.context.told
        loosely = (by_points and due) or (alone and told < parts)
        cost += 0 if loosely or _parts(sets, not joins) else 2.5
        near = len(whole & frozenset().union(*sets)) / len(whole | frozenset().union(*sets))
        cost = min(cost, 0.4) if not joins and near == 1 else cost  # what is split says when
        return Step(cost - 0.2 * near, 2.5 * loosely, fact, sets)

    def _cost(self, fact: Fact, when: When) -> float:
        context, time = self.context, fact.time
        if time is None:
            return 0
        if context.words.clock != "step":
            return min(self.costs.at(fact, replace(when, bare=False, final=False)), 3) - (
                when.count is None
            )
        held = context.held if when is context.when and not when.own else None
        if held is not None and (fact.name, held) not in context.told:
            return 0 if time == held else 4.5
        back = 1 if fact.name in self._edges else 2.5 if context.prose else 5
        cost = self.costs.step(fact, when, back)
        due = self.costs.step(fact, replace(when, count=None), back) == 0
        if (when.after or when.passing) and when.count is not None and time <= when.count + 1:
            return 0.5 * (time < when.count)
        if when.count is not None and due:
            return min(cost, 2 if time < when.count or not when.own else 9)
        again = (fact.name, time) in context.told and time == when.reached
        return 9 if self.in_order and when.count is None and not (due or again) else cost

    def give(self, steps: Sequence[Step], statement: Statement) -> None:
        context = self.context
        statement.true = all(step.evidence for step in steps)
        statement.sure &= all(step.cost <= context.sure for step in steps)
        statement.sure |= sum(bool(step.evidence) for step in steps) * 2 >= len(steps) > 1
        statement.names = (steps[0].fact.name,)
        for _, evidence, fact, sets in steps:
            parts = fact.value if evidence else _parts(sets, fact.name in self.splits)
            unsaid = fact.name in self.splits and len(set(sets)) == 1 and sets[0] not in fact.value
            if parts and not unsaid:
                statement.answers += fact.answer(context.written(parts))
            elif not evidence:
                statement.answers = []
                return
            if context.prose and not evidence:
                # Two points may be only those through which larger clusters meet.
                bridge = len(frozenset().union(*sets)) == 2 < sum(map(len, fact.value))
                statement.sure &= len(parts) > 1 and not bridge
            # Prose may describe a tree in any order.
            elsewhere = not evidence and any(own.value == set(parts) for own in self.facts)
            statement.sure &= not (elsewhere and context.wordy and not context.when.own)
            earlier = (f for f in self.facts if (f.time or 0) < context.when.reached)
            self.went_back |= not evidence and any(f.value == set(parts) for f in earlier)
            if evidence and context.when.own and (context.when.count or 0) > (fact.time or 99):
                context.offset += (context.when.count or 0) - (fact.time or 0)
                context.when = replace(context.when, count=fact.time)
            context.tell(fact, fact.name)
            context.spoke_of([fact])

    def tree(self, token: Token) -> tuple[bool, list[Answer]] | None:
        """Whether nested brackets round all the points are right, and their answer."""
        trees = [fact for fact in self.context.facts.shaped(Shape.GROUPS) if fact.name == TREE]
        if not (trees and token.kind == "X" and len(token.set) == self.context.data.n):
            return None
        branches = set(_branches(token))
        nested = (
            "X" in kinds(token.inner) or len(token.inner) > 2 or self.context.subject([TREE]) < 1
        )
        true = branches == trees[0].value
        return (true, trees[0].answer(self.context.written(branches))) if nested or true else None


def differ_by_one(items: Sequence[Token]) -> bool:
    """Whether these may be one set before and after a swap."""
    return len(items) == 2 == len(items[0].set ^ items[1].set) and len(items[0].set) > 1


def _mean(steps: Sequence[Step]) -> float:
    """A list is cut into several steps only if that makes some of them right."""
    idle = int(len(steps) > 1 and not any(step.evidence for step in steps))
    idle += 3 * (len(steps) > 1 and any(len(own.sets) < 2 and not own.evidence for own in steps))
    return sum(step.cost - step.evidence for step in steps) / len(steps) + idle


def _cuts(lists: Sequence[Token]) -> Iterator[list[Told]]:
    """Each way to take lists of points and sets as steps, the plainest first."""
    items = unlisted(lists)
    yield [[own.set for own in items] if len(items) > 1 else _inside(items[0])]
    if differ_by_one(items):
        yield [[items[0].set - items[1].set, items[1].set - items[0].set]]
    firsts = {own.inner[0] for own in lists}
    for cut in _partings(items):
        pieces: list[list[Token]] = []
        for own in items:
            pieces += [[]] * (own in firsts or own.link in cut)
            pieces[-1] = [*pieces[-1], own]
        if len(pieces) > 1:
            yield [[own for piece in pieces for own in _as_sets(piece)]]
            yield [[own.set for own in p] if len(p) > 1 else _inside(p[0]) for p in pieces]
    if len(items) > 3 and len(items) % 2 == 0:
        yield [[a.set, b.set] for a, b in zip(items[::2], items[1::2], strict=True)]


def _as_sets(items: Sequence[Token]) -> Told:
    plain = all(own.kind == "P" for own in items)
    return [frozenset(points_of(items))] if plain else [own.set for own in items]


def _partings(items: Sequence[Token]) -> list[set[str]]:
    links = list(dict.fromkeys(own.link for own in items[1:]))
    return [set(links) - {"-", "+", "∪"}, *({link} for link in links), set()]


def _inside(token: Token) -> Told:
    return [own.set for own in token.inner] if token.kind == "X" else [token.set]


def _parts(sets: Told, splitting: bool) -> Told:
    """`merge A and B into {A, B}` and `split {A, B} into A and B` tell the same pair."""
    whole = frozenset().union(*sets)
    parts = [own for own in dict.fromkeys(sets) if own != whole]
    if len(parts) == 1:  # `A splits from {A, B}`
        return [parts[0], whole - parts[0]]
    if len(parts) == 2 and (not parts[0] & parts[1] or (splitting and min(map(len, parts)) > 1)):
        return parts
    if len(whole) == 2:
        return [frozenset([point]) for point in whole]
    plain = not splitting and len(whole) > 1 and all(len(own) == 1 for own in parts)
    return [whole] * plain


def _branches(token: Token) -> Iterator[Points]:
    if len(token.set) > 1:
        yield token.set
        for inner in token.inner:
            yield from _branches(inner)
