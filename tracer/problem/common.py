"""The options that algorithms share."""

from dataclasses import replace

from tracer.locales import LANGUAGES
from tracer.problem.options import (
    Option,
    choice,
    classes,
    column,
    columns,
    file,
    flag,
    number,
    numbers,
    one_of,
    shares,
    size,
    span,
    spans,
    table,
    text,
    whole,
)
from tracer.problem.style import style
from tracer.reading.limits import MAX_ROWS

MAX_CLUSTERS = 1000
MOST_ROUNDS = 10_000

OPTIONAL_K = Option("k", whole(1, MAX_CLUSTERS), elsewhere=("n_clusters", "n_components"))
K = replace(OPTIONAL_K, required=True)
MIN_PTS = Option("min-pts", whole(), required=True, elsewhere=("min_samples",))
MAX_ROUNDS = Option("max-rounds", whole(1, MOST_ROUNDS), 300, elsewhere=("max_iter", "maxiter"))
CORE = choice("core", "at-least", "more-than", convention=True)  # DBSCAN's rule for MinPts
DENSITY = Option("density", number(0, 10**9), required=True)  # of a grid's cell

READING = (
    Option("matrix", flag),
    Option("similarity", flag),
    Option("columns", columns),
    Option("truth", classes, elsewhere=("labels_true", "y_true", "y")),
    Option("encoding", text),
    Option("sheet", text),
    Option("decimal", one_of("point", "comma")),
    choice("missing", "refuse", "drop"),
    Option("points", whole(2, MAX_ROWS)),
    Option("spread", number(0, 1000)),
    Option("blobs", whole(1, MAX_CLUSTERS)),
)
SHAPING = ("points", "spread", "blobs")  # a generated data set
# These only say how to get the table, so a problem that holds its table is stored without them.
FETCHING = ("encoding", "sheet", "decimal", *SHAPING, "predict")

MEASURING = (Option("p", number(1, 100)), Option("weights", numbers(0), elsewhere=("w",)))

PREPARING = (
    Option("transpose", flag),
    Option("standardize", flag),
    choice("deviation", "sample", "population", convention=True),
    Option("pca", whole(1)),
)

FORECASTING = (Option("predict", table), Option("target", column))

WORKING = (
    Option("seed", whole(0, 2**32 - 1), 0, elsewhere=("random_state",)),
    Option("digits", whole(0, 12)),
    choice("carry", "exact", "rounded"),
)

LANG = choice("lang", *LANGUAGES)
DETAILS = ("cell", "step", "round")

# None of these changes a result.
SHOWING = (
    LANG,
    Option("detail", one_of(*DETAILS)),
    Option("axes", columns),
    choice("group-names", "numbers", "letters"),
    choice("center-names", "numbers", "primes"),
    Option("center-rows", flag, True),
    Option("title", text),
    Option("rounds", span(0)),
    Option("steps", spans),
    Option("size", size),
    Option("fps", whole(1, 60)),
    Option("pace", number(0.1, 20), 1.0),
    choice("theme", "light", "dark", "print"),
    choice("show", "both", "figure", "table"),
    Option("pseudocode", flag),
    Option("plot", text),
    Option("bare", flag),
    Option("template", file),
    Option("style", style),
    Option("rubric", shares),
)

SHOWING_BY_NAME = {option.name: option for option in SHOWING}
# An algorithm's own options always take a value, so a command line can be split without it.
FLAGS = frozenset(o.name for o in (*READING, *PREPARING, *SHOWING) if o.kind is flag)
