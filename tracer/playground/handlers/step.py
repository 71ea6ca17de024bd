"""The steps that the work has reached, and the one `at` which the student is, to fill in."""

import re
from collections.abc import Sequence

from tracer.pages import Page, Question
from tracer.playground import drawing
from tracer.playground.request import Json, Request
from tracer.playground.work import slips
from tracer.playground.work.desk import desk_of


def answer(request: Request) -> Json:
    marking = bool(request.get("marking"))
    progress = desk_of(request).progress(request.get("cells", {}), request.get("skipped", ()))
    marks, reached = progress.marks, progress.reached
    if not reached:
        return {"steps": []}
    at = min(max(int(request.get("at", 0)), 0), len(reached) - 1)
    question = reached[at]
    wrong = (v for v in marks.marked.mistakes if marking and v.id in question.asks)
    page = Page(
        question.heading,
        question.instruction,
        tables=[*question.tables, *question.given],
        plots=slips.pictured(question.plots, marks, next(wrong, None)),
        note=question.note,
    )
    return drawing.drawn_alone(page, request) | {
        "at": at,
        "asked": len(question.tables),
        "fields": {id: progress.steps.field(id, ask) for id, ask in question.asks.items()},
        "steps": [
            {"heading": _listed(q, marks.problem.data.names), "ids": [*q.asks]} for q in reached
        ],
        "finished": progress.finished,
        "verdicts": slips.verdicts(marks, progress.cells, marking),
    }


def _listed(question: Question, names: Sequence[str]) -> str:
    """Steps that go point by point have one heading, so the list names the point."""
    lone = [names[point] for point in question.about] if len(question.about) == 1 else []
    unnamed = [name for name in lone if not re.search(rf"\b{re.escape(name)}\b", question.heading)]
    return " · ".join([question.heading, *unnamed])
