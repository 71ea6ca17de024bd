"""A problem's steps from first to last, and the plain run that records them."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from tracer import reading
from tracer.core import paper
from tracer.core.data import NOISE, Data, clusters_of, labels_of
from tracer.core.events import (
    Event,
    Outcome,
    Role,
    Shape,
    Steps,
    T,
    drive,
    own_value,
    played,
    relay,
    shown,
)
from tracer.core.paper import Ints
from tracer.measures.degeneracy import degeneracies
from tracer.problem.problem import Problem, pythonic, started


@dataclass(frozen=True, eq=False)
class Record:
    """All that a run leaves. Pages are made from this alone."""

    problem: Problem
    events: list[Event]
    result: Mapping[str, Any]

    @cached_property
    def labels(self) -> Ints:
        """Each point's cluster in the end."""
        final = next(e for e in self.events if e.name == "clusters" and not e.part)
        clusters = zip(final.facts["numbers"], final.value, strict=True)
        return labels_of(clusters, self.problem.data.n)

    @cached_property
    def rounded(self) -> frozenset[float] | None:
        """Under `--carry rounded`, every value that the run went on with in place of another.

        The events hold those values alone, so finding them takes another run.
        """
        if self.problem.options["carry"] != "rounded":
            return None
        carry, made = _rounding(self.problem), set[float]()

        def answer(event: Event) -> Any:
            value = carry(event)
            if event.numeric and event.keep:
                made.update(np.extract(~paper.equal(value, event.value), value).tolist())
            return value

        drive(steps(self.problem), answer)
        return frozenset(x for x in made if math.isfinite(x))

    def data_of(self, part: str) -> Data:
        """The data as that part of the run was given them."""
        data = self.problem.data
        for event in self.events:
            if event.part == part:
                break
            if event.name == "prepared":
                values = np.asarray(event.value, dtype=float)
                data = replace(data, values=values, columns=tuple(event.facts["columns"]))
        return data


def steps(problem: Problem) -> Steps[dict[str, Any]]:
    """Preparation, the algorithm and what follows it. Returns the result."""
    data, algorithm = problem.data, problem.algorithm
    for part in problem.before:
        data = yield from _part(part.name, part.steps, data, pythonic(problem.options))
        event = shown("prepared", {"by": part.name}, data.values, columns=data.columns)
        event.part = part.name
        yield event
    arguments = problem.arguments(data)
    outcome: Outcome = yield from started(algorithm.steps, data, arguments)
    result = dict(outcome.result)
    if (labels := outcome.labels) is not None:
        clusters, noise = clusters_of(labels), np.flatnonzero(labels == NOISE)
        numbers = [int(labels[members[0]]) for members in clusters]
        yield Event("clusters", {}, clusters, Shape.GROUPS, facts={"numbers": numbers})
        yield Event("noise", {}, noise, Shape.MEMBERS, _noise_role(problem))
        named = {"clusters": [data.named(c) for c in clusters], "noise": data.named(noise)}
        kinds = degeneracies(data.values, arguments["metric"], labels, arguments, result)
        result = named | result | ({"degenerate": kinds} if kinds else {})
    new = problem.to_predict and reading.select_like(problem.to_predict, problem.data)
    for part in problem.after:
        more = arguments | {"outcome": outcome, "new": new}
        result |= yield from _part(part.name, part.steps, data, more)
    return result


def _noise_role(problem: Problem) -> Role:
    return Role.ANSWER if problem.algorithm.noise else Role.SHOWN


def _part(
    name: str, generator: Callable[..., Steps[T]], data: Data, offered: Mapping[str, Any]
) -> Steps[T]:
    def signed(event: Event) -> Steps[Any]:
        event.part = name
        return (yield event)

    return relay(started(generator, data, offered), signed)


def record(problem: Problem, pulse: Callable[[], None] = lambda: None) -> Record:
    """`pulse` is called at each event, and may raise to stop the run."""
    events: list[Event] = []
    carry = carrying(problem)

    def answer(event: Event) -> Any:
        pulse()
        value = carry(event)
        if event.keep:
            # Marking's closures would hold on to every temporary of the run.
            event.slips = None
            if event.legal is not None and event.shape != Shape.WORD:
                event.legal = None
            events.append(event if value is event.value else replace(event, value=value))
        return value

    return Record(problem, events, drive(steps(problem), answer))


def carrying(problem: Problem) -> Callable[[Event], Any]:
    """What a run goes on with after each event, as `--carry` asks."""
    return _rounding(problem) if problem.options["carry"] == "rounded" else own_value


def _rounding(problem: Problem) -> Callable[[Event], Any]:
    """Numbers go on as shown, but a rounded value never decides against the exact one."""
    # The exact run keeps in step with the rounded one.
    decisions = (e for e in played(steps(problem)) if not e.numeric and e.role != Role.SHOWN)

    def carry(event: Event) -> Any:
        if event.role == Role.SHOWN:
            return event.value
        if event.numeric:
            exact = event.role == Role.FREE
            return event.value if exact else paper.rounded(event.value, problem.digits)
        decided = next(decisions, event)
        if decided.id() != event.id():
            return event.value
        # Rounded data may fill other cells of a grid. The runs then part, and end as they will.
        if decided.axes != event.axes or event.name == "clusters":
            decisions.close()
            return event.value
        event.ties = decided.ties
        return decided.value

    return carry
