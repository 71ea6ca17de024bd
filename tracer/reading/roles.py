"""Columns that measure nothing: names, identifiers and class numbers."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from tracer.core.errors import InputError
from tracer.core.paper import Floats
from tracer.core.parsing import brief
from tracer.reading import cells, missing, vocabulary
from tracer.reading.columns import is_row_number
from tracer.reading.dataset import LABELLING, Column, Dataset, Options, told_apart
from tracer.reading.features import WORDED, heading_of
from tracer.reading.layout import is_numeric

_HINTS = (vocabulary.ID_HINT, vocabulary.CLASS_HINT)
_FEW_ROWS = 5  # a pattern in fewer is chance
_MANY_ROWS = 20  # more than a hand example has
_LONG = 10_000
_SMALL = 100  # whole numbers below this are a hand example's coordinates


def settled(dataset: Dataset, options: Options, needs: str) -> Dataset:
    """A freshly read table, with each column's role and a name of its own for each point."""
    return _named(_with_roles(dataset, options, needs), options, needs)


def _with_roles(dataset: Dataset, options: Options, needs: str) -> Dataset:
    dataset = replace(dataset, roles={**dataset.roles, **by_headings(dataset)})
    worded = needs in ("items", "labels") or options.get("metric") in WORDED
    given = worded or options.get("columns") or options.get("as-headed")
    if (drop := options.get("missing") == "drop") or not given:
        dataset = missing.without_sentinels(dataset, drop)
    if given:
        return dataset
    asked = [
        heading_of(dataset, options[role]) for role in LABELLING if options.get(role) is not None
    ]
    return _by_values(dataset, asked)


def _named(dataset: Dataset, options: Options, needs: str) -> Dataset:
    """Namesakes are told apart, unless the problem has a use for words that repeat."""
    if dataset.name_column is None or len({*dataset.names, ""}) > dataset.n:
        return dataset
    heading = vocabulary.plain(dataset.name_column)
    asked = [options.get(role) for role in LABELLING]
    wanted = (
        heading in map(vocabulary.plain, asked)
        or needs == "items"
        or options.get("metric") == "hamming"
    )
    if wanted and heading not in vocabulary.NAMES:
        return replace(dataset, name_column=None)
    # Labels such as P2 are made up to differ, so a second one is a slip.
    labels = all(re.fullmatch(r"[A-Za-z]\d*", name) for name in dataset.names)
    if not labels or options.get("columns") or "row_number" in dataset.roles.values():
        names = {dataset.name_column: told_apart(dataset.names)}
        dataset = replace(dataset, columns={**dataset.columns, **names})
    return dataset.checked()


def by_headings(dataset: Dataset) -> dict[str, str]:
    """What headings alone make certain. Stored tables rely on it, so it may never find more."""
    return {
        heading: "row_number" if is_row_number(heading, column) else "class"
        for heading, column in dataset.columns.items()
        if is_row_number(heading, column) or vocabulary.holds_classes(heading)
    }


def _by_values(dataset: Dataset, spoken_for: Collection[str]) -> Dataset:
    """With the roles that the values show. Where they leave a doubt, the user is asked."""
    roles = dict(dataset.roles)
    numbers = {
        heading: values
        for heading, column in dataset.columns.items()
        if heading not in (dataset.name_column, *roles, *spoken_for)
        and len(values := _values(column))
    }
    doubts, last = {}, list(dataset.columns)[-1]
    for place, (heading, values) in enumerate(numbers.items()):
        at_end = heading == last or (place == 0 and last in numbers and not _few(numbers[last]))
        odd = place == 0 or values[0] >= _LONG or any(hint.search(heading) for hint in _HINTS)
        if not (at_end or odd):
            continue
        others = [column for h, column in numbers.items() if h != heading and h not in roles]
        if not others or _fractional(values):
            continue
        said = "" if dataset.headless or heading.startswith("(") else heading
        for role, sure in (
            ("row_number", _identifies(said, values, others, place == 0)),
            ("class", _classifies(said, values, others, at_end)),
        ):
            if sure:
                roles.setdefault(heading, role)
            elif sure is None:
                doubts[heading] = role
    if doubts := {heading: role for heading, role in doubts.items() if heading not in roles}:
        raise _question(dataset, doubts, [heading for heading in numbers if heading not in roles])
    ids = (h for h, role in roles.items() if role == "row_number" and h not in dataset.roles)
    name_column = dataset.name_column or next(ids, None)
    return replace(dataset, roles=roles, name_column=name_column)


def _values(column: Column) -> Floats:
    if isinstance(column, np.ndarray):
        return column
    numbers = map(cells.number, column) if is_numeric(column) else ()
    return np.array([value for value in numbers if value is not None], dtype=float)


def _identifies(heading: str, ids: Floats, others: list[Floats], first: bool) -> bool | None:
    """Whether whole numbers are identifiers, or None if they may be."""
    if ids.min() < 0 or len(np.unique(ids)) < 0.7 * len(ids):
        return False
    rising, counting = (np.diff(ids) > 0).all(), (np.diff(ids) == 1).all()
    subject = first and rising and vocabulary.plain(heading) in vocabulary.UNITS_OF_STUDY
    if subject or vocabulary.ID_HINT.search(heading):
        return True
    if len(ids) < 3 or vocabulary.MEASURE_HINT.fullmatch(heading) or not (ids % 10).any():
        return False
    pattern = first and len(ids) >= _FEW_ROWS
    if pattern and counting and ids[0] > _SMALL and not 1900 <= ids[0] <= 2100:
        return True
    if pattern and counting and ids[0] <= 1 and len(others) > 1:
        if any(map(_fractional, others)) or len(ids) >= _MANY_ROWS:
            return True
        return None if heading or _measured(others) else False
    if heading:
        alike = pattern and ids.min() >= 1e6 and ids.max() < 1.1 * ids.min()
        return None if alike else False
    long = _SMALL if rising and first else _LONG
    dwarfs = np.median(ids) > max(long, 10 * max(np.abs(column).max() for column in others))
    return None if dwarfs or (pattern and rising and sum(map(_fractional, others)) > 1) else False


def _classifies(heading: str, codes: Floats, others: list[Floats], at_end: bool) -> bool | None:
    """Whether whole numbers are class numbers, or None if they may be."""
    hinted = vocabulary.CLASS_HINT.search(heading)
    if not (at_end or hinted) or np.abs(codes).max() >= _SMALL:
        return False
    k = len(np.unique(codes))
    if hinted and k < len(codes):
        return True if k <= len(codes) / 2 else None
    if not 1 < k <= len(codes) / 2 or len(codes) < _FEW_ROWS:
        return False
    if not _measured(others):
        # In a long table of small whole numbers, classes still stand out by being so few.
        varied = sum(len(np.unique(column)) > 2 * k for column in others) > max(1, len(others) / 2)
        return None if not heading and k <= 3 and len(codes) >= _MANY_ROWS and varied else False
    in_blocks = np.count_nonzero(np.diff(codes)) == k - 1 and codes.min() <= 1
    if heading:
        measure = vocabulary.MEASURE_HINT.fullmatch(heading)
        return None if heading == "y" or (in_blocks and not measure) else False
    if codes.max() > 2 * k:
        return False
    return True if in_blocks else None if _few(codes) else False


def _few(codes: Floats) -> bool:
    return not _fractional(codes) and len(np.unique(codes)) <= min(10, len(codes) / 2)


def _fractional(column: Floats) -> bool:
    # The first few spare a long column of measurements the whole test.
    return any((part != np.floor(part)).any() for part in (column[:100], column))


def _measured(columns: list[Floats]) -> bool:
    """Two or more columns, and most of them are no small whole numbers."""
    count = sum(_fractional(column) or np.abs(column).max() >= _SMALL for column in columns)
    return count > max(1, len(columns) / 2)


def _question(dataset: Dataset, doubts: dict[str, str], features: list[str]) -> InputError:
    heading, role = next(iter(doubts.items()))
    without = ",".join(feature for feature in features if feature not in doubts)
    return InputError(
        f"input.error.maybe_{role}",
        column=brief(heading),
        position=list(dataset.columns).index(heading) + 1,
        without=brief(without, 400),
        option="columns",
        choices=[without, ",".join(features)],
    )
