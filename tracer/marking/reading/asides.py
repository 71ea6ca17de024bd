"""What may be said in passing. It is checked, but no table asks for it, so it earns no mark."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from tracer.core.events import Event, Role, Shape
from tracer.core.paper import Floats
from tracer.marking.observer import COUNT, MOVED, SIZE, STAGE
from tracer.marking.reading.facts import CLUSTER, OPTION, POINT, TALLY, Fact, Key, Partition, Points
from tracer.marking.reading.names import folded
from tracer.marking.reading.vocabulary import Vocabulary

Run = Sequence[Event]


def asides(words: Vocabulary, run: Run, partitions: Sequence[Partition]) -> Iterator[Fact]:
    yield from _given(words)
    yield from _counts(words, run, partitions)
    yield from _changes(run)
    yield from _chosen(words, run, partitions)
    yield from _boundaries(run)
    yield from _least(run) if words.problem.data.small else ()
    yield from _means(words, run) if words.problem.data.small else ()
    for partition in partitions if words.problem.data.small else ():
        yield from _shares(words, run, partition)


def _given(words: Vocabulary) -> Iterator[Fact]:
    """The options and the data."""
    problem, data = words.problem, words.problem.data
    options = (problem.options.get(name) for name in (*problem.given, "k"))
    for value in {0, 1, *(own for own in options if isinstance(own, int | float))}:
        yield Fact(OPTION, Shape.NUMBER, float(value))
    for point in range(data.n if data.small and data.matrix is None else 0):
        key = Key("point", frozenset([frozenset([point])]), 2)
        yield Fact(OPTION, Shape.VECTOR, (*data.values[point].tolist(),), keys=(key,))


def _counts(words: Vocabulary, run: Run, partitions: Sequence[Partition]) -> Iterator[Fact]:
    """`six points`, `three centres`, `two swaps` or `two outliers`."""
    n = words.problem.data.n
    placed = {e.name: len(e.value) for e in run if e.shape == Shape.VECTOR and e.axes}
    ends = [len(own.clusters) for own in partitions if own.final]
    counts = [(count, [SIZE, *placed]) for count in {n, *placed.values(), *[2] * bool(words.pairs)}]
    for pair in words.pairs:
        counts += [
            (own, [pair.name]) for own in {len(words.events[pair.name]), *(n - k for k in ends)}
        ]
    sets = (e for e in run if e.shape == Shape.MEMBERS and not e.axes and "point" not in e.at)
    counts += [(len(event.value), [event.name]) for event in sets]
    yield from (Fact(TALLY, Shape.COUNT, count, kin=frozenset(names)) for count, names in counts)
    if STAGE in words.events:  # before the first step
        yield from (Fact(COUNT, Shape.COUNT, count, time=0) for count in (1, n))
        heights = (e for e in run if e.shape == Shape.NUMBER and e.at == {"step": 1} and not e.axes)
        yield from (Fact(event.name, Shape.NUMBER, 0.0, time=0) for event in heights)
    if COUNT not in words.events:
        yield from (Fact(COUNT, Shape.COUNT, count) for count in ends)


def _changes(run: Run) -> Iterator[Fact]:
    """Of a cost, from one round to the next."""
    costs = (e for e in run if e.shape == Shape.NUMBER and not e.axes and [*e.at] == ["round"])
    last: dict[str, float] = {}
    for event in (event for event in costs if event.role != Role.STOP):
        if event.name in last:
            change, time = float(event.value - last[event.name]), int(str(event.at["round"]))
            kin = frozenset([event.name])
            yield Fact(
                "change", Shape.NUMBER, change, kin=kin, time=time, others=(-change,), change=change
            )
        last[event.name] = event.value


def _chosen(words: Vocabulary, run: Run, partitions: Sequence[Partition]) -> Iterator[Fact]:
    """The points chosen so far in a step, such as a splinter group, and those that they leave."""
    choices = [e for e in run if e.shape == Shape.POINT and not e.axes and "step" in e.at]
    sets = (e for e in run if e.shape == Shape.GROUPS and "step" in e.at and e.name != STAGE)
    kin = frozenset(event.name for event in choices)
    whole = kin | {event.name for event in sets}
    for step, own in itertools.groupby(choices, key=lambda event: event.at["step"]):
        chosen: Points = frozenset()
        before = (p.clusters.values() for p in partitions if p.time == int(str(step)) - 1)
        clusters = list(next(before, [frozenset(range(words.problem.data.n))]))
        for event in own:
            chosen |= {int(event.value)}
            left = min((own for own in clusters if chosen < own), key=len, default=chosen) - chosen
            for points, names in ((chosen, kin), (left, kin), (chosen | left, whole)):
                if points:
                    yield Fact(TALLY, Shape.MEMBERS, points, kin=names, time=int(str(step)))


def _boundaries(run: Run) -> Iterator[Fact]:
    """Between centres on a line."""
    for event in (e for e in run if e.shape == Shape.VECTOR and np.shape(e.value)[1:] == (1,)):
        ends = np.sort(np.ravel(event.value))
        for middle in ((ends[1:] + ends[:-1]) / 2).tolist():
            yield Fact("boundary", Shape.NUMBER, middle)


def _least(run: Run) -> Iterator[Fact]:
    """Each point's distance to its nearest centre, and the cost of the best swap."""
    matrix = next((e.value for e in run if e.name.endswith("distance") and not e.at), None)
    for event in (e for e in run if [*e.at] == ["round"]):
        time, parts = int(str(event.at["round"])), [axis.name for axis in event.axes]
        costs = (e.name for e in run if e.at == event.at and e.numeric and not e.axes)
        kin, nearest = frozenset(["distance", *costs]), []
        if parts == ["point", "center"] and event.numeric:
            nearest = np.min(event.value, axis=1).tolist()
        elif len(parts) == 2 and event.numeric:
            least = float(np.nanmin(event.value))
            yield Fact("least", Shape.NUMBER, least, kin=frozenset([event.name]), time=time)
        elif event.shape == Shape.MEMBERS and event.name != MOVED and not parts:
            lower = np.tril(matrix) if matrix is not None else None
            nearest = [] if lower is None else np.fmax(lower, lower.T)[event.value].min(axis=0)
        for point, value in enumerate(nearest):
            keys = (Key("point", frozenset([frozenset([point])]), POINT),)
            yield Fact(
                "least", Shape.NUMBER, value, None, keys, kin=kin, time=time, others=(value**2,)
            )


def _means(words: Vocabulary, run: Run) -> Iterator[Fact]:
    """Of a value that each point has, over each of the clusters that the data give."""
    each = (e for e in run if e.shape == Shape.NUMBER and [a.name for a in e.axes] == ["point"])
    for event, labels in itertools.product(each, words.problem.data.others.values()):
        for label in set(labels) if len(event.value) == len(labels) else ():
            mean = float(np.mean(event.value[np.array(labels) == label]))
            keys = (Key("cluster", frozenset([folded(label)]), 4),)
            yield Fact("mean", Shape.NUMBER, mean, keys=keys, kin=frozenset([event.name]))


def _shares(words: Vocabulary, run: Run, partition: Partition) -> Iterator[Fact]:
    """Each cluster's share of a cost that is a sum of distances, to a member or to the median."""
    matrix = next((e.value for e in run if e.name.endswith("distance") and not e.at), None)
    values = words.problem.data.values
    shares = {j: _share(sorted(own), matrix, values) for j, own in partition.clusters.items()}
    costs = (e for e in run if e.name.endswith("cost") and not e.axes)
    kin = frozenset(e.name for e in costs if np.isclose(e.value, sum(shares.values())))
    for number, own in partition.clusters.items() if kin else ():
        keys = (Key("cluster", frozenset([own, str(number)]), CLUSTER),)
        about, time = frozenset(frozenset([point]) for point in own), partition.time
        yield Fact(
            "share", Shape.NUMBER, shares[number], None, keys, about, kin, time, partition.final
        )


def _share(points: list[int], matrix: Floats | None, values: Floats) -> float:
    if matrix is None:
        return float(np.abs(values[points] - np.median(values[points], axis=0)).sum())
    lower = np.tril(matrix[np.ix_(points, points)])
    return float(np.fmax(lower, lower.T).sum(axis=1).min())
