"""A run of merges as clusters that keep their colours, drawn beside their dendrogram."""

import copy
import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial

import numpy as np

from tracer.core import paper
from tracer.core.data import Data
from tracer.core.paper import Ints
from tracer.pages import Areas, Mark, Page, Plot
from tracer.views.board import Board
from tracer.views.pictures.dendrogram import Dendrogram, Join
from tracer.views.pictures.outlines import hull
from tracer.views.pictures.plane import Plane
from tracer.views.tabulate import Column, Columns

MOST_HULLS = 25
_MOST_BESIDE_TABLE = 20  # leaves, whose names can be read on half a slide


def board_of(whole: Board, data: Data, labels: Ints) -> Board:
    """For a hierarchy of stand-ins, such as a sample, drawn and measured as all the points are."""
    board, plane = copy.copy(whole), copy.copy(whole.plane)
    board.data = plane.data = data
    plane.xy = plane.place(data.values)
    board.plane, board.labels, board.metric = plane, labels, whole.metric
    return board


def tinted_hulls(plane: Plane, key: str, parts: Sequence[Ints], colors: Ints) -> Areas:
    """Each in the colour of its points, or in none if they differ."""
    tints = np.array([0 if np.ptp(colors[part]) else colors[part[0]] for part in parts], dtype=int)
    return Areas(key, [hull(plane, plane.xy[part]) for part in parts], tints, edge="thin")


class Hierarchy:
    def __init__(self, board: Board, joins: Sequence[Join], cut: int, title: str) -> None:
        """`cut` is how many of the joins make the result."""
        self.board, self.joins, self.cut, self.title = board, joins, cut, title
        self._hull = cache(lambda step: hull(board.plane, board.plane.xy[self.members(step)]))

    @cached_property
    def tree(self) -> Dendrogram:
        return Dendrogram(self.board, self.joins, self.title, self.board.options.get("height") or 0)

    @cached_property
    def level(self) -> float | None:
        """One that has just the result's joins below it, if there is such a level."""
        heights = [join.height for join in self.joins]
        below, above = max(heights[: self.cut], default=0), min(heights[self.cut :], default=None)
        if above is None:
            return 1.05 * below
        return (below + above) / 2 if above > below * (1 + 1e-9) else None

    def members(self, step: int) -> Ints:
        """Of the cluster that this join makes, counting from 0."""
        return self.joins[step].members

    @cached_property
    def colors(self) -> Ints:
        """A cluster takes its larger part's colour, and has its final number's from its birth."""
        lines: list[int] = []  # for each join, the join that began its line of descent
        owner: dict[int, int] = {}  # by earliest member
        ends: dict[int, int] = {}
        final: dict[int, int] = {}
        for step, (left, right, _) in enumerate(self.joins):
            parts = sorted((left, right), key=len, reverse=True)
            line, other = (owner.pop(int(part[0]), step) for part in parts)
            lines.append(line)
            ends[other] = step if other != line else len(self.joins)
            owner[min(int(left[0]), int(right[0]))] = line
            if step + 1 == self.cut:
                final = {line: int(self.board.labels[first]) for first, line in owner.items()}
        color = dict(final)
        live: dict[int, int] = {}  # the join at which each colour is free again
        for step, line in enumerate(lines):
            if line not in color:
                spare = itertools.count(int(self.board.labels.max()) + 1)
                color[line] = next(c for c in spare if live.get(c, -1) < step)
                live[color[line]] = ends.get(line, len(lines))
        return np.array([color[line] for line in lines], dtype=int)

    def dropped(self, done: int) -> Ints:
        """The points that have left their clusters by then."""
        return np.empty(0, dtype=np.int64)

    def plots(self, done: int, *marks: Mark, lit: bool = True) -> list[Plot]:
        """The points and the tree after that many joins."""
        last = np.full(self.board.data.n, -1)
        for step, join in enumerate(self.joins[:done]):
            last[join.left] = last[join.right] = step
        last[self.dropped(done)] = -1
        colors = np.append(self.colors, 0)
        live = np.unique(last[last >= 0]).tolist()
        live = live if len(live) <= MOST_HULLS else []
        hulls = Areas(f"hulls-{done}", [self._hull(s) for s in live], colors[live], edge="thin")
        plane = self.board.plane
        tree = self.tree.plot(range(done), self.colors, done - 1 if lit and done else None)
        return [plane.plot(hulls, *marks, plane.points(colors[last])), tree]

    def with_one_plot(self, page: Page) -> Page:
        """For a slide, where two plots beside a table would be thumbnails.

        The tree stays unless the plane shows true distances, and so why two clusters are closest.
        """
        return page.but(plots=page.plots[:1] if self.board.plane.faithful else page.plots[1:])

    def for_slides(self, page: Page) -> Page:
        """A brief page, whose tree shares no slide with a projection, and none if it is large."""
        data = self.board.data
        if data.nameable and data.n > _MOST_BESIDE_TABLE:  # the narration says what the row does
            return page.but(clicks=lambda: [page.but(tables=(), plots=page.plots[1:])])
        if self.board.plane.faithful or not data.nameable:
            return page
        return page.but(clicks=lambda: [self.with_one_plot(page)])

    @property
    def final_colors(self) -> Ints:
        """Of the joins: that of their cluster in the result, and none above the cut."""
        colors = np.array([self.board.labels[join.left[0]] for join in self.joins], dtype=int)
        colors[self.cut :] = 0
        return colors

    def cut_tree(self, height: float | None) -> Plot:
        return self.tree.plot(range(len(self.joins)), self.final_colors, cut=height)

    def cut_plots(self, height: float | None) -> list[Plot]:
        labels, plane = self.board.labels, self.board.plane
        numbers = np.arange(1, labels.max() + 1 if labels.max() <= MOST_HULLS else 1)
        outlines = [hull(plane, plane.xy[labels == number]) for number in numbers]
        points = plane.plot(Areas("result", outlines, numbers, edge="thin"), plane.points(labels))
        return [points, self.cut_tree(height)]

    def last(self, count: int) -> range:
        """The steps that get a brief page: that many, unless more detail is asked for."""
        return range(len(self.joins))[-count if self.board.detail == "round" else 0 :]

    def pair_sentence(self, step: int) -> str:
        board, (left, right, height) = self.board, self.joins[step]
        a, b = board.title(left), board.title(right)
        return board.say("merge.pair", a=a, b=b, d=board.num.short(height))

    def sentence(self, step: int) -> str:
        """The pair that merges, and what is unusual about it."""
        say, tied = self.board.say, self.board.one("merge", step=step + 1).ties.get((), ())
        inverted = step and paper.less(self.joins[step].height, self.joins[step - 1].height)
        return say.together(
            self.pair_sentence(step),
            say("merge.tie", n=len(tied)) if tied else "",
            say("merge.inversion") if inverted else "",
        )

    def merge_page(self, step: int) -> Page:
        """For its caller to add the tables and pictures."""
        return Page(
            self.board.say("merge.heading", t=step + 1),
            partial(self.sentence, step),
            stage="merge",
            round=step + 1,
            about=tuple(self.members(step).tolist()),
            decides=self.board.ids("merge", "height", step=step + 1),
        )

    def brief_pages(self, steps: range, story: Callable[[int], str]) -> Iterator[Page]:
        """These joins, a page each, listed in one table. `story` words a join."""
        board, joins = self.board, self.joins
        height = Column("height", lambda s: board.find("height", step=s + 1) or joins[s].height)
        parts = join_columns(board, joins, "first", "second")
        table = Columns(board, "merges", steps, *parts, height)
        for s in steps:
            yield brief_page(table, s, joins[s], story).but(plots=partial(self.plots, s + 1))


def join_columns(board: Board, joins: Sequence[Join], left: str, right: str) -> list[Column]:
    return [
        Column("step", lambda step: step + 1),
        Column(left, lambda step: board.title(joins[step].left)),
        Column(right, lambda step: board.title(joins[step].right)),
    ]


def brief_page(table: Columns, step: int, join: Join, story: Callable[[int], str]) -> Page:
    """One row of a table of joins."""
    return Page(
        table.board.say("brief.heading"),
        partial(story, step),
        tables=lambda: [table.upto(table.rows.index(step))],
        stage="merge",
        round=step + 1,
        about=tuple(join.members.tolist()) if table.board.data.small else (),
        note=table.board.say("skipped", n=step) if step and step == table.rows[0] else "",
    )
