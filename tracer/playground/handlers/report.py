"""The marks of work that is handed in, with the picture of its first slip."""

from collections import Counter
from collections.abc import Collection, Sequence

from tracer.classroom.marks import Marks
from tracer.core.events import Role
from tracer.marking.judging.verdicts import BLANK, CORRECT, STATUSES
from tracer.marking.reporting import understanding
from tracer.pages import Page, Plot
from tracer.playground import drawing, problems
from tracer.playground.request import Json, Request
from tracer.playground.wording import on_screen
from tracer.playground.work import slips
from tracer.playground.work.desk import Desk, desk_of
from tracer.playground.work.handing import marks_in
from tracer.sheets import embedded
from tracer.trace.run import record


def answer(request: Request) -> Json:
    marks, desk = marks_in(request), desk_of(request)
    report, statements = marks.report, marks.handed.statements
    other = marks.fingerprint != embedded.fingerprint(desk.problem)
    plots = _picture(marks, Desk(record(marks.problem)) if other else desk)
    unasked = desk.steps(marks).unasked if request.get("cells") is not None else ()
    score = marks.graded(unasked=unasked).total
    page = Page(report.say("app-work.work.score", score=f"{score:g}"), plots=plots)
    grids = [understanding.readings(report, statements)] * bool(statements)
    grids += [report.mistakes()] * (len(marks.mistakes) > 1) + report.grids()
    return drawing.drawn_alone(page, request) | {
        "score": score,
        "passed": marks.passed,
        "wrong": bool(marks.mistakes),
        "causes": {v.cause: report.cause(v) for v in marks.marked.mistakes if v.cause},
        "opening": [on_screen(line, request.lang) for line in marks.opening(unasked)],
        "notes": [*_tally(marks, unasked), *marks.notes],
        "grids": grids,
        "problem": problems.as_put(marks.problem) if other else None,
    }


def _tally(marks: Marks, unasked: Collection[str]) -> list[str]:
    """It is the key to the signs, and says why work with one slip may still score little."""
    say = marks.report.say
    asked = (v for v in marks.marked.verdicts if not (v.event and v.event.role == Role.FREE))
    counts = Counter(v.status for v in asked if v.status != BLANK or v.id not in unasked)
    listed = [say(f"count.{status}", n=counts[status]) for status in STATUSES if counts[status]]
    return [say("join.clauses").join(listed)] if counts.keys() - {CORRECT} else []


def _picture(marks: Marks, desk: Desk) -> Sequence[Plot]:
    asked = desk.steps(marks).questions if marks.problem.data.by_hand else []
    slip = next(iter(marks.marked.mistakes), None)
    question = next((q for q in asked if slip and slip.id in q.asks), asked[0] if asked else None)
    return slips.pictured(question.plots, marks, slip) if question else ()
