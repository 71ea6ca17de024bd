"""The choices that homework leaves open: where a clause ends, or whether 3 is a point.

Each is first made in its likelier way. Where that leaves a sentence wrong or unread, the other ways
are tried, and one is kept if the run then bears out more of the text, with nothing left out.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tracer.marking.reading.statement import Statement

Guess = tuple[str, int | None]  # what is chosen, and where; None for the whole text
_MOST_READ = 4000  # tokens, over all the readings of one text


@dataclass
class Guesses:
    turned: frozenset[Guess] = frozenset()
    sentence: int = 0  # that is being read
    met: dict[Guess, int] = field(default_factory=dict)  # each with its sentence

    def __call__(self, kind: str, at: int | None, likely: bool) -> bool:
        self.met.setdefault((kind, at), self.sentence)
        return likely != ((kind, at) in self.turned)


class Attempt(NamedTuple):
    statements: list[Statement]
    guesses: Guesses
    passed_over: int  # points and numbers that no statement takes up

    @property
    def troubles(self) -> list[Statement]:
        return [own for own in self.statements if not (own.true or own.remark)]

    @property
    def merit(self) -> tuple[int, ...]:
        """A slip can be read away too, but only by loosening or losing some of what was said."""
        vague = sum(own.true and not own.sure for own in self.statements)
        misses = sum(own.size for own in self.troubles)
        wrong = sum(own.sure for own in self.troubles)
        empty = sum(own.true and own.wary and not own.answers for own in self.statements)
        return -misses, -len(self.troubles), -wrong, -self.passed_over, -vague, -empty

    def beats(self, other: "Attempt") -> bool:
        return self.merit[0] > other.merit[0] and all(map(int.__ge__, self.merit, other.merit))


def best(attempt: Callable[[Guesses], Attempt], tokens: int) -> Attempt:
    found, tried = attempt(Guesses()), set[Guess]()
    while len(tried) * tokens < _MOST_READ:
        guess = next((own for own in _suspects(found) if own not in tried), None)
        if guess is None:
            break
        tried.add(guess)
        other = attempt(Guesses(found.guesses.turned | {guess}))
        found = other if other.beats(found) else found
    return found


def _suspects(attempt: Attempt) -> Iterator[Guess]:
    """A number that its words place, and that is true of nothing, is a slip on any reading."""
    odd = [own for own in attempt.troubles if own.wary or not (own.sure and own.novel)]
    sentences = {number for own in odd for number in own.sentences}
    met: Sequence[tuple[Guess, int]] = [*attempt.guesses.met.items()]
    yield from (guess for guess, _ in met if odd and guess[1] is None)
    yield from (guess for guess, number in met if number in sentences)
