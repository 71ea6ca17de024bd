"""The sweep of DBSCAN's parameters: what makes a good exercise."""

from collections.abc import Iterator

import numpy as np

from tracer.core.paper import Ints
from tracer.problem.declaration import Options
from tracer.recipes.density import usual_radius
from tracer.recipes.recipe import Recipe, Setting, Teaching, Trial, from_rim


def _grid_of_options(setting: Setting) -> Options:
    """Small counts are much alike, so it takes twelve runs for classmates' answers to differ."""
    dice, radius = setting.dice, usual_radius(setting)
    factors = (dice.between(*span) / 100 for span in ((45, 75), (80, 110), (115, 145), (150, 220)))
    return {"eps": [float(f"{radius * factor:.2g}") for factor in factors], "min-pts": [2, 3, 4]}


def _from_rims(run: Trial) -> Iterator[float]:
    for eps in run.options["eps"]:
        yield from from_rim(run.pairs, eps)


def _grid(run: Trial, name: str) -> Ints:
    """A row for each MinPts, and a column for each eps."""
    return np.reshape(run.values(name), (-1, len(run.options["eps"])))


def _little_change(run: Trial) -> int:
    """Many runs end differently, and some run finds several clusters."""
    clusters, noise = run.values("cluster_count"), run.values("noise_count")
    wanted = min(len(clusters), len(run.names) - 3, 5) + len(clusters) // 8
    return int(max(wanted - len({*zip(clusters, noise, strict=True)}), 0) + (max(clusters) < 2))


def _never_fewer(run: Trial) -> bool:
    return not (np.diff(_grid(run, "cluster_count"), axis=1) < 0).any()


RECIPE = Recipe(
    points=9,
    homes=(0, 1, 2, 0, 1, 0, 3),
    drawn=_grid_of_options,
    unseen_work=80,
    leads=_from_rims,
    dull=_little_change,
    teaching={"clusters-merge": Teaching(_never_fewer)},
)
