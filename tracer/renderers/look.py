"""The lecturer's choices of how pages look and move."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tracer.locales.dialect import Fonts
from tracer.pages import Page, Plot, Table, plain, sets
from tracer.renderers.theme import THEMES, Measure, Theme, recolored


@dataclass(frozen=True)
class Look:
    size: tuple[int, int] = (1280, 720)
    fps: int | None = None  # of motion; None leaves it to the format
    theme: str = "light"  # or dark, print
    pace: float = 1.0  # 2 is twice as fast
    show: str = "both"  # or figure, table
    pseudocode: bool | None = None  # None leaves it to the format
    template: Path | None = None
    progress: Callable[[int, int], None] = lambda done, total: None
    bare: bool = False  # nothing round the figure
    cropped: bool = False  # a still picture keeps only the part of `size` that is drawn on
    colors: Mapping[str, Any] = field(default_factory=dict)  # a course's own
    fonts: Fonts = field(default_factory=Fonts)
    measure: Measure | None = None  # of text in the course's Latin font
    title: str = ""  # of a lecture or a paper, whose problems may have titles of their own

    @cached_property
    def palette(self) -> Theme:
        """The theme, in the course's colours."""
        theme = recolored(self.theme, self.colors) if self.colors else THEMES[self.theme]
        return replace(theme, measure=self.measure) if self.measure else theme

    def shown(
        self, plots: Sequence[Plot], tables: Sequence[Table]
    ) -> tuple[Sequence[Plot], Sequence[Table]]:
        """A page that lacks the part asked for shows the other, and is not left blank."""
        if self.show == "figure" and plots:
            return plots, ()
        return () if self.show == "table" and tables else plots, tables


def reading_time(page: Page, before: Page | None) -> float:
    """Seconds to hold a page at pace 1. One that only repeats a pattern goes by faster."""
    # Counting bytes weighs a Chinese character as three letters, which is about its reading time.
    words = len(sets.cut(page.narration, sets.PHRASE).encode()) / 30
    working = min(sum(len(plain(formula)) for formula in page.formulas) / 50, 3)
    seconds = min(1 + words + working, 10)
    return seconds * 0.7 if before and before.heading == page.heading else seconds
