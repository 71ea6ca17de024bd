"""A student's own tables, in a file or pasted among sentences, written out as sentences."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from tracer.core.data import NOISE
from tracer.marking.reading import typography
from tracer.marking.reading.lexer import Lexer
from tracer.marking.reading.names import ORDINAL, numeral
from tracer.marking.reading.tokens import kinds
from tracer.marking.reading.values import is_dash, split
from tracer.pages.sheet import Line

_SEPARATORS = (r"\t", r"\|", "&", ";", r"\s{2,}", ",", r"\s+")
_RULE = re.compile(r"[-+=|:\s]*-{2}[-+=|:\s]*|\s*")
_MOST_ROWS = 100  # that are read cell by cell
_YES = {"是": "yes"}  # anywhere else it is a verb
Form = Callable[[str], str]  # the kinds of a cell's tokens
Row = list[str]


def as_sentences(lexer: Lexer, text: str) -> str:
    """All that is written, as plain text in which each row of a table is a sentence."""

    @cache
    def form(cell: str) -> str:
        return kinds(lexer.tokens(typography.plain(cell)))

    lexer.survey(text)
    lines = [typography.plain_line(line) for line in text.splitlines()]
    lines = [line for line in lines if not _RULE.fullmatch(line)]
    found: list[str] = []
    at = 0
    while at < len(lines):
        rows = _table_at(lines, at, form)
        found += _Table(lexer, rows, form).sentences() if rows else [lines[at]]
        at += len(rows) or 1
    return typography.plain("\n".join(found))


def _cells(line: str, separator: str) -> list[str]:
    if separator == r"\|":
        line = line.strip().removeprefix("|").removesuffix("|")
    marked = re.sub(separator, lambda found: f"\0{found[0]}\0", line.rstrip(" "))
    cells = split(f"\0{marked}\0", separator)
    return [re.sub(r"\s+", " ", cell.replace("\0", "")).strip(' "') for cell in cells]


def _table_at(lines: Sequence[str], at: int, form: Form) -> list[Row]:
    """A line of headings, and under it rows that each begin with a heading of their own."""
    for separator in _SEPARATORS if at + 1 < len(lines) else ():
        head, first = _cells(lines[at], separator), _cells(lines[at + 1], separator)
        if separator == r"\s{2,}" and len(first) == 1:  # only the headings are set wide
            separator, first = r"\s+", _cells(lines[at + 1], r"\s+")
        ruled = separator == r"\t" or (separator == r"\|" and not re.search("→|->", lines[at]))
        if min(len(head), len(first)) < 2 or not (ruled or _are_headings(head, first)):
            continue
        if any(re.fullmatch("R[=;]?", form(line)) for line in lines[at : at + 2]):
            return []
        if re.fullmatch("[PTGR,]+", form(head[0])) and re.search("[NV]", form(" ".join(head[1:]))):
            continue  # a row of values
        if form(head[0]) == "P" == form(first[0]) and not re.fullmatch(
            "[PG]+", form(" ".join(head))
        ):
            continue
        if lines[at].rstrip()[-1:] in ":：" or re.match(r"\s*\d\) ", lines[at]):
            continue
        if re.match("R=.|R[PG]|S+=?P", form(head[0])):
            continue  # `round 1: AB | CD`
        if not ruled and (lines[at].rstrip()[-1:] in ".。" or _cuts_count(first, form)):
            continue  # sentences that happen to have as many words
        if (
            separator.startswith("\\")
            and separator != r"\|"
            and head[0]
            and _lacks_corner(head, first, lines[at])
        ):
            head = ["", *head]
        if not ruled and head[0] and form(head[1]) == "V":
            continue
        rows = (_cells(line, separator) for line in lines[at + 1 :])
        body = list(itertools.takewhile(lambda row: _is_row(row, head, ruled, form), rows))  # noqa: B023
        if separator == r"\s{2,}" and any(
            re.fullmatch(r"[\d.]+( [\d.]+)+", c) for row in body for c in row
        ):
            continue  # some are parted by one space only
        if (
            separator == r"\s+"
            and re.search("[R#]", form(lines[at]))
            and len(form(lines[at])) < len(head) - 1
        ):
            continue  # a caption
        named = all(form(cell) != "N" or cell.isdecimal() for cell in head[1:])
        if body and named and (ruled or len(head) - max(map(len, body)) in (0, not head[0])):
            upper = len(body[-1]) < len(body[0]) and body[-1][1] == "0"
            return [head, *(_aligned(row, len(head)) if upper else row for row in body)]
    return []


def _aligned(row: Row, size: int) -> Row:
    """The short rows of a matrix's upper half end at its right."""
    return [row[0], *[""] * (size - len(row)), *row[1:]]


def _lacks_corner(head: Row, first: Row, line: str) -> bool:
    return len(first) == len(head) + 1 or line.startswith("  ") or head[0] == first[0]


def _cuts_count(row: Row, form: Form) -> bool:
    return form(row[0]) != "R" and form(" ".join(row[:2])) == "R" and "S" in form(" ".join(row[2:]))


def _are_headings(head: Row, first: Row) -> bool:
    text = " ".join([*head, re.sub("→|->", "", first[0])])
    return not re.search(r"[=:：→]|->|\d\.\d", re.sub(r"\(.*?\)", "", text))


def _is_row(row: Row, head: Row, ruled: bool, form: Form) -> bool:
    if len(row) < 2 or row[1:] == head[1:] or not any(row[1:]):
        return False
    valued = all(re.fullmatch("[NWVGTPS,]?|N[N=,]+|[?N]{,3}|[PGV,]+", form(c)) for c in row[1:])
    stub = re.fullmatch("[PGTNRC]|P[=,]P|N\\?|[=SIF]*T?[=SQN]*", form(row[0]))
    valued &= any(re.search("[NWVGTP]", form(cell)) for cell in row)
    return ruled or (valued and len(row) <= len(head) and bool(stub))


class _Table:
    def __init__(self, lexer: Lexer, rows: Sequence[Row], form: Form) -> None:
        self.words, self.form, self.data = lexer.words, form, lexer.data
        self.head, *self.rows = self._with_places(self._points_first(rows))
        self.corner = typography.simple(typography.plain(self.head[0]))

    def _names(self, heading: str) -> tuple[str, ...]:
        return self.words.subjects.get(typography.simple(heading), ())

    def _points_first(self, rows: Sequence[Row]) -> Sequence[Row]:
        """The column of points heads the rows, unless the first counts them or heads them too."""
        columns = list(zip(*rows[1:], strict=False))
        named = [all(self.form(cell) == "P" for cell in own) and len({*own}) > 1 for own in columns]
        values = all(self.form(cell) in ("N", "T") for cell in columns[0])
        counts = [*columns[0]] == [str(i) for i in range(1, len(rows))]
        keyed = counts or typography.simple(rows[0][0]) in self.words.counters
        at = named.index(True) if any(named) and values and not keyed else 0
        distinct = len({*columns[at]}) == len(columns[at])
        clusters = "clusters" in self._names(rows[0][0]) and len({*columns[0]}) == len(columns[0])
        if not (at and distinct and rows[0][0]) or clusters or rows[1][0] in self.data.index:
            return rows
        return [[row[at], *row[:at], *row[at + 1 :]] for row in rows]

    def _with_places(self, rows: Sequence[Row]) -> Sequence[Row]:
        """In a table of clusters, a column for each coordinate makes one for the centre."""
        columns = [name.lower() for name in self.data.columns]
        head = [text.lower() for text in rows[0]]
        at = head.index(columns[0]) if len(columns) > 1 and columns[0] in head else 0
        end, stubs = at + len(columns), (self.form(row[0]) for row in rows[1:])
        named = "S" in self.form(head[0]) or set(stubs) == {"T"}
        if not (at and named and head[at:end] == columns and "center" in self.words.subjects):
            return rows
        places = ["center", *(f"({', '.join(row[at:end])})" for row in rows[1:])]
        return [[*row[:at], own, *row[end:]] for row, own in zip(rows, places, strict=True)]

    def sentences(self) -> Iterator[str]:
        """Each cell is a clause, after its headings."""
        seconds = (self.words.names.point(row[1]) is not None for row in self.rows)
        listed = len(self.head) > 2 and self.form(self.rows[0][0]) in ("N", "R") and all(seconds)
        listed &= "S" not in self.form(self.head[1]) and not self._is_numbered(self.rows)
        if listed:  # the first column counts, and the second has the points
            if self._names(self.corner):
                yield f"{self.head[0]}: {', '.join(row[1] for row in self.rows)}"
            self.head, self.rows, self.corner = self.head[1:], [r[1:] for r in self.rows], ""
        if len(self.rows) > _MOST_ROWS and (grouped := self._grouped()):
            yield from grouped
            return
        across = all(text.isdecimal() for text in self.head[1:])
        titles = [self._heading(text.rstrip("?？"), across) for text in self.head]
        for row in self.rows:
            stub = self._heading(row[0], not across, stub=True)
            if self.form(self.rows[0][0]) == "P" and not re.search("[PGTN]", self.form(row[0])):
                stub += " \3"  # a row such as `total` is no point's, and may be anything
            cells = zip([*titles, *[""] * len(row)][1:], row[1:], strict=False)
            told = [
                (title, cell) for title, cell in cells if self._tells(row[0], title, cell, stub)
            ]
            yield " \1".join(
                f"{stub} \2 {title}: {self._cell(title, cell)}" for title, cell in told
            )

    def _cell(self, title: str, cell: str) -> str:
        if "clusters" in self._names(title):
            return re.sub(r"^(\d+)\.0+$", r"\1", cell)
        return re.sub(r"^#([A-Z]+).*", r"\1", _YES.get(cell, cell))  # a spreadsheet's error

    def _grouped(self) -> list[str]:
        """A long table of each point's cluster, as the members of each."""
        at = next((i for i, text in enumerate(self.head) if "clusters" in self._names(text)), 0)
        members: dict[str, list[str]] = {}
        for row in (row for row in self.rows if 0 < at < len(row)):
            members.setdefault(row[at], []).append(row[0])
        named = (
            ("noise" if label == str(NOISE) else "cluster", own) for label, own in members.items()
        )
        return [f"{word} {{{', '.join(own)}}}" for word, own in named]

    def _is_numbered(self, rows: Sequence[Row]) -> bool:
        """Whether the first column has points whose names are numbers."""
        return all(row[0] in self.data.index for row in rows) and not self._names(self.corner)

    def _heading(self, text: str, counted: bool, stub: bool = False) -> str:
        """A bare number counts what the corner names, or else is a point or a cluster."""
        names = self._names(self.corner)
        if stub and "clusters" in names and re.fullmatch(r"[?N]*", self.form(text)):
            return f"cluster {numeral(text.lower()) if text else ''}"
        if not re.fullmatch(rf"\d{{1,4}}|{ORDINAL}", text):
            return f"{self.head[0]} {text}" if stub and "S" in self.form(self.head[0]) else text
        steps = self.corner in self.words.counters or any(e.name in names for e in self.words.pairs)
        if counted and (
            steps
            or (
                self.form(self.corner).strip("S") == "" != self.corner
                and (self.words.names.point(text) is None and self.form(self.corner) == "S")
            )
        ):
            word = self.corner if self.corner in self.words.counters else self.words.clock
            return f"{word} {numeral(text)}"
        return f"point {text}" if self.words.names.point(text) is not None else f"cluster {text}"

    def _tells(self, stub: str, title: str, cell: str, shown: str) -> bool:
        """Not if it is empty, or the data copied beside the working."""
        columns = {name.lower() for name in self.data.columns} | {"x", "y"}
        copied = (own for own in (stub, title) if self.words.names.point(own) is None)
        given = any(own.lower() in columns for own in copied) and "T" not in self.form(stub)
        labels = {*map(str.lower, self.data.others), *self.words.said("language.cluster")}
        given |= title.lower() in labels and "clusters" not in self.words.events
        return bool(cell) and not (given or is_dash(cell) or (shown == title and cell == "0"))


def as_text(lines: Sequence[Line]) -> str:
    """A file's rows. Those that hold a sentence, cut at its commas, are put together again."""
    rows = (list(_rejoined(line.cells)) for line in lines)
    joined = ((", " if re.search("[=:：]", "".join(row[:1])) else "\t").join(row) for row in rows)
    return "\n".join(line.rstrip("\t, ") for line in joined)


def _rejoined(cells: Sequence[str]) -> Iterator[str]:
    """A CSV file cuts `(2, 10)` in two, unless it is quoted."""
    held = ""
    for cell in cells:
        held = f"{held},{cell}" if held else cell
        if sum(map(held.count, "({")) <= sum(map(held.count, ")}")):
            yield held
            held = ""
    yield from filter(None, [held])
