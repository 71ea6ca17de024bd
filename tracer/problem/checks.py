"""Checks of options against the data, for any algorithm's declaration to use."""

import math
from collections.abc import Sequence

import numpy as np

from tracer.core import parsing
from tracer.core.data import Data, first_distinct
from tracer.core.errors import InputError


def points_named(data: Data, names: Sequence[str], option: str) -> list[int]:
    """The points that an option names, each once. Spaces may stand for the commas."""
    if len(names) == 1 and names[0] not in data.index:
        names = names[0].split()
    points: dict[int, None] = {}
    for name in names:
        point = point_named(data, name, option)
        if point in points:
            raise InputError("error.point_twice", option=option, point=parsing.brief(name))
        points[point] = None
    return list(points)


def point_named(data: Data, name: str, option: str) -> int:
    if name in data.index:
        return data.index[name]
    loose = parsing.normal(name).casefold()
    alike = [i for i, own in enumerate(data.names) if parsing.normal(own).casefold() == loose]
    if len(alike) != 1:
        some = ", ".join(map(parsing.brief, data.names[:8])) + (", …" if data.n > 8 else "")
        raise InputError("error.unknown_point", option=option, point=parsing.brief(name), some=some)
    return alike[0]


def enough_points(data: Data, k: int | None) -> None:
    if k is not None and k > data.n:
        raise InputError("error.k_above_points", k=k, n=data.n)


def enough_distinct_points(data: Data, k: int | None) -> None:
    enough_points(data, k)
    if k is not None and (count := distinct_points(data, k)) < k:
        raise InputError("error.k_above_distinct", k=k, n=count)


def distinct_points(data: Data, enough: int) -> int:
    """How many points differ, counted no further than is enough."""
    if data.matrix is not None:
        return len(np.unique(data.matrix + 0.0, axis=0))
    return len(first_distinct(data.values, range(data.n), enough))


def few_enough_pairs(name: str, data: Data, most_terms: int = 10**10) -> None:
    """Where time grows as points² × columns."""
    few_enough(name, data, math.isqrt(most_terms // max(len(data.columns), 1)))


def few_enough(name: str, data: Data, most: int) -> None:
    """The limit shrinks as the columns grow, so that a run ends in about a minute."""
    if data.n > most:
        columns = len(data.columns)
        raise InputError("sizes.too_wide", name=name, n=data.n, columns=columns, most=most)
