"""Numerals that are no values: `round 2`, `the second cluster`, `m1` and `three clusters`."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tracer.core.events import Shape
from tracer.marking.reading.names import NUMERAL, ORDINAL, numeral
from tracer.marking.reading.tokens import HEADING, Token
from tracer.marking.reading.vocabulary import Vocabulary


class Counting:
    """Each method takes the text, the same in lower case, and a place in them."""

    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        self._last = max(int(str(event.at.get("round", 0))) for event in words.run)
        unit, pairs = any_of(words.counters), {event.name for event in words.pairs}
        verbs = {word for word, names in words.subjects.items() if pairs & set(names)}
        step = any_of(verbs | words.counters.keys())
        assigning = (
            w for w, names in words.subjects.items() if Shape.CLUSTER in words.shapes(names)
        )
        nouns = any_of(w for w in assigning if w.endswith(("ment", "tion")))
        one = "|one" if words.clock == "step" else f"|{nouns}" * bool(nouns)
        self._counts = _compiled(
            rf"第 ?(?P<n>{NUMERAL}) ?(?P<of>{unit})(?:{unit})?",
            rf"(?P<n>{ORDINAL})(?: (?P<of>{unit})\b|(?= (?:{step}{one})\b))",
            rf"(?<=after )(?:the first )?(?P<n>{NUMERAL}) "
            rf"(?P<of>{step}|update|assignment(?: step)?)s?\b"
            r"(?= ?[,:\n]| \(| (?:the|we|my|i|our)\b)",
            rf"(?<!最后)(?P<n>{NUMERAL}|两)(?P<of>{unit})(?:{step})?(?=[之以]?后)",
            r"(?<=in the )(?P<n>\d+)(?:st|nd|rd|th)(?P<of>)(?=[,.;:]| so\b|$)",
            rf"(?P<of>{unit})\.? ?[#=]? ?(?P<n>{NUMERAL})(?![a-z\d]|\.\d| ?[次轮号个])",
            rf"(?P<of>{step}) (?:#|no\. ?)(?P<n>\d+)",
            rf"(?P<of>{step}) (?P<n>\d+)(?=:| {HEADING}|$)",  # `merge 2:`
            *[rf"(?P<n>last |最后一)(?P<of>{unit})(?![a-z合])"] * (words.clock == "round"),
        )
        stems = any_of({*words.subjects, *words.said("language.cluster")})
        self._tags = _compiled(
            rf"第 ?(?P<n>{NUMERAL}) ?个?(?P<of>{stems})",
            rf"(?P<n>{ORDINAL}) (?P<of>{stems})\b",
            rf"(?P<of>{stems}) ?#? ?(?:[cgm]#?)?(?P<n>{NUMERAL}|[a-z甲乙丙丁])'*(?![a-z\d]|[./]\d)",
            r"(?P<of>[a-zμω])#?(?P<n>\d{1,3})'*(?![\d])",
            r"(?P<n>[a-z\d甲乙丙丁])(?P<of>[类组簇群])",
        )
        self._ordinal = re.compile(
            rf"the (?P<n>{ORDINAL})(?: one)?"
            r"(?= (?:is|from|to|so|and|at|has|moves|stays|becomes)\b| ?[,.;:\n(\d]|$)"
        )
        self._nouns = re.compile(rf"(?:{ORDINAL}) ({unit}|{stems})\b|\b({unit}|{stems}) \d")
        things = any_of({*words.said("language.things"), *words.counted})
        numeric = (
            w for w, names in words.subjects.items() if words.shapes(names) == {Shape.NUMBER}
        )
        self._values = re.compile(any_of(numeric) or "$^")
        self._tallies = re.compile(
            rf"(?P<n>{NUMERAL}|两) ?(?:个|(?=(?:{things})(?![a-z]| ?\d)))(?P<of>{things})?"
        )

    def count(self, text: str, lower: str, at: int) -> Token | None:
        found = next(filter(None, (pattern.match(lower, at) for pattern in self._counts)), None)
        if not found or self.words.names.point(found[0]) is not None:
            return None
        if text[slice(*found.span("of"))] in self.words.problem.data.index:
            return None  # the point T
        names = self.words.subjects.get(found["of"] or "", ())
        measures = any(self.words.clock in self.words.events[name][0].at for name in names)
        if (
            measures
            and found["of"] in self.words.counters
            and re.search(r"\b(?:at|in) $", lower[:at][-4:])
        ):
            return None  # `at level 3` is a height
        part = self.words.counters.get(found["of"] or "round", self.words.clock)
        named = self.words.subjects.get(found["of"] or "", ()) * (self.words.clock == "step")
        inner = (Token("S", "", at, at, named),) if found["of"] not in self.words.counters else ()
        last = found["n"] in ("last ", "最后一")
        count = str(self._last if last else numeral(found["n"]))
        return Token("R", text[at : found.end()], at, found.end(), (part,), None, count, inner)

    def ordinal(self, text: str, lower: str, at: int) -> Token | None:
        """`the second` counts what was counted last."""
        found = self._ordinal.match(lower, at)
        nouns = self._nouns.findall(lower, max(at - 200, 0), at) if found else []
        if not (found and nouns) or lower.endswith("between ", 0, at):
            return None
        noun = "".join(nouns[-1])
        names = self.words.subjects.get(noun, ())
        token = Token("T", text[at : found.end()], at, found.end(), tag=str(numeral(found["n"])))
        if noun in self.words.counters and lower.endswith(("in ", "after ", "on ", "by "), 0, at):
            return replace(token, kind="R", names=(self.words.counters[noun],))
        return replace(token, names=names if self.words.numbers_clusters(names) else ())

    def tally(self, text: str, lower: str, at: int) -> Token | None:
        """The 3 of `3 clusters`. In `the two clusters` and `一个簇` it counts nothing."""
        found = self._tallies.match(lower, at)
        if not found or found["n"] == "i":
            return None
        end = found.end("n") + ("个" in found[0][: found.end("n") - at + 2])
        known = re.search(
            r"(?:the|these|those|other|once|这|的|另|每|第) ?$", lower[max(at - 9, 0) : at]
        )
        valued = self._values.match(lower, end) and not found["of"]  # `九个距离`
        if valued or found["n"] in ("一", "one") or (known and not found["n"].isdecimal()):
            return Token(" ", text[at:end], at, end)
        names = self.words.counted.get(found["of"] or "", ())
        verb = found["n"] in self.words.problem.data.index or re.match(
            r" [{\d]", lower[found.end() :][:2]
        )
        measured = "个" in found[0] or found["of"].isascii() or len(found["of"]) == 1
        if found["n"] in self.words.problem.data.index and not measured:
            return None  # `3 核心`
        if verb and any(e.name in names for e in self.words.pairs):
            return None  # `3 joins {1, 2}`
        return Token("#", str(numeral(found["n"])), at, end, names, tag=found["n"])

    def tag(self, text: str, lower: str, at: int) -> Token | None:
        for found in filter(None, (pattern.match(lower, at) for pattern in self._tags)):
            names = self.words.subjects.get(found["of"], ())
            if self._is_tag(found, names, text):
                tag = str(numeral(found["n"]))
                return Token("T", text[at : found.end()], at, found.end(), names, tag=tag)
        return None

    def _is_tag(self, found: re.Match[str], names: tuple[str, ...], text: str) -> bool:
        """`centre 2` and `SSE2` are tags; `SSE 2`, `clusters A, B` and `means` are none."""
        stem, key, after = found["of"], found["n"], found.string[found.end() : found.end() + 12]
        joined, words = found.end("of") == found.start("n"), self.words
        if key in "xy" or (stem.isascii() and key.isalpha() and (joined or len(stem) == 1)):
            return False
        if found.start("n") == found.start() or found[0][0] == "第":
            return not names or words.numbers_clusters(names)
        if (len(stem) == 1 and stem.isascii()) or stem in ("μ", "ω") or stem == "dist":
            return joined
        if stem.isascii() and joined and re.match(" ?=", after):
            return True
        plural = stem.endswith("s") and stem != "class"
        plural |= (
            not joined
            and "clusters" not in names
            and bool(re.match(r" ?[,、] ?\d+(?!\d* ?[=:(])", after))
        )
        if plural or (names and not words.numbers_clusters(names)):
            return False
        centers = (e for name in names for e in words.events[name] if e.shape == "vector")
        if key.isdecimal() and int(key) > max((len(e.value) for e in centers), default=999):
            return False  # `mean 25` gives its value
        named = words.names.point(text[found.end("of") : found.end()].strip()) is not None
        if named and after[:1] == "(":
            return False  # `中心 D(10, 10)`
        listed = re.match(r" ?(?:[,、]|and|和|与) ?([^\W\d]\w*)| ([^\W\d]\w*)", after)
        more = listed and words.names.point(listed[1] or listed[2]) is not None
        return not (named and more) and found.string[found.start() - 1 : found.start()] != "个"


def _compiled(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in patterns]


def any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
