"""The walkthrough of `elbow`: the curves growing beside each k's clustering."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tracer.algorithms.elbow.steps import mere_end
from tracer.core.numerals import numeral
from tracer.core.paper import Floats
from tracer.measures.curves import bend
from tracer.measures.indices.verdict import INTERNAL, best
from tracer.pages import Cell, Lines, Mark, Page, Plot, Points, Scale, Table
from tracer.views.board import Board, sample
from tracer.views.common import data_page
from tracer.views.indices import index_cell, index_name, recital, why_undefined
from tracer.views.pictures.charts import scale_for
from tracer.views.tabulate import Column, Columns

_MOST_PAGES = 30
_MOST_TICKS = 12


class Curves:
    def __init__(self, board: Board) -> None:
        self.board, self.prefers = board, board.result["prefers"]
        self.scores = {int(k): scores for k, scores in board.result["by_k"].items()}
        self.ks, self.rule = list(self.scores), board.arguments["rule"]
        self.values = {
            index: np.array([scores[index] for scores in self.scores.values()], dtype=float)
            for index in self.prefers
        }

    def defined(self, indices: Sequence[str]) -> list[str]:
        return [index for index in indices if np.isfinite(self.values[index]).any()]

    def plot(self, index: str, upto: int | None = None) -> Plot:
        """As far as the k at `upto`; or whole, with the preferred k ringed."""
        say, ks, values = self.board.say, self.ks, self.values[index]
        y = scale_for(values)
        if index == "sse" and self._hidden_elbow():
            values, y = np.log10(values), _log_scale(values, say("log_scale"))
        every = np.column_stack([ks, values])
        xy = every[: None if upto is None else upto + 1]
        xy = xy[np.isfinite(xy[:, 1])]
        marks: list[Mark] = [
            Lines("curve", [xy] if len(xy) > 1 else [], 1),
            Points("values", xy, 1),
        ]
        title, k = index_name(say, index), self.prefers[index]
        if upto is None and k is not None:
            marks.append(Points("best", every[[ks.index(k)]], style="ring"))
            if index == "sse" and self.rule == "chord":
                marks.append(Lines("chord", [every[[0, -1]]], style="dotted"))
            title = say("prefers", index=title, k=k)
        ticks = tuple((float(k), str(k)) for k in ks[:: math.ceil(len(ks) / _MOST_TICKS)])
        x = Scale(ks[0] - 0.5, ks[-1] + 0.5, "k", ticks)
        return Plot(index, x, y, marks, title=title)

    def _hidden_elbow(self) -> bool:
        """Whether the first, great falls of the SSE would flatten its elbow out of sight."""
        k, sse = self.prefers["sse"], self.values["sse"]
        shown = self.rule == "chord" or k is None or self.ks.index(k) in bend(sse)
        return not shown and bool(sse.min() > 0)

    def table(self) -> Table:
        board = self.board

        def cell(index: str, k: int) -> Cell:
            chosen, event = self.prefers[index] == k, board.find(index, k=k)
            made = index_cell(board.num, index, self.scores[k][index], chosen)
            return replace(made, id=event.id() if event else "", lit=chosen)

        columns = [Column(Cell(index_name(board.say, i)), partial(cell, i)) for i in self.prefers]
        return Columns(board, "by k", self.ks, Column(Cell("k"), int), *columns).whole()

    def votes(self) -> str:
        say, votes = self.board.say, dict[int, list[str]]()
        for index, k in self.prefers.items():
            if k is not None:
                votes.setdefault(k, []).append(index_name(say, index))
        told = (say("votes", k=k, indices=say.listing(names)) for k, names in sorted(votes.items()))
        return say.together(*told)

    def unfinished(self) -> str:
        """Names the indices that are best only where the range stops."""
        say, ks = self.board.say, self.ks
        names = [
            index_name(say, index)
            for index, values in self.values.items()
            if index != "sse" and any(mere_end(ks[i], ks) for i in best(index, values)[:1])
        ]
        wider = names and self.values["sse"][-1]
        return say("note.unfinished", indices=say.listing(names)) if wider else ""

    def elbow(self) -> str:
        say, k = self.board.say, self.prefers["sse"]
        if k is None:
            return say(f"tell.no_elbow_{self.rule}")
        if self.rule == "chord":
            return say("tell.elbow", k=k)
        sse, i = self.values["sse"], self.ks.index(k)
        if not sse[i]:
            return say("tell.zero", k=k)
        before, after = (f"{1 - sse[j + 1] / sse[j]:.0%}" for j in (i - 1, i))
        return say("tell.sharpest", k=k, before=before, after=after)


def _log_scale(values: Floats, label: str) -> Scale:
    low, high = math.floor(np.log10(values.min())), math.ceil(np.log10(values.max()))
    powers = range(low, high + 1, (high - low) // 5 + 1)
    return Scale(low - 0.1, high + 0.1, label, tuple((float(p), numeral(10.0**p)) for p in powers))


def pages(board: Board) -> Iterator[Page]:
    say, curves = board.say, Curves(board)
    ks, page = curves.ks, partial(Page, stage="choose")
    yield data_page(board, say("goal", first=ks[0], last=ks[-1], n=board.options["restarts"]))
    yield from (_k_page(board, curves, i) for i in sample(len(ks), _MOST_PAGES))
    undefined = (pair for each in board.result["undefined"].values() for pair in each.items())
    yield page(
        say("heading.elbow"),
        curves.elbow(),
        tables=lambda: [curves.table()],
        plots=lambda: [curves.plot("sse")],
        note=say.together(say(f"note.{curves.rule}"), why_undefined(say, undefined)),
        continues=not board.data.by_hand,
    )
    yield page(
        say("heading.votes"),
        curves.votes() or curves.elbow(),
        plots=lambda: [curves.plot(index) for index in curves.defined(list(curves.prefers))],
        note=say.together(say("note.votes"), curves.unfinished()),
    )


def _k_page(board: Board, curves: Curves, i: int) -> Page:
    say, plane, k, sse = board.say, board.plane, curves.ks[i], curves.values["sse"]
    labels, beside = np.asarray(board.one("clustering", k=k).value), curves.defined(("sse", "ch"))
    change = sse[i - 1] - sse[i] if i else 0
    key = "tell.falls" if change > 0 else "tell.stuck" if change < 0 else "tell.first"
    return Page(
        say("heading.each"),
        say(key, change=board.num.short(abs(change)), k=k, sse=board.num.short(sse[i])),
        formulas=[recital(say, board.num, curves.scores[k], (*INTERNAL[1:], "ari"))],
        plots=lambda: [plane.plot(plane.points(labels)), *(curves.plot(c, i) for c in beside)],
        stage="cluster",
        round=k,
        note=say("note.skipped") if len(curves.ks) > _MOST_PAGES else "",
    )
