"""A command line, split into words and options.

Which options exist depends on the algorithm, which may be named only inside a problem file. So
the line is split without knowing them, and the problem checks them as it would any others.
"""

import itertools
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tracer.core import parsing
from tracer.core.errors import InputError
from tracer.locales import LANGUAGES
from tracer.problem.common import FLAGS
from tracer.problem.options import Option, flag
from tracer.problem.problem import spelled

COMMANDS = (
    "app",
    "run",
    "list",
    "sheet",
    "check",
    "quiz",
    "explain",
    "exercise",
    "compare",
    "lesson",
)
_FLAGS = FLAGS | {"help", "version", "filled", "json", "force", "browser", "strict"}
_REPEATABLE = ("accept", "load", "output", "with")
_SHORT = {"-o": "--output", "-h": "--help", "-k": "--k"}


@dataclass
class Line:
    """A command takes its own options out; those left are the problem's."""

    words: list[str] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)
    lang: str = "en"
    force: bool = False
    loaded: list[str] = field(default_factory=list)  # the files of --load

    def take(self, name: str, default: Any = None) -> Any:
        return self.options.pop(name, default)

    def flag(self, name: str) -> bool:
        return self.take(name) is True

    def outputs(self) -> list[Path]:
        return [Path(name) for name in self.take("output", [])]

    def problem(self) -> tuple[str, str | None]:
        """PROBLEM, as a name and perhaps its data."""
        if not self.words:
            raise InputError("cli.error.no_problem")
        if len(self.words) > 2:
            raise InputError("cli.error.stray", text=parsing.brief(self.words[2]))
        return self.words[0], self.words[1] if len(self.words) == 2 else None


def parse(argv: Sequence[str]) -> Line:
    asked = language(argv)
    line, rest = Line(lang=asked or "en"), list(reversed(argv))
    while rest:
        word = rest.pop()
        word = _SHORT.get(word, word)
        if not word.startswith("--"):
            line.words.append(word)
            continue
        name, equals, value = word[2:].partition("=")
        name = spelled(name)
        if not equals and name.removeprefix("no-") in _FLAGS:
            line.options[name.removeprefix("no-")] = not name.startswith("no-")
            continue
        if not equals:
            if not rest or rest[-1].startswith("--") or rest[-1] in _SHORT:
                raise InputError("cli.error.no_value", option=parsing.brief(name))
            value = rest.pop()
        if name in _FLAGS:
            line.options[name] = Option(name, flag).value(value)
            continue
        line.options[name] = [*line.options.get(name, []), value] if name in _REPEATABLE else value
    line.force, line.loaded = line.flag("force"), line.take("load", [])
    if asked:
        line.options["lang"] = asked
    return line


def language(argv: Sequence[str]) -> str | None:
    """What `--lang`, or else TRACER_LANG, asks for, even on a line that cannot be parsed."""
    asked = os.environ.get("TRACER_LANG", "")
    for word, following in itertools.pairwise([*argv, ""]):
        if word.partition("=")[0] == "--lang":
            asked = word.partition("=")[2] or following
    asked = asked.lower().replace("_", "-").replace("zh-cn", "zh")
    return next((lang for lang in LANGUAGES if lang.lower() == asked), None)
