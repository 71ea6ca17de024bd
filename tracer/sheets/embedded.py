"""The problem that a sheet carries, so that it can be marked whatever its file is called."""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

from tracer.core.errors import InputError
from tracer.locales import LANGUAGES
from tracer.pages.sheet import Line
from tracer.problem import stored
from tracer.problem.common import SHOWING_BY_NAME
from tracer.problem.problem import Problem
from tracer.problem.stored import Statement

SUMMARY = "tracer:summary"  # stands for a problem on a folder's summary, which is no sheet
_PART = re.compile(r"tracer:(\d{1,4}):([\w-]+)", re.ASCII)
MOST_POINTS = 1000  # of a sheet
_PART_LENGTH = 8000  # a workbook's cell holds 32,767 characters
_MOST_BYTES = 50 * 2**20
_HARMLESS = {"digits", "carry", *SHOWING_BY_NAME}


def fingerprint(problem: Problem) -> str:
    """The same for the same algorithm, points and options, however they were given or shown."""
    import hashlib

    text = json.dumps([problem.algorithm.name, points(problem), settings(problem)], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def points(problem: Problem) -> list[Any]:
    data = problem.data
    numbers = data.values if data.matrix is None else data.matrix
    return [list(data.names), (numbers + 0.0).tolist()]


def settings(problem: Problem) -> dict[str, Any]:
    """The options that bear on the result."""
    options = stored.stored(problem)["options"]
    deviates = options.get("standardize") or options.get("metric") == "seuclidean"
    idle = _HARMLESS if deviates else {*_HARMLESS, "deviation"}
    return {name: value for name, value in options.items() if name not in idle}


def packed_problem(problem: Problem) -> list[str]:
    record = {"format": stored.FORMAT} | stored.stored(problem)
    if lang := problem.dataset.translated:
        record["translated"] = lang
    text = json.dumps(record, separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    starts = range(0, len(packed), _PART_LENGTH)
    return [f"tracer:{i}:{packed[at : at + _PART_LENGTH]}" for i, at in enumerate(starts, 1)]


def statement_in(lines: Iterable[Line]) -> Statement | None:
    """A sheet comes from somebody else, so its problem may hold data and name no file."""
    found = (_PART.fullmatch(cell) for line in lines for cell in line.cells)
    parts = {int(part[1]): part[2] for part in found if part}
    if not parts:
        return None
    try:
        packed = base64.urlsafe_b64decode("".join(parts[i] for i in sorted(parts)) + "===")
        record = json.loads(zlib.decompressobj().decompress(packed, _MOST_BYTES))
        name, data, options = record["algorithm"], record["data"], dict(record["options"])
        options = {k: v for k, v in options.items() if k.lower() not in ("predict", "template")}
        options = {k: v for k, v in options.items() if k.lower() != "style" or isinstance(v, dict)}
        options |= {"predict": record["predict"]} if "predict" in record else {}
        format = range(stored.FORMAT + 1).index(record.get("format", 1))  # the first named none
        tables = (data, options.get("predict", data))
        sound = all(isinstance(t, Mapping) and "rows" in t for t in tables)
        lang = record.get("translated", "")
        if not (sound and isinstance(name, str) and lang in ("", *LANGUAGES)):
            raise ValueError
    except (ValueError, LookupError, TypeError, RecursionError, zlib.error):
        raise InputError("check.error.seal") from None
    return Statement(name, data, options, format=format, translated=lang)
