"""The data sets that ship with Tracer.

iris.csv is R. A. Fisher's table ("The use of multiple measurements in taxonomic problems", 1936),
measured by Edgar Anderson, with the values that scikit-learn ships.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from tracer.core.paper import Floats, Ints
from tracer.reading.dataset import Column, Dataset, Options

GENERATED = ("blobs", "moons", "circles")
BUILT_IN = ("iris", *GENERATED)
POINTS = 300
BLOBS = 3
SPREAD = {"blobs": 0.5, "moons": 0.05, "circles": 0.04}
_BLOB_GAP = 4.0


def built_in(name: str, options: Options) -> Dataset:
    dataset = _iris() if name == "iris" else _generated(name, options)
    return replace(dataset, roles={str(dataset.truth): "class"})


def _iris() -> Dataset:
    lines = Path(__file__).with_name("iris.csv").read_text("utf-8").splitlines()
    *measures, species = zip(*(line.split(",") for line in lines), strict=True)
    columns: dict[str, Column] = {m[0]: np.array(m[1:], dtype=float) for m in measures}
    return Dataset({**columns, "species": list(species[1:])}, truth="species")


def _generated(name: str, options: Options) -> Dataset:
    n = options.get("points") or POINTS
    spread = SPREAD[name] if options.get("spread") is None else options["spread"]
    groups = (options.get("blobs") or BLOBS) if name == "blobs" else 2
    random = np.random.default_rng(options.get("seed") or 0)
    classes = np.arange(n) % groups
    # Evenly along each curve, so that no chance gap cuts it in two.
    along = (np.arange(n) // groups + 0.5) / np.bincount(classes)[classes]
    shape = {"blobs": _blobs, "moons": _moons, "circles": _circles}[name](classes, along)
    order = random.permutation(n)
    x, y = np.round(shape + random.normal(0, spread, (2, n)), 4)[:, order] + 0.0
    return Dataset({"x": x, "y": y, "class": (classes[order] + 1).astype(float)}, truth="class")


def _blobs(classes: Ints, along: Floats) -> Floats:
    """Centres on a lattice of triangles, so that neighbours are equally far apart."""
    row, column = np.divmod(classes, int(np.ceil(np.sqrt(classes.max() + 1))))
    x, y = column + row % 2 / 2, row * np.sqrt(3) / 2
    return np.asarray(_BLOB_GAP * (np.array([x, y]) + 0.5))


def _moons(classes: Ints, along: Floats) -> Floats:
    x, y = np.cos(np.pi * along), np.sin(np.pi * along)
    return np.where(classes == 0, [x, y], [1 - x, 0.5 - y])


def _circles(classes: Ints, along: Floats) -> Floats:
    radius = np.where(classes == 0, 1, 0.45)
    return np.asarray(radius * np.array([np.cos(2 * np.pi * along), np.sin(2 * np.pi * along)]))
