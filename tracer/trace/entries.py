"""Events as the entries of a saved trace. docs/trace-format.md describes them."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from tracer.core.data import Data
from tracer.core.events import OF_POINTS, Axis, Event


class Entry(NamedTuple):
    """One cell of a table or, for more than 50 points, a whole table."""

    id: str
    name: str
    at: Mapping[str, Any]
    value: Any


def plain(value: Any) -> Any:
    """In JSON's own types, with null for what is not finite."""
    if isinstance(value, str):
        return value
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind == "f" and not (finite := np.isfinite(value)).all():
            return np.where(finite, np.asarray(value, dtype=object), np.array(None)).tolist()
        return value.tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, Iterable):  # most items are names, and are spared a call
        return [item if type(item) is str else plain(item) for item in value]
    return value


def spelled(event: Event, value: Any, data: Data) -> Any:
    """A cell's value, or several, as JSON holds it: points go by name."""
    value = plain(value)
    return _deep(data.names.__getitem__, value) if event.shape in OF_POINTS else value


def _deep(convert: Callable[[Any], Any], value: Any) -> Any:
    return [_deep(convert, v) for v in value] if isinstance(value, list) else convert(value)


def entries(event: Event, data: Data) -> Iterator[Entry]:
    if not data.by_hand:
        yield Entry(event.id(), event.name, plain(event.at), spelled(event, event.value, data))
        return
    for index in event.indices():
        value = spelled(event, event.cell(index), data)
        yield Entry(event.id(*index), event.name, plain(event.address(index)), value)


def stored(event: Event, data: Data) -> Iterator[dict[str, Any]]:
    """The first entry of a table also describes the table."""
    rows = [entry._asdict() for entry in entries(event, data)]
    if not rows:  # a table of no cells is stored whole
        value = spelled(event, event.value, data)
        rows = [Entry(event.id(), event.name, plain(event.at), value)._asdict()]
    table = {
        "part": event.part,
        "axes": [_axis(axis, data) for axis in event.axes],
        "mask": None if event.mask is None else event.mask.astype(int).tolist(),
        "ties": [[plain(i), spelled(event, tied, data)] for i, tied in event.ties.items()],
        "facts": plain(event.facts),
        "whole": bool(event.axes) and rows[0]["id"] == event.id(),
    }
    rows[0]["table"] = {"shape": event.shape, "role": event.role} | {
        key: value for key, value in table.items() if value
    }
    return iter(rows)


def _axis(axis: Axis, data: Data) -> dict[str, Any]:
    """Without `keys`, an axis runs over all the points."""
    keys = plain(axis.keys)
    listed = {} if keys == list(data.names) else {"keys": keys}
    return {"name": axis.name} | listed | ({"secret": True} if axis.secret else {})
