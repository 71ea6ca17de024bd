"""A table of distances: full or triangular, with or without names and a diagonal."""

from collections.abc import Iterator, Sequence

import numpy as np

from tracer.core import paper
from tracer.core.errors import InputError
from tracer.core.paper import Floats
from tracer.core.parsing import brief
from tracer.reading.cells import Row, text
from tracer.reading.dataset import Column, Dataset, Options
from tracer.reading.grid import Grid, grid_of


def from_rows(rows: Iterator[Row], options: Options, audit: bool = False) -> Dataset:
    grid = grid_of(rows, options)
    own = 1.0 if options.get("similarity") else 0.0
    names, matrix = _square(grid, own)
    if not audit:
        _clear_zero_half(matrix)
    np.copyto(matrix, matrix.T.copy(), where=np.isnan(matrix))
    np.fill_diagonal(matrix, np.nan_to_num(matrix.diagonal(), nan=own))
    if np.isnan(matrix).any():
        i, j = np.argwhere(np.isnan(matrix))[0]
        raise InputError("input.matrix.gap", a=brief(names[i]), b=brief(names[j]))
    whole = len(names) == len(grid.rows)
    extras = {h: column for h, column in grid.extras.items() if whole and h != "name"}
    columns: dict[str, Column] = {"name": list(names), **extras}
    numbers = np.array(grid.numbers) if whole else None
    totals = tuple(grid.totals)
    return Dataset(columns, "name", matrix, left_out_rows=totals, row_numbers=numbers).checked()


def resembles(rows: Sequence[Row]) -> bool:
    """Whether rows given as points are more likely to be a matrix."""
    try:
        grid = grid_of(iter(rows), {})
        _, matrix = _square(grid, 0.0)
    except InputError:
        return False
    n = len(matrix)
    if n > 1 and grid.headings and set(grid.headings) == set(grid.names):
        return True
    if n > 3:  # a triangle in the plane z = 0 has such a half too
        _clear_zero_half(matrix)
    gaps, apart = np.isnan(matrix), ~np.eye(n, dtype=bool)
    if n < 3 or (gaps & gaps.T & apart).any():
        return False
    if (gaps | gaps.T)[apart].all():
        return True
    values, own = matrix[apart & ~gaps], set(np.nan_to_num(matrix.diagonal()).tolist())
    mirrored = (gaps | gaps.T | np.isclose(matrix, matrix.T)).mean()
    if np.isin(values, (0, 1)).all():
        return False
    if own == {1}:
        return bool(mirrored == 1 and np.abs(values).max() <= 1)
    return own == {0} and bool(mirrored > 0.75 or (n > 3 and values.min() > 0))


def distances(dataset: Dataset, similarity: bool, audit: bool) -> Floats:
    """The matrix as distances. Only an audit of the axioms sees a faulty one."""
    given = dataset.matrix
    assert given is not None
    matrix = paper.minus(np.ones_like(given), given) if similarity else given
    if audit:
        return matrix

    def refuse(key: str, i: int, j: int) -> InputError:
        a, b = brief(dataset.names[i]), brief(dataset.names[j])
        ab, ba = text(float(given[i, j])), text(float(given[j, i]))
        asks = key in ("similarities", "correlations", "own_similarity")
        question = {"option": "similarity", "choices": [not similarity]} if asks else {}
        return InputError(f"input.matrix.{key}", a=a, b=b, ab=ab, ba=ba, **question)

    # Computed matrices carry noise such as 2e-16 on the diagonal.
    noise = paper.TOLERANCE * min(float(np.abs(matrix).max()), 1.0)
    for i, row in enumerate(matrix):
        if abs(row[i]) > noise:
            hinted = "similarities" if (given.diagonal() == 1).all() else "diagonal"
            raise refuse("own_similarity" if similarity else hinted, i, i)
        if row.min() < -noise:
            hinted = "correlations" if np.abs(given).max() <= 1 else "negative"
            raise refuse("above_one" if similarity else hinted, i, int(row.argmin()))
    if not np.array_equal(matrix, matrix.T):
        for i, row in enumerate(matrix):
            same = paper.equal(row, matrix[:, i]) | (np.abs(row - matrix[:, i]) <= noise)
            if not same.all():
                raise refuse("asymmetric", i, int(same.argmin()))
    elif not matrix.diagonal().any() and matrix.min() >= 0:
        return matrix
    upper = np.triu(matrix, 1).clip(0)
    return np.asarray(upper + upper.T)


def _clear_zero_half(matrix: Floats) -> None:
    """Some programs fill the unused half of a triangle with zeros."""
    below = np.tri(len(matrix), k=-1, dtype=bool)
    for side in (matrix, matrix.T) if len(matrix) > 2 else ():
        if side[0, 1] == 0 and (side.T[below] == 0).all() and side[below].all():
            side.T[below] = np.nan


def _square(grid: Grid, own: float) -> tuple[list[str], Floats]:
    """The names, and each number in its place."""
    rows, names, headings = grid.rows, grid.names, grid.headings
    m = len(rows)
    packed = [row[~np.isnan(row)] for row in rows]
    counts = [len(row) for row in packed]
    rising, falling = counts == list(range(1, m + 1)), counts == list(range(m, 0, -1))
    if (rising or falling) and _lacks_a_row(
        grid, [row[-1 if rising else 0] for row in packed], own
    ):
        m += 1
        packed = [np.empty(0), *packed] if rising else [*packed, np.empty(0)]
        if names:
            names = [headings[0], *names] if rising else [*names, headings[-1]]
        headings = [] if names else headings
        counts = [len(row) for row in packed]
    if headings and len(headings) != m and not (names and len(headings) == m - 1 == max(counts)):
        raise InputError("input.matrix.not_square", rows=m, columns=len(headings))
    names = names or headings or [str(i + 1) for i in range(m)]
    matrix = np.full((m, m), np.nan)
    if counts[0] <= 1 and _steps(counts, 1):
        for i, row in enumerate(packed):
            matrix[i, : len(row)] = row
    elif counts[-1] <= 1 and _steps(counts, -1):
        for i, row in enumerate(packed):
            matrix[i, m - len(row) :] = row
    else:
        _check_square(grid, counts)
        for i, row in enumerate(rows):
            matrix[i, : len(row)] = row
    return names, _in_order(matrix, names, headings)


def _check_square(grid: Grid, counts: list[int]) -> None:
    """A value left out of a triangle would move the diagonal's 0 into its place."""
    lengths, m = [len(row) for row in grid.rows], len(grid.rows)
    if set(lengths) == {lengths[0]} != {m}:
        raise InputError("input.matrix.not_square", rows=m, columns=lengths[0])
    diagonal = {i < len(row) and not np.isnan(row[i]) for i, row in enumerate(grid.rows)}
    if max(lengths) != m or len(diagonal) > 1:
        first, step = (counts[0], 1) if counts[0] <= 1 else (m, -1 if counts[-1] <= 1 else 0)
        i = next((i for i, count in enumerate(counts) if count != first + step * i), 0)
        raise InputError("input.matrix.row_length", row=grid.numbers[i], n=counts[i], rows=m)


def _steps(counts: list[int], step: int) -> bool:
    return counts == list(range(counts[0], counts[0] + step * len(counts), step))


def _lacks_a_row(grid: Grid, edge: Sequence[float], own: float) -> bool:
    """A triangle without its diagonal may leave out the row that would be empty."""
    sizes = np.abs(np.concatenate(grid.rows))
    # Similarities peak on the diagonal, whether or not --similarity was said.
    peak = set(edge) in ({1}, {100}) and np.nanmin(sizes) < np.nanmax(sizes) == edge[0]
    diagonal = peak or not any(edge) or 2 * sum(value == own for value in edge) >= len(edge)
    if not grid.headings:
        return not grid.names and not diagonal
    if not grid.names:
        return len(grid.headings) == len(grid.rows) + 1
    return not diagonal and len({*grid.headings, *grid.names}) == len(grid.rows) + 1


def _in_order(matrix: Floats, names: list[str], headings: list[str]) -> Floats:
    """Columns in the order of the rows. Headings may also be short forms of the names."""
    if len(headings) != len(names) or headings == names or len(set(names)) < len(names):
        return matrix
    if set(headings) == set(names) and not np.isnan(matrix).any():
        place = {heading: j for j, heading in enumerate(headings)}
        return matrix[:, [place[name] for name in names]]
    for name, heading in zip(names, headings, strict=True):
        if name != heading and heading in names:
            raise InputError("input.matrix.order", name=brief(name), heading=brief(heading))
    return matrix
