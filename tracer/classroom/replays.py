"""Marked work as pages: the student's run beside the right one."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from tracer import loading
from tracer.classroom.loops import CheckedLoop
from tracer.classroom.marks import Marks
from tracer.core.data import labels_of
from tracer.core.events import Shape
from tracer.core.paper import Floats, Ints
from tracer.locales import Voice
from tracer.marking.judging.replay import Replay
from tracer.marking.loops.following import CENTERS, LABELS, Entry
from tracer.marking.loops.log import matched, renamed
from tracer.marking.results import PREFIX
from tracer.pages import Page, Walkthrough
from tracer.problem.problem import Problem
from tracer.trace.run import Record
from tracer.views import beside, paired
from tracer.views.beside import State
from tracer.views.board import Board, sample
from tracer.views.pictures.plane import Plane
from tracer.views.walkthrough import caption_of

_MOST_ROUNDS, _MOST_SLIPS = 10, 60


def walkthrough(marks: Marks | CheckedLoop, problem: Problem) -> Walkthrough:
    """`problem` is that of the marks, with the options for showing it."""
    say = Voice(problem.options["lang"], ("loop",))
    if isinstance(marks, CheckedLoop):
        pages = list(_of_loop(say, marks, problem))
    else:
        pages = list(_of_hand(say, marks, problem))
    caption = caption_of(Board(Record(problem, [], {})))
    return Walkthrough(problem.options["title"] or say("title"), caption, say.lang, (), pages)


def _of_hand(say: Voice, marks: Marks, problem: Problem) -> Iterator[Page]:
    marked, report = marks.marked, marks.report
    if not problem.options["detail"] and problem.data.by_hand:
        problem = loading.restyled(problem, {"detail": "step"})
    right = record_of(problem, marked.clean, marked.clean)
    theirs = record_of(problem, marked.main, marked.clean)
    slips, index = [], problem.prepared.index
    for verdict in marked.mistakes[:_MOST_SLIPS]:
        row = report.place(verdict), report.given(verdict), report.expected(verdict) or "—"
        why = report.why(verdict)
        told = why and say("likely" if verdict.cause else "remark", why=why)
        keys = (key for part in ("point", "to") for key in verdict.address.get(part, ()))
        points = [index[key] for key in keys if key in index]
        slips.append(paired.Slip(verdict.id, row, told, points))
    final = {"clusters", "noise"}
    worked = [slip for slip in slips if slip.id not in final]
    pages = list(paired.pages(say, theirs, right, worked))
    plots = None
    if problem.algorithm.clusters:
        pages = pages[:-1] if pages[1:] and not pages[-1].tables else pages  # the result follows
        stated = _stated_centers(marks, theirs)
        ends = State(_labels(theirs, right.labels), stated), State(right.labels, _centers(right))
        plots = beside.states(Board(right).plane, *ends)
    yield from (page.but(note=say("note.blanks")) for page in pages[:1])
    yield from pages[1:]
    opening = list(marks.opening())
    narration = say.together(opening[0], _outcome(say, plots and ends))
    yield beside.page(say, say("when.end"), narration, plots, [slip.row for slip in slips])


def record_of(problem: Problem, replay: Replay, whole: Replay) -> Record:
    """A run that broke down has no result of its own."""
    events = [event for event in replay.exact.events if not event.name.startswith(PREFIX)]
    return Record(problem, events, replay.exact.result or whole.exact.result or {})


def _labels(record: Record, right: Ints) -> Ints:
    """The clusters that the student ends with, each in the colour of the one most like it."""
    ends = [e.value for e in record.events if e.name == "clusters" and e.shape == Shape.GROUPS]
    if not ends:
        return np.zeros_like(right)
    labels = labels_of(enumerate(ends[0], 1), len(right))
    return renamed(labels, matched(labels, right))


def _centers(record: Record) -> list[Floats]:
    centers = np.array(record.result.get("centers", ()), dtype=float)
    return [centers] if centers.shape[1:] == record.data_of("").values.shape[1:] else []


def _stated_centers(marks: Marks, record: Record) -> list[Floats]:
    path = _centers(record)
    for event in marks.marked.main.exact.events:
        if event.name == PREFIX + "centers" and path:
            path = [np.asarray(event.value)]
    return path


def _outcome(say: Voice, ends: Sequence[State] | None) -> str:
    if not ends or not np.any(ends[0].labels):
        return ""
    n = int(np.sum(ends[0].labels != ends[1].labels))
    return say("end.apart", n=n) if n else say("end.same")


def _of_loop(say: Voice, checked: CheckedLoop, problem: Problem) -> Iterator[Page]:
    finding, report = checked.finding, checked.report
    plane = Plane(problem.prepared, say, problem.options["axes"])
    departure, rows = finding.departure, report.differences(beside.MOST_ROWS)
    moments = list(_moments(finding.run.entries, checked)) if finding.reached else []
    rounds = [t for t, _ in groupby(entry.round for entry, _, _ in moments)]
    chosen = {rounds[i] for i in sample(len(rounds), _MOST_ROUNDS)} | {checked.round}
    parted = False
    for entry, theirs, right in moments:
        here = entry is departure
        parted = parted or here or bool(departure and 0 <= departure.round < entry.round)
        if entry.round in chosen:
            state = "loop_apart" if parted else "together"
            state = "only.right" if entry.round > finding.reached else state
            told = say.together(*report.opening()) if here else say(state)
            heading = say(f"step.{entry.kind}", when=report.when(entry.round))
            plots = beside.states(plane, theirs, right)
            yield beside.page(say, heading, told, plots, rows if here else (), entry.round)
    right = State(finding.labels, [] if finding.centers is None else [finding.centers])
    theirs = moments[-1][1] if moments else State()
    theirs = theirs._replace(path=theirs.path[-1:])
    for entry in finding.ending:
        theirs = _after(
            theirs._replace(path=[]) if entry.kind == CENTERS else theirs, entry.kind, entry.theirs
        )
    last = departure is not None and departure.round < 0
    told = say.together(*report.opening(), "" if last else _outcome(say, (theirs, right)))
    plots = beside.states(plane, theirs, right)
    yield beside.page(say, say("when.end"), told, plots, rows if last else ())


def _moments(
    entries: Sequence[Entry], checked: CheckedLoop
) -> Iterator[tuple[Entry, State, State]]:
    """Each entry, and both runs after it. What was not recorded is filled in while all agrees."""
    theirs = right = State()
    parted = False
    for entry in entries:
        right = _after(right, entry.kind, entry.ours)
        parted = parted or entry is checked.finding.departure
        if entry.theirs is not None:
            theirs = _after(theirs, entry.kind, entry.theirs)
        elif not parted and (entry.round <= checked.finding.reached or checked.passed):
            theirs = _after(theirs, entry.kind, entry.ours)
        elif parted and not getattr(checked.finding.log, entry.kind):
            theirs = theirs._replace(labels=0) if entry.kind == LABELS else theirs._replace(path=())
        yield entry, theirs, right


def _after(state: State, kind: str, table: Floats | Ints) -> State:
    if kind == LABELS:
        return state._replace(labels=table.astype(np.int64, copy=False))
    return state._replace(path=[*state.path, table.astype(float, copy=False)])
