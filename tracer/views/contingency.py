"""Clusters against the true classes: the contingency table, and the pictures that go with it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tracer.core.data import NOISE
from tracer.core.paper import Ints
from tracer.measures.indices.grouping import grouping
from tracer.pages import Areas, Cell, Plot, Scale, Table
from tracer.views.board import Board
from tracer.views.pictures.charts import box, color_key
from tracer.views.tables import count_cell
from tracer.views.tabulate import Column, Columns

_MOST_NAMED = 12


def numbered(board: Board, key: str, name: str) -> str:
    """A bare number does not say whether it is a cluster's or a class's."""
    return board.say(key, name=name) if name.isdigit() else name


def corner_note(board: Board) -> str:
    event = board.one("contingency")
    rows, columns = event.facts["sides"]
    whole = np.shape(event.value) == (rows, columns)
    return "" if whole else board.say("truth.corner", rows=rows, columns=columns)


def contingency_table(board: Board, title: Callable[[int], Cell]) -> Table:
    """`title` heads a row. Each cluster's commonest class stands out."""
    event, total = board.one("contingency"), Cell(board.say("truth.total"), muted=True)
    table = np.asarray(event.value)
    order = list(range(table.shape[1]))
    if len(order) > _MOST_NAMED:  # a page shows only a corner, so let the large counts fall in it
        order = np.argsort(table.argmax(axis=0), kind="stable").tolist()

    def column(j: int) -> Column:
        return Column(
            Cell(numbered(board, "truth.class", str(event.axes[1].keys[j]))),
            lambda i: (event, i, j),
            strong=lambda i: table[i, j] == table[i].max() > 0,
            muted=lambda i: not table[i, j],
        )

    sizes = [event.facts["class_sizes"][j] for j in order]
    return Columns(
        board,
        "contingency",
        range(len(table)),
        Column(board.cluster_heading, title, strong=True),
        *map(column, order),
        Column(total, event.facts["sizes"]),
        title=board.say("truth.table"),
        foot=[[total, *map(count_cell, [*sizes, board.data.n])]],
    ).whole()


def both_plots(board: Board, labels: Ints, name: Callable[[int], str]) -> list[Plot]:
    """The clusters, and the same points by class; for a bare matrix, what each cluster holds."""
    say, plane = board.say, board.plane
    if plane.heat:
        return [make_up_plot(board)]
    classes = grouping(board.data.others[board.options["truth"]])
    numbers = _matched(labels, classes.labels, len(classes.names))
    legend = color_key([numbered(board, "truth.class", n) for n in classes.names], numbers)
    used = np.unique(labels)
    key = color_key([numbered(board, "cluster.numbers", name(j)) for j in used.tolist()], used)
    found = plane.plot(plane.points(labels), title=say("truth.clusters"), legend=key)
    points = plane.points(numbers[classes.labels - 1])
    true = plane.plot(points, title=say("truth.classes"), legend=legend)
    return [replace(found, key="found"), replace(true, key="classes")]


def _matched(labels: Ints, classes: Ints, count: int) -> Ints:
    """A colour for each class: that of the cluster that shares most with it, while that is free."""
    kept = labels != NOISE
    codes, shared = np.unique(labels[kept] * count + classes[kept] - 1, return_counts=True)
    colors, taken = np.zeros(count, dtype=np.int64), set()
    for code in codes[np.argsort(-shared, kind="stable")[:10_000]].tolist():
        cluster, kind = divmod(code, count)
        if not colors[kind] and cluster not in taken:
            colors[kind] = cluster
            taken.add(cluster)
    rest = colors == 0
    colors[rest] = max(labels.max(), 0) + 1 + np.arange(rest.sum())
    return colors


def make_up_plot(board: Board) -> Plot:
    """A bar for each cluster, stacked by class."""
    event, say = board.one("contingency"), board.say
    counts = np.asarray(event.value)
    tops, (rows, columns) = counts.cumsum(axis=1), np.nonzero(counts)
    bars = [
        box(i - 0.35, i + 0.35, tops[i, j] - counts[i, j], tops[i, j])
        for i, j in zip(rows, columns, strict=True)
    ]
    labels = [str(count) for count in counts[rows, columns]]
    names = [
        say("word.noise") if number == NOISE else str(key)
        for key, number in zip(event.axes[0].keys, event.facts["rows"], strict=True)
    ]
    ticks = tuple(enumerate(names)) if len(names) <= _MOST_NAMED else ()
    x = Scale(-0.6, len(names) - 0.4, board.cluster_heading.text, ticks)
    y = Scale(0, tops.max() * 1.08, say("head.size"))
    classes = color_key([str(key) for key in event.axes[1].keys])
    legend = [(Areas("", (), j, fill=0.5), name) for j, (_, name) in enumerate(classes, 1)]
    marks = [Areas("make-up", bars, columns + 1, labels, 0.5, "thin")]
    return Plot("make-up", x, y, marks, legend=legend)
