"""A slip in working that was left blank, as far as the answers after it give it away."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from tracer.core import paper
from tracer.marking.judging import fitting
from tracer.marking.judging.causes import MISPLACED
from tracer.marking.judging.cells import Judged, PieceKey
from tracer.marking.judging.replay import Follow, Replay
from tracer.marking.judging.verdicts import BLANK, Marked, Verdict

_MOST_COPIED = 4  # wrong numbers that are tried as the blank's own value
_SOLVING_STEPS = 8
_NUDGE = 1e-6


def traced(marked: Marked) -> Marked:
    """If one wrong value in one blank cell gives most of the mistakes, they are one slip."""
    mistakes = marked.mistakes
    answered = sum(verdict.status != BLANK for verdict in marked.verdicts)
    if not (2 <= len(mistakes) <= answered / 2 and marked.problem.data.small):
        return marked
    known = {verdict.cause for verdict in mistakes}
    if len(known) == 1 and known.isdisjoint((None, *MISPLACED)):
        return marked  # a habit, which is one cause as it is
    supposed = _Search(marked).best()
    if not supposed or marked.convention:
        return marked
    other = Marked(marked.problem, marked.answers, supposed=supposed)
    return other if len(other.mistakes) < len(mistakes) else marked


class _Search:
    def __init__(self, marked: Marked) -> None:
        self.marked, self.budget = marked, fitting.BUDGET
        cells = marked.main.cells
        self.held = {key for key, cell in cells.items() if cell.accepted}
        self.wrong = {k: c for k, c in cells.items() if not (c.accepted or k in marked.right)}
        self.numbers = [cell for cell in self.wrong.values() if cell.event.numeric and cell.legal]

    def best(self) -> dict[str, Any]:
        """A value must explain more cells than it has coordinates, or it could always be found."""
        found, most = {}, len(self.wrong) / 2
        last = max((cell.position for cell in self.wrong.values()), default=0)
        blanks = [v for v in self.marked.blanks if v.position < last]
        for blank in (v for v in reversed(blanks) if v.event and v.event.numeric):
            for value, replay in self._tries(blank):
                explained = len(self._explained(replay))
                if explained > max(most, np.size(value)):
                    found, most = {blank.id: value}, explained
                if most == len(self.wrong) or self.budget <= 0:
                    return found
        return found

    def _explained(self, replay: Replay) -> set[PieceKey]:
        """None, if an answer that followed from the work before it no longer does."""
        accepted = {key for key, cell in replay.cells.items() if cell.accepted}
        return accepted & self.wrong.keys() if self.held <= accepted else set()

    def _play(self, blank: Verdict, value: Any) -> tuple[Any, Replay]:
        assert blank.event
        value, marked = np.clip(value, *blank.event.bounds), self.marked
        replay = marked.play(
            Follow.ALL, marked.main.choices, excused=marked.right, supposed={blank.id: value}
        )
        self.budget -= replay.work
        return value, replay

    def _tries(self, blank: Verdict) -> Iterator[tuple[Any, Replay]]:
        """Far too small and far too large, which decides comparisons; a wrong number that may be
        the value itself, handed on; and the value that the wrong numbers were worked out from."""
        true = np.asarray(blank.expected, dtype=float)
        if not np.isfinite(true).all():
            return
        far = 100 * (np.abs(true).max() + 1)
        ends = [self._play(blank, true + side * far) for side in (-1, 1)]
        yield from ends
        if all(_unmoved(self.wrong, replay) for _, replay in ends):
            return
        alike = [c.value for c in self.numbers if np.shape(c.value) == true.shape]
        yield from (self._play(blank, value) for value in alike[:_MOST_COPIED])
        if (solved := self._solved(blank, true)) is not None:
            for value in (solved, *(paper.rounded(solved, digits) for digits in (2, 1))):
                yield self._play(blank, value)

    def _solved(self, blank: Verdict, start: Any) -> Any:
        """By Gauss and Newton, from the wrong numbers that depend on it."""

        def gaps(value: Any, cells: Sequence[Judged]) -> Any:
            own = self._play(blank, value.reshape(start.shape))[1].cells
            return np.concatenate([np.ravel(c.value - own.get(c.key, c).expected) for c in cells])

        cells = [cell for cell in self.numbers if cell.position > blank.position]
        value = np.ravel(start)
        for _ in range(_SOLVING_STEPS if cells else 0):
            here = gaps(value, cells)
            nudged = [gaps(value + _NUDGE * unit, cells) for unit in np.eye(len(value))]
            slopes = (here - np.array(nudged)).T / _NUDGE
            if not (np.isfinite(slopes).all() and slopes.any()):
                return None
            step = np.linalg.lstsq(slopes, here, rcond=None)[0]
            value = value + step
            if np.abs(step).max() < _NUDGE**2:
                break
        return value.reshape(start.shape) if cells else None


def _unmoved(wrong: Mapping[PieceKey, Judged], replay: Replay) -> bool:
    """Whether each of these cells should still be what it should have been."""
    pairs = ((cell, replay.cells.get(key)) for key, cell in wrong.items())
    return all(now and repr(now.expected) == repr(cell.expected) for cell, now in pairs)
