"""A trace as a JSON file."""

import json
import math
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from tracer.core import parsing
from tracer.core.errors import InputError
from tracer.core.events import Role
from tracer.problem import stored as problems
from tracer.reading.files import read_text
from tracer.reading.uploads import File
from tracer.trace import entries
from tracer.trace.run import Record

FORMAT = problems.FORMAT

_dumps = partial(json.dumps, ensure_ascii=False, allow_nan=False)


def write(record: Record, path: Path) -> None:
    """An event a line, so that two traces can be compared with a plain diff."""
    problem, result = problems.stored(record.problem), entries.plain(record.result)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f'{{"format": {FORMAT},\n"problem": {_dumps(problem)},\n')
        file.write(f'"result": {_dumps(result)},\n"events": [')
        rows = (row for e in record.events for row in entries.stored(e, record.problem.data))
        for i, row in enumerate(rows):
            file.write((",\n" if i else "\n") + _dumps(row))
        file.write("\n]}\n")


def read(path: File) -> Mapping[str, Any]:
    text = read_text(path)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError("error.bad_json", file=path, cause=parsing.brief(error, 200)) from None
    if not isinstance(document, dict) or "format" not in document:
        raise InputError("error.not_trace", file=path)
    format = problems.format_of(document, path)
    if not {"problem", "result", "events"} <= document.keys():
        raise InputError("error.not_trace", file=path)
    if isinstance(document["problem"], dict):
        document["problem"]["format"] = format
    return document


def check(document: Mapping[str, Any], record: Record, path: File) -> None:
    """Refuses a trace with an answer that is not in `record`, the run of its own problem."""
    data = record.problem.data
    answers = (event for event in record.events if event.role != Role.SHOWN)
    fresh = (row for event in answers for row in entries.stored(event, data))
    for row in _answers(document["events"], path):
        twin = next((other for other in fresh if other["id"] == row["id"]), None)
        if twin is None or not _agree(row["value"], twin["value"]):
            raise InputError("error.edited", file=path, id=parsing.brief(row["id"], 100))


def _answers(rows: Any, path: File) -> Iterator[Mapping[str, Any]]:
    """What is only there for display may change from one release to the next."""
    if not isinstance(rows, list) or not rows:
        raise InputError("error.not_trace", file=path)
    role = None
    for row in rows:
        if not isinstance(row, dict) or not {"id", "value"} <= row.keys():
            raise InputError("error.not_trace", file=path)
        if isinstance(row.get("table"), dict):
            role = row["table"].get("role")
        if role != Role.SHOWN:
            yield row


def _agree(saved: Any, fresh: Any) -> bool:
    """The last digits of a number may differ from one computer to another."""
    if saved == fresh:
        return True
    if isinstance(saved, list) and isinstance(fresh, list):
        return len(saved) == len(fresh) and all(map(_agree, saved, fresh))
    numbers = isinstance(saved, float) and isinstance(fresh, float)
    return numbers and math.isclose(saved, fresh, rel_tol=1e-6, abs_tol=1e-9)
