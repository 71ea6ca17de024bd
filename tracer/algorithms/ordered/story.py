"""Fisher's partition: the point's run, and what it would cost to move a cut past the point."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tracer.algorithms.ordered.view.series import diameters_of, series_plots, spans_of
from tracer.core import paper
from tracer.core.paper import Ints
from tracer.pages import Page, Table
from tracer.views.stories.story import Story
from tracer.views.tabulate import Column, Columns


def pages(story: Story) -> Iterator[Page]:
    p, home, k = story.p, story.home, story.options["k"]
    spans = spans_of(story.labels)
    (first, last), plots = spans[home - 1], series_plots(story, spans)[:1]
    if k == 1:
        yield story.answer(story.tell("contest.only"), plots)
        return
    # The neighbour's run takes the point and all between. Its own run must keep a sample.
    ways = [story.labels]
    for cluster, moved in (home - 1, range(first, p + 1)), (home + 1, range(p, last + 1)):
        if 1 <= cluster <= k and len(moved) <= last - first:
            ways.append(story.labels.copy())
            ways[-1][moved] = cluster
    least, *losses = [_loss(story, labels) for labels in ways]
    said = [story.tell("ordered.run", run=_run(story, ways[0]), k=k, loss=story.num.short(least))]
    if losses:
        loss, other = min(losses), int(ways[1 + int(np.argmin(losses))][p])
        key = "ordered.worse" if paper.less(least, loss) else "ordered.tie"
        text = story.apart(loss, least).short(loss)
        said.append(story.tell(key, other=story.cluster(other), loss=text))
    yield story.answer(story.say.together(*said), plots)
    if losses:
        heading, table = story.tell("ordered.heading"), _table(story, ways)
        yield story.page(heading, story.tell("ordered.moves"), plots, table=table)


def _loss(story: Story, labels: Ints) -> float:
    return sum(diameters_of(story, labels))


def _run(story: Story, labels: Ints) -> str:
    """The point's own, by its ends."""
    return " – ".join(story.data.named(dict.fromkeys(spans_of(labels)[labels[story.p] - 1])))


def _table(story: Story, ways: list[Ints]) -> Table:
    run, loss = story.titled("run", "loss")
    cluster = Column(story.cluster_heading, lambda labels: story.group_cell(labels[story.p]))
    columns = cluster, Column(run, partial(_run, story)), Column(loss, partial(_loss, story))
    return Columns(story, "losses", ways, *columns).whole(0)
