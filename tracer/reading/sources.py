"""One door for every kind of source."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from tracer.core.errors import InputError
from tracer.core.parsing import brief
from tracer.reading import (
    comments,
    declared,
    files,
    layout,
    limits,
    matrix,
    objects,
    points,
    roles,
    stored,
    table,
)
from tracer.reading.builtin import BUILT_IN, built_in
from tracer.reading.cells import (
    Cell,
    Row,
    decimal_mark,
    filled,
    is_number,
    quantity,
    refuse_unsettled_points,
)
from tracer.reading.columns import column_of
from tracer.reading.dataset import Dataset, Options
from tracer.reading.uploads import File, Upload, uploaded

_FILE_NAME = re.compile(r".*\.[A-Za-z][A-Za-z0-9]{0,4}", re.DOTALL)
_SPARE_ROWS = 12  # titles and notes around a matrix


def read(source: object, options: Options, needs: str, most: int = limits.MAX_ROWS) -> Dataset:
    """The whole table of a file, a built-in name, typed points, text or a Python object.

    Reading stops early where the rows are far more than the `most` points that will be used.
    With the option `as-headed`, headings alone set columns aside, whatever their values.
    """
    options = {**options, "most": limits.MAX_ROWS if options.get("transpose") else most}
    if isinstance(source, Mapping) and stored.is_stored(source):
        source = stored.from_stored(source)
    if isinstance(source, Dataset):
        return _as_asked(source, options, needs)
    if isinstance(source := uploaded(source), Upload):
        return _from_upload(source, options, needs)
    if isinstance(source, os.PathLike):
        return _from_file(Path(source), options, needs)
    if isinstance(source, str):
        return _from_string(source, options, needs)
    return _from_object(source, options, needs)


def _as_asked(dataset: Dataset, options: Options, needs: str) -> Dataset:
    if not options.get("matrix") or dataset.matrix is not None:
        return dataset
    return replace(_from_rows(dataset.rows(), options, needs), path=dataset.path)


def _from_string(source: str, options: Options, needs: str) -> Dataset:
    if source == "-":
        return _from_bytes(files.standard_input(), options, needs)
    if source in BUILT_IN:
        return _as_asked(built_in(source, options), options, needs)
    if "\n" in source or "\r" in source:
        return _from_text(source, options, needs)
    if "\0" in source or not source.strip():
        raise InputError("input.error.no_rows")
    if os.path.exists(source) or _FILE_NAME.fullmatch(source):  # noqa: PTH110 (Path raises on long text)
        return _from_file(Path(source), options, needs)
    if (typed := _from_line(source, options, needs)) is not None:
        return typed
    if source.lower() in BUILT_IN:
        return _from_string(source.lower(), options, needs)
    raise InputError(
        "input.error.unknown_source", text=brief(source, 200), known=", ".join(BUILT_IN)
    )


def _from_upload(upload: Upload, options: Options, needs: str) -> Dataset:
    """Bytes are read as a file is, and text as a string that names nothing."""
    if not upload.is_text:
        return _from_file(upload, options, needs)
    text = files.text_of(files.bytes_of(upload), "utf-8")
    typed = None if "\n" in text or "\r" in text else _from_line(text, options, needs)
    return _from_text(text, options, needs) if typed is None else typed


def _from_line(source: str, options: Options, needs: str) -> Dataset | None:
    """Typed points or values, if that is what the line holds."""
    if re.search(r"[(（\[【]", source):
        return _as_asked(points.from_typed(source), options, needs)
    values = points.typed_values(source.strip("{} "), options.get("decimal"))
    if len(values) > 1 and all(quantity(value)[0] is not None for value in values):
        decimal = options.get("decimal") or decimal_mark([(1, values)])
        dataset = _from_object(values, {**options, "decimal": decimal}, needs)
        if dataset.matrix is not None:
            return dataset
        return points.from_values(values, column_of(values, decimal))
    return None


def _from_file(file: File, options: Options, needs: str) -> Dataset:
    data, path = files.bytes_of(file), file if isinstance(file, Path) else None
    try:
        return replace(_from_bytes(data, options, needs), path=path)
    except InputError as cause:
        raise InputError("error.in_file", file=brief(file.name), cause=cause) from None


def _from_bytes(data: bytes, options: Options, needs: str) -> Dataset:
    if not files.is_workbook(data):
        return _from_text(files.text_of(data, options.get("encoding")), options, needs)
    sheets = files.sheets_of(data, limits.MAX_ROWS if options.get("matrix") else options["most"])
    sheets = {name: grid for name, grid in sheets.items() if any(map(filled, grid))}
    if not sheets:
        raise InputError("input.error.no_rows")
    name = _sheet_name(sheets, options.get("sheet"))
    dataset = _from_rows(layout.numbered(sheets[name]), options, needs)
    return replace(dataset, sheet=name if len(sheets) > 1 else None)


def _sheet_name(sheets: Mapping[str, Sequence[Sequence[Cell]]], asked: object) -> str:
    if asked is None:
        # A cover sheet of notes may come first.
        tables = (
            name
            for name, grid in sheets.items()
            if sum(any(map(is_number, row)) for row in grid[: table.HEAD_ROWS]) > 1
        )
        return next(tables, next(iter(sheets)))
    known = {str(i): name for i, name in enumerate(sheets, 1)}
    known |= {name.casefold(): name for name in sheets}
    if str(asked).casefold() not in known:
        raise InputError(
            "input.error.no_sheet", sheet=brief(asked), known=brief(", ".join(sheets), 200)
        )
    return known[str(asked).casefold()]


def _from_text(text: str, options: Options, needs: str) -> Dataset:
    if text.lstrip()[:200].startswith(
        ("%PDF", "{\\rtf", "<?xml", "<html", "<!DOCTYPE", '{"', "[{")
    ):
        raise InputError("input.error.not_table")
    if declared.is_arff(text):
        return _from_rows(declared.arff_rows(text), {**options, "decimal": "point"}, needs)
    text = comments.without_comments(text)
    if points.looks_typed(text):
        return _as_asked(points.from_typed(text), options, needs)
    separator = files.separator_of(text)
    rows = layout.numbered(files.rows_of(text, separator))
    if separator == ";" and not options.get("decimal"):
        head = list(islice(rows, table.BATCH_ROWS))
        refuse_unsettled_points(head)
        rows = chain(head, rows)
    return _from_rows(rows, options, needs)


def _from_rows(rows: Iterator[Row], options: Options, needs: str) -> Dataset:
    if options.get("matrix"):
        return matrix.from_rows(rows, options, audit=needs == "audit")
    rows = limits.capped(rows, options["most"])
    dataset = table.from_rows(_unless_matrix(rows, options, needs), options.get("decimal"))
    return roles.settled(dataset, options, needs)


def _unless_matrix(rows: Iterator[Row], options: Options, needs: str) -> Iterator[Row]:
    """The rows again, once it is clear that they are not a matrix given as points."""
    if options.get("matrix") is not None:
        return rows
    head = list(islice(rows, table.HEAD_ROWS))
    width = max((layout.width_of(row) for _, row in head), default=0)
    limits.check_size(1, width)
    head += islice(rows, width + _SPARE_ROWS)
    if head and len(head) <= width + _SPARE_ROWS and matrix.resembles(head):
        fits = needs not in ("coordinates", "items")
        key = "input.matrix.unasked" if fits else "input.matrix.unasked_and_unfit"
        raise InputError(key, option="matrix", choices=[True, False] if fits else [False])
    return chain(head, rows)


def _from_object(source: Any, options: Options, needs: str) -> Dataset:
    decimal = options.get("decimal")
    if needs == "items" and not options.get("matrix") and (baskets := objects.baskets_of(source)):
        return baskets.checked()
    if isinstance(source, Mapping):
        if options.get("matrix"):
            return _from_rows(objects.mapping_rows(source), options, needs)
        dataset = objects.from_mapping(source, decimal)
    elif objects.is_frame(source):
        if options.get("matrix"):
            return _from_rows(objects.frame_rows(source), options, needs)
        dataset = objects.from_frame(source, decimal)
    elif isinstance(source, list | tuple | range) or hasattr(source, "__array__"):
        array = objects.array_of(source)
        if array is None or options.get("matrix"):
            return _from_rows(
                objects.listed_rows(source, bool(options.get("matrix"))), options, needs
            )
        dataset = objects.from_array(array)
    else:
        raise InputError("input.error.unknown_kind", kind=type(source).__name__)
    if dataset.n <= len(dataset.columns):
        _unless_matrix(dataset.rows(), options, needs)
    # Whoever passes a bare array has picked its columns.
    options = {"as-headed": dataset.headless, **options}
    return roles.settled(dataset, options, needs)
