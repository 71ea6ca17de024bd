"""Problems as an examiner sets them: questions first, then each one's model answer on a page."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tracer.locales import Voice
from tracer.marking.grading.rubric import FULL
from tracer.pages import Walkthrough
from tracer.renderers.document import Heading, Paragraph
from tracer.renderers.docx import write_document
from tracer.renderers.look import Look
from tracer.renderers.printed import NewPage, Printed, illustrated
from tracer.sheets.exam.answer import scheme, solution
from tracer.sheets.exam.question import Question, shared
from tracer.trace.run import Record


class Entry(NamedTuple):
    """What stands on a paper. Without a run to set, its pages are printed as they are."""

    deck: Walkthrough
    run: Record | None = None


def write(
    entries: Sequence[Entry], path: Path, look: Look, student: str = "", answers: bool = True
) -> None:
    write_document(paper(entries, look, student, answers), path, look, entries[0].deck.lang)


def paper(
    entries: Sequence[Entry], look: Look, student: str = "", answers: bool = True
) -> Iterator[Printed]:
    say = Voice(entries[0].deck.lang, ("exam",))
    questions = [(run and Question(run), deck) for deck, run in entries]
    asked = [(question, deck) for question, deck in questions if question and question.marked]
    reports = [deck for question, deck in questions if not (question and question.marked)]
    headings = [q.say("title") if q.title == look.title else q.title for q, _ in asked]
    if asked[1:]:
        headings = [say("numbered", i=i, title=title) for i, title in enumerate(headings, 1)]
    if asked:
        total = _share_marks([question for question, _ in asked])
        yield Heading(look.title or (say("paper") if asked[1:] else headings[0]), 1)
        yield Paragraph(say("candidate", name=student or "_" * 24, n=total))
    for i, (question, _) in enumerate(asked):
        if asked[1:]:
            worth = say("worth", question=headings[i], n=question.worth)
            yield (NewPage if i else Heading)(worth, 2)
        yield from question.blocks()
    for heading, (question, deck) in zip(headings, asked, strict=True) if answers else ():
        yield NewPage(say("answer_to", question=heading), 2)
        yield from solution(question, deck, look.show != "table")
        yield from scheme(question)
    for i, deck in enumerate(reports):
        title, *rest = illustrated(deck, look)
        yield NewPage(deck.title, 1) if asked or i else title
        yield from rest


def _share_marks(questions: Sequence[Question]) -> int:
    """Evenly, and gives the total: 100, unless a mark for each step comes to more."""
    marks = shared(FULL, [1] * len(questions), [len(question.marked) for question in questions])
    for question, worth in zip(questions, marks, strict=True):
        question.scale(worth)
    return sum(marks)
