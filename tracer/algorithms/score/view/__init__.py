"""The walkthrough of `score`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from tracer.algorithms.score.steps import given_clusters
from tracer.algorithms.score.view.classes import class_pages
from tracer.algorithms.score.view.means import mean_pages
from tracer.algorithms.score.view.scene import Scene, cluster_name
from tracer.algorithms.score.view.silhouettes import dunn_page, silhouette_pages, silhouette_plot
from tracer.core.data import NOISE
from tracer.measures.indices.grouping import Grouping
from tracer.measures.indices.verdict import INTERNAL
from tracer.measures.score import has_features
from tracer.pages import Page
from tracer.views.board import MOST_ROWS, Board
from tracer.views.common import member_columns, pairwise_pages, shows_pairs
from tracer.views.contingency import make_up_plot, numbered
from tracer.views.indices import index_cell, index_name, why_undefined
from tracer.views.pictures.charts import color_key
from tracer.views.tabulate import Column, Columns


def pages(board: Board) -> Iterator[Page]:
    say, options = board.say, board.options
    clusters = given_clusters(board.data, options["labels"], options["noise"])
    opening = _opening(board, clusters)
    yield opening
    plots = opening.plots
    if has_features(board.data) and clusters.names:
        scene = Scene(board, clusters)
        yield from mean_pages(scene) if board.find("mean") else ()
        if board.find("s"):
            if shows_pairs(scene.board):
                yield from pairwise_pages(scene.board, "pairs")
            yield from silhouette_pages(scene)
            yield dunn_page(scene)
            plots = [silhouette_plot(scene)]
    if options["truth"] is not None:
        yield from class_pages(board, clusters)
    scores = board.result["scores"]
    columns = (
        Column("index", partial(index_name, say)),
        Column("value", lambda index: index_cell(board.num, index, scores[index])),
        Column("better", lambda index: say(f"better.{index}")),
    )
    internal = [index for index in scores if index in INTERNAL]
    tables = [
        Columns(board, f"all {kind}", indices, *columns, title=say(f"kind.{kind}")).whole()
        for kind, indices in (("internal", internal), ("external", [*scores][len(internal) :]))
        if indices
    ]
    note = say.together(opening.note, why_undefined(say, board.result["undefined"].items()))
    closing = say("closing.internal" if internal else "closing.external")
    plots = () if len(tables) > 1 else plots
    yield Page(say("result.heading"), closing, tables=tables, plots=plots, note=note)


def _opening(board: Board, clusters: Grouping) -> Page:
    say, labels, k = board.say, clusters.labels, len(clusters.names)
    noise = int(np.sum(labels == NOISE))
    shown = [*range(1, min(k, MOST_ROWS) + 1), *([NOISE] if noise else [])]
    name = partial(cluster_name, board, clusters)
    names = Column("cluster_numbers", name, cluster=int, strong=True)
    table = Columns(board, "clusters", shown, names, *member_columns(board, labels)).whole()
    table = replace(table, left_out=max(k - MOST_ROWS, 0))
    featured, truth = has_features(board.data), board.options["truth"] is not None
    if featured:
        legend = color_key([numbered(board, "cluster.numbers", one) for one in clusters.names])
        plot = board.plane.plot(board.plane.points(labels), legend=legend)
    else:
        plot = make_up_plot(board)
    goal = "both" if featured and truth else "internal" if featured else "external"
    narration = say.together(
        say("opening", n=k, points=board.data.n, column=board.options["labels"]),
        say("result.noise", n=noise) if noise else "",
        say(f"goal.{goal}"),
    )
    kinds = [kind for kind, known in (("internal", featured), ("external", truth)) if known]
    note = say.together(*(say(f"noise.{kind}") for kind in kinds if noise))
    return Page(say("heading.opening"), narration, tables=[table], plots=[plot], note=note)
