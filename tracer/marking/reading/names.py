"""Points, sets of points and sets of sets, as a student writes them."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from tracer.core import parsing
from tracer.problem.glossary import translations

_MOST_TRANSLATED = 200  # no example with words for names has more points
_OPEN, _CLOSE, _BREAK, _BETWEEN = "{([", "})]", ";|/\n", " \t\r,+&∪和与與.'\""
_RANGE = re.compile(r"\s*(?:\.{2,}|-|~|到|至)\s*")
# A cluster's own name, which does not matter: "A:", "C1 =", "cluster 2 {".
_LABEL = (
    r"(?i)第\w[簇类類组組群] *[:=为為是]?"
    r"|(?:^|(?<=[\s,;|})\]]))(?:(?:cluster|group) *)?[^\s,;|{}()\[\]:=]{1,12} *[:=]"
    r"|(?:^|(?<=[\s,;}]))(?:cluster |group |簇 ?)?[^\W簇]\d? *(?=\{)"
)

_NUMERALS = (
    "one two three four five six seven eight nine ten",
    "first second third fourth fifth sixth seventh eighth ninth tenth",
    "一 二 三 四 五 六 七 八 九 十 十一 十二",
    "甲 乙 丙 丁",
    "i ii iii iv",
)
_NUMBERS = {word: n for words in _NUMERALS for n, word in enumerate(words.split(), 1)} | {"两": 2}
NUMERAL = r"\d{1,4}|十?[一二三四五六七八九十]|iii|ii|iv|i|" + _NUMERALS[0].replace(" ", "|")
ORDINAL = r"\d{1,4}(?:st|nd|rd|th)|" + _NUMERALS[1].replace(" ", "|")


def numeral(word: str) -> int:
    """`2`, `2nd`, `two`, `second`, `二`, `ii` or `b`."""
    digits = re.match(r"\d+", word)
    return int(digits[0]) if digits else _NUMBERS.get(word, ord(word[0]) - ord("a") + 1)


def folded(text: str) -> str:
    """Text without what a keyboard or a spreadsheet may change: width, case and spacing."""
    plain = parsing.normal(re.sub("[\ufeff\u200b-\u200f\u2060]", "", text))
    return " ".join(plain.casefold().lstrip("'").split())


class Names:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    @cached_property
    def _exact(self) -> dict[str, int]:
        plain = {parsing.normal(parsing.brief(name, 1000)): i for i, name in enumerate(self.names)}
        few = enumerate(self.names if len(self.names) <= _MOST_TRANSLATED else ())
        shown = {own: i for i, name in few for own in translations(name)}
        return shown | plain | {name: i for i, name in enumerate(self.names)}

    @cached_property
    def _loose(self) -> dict[str, int]:
        return {name.casefold(): i for name, i in self._exact.items()}

    @cached_property
    def _lengths(self) -> list[int]:
        return sorted({len(name) for name in self._exact if name}, reverse=True)

    def point(self, text: str) -> int | None:
        for spelling in (text, parsing.normal(text), folded(text)):
            if (point := self._named(spelling)) is not None:
                return point
        return None

    def _named(self, text: str) -> int | None:
        return self._exact.get(text, self._loose.get(text.casefold()))

    def listed(self, text: str) -> list[int] | None:
        """The points in the order written, whatever the brackets."""
        tokens = self._tokens(text)
        return None if tokens is None else [t for t in tokens if isinstance(t, int)]

    def groupings(self, text: str) -> list[list[list[int]]]:
        """The ways to read sets of points: `{A, B} {C}`, `A, B; C` or `AB, C`."""
        tokens = self._tokens(text)
        if tokens is None:
            return []
        marks = [t for t in tokens if isinstance(t, str) and t in _OPEN + _CLOSE]
        if len(marks) > 2 and marks[0] in _OPEN and marks[1] in _OPEN:
            del tokens[tokens.index(marks[0])]  # the brackets round the whole
        ways = [_grouped(tokens, loose) for loose in ("", ",+&∪", _BETWEEN)]
        return ways[::-1] if marks else ways

    def _tokens(self, text: str) -> list[int | str] | None:
        text = parsing.normal(text)
        for spelling in _spellings(text):
            try:
                return list(self._scan(spelling))
            except ValueError:
                continue
        return None

    def _scan(self, text: str) -> Iterator[int | str]:
        at = 0
        while at < len(text):
            if found := self.name_at(text, at):
                point, at = found
                dash = _RANGE.match(text, at)
                last = self.name_at(text, dash.end()) if dash else None
                if dash and last and dash[0].strip() == "-" and last[0] <= point + 1:
                    at, last = dash.end(), None  # a pair, not a range
                if last and last[0] > point:
                    yield from range(point, last[0])
                    point, at = last
                yield point
            elif text[at] in _OPEN + _CLOSE + _BREAK + _BETWEEN:
                yield text[at]
                at += 1
            else:
                raise ValueError

    def name_at(self, text: str, at: int) -> tuple[int, int] | None:
        """The longest name that starts here, and its end. P1 is no part of P12."""
        for end in (at + length for length in self._lengths if at + length <= len(text)):
            splits_number = text[end - 1].isdigit() and text[end : end + 1].isdigit()
            if not splits_number and (point := self._named(text[at:end])) is not None:
                return point, end
        return None


def _spellings(text: str) -> Iterator[str]:
    """As it stands, and then without the words that are no names."""
    yield text
    yield (text := re.sub(r"\band\b", ",", text))
    yield re.sub(_LABEL, ";", text)


def _grouped(tokens: Sequence[int | str], loose: str) -> list[list[int]]:
    """Outside brackets, the signs in `loose` also part two sets."""
    groups: list[list[int]] = [[]]
    inside = False
    for token in tokens:
        if isinstance(token, int):
            groups[-1].append(token)
        elif token in _OPEN + _CLOSE:
            inside = token in _OPEN
            groups.append([])
        elif not inside and token in _BREAK + loose:
            groups.append([])
    return [group for group in groups if group]
