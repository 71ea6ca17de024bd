"""Work done throughout with another metric, linkage or rule is marked under it, for one charge."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from tracer.core.errors import InputError
from tracer.marking.grading.scoring import HABIT_SHARE, Score
from tracer.marking.grading.trust import is_constant
from tracer.marking.judging import benefit, fitting
from tracer.marking.judging.replay import Follow, Replay
from tracer.marking.judging.verdicts import Marked, OpenChoice, other_conventions


def best_score(
    marked: Marked, score: Callable[[Marked], Score], leniency: benefit.Leniency
) -> Score:
    others = (score(other).charged_for(habit) for habit, other in _under_habits(marked, leniency))
    return max([score(marked), *others], key=lambda own: own.total)


def _under_habits(marked: Marked, leniency: benefit.Leniency) -> Iterator[tuple[str, Marked]]:
    """A habit must explain most mistakes. One quick replay rules out nearly all that do not."""
    if (wrong := len(marked.mistakes)) < 2 or is_constant(marked):
        return
    for name, choice in other_conventions(marked):
        problem = replace(marked.problem, given={**marked.problem.given, name: choice})
        try:
            quick = Replay(problem, marked.script, marked.roundings[:2], Follow.ALL)
            if fitting.misfit(quick)[1] > (1 - HABIT_SHARE) * wrong:
                continue
            yield f"--{name} {choice}", benefit.fairest(problem, marked.answers, leniency, False)
        except (InputError, OpenChoice):
            continue
