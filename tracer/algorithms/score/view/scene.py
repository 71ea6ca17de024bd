"""What the pages of the internal indices share: the clustered points, and how to show an index."""

import copy
from collections.abc import Mapping, Sequence

import numpy as np

from tracer.core.data import NOISE
from tracer.measures.indices.grouping import Grouping
from tracer.measures.indices.internal import clustered
from tracer.pages import Cell, Formula, Frac, Mark, Plot, Table, row
from tracer.views.board import Board
from tracer.views.contingency import numbered
from tracer.views.indices import index_name, why_undefined
from tracer.views.pictures.charts import color_key
from tracer.views.pictures.plane import Plane
from tracer.views.tabulate import Column, Columns
from tracer.views.working import comes_to


class Scene:
    """`board` holds only the points that are no noise, as the events do."""

    def __init__(self, whole: Board, clusters: Grouping) -> None:
        self.board = board = copy.copy(whole)
        board.data, self.own = clustered(whole.data, clusters)
        board.metric, board.plane = whole.metric, whole.plane
        if board.data is not whole.data:
            board.plane = Plane(board.data, board.say, board.options["axes"])
            board.plane.make_room(board.plane.place(whole.data.values))
        self.names, self.sizes = clusters.names, np.bincount(self.own)
        self.points = board.plane.points(self.own + 1)
        self.legend = color_key([numbered(board, "cluster.numbers", name) for name in self.names])

    def plot(self, under: Sequence[Mark] = (), over: Sequence[Mark] = ()) -> Plot:
        return self.board.plane.plot(*under, self.points, *over, legend=self.legend)

    def cluster_cell(self, j: int) -> Cell:
        return Cell(self.names[j], cluster=j + 1, strong=True)


def cluster_name(board: Board, clusters: Grouping, number: int) -> str:
    return board.say("word.noise") if number == NOISE else clusters.names[number - 1]


def index_working(
    board: Board, index: str, rule: Formula, above: Formula, below: Formula, *operands: float
) -> Formula:
    """CH = the rule = its numbers = the result."""
    numbers = comes_to(board.num, operands, Frac(above, below), board.one(index).value)
    return row(index_name(board.say, index), " = ", rule, numbers)


def values_table(
    board: Board, key: str, working: Mapping[str, Formula], upto: int | None = None
) -> Table:
    """A row for each of these one-cell events, filled as far as the row `upto`."""
    names = Column("quantity", lambda name: board.say(f"event.{name}"), given=True)
    values = Column("value", board.one, working.__getitem__, strong=True)
    return Columns(board, key, list(working), names, values).upto(upto)


def fault(board: Board, *indices: str) -> str:
    """Why any of these indices is undefined."""
    undefined = board.result["undefined"]
    return why_undefined(board.say, ((i, undefined[i]) for i in indices if i in undefined))
