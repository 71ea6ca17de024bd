"""How far-fetched it is that some words speak of a fact.

A reading costs 0 if the words spell out its subject, its headings and its time. Whatever is left
unsaid costs a little, and going against a word much. A value that agrees takes its `evidence` off
the cost. So `3.16` is recognised from few words, while a slip is marked wrong only where the words
alone tell its cell. The figures were set on the answers in `tests/marking/homework.toml`.
"""

import re
from collections.abc import Collection
from dataclasses import replace

from tracer.core.events import Shape
from tracer.marking.observer import COUNT, DESCRIBED, MOVED, SEEN, WITHIN
from tracer.marking.reading.context import AGAINST, UNSAID, Context, Phrase, When
from tracer.marking.reading.facts import CLUSTER, OPTION, POINT, TALLY, Fact, Partition
from tracer.marking.reading.tokens import kinds
from tracer.marking.reading.usage import family
from tracer.marking.reading.vocabulary import is_among
from tracer.marking.results import PREFIX


class Costs:
    def __init__(self, context: Context) -> None:
        self.context, self.words, self.facts = context, context.words, context.facts
        self._stepped = self.words.clock == "step"
        scalars = (fact for fact in self.facts.shaped(Shape.NUMBER) if not fact.keys)
        self._measured = {name for fact in scalars for name in fact.kin}  # `merge`, by its height
        sets = (fact for fact in self.facts.shaped(Shape.MEMBERS) if fact.address and not fact.keys)
        self._held = {
            fact.value for fact in sets if fact.time and fact.name != MOVED
        }  # each round's medoids
        self._timed = {(e.name, e.shape) for e in self.words.run if self.words.clock in e.at}

    def of(self, fact: Fact, phrase: Phrase, shapes: Collection[Shape], waived: str = "") -> float:
        """`shapes` are those that the value could have. A list fills the part that is `waived`."""
        # In `its distance to A and B`, those are not the point whose distance it is.
        if phrase.others and [key.part for key in fact.keys if key.unsaid > 1] == ["point"]:
            others = replace(phrase.others, meaning=phrase.meaning)
            return 0.3 + self.of(fact, others, shapes, waived)
        cost = self.subject(fact, phrase, shapes)
        if fact.name == phrase.meaning:
            cost = 0
        elif phrase.meaning and family(phrase.meaning) not in map(family, (fact.name, *fact.kin)):
            cost += 0.5 if cost < 0.5 else 2
        elif phrase.meaning == PREFIX + fact.name:
            cost += 1.5
        cost += 0 if waived == "time" else self._time(fact, phrase)
        if fact.name in (OPTION, TALLY, COUNT) and not fact.keys:
            return cost
        heads = self._headings(fact, phrase, waived)
        if not waived and _is_joined(fact, phrase):
            whole = replace(fact, keys=(), about=fact.joint)
            heads = min(heads, 0.1 + self._headings(whole, phrase, waived))
        return cost + heads

    def _headings(self, fact: Fact, phrase: Phrase, waived: str) -> float:
        """Of the headings that were not named, and of what was named and is no heading."""
        context, named = self.context, phrase.named
        keys = [key for key in fact.keys if key.part != waived]
        cost = sum(min(key.unsaid, *(named.get(r, 9) for r in key.referents)) for key in keys)
        heads = {own for key in fact.keys for own in key.referents}
        if phrase.others and [key.part for key in keys] == ["point", "center"]:
            # `to A` names the centre that began there, and not the point.
            aimed = min(keys[0].unsaid, *(phrase.others.named.get(r, 9) for r in keys[0].referents))
            cost += aimed - min(keys[0].unsaid, *(named.get(r, 9) for r in keys[0].referents))
        if (
            len(keys) == 2 and len(phrase.mentions) == 1 and keys[1].unsaid == POINT
        ):  # one word for both
            cost += 2 * all(key.referents & phrase.mentions[0][0] for key in keys)
        if fact.joint and not phrase.mentions and fact.name != context.table:
            verbs = (event.name for event in self.words.pairs if event.name in fact.kin)
            if context.subject(verbs) < 1.8:
                return max(cost - 1, 0)  # the swap that was just named
            cost += 1
        for referents, weight in phrase.mentions:
            tagged = all(isinstance(own, str) for own in referents)
            if referents & heads or (waived and fact.shape == Shape.VECTOR and not tagged):
                continue
            if referents & fact.about:
                cost += 1.5 * bool(fact.keys and not phrase.subjects)
            elif tagged and fact.final and fact.keys and fact.keys[0].unsaid < POINT:
                cost += 1  # the names of the final clusters are the student's own
            else:
                cost += min(weight, 2) if tagged and [k.part for k in keys] == ["point"] else weight
        if phrase.mentions or phrase.passing or waived or not context.last:
            return cost
        # With no heading of its own, it is about what the sentence named last.
        pointed = any(isinstance(own, frozenset) for own in context.last)
        alike = any(pointed or key.unsaid < POINT for key in keys)
        alike |= bool(fact.about & self._held and context.last & self._held)
        return cost + 2.5 * (alike and not context.last & (heads | fact.about))

    def subject(self, fact: Fact, phrase: Phrase, shapes: Collection[Shape]) -> float:
        # What no table asks for is less likely to be meant.
        aside = fact.address is None
        cost = 0.3 if fact.name in DESCRIBED else (0.5 if fact.kin else 0.2) * aside
        if aside and fact.event:  # one coordinate
            cost += 1 if re.search("[S?]", kinds(phrase.lead)) else AGAINST
        apt = [names for names in phrase.subjects if self._suits(names, shapes)]
        named = [names for names in phrase.subjects if fact.name in names]
        akin = [names for names in phrase.subjects if fact.kin.intersection(names)]
        if named or akin:
            if _is_height(fact) and not (akin or phrase.when.own or "@" in kinds(phrase.lead)):
                cost += 1.6 if phrase.others else 0.2  # with no word for a step, a mere distance
            if self._stepped and not (fact.keys or phrase.mentions or phrase.when.final):
                said = " ".join(token.idle for token in phrase.lead)
                cost += 2.5 * is_among(said, self.words.said("language.between"))
            share = phrase.mentions or (named and (self.context.last or phrase.tail))
            cost += 2 * (fact.name == WITHIN and not share and fact.name != self.context.table)
            others = [names for names in apt if names not in named + akin]
            nearest = bool(others) and others[0] is apt[0]
            return cost + 0.4 * (not named) + 0.7 * len(others) + 0.5 * nearest
        if phrase.passing:
            return 1
        if fact.name == OPTION:
            other = apt or (fact.keys and phrase.subjects and not phrase.mentions)
            return AGAINST if other else 1.5 if fact.keys else 2 + bool(phrase.mentions)
        if apt or any(OPTION in names for names in phrase.subjects):
            return AGAINST
        cost += 1.5 * (fact.shape == Shape.COUNT and fact.name != self.context.table)
        cost += 1.5 * (fact.shape == Shape.NUMBER and aside)
        earlier = min(self.context.subject([fact.name]), self.context.subject(fact.kin) + 0.4)
        return cost + min(earlier, self._unnamed(fact, phrase))

    def _suits(self, names: Collection[str], shapes: Collection[Shape]) -> bool:
        """Whether the word speaks of a value of this kind."""
        measured = Shape.NUMBER in shapes and not self._measured.isdisjoint(names)
        return measured or bool(self.words.shapes(names) & set(shapes))

    def _unnamed(self, fact: Fact, phrase: Phrase) -> float:
        """A value with no word goes on with its table, or is what such a value usually is."""
        if fact.name == self.context.table:
            return 0.4
        stepped = "@" in kinds(phrase.lead) or (phrase.when.own and phrase.mentions)
        if stepped and fact.kin & self._measured and not fact.keys:
            return 0.5
        if self._stepped and fact.joint and kinds(phrase.lead) == "L@":
            return UNSAID + 2  # `at` gives a height
        paired = len(phrase.mentions) != 1 or _is_joined(fact, phrase)
        paired |= kinds(phrase.tail[:1]) in ("L", "T", "=") or kinds(phrase.lead[:1]) == "="
        between = len(fact.keys) == 2 and (fact.name.endswith("distance") or bool(fact.joint))
        usual = (
            fact.shape == Shape.VECTOR and len(fact.value) > 1,
            between and (paired or (not fact.joint and self.facts.numbered)),
            _is_height(fact) and bool(phrase.mentions),
        )
        return UNSAID / 2 if any(usual) else UNSAID

    def _time(self, fact: Fact, phrase: Phrase) -> float:
        context, when, time = self.context, phrase.when, fact.time
        if fact.final and not self._changes(fact):
            return 0.1
        if time is None:
            return self.at(fact, when) + 0.2 * (fact in context.cells) if fact.final else 0
        by_clusters = fact.keys and all(key.unsaid == CLUSTER for key in fact.keys)
        if self._stepped and by_clusters and fact.name not in DESCRIBED:
            return min(0.1 * abs(time - when.reached), 0.5)  # they say when
        pending = context.held is not None and (fact.name, context.held) not in context.told
        pair = {own for own in fact.about if isinstance(own, frozenset) and len(own) > 1}
        if _is_height(fact) and when.count is None and pair and max(pair, key=len) in context.last:
            return 0.2  # it is named by the cluster that it makes
        if _is_height(fact) and when.after and time < (when.count or 0):
            return 0.5
        if fact.name == TALLY and fact.shape == Shape.MEMBERS and time <= (when.count or 0):
            return 0.2  # the steps may count the points that are chosen
        if pending and not (when.own or when.final or phrase.mentions):
            return 0 if time == context.held else 4.5
        if when.first and fact.shape == Shape.VECTOR and time:
            return 4
        if when.count is None:
            return self._untimed(fact, time, when)
        if not (when.final or when.first) and time == when.count - 1 and self._stands(fact, when):
            return 1
        return self.at(fact, when) + 0.2 * (fact in context.cells and not when.own)

    def _untimed(self, fact: Fact, time: int, when: When) -> float:
        context, again = self.context, fact in self.context.cells
        bare = fact.name.removeprefix(SEEN)
        ends = any(PREFIX + bare + plural in self.words.events for plural in ("", "s"))
        if fact.name == COUNT and "L" in kinds(context.sentence):
            return 0.5  # the clusters that follow say when
        if self._stepped and fact.keys and ends and not (context.wordy or when.reached):
            return 2.5  # a plain list is of the result
        if self._stepped and when.former and time <= when.reached:
            return 0.5
        moved = when.final or when.first or (when.new and not fact.joint)
        if fact.name == context.table and fact.keys and time >= when.reached and not moved:
            # A table stays in its round until a cell comes again.
            return 1.2 * again if time == when.reached else 1.3 if self._repeats(fact) else 1.8
        if self._stepped and fact.keys and time == max(when.reached, 1) and not when.final:
            return 1.2 * again  # a table of the step in hand
        if self._stepped:
            return self.step(fact, when, back=3) + 0.3 * bool(fact.keys)
        when = replace(when, bare=when.bare and ends)
        fresh = not any(name.endswith(bare) for name, _ in context.told)
        if fresh and when.reached >= self.facts.last and not when.ended:
            when = replace(when, reached=0, bare=False)  # the run is told again, for this table
        skips = len(fact.keys) > 1 and 0 < when.reached < time - 1
        return self.at(fact, when) + 0.2 * again + 1.5 * skips

    def _repeats(self, fact: Fact) -> bool:
        parts = [(fact.address or {}).get(key.part) for key in fact.keys]
        told = (own for own in self.context.cells if own.name == fact.name and own.address)
        return any(parts == [(own.address or {})[key.part] for key in own.keys] for own in told)

    def _changes(self, fact: Fact) -> bool:
        """Whether a result had other values along the way."""
        bare = fact.name.removeprefix(PREFIX).removesuffix("s")
        return any(bare in name for name, shape in self._timed if shape == fact.shape)

    def _stands(self, fact: Fact, when: When) -> bool:
        """Whether what the round or step before has left may be told as this one's start."""
        if self._stepped:
            return bool(fact.keys)
        begun = when.new or ("", when.count) in self.context.told
        return fact.shape == Shape.VECTOR and (when.former or not begun)

    def at(self, fact: Fact | Partition, when: When) -> float:
        """Of the time alone."""
        time, last = fact.time, self.facts.last
        if when.first:
            return 0 if time is not None and time < 2 else AGAINST
        if when.former and when.count is None:
            return 1.5 if fact.final else 0.5
        if when.final:
            return 0 if fact.final else 1 if time is None or time >= last else AGAINST
        if when.count is not None:
            if fact.final or time is None:
                headed = AGAINST if when.own else 1 if when.closing else 2.5
                return 1 if when.count >= last else headed
            if time == min(when.count, last):
                return 0
            # A round that ends with a swap leaves what the next one starts from.
            swap = isinstance(fact, Fact) and fact.shape == Shape.GROUPS
            moved = when.after and isinstance(fact, Fact) and fact.name == "distance"
            swaps = self.words.pairs and not (self._stepped or swap)
            if time == when.count + 1 and (swaps or (when.spent and not when.own) or moved):
                return 1.2 + 1.3 * (isinstance(fact, Fact) and bool(fact.joint))
            later = time > when.count and not when.own
            return (3 if self.context.wordy else 5) if later else AGAINST + 1
        if fact.final or time is None:
            return when.new * (0.1 if when.ended else 1.3)
        if time < when.reached or when.ended:
            return 2 if self.context.prose and not when.bare else 4.5
        # What names no round is about the result, unless more is to come.
        last_word = when.bare and not (when.new or when.reached)
        return 1 + 0.05 * (time - when.reached) + 3.5 * last_word

    def step(self, fact: Fact, when: When, back: float) -> float:
        """Steps count themselves, and the next is the likeliest."""
        time = fact.time or 0
        if when.final:
            return 0 if time == self.facts.last else 0.5 if time == self.facts.cut else 2
        if when.count is not None:
            return self.at(fact, when)
        due = when.reached + ((fact.name, when.reached) in self.context.told or not when.reached)
        if (
            time == 1
            and fact.shape == Shape.GROUPS
            and not any(name == fact.name for name, _ in self.context.told)
        ):
            back = min(back, 1)  # the run is told again, for this table
        return 0 if time == due else back if time < when.reached else min(0.5 * abs(time - due), 1)


def _is_joined(fact: Fact, phrase: Phrase) -> bool:
    return any(phrase.named.get(own) == 0 for own in fact.joint)


def _is_height(fact: Fact) -> bool:
    return bool(fact.about and fact.kin and not fact.keys)
