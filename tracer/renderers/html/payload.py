"""Pages as the data that the player's script reads.

Whatever pages may share (a row, a table, a layer of a figure) is stored once in `pool`, and
referred to by its index there.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from tracer.pages import Cell, Formula, Frac, Page, Question, Table, Var, Walkthrough, plain, sets
from tracer.pages.prose import without_flags
from tracer.renderers.document import numeric_columns
from tracer.renderers.html.figures import SHAPES, figures
from tracer.renderers.look import Look, reading_time
from tracer.renderers.theme import Theme


class Pool:
    def __init__(self) -> None:
        self.items: list[Any] = []
        self._indices: dict[str, int] = {}

    def __call__(self, item: Any) -> int:
        index = self._indices.setdefault(repr(item), len(self.items))
        if index == len(self.items):
            self.items.append(item)
        return index


def payload(decks: Sequence[Walkthrough], look: Look) -> dict[str, Any]:
    total = sum(len(deck.pages) for deck in decks)
    pool, pages = Pool(), []
    for deck in decks:
        for page in _pages(deck, look, pool):
            pages.append(page)
            look.progress(len(pages), total)
    return {"pool": pool.items, "pages": pages, "shapes": SHAPES}


def _pages(deck: Walkthrough, look: Look, pool: Pool) -> Iterator[dict[str, Any]]:
    tables = Tables(pool, look.palette, deck.pages)
    shown = [look.shown(page.plots, page.tables) for page in deck.pages]
    asked = [question for page in deck.pages for question in page.questions]
    bare = figures([() if look.show == "table" else q.plots for q in asked], look, deck.lang, pool)
    for index, drawn in enumerate(figures([plots for plots, _ in shown], look, deck.lang, pool)):
        yield words(deck, index, look, pool) | {
            "plots": drawn,
            "tables": list(map(tables, shown[index][1])),
            "questions": [_question(q, next(bare), tables) for q in deck.pages[index].questions],
        }


def _question(question: Question, figure: Any, tables: "Tables") -> dict[str, Any]:
    """What is right goes as spans for a typed cell, and as places for a picked one."""
    pool, asks = tables.pool, {}
    for id, ask in question.asks.items():
        exact, rounded = (a.spans or a.picks for a in (question.exact[id], question.rounded[id]))
        asks[id] = {"form": pool(ask._asdict()), "exact": exact, "rounded": rounded}
        if id in question.squared:
            asks[id]["squared"] = question.squared[id].spans
    return {
        "heading": question.heading,
        "narration": question.instruction,
        "note": pool(without_flags(question.note)),
        "plots": figure,
        "tables": list(map(tables, question.tables)),
        "given": [pool(tables(table)) for table in question.given],
        "asks": asks,
        "compared": question.compared,
    }


def words(deck: Walkthrough, index: int, look: Look, pool: Pool) -> dict[str, Any]:
    """All of a page but its plots and tables."""
    page, before = deck.pages[index], deck.pages[index - 1] if index else None
    stages = deck.stages if look.pseudocode is not False else ()
    return {
        "deck": pool({"title": deck.title, "code": [[stage.key, stage.code] for stage in stages]}),
        "heading": page.heading,
        "narration": sets.cut(without_flags(page.narration), sets.LINE),
        "formulas": [_worked(formula) for formula in page.formulas],
        "note": pool(without_flags(page.note)),
        "stage": page.stage,
        "round": page.round,
        "seconds": round(reading_time(page, before) / look.pace, 2),
    }


class Tables:
    def __init__(self, pool: Pool, theme: Theme, pages: Sequence[Page]) -> None:
        self.pool, self.theme = pool, theme
        self.full = {table.key: table for page in pages for table in page.tables}
        self.rows: dict[int, int] = {}  # by identity: pages share the rows of a filling table

    def __call__(self, table: Table) -> dict[str, Any]:
        full = self.full.get(table.key, table)
        full = full if len(full.head) == len(table.head) else table
        frame = {
            "key": table.key,
            "title": table.title,
            "head": [self._cell(cell) for cell in table.head],
            "right": numeric_columns(full),
            "digits": _digits(full),
            "leftOut": table.left_out,
        }
        rows = [self._row(row) for row in table.rows]
        # In runs of 16, so that a long table that gains a row is not listed afresh.
        runs = [self.pool(rows[top : top + 16]) for top in range(0, len(rows), 16)]
        return {"frame": self.pool(frame), "rows": runs, "focus": table.focus}

    def _row(self, row: Sequence[Cell]) -> int:
        if id(row) not in self.rows:
            self.rows[id(row)] = self.pool([self.pool(self._cell(cell)) for cell in row])
        return self.rows[id(row)]

    def _cell(self, cell: Cell) -> dict[str, Any]:
        looks = [name for name in ("strong", "muted", "lit") if getattr(cell, name)]
        fields = {
            "text": sets.cut(cell.text, sets.LINE if cell.id else sets.PHRASE),
            "aside": cell.aside,
            "color": self.theme.text_color(cell.cluster) if cell.cluster else "",
            "looks": " ".join(looks),
            "id": cell.id,
            "working": _worked(cell.working()) if cell.working else "",
        }
        return {name: value for name, value in fields.items() if value != ""}


def _digits(table: Table) -> list[int]:
    """Each column's longest number, so that the columns hold still as a table fills in."""
    return [
        max(len(cell.text) if cell.value is not None else 0 for cell in column)
        for column in zip(table.head, *table.rows, strict=True)
    ]


def _worked(formula: Formula) -> list[Any]:
    """The formula to set, and its plain text for a screen reader."""
    return [_tree(formula), plain(formula)]


def _tree(formula: Formula) -> Any:
    match formula:
        case str():
            return formula
        case tuple():
            return [_tree(part) for part in formula if part != ""]
        case Var(text):
            return {"var": text}
        case Frac(above, below):
            return {"frac": [_tree(above), _tree(below)]}
    return {type(formula).__name__.lower(): _tree(formula.body)}
