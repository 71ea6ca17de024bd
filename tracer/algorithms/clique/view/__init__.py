"""The walkthrough of CLIQUE."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from tracer.algorithms.clique.view.search import UnitSearch, most_subspaces, subspace_name
from tracer.core.data import NOISE
from tracer.core.events import Event
from tracer.core.paper import Ints
from tracer.pages import Areas, Page, Plot, Table
from tracer.steps.grid import occupied
from tracer.views.board import MOST_ROWS, Board
from tracer.views.common import result_page
from tracer.views.families.grids import GridPicture, interval, opening_page
from tracer.views.tabulate import Column, Columns
from tracer.views.working import with_rest

Sides = Sequence[Sequence[int]]  # a region: its first and last interval on each axis


def pages(board: Board) -> Iterator[Page]:
    say, search = board.say, UnitSearch(board)
    yield opening_page(board)
    yield from search.pages()
    spaces = [Subspace(search, event) for event in board.all("cover")]
    most = most_subspaces(board)
    if board.detail == "round":  # the subspaces of most dimensions say most
        told = spaces[-4:]
    else:
        levels = itertools.groupby(spaces, key=lambda space: len(space.columns))
        told = [space for _, level in levels for space in itertools.islice(level, most)]
    skipped = say("skipped_clusters", shown=len(told), n=len(spaces))
    for space in told:
        yield from space.pages(skipped if len(told) < len(spaces) else "")
    widest = sorted(spaces, key=lambda space: -len(space.columns))
    if len(spaces) > 1:
        yield _summary(board, widest)
    if spaces and len(spaces[-1].columns) == len(board.data.columns):
        page = result_page(board, say("result.full"), [spaces[-1].plot()], stage="describe")
        yield page.but(note=spaces[-1].picture.note)
    elif spaces:
        yield _subspace_result(board, widest)
    else:
        yield result_page(board, say("result.none"), stage="describe")


class Subspace:
    def __init__(self, search: UnitSearch, event: Event) -> None:
        self.search, self.board = search, search.board
        self.columns, self.covers = list(event.value), event.facts["clusters"]
        self.name = subspace_name(self.board, self.columns)

    @cached_property
    def picture(self) -> GridPicture:
        return GridPicture(self.board, self.search.grid, self.columns)

    @cached_property
    def numbers(self) -> dict[tuple[int, ...], int]:
        """The cluster of each dense unit."""
        return {tuple(c): i for i, cover in enumerate(self.covers, 1) for c in cover["cells"]}

    @cached_property
    def labels(self) -> Ints:
        cells, which = occupied(self.search.places[:, self.columns])
        return np.array([self.numbers.get(tuple(cell), NOISE) for cell in cells.tolist()])[which]

    def plot(self, *over: Areas) -> Plot:
        colors = np.array(list(self.numbers.values()))
        units = self.picture.cells("units", list(self.numbers), colors, fill=0.18)
        return self.picture.plot(units, *over, labels=self.labels)

    def describe(self, region: Sides) -> str:
        sides = zip(self.columns, region, strict=True)
        texts = [interval(self.board, self.search.grid, j, *side) for j, side in sides]
        return " ∧ ".join(texts if len(texts) <= 4 else [*texts[:3], "…"])

    def pages(self, skipped: str) -> Iterator[Page]:
        board, say = self.board, self.board.say
        note = say.together(skipped, self.picture.note)
        line, full = len(self.columns) == 1, len(self.columns) == len(board.data.columns)
        about = tuple(range(board.data.n)) if full and board.data.small else ()
        brief, numbers = line or board.detail == "round", range(1, len(self.covers) + 1)
        yield Page(
            say("connect.heading", subspace=self.name),
            say("connect.story", n=len(self.covers)),
            formulas=lambda: [self._description(n) for n in numbers[:3] if brief],
            tables=lambda: [self._table()],
            plots=lambda: [self.plot(self._regions("kept", numbers)) if brief else self.plot()],
            stage="connect",
            note=note,
            about=about,
        )
        for number in () if brief else numbers[:6]:
            yield from self._cover_pages(number, note)

    def _cover_pages(self, number: int, note: str) -> Iterator[Page]:
        board, say, cover = self.board, self.board.say, self.covers[number - 1]
        heading = say("cover.heading", cluster=board.cluster(number), subspace=self.name)
        grown, spare = cover["grown"], len(cover["grown"]) - len(cover["kept"])

        def page(story: str, which: str, *formulas: str) -> Page:
            def needed(i: int) -> bool | None:
                return grown[i] in cover["kept"] if which == "kept" else None

            table = Columns(
                board,
                f"cover-{self.columns}-{number}",
                len(grown),
                Column("region", lambda i: f"R{i + 1}"),
                Column(
                    "bounds", lambda i: self.describe(grown[i]), muted=lambda i: needed(i) is False
                ),
                Column("needed", needed),
                most=MOST_ROWS,
            )
            return Page(
                heading,
                story,
                formulas=formulas,
                tables=lambda: [table.whole()],
                plots=lambda: [self.plot(self._regions(which, [number]))],
                stage="describe",
                note=note,
            )

        story = say("cover.grown", n=len(grown))
        if spare:
            yield page(story, "grown")
            story = say("cover.removed", n=spare)
        elif len(grown) > 1:
            story = say.together(story, say("cover.all_needed"))
        yield page(story, "kept", self._description(number))

    def _regions(self, which: str, numbers: Sequence[int]) -> Areas:
        """Regions that overlap are drawn in by different amounts, so that each can be told."""
        outlines, colors = [], []
        for number in numbers:
            cover = self.covers[number - 1]
            for i, region in enumerate(cover["grown"]):
                if which == "grown" or region in cover["kept"]:
                    first, last = zip(*region, strict=True)
                    outlines.append(self.picture.box(first, last, 0.05 * (i % 4)))
                    colors.append(number)
        return Areas("regions", outlines, np.array(colors), fill=0.06, edge="bold")

    def _description(self, number: int) -> str:
        regions = [self.describe(region) for region in self.covers[number - 1]["kept"]]
        terms = regions if len(regions) == 1 else [f"({text})" for text in regions]
        most = (3 if len(terms) <= 3 else 1) if len(self.columns) <= 2 else 1
        shown = with_rest(terms[:most], len(terms) - most)
        return f"{self.board.cluster(number)}: {' ∨ '.join(shown)}"

    def _table(self) -> Table:
        board = self.board
        return Columns(
            board,
            f"clusters-{self.columns}",
            range(1, len(self.covers) + 1),
            Column(board.cluster_heading, board.group_cell),
            Column("units", lambda j: len(self.covers[j - 1]["cells"])),
            Column("members", lambda j: board.members(np.flatnonzero(self.labels == j))),
            most=MOST_ROWS,
        ).whole()


def _subspace_result(board: Board, widest: Sequence[Subspace]) -> Page:
    """Where the full space has no cluster: those of the subspaces, the widest first."""
    found = [(space, j) for space in widest for j in range(1, len(space.covers) + 1)]

    def members(i: int) -> Ints:
        space, number = found[i]
        return np.flatnonzero(space.labels == number)

    columns = (
        Column("subspace", lambda i: found[i][0].name),
        Column(board.cluster_heading, lambda i: board.group_cell(found[i][1])),
        Column("size", lambda i: len(members(i))),
        Column("members", lambda i: board.members(members(i))),
    )
    return Page(
        board.say("result.heading"),
        board.say("result.lower", n=len(found)),
        tables=lambda: [Columns(board, "result", len(found), *columns).whole()],
        plots=lambda: [replace(widest[0].plot(), title=widest[0].name)],
        stage="describe",
    )


def _summary(board: Board, widest: Sequence[Subspace]) -> Page:
    columns = (
        Column("subspace", lambda space: space.name),
        Column("units", lambda space: len(space.numbers)),
        Column("clusters", lambda space: len(space.covers)),
    )
    return Page(
        board.say("summary.heading"),
        board.say("summary.story", n=len(widest)),
        tables=lambda: [Columns(board, "subspaces", widest, *columns, most=MOST_ROWS).whole()],
        plots=lambda: [replace(widest[0].plot(), title=widest[0].name)],
        stage="connect",
    )
