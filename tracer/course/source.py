"""The lessons' sources, in `tracer/course/`.

`work/NAME.toml` holds what all languages share: the methods that a lesson `teaches` or `revises`,
the runs, the Python and the challenges. `LANG/NAME.md` is Markdown with Jinja expressions, in which
each run is a `Worked` under its key. A lesson's first line is its title, and its first paragraph
its summary.
"""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tracer.core import parsing
from tracer.core.errors import InputError
from tracer.core.numerals import Numerals
from tracer.course.challenges import Challenge
from tracer.course.worked import Worked, written
from tracer.locales import LANGUAGES, Voice

FOLDER = Path(__file__).parent
_PICTURE = re.compile(r"^!\[(.*)\]\(run:(\w+)\)$", re.MULTILINE)
_LINK = re.compile(r"(?<=\]\()(\d\d-[a-z-]+|index)\.md(?=\))")
_COMMAND = re.compile(r"^tracer .*", re.MULTILINE)


class _Readable:
    """Markdown to print, or to show in a notebook."""

    lang: str
    stem: str

    @cached_property
    def source(self) -> str:
        return (FOLDER / self.lang / f"{self.stem}.md").read_text("utf-8")

    @property
    def title(self) -> str:
        return self.source.partition("\n")[0].removeprefix("# ")

    @property
    def summary(self) -> str:
        return self.source.split("\n\n")[1]

    def _filled(self, **names: Any) -> str:
        from jinja2 import Environment, StrictUndefined

        say = Voice(self.lang)
        jinja = Environment(undefined=StrictUndefined, finalize=lambda value: written(value, say))
        jinja.filters["fixed"] = Numerals().fixed
        jinja.filters["listed"] = lambda values: say.listing(map(Numerals().short, values))
        text = jinja.from_string(self.source).render(names) + "\n"
        return text if self.lang == "en" else _COMMAND.sub(rf"\g<0> --lang {self.lang}", text)


@dataclass(repr=False)
class Lesson(_Readable):
    stem: str  # 04-kmeans
    lang: str

    @property
    def number(self) -> int:
        return int(self.stem[:2])

    @property
    def name(self) -> str:
        return self.stem[3:]

    @cached_property
    def _work(self) -> dict[str, Any]:
        return tomllib.loads((FOLDER / "work" / f"{self.stem}.toml").read_text("utf-8"))

    @cached_property
    def runs(self) -> dict[str, Worked]:
        return {key: Worked(key, put, self.lang) for key, put in self._work["runs"].items()}

    @property
    def teaches(self) -> list[str]:
        return list(self._work["teaches"])

    @property
    def methods(self) -> dict[str, dict[str, Any]]:
        """The algorithms that it has fresh exercises on, each with the exercise's options."""
        taught: dict[str, dict[str, Any]] = {name: {} for name in self.teaches}
        return {**self._work.get("revises", {}), **taught}

    @cached_property
    def challenges(self) -> dict[str, Challenge]:
        def begun(name: str, put: str | dict[str, Any]) -> Worked:
            return self.runs[put] if isinstance(put, str) else Worked(name, put, self.lang)

        declared = self._work["challenges"].items()
        return {name: Challenge(name, each, begun(name, each["run"])) for name, each in declared}

    @cached_property
    def markdown(self) -> str:
        """An animation stands in it as `![caption](run:KEY)`, on a line of its own."""
        sheet = f"lesson{self.number}.xlsx"
        exercise = f"tracer sheet {self.runs['task'].line} -o {sheet}"
        check = f"tracer check --answers {sheet}"
        then = Voice(self.lang)("lesson.then_check")
        return self.with_exercise(f"```sh\n{exercise}\n```\n\n{then}\n\n```sh\n{check}\n```")

    def with_exercise(self, how: str) -> str:
        """The Markdown, with that way to have the exercise marked."""
        python = f"```python\n{self._work['python']}```"
        return self._filled(**self.runs, python=python, exercise=how, answer=self._answer)

    def _answer(self, caller: Callable[[], str]) -> str:
        summary = Voice(self.lang)("lesson.answer")
        return f"<details>\n<summary>{summary}</summary>\n\n{caller().strip()}\n\n</details>"

    def pictured(self, picture: Callable[[str, Worked], str], markdown: str = "") -> str:
        """The Markdown, with what `picture` makes of each caption and run."""
        text = markdown or self.markdown
        return _PICTURE.sub(lambda found: picture(found[1], self.runs[found[2]]), text)

    def neighbors(self) -> tuple["Lesson | None", "Lesson | None"]:
        ends = [None, *(replace(self, stem=each.stem) for each in Course(self.lang)), None]
        return ends[self.number - 1], ends[self.number + 1]

    def footer(self) -> str:
        """Links to the lessons on either side, and to the contents."""
        before, after = self.neighbors()
        links = [
            f"[← {before.title}]({before.stem}.md)" if before else "",
            f"[{Voice(self.lang)('lesson.contents')}](index.md)",
            f"[{after.title} →]({after.stem}.md)" if after else "",
        ]
        return "\n---\n\n" + " · ".join(filter(None, links)) + "\n"

    def __repr__(self) -> str:
        return f"<Lesson {self.number}: {self.title}>"


class Course(_Readable, list[Lesson]):
    """The lessons in order, and the page that introduces them."""

    stem = "index"
    lesson: type[Lesson] = Lesson

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.extend(
            self.lesson(file.stem, lang) for file in sorted((FOLDER / "work").glob("*.toml"))
        )

    @property
    def markdown(self) -> str:
        items = (
            f"{each.number}. [{each.title}]({each.stem}.md)  \n    {each.summary}" for each in self
        )
        return self._filled(contents="\n".join(items))

    def find(self, name: str) -> Lesson:
        """By number, name, title in any language, or an algorithm that the lesson teaches."""
        wanted = _bare(name).removesuffix(".md").lstrip("0")
        for each in self:
            known = (str(each.number), each.name, each.stem.lstrip("0"), *each.teaches)
            titles = (Lesson(each.stem, lang).title for lang in LANGUAGES)
            if wanted in map(_bare, (*known, *titles)):
                return each
        raise InputError("lesson.error.unknown", text=parsing.brief(name), last=len(self))


def relinked(markdown: str, target: Callable[[str], str]) -> str:
    """With each link to a lesson, or to `index`, leading to the target of that name."""
    return _LINK.sub(lambda found: target(found[1]), markdown)


def _bare(name: str) -> str:
    return re.sub(r"[\s_-]", "", parsing.normal(name).lower())
