"""Answers as one table. Of the ways to set them out, the shortest that reads well is taken."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from tracer.locales import Voice
from tracer.pages import Cell
from tracer.renderers.docx.tables import Fitted
from tracer.renderers.docx.text import WIDTH
from tracer.renderers.printed import Ruled

# What it costs a reader, in lines of the page: an empty cell, a name within a cell, a table turned
# on its side, one that is folded or cut, and a row of answers that spans the rows of others.
_GAP, _NAMED, _TURNED, _FOLDED, _SPANNING = 0.1, 0.22, 1.5, 2.5, 4
_SQUEEZED = 1.1  # of the page's width


class Key(NamedTuple):
    text: str  # under its heading: 2
    alone: str  # Round 2
    rank: float = 0


class Fact(NamedTuple):
    what: str
    where: Mapping[str, Key]  # by heading, the outermost first
    text: str


class _Layout(NamedTuple):
    """Keys that go neither down nor across are named within their cells."""

    down: tuple[str, ...]
    across: str = ""
    stacked: bool = False  # quantities take rows under one heading, rather than stand abreast


Path = tuple[Key, ...]


def tabulated(facts: Sequence[Fact], say: Voice) -> Ruled:
    ways = (way for layout in _layouts(facts) for way in _Pivot(facts, layout, say).ways())
    return min(ways, key=lambda way: way[0])[1]


def matrix(facts: Sequence[Fact], say: Voice) -> Ruled:
    *down, across = facts[0].where
    return next(_Pivot(facts, _Layout(tuple(down), across), say).ways())[1]


def _layouts(facts: Sequence[Fact]) -> Iterator[_Layout]:
    shapes = list(dict.fromkeys(tuple(fact.where) for fact in facts))
    for across in ("", *dict.fromkeys(name for shape in shapes for name in shape)):
        others = [tuple(name for name in shape if name != across) for shape in shapes]
        for down in dict.fromkeys(own[:n] for own in others for n in range(1, len(own) + 1)):
            shared = (tuple(name for name in down if name in shape) for shape in shapes)
            if all(own == down[: len(own)] != () for own in shared):
                yield _Layout(down, across)
        if all(across in shape for shape in shapes):
            outermost = {own[:1] for own in others}
            yield _Layout(() if len(outermost) > 1 else others[0][:1], across, True)


def _ordered(paths: Sequence[Path]) -> list[Path]:
    """Those that begin alike stand together. One that only begins others is left out."""
    first = {p: i for i, p in enumerate(dict.fromkeys(p[:n] for p in paths for n in range(1, 9)))}
    begun = {path[:n] for path in paths for n in range(len(path))}
    return sorted(
        set(paths) - begun, key=lambda p: [(key.rank, first[p[:n]]) for n, key in enumerate(p, 1)]
    )


class _Pivot:
    def __init__(self, facts: Sequence[Fact], layout: _Layout, say: Voice) -> None:
        self.layout, self.say = layout, say
        self.cells: dict[tuple[Path, Path], list[tuple[list[Key], str]]] = {}
        self.quantities = {what: Key(what, what, i) for i, what in enumerate(_quantities(facts))}
        self.turned = layout.across == next(iter(facts[0].where))
        down, across, stacked = layout
        for what, where, text in facts:
            row = tuple(where[name] for name in down if name in where)
            rest = [key for name, key in where.items() if name not in (*down, across)]
            column: Path = (self.quantities[what],)
            if across in where and stacked:
                row, column, rest = (*row, *column, *rest), (where[across],), []
            elif across in where:
                column = (*column, where[across])
            self.cells.setdefault((row, column), []).append((rest, text))
        self.rows, self.columns = (_ordered(paths) for paths in zip(*self.cells, strict=True))
        self.depth = max(map(len, self.rows))
        self.reach = {column: None if stacked else len(row) for row, column in self.cells}

    def ways(self) -> Iterator[tuple[float, Ruled]]:
        """Each with its cost: as it is, and with its later rows beside the first."""
        head = self._head()
        rows = [[*self._stubs(r), *(self._cell(r, c) for c in self.columns)] for r in self.rows]
        cost = self._cost() + _GAP * sum(not cell.text for row in rows for cell in row)
        for n in (1,) if self.layout.across else (1, 2, 3):
            size = math.ceil(len(rows) / n)
            parts = (rows[i : i + size] for i in range(0, len(rows), size))
            beside = zip_longest(*parts, fillvalue=[Cell()] * len(head[0]))
            body = [[cell for row in abreast for cell in row] for abreast in beside]
            n = len(body[0]) // len(head[0])
            fitted = Fitted(Ruled([row * n for row in head], body, stubs=self.depth))
            cuts = n + len(fitted.pieces) - 2
            if n == 1 or fitted.room <= WIDTH * _SQUEEZED:
                yield cost + fitted.lines() + _FOLDED * cuts, fitted.table

    def _cost(self) -> float:
        down, _, stacked = self.layout
        # A name is harder to follow with a second one, or under a heading of two rows.
        names = sum(
            (len(keys) * len(column)) ** 2
            for (_, column), own in self.cells.items()
            for keys, _ in _named(own)
        )
        turned = self.turned * (1 + len(down)) + stacked / 3
        spanning = any(column[1:] and len(row) < len(down) for row, column in self.cells)
        counts = [len({row[:n] for row in self.rows}) for n in range(1, len(down) + 1)]
        idle = len(counts) - len(set(counts))  # columns of headings that part no rows
        return (names > 0) + _NAMED * names + _TURNED * (turned + idle) + _SPANNING * spanning

    def _head(self) -> list[list[Cell]]:
        down, across, stacked = self.layout
        stubs = [Cell(name, id=f"heading {j}") for j, name in enumerate(down)]
        if stacked:
            corner = [Cell(across, id="corner")] * (self.depth - len(down))
            return [[*stubs, *corner, *(Cell(key.text) for (key,) in self.columns)]]
        upper = [Cell(path[0].text, id=f"over {path[0]}") for path in self.columns]
        pairs = zip(upper, self.columns, strict=True)
        lower = [Cell(path[1].alone) if path[1:] else over for over, path in pairs]
        both = across and len(self.quantities) > 1
        return [[*stubs, *upper], [*stubs, *lower]] if both else [[*stubs, *lower]]

    def _stubs(self, row: Path) -> Iterator[Cell]:
        for j in range(self.depth):
            if j < len(row) or self.layout.stacked:
                key = row[: j + 1][-1]
                text = key.text if j < len(self.layout.down) else key.alone
                yield Cell(text, id=str(row[: j + 1]))
            else:
                yield Cell()

    def _cell(self, row: Path, column: Path) -> Cell:
        """What holds for several rows spans them."""
        place = row[: self.reach[column]], column
        said = (
            f"{', '.join(key.alone for key in keys)}:\u00a0{text}" if keys else text
            for keys, text in _named(self.cells.get(place, ()))
        )
        return Cell(self.say("sheet.between").join(said), id=str(place))


def _named(answers: Sequence[tuple[list[Key], str]]) -> Sequence[tuple[list[Key], str]]:
    """Distances from the one new cluster are named by where they lead."""
    if len({tuple(keys[:-1]) for keys, _ in answers}) == 1:
        return [(keys[-1:], text) for keys, text in answers]
    return answers


def _quantities(facts: Sequence[Fact]) -> list[str]:
    """In the order of the fullest step, since the first may have less to work out."""
    steps: dict[Key, dict[str, None]] = {}
    for what, where, _ in facts:
        steps.setdefault(next(iter(where.values())), {})[what] = None
    return list(max(steps.values(), key=len) | dict.fromkeys(fact.what for fact in facts))
