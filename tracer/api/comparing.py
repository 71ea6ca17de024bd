"""`tracer compare`: several runs side by side."""

import contextlib
import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from tracer import loading
from tracer.api.presentation import Presentation
from tracer.api.trace import Trace
from tracer.core import parsing
from tracer.core.errors import InputError, speaking
from tracer.pages import Walkthrough
from tracer.problem import comparison, stored
from tracer.problem.attached import values_among
from tracer.problem.common import FETCHING, SHOWING_BY_NAME
from tracer.problem.comparison import ListedRun
from tracer.problem.declaration import Algorithm, Options
from tracer.problem.problem import Problem, checked, spelled
from tracer.problem.style import with_dialect
from tracer.reading.uploads import File, Upload, uploaded
from tracer.trace import entries, saved
from tracer.trace.run import record
from tracer.trace.scoring import scored_together
from tracer.views.compare.pages import side_by_side
from tracer.views.compare.runs import Rival

# These speak of the comparison's own pages, so its runs do not get them.
_OWN = ("title", "steps", "rounds", "plot", "bare")


class NamedTrace(NamedTuple):
    trace: Trace
    name: str
    walkthrough: str


class Comparison(Presentation):
    """Print it for the table of scores, or save it. `traces` are the runs themselves."""

    stores = (".json", ".toml")

    def __init__(self, runs: Sequence[NamedTrace], shared: Options) -> None:
        self._runs, self.traces = runs, [run.trace for run in runs]
        self._given = {
            n: SHOWING_BY_NAME[n].value(value)
            for n, value in shared.items()
            if n in SHOWING_BY_NAME
        }
        defaults = {name: option.default for name, option in SHOWING_BY_NAME.items()}
        self.options = with_dialect(defaults | self._given)
        self.inputs = [path for trace in self.traces for path in trace.inputs]

    @cached_property
    def result(self) -> dict[str, Any]:
        """Under `runs`, each run's own result with its `algorithm` and all its `scores`."""
        judged = scored_together([trace.record for trace in self.traces])
        runs = [
            {"algorithm": trace.problem.algorithm.name, **trace.result}
            | entries.plain(scored.verdict.result())
            for trace, scored in zip(self.traces, judged, strict=True)
        ]
        return {"runs": runs}

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.traces)} runs>"

    def _walkthrough(self) -> Walkthrough:
        shown = scored_together([trace.shown for trace in self.traces])
        rivals = [
            Rival(scored, run.name, run.walkthrough)
            for scored, run in zip(shown, self._runs, strict=True)
        ]
        return side_by_side(rivals, self.options)

    def with_options(self, **options: Any) -> Self:
        with speaking(options.get("lang", self.options["lang"])):
            given = _spelled(options)
            _check_used(given, [trace.problem.algorithm for trace in self.traces])
            runs = [
                run._replace(trace=trace.with_options(**_fitting(given, trace.problem.algorithm)))
                for run, trace in zip(self._runs, self.traces, strict=True)
            ]
            return type(self)(runs, self._given | given)

    def store(self, path: Path) -> None:
        if path.suffix.lower() == ".json":
            parts = {"problem": self._stored(), "result": self.result, "events": []}
            text = json.dumps({"format": saved.FORMAT} | parts, ensure_ascii=False, allow_nan=False)
        else:
            text = stored.as_toml(self._stored())
        path.write_text(text, "utf-8")

    def _stored(self) -> dict[str, Any]:
        """Data that all runs share stand once."""
        runs = [
            {"name": run.name, "walkthrough": run.walkthrough} | stored.stored(run.trace.problem)
            for run in self._runs
        ]
        tables = [run["data"] for run in runs]
        shared = {"data": tables[0]} if all(table == tables[0] for table in tables) else {}
        options = {name: value for name, value in self._given.items() if name != "template"}
        runs = [{k: v for k, v in run.items() if v and k not in shared} for run in runs]
        return {"options": options, "runs": runs} | shared


def compare(data: Any, /, *runs: Any, **options: Any) -> Comparison:
    """Each run is text, `"kmeans --k 2"`, or a dict, `{"algorithm": "kmeans", "k": 2}`.

    The options go to every run that has them and does not set them itself.
    """
    with speaking(options.get("lang")):
        data = uploaded(data)  # an open file can be read only once
        listed = [one for run in runs for one in (run if isinstance(run, list | tuple) else [run])]
        puts = [_statement(data, run) for run in listed]
        # An example's data are read anew for each run, and the runs are to share one table.
        return _compared(
            [ListedRun(put._replace(source=puts[0].source)) for put in puts], options, {}
        )


def opened(document: Mapping[str, Any], path: File, options: Options) -> Comparison:
    """A problem file's comparison. The options override those of the file and of its runs."""
    return _compared(*comparison.entries(document, path), options)


def _statement(data: Any, run: Any) -> stored.Statement:
    if isinstance(run, Mapping) and isinstance(run.get("algorithm"), str):
        own = dict(run)
        name = own.pop("algorithm")
    else:
        name, own = comparison.split(str(run))
    put = loading.statement(_algorithm(name).name, data)
    return put._replace(options={**put.options, **own})


def _algorithm(name: str) -> Algorithm:
    if not (algorithm := loading.declared(name)).clusters:
        raise InputError("compare.error.measure", name=algorithm.name)
    return algorithm


def _compared(listed: Sequence[ListedRun], shared: Options, overrides: Options) -> Comparison:
    if not 0 < len(listed) <= comparison.MOST_RUNS:
        raise InputError("compare.error.count", n=len(listed), most=comparison.MOST_RUNS)
    shared, overrides = _spelled(shared), _spelled(overrides)
    with speaking((shared | overrides).get("lang")):
        _check_used(shared | overrides, [_algorithm(entry.put.algorithm) for entry in listed])
        read: list[tuple[Any, Options, Problem]] = []
        problems, runs = [], []
        for number, entry in enumerate(listed, 1):  # every run is checked before any is made
            with _blaming(number):
                problems.append(_problem(entry.put, shared, overrides, read))
        for number, (entry, problem) in enumerate(zip(listed, problems, strict=True), 1):
            with _blaming(number):
                runs.append(NamedTrace(Trace(record(problem)), entry.name, entry.walkthrough))
        return Comparison(runs, shared | overrides)


def _problem(
    put: stored.Statement,
    shared: Options,
    overrides: Options,
    read: list[tuple[Any, Options, Problem]],
) -> Problem:
    """`read` holds the first problem on each table, for a pipe can be read only once."""
    algorithm = _algorithm(put.algorithm)
    common, last = _fitting(shared, algorithm), _fitting(overrides, algorithm)
    own = _spelled(put.options) | last
    columns = values_among(algorithm, common | own)  # these become part of the shared table
    given = {n: v for n, v in checked(algorithm, own, common).items() if n not in columns}
    how = {name: given.get(name) for name in (*FETCHING, "matrix") if name != "predict"}
    how |= {name: id(values) for name, values in columns.items()}
    first = next((p for s, h, p in read if h == how and _same(s, put.source)), None)
    if first is None:
        # A run's own seed draws its start. It must not draw other data than its rivals'.
        seed = {"seed": (common | last).get("seed", 0)}
        first = loading.problem(put._replace(options=given), seed | columns)
        read.append((put.source, how, first))
    given |= {name: first.given[name] for name in columns}
    return loading.problem(put._replace(source=first.dataset, options=given), {})


def _same(source: Any, other: Any) -> bool:
    return source is other or (isinstance(source, str | Path | Upload | dict) and source == other)


@contextlib.contextmanager
def _blaming(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as cause:
        raise InputError("compare.error.in_run", number=number, cause=cause) from None


def _spelled(options: Options) -> dict[str, Any]:
    return {spelled(name): uploaded(value) for name, value in options.items() if value is not None}


def _fitting(options: Options, algorithm: Algorithm) -> dict[str, Any]:
    return {n: v for n, v in options.items() if n in algorithm.options and n not in _OWN}


def _check_used(options: Options, algorithms: Sequence[Algorithm]) -> None:
    for name in options:
        if not any(name in algorithm.options for algorithm in algorithms):
            raise InputError("compare.error.unused", option=parsing.brief(name))
