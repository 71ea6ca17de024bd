"""Principal components: centre, take the sample covariance and its eigenvectors, project."""

from dataclasses import replace

import numpy as np

from tracer.algorithms.pca.algebra import eigen, project, sums_of_products
from tracer.algorithms.pca.worksheet import Worksheet
from tracer.core import paper
from tracer.core.data import Data
from tracer.core.errors import InputError
from tracer.core.events import Outcome, Steps
from tracer.core.paper import Floats, quotient


def pca(data: Data, *, components: int | None) -> Steps[Outcome]:
    kept = components or min(2, len(data.columns))
    projected, eigenvalues, vectors = yield from principal("", data, kept)
    result = {
        "eigenvalues": eigenvalues.tolist(),
        "explained": quotient(eigenvalues, eigenvalues.sum(), np.nan).tolist(),
        "components": vectors.tolist(),
        "projection": dict(zip(data.names, projected.values.tolist(), strict=True)),
    }
    return Outcome(None, result)


def principal(prefix: str, data: Data, kept: int) -> Steps[tuple[Data, Floats, Floats]]:
    """The data in `kept` components, every eigenvalue, and the kept eigenvectors as rows."""
    if data.n < 2:
        raise InputError("pca.error.one_point")
    if kept > len(data.columns):
        raise InputError("pca.error.too_many", kept=kept, n=len(data.columns))
    write = Worksheet(data, prefix)
    means = yield from write.means()
    centered = yield from write.centered(paper.minus(data.values, means), means)
    covariance = yield from write.covariance(sums_of_products(centered) / (data.n - 1))
    variances, directions = eigen(covariance)
    eigenvalues = yield write.eigenvalues(variances, covariance)
    yield write.explained(quotient(eigenvalues, eigenvalues.sum(), np.nan))
    vectors = np.empty((kept, len(data.columns)))
    for j in range(kept):
        vectors[j] = yield write.eigenvector(j, variances, directions)
    scores = np.where(variances[:kept] > 0, project(centered, vectors), 0.0)
    scores = yield from write.projection(scores, centered, vectors)
    projected = replace(
        data,
        columns=tuple(f"PC{j + 1}" for j in range(kept)),
        values=scores,
        prepare=lambda new: project(paper.minus(data.prepare(new), means), vectors),
    )
    return projected, eigenvalues, vectors
