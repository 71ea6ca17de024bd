"""From whatever names a problem (an example, a file, an algorithm with data) to the problem."""

import difflib
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from tracer import catalog, reading
from tracer.core import parsing
from tracer.core.errors import InputError
from tracer.problem import stored
from tracer.problem.attached import attached, values_among
from tracer.problem.common import SHAPING
from tracer.problem.declaration import Algorithm, Options
from tracer.problem.glossary import options_in_english
from tracer.problem.problem import Problem, checked, spelled
from tracer.problem.stored import Statement
from tracer.reading.files import read_text
from tracer.reading.uploads import Content, File, Upload, uploaded

Named = str | os.PathLike[str]
Source = Named | Content


def statement(what: Source, data: Any = None) -> Statement:
    """With data, `what` is an algorithm; without, an example or a file."""
    given = _named(what)
    name = str(given) if isinstance(given, Upload) else os.fspath(given)
    if data is None and (file := problem_file(given)):
        return stored.statement(contents(file)[0], file)
    if not isinstance(given, Upload) and (algorithm := algorithm_named(name)) is not None:
        if data is None:
            example = catalog.algorithm(algorithm).example
            raise InputError("error.needs_data", name=algorithm, example=example)
        if isinstance(data, str) and data in catalog.examples() and not Path(data).is_file():
            return _borrowed(algorithm, statement(data))
        return Statement(algorithm, uploaded(data), {})
    if data is not None:
        raise _unknown("error.unknown_algorithm", name, catalog.names())
    if name in reading.BUILT_IN or os.path.isfile(name) or "(" in parsing.normal(name):  # noqa: PTH113
        raise InputError("error.needs_algorithm", text=parsing.brief(name))
    raise _unknown("error.unknown_problem", name, (*catalog.examples(), *catalog.names()))


def _named(what: Source) -> Named | Upload:
    if not isinstance(given := uploaded(what), str | os.PathLike | Upload):
        raise InputError("run.error.not_problem", kind=type(given).__name__)
    return given


def problem_file(what: Source) -> File | None:
    """The problem file or trace that is meant, if one is."""
    if isinstance(what := _named(what), Upload):
        return what
    if algorithm_named(name := os.fspath(what)):
        return None
    path = catalog.examples().get(name.lower(), Path(name))
    return path if path.suffix.lower() in (".toml", ".json") else None


def contents(file: File) -> tuple[Any, Mapping[str, Any] | None]:
    """The problem as the file puts it and, if the file is a trace, the whole of that."""
    if isinstance(file, Upload):
        is_trace = read_text(file).lstrip().startswith("{")  # as TOML never does
    else:
        is_trace = file.suffix.lower() == ".json"
    if not is_trace:
        return stored.read_toml(file), None
    from tracer.trace import saved

    document = saved.read(file)
    return document["problem"], document


def algorithm_named(name: str) -> str | None:
    """K-Means and kmeans are one."""
    plain = name.lower().replace("-", "")
    return plain if plain in catalog.names() else None


def declared(name: str) -> Algorithm:
    if (known := algorithm_named(name)) is None:
        raise _unknown("error.unknown_algorithm", name, catalog.names())
    return catalog.algorithm(known)


def _borrowed(algorithm: str, example: Statement) -> Statement:
    """An example's data, with only the options that say how to read them."""
    kept = ("matrix", "similarity", "columns", "truth", "missing", *SHAPING)
    options = {name: value for name, value in example.options.items() if name in kept}
    return Statement(algorithm, example.source, options, example.inputs)


def _unknown(key: str, name: str, known: tuple[str, ...]) -> InputError:
    near = difflib.get_close_matches(name.lower()[:100], known, 1)
    hint = InputError("error.did_you_mean", near=near[0]) if near else InputError("error.see_list")
    return InputError(key, text=parsing.brief(name), hint=hint)


def problem(put: Statement, options: Options) -> Problem:
    """The options override the statement's own."""
    algorithm = declared(put.algorithm)
    columns = values_among(algorithm, options)
    try:
        given = checked(algorithm, {**options, **{name: name for name in columns}}, put.options)
    except InputError as cause:
        option = cause.facts.get("option", "")
        if (
            put.inputs
            and option in map(spelled, put.options)
            and option not in map(spelled, options)
        ):
            raise InputError("error.in_file", file=put.inputs[0].name, cause=cause) from None
        raise
    if shipped := _is_shipped(put):
        given = options_in_english(algorithm, given)
    full = algorithm.defaults | given | dict.fromkeys(columns)
    how = full | ({"as-headed": True} if put.format == 1 else {})
    dataset = reading.read(put.source, how, algorithm.needs, algorithm.most_points)
    if shipped and not dataset.shipped:
        dataset = replace(dataset, shipped=True)
    if put.translated:
        dataset = replace(dataset, translated=put.translated)
    for option, values in columns.items():
        dataset, given[option] = attached(dataset, option, values, put.options.get(option))
    if not (isinstance(put.source, str) and put.source.lower() in reading.GENERATED):
        _refuse_shaping(options)
    if dataset.truth not in (None, given.get("labels")) and not given.get("transpose"):
        given.setdefault("truth", dataset.truth)
    new = None
    if (source := given.get("predict")) is not None:
        fetching = {name: given.get(name) for name in ("encoding", "decimal", "metric")}
        # The data decide which columns count, so none of these is in doubt.
        new = reading.read(source, fetching | {"matrix": False, "as-headed": True}, algorithm.needs)
    elif "target" in given:
        raise InputError("error.target_alone")
    paths = [dataset.path, new and new.path, *_looked_up(given)]
    inputs = (*put.inputs, *(Path(path) for path in paths if path))
    asked = given | {"predict": new is not None}
    after = catalog.parts_asked(catalog.AFTER, asked) if algorithm.clusters else ()
    before = catalog.parts_asked(catalog.BEFORE, given)
    posed = Problem(algorithm, dataset, given, before, after, new, inputs)
    return stored.migrated(posed, put.format)


def _is_shipped(put: Statement) -> bool:
    """Whether the data are a table that comes with Tracer."""
    if isinstance(put.source, reading.Dataset):
        return put.source.shipped
    if isinstance(put.source, str) and put.source.lower() in reading.BUILT_IN:
        return put.source.lower() not in reading.GENERATED
    return any(path in catalog.examples().values() for path in put.inputs)


def _looked_up(given: Options) -> list[Path]:
    """The files that say how to show a problem."""
    paths = given.get("template"), getattr(given.get("style"), "path", None)
    return [Path(path) for path in paths if path]


def _refuse_shaping(options: Options) -> None:
    """The options that shape a generated data set can do nothing to a table that exists."""
    for name in SHAPING:
        if options.get(name) is not None:
            raise InputError("error.not_generated", option=name)


def restyled(old: Problem, options: Options) -> Problem:
    """The same problem under other options, which must not bear on how its table is read."""
    given = checked(old.algorithm, options, old.given)
    given = options_in_english(old.algorithm, given) if old.dataset.shipped else given
    new = replace(old, given=given, inputs=(*old.inputs, *_looked_up(given)))
    new.__dict__["data"] = old.data
    return new


def names_problem(word: str) -> bool:
    """Whether the word is a whole problem: an example, a problem file or a saved trace."""
    return word.lower() in catalog.examples() or word.lower().endswith((".toml", ".json"))
