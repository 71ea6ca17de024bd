"""The merges or splits of a hierarchy that the point took part in, as a table and pictures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from tracer.core.paper import Ints
from tracer.pages import Cell, Lines, Page, Plot, Points, Table
from tracer.views.families.hierarchy import Hierarchy, tinted_hulls
from tracer.views.pictures.dendrogram import Join, leaf_order
from tracer.views.stories.story import STEP_PAGES, STORY_ROWS, Story, around
from tracer.views.tabulate import Column, Columns


class Link(NamedTuple):
    """One merge or split, from the point's side."""

    step: int  # from 1
    own: Ints
    other: Ints
    height: float


def links(story: Story, joins: Sequence[Join]) -> list[Link]:
    found = []
    for step, (left, right, height) in enumerate(joins, 1):
        for own, other in ((left, right), (right, left)):
            if story.p in own:
                found.append(Link(step, np.asarray(own), np.asarray(other), float(height)))
    return found


def tree_plot(story: Story, run: Hierarchy, cut: float | None) -> Plot:
    """The dendrogram with the point's way up in bold."""
    own, plot = [link.step - 1 for link in links(story, run.joins)], run.cut_tree(cut)
    way = Lines("way", [run.tree.branches[i] for i in own], run.final_colors[own], style="bold")
    leaf = np.array([[leaf_order(run.joins, story.data.n).index(story.p), 0.0]])
    return replace(plot, marks=[*plot.marks, way, Points("ring", leaf, style="ring")])


@dataclass
class Lineage:
    story: Story
    links: Sequence[Link]
    made: int  # the steps up to this one make the result
    kind: str  # merge or split: names the sentences
    measure: str  # the heading over the heights

    @property
    def kept(self) -> list[Link]:
        return [link for link in self.links if link.step <= self.made]

    @property
    def undone(self) -> list[Link]:
        return [link for link in self.links if link.step > self.made]

    def facts(self, link: Link, beside: float = np.inf) -> dict[str, object]:
        story = self.story
        own, other = (story.title(part) for part in (link.own, link.other))
        height = story.apart(link.height, beside).short(link.height)
        return {"step": link.step, "own": own, "other": other, "height": height}

    def pages(self, word: Callable[[Link], str]) -> Iterator[Page]:
        """A page for the point's first step, and for those on either side of the cut."""
        story, cut = self.story, len(self.kept)
        rows = around(len(self.links), cut, STORY_ROWS)
        table = self._table([self.links[i] for i in rows])
        for i in around(min(cut + 1, len(self.links)), cut, STEP_PAGES):
            link = self.links[i]
            said = word(link), story.tell(f"{self.kind}.undone") if i == cut else ""
            yield story.page(
                story.tell(f"{self.kind}.heading"),
                story.say.together(*said),
                [self._plot(link)],
                table=replace(table, focus=rows.index(i)),
                round=link.step,
            )

    def _plot(self, link: Link) -> Plot:
        """The two parts in the colours that they end in; the other points have none."""
        story, parts = self.story, (link.own, link.other)
        labels = np.zeros(story.data.n, dtype=np.int64)
        for part in parts:
            labels[part] = story.labels[part]
        hulls = tinted_hulls(story.plane, f"parts-{link.step}", parts, labels)
        return story.picture(hulls, labels=labels)

    def _table(self, shown: Sequence[Link]) -> Table:
        story, num = self.story, self.story.num.column([link.height for link in shown])
        column = partial(Column, muted=lambda link: link.step > self.made)
        own, other, counts = story.titled("own", "other", "counts")
        columns = [
            column("step", lambda link: link.step),
            column(own, lambda link: story.title(link.own)),
            column(other, lambda link: story.title(link.other)),
            column(Cell(self.measure), lambda link: link.height, num=num),
            *([column(counts, lambda link: link.step <= self.made)] if self.undone else []),
        ]
        table = Columns(story, "steps", shown, *columns).whole()
        return replace(table, left_out=len(self.links) - len(shown))
