"""What goes back after marking: the grades to the course site, and feedback to each student."""

import csv
from collections.abc import Sequence
from pathlib import Path

from tracer.classroom.roster import Student
from tracer.locales import Voice
from tracer.problem import options as kinds
from tracer.problem.options import Option
from tracer.renderers.spreadsheet import inert

FEEDBACK_FORMATS = ("xlsx", "pdf", "html")
FEEDBACK = Option("feedback", kinds.one_of(*FEEDBACK_FORMATS))


def write_grades(scores: Sequence[tuple[Student, float | None]], say: Voice, path: Path) -> None:
    """The roster's own columns, by which a course site knows its students, and then the score."""
    rows = [_columns(student, say) for student, _ in scores]
    head = [*dict.fromkeys(heading for row in rows for heading in row)]
    own = say("column.score")
    own = say("homework.own_score") if own in head else own
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(inert, [*head, own]))
        for row, (_, score) in zip(rows, scores, strict=True):
            cells = (inert(row.get(heading, "")) for heading in head)
            writer.writerow([*cells, "" if score is None else f"{score:g}"])


def _columns(student: Student, say: Voice) -> dict[str, str]:
    if student.columns:
        return dict(student.columns)
    name = student.name if student.label else student.stem
    return {say("column.id"): student.id, say("column.student"): name}
