"""`tracer lesson`: the course, to read or to write as a site or as notebooks."""

import os
from pathlib import Path

from tracer import files
from tracer.core import parsing
from tracer.core.errors import InputError, speaking
from tracer.course import source
from tracer.problem.common import LANG
from tracer.renderers import terminal, text

Folder = str | os.PathLike[str]


class Lesson(source.Lesson):
    """Print it to read it. A notebook shows it with its players."""

    def __str__(self) -> str:
        from tracer.course import printed

        return text.as_text(printed.lesson(self))

    def _repr_html_(self) -> str:
        from tracer.course import website

        return website.fragment(self)


class Course(source.Course):
    """A list of the lessons. Print it for the contents."""

    lesson = Lesson

    def __str__(self) -> str:
        from tracer.course import printed

        return text.as_text(printed.contents(self))


def lesson(
    name: str | int | None = None,
    *,
    lang: str = "en",
    site: Folder | None = None,
    notebooks: Folder | None = None,
    force: bool = False,
) -> source.Course | source.Lesson:
    """A lesson by its number or name or, with neither, the course. Print either to read it.

    `site` and `notebooks` are folders to write the whole course into.
    """
    with speaking(lang):
        course = Course(LANG.value(lang))
        if site is None and notebooks is None:
            return course if name is None else course.find(str(name))
        if name is not None:
            raise InputError("lesson.error.whole", text=parsing.brief(name))
        _write(course, site, notebooks, force)
        return course


def _write(course: Course, site: Folder | None, notebooks: Folder | None, force: bool) -> None:
    from tracer.course import notebook, website

    asked = [(site, website), (notebooks, notebook)]
    jobs = [(Path(folder), writer) for folder, writer in asked if folder is not None]
    for folder, _ in jobs:
        if folder.exists() and not folder.is_dir():
            raise InputError("lesson.error.folder", file=folder)
    items: list[source.Lesson | source.Course] = [*course, course]
    with files.writing(force=force) as outputs:
        outputs.claim(
            folder / name
            for folder, writer in jobs
            for item in items
            for name in writer.names(item)
        )
        for folder, writer in jobs:
            with terminal.progress(str(folder)) as progress:
                for done, item in enumerate(items):
                    for name, content in writer.files(item):
                        outputs.draft(folder / name).write_text(content, "utf-8")
                    progress(done, len(course))
