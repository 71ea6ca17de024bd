"""A problem as plain data: what a problem file holds, and a trace under `problem`."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tracer.core import parsing
from tracer.core.errors import InputError
from tracer.problem.common import FETCHING, SHOWING_BY_NAME
from tracer.problem.problem import Problem, spelled
from tracer.reading import BUILT_IN
from tracer.reading.files import read_text
from tracer.reading.uploads import File, Upload

FORMAT = 2
# `about`, `source`, `expect` and `tolerance` are a worked example's notes to its reader.
_KEYS = {"format", "algorithm", "data", "dataset", "file", "options", "predict"}
_NOTES = {"about", "source", "expect", "tolerance"}


class Statement(NamedTuple):
    """A problem as it was put, before anything is read or checked."""

    algorithm: str
    source: Any
    options: Mapping[str, Any]
    inputs: tuple[Path, ...] = ()
    format: int = FORMAT  # decides what is meant by an option that is left out
    translated: str = ""  # the language of the words in an example's data, if not English


def stored(problem: Problem) -> dict[str, Any]:
    """Defaults that bear on the result are written out, so that they hold if ours change."""
    fixed = _left_open(problem) - SHOWING_BY_NAME.keys()
    options = {
        name: value
        for name, value in (problem.options | problem.worked_out).items()
        if (name in problem.given or name in fixed)
        and name not in (*FETCHING, "template")
        and value is not None
    }
    record = {"algorithm": problem.algorithm.name, "options": options}
    extra = {"predict": problem.to_predict.stored()} if problem.to_predict else {}
    return record | {"data": problem.dataset.stored()} | extra


def migrated(problem: Problem, format: int) -> Problem:
    """With the options that a file of that format left out, as that format meant them."""
    if format == FORMAT:
        return problem
    meant = problem.algorithm.format_1(problem.prepared, problem.options)
    left_out = {name: meant[name] for name in meant if name in _left_open(problem)}
    return replace(problem, given={**problem.given, **left_out}) if left_out else problem


def _left_open(problem: Problem) -> set[str]:
    """The options that were not set, by their own name or a rival's."""
    known = problem.algorithm.options
    rivals = {rival for name in problem.given for rival in known[name].excludes}
    return known.keys() - problem.given.keys() - rivals


def as_toml(record: Mapping[str, Any]) -> str:
    import tomli_w

    tables = {name: record[name] for name in ("data", "predict") if name in record}
    rest = {name: value for name, value in record.items() if name not in tables}
    text = tomli_w.dumps({"format": FORMAT} | rest)
    for name, table in tables.items():
        text += f"\n[{name}]\n"
        for key, value in table.items():
            rows = "".join(f"    {_inline(row)},\n" for row in value) if key == "rows" else ""
            text += f"{key} = [\n{rows}]\n" if rows else f"{key} = {_inline(value)}\n"
    return text


def _inline(value: Any) -> str:
    """A value on one line, so that a row of data reads as a row."""
    import tomli_w

    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_inline(k)} = {_inline(v)}" for k, v in value.items()) + "}"
    return tomli_w.dumps({"v": value})[4:-1]


def read_toml(path: File) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError("error.bad_toml", file=path, cause=parsing.brief(error, 200)) from None


def statement(record: Any, path: File) -> Statement:
    """What a problem file or a trace's `problem` says. A file that it names lies beside it."""
    if not isinstance(record, dict):
        raise InputError("error.problem_lacks", file=path, key="algorithm")
    format = format_of(record, path)
    if "runs" in record:
        raise InputError("error.several_runs", file=path.stem)
    if strangers := sorted(record.keys() - _KEYS - _NOTES):
        raise InputError("error.problem_key", file=path, key=parsing.brief(strangers[0]))
    options = record.get("options", {})
    sources = [record[key] for key in ("data", "dataset") if key in record]
    sources += [_beside(path, "file", str(record["file"]))] if "file" in record else []
    for key, sound in (
        ("algorithm", isinstance(record.get("algorithm"), str)),
        ("data", len(sources) == 1),
        ("options", isinstance(options, dict)),
    ):
        if not sound:
            raise InputError("error.problem_lacks", file=path, key=key)
    options = dict(options) | ({"predict": record["predict"]} if "predict" in record else {})
    options = {name: _option(path, spelled(name), value) for name, value in options.items()}
    inputs = (path,) if isinstance(path, Path) else ()
    return Statement(record["algorithm"], _table(path, sources[0]), options, inputs, format)


def _beside(path: File, key: str, name: str) -> Path:
    if isinstance(path, Upload):
        raise InputError("error.names_file", file=path, key=key)
    return path.parent / name


def _table(path: File, source: Any) -> Any:
    """In an upload, a string is a built-in data set or the data themselves."""
    if isinstance(path, Upload) and isinstance(source, str) and source.lower() not in BUILT_IN:
        return Upload.of_text(source)
    return source


def _option(path: File, name: str, value: Any) -> Any:
    if name == "style":
        return value if isinstance(value, dict) else _beside(path, name, str(value))
    if name not in ("predict", "template"):
        return value
    if isinstance(value, str) and Path(value).suffix[1:].isalpha():
        return _beside(path, name, value)
    if name == "template" and isinstance(path, Upload):
        raise InputError("error.names_file", file=path, key=name)
    return _table(path, value)


def format_of(record: Mapping[str, Any], path: File) -> int:
    """A file that names no format is like a command line, and takes today's defaults."""
    found = record.get("format", FORMAT)
    for format in range(1, FORMAT + 1):
        if found in (format, str(format)):
            return format
    raise InputError("error.format", file=path, found=parsing.brief(found), newest=FORMAT)
