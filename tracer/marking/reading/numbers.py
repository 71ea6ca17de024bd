"""The numbers of a clause, each with the words round it that belong to it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from tracer.core.events import Shape
from tracer.marking.observer import COUNT, SIZE
from tracer.marking.reading.clauses import Clause, listing
from tracer.marking.reading.context import Context
from tracer.marking.reading.facts import Fact
from tracer.marking.reading.figures import figures
from tracer.marking.reading.groupings import Group
from tracer.marking.reading.memberships import Memberships
from tracer.marking.reading.quantities import Quantities
from tracer.marking.reading.statement import Statement
from tracer.marking.reading.timing import Timing
from tracer.marking.reading.tokens import Token, kinds, points_of, unlisted


class Numbers:
    def __init__(self, context: Context, memberships: Memberships, timing: Timing) -> None:
        self.context, self.words = context, context.words
        self.quantities, self.memberships, self.timing = Quantities(context), memberships, timing
        self._as = tuple(self.words.said("language.of"))

    def valued(self, clause: Clause) -> Clause:
        """Coordinates may be a heading, and points may be where the centres stand."""
        form = kinds(clause)
        for i, token in enumerate(clause):
            if token.kind == "M" and token.inner[0].kind == "V":
                pointed = self.words.is_from(token) or form[i - 1 : i] in ("=", "")
                numbers = (t for t in clause if t.kind == "M" and t.inner[0].kind != "V")
                heads = re.match("S|L?=M", form[i + 1 :]) or i == 0
                if any(numbers) and (pointed or heads):
                    clause[i] = replace(token, kind="K")
                elif len(token.inner) == 1 and (number := self._home(clause, i, token.inner[0])):
                    clause[i] = replace(token.inner[0], kind="T", tag=str(number), points=None)
            elif token.kind == "M" and i and self._is_place(token, clause[i - 1], form[i + 1 :]):
                clause[i] = replace(token.inner[0], kind="V", points=None, inner=token.inner)
                if form[i + 1 :] == "" and (number := self._home(clause, i, clause[i])):
                    clause[i] = replace(clause[i], kind="T", tag=str(number))
                elif form[i + 1 :] == "":
                    clause[i] = token
        clause = [own for t in clause for own in (t.inner if t.kind == "K" else [t])]
        placed = [
            t for t in clause if t.kind in "ST" and Shape.VECTOR in self.words.shapes(t.names)
        ]
        placed = [t for t in placed if "clusters" not in t.names and t.text[:1] != "C"]
        form = kinds(clause)
        if placed and form.count("L") == 1 and "M" not in form and self.context.data.matrix is None:
            points, word = clause[form.index("L")], placed[-1]
            given = word.start < points.start and form[clause.index(word) + 1 :].strip("=") == "L"
            given &= word.kind == "S" or len(points.set) == 1
            given |= form.endswith("L=S") and points.idle.endswith(self._as)  # `以 A、C 为中心`
            start = "I" in form or any("start" in name for name in word.names)
            own = kinds(points.inner) == "G" and not start
            own |= not self.context.facts.places
            own |= any("clusters" in token.names for token in clause if token.kind == "S")
            if (
                (given or (start and word.kind == "S" and not form.endswith("LS")))
                and not own
                and not re.search("S.*S.*L", form)
            ):
                clause[form.index("L")] = replace(points, kind="M")
        return clause

    def _home(self, clause: Clause, at: int, place: Token) -> int | None:
        """The centre of `A is closer to (1, 3)` or `the rest go to (6, 5)`."""
        shapes = self.words.shapes(name for token in clause for name in token.names)
        goes = at and self.words.aims(clause[at - 1], clause[at]) and clause[at - 1].text != "→"
        if Shape.VECTOR in shapes or not shapes <= {Shape.CLUSTER, Shape.GROUPS, Shape.MEMBERS}:
            return None
        places = self.context.facts.places
        own = (places[p] for p in self.context.referents(place) if p in places)
        return next(own, None) if goes or Shape.CLUSTER in shapes else None

    def _is_place(self, token: Token, before: Token, after: str) -> bool:
        """On a line, the 25 of `到 25 的距离为 8`."""
        on_line = self.context.data.values.shape[1:] == (1,) and kinds(token.inner) == "N"
        return on_line and self.words.aims(before, token) and bool(re.match("S=?M|$", after))

    def read(self, clause: Clause, bare: bool, ends: Mapping[str, int]) -> set[Token]:
        """Gives the tokens that served as headings. `ends` has where each kind last stands."""
        context, since = self.context, 0
        keys: set[Token] = set()
        for i, token in enumerate(clause):
            if token.kind == "#":
                self._tally(clause, i)
            if token.kind != "M" or i < since:
                continue
            lead = [t for t in clause[since:i] if t.kind != "#" and not self._is_stage(t)]
            tail = self._tail(clause[i + 1 :])
            since = i + 1 + len(tail)
            if self._labelled(token, lead) or self._is_cut(token, clause):
                continue
            if kinds(lead).endswith(("!", "!=")) and kinds(token.inner) == "N":
                keys |= set(lead)  # `it is not 3`
                context.remember(lead)
                continue
            last = ends.get(token.inner[0].kind, 0) <= token.end
            former = self.words.is_from(token)
            context.when = replace(context.when, bare=bare and last, former=former)
            told = self._value(token, lead, tail, kinds(clause[i + 1 : i + 2]) == "<")
            context.when = replace(context.when, former=False)
            keys |= self._keys([*lead, *tail], told)
            if told and told[0].keys:  # what a distance is measured to says nothing more
                keys |= {t for b, t in pairwise(lead) if t.kind == "L" and self.words.aims(b, t)}
            if told and tail and tail[0].idle.startswith("("):  # `10.6 (A to B)`
                keys |= {own for own in clause[i:] if own.kind == "L"}
            context.remember([*lead, *tail])
        return keys

    def _value(
        self, token: Token, lead: Sequence[Token], tail: Sequence[Token], compared: bool
    ) -> list[Fact]:
        statement = self.context.statement([*lead, token, *tail], lead)
        shapes = self.words.shapes(name for own in lead for name in own.names)
        if self._is_column(token, Shape.NUMBER in shapes):
            statement.true = True
            return []
        told = self.quantities.read(token, self.context.phrase(lead, tail, compared), statement)
        if set(kinds(token.inner)) == {"W"} and not (
            statement.answers and (statement.true or (statement.sure and kinds(lead[-1:]) == "="))
        ):
            self.context.found.pop()  # `no` and `none` are mostly no values
            return []
        if not (statement.true or statement.sure) and not re.search(
            "[SCLTV?]", kinds([*lead, *tail])
        ):
            self._wordless(token, statement)
        if len(token.inner) > 1 and not statement.true and not statement.sure:
            return self._singly(token, lead, statement) or told
        return told

    def _wordless(self, token: Token, statement: Statement) -> None:
        """A number with no word of ours may be working, or belong to a title."""
        context = self.context
        title = not (context.cells or re.search("[SCLTRO=]", kinds(context.sentence)))
        title &= token.inner[0].text.isdecimal() and len(token.inner) == 1
        if title or (self.quantities.is_working(token) and not context.prose):
            statement.true, statement.remark = not title, title
            statement.answers, statement.rivals = [], ()

    def _is_column(self, token: Token, measured: bool) -> bool:
        """One coordinate of each member of a cluster, as is sorted for a median."""
        data = self.context.data
        placed = data.small and data.matrix is None and not data.words
        if len(token.inner) < 3 or set(kinds(token.inner)) != {"N"} or not placed:
            return False
        given = sorted(figures(own.text)[0].value for own in token.inner)
        every = (*(() if measured else self.context.facts.sets), range(data.n))
        sets = (own for own in every if len(own) == len(given))
        return any(sorted(x) == given for own in sets for x in data.values[[*own]].T.tolist())

    def _singly(self, token: Token, lead: Sequence[Token], whole: Statement) -> list[Fact]:
        """Numbers that make no list may each be right."""
        own, told = [Statement("") for _ in token.inner[:60]], []
        for item, statement in zip(token.inner, own, strict=False):
            told += self.quantities.read(listing([item]), self.context.phrase(lead), statement)
        if len(own) < len(token.inner) or not all(statement.true for statement in own):
            return []
        whole.true, whole.rivals = True, ()
        whole.answers = [answer for statement in own for answer in statement.answers]
        return told

    def _tail(self, rest: Clause) -> Clause:
        """The words after a value that belong to it, as in `5 from A` or `3 iterations`."""
        stages = (i for i, own in enumerate(rest) if self._is_stage(own))
        rest = rest[: next(stages, None)]
        form = kinds(rest)
        if "M" not in form:
            # In `5, 4.24 → cluster 2`, what follows the arrow is a statement of its own.
            own = re.match("(?:=(?=[LTVS]$|[LTV][^=]))?[^=<]*", form)
            return rest[: own.end()] if own and rest and rest[0].text != "→" else []
        near = self.words.is_from(rest[0]) or rest[0].kind == "R"
        return rest[:1] if near and rest[0].kind != "M" else []

    def _is_stage(self, run: Token) -> bool:
        """All the points, in more clusters than one step joins."""
        whole = run.kind == "L" and len(run.set) == self.context.data.n
        whole &= "G" in kinds(run.inner) or any(own.link == "|" for own in run.inner)
        return whole and self.context.guess("stage", run.start, len(run.inner) > 2)

    def _keys(self, tokens: Sequence[Token], told: Sequence[Fact]) -> set[Token]:
        context = self.context
        used = {own for fact in told for key in fact.keys for own in key.referents}
        used |= {own for fact in told for own in fact.joint}
        used |= {
            own
            for fact in told
            for own in fact.about
            if self.words.clock == "round" and not fact.keys
        }
        if any(len(fact.keys) > 1 and "center" in (fact.address or ()) for fact in told):
            context.by_center.add(told[0].time)
        point = next((k for fact in told[:1] for k in fact.keys if k.part == "point"), None)
        alone = point and not any(fact.joint for fact in told)
        for token in (t for t in unlisted(tokens) if alone and t.kind in "PC"):
            for own in token.inner or [token]:
                if point and own.set in point.referents:
                    context.topic = [listing([own])] + context.topic * context.prose
                    context.topical = True
        # A step is told even though its points head a number, unless that is what it would cost.
        verbs = [t for t in tokens if self.words.joins(t) and "F" not in kinds(tokens)]
        done = (v for v in verbs for f in told if f.joint and (v.names[0], f.time) in context.told)
        if not any(done) and any(
            not any(fact.joint and fact.kin.intersection(verb.names) for fact in told)
            for verb in verbs
        ):
            return set()
        found = set()
        for token in (t for t in tokens if t.kind in "LT"):
            items = token.inner if token.kind == "L" else [token]
            cluster = kinds(items) == "G" and all(len(fact.keys) == 1 for fact in told)
            headed = all(context.referents(own) & used for own in items) or token.set in used
            listed = token.kind == "T" and re.match("=+L", kinds(tokens[tokens.index(token) + 1 :]))
            if headed and not cluster and not listed:
                found.add(token)
        return found

    def _tally(self, clause: Clause, at: int) -> None:
        """`3 clusters` or `only 2 points in its neighbourhood`."""
        token = clause[at]
        classes = [own for own in clause[:at] if self.memberships.members.is_class(own)]
        if classes and re.search("S=?$", kinds(clause[:at])):  # `核心点有 4 个`
            token = replace(token, names=classes[-1].names)
        around = clause if classes else self.context.sentence
        lists = (len(own.set) for own in around if own.kind == "L")
        sizes = {*lists, *(len(own.inner) for own in around if own.kind in "LM")}
        keyed = any(
            self.words.events[n][0].at.get("point") for n in token.names if n in self.words.events
        )
        counting = token.names in ((), (SIZE,)) or keyed
        apt = {Shape.COUNT, Shape.MEMBERS, Shape.GROUPS}
        near = [t for t in clause if t.kind in "LSTC<" and counting]
        near = [t for t in near if t.kind != "S" or self.words.shapes(t.names) & apt]
        lead = [t for t in near if t.start < token.start]
        tail = [t for t in near if t.start > token.start and t.kind == "S"]
        word = replace(
            token, kind="S", idle="", names=(SIZE, *token.names) if counting else token.names
        )
        statement = self.context.statement([*lead, token, *clause[at + 1 : at + 2], *tail], ())
        told = self.quantities.read(
            replace(token, idle=""), self.context.phrase([*lead, word], tail), statement
        )
        listed = int(token.text) in sizes and (counting or not token.tag.isdecimal())
        paired = token.text == "2" and any(map(self.words.joins, self.context.sentence))
        listed |= paired and COUNT in token.names and any(map(self.words.joins, clause))
        listed |= self.words.is_from(token) and int(token.text) == self.context.data.n
        listed |= counting and not (keyed or token.tag.isdecimal()) and self._is_size(token)
        counts = (f for f in self.context.facts.shaped(Shape.COUNT) if f.name in token.names)
        before = (self.context.when.count or 0) - 1  # as the step finds them
        listed |= any((own.time, own.value) == (before, int(token.text)) for own in counts)
        counted = lead and told and told[0].keys and told[0].name != SIZE and statement.sure
        if listed and not (statement.true or counted):
            statement.answers, statement.true = [], True  # it counts a list of its sentence
        statement.certain = statement.novel = False
        if (
            statement.true
            and not statement.answers
            and re.search("[LM]", kinds(self.context.sentence))
        ):
            statement.text = ""  # `the three centres are…` needs no line in the report
        statement.sure &= (
            token.text != "0"
            and "!" not in kinds(clause)
            and (token.tag.isdecimal() or not self.context.prose)
        )

    def _is_size(self, count: Token) -> bool:
        """Whether it counts the points that the sentence has named so far."""
        earlier = (t for t in self.context.sentence if t.kind == "L" and t.end < count.start)
        return int(count.text) == len({*points_of(earlier)})

    def _labelled(self, token: Token, lead: Sequence[Token]) -> bool:
        """A label for each point, in the data's order."""
        context, items = self.context, token.inner
        items = items[0].inner if kinds(items) == "V" else items
        texts = [own.text for own in items]
        whole = all(re.fullmatch(r"-1|\d{1,2}", text) for text in texts)
        if not (whole and len(texts) == context.data.n > len(set(texts))):
            return False
        subjects = [t.names for t in lead if t.kind == "S"]
        said = (own for own in subjects[::-1] if self.words.shapes(own) != {Shape.POINT})
        last = next(said, ())
        named = "clusters" in last or Shape.CLUSTER in self.words.shapes(last)
        counted = (fact.name for fact in context.facts.shaped(Shape.COUNT) if fact.keys)
        counts = context.subject(counted) < context.subject(["clusters"])
        if not named and (subjects or context.table or counts):
            return False
        if not context.facts.partitions:
            return False
        for text in dict.fromkeys(texts):
            points = frozenset(i for i, own in enumerate(texts) if own == text)
            self.memberships.add(
                [Group(points, False, text)], self.context.statement([*lead, token], ())
            )
        return True

    def _is_cut(self, token: Token, clause: Clause) -> bool:
        """`cut at height 6` tells which step the clusters that follow come after."""
        said = " ".join(own.idle for own in clause)
        heights = [f for f in self.context.facts.shaped(Shape.NUMBER) if f.kin and not f.keys]
        cut = any(word in said for word in self.words.said("language.cut"))
        cut &= "O" not in kinds(clause)  # `cut at k = 2`
        if not (cut and heights and kinds(token.inner) == "N" and self.words.clock == "step"):
            return False
        self.timing.cut(token.inner[0], heights)
        self.context.statement(clause).remark = True
        return True
