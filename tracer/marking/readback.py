"""A filled sheet's rows as answers. Tables, rows and columns are known by their words alone, so
they may be sorted, moved, copied for another round, or have notes among them."""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracer.core import parsing
from tracer.core.errors import InputError
from tracer.marking import retyping
from tracer.marking.plan import Column, Keys, Kind, parts_of
from tracer.marking.reading.answers import MAX_ANSWERS, Answer, Label
from tracer.marking.reading.names import Names, folded
from tracer.marking.reporting.forms import Form
from tracer.pages.sheet import Line


class Clash(NamedTuple):
    """Two rows of one table with the same heading and different answers. Neither is marked."""

    first: int
    second: int
    place: str


class Readback(NamedTuple):
    answers: list[Answer]
    student: str
    skipped: list[Line]  # rows inside a table that were taken for notes
    clashes: list[Clash]


class _Block(NamedTuple):
    kind: Kind
    table: int | None
    title: Line
    lines: list[Line]


def read_back(forms: Sequence[Form], lines: Sequence[Line], trimmed: bool) -> Readback:
    """`forms` is the same form in each language; the one with the most tables here is read."""
    form, blocks = max(((f, _blocks(f, lines)) for f in forms), key=lambda pair: len(pair[1]))
    if not blocks:
        raise InputError("check.error.no_tables")
    _check_titles(form, lines, blocks)
    answers: dict[str, tuple[Answer, Line, _Block]] = {}
    clashes: dict[tuple[int, int], Clash] = {}
    doubted: set[str] = set()
    loose: list[Answer] = []
    skipped: list[Line] = []
    for block in blocks:
        for answer, line in _Table(form, block, trimmed).answers(skipped):
            if answer.single:
                loose.append(answer)
                continue
            other, before, table = answers.setdefault(answer.id, (answer, line, block))
            if folded(other.raw) != folded(answer.raw):
                place = form.words.place(answer.name, answer.address, block.kind.part)
                a, b = before.number, line.number
                if table is not block:
                    raise InputError("check.error.twice", place=place, a=a, b=b)
                clashes.setdefault((a, b), Clash(a, b, place))
                doubted.add(answer.id)
            if len(answers) > MAX_ANSWERS:
                raise InputError("check.error.too_many", most=MAX_ANSWERS)
    found = [answer for id, (answer, *_) in answers.items() if id not in doubted]
    student = _student(form, lines, blocks[0].title)
    return Readback(found + loose, student, skipped, [*clashes.values()])


@lru_cache(4096)
def _squeezed(text: str) -> str:
    return re.sub(r"[\s_\x00-\x1f\x7f-\x9f]", "", folded(text))


def _blocks(form: Form, lines: Sequence[Line]) -> list[_Block]:
    blocks: list[_Block] = []
    filled = [line for line in lines if any(line.cells)]
    # The sheet's own title may read like a table's.
    filled = filled[1:] if _squeezed(form.say("sheet.data")) in map(_first, filled) else filled
    for line, below in zip(filled, [*filled[1:], Line(0, ())], strict=False):
        if titled := _titled(form, line, below):
            blocks.append(titled)
        elif blocks:
            blocks[-1].lines.append(line)
    return blocks


def _first(line: Line) -> str:
    return _squeezed(next(filter(None, line.cells), "")[:500])


def _cells(line: Line) -> set[str]:
    return {_squeezed(cell[:500]) for cell in line.cells if cell}


def _titled(form: Form, line: Line, below: Line) -> _Block | None:
    """The table that this line is the title of. A remark may follow the title."""
    first = _first(line)
    number = re.search(r"\d{1,4}", first) if ":" in first else None
    count = int(number[0]) if number else None
    # Where one title serves two kinds of table, the count tells which.
    kinds = sorted(
        (k for k in form.plan.kinds if number or not k.counter), key=lambda k: count in k.rows
    )
    tables = [(kind, count if kind.counter else None) for kind in kinds]
    titles = {_squeezed(form.title(*table)): table for table in tables}
    best = max(filter(first.startswith, titles), key=len, default=None)
    if best is None:
        return None
    kind, table = titles[best]
    if not kind.counter:
        # A bare word, such as Distance, may as well begin a note or head a row.
        singles = (form.column_headings(kind) for kind in form.plan.kinds if kind.listed)
        rows = map(_squeezed, itertools.chain(form.words.data.names, *singles))
        alone = _cells(line) == {best} and best not in rows
        if not (alone or _squeezed(form.head(kind)[0]) in _cells(below)):
            return None
    return _Block(kind, table, line, [])


def _check_titles(form: Form, lines: Sequence[Line], blocks: Sequence[_Block]) -> None:
    """A table that has lost its title must not pass for notes, or for part of the one above."""
    heads = {kind: set(map(_squeezed, form.head(kind))) for kind in form.plan.kinds}
    owners = {id(line): block.kind for block in blocks for line in block.lines}
    data_titles = {_squeezed(form.say(key)) for key in ("sheet.data", "sheet.new")}
    filled = [line for line in lines if any(line.cells)]
    for above, line in zip([None, *filled], filled, strict=False):
        cells = _cells(line)
        kinds = [kind for kind, head in heads.items() if head <= cells]
        if (
            kinds
            and owners.get(id(line)) not in kinds
            and not (above and _first(above) in data_titles)
        ):
            raise InputError("check.error.untitled", row=line.number)


def _student(form: Form, lines: Sequence[Line], end: Line) -> str:
    for line in lines[: lines.index(end)]:
        first, *rest = [cell for cell in line.cells if cell] or [""]
        heading, colon, name = parsing.normal(first).partition(":")
        if colon and folded(heading) == folded(form.say("student")).rstrip(":"):
            return parsing.brief(name.strip() or next(iter(rest), ""))
    return ""


class _Table:
    def __init__(self, form: Form, block: _Block, trimmed: bool) -> None:
        self.form, self.block, self.kind, self.trimmed = form, block, block.kind, trimmed
        self.names = Names(form.words.data.names)
        self.head = form.head(self.kind)
        self.stubs = len(self.kind.row_parts) or 1
        self.known: dict[tuple[str, ...], Keys] = {}
        for row in [] if self.kind.written else form.plan.printed_rows(self.kind, block.table):
            headings = form.row_headings(self.kind, row)
            self.known.setdefault(tuple(map(_squeezed, headings)), row)
            self.known[tuple(headings)] = row

    def _where(self, line: Line) -> dict[int, int]:
        """For each of our headings, its place in the line."""
        exact = {cell: j for j, cell in reversed(list(enumerate(line.cells)))}
        loose = {_squeezed(cell[:500]): j for cell, j in exact.items() if cell not in self.head}
        places = (exact.get(text, loose.get(_squeezed(text))) for text in self.head)
        return {i: j for i, j in enumerate(places) if j is not None}

    def answers(self, skipped: list[Line]) -> Iterator[tuple[Answer, Line]]:
        lines = self.block.lines
        heads = [(line, self._where(line)) for line in lines[:2000]]
        heads = [(line, at) for line, at in heads if len(at) > self.stubs and 0 in at]
        if not heads:
            if any(sum(map(bool, line.cells)) > 1 for line in lines):
                raise self._lost(self.block.title)
            return
        head, where = heads[0]
        if len(heads) > 1 or any(i not in where for i in range(self.stubs)):
            raise self._lost(heads[-1][0])
        self._check_columns(head, where)
        for line in (line for line in lines if line is not head):
            cells = {i: line.cells[j] if j < len(line.cells) else "" for i, j in where.items()}
            if self.kind.listed:
                yield from self._single(line, cells, skipped)
                continue
            given = [(c, cells.get(i)) for i, c in enumerate(self.kind.columns, self.stubs)]
            values = [(column, text) for column, text in given if text]
            row = self._row([cells[i] for i in range(self.stubs)]) if values else None
            if row is not None:
                yield from ((self._answer(row, column, text), line) for column, text in values)
            elif values:
                skipped.append(line)

    def _single(
        self, line: Line, cells: dict[int, str], skipped: list[Line]
    ) -> Iterator[tuple[Answer, Line]]:
        """A row that holds one answer beside its name."""
        names = map(_squeezed, self.form.column_headings(self.kind))
        column = dict(zip(names, self.kind.columns, strict=True)).get(_squeezed(cells[0][:500]))
        if cells[1] and column:
            yield self._answer((), column, cells[1]), line
        elif cells[1]:
            skipped.append(line)

    def _lost(self, line: Line) -> InputError:
        title = self.form.title(self.kind, self.block.table)
        return InputError("check.error.headings", title=title, row=line.number)

    def _check_columns(self, head: Line, where: dict[int, int]) -> None:
        """A column may be deleted, or added for notes; but not renamed, and its answers lost."""
        strangers = (j for j, cell in enumerate(head.cells) if cell and j not in where.values())
        if len(where) < len(self.head) and next(strangers, None) is not None:
            missing = next(text for i, text in enumerate(self.head) if i not in where)
            raise InputError("check.error.column", column=missing, row=head.number)

    def _answer(self, row: Sequence[Label | None], column: Column, text: str) -> Answer:
        address = self.kind.address(self.block.table, row, column)
        unheaded = len(address) < len(parts_of(self.kind.events[column.name]))
        return Answer(column.name, address, text, self.trimmed, unheaded)

    def _row(self, headings: list[str]) -> Sequence[Label | None] | None:
        if self.kind.written:
            return [self._label(*pair) for pair in zip(self.kind.row_parts, headings, strict=True)]
        known = self.known.get(tuple(headings), self.known.get(tuple(map(_squeezed, headings))))
        if known is not None or len(self.kind.row_parts) != 1:
            return known
        bare = re.sub(r"\s*\(.*\)$|[.,]0+$", "", parsing.normal(headings[0]))
        point = self.names.point(bare)
        named = None if point is None else ((self.names.names[point],),)
        if named in self.known.values():
            return named
        counted = all(row[0][0].isdecimal() for row in self.known.values())
        return [(str(int(bare)),)] if counted and re.fullmatch("[0-9]{1,4}", bare) else None

    def _label(self, part: str, text: str) -> Label | None:
        """A heading that the student wrote, read as the like of ours."""
        if not text:
            return None
        event = next(iter(self.kind.events.values()))
        axis = next((axis for axis in event.axes if axis.name == part), None)
        ours = event.at[part] if axis is None else next(iter(axis.keys), ())
        plain = parsing.normal(text)
        if isinstance(ours, int):
            number = re.search("[0-9]{1,6}", plain)
            letter = len(plain) == 1 and "a" <= plain.lower() <= "z"
            return (
                str(int(number[0]) if number else ord(plain.lower()) - 96 if letter else plain),
            )
        point = self.names.point(text)
        points = self.names.listed(text) if point is None else [point]
        if points is None and self.trimmed:
            points = next(filter(None, map(self.names.listed, retyping.lists(text))), None)
        if points and set(ours if isinstance(ours, tuple) else [ours]) <= set(self.names.names):
            return tuple(self.names.names[point] for point in sorted(set(points)))
        parts = re.findall(r"[^\s,;+{}]+", plain) if isinstance(ours, tuple) else []
        return tuple(parts) or (text,)
