"""Native tables. One too large for its slide shows a window round the current cell."""

from collections.abc import Sequence

from tracer.pages import Cell, Table
from tracer.renderers.document import printable
from tracer.renderers.layout.columns import GAP, LINE, TITLE, Measures, style
from tracer.renderers.layout.items import Rect, Style
from tracer.renderers.layout.pen import LEFT, RIGHT
from tracer.renderers.layout.tables import TableLayout
from tracer.renderers.pptx import shapes
from tracer.renderers.pptx.shapes import emu
from tracer.renderers.pptx.words import BODY, Type, paragraph, text_box

_NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
_URI = "http://schemas.openxmlformats.org/drawingml/2006/table"
_SIZES = (22, 20, BODY)
_BETWEEN = 12
_SLACK = 1.15  # for the reader's fonts, where there is room


def arrange(tables: Sequence[Measures], rect: Rect) -> list[TableLayout]:
    """One above the other, or side by side if that shows more. All in one size of type."""
    gaps = _BETWEEN * (len(tables) - 1)
    heights = [table.at(BODY, rect.w, 0, whole=True).height for table in tables]
    even = (rect.h - gaps) / max(len(tables), 1)
    if sum(heights) > rect.h - gaps:  # the short ones stay whole
        heights = [min(h, even) for h in heights]
        heights[heights.index(even)] += rect.h - gaps - sum(heights)
    stacked, beside, x, y = [], [], rect.x, rect.y
    for table, h in zip(tables, heights, strict=True):
        stacked.append(rect._replace(y=y, h=(rect.h - gaps) * h / sum(heights)))
        w = (rect.w - 2 * gaps) * table.width / sum(other.width for other in tables)
        beside.append(rect._replace(x=x, w=w))
        x, y = x + w + 2 * _BETWEEN, stacked[-1].bottom + _BETWEEN
    # Across a whole slide, small tables stand side by side rather than drawn out.
    ways = (beside, stacked) if rect.w > 2 * rect.h else (stacked, beside)
    return max((_set(tables, way) for way in ways), key=legibility)


def _set(tables: Sequence[Measures], rects: Sequence[Rect]) -> list[TableLayout]:
    pairs = list(zip(tables, rects, strict=True))
    for size in _SIZES:
        layouts = [TableLayout(t, t.at(size, r.w, r.h, whole=True), r) for t, r in pairs]
        if all(
            _all_in_sight(one) and one.measures.width * size * _SLACK <= one.rect.w
            for one in layouts
        ):
            return layouts
    return [
        one if _all_in_sight(one) else TableLayout(t, t.at(BODY, r.w, r.h, whole=False), r)
        for one, (t, r) in zip(layouts, pairs, strict=True)
    ]


def _all_in_sight(layout: TableLayout) -> bool:
    return layout.fit.shown >= layout.measures.count and layout.fit.height <= layout.rect.h + 0.01


def legibility(layouts: Sequence[TableLayout]) -> float:
    """1 if all is in sight and nothing is wrapped."""
    wrapped = any(one.measures.width * one.fit.size > one.rect.w + 1 for one in layouts)
    return min((one.legibility / BODY for one in layouts), default=1) * (0.94 if wrapped else 1)


def as_lines(table: Table) -> list[str]:
    """With tabs between the cells, which paste into a table or a spreadsheet."""
    rows = ([printable(cell.full_text) for cell in row] for row in (table.head, *table.rows))
    return ["", printable(table.title), *("\t".join(row) for row in rows if any(row))]


class NativeTable:
    """One state of a table, in its place."""

    def __init__(self, table: Table, layout: TableLayout, type: Type) -> None:
        self.table, self.layout, self.type, self.fit = table, layout, type, layout.fit
        self.rows, (self.places, frame) = layout.rows(table), layout.places(table)
        w = min(frame.w * _SLACK, layout.rect.w)
        self.frame = frame._replace(x=frame.x - (w - frame.w) / 2, w=w)

    @property
    def whole(self) -> bool:
        """Whether all of it is in sight."""
        cells = [(c, i, j) for i in self.rows for j, c in enumerate(self.table.rows[i])]
        uncut = all(len(self._lines(c, j, 999)) <= self.fit.lines[i] for c, i, j in cells)
        counts = len(self.table.rows), len(self.table.head)
        return uncut and counts == (len(self.rows), len(self.places))

    def shapes(self, name: str) -> list[str]:
        table, fit, size = self.table, self.fit, self.fit.size
        heights = [(fit.lines[i] * LINE + fit.padding) * size for i in self.rows]
        rows = [self._row(i, h) for i, h in zip(self.rows, heights, strict=True)]
        if fit.head:
            heights.append(fit.head * size)
            cells = (self._heading(table.head[j], j) for j in self.places)
            rows.insert(0, f'<a:tr h="{emu(heights[-1])}">{"".join(cells)}</a:tr>')
        top = self.frame.y + TITLE * size * self.layout.measures.titled
        frame = self.frame._replace(y=top, h=sum(heights))
        # What is spare goes mostly to the wide columns, whose words might otherwise wrap.
        widths = [w + GAP * size for _, w in self.places.values()]
        columns = "".join(f'<a:gridCol w="{emu(frame.w * w / sum(widths))}"/>' for w in widths)
        made = [
            f"<p:graphicFrame><p:nvGraphicFramePr>{shapes.named(name)}<p:cNvGraphicFramePr/>"
            f"<p:nvPr/></p:nvGraphicFramePr><p:xfrm>{shapes.extent(frame)}</p:xfrm><a:graphic>"
            f'<a:graphicData uri="{_URI}"><a:tbl><a:tblPr firstRow="{int(bool(fit.head))}">'
            f"<a:tableStyleId>{_NO_STYLE}</a:tableStyleId></a:tblPr><a:tblGrid>{columns}"
            f"</a:tblGrid>{''.join(rows)}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>"
        ]
        if table.title:
            room = Rect(frame.x, self.frame.y, self.layout.rect.right - frame.x, TITLE * size)
            made.append(self._caption(table.title, room, "", "bold", LEFT))
        if remark := self.layout.remark(table, self.rows, self.places):
            room = Rect(self.layout.rect.x, frame.bottom + 3, frame.right - self.layout.rect.x, 22)
            made.append(self._caption(remark, room, self.type.pen.theme.muted, "regular", RIGHT))
        return made

    def _caption(self, text: str, rect: Rect, color: str, face: Style, align: float) -> str:
        run = self.type.run(self.type.pen.shorten(text, rect.w, BODY), BODY, color, face)
        return shapes.panel(text, rect, None, text_box([paragraph(run, align)]))

    def _row(self, i: int, height: float) -> str:
        theme, cells = self.type.pen.theme, []
        for j in self.places:
            cell = self.table.rows[i][j]
            paint = theme.glow if cell.lit else theme.lit if i == self.table.focus else None
            lines = self._runs(cell, self._lines(cell, j, self.fit.lines[i]))
            cells.append(self._cell(lines, j, paint, i == self.rows[-1]))
        return f'<a:tr h="{emu(height)}">{"".join(cells)}</a:tr>'

    def _lines(self, cell: Cell, j: int, most: int) -> list[str]:
        """Broken here, for Office might break a name."""
        return self.layout.measures.cell_lines(cell, self.fit.widths[j], most)

    def _runs(self, cell: Cell, lines: list[str]) -> list[str]:
        theme, size, run = self.type.pen.theme, self.fit.size, self.type.run
        color = theme.muted if cell.muted else theme.text_color(cell.cluster)
        if cell.text and cell.aside and lines == [cell.full_text]:
            return [
                run(cell.text, size, color, style(cell)) + run(f" {cell.aside}", size, theme.muted)
            ]
        # An empty cell would take the default size, and grow.
        return [run(line, size, color, style(cell)) for line in lines or [" "]]

    def _heading(self, cell: Cell, j: int) -> str:
        theme, size = self.type.pen.theme, self.fit.size
        color = theme.text_color(cell.cluster)
        text, aside = self.layout.measures.head_lines(cell, self.fit.widths[j])
        lines = [self.type.run(line, size, color, "bold") for line in text or [" "]]
        lines += (self.type.run(line, size, color) for line in aside)
        return self._cell(lines, j, theme.glow if cell.lit else None, True)

    def _cell(self, lines: list[str], j: int, paint: str | None, ruled: bool) -> str:
        size, align = self.fit.size, self.layout.measures.columns[j].align
        text = "".join(paragraph(runs, align, LINE * size) for runs in lines)
        left, right = (emu(GAP * size * 0.6 * (align == side)) for side in (LEFT, RIGHT))
        rule = f'<a:lnB w="15875">{shapes.fill(self.type.pen.theme.muted)}</a:lnB>' if ruled else ""
        return (
            f'<a:tc><a:txBody><a:bodyPr/>{text}</a:txBody><a:tcPr marL="{left}" marR="{right}" '
            f'marT="0" marB="0" anchor="ctr">{rule}{shapes.fill(paint)}</a:tcPr></a:tc>'
        )
