"""DBSCAN: the point's count, the chain of core points that reached it, or what noise lacked."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tracer.algorithms.dbscan.steps import needed_count
from tracer.algorithms.dbscan.view.findings import Findings
from tracer.core import paper
from tracer.core.data import NOISE
from tracer.pages import Cell, Lines, Mark, Page, Plot, Table
from tracer.views.stories.density import core_distance, rescue
from tracer.views.stories.story import STORY_ROWS, Story, ends
from tracer.views.tabulate import Column, Columns

_MOST_CIRCLES = 40


def pages(story: Story) -> Iterator[Page]:
    found, p, eps = Findings(story), story.p, story.options["eps"]
    needed = needed_count(story.options["min-pts"], story.options["core"])
    d, count, parent = story.distances(p), int(found.counts[p]), int(found.parents[p])
    facts = {"n": count, "needed": needed, "short": needed - count, "eps": story.num.given(eps)}
    kind = found.kind(p)
    said = [story.tell("dbscan.count", **facts), story.tell(f"dbscan.{kind}", **facts)]
    formulas = []
    if parent >= 0:
        said.append(story.tell("dbscan.reached", by=story.point(parent)))
        formulas.append(story.working_to(parent, story.apart(d[parent], eps)))
    elif kind == "core":
        said.append(story.tell("dbscan.seed"))
    plot = _plot(found, found.circles([p], story.home))
    yield story.answer(story.say.together(*said), [plot], *formulas, note=found.note)
    table, told = _neighbors(story, found, max(count + 1, needed)), story.tell("dbscan.nearest")
    yield story.page(story.tell("dbscan.neighbors"), told, [plot], table=table)
    if kind == "noise":
        yield _near_miss(story, found, needed)
    elif parent >= 0:
        yield _chain(story, found)


def _plot(found: Findings, *marks: Mark) -> Plot:
    board = found.board
    return found.plot(board.data.n, *((marks, ()) if board.plane.labels else ((), marks)))


def _against_eps(story: Story, d: float) -> Cell:
    return story.number_cell(d, num=story.apart(d, story.options["eps"]))


def _neighbors(story: Story, found: Findings, count: int) -> Table:
    """The nearest points: those within eps, and the next ones that are not."""
    d, eps = story.distances(story.p), story.options["eps"]
    order = np.argsort(np.where(np.arange(len(d)) == story.p, -1, d), kind="stable")[:count]
    out = paper.less(eps, d).tolist().__getitem__
    distance, within, kind = story.titled("distance", "within", "kind")
    rows = order[ends(len(order), STORY_ROWS)].tolist()
    table = Columns(
        story,
        "neighbors",
        rows,
        Column("point", story.data.names, muted=out),
        Column(distance, lambda q: _against_eps(story, d.item(q)), muted=out),
        Column(within, lambda q: not out(q), muted=out),
        Column(kind, lambda q: story.say(f"word.{found.kind(q)}"), cluster=story.labels.item),
    )
    return replace(table.whole(), left_out=len(order) - len(rows))


def _chain(story: Story, found: Findings) -> Page:
    chain, eps = found.chain(story.p, story.data.n), story.options["eps"]

    def gap(i: int) -> Cell | None:
        return _against_eps(story, story.distances(chain[i])[chain[i - 1]]) if i else None

    shown, (hop, count) = ends(len(chain), STORY_ROWS), story.titled("hop", "count")
    names = story.data.named(chain)
    columns = Column("step", int), Column("point", names), Column(hop, gap)
    table = Columns(story, "chain", shown, *columns, Column(count, found.counts[chain])).whole()
    table = replace(table, left_out=len(chain) - len(shown))
    way = " → ".join(names if len(names) <= 8 else [*names[:3], "…", *names[-3:]])
    said = [story.tell("dbscan.chain", seed=story.point(chain[0]), chain=way)]
    if found.turn[story.p] < found.turn[chain[-2]]:
        said.append(story.tell("dbscan.was_noise"))
    near = paper.at_most(story.distances(story.p), eps) & found.core
    for q in np.flatnonzero(near & (story.labels != story.home))[:1]:
        other = story.cluster(story.labels[q])
        said.append(story.tell("dbscan.contested", by=story.point(q), other=other))
    xy, named = story.plane.xy, bool(story.plane.labels)
    paths = [xy[chain[i : i + 2]] for i in range(len(chain) - 1)]
    hops = Lines("chain", paths, style="solid" if named else "bold", arrow=named)
    plot = _plot(found, found.circles(chain[:-1][-_MOST_CIRCLES:], story.home), hops)
    return story.page(story.tell("dbscan.heading"), story.say.together(*said), [plot], table=table)


def _near_miss(story: Story, found: Findings, needed: int) -> Page:
    heading, core = story.tell("noise.heading"), core_distance(story, story.p, needed)
    if core == math.inf:
        said = story.tell("noise.too_few", needed=needed, n=story.data.n)
        return story.page(heading, said, [_plot(found)])
    eps, by = rescue(story, needed)
    d = story.distances(story.p)
    last = int(np.argsort(d, kind="stable")[needed - 1])
    facts = {"core": story.setting(core), "last": story.point(last)}
    if by == story.p:
        said = story.tell("dbscan.core_at", **facts)
    else:
        key = "dbscan.border_once_core" if paper.less(d[by], eps) else "dbscan.border_at"
        said = story.tell(key, border=story.setting(eps, core), by=story.point(by), **facts)
    most = int(found.counts[paper.at_most(d, story.options["eps"])].max())
    fewer = most - (story.options["core"] == "more-than")
    lower = story.tell("dbscan.min_pts", most=fewer) if fewer else ""
    others = [q for q in dict.fromkeys((by, last)) if q != story.p]
    plot = _plot(found, found.circles([story.p], NOISE), story.spokes(story.plane.xy[others], 0))
    formulas = [story.working_to(q) for q in others]
    narration = story.say.together(said, lower)
    return story.page(heading, narration, [plot], *formulas, note=story.tell("noise.rounded_up"))
