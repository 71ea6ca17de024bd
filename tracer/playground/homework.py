"""Homework as JSON, from which a student's browser comes to their own problem."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from tracer.classroom import roster
from tracer.classroom.assignments import alike, one_each, own_problem, requested
from tracer.classroom.request import ExerciseRequest
from tracer.classroom.roster import Student
from tracer.core.errors import InputError
from tracer.locales import Voice
from tracer.playground import problems
from tracer.playground.request import Json


def asked(algorithm: str, options: Json) -> ExerciseRequest:
    problems.refuse_files(algorithm, options)
    return requested(algorithm, options)


def setting(algorithm: str, options: Json, students: Sequence[Student] = ()) -> Json:
    """Every student can read it, so a roster's students are in it only by a digest of their id."""
    if students and not any(student.id for student in students):
        raise InputError("homework.error.no_ids")
    request = alike(asked(algorithm, options))
    say = Voice(options.get("lang") or "en")
    title = say("homework.title", algorithm=say(f"{request.algorithm.name}.title"))
    runs = zip(students, one_each(asked(algorithm, options), students), strict=True)
    listed = {_digest(s.id, request): problems.as_put(run.problem) for s, run in runs if s.id}
    homework = {"title": title, "algorithm": algorithm, "options": options}
    return homework | {"rounds": request.rounds, "listed": listed}


def problem_of(homework: Json, id: str) -> Json:
    """Someone who is not listed gets what a roster that holds only their id would give."""
    request = asked(homework["algorithm"], homework["options"])
    if listed := homework["listed"].get(_digest(id, request)):
        return dict(listed)
    request = replace(request, rounds=homework["rounds"] and tuple(homework["rounds"]))
    return problems.as_put(own_problem(request, roster.students([(id, "", ())])[0]).problem)


def _digest(id: str, request: ExerciseRequest) -> str:
    return hashlib.sha256(f"{request.seed}/{id.strip().casefold()}".encode()).hexdigest()[:16]
