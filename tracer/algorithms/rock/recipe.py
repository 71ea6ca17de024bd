"""ROCK: what makes a good exercise."""

import itertools
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

import numpy as np

from tracer.algorithms.rock.goodness import expected_links
from tracer.core import paper
from tracer.problem.declaration import Options
from tracer.recipes.drawing import Layout, Row
from tracer.recipes.merging import closest_pairs
from tracer.recipes.recipe import Recipe, Teaching, Trial, WordColumns, from_rim

Partition = frozenset[tuple[int, ...]]
_MOST_WAYS = 4


def _baskets(rows: Sequence[Row], options: Options) -> WordColumns:
    baskets = ([ascii_lowercase[j] for j in np.flatnonzero(row)] for row in rows)
    return {"items": [", ".join(basket) for basket in baskets]}


def _decisions(run: Trial) -> Iterator[float]:
    yield from from_rim(1 - run.pairs, run.options["theta"])
    for goodness in run.values("goodness"):
        yield from (gap for gap in closest_pairs(run, goodness, "gain", -1) if gap > 1e-9)


def _after_best_merges(run: Trial, clusters: Partition) -> Iterator[Partition]:
    (links,), theta = run.values("links"), run.options["theta"]
    pairs = list(itertools.combinations(clusters, 2))
    goodness = [links[np.ix_(a, b)].sum() / expected_links(len(a), len(b), theta) for a, b in pairs]
    for a, b in (pairs[i] for i in paper.greatest(np.array(goodness))):
        yield clusters - {a, b} | {tuple(sorted(a + b))}


def _ties_matter(run: Trial) -> bool:
    """Links are small counts, so hardly any baskets avoid a tie. All ways must end alike."""
    ways: set[Partition] = {frozenset((p,) for p in range(len(run.names)))}
    for _ in run.values("merge"):
        ways = {after for way in ways for after in _after_best_merges(run, way)}
        if len(ways) > _MOST_WAYS:
            return True
    return len(ways) > 1


def _most_alike_first(run: Trial) -> bool:
    """Links are to beat similarity: no pair with the most links is the most alike."""
    links = run.values("links")[0][np.triu_indices(len(run.names), 1)]
    return bool(run.pairs[links == links.max()].min() < run.pairs.min() + 0.03)


def _poor_clusters(run: Trial) -> int:
    """Baskets are short, k clusters are reached, and each basket has a neighbour in its own."""
    sizes, (neighbors,) = run.x.sum(axis=1), run.values("neighbors")
    strangers = sum(not ({*neighbors[p]} - {p}) & {*own} for own in run.clusters for p in own)
    odd = int((sizes < 2).sum() + (sizes > 4).sum())
    return odd + len(run.clusters) - run.k + strangers + _most_alike_first(run) or _ties_matter(run)


def _most_links_win(run: Trial) -> bool:
    """Goodness is to beat links: some merge passes over a pair that has more of them."""
    (links,), standing = run.values("links"), [[p] for p in range(len(run.names))]
    for a, b in run.values("merge"):
        most = max(links[np.ix_(c, e)].sum() for c in standing for e in standing if c < e)
        if links[np.ix_(a, b)].sum() < most:
            return False
        standing = [[*a, *b], *(c for c in standing if c[0] not in (*a, *b))]
    return True


RECIPE = Recipe(
    points=7,
    options={"k": 2, "theta": 0.45, "neighbors": "with-self"},
    layout=lambda usual: Layout(min(usual.columns, 7), 0, 1, 1),
    written=_baskets,
    leads=_decisions,
    own_ties=("merge",),
    dull=_poor_clusters,
    teaching={"size-matters": Teaching(_most_links_win)},
)
