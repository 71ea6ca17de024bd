"""Labels and classes that come as values, not as a heading: they become a column of the table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tracer.core.errors import InputError
from tracer.problem.declaration import Algorithm, Options
from tracer.problem.options import classes, is_list
from tracer.reading import Dataset, cells


def values_among(algorithm: Algorithm, options: Options) -> dict[str, Any]:
    names = (name for name, option in algorithm.options.items() if option.kind is classes)
    return {name: options[name] for name in names if is_list(options.get(name))}


def attached(dataset: Dataset, option: str, values: Any, earlier: Any) -> tuple[Dataset, str]:
    """The table and the new column's heading. Only the option's `earlier` values give way."""
    if isinstance(values, Mapping):
        by_name = {str(name): value for name, value in values.items()}
        values = [by_name.get(name) for name in dataset.names]
    column: list[cells.Cell] = [
        cells.text(cells.cell_of(int(value) if isinstance(value, bool) else value))
        for value in (values.tolist() if hasattr(values, "tolist") else values)
    ]
    if len(column) != dataset.n:
        raise InputError("estimator.error.length", option=option, count=len(column), n=dataset.n)
    heading = option
    while heading in dataset.columns and heading != earlier:
        heading += "′"
    return replace(dataset, columns={**dataset.columns, heading: column}, shipped=False), heading
