"""A problem in an `algorithm` for each of a `roster`: ZIPs of sheets, or with `scorm` a package."""

from datetime import date

from tracer.api.exercises import Exercise
from tracer.classroom import roster
from tracer.classroom.assignments import one_each
from tracer.classroom.folder import KEYS, PROBLEMS
from tracer.files import captured
from tracer.playground import homework
from tracer.playground.parcels import received, sent, zipped
from tracer.playground.request import Json, Request


def answer(request: Request) -> Json:
    algorithm, options = request["algorithm"], {**request["options"], "lang": request.lang}
    asked = homework.asked(algorithm, options)
    students = roster.read(received(request["roster"])) if request.get("roster") else []
    stem = f"{asked.algorithm.name}-{date.today()}"
    if request.get("scorm"):
        from tracer.playground.site.scorm import package

        packed = package(homework.setting(algorithm, options, students), request.lang)
        return {"package": sent(f"{stem}-scorm.zip", packed)}
    sheets, keys, problems = {}, {}, {}
    for place, (student, run) in enumerate(
        zip(students, one_each(asked, students), strict=True), 1
    ):
        exercise = Exercise(run, student, place)
        sheets[f"{student.stem}.xlsx"] = exercise.render("xlsx")
        keys[f"{KEYS}/{student.stem}.xlsx"] = _key(exercise)
        problems[f"{PROBLEMS}/{student.stem}.toml"] = exercise.render("toml")
        request.progress(place, len(students))
    return {
        "sheets": sent(f"{stem}-sheets.zip", zipped(sheets)),
        "kept": sent(f"{stem}-keep.zip", zipped(problems | keys)),
        "problems": sent(f"{stem}-keep.zip", zipped(problems)),
    }


def _key(exercise: Exercise) -> bytes:
    return captured(lambda path: exercise.write_draft(path, filled=True), "xlsx", [".xlsx"])
