"""Where a learner's loop first departs, on the reading of its log that suits it best, and why."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from tracer.core.data import labels_of
from tracer.core.errors import InputError
from tracer.core.paper import Floats, Ints
from tracer.marking.loops.causes import Loop, causes
from tracer.marking.loops.following import CENTERS, DISTANCES, LABELS, Entry, Following, Reading
from tracer.marking.loops.log import Log, matched, renamed
from tracer.measures.metrics import Metric
from tracer.problem.problem import Problem

__all__ = ["Finding", "Loop"]

_AT_REST = 1e-3  # of the data's range: a loop with a tolerance of its own may stop at such a move


@dataclass(eq=False)
class Finding:
    problem: Problem
    log: Log
    loop: Loop

    def __post_init__(self) -> None:
        self._follow = partial(Following, self.problem, self.log, places=self.loop.places)
        tried = []
        for reading in self._readings():
            tried.append(run := self._follow(reading).play())
            if not run.departure:
                break
        self.causes: list[str] = []  # several, if the log cannot tell them apart
        self.run = self._likeliest(tried)
        self.run.play(whole=True)
        self.departure = self.run.departure or self._unfinished() or self._wrong_end()
        self.resting = False  # the result is one of several at which a right run can end
        if self.departure and not self.log.centers and not self.log.labels:
            self._try_another_end()
        if self.departure and self._aliased(self.departure):
            # A bug may also bring a loop to rest at once. One array in memory leaves no doubt.
            self.causes = [*(() if self.log.shared else self.causes), "aliased"]

    def _try_another_end(self) -> None:
        """After a tie or from another start, any labels that a round leaves unchanged will do."""
        run, given = self.run, self.log.last_labels
        moves = len(run.of(CENTERS)) > 1 and not (run.soft or self.loop.places)
        if given is not None and moves and (run.open or run.met_tie):
            k = len(run.of(CENTERS)[0].ours)
            labels = renamed(given, matched(given, self.labels, range(1, k + 1)))
            if 0 < labels.min() <= labels.max() <= k:
                other = self._follow(Reading({}, {1: labels, 2: labels}, trusted=True)).play()
                if other.agreed == 2:
                    self.run, self.resting, self.causes = other, True, []
                    self.departure = self._wrong_end()
                    return
        if run.open and not (moves and given is not None):
            raise InputError("loop.error.open")

    @cached_property
    def _opening(self) -> Following:
        """Our own run, as far as its first move."""
        run = self._follow(Reading({}, {}), until=(CENTERS, 1)).play()
        name, log = self.problem.algorithm.name, self.log
        centers = run.of(CENTERS)
        if log.distances and not run.measures:
            raise InputError("loop.error.no_distances", name=name)
        for i, table in enumerate(log.distances):
            if (n := table.shape[1]) != (k := len(centers[0].ours)):
                raise InputError("loop.error.count", place=f"distances[{i}]", n=n, k=k)
        if log.labels and not run.of(LABELS):
            raise InputError("loop.error.no_rounds", name=name)
        if log.centers and len(centers) < 1 + (not self.loop.places):
            raise InputError("loop.error.no_rounds", name=name)
        for i, theirs in enumerate(log.centers):
            if len(theirs) != (k := len(centers[0].ours)):
                raise InputError("loop.error.count", place=f"centers[{i}]", n=len(theirs), k=k)
        return run

    def _readings(self) -> Iterator[Reading]:
        """The ways in which honest loops are recorded, the plainest first."""
        log = self.log
        if not log.centers and not log.labels:
            yield Reading({}, {})
            return
        opening = self._opening
        for renumber, carried in itertools.product((False, True), (True, False)):
            if not carried and not log.rounding:
                continue
            for first in (0, 1) if log.centers and not opening.open else (0,):
                order = self._order(first) if renumber else None
                rows = slice(None) if order is None else np.argsort(order)
                centers = {i: entry[rows] for i, entry in enumerate(log.centers, first)}
                for labels in self._labellings(renumber, order):
                    trusted = opening.open and not log.centers
                    for distances in self._measurings(renumber, order):
                        yield Reading(centers, labels, carried, renumber, trusted, distances)

    def _measurings(self, renumber: bool, order: Ints | None) -> Iterator[dict[int, Floats]]:
        """A loop may record its distances before the centres' move, or after it."""
        tables = self.log.distances
        if tables and renumber and not self.log.centers:
            k, ours = tables[0].shape[1], self._opening.of(LABELS)[0].ours
            way = matched(tables[0].argmin(axis=1), ours, range(1, k + 1))
            spare = (j for j in range(1, k + 1) if j not in way.values())
            order = np.array([way.get(j) or next(spare) for j in range(k)])
        if order is not None:
            tables = [table[:, np.argsort(order)] for table in tables]
        for first in (1, 2) if tables else (1,):
            yield dict(enumerate(tables, first))

    def _order(self, first: int) -> Ints | None:
        """Which of our centres each of theirs is, if they list the same ones in another order."""
        own = self._opening.of(CENTERS)[first:]
        if not self.log.centers or not own or self._opening.open:
            return None
        return _paired(self.log.centers[0], own[0].ours)

    def _labellings(self, renumber: bool, order: Ints | None) -> Iterator[dict[int, Ints]]:
        labels = self.log.labels
        if not labels:
            yield {}
            return
        ours = self._opening.of(LABELS)[0].ours
        k = max([int(ours.max()), *(len(e.ours) for e in self._opening.of(CENTERS))])
        # A loop may record its labels before it has any, or only after the centres' move.
        blank = len(labels) > 1 and not np.ptp(labels[0])
        early = blank or (self._opening.open and bool(self.log.centers) and len(labels) > 1)
        low = min(int(entry.min()) for entry in labels[blank:])
        numbers = range(1, k + 1) if order is None else (order + 1).tolist()
        ways = [dict(enumerate(numbers, base)) for base in ((1, 0) if low > 0 else (0,))]
        if renumber and not self.log.centers:
            ways = [matched(labels[blank], ours, range(1, k + 1))]
        for way in ways:
            way = {name: number for name, number in way.items() if 0 < number <= k}
            entries = [renamed(entry, way) for entry in labels]
            if self._opening.open and not self.log.centers and not entries[blank].all():
                continue
            for first in (1, 2, 0) if early else (1, 2):
                yield {t: entry for t, entry in enumerate(entries, first) if t}

    def _likeliest(self, tried: Sequence[Following]) -> Following:
        """The reading that holds longest. Of those that hold as long, one that has a cause."""
        if not tried:
            raise InputError("loop.error.open")
        if not tried[-1].departure:
            return tried[-1]
        tried = [run for run in tried if not _skips_in_vain(run)]
        plain = [run for run in tried if not run.reading.renumbered] or tried
        for runs in plain, tried:
            most = max(run.agreed for run in runs)
            best = [run for run in runs if run.agreed == most]
            for run in best if runs is plain or best[0] not in plain else ():
                if found := self._causes(run):
                    self.causes = found
                    return run
        # A first entry that is no choice of points is a wrong move, rather than a wrong start.
        return min(best, key=lambda run: run.entries[-1].round == 0)

    @cached_property
    def _starts_elsewhere(self) -> bool:
        first, log = self.log.centers[:1], self.log
        return any(all((abs(log.x - c) <= log.noise).all(axis=1).any() for c in e) for e in first)

    def _causes(self, run: Following) -> list[str]:
        """A slip is named only if it gives the whole of the learner's table."""
        assert run.departure
        kind, t, ours, theirs, wrong, _ = run.departure
        if kind == CENTERS:
            for cause, change in ("integers", np.trunc), ("floored", np.floor), ("whole", np.round):
                if any(np.array_equal(theirs, change(ours + e)) for e in (0, 1e-9, -1e-9)):
                    return [cause]
            if not t:
                return ["other_start"] * self._starts_elsewhere
            if self._emptied(run, t, wrong):
                return ["empty" if np.isnan(theirs[wrong]).all() else "empty_moved"]
        return causes(run, self.loop)

    def _emptied(self, run: Following, t: int, wrong: Any) -> bool:
        labels = [entry.ours for entry in run.of(LABELS) if entry.round == t and not run.soft]
        return bool(labels) and not np.isin(np.flatnonzero(wrong) + 1, labels[0]).any()

    def _aliased(self, departure: Entry) -> bool:
        """Entries that are one array, or all alike and right for a later round."""
        departure = departure.shown
        kind = departure.kind
        if kind == DISTANCES:
            return kind in self.log.shared
        entries = getattr(self.log, kind)
        # The start is often copied, though the entries after it are not.
        alike = len(entries) > 1 and all(np.array_equal(e, entries[-1]) for e in entries[1:])
        if not alike or departure.theirs is None or not np.array_equal(*entries[-2:]):
            return False
        later = (e.ours for e in self.run.of(kind) if e.round > departure.round)
        same = partial(self._same, kind, departure.theirs)
        return any(map(same, later)) or (kind in self.log.shared and not self.causes)

    def _same(self, kind: str, theirs: Any, ours: Any) -> bool:
        return not (self.run.apart(theirs, ours) if kind == CENTERS else theirs != ours).any()

    @property
    def labels(self) -> Ints:
        """Each point's cluster at the end of the right run."""
        event = self.run.clusters
        if event is None:
            raise InputError("error.no_labels", name=self.problem.algorithm.name)
        return labels_of(zip(event.facts["numbers"], event.value, strict=True), len(self.log.x))

    @property
    def centers(self) -> Floats | None:
        moved = self.run.of(CENTERS)
        return moved[-1].ours if moved else self.run.result.get("centers")

    @cached_property
    def reached(self) -> int:
        """The last round that the log tells of."""
        return max((e.round for e in self.run.entries if e.theirs is not None), default=0)

    @cached_property
    def short(self) -> bool:
        """Whether the log ends while points have yet to change clusters or, if soft, shares."""
        entries = self.run.entries
        given = [i for i, entry in enumerate(entries) if entry.theirs is not None]
        if not given or not any(
            e.kind == CENTERS or self.loop.places for e in entries[given[-1] + 1 :]
        ):
            return False
        if self.run.soft and self.log.centers:
            return True
        labels = (e.ours for e in entries[given[-1] :] if e.kind == LABELS)
        return not np.array_equal(next(labels, self.labels), self.labels)

    def _unfinished(self) -> Entry | None:
        path = [entry.ours for entry in self.run.of(CENTERS) if entry.round >= self.reached]
        if not self.short or (len(path) > 1 and self._at_rest(*path[:2])):
            return None
        self.causes = ["unfinished"]
        return Entry(CENTERS if self.log.centers else LABELS, self.reached + 1, None)

    def _at_rest(self, old: Floats, new: Floats) -> bool:
        return bool(np.abs(new - old).max() <= _AT_REST * self.log.spread.max())

    @property
    def ending(self) -> list[Entry]:
        """What was given for the end alone, in our numbering."""
        found, log = [], self.log
        if log.last_labels is not None:
            theirs = renamed(log.last_labels, matched(log.last_labels, labels := self.labels))
            found.append(Entry(LABELS, -1, labels, theirs, theirs != labels))
        if (centers := log.last_centers) is not None:
            if self.centers is None:
                raise InputError("loop.error.no_centers", name=self.problem.algorithm.name)
            if len(centers) != (k := len(ours := np.asarray(self.centers))):
                raise InputError("loop.error.count", place="centers", n=len(centers), k=k)
            centers = centers[np.argsort(_paired(centers, ours))]
            slack = 10 * _AT_REST * log.spread.max() if self.run.soft else 0
            found.append(Entry(CENTERS, -1, ours, centers, self.run.apart(centers, ours, slack)))
        return found

    def _wrong_end(self) -> Entry | None:
        entry = next((e for e in self.ending if e.wrong is not None and e.wrong.any()), None)
        if entry is None:
            return None
        path = {e.round: e.ours for e in self.run.of(CENTERS)}
        for earlier in self.run.of(entry.kind):
            t, theirs = earlier.round, entry.theirs
            if entry.kind == LABELS:
                theirs = renamed(theirs, matched(theirs, earlier.ours))
            if t and self._same(entry.kind, theirs, earlier.ours):
                if t + 1 in path and self._at_rest(path[t], path[t + 1]):
                    self.short = True
                    return None
                self.causes = ["stopped_early"]
        return entry


def _skips_in_vain(run: Following) -> bool:
    """Whether a list was taken to begin in round 2, and not even its first entry fits."""
    entry, lists = run.departure, (run.reading.labels, run.reading.distances)
    if entry is None or entry[:2] not in ((LABELS, 2), (CENTERS, 1), (LABELS, 1)):
        return False
    if entry.round == 1:
        return bool(lists[1]) and 1 not in lists[1]
    return 1 not in lists[entry.shown.kind == DISTANCES]


def _paired(theirs: Floats, ours: Floats) -> Ints:
    """For each of their centres, one of ours: the nearest pairs first."""
    gaps = np.nan_to_num(Metric().between(theirs, ours), nan=1e300, posinf=1e300)
    order = np.zeros(len(ours), dtype=np.int64)
    for _ in order:
        i, j = np.unravel_index(gaps.argmin(), gaps.shape)
        order[i], gaps[i], gaps[:, j] = j, np.inf, np.inf
    return order
