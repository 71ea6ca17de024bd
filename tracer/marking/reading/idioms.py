"""Turns of phrase that name points or clusters without listing them, made plain."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from tracer.core.events import Shape
from tracer.marking.observer import COUNT
from tracer.marking.reading.clauses import Clause, listing
from tracer.marking.reading.context import Context
from tracer.marking.reading.names import folded, numeral
from tracer.marking.reading.tokens import Token, kinds, points_of, unlisted
from tracer.marking.reading.vocabulary import is_among


class Idioms:
    def __init__(self, context: Context) -> None:
        self.context, self.words, self.data = context, context.words, context.data
        self._named: set[int] = set()  # the points that `the rest` leaves out
        self._since = 0  # the sentence of the first of them
        self._denied = False  # whether any were named for what they are not
        self._trees: dict[str, tuple[int, ...]] = {}  # the clusters of a tree, by their names
        self._numbered: dict[str, tuple[int, ...]] = {}  # and by their numbers
        if made := re.search(rf"(?<![A-Za-z])([GC]){self.data.n + 1}(?!\d)", context.text):
            # Clusters are numbered as they are made, after the points.
            self._trees = {f"{made[1].lower()}{i + 1}": (i,) for i in range(self.data.n)}

    def sentence(self, tokens: list[Token]) -> list[Token]:
        for i, token in enumerate(tokens if self.words.pairs else ()):
            if token.kind == "T" and self.words.clock == "round" and (pair := self._between(token)):
                tokens[i] = replace(token, kind="C", inner=pair)
        if self.words.clock == "step" and self.words.pairs:
            self._defined(tokens)
        tokens = self._counted(self._strangers(self._fewer(tokens)))
        return self._exceptions(self._neither(self._selves(tokens)))

    def _fewer(self, tokens: list[Token]) -> list[Token]:
        """Of `clusters 6 → 5`, what the step leaves."""
        found = re.match("S=?(N=)N(?!=N)", kinds(tokens))
        if found and COUNT in tokens[0].names and tokens[found.end() - 2].text == "→":
            del tokens[slice(*found.span(1))]
        return tokens

    def _counted(self, tokens: list[Token]) -> list[Token]:
        """The 3 of `number of core points: 3` is no point."""
        for found in re.finditer("(?<![NST])(?<!N,)NS", kinds(tokens)):  # `1 neighbour`
            one, word = tokens[slice(*found.span())]
            if one.text != "1" or word.idle:
                continue
            sets = Shape.MEMBERS in self.words.shapes(word.names) and not one.idle.endswith("point")
            if "clusters" in word.names:
                tokens[found.start()] = replace(one, kind="#", names=(COUNT,), tag="1")
            elif sets and "1" not in self.data.index:
                tokens[found.start()] = replace(one, kind="#", names=word.names, tag="1")
        for found in re.finditer("SS?=+N(?!,?N)", kinds(tokens)):
            word, count = tokens[found.start()], tokens[found.end() - 1]
            said = f"{word.idle} {tokens[found.start() + 1].idle} {tokens[found.start() + 1].text}"
            sets = Shape.MEMBERS in self.words.shapes(word.names)
            if sets and is_among(said, self.words.said("language.number")):
                tokens[found.end() - 1] = replace(count, kind="#", names=word.names, tag=count.text)
        return tokens

    def _neither(self, tokens: list[Token]) -> list[Token]:
        if found := re.search("!P(?:,P)*,?!P=?", kinds(tokens)):
            own = tokens[slice(*found.span())]
            said = [replace(t, kind=",", text=",") if t.kind == "!" else t for t in own[1:]]
            tokens[slice(*found.span())] = [
                *said,
                replace(own[0], start=own[-1].end, end=own[-1].end),
            ]
        return tokens

    def _strangers(self, tokens: list[Token]) -> list[Token]:
        """The 8 of `8 options`, or of a title such as `Week 8`, counts nothing in the run."""
        form = kinds(tokens)
        title = not (self.context.lists or self.context.cells or re.search("[PGVC=]", form))
        for found in re.finditer(r"(?<![=SCPGT@<O])N(?=\?)" + r"|(?<=\?)N" * title, form):
            token = tokens[found.start()]
            if token.text.isdecimal() and token.text not in self.data.index:
                tokens[found.start()] = replace(token, kind="?")
        return tokens

    def _selves(self, tokens: list[Token]) -> list[Token]:
        """`the neighbours of A are B and itself` lists A too."""
        named = (own for t in tokens for own in (t.inner if t.kind == "C" else [t]) if own.points)
        point = next(named, None)
        for found in re.finditer("(?<=[PN],)Y|Y(?=,[PN])", kinds(tokens)):
            word = tokens[found.start()]
            if point and point.start < word.start:
                tokens[found.start()] = replace(word, kind="P", points=point.points)
        return tokens

    def afresh(self) -> None:
        """Another round begins."""
        self._named = set()

    def _defined(self, tokens: list[Token]) -> None:
        """After `G6 = {A, B}` or `merge A and B into G6`, G6 is that set."""
        for i, token in enumerate(tokens):
            if token.kind == "C":
                tokens[i] = replace(token, inner=tuple(map(self._as_set, token.inner)))
            if token.kind == "T" and (pair := self._between(token)):
                tokens[i] = replace(token, kind="C", inner=pair)
            if tokens[i].kind != "T":
                continue
            if kinds(tokens[i + 1 : i + 3]) == "=G" and tokens[i + 2].points is None:
                tokens[i + 2] = self._as_set(tokens[i + 2])
            name, form = folded(token.text), kinds(tokens)
            fresh = token.tag.isdecimal() and int(token.tag) > self.data.n  # numbered as it is made
            told = re.match("=[PGT](?:,[PGT](?!=))*", form[i + 1 :])
            if told and not self.words.aims(tokens[i + 1], tokens[i + 2]):
                parts = tokens[i + 2 : i + 1 + told.end()]
                sets = (own.points or self._trees.get(folded(own.text), ()) for own in parts)
                self._trees[name] = tuple(point for own in sets for point in own)
                names = (self.words.pairs[0].name,) if fresh else ("clusters",)
                tokens[i] = replace(token, kind="S", names=names)
                self._numbered[token.tag] = self._trees[name]
                if token.tag.isdecimal() and self._trees[name] == (int(token.tag) - 1,):
                    tokens[i] = replace(token, kind="H")  # each point alone, at the start
            elif self._trees.get(name) or (fresh and token.tag in self._numbered):
                tokens[i] = self._as_set(token)
            elif made := re.search("(?:P,)*[PG][,S=]{1,3}[PG][S=U?,]*[S=U?]$", form[:i]):
                self._trees[name] = tuple(points_of(tokens[made.start() : i]))
                self._numbered[token.tag] = self._trees[name]
                tokens[i] = replace(token, kind="/")

    def _between(self, token: Token) -> tuple[Token, ...]:
        """`D35` is the distance between the clusters, or points, numbered 3 and 5."""
        measures = token.names and self.words.shapes(token.names) == {Shape.NUMBER}
        sets = [
            self._numbered.get(digit) or (int(digit) - 1,)
            for digit in token.tag
            if digit.isdecimal()
        ]
        known = measures and len(sets) == 2 and all(0 <= max(own) < self.data.n for own in sets)
        return tuple(replace(token, kind="G", names=(), points=own) for own in sets if known)

    def _as_set(self, token: Token) -> Token:
        if token.kind == "G" and token.points is None:
            inner = [self._as_set(own) for own in token.inner]
            known = all(own.points for own in inner)
            return replace(token, points=(*points_of(inner),)) if known else token
        digits = (self.data.index.get(token.text[0] + digit, -1) for digit in token.tag)  # P12
        fresh = (
            token.tag.isdecimal() and int(token.tag) > self.data.n and self._numbered.get(token.tag)
        )
        points = self._trees.get(folded(token.text)) or fresh or (*digits,)
        known = token.kind == "T" and -1 not in points
        return replace(token, kind="G", points=points, names=()) if known and points else token

    def _exceptions(self, tokens: list[Token]) -> list[Token]:
        """`all are core except A (border)` and `all except A are core` name the others."""
        form = kinds(tokens)
        late = re.fullmatch("G?(=*S+),?E([PG](?:(?:,?=*S)?,?[PG])*(?:,?=*S)?);?", form)
        early = re.search("G?E([PG](?:,?P)*)[,Z]*(?=[=!]*[ST])", form)
        if late and not any("clusters" in token.names for token in tokens):
            odd = tokens[slice(*late.span(2))]
            rest = self._rest(tokens[0], points_of(odd))
            told = [Token("|", "", odd[0].start, odd[0].start), *odd] * ("S" in late[2])
            return [rest, *tokens[slice(*late.span(1))], *told]
        if early:
            rest = self._rest(tokens[early.start()], points_of(tokens[slice(*early.span(1))]))
            tokens[slice(*early.span())] = [replace(rest, end=tokens[early.end() - 1].end)]
        return [replace(token, kind="H") if token.kind == "E" else token for token in tokens]

    def _rest(self, token: Token, named: Sequence[int] | set[int]) -> Token:
        rest = tuple(sorted(set(range(self.data.n)).difference(named)))
        return replace(token, kind="G", names=(), points=rest)

    def clause(self, clause: Clause) -> Clause:
        clause = self._chained(self._labels(clause))
        lists = unlisted(token for token in clause if token.kind == "L")
        signs = {own.link for own in lists} | {
            t.text for t in clause if kinds(clause).count("L") > 1
        }
        if signs & {"+", "∪", "→"} and self.words.clock == "step" and self.words.pairs:
            names = tuple(event.name for event in self.words.pairs[:1])
            clause.insert(0, Token("S", "", clause[0].start, clause[0].start, names))
        if "M" in kinds(clause) and not (self.words.pairs and self.words.clock == "step"):
            clause = [t for t in clause if kinds(t.inner) != "G" or len(t.set) < self.data.n]
        if any(COUNT in token.names for token in clause):  # `if we cut it into two clusters`
            clause = [token for token in clause if token.kind != "H"]
        form = kinds(clause)
        rest = re.search("Z#?(?:=+[ST]|T(?=S$)|S?[ST]$)", form)
        rest = rest or (re.fullmatch("Z=+L", form) if self.context.facts.numbered else None)
        earlier = rest and self._since != self.context.number
        if earlier and self.context.guess("rest", clause[0].start, False):
            told = (t for t in self.context.sentence if t.kind == "L" and t.end < clause[0].start)
            self._named, self._since = set(points_of(told)), self.context.number
        if rest and "L" not in form[:-1] and 0 < len(self._named) < self.data.n:
            word = clause[rest.end() - 1]
            if word.kind in "TL" or self.words.shapes(word.names) & {Shape.MEMBERS, Shape.CLUSTER}:
                clause[rest.start()] = listing([self._rest(clause[rest.start()], self._named)])
                missed = self.context.wordy and self._since != self.context.number
                if missed or self._denied or "?" in form:  # some may have been placed unseen
                    clause.append(replace(word, kind="?", text=clause[rest.start()].inner[0].text))
        if re.search("L.*[ST]|[ST].*L", form):
            self._since = self._since if self._named else self.context.number
            self._denied |= "!" in form
            self._named |= set(points_of(token for token in clause if token.kind == "L"))
        if kinds(clause)[:2] == "Z=":  # we cannot tell which those are
            clause[0] = replace(clause[0], kind="?")
        return [token for token in clause if token.kind not in "ZY"]

    def _chained(self, clause: Clause) -> Clause:
        """`A → B → C` is one list, and so values may follow in its order."""
        found = re.search("L(?:=L){2,}", kinds(clause))
        chain = clause[slice(*found.span())] if found and not self.words.pairs else []
        items = unlisted(chain[::2])
        if found and {own.text for own in chain[1::2]} == {"→"} and set(kinds(items)) == {"P"}:
            clause[slice(*found.span())] = [listing(items)]
        return clause

    def _labels(self, clause: Clause) -> Clause:
        """A number or any word may name a cluster: `A → 1`, `2: {B, C}` or `red = A, B`."""
        form = kinds(clause)
        for i, token in enumerate(clause):
            text = token.inner[0].text if token.kind == "M" and len(token.inner) == 1 else ""
            number = bool(re.fullmatch(r"-1|\d{1,2}", text)) and int(text) <= self.data.n
            heads = (
                re.match(r"=L$" if token.kind == "?" else r"\?*=L$", form[i + 1 :])
                and clause[-2].text in ":="
                and (
                    not form[:i].strip("RF=" + "?" * number)
                    or (form[i - 1] in "S=" and "O" not in form and number)
                )
            )
            letter = token.kind == "?" and bool(re.fullmatch("[A-Za-z]", token.text))
            text = str(numeral(token.text.lower())) if letter else text
            heads = (
                heads
                and len(clause[-1].set) > (token.kind == "?" and not letter)
                and "GG" not in kinds(clause[-1].inner)
            )
            ends = not form[i + 1 :].strip("F") and (form[i - 1 : i] == "=" or form == "LM")
            if (number or token.kind == "?") and (heads or (ends and self._is_label(clause, i))):
                clause[i] = replace(token, kind="T", text=token.text or text, tag=text, points=None)
        return clause

    @cached_property
    def _labels_all(self) -> bool:
        """Whether the text ends by giving every point one of a few whole numbers."""
        tokens = [token for token in self.context.tokens if token.kind not in ",;="]
        if Shape.COUNT in self.words.shapes(name for token in tokens for name in token.names):
            return False
        tokens = tokens[-2 * self.data.n :]  # after any title
        labels = {token.text for token in tokens[1::2]}
        whole = all(re.fullmatch(r"-1|\d", own) for own in labels)
        return kinds(tokens) == "PN" * self.data.n and whole and 2 * len(labels) <= self.data.n

    def _is_label(self, clause: Clause, at: int) -> bool:
        subjects = [token.names for token in clause if token.kind in "SC"]
        if subjects:
            shapes = self.words.shapes(subjects[-1])
            named = Shape.CLUSTER in shapes or "clusters" in subjects[-1]
            return (
                named
                and Shape.NUMBER not in shapes
                and "T" not in kinds(clause)
                and ("L" in kinds(clause))
            )
        if clause[at].kind != "M" or not re.fullmatch(
            "(?:[RF]=*)?L?R?(?:=?M)?=+|L", kinds(clause[:at])
        ):
            return False
        if kinds(clause[at - 2 : at]) == "==" and clause[at - 1].text == "=":
            return False  # the end of a calculation
        numeric = [name for name, own in self.words.events.items() if own[0].numeric]
        most = max(
            (len(own.clusters) for own in self.context.facts.partitions if own.final), default=0
        )
        small = (
            0 < int(clause[at].inner[0].text) <= most
            and not self.context.table
            and "P" in kinds(unlisted(clause))
        )
        listed = self.context.subject(["clusters", "assign"]) - small < self.context.subject(
            numeric
        )
        listed |= (
            at > 2 and self.words.aims(clause[at - 2], clause[at]) and self.context.facts.numbered
        )
        listed |= self._labels_all
        listed |= clause[at].inner[0].text == "-1" and "noise" in self.words.events
        listed &= "L" in kinds(clause) and "M" not in kinds(clause[:at])
        return listed or (clause[at - 1].text == "→" and self.context.facts.numbered)
