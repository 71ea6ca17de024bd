"""Homework in the student's own words. What seems wrong but may be misread is asked about."""

from collections.abc import Sequence

from tracer.marking.judging.benefit import Leniency, accepting
from tracer.marking.judging.verdicts import WRONG, Marked, OpenChoice, Verdict
from tracer.marking.reading.homework import read
from tracer.marking.reading.statement import Statement
from tracer.marking.reading.vocabulary import Vocabulary
from tracer.marking.results import PREFIX, everything

_COUNTS = {"item", "step", "round", "center"}


def understood(words: Vocabulary, text: str) -> list[Statement]:
    scaled = Leniency().problems(words.problem) if words.problem.data.small else ()
    runs = [words.run, *(everything(problem, {}) for _, problem in scaled)]
    statements = read(words, text, runs)
    if sum(not (own.true or own.remark) for own in statements) > 1 and words.problem.data.small:
        # After a slip, a tie or a start of their own, students speak of their own run.
        marked = _marked(words, [own for own in statements if own.true or own.sure])
        if marked and not marked.main.broke:
            sent = {event.id(): event.value for event in marked.main.exact.events}
            statements = read(words, text, [*runs, everything(marked.problem, sent)])
    _settle(words, statements)
    if text.strip() and not any(own.answers or own.true or own.rivals for own in statements):
        raise words.unknown(next((own.text for own in statements if not own.remark), text))
    return statements


def _marked(words: Vocabulary, statements: Sequence[Statement]) -> Marked | None:
    answers = [answer for statement in statements for answer in statement.answers]
    try:
        return accepting(words.problem, answers, Leniency(), blanks=False)[0]
    except OpenChoice:
        return None


def _settle(words: Vocabulary, statements: Sequence[Statement]) -> None:
    """Takes back what is wrong and unsure. What follows from that may be right without it."""
    while any(own.answers and not (own.true and own.certain) for own in statements):
        marked = _marked(words, statements)
        if not (misread := _misread(statements, marked) if marked else []):
            return
        for statement in misread:
            statement.names = tuple(answer.name for answer in statement.answers)
            cells = [(answer.name, answer.address) for answer in statement.answers]
            statement.rivals = statement.rivals or cells[:1] * (len(cells) == 1)
            statement.answers, statement.true = [], False


def _misread(statements: Sequence[Statement], marked: Marked) -> list[Statement]:
    """One trouble in a text that is otherwise clear is a slip. Several are more likely ours.

    A value that we misplace is still true of something, so one that is true of nothing is the
    student's. And a student seldom gives a cell both rightly and wrongly.
    """
    sources = {answer.origin: own for own in statements for answer in own.answers}
    verdicts = [(sources[v.answer.origin], v) for v in marked.verdicts if v.answer]
    mistakes = [(own, v) for own, v in verdicts if v.status == WRONG]
    wrong = list(dict.fromkeys(own for own, _ in mistakes))
    right: dict[tuple[str, str], set[Statement]] = {}
    for own, verdict in verdicts:
        if verdict.status != WRONG:
            right.setdefault(_cell(verdict), set()).add(own)
    twice = {own for own, v in mistakes if right.get(_cell(v), set()) - {own} and not own.novel}
    twice -= {own for own, v in mistakes if own.certain and isinstance(v.expected, str)}  # classes
    # Loose words, and the right value somewhere else in the text.
    values = {_digits(v) for _, v in verdicts if v.status != WRONG} - {None}
    twice |= {own for own, v in mistakes if _digits(v) in values and not (own.novel or own.certain)}
    explained = {own for own, v in mistakes if v.cause}
    # A wrong merge leaves its height unread, which is the same trouble.
    starts = {own.start for own in wrong}
    unread = [own for own in statements if own.unread and not (own.sure or own.start in starts)]
    patchy = {number for own in unread if not own.rivals for number in own.sentences}

    def is_proven(own: Statement) -> bool:
        if unread:
            plain = own.certain or len(unread) == 1
            return own.novel and plain and not (own.wary or own.sentences & patchy)
        return own.certain or own.novel or own in explained or (len(wrong) == 1 and not own.wary)

    return [own for own in wrong if own in twice or not (own.sure and is_proven(own))]


def _cell(verdict: Verdict) -> tuple[str, str]:
    """A result is the same cell as the one that it repeats."""
    name = verdict.name.removeprefix(PREFIX).removesuffix("s")
    repeats = verdict.event and verdict.event.numeric and not verdict.address.keys() - _COUNTS
    return name, repr(verdict.expected) if repeats else verdict.id


def _digits(verdict: Verdict) -> float | None:
    """Of a value that has too many to come twice by chance."""
    value = verdict.expected
    return round(value, 6) if isinstance(value, float) and round(value, 1) != value else None
