"""CLIQUE: the point's units, and their counts against the threshold."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tracer.core.data import NOISE
from tracer.pages import Page
from tracer.views.stories.grids import GridCell
from tracer.views.stories.story import STORY_ROWS, Story
from tracer.views.tabulate import Column
from tracer.views.working import abridged


def pages(story: Story) -> Iterator[Page]:
    cell, size = GridCell(story, story.options["intervals"]), len(story.data.columns)
    yield cell.answer()
    if size == 1:
        return
    counts = (cell.places == cell.own).sum(axis=0)
    columns = np.sort(np.argsort(counts, kind="stable")[: STORY_ROWS - 1]).tolist()
    names = Column(story.titled("cell")[0], [*map(cell.bounds, columns), story.tell("clique.all")])
    table = cell.tests("units", [*counts[columns], cell.count], names)
    table = replace(table, left_out=size - len(columns))
    holding = [
        " × ".join(subspace["columns"])
        for subspace in story.result["subspaces"]
        if any(story.name in cluster["members"] for cluster in subspace["clusters"])
    ]
    if story.home != NOISE:
        said = story.tell("clique.everywhere")
    else:
        widest = story.say.listing(abridged(holding[::-1], 3, str))
        said = story.tell("clique.some" if holding else "clique.nowhere", spaces=widest)
    yield story.page(story.tell("clique.heading"), said, [cell.plot()], table=table)
