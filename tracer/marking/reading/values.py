"""A cell's value in one comparable form, whether an event holds it or a student wrote it.

A written number is a Figure, and written coordinates are a tuple of them. Sets are frozensets.
"""

import itertools
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from tracer.core import parsing
from tracer.core.data import NOISE
from tracer.core.events import Event, Shape
from tracer.locales import LANGUAGES, Voice
from tracer.marking import retyping
from tracer.marking.reading.figures import UNDEFINED, Figure, figures
from tracer.marking.reading.names import NUMERAL, Names, folded, numeral
from tracer.problem.problem import Problem

# What a student wrote: text, a number, a flag, or lists and mappings of them.
Raw = Any
_LISTS = (Shape.VECTOR, Shape.POINT, Shape.MEMBERS, Shape.GROUPS)
_CLUSTER = re.compile(
    r"(?:cluster|group|cent(?:re|er)|c|g|m|μ|第|[簇类類组組群]|中心)?"
    rf" ?#? ?(\d{{1,6}}|{NUMERAL}|[a-z]) ?[个個]?[簇类類组組群]?"
)


def comparable(shape: Shape, value: Any) -> Any:
    """A value of an event's cell."""
    match shape:
        case Shape.NUMBER:
            return float(value)
        case Shape.VECTOR:
            return tuple(np.ravel(value).astype(float).tolist())
        case Shape.MEMBERS:
            return frozenset(np.asarray(value, dtype=int).tolist())
        case Shape.GROUPS:
            return frozenset(comparable(Shape.MEMBERS, part) for part in value if len(part))
        case Shape.FLAG:
            return bool(value)
        case Shape.WORD:
            return str(value)
    return int(value)


def sendable(shape: Shape, value: Any) -> Any:
    """A written value in the form of an event's cell."""
    match shape:
        case Shape.NUMBER:
            return value.value
        case Shape.VECTOR:
            return np.array([figure.value for figure in value])
        case Shape.MEMBERS:
            return np.array(sorted(value), dtype=int)
        case Shape.GROUPS:
            return [sendable(Shape.MEMBERS, part) for part in sorted(value, key=min)]
    return value


def agrees(shape: Shape, written: Any, true: Any, digits: int | None = None) -> bool:
    """`true` is in the form of an event's cell."""
    if shape == Shape.NUMBER:
        return bool(written.agrees(float(true), digits))
    if shape == Shape.VECTOR:
        pairs = zip(written, comparable(shape, true), strict=True)
        return all(figure.agrees(x, digits) for figure, x in pairs)
    return bool(written == comparable(shape, true))


def legal_values(event: Event) -> Sequence[Any] | None:
    return event.legal() if callable(event.legal) else event.legal


def topics(problem: Problem, part: str) -> tuple[str, ...]:
    """The locale topics that word the events of this part of the run."""
    owners: list[Any] = [p for p in (*problem.before, *problem.after) if p.name == part]
    owner = owners[0] if owners else problem.algorithm
    return (owner.name, *owner.topics, "marking", "metrics")


@cache
def spellings(key: str, within: tuple[str, ...] = ()) -> frozenset[str]:
    """A word in every language. A sentence may list several, with commas."""
    found = (Voice(lang, within).find(key) or "" for lang in LANGUAGES)
    return frozenset(folded(word) for words in found for word in words.split(",") if word.strip())


def is_dash(raw: Raw) -> bool:
    """A stroke through a cell: it says "none" where that is right, and else nothing at all."""
    return isinstance(raw, str) and bool(re.fullmatch(r"[-/\\_?]+", parsing.normal(raw)))


def says_yes(raw: Raw) -> bool:
    return _means(raw, "yes")


def says_nothing(raw: Raw) -> bool:
    return _means(raw, "undefined") or says_none(raw)


def says_none(raw: Raw) -> bool:
    return _means(raw, "none")


def split(text: str, separator: str) -> list[str]:
    """At each match of the pattern that is outside all brackets."""
    pieces, depth, start = [], 0, 0
    for found in re.finditer(rf"[(\[{{]|[)\]}}]|{separator}", text):
        if found[0] in ("(", "[", "{", ")", "]", "}"):
            depth += 1 if found[0] in "([{" else -1
        elif depth == 0:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [piece.strip() for piece in (*pieces, text[start:]) if piece.strip()]


class Reader:
    """Reads what was written for one problem's cells."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.data, self.names = problem, problem.data, Names(problem.data.names)

    def readings(self, event: Event, raw: Raw, trimmed: bool = False) -> list[Any]:
        """Every value that the student may have meant, the likeliest first."""
        found = self._readings(event, raw, trimmed)
        if trimmed and event.shape in _LISTS and not self._either_sign(event):
            for text in retyping.lists(_text(raw)):
                found += self._readings(event, text, trimmed)
        return found

    def is_unclear(self, event: Event, raw: Raw, true: Any) -> bool:
        """Whether a spreadsheet's cell that is not right may have been so as it was typed."""
        text = _text(raw)
        if text.startswith("-") and self._either_sign(event):
            unsigned = self._readings(event, text[1:], True)
            return any(agrees(event.shape, written, true) for written in unsigned)
        return retyping.is_lost(text)

    def _either_sign(self, event: Event) -> bool:
        """A spreadsheet takes (2) for −2, which on a line may be a place as well."""
        on_line = event.shape == Shape.VECTOR and np.shape(event.value)[-1] == 1
        return on_line and bool(self.problem.before or self.data.values.min(initial=0) < 0)

    def _readings(self, event: Event, raw: Raw, trimmed: bool) -> list[Any]:
        match event.shape:
            case Shape.NUMBER:
                return self._numbers(raw, trimmed)
            case Shape.VECTOR:
                return self._vectors(event, raw, trimmed)
            case Shape.COUNT:
                values = (figure.value for figure in self._numbers(raw, trimmed))
                return [int(value) for value in values if value.is_integer()]
            case Shape.MEMBERS:
                points = self.points(raw)
                return [] if points is None else [frozenset(points)]
            case Shape.GROUPS:
                return [frozenset(map(frozenset, way)) for way in self.groupings(raw)]
            case Shape.POINT:
                points = self.points(raw)
                return points if points and len(points) == 1 else []
        return [] if isinstance(raw, list | dict) else list(self._words(event, folded(_text(raw))))

    def _numbers(self, raw: Raw, trimmed: bool) -> list[Figure]:
        if isinstance(raw, list | dict | bool):
            return []
        found = figures(_text(raw), trimmed or isinstance(raw, float))
        if not found and (raw is None or is_dash(raw) or _means(raw, "undefined")):
            return [UNDEFINED]
        return found

    def _vectors(self, event: Event, raw: Raw, trimmed: bool) -> list[Any]:
        size = np.shape(event.value)[-1]
        found: list[Any] = []
        for parts in [raw] if isinstance(raw, list) else _coordinates(_text(raw)):
            if len(parts) == size:
                each = [self._numbers(part, trimmed) for part in parts]
                found += itertools.islice(itertools.product(*each), 8)
        if not found and (is_dash(raw) or _means(raw, "undefined")):
            return [(UNDEFINED,) * size]
        point = None if isinstance(raw, list | dict) else self.names.point(_text(raw))
        places = event.legal if isinstance(event.legal, np.ndarray) else self.data.values
        prepared = places is not self.data.values or not self.problem.before
        if point is not None and prepared and places.shape == (self.data.n, size):
            found.append(tuple(map(Figure, places[point].tolist())))
        return found

    def _words(self, event: Event, text: str) -> Iterator[Any]:
        within = topics(self.problem, event.part)
        if event.shape == Shape.FLAG:
            yield from (word == "yes" for word in ("yes", "no") if _means(text, word))
        elif event.shape == Shape.WORD:
            known = {
                word: {folded(word), *spellings(f"word.{word}", within)}
                for word in legal_values(event) or ()
            }
            whole = [word for word, spelled in known.items() if text in spelled]
            bare = re.sub(" points?$|[点點]$", "", text)
            begun = [w for w, all_ in known.items() if any(s.startswith(bare) for s in all_)]
            yield from whole or (begun if len(begun) == 1 and bare not in ("", "no") else [])
        elif found := _CLUSTER.fullmatch(re.sub(r"[.,]0+$", "", text)):
            yield numeral(found[1])
        elif text == str(NOISE) or _means(text, "noise"):
            yield NOISE

    def points(self, raw: Raw) -> list[int] | None:
        if isinstance(raw, list):
            each = [None if isinstance(x, list | dict) else self.names.point(_text(x)) for x in raw]
            return None if None in each else [point for point in each if point is not None]
        if isinstance(raw, dict):
            return None
        if (point := self.names.point(_text(raw))) is not None:
            return [point]
        return [] if is_dash(raw) or _means(raw, "none") else self.names.listed(_text(raw))

    def groupings(self, raw: Raw) -> list[list[list[int]]]:
        """Sets of points; also given as a label for each point, or as members by label."""
        if not isinstance(raw, list | dict):
            none = is_dash(raw) or _means(raw, "none")
            text = parsing.normal(_text(raw)).strip("[]() ")
            labels = [] if re.search(r"[(\[{;]", text) else re.split(r"[\s,]+", text)
            labelled = self._labelled(labels) if len(set(labels)) < len(labels) else []
            return [[]] if none else self.names.groupings(_text(raw)) + labelled
        parts = list(raw.values()) if isinstance(raw, dict) else raw
        if not any(isinstance(part, list) for part in parts) and (ways := self._labelled(raw)):
            return ways
        groups = [self.points(part) for part in parts]
        return [] if None in groups else [[group for group in groups if group]]

    def _labelled(self, labels: Sequence[Raw] | Mapping[str, Raw]) -> list[list[list[int]]]:
        if isinstance(labels, Mapping):
            points, labels = self.points(list(labels)), list(labels.values())
        else:
            distinct = len(set(map(_text, labels))) == len(labels) and self.points(list(labels))
            points = list(range(self.data.n)) if len(labels) == self.data.n else None
            points = None if distinct else points
        groups: dict[str, list[int]] = {}
        for point, label in zip(points or (), labels, strict=False):
            if _text(label) != str(NOISE) and not _means(label, "noise"):
                groups.setdefault(folded(_text(label)), []).append(point)
        return [list(groups.values())] if points else []


def _means(raw: Raw, word: str) -> bool:
    text = folded(_text(raw))
    # Only yes and no have digits among their spellings. Figures need no language to be loaded.
    if word not in ("yes", "no") and any(map(str.isdigit, text)):
        return False
    return text in spellings(f"marking.spelling.{word}")


def _text(raw: Raw) -> str:
    whole = isinstance(raw, float) and math.isfinite(raw) and raw.is_integer() and abs(raw) < 1e15
    return str(int(raw)) if whole else str(raw)


def _coordinates(text: str) -> Iterator[list[str]]:
    """Each way to cut `(6.2, 5.6)` or `(6,2; 5,6)` into coordinates."""
    for whole in split(parsing.normal(text), "[=≈]")[-1:]:
        named = re.fullmatch(r"(?:[^\W\d][\w#'′]* ?)?[(\[](.*)[)\]]", whole, re.DOTALL)
        for inside in (whole, *([named[1]] if named and not whole.startswith("sqrt") else [])):
            for separator in (";", r",\s", ",", r"\s"):
                yield split(inside, separator)
