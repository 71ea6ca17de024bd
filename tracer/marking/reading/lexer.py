"""Homework cut into tokens. At each place, the longest thing that can be read there counts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tracer.core.errors import InputError
from tracer.core.events import Shape
from tracer.marking.reading import typography
from tracer.marking.reading.answers import MAX_NESTING
from tracer.marking.reading.counting import Counting
from tracer.marking.reading.figures import figures
from tracer.marking.reading.names import numeral
from tracer.marking.reading.tokens import CELL, HEADING, SUPPOSED, Token, kinds, points_of
from tracer.marking.reading.vocabulary import Vocabulary

_SIGNS = dict.fromkeys("=≈~:→∈", "=") | dict.fromkeys(",、&+∪-/|", ",")
_SIGNS |= dict.fromkeys(";\n.!?", ";") | dict.fromkeys("<>≤≥", "<") | dict.fromkeys("∴∵", "|")
_SIGNS |= {"@": "@", CELL: "|", HEADING: "/", SUPPOSED: "H"}
_TERM = r"(?:\d+(?:\.\d+)?(?:e[-+]?\d+)?%?|\.\d+|[√()]|sqrt|根号)"
_ARITHMETIC = re.compile(rf"[-+]?{_TERM}(?:{_TERM}|[-+*/^]| [-+] | ?[*/] ?|\+ )*")
_RANGE = re.compile(r" ?(?:\.{2,}|~|-|至|到|to |through ) ?")
_ROMAN = re.compile(r"(?:IV|I{1,3})(?![A-Za-z'])")
_LATIN = re.compile(r"[a-z]+")
# `a` and `I` are words, not points, unless what follows is said of a point.
_NOT_A_POINT = re.compile(
    r"(?:(?:a|(?<![a-z,] )A) (?!(?:and|are|with|from|into|first|last|then|also|only|now|alone|next|"
    r"to|on|in|at|or|by|merge|join|itself|neighbo\w+|can?|[a-z]+(?<!s)s|[a-z]+ed)\b)[a-z]{2}"
    r"|(?<=is )a [a-z]{3}"
    r"|I (?!(?:and|are|with|from|to|into|noise|[a-z]+s)\b)[a-z]{2})"
)
_LONGEST_WORD = 60


class Lexer:
    def __init__(self, words: Vocabulary) -> None:
        self.words, self.names, self.data = words, words.names, words.problem.data
        self.counting = Counting(words)
        self.text = self.lower = ""
        self.by_value = False  # whether `{2, 4}` gives points by their values, not their numbers
        self.glued = False  # whether `A1 B2` gives each point a number
        self.cased = False  # whether points are written in their own letter case

    def survey(self, text: str) -> None:
        """A student names points in the same way throughout."""
        listed = re.findall(r"[\d.]+", " ".join(re.findall(r"[{｛[][^{}[\]]*", text)))[:500]
        votes = (bool(self._at_place([n])) - (self.names.point(n) is not None) for n in listed)
        self.by_value = sum(votes) > 0
        letters = re.findall(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])", text[:20_000])
        glued = set(re.findall(r"(?<![A-Za-z])([A-Za-z])\d+\b(?! ?[=:({])", text[:20_000]))
        self.glued = len(glued & self.data.index.keys()) > 3
        self.cased = sum(letter in self.data.index for letter in letters) > 1

    def tokens(self, text: str) -> list[Token]:
        """Their places are in `self.text`, which is the text without its working."""
        self.text = typography.without_working(text)
        if not any("_" in name for name in self.data.names):
            self.text = re.sub(r"(?<=[^\W\d])_(?=\d)", "", self.text)
        self.lower = typography.simple(self.text)
        return self._between(0, len(self.text), 0)

    def _between(self, at: int, end: int, depth: int) -> list[Token]:
        if depth > MAX_NESTING:
            raise InputError("check.error.nested", most=MAX_NESTING)
        found: list[Token] = []
        idle = ""
        while at < end:
            options = [token for token in self._options(at, end) if token and token.end <= end]
            best = max(options, key=lambda token: token.end, default=None)
            close = self._closing(at, end) if self.text[at] in "([{" else 0
            if close and not (best and best.end + (best.kind in "TP") > close):
                self._bracket(found, replace(self._token("G", at, close), idle=idle.strip()), depth)
                at, idle = close, ""
                continue
            best = best or self._other(at)
            best = self._point_or_word(best, options) if best.kind == "P" else best
            if best.kind == " ":
                idle += self.lower[at : best.end]
            elif best.kind == "?" and found and found[-1].kind == "?" and found[-1].end == at:
                found[-1] = replace(found[-1], text=found[-1].text + best.text, end=best.end)
            else:
                found.append(replace(best, idle=idle.strip()))
                idle = ""
            at = best.end
        return found

    def _token(self, kind: str, start: int, end: int) -> Token:
        return Token(kind, self.text[start:end], start, end)

    def _options(self, at: int, end: int) -> Iterator[Token | None]:
        """Of equals, the first counts."""
        if self.text[at] == " ":
            return
        if _NOT_A_POINT.match(self.text, at):
            yield self._token(" ", at, at + 1)
        yield self.counting.count(self.text, self.lower, at)
        yield self.counting.tally(self.text, self.lower, at)
        yield self.counting.ordinal(self.text, self.lower, at)
        yield self._number(at, end)
        yield self._point(at)
        word = self._word(at)
        yield None if word and self._spells_points(word) else word
        if not (self.glued and self.text[at] in self.data.index):
            yield self.counting.tag(self.text, self.lower, at)
        if (roman := _ROMAN.match(self.text, at)) and not _NOT_A_POINT.match(self.text, at):
            yield replace(self._token("T", at, roman.end()), tag=str(numeral(roman[0].lower())))
        yield self._run_of_points(at)

    def _spells_points(self, word: Token) -> bool:
        """`BE`, or the `be` of `d(a, be)`."""
        if word.names:
            return False
        before = self.text[max(word.start - 2, 0) : word.start].strip()[-1:]
        listed = re.fullmatch(r"[,({+:][,)}+\n]?", before + self.text[word.end : word.end + 1])
        return bool((word.text.isupper() or listed) and self._run_of_points(word.start))

    def _point_or_word(self, point: Token, options: Sequence[Token]) -> Token:
        """C1 may be a cluster too. Where the point is D, the d of `d = 3` is a word."""
        rival = next((t for t in options if t.kind in "ST" and t.end == point.end), point)
        after = self.text[point.end : point.end + 30].split()[:1] or [""]
        used = rival.kind == "T" or after[0][:1] == "=" or after[0] in self.data.index
        other_case = point.text not in self.data.index and (used or self.cased)
        if rival.names and (other_case or (rival.kind == "S" and self._is_symbol(rival))):
            return rival
        return replace(point, tag=rival.tag if rival.names or point.text[0] in "GK" else "")

    def _is_symbol(self, word: Token) -> bool:
        """`a = 2.5` or `E = 4` names a quantity, unless other points are given values likewise."""
        if not re.match(r"'? ?= ?[\d(√]", self.text[word.end : word.end + 5]):
            return False
        given = re.findall(r"(?<![A-Za-z])([A-Za-z]) ?= ?[-\d(√]", self.text[:5000])
        return all(own.lower() in self.words.subjects for own in given if own in self.data.index)

    def _other(self, at: int) -> Token:
        sign = self.text[at]
        if self.text[at : at + 2] == "^2":
            return self._token("Q", at, at + 2)
        hyphen = re.fullmatch(r"[a-z\dε]-[a-z]{3}", self.lower[max(at - 1, 0) : at + 4])
        if (hyphen and not self._run_of_points(at + 1)) or not (sign.isalnum() or sign in _SIGNS):
            return self._token(" ", at, at + 1)
        word = _LATIN.match(self.lower, at)
        return self._token(_SIGNS.get(sign, "?"), at, word.end() if word else at + 1)

    def _number(self, at: int, end: int) -> Token | None:
        found = _ARITHMETIC.match(self.lower, at, min(end, at + 200))
        before = self.text[at - 1 : at]
        if not found or (
            self.text[at] in "+-" and (re.match(r"(?a)[\w}]", before) or before in self.data.index)
        ):
            return None
        if (named := self._point(at)) and named.kind == "G":
            return None
        for stop in range(found.end(), at, -1):
            text = self.text[at:stop]
            if text[-1] in "0123456789)%" and figures(text) and not self._is_pair(text, at):
                point = None if self.by_value else self.names.point(text)
                points = self._at_place([text]) if point is None else (point,)
                return replace(self._token("N", at, stop), points=points or self._numbered(text))
        return None

    def _numbered(self, text: str) -> tuple[int, ...] | None:
        """3 may stand for P3."""
        point = self.names.point(self.data.names[0].rstrip("0123456789") + text)
        return None if point is None or self.data.values.shape[1:] == (1,) else (point,)

    def _is_pair(self, text: str, at: int) -> bool:
        """`2 / 4` is two numbers, and `1-2` two points if they have such names."""
        pair = re.fullmatch(r"(\d+) ?[-+] ?(\d+)", text)
        named = pair and all(name in self.data.index for name in pair.groups())
        decimals = "/" in text and re.match(r"[\d.]+/\d+\.\d", self.text[at : at + 40])
        if decimals and "=" not in self.text[max(at - 2, 0) : at]:
            return True  # and so is `1.41/7.02`
        return bool(named or (text[0] != "(" and re.search(r"\d / \d|\d\(", text)))

    def _point(self, at: int) -> Token | None:
        """One point, or a range of them."""
        if not (found := self.names.name_at(self.text, at)) or self._inside_word(found[1]):
            return None
        first, end = found
        dots = _RANGE.match(self.text, end)
        last = self.names.name_at(self.text, dots.end()) if dots else None
        last = None if last and self._inside_word(last[1]) else last
        if dots and last and last[0] > first and self._spans(dots[0], at, first, last):
            return replace(self._token("G", at, last[1]), points=tuple(range(first, last[0] + 1)))
        return replace(self._token("P", at, end), points=(first,))

    def _spans(self, sign: str, start: int, first: int, last: tuple[int, int]) -> bool:
        """`P1-P4` is a range, unless it may be a pair that is joined, swapped or measured."""
        point, end = last
        if sign.strip() == "to":
            return point - first == self.data.n - 1 and bool(
                re.match(r" (?!is)[a-z]|[,.)]| ?[=:] ?(?:\[|\d+,)", self.text[end:])
            )
        if sign.strip() == "到":
            return point - first == self.data.n - 1 and self.text[end : end + 2] not in (
                "的距",
                "距离",
            )
        if sign.strip() != "-" or (point - first == self.data.n - 1 and not self.words.pairs):
            return True
        valued = re.match(r" ?(?:[-=:)\d]|\(\d)", self.text[end : end + 3])
        verb = self._word(end + (self.text[end : end + 1] == " "))
        if point - first > 1 and verb and verb.kind == "=" and verb.text != "to":
            return True
        return not (self.words.pairs or valued or self.text[start - 1 : start] in ("-", "("))

    def _inside_word(self, end: int) -> bool:
        subscript = re.fullmatch(
            r"[a-z][A-Z]{1,2} ?=", self.text[end - 1 : end + 4].split("=")[0] + "="
        )
        symbol = subscript and not self.text[end - 2 : end - 1].isalpha()  # `sA = 0.5`
        return bool(re.fullmatch("[a-z][a-z]", self.lower[end - 1 : end + 1])) and not symbol

    def _run_of_points(self, at: int) -> Token | None:
        """`ABC`, in the names' own letter case."""
        points, end = [], at
        while (found := self.names.name_at(self.text, end)) and found[0] not in points:
            if self.text[end : found[1]] != self.data.names[found[0]]:
                break
            points.append(found[0])
            end = found[1]
        if len(points) < 2 or self._inside_word(end):
            return None
        return replace(self._token("G", at, end), points=tuple(points))

    def _word(self, at: int) -> Token | None:
        for end in range(min(at + _LONGEST_WORD, len(self.text)), at, -1):
            word = self.lower[at:end]
            label = self.text[at:end] in ("A", "I") and not _NOT_A_POINT.match(self.text, at)
            if (kind := self.words.kinds.get(word)) and not (self._inside_word(end) or label):
                token = replace(self._token(kind, at, end), names=self.words.subjects.get(word, ()))
                if kind == "G":
                    return replace(token, points=tuple(range(self.data.n)))
                return replace(token, tag=self.words.headings.get(word, "") * (kind == "T"))
        return None

    def _closing(self, at: int, end: int) -> int:
        depth = 0
        for i in range(at, end):
            depth += (self.text[i] in "([{") - (self.text[i] in ")]}")
            if depth == 0 or (self.text[i] == "\n" and self.text[at] != "["):
                return i + (depth == 0)
        return end

    def _bracket(self, found: list[Token], whole: Token, depth: int) -> None:
        """Add what a pair of brackets holds, which may belong to the token before it."""
        closed = len(whole.text) > 1 and whole.text[-1] in ")]}"
        inner = self._between(whole.start + 1, whole.end - closed, depth + 1)
        items = tuple(token for token in inner if token.kind not in ",;ZY")
        form, last = kinds(items), found[-1] if found else None
        before = found[-2] if last and last.kind == "Q" and len(found) > 1 else last
        if last and before and last.end == whole.start and self._is_call(before, whole, items):
            call = replace(before, kind="C", text=self.text[before.start : whole.end])
            names = self._function(before)
            found[-1 if before is last else -2] = replace(
                call, end=whole.end, names=names, inner=items, points=None
            )
            return
        symbol = last and (last.kind == "T" or (last.kind in "S?" and last.text.isupper()))
        if last and symbol and last.end == whole.start and whole.text[1:-1].isdecimal():
            return  # `m1(0)` or `D(0)`, with its round
        named = tuple(points_of(items)) if all(t.points is not None for t in items) else None
        wordy = any(t.idle.isalpha() or t.kind == "Y" for t in inner) and whole.text[0] != "{"
        wordy |= bool(inner) and whole.text[0] == "(" and self.text[inner[-1].end :][:1].isalpha()
        if not items and any(map(str.isalpha, whole.text)):
            found += inner * (kinds(inner) == ",Y")  # `B (and itself)`, but no other aside
        elif re.fullmatch("N+", form) and not (wordy or self._lists_points(whole, items)):
            place = self._at_place([token.text for token in items])
            said = kinds(found[-2:]) == "P=" and found[-1].text == "=" and len(items) > 1
            if said and found[-2].set <= set(place or ()) and not found[-2].tag:
                last = found[-2]
                found.pop()
            own = last and last.kind == "P" and place and last.set <= set(place)
            # On a line, `c(4)` is more often a value than the point's own place.
            if not own or (len(items) == 1 and self._valued()):
                one = replace(items[0], start=whole.start, end=whole.end, idle=whole.idle)
                several = replace(whole, kind="V", points=place, inner=items)
                found.append(several if len(items) > 1 else replace(one, points=None))
        elif re.fullmatch("G{2,}", form) and whole.text[0] != "(" and not self._nested(items):
            found += inner
        elif (
            named is not None
            and not wordy
            and form != "PN"
            and (whole.text[0] == "{" or "V" not in form)
        ):
            tree = bool(re.search("[GX]", form)) and len(items) > 1
            found.append(replace(whole, kind="X" if tree else "G", points=named, inner=items))
        elif form == "#":
            found += [self._token("|", whole.start, whole.start), *items]
            found.append(self._token("|", whole.end, whole.end))
        elif re.fullmatch("P[NW]", form):  # `(A, 2.24)`
            found += [items[0], items[1], self._token("|", whole.end, whole.end)]
        elif whole.text[0] == "{" and re.fullmatch("[PG?T]+", form):
            found.append(replace(whole, kind="G", inner=items))  # with a name that is no point's
        else:
            found += [replace(own, idle=f"({own.idle}") for own in inner[:1]] + inner[1:]
            if self.text.startswith(":", whole.end) and len(re.findall("=[PT]", form)) > 1:
                found.append(self._token("|", whole.end, whole.end))  # it names the columns

    def _valued(self) -> bool:
        """Whether some point is followed by a number in brackets that is not its place."""
        given = re.findall(r"(\w+) ?\(([\d.]+)\)", self.text[:5000])
        own = ((self.names.point(name), self._at_place([x])) for name, x in given)
        return any(point is not None and point not in (place or ()) for point, place in own)

    def _lists_points(self, whole: Token, numbers: Sequence[Token]) -> bool:
        """Where points have numbers for names, `(1, 2)` may be two of them."""
        if whole.text[0] == "{" or (whole.text[0] == "[" and self.by_value and numbers[1:]):
            return all(token.points for token in numbers)
        named = len({t.text for t in numbers if t.text in self.data.index}) == len(numbers) > 1
        if self.data.values.shape[1:] == (1,) and len(numbers) > 2:  # by their values
            return all(token.points for token in numbers)
        return named and (bool(self.words.pairs) or self.data.values.shape[1:] != (len(numbers),))

    def _nested(self, items: Sequence[Token]) -> bool:
        return any(token.kind in "GX" for item in items for token in item.inner)

    def _function(self, token: Token) -> tuple[str, ...]:
        """What a word before brackets names. The 2 of `N2(A)` is a radius."""
        if token.kind == "T" and not self.words.numbers_clusters(token.names):
            return token.names
        word = typography.simple(token.text) if token.kind != "R" else ""
        word = "d" if token.kind == "?" and re.fullmatch("d[a-z]+", word) else word  # `davg`
        return self.words.subjects.get(word, ())

    def _is_call(self, before: Token, whole: Token, items: Sequence[Token]) -> bool:
        symbol = before.kind == "?" and len(before.text) == 1 and kinds(items) == "P"
        if whole.text[0] != "(" or not (symbol or self._function(before)):
            return False
        follows = re.match(r" ?(?:\^2)? ?(?:[=≈:|]|is\b|为|\d|$)", self.lower[whole.end :][:9])
        keyed = all(t.kind in "PGTVX" or t.points or t.text.isdecimal() for t in items)
        if (
            kinds(items) == "P"
            and self.words.shapes(self._function(before)) & {Shape.MEMBERS, Shape.NUMBER}
            and len(before.text) < 5
        ):
            return True
        return bool(items and keyed and follows and (follows[0] or "N" not in kinds(items)))

    def _at_place(self, coordinates: Sequence[str]) -> tuple[int, ...] | None:
        """The points that have these coordinates."""
        values = self.data.values
        read = [figure.value for text in coordinates for figure in figures(text)[:1]]
        if self.data.matrix is not None or self.data.words or values.shape[1:] != (len(read),):
            return None
        return tuple(np.flatnonzero(np.isclose(values, read).all(axis=1)).tolist()) or None
