"""BIRCH, after Zhang, Ramakrishnan and Livny (1996): build a CF tree, then cluster its leaves.

The threshold is fixed, so the tree is never rebuilt, and there is no merging refinement.
p: the point that is going in. cf: a clustering feature, (N, LS, SS). path: p's way down the tree.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tracer.algorithms.agnes.steps import agnes
from tracer.algorithms.birch.cftree import Descent, Node, Tree
from tracer.algorithms.birch.worksheet import Worksheet
from tracer.core import paper
from tracer.core.data import Data
from tracer.core.errors import InputError
from tracer.core.events import Outcome, Steps, shown
from tracer.core.paper import Floats, Ints
from tracer.measures.metrics import Metric
from tracer.steps.merging import labels_after
from tracer.steps.placing import Anchors

MOST_ENTRIES = 10_000  # for the global phase, which keeps a matrix of them


def birch(
    data: Data, *, metric: Metric, threshold: float, branching: int, measure: str, k: int | None
) -> Steps[Outcome]:
    tree = Tree(data.values, branching)
    write = Worksheet(data, tree, measure, data.by_hand)
    yield from write.glimpse(0)
    for p in range(1, data.n):
        yield from insert(tree, p, threshold, measure, write)
        if k and len(tree.leaves) > MOST_ENTRIES:
            raise InputError("birch.error.entries", most=MOST_ENTRIES, n=p + 1)
        yield from write.glimpse(p)

    centroids = yield from write.centroids(np.array([entry.cf.centroid for entry in tree.leaves]))
    clusters = np.arange(1, len(centroids) + 1)
    if k and k < len(centroids):
        leaves = Data([entry.name for entry in tree.leaves], data.columns, centroids)
        clusters = yield from global_phase(leaves, metric, k, write)
    homes = yield from write.homes(metric, centroids)
    yield shown("homes", {}, homes, clusters=clusters)
    entries = [{"n": e.cf.n, "ls": e.cf.ls, "ss": e.cf.ss} for e in tree.leaves]
    return Outcome(clusters[homes], {"entries": entries, "entry_clusters": clusters.tolist()})


def insert(tree: Tree, p: int, threshold: float, measure: str, write: Worksheet) -> Steps[None]:
    """The nearest leaf entry absorbs p if it then stays within the threshold. Full nodes split."""
    path = yield from descend(tree, p, write)
    leaf, i = path[-1]
    old = leaf.entries[i].cf
    cf = yield from write.feature(p, old.plus(tree.feature(p)), old)
    size = yield from write.size(p, cf.size(measure), cf, old, path)
    fits = yield from write.absorb(p, bool(paper.at_most(size, threshold)), size, threshold)
    tree.add(p, path, cf if fits else None)
    yield from write.grown(p)
    for splits, depth in enumerate(tree.overfull(path), 1):
        sides = yield from deal(p, depth + 1, path[depth][0], write)
        halves = tree.split(path, depth, sides.tolist())
        yield from write.grown(p, splits, halves=[half.name for half in halves])


def descend(tree: Tree, p: int, write: Worksheet) -> Steps[Descent]:
    """From the root to a leaf, by the entry with the nearest centroid."""
    path: Descent = []
    node: Node | None = tree.root
    while node:
        i = yield from write.nearest(p, len(path) + 1, node, node.gaps(tree.places[p]))
        path.append((node, i))
        node = node.entries[i].child
    return path


def deal(p: int, level: int, node: Node, write: Worksheet) -> Steps[Ints]:
    """A node splits round its farthest two entries. Gives each entry's side, 1 or 2."""
    d = yield from write.apart(p, level, node, node.apart())
    pairs = np.column_stack(np.triu_indices(len(d), 1))
    farthest = pairs[paper.greatest(d[pairs[:, 0], pairs[:, 1]])]
    seeds = yield from write.seeds(p, level, node, farthest.tolist())
    return (yield from write.sides(p, level, node, d, seeds))


def global_phase(leaves: Data, metric: Metric, k: int, write: Worksheet) -> Steps[Ints]:
    """Ward's method on the centroids, each counted once, up to k clusters."""
    ward = agnes(leaves, metric=metric, linkage="ward", k=k, height=None, squares=False, factor=1)
    pairs, value = [], None
    heights: list[float] = []
    while len(heights) < leaves.n - k:
        event = ward.send(value)
        value = yield from write.ward(event)
        if event.name == "merge":
            pairs.append(sorted(value, key=lambda part: part[0]))
        elif event.name == "height":
            heights.append(value)
    yield shown("ward", {}, [[int(part[0]) for part in pair] for pair in pairs], heights=heights)
    return labels_after([np.concatenate(pair) for pair in pairs], leaves.n)


def centroids_of(result: Mapping[str, Any]) -> Floats:
    return np.array([np.divide(entry["ls"], entry["n"]) for entry in result["entries"]])


def nearest_entry(data: Data, labels: Ints, result: Mapping[str, Any]) -> Anchors:
    """New points are labelled as the data were, but never into a cluster that has no points."""
    clusters = np.array(result["entry_clusters"])
    used = np.flatnonzero(np.isin(clusters, labels))
    return Anchors(
        "entries", centroids_of(result)[used], clusters[used], [f"E{j + 1}" for j in used]
    )
