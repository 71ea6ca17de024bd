"""Entropy: what makes a good exercise."""

from collections.abc import Sequence

from tracer.problem.declaration import Options
from tracer.recipes.drawing import Layout, Row
from tracer.recipes.recipe import Recipe, Teaching, Trial, WordColumns

_CLASSES = "ABCDEFGH"


def _classes(rows: Sequence[Row], options: Options) -> WordColumns:
    return {options["labels"]: [_CLASSES[row[0]] for row in rows]}


def _few_terms(run: Trial) -> int:
    """Classes of one size have one term, so several sizes differ."""
    return max(len(run.names) // 5 - len(set(run.values("count")[0])), 0)


def _no_dominant_class(run: Trial) -> float:
    return float(max(0.6 - run.values("share")[0].max(), 0))


RECIPE = Recipe(
    points=20,
    options={"labels": "class"},
    layout=lambda usual: Layout(1, 0, len(_CLASSES) - 1, 0),
    homes=(0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 0, 3, 7),
    written=_classes,
    twins=True,
    dull=_few_terms,
    teaching={"dominant-class": Teaching(_no_dominant_class)},
)
