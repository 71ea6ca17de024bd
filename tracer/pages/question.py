"""A page as it stands before its answers are known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tracer.pages.marks import Plot
from tracer.pages.table import Table

# From, to, and the decimals with which a value in it must be written, if that matters.
Span = tuple[float, float, int | None]


class Ask(NamedTuple):
    """How one cell is answered: by typing so many numbers, or else by picking."""

    label: str  # what the cell is, such as "Distance"
    numbers: int = 0
    choices: Sequence[str] = ()
    many: bool = False  # any number of the choices make the answer, not just one


class Accepted(NamedTuple):
    """The right answers to one cell."""

    # For each of its numbers, the spans that a value may lie in; none if it is undefined.
    spans: Sequence[Sequence[Span]] = ()
    picks: Sequence[Sequence[int]] = ()  # each right answer, as rising places among the choices


@dataclass(frozen=True, eq=False)
class Question:
    """All but the accepted answers may be shown. A cell that is asked has its id, and a "?"."""

    heading: str
    instruction: str
    note: str  # small print: how to write a number
    tables: Sequence[Table]
    plots: Sequence[Plot]
    given: Sequence[Table]  # earlier tables to work from, the latest first
    about: tuple[int, ...]  # the points in question
    asks: Mapping[str, Ask]  # by id
    exact: Mapping[str, Accepted]
    rounded: Mapping[str, Accepted]  # also right: what comes of going on from the figures shown
    squared: Mapping[str, Accepted]  # of each distance, for those who leave out the root
    compared: bool  # the distances only serve to pick a cluster, so their squares will do
