"""The three relations behind a cluster, each shown on the run's own points."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tracer.algorithms.dbscan.view.findings import Findings
from tracer.core.paper import Floats
from tracer.pages import Lines, Page, Plot, Points
from tracer.views.tabulate import Column, Columns

_LONGEST_CHAIN = 5
_CANDIDATES = 60


def reachability_pages(found: Findings) -> Iterator[Page]:
    reached = np.flatnonzero(found.parents >= 0)
    if not reached.size:
        return
    # Border points make the best examples: the relations are one-sided for them.
    ends = reached[np.argsort(found.core[reached], kind="stable")][:_CANDIDATES].tolist()
    chains = sorted(
        (found.chain(p, _LONGEST_CHAIN) for p in ends), key=lambda c: (found.core[c[-1]], -len(c))
    )
    yield _page(found, "direct", [chains[0][-2:]])
    if longer := [chain for chain in chains if len(chain) > 2]:
        yield _page(found, "reachable", longer[:1])
    forks = (_fork(a, b) for a, b in itertools.combinations(chains, 2))
    if fork := next(filter(None, forks), None):
        yield _page(found, "connected", fork)


def _fork(a: list[int], b: list[int]) -> list[list[int]]:
    """The two chains from the last point that they share, if that is the end of neither."""
    shared = [point for point in a if point in b]
    if not shared or shared[-1] in (a[-1], b[-1]):
        return []
    return [chain[chain.index(shared[-1]) :] for chain in (a, b)]


def _page(found: Findings, relation: str, chains: Sequence[list[int]]) -> Page:
    board, say, plane = found.board, found.board.say, found.board.plane
    cluster = int(board.labels[chains[0][0]])
    hops = [hop for chain in chains for hop in itertools.pairwise(chain)]
    arrows = Lines(relation, [plane.xy[list(hop)] for hop in hops], style="bold", arrow=True)
    circles = found.circles(sorted({a for a, _ in hops}), cluster, f"{relation}-circles")
    origin, end, other = chains[0][0], chains[0][-1], chains[-1][-1]
    facts = {"origin": board.point(origin), "end": board.point(end), "other": board.point(other)}
    one_way = relation != "connected" and not found.core[end]
    story = say.together(
        say(f"{relation}.story", **facts), say("one_way", **facts) if one_way else ""
    )
    ringed = {origin, end, other} if plane.labels else {point for hop in hops for point in hop}

    def plots() -> list[Plot]:
        plot = found.plot(board.data.n, [circles], [arrows, plane.ring(*sorted(ringed))])
        if circles.outlines and not (plane.labels or plane.line):
            return [_close_up(plot, np.vstack(circles.outlines), say("close_up"))]
        return [plot]

    back = (f"{name} ← " for chain in chains[1:] for name in board.data.named(chain[:0:-1]))
    path = "".join(back) + " → ".join(board.data.named(chains[0]))
    table = Columns(
        board,
        f"chain-{relation}",
        list(dict.fromkeys(itertools.chain(*chains))),
        Column("point", board.data.names),
        Column("count", found.counts),
        Column("kind", lambda p: say(f"word.{found.kind(p)}"), strong=found.core.item),
    )
    name, apart = say(f"{relation}.heading"), board.data.by_hand or board.detail != "round"
    return Page(
        name if apart else say("relations"),
        story,
        formulas=[path if apart else f"{name}:  {path}"],
        tables=lambda: [table.whole()],
        plots=plots,
        note=found.note,
    )


def _close_up(plot: Plot, places: Floats, title: str) -> Plot:
    """Among many points a short chain is lost, so the picture closes in on it."""
    low, high = places.min(axis=0), places.max(axis=0)
    margin = 0.08 * (high - low)
    x, y = (
        replace(scale, low=low[j] - margin[j], high=high[j] + margin[j])
        for j, scale in enumerate((plot.x, plot.y))
    )
    marks = [
        _within(mark, low - margin, high + margin) if isinstance(mark, Points) else mark
        for mark in plot.marks
    ]
    return replace(plot, key="close-up", x=x, y=y, marks=marks, title=title)


def _within(points: Points, low: Floats, high: Floats) -> Points:
    """Only those in sight, so that they are drawn as large as a few points are."""
    if points.hollow is None:
        return points
    seen = np.flatnonzero(((low < points.xy) & (points.xy < high)).all(axis=1))
    hollow = np.flatnonzero(np.isin(seen, points.hollow))
    cluster, labels = (
        np.take(points.cluster, seen),
        points.labels and [points.labels[p] for p in seen.tolist()],
    )
    return replace(points, xy=points.xy[seen], cluster=cluster, labels=labels, hollow=hollow)
