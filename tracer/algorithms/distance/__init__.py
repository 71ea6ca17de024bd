import re
from typing import Any

import numpy as np

from tracer import reading
from tracer.algorithms.distance.steps import Ends, distance
from tracer.core import parsing
from tracer.core.data import Data
from tracer.core.errors import InputError
from tracer.core.paper import Floats, minus
from tracer.measures.metrics import ANGULAR, BINARY, METRICS, Metric
from tracer.problem import checks
from tracer.problem.declaration import Algorithm, Options, Unasked
from tracer.problem.options import Option, choice, is_list, names, one_of, reads

MOST_WORKED = 66  # every pair of 12 points
_RIVALS = tuple(name for name in METRICS if name != "minkowski")


@reads("pairs", "str | Iterable[str | Iterable[str | int]]")
def _pairs(given: Any) -> list[list[str]]:
    if is_list(given):
        return [names(pair) for pair in given]
    return [names(pair) for pair in re.split("[;；]", str(given)) if pair.strip()]


def _worked(data: Data, asked: list[list[str]] | None) -> list[Ends]:
    """The pairs asked for; or else all, row by row of the matrix, or of many the first ten."""
    if not asked:
        return [(j, i) for i in range(data.n if data.n <= 12 else 5) for j in range(i)]
    pairs: dict[frozenset[int], Ends] = {}
    for pair in asked:
        points = checks.points_named(data, pair, "pairs")
        if len(points) != 2:
            raise InputError("distance.error.not_pair", text=parsing.brief(",".join(pair)))
        pairs.setdefault(frozenset(points), (points[0], points[1]))
    if len(pairs) > MOST_WORKED:
        raise InputError("distance.error.many_pairs", most=MOST_WORKED)
    return list(pairs.values())


def _given(data: Data, d: Floats, options: Options) -> Floats:
    """Unless it is to be audited, the matrix must be one that any algorithm would take."""
    sound = np.array_equal(d, d.T) and d.min() >= 0 and not d.diagonal().any()
    if sound or options["axioms"] == "check":
        return d
    values = minus(1, d) if options["similarity"] else d
    rows = [["", *data.names], *([n, *r] for n, r in zip(data.names, values.tolist(), strict=True))]
    how = {"matrix": True, "similarity": options["similarity"]}
    try:
        return np.asarray(
            reading.select(reading.read(rows, how, "distances"), how, "distances").matrix
        )
    except InputError as cause:
        raise InputError("distance.error.unsound", cause=cause) from None


def _arguments(data: Data, options: Options) -> Options:
    metric, versus = options["metric"], options["versus"]
    if data.matrix is not None:
        for name in ("versus", "pairs"):
            if options[name]:
                raise InputError("error.needs_coordinates", option=name)
        return {"given": _given(data, data.matrix, options), "rival": None, "worked": []}
    if options["axioms"] == "check":
        raise InputError("distance.error.needs_matrix")
    if options["similarity"] and metric not in (*ANGULAR, *BINARY):
        raise InputError("distance.error.no_similarity", metric=metric)
    if data.words and versus not in (None, "hamming", metric):
        raise InputError(
            "distance.error.words", metric=versus, column=parsing.brief(next(iter(data.words)))
        )
    wanted = versus and (versus != metric or options["weights"])
    rival = Metric.on(data, versus, deviation=options["deviation"]) if wanted else None
    return {"given": None, "rival": rival, "worked": _worked(data, options["pairs"])}


ALGORITHM = Algorithm(
    name="distance",
    steps=distance,
    stages=("prepare", "pair", "matrix", "axioms"),
    optional_stages=True,
    example="height-weight",
    family="measuring",
    rubric={"distance": 100, "gaps power_sum": Unasked(50)},
    own=(
        Option("versus", one_of(*_RIVALS)),
        Option("pairs", _pairs),
        choice("axioms", "require", "check"),
    ),
    arguments=_arguments,
    needs="audit",
    clusters=False,
    most_points=3000,
    detail_up_to=(6, 15),
    caption=("p",),
    topics=("metrics",),
)
