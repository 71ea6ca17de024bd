"""The tables of a question: no emphasis, no telling order, and nothing not yet worked out."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from tracer.core.events import Event, Index
from tracer.pages import Cell, Page, Plot, Table
from tracer.views.asking.figure import of_data

UNKNOWN = Cell("?")
_MOST_GIVEN = 8


def ids_in(tables: Sequence[Table]) -> list[str]:
    return [c.id for table in tables for row in table.rows for c in row if c.id and c.text]


def asked_rows(table: Table) -> Table:
    rows = [row for row in table.rows if any(c.id and c.text == UNKNOWN.text for c in row)]
    return Table("asked", table.head, rows)


def with_cluster_names(table: Table, name: Callable[[int], str]) -> Table:
    """A heading says which cluster it stands for, where only its colour did: 1: D."""

    def head(cell: Cell) -> Cell:
        own = name(cell.cluster)
        said = not own or cell.text.startswith(f"{own}:") or cell.text.endswith(f"#{own}")
        return cell if said else replace(cell, text=f"{own}: {cell.text}")

    return replace(table, head=[*map(head, table.head)])


def without_restated(
    given: Sequence[Table], tables: Sequence[Table], asked: Collection[str], names: Collection[str]
) -> list[Table]:
    """A cell with no id, under the same headings as an answer, is that answer early, or stale.

    A table with no answers of its own only illustrates, and goes whole. The `names` of points and
    columns head many kinds of number, so they show nothing.
    """
    places = {
        _place(table, row, j)
        for table in tables
        for row in table.rows
        for j, cell in enumerate(row)
        if j and cell.id in asked and table.head[j].text not in names
    }

    def cleared(table: Table) -> Table:
        rows = [
            [
                c if c.id or _place(table, row, j) not in places else Cell()
                for j, c in enumerate(row)
            ]
            for row in table.rows
        ]
        return replace(table, rows=rows)

    pairs = ((table, cleared(table)) for table in given)
    return [new for old, new in pairs if ids_in([old]) or new.rows == [*map(list, old.rows)]]


def _place(table: Table, row: Sequence[Cell], j: int) -> tuple[str, ...]:
    return table.head[0].text, row[0].text, table.head[j].text


class Shown:
    """What the pages so far have shown."""

    def __init__(self, cells: Mapping[str, tuple[Event, Index]], evident: Iterable[str]) -> None:
        self.cells = cells
        self.ids = set(evident)
        self.plot: Plot | None = None  # the last of the data
        self._facts: set[tuple[str, ...]] = set()
        self._tables: dict[str, Table] = {}  # each as last seen, the latest last

    def add(self, page: Page) -> None:
        self.ids.update(ids_in(page.tables), page.decides)
        if not page.trial:
            self.plot = next(filter(of_data, page.plots), self.plot)
        self.add_tables(page)

    def add_tables(self, page: Page) -> None:
        for table in page.tables:
            self._facts.update(_fact(table, row, j) for row in table.rows for j in range(len(row)))
            # A table that only argues for a decision is arranged to tell, and would tell the next.
            tells = page.decides or any(cell.tells for row in table.rows for cell in row)
            if ids_in([table]) or not tells:
                begun = [row for row in table.rows if any(cell.text for cell in row[1:])]
                plain = self._plain(table, begun)
                if table.key != next(iter(self._tables), None):
                    self._tables.pop(table.key, None)
                self._tables[table.key] = replace(plain, title=table.title or page.heading)

    def given(self, in_sight: Sequence[Table]) -> list[Table]:
        """The latest tables, those that hold for the whole run, and the first, with the data."""
        rows = {table.key: len(table.rows) for table in in_sight}
        tables = [t for key, t in self._tables.items() if rows.get(key, 0) < len(t.rows)]
        latest = tables[1:][::-1]
        return [*latest[:_MOST_GIVEN], *filter(self._lasts, latest[_MOST_GIVEN:]), *tables[:1]]

    def _lasts(self, table: Table) -> bool:
        """Whether it belongs to no round or step, as a distance matrix does not."""
        first = next((self.cells[id][0] for id in ids_in([table]) if id in self.cells), None)
        return first is not None and not first.at

    def masked(self, tables: Sequence[Table], asked: Sequence[str]) -> Iterator[Table]:
        """Those that have cells to ask."""
        waiting = set(asked)
        for table in tables:
            if waiting.intersection(ids_in([table])):
                yield self._masked(table, waiting)

    def _masked(self, table: Table, waiting: set[str]) -> Table:
        """A table is worked from left to right, so what stands before the answers is given."""
        starts = [next((j for j, c in enumerate(r) if c.id in waiting), None) for r in table.rows]
        leftmost, asked = min(j for j in starts if j is not None), set(waiting)

        def cell(row: Sequence[Cell], j: int, start: int | None) -> Cell:
            if row[j].id in waiting:
                waiting.remove(row[j].id)
                return replace(UNKNOWN, id=row[j].id)
            known = row[j].id in self.ids or _fact(table, row, j) in self._facts
            before = j < (leftmost if start is None else start)
            return row[j] if (known or before) and row[j].id not in asked else Cell()

        pairs = zip(table.rows, starts, strict=True)
        plain = self._plain(table, [[cell(r, j, s) for j in range(len(r))] for r, s in pairs])
        busy = [i for i, row in enumerate(plain.rows) if any(c.id in asked for c in row)]
        return replace(plain, focus=busy[0] if len(busy) == 1 else None)

    def _plain(self, table: Table, rows: Sequence[Sequence[Cell]]) -> Table:
        head = [Cell(c.text, aside=c.aside, cluster=c.cluster) for c in table.head]
        rows = [[*map(_plain_cell, row)] for row in rows]
        return replace(table, head=head, rows=self._unsorted(rows), focus=None)

    def _unsorted(self, rows: Sequence[Sequence[Cell]]) -> list[Sequence[Cell]]:
        """The rows of one event go back to its own order, from that of their values."""
        firsts = [next((self.cells[c.id] for c in row if c.id in self.cells), None) for row in rows]
        own = {i: first for i, first in enumerate(firsts) if first}
        if len({event for event, _ in own.values()}) != 1:
            return list(rows)
        ordered = iter(sorted(own, key=lambda i: own[i][1]))
        return [rows[next(ordered)] if i in own else row for i, row in enumerate(rows)]


def _fact(table: Table, row: Sequence[Cell], j: int) -> tuple[str, ...]:
    """A number is the same under the same headings in any table, as when a matrix shrinks."""
    return (
        table.key if row[j].value is None else "",
        row[0].text,
        table.head[j].text,
        _plain_cell(row[j]).text,
    )


def _plain_cell(cell: Cell) -> Cell:
    """A 4 that is written 4.00 tells that its column has fractions to come."""
    whole = cell.value is not None and float(cell.value).is_integer()
    text = re.sub(r"\.0+$", "", cell.text) if whole else cell.text
    return Cell() if cell.tells else Cell(text, cell.value, cell.aside, id=cell.id)
