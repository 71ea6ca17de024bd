"""Baskets have no coordinates, so they stand in a ring, with a line between neighbours."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tracer.core.data import Data
from tracer.pages import Lines
from tracer.views.board import Board
from tracer.views.families.hierarchy import Hierarchy
from tracer.views.pictures.dendrogram import Join, leaf_order
from tracer.views.pictures.outlines import dial
from tracer.views.pictures.plane import Plane


def hierarchy_of(board: Board) -> Hierarchy:
    """A join's height is its step. From here on the board draws in the ring."""
    joins = [Join(e.value[0], e.value[1], step) for step, e in enumerate(board.all("merge"), 1)]
    board.plane = _ring(board, joins)
    return Hierarchy(board, joins, len(joins), board.say("order"))


def _ring(board: Board, joins: Sequence[Join]) -> Plane:
    """In the tree's order, so that every cluster is one arc."""
    n = board.data.n
    places = dial(n)[np.argsort(leaf_order(joins, n))]
    plane = Plane(Data(board.data.names, ("", ""), places), board.say)
    plane.x, plane.y, plane.equal = replace(plane.x, ticks=()), replace(plane.y, ticks=()), True
    return plane


def edges(board: Board) -> Lines:
    """Of a large run, only some."""
    if near := board.find("neighbors"):
        pairs = [(p, q) for p, own in enumerate(near.value) for q in own if q < p]
    else:
        pairs = board.one("degrees").facts["pairs"]
    return Lines("neighbors", [board.plane.xy[[p, q]] for p, q in pairs], style="thin")
