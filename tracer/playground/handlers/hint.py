"""A hint for the `cell` or, with `whole`, its answer and working, going by the work before it."""

from tracer.classroom.workings import Workings
from tracer.marking.asking.hints import hint_at
from tracer.playground.request import Json, Request
from tracer.playground.work.desk import desk_of


def answer(request: Request) -> Json:
    desk, id = desk_of(request), request["cell"]
    progress = desk.progress(request["cells"], request.get("skipped", ()))
    order = progress.steps.answers.order
    table = order(id)[0]
    marks = desk.marks({own: raw for own, raw in progress.cells.items() if order(own)[0] < table})
    event, index = desk.steps(marks).answers.cells[id]
    words, working = marks.words, Workings(marks.marked.main).of
    if not request.get("whole"):
        return {"said": hint_at(words, working, event, index)}
    told = words.say("quiz.answer", expected=words.brief(event, event.cell(index)))
    return {"said": words.say.together(told, working(event, index))}
