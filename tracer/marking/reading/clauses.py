"""A sentence's tokens as clauses, with their lists of points and of values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracer.core.events import Shape
from tracer.marking.reading.guesses import Guesses
from tracer.marking.reading.tokens import Token, kinds, points_of
from tracer.marking.reading.typography import simple
from tracer.marking.reading.values import says_none, says_yes
from tracer.marking.reading.vocabulary import Vocabulary

Clause = list[Token]
_LONGEST = 60  # tokens; a longer clause is no homework, and would be slow to read


class Clauses:
    def __init__(self, words: Vocabulary, guess: Guesses) -> None:
        self.words, self.data, self.guess = words, words.problem.data, guess
        self._heads = (":",) if words.pairs or words.clock == "round" else (":", "→")
        self._joining = words.said("language.and")
        self._joining |= frozenset() if words.pairs else words.said("language.next")

    def of(self, sentence: Sequence[Token]) -> list[Clause]:
        tokens = self._listed(self._points([token for token in sentence if token.kind != ";"]))
        clauses: list[Clause] = [[]]
        for i, token in enumerate(tokens):
            heading = re.search("/[^=]*$", kinds(clauses[-1]))  # of a table's column
            if token.kind in ",|":
                clauses += [] if heading or self._runs_on(clauses[-1], tokens[i : i + 3]) else [[]]
            elif token.kind == "L" and (cut := self._cut(clauses[-1], token, tokens[i + 1 :][:8])):
                clauses[-1].append(listing(token.inner[:cut]))
                clauses.append([listing(token.inner[cut:])])
            elif len(clauses[-1]) > _LONGEST or self._opens(clauses[-1], tokens[i : i + 12]):
                clauses.append([token])
            else:
                clauses[-1].append(token)
        return [[token for token in clause if token.kind != "/"] for clause in clauses if clause]

    def _runs_on(self, before: Clause, rest: Sequence[Token]) -> bool:
        """Past a comma, as in `one outlier, H`."""
        named = kinds(before[-1:]) == "S" and kinds(rest) in (",L", ",L,")
        return named and self.guess("comma", rest[0].start, False)

    def _cut(self, before: Clause, run: Token, after: Sequence[Token]) -> int:
        likely = self._parting(before, run, after)
        inside = kinds(before[-1:]) and after and after[0].kind not in ",|"
        own = (i for i, item in enumerate(run.inner) if inside and item.link not in "-+∪")
        own = (i for i in own if not (likely and run.inner[likely].idle))
        own = (i for i in own if "GP" not in kinds(run.inner[:i]))  # braces have closed that set
        if likely and len(run.set) < len(run.points or ()):
            return likely  # no list has a point twice
        cuts = (i for i in own if i != likely and self.guess("cut", run.inner[i].start, False))
        return next(cuts, likely and likely * self.guess("cut", run.inner[likely].start, True))

    def _opens(self, before: Clause, rest: Sequence[Token]) -> bool:
        sign = len(before) > 1 and rest[0].text in (":", "→") and kinds(rest[1:2]) != "M"
        turns = sign and "L" in kinds(before) and "L" in kinds(rest) and "/" not in kinds(before)
        return self._begins(before, rest) or (turns and self.guess("clause", rest[0].start, False))

    def _points(self, tokens: list[Token]) -> list[Token]:
        """Numbers and coordinates that stand for points, as such."""
        for i, token in enumerate(tokens):
            if token.text == "-" and re.fullmatch(
                "[PGT][ST?!]|[PS]N|T=", kinds(tokens[i - 1 : i + 2 : 2])
            ):
                tokens[i] = replace(token, kind="=", text=":")  # `A - core`
            if token.kind == "N" and self._is_named(tokens, i):
                tokens[i] = replace(token, kind="P")
        for at, end in list(self._runs(tokens)):
            items = [token for token in tokens[at:end] if token.kind != ","]
            if not all(t.points for t in items) or len({t.points for t in items}) < len(items):
                continue
            likely = self._are_points(items, tokens[:at], tokens[end : end + 3])
            # A number that is the value of a word must not vanish as a point.
            valued = len(items) == 1 and re.search("[SCTOP@]=*$", kinds(tokens[:at]))
            open_ = self._names(items[0]) and not valued
            if self.guess("points", items[0].start, likely) if open_ else likely:
                tokens[at:end] = (replace(t, kind="P") if t in items else t for t in tokens[at:end])
        return [
            replace(t, inner=tuple(map(self._key, t.inner))) if t.kind == "C" else t for t in tokens
        ]

    def _runs(self, tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
        """Where points have numbers for names, `at 0.25, then 3 and 4` is two runs."""
        for found in re.finditer("N(?:,?N)*|V(?:,?V)*", kinds(tokens)):
            at, end = found.span()
            named = [i for i in range(at, end) if tokens[i].points and self._names(tokens[i])]
            if not named:
                yield at, end
            for last, i in zip([-9, *named], named, strict=False):
                apart = i - last > 2 or "N" in kinds(tokens[last + 1 : i])
                if apart or tokens[i].idle in self.words.said("language.next"):
                    yield from [(at, last + 1)] * (last >= 0)
                    at = i
            yield from ((at, last + 1) for last in named[-1:])

    def _names(self, token: Token) -> bool:
        on_line = self.data.values.shape[1:] == (1,) and self.words.clock == "step"
        return token.text in self.data.index or on_line

    def _is_named(self, tokens: Sequence[Token], at: int) -> bool:
        """`point 3`, `3号`, `3 joins` or `3 (2.24)`."""
        token, after = tokens[at], tokens[at + 1 : at + 2]
        if token.points is None:
            return False
        named = token.text in self.data.index
        if named and token.idle.endswith(tuple(self.words.said("language.point"))):
            return True
        given = kinds(tokens[at - 1 : at]) == "=" and tokens[at - 1].text != ":"
        if named and kinds(tokens[at + 1 : at + 3]) == "=N" and not given:
            return after[0].text not in ("→", "≈") and not tokens[at + 2].points
        valued = (t.kind in "NW" and t.start - token.end < 2 and t.points is None for t in after)
        verbs = (self.words.joins(t) and kinds(tokens[at - 1 : at]) in ("", ",") for t in after)
        return any(verbs) or (named and (any(valued) or any(t.idle[:1] == "号" for t in after)))

    def _key(self, token: Token) -> Token:
        """In `d(12, 3)`, numbers can only be names."""
        if token.kind != "N":
            return token
        digits = [self.data.index.get(digit, -1) for digit in token.text]
        points = token.points or (tuple(digits) if -1 not in digits else None)
        return replace(token, kind="P" if points else "T", points=points, tag=token.text)

    def _are_points(
        self, items: Sequence[Token], earlier: Sequence[Token], after: Sequence[Token]
    ) -> bool:
        named, following = items[0].text in self.data.index, kinds(after)
        before = next((t for t in reversed(earlier) if t.kind not in "=?/"), None)
        numbered = [t for t in earlier[-2:] if t.kind == "P" and t.text.isdecimal()]
        shapes = self.words.shapes(before.names) if before else set()
        if shapes and shapes <= {Shape.NUMBER, Shape.COUNT} and not items[0].idle:
            return False
        if named and ((numbered and earlier[-1].kind == ",") or following[:2] == ",P"):
            return True  # a list goes on
        if before and before.kind in "ST" and self._wants_points(before):
            # `cluster 1: 2, 4` lists points, but `C1 = (2, 4)` is a centre.
            only = self.words.shapes(before.names) <= {Shape.MEMBERS, Shape.FLAG}
            classed = items[0].kind == "V" and following[:2] == "=S"
            return len(items) > 1 or classed or (before.kind == "S" and (named or only))
        if numbered and earlier[-1].kind == "P" and following[:1] == "S" and items[0].idle:
            return self._wants_points(after[0])
        if named and numbered and (self.words.pairs or self.words.clock == "step"):
            linked = earlier[-1].text in ("→", "to") or items[0].idle in ("by", "with")
            if linked or (earlier[-1].kind == "P" and items[0].idle):
                return True
        if before and before.kind in "SC@<O#":
            return False
        told = [t for t in after if t.kind in "ST"][:1]
        if told and re.match("=*[ST]", following) and self._wants_points(told[0]):
            return items[0].kind == "N" or following[0] == "="
        opening = not before or before.kind in ",|RZ"
        if opening and following.startswith("NS") and self._wants_points(after[1]):
            return True  # `1、3 离 2 近`
        alone = not earlier[-2:-1] or earlier[-2].kind not in "NW"  # it ends no list of values
        follows = re.match("[=S?]|[NW]$", following) or (len(items) > 1 and alone)
        return named and opening and bool(follows)

    def _wants_points(self, word: Token) -> bool:
        shapes = {self.words.events[name][0].shape for name in word.names}
        if word.kind == "T" and (not shapes or len(word.text) == 2):
            return word.text[0].isupper() or not word.text.isascii()
        return bool(shapes & {Shape.MEMBERS, Shape.GROUPS, Shape.POINT, Shape.CLUSTER})

    def _listed(self, tokens: Sequence[Token]) -> list[Token]:
        found: list[Token] = []
        at = 0
        while at < len(tokens):
            kind = next((own for own in ("PGX", "NW", "V") if tokens[at].kind in own), "")
            items, at = [tokens[at]], at + 1
            while kind and (size := self._link(items[-1], tokens[at : at + 4], kind)):
                link = " ".join(simple(token.text) for token in tokens[at : at + size - 1])
                items.append(replace(tokens[at + size - 1], link=link))
                at += size
            found += [listing(items)] if kind else items
        return found

    def _link(self, last: Token, rest: Sequence[Token], kind: str) -> int:
        """How many tokens take a list on to its next item."""
        found = re.match(rf",{{0,2}}[{kind}]|=[{kind}]", kinds(rest))
        own = rest[: found.end()] if found else ()
        if not own or (own[0].kind == "=" and (own[0].text != "→" or kind == "PGX")):
            return 0
        if kind == "NW" and says_none(own[-1].text) and kinds(rest[len(own) :][:1]) in ("S", "?"):
            return 0  # `13, and no swap…`
        if kind == "NW" and (last.link, own[0].text) == ("、", ","):
            return 0
        if kind == "NW" and kinds(rest[len(own) :][:1]) in ("<", "@"):
            return 0  # `= 6, 3 < 6` or `at 6, and 24 at 9`
        if own[-1].text in ("✓", "✗") and last.kind == "N":
            return 0
        if own[0].text == "→" and last.link not in ("", "→"):
            return 0  # `5, 4.24 → 2`
        if kind == "NW" and (own[-1].text.isalpha() or last.text.isalpha()) and own[0].kind != ",":
            return 0 if min(len(own[-1].text), len(last.text)) < 3 or says_yes(own[-1].text) else 1
        idle = [word for token in own for word in re.findall(r"\w+|\(", token.idle)]
        called = self.words.said("language.point") if kind == "PGX" else set()
        return len(own) * (set(idle) <= self._joining | called)

    def _parting(self, before: Clause, run: Token, after: Sequence[Token]) -> int:
        """Where `A is 5 from B, C is 4…` and `中心为A、D，B、C归A` pass to another clause."""
        form = kinds(before)
        # A word for a number begins something new, as in `C stays: its distance to A and B is 7`.
        numeric = (t.kind == "S" and Shape.NUMBER in self.words.shapes(t.names) for t in before)
        since = max((i for i, own in enumerate(numeric) if own), default=0)
        verb = any(token.kind == "M" or self._is_verb(token) for token in before[since:])
        said = verb or ("L" in form[since:] and not (form == "L=" and before[1].text == ":"))
        single = form[-1:] == "S" and self.words.shapes(before[-1].names) == {Shape.POINT}
        said |= single or (form[-1:] == "S" and any(token.idle for token in run.inner[1:]))
        following = next((token for token in after if token.kind not in "?!"), None)
        goes_on = following and (
            self._is_verb(following) or following.kind in ("S=L" if verb else "SL")
        )
        links = [token.link for token in run.inner]
        ands = [i for i, link in enumerate(links) if link and link not in ",、-+|/"]
        commas = [i for i, link in enumerate(links) if link == ","]
        between = [i for i in commas if ands and ands[0] < i < ands[-1]]  # `A and B, C and D merge`
        if after and after[0].text == ":" and kinds(run.inner)[-2:] == "GP":
            return len(links) - 1
        if not goes_on or len(links) < 2 or (re.fullmatch("L=S", form) and after[0].text == "→"):
            return 0
        if following and "M" in kinds(after[:4]) and "M" not in form and re.search("T=$", form):
            return 0  # `C1 = A, B and C with centre (1, 2)`
        if "、" in links and commas and run.inner[0].kind == "P":
            return commas[0]
        strong = [i for i, own in enumerate(run.inner) if i and (own.idle or "," in links[i][:-1])]
        turns = [i for i in range(1, len(links)) if kinds(run.inner[i - 1 : i + 1]) == "GP"]
        sets = [
            i for i in commas if kinds(run.inner[i - 1 : i + 1]) == "PG" and ands and ands[0] < i
        ]
        everyone = len(run.inner[0].set) == self.data.n
        mixed = [i for i in turns if "," in links[i] and (i in strong or i > 1 or everyone)]
        if len(links) - 1 in ands[1:] and "," in links[-1]:  # `A and B, and C is noise`
            between.append(len(links) - 1)
        if between or mixed or (said and (strong or sets)):
            return [*mixed, *strong, *between, *sets][0]
        if said and kinds(run.inner).count("GP") == 1 and following and following.text != "→":
            return kinds(run.inner).index("GP") + 1
        later = [i for i in commas if ands and i > ands[0]]
        return [*later, *ands, *commas, 0][0] if said and run.inner[-1].kind == "P" else 0

    def _is_verb(self, token: Token) -> bool:
        word = simple(token.text)
        return token.kind == "=" and word != ":" and word not in self.words.said("language.to")

    def _begins(self, before: Clause, rest: Sequence[Token]) -> bool:
        """Whether a new statement begins with no comma, as in `C1 = {A} m1 = (2, 10)`."""
        form, first = kinds(before), rest[0]
        braced = bool(re.search("[STC]=*L$|^M=L$", form))
        if form[-2:] == "SL" and Shape.NUMBER in self.words.shapes(before[-2].names):
            braced = False  # `distance A centre 1 5`
        if re.fullmatch("L=?S", form) and re.match("L=?S", kinds(rest)) and not first.idle:
            word = next(token for token in rest if token.kind == "S")
            classes = self.words.shapes((*before[-1].names, *word.names))
            return classes <= {Shape.MEMBERS, Shape.FLAG}
        if re.search("=|L.*[LT]", form) and set(first.idle.split()) & self.words.said(
            "language.clause"
        ):
            return True
        if first.idle.startswith("(") and form[-1:] in ("L", "M") and kinds(rest[:2]) == "L=":
            return self._is_verb(rest[1])
        listed = braced and ("C" in form or "G" in kinds(before[-1].inner))
        headed = bool(re.fullmatch("L=S?LM?", form)) and before[1].text in self._heads
        following = rest[1] if kinds(rest[:2]) == "=L" else None
        if first.text == "→" and following and len(following.set) == self.data.n:
            return "L" in form and len(before[-1].set) == self.data.n  # one stage after another
        if first.text == "→" and (form[-1:] == "M" or listed or headed or form == "=L"):
            chain = self.words.clock == "round" and kinds(rest[1].inner if rest[1:] else ()) == "G"
            chain |= bool(rest[1:] and rest[1].idle and self.words.pairs)
            return chain or kinds(rest[1:2]) not in ("M" if form[-1] == "M" else "LM")
        if form[-2:] == "SL" and first.kind == "L" and first.idle and len(first.set) == self.data.n:
            return True  # `with centres A and C we get {A, B} {C}`
        if first.kind == "R":
            return form[-1:] in ("M", "L") and kinds(rest[1:2]) in ("=", "S") and not first.idle
        if re.search("L=S$|SL$", form) and first.text == ":" and len(before[-1].set) != 1:
            return bool(re.match("=L[LSM]", kinds(rest)))  # `A and B are the medoids: C joins A`
        if form[-1:] == "M" and first.idle == "(" and kinds(rest) in ("S", "?"):
            return Shape.NUMBER not in self.words.shapes(first.names)  # `A → 1 (converged)`
        if form[-3:] in ("M=L", "?=L") and kinds(rest[:3]) == form[-3:]:
            return True  # `1: {A, B} 2: {C}`
        if (listed and "C" in form and first.kind in "S!") or (
            headed and kinds(rest) in ("S", "!S")
        ):
            return True  # `N(A) = {A, B} border`
        if not (form[-1:] == "M" or braced) or self.words.is_from(first) or first.idle[:1] == "的":
            return False
        aimed = form[-2:] == "=M" and self.words.aims(before[-2], before[-1])
        if aimed and before[-1].inner[0].kind == "V":
            return False  # `到 (1, 2) 的距离`
        valued = re.match(
            "[UFI]*[STC]+Q?=*[ML]" if braced else "[UFI]*[STCL]+Q?=*[ML]", kinds(rest)
        )
        named = form == "LM" and re.fullmatch("L=?S", kinds(rest))
        joined = braced and any(self.words.joins(token) for token in before)
        return bool(valued or named) and not joined


def listing(items: Sequence[Token]) -> Token:
    first, kind = items[0], "L" if items[0].kind in "PGX" else "M"
    points = tuple(points_of(items)) if all(t.points is not None for t in items) else None
    return Token(kind, "", first.start, items[-1].end, (), points, "", (*items,), first.idle)


def sentences(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    for found in re.finditer("[^;]+;?", kinds(tokens)):
        yield list(tokens[slice(*found.span())])
