"""A page, and the walkthrough that pages make."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

from tracer.pages.formula import Formula
from tracer.pages.listing import Listing
from tracer.pages.marks import Plot
from tracer.pages.question import Question
from tracer.pages.table import Table

T = TypeVar("T")


class Stage(NamedTuple):
    """A line of pseudocode, with the short name that stands for it on a page."""

    key: str
    name: str
    code: str  # leading spaces indent it


class Lazy(Generic[T]):
    """A field that may be given as a function, which is called when the field is first read."""

    def __init__(self, default: T) -> None:
        self.default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __set__(self, page: object, value: T | Callable[[], T]) -> None:
        vars(page)[self.name] = value

    def __get__(self, page: object, owner: type | None = None) -> T:
        if page is None:
            return self.default
        fields = vars(page)
        if callable(fields[self.name]):
            fields[self.name] = fields[self.name]()
        value: T = fields[self.name]
        return value


@dataclass(frozen=True, eq=False)
class Page:
    """What is costly is given as a function, so that only the pages that are read are built.

    Pages are read in any order, so such a function must not use anything that changes later.
    """

    heading: str
    narration: Lazy[str] = Lazy("")  # a sentence or two
    _: KW_ONLY
    formulas: Lazy[Sequence[Formula]] = Lazy(())  # a line each; a picture has room for about three
    tables: Lazy[Sequence[Table]] = Lazy(())  # at most two
    plots: Lazy[Sequence[Plot]] = Lazy(())  # one or two beside tables; up to six alone
    stage: str = ""  # the key of the current stage, if any
    round: int = 0  # the round, merge or cluster being worked on; 0 outside them
    note: str = ""  # small print: a convention, or what was left out
    about: tuple[int, ...] = ()  # the points whose fate this page decides
    decides: Sequence[str] = ()  # the ids of answers that it gives outside any cell
    trial: bool = False  # its picture shows what is only tried, so no question starts from it
    questions: Lazy[Sequence[Question]] = Lazy(())  # to ask before it; the walkthrough makes them
    afterword: bool = False  # it follows the result, which stays the picture of the whole run
    listings: Sequence[Callable[[], Listing]] = ()  # whole results, made only if asked for
    # In a brief walkthrough, for formats that go on at a click:
    clicks: Lazy[Sequence["Page"]] = Lazy(())  # the page said bit by bit, if it says much
    continues: bool = False  # it goes on from the page before, as one of the same heading does

    def but(self, **changes: Any) -> "Page":
        """A changed copy. Unlike `dataclasses.replace`, this builds nothing."""
        return Page(**vars(self) | changes)


@dataclass(frozen=True, eq=False)
class Walkthrough:
    title: str
    caption: str  # the algorithm and its main options, for a page's corner
    lang: str
    stages: Sequence[Stage]
    pages: Sequence[Page]
    brief: bool = False  # it goes round by round, not step by step
    excerpt: bool = False  # only some of its pages, or parts of them, were asked for
    about: str = ""  # what it shows, if it is one of our examples

    @property
    def final(self) -> int:
        """The index of the page that stands for the whole in a single picture."""
        return max((i for i, page in enumerate(self.pages) if not page.afterword), default=-1)


def builds(deck: Walkthrough) -> list[list[Page]]:
    """The pages that make each slide."""
    runs: list[list[Page]] = []
    for page in deck.pages:
        if deck.brief and runs and (page.continues or page.heading == runs[-1][-1].heading):
            runs[-1].append(page)
        else:
            runs.append([page])
    return runs


class Section(NamedTuple):
    """Pages in a row under one heading, as a document prints them: each table once, filled."""

    heading: str
    tables: list[Table]
    pages: list[Page]


def sections(pages: Sequence[Page]) -> Iterator[Section]:
    before: dict[str, Table] = {}
    for heading, run in groupby(pages, key=lambda page: page.heading):
        group = list(run)
        last = {table.key: table for page in group for table in page.tables}
        fresh = [table for key, table in last.items() if _texts(table) != _texts(before.get(key))]
        yield Section(heading, fresh, group)
        before |= last


def listings(pages: Sequence[Page]) -> Iterator[Listing]:
    """Each once, though several pages may have it."""
    return (make() for make in dict.fromkeys(make for page in pages for make in page.listings))


def _texts(table: Table | None) -> list[list[str]]:
    return [[cell.full_text for cell in row] for row in (table.head, *table.rows)] if table else []
