"""Finding a student's own tables, in a file or pasted among sentences."""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cache

from tracer.marking.reading import typography
from tracer.marking.reading.columns import Form, Row, Table
from tracer.marking.reading.lexer import Lexer
from tracer.marking.reading.tokens import kinds
from tracer.marking.reading.values import split
from tracer.pages.sheet import Line

_SEPARATORS = (r"\t", r"\|", "&", ";", r"\s{2,}", ",", r"\s+")
_RULE = re.compile(r"[-+=|:\s]*-{2}[-+=|:\s]*|\s*")


def as_sentences(lexer: Lexer, text: str, ruled_only: bool = False) -> str:
    """All that is written, as plain text in which each row of a table is a sentence."""

    @cache
    def form(cell: str) -> str:
        return kinds(lexer.tokens(typography.plain(cell)))

    lexer.survey(text)
    lines = [typography.plain_line(line) for line in text.splitlines()]
    lines = [line for line in lines if not _RULE.fullmatch(line)]
    lines = _under_names(lines, lexer.data.n, form)
    everyone = f"S?=P{{{lexer.data.n}}}"
    if any("," not in line and re.fullmatch(everyone, form(line)) for line in lines[:-1]):
        lines = [re.sub(r"^(\w+)[:：?] +(?=\S+ +\S+ +\S)", r"\1 ", line) for line in lines]
    found: list[str] = []
    at, last = 0, list[Row]()
    while at < len(lines):
        if ruled_only and not re.search(r"[\t|]", lines[at]):
            found.append(lines[at])
            at += 1
            continue
        more = _more_of(last, lines[at:], form)
        rows = [last[0], *more] if more else _table_at(lines, at, form)
        found += Table(lexer, rows, form).sentences() if rows else [lines[at]]
        at, last = at + (len(more or rows) or 1), rows or last
    return typography.plain("\n".join(found))


def _under_names(lines: Sequence[str], n: int, form: Form) -> list[str]:
    """A line of all the points above one of whole numbers, as R prints the clusters."""
    found = list(lines)
    for i, (names, labels) in enumerate(itertools.pairwise(lines)):
        if re.fullmatch(rf"(?:\s*-?\d\b){{{n}}}\s*", labels) and form(names) == "P" * n:
            found[i : i + 2] = f"point {names}", f"cluster {labels}"
    return found


def _cells(line: str, separator: str) -> list[str]:
    if separator == r"\|":
        line = line.strip().removeprefix("|").removesuffix("|")
    marked = re.sub(separator, lambda found: f"\0{found[0]}\0", line.rstrip(" "))
    cells = split(f"\0{marked}\0", separator)
    return [re.sub(r"\s+", " ", cell.replace("\0", "")).strip(' "') for cell in cells]


def _more_of(table: Sequence[Row], lines: Sequence[str], form: Form) -> list[Row]:
    """A later round's table may leave out the headings of the first."""
    for separator in _SEPARATORS if len(table) > 2 else ():
        pairs = zip((_cells(line, separator) for line in lines), table[1:], strict=False)
        alike = itertools.takewhile(lambda own: _is_like(*own, form), pairs)
        if len(rows := [row for row, _ in alike]) == len(table) - 1:
            return rows
    return []


def _is_like(row: Row, other: Row, form: Form) -> bool:
    return row[:1] == other[:1] and [*map(form, row)] == [*map(form, other)]


def _table_at(lines: Sequence[str], at: int, form: Form) -> list[Row]:
    """A line of headings, and under it rows that each begin with a heading of their own."""
    if at + 1 == len(lines) or ("\t" in lines[at + 1] and not re.search(r"\t|  ", lines[at])):
        return []
    for separator in _SEPARATORS:
        head, first = _cells(lines[at], separator), _cells(lines[at + 1], separator)
        if separator == r"\s{2,}" and len(first) == 1:  # only the headings are set wide
            separator, first = r"\s+", _cells(lines[at + 1], r"\s+")
        ruled = separator == r"\t" or (
            separator == r"\|" and not re.search(r"→|->|\S\| ?=", lines[at])
        )
        if min(len(head), len(first)) < 2 or not (ruled or _are_headings(head, first)):
            continue
        if not ruled and _are_sentences(head, first, separator, form):
            continue
        if any(re.fullmatch("[#R]S?=.+", form(own[0])) for own in (head, first)):
            continue  # `3 clusters: AB | C | D`
        if any(re.fullmatch("R[=;]?", form(line)) for line in lines[at : at + 2]):
            return []
        if re.fullmatch("[PTGR,]+", form(head[0])) and re.search("[NV]", form(" ".join(head[1:]))):
            continue  # a row of values
        if form(head[0]) == "P" == form(first[0]) and not re.fullmatch(
            "[PG]+", form(" ".join(head))
        ):
            continue
        if all(re.fullmatch("T[PG,=]+", form(" ".join(row))) for row in (head, first)):
            continue  # `cluster 2 A B`
        if lines[at].rstrip()[-1:] in ":：" or re.match(r"\s*\d\) ", lines[at]):
            continue
        if re.match("R=.|R[PG]|S+=?P", form(head[0])) or form(head[0]) == "R" == form(first[0]):
            continue  # `round 1: AB | CD`
        if not ruled and (lines[at].rstrip()[-1:] in ".。" or _cuts_count(first, form)):
            continue  # sentences that happen to have as many words
        if (
            separator.startswith("\\")
            and separator != r"\|"
            and head[0]
            and _lacks_corner(head, first, lines[at])
        ):
            head = ["", *head, *[""] * (len(first) == len(head) + 2)]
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
            upper = len(body[-1]) < len(body[0]) and body[-1][1] in ("0", "-")
            return [head, *(_aligned(row, len(head)) if upper else row for row in body)]
    return []


def _are_sentences(head: Row, first: Row, separator: str, form: Form) -> bool:
    """Two lines alike, or a caption, which happen to have as many parts."""
    own, other = (form(" ".join(row)) for row in (head, first))
    alike = own == other and "S" in own and "N" in own
    return alike or (
        separator == r"\s+" and "=" in map(form, head[1:]) and "S" in own and "N" not in other
    )


def _aligned(row: Row, size: int) -> Row:
    """The short rows of a matrix's upper half end at its right."""
    return [row[0], *[""] * (size - len(row)), *row[1:]]


def _lacks_corner(head: Row, first: Row, line: str) -> bool:
    return len(first) == len(head) + 1 or line.startswith("  ") or head[0] == first[0]


def _cuts_count(row: Row, form: Form) -> bool:
    return form(row[0]) != "R" and form(" ".join(row[:2])) == "R" and "S" in form(" ".join(row[2:]))


def _are_headings(head: Row, first: Row) -> bool:
    text = " ".join([*head, re.sub("→|->", "", first[0])])
    return not re.search(r"[=:：→]|->|\d\.\d", re.sub(r"\(.*?\)|within [\d.]+", "", text))


def _is_row(row: Row, head: Row, ruled: bool, form: Form) -> bool:
    if len(row) < 2 or row[1:] == head[1:] or not any(row[1:]):
        return False
    if len(row) == len(head) > 2 and row[0].isdecimal() and form(row[1]) in ("N", "P"):
        return True
    valued = all(re.fullmatch("[NWVGTPS,=]?|N[N=,]+|[?N]{,3}|[PGV,]+", form(c)) for c in row[1:])
    stub = re.fullmatch("[PGTNRC]|P[=,]P|N\\?|[=SIF]*(?:T|(?<==)[PV])?[=SQN]*", form(row[0]))
    valued &= any(re.search("[NWVGTP]", form(cell)) for cell in row)
    return ruled or (valued and len(row) <= len(head) and bool(stub))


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
