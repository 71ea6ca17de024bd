from tracer.algorithms.agnes.linkages import LINKAGES, SQUARING
from tracer.algorithms.agnes.steps import agnes
from tracer.core.data import Data
from tracer.core.errors import InputError
from tracer.problem import checks
from tracer.problem.declaration import Algorithm, Options, Unasked
from tracer.problem.options import Option, choice, number, whole


def _arguments(data: Data, options: Options) -> Options:
    linkage, metric, scale = options["linkage"], options["metric"], options["ward-scale"]
    checks.enough_distinct_points(data, options["k"])
    if linkage in SQUARING and metric not in ("euclidean", "sqeuclidean", "seuclidean"):
        raise InputError("agnes.error.not_euclidean", linkage=linkage, metric=metric)
    if linkage != "ward" and scale != "scipy":
        raise InputError("agnes.error.stray_scale", linkage=linkage)
    squares = linkage in SQUARING and (metric == "sqeuclidean" or scale != "scipy")
    return {"squares": squares, "factor": 0.5 if scale == "sse" else 1.0}


ALGORITHM = Algorithm(
    name="agnes",
    steps=agnes,
    stages=("start", "merge", "update", "cut"),
    example="supermarkets",
    family="hierarchical",
    rubric={"merge": 40, "height": 40, "clusters": 20, "distance linkage": Unasked(25)},
    own=(
        choice("linkage", *LINKAGES, convention=True, elsewhere=("method",)),
        Option("k", whole(), excludes=("height",), elsewhere=("n_clusters",)),
        Option("height", number(0), excludes=("k",), elsewhere=("distance_threshold",)),
        choice("ward-scale", "scipy", "squared", "sse", convention=True, scale=True),
    ),
    arguments=_arguments,
    most_points=10_000,
    detail_up_to=(6, 15),
    caption=("linkage", "k", "height"),
)
