"""Clusters, which are often told piece by piece, and go by whatever names the student gives."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tracer.core.data import NOISE
from tracer.marking.observer import LABEL, MEMBERS, STAGE
from tracer.marking.reading.answers import Answer, labels
from tracer.marking.reading.context import SURE, Context, When
from tracer.marking.reading.costs import Costs
from tracer.marking.reading.facts import Partition, Points
from tracer.marking.reading.statement import Statement
from tracer.marking.reading.tokens import points_of
from tracer.marking.results import PREFIX

AGREES = 4.0  # the evidence of a set that is right


@dataclass(frozen=True, eq=False)
class Group:
    points: Points
    whole: bool  # all of its cluster, and not just some
    tag: str = ""
    anchor: Points = frozenset()  # the points whose cluster it is said to be


@dataclass
class Grouping:
    when: When
    statement: Statement
    groups: list[Group] = field(default_factory=list)

    @property
    def points(self) -> Points:
        return frozenset().union(*(group.points for group in self.groups))


class Groupings:
    def __init__(self, context: Context) -> None:
        self.context, self.facts, self.data = context, context.facts, context.data
        self.costs = Costs(context)
        self.all: list[Grouping] = []
        self._given: set[Points] = set()  # the final clusters that were given one by one
        ends = [len(own.clusters) for own in self.facts.partitions if own.final]
        self._uncut = bool(ends) and ends[0] in (1, self.data.n)

    def score(self, groups: Sequence[Group]) -> float:
        """How well these suit the clusters of some time."""
        told = Grouping(replace(self.context.when, bare=False), Statement(""), [*groups])
        return min((self._score(told, own) for own in self.facts.partitions), default=99)

    def add(self, groups: Sequence[Group], statement: Statement) -> None:
        context, told = self.context, self.all[-1] if self.all else None
        doubtful = (
            own for own in (told.statement if told else statement, statement) if own.unknown
        )
        apart = any(doubtful) and told and max(self.score(told.groups), self.score(groups)) > 0
        if told and not apart and self._goes_on(told, groups):
            first = told.statement
            first.text += f", {statement.text}" * (statement.text not in first.text)
            statement.text = ""
            first.sentences |= statement.sentences
            first.certain &= statement.certain or self.score(groups) < 0
            first.novel |= statement.novel
            first.sure &= statement.sure or self.score(groups) < 0
            first.unknown = first.unknown or statement.unknown * (not first.sure)
        else:
            self.all.append(told := Grouping(context.when, statement))
            statement.sure |= self.score(groups) < 0
            statement.certain |= self.score(groups) < 0
        told.groups += groups
        now = replace(told, when=replace(told.when, bare=False))
        best = min(self.facts.partitions, key=lambda own: self._score(now, own))
        if best.time is not None and not self._misses(told, best):
            context.tell(best)
        context.told.add(("", context.when.count))

    def _goes_on(self, told: Grouping, groups: Sequence[Group]) -> bool:
        then, now = told.when, self.context.when
        if then.count != now.count or (now.final and not then.final and self.facts.last):
            return False
        if self.context.words.clock == "step" and self.context.wordy:
            apart = max(self.score(told.groups), self.score(groups))
            if apart < -2 < self.score([*told.groups, *groups]):
                return False  # each is right, of another step
        beside = self.context.number in told.statement.sentences and len(told.points) < self.data.n
        for old in told.groups:
            for new in groups:
                if beside and old.points - new.points and new.points - old.points and not new.tag:
                    continue  # a point that is given twice in one sentence is a slip
                named = bool(old.tag) and old.tag == new.tag
                if old.whole and new.whole and (named or old.points & new.points):
                    return False
                if old.points & new.points and not named and self.facts.last:
                    return False
        return len(told.points) < self.data.n or not self.facts.last

    def _score(self, told: Grouping, partition: Partition) -> float:
        misses = self._misses(told, partition)
        return self._cost(told, partition) + (min(0.1 * misses, 1) if misses else -AGREES)

    def _cost(self, told: Grouping, partition: Partition) -> float:
        when = told.when
        if not self.facts.last:
            return 0
        if partition.event.name != STAGE:
            trivial = 3 * (partition.final and self._uncut)
            if partition.final and when.count is not None and self.facts.numbered:
                # Points that are placed one by one are so in the round that is named.
                trivial += 4 * (not any(group.whole for group in told.groups))
            return self.costs.at(partition, when) + trivial
        if when.count is not None and not when.final:
            before = partition.time == when.count - 1  # as the step finds them
            return 2.6 if before else self.costs.at(partition, when)
        if not any(group.whole for group in told.groups) and len(told.points) < self.data.n:
            return 5  # any points are together in the end
        if self._uncut or not (when.bare or when.final):
            return 0.5 + 0.05 * abs((partition.time or 0) - when.reached)
        return 5

    def _misses(self, told: Grouping, partition: Partition) -> int:
        numbers = self._numbers(told, partition)
        pairs = ((g, partition.clusters.get(numbers[g], frozenset())) for g in told.groups)
        return sum(len(g.points ^ own if g.whole else g.points - own) for g, own in pairs)

    def _numbers(self, told: Grouping, partition: Partition) -> dict[Group, int]:
        """Our number for each group's cluster."""
        complete = len(told.points) >= len(partition.numbers)
        tags = {group.tag for group in told.groups if group.tag}
        ours = self.facts.numbered and all(tag in map(str, partition.clusters) for tag in tags)
        # Our own numbers mean our centres, unless a whole clustering shows that they do not.
        shown = any(g.whole for g in told.groups) or len(told.points) > self.data.n / 2 + 1
        ours &= not shown or partition.time in self.context.by_center
        name = {
            g: g.tag or g.anchor or (g.points if complete or g.whole else g) for g in told.groups
        }
        shared: Counter[tuple[object, int]] = Counter()
        for group in told.groups:
            for point in (p for p in group.anchor or group.points if p in partition.numbers):
                shared[name[group], partition.numbers[point]] += 1
        found: dict[object, int] = {}
        if ours:
            found = {g.tag: int(g.tag) for g in told.groups if g.tag and not g.anchor}
        for own, number in sorted(shared, key=lambda key: (-shared[key], key[0] != str(key[1]))):
            taken = (
                other for other, n in found.items() if n == number and type(other) is type(own)
            )
            if own not in found and (isinstance(own, Group) or not any(taken)):
                found[own] = number
        spare = (n for n in range(1, 2 * self.data.n + 2) if n not in found.values())
        return {
            g: found.get(name[g]) or found.setdefault(name[g], next(spare)) for g in told.groups
        }

    def finish(self, bare: bool) -> None:
        """`bare` if all was told in a few words, so that the last clusters are the result."""
        for told in self.all:
            whole = any(g.whole for g in told.groups) or len(told.points) == self.data.n
            told.when = replace(
                told.when, bare=bare and whole and told is self.all[-1] and not told.when.reached
            )
            best = min(self.facts.partitions, key=lambda own: self._score(told, own))
            statement = told.statement
            statement.size = self._misses(told, best)
            # Any points are together in the end, so that bears out nothing.
            vague = best.event.name == STAGE and self._cost(told, best) >= 5 and not whole
            statement.true = not (statement.size or vague)
            sizes = sum(len(own) for own in {group.points for group in told.groups})
            statement.sure &= self._cost(told, best) <= SURE and sizes <= len(told.points) + 1
            statement.certain &= sizes == len(told.points) or all(
                len(g.points) > 1 for g in told.groups
            )
            statement.certain &= len(told.points) > 1 or told.when.count is not None
            statement.sure &= len(told.points) > 1 or any(g.tag or g.anchor for g in told.groups)
            if (
                statement.unknown
                and sizes == len(told.points) == self.data.n > len(told.groups) > 1
            ):
                statement.sure = self._cost(told, best) <= 1  # all are placed, whatever the words
            if told.when.open and not statement.true:
                statement.sure &= all(self._misses(told, own) for own in self.facts.partitions)
            statement.sure &= statement.true or not self._is_part(told, best)
            statement.names = ("clusters",)
            statement.answers = [] if vague else list(self._answers(told, best))

    def _is_part(self, told: Grouping, partition: Partition) -> bool:
        """Whether it only lacks points that the text names, and that we may have misread."""
        numbers = self._numbers(told, partition)
        own = {g: partition.clusters.get(numbers[g], frozenset()) for g in told.groups}
        lacked = frozenset().union(*(own[g] - g.points for g in own if g.whole))
        if any(not g.points <= own[g] for g in own):
            return False
        named = lacked <= {*points_of(self.context.tokens)} and "{" not in told.statement.text
        return bool(lacked) and named

    def _answers(self, told: Grouping, partition: Partition) -> Iterator[Answer]:
        numbers, event = self._numbers(told, partition), partition.event
        sets: dict[int, Points] = {}
        for group in told.groups:
            sets[numbers[group]] = sets.get(numbers[group], frozenset()) | group.points
        at, written = labels(event.at), self.context.written
        wholes = [group for group in told.groups if group.whole]
        left = partition.numbers.keys() - told.points
        if event.name in ("clusters", STAGE):
            alone = [own for own in partition.clusters.values() if len(own) == 1 and own <= left]
            if not left or len(wholes) >= len(partition.clusters):
                yield Answer(event.name, at, written(sets.values()))
            elif at and len(alone) == len(left):
                yield Answer(event.name, at, written([*sets.values(), *alone]))
            elif at and not told.statement.true:
                rest = (own - told.points for own in partition.clusters.values())
                yield Answer(event.name, at, written([*sets.values(), *filter(None, rest)]))
            elif not at:
                for own in (own for own in wholes if own.points not in self._given):
                    self._given.add(own.points)
                    yield Answer(PREFIX + "clusters", {}, written([own.points]), single=True)
                parts = (group for group in told.groups if not group.whole and self.data.small)
                yield from (a for group in parts for a in self._each(LABEL, {}, group, numbers))
            return
        yield from (a for group in told.groups for a in self._each(event.name, at, group, numbers))
        for group in wholes if left and self.data.small else ():
            if group.points < partition.clusters.get(numbers[group], frozenset()):
                yield Answer(
                    MEMBERS, at | {"center": (str(numbers[group]),)}, written([group.points])
                )

    def _each(
        self, name: str, at: dict[str, tuple[str, ...]], group: Group, numbers: dict[Group, int]
    ) -> Iterator[Answer]:
        number = numbers[group] if group.tag != str(NOISE) else NOISE
        for point in self.data.named(sorted(group.points)):
            yield Answer(name, at | {"point": (point,)}, group.tag or str(number), meant=number)
