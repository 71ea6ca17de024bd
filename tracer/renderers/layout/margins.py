"""What stands above and below a page's body: the heading, and the narration with its working."""

from collections.abc import Sequence

from tracer.pages import Page, Walkthrough, plain, sets
from tracer.pages.prose import without_flags
from tracer.renderers.layout import formula
from tracer.renderers.layout.items import Box, Item, Rect
from tracer.renderers.layout.pen import RIGHT, Pen
from tracer.renderers.layout.sampling import spread

MARGIN = 44
_PADDING = 13
_SHRINKS = (1, 0.93, 0.86, 0.8, 0.74, 0.68, 0.62, 0.56, 0.5)


class Header:
    height = 80

    def __init__(self, deck: Walkthrough, width: float, pen: Pen) -> None:
        self.pen = pen
        words = [deck.caption] if deck.title in deck.caption else [deck.title, deck.caption]
        words = [text for text in words if text]
        headings = sorted({page.heading for page in deck.pages}, key=lambda h: len(h.encode()))
        longest = max(pen.width(heading, 1, "bold") for heading in headings[-12:])
        inside = width - 2 * MARGIN
        room = min(max(inside - 30 * longest - 32, inside * 0.27), inside * 0.45)
        size: float = 19 if all(pen.width(text, 19) <= room for text in words) else 15
        lines = [line for text in words for line in pen.wrap(text, room, size, most=4 - len(words))]
        size = min(size, 19 - 2 * (len(lines) - 1), 60 / max(len(lines), 1) / 1.15)
        self.corner: list[Item] = [
            pen.text(width - MARGIN, y, line, size, pen.theme.muted, align=RIGHT)
            for line, y in zip(lines, _middles(len(lines), size * 1.3), strict=True)
        ]
        self.room = inside - max((pen.width(line, size) + 32 for line in lines), default=0)
        self.size = min(max(self.room / max(longest, 1), 26), 31)

    def items(self, heading: str) -> list[Item]:
        pen = self.pen
        size = min(self.size, max(self.room / max(pen.width(heading, 1, "bold"), 1), 22))
        if len(pen.wrap(heading, self.room, size, "bold")) > 2:
            size = 18
        lines = pen.wrap(heading, self.room, size, "bold", most=3)
        return self.corner + [
            pen.text(MARGIN, y, line, size, pen.theme.ink, "bold")
            for line, y in zip(lines, _middles(len(lines), size * 1.2), strict=True)
        ]


def _middles(count: int, pitch: float) -> list[float]:
    return [42 + (i - (count - 1) / 2) * pitch for i in range(count)]


class Footer:
    """A band as high on every page, so that the body above it holds still."""

    def __init__(self, pages: Sequence[Page], width: float, height: float, pen: Pen) -> None:
        self.pen, self.room = pen, width - 2 * MARGIN
        usual = sorted(self._set(_briefly(page), 0, 1, True)[1] for page in spread(pages, 16))
        bulkiest = sorted(map(_briefly, pages), key=_bulk)[-8:]
        fullest = [self._set(page, 0, 0.8, True)[1] for page in bulkiest]
        need = max(usual[len(usual) * 2 // 3], *fullest) + 2 * _PADDING + 5
        tall = round(min(max(need, 84), height * 0.3))
        self.rect = Rect(0, height - tall, width, tall)

    def items(self, page: Page) -> list[Item]:
        theme, room = self.pen.theme, self.rect.h - 2 * _PADDING - 4
        ways = [(shrink, packed) for shrink in _SHRINKS for packed in (False, True)]
        brief = _briefly(page)
        way = next((way for way in ways if self._set(brief, 0, *way)[1] <= room), ways[-1])
        said = sets.fullest(
            page.narration, lambda text: self._set(page.but(narration=text), 0, *way)[1] <= room
        )
        items, _ = self._set(page.but(narration=said), self.rect.y + _PADDING, *way, room + 1e-6)
        band: list[Item] = [Box(self.rect, theme.band)]
        if theme.band == theme.paper:
            band.append(Box(Rect(MARGIN, self.rect.y, self.room, 1), theme.muted))
        return band + items

    def _set(
        self, page: Page, top: float, shrink: float, packed: bool, limit: float = 1e9
    ) -> tuple[list[Item], float]:
        """The items and their height. Rows past the limit give way to an ellipsis."""
        pen, theme = self.pen, self.pen.theme
        rows: list[tuple[list[Item], float]] = []
        y, narration, note = top, without_flags(page.narration), without_flags(page.note)

        def prose(text: str, size: float, color: str) -> None:
            nonlocal y
            for line in pen.wrap(text, self.room, size):
                y += size * 1.36
                rows.append(([pen.text(MARGIN, y - size * 0.68, line, size, color)], y))

        size = 23 * min(shrink / 0.86, 1)
        snug = self.room / max(pen.width(narration), 1)  # rather than one word on a new line
        prose(narration, snug // 0.5 * 0.5 if 20.5 <= snug < size else size, theme.ink)
        size = 25 * shrink
        for block in self._working(page, self.room / size, packed):
            baseline = y + (block.up + 0.3) * size
            y = baseline + (block.down + 0.08) * size
            rows.append((block.items(MARGIN, baseline, size, theme.ink), y))
        y += 3 if note else 0
        prose(note, max(16 * min(shrink / 0.86, 1), 11), theme.muted)
        items = [item for row, bottom in rows if bottom - top <= limit for item in row]
        if y - top > limit:
            items.append(pen.text(MARGIN + self.room + 6, top + limit - 8, "…", 20, theme.ink))
        return items, y - top

    def _working(self, page: Page, room: float, packed: bool) -> list[formula.Block]:
        """The lines of the formulas; if `packed`, short ones stand side by side."""
        rows: list[formula.Block] = []
        for one in page.formulas:
            first, *rest = formula.lines(one, room, self.pen)
            if packed and rows and not rest and rows[-1].width + 2 + first.width <= room:
                both = formula.Block()
                both.put(rows[-1], 0)
                both.put(first, both.width + 2)
                rows[-1] = both
            else:
                rows += [first, *rest]
        return rows


def _briefly(page: Page) -> Page:
    """The band is made for a few names of each set, and shows as many as it then has room for."""
    brief = sets.cut(page.narration, sets.PHRASE)
    return page if brief == page.narration else page.but(narration=brief)


def _bulk(page: Page) -> float:
    working = sum(len(plain(one)) + 40 for one in page.formulas)
    return len(page.narration.encode()) + len(page.note.encode()) / 2 + working
