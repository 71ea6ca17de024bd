"""A problem set for a student, and one each for a whole class."""

import os
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tracer import catalog, files, loading
from tracer.classroom import roster as rosters
from tracer.classroom.request import ExerciseRequest, request
from tracer.classroom.roster import Student
from tracer.classroom.search import MOST_WORK, Search, point_set
from tracer.core import parsing
from tracer.core.errors import InputError, speaking
from tracer.locales import Voice
from tracer.marking.grading.rubric import rubric_of
from tracer.marking.reporting.words import Words
from tracer.pages.sheet import Sheet
from tracer.problem import options as kinds
from tracer.problem import stored
from tracer.problem.options import Option
from tracer.reading.uploads import File, uploaded
from tracer.renderers import markdown, terminal, text
from tracer.renderers.document import Block, Heading, Paragraph
from tracer.sheets import formats, worksheets
from tracer.trace.run import Record

FORMATS = (".toml", *formats.FORMATS)
_COUNT = Option("count", kinds.whole(1, rosters.MOST_STUDENTS))
_PERSISTENCE = 5  # once a request is known to be possible, a student's search goes on longer


class Assignment:
    """Print it for the problem as a student gets it."""

    def __init__(self, run: Record, student: Student | None = None, place: int = 0) -> None:
        self.run, self.student, self.place = run, student, place
        self.lang: str = run.problem.options["lang"]

    @property
    def task(self) -> str:
        return Voice(self.lang)(f"{self.run.problem.algorithm.name}.task")

    def as_sheet(self, filled: bool = False) -> Sheet:
        sheet = worksheets.worksheet(self.run, filled)
        name = sheet.student[0], self.student.label if self.student else ""
        opening = Voice(self.lang).together(self.task, sheet.lines[0])
        return replace(sheet, lines=[opening, *sheet.lines[1:]], student=name)

    def blocks(self) -> Iterator[Block]:
        sheet = worksheets.worksheet(self.run)
        yield Heading(sheet.title, 1)
        yield from map(Paragraph, (self.task, sheet.lines[0]))
        yield from map(formats.as_table, sheet.data)

    def __str__(self) -> str:
        return text.as_text(self.blocks())

    def __repr__(self) -> str:
        problem = self.run.problem
        return f"<Exercise in {problem.algorithm.name} on {problem.data.n} points>"

    def _repr_markdown_(self) -> str:
        return markdown.as_markdown(self.blocks())

    def save(self, *targets: loading.Named, force: bool = False) -> None:
        """As a problem file, or as a blank sheet."""
        with speaking(self.lang):
            files.save(targets, FORMATS, self.write_draft, force=force)

    def render(self, format: str) -> bytes:
        """The bytes that `save` would write: "toml" for the problem, "xlsx" for its sheet."""
        with speaking(self.lang):
            return files.captured(self.save, format, FORMATS)

    def write_draft(self, path: Path, filled: bool = False) -> None:
        if path.suffix.lower() != ".toml":
            formats.write(self.as_sheet(filled), path)
            return
        rubric_of(Words(self.run.problem), self.run.events)  # refuses a step that is not there
        about: Any = self.task
        if student := self.student:
            about = {"id": student.id, "name": student.name, "place": self.place}
            about |= {"roster": dict(student.columns)} if student.columns else {}
        path.write_text(stored.as_toml({"about": about} | stored.stored(self.run.problem)), "utf-8")


def requested(algorithm: str, options: dict[str, Any]) -> ExerciseRequest:
    name = loading.algorithm_named(str(algorithm)) or parsing.brief(algorithm)
    if (module := catalog.piece(name, "recipe")) is None:
        known = ", ".join(catalog.having("recipe"))
        raise InputError("exercise.error.no_recipe", name=name, known=known)
    return request(catalog.algorithm(name), module.RECIPE, options)


def students_of(count: Any, roster: Any, options: dict[str, Any]) -> list[Student]:
    if count is not None and roster is not None:
        raise InputError("error.either", option="count", other="roster")
    if count is not None:
        return rosters.numbered(_COUNT.value(count))
    file = Path(roster) if isinstance(roster, str | os.PathLike) else uploaded(roster)
    if isinstance(file, File):
        return rosters.read(file, options.pop("encoding", None), options.pop("sheet", None))
    return rosters.students(("", parsing.brief(name, 100), ()) for name in roster)


def alike(asked: ExerciseRequest) -> ExerciseRequest:
    """The same work for everybody: as many rounds as the seed's own problem has."""
    model = Search(asked).find()
    if not asked.recipe.rounds:
        return asked
    rounds = asked.recipe.rounds(model)
    return replace(asked, rounds=(rounds, rounds))


def own_problem(asked: ExerciseRequest, student: Student, taken: Container[Any] = ()) -> Record:
    """It follows from the seed and the student's name, whoever else is in the class."""
    return Search(asked, student.stem).find(taken, _PERSISTENCE * MOST_WORK).record


def one_each(asked: ExerciseRequest, students: Sequence[Student]) -> Iterator[Record]:
    asked, taken = alike(asked), set[Any]()
    with terminal.progress(asked.algorithm.name) as progress:
        for place, student in enumerate(students, 1):
            run = own_problem(asked, student, taken)
            taken.add(point_set(run))
            progress(place, len(students))
            yield run
