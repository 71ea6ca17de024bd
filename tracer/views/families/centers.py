"""Centres that move from round to round: their names, their trails and their marks."""

import itertools
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from tracer.core import paper
from tracer.core.data import cluster_numbers
from tracer.core.paper import Floats
from tracer.locales.dialect import center_symbol
from tracer.pages import Cell, Centers, Lines, Mark, Points
from tracer.views.board import Board, sample
from tracer.views.pictures.plane import Plane
from tracer.views.tabulate import Column

_PRIMES = ("", "′", "″", "″′")
_MOST_NAMED = 12


def cluster_column(board: Board) -> Column:
    """For a table with a row for each centre."""
    return Column(board.cluster_heading, lambda j: board.group_cell(j + 1), given=True)


def center_marks(plane: Plane, places: Floats, names: Sequence[str]) -> Centers:
    """A centre that still stands on the point whose name it bears needs no second label."""
    labels = ["" if name in plane.labels else name for name in names if len(names) <= _MOST_NAMED]
    return Centers("centers", places, np.arange(1, len(places) + 1), labels)


def shown_rounds(board: Board, count: int, most: int) -> dict[int, str]:
    """The rounds that get pages, each with its note if some were skipped before it."""
    rounds = [0, *(i + 1 for i in sample(count, most))]
    return {t: board.say("skipped") if t > s + 1 else "" for s, t in itertools.pairwise(rounds)}


class Track:
    """From the events `start` and `center`. A stage counts the updates made so far."""

    def __init__(self, board: Board) -> None:
        self.board = board
        start = board.one("start")
        self.seeds: list[int] = start.facts["points"]
        self.path: list[Floats] = [start.value, *(event.value for event in board.all("center"))]
        self.k = len(start.value)
        self.numbers = np.arange(1, self.k + 1)
        shifts = [~paper.equal(a, b).all(axis=1) for a, b in itertools.pairwise(self.path)]
        self.moves = np.cumsum([np.zeros(self.k, int), *shifts], axis=0)
        self.names = [[self._name(j, n) for j, n in enumerate(counts)] for counts in self.moves]
        self.places = np.array([board.plane.place(centers) for centers in self.path])
        board.plane.make_room(self.places.reshape(-1, 2))
        self.trails = cache(self._trails)

    def _name(self, j: int, moves: int) -> str:
        """A centre gains a prime each time that it moves, and from the fourth a number."""
        if self.board.options["center-names"] != "primes":
            return self.board.say.center(j + 1)
        base = self.board.data.names[self.seeds[j]] if self.seeds else f"C{j + 1}"
        base = center_symbol(self.board.say.lang, j + 1) or base
        return base + (_PRIMES[moves] if moves < len(_PRIMES) else f"({moves})")

    @property
    def ended_empty(self) -> int:
        return self.k - len(cluster_numbers(self.board.labels))

    def result_column(self) -> tuple[str, Callable[[int], Cell]]:
        """Where each cluster's centre ends."""
        board, last = self.board, self.path[-1]
        return board.say("head.center"), lambda j: Cell(board.num.vector(last[j - 1]), cluster=j)

    def stages(self, stage: int, moved: int = 0) -> tuple[int, ...]:
        """Each centre's stage, the first `moved` of them one update further."""
        return tuple(stage + 1 if j < moved else stage for j in range(self.k))

    def _trails(self, stages: tuple[int, ...]) -> Lines:
        """Every trail has a vertex for each round, so that its end glides with its centre."""
        steps = np.arange(len(self.path))
        paths = [self.places[np.minimum(steps, stage), j] for j, stage in enumerate(stages)]
        return Lines("trails", paths, self.numbers, style="dotted")

    def among(
        self, points: Points, stages: tuple[int, ...], centers: Floats | None = None
    ) -> list[Mark]:
        """The centres under a few points, or over many. `centers` stand in for the path's."""
        plane = self.board.plane
        places = self.places[stages, range(self.k)] if centers is None else plane.place(centers)
        names = [self.names[s][j] for j, s in enumerate(stages)]
        return plane.layered([center_marks(plane, places, names)], points)
