"""The minimum spanning tree: the point's own edges, and the cuts that bound its cluster."""

from collections.abc import Iterator

import numpy as np

from tracer.algorithms.mst.view import SpanningTree
from tracer.pages import Lines, Page
from tracer.views.stories.story import STORY_ROWS, Story
from tracer.views.tabulate import Column, Columns


def pages(story: Story) -> Iterator[Page]:
    tree, xy = SpanningTree(story), story.plane.xy
    edges, lengths, sides = tree.edges, tree.lengths, story.labels[tree.edges]
    cut, own = sides[:, 0] != sides[:, 1], (edges == story.p).any(axis=1)
    bounding = cut & (sides == story.home).any(axis=1)

    held, bounds = np.flatnonzero(own & ~cut), np.flatnonzero(bounding)
    both = lengths[[*held[:1], *bounds[:1]]]
    num = story.apart(both[0], both[-1]) if both.size else story.num
    said = []
    for e in held[:1]:
        other = story.point(edges[e].sum() - story.p)
        said.append(story.tell("mst.held", other=other, length=num.short(lengths[e])))
    for e in bounds[:1]:
        facts = tree.facts(e, num) | {"k": story.options["k"]}
        said.append(story.tell("mst.bounded" if held.size else "mst.severed", **facts))
    if not cut.any():
        said.append(story.tell("mst.uncut"))

    edge, length, is_cut = story.titled("edge", "length", "cut")
    table = Columns(
        story,
        "edges",
        np.flatnonzero(own | bounding).tolist(),
        Column("step", lambda e: e + 1),
        Column(edge, lambda e: tree.name(edges[e]), strong=lambda e: bool(own[e])),
        Column(length, lengths, num=num),
        Column(is_cut, cut),
        most=STORY_ROWS,
    ).whole()
    plot = story.picture(
        Lines("tree", list(xy[edges[~cut]]), sides[~cut, 0], style="thin"),
        Lines("cut", list(xy[edges[cut]]), style="dashed"),
        Lines("own", list(xy[edges[held]]), story.home, style="bold"),
    )
    yield story.answer(story.say.together(*said), [plot])
    if table.rows:
        yield story.page(story.tell("mst.heading"), story.tell("mst.edges"), [plot], table=table)
