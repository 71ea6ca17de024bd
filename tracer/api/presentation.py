"""What can be shown as pages: printed, saved in any format, or played in a notebook."""

import operator
import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tracer import files, renderers
from tracer.api.choosing import chosen
from tracer.core.errors import speaking
from tracer.locales.dialect import fonts_of
from tracer.pages import Page, Walkthrough
from tracer.problem.declaration import Options
from tracer.renderers import terminal, text
from tracer.renderers.document import blocks
from tracer.renderers.look import Look

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from tracer.renderers.layout.items import Pixels
    from tracer.sheets.exam import Entry


class Presentation(ABC):
    options: Options  # holds at least those of problem.common.SHOWING
    inputs: Sequence[Path]
    stores: tuple[str, ...] = ()  # the suffixes of the files that `store` writes

    @abstractmethod
    def _walkthrough(self) -> Walkthrough: ...

    @abstractmethod
    def with_options(self, **options: Any) -> Self:
        """The same under other options. It is worked out again only if they bear on the result."""

    def store(self, path: Path) -> None:
        """Write the thing itself rather than its pages."""
        raise NotImplementedError

    @cached_property
    def walkthrough(self) -> Walkthrough:
        with speaking(self.options["lang"]):
            return chosen(self._walkthrough(), self.options)

    @cached_property
    def _brief(self) -> Walkthrough:
        """Round by round, unless a detail is asked for, or pages by their numbers."""
        asked = self.options["detail"] or self.options["steps"]
        return self.walkthrough if asked else self.with_options(detail="round").walkthrough

    def _exam_entry(self) -> "Entry":
        from tracer.sheets.exam import Entry

        return Entry(self.walkthrough)

    @property
    def pages(self) -> Sequence[Page]:
        return self.walkthrough.pages

    @property
    def look(self) -> Look:
        o = self.options
        template = Path(o["template"]) if o["template"] else None
        size = (o["size"][0], o["size"][1]) if o["size"] else Look.size
        code = False if o["bare"] else o["pseudocode"]
        look = Look(size, o["fps"], o["theme"], o["pace"], o["show"], code, template)
        colors, fonts = (o["style"] or {}).get("colors", {}), fonts_of(o["lang"])
        look = replace(look, bare=bool(o["bare"]), colors=colors, fonts=fonts)
        look = replace(look, cropped=look.bare and not o["size"])
        if not fonts.latin:
            return look
        from tracer.renderers.paint.fonts import measure

        return replace(look, measure=measure(fonts.latin))

    def save(self, *targets: str | os.PathLike[str], force: bool = False, **options: Any) -> None:
        """Write each file in the format of its extension: all of them, or none.

        A file that holds somebody's work is replaced only with `force`.
        """
        save([self.with_options(**options) if options else self], [*map(Path, targets)], force)

    def render(self, format: str, **options: Any) -> bytes:
        """The bytes that `save` would write, in any format that it takes, such as "gif"."""
        known = [*renderers.FORMATS, *self.stores]
        with speaking(options.get("lang", self.options["lang"])):
            return files.captured(lambda path: self.save(path, **options), format, known)

    def figure(self, page: int | None = None) -> "Figure":
        """`pages[page]` as a matplotlib Figure, to edit and save. Its plots are `figure.axes`."""
        from tracer.renderers.paint.editable import page_figure

        with speaking(self.options["lang"]):
            return page_figure(self.walkthrough, self._page(page), self.look)

    def plot(
        self, page: int | None = None, ax: "Axes | None" = None, name: str | None = None
    ) -> "Axes":
        """Draw the plot of `pages[page]` on `ax`, or on new Axes, in the data's coordinates.

        Of several plots it is the first, or the one whose key is `name`, such as "tree".
        """
        from tracer.renderers.paint.editable import page_plot

        with speaking(self.options["lang"]):
            return page_plot(self.walkthrough, self._page(page), self.look, ax, name)

    def _page(self, page: int | None) -> int:
        """By default, the result."""
        page = self.walkthrough.final if page is None else page
        count = len(self.pages)
        if not -count <= operator.index(page) < count:
            raise IndexError(f"there is no page {page}; they run from 0 to {count - 1}")
        return page % count

    def frames(self, **options: Any) -> Iterator["Pixels"]:
        """The animation as read-only (height, width, 3) arrays: ten to a second, or `fps`."""
        from tracer.renderers.paint.film import frames

        shown = self.with_options(**options) if options else self
        with speaking(shown.options["lang"]):
            yield from frames([shown.walkthrough], shown.look)

    def __str__(self) -> str:
        return text.as_text(blocks(self.walkthrough, self.look))

    def _repr_html_(self) -> str:
        from tracer.renderers.html import embedded

        return embedded([self.walkthrough], self.look)


def save(
    shown: Sequence[Presentation], targets: Sequence[Path], force: bool = False, title: str = ""
) -> None:
    """Several things make one document or deck, called `title`, in the look of the first."""
    first = shown[0]
    inputs = [path for item in shown for path in item.inputs]
    with speaking(first.options["lang"]), files.writing(inputs, force) as outputs:
        for target in targets:
            check_format(target, first.stores if len(shown) == 1 else ())
        outputs.claim(path for target in targets for path in _files(shown, target))
        for target in filter(files.is_quick, targets):
            _write(shown, target, outputs, title)
        outputs.settle()
        for target in filterfalse(files.is_quick, targets):
            _write(shown, target, outputs, title)


def _files(shown: Sequence[Presentation], target: Path) -> Sequence[Path]:
    if renderers.EVERY_PAGE not in target.name:
        return [target]
    return renderers.page_files([item.walkthrough for item in shown], target)


def _write(shown: Sequence[Presentation], target: Path, outputs: files.Outputs, title: str) -> None:
    first = shown[0]
    if target.suffix.lower() in first.stores:
        first.store(outputs.draft(target))
        return
    look = replace(first.look, title=title)
    if target.suffix.lower() in renderers.PAPERS and renderers.EVERY_PAGE not in target.name:
        from tracer.sheets import exam

        exam.write([item._exam_entry() for item in shown], outputs.draft(target), look)
        return
    with terminal.progress(target.name) as progress:
        brief = target.suffix.lower() in renderers.BRIEF
        decks = [item._brief if brief else item.walkthrough for item in shown]
        renderers.render(decks, target, replace(look, progress=progress), outputs)


def check_format(target: Path, stores: Sequence[str]) -> None:
    files.check_suffix(target, [*renderers.FORMATS, *stores])
