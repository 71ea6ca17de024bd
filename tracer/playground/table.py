"""A problem's table as the user edits it. Half-way through, it may be no valid problem at all."""

import itertools
import re
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from tracer.core import parsing
from tracer.core.errors import InputError
from tracer.core.paper import Floats
from tracer.playground.request import Json
from tracer.reading.vocabulary import MISSING, plain

Place = Mapping[str, float]  # a value for each of the columns in the picture


def blank() -> Json:
    return {"columns": ["name", "x", "y"], "rows": []}


class Table:
    """A copy of the problem, which its methods change."""

    def __init__(self, put: Json) -> None:
        self.data = put["data"] | {"rows": list(put["data"]["rows"])}
        self.options = dict(put.get("options", {}))
        self.put = put | {"data": self.data, "options": self.options}
        self.columns: list[str] = self.data["columns"]
        self.rows: list[list[Any]] = self.data["rows"]

    @property
    def name_column(self) -> str | None:
        return self.data.get("name_column", "name" if "name" in self.columns else None)  # type: ignore[no-any-return]

    @property
    def names(self) -> list[str]:
        if self.name_column is None:
            return [str(i) for i in range(1, len(self.rows) + 1)]
        return [str(cell) for cell in self.column(self.name_column)]

    def column(self, heading: str) -> list[Any]:
        j = self.columns.index(heading)
        return [row[j] for row in self.rows]

    def numeric(self, heading: str) -> bool:
        """It may have gaps, so long as it has a number."""
        words = [cell for cell in self.column(heading) if isinstance(cell, str)]
        gaps = len(words) < len(self.rows) and all(plain(word) in MISSING for word in words)
        return not words or gaps

    def values(self, headings: Collection[str]) -> Floats:
        """A gap is NaN."""
        columns = map(self.column, headings)
        return np.array(
            [[np.nan if isinstance(c, str) else c for c in own] for own in columns], float
        ).T

    def features(self) -> list[str]:
        """Those that can be drawn. Of a problem that runs, its own data know better."""
        aside = (self.name_column, self.data.get("truth"), *self.data.get("roles", ()))
        usual = [heading for heading in self.columns if heading not in aside]
        chosen = self.options.get("columns") or usual
        return [heading for heading in chosen if heading in self.columns and self.numeric(heading)]

    def nearest(self, place: Place) -> int:
        return int(np.nanargmin(np.square(self.values(place) - list(place.values())).sum(axis=1)))

    def move(self, point: int, place: Mapping[str, Any]) -> None:
        cells = zip(self.columns, self.rows[point], strict=True)
        self.rows[point] = [place.get(heading, cell) for heading, cell in cells]

    def add(self, places: Collection[Place]) -> None:
        """In the columns that its place leaves open, a new point is like its nearest neighbour."""
        taken = set(self.names)
        stem = re.fullmatch(r"(\D*)\d+", self.names[-1]) if self.rows else None
        fresh = (f"{stem[1] if stem else 'P'}{i}" for i in itertools.count(len(taken) + 1))
        unused = (name for name in fresh if name not in taken)
        for place in places:
            given: Json = {self.name_column or "": next(unused), **place}
            like = [0] * len(self.columns)
            if self.rows and set(self.columns) - given.keys():
                like = self.rows[self.nearest(place) if place else -1]
            self.rows.append([given.get(*pair) for pair in zip(self.columns, like, strict=True)])
            if matrix := self.data.get("matrix"):
                last = [*matrix[-1][:-1], max(matrix[-1])]
                rows = [[*row, cell] for row, cell in zip(matrix, last, strict=True)]
                self.data["matrix"] = [*rows, [*last, matrix[-1][-1]]]

    def erase(self, points: Collection[int]) -> None:
        kept = [i for i in range(len(self.rows)) if i not in points]
        self.rows[:] = [self.rows[i] for i in kept]
        if matrix := self.data.get("matrix"):
            self.data["matrix"] = [[matrix[i][j] for j in kept] for i in kept]

    def write(self, point: int, heading: str, text: str) -> None:
        """A column of numbers stays one."""
        numeric = heading != self.name_column and self.numeric(heading)
        if heading == self.name_column and text.strip() in ("", *self.names):
            raise InputError("app.error.name")
        self.move(point, {heading: _number(text) if numeric else text.strip()})

    def write_distance(self, point: int, other: int, text: str) -> None:
        matrix = self.data["matrix"] = [list(row) for row in self.data["matrix"]]
        matrix[point][other] = matrix[other][point] = _number(text)

    def add_column(self) -> None:
        headings = itertools.chain("xyz", (f"x{i}" for i in itertools.count(4)))
        later = itertools.islice(headings, len(self.features()), None)
        heading = next(heading for heading in later if heading not in self.columns)
        self.data["columns"] = [*self.columns, heading]
        self.rows[:] = [[*row, 0] for row in self.rows]
        if self.options.get("columns"):
            self.options["columns"] = [*self.options["columns"], heading]

    def cast(self, heading: str, role: str, features: Collection[str]) -> None:
        """`role` is name, feature, truth or unused. `features` are those in use until now."""
        used = {*features, heading} if role == "feature" else set(features) - {heading}
        if not used and "matrix" not in self.data:
            raise InputError("app.error.last_feature")
        self.options["columns"] = [column for column in self.columns if column in used]
        self.data["roles"] = {k: v for k, v in self.data.get("roles", {}).items() if k != heading}
        for holder, key in (
            (self.data, "name_column"),
            (self.data, "truth"),
            (self.options, "truth"),
        ):
            if key.startswith(role):
                holder[key] = heading
            elif holder.get(key) == heading:
                del holder[key]


def _number(text: str) -> float:
    value = parsing.number(text)
    return int(value) if value.is_integer() and abs(value) < 1e15 else value
