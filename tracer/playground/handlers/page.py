"""The problem after an `edit`, if any, and the page at a `step` or `place` of its walkthrough.

With `point`, the walkthrough is that point's story. A problem that cannot run is no error: it comes
back with its `trouble`, and its points alone.
"""

from tracer.core.errors import InputError
from tracer.pages import Page
from tracer.playground import drawing, edits, grips, places, problems
from tracer.playground.form import form
from tracer.playground.request import Json, Request, refused
from tracer.playground.table import Table


def answer(request: Request) -> Json:
    table = Table(edits.applied(request))
    try:
        reply = _running(table, request)
    except InputError as trouble:
        reply = _stuck(table, trouble, request)
    except ModuleNotFoundError:
        reply = _stuck(table, InputError("app.error.needs_local"), request)
    if request.get("turning"):  # only the page has changed
        return reply
    return reply | {"problem": table.put, "form": form(table.put, request.lang)}


def _running(table: Table, request: Request) -> Json:
    trace = problems.traced(table.put, request)
    point = request.get("point")
    deck = (trace if point is None else trace.explain(point)).walkthrough
    if str(step := request.get("step", "")).isdecimal():
        index = min(max(int(step), 1), len(deck.pages)) - 1
    else:
        index = places.index_of(deck.pages, request.get("place", {}))
    return drawing.drawn(deck, index, request) | {
        "place": places.place_of(deck.pages, index),
        "rounds": places.round_starts(deck.pages),
        "grip": grips.grip(deck.pages[index].plots, table, trace, request),
        "clusters": trace.problem.algorithm.clusters,
    }


def _stuck(table: Table, trouble: InputError, request: Request) -> Json:
    said, plots = refused(trouble, request.lang), grips.bare_plots(table, request)
    if table.rows:
        page = Page(request.say("stuck"), said["message"], plots=plots)
    else:
        page = Page(request.say("empty.heading"), request.say("empty.hint"), plots=plots)
    return drawing.drawn_alone(page, request) | {
        "trouble": said if table.rows else None,
        "place": request.get("place", {}),
        "rounds": [],
        "grip": grips.grip(plots, table, None, request),
    }
