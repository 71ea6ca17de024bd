"""What a scene holds at first and what each click adds.

Shapes only ever appear, and a new state covers the old. So a reader that plays no animation, or a
print, shows the slide as it ends.
"""

from collections.abc import Iterator, Sequence

from tracer.locales import Voice
from tracer.pages import Formula, Page, Table, plain
from tracer.renderers.layout.items import Rect
from tracer.renderers.layout.pen import LEFT
from tracer.renderers.layout.tables import table_key
from tracer.renderers.pptx import equations, shapes
from tracer.renderers.pptx.figures import Figure
from tracer.renderers.pptx.master import Master
from tracer.renderers.pptx.package import Package
from tracer.renderers.pptx.plan import (
    MARGIN,
    Plan,
    Scene,
    all_formulas,
    said,
    table_keys,
)
from tracer.renderers.pptx.tables import NativeTable, as_lines
from tracer.renderers.pptx.words import BODY, LEADING, Type, paragraph, text_box


class Builder:
    def __init__(
        self, scene: Scene, plan: Plan, master: Master, type: Type, package: Package
    ) -> None:
        self.scene, self.plan, self.master, self.type = scene, plan, master, type
        self.package, self.say = package, Voice(type.pen.lang)
        self.standing: dict[object, object] = {}  # what each place shows by now
        self.grids: dict[str, NativeTable] = {}  # each table's last state
        self.written: set[Formula] = set()

    def clicks(self, figures: Iterator[Figure]) -> list[list[str]]:
        return [
            [
                *(self._figure(page, next(figures)) if page.plots else ()),
                *self._tables(page),
                *self._working(page),
                *self._narration(page),
            ]
            for page in self.scene
        ]

    def notes(self, going_on: Sequence[Table]) -> list[str]:
        """All that is said, and the whole of a cut table that no later slide goes on with."""
        spoken = (
            n for p in self.scene for n in (p.narration, *map(plain, p.formulas), p.note) if n
        )
        later = {table.key for table in going_on}
        cut = [grid.table for key, grid in self.grids.items() if not (key in later or grid.whole)]
        return [*dict.fromkeys(spoken), *(line for table in cut for line in as_lines(table))]

    def _is_new(self, place: object, content: object) -> bool:
        new, self.standing[place] = self.standing.get(place) != content, content
        return new

    def cover(self, rect: Rect) -> str:
        if not self.master.papered:
            return shapes.panel(self.say("slides.cover"), rect, self.type.pen.theme.paper)
        look = shapes.place(rect) + shapes.RECTANGLE + shapes.NO_LINE
        return shapes.shape(self.say("slides.cover"), look).replace(
            "<p:sp>", '<p:sp useBgFill="1">'
        )

    def _figure(self, page: Page, figure: Figure) -> Iterator[str]:
        if self._is_new("figure", figure):
            name, frame = self.say("slides.figure"), self.plan.figure
            alt = self.say("slides.alt", heading=page.heading, story=page.narration)
            if isinstance(figure, bytes):
                yield shapes.picture(name, frame, self.package.picture(figure), alt)
            else:
                yield shapes.group(name, frame, [figure], alt)

    def _tables(self, page: Page) -> Iterator[str]:
        plan = self.plan
        places: dict[object, tuple[Rect, list[str]]] = {}
        for table, layout in zip(page.tables, plan.tables.get(table_keys(page), ()), strict=True):
            grid = self.grids[table.key] = NativeTable(table, layout, self.type)
            place, rect = (
                (table_key(table), layout.rect._replace(h=layout.fit.height + 4))
                if plan.tables_stay
                else ("side", plan.side)
            )
            places.setdefault(place, (rect, []))[1].extend(grid.shapes(self.say("slides.table")))
        for key, (rect, made) in places.items():
            taken = key in self.standing
            if self._is_new(key, made):
                yield from [self.cover(rect), *made] if taken else made

    def _working(self, page: Page) -> Iterator[str]:
        room, stay = self.plan.working, self.plan.formulas_stay
        if not stay and page.formulas and self._is_new("working", page.formulas) and self.written:
            self.written.clear()
            yield self.cover(room)
        fresh = set(page.formulas) - self.written
        self.written |= fresh
        formulas = all_formulas(self.scene) if stay else page.formulas
        lines = equations.flow(formulas, room.w, self.type.pen) if fresh else []
        # The notes have what there is no room for.
        fresh -= {line.whole for line in lines if line.rect.bottom > room.h + 6}
        for whole, part, rect in lines:
            if whole in fresh:
                rect = rect._replace(x=room.x + rect.x, y=room.y + rect.y)
                yield equations.equation(self.say("slides.formula"), part, rect, self.type)

    def _narration(self, page: Page) -> Iterator[str]:
        if (words := said(page)) and self._is_new("band", words):
            line = paragraph(self.type.run(words, BODY), LEFT, BODY * LEADING)
            text, color = text_box([line], MARGIN), self.type.pen.theme.band
            yield shapes.panel(self.say("slides.narration"), self.plan.band, color, text)
