"""Problems as the page holds them: a problem file's keys, as JSON. None of it is ever a path."""

import json
import sys
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tracer import catalog, loading
from tracer.api.trace import Trace
from tracer.core.data import Window
from tracer.core.errors import InputError
from tracer.locales import LANGUAGES
from tracer.playground.request import Json, Request
from tracer.problem import stored
from tracer.problem.common import FETCHING
from tracer.problem.declaration import Algorithm
from tracer.problem.glossary import translated
from tracer.problem.options import numbers, one_of
from tracer.problem.problem import Problem, spelled
from tracer.reading.uploads import Upload
from tracer.trace.run import record

MOST_POINTS = 2000 if sys.platform == "emscripten" else 20_000
_KEPT = 6
_APPS_OWN = ("lang", "theme", "steps", "rounds")
_traces: OrderedDict[str, Trace] = OrderedDict()


def posed(put: Json | None, lang: str) -> Problem:
    keys = dict(put or {})
    words = one_of(*LANGUAGES)(keys.pop("translated")) if "translated" in keys else ""
    statement = stored.statement(keys, Upload(b"", "problem"))
    refuse_files(statement.algorithm, statement.options)
    problem = loading.problem(statement._replace(inputs=(), translated=words), {"lang": lang})
    check_size(problem.dataset.n)
    return problem


def refuse_files(algorithm: str, options: Iterable[str]) -> None:
    if name := loading.algorithm_named(algorithm):
        known = catalog.algorithm(name).options
        for option in map(spelled, options):
            if option in known and known[option].kind.name == "file":
                raise InputError("error.names_file", file="problem", key=option)


def check_size(n: int) -> None:
    if n > MOST_POINTS:
        raise InputError("app.error.too_large", n=n, most=MOST_POINTS)


def as_put(problem: Problem) -> Json:
    """Only the options that were set, so that the defaults go on following the data."""
    files = (name for name, o in problem.algorithm.options.items() if o.kind.name == "file")
    left_out = {*FETCHING, *_APPS_OWN, *files}
    options = {name: value for name, value in problem.given.items() if name not in left_out}
    put = {"algorithm": problem.algorithm.name, "options": options}
    extra: Json = {"predict": problem.to_predict.stored()} if problem.to_predict else {}
    # So that the sheet of an example in Chinese is still known for that example's.
    extra |= {"translated": problem.dataset.translated} if problem.dataset.translated else {}
    return put | {"data": problem.dataset.stored()} | extra


def declared(put: Json) -> Algorithm:
    return catalog.algorithm(one_of(*catalog.names())(put["algorithm"]))


def example(name: str, lang: str = "en") -> Json:
    if name not in catalog.examples():
        raise InputError("app.error.no_example", text=name[:80])
    return as_put(translated(loading.problem(loading.statement(name), {}), lang))


def run(problem: Problem, request: Request) -> Trace:
    if (window := window_of(request)) and not problem.before:
        problem = replace(problem, dataset=replace(problem.dataset, window=window))
    return Trace(record(problem, lambda: request.progress(0, 0)))


def window_of(request: Request) -> Window | None:
    if not request.get("window"):
        return None
    left, right, bottom, top = numbers()(request["window"])
    return (left, right, bottom, top) if left < right and bottom < top else None


def traced(put: Any, request: Request) -> Trace:
    """The last few runs are kept, so that turning a page does not run anything."""
    key = json.dumps([put, request.lang, request.get("window")], sort_keys=True)
    trace = _traces.pop(key, None) or run(posed(put, request.lang), request)
    _traces[key] = trace
    if len(_traces) > _KEPT:
        _traces.popitem(last=False)
    return trace
