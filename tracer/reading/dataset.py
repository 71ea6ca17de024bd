"""A user's whole table, cleaned, before any choice of features; and its stored form."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from tracer.core.data import Window
from tracer.core.errors import InputError
from tracer.core.paper import Floats, Ints
from tracer.core.parsing import brief
from tracer.reading.cells import Cell, Row, text

# All numbers; or words; or numbers among cells that are none, which matters only in a feature.
Column = Floats | list[Cell]
Options = Mapping[str, Any]
LABELLING = ("truth", "labels", "target")  # the options that name a column of labels


@dataclass(frozen=True, eq=False)
class Dataset:
    columns: Mapping[str, Column]  # by heading, the names among them
    name_column: str | None = None
    matrix: Floats | None = None
    truth: str | None = None
    headless: bool = False  # the headings are ours, not the user's
    sheet: str | None = None  # said only where a workbook had several
    left_out_rows: tuple[str, ...] = ()  # totals and notes
    roles: Mapping[str, str] = field(default_factory=dict)  # why a column is no feature
    path: Path | None = None
    shipped: bool = False  # an example's, so that its words are ours to translate
    translated: str = ""  # the language into which an example's words have been put
    row_numbers: Ints | None = field(default=None, repr=False)
    window: Window | None = None  # holds the picture still while points are moved about in it

    @property
    def n(self) -> int:
        return len(next(iter(self.columns.values())))

    @cached_property
    def names(self) -> list[str]:
        if self.name_column is None:
            return list(map(str, range(1, self.n + 1)))
        return texts(self.columns[self.name_column])

    def checked(self) -> "Dataset":
        """Itself, once every point is known to have a name of its own."""
        if self.name_column is None:
            return self
        distinct = set(self.names)
        if "" in distinct:
            raise self.fault(
                self.names.index(""), self.name_column, InputError("input.cell.no_name")
            )
        if len(distinct) < self.n:
            name = next(name for name, count in Counter(self.names).items() if count > 1)
            first = self.names.index(name)
            raise InputError(
                "input.error.repeated_name",
                name=brief(name),
                first=self.row_number(first),
                second=self.row_number(self.names.index(name, first + 1)),
            )
        return self

    def without(self, rows: Sequence[int]) -> "Dataset":
        kept = np.delete(np.arange(self.n), rows)
        columns = {heading: taken(column, kept) for heading, column in self.columns.items()}
        numbers = kept + 1 if self.row_numbers is None else self.row_numbers[kept]
        return replace(self, columns=columns, row_numbers=numbers)

    def row_number(self, i: int) -> int:
        return i + 1 if self.row_numbers is None else int(self.row_numbers[i])

    def fault(self, i: int, heading: str, cause: InputError) -> InputError:
        """A cell's fault, with its place."""
        name = brief(self.names[i]) if self.name_column else ""
        key = "input.error.named_cell" if name else "input.error.cell"
        return InputError(
            key, row=self.row_number(i), name=name, column=brief(heading), cause=cause
        )

    def rows(self) -> Iterator[Row]:
        """The table as cells again, the names first."""
        order = sorted(self.columns, key=lambda heading: heading != self.name_column)
        if not self.headless:
            yield 0, ["name" if heading == self.name_column else heading for heading in order]
        for i, row in enumerate(zip(*(self.columns[heading] for heading in order), strict=True)):
            yield (
                self.row_number(i),
                [cell if isinstance(cell, str) else float(cell) for cell in row],
            )

    def stored(self) -> dict[str, Any]:
        """An exact form for TOML and JSON, which `read` takes back without guessing."""
        cells = (_stored_cells(column) for column in self.columns.values())
        matrix = None if self.matrix is None else [_stored_cells(row) for row in self.matrix]
        extras = {
            "name_column": None if self.name_column == "name" else self.name_column,
            "truth": self.truth,
            "roles": dict(self.roles),
            "headless": self.headless,
            "sheet": self.sheet,
            "left_out_rows": list(self.left_out_rows),
        }
        return {
            "columns": list(self.columns),
            **{key: value for key, value in extras.items() if value},
            "rows": list(map(list, zip(*cells, strict=True))),
            **({"matrix": matrix} if matrix else {}),
        }


def texts(column: Column) -> list[str]:
    if not isinstance(column, np.ndarray):
        return [cell if type(cell) is str else text(cell) for cell in column]
    distinct, which = np.unique(column, return_inverse=True)
    words = [text(value) for value in distinct.tolist()]
    return [words[i] for i in which.tolist()]


def taken(column: Column, rows: Ints) -> Column:
    return column[rows] if isinstance(column, np.ndarray) else [column[i] for i in rows.tolist()]


def told_apart(names: Sequence[str]) -> list[Cell]:
    """A repeated 5 becomes 5#1 and 5#2, and a blank third name #3."""
    counts, seen = Counter(names), Counter[str]()
    distinct: list[Cell] = []
    for i, name in enumerate(names, 1):
        seen[name] += 1
        numbered = f"{name}#{seen[name] if name else i}"
        distinct.append(name if name and counts[name] == 1 else numbered)
    return distinct


def few(words: Sequence[str], most: int = 12) -> list[str]:
    return list(words) if len(words) <= most else [*words[: most - 2], "…", words[-1]]


def default_headings(count: int) -> list[str]:
    return list("xyz"[:count]) if count <= 3 else [f"x{i + 1}" for i in range(count)]


def _stored_cells(column: Column) -> Sequence[Cell]:
    """Whole numbers are written as people write them, without `.0`."""
    if isinstance(column, np.ndarray):
        whole = (column == np.floor(column)) & (np.abs(column) < 1e15)
        mixed = column.astype(object)
        mixed[whole] = column[whole].astype(np.int64).tolist()
        return list(mixed.tolist())
    return [
        int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else cell
        for cell in column
    ]
