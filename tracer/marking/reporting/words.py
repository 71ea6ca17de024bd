"""Cells, their places and their values, in the reader's language."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tracer.core import parsing
from tracer.core.data import NOISE
from tracer.core.events import Event, Shape
from tracer.core.numerals import Numerals
from tracer.locales import Voice
from tracer.marking.observer import SEEN
from tracer.marking.reading.answers import Address, Label
from tracer.marking.reading.values import Raw, comparable, legal_values, topics
from tracer.marking.results import PREFIX
from tracer.problem.problem import Problem

_CLUSTER_PARTS = ("center", "cluster")


class Words:
    def __init__(self, problem: Problem, lang: str | None = None) -> None:
        self.problem, self.data = problem, problem.data
        self.lang: str = lang or problem.options["lang"]
        self.say = self.voice("")
        strict = problem.options["digits"] is not None or problem.options["carry"] == "rounded"
        self.num = Numerals(problem.digits, strict, self.say("word.undefined"))

    def voice(self, part: str) -> Voice:
        return Voice(self.lang, topics(self.problem, part))

    def event(self, name: str, part: str = "") -> str:
        say = self.voice(part)
        if name.startswith(PREFIX):
            key = name.removeprefix(PREFIX)
            return say("final", name=say.find(f"result_name.{key}") or key)
        bare = name.removeprefix(SEEN)
        keys = (f"seen.{bare}",) * (bare != name) + (f"event.{bare}", f"result_name.{bare}")
        return next(filter(None, map(say.find, keys)), parsing.brief(bare))

    def part(self, name: str, part: str = "") -> str:
        return self.voice(part).find(f"part.{name}") or parsing.brief(name)

    def key(self, name: str, key: Label, part: str = "") -> str:
        """A heading: a point, a cluster's number or letter, or a cluster by its members."""
        if len(key) > 1:
            return "{" + ", ".join(key) + "}"
        (text,) = key
        if name in _CLUSTER_PARTS and text.isdecimal() and text not in self.data.index:
            return self.cluster(int(text[:9]))
        own = text in self.data.index or text in self.data.columns
        say = self.voice(part)
        return text if own else say.find(f"word.{text}") or say.find(f"event.{text}") or text

    def at(self, name: str, key: Label, part: str = "") -> str:
        """Round 2."""
        wording = self.say.find(f"at.{name}") or "{part} {key}"
        return wording.format(part=self.part(name, part), key=self.key(name, key, part))

    def place(self, name: str, address: Address, part: str = "") -> str:
        where = [self.at(own, key, part) for own, key in address.items()]
        what = self.event(name, part)
        return (
            self.say("place", what=what, where=self.say("join.clauses").join(where))
            if where
            else what
        )

    def form(self, event: Event) -> str:
        """How to write an answer to this event."""
        if event.shape != Shape.WORD:
            return self.say(f"form.{event.shape}")
        return " / ".join(self.value(event, word) for word in legal_values(event) or ())

    def remark(self, key: str, event: Event | None, expected: str = "") -> str:
        if key == "coarse" and (digits := self.problem.options["digits"]):
            return self.say("remark.digits", n=digits)
        return self.say(f"remark.{key}", expected=expected)

    def cluster(self, number: int) -> str:
        if number == NOISE:
            return self.say("word.noise")
        letters = self.problem.options["group-names"] == "letters" and 0 < number <= 26
        return chr(ord("A") + number - 1) if letters else str(number)

    def value(self, event: Event, value: Any, decimals: int = 0) -> str:
        """As a student would write it, and as it reads back."""
        value = comparable(event.shape, value)
        match event.shape:
            case Shape.NUMBER:
                return self._number(value, decimals)
            case Shape.VECTOR:
                listed = ", ".join(self._number(x, decimals) for x in value)
                return f"({listed})" if len(value) > 1 else listed  # Excel reads (2) as −2
            case Shape.FLAG:
                return self.say("word.yes" if value else "word.no")
            case Shape.WORD:
                return self.voice(event.part).find(f"word.{value}") or str(value)
            case Shape.CLUSTER:
                return self.cluster(value)
            case Shape.POINT:
                return self.data.names[int(value)]
            case Shape.MEMBERS:
                return self._set(value)
            case Shape.GROUPS:
                return " ".join(map(self._set, sorted(value, key=min))) or "{}"
        return str(value)

    def _number(self, x: float, decimals: int) -> str:
        """Very large and very small numbers need more digits than a page gives them."""
        text = replace(self.num, digits=max(self.num.digits, decimals)).short(x).replace("−", "-")
        return repr(x) if "e" in text and math.isfinite(x) else text

    def _set(self, points: Iterable[int]) -> str:
        return "{" + ", ".join(self.data.named(sorted(points))) + "}"

    def brief(self, event: Event, value: Any, decimals: int = 0) -> str:
        """For a sentence."""
        return parsing.brief(self.value(event, value, decimals), 300)


def as_written(raw: Raw) -> str:
    if isinstance(raw, list):
        return "(" + ", ".join(map(as_written, raw)) + ")"
    if isinstance(raw, dict):
        return ", ".join(f"{key}: {as_written(value)}" for key, value in raw.items())
    return f"{raw:.10g}" if isinstance(raw, float) else str(raw).strip()
