"""What every teller works with: the board of a run, and the one point that is asked about."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from tracer.core import paper
from tracer.core.data import NOISE
from tracer.core.events import Event, played
from tracer.core.numerals import Numerals
from tracer.core.paper import Floats, Ints
from tracer.measures.matrix import distances_from
from tracer.pages import Cell, Formula, Lines, Mark, Page, Plot, Points, Table, row
from tracer.trace.run import Record, carrying, steps
from tracer.views.board import Board
from tracer.views.metrics import distance_working
from tracer.views.spokes import spokes
from tracer.views.working import d_of

STORY_ROWS = 12  # at most, in a table
STEP_PAGES = 4  # at most, after the answer
_MOST_DIGITS = 12


class Story(Board):
    def __init__(self, record: Record, p: int) -> None:
        super().__init__(record)
        self.p, self.name, self.home = p, self.data.names[p], int(self.labels[p])

    def tell(self, key: str, /, **facts: Any) -> str:
        """A sentence of the topic `story`, which may always speak of the point and its cluster."""
        known = {"point": self.point(self.p), "home": self.cluster(self.home)}
        return self.say(f"story.{key}", **known | facts)

    def titled(self, *keys: str) -> list[Cell]:
        return [Cell(self.tell(f"head.{key}")) for key in keys]

    @cached_property
    def fellows(self) -> Ints:
        """The members of the point's cluster, itself among them."""
        return np.flatnonzero(self.labels == self.home)

    def answer(
        self, reason: str, plots: Sequence[Plot], *formulas: Formula, note: str = ""
    ) -> Page:
        """The opening page. It has no table, which a document would print before the answer."""
        fate = "noise" if self.home == NOISE else "alone" if len(self.fellows) == 1 else "cluster"
        narration = self.say.together(self.tell(f"ends.{fate}"), reason)
        heading = self.tell("why.noise" if self.home == NOISE else "why.cluster")
        return self.page(heading, narration, plots, *formulas, note=note)

    def page(
        self,
        heading: str,
        narration: str,
        plots: Sequence[Plot],
        *formulas: Formula,
        table: Table | None = None,
        round: int = 0,
        note: str = "",
    ) -> Page:
        tables, ringed = [table] if table else [], [self.ringed(plot) for plot in plots]
        return Page(
            heading,
            narration,
            formulas=formulas,
            tables=tables,
            plots=ringed,
            round=round,
            note=note,
            about=(self.p,),
        )

    def ringed(self, plot: Plot) -> Plot:
        """With a ring on the point and on no other, if the plot shows the points."""
        for mark in (m for m in plot.marks if m.key in ("points", "samples")):
            if isinstance(mark, Points) and len(mark.xy) == self.data.n:
                name = () if mark.labels else [self.name]
                ring = Points("ring", mark.xy[[self.p]], 0, name, "ring")
                return replace(plot, marks=[*(m for m in plot.marks if m.key != "ring"), ring])
        return plot

    def picture(self, *marks: Mark, labels: Ints | None = None) -> Plot:
        points = self.plane.points(self.labels if labels is None else labels)
        return self.plane.plot(*self.plane.layered(marks, points))

    def spokes(self, places: Floats, clusters: Ints | int, lengths: Sequence[str] = ()) -> Lines:
        """From the point to places in the picture."""
        start, labels = self.plane.xy[self.p], lengths if self.plane.labels else ()
        return spokes(self, "spokes", start, places, clusters, labels)

    def distances(self, point: int) -> Floats:
        return np.asarray(distances_from(self.data, self.metric, slice(point, point + 1))[0])

    def working(self, name: str, place: Floats, num: Numerals | None = None) -> Formula:
        """The distance from the point to these coordinates."""
        own = self.data.values[self.p]
        return distance_working(num or self.num, self.metric, (self.name, name), own, place)

    def working_to(self, other: int, num: Numerals | None = None) -> Formula:
        name = self.data.names[other]
        if self.data.matrix is None:
            return self.working(name, self.data.values[other], num)
        return row(d_of(self.name, name), " = ", self.num.given(self.data.matrix[self.p, other]))

    def apart(self, a: float, b: float) -> Numerals:
        """Numerals with enough decimals that two values which differ do not look alike."""
        num = self.num
        while not paper.equal(a, b) and num.digits < _MOST_DIGITS and num.fixed(a) == num.fixed(b):
            num = replace(num, digits=num.digits + 1)
        return num

    def setting(self, x: float, bound: float = math.inf, up: bool = True) -> str:
        """A threshold to type as an option, so rounded to its safe side and short of `bound`."""
        if x == 0:
            return "0"
        sign, first = 1 if up else -1, max(self.num.digits + 2, 2 - math.floor(math.log10(x)))
        for places in range(first, first + _MOST_DIGITS):
            value = sign * math.ceil(sign * x * 10.0**places * (1 - sign * 1e-13)) / 10.0**places
            if paper.less(value, bound) or paper.equal(value, x):
                break
        return f"{value:.14g}"

    def replayed(self) -> Iterator[Event]:
        """Every event of the algorithm. What a trace does not keep is worked out again."""
        if self.data.by_hand:
            yield from self.events
            return
        problem = self.record.problem
        for event in played(steps(problem), carrying(problem)):
            if event.part:
                continue
            if event.name == "clusters":
                return
            yield event

    def place_in(self, event: Event) -> int | None:
        """The point's row in a table whose rows are points."""
        if not event.axes or event.axes[0].name != "point":
            return None
        keys = event.axes[0].keys
        if len(keys) == self.data.n and keys[self.p] == self.name:
            return self.p
        return keys.index(self.name) if self.name in keys else None


def ends(count: int, most: int) -> list[int]:
    """Of many things in a row, the first few and the last few."""
    return [i for i in range(count) if i < most // 2 or i >= count - (most - most // 2)]


def around(count: int, middle: int, most: int) -> list[int]:
    """Of many things in a row, the first and those nearest to one that matters."""
    return sorted(sorted(range(count), key=lambda i: (i > 0, abs(i - middle + 0.4)))[:most])
