"""A problem in natural words: what is given, what to do, and the conventions.

The words are the `exam` table of the algorithm's own locale file, and else those of exam.toml.
"""

import contextlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from tracer.core.errors import InputError
from tracer.core.events import Event, Role
from tracer.locales import Voice
from tracer.marking.reporting.words import Words
from tracer.problem.options import Option
from tracer.problem.problem import Problem
from tracer.sheets import embedded
from tracer.trace.run import Record
from tracer.views.walkthrough import part_pages


class ProblemText:
    def __init__(self, run: Record, words: Words) -> None:
        self.run, self.problem, self.words, self.say = run, run.problem, words, words.say

    def opening(self) -> str:
        return self.say.together(self._given(), *self._stated("first"), self._task())

    def conventions(self, *more: str) -> str:
        say = self.say
        rules = say.together(say("exam.rules"), *self._stated("rule"), *self._placing(), *more)
        return say("exam.conventions", rules=rules)

    @cached_property
    def drawn(self) -> list[Event]:
        """Random draws, which a question must give. Other free choices a convention settles."""
        free = (event for event in self.run.events if event.role == Role.FREE)
        return [event for event in free if event.name not in self.names("settled")]

    def names(self, key: str) -> list[str]:
        """Of events or options, which no course's terms may change."""
        return Voice("en", self.say.topics)(f"exam.{key}").split()

    def _given(self) -> str:
        data = self.problem.data
        similar = self.problem.options["similarity"]
        kind = "given" if data.matrix is None else "similarities" if similar else "distances"
        return self.say(f"exam.{kind}", n=len(self.problem.dataset.names))

    def _task(self) -> str:
        say = self.say
        task = say("exam.task", title=say("title"))
        if not (clauses := list(self._stated("with"))):
            return say("exam.plain", task=task)
        verb = say("exam.verb")  # is said once for several values
        pairs = zip(["", *clauses], clauses, strict=False)
        clauses = [c.removeprefix(verb) if before.startswith(verb) else c for before, c in pairs]
        return say("exam.using", task=task, clauses=self._joined(clauses, "join.clauses"))

    def _joined(self, items: Sequence[str], joint: str) -> str:
        """English sets "and" before the last."""
        *most, last = items
        between = self.say(joint)
        return between.join(most) + (self.say("exam.and") or between) + last if most else last

    @cached_property
    def _settings(self) -> dict[str, Any]:
        settings = embedded.settings(self.problem)
        idle = self.names("unstated")
        if self.problem.data.matrix is not None:
            idle += ["metric", "similarity"]
        if self.drawn:
            idle += ["init"]
        for last in filter(settings.get, ("metric", "versus")):
            settings[last] = settings.pop(last)
        return {k: v for k, v in settings.items() if k not in idle and self._bears(k, v)}

    def _bears(self, name: str, value: Any) -> bool:
        """Not a flag that is off, nor a convention that this problem has no use for."""
        option = self.problem.algorithm.options[name]
        if option.convention and value == option.default and name != "metric":
            return is_open(self.problem, option)
        return value is not False

    def _stated(self, place: str) -> Iterator[str]:
        """The options that are worded for one place. One with no words is given as it is."""
        for name, value in self._settings.items():
            where, key = self._wording(name, value)
            ends = {"first": value[0], "last": value[-1]} if isinstance(value, list) else {}
            facts = {"name": name, "value": self._shown(value), **ends}
            if where == place and (said := self.say(key, **facts)):
                yield said

    def _wording(self, name: str, value: Any) -> tuple[str, str]:
        places = isinstance(value, list) and isinstance(value[0], list)
        for end in (f"_{'places' if places else self._plain(value)}", ""):
            for place in ("first", "with", "rule"):
                if self.say.find(key := f"exam.{place}.{name}{end}") is not None:
                    return place, key
        return "with", "exam.option"

    def _plain(self, value: Any) -> str:
        return setting(self.words, value)

    def _shown(self, value: Any) -> str:
        if isinstance(value, list):
            return self._joined([*map(self._item, value)], "join.list")
        metric = value in (self.problem.options.get(name) for name in ("metric", "versus"))
        return self.say(f"metrics.name.{value}") if metric else self._plain(value)

    def _item(self, item: Any) -> str:
        """A place on a line needs no brackets, and a point called 3 is no number."""
        if isinstance(item, str) and item.isdecimal() and item in self.problem.data.index:
            return self.say("join.numbered", name=item)
        alone = isinstance(item, list) and len(item) == 1 and not isinstance(item[0], str)
        return setting(self.words, item, not alone)

    def _placing(self) -> Iterator[str]:
        """The rule for new points depends on the algorithm, and their first page states it."""
        for part in self.problem.after:
            if part.name == "predict":
                yield next(part_pages(self.run, [part])).narration


def is_open(problem: Problem, option: Option) -> bool:
    """Whether the option is a convention that this problem could have another way."""
    for choice in option.choices if option.convention else ():
        with contextlib.suppress(InputError):
            problem.algorithm.arguments(problem.data, problem.options | {option.name: choice})
            if choice != option.default:
                return True
    return False


def setting(words: Words, value: Any, inner: bool = False) -> str:
    if isinstance(value, list):
        listed = ", ".join(setting(words, item, True) for item in value)
        return f"({listed})" if inner else listed
    if isinstance(value, float):
        square = round(value * value)
        root = not value.is_integer() and abs(value * value - square) < 1e-12 and square
        return f"√{square}" if root else words.num.operand(value)
    return str(value)
