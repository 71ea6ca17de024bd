"""Verdicts turned into marks. Within a step, each cell of the student's own run counts alike."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tracer.core import paper
from tracer.core.events import Role
from tracer.marking.grading.rubric import FULL, Step
from tracer.marking.grading.trust import is_constant, is_forced, numbers_in, trusted
from tracer.marking.judging.causes import MISPLACED
from tracer.marking.judging.verdicts import BLANK, CARRIED, WRONG, Marked, Verdict

MOST_FOR_SLIP, MOST_FOR_HABIT = 10, 20  # marks that one cause can cost
HABIT_SHARE = 0.7  # of the mistakes, which a habit must explain


@dataclass(frozen=True)
class Score:
    earned: Mapping[Step, float]
    faultless: bool
    habit: str = ""  # another choice of an option, which the work follows throughout

    @property
    def total(self) -> float:
        """No mistake is free, however small its cell's share."""
        most = FULL if self.faultless else FULL - 1
        return float(paper.rounded(min(sum(self.earned.values()), most), 1))

    def charged_for(self, habit: str) -> "Score":
        """The score of work that was marked under the student's own choice of an option."""
        total = sum(self.earned.values())
        kept = 1 - _habit_charge(total) / total if total else 0
        earned = {step: kept * marks for step, marks in self.earned.items()}
        return replace(self, earned=earned, faultless=False, habit=habit)


def no_marks(rubric: Sequence[Step]) -> Score:
    return Score(dict.fromkeys(rubric, 0), faultless=False)


def scored(
    marked: Marked, rubric: Sequence[Step], carried: float, unasked: Collection[str]
) -> Score:
    """`carried` is what an answer earns that follows rightly from a mistake, from 0 to 1."""
    if is_constant(marked):
        return no_marks(rubric)
    given = [_forgiven(v, marked) for v in _once_each(marked.verdicts) if v.status != BLANK]
    asked = [verdict for verdict in (*given, *marked.blanks) if verdict.id not in unasked]
    cells = {step: list(_cells(step, asked)) for step in rubric}
    worth = _worth(cells)
    causes = list(_by_cause([verdict for verdict in given if verdict.status == WRONG]))
    slips = dict.fromkeys(cause[0] for cause in causes if len(cause) == 1)
    trust = trusted(given, slips)
    credit = {v: own * (carried if v.status == CARRIED else 1) for v, own in trust.items()}
    for habit in (cause for cause in causes if len(cause) > 1):
        at_stake = sum(worth.get(verdict, 0) for verdict in habit)
        kept = 1 - _habit_charge(at_stake) / at_stake if at_stake else 0.5
        credit |= {verdict: kept * trust[verdict] for verdict in habit}
    credit |= _spoilt(credit, worth, [v for v in given if _is_unasked_mistake(v, rubric)])
    # What a slip leaves of a dear cell is earned only as far as the other marks are.
    won = sum(worth.get(verdict, 0) * own for verdict, own in credit.items())
    for slip in (slip for slip in slips if MOST_FOR_SLIP < worth.get(slip, 0) < FULL):
        credit[slip] = (1 - MOST_FOR_SLIP / worth[slip]) * won / (FULL - worth[slip])
    if marked.ends_sooner:  # the rounds that it saves are a dear cell
        credit = {verdict: own * (1 - MOST_FOR_SLIP / FULL) for verdict, own in credit.items()}
    earned = {s: sum(worth.get(v, 0) * credit.get(v, 0) for v in own) for s, own in cells.items()}
    for step in (step for step in rubric if not step.asked and cells[step]):
        shown = sum(credit.get(verdict, 0) for verdict in cells[step]) / len(cells[step])
        earned[step] = max(FULL - sum(earned.values()), 0) * shown * step.marks / FULL
    waived = [step for step in rubric if not step.marks]
    counting = (v for v in marked.mistakes if not any(_is_in(step, v) for step in waived))
    return Score(earned, faultless=not any(counting))


def left_blank(marked: Marked, rubric: Sequence[Step], unasked: Collection[str] = ()) -> int:
    """How many cells that carry marks have nothing written in them."""
    written = [v for v in marked.verdicts if v.status != BLANK] + marked.unclear
    ids = {v.event.id(*v.index) for v in written if v.event}.union(unasked)
    paid = (step for step in rubric if step.asked and step.marks)
    return sum(v.id not in ids for step in paid for v in _cells(step, marked.blanks))


def _once_each(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """A value copied into the other half of a matrix is no more work, and no second mistake."""
    found: dict[object, Verdict] = {}
    for v in verdicts:
        found.setdefault((v.event.id(*v.index), v.status, *numbers_in([v])) if v.event else v, v)
    return [*found.values()]


def _forgiven(verdict: Verdict, marked: Marked) -> Verdict:
    """A calculator goes on from more digits of a slip than the sheet shows, so what follows from
    it may be a little off. That is no second cause."""
    if verdict.status != WRONG or verdict is marked.mistakes[0]:
        return verdict
    if not (verdict.event and verdict.event.numeric and verdict.written is not None):
        return verdict
    near = np.allclose(numbers_in([verdict]), np.ravel(verdict.expected), rtol=0.02, atol=0.02)
    return replace(verdict, status=CARRIED) if near and marked.differs(verdict) else verdict


def _is_unasked_mistake(verdict: Verdict, rubric: Sequence[Step]) -> bool:
    return verdict.status == WRONG and any(_is_in(s, verdict) for s in rubric if not s.asked)


def _spoilt(
    credit: Mapping[Verdict, float], worth: Mapping[Verdict, float], mistakes: Sequence[Verdict]
) -> dict[Verdict, float]:
    """Working that is not asked for has no marks to lose, so what is carried from it pays."""
    later = (v for v in credit if mistakes and v.position > mistakes[0].position)
    carried = [verdict for verdict in later if verdict.status == CARRIED and worth.get(verdict)]
    at_stake = sum(map(worth.__getitem__, carried))
    charge = min(at_stake / 2, MOST_FOR_HABIT if mistakes[1:] else MOST_FOR_SLIP)
    return {verdict: credit[verdict] * (1 - charge / at_stake) for verdict in carried}


def _habit_charge(at_stake: float) -> float:
    return min(at_stake / 2, MOST_FOR_HABIT)


def _is_in(step: Step, verdict: Verdict) -> bool:
    event = verdict.event
    return event is not None and event.role == Role.ANSWER and step.holds(event.name, event.part)


def _cells(step: Step, verdicts: Sequence[Verdict]) -> Iterator[Verdict]:
    """A cell that was answered twice, as in both halves of a matrix, counts once: at its best."""
    own = [v for v in verdicts if _is_in(step, v) and not is_forced(v)]
    own.sort(key=lambda verdict: (verdict.status == BLANK, verdict.status == WRONG), reverse=True)
    return iter({v.event.id(*v.index): v for v in own if v.event}.values())


def _worth(cells: Mapping[Step, Sequence[Verdict]]) -> dict[Verdict, float]:
    """A step that the student's run does not have leaves its marks to the others."""
    asked = {step: own for step, own in cells.items() if step.asked and own}
    scale = FULL / (sum(step.marks for step in asked) or FULL)
    return {v: scale * step.marks / len(own) for step, own in asked.items() for v in own}


def _by_cause(mistakes: Sequence[Verdict]) -> Iterator[list[Verdict]]:
    """Too few digits are a cause too. A mistake of no known cause stands alone."""
    found: dict[object, list[Verdict]] = {}
    for verdict in mistakes:
        coarse = verdict.remark == "coarse" and verdict.remark
        found.setdefault(verdict.cause or coarse or verdict, []).append(verdict)
    for cause in found.values():
        yield from [cause] if _is_habit(cause, mistakes) else ([verdict] for verdict in cause)


def _is_habit(cause: Sequence[Verdict], mistakes: Sequence[Verdict]) -> bool:
    """A match here and there is chance, and so is a neighbour's value."""
    if len(cause) == 1 or cause[0].cause in MISPLACED:
        return False
    tables = {verdict.name for verdict in cause}
    return len(cause) >= HABIT_SHARE * sum(verdict.name in tables for verdict in mistakes)
