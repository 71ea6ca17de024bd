"""A run's results as events, so that `cost 12` or `centres (1, 2) (8, 9)` can be marked."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tracer.core.data import Data
from tracer.core.events import Axis, Event, Role, Shape, Steps, drive
from tracer.marking.observer import SEEN, Observer
from tracer.problem.problem import Problem
from tracer.trace.run import steps

PREFIX = "result."


def with_results(problem: Problem, names: Collection[str]) -> Steps[dict[str, Any]]:
    """The problem's steps, and then an event for each result among the names."""
    wanted = [name.removeprefix(PREFIX) for name in names if name.startswith(PREFIX)]
    watched = {name for name in names if name.startswith(SEEN)}
    if not (wanted or watched):
        return (yield from steps(problem))
    run, value, observer = steps(problem), None, Observer(problem, watched)
    latest: dict[str, tuple[Event, Any]] = {}
    while True:
        try:
            event = run.send(value)
        except StopIteration as stop:
            result: dict[str, Any] = stop.value
            break
        value = yield event
        for seen in observer.seen(event, value) if watched else ():
            if seen.name in watched:
                yield seen
        if event.numeric and event.role == Role.ANSWER:
            latest[event.name] = event, value
    found = result_events(result, problem.data)
    for key in wanted:
        if key in found:
            yield _sourced(found[key], latest.values())
    return result


def everything(problem: Problem, sent: Mapping[str, Any]) -> list[Event]:
    """All that may be said of a run, which goes on with the values `sent`, by their tables' ids."""
    observer = Observer(problem)
    found: list[Event] = []
    names: set[str] = set()

    def note(event: Event) -> Any:
        value = sent.get(event.id(), event.value) if sent else event.value
        for own in (event, *observer.seen(event, value)):
            if own.keep or own.name not in names:  # of bulky working, one table is enough
                found.append(own if own.keep else replace(own, slips=None))
                names.add(own.name)
        return value

    results = result_events(drive(steps(problem), note), problem.data)
    # A list of whole numbers is one of points only if the result of that name is.
    sure = (e for e in found if not e.facts.get("unsure") or e.name.removeprefix(SEEN) in results)
    return [*sure, *results.values()]


def answerable(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.role != Role.SHOWN]


def _sourced(event: Event, latest: Iterable[tuple[Event, Any]]) -> Event:
    """A result that repeats a table takes over its headings and its usual mistakes."""
    for source, value in latest:
        if source.shape == event.shape and np.array_equal(value, event.value):
            facts = {"source": source}
            return replace(event, axes=source.axes, slips=source.slips, facts=facts)
    return event


def result_events(result: Mapping[str, Any], data: Data) -> dict[str, Event]:
    """Those results that are numbers, points or tables of them. Scores count one by one."""
    flat = dict(result)
    for value in result.values():
        if isinstance(value, Mapping) and not value.keys() <= data.index.keys():
            flat = dict(value) | flat
    events = {key: _event(PREFIX + str(key), value, data) for key, value in flat.items()}
    if rounds := events.get("rounds"):
        rounds.slips = lambda: [("last_round_uncounted", result["rounds"] - 1)]
    return {key: event for key, event in events.items() if event}


def _event(name: str, value: Any, data: Data) -> Event | None:
    keys: Sequence[Any] | None = None
    if isinstance(value, Mapping):
        keys, value = list(value), list(value.values())
    if isinstance(value, list) and keys is None and (named := _points(name, value, data)):
        return named
    try:
        array = np.array(value, dtype=float)
    except (TypeError, ValueError):
        return None
    if array.ndim == 0:
        return Event(name, {}, float(array))
    axis = Axis("item", range(1, len(array) + 1)) if keys is None else Axis("point", keys)
    shape = Shape.NUMBER if array.ndim == 1 else Shape.VECTOR
    return Event(name, {}, array, shape, axes=(axis,)) if array.ndim <= 2 else None


def _points(name: str, value: list[Any], data: Data) -> Event | None:
    def indices(names: Any) -> Any:
        known = isinstance(names, list) and all(
            isinstance(n, str) and n in data.index for n in names
        )
        return np.array([data.index[n] for n in names], dtype=int) if known else None

    counted = (Axis("item", range(1, len(value) + 1)),)
    if (points := indices(value)) is not None:
        if name == PREFIX + "order":
            return Event(name, {}, points, Shape.POINT, axes=counted)
        return Event(name, {}, np.sort(points), Shape.MEMBERS)
    sets = [indices(item) for item in value]
    if any(members is None for members in sets):
        return None
    return Event(name, {}, sets, Shape.MEMBERS, axes=counted)
