"""A problem's 100 marks, shared out among its kinds of step."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tracer.core.errors import InputError
from tracer.core.events import Event, Role
from tracer.marking.reporting.words import Words
from tracer.problem.declaration import Unasked
from tracer.problem.options import shares_in

FULL = 100


class Step(NamedTuple):
    """One kind of step."""

    name: str  # as --rubric calls it
    title: str  # in the reader's language
    marks: int  # if it is not asked for, the percentage of missed marks that it can make up
    tables: tuple[str, ...]  # the names of its events
    part: str = ""  # of the run, for work before or after the algorithm
    asked: bool = True

    def holds(self, name: str, part: str) -> bool:
        return part == self.part and name in self.tables


def rubric_of(words: Words, events: Iterable[Event]) -> list[Step]:
    """The steps of the right run, with the lecturer's changes. Those asked for add up to 100."""
    cells = Counter[tuple[str, str]]()
    for event in events:
        if event.role == Role.ANSWER and event.keep:
            cells[event.part, event.name] += event.size
    declared = list(_declared(words, +cells))
    steps = declared + _undeclared(words, +cells, declared)
    return _changed(steps, words) if words.problem.options["rubric"] else _scaled(steps, {})


def _title(words: Words, names: Iterable[str], part: str) -> str:
    return " + ".join(dict.fromkeys(words.event(name, part) for name in names))


def _declared(words: Words, cells: Mapping[tuple[str, str], int]) -> Iterator[Step]:
    """Working that is not asked for takes in the algorithm's other tables too."""
    rubric = words.problem.algorithm.rubric
    named = {name for key in rubric for name in key.split()}
    others = [name for part, name in cells if not part and name not in named]
    for key, share in rubric.items():
        asked = not isinstance(share, Unasked)
        tables = (*key.split(), *(() if asked else others))
        if present := [name for part, name in cells if not part and name in tables]:
            yield Step(tables[0], _title(words, present, ""), int(share), tables, asked=asked)


def _undeclared(
    words: Words, cells: Mapping[tuple[str, str], int], declared: Sequence[Step]
) -> list[Step]:
    """Any other table counts by its size. Those of a part, such as standardizing, are one step."""
    tables: dict[tuple[str, str], list[str]] = {}
    for part, name in cells:
        if not any(step.holds(name, part) for step in declared):
            tables.setdefault((part, part or name), []).append(name)
    sizes = {key: sum(cells[key[0], name] for name in names) for key, names in tables.items()}
    total, own = sum(cells.values()), sum(sizes.values())
    rest = sum(step.marks for step in declared if step.asked)
    # Beside declared steps they keep their part of the paper, up to half of it.
    claimed = min(own / max(total - own, 1), 1) * rest or FULL
    return [
        Step(name, _title(words, tables[part, name], part), share, (*tables[part, name],), part)
        for (part, name), size in sizes.items()
        for share in [max(round(claimed * size / own), 3)]
    ]


def _changed(steps: Sequence[Step], words: Words) -> list[Step]:
    """A step that the lecturer names is asked for."""
    wanted = shares_in(words.problem.options["rubric"])
    names = [step.name for step in steps]
    known = {*names, *(key.split()[0] for key in words.problem.algorithm.rubric)}
    if unknown := sorted(wanted.keys() - known):
        raise InputError("sheet.error.rubric_step", name=unknown[0][:60], known=", ".join(names))
    fixed = {name: share for name, share in wanted.items() if name in names}
    steps = [s._replace(marks=fixed[s.name], asked=True) if s.name in fixed else s for s in steps]
    others = [step.name for step in steps if step.asked and step.name not in fixed]
    if others and sum(fixed.values()) > FULL:
        facts = {"sum": sum(fixed.values()), "others": ", ".join(others)}
        raise InputError("sheet.error.rubric_sum", **facts)
    if not (others or any(fixed.values())):
        raise InputError("sheet.error.rubric_empty")
    return _scaled(steps, fixed if others else {})


def _scaled(steps: Sequence[Step], fixed: Mapping[str, int]) -> list[Step]:
    """The others share what the fixed ones leave, in whole marks, by the largest remainder."""
    free = [step for step in steps if step.asked and step.name not in fixed]
    left, total = FULL - sum(fixed.values()), sum(step.marks for step in free) or 1
    marks = {step: step.marks * left // total for step in free}
    by_remainder = sorted(free, key=lambda step: -(step.marks * left % total))
    for step in by_remainder[: left - sum(marks.values())]:
        marks[step] += 1
    return [step._replace(marks=marks.get(step, step.marks)) for step in steps]


def described(rubric: Sequence[Step], words: Words) -> Iterator[str]:
    """The sentences that a sheet prints."""
    say = words.say
    shares = [say("sheet.share", step=s.title, n=s.marks) for s in rubric if s.asked and s.marks]
    if shares:
        yield say("sheet.rubric", shares=say("sheet.between").join(shares))
    yield from (say("sheet.unasked", step=s.title, n=s.marks) for s in rubric if not s.asked)
