"""The walkthrough of `sweep`: DBSCAN's clusters for each eps and MinPts."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from tracer.core.data import clusters_of
from tracer.core.events import Event
from tracer.core.paper import Ints
from tracer.measures.indices.verdict import best
from tracer.pages import Cell, Page, Plot, Table
from tracer.views.board import Board
from tracer.views.common import data_page
from tracer.views.indices import index_cell, index_name, why_undefined
from tracer.views.pictures.panels import MOST_PLOTS, panel
from tracer.views.tabulate import Column, Columns

RunResult = Mapping[str, Any]
_MOST_NOISE = 0.2  # of the points; with more left out, a fine silhouette means little


def pages(board: Board) -> Iterator[Page]:
    say, runs = board.say, board.result["runs"]
    yield data_page(board, say("goal", n=len(runs))).but(note=say("note.eps"))
    for min_pts, line in _lines(runs).items():
        for first in range(0, len(line), MOST_PLOTS):
            yield _line_page(board, min_pts, line[first : first + MOST_PLOTS])

    names = "cluster_count", "noise_count"
    tables = [
        _grid(board, name, say(f"event.{name}"), partial(_event, board, name)) for name in names
    ]
    yield Page(say("heading.counts"), say("tell.counts"), tables=tables, stage="choose")
    yield _scores_page(board, runs)


def _line_page(board: Board, min_pts: int, runs: Sequence[RunResult]) -> Page:
    return Page(
        board.say("heading.line", n=min_pts),
        lambda: _changes(board, runs),
        plots=lambda: [_plot(board, run, place) for place, run in enumerate(runs)],
        stage="cluster",
        round=min_pts,
    )


def _changes(board: Board, runs: Sequence[RunResult]) -> str:
    """What a growing eps does in these runs, which have one MinPts."""
    say, counts = board.say, [run["cluster_count"] for run in runs]
    labels = [np.asarray(_event(board, "clustering", run).value) for run in runs]
    return say.together(
        say("tell.line", n=runs[0]["min_pts"], counts=say.listing(counts)),
        say("tell.absorbs") if runs[-1]["noise_count"] < runs[0]["noise_count"] else "",
        say("tell.joins") if any(itertools.starmap(_joins, itertools.pairwise(labels))) else "",
    )


def _joins(before: Ints, after: Ints) -> bool:
    """Whether two clusters become one. A border point that changes sides joins nothing."""
    homes = [np.bincount(after[members].clip(0)).argmax() for members in clusters_of(before)]
    return len(set(homes)) < len(homes)


def _lines(runs: Sequence[RunResult]) -> dict[int, list[RunResult]]:
    return {m: [run for run in runs if run["min_pts"] == m] for m in (r["min_pts"] for r in runs)}


def _event(board: Board, name: str, run: RunResult) -> Event:
    return board.one(name, min_pts=run["min_pts"], eps=f"{run['eps']:.15g}")


def _plot(board: Board, run: RunResult, place: int) -> Plot:
    say, plane = board.say, board.plane
    points = plane.points(np.asarray(_event(board, "clustering", run).value))
    # The opening page has the axes' titles and a crowd's names, for which a panel is too small.
    plot = plane.plot(replace(points, labels=plane.labels and points.labels))
    plot = replace(plot, x=replace(plot.x, title=""), y=replace(plot.y, title=""))
    caption = say("tally", n=run["cluster_count"], noise=run["noise_count"])
    return panel(plot, f"eps {place}", f"eps = {board.num.given(run['eps'])}", caption)


def _grid(board: Board, key: str, title: str, cell: Callable[[RunResult], Cell | Event]) -> Table:
    lines = _lines(board.result["runs"])

    def column(j: int, run: RunResult) -> Column:
        return Column(Cell(board.num.given(run["eps"])), lambda min_pts: cell(lines[min_pts][j]))

    radii = itertools.starmap(column, enumerate(next(iter(lines.values()))))
    first = Column(Cell("MinPts \\ eps"), str, strong=True)
    return Columns(board, key, list(lines), first, *radii, title=title).whole()


def _setting(board: Board, run: RunResult) -> str:
    return f"({board.num.given(run['eps'])}, {run['min_pts']})"


def _scores_page(board: Board, runs: Sequence[RunResult]) -> Page:
    say, tables, told = board.say, [], []
    indices = [index for index in ("silhouette", "ari") if index in runs[0]["scores"]]
    for index in indices:
        fair = [r for r in runs if index == "ari" or r["noise_count"] <= _MOST_NOISE * board.data.n]
        won = [fair[i] for i in best(index, [run["scores"][index] for run in fair])]

        def cell(run: RunResult, index: str = index, won: Sequence[RunResult] = won) -> Cell:
            return index_cell(board.num, index, run["scores"][index], any(run is w for w in won))

        tables.append(_grid(board, index, index_name(say, index), cell))
        if won:
            settings = say.listing(_setting(board, run) for run in won[:3])
            settings = say("join.some", some=settings, n=len(won)) if won[3:] else settings
            told.append(say(f"best.{index}", n=len(won), settings=settings))
    undefined = (pair for run in runs for pair in run["undefined"].items() if pair[0] in indices)
    noise = [say("note.noise"), say("score.noise.external") if "ari" in indices else ""]
    note = say.together(*noise, why_undefined(say, undefined))
    narration = say.together(*told) or say("best.none")
    return Page(say("heading.scores"), narration, tables=tables, stage="choose", note=note)
