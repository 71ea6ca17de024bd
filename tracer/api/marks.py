"""Marked work that can be saved as its report, or played beside the right run."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self

from tracer import loading
from tracer.api.presentation import Presentation
from tracer.classroom import loops, marks, reported
from tracer.classroom.summary import Summary
from tracer.core.errors import InputError, speaking
from tracer.marking.loops.log import is_log
from tracer.pages import Walkthrough
from tracer.problem.common import SHOWING_BY_NAME
from tracer.problem.problem import Problem, spelled

# The report is worded when the work is marked.
_LOOKS = SHOWING_BY_NAME.keys() - {"lang", "group-names"}


class Beside(Presentation):
    """The student's run beside the right one. A report's formats get the report."""

    stores = reported.FORMATS

    def __init__(self, work: marks.Marks | loops.CheckedLoop, problem: Problem) -> None:
        self.work, self.problem = work, problem
        self.options, self.inputs = problem.options, work.inputs

    def _walkthrough(self) -> Walkthrough:
        from tracer.classroom.replays import walkthrough

        return walkthrough(self.work, self.problem)

    def with_options(self, **options: Any) -> Self:
        with speaking(self.options["lang"]):
            for name in options:
                if spelled(name) not in _LOOKS:
                    raise InputError("loop.error.option", option=name)
            return type(self)(self.work, loading.restyled(self.problem, options))

    def store(self, path: Path) -> None:
        self.work.write_draft(path)


class _Playable:
    @property
    def beside(self) -> Beside:
        """The two runs, with a trace's `pages`, `figure` and `frames`. A notebook plays it."""
        assert isinstance(self, marks.Marks | loops.CheckedLoop)
        return Beside(self, self.problem)

    def save(self, *targets: loading.Named, force: bool = False, **options: Any) -> None:
        """As .xlsx, .csv, .md, .txt or .json, the report; as any other format, the two runs."""
        self.beside.save(*targets, force=force, **options)

    def render(self, format: str, **options: Any) -> bytes:
        """The bytes that `save` would write, in any format that it takes, such as "gif"."""
        return self.beside.render(format, **options)


class Marks(_Playable, marks.Marks):
    """A marked hand calculation. Print it or save it. It is true if all is right."""


class LoopMarks(_Playable, loops.CheckedLoop):
    """A learner's loop, checked. Print it or save it. It is true if the loop is right."""


def playable(marked: marks.Marks | Summary) -> Marks | Summary:
    """The same marks, with the formats of a presentation. A class has no one run to show."""
    if isinstance(marked, Summary):
        return marked
    shown = Marks.__new__(Marks)
    vars(shown).update(vars(marked))
    return shown


def of_values(
    problem: Problem,
    given: Mapping[str, Any],
    by_hand: Callable[[Mapping[str, Any]], marks.Marks | Summary],
) -> Marks | LoopMarks | Summary:
    """Arrays are a loop's log, and anything else is marked `by_hand`."""
    arrays = {spelled(name): value for name, value in given.items() if value is not None}
    if not is_log(arrays, problem.prepared):
        return playable(by_hand(given))
    loop = LoopMarks(problem, arrays)
    log = loop.finding.log
    alone = not (log.centers or log.labels) and log.last_centers is None
    if loop or not alone or not problem.data.by_hand:
        return loop
    # Final labels do not tell how ties were broken, so the other branches are searched.
    branch = by_hand({"clusters": loop.finding.ending[0].theirs})
    return playable(branch) if branch.passed else loop
