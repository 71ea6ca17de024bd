"""The ways to take a clause as clusters: `C1 = {A, B}`, `A goes with B` or `{A, B} {C}`."""

import re
from collections.abc import Iterator, Sequence

from tracer.core.events import Shape
from tracer.marking.reading.clauses import Clause, listing
from tracer.marking.reading.context import Context
from tracer.marking.reading.facts import Points
from tracer.marking.reading.groupings import Group
from tracer.marking.reading.members import Members
from tracer.marking.reading.names import folded
from tracer.marking.reading.tokens import Token, kinds, unlisted
from tracer.marking.reading.vocabulary import is_among


class Homes:
    def __init__(self, context: Context, members: Members) -> None:
        self.context, self.words, self.facts = context, context.words, context.facts
        self.members = members

    def understood(self, clause: Clause, word: Token | None = None) -> Token | None:
        """The points that `so it is core` speaks of."""
        context, said = self.context, " ".join(token.idle for token in clause[:2])
        relative = is_among(said, self.words.said("language.which"))
        named = [*context.lists[-1:] * relative, *context.head * bool(word), *context.topic]
        ordered = not word and Shape.CLUSTER in self.words.shapes(clause[0].names)  # `assign to …`
        if not (context.topical or ordered) and (context.prose or clause[0].kind != "="):
            named = []
        counted = is_among(said, self.words.said("language.things") - {"个"})
        named *= not counted or is_among(said, self.words.said("language.it"))  # `four points go`
        both = [own for own in reversed(context.lists[-4:]) if len(own.set) > 1]
        both *= is_among(said, self.words.said("language.they"))
        fitting = (own for own in (*named, *both) if word and self.members.holds(word, own.set))
        return next(fitting, named[0] if named else None)

    def groups(
        self, clause: Clause, lists: list[Token], tags: list[Token]
    ) -> Iterator[tuple[float, list[Group]]]:
        """Each way to take the clause as clusters, with its cost."""
        context, form = self.context, kinds(clause)
        said = self.words.shapes(name for t in clause if t.kind == "S" for name in t.names)
        about = any("clusters" in t.names for t in clause if t.kind == "S")
        near = Shape.CLUSTER in said or about
        homes = [t for t in tags if self._is_home(clause, t)]
        for tag in homes[-1:]:
            at = clause.index(tag)
            name, defined = tag.tag or folded(tag.text), context.set_of(tag) or frozenset()
            after = re.match("(?:SL=|[=S?#]*)L", form[at + 1 :])
            before = [own for own in lists if own.start < tag.start]
            if (
                after
                and (listed := clause[at + after.end()]) in lists
                and not (before and "=" in form[:at] and listed.inner[0].kind == "P")
            ):
                if "GG" in kinds(listed.inner):
                    break
                if clause[at + 1].text == "→" and kinds(listed.inner) == "P":
                    return
                some = "?" in after[0] or listed.idle.endswith("with")
                yield 0, [Group(listed.set, not some or listed.inner[0].kind == "G", name)]
            elif (
                before
                or "=" in form[:at]
                or (near and not lists)
                or (form == "T" and context.topical and not context.wordy)
            ):
                subject = before[-1] if before else self.understood(clause)
                if subject and subject.points is not None:
                    cost = 0 if before or not context.prose else 0.5
                    yield cost, [Group(subject.set, False, name, defined)]
            return
        subject = lists[0] if len(lists) > 1 else self.understood(clause)
        if lists and subject and subject is not lists[-1] and subject.points is not None:
            home = lists[-1]
            between = form[clause.index(subject) if subject in clause else 0 : clause.index(home)]
            centered = self.facts.numbered and len(home.set) == 1
            near |= self.facts.numbered and home.idle.endswith("with")
            goes = "=" in between or near
            held = bool(self.words.pairs) and form == "L=L" and len(home.set) > 1  # by a medoid
            if centered and home.set <= subject.set and self._is_around(subject, between):
                yield 0.3, [Group(subject.set, True)]  # `{A, B}, whose medoid is B`
                return
            if (
                len(subject.set) == 1
                and (home.inner[0].kind == "G" or subject.set < home.set or form == "SL=L" or held)
                and between[-1:] in ("=", "L")
            ):
                if self.facts.numbered or subject.inner[0].tag:  # `A: {A, B}`
                    yield (
                        0.5,
                        [Group(home.set if subject.inner[0].tag else home.set | subject.set, True)],
                    )
            elif (
                goes and (near or centered) and (len(lists) > 1 or (context.topical and not about))
            ):
                cost = 0.5 if len(lists) > 1 else 1.2
                yield cost, [Group(subject.set, False, anchor=home.set)]
        lists = lists[-1:] if len(lists) > 1 and about and form.endswith("L") else lists
        for odd, sets in _sets(lists):
            points = frozenset().union(*sets)
            braced = all(own.kind != "P" for own in unlisted(lists))
            leading = about and form.index("S") < form.index("L")
            everyone = len(points) == context.data.n and len(sets) > 1
            cost = 0 if about or everyone else min(context.subject(["clusters"]) + 0.2, 2 - braced)
            if len(lists) > 1 and not (braced or everyone or about):
                continue  # `C brings in D`
            cost += context.wordy and bool(cost) and not braced
            if braced or leading or everyone or not about or re.fullmatch("L=?S", form):
                yield (
                    cost + odd + 1.1 * (len(points) == 1 and not braced and context.wordy),
                    [Group(s, True) for s in sets],
                )
            if about and not braced and len(sets) == 1:
                yield 0.6 + 0.6 * leading + 2 * (not context.prose), [Group(points, False)]

    def _is_around(self, members: Token, between: str) -> bool:
        braced = members.inner[0].kind == "G"
        return ("S" in between and len(members.set) > 1) or (braced and between == "L")

    def _is_home(self, clause: Clause, tag: Token) -> bool:
        """Not in `from cluster 1` or `than to m2`; and d1 is no cluster."""
        before = kinds(clause[: clause.index(tag)])
        numeric = tag.names and self.words.shapes(tag.names) <= {Shape.NUMBER, Shape.COUNT}
        verb = clause[len(before) - 1].text if before else ""
        left = self.words.is_from(tag) or (
            tag.idle in ("", "the") and verb in self.words.said("language.from")
        )
        return not (numeric or left or re.search("<=?$", before))


def _sets(lists: Sequence[Token]) -> Iterator[tuple[float, list[Points]]]:
    """Each way to take lists as sets, and how odd it is."""
    items = unlisted(lists)
    if not items:
        return
    if len(items) == 1 and items[0].kind == "X":
        items = list(items[0].inner)
        lists = [listing(items)]
    firsts = {own.inner[0] for own in lists}
    links = {own.link for own in items}
    strong = links & {"|", "/"}
    if "G" in kinds(items) and "P" in kinds(items) and not strong:
        yield 0, [own.set for own in items]  # `AB C D`
    for cut in [strong] + ([] if strong else [{link} for link in links if link not in ("", "、")]):
        sets: list[Points] = []
        for last, own in zip([items[0], *items], items, strict=False):
            apart = own in firsts or any(link in own.link for link in cut)
            apart |= "P" not in (own.kind, last.kind)
            apart |= own.kind != last.kind and not strong
            sets[-1:] = [*sets[-1:], own.set] if apart else [sets[-1] | own.set]
        yield 0.5 * (cut != strong), sets
