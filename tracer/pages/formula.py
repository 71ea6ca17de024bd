"""A formula as a small tree. A string in it is always literal text, never markup."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Var:
    """A letter set in italics."""

    text: str


@dataclass(frozen=True)
class Root:
    body: "Formula"


@dataclass(frozen=True)
class Sup:
    """Raised after what precedes it."""

    body: "Formula"


@dataclass(frozen=True)
class Sub:
    """Lowered after what precedes it."""

    body: "Formula"


@dataclass(frozen=True)
class Frac:
    above: "Formula"
    below: "Formula"


Formula = str | Var | Root | Sup | Sub | Frac | tuple["Formula", ...]


def row(*parts: Formula) -> Formula:
    """The parts, one after another."""
    return parts


def joined(between: str, parts: Iterable[Formula]) -> Formula:
    return tuple(piece for part in parts for piece in (between, part))[1:]


def flat(formula: Formula) -> Iterator[str | Var | Root | Sup | Sub | Frac]:
    if isinstance(formula, tuple):
        for part in formula:
            yield from flat(part)
    else:
        yield formula


_RAISED = {"2": "²", "3": "³"}
_ATOM = re.compile(r"[\w.′″²³]+|\([^()]*\)|\|[^|]*\|")
# What binds tighter than a division, too: (a − b)², d(A, B) and √10.
_FACTOR = re.compile(rf"√?(?:{_ATOM.pattern})[²³]?|[A-Za-z]+\([^()]*\)")


def plain(formula: Formula) -> str:
    """The formula on one line of text."""
    match formula:
        case str():
            return formula
        case Var(text):
            return text
        case Root(body):
            return "√" + _bracketed(body)
        case Sup(body):
            return _RAISED.get(plain(body)) or "^" + _bracketed(body)
        case Sub(body):
            return ("" if plain(body).isdigit() else "_") + _bracketed(body)
        case Frac(above, below):
            return f"{_bracketed(above, _FACTOR)}/{_bracketed(below, _FACTOR)}"
    return "".join(map(plain, formula))


def _bracketed(formula: Formula, whole: re.Pattern[str] = _ATOM) -> str:
    text = plain(formula)
    return text if whole.fullmatch(text) else f"({text})"
