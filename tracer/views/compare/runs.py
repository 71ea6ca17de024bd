"""One run of a comparison: what it is called, and the pictures taken from its own pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tracer.core.data import NOISE, cluster_numbers
from tracer.locales import Voice
from tracer.pages import Page, Plot
from tracer.problem.common import FETCHING, SHOWING_BY_NAME
from tracer.trace.scoring import Scored
from tracer.views.board import Board, sample
from tracer.views.pictures.panels import panel
from tracer.views.walkthrough import option_wording, part_pages, walkthrough

_MOST_FRAMES = 16  # of one run, unless --detail asks for more
UNSAID = {*FETCHING, *SHOWING_BY_NAME, "truth", "digits"}


class Rival(NamedTuple):
    scored: Scored
    name: str
    walkthrough: str


class ShownRun:
    """A run's place in the comparison."""

    def __init__(self, number: int, rival: Rival, rivals: Sequence[Rival]) -> None:
        self.number, self.rival, self.scored = number, rival, rival.scored
        self.record, self.problem = rival.scored.record, rival.scored.record.problem
        self.board = Board(self.record)
        self.board.detail = self.board.detail if self.problem.options["detail"] else "round"
        self.label = f"({number}) {self.problem.options['title'] or self._described(rivals)}"
        labels = self.scored.labels
        self.noise = int(np.sum(labels == NOISE))
        self.count = len(cluster_numbers(labels))

    def _described(self, rivals: Sequence[Rival]) -> str:
        """Its algorithm, its main options, and those in which it differs from a rival."""
        board, problem = self.board, self.problem
        others = [rival.scored.record.problem for rival in rivals]
        kin = [o for o in others if o.algorithm.name == problem.algorithm.name]
        prepared = {part.name for part in problem.before}

        def tells(name: str, value: Any) -> bool:
            rest = others if name in prepared else kin
            differs = any(other.options.get(name) != value for other in rest)
            return differs and name not in UNSAID and name in problem.given

        said = [
            self._option(name, value)
            for name, value in problem.options.items()
            if value is not None and (name in problem.algorithm.caption or tells(name, value))
        ]
        text = board.say("join.clauses").join([board.say("title"), *said])
        if self.rival.name and len({rival.name for rival in rivals}) > 1:
            name = board.say.find(f"compare.data.{self.rival.name}") or self.rival.name
            return board.say("compare.on", run=text, data=name)
        return text

    def _option(self, name: str, value: Any) -> str:
        say, text = self.board.say, self._value(value)
        if value and name in ("standardize", "pca"):
            return say(f"compare.prepared.{name}", value=text)
        return option_wording(say, name, text)

    def _value(self, value: Any, nested: bool = False) -> str:
        say = self.board.say
        if isinstance(value, list):
            inner = (" " if value and isinstance(value[0], list) else ",").join(
                self._value(item, True) for item in value
            )
            return f"({inner})" if nested else inner
        if isinstance(value, bool):
            return self.board.yes_or_no(value)
        if isinstance(value, float):
            return self.board.num.option(value)
        return (not nested and say.find(f"word.{value}")) or str(value)

    def own_pages(self) -> Iterator[Page]:
        """Those asked for before the comparison. Their stages are not the comparison's."""
        pages: Sequence[Page] = []
        if self.rival.walkthrough == "whole":
            pages = walkthrough(self.record).pages
        elif self.rival.walkthrough == "preparation":
            pages = list(part_pages(self.record, self.problem.before))
        for before, page in zip([None, *pages], pages, strict=False):
            # Only its rounds get slides of their own.
            aside = self.rival.walkthrough == "whole" and before and not before.round * page.round
            yield self._own(page).but(continues=page.continues or bool(aside))

    def _own(self, page: Page) -> Page:
        whole = self.rival.walkthrough == "whole"
        return page.but(
            heading=f"({self.number}) {self.board.say('title')} · " * whole + page.heading,
            tables=[replace(t, key=f"{t.key} of {self.number}") for t in page.tables],
            plots=[replace(plot, key=f"{plot.key} of {self.number}") for plot in page.plots],
            clicks=lambda: [*map(self._own, page.clicks)],
            stage="",
            round=0,
            listings=(),
        )

    @property
    def rounds(self) -> int:
        numbers = {event.at["round"] for event in self.board.events if "round" in event.at}
        return int(self.record.result.get("rounds") or len(numbers))

    def lone_center(self) -> str:
        """Where the centre is, if there is only one. No index can judge a single cluster."""
        centers, num = self.record.result.get("centers", ()), self.board.num
        if not self.count == len(centers) == 1:
            return ""
        return num.vector(centers[0]) if len(centers[0]) > 1 else num.short(centers[0][0])

    @cached_property
    def _pages(self) -> list[Page]:
        return list(self.problem.algorithm.view(self.board))

    def tree(self, say: Voice) -> Plot | None:
        """Its finished dendrogram, if it draws one, and which way that grew."""
        way = say.find(f"grown.{self.problem.algorithm.name}") or say("grown.upwards")
        found = (plot for plot in self._pages[-1].plots if plot.key == "tree")
        return next((panel(plot, f"tree {self.number}", self.label, way) for plot in found), None)

    def frames(self) -> list[tuple[str, Plot]]:
        """The picture of the data on each of its pages, with that page's heading."""
        pages = self._pages
        frames = [(p.heading, plot) for p in pages for plot in p.plots if plot.key == "data"]
        if not any(plot.key == "data" for plot in pages[-1].plots):
            plane = self.board.plane
            frames.append((pages[-1].heading, plane.plot(plane.points(self.scored.labels))))
        most = len(frames) if self.problem.options["detail"] else _MOST_FRAMES
        return [frames[i] for i in sample(len(frames), most)]

    def panel(self, plot: Plot, *captions: str) -> Plot:
        return panel(plot, f"run {self.number}", self.label, *captions)
