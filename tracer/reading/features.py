"""Which columns an algorithm works on, and the remarks that tell the reader so."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tracer.core.data import Data, Remark
from tracer.core.errors import InputError
from tracer.core.paper import Floats
from tracer.core.parsing import brief, items
from tracer.reading import categories, cells, limits, matrix, missing, vocabulary
from tracer.reading.categories import Feature
from tracer.reading.dataset import LABELLING, Dataset, Options, few, texts
from tracer.reading.layout import is_numeric
from tracer.reading.vocabulary import plain

_BINARY_METRICS = ("matching", "jaccard")
WORDED = ("items", "hamming", *_BINARY_METRICS)


def select(dataset: Dataset, options: Options, needs: str) -> Data:
    """The data for an algorithm that `needs` coordinates, distances, audit, items or labels."""
    roles = {
        str(options[role]): heading_of(dataset, options[role])
        for role in LABELLING
        if options.get(role) is not None
    }
    if dataset.matrix is not None:
        return _from_matrix(dataset, options, needs, _labels(dataset, roles))
    kind = "items" if needs == "items" else options.get("metric")
    chosen = _chosen(dataset, options.get("columns"), set(roles.values()), kind)
    left_out = {
        heading: reason
        for heading in dataset.columns
        if heading != dataset.name_column
        and heading not in (*chosen, *roles.values())
        and (reason := _reason(dataset, heading, kind) or ("unchosen" if chosen else None))
    }
    aside = {dataset.name_column, *left_out, *roles.values()}
    used = chosen or [heading for heading in dataset.columns if heading not in aside]
    remarks = list(_remarks(dataset, used, left_out))
    drop = options.get("missing") == "drop"
    needed = used if drop or kind != "items" else []  # to ROCK, a gap is no item
    dataset, dropped = missing.complete(dataset, needed, [*roles.values()], kind in WORDED, drop)
    others = _labels(dataset, roles)
    features = _features(dataset, used, kind)
    if not features and (needs != "labels" or options.get("transpose")):
        raise _no_features(dataset, left_out)
    limits.check_size(dataset.n, len(features), "categories" if kind == "items" else "columns")
    for heading, reason in left_out.items():
        if reason in ("class", "category") or not is_numeric(dataset.columns[heading]):
            others.setdefault(heading, texts(dataset.columns[heading]))
    data = Data(
        dataset.names,
        tuple(feature.heading for feature in features),
        side_by_side([feature.values for feature in features], dataset.n),
        others=others,
        words={feature.heading: feature.words for feature in features if feature.words},
        remarks=(*remarks, *dropped),
        window=dataset.window,
    )
    return _transposed(data, roles) if options.get("transpose") else data


def _labels(dataset: Dataset, roles: Mapping[str, str]) -> dict[str, list[str]]:
    return {asked: categories.filled_texts(dataset, column) for asked, column in roles.items()}


def side_by_side(columns: Sequence[Floats], n: int) -> Floats:
    return np.column_stack(columns) + 0.0 if columns else np.empty((n, 0))


def _from_matrix(
    dataset: Dataset, options: Options, needs: str, others: Mapping[str, list[str]]
) -> Data:
    if needs in ("coordinates", "items"):
        raise InputError(f"input.matrix.needs_{needs}")
    for option in ("columns", "transpose"):
        if options.get(option):
            raise InputError("input.matrix.option", option=option)
    distances = matrix.distances(dataset, bool(options.get("similarity")), needs == "audit")
    remarks = tuple(_remarks(dataset, [], {}))
    return Data(dataset.names, (), np.empty((dataset.n, 0)), distances, others, remarks=remarks)


def heading_of(dataset: Dataset, asked: object, by_number: bool = True) -> str:
    word = str(asked).strip()
    if word in dataset.columns:
        return word
    alike = [h for h in dataset.columns if plain(h) in (plain(word), plain(word).lstrip("#%"))]
    if len(alike) == 1:
        return alike[0]
    if by_number and word in (numbers := {str(j): h for j, h in enumerate(dataset.columns, 1)}):
        return numbers[word]
    known = brief(", ".join(dataset.columns), 200)
    raise InputError("input.error.no_column", column=brief(word), known=known)


def _chosen(dataset: Dataset, asked: Any, roles: set[str], kind: str | None) -> list[str]:
    if isinstance(asked, str):
        asked = [asked] if asked in dataset.columns else items(asked)
    chosen = [heading_of(dataset, column) for column in asked or ()]
    for heading in chosen:
        if heading in roles:
            raise InputError("input.error.role_as_feature", column=brief(heading))
        if chosen.count(heading) > 1:
            raise InputError("input.error.chosen_twice", column=brief(heading))
        worded = kind in ("hamming", "items") and heading != "name"
        if heading == dataset.name_column and not worded:
            raise InputError("input.error.names_as_feature", column=brief(heading))
    return chosen


def _reason(dataset: Dataset, heading: str, kind: str | None) -> str | None:
    """Why a column is no feature unless it is asked for."""
    column = dataset.columns[heading]
    role = "class" if heading == dataset.truth else dataset.roles.get(heading)
    if role and not (role == "category" and kind in WORDED):
        return role
    if not isinstance(column, np.ndarray) and all(cell == "" for cell in column):
        return "empty"
    if kind == "items":
        baskets = _basket_column(dataset)
        return "unchosen" if baskets not in (None, heading) else None
    if kind in _BINARY_METRICS and plain(heading) == "items":
        return None
    if kind == "hamming" or (kind in _BINARY_METRICS and categories.is_binary(column)):
        return None
    numeric = plain(heading) != "items" and is_numeric(column)
    return None if numeric else "text"


def _basket_column(dataset: Dataset) -> str | None:
    for heading, column in dataset.columns.items():
        worded = heading != dataset.name_column and not isinstance(column, np.ndarray)
        if plain(heading) == "items" or (worded and plain(heading) in vocabulary.BASKETS):
            return heading
    return None


def _features(dataset: Dataset, used: Sequence[str], kind: str | None) -> list[Feature]:
    if kind == "hamming" and len(used) == 1 and _holds_words(dataset, used[0]):
        return categories.letters(dataset, used[0])
    return [feature for heading in used for feature in _encoded(dataset, heading, kind)]


def _holds_words(dataset: Dataset, heading: str) -> bool:
    words = texts(dataset.columns[heading])
    spelled = not is_numeric(dataset.columns[heading]) or all(w.isalnum() or not w for w in words)
    return spelled and max(map(len, words)) > 1


def _encoded(dataset: Dataset, heading: str, kind: str | None) -> list[Feature]:
    column = dataset.columns[heading]
    if kind in ("items", *_BINARY_METRICS) and heading == _basket_column(dataset):
        return categories.baskets(texts(column))
    if kind == "items":
        words = texts(column)
        yes_or_no = all(plain(word) in vocabulary.BINARY or not word for word in set(words))
        if yes_or_no and categories.is_binary(column):
            return [categories.binary(dataset, heading)]
        return categories.one_hot(heading, words)
    twofold = kind == "matching" and not categories.is_binary(column) and len(set(column)) <= 2
    if (kind == "hamming" or twofold) and not is_numeric(column):
        return [categories.coded(heading, categories.filled_texts(dataset, heading))]
    if kind in _BINARY_METRICS and not isinstance(column, np.ndarray):
        return [categories.binary(dataset, heading)]
    return [Feature(heading, numbers_of(dataset, heading))]


def numbers_of(dataset: Dataset, heading: str) -> Floats:
    column = dataset.columns[heading]
    if isinstance(column, np.ndarray):
        return column
    values = [None if _has_unit(cell) else cells.number(cell, None) for cell in column]
    if None in values:
        i = values.index(None)
        mixed = InputError("input.cell.other_unit", text=brief(column[i]))
        raise dataset.fault(i, heading, mixed if _has_unit(column[i]) else cells.fault(column[i]))
    return np.array(values, dtype=float)


def _has_unit(cell: cells.Cell) -> bool:
    """Reading took the column's own unit off, so this is another."""
    return isinstance(cell, str) and bool(cells.quantity(cell, None)[1])


def _no_features(dataset: Dataset, left_out: Mapping[str, str]) -> InputError:
    worded = [heading for heading, reason in left_out.items() if reason in ("text", "category")]
    if not worded:
        return InputError("input.error.no_features", known=brief(", ".join(dataset.columns), 200))
    example = brief(cells.text(dataset.columns[worded[0]][0]))
    return InputError("input.error.only_words", column=brief(worded[0]), text=example)


def _remarks(
    dataset: Dataset, used: Sequence[str], left_out: Mapping[str, str]
) -> Iterator[Remark]:
    if dataset.sheet:
        yield Remark("input.remark.sheet", {"sheet": dataset.sheet})
    if used and len(used) + (dataset.name_column is not None) < len(dataset.columns):
        yield Remark("input.remark.used", {"columns": few(used), "n": len(used)})
    for reason in dict.fromkeys(left_out.values()):
        columns = [heading for heading in left_out if left_out[heading] == reason]
        yield Remark(f"input.remark.{reason}", {"columns": few(columns), "n": len(columns)})
    heading = dataset.name_column
    if heading and (
        dataset.roles.get(heading) == "row_number" or plain(heading) in vocabulary.PERIODS
    ):
        yield Remark("input.remark.named_by", {"column": heading})
    if dataset.left_out_rows:
        yield Remark("input.remark.totals", {"rows": few(dataset.left_out_rows)})


def _transposed(data: Data, roles: Mapping[str, str]) -> Data:
    if roles:
        raise InputError("input.error.transpose_role", column=brief(next(iter(roles))))
    if data.words:
        raise InputError("input.error.transpose_words", column=brief(next(iter(data.words))))
    values = np.ascontiguousarray(data.values.T)
    return replace(
        data, names=list(data.columns), columns=tuple(data.names), values=values, others={}
    )
