"""A hint for one cell, in the quiz and on the marking screen."""

from collections.abc import Callable

from tracer.core.events import Event, Index
from tracer.marking.reporting.words import Words

Working = Callable[[Event, Index], str]


def hint_at(words: Words, working: Working, event: Event, index: Index) -> str:
    """The working without its result, or else how to go about such a cell."""
    setup = _setup(working(event, index)) if event.numeric else ""
    general = words.voice(event.part).find(f"hint.{event.name}")
    return words.say("quiz.hint", hint=setup or general or words.say(f"quiz.shape.{event.shape}"))


def _setup(working: str) -> str:
    """`d = √(3² + 1²)` of `d = √(3² + 1²) = √10 ≈ 3.16`."""
    sides = working.replace(" ≈ ", " = ").split(" = ")
    told = working.endswith((".", "。")) or sides[-1] in sides[:2]  # a sentence, or the answer
    return " = ".join([*sides[:2], "?"]) if len(sides) > 2 and not told else ""
