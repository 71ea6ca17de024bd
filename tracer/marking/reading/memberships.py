"""What a clause says of its points: their class, their cluster, or the step that they take."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from tracer.core.data import NOISE
from tracer.core.events import Shape
from tracer.marking.reading.clauses import Clause, listing
from tracer.marking.reading.context import AGAINST, SURE, UNSAID, Context
from tracer.marking.reading.groupings import Group, Groupings
from tracer.marking.reading.homes import Homes
from tracer.marking.reading.members import Members, is_denied
from tracer.marking.reading.pairs import Pairs, differ_by_one
from tracer.marking.reading.statement import Statement
from tracer.marking.reading.tokens import Token, idle_letters, kinds, points_of, unlisted
from tracer.marking.reading.values import says_yes
from tracer.marking.reading.vocabulary import is_among

# A reading's score, its cost alone, and what fills in the statement if it is taken.
Option = tuple[float, float, Callable[[Statement], None]]


class Memberships:
    def __init__(self, context: Context, in_order: bool) -> None:
        self.context, self.words, self.facts = context, context.words, context.facts
        self.groupings, self.members = Groupings(context), Members(context)
        self.pairs, self.homes = Pairs(context, in_order), Homes(context, self.members)
        self._keyed = any(own.keys and own.address for own in self.members.sets if not own.time)
        self._told: set[Token] = set()  # the points that were called by their class in passing

    def read(self, clause: Clause, keys: Collection[Token], new: Callable[[], Statement]) -> None:
        """`keys` have served as the headings of a number. `new` begins a statement."""
        spent = {*keys}.difference(self._governed(clause))
        for word in filter(self.members.is_class, clause):
            spent |= self._classed(clause, word, new)
        lists = [t for t in clause if t.kind == "L" and t not in spent]
        if len(lists) > 2 and any(token.idle.endswith("than") for token in clause[-2:]):
            lists.pop()  # `nearer to B than to A`
        tags = [t for t in clause if t.kind == "T" and t not in spent]
        supposed = "H" in kinds(clause) and not any(map(self.words.joins, clause))
        supposed |= bool(re.search("S=M$", kinds(clause))) and kinds(clause[-1].inner) == "W"
        supposed |= "!" in kinds(clause) or "<O" in kinds(clause)
        braced = any(own.text[:1] in "{([" for own in unlisted(lists) if own.text)
        denied = any(self.words.joins(word) and is_denied(clause, word) for word in clause)
        if denied or (supposed and not braced) or self._are_measured(clause, lists, tags):
            self.context.passed_over += len(points_of(lists))
        elif any(own.points is None for own in lists):
            new()  # a name that is no point's
        else:
            self._grouped(clause, lists, tags, new)

    def _are_measured(self, clause: Clause, lists: list[Token], tags: list[Token]) -> bool:
        """The points of `distances to A, B and C` or `starting from A and B` are no cluster."""
        shapes = self.words.shapes(name for t in clause if t.kind in "ST" for name in t.names)
        if kinds(clause) == "IL" and self.facts.numbered and not self.words.pairs:
            return True
        if re.search("L=?#S|^L=?S=$", kinds(clause)) and Shape.COUNT in shapes and len(lists) == 1:
            return True
        if lists and is_among(lists[0].idle, self.words.said("language.through")):
            return len(points_of(lists)) == 2  # two clusters meet there
        aimed = {token for before, token in pairwise(clause) if self.words.aims(before, token)}
        aimed |= {*lists} if any(map(self.words.is_from, clause[1:2])) else set()
        return (
            shapes - {Shape.VECTOR} == {Shape.NUMBER}
            and not tags
            and bool(lists)
            and aimed >= {*lists}
        )

    def _governed(self, clause: Clause) -> Iterator[Token]:
        """The lists that follow a word for a class, as in `core: A, B`."""
        for found in re.finditer("S=?L", kinds(clause)):
            if self.members.is_class(clause[found.start()]):
                yield clause[found.end() - 1]

    def _classed(self, clause: Clause, word: Token, new: Callable[[], Statement]) -> set[Token]:
        """`A is core`, `the core point A` or `no border points`. Gives the lists that it took."""
        at, form, context = clause.index(word), kinds(clause), self.context
        after = re.match("[=?FU#]*[LM]", form[at + 1 :])
        value = clause[at + after.end()] if after else None
        before = re.search("L(?:[=!?FIH#]|S(?=[=!]))*$", form[:at])
        beside = (t for t in (value, *clause[max(at - 1, 0) : at]) if t and t.kind == "M")
        answer = next((t.inner[0].text for t in beside if kinds(t.inner) == "W"), "")
        if answer and not (before or says_yes(answer)):
            if "T" in form or (context.prose and not value):
                return set()  # of one cluster, or near one point
            self.members.none(word, statement := new())
            statement.certain = bool(value) and not context.prose
            return set()
        of = is_among(word.idle, self.words.said("language.of"))  # `next to a core point`
        of |= kinds(clause[at + 1 : at + 2]) == "S" and not (before or self.facts.numbered)
        counted = re.search("#S$|^S=?#$", form[: at + 1] + form[at + 1 :] * (at == 0))
        for_now = "H" in form or ("I" in form and not self.facts.numbered)
        if for_now or counted or (of and not value):
            return set()
        if value and form[at + 1] == "L" and len(value.set) == 1 and not self.facts.numbered:
            before = None  # `B is near the core point A`
        if value and value.kind == "L" and (not before or self.facts.numbered):
            alone = len(value.set) == 1 and value.inner[0].kind == "P"
            passing = (
                alone and form[at + 1] == "L" and bool(at or form[2:] or context.prose or word.idle)
            )
            within = re.match("S?T=?S", kinds(context.sentence)) and not self.facts.numbered
            within = within or self.members.is_share(word, value.set)
            if passing and is_among(value.idle, self.words.said("language.of")):
                return set()  # `a border point of A`
            if not (passing or within or (alone and self.facts.numbered)):
                return set()  # it lists them all
            self.members.some(word, value.set, False, statement := new())
            statement.sure &= not (passing and context.prose)
            self._told.add(value)
            return set() if before or (passing and self.facts.numbered) else {value}
        subject = clause[before.start()] if before else self.homes.understood(clause, word)
        denied = is_denied(clause, word) or (bool(answer) and not says_yes(answer))
        follows = (t for t in context.sentence if t.kind == "L" and t.start >= word.end)
        if not before and subject and not self.members.holds(word, subject.set) and not denied:
            # `and one outlier, H`
            subject = next((t for t in follows if self.members.holds(word, t.set)), subject)
        if not subject or subject.points is None or (value and value.kind == "M" and not answer):
            return set()
        if subject.inner[0].text[0] == "{" and before and not (denied or self.facts.numbered):
            return set()  # braces hold them all
        guessed = not (before or denied or self.members.holds(word, subject.set))
        if guessed and (subject.inner[0].text[0] == "{" or "#" in form):
            return set()  # it speaks of other points, which it does not name
        self.members.some(word, subject.set, denied, statement := new())
        statement.sure &= bool(before) or subject.start >= context.sentence[0].start
        mixed = len(set(kinds(subject.inner))) > 1  # the list may run on from another clause
        statement.sure &= (bool(before) or not context.prose) and not mixed
        statement.certain = bool(before) and not context.prose
        statement.sure &= not context.prose or idle_letters(clause[1:]) < 7
        return {subject} if before and "S" not in before[0] else set()

    def _grouped(
        self, clause: Clause, lists: list[Token], tags: list[Token], new: Callable[[], Statement]
    ) -> None:
        context, items = self.context, unlisted(lists)
        leaves = len(lists) > 1 and len(lists[0].set) < len(lists[-1].set) == context.data.n
        alone = len(items) == context.data.n > 2 and all(len(own.set) == 1 for own in items)
        if leaves and self.words.pairs and kinds(lists[-1].inner)[:2] == "GG":
            at = clause.index(lists[-1])  # a step, and then the clusters that it leaves
            self._grouped(clause[:at], lists[:-1], [], new)
            self._grouped(clause[at:], lists[-1:], [], new)
        elif len(items) == 1 and (tree := self.pairs.tree(items[0])):
            statement = new()
            statement.true, statement.answers = tree
        elif len(lists) == 1 and self._is_everyone(clause, lists[0]):
            context.passed_over += len(items)
        elif alone and "P" not in kinds(items) and self.words.clock == "step":
            context.offset += context.when.count or 0
            new().true = True  # each point by itself, at the start
        else:
            named = tags and re.search("T=+L", kinds(clause))
            options = [
                *self._as_members(clause, [] if named else lists),
                *self._as_steps(clause, lists),
                *self._as_clusters(clause, lists, tags),
            ]
            self._take(
                min(options, key=lambda own: own[0], default=(9, 9, _tried)), clause, lists, new
            )

    def _is_everyone(self, clause: Clause, run: Token) -> bool:
        """The points in the data's order, as a heading or as what is split first."""
        plain = len(run.inner) == 1 or {own.link for own in run.inner[1:]} in ({""}, {","}, {"、"})
        plain &= run.points == (*range(self.context.data.n),) and "X" not in kinds(run.inner)
        plain &= len(run.inner) == 1 or "G" not in kinds(run.inner)
        if not plain:
            return False
        named = "T" in kinds(clause) or any("clusters" in token.names for token in clause)
        uncut = any(len(own.clusters) == 1 for own in self.facts.partitions)
        ordered = any(fact.shape == Shape.POINT for fact in self.facts.all if fact.final)
        heading = not (named or uncut or ordered or "C" in kinds(clause))
        heading &= not any(map(self.members.is_class, clause))
        return bool(self.pairs.splits) or heading or kinds(clause).endswith("L=M")

    def _take(
        self, option: Option, clause: Clause, lists: list[Token], new: Callable[[], Statement]
    ) -> None:
        """Lists of points come up in any talk. Only words or braces make an answer of one."""
        context, items, (score, cost, fill) = self.context, unlisted(lists), option
        several, unknown = len(points_of(items)) > 1, "?" in kinds(clause)
        braced = any(own.text[:1] in ("{", "(", "[") for own in items)
        true = score < min(cost - 1, 0.6) and (several or cost <= 1)
        talk = unknown and context.prose and (len(lists) > 1 or not several or cost)
        listed = (several and not unknown) or (kinds(clause) == "L" and self.groupings.all)
        placed = several and kinds(clause).endswith("L=S") and "clusters" in clause[-1].names
        if true or braced or placed or (cost <= 1 and not talk) or (listed and not context.wordy):
            statement = new()
            sets = [own.set for own in (items if braced else lists) if len(own.set) > 1]
            form = kinds(token for token in clause if token.kind != "T" or token.tag or token.names)
            cued = re.search("[STCR]|L=L|^L@M$", form) or (form == "L" and kinds(items)[:2] == "GG")
            cued = cued or (len(points_of(items)) == context.data.n and len(sets) > 1)
            mixed = len(lists) == 1 and kinds(items)[-2:] == "GP" and kinds(clause)[-1] != "L"
            terse = idle_letters(clause) < 13
            statement.novel = cost <= (1.1 if braced else 0.6) and not self.facts.sets.issuperset(
                sets
            )
            statement.novel &= bool(cued or braced)
            loose = context.wordy and not (braced or context.when.count or "T" in form)
            statement.certain = cost <= 0.5 and terse and bool(cued) and not (mixed or loose)
            statement.sure &= cost <= (SURE if braced else max(context.sure - 0.7, 0.7))
            statement.wary = True
            if true or cost <= UNSAID:
                fill(statement)
            else:
                statement.sure = False
        else:
            context.passed_over += len(points_of(items))

    def _as_members(self, clause: Clause, lists: list[Token]) -> Iterator[Option]:
        if not lists or self._told.intersection(lists):
            return
        last, at = lists[-1], clause.index(lists[-1])
        ways = [(clause[:at], last.inner)]
        if len(last.inner) > 1 and last.inner[0].kind == "P" and not last.inner[1].link:
            ways += [([*clause[:at], listing(last.inner[:1])], last.inner[1:])]  # `A {A, B}`
        if len(last.inner) > 1 and any(re.fullmatch(r"\w+[-~.]+\w+", t.text) for t in last.inner):
            ways = [(clause[:at], (replace(last, kind="G", text=last.inner[0].text),))]  # ranges
        tail = [t for t in clause[at + 1 :] if t.kind == "S"]
        for lead, items in ways:
            if len(items) > 1 and any(own.text[:1] == "{" or own.kind != "P" for own in items[-1:]):
                continue
            if any(own.link in ("|", "/") for own in items):
                continue
            if any(own.link not in ("", ",", "、") for own in items[1:-1]) and self.pairs.splits:
                continue  # `A、B和C、D` is two sets
            if best := self.members.best(items, self.context.phrase(lead, tail)):
                keyed = bool(best.facts[0].keys) and best.facts[0].shape == Shape.MEMBERS
                # `B is in the neighbourhood of A` lists nobody.
                said = not keyed or items[0].kind != "P" or len(items) > 1
                said = said and not (keyed and tail and kinds(lead).count("S") == 0)
                single = best.facts[0].shape == Shape.POINT and len(items) == 1
                linked = bool(re.search("[SC][^=]*[=#]$" + "|S$" * single, kinds(lead)))
                cost = best.cost + 2 * (not said and not linked) + (single and not linked)
                cost += 2 * (kinds(items) == "P" and not re.search("[SC]", kinds(lead)))
                yield best.score - best.cost + cost, cost, partial(self.members.give, best)

    def _as_steps(self, clause: Clause, lists: list[Token]) -> Iterator[Option]:
        context, items = self.context, unlisted(lists)
        if not (lists and self.words.pairs) or all(map(self.words.is_from, lists)):
            return
        named = [e.name for t in clause for e in self.words.pairs if e.name in t.names][:1]
        signed = any(own.link in ("+", "∪", "-") for own in items)
        swapped = self.words.clock == "round" and "L=L" in kinds(clause) and differ_by_one(items)
        measured = context.held is not None and "M" in kinds(clause)
        costs: dict[str, float] = {}
        for event in self.words.pairs:
            cost = min(context.subject([event.name]) + 0.2, 1 if context.table == event.name else 3)
            tree = self.words.clock == "step" and "step" in event.at
            cost = min(
                cost,
                0.5 if tree and (signed or measured) else 1.5 if tree and context.when.own else 3,
            )
            cost = min(cost, 0.5) if swapped else cost
            costs[event.name] = 0 if event.name in named else AGAINST if named else cost
        score, steps = self.pairs.best(
            lists, costs, several=bool(named) or "S" not in kinds(clause)
        )
        bare = clause[0].text and self.words.joins(clause[0]) and len(lists) == 1
        if bare and context.topic and context.topic[0] is not lists[0]:
            whose = self.pairs.best([context.topic[0], *lists], costs, several=False)  # `it joins`
            if whose[0] < score and all(step.evidence for step in whose[1]):
                score, steps = whose
        cost = costs[steps[0].fact.name]
        later = (t for t in context.sentence if t.kind == "M" and t.start > lists[-1].start)
        best = any(w in t.idle for t in context.sentence for w in self.words.said("language.best"))
        best &= (context.when.count or 0) <= len(self.pairs.facts)
        tried = "H" in kinds(clause) or (self.words.clock == "round" and any(later) and not best)
        tried &= bool(named) or "S" not in kinds(clause)
        if tried and cost < 1.5 and not all(step.evidence for step in steps):
            yield -1, 0, _tried
            return
        if len(points_of(items)) == 1 or (steps[0].fact.name in self.pairs.splits and score > 0):
            # One point, or a list that does not say where it is parted, is seldom all of a step.
            cost += 1.5 * (all(own.kind == "P" for own in items) and len(lists) < 2)
        yield score, cost + 1.1 * (context.prose and not named), partial(self.pairs.give, steps)

    def _as_clusters(
        self, clause: Clause, lists: list[Token], tags: list[Token]
    ) -> Iterator[Option]:
        if not self.facts.partitions or re.search("C=L|^I=*L$", kinds(clause)):
            return
        alone = len(lists) > 1 and len(lists[0].set) == 1 and not (tags or lists[0].inner[0].tag)
        if alone and self._keyed and "S" not in kinds(clause):
            return  # `A → {B, C}` tells what A reaches
        classed = [own.set for own in self._governed(clause) if len(own.set) > 1]
        points = points_of(lists)
        parted = len(unlisted(lists)) > 2 and len(points) == len({*points}) == self.context.data.n
        shapes = self.words.shapes(name for t in clause if t.kind in "ST" for name in t.names)
        braced = any(own.text[:1] == "{" for own in unlisted(lists))
        named = any("clusters" in token.names for token in clause)
        grouped = tags or braced or named or parted or shapes & {Shape.CLUSTER, Shape.GROUPS}
        if shapes & {Shape.NUMBER, Shape.COUNT} and not grouped:
            return  # they are what is measured
        chosen = Shape.POINT in shapes and not named
        stepped = 2.0 * ((chosen or any(map(self.words.joins, clause))) and not parted)
        if any(own.link == "-" for own in unlisted(lists)):  # pairs, as in `A-B at 2`
            stepped += AGAINST * ((len(points) > len({*points})) + ("L@" in kinds(clause)))
        for cost, groups in self.homes.groups(clause, lists, tags):
            cost += stepped + AGAINST * any(own.points in classed for own in groups)
            yield cost + self.groupings.score(groups), cost, partial(self.add, groups)

    def add(self, groups: Sequence[Group], statement: Statement) -> None:
        for group in groups:
            if group.whole and group.tag:
                self.context.defined[group.tag] = group.points
        noise = next((own for own in self.members.classes if own.name == "noise"), None)
        tag, points = groups[0].tag, groups[0].points
        if noise and (tag == str(NOISE) or (tag == "0" and points <= noise.value)):
            self.members.some(Token("S", "", 0, 0, ("noise",)), points, False, statement)
        else:
            self.groupings.add(groups, statement)


def _tried(statement: Statement) -> None:
    """A step that is only tried, for its cost."""
    statement.text = ""
