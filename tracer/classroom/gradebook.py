"""A class's returned sheets, marked against the lecturer's own copies of the problems."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from tracer import files, loading
from tracer.classroom import archives, handback, handins, senders
from tracer.classroom.borrowing import Keys
from tracer.classroom.copies import Copies, Copy
from tracer.classroom.folder import KEYS
from tracer.classroom.marks import Marks, marks_of
from tracer.classroom.reported import FORMATS
from tracer.classroom.summary import Summary
from tracer.core import paper, parsing
from tracer.core.errors import InputError, speaking
from tracer.locales import Voice
from tracer.marking.grading.rubric import Step
from tracer.marking.grading.scoring import MOST_FOR_HABIT, MOST_FOR_SLIP, Score, no_marks
from tracer.marking.judging.benefit import Leniency
from tracer.marking.judging.verdicts import STATUSES
from tracer.pages.sheet import Box, Grid, Sheet
from tracer.problem import options as kinds
from tracer.problem.options import Option
from tracer.reading.uploads import File, Upload
from tracer.renderers.document import Block, Paragraph
from tracer.sheets import formats

_WEIGHT = Option("carried", kinds.number(0, 1))
_COLUMNS = ("id", "student", "score", "status", *STATUSES, "first", "cause", "problem", "sheet")
_UNKNOWN = ("gradebook.unknown", "gradebook.nameless", "gradebook.signed")
# The gravest first.
_MATTERS = ("borrowed", "misnamed", "unknown", "unreadable", "blank", "duplicate", "late", "note")
_ATTACHMENT = "attachment"  # no sheet, but it came beside one that was marked


class Grade(NamedTuple):
    id: str
    name: str
    problem: str  # its file's name, without the suffix
    status: str  # marked, unmarked (a sheet came, but cannot be marked) or missing
    score: float | None  # out of 100
    file: str | None  # the sheet that counts
    marks: Marks | None


def _extent(grade: Grade) -> str | None:
    """Blank or unfinished, for marked work that is not whole."""
    marks = grade.marks
    if marks is None or not marks.left_blank:
        return None
    return "blank" if marks.empty else None if marks.handed.ambiguous else "unfinished"


class Gradebook(Summary):
    """`grades` has a row for each student, and `sheets` the marks or the error of each file."""

    def __init__(
        self,
        problems: File,
        answers: Any,
        leniency: Leniency,
        carried: Any = None,
        feedback: Any = None,
        **options: Any,
    ) -> None:
        self.carried = 1.0 if carried is None else _WEIGHT.value(carried)
        self.feedback_format = handback.FEEDBACK.value(feedback or "xlsx")
        returned = answers if isinstance(answers, Upload) else handins.as_path(answers)
        if returned is None or not archives.holds_files(returned):
            raise InputError("gradebook.error.needs_folder")
        self.returned, self.copies = returned, Copies(problems, options)
        if self._holds_keys():
            raise InputError("gradebook.error.holds_keys", folder=returned)
        self._whose: dict[str, Copy] = {}
        self._misnamed: dict[str, Copy] = {}
        super().__init__(
            returned, None, {"lang": self.copies.all[0].problem.options["lang"]}, leniency
        )
        self.say = Voice(self.lang, ("gradebook", *self.say.topics))
        self.inputs += [path for copy in self.copies.all for path in copy.problem.inputs]
        self.inputs += [problems] if isinstance(problems, Path) else []
        for name in self.sheets.keys() - self._whose.keys():
            if named := self.copies.of_path(name):
                self._whose[name] = named

    def _holds_keys(self) -> bool:
        """Then everybody would get full marks, since the best of a student's sheets counts."""
        if not archives.is_archive(self.returned):
            keys = Path(str(self.copies.source)).resolve().parent / KEYS
            return keys.is_dir() and self._is_returned(keys.parent)
        own = {(KEYS, copy.student.stem) for copy in self.copies.all}
        paths = map(PurePosixPath, archives.contents(self.returned, ()))
        return any((path.parent.name, path.stem) in own for path in paths)

    def _is_returned(self, path: Path) -> bool:
        """Whether it is the folder of returned sheets, or lies in it."""
        folder = self.returned
        return isinstance(folder, Path) and path.resolve().is_relative_to(folder.resolve())

    def _marks(self, name: str, file: File) -> Marks:
        """A sheet is its problem's owner's, whatever the file is called."""
        named = self.copies.of_path(name)
        owner = self.copies.of_sheet(file, named)
        self._whose[name] = owner
        handed = handins.from_file(owner.problem, file, {})
        signed = self.copies.named_in(handed.student)
        if signed and signed.differs(owner):
            self._whose[name] = signed
            raise InputError("gradebook.signed", name=signed.label, owner=owner.label)
        if named and named.differs(owner):
            self._misnamed[name] = named
        handed.student = owner.student.label or handed.student
        return marks_of(handed, self.leniency)

    @cached_property
    def _marked_sheets(self) -> dict[str, Marks]:
        return {name: marks for name, marks in self.sheets.items() if isinstance(marks, Marks)}

    @cached_property
    def scores(self) -> dict[str, Score]:
        """Of each file that could be marked."""
        return {
            name: no_marks(marks.rubric) if self._copied[name] else marks.graded(self.carried)
            for name, marks in self._marked_sheets.items()
        }

    @cached_property
    def _keys(self) -> Keys:
        return Keys(self.copies.all)

    @cached_property
    def _copied(self) -> dict[str, Copy | None]:
        sheets = self._marked_sheets.items()
        return {name: self._keys.copied(marks.marked, self._whose[name]) for name, marks in sheets}

    @cached_property
    def _files(self) -> dict[Copy, list[str]]:
        found: dict[Copy, list[str]] = {copy: [] for copy in self.copies.all}
        for name, copy in sorted(self._whose.items()):
            found[copy].append(name)
        return found

    @cached_property
    def _grade_of(self) -> dict[Copy, Grade]:
        return {copy: self._grade(copy, names) for copy, names in self._files.items()}

    @cached_property
    def grades(self) -> list[Grade]:
        return [*self._grade_of.values()]

    def _grade(self, copy: Copy, names: list[str]) -> Grade:
        """Of several sheets the best counts; one under a classmate's name only for want of any."""
        marked = {name: m for name in names if isinstance(m := self.sheets[name], Marks)}
        if not marked:
            came = names or copy in self._misnamed.values()
            return Grade(*copy.student[:3], "unmarked" if came else "missing", None, None, None)
        scores = {name: self.scores[name].total for name in marked}
        best = max(scores, key=lambda name: (name not in self._misnamed, scores[name]))
        student = copy.student
        if not student.label:  # a numbered problem, on whose sheet the student writes a name
            student = student._replace(name=marked[best].student)
        return Grade(*student[:3], "marked", scores[best], best, marked[best])

    @property
    def missing(self) -> list[str]:
        return [copy.label for copy, grade in self._grade_of.items() if grade.status == "missing"]

    @property
    def passed(self) -> bool:
        return super().passed and all(grade.file for grade in self.grades)

    def queries(self) -> Iterator[tuple[str, str, str, str]]:
        """What the lecturer should look at: its kind, the file, the student and the reason."""
        order = (*_MATTERS, _ATTACHMENT)
        yield from sorted(self._queries(), key=lambda query: order.index(query[0]))

    def _queries(self) -> Iterator[tuple[str, str, str, str]]:
        counting = {copy: grade.file for copy, grade in self._grade_of.items()}
        for name, marks in self.sheets.items():
            copy = self._whose.get(name)
            who = copy.label if copy else ""
            if isinstance(marks, InputError):
                kind = "unknown" if marks.key in _UNKNOWN else "unreadable"
                if marks.key == "check.error.not_sheet" and copy and counting[copy]:
                    kind = _ATTACHMENT
                yield kind, name, who, marks.message(self.lang)
                continue
            if copy and counting[copy] != name:
                score = f"{self.scores[name].total:g}"
                why = self.say("duplicate", file=counting[copy], score=score)
                yield "duplicate", name, who, why
            elif marks.empty:
                yield "blank", name, who, self.say("blank")
            if senders.sent(name).late:
                yield "late", name, who, self.say("homework.late")
            if name in self._misnamed:
                yield "misnamed", name, who, self.say("misnamed", name=self._misnamed[name].label)
            if other := self._copied[name]:
                yield "borrowed", name, who, self.say("copied", name=other.label)
            elif other := self._keys.fitting(marks.marked, self._whose[name]):
                yield "borrowed", name, who, self.say("borrowed", name=other.label)
            if habit := self.scores[name].habit:
                yield "note", name, who, self.say("habit", option=habit)
            if unread := marks.marked.unclear:
                places = parsing.brief(self.say.listing(map(marks.report.place, unread)), 300)
                yield "note", name, who, self.say("unread", places=places)
            yield from (("note", name, who, n.message(self.lang)) for n in marks.handed.notes)

    def tally(self) -> str:
        scores = [grade.score for grade in self.grades if grade.score is not None]
        mean = f"{paper.rounded(sum(scores) / len(scores), 1):g}" if scores else "—"
        return self.say("tally", n=len(self.grades), marked=len(scores), mean=mean)

    def _lines(self) -> list[str]:
        say = self.say
        lines = [say("formula", slip=MOST_FOR_SLIP, habit=MOST_FOR_HABIT)]
        lines += [say("weight", weight=f"{self.carried:g}")] * (self.carried < 1)
        lines.append(self.tally())
        return lines + [say("missing", names=say.listing(self.missing))] * bool(self.missing)

    def grades_grid(self, keys: Sequence[str] = _COLUMNS) -> Grid:
        rows = (dict(zip(_COLUMNS, self._graded(grade), strict=True)) for grade in self.grades)
        return self._grid("grades", keys, ([row[key] for key in keys] for row in rows))

    def queries_grids(self) -> list[Grid]:
        rows = [[self.say(f"kind.{k}"), *rest] for k, *rest in self.queries() if k in _MATTERS]
        return [self._grid("queries", ("kind", "sheet", "student", "why"), rows)] * bool(rows)

    def attachments_grids(self) -> list[Grid]:
        rows = [[file, who] for kind, file, who, _ in self.queries() if kind == _ATTACHMENT]
        return [self._grid("attachments", ("sheet", "student"), rows)] * bool(rows)

    def _grids(self) -> list[Grid]:
        listed = [*self.queries_grids(), *self.attachments_grids()]
        return [self.grades_grid(), *self._by_step(), *listed, *self._causes_grids()]

    def _earned(self, grade: Grade) -> dict[Step, float]:
        earned = self.scores[grade.file].earned if grade.file else {}
        return {step: float(paper.rounded(marks, 1)) for step, marks in earned.items()}

    def _by_step(self) -> Iterator[Grid]:
        """Problems may differ in their steps, and each step has one column."""
        say, rows = self.say, []
        titles: dict[str, str] = {}
        for grade in (grade for grade in self.grades if grade.file):
            earned = self._earned(grade)
            for step in earned:
                key = "step" if step.asked else "step_unasked"
                titles.setdefault(step.name, say(key, step=step.title, n=step.marks))
            rows.append((grade, {step.name: f"{marks:g}" for step, marks in earned.items()}))
        head = [*(say(f"column.{key}") for key in ("id", "student", "score")), *titles.values()]
        body = [
            [g.id, g.name or g.problem, f"{g.score:g}", *(own.get(name, "") for name in titles)]
            for g, own in rows
        ]
        if body:
            yield Grid(say("by_step"), head, [[*map(Box, row)] for row in body])

    def _graded(self, grade: Grade) -> list[str]:
        working = [""] * 6 if grade.marks is None else self._row(grade.marks)[1:]
        score = "" if grade.score is None else f"{grade.score:g}"
        status = self.say(f"status.{_extent(grade) or grade.status}")
        return [grade.id, grade.name, score, status, *working, grade.problem, grade.file or ""]

    def blocks(self) -> Iterator[Block]:
        yield from super().blocks()
        yield from map(Paragraph, self._lines())

    def as_sheet(self) -> Sheet:
        return replace(super().as_sheet(), title=self.say("title"), lines=self._lines())

    def as_json(self) -> dict[str, Any]:
        def row(grade: Grade) -> dict[str, Any]:
            fields = {key: value for key, value in grade._asdict().items() if key != "marks"}
            steps = [
                {"step": step.name, "marks": marks, "out_of": step.marks if step.asked else 0}
                for step, marks in self._earned(grade).items()
            ]
            counts = None if grade.marks is None else grade.marks.counts
            return fields | {"extent": _extent(grade), "counts": counts, "steps": steps}

        keys = ("kind", "file", "student", "why")
        whole = super().as_json()
        for sheet in (sheet for sheet in whole["sheets"] if sheet["file"] in self.scores):
            sheet["score"] = self.scores[sheet["file"]].total
        return whole | {
            "passed": self.passed,
            "carried_weight": self.carried,
            "students": [*map(row, self.grades)],
            "missing": self.missing,
            "queries": [dict(zip(keys, query, strict=True)) for query in self.queries()],
        }

    def save(self, *targets: loading.Named, force: bool = False) -> None:
        """To files, with the marked sheets in a folder beside the first; or all to a folder."""
        with speaking(self.lang), files.writing(self.inputs, force) as outputs:
            *books, folder = self.written([*map(Path, targets)])
            for book in books:
                files.check_suffix(book, FORMATS)
                # There it would be taken for a student's sheet the next time.
                if self._is_returned(book.parent) or self._is_returned(folder):
                    raise InputError("gradebook.error.among_returned", file=book)
            paths = {g.problem: folder / f"{g.problem}.{self.feedback_format}" for g in self.grades}
            sheets = {paths[stem]: sheet for stem, sheet in self.feedback().items()}
            outputs.claim([*books, *sheets])
            outputs.retire(set(paths.values()) - sheets.keys())
            for book in books:
                self.write_draft(outputs.draft(book))
            for path, sheet in sheets.items():
                formats.write(sheet, outputs.draft(path))

    def write_draft(self, path: Path) -> None:
        if path.suffix.lower() != ".csv":
            return super().write_draft(path)
        pairs = self._grade_of.items()
        scores = [(copy.student._replace(name=grade.name), grade.score) for copy, grade in pairs]
        return handback.write_grades(scores, self.say, path)

    def feedback(self) -> dict[str, Sheet]:
        """Each marked sheet under its grade, by the name of its problem's file."""
        sheets = {}
        for grade in self.grades:
            if grade.marks is not None and grade.file:
                sheet = grade.marks.as_sheet(scored=False)
                head = [self.say("homework.grade", score=f"{grade.score:g}")]
                head += [self.say("not_own")] * bool(self._copied[grade.file])
                sheets[grade.problem] = replace(sheet, lines=[*head, *sheet.lines])
        return sheets

    def written(self, targets: Sequence[Path]) -> Sequence[Path]:
        """The gradebook's files, and then the folder of marked sheets."""
        books = [p / "gradebook.xlsx" if p.is_dir() or not p.suffix else p for p in targets]
        first = books[0]
        return [
            *books,
            first.with_name("marked" if first != targets[0] else f"{first.stem}-marked"),
        ]
