"""The benefit of the doubt: the names for clusters and the conventions that suit a student best."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from tracer.core import parsing
from tracer.core.data import NOISE
from tracer.core.errors import InputError
from tracer.core.events import Shape
from tracer.marking.judging.conventions import (
    CONVENTIONS,
    HABITS,
    SQUARED,
    TRUNCATED,
    fits,
    is_rooted,
)
from tracer.marking.judging.unshown import traced
from tracer.marking.judging.verdicts import BLANK, WRONG, Marked, OpenChoice, Verdict
from tracer.marking.reading.answers import Answer
from tracer.marking.reading.names import folded
from tracer.problem.declaration import Unasked
from tracer.problem.problem import Problem

_MOST_POINTS = 200


@dataclass(frozen=True)
class Leniency:
    """What a lecturer accepts beyond the problem's own way."""

    accept: tuple[str, ...] = ()  # conventions, and other choices of options, such as manhattan
    strict: bool = False  # nothing but those

    @classmethod
    def of(cls, accept: str | Sequence[str], strict: bool) -> "Leniency":
        listed = accept if isinstance(accept, str) else ",".join(accept)
        return cls(tuple(parsing.items(listed.lower().replace("centre", "center"))), strict)

    def allows(self, convention: str) -> bool:
        return convention in self.accept or not self.strict

    def problems(self, problem: Problem) -> Iterator[tuple[str, Problem]]:
        """The problem under each other choice that is accepted."""
        options = [o for o in problem.algorithm.options.values() if o.convention]
        choices = {
            word: (o.name, c) for o in options for c in o.choices for word in (c, f"{o.name}={c}")
        }
        for word in (word for word in self.accept if word not in CONVENTIONS):
            if word not in choices:
                known = ", ".join([*CONVENTIONS, *(own for own in choices if "=" not in own)])
                raise InputError("check.error.accept", word=word[:60], known=known)
            name, choice = choices[word]
            yield f"--{name} {choice}", replace(problem, given={**problem.given, name: choice})
        for option in (own for own in options if own.scale and not self.strict):
            for choice in (own for own in option.choices if own != problem.options[option.name]):
                other = replace(problem, given={**problem.given, option.name: choice})
                with suppress(InputError):  # the option has no bearing on this problem
                    other.arguments(other.data)
                    yield f"--{option.name} {choice}", other


def accepting(
    problem: Problem, answers: Sequence[Answer], leniency: Leniency, blanks: bool
) -> tuple[Marked, str]:
    """With the other choice of an option that the work follows, if that is accepted."""
    marked, accepted = fairest(problem, answers, leniency, blanks), ""
    for option, own in list(leniency.problems(problem)):
        other = fairest(own, answers, leniency, blanks) if marked.mistakes else marked
        if len(other.mistakes) < len(marked.mistakes):
            marked, accepted = other, option
    return traced(marked) if blanks else marked, accepted


def fairest(
    problem: Problem, answers: Sequence[Answer], leniency: Leniency, blanks: bool
) -> Marked:
    """Marked under whatever names and conventions make more of it right, and none of it wrong."""
    marked = Marked(problem, answers, blanks)
    if problem.data.n > _MOST_POINTS:
        return marked
    if marked.mistakes or marked.unclear:
        renamed = _renamed(marked)
        other = _tried(problem, renamed, blanks) if renamed else None
        marked = other if other and _are_names(marked, other) else marked
    for convention in filter(leniency.allows, CONVENTIONS):
        for name in dict.fromkeys(verdict.name for verdict in marked.mistakes):
            marked = _under(marked, convention, name, convention in leniency.accept, blanks)
    return marked


def _tried(problem: Problem, answers: Sequence[Answer], blanks: bool = False) -> Marked | None:
    try:
        return Marked(problem, answers, blanks)
    except (OpenChoice, InputError):
        return None


def _faults(marked: Marked) -> int:
    return len(marked.mistakes) + len(marked.unclear)


def _under(marked: Marked, convention: str, name: str, asked: bool, blanks: bool) -> Marked:
    """One cell is no habit, so it takes two to show squares, or cut digits on a sheet."""
    wrong = [v for v in marked.mistakes if v.name == name and v.written is not None]
    if not any(v.event and fits(convention, v.event, v.index, v.written) for v in wrong):
        return marked
    if convention == SQUARED and not (asked or _only_compared(marked, name)):
        return marked
    cut = convention == TRUNCATED  # a habit of the pen holds in every table
    names = {answer.name for answer in marked.answers} if cut else {name}
    other = _written_under(marked, convention, names, asked, blanks)
    if other is None or not _wrong_ids(other) < _wrong_ids(marked):
        return marked
    left = sum(verdict.name == name for verdict in other.mistakes)
    if convention == SQUARED and not asked and 2 * left > len(wrong):
        return marked  # a few small numbers are near their squares by chance
    shown = sum(
        v.status not in (WRONG, BLANK) and v.convention == convention for v in other.verdicts
    )
    return other if asked or shown > (blanks or not cut) or convention not in HABITS else marked


def _written_under(
    marked: Marked, convention: str, names: set[str], asked: bool, blanks: bool
) -> Marked | None:
    """Later tables may repeat these values. Unless that is accepted, only mere working may."""
    answers = [
        replace(a, convention=convention) if a.name in names and not a.convention else a
        for a in marked.answers
    ]
    other = _tried(marked.problem, answers, blanks)
    rubric = marked.problem.algorithm.rubric
    working = {name for key in rubric if isinstance(rubric[key], Unasked) for name in key.split()}
    more = {
        v.name
        for v in (other.mistakes if other else ())
        if v.event and (asked or v.name in working)
        if fits(convention, v.event, v.index, v.written)
    }
    if more <= names:
        return other
    return _written_under(marked, convention, names | more, asked, blanks)


def _wrong_ids(marked: Marked) -> set[str]:
    return {verdict.id for verdict in marked.mistakes}


def _only_compared(marked: Marked, name: str) -> bool:
    """Whether the table leads straight to a decision, for which its roots are not needed."""
    events = (step.event for step in marked.main.steps)
    deciding = ((a, b) for a, b in pairwise(events) if a.name == name and not b.numeric)
    return any(b.shape == Shape.CLUSTER or is_rooted(a) for a, b in deciding)


def _renamed(marked: Marked) -> list[Answer]:
    """With our numbers for the student's names, going by the first table that shows each."""
    cells = _naming(marked)
    tables = Counter(verdict.position for verdict in cells)
    # Our own numbers mean our centres, unless a whole clustering shows that they do not.
    if not cells or (_are_ours(cells) and max(tables.values()) < marked.problem.data.n / 2 + 1):
        return []
    shared = Counter((v.position, _name(v), int(v.expected)) for v in cells if v.expected != NOISE)
    numbers: dict[str, int] = {}
    for _, name, number in sorted(shared, key=lambda key: (key[0], -shared[key], key)):
        if name not in numbers and number not in numbers.values():
            numbers[name] = number
    if _are_ours(cells) and all(name == str(number) for name, number in numbers.items()):
        return []
    names = {verdict.answer: _name(verdict) for verdict in cells}
    return [
        _with_numbers(answer, names.get(answer), numbers, not _by_center(marked))
        for answer in marked.answers
    ]


def _are_names(marked: Marked, renamed: Marked) -> bool:
    """Beside distances to centres 1 and 2, clusters 2 and 1 may as well be a wrong choice. They are
    only names if the centres go on as the right choice would have them."""
    if _faults(renamed) >= _faults(marked):
        return False
    cells = _naming(marked)
    if not (_by_center(marked) and _are_ours(cells)):
        return True
    later = [v for v in _given(renamed) if v.position > cells[0].position and "center" in v.address]
    return bool(later) and {v.id for v in later if v.status == WRONG} <= _wrong_ids(marked)


def _are_ours(cells: Sequence[Verdict]) -> bool:
    return all(isinstance(v.written, int) and v.written != 0 for v in cells)


def _by_center(marked: Marked) -> bool:
    """Whether some table has a value for each point and centre."""
    return any(len(v.address) > 2 and "center" in v.address for v in _given(marked))


def _given(marked: Marked) -> Iterator[Verdict]:
    return (verdict for verdict in marked.verdicts if verdict.status != BLANK)


def _naming(marked: Marked) -> list[Verdict]:
    return [v for v in (*marked.verdicts, *marked.unclear) if _names_cluster(v)]


def _names_cluster(verdict: Verdict) -> bool:
    if not (verdict.event and verdict.event.shape == Shape.CLUSTER and verdict.answer):
        return False
    own = verdict.answer.raw == verdict.given and verdict.written != NOISE
    return own and bool(re.search(r"\w", str(verdict.given)))


def _name(verdict: Verdict) -> str:
    return folded(str(verdict.given if verdict.written is None else verdict.written))


def _with_numbers(
    answer: Answer, name: str | None, numbers: dict[str, int], centers: bool
) -> Answer:
    if name in numbers:
        return replace(answer, meant=numbers[name])
    center = answer.address.get("center", ("",))[0]
    if centers and center in numbers:
        return replace(answer, address={**answer.address, "center": (str(numbers[center]),)})
    return answer
