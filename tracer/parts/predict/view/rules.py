"""The working of each kind of rule that places a new point."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tracer.core.data import NOISE
from tracer.core.events import Event
from tracer.pages import Areas, Cell, Centers, Formula, Mark
from tracer.pages.marks import Stroke
from tracer.parts.predict.view.newcomers import MOST_WORKED, Newcomers
from tracer.steps.placing import Anchors
from tracer.views.board import Board
from tracer.views.metrics import distance_working
from tracer.views.pictures.outlines import ball
from tracer.views.spokes import spokes
from tracer.views.tabulate import Column, across

_MOST_COLUMNS = 6
_MOST_NAMED = 12
_MOST_DRAWN = 200
_AT_POINTS = ("points", "core", "baskets")  # rules whose anchors need no mark of their own


class ByRegion(Newcomers):
    def _region(self, i: int) -> str:
        return str(self.board.one("new_regions").value[i])

    def story(self, i: int) -> str:
        region = self._region(i)
        fate = "_off" if not region else "_noise" if self.clusters[i] == NOISE else ""
        return self.tell(i, self.name + fate, region=region)

    def evidence(self) -> tuple[str, list[Column]]:
        return "", [Column(self.name, lambda i: self._region(i) or "—")]

    def landmarks(self) -> list[Mark]:
        return list(self.board.arguments["placing_marks"](self.board))


class _ByNumbers(Newcomers, ABC):
    """Every distance or share where they are few, or else the best alone."""

    titles: Sequence[str]
    title_clusters: Sequence[int]
    grid: Event | None
    word: str  # what the numbers are
    best_head: str

    def __init__(self, board: Board, name: str) -> None:
        super().__init__(board, name)
        self.best, self.num = board.one("new_best").value, board.num

    @abstractmethod
    def winner(self, i: int) -> int: ...

    @abstractmethod
    def working(self, i: int, a: int) -> Formula: ...

    def story(self, i: int) -> str:
        key = f"{self.name}_noise" if self.clusters[i] == NOISE else self.name
        value = self.board.num.short(self.best[i])
        return self.tell(i, key, anchor=self.titles[self.winner(i)], value=value)

    def evidence(self) -> tuple[str, list[Column]]:
        grid, winner, num = self.grid, self.winner, self.num
        if grid and len(self.titles) <= _MOST_COLUMNS:
            pairs = zip(self.titles, self.title_clusters, strict=True)
            heads = [Cell(title, cluster=j, strong=True) for title, j in pairs]
            return self.word, across(
                heads, grid, self.working, num=num, strong=lambda i, a: a == winner(i)
            )
        best = Column(
            Cell(self.word),
            lambda i: (grid, i, winner(i)) if grid else self.best[i],
            lambda i: self.working(i, winner(i)),
            num=num,
            strong=True,
        )
        return "", [Column(self.best_head, lambda i: self.titles[winner(i)]), best]


class ByShare(_ByNumbers):
    def __init__(self, board: Board, name: str) -> None:
        super().__init__(board, name)
        self.places = np.asarray(board.result["centers"], dtype=float)
        self.title_clusters = range(1, len(self.places) + 1)
        self.titles = [board.say.center(j) for j in self.title_clusters]
        self.grid = board.find("new_share")
        self.word, self.best_head = board.say(f"share.{name}"), "likeliest"
        self.num = replace(board.num, strict=True)

    def winner(self, i: int) -> int:
        return int(self.clusters[i]) - 1

    def working(self, i: int, a: int) -> Formula:
        write = self.board.arguments["placing_working"]
        formula: Formula = write(self.board, (self.names[i], self.titles[a]), self.x[i], a)
        return formula

    def workings(self, i: int) -> list[Formula]:
        return [self.working(i, self.winner(i))]

    def landmarks(self) -> list[Mark]:
        names = self.titles if len(self.titles) <= _MOST_NAMED else ()
        places = self.board.plane.place(self.places)
        return [Centers("centers", places, np.array(self.title_clusters), names)]


class ByDistance(_ByNumbers):
    def __init__(self, board: Board, known: Anchors) -> None:
        super().__init__(board, known.name)
        self.known, self.places = known, known.widened(self.x.shape[1]).places
        self.titles, self.title_clusters = known.titles, known.clusters.tolist()
        if known.name == "centers":
            self.titles = [board.say.center(j) for j in self.title_clusters]
        self.grid = board.find("new_distance")
        self.word, self.best_head = board.say("event.distance"), "nearest"
        bounded = known.name == "core" and known.reach
        self.rim = ball(board.plane, board.metric, known.reach) if bounded else None
        if self.rim is not None:
            circles = [xy + self.rim for xy in self.xy[:MOST_WORKED]]
            board.plane.make_room(np.vstack([self.xy, *circles]))

    def rule(self) -> str:
        reach = self.board.num.given(self.known.reach) if self.name == "core" else ""
        return self.board.say(f"rule.{self.name}", eps=reach)

    def winner(self, i: int) -> int:
        return int(self.board.one("new_best").facts["anchors"][i])

    def working(self, i: int, a: int) -> Formula:
        board, names = self.board, (self.names[i], self.titles[a])
        return distance_working(board.num, board.metric, names, self.x[i], self.places[a])

    def _contenders(self, i: int) -> list[int]:
        """The nearest, and its closest rival from another cluster."""
        best, clusters = self.winner(i), self.known.clusters
        if not self.grid:
            return [best]
        rivals = np.flatnonzero(clusters != clusters[best])
        ranked = rivals[np.argsort(self.grid.value[i, rivals], kind="stable")]
        return sorted([best, *ranked[:1].tolist()])

    def workings(self, i: int) -> list[Formula]:
        return [self.working(i, a) for a in self._contenders(i)]

    def spokes(self, i: int) -> list[Mark]:
        board, plane = self.board, self.board.plane
        marks: list[Mark] = []
        if self.rim is not None:
            marks.append(Areas(f"reach-{i}", [self.rim + self.xy[i]], fill=0.06, edge="dashed"))
        for a in self._contenders(i):
            end = plane.place(self.known.places[[a]])
            gap = board.metric.paired(self.x[i], self.places[[a]])
            wins = a == self.winner(i) and self.clusters[i] != NOISE
            style: Stroke = "bold" if wins else "dashed"
            marks.append(
                spokes(board, f"to-{i}-{a}", self.xy[i], end, self.title_clusters[a], gap, style)
            )
        return marks

    def landmarks(self) -> list[Mark]:
        plane, count = self.board.plane, len(self.titles)
        if self.name in _AT_POINTS or count > _MOST_DRAWN:
            return []
        named = count <= _MOST_NAMED and not (self.name == "medoids" and plane.labels)
        places = plane.place(self.known.places)
        return [Centers("centers", places, self.known.clusters, self.titles if named else ())]
