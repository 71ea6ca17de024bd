"""The words and signs of homework that mean something. Each kind is one character.

S a subject, such as `centres`      C a subject with its keys, `d(A, B)`    R a round or step
P a point    G a set of points      X a tree of sets    T a tag, such as `m1` or `第一类`
N a number   V coordinates          W yes, no, none or undefined            ? an unknown word
L a list of P, G or X               M a list of N, V or W                   # a count, `3 clusters`
= is, to, →  , and                  @ at                | so, because       ; a sentence's end
F final      I initial    U new     Q squared    ! not  H if, for now       O an option
< less than  Z the rest   E except  Y itself
"""

from collections.abc import Iterable
from dataclasses import dataclass

# The marks in a table that is written as sentences: between cells, before a column's heading, and
# after a row's heading that may mean anything.
CELL, HEADING, SUPPOSED = "\1\2\3"


@dataclass(frozen=True, eq=False)
class Token:
    kind: str
    text: str
    start: int
    end: int
    names: tuple[str, ...] = ()  # the tables that it may name; for R, what it counts
    points: tuple[int, ...] | None = None  # if it can be read as points
    tag: str = ""  # if it can be read as a cluster's name or a count
    inner: tuple["Token", ...] = ()
    idle: str = ""  # the words that were passed over since the token before
    link: str = ""  # in a list, what parts it from the one before

    @property
    def set(self) -> frozenset[int]:
        return frozenset(self.points or ())


def kinds(tokens: Iterable[Token]) -> str:
    return "".join(token.kind for token in tokens)


def points_of(tokens: Iterable[Token]) -> list[int]:
    return [point for token in tokens for point in token.points or ()]


def unlisted(tokens: Iterable[Token]) -> list[Token]:
    """Each list as its members."""
    return [own for token in tokens for own in (token.inner if token.kind in "LM" else [token])]


def idle_letters(tokens: Iterable[Token]) -> int:
    """Those of words that mean nothing to us. A Chinese character says as much as three."""
    idle = "".join(token.idle + token.text * (token.kind == "?") for token in tokens)
    return sum(1 if letter.isascii() else 3 for letter in idle if letter.isalpha())
