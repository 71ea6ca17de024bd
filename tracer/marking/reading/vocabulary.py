"""The words by which a student may name a problem's tables, results and headings."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from tracer.core import parsing
from tracer.core.errors import InputError
from tracer.core.events import Event, Role, Shape
from tracer.locales import LANGUAGES, sentences
from tracer.locales.dialect import Dialect
from tracer.marking.observer import COUNT, DESCRIBED, MOVED, SEEN, SIZE
from tracer.marking.plan import parts_of
from tracer.marking.reading.names import Names, folded
from tracer.marking.reading.tokens import Token
from tracer.marking.reading.typography import simple
from tracer.marking.reading.values import topics
from tracer.marking.results import PREFIX, answerable, everything
from tracer.problem.glossary import translations
from tracer.problem.problem import Problem

# The words of any homework, under `language` in the locales, by the kind of token that they make.
_COMMON = {
    "filler": " ",
    "link": "=",
    "and": ",",
    "to": "=",
    "so": "|",
    "if": "H",
    "final": "F",
    "first": "I",
    "new": "U",
    "squared": "Q",
    "not": "!",
    "at": "@",
    "than": "<",
    "everything": "G",
    "rest": "Z",
    "except": "E",
    "itself": "Y",
}


class Vocabulary:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.names = problem, Names(problem.data.names)
        events = everything(problem, {})
        self.run = answerable(events)
        self.plain_ids = {e.name for e in events if not e.at and "." not in e.name}  # no address
        self.events: dict[str, list[Event]] = {}
        for event in self.run:
            self.events.setdefault(event.name, []).append(event)
        # What counts the run's tables.
        self.clock = "round" if any("round" in event.at for event in self.run) else "step"

    def said(self, key: str, part: str = "") -> frozenset[str]:
        """The words under a key, in every language and every topic of this part of the run."""
        within = (*topics(self.problem, part), "common")
        found = (sentences(lang, topic).get(key, "") for lang in LANGUAGES for topic in within)
        return _words(tuple(filter(None, found)), not key.startswith("event."), self._terms)

    @cached_property
    def _terms(self) -> tuple[tuple[str, str], ...]:
        """Our words, and those that the course's style has for them."""
        lang = self.problem.options["lang"]
        terms = lang.terms if isinstance(lang, Dialect) else ()
        return tuple((simple(folded(ours)), simple(folded(theirs))) for ours, theirs in terms)

    @cached_property
    def subjects(self) -> dict[str, tuple[str, ...]]:
        """Each word for a table or a result, and what it may name."""
        found: dict[str, dict[str, None]] = {}
        for name, (event, *_) in self.events.items():
            if event.facts.get("unnamed"):
                continue
            bare = name.removeprefix(PREFIX).removeprefix(SEEN)
            keys = {bare, bare if bare == name else bare.removesuffix("s")}
            kinds = ("event", "alias", "result_name")
            words = ({bare} if name not in (*DESCRIBED, MOVED) else set()).union(
                *(self.said(f"{k}.{n}", event.part) for k in kinds for n in keys)
            )
            for form in (form for word in words if not word.isdecimal() for form in _forms(word)):
                found.setdefault(form, {})[name] = None
        # A column's name stands for that coordinate of a centre.
        placed = [n for n, (e, *_) in self.events.items() if e.shape == Shape.VECTOR]
        for column in (simple(folded(own)) for own in self.problem.data.columns):
            if placed and self.names.point(column) is None and not re.search(r"\d", column):
                found.setdefault(column, dict.fromkeys(placed))
        # `Final clusters` is two words, and the first tells when.
        whens = self.said("language.final") | self.said("language.new")
        rests = {
            word: [word[len(w) :].strip() for w in whens if word.startswith(w)] for word in found
        }
        return {w: tuple(names) for w, names in found.items() if not found.keys() & rests[w]}

    @cached_property
    def counters(self) -> dict[str, str]:
        """Each word for what counts tables. Rounds and steps stand in for each other."""
        own = {part: e.part for e, *_ in self.events.values() for part in counters_of(e)}
        found: dict[str, str] = {}
        for part, other in (("round", "step"), ("step", "round")):
            meant = other if other in own and part not in own else part
            found |= dict.fromkeys(self.said(f"language.{part}"), meant)
        for part in own.keys() - {"round", "step"} - self.events.keys():
            found |= dict.fromkeys({part, *self.said(f"part.{part}", own[part])}, part)
        return found

    @cached_property
    def headings(self) -> dict[str, str]:
        """Each word for a heading that is no point, such as a column, and that heading."""
        lists = (keys_of(e, part) for e, *_ in self.events.values() for part in parts_of(e))
        keys = dict.fromkeys(
            k for own in lists if len(own) < 200 for k in own if isinstance(k, str)
        )
        named = [key for key in keys if self.names.point(key) is None]
        shown = {simple(own): key for key in named for own in translations(key)}
        return shown | {simple(key): key for key in named}

    @cached_property
    def kinds(self) -> dict[str, str]:
        """The kind of token that each word makes. An algorithm's own words come before ours."""
        found = {w: kind for key, kind in _COMMON.items() for w in self.said(f"language.{key}")}
        for word in ("yes", "no", "none", "undefined"):
            spelt = self.said(f"spelling.{word}")
            found = {w: "W" for w in spelt if len(w) > 1 or w in "∅∞无空否✓✗"} | found
        for event, *_ in self.events.values():
            for part in parts_of(event):
                found = dict.fromkeys({part, *self.said(f"part.{part}", event.part)}, " ") | found
        found |= dict.fromkeys(self.headings, "T")
        options = (name.replace("-", "") for name in self.problem.given)
        found |= dict.fromkeys([*options, *self.said("language.option")], "O")
        # A heading, such as a class's name, may be a key of the result as well.
        results = {w for w, names in self.subjects.items() if all(PREFIX in n for n in names)}
        headings = {word for word in results if found.get(word) == "T"}
        return found | dict.fromkeys(self.subjects.keys() - headings, "S")

    @cached_property
    def pairs(self) -> list[Event]:
        """The tables that join two sets at each step, or part or swap them."""
        own = (e for e, *_ in self.events.values() if not e.facts.get("unnamed"))
        counted = (e for e in own if len(e.at) == 1 == len(counters_of(e)))
        return [e for e in counted if e.shape == Shape.GROUPS and len(e.value) == 2]

    @cached_property
    def counted(self) -> dict[str, tuple[str, ...]]:
        """The things that a student may count, and the tables that tell how many."""
        sets = (Shape.MEMBERS, Shape.GROUPS, Shape.VECTOR)
        listed, verbs = self.subjects.items(), {event.name for event in self.pairs}
        found = {w: own for w, own in listed if any(self.events[n][0].shape in sets for n in own)}
        found = {
            w: own
            for w, own in found.items()
            if w.endswith(("s", "point", "outlier")) or not (w.isascii() or verbs & {*own})
        }
        found |= {w: (COUNT,) for w, own in found.items() if "clusters" in own and w != "一起"}
        rounds = {w: own for w, own in listed if PREFIX + "rounds" in own}
        steps = tuple(event.name for event in self.pairs) * (self.clock == "step")
        rounds |= {w: steps for w in self.counters if steps and not w.isascii()}  # `合并 5 次`
        return found | rounds | dict.fromkeys(self.said("language.things"), (SIZE,)) | found

    def is_from(self, token: Token) -> bool:
        return token.idle.removesuffix(" the").endswith(self._froms)

    @cached_property
    def _froms(self) -> tuple[str, ...]:
        return tuple(self.said("language.from"))

    def shapes(self, names: Iterable[str]) -> set[Shape]:
        return {self.events[name][0].shape for name in names if name in self.events}

    def aims(self, before: Token | None, token: Token) -> bool:
        """Whether `to` or `from` stands before the token."""
        to = before and before.kind == "=" and simple(before.text) in self.said("language.to")
        return bool(to) or self.is_from(token)

    def joins(self, token: Token) -> bool:
        """Whether the word names a table of pairs."""
        return any(event.name in token.names for event in self.pairs)

    def numbers_clusters(self, names: Sequence[str]) -> bool:
        """Whether `centre 2` or the like would name a cluster."""
        tables = [self.events[name][0] for name in names]
        centers = (e for e in tables if e.shape == Shape.VECTOR and e.axes)
        return "clusters" in names or any(e.axes[0].name != "point" for e in centers)

    def numbers_points(self, names: Sequence[str]) -> bool:
        """Whether the word names a value that each point has."""
        return any(parts_of(self.events[name][0]) == ("point",) for name in names)

    def unknown(self, text: str) -> InputError:
        own = (n for n, (e, *_) in self.events.items() if e.role != Role.STOP and SEEN not in n)
        words = ", ".join(dict.fromkeys(name.removeprefix(PREFIX) for name in own))
        return InputError("check.error.statement", text=parsing.brief(text), words=words)


def is_among(text: str, words: Iterable[str]) -> bool:
    """Whether the text has one of the words. Chinese sets no spaces round them."""
    return any(re.search(rf"(?<![a-z]){re.escape(word)}(?![a-z])", text) for word in words)


def counters_of(event: Event) -> list[str]:
    """The parts of an address that count rounds or steps."""
    return [part for part, key in event.at.items() if isinstance(key, int) and part != "center"]


def keys_of(event: Event, part: str) -> Sequence[Any]:
    along = (axis.keys for axis in event.axes if axis.name == part)
    return [event.at[part]] if part in event.at else next(along, ())


@lru_cache(4096)
def _words(
    texts: tuple[str, ...], listed: bool, terms: tuple[tuple[str, str], ...]
) -> frozenset[str]:
    every = (word for text in texts for word in (text.split(",") if listed else [text]))
    own = {simple(folded(word)) for word in every} - {""}
    return frozenset(own | {word.replace(*pair) for pair in terms for word in own})


def _forms(word: str) -> set[str]:
    word = word.replace("_", " ").rstrip("?")
    spelt = {word, word.replace("center", "centre"), word.replace("centre", "center")}
    spelt |= {word.replace("neighbor", "neighbour"), word.replace("neighbour", "neighbor")}
    spelt |= {word.replace(" ", "-"), word.replace(" ", "_")}
    plurals = {form for own in spelt if len(own) > 3 for form in (own + "s", own.removesuffix("s"))}
    plurals |= {own[:-1] + "ies" for own in spelt if own.endswith("ty")}
    return {form for form in spelt | plurals if form and form == form.strip()}
