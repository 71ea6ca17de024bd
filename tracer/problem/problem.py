"""A problem: an algorithm, its data and its options, all checked."""

import difflib
import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from tracer import reading
from tracer.core import parsing
from tracer.core.data import Data, Remark
from tracer.core.errors import InputError
from tracer.core.events import Steps, T, drive
from tracer.measures.metrics import Metric
from tracer.problem.declaration import Algorithm, Options, Part
from tracer.problem.style import with_dialect
from tracer.reading import Dataset


@dataclass(frozen=True, eq=False)
class Problem:
    algorithm: Algorithm
    dataset: Dataset
    given: Options  # the options that were set
    before: tuple[Part, ...] = ()
    after: tuple[Part, ...] = ()
    to_predict: Dataset | None = None
    inputs: tuple[Path, ...] = ()  # files that no output may replace
    remarks: tuple[Remark, ...] = ()  # for the first page, after those on the data

    @cached_property
    def options(self) -> dict[str, Any]:
        """Every option of the algorithm: as set, or else its default."""
        return with_dialect(self.algorithm.defaults | dict(self.given))

    @cached_property
    def data(self) -> Data:
        """The data before any preparation."""
        data = reading.select(self.dataset, self.options, self.algorithm.needs)
        if data.n > (most := self.algorithm.most_points):
            raise InputError("error.too_many", name=self.algorithm.name, n=data.n, most=most)
        if data.matrix is not None:
            for name in ("p", "weights", "standardize", "pca", "transpose", "axes"):
                if self.options.get(name):
                    raise InputError("error.needs_coordinates", option=name)
        return replace(data, remarks=(*data.remarks, *self.remarks))

    @cached_property
    def prepared(self) -> Data:
        """The data as the algorithm gets them, when nothing is rounded."""
        data = self.data
        for part in self.before:
            data = drive(started(part.steps, data, pythonic(self.options)))
        return data

    @cached_property
    def worked_out(self) -> dict[str, Any]:
        """The defaults that follow from the data or from other options."""
        found = self.algorithm.arguments(self.prepared, self.options)
        unset = (name for name, value in self.options.items() if value is None)
        return {name: found[name] for name in unset if found.get(name) is not None}

    @property
    def digits(self) -> int:
        return 2 if self.options["digits"] is None else int(self.options["digits"])

    def metric(self, data: Data) -> Metric:
        return metric_of(data, self.options)

    def arguments(self, data: Data) -> dict[str, Any]:
        """All that the algorithm may ask for by name, once the data are prepared."""
        values = self.options | {"metric": self.metric(data)}
        return pythonic(values | dict(self.algorithm.arguments(data, self.options)))


_signature = lru_cache(200)(inspect.signature)


def started(generator: Callable[..., Steps[T]], data: Data, offered: Options) -> Steps[T]:
    """With those of the offered values that it asks for by name."""
    wanted = _signature(generator).parameters
    return generator(data, **{key: offered[key] for key in wanted if key in offered})


def metric_of(data: Data, options: Options) -> Metric:
    name = options.get("metric") or "euclidean"
    return Metric.on(data, name, options.get("p"), options.get("weights"), options["deviation"])


def pythonic(options: Options) -> dict[str, Any]:
    return {name.replace("-", "_"): value for name, value in options.items()}


def checked(algorithm: Algorithm, options: Options, inherited: Options) -> dict[str, Any]:
    """The options read, and laid over those inherited from an example or a file."""
    known = algorithm.options
    merged: dict[str, Any] = {}
    for layer in (inherited, options):
        given = {spelled(name): value for name, value in layer.items() if value is not None}
        for name, value in given.items():
            if name not in known:
                raise _unknown(algorithm, name)
            for rival in known[name].excludes:
                if rival in given:
                    raise InputError("error.either", option=name, other=rival)
                merged.pop(rival, None)
            merged[name] = _read(algorithm, name, value)
    for option in known.values():
        if option.required and option.name not in merged:
            raise InputError("error.required", name=algorithm.name, option=option.name)
    return merged


def spelled(name: str) -> str:
    """An option's name, however Python, a slide or a British pen spells it."""
    name = name.lower().replace("_", "-").replace("centre", "center")
    return {"minpts": "min-pts", "standardise": "standardize"}.get(name, name)


def _read(algorithm: Algorithm, name: str, value: Any) -> Any:
    if name == "metric" and value in Algorithm.metrics and value not in algorithm.metrics:
        choices = ", ".join(algorithm.metrics)
        raise InputError("error.metric_unfit", name=algorithm.name, metric=value, choices=choices)
    return algorithm.options[name].value(value)


def _unknown(algorithm: Algorithm, name: str) -> InputError:
    for option in algorithm.options.values():
        if name in map(spelled, option.elsewhere):
            theirs, ours = (word.replace("-", "_") for word in (name, option.name))
            facts = {"theirs": theirs, "ours": ours, "flag": option.name}
            return InputError(
                "estimator.called_otherwise", name=algorithm.name, option=name, **facts
            )
    near = difflib.get_close_matches(name, algorithm.options, 1, 0.7)
    key = "error.unknown_option_near" if near else "error.unknown_option"
    return InputError(key, name=algorithm.name, option=parsing.brief(name), near="".join(near))
