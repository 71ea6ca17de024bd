"""The search: draw a candidate, trace it, and nudge its points while that makes it no worse.

It is bounded by work counted in events, never by the clock, so every machine ends at the same
problem or the same refusal.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from tracer import loading
from tracer.classroom.request import ExerciseRequest
from tracer.core import paper
from tracer.core.errors import InputError
from tracer.core.events import Role
from tracer.problem.declaration import Options
from tracer.problem.stored import Statement
from tracer.reading.dataset import Dataset, default_headings
from tracer.recipes.drawing import Dice, Row, layout
from tracer.recipes.recipe import Setting, Trial
from tracer.trace.run import Record, record

MOST_WORK = 150_000
MARGIN = 0.03  # two values this far apart still differ when all the working has two decimals
_WORK_OF_A_RUN = 20
_PATIENCE = 12  # nudges for each point that may bring no gain, before a fresh draw
_FIRST_TRIES = 20

Faults = dict[str, float]


def point_set(run: Record) -> frozenset[Any]:
    """The same for two problems that differ only in the order of their points."""
    data = run.problem.data
    numbers = data.values if data.matrix is None else np.sort(data.matrix)
    rows = sorted(zip(map(tuple, numbers.tolist()), *data.others.values(), strict=True))
    return frozenset(enumerate(rows))


class Search:
    def __init__(self, request: ExerciseRequest, whose: str = "") -> None:
        self.request, self.recipe = request, request.recipe
        self.dice = Dice(f"{request.algorithm.name}/{request.seed}/{whose}")
        usual = layout(request.options.get("metric"), request.points, request.columns)
        self.layout = self.recipe.layout(usual)
        self.names = [f"P{i}" for i in range(1, request.points + 1)]
        digits = request.given.get("digits")
        self.margin = MARGIN if digits is None else max(MARGIN, 1.5 / 10**digits)
        self.work = self.refused = self.traced = 0

    def find(self, taken: Container[Any] = (), most_work: int = MOST_WORK) -> Trial:
        """A faultless problem whose `point_set` is not taken."""
        nearest: Faults = {"ties": np.inf}
        while self.work < most_work:
            for run, faults in self._descent(most_work):
                if not faults and point_set(run.record) not in taken:
                    return run
                nearest = min(nearest, faults or {"taken": 0}, key=_total)
        raise _unmet(self.request, max(nearest, key=nearest.__getitem__))

    def _descent(self, most_work: int) -> Iterator[tuple[Trial, Faults]]:
        request, dice = self.request, self.dice
        groups = request.options.get("k") or (2 if request.algorithm.clusters else request.points)
        turns = self.recipe.homes or range(groups)
        homes = dice.shuffled([turns[i % len(turns)] for i in range(request.points)])
        asked = request.options, request.rounds, request.teaching
        setting = Setting(dice, self.names, homes, self.layout, *asked)
        options = {**request.usual, **self.recipe.drawn(setting)}
        labels = self.recipe.labels(setting)
        rows = candidate = self.layout.rows(dice, homes)
        least, idle = np.inf, 0
        while least and idle < _PATIENCE * request.points and self.work < most_work:
            idle += 1
            judged = self._judged(candidate, labels, options)
            if judged and (total := _total(judged[1])) <= least:
                rows, least, idle = candidate, total, idle * (total == least)
                yield judged
            candidate = self.layout.nudged(dice, rows)

    def _judged(
        self, rows: Sequence[Row], labels: Mapping[str, Sequence[str]], options: Options
    ) -> tuple[Trial, Faults] | None:
        """Points may be refused, as a zero vector is. If all are, the options are to blame."""
        try:
            run = self._run(self._table(rows, labels), options, self.request.given)
        except InputError:
            self.refused += 1
            if not self.traced and self.refused >= _FIRST_TRIES:
                raise
            return None
        self.traced += 1
        if any(event.role == Role.FREE for event in run.record.events):
            raise InputError("exercise.error.chance")
        twins = 0 if self.recipe.twins else len(rows) - len(set(rows))
        faults = {"twins": twins} if twins else dict(self._faults(run))
        # Rounded, so that the last bits of a float never steer the search.
        size = {name: round(float(miss), 6) for name, miss in faults.items()}
        return run, {name: miss * (100 if twins else 1) for name, miss in size.items() if miss}

    def _table(self, rows: Sequence[Row], labels: Mapping[str, Sequence[str]]) -> Dataset:
        x = np.array(rows, dtype=float)
        if self.request.given.get("matrix"):  # Manhattan distances are whole, and a true metric
            return Dataset({"name": [*self.names]}, "name", np.abs(x[:, None] - x).sum(axis=2))
        columns: dict[str, Any] = dict(zip(default_headings(x.shape[1]), x.T, strict=True))
        if written := self.recipe.written:
            columns, labels = {}, written(rows, self.request.options)
        if clash := sorted(labels.keys() & {"name", *columns}):
            raise InputError("exercise.error.column_taken", column=clash[0])
        columns.update(labels)
        return Dataset({"name": [*self.names], **columns}, "name")

    def _run(self, table: Dataset, usual: Options, given: Options) -> Trial:
        self.work += _WORK_OF_A_RUN + self.recipe.unseen_work + table.n**2 // 20
        algorithm = self.request.algorithm
        if "k" in self.recipe.options and "k" not in algorithm.options:
            usual, given = ({n: v for n, v in o.items() if n != "k"} for o in (usual, given))
        traced = record(loading.problem(Statement(algorithm.name, table, usual), given))
        self.work += len(traced.events)
        return Trial(traced, partial(self._run, table, traced.problem.given))

    def _faults(self, run: Trial) -> Iterator[tuple[str, float]]:
        request, recipe = self.request, self.recipe
        yield from self._ties(run)
        yield "dull", recipe.dull(run)
        if recipe.rounds:
            (low, high), rounds = request.wanted_rounds, recipe.rounds(run)
            yield "rounds", 2 * max(low - rounds, rounds - high, 0)
        for name, point in recipe.teaching.items():
            if name in request.teaching:
                yield f"teach.{name}", point.miss(run)
            elif point.only_if_asked:
                yield f"avoid.{name}", not point.miss(run)

    def _ties(self, run: Trial) -> Iterator[tuple[str, float]]:
        leads = np.fromiter(self.recipe.leads(run), float)
        exact, close = int((leads < 1e-9).sum()), int(paper.less(leads, self.margin).sum())
        told = sum(len(e.ties) for e in run.record.events if e.name not in self.recipe.own_ties)
        wanted = {name: point.ties for name, point in self.request.teaching.items() if point.ties}
        yield "ties", max(max(exact, told) - sum(wanted.values()), 0) + close - exact
        for name in wanted:
            yield f"tie.{name}", not exact


def _total(faults: Faults) -> float:
    return round(sum(faults.values()), 6)


def _unmet(request: ExerciseRequest, fault: str) -> InputError:
    kind, _, point = fault.partition(".")
    low, high = request.wanted_rounds
    rounds = f"{low}" if low == high else f"{low}–{high}"
    key = {"tie": "teach", "twins": "taken"}.get(kind, kind)
    cause = InputError(f"exercise.unmet.{key}", point=point, rounds=rounds)
    return InputError(
        "exercise.error.unmet", name=request.algorithm.name, points=request.points, cause=cause
    )
