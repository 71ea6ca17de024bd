"""One thing that a student said, and what we made of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tracer.marking.reading.answers import Address, Answer


@dataclass(eq=False)
class Statement:
    text: str
    start: int = 0
    sentences: set[int] = field(default_factory=set)  # those that it stands in
    size: int = 1  # how many of its points are misplaced, if it is not true
    answers: list[Answer] = field(default_factory=list)
    true: bool = False  # the run bears it out
    sure: bool = False  # its words leave little doubt of what it says
    certain: bool = False  # and they leave none
    novel: bool = False  # what it gives is true of nothing in the run
    wary: bool = False  # it is about sets, which loose words make us misread more than numbers
    remark: bool = False  # it gives no answer
    unknown: str = ""  # words in it that mean nothing to us, and so may change its meaning
    names: tuple[str, ...] = ()  # what it seems to be about
    rivals: Sequence[tuple[str, Address]] = ()  # the cells between which we could not choose

    @property
    def unread(self) -> bool:
        return not (self.answers or self.true or self.remark)
