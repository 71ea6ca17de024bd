"""What a learner is told about their loop: a few sentences, whatever the data's size."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from tracer.core import parsing
from tracer.locales import Voice
from tracer.marking.loops.finding import Finding
from tracer.marking.loops.following import CENTERS, DISTANCES, Entry
from tracer.marking.reporting.words import Words

_MOST_ROWS, _MOST_COLUMNS, _MOST_DIGITS = 5, 4, 10


class Difference(NamedTuple):
    place: str
    given: str
    expected: str


class LoopReport:
    def __init__(self, finding: Finding) -> None:
        self.finding, self.words = finding, Words(finding.problem)
        self.say = Voice(self.words.lang, ("loop", *self.words.say.topics))

    @property
    def cause(self) -> str | None:
        said = [self.say.find(f"cause.{key}") or key for key in self.finding.causes]
        return self.say("or_else").join(said) or None

    def when(self, t: int) -> str:
        return self.say({0: "when.start", -1: "when.end"}.get(t, "when.round"), t=t)

    def opening(self) -> Iterator[str]:
        say, finding = self.say, self.finding
        if (entry := finding.departure) is None:
            yield say("right.rounds", n=finding.reached) if finding.reached else say("right.end")
            return
        if entry.wrong is None:
            yield say("unfinished", n=finding.reached, rounds=finding.run.entries[-1].round)
            return
        entry = entry.shown
        wrong = np.asarray(entry.wrong)
        counts = {"n": int(wrong.sum()), "of": wrong.size}
        stage = "ends" if entry.round < 0 else "departs"
        yield say(f"{stage}.{entry.kind}", when=self.when(entry.round), **counts)
        if self.cause:
            yield say("alike" if finding.causes[1:] else "likely", why=self.cause)

    def differences(self, most: int = _MOST_ROWS) -> list[Difference]:
        """The first few, of the entry that departs."""
        entry = self.finding.departure
        if entry is None or entry.wrong is None:
            return []
        entry = entry.shown
        rows = np.flatnonzero(np.asarray(entry.wrong))[:most].tolist()
        describe = {CENTERS: self._center, DISTANCES: self._distance}.get(entry.kind, self._point)
        return [describe(entry, row) for row in rows]

    def _distance(self, entry: Entry, cell: int) -> Difference:
        i, j = divmod(cell, entry.ours.shape[1])
        point = self.say("at.point", name=self.words.data.names[i], row=i)
        place = self.say("at.distance", point=point, name=self.words.cluster(j + 1))
        return self._differing(place, entry.theirs[i, [j]], entry.ours[i, [j]])

    def _point(self, entry: Entry, i: int) -> Difference:
        place = self.say("at.point", name=self.words.data.names[i], row=i)
        theirs, ours = (int(labels[i]) for labels in (entry.theirs, entry.ours))
        named = self.words.cluster
        return Difference(place, named(theirs) if theirs else self.say("no_cluster"), named(ours))

    def _center(self, entry: Entry, j: int) -> Difference:
        """Of many columns, the one that is farthest out."""
        theirs, ours = entry.theirs[j], entry.ours[j]
        place = self.say("at.center", name=self.words.cluster(j + 1))
        if len(ours) > _MOST_COLUMNS:
            worst = int(np.abs(theirs - ours).argmax())
            column = parsing.brief(self.finding.problem.prepared.columns[worst])
            place = self.say("at.column", center=place, column=column)
            theirs, ours = theirs[[worst]], ours[[worst]]
        return self._differing(place, theirs, ours)

    def _differing(self, place: str, theirs: Any, ours: Any) -> Difference:
        """Digits are added until the two differ."""
        for digits in range(self.words.num.digits, _MOST_DIGITS + 1):
            given, expected = self._vector(theirs, digits), self._vector(ours, digits)
            if given != expected:
                break
        return Difference(place, given, expected)

    def _vector(self, values: Any, digits: int) -> str:
        num = replace(self.words.num, digits=digits, undefined="NaN")
        return num.vector(values) if len(values) > 1 else num.short(values[0])

    def notes(self) -> Iterator[str]:
        """What was read into the log."""
        finding, run = self.finding, self.finding.run
        said = {
            "numbers": bool(self.differences()),
            "own_start": run.open and bool(finding.log.centers),
            "trusted": run.reading.trusted and not finding.resting,
            "resting": finding.resting,
            "squared": run.squared,
            "tied": run.tied,
            "at_rest": finding.short and not finding.departure,
        }
        yield from (self.say(f"note.{key}") for key, applies in said.items() if applies)
