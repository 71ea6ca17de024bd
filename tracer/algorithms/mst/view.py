"""The walkthrough of the minimum spanning tree: its edges added in order, then the cuts."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tracer.algorithms.mst.steps import components
from tracer.core import paper
from tracer.core.events import Event
from tracer.core.numerals import Numerals
from tracer.core.paper import Floats, Ints
from tracer.measures.matrix import distance_matrix
from tracer.pages import Areas, Cell, Formula, Lines, Mark, Page, Plot, Points, Scale, Table, row
from tracer.views.board import Board, sample
from tracer.views.common import data_page, pair_working, pairwise_pages, result_page
from tracer.views.pictures.charts import box
from tracer.views.pictures.outlines import dial
from tracer.views.tabulate import Column, Columns
from tracer.views.working import abridged, d_of, summed

_MOST_GROWING = 12
_MOST_CUTS = 12
_MOST_BARS = 20


class SpanningTree:
    def __init__(self, board: Board) -> None:
        self.board, event, n = board, board.one("tree"), board.data.n
        self.edges = np.asarray(event.value, dtype=int).reshape(-1, 2)
        self.lengths = np.asarray(event.facts["lengths"], dtype=float)
        self.num = board.num.column(self.lengths)
        places = {(a, b): e for e, (a, b) in enumerate(self.edges.tolist())}
        self.cuts = [places[_ends(cut.value)] for cut in board.all("cut")]
        # A matrix gives no places, so its points stand round a circle.
        self.xy = dial(n) if board.plane.heat else board.plane.xy

    def name(self, edge: Sequence[int] | Ints) -> str:
        return "–".join(self.board.data.named(edge))

    def facts(self, e: int, num: Numerals | None = None) -> dict[str, str]:
        length = (num or self.board.num).short(self.lengths[e])
        return {"edge": self.name(self.edges[e]), "length": length}

    def lines(self, key: str, which: Sequence[int] | Ints, cluster: Ints | int = 0) -> Lines:
        few = len(which) <= 12 and (self.board.data.n <= 12 or key != "tree")
        labels = [self.board.num.short(self.lengths[e]) for e in which] if few else []
        return Lines(key, list(self.xy[self.edges[which]]), cluster, labels)

    def plot(self, labels: Ints | int, *marks: Mark) -> Plot:
        plane = self.board.plane
        if not plane.heat and self.board.data.by_hand:
            return plane.plot(*marks, plane.points(labels))
        if not plane.heat:  # among many points, the edges are shorter than a marker is wide
            return plane.plot(replace(plane.points(labels), style="small"), *marks)
        points, side = Points("round", self.xy, labels, plane.labels), Scale(-1.3, 1.3, ticks=())
        return Plot("graph", side, side, [*marks, points], True, self.board.say("circle"))

    def cut(self, count: int) -> Plot:
        gone = self.cuts[:count]
        kept = np.delete(np.arange(len(self.edges)), gone)
        labels = components(self.edges[kept], self.board.data.n)
        dashed = replace(self.lines("cut", gone), style="dashed")
        return self.plot(labels, dashed, self.lines("tree", kept, labels[self.edges[kept, 0]]))

    def table(self, count: int) -> Table:
        """The edges so far; of many, the latest."""
        board, steps = self.board, range(0 if self.board.data.by_hand else max(count - 8, 0), count)

        def edge(e: int) -> Cell:
            event = board.find("edge", step=e + 1)
            return Cell(self.name(self.edges[e]), id=event.id() if event else "")

        def length(e: int) -> object:
            return board.find("length", step=e + 1) or self.lengths[e]

        step, lengths = Column("step", lambda e: e + 1), Column("length", length, num=self.num)
        table = Columns(board, "edges", steps, step, Column("edge", edge), lengths)
        return table.whole(len(steps) - 1)

    def page(self, count: int, story: str, *marks: Mark) -> Page:
        """Of the tree with its first `count` edges, the last of them bold."""

        def plots() -> list[Plot]:
            newest = replace(self.lines(f"newest-{count}", [count - 1]), style="bold")
            return [self.plot(0, *marks, self.lines("tree", np.arange(count - 1)), newest)]

        return Page(
            self.board.say("grow.heading"),
            story,
            tables=lambda: [self.table(count)],
            plots=plots,
            stage="grow",
            round=count,
        )

    def bars(self, count: int) -> Plot:
        """The longest edges in rising order; those cut so far are hollow."""
        first, say = max(len(self.edges) - _MOST_BARS, 0), self.board.say
        shown = range(first, len(self.edges))

        def boxes(cut: bool) -> list[Floats]:
            chosen = (e for e in shown if (e in self.cuts[:count]) == cut)
            return [box(e + 0.6, e + 1.4, 0, self.lengths[e]) for e in chosen]

        every = 1 if len(shown) <= 10 else 5
        ticks = tuple((e + 1.0, str(e + 1)) for e in shown[::-every])
        x = Scale(first + 0.3, len(self.edges) + 0.7, say("head.step"), ticks[::-1])
        y = Scale(0, 1.1 * self.lengths.max() or 1, say("head.length"))
        marks = [
            Areas("kept", boxes(False), fill=0.5),
            Areas("gone", boxes(True), 0, (), 0, "dashed"),
        ]
        return Plot("lengths", x, y, marks, title=say("bars.some" if first else "bars.all"))


def _ends(pair: Sequence[Sequence[int]]) -> tuple[int, int]:
    return int(pair[0][0]), int(pair[1][0])


def pages(board: Board) -> Iterator[Page]:
    tree, say = SpanningTree(board), board.say
    yield data_page(board, say("goal"))
    count = len(tree.edges)
    if board.detail != "round":
        yield from pairwise_pages(board, "start")
    if board.worked:
        yield from _edge_pages(tree)
    else:
        # The pages slow down towards the long edges, which decide the clusters.
        for upto in sorted({count - left for left in sample(count, _MOST_GROWING)}):
            story = say("grow.many", count=upto, length=board.num.short(tree.lengths[upto - 1]))
            yield tree.page(upto, story)
    if count:
        yield Page(
            say("whole.heading"),
            say("whole.story", n=count),
            formulas=[row(say("total"), summed(board.num, tree.lengths, tree.lengths.sum()))],
            plots=lambda: [tree.plot(0, tree.lines("tree", np.arange(count))), tree.bars(0)],
            stage="grow",
        )
    for c in sample(len(tree.cuts), _MOST_CUTS):
        yield _cut_page(tree, c)
    hint = say("result.single") if board.options["k"] else say("result.no_k")
    yield result_page(board, hint, [tree.cut(len(tree.cuts))])


def _edge_pages(tree: SpanningTree) -> Iterator[Page]:
    board, say = tree.board, tree.board.say
    d, part = distance_matrix(board.data, board.metric), np.arange(board.data.n)
    waiting = sorted(itertools.combinations(range(board.data.n), 2), key=lambda pair: d[pair])
    for e, (a, b) in enumerate(tree.edges.tolist()):
        inside = (pair for pair in waiting if part[pair[0]] == part[pair[1]])
        passed = [pair for pair in inside if _comes_before(d, pair, (a, b))]
        settled = {*passed, (a, b)}
        waiting = [pair for pair in waiting if pair not in settled]
        sides = [board.title(np.flatnonzero(part == part[p])) for p in (a, b)]
        part = np.where(part == part[b], part[a], part)
        skipped = say.listing(abridged(passed, 4, tree.name))
        story = say.together(
            say("grow.cycle", edges=skipped, n=len(passed)) if passed else "",
            say("grow.one", a=sides[0], b=sides[1], **tree.facts(e)),
            _tie(tree, board.one("edge", step=e + 1)),
        )
        cycles = Lines(f"cycles-{e}", [tree.xy[list(pair)] for pair in passed], style="dotted")
        working: Formula = row(d_of(*board.data.named((a, b))), board.num.equals(tree.lengths[e]))
        working = working if board.plane.heat else pair_working(board, a, b)
        yield tree.page(e + 1, story, cycles).but(formulas=[working], about=(a, b))


def _comes_before(d: Floats, pair: tuple[int, int], other: tuple[int, int]) -> bool:
    return bool(pair < other if paper.equal(d[pair], d[other]) else d[pair] < d[other])


def _tie(tree: SpanningTree, event: Event) -> str:
    others = [tree.name(_ends(pair)) for pair in event.ties.get((), ())[1:4]]
    return tree.board.say("tie", edges=tree.board.say.listing(others)) if others else ""


def _cut_page(tree: SpanningTree, c: int) -> Page:
    board, say, e = tree.board, tree.board.say, tree.cuts[c]
    tie = _tie(tree, board.one("cut", cut=c + 1))
    return Page(
        say("cut.heading", c=c + 1, all=len(tree.cuts)),
        say.together(say("cut.story", n=c + 2, **tree.facts(e)), tie),
        plots=lambda: [tree.cut(c + 1), tree.bars(c + 1)],
        stage="cut",
        about=tuple(tree.edges[e].tolist()),
        decides=board.ids("cut", cut=c + 1),
    )
