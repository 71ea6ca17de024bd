"""Homework in the student's own words. What seems wrong but may be misread is asked about."""

from collections.abc import Sequence

from tracer.marking.judging.benefit import Leniency, accepting
from tracer.marking.judging.verdicts import Marked, OpenChoice
from tracer.marking.reading.homework import read
from tracer.marking.reading.statement import Statement
from tracer.marking.reading.vocabulary import Vocabulary
from tracer.marking.results import everything


def understood(words: Vocabulary, text: str) -> list[Statement]:
    scaled = Leniency().problems(words.problem) if words.problem.data.small else ()
    runs = [words.run, *(everything(problem, {}) for _, problem in scaled)]
    statements = read(words, text, runs)
    marked = _settled(words, statements)
    odd = sum(not (own.true or own.remark) for own in statements)
    if marked and odd > 1 and words.problem.data.small and not marked.main.broke:
        # After a slip, a tie or a start of their own, students speak of their own run.
        sent = {event.id(): event.value for event in marked.main.exact.events}
        statements = read(words, text, [*runs, everything(marked.problem, sent)])
        _settled(words, statements)
    if text.strip() and not any(own.answers or own.true or own.rivals for own in statements):
        raise words.unknown(next((own.text for own in statements if not own.remark), text))
    return statements


def _settled(words: Vocabulary, statements: Sequence[Statement]) -> Marked | None:
    """Takes back what is wrong and unsure. What follows from that may be right without it."""
    marked = None
    while any(own.answers and not (own.true and own.certain) for own in statements):
        answers = [answer for statement in statements for answer in statement.answers]
        try:
            marked, _ = accepting(words.problem, answers, Leniency(), blanks=False)
        except OpenChoice:
            break
        misread = _misread(statements, marked)
        for statement in misread:
            statement.names = tuple(answer.name for answer in statement.answers)
            cells = [(answer.name, answer.address) for answer in statement.answers]
            statement.rivals = statement.rivals or cells[:1] * (len(cells) == 1)
            statement.answers, statement.true = [], False
        if not misread:
            break
    return marked


def _misread(statements: Sequence[Statement], marked: Marked) -> list[Statement]:
    """One trouble in a text that is otherwise clear is a slip. Several are more likely ours.

    A value that we misplace is still true of something, so one that is true of nothing, or that a
    known mistake gives, is the student's.
    """
    causes = {v.answer.origin: v.cause for v in marked.mistakes if v.answer}
    wrong = [own for own in statements if any(a.origin in causes for a in own.answers)]
    explained = [own for own in wrong if any(causes.get(a.origin) for a in own.answers)]
    proven = [own for own in wrong if own.sure and (own.certain or own.novel or own in explained)]
    # A wrong merge leaves its height unread, which is the same trouble.
    starts = {own.start for own in wrong}
    unread = [own for own in statements if own.unread and own.start not in starts]
    patchy = {own.sentence for own in unread if not own.rivals}
    doubted = [own for own in wrong if own not in proven or own.sentence in patchy]
    if len(doubted) + len(unread) > 1:
        return doubted
    return [own for own in doubted if not own.sure or own.wary]
