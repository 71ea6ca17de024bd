"""BIRCH's clustering features, and the height-balanced tree that holds them."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from tracer.core import paper
from tracer.core.paper import Floats


class CF(NamedTuple):
    """The triple (N, LS, SS), with the centroid and the sum of squares about it.

    The last two follow from the triple, but SS/N − |LS/N|² loses every digit far from the
    origin, so they are added up in their own right. The centroid is taken from the tree's origin.
    """

    n: int
    ls: Floats
    ss: float
    centroid: Floats
    scatter: float

    def plus(self, other: "CF") -> "CF":
        n, gap = self.n + other.n, other.centroid - self.centroid
        share = other.n / n
        scatter = self.scatter + other.scatter + self.n * share * float(gap.dot(gap))
        return CF(n, self.ls + other.ls, self.ss + other.ss, self.centroid + gap * share, scatter)

    def size(self, measure: str) -> float:
        """The root mean square distance to the centroid (radius) or over pairs (diameter)."""
        if measure == "radius":
            return math.sqrt(self.scatter / self.n)
        return math.sqrt(2 * self.scatter / max(self.n - 1, 1))

    def amended(self, n: int, ls: Floats, ss: float, origin: Floats) -> "CF":
        """With another triple. Only the difference is worked in, so no digit is lost to none."""
        moved = paper.minus(ls, self.ls) / n + self.ls * (1 / n - 1 / self.n)
        old = origin + self.centroid
        lost = n * moved.dot(2 * old + moved) + (n - self.n) * old.dot(old)
        scatter = self.scatter + float(paper.minus(ss, self.ss) - lost)
        return CF(n, ls, ss, self.centroid + moved, max(scatter, 0.0))


@dataclass(eq=False)
class Entry:
    """Leaf entries are named E1, E2…, and those above them N1, N2…, in order of birth."""

    name: str
    cf: CF
    first: int  # the earliest point beneath it
    child: "Node | None" = None
    absorbed: list[int] = field(default_factory=list)

    def members(self) -> list[int]:
        if self.child is None:
            return list(self.absorbed)
        return sorted(p for entry in self.child.entries for p in entry.members())


class Node:
    """Entries stand in the order of their earliest points, which settles ties."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.fill(entries)

    def fill(self, entries: Sequence[Entry]) -> None:
        self.entries = sorted(entries, key=lambda entry: entry.first)
        self.centroids = np.array([entry.cf.centroid for entry in self.entries])

    def put(self, i: int, cf: CF) -> None:
        self.entries[i].cf, self.centroids[i] = cf, cf.centroid

    def gaps(self, place: Floats) -> Floats:
        offsets = self.centroids - place
        return np.asarray(np.sqrt(np.einsum("ij,ij->i", offsets, offsets)))

    def apart(self) -> Floats:
        return np.array([self.gaps(centroid) for centroid in self.centroids])


# From the root down, each node and the position of the entry that was chosen in it.
Descent = list[tuple[Node, int]]


class Tree:
    """It starts with the first point in it."""

    def __init__(self, values: Floats, branching: int) -> None:
        self.values, self.branching = values, branching
        # The corner of the data's box that is nearest to zero: no coordinate grows by the shift.
        self.origin = np.clip(0, values.min(axis=0), values.max(axis=0))
        self.places = paper.minus(values, self.origin)
        self.leaves: list[Entry] = []
        self._inner = itertools.count(1)
        self.root = Node([self._leaf(0)])

    def feature(self, p: int) -> CF:
        x = self.values[p]
        return CF(1, x, float(x.dot(x)), self.places[p], 0.0)

    def add(self, p: int, path: Descent, merged: CF | None) -> None:
        """The leaf entry at the path's end becomes `merged`; with None, p opens one beside it."""
        leaf, i = path[-1]
        if merged is None:
            leaf.fill([*leaf.entries, self._leaf(p)])
        else:
            leaf.put(i, merged)
            leaf.entries[i].absorbed.append(p)
        point = self.feature(p)
        for node, i in path[:-1]:
            node.put(i, node.entries[i].cf.plus(point))

    def overfull(self, path: Descent) -> Iterator[int]:
        """The depths at which a node must split, from the leaf up, as the splits are made."""
        for depth in reversed(range(len(path))):
            if len(path[depth][0].entries) <= self.branching:
                return
            yield depth

    def split(self, path: Descent, depth: int, sides: Sequence[int]) -> list[Entry]:
        """Deal the node's entries to sides 1 and 2, and give the two entries above them."""
        dealt = list(zip(path[depth][0].entries, sides, strict=True))
        order = (1, 2) if sides[0] == 1 else (2, 1)  # the earliest entry's side first
        halves = [self._above([e for e, own in dealt if own == side]) for side in order]
        if depth:
            parent, i = path[depth - 1]
            parent.fill(parent.entries[:i] + halves + parent.entries[i + 1 :])
        else:
            self.root = Node(halves)
        return halves

    def levels(self, measure: str, with_members: bool) -> list[dict[str, Any]]:
        """As plain columns, root first. A level's j-th entry points to the j-th node below."""
        levels, nodes = [], [self.root]
        while nodes:
            entries = [entry for node in nodes for entry in node.entries]
            levels.append(
                {
                    "nodes": [len(node.entries) for node in nodes],
                    "name": [e.name for e in entries],
                    "n": [e.cf.n for e in entries],
                    "ls": np.array([e.cf.ls for e in entries]),
                    "ss": [e.cf.ss for e in entries],
                    "size": [e.cf.size(measure) for e in entries],
                    "members": [e.members() if with_members else [] for e in entries],
                }
            )
            nodes = [entry.child for entry in entries if entry.child]
        return levels

    def _leaf(self, p: int) -> Entry:
        self.leaves.append(Entry(f"E{len(self.leaves) + 1}", self.feature(p), p, absorbed=[p]))
        return self.leaves[-1]

    def _above(self, entries: Sequence[Entry]) -> Entry:
        cf = reduce(CF.plus, (entry.cf for entry in entries))
        return Entry(f"N{next(self._inner)}", cf, entries[0].first, Node(entries))
