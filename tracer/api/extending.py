"""`tracer.register`: an algorithm from outside the package."""

import functools
import inspect
import keyword
import pkgutil
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

import tracer
from tracer import catalog, locales
from tracer.api.signatures import function
from tracer.api.trace import Trace
from tracer.core import parsing
from tracer.core.data import NOISE, Data
from tracer.core.errors import InputError
from tracer.core.events import OF_POINTS, Event, Outcome, Steps, relay
from tracer.problem.declaration import Algorithm, later, own_view

# These sentences are filled in with facts, so a brace in the user's own must be doubled.
_FILLED_IN = ("title", "about", "task", "option", "stage", "code")


def register(algorithm: Algorithm) -> Callable[..., Trace]:
    """Make an algorithm known to every command, and return its function.

    Registering a name again replaces the earlier one, so a notebook's cell can be run twice.
    """
    name = algorithm.name
    _check_name(name)
    _check_steps(algorithm)
    for lang in locales.LANGUAGES:
        locales.supply(lang, name, _words(algorithm, lang))
    view = later("tracer.views.default", "pages") if algorithm.view is own_view else algorithm.view
    example = algorithm.example or f"{name} p1-p6"
    own = tuple(option.name for option in algorithm.own)
    caption = own[:3] if algorithm.caption is Algorithm.caption else algorithm.caption
    catalog.registered[name] = replace(
        algorithm, steps=_guarded(algorithm), view=view, example=example, caption=caption
    )
    function.cache_clear()
    return function(name)


def _check_name(name: str) -> None:
    if not re.fullmatch("[a-z][a-z0-9_]*", name) or keyword.iskeyword(name):
        raise InputError("extending.error.name", name=parsing.brief(name))
    modules = (module.name for module in pkgutil.iter_modules(tracer.__path__))
    taken = {*dir(tracer), *modules, *locales.topics(), *catalog.examples()}
    if name in taken and name not in catalog.registered:
        raise InputError("extending.error.taken", name=name)


def _check_steps(algorithm: Algorithm) -> None:
    if not inspect.isgeneratorfunction(algorithm.steps):
        raise InputError("extending.error.no_generator", name=algorithm.name)
    if algorithm.arguments is not Algorithm.arguments:
        return  # they may give anything
    offered = {name.replace("-", "_") for name in (*algorithm.options, "metric")}
    for wanted in list(inspect.signature(algorithm.steps).parameters.values())[1:]:
        if wanted.default is wanted.empty and wanted.name not in offered:
            raise InputError("extending.error.undeclared", name=algorithm.name, option=wanted.name)


def _guarded(algorithm: Algorithm) -> Callable[..., Steps[Outcome]]:
    """Its steps, refusing what would pass for another answer or trip a view much later."""

    def checked(event: Event) -> Steps[Any]:
        if event.shape in OF_POINTS and _holds_text(event.value):
            raise InputError("extending.error.named_point", name=algorithm.name, event=event.name)
        return (yield event)

    @functools.wraps(algorithm.steps)
    def steps(data: Data, **arguments: Any) -> Steps[Outcome]:
        outcome = yield from relay(algorithm.steps(data, **arguments), checked)
        if not isinstance(outcome, Outcome):
            raise InputError("extending.error.no_outcome", name=algorithm.name)
        if not algorithm.clusters:
            return outcome
        labels = np.asarray(outcome.labels)
        whole = labels.shape == (data.n,) and labels.dtype.kind in "iu"
        if not (whole and np.all((labels > 0) | (labels == NOISE))):
            raise InputError("extending.error.labels", name=algorithm.name)
        return Outcome(labels, outcome.result)

    return steps


def _holds_text(value: Any) -> bool:
    return isinstance(value, str) or (np.iterable(value) and any(map(_holds_text, value)))


def _words(algorithm: Algorithm, lang: str) -> dict[str, str]:
    """What the declaration leaves unsaid is called by its own name."""
    say, summary = locales.Voice(lang), (inspect.getdoc(algorithm.steps) or "").split("\n\n")[0]
    title = algorithm.name.replace("_", " ").capitalize()
    words = {"title": title, "about": " ".join(summary.split()) or title}
    words |= {f"option.{o.name}": o.name for o in algorithm.own if not say.find(f"option.{o.name}")}
    for key, text in locales.sentences(lang, "common").items():
        if key.startswith("part."):  # an event called `cluster` or `center` has a word already
            words[key.replace("part", "event", 1)] = text
    for key, own in algorithm.words.items():
        texts = {"en": own} if isinstance(own, str) else own
        nearest = (texts[tag] for tag in (lang, lang[:2], "en", *texts) if tag in texts)
        words[key] = next(nearest, key)
    for key in algorithm.stages:
        named = words.get(f"event.{key}") or say.find(f"event.{key}") or key.capitalize()
        words = {f"stage.{key}": named, f"code.{key}": named} | words
    words.setdefault("task", words["about"])
    return {
        key: re.sub("[{}]", r"\g<0>\g<0>", text) if key.split(".")[0] in _FILLED_IN else text
        for key, text in words.items()
    }
