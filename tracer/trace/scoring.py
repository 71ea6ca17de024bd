"""Several runs scored on common ground, so that their indices can be held against each other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tracer.core.data import Data
from tracer.core.paper import Ints
from tracer.measures.indices.grouping import grouping
from tracer.measures.indices.verdict import Verdict
from tracer.measures.metrics import Metric
from tracer.measures.score import judged
from tracer.trace.run import Record


class Scored(NamedTuple):
    record: Record
    labels: Ints
    verdict: Verdict
    group: int  # runs of one group were scored on the same points with the same metric
    metric: str
    unprepared: bool  # scored on the data as given, since the group's runs prepare them otherwise


def scored_together(records: Sequence[Record]) -> list[Scored]:
    groups = [next(i for i, r in enumerate(records) if _alike(r, record)) for record in records]
    return [
        _scored(record, group, [r for r, i in zip(records, groups, strict=True) if i == group])
        for record, group in zip(records, groups, strict=True)
    ]


def _alike(a: Record, b: Record) -> bool:
    one, other = a.problem, b.problem
    if not _same(one.data, other.data):
        return False
    return one.dataset is other.dataset or one.dataset.stored() == other.dataset.stored()


def _same(a: Data, b: Data) -> bool:
    return a.columns == b.columns and np.array_equal(a.values, b.values)


def _scored(record: Record, group: int, rivals: Sequence[Record]) -> Scored:
    problem, data = record.problem, record.data_of("")
    unprepared = not all(_same(data, rival.data_of("")) for rival in rivals)
    data = problem.data if unprepared else data
    ways = {
        (r.problem.options.get("metric"), r.problem.options.get("p"), _weights(r)) for r in rivals
    }
    own = data.words or (len(ways) == 1 and not (unprepared and _weights(record)))
    metric = problem.metric(data) if own else Metric.on(data)
    labels = record.labels
    truth = problem.options["truth"]
    verdict = judged(data, metric, labels, grouping(data.others[truth]) if truth else None)
    return Scored(record, labels, verdict, group, metric.name, unprepared)


def _weights(record: Record) -> tuple[float, ...]:
    return tuple(record.problem.options.get("weights") or ())
