"""BIRCH's tables, with their ties and usual slips. A large run writes only glimpses of its tree."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from tracer.algorithms.birch.cftree import CF, Descent, Node, Tree
from tracer.core import paper
from tracer.core.data import Data
from tracer.core.events import Axis, Event, Key, Shape, Slips, Steps, best_of, shown
from tracer.core.paper import Floats, Ints
from tracer.measures.matrix import symmetric
from tracer.measures.metrics import Metric
from tracer.measures.nearest import assignment, nearest_places

_GLIMPSES = 10


class Worksheet:
    """p is the point that is going in, and a node's level counts from 1 at the root."""

    def __init__(self, data: Data, tree: Tree, measure: str, by_hand: bool) -> None:
        self.data, self.tree, self.measure, self.by_hand = data, tree, measure, by_hand
        reads = () if by_hand else np.geomspace(5, data.n, _GLIMPSES).round().astype(int).tolist()
        self.glimpsed = {0, *(read - 1 for read in reads)}

    def glimpse(self, p: int) -> Steps[None]:
        """The tree of the first point and, in a large run, now and then."""
        if p in self.glimpsed:
            yield self._tree(p, 0)

    def grown(self, p: int, splits: int = 0, **facts: Any) -> Steps[None]:
        if self.by_hand:
            yield self._tree(p, splits, **facts)

    def nearest(self, p: int, level: int, node: Node, gaps: Floats) -> Steps[int]:
        if not self.by_hand or len(gaps) == 1:
            return paper.first_least(gaps)
        at, centroids, place = self._at(p, level), node.centroids.copy(), self.tree.places[p]
        gaps = yield Event(
            "gap",
            at,
            gaps,
            axes=(self._entries("entry", node),),
            bounds=(0, np.inf),
            facts={"names": [entry.name for entry in node.entries]},
            slips=lambda: ((cause, d[0]) for cause, d in Metric().slips(place[None], centroids)),
        )
        (i,) = yield from _choice("nearest", at, node, [[i] for i in paper.least(gaps)])
        return i

    def feature(self, p: int, new: CF, old: CF) -> Steps[CF]:
        if not self.by_hand:
            return new

        def ss_slips() -> Slips:
            yield "ss_of_sum", float(new.ls.dot(new.ls))
            yield "ss_unsquared", old.ss + float(self.data.values[p].sum())

        at, mean = self._at(p), new.ls / new.n
        n = yield Event("n", at, new.n, Shape.COUNT, bounds=(1, self.data.n))
        ls = yield Event("ls", at, new.ls, Shape.VECTOR, slips=lambda: [("ls_mean", mean)])
        ss = yield Event("ss", at, new.ss, bounds=(0, np.inf), slips=ss_slips)
        return new.amended(n, np.asarray(ls, dtype=float), ss, self.tree.origin)

    def size(self, p: int, size: float, new: CF, old: CF, path: Descent) -> Steps[float]:
        if not self.by_hand:
            return size
        other = "diameter" if self.measure == "radius" else "radius"

        def slips() -> Slips:
            yield "root_forgotten", size**2
            yield f"used_{other}", new.size(other)
            yield "point_left_out", old.size(self.measure)

        at, facts = self._at(p), {"path": [node.entries[i].name for node, i in path]}
        given = yield Event(self.measure, at, size, bounds=(0, np.inf), facts=facts, slips=slips)
        return float(given)

    def absorb(self, p: int, fits: bool, size: float, threshold: float) -> Steps[bool]:
        if not self.by_hand:
            return fits
        slips = [("threshold_strict", bool(paper.less(size, threshold)))]
        return bool((yield Event("absorb", self._at(p), fits, Shape.FLAG, slips=lambda: slips)))

    def apart(self, p: int, level: int, node: Node, d: Floats) -> Steps[Floats]:
        if not self.by_hand:
            return d
        centroids = node.centroids.copy()
        event = Event(
            "apart",
            self._at(p, level),
            d,
            axes=(self._entries("entry", node), self._entries("other", node)),
            bounds=(0, np.inf),
            facts={"names": [entry.name for entry in node.entries]},
            slips=lambda: Metric().slips(centroids, centroids),
        )
        return (yield from symmetric(event))

    def seeds(self, p: int, level: int, node: Node, tied: list[list[int]]) -> Steps[list[int]]:
        if not self.by_hand:
            return tied[0]
        return (yield from _choice("seeds", self._at(p, level), node, tied))

    def sides(self, p: int, level: int, node: Node, d: Floats, seeds: list[int]) -> Steps[Ints]:
        """Each entry joins the nearer of the two seeds, and each seed is its own side."""
        event = assignment("side", self._at(p, level), Axis("entry", ()), d[:, seeds])
        event.value[seeds] = 1, 2
        if not self.by_hand:
            return np.asarray(event.value)
        event.axes, event.mask = (self._entries("entry", node),), ~np.isin(range(len(d)), seeds)
        event.ties = {row: tied for row, tied in event.ties.items() if row[0] not in seeds}
        return np.asarray(np.where(event.mask, (yield event), event.value))

    def centroids(self, places: Floats) -> Steps[Floats]:
        """Of the leaf entries. The places are from the tree's origin, and the table's from zero."""
        if not self.by_hand:
            return places
        leaves = self.tree.leaves
        sums = np.array([entry.cf.ls for entry in leaves])
        ours = sums / np.array([[entry.cf.n] for entry in leaves])
        axes, slips = (self._entries("entry", Node(leaves)),), [("not_divided", sums)]
        given = yield Event("centroid", {}, ours, Shape.VECTOR, axes=axes, slips=lambda: slips)
        return np.asarray(places + paper.minus(given, ours))

    def ward(self, event: Event) -> Steps[Any]:
        """A table of AGNES, which merges sets of entries, whereas a trace's sets hold points."""
        if not self.by_hand:
            return event.value
        leaves = self.tree.leaves
        if event.name != "merge":
            # How many entries there are is an answer of the scan.
            event.axes = tuple(axis._replace(secret=True) for axis in event.axes)
            return (yield event)

        def points(pair: Sequence[Ints]) -> tuple[Ints, ...]:
            return tuple(np.sort([p for e in part for p in leaves[e].absorbed]) for part in pair)

        pairs = event.legal() if callable(event.legal) else ()
        event.value, event.legal = points(event.value), lambda: list(map(points, pairs))
        event.ties = {index: list(map(points, tied)) for index, tied in event.ties.items()}
        chosen = yield event
        firsts = [entry.first for entry in leaves]
        return [np.flatnonzero(np.isin(firsts, part)) for part in chosen]

    def homes(self, metric: Metric, places: Floats) -> Steps[Ints]:
        """Each point's nearest entry, which need not be the one that absorbed it."""
        if not self.by_hand:
            return nearest_places(metric, self.tree.places, places)
        absorbers = {p: j for j, entry in enumerate(self.tree.leaves, 1) for p in entry.absorbed}
        slips = [("absorber_kept", np.array([absorbers[p] for p in range(self.data.n)]))]
        points, gaps = Axis("point", self.data.names), metric.between(self.tree.places, places)
        return np.asarray((yield assignment("home", {}, points, gaps, slips=lambda: slips)) - 1)

    def _at(self, p: int, level: int = 0) -> dict[str, Key]:
        at: dict[str, Key] = {"point": self.data.names[p]}
        return {**at, "level": level} if level else at

    def _tree(self, p: int, splits: int, **facts: Any) -> Event:
        levels = self.tree.levels(self.measure, self.data.by_hand)
        return shown("tree", {**self._at(p), "splits": splits}, levels, **facts)

    def _entries(self, name: str, node: Node) -> Axis:
        return Axis(name, [tuple(self.data.named(e.members())) for e in node.entries], secret=True)


def _choice(name: str, at: dict[str, Key], node: Node, tied: Sequence[Any]) -> Steps[list[int]]:
    """Entries of a node are chosen by their points; `tied` and the answer hold positions."""
    members = [np.array(entry.members()) for entry in node.entries]
    best = [tuple(members[i] for i in choice) for choice in tied]
    chosen = yield best_of(
        name,
        at,
        best,
        Shape.GROUPS,
        legal=lambda: list(itertools.combinations(members, len(best[0]))),
    )
    firsts = [entry.first for entry in node.entries]
    return sorted(firsts.index(part[0]) for part in chosen)
