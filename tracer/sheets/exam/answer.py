"""A model answer: part by part, with one worked formula of each kind, and the marking scheme."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from tracer.core.events import Event, Role, Shape
from tracer.locales import sentences
from tracer.marking.grading.rubric import Step
from tracer.pages import Formula, Walkthrough, plain
from tracer.pages.prose import without_flags
from tracer.renderers.document import Paragraph
from tracer.renderers.printed import Figure, Lead, Printed
from tracer.sheets.exam.question import Question
from tracer.sheets.exam.writing import Subject, subject
from tracer.views.walkthrough import walkthrough

_FOR_SLIDES = ("detail", "center-names")  # a column for all rounds needs one name for its centre
_TRIED = 6  # answers of one name, for an example of their working
_TYPICAL = 0.7  # of the longest working: a shorter one is a special case, as a mean of one point


def solution(question: Question, deck: Walkthrough, pictured: bool) -> Iterator[Printed]:
    say, run = question.say, question.run
    if run.problem.given.keys() & _FOR_SLIDES:
        given = {
            name: value for name, value in run.problem.given.items() if name not in _FOR_SLIDES
        }
        deck = walkthrough(replace(run, problem=replace(run.problem, given=given)))
    asked = {subject(event) for event in run.events if event.role != Role.SHOWN}
    marked = {(part, name) for part, name in asked for s in question.marked if s.holds(name, part)}
    events = [
        event
        for event in run.events
        if event.role == Role.ANSWER or (subject(event) in marked and _taken(event))
    ]
    working, answers = _examples(deck, events), _by_part(question, events)
    spare = [event for event in events if "round" in event.at or subject(event) not in marked]
    rounds = [i for i, own in enumerate(answers) if any("round" in event.at for event in own)]
    yield Lead(say("exam.solution"), [_notation(question, events)], kept=True)
    for i, (part, own) in enumerate(zip(question.parts, answers, strict=True)):
        opening = say("exam.answers", number=part.number)
        before = _why_it_ended(deck) + say("join.sentences") if rounds[-1:] == [i - 1] else ""
        yield from question.words.written(own, opening, before, working, spare)
    if rounds[-1:] == [len(answers) - 1]:
        yield Paragraph(_why_it_ended(deck))
    yield from _drawing(question, deck) if pictured else ()


def _taken(event: Event) -> bool:
    """A free choice, or a step that the problem settles, without which a series has a gap."""
    counted = all(isinstance(key, int) for key in event.at.values())
    return event.role == Role.FREE or (counted and event.shape != Shape.DATA)


def _by_part(question: Question, events: Sequence[Event]) -> list[list[Event]]:
    """Working that earns no marks goes with what it first leads to."""
    parts = question.parts
    places: dict[Subject, int] = {}
    place = len(parts) - 1
    for event in reversed(events):
        own = (i for i, p in enumerate(parts) for s in p.steps if s.holds(event.name, event.part))
        place = places[subject(event)] = next(own, place)
    return [[e for e in events if places[subject(e)] == i] for i in range(len(parts))]


def _notation(question: Question, events: Sequence[Event]) -> str:
    say = question.say
    for axis in (axis for event in events for axis in event.axes if axis.name == "center"):
        numbers = range(1, len(axis.keys) + 1)
        clusters, centers = (
            say.listing(map(f, numbers)) for f in (question.words.cluster, say.center)
        )
        return say("exam.centers", clusters=clusters, centers=centers, n=len(numbers))
    return ""


def _why_it_ended(deck: Walkthrough) -> str:
    return next((without_flags(page.narration) for page in reversed(deck.pages) if page.round), "")


def _examples(deck: Walkthrough, events: Sequence[Event]) -> dict[Subject, Formula]:
    cells = (c for page in deck.pages for table in page.tables for own in table.rows for c in own)
    known = {cell.id: cell for cell in cells if cell.working}
    examples: dict[Subject, Formula] = {}
    for event in events:
        if subject(event) in examples:
            continue
        found = (known[id] for index in event.indices() if (id := event.id(*index)) in known)
        # A zero, such as a point's distance to itself, is a poor example.
        tried = islice((c for c in found if c.value != 0 or not (event.axes or event.at)), _TRIED)
        if lines := [f for c in tried if c.working and not isinstance(f := c.working(), str)]:
            least = _TYPICAL * max(len(plain(line)) for line in lines)
            examples[subject(event)] = next(line for line in lines if len(plain(line)) >= least)
    return examples


def _drawing(question: Question, deck: Walkthrough) -> Iterator[Figure]:
    """The plot that the algorithm's own words name, such as its tree, as the run leaves it."""
    if key := sentences("en", question.say.topics[0]).get("exam.drawing"):
        plots = (plot for page in reversed(deck.pages) for plot in page.plots if plot.key == key)
        yield from (Figure([plot], small=True) for plot in islice(plots, 1))


def scheme(question: Question) -> Iterator[Printed]:
    say = question.say

    def worded(step: Step) -> str:
        names = step.title.split(" + ")
        key = "sheet.unasked" if not step.asked else "exam.shared" if names[1:] else "exam.share"
        return say(key, step=say.listing(names), n=step.marks)

    parts = (
        say("exam.answers", number=part.number) + say("join.clauses").join(map(worded, part.steps))
        for part in question.parts
    )
    said = say("sheet.between").join(parts) + say("exam.stop")
    yield Lead(say("exam.scheme", n=question.worth), [said], kept=True)
    unasked = (worded(step) for step in question.rubric if not step.asked)
    yield Paragraph(say.together(say("exam.carried"), *unasked), small=True)
