"""A student's own table as sentences: what its columns hold, and each cell after its headings."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence

from tracer.core.data import NOISE
from tracer.core.events import Shape
from tracer.marking.reading import typography
from tracer.marking.reading.figures import figures
from tracer.marking.reading.lexer import Lexer
from tracer.marking.reading.names import ORDINAL, numeral
from tracer.marking.reading.tokens import CELL, HEADING, SUPPOSED
from tracer.marking.reading.values import is_dash
from tracer.marking.reading.vocabulary import is_among

Form = Callable[[str], str]  # the kinds of a cell's tokens
Row = list[str]
Column = list[str]  # it begins with its heading
_MOST_ROWS = 100  # that are read cell by cell
_YES = {"是": "yes"}  # anywhere else it is a verb


class Table:
    def __init__(self, lexer: Lexer, rows: Sequence[Row], form: Form) -> None:
        self.words, self.form, self.data = lexer.words, form, lexer.data
        self.columns = [list(own) for own in itertools.zip_longest(*rows, fillvalue="")]

    def sentences(self) -> Iterator[str]:
        self._points_first()
        yield from self._order()
        self._join_coordinates()
        if len(self.columns[0]) > _MOST_ROWS + 1 and (grouped := self._grouped()):
            yield from grouped
            return
        titles, stubs = self._headings()
        self.columns[1:] = map(self._braced, self.columns[1:])
        kept = [[t, *own[1:]] for t, own in zip(titles, self.columns[1:], strict=True)]
        stubs, kept = self._with_pairs(stubs, [own for own in kept if not self._is_copied(own)])
        if not stubs:  # the first column has values like any other
            stubs, kept = [""] * (len(self.columns[0]) - 1), [self.columns[0], *kept]
        for i, stub in enumerate(stubs, 1):
            cells = ((own[0], self._cell(own[0], own[i])) for own in kept if self._tells(own, i))
            told = (f"{stub} {HEADING} {title}: {cell}" for title, cell in cells)
            yield f" {CELL}".join(told)

    def _names(self, heading: str) -> tuple[str, ...]:
        return self.words.subjects.get(typography.simple(typography.plain(heading)), ())

    def _has_points(self, column: Column) -> bool:
        named = [self.words.names.point(cell) for cell in column[1:]]
        return None not in named and len({*named}) == len(named)

    def _counts(self, cells: Sequence[str], corner: str) -> bool:
        """Whether these number the rounds or steps, and not points or clusters."""
        numbers = [numeral(own) for own in cells if re.fullmatch(rf"\d{{1,4}}|{ORDINAL}", own)]
        names, word = self._names(corner), typography.simple(corner)
        if len(numbers) < len(cells) or not numbers:
            return False
        if word in self.words.counters:
            return True
        ordered = numbers == [*range(numbers[0], numbers[0] + len(cells))] and numbers[0] < 2
        verb = any(event.name in names for event in self.words.pairs)
        if not ordered or verb or is_among(word, self.words.counters):
            return ordered
        numbered = len(cells) == self.data.n or all(own in self.data.index for own in cells)
        placed = "clusters" in names or self.words.shapes(names) & {Shape.VECTOR, Shape.NUMBER}
        return bool(word) and not (numbered or placed)

    def _points_first(self) -> None:
        """The column of points heads the rows, unless the first counts them or heads them too."""
        first = self.columns[0]
        at = next((i for i, own in enumerate(self.columns) if self._has_points(own)), 0)
        values = all(self.form(cell) in ("N", "T") for cell in first[1:])
        counts = first[1:] == [str(i) for i in range(1, len(first))]
        keyed = counts or typography.simple(first[0]) in self.words.counters
        clusters = "clusters" in self._names(first[0]) and len({*first}) == len(first)
        named = len(first) > 2 and self.form(self.columns[at][1]) == "P"
        if named and values and first[0] and not (keyed or clusters):
            self.columns.insert(0, self.columns.pop(at))

    def _order(self) -> Iterator[str]:
        """Where the first column counts and the second has the points, those head the rows."""
        if len(self.columns) < 3 or self.form(self.columns[0][1]) not in ("N", "R"):
            return
        first, second, third = self.columns[:3]
        own = self._has_points(first) and not self._names(first[0])
        own &= typography.simple(first[0]) not in self.words.counters
        pair = self.words.pairs and self._has_sets(third)
        if self._has_points(second) and "S" not in self.form(second[0]) and not (own or pair):
            if self._names(first[0]):
                yield f"{first[0]}: {', '.join(second[1:])}"
            self.columns = [["", *second[1:]], *self.columns[2:]]

    def _join_coordinates(self) -> None:
        """In a table of clusters, a column for each coordinate makes one for the centre."""
        names = [name.lower() for name in self.data.columns]
        head, first = [own[0].lower() for own in self.columns], self.columns[0]
        at = head.index(names[0]) if len(names) > 1 and names[0] in head else 0
        named = "S" in self.form(head[0]) or {*map(self.form, first[1:])} == {"T"}
        if at and named and head[at:][: len(names)] == names and "center" in self.words.subjects:
            rows = zip(*(own[1:] for own in self.columns[at : at + len(names)]), strict=True)
            self.columns[at : at + len(names)] = [["center", *(f"({', '.join(r)})" for r in rows)]]

    def _grouped(self) -> list[str]:
        """A long table of each point's cluster, as the members of each."""
        labels = next((own for own in self.columns[1:] if "clusters" in self._names(own[0])), [])
        members: dict[str, list[str]] = {}
        for point, label in zip(self.columns[0][1:], labels[1:], strict=False):
            members.setdefault(label, []).append(point)
        words = ("noise" if label == str(NOISE) else "cluster" for label in members)
        return [f"{w} {{{', '.join(own)}}}" for w, own in zip(words, members.values(), strict=True)]

    def _headings(self) -> tuple[list[str], list[str]]:
        """Of the columns and of the rows. A bare number counts, or is a point or a cluster."""
        corner, *stubs = self.columns[0]
        titles = [own[0].rstrip("?？") for own in self.columns[1:]]
        if not corner and self.words.pairs and self._counts(stubs, self.words.clock):
            corner = self.words.clock * (not self._has_points(self.columns[0]))
        word = corner if typography.simple(corner) in self.words.counters else self.words.clock
        if self._counts(titles, corner) and all(map(str.isdecimal, titles)):
            return [f"{word} {own}" for own in titles], [*map(self._key, stubs)]
        titles = [*map(self._key, titles)]
        if self._counts([own for own in stubs if self.form(own) == "N"] or stubs, corner):
            counted = (re.fullmatch(rf"\d+|{ORDINAL}", own) for own in stubs)
            pairs = zip(stubs, counted, strict=True)
            return titles, [f"{word} {numeral(own)}" if is_ else own for own, is_ in pairs]
        numeric = self.words.shapes(self._names(corner)) & {Shape.NUMBER, Shape.COUNT}
        if numeric and {*map(self.form, stubs)} == {"N"} and not self._has_points(self.columns[0]):
            return titles, []
        return titles, [self._stub(own, corner, stubs[0]) for own in stubs]

    def _key(self, text: str) -> str:
        if not text.isdecimal():
            return re.sub(r" (?=\d$)", "", text) if self.form(text) == "SN" else text  # `dist 1`
        return f"point {text}" if self.words.names.point(text) is not None else f"cluster {text}"

    def _stub(self, text: str, corner: str, first: str) -> str:
        form = self.form(text)
        if "clusters" in self._names(corner) and re.fullmatch(r"[?N]*", form):
            return f"cluster {numeral(text.lower()) if text else ''}"
        if self.form(first) == "P" and not re.search("[PGTN]", form):
            return f"{text} {SUPPOSED}"  # a row such as `total` is no point's, and may be anything
        return (
            f"{corner} {text}"
            if "S" in self.form(corner) and not re.search("^N$|P,P", form)
            else self._key(text)
        )

    def _has_sets(self, column: Column) -> bool:
        shapes = self.words.shapes(self._names(column[0]))
        numeric = shapes and shapes <= {Shape.NUMBER, Shape.COUNT}
        return not numeric and all(self.words.names.listed(cell) for cell in column[1:])

    def _braced(self, column: Column) -> Column:
        """Where points have numbers for names, a column of lists is one of sets."""
        bare = all(re.fullmatch(r"\d+(?:[ ,、]+\d+)*", cell) for cell in column[1:])
        if bare and not all(map(str.isdecimal, column[1:])) and self._has_sets(column):
            return [column[0], *(f"{{{cell}}}" for cell in column[1:])]
        return column

    def _with_pairs(self, stubs: list[str], kept: list[Column]) -> tuple[list[str], list[Column]]:
        """Two columns may hold the two sides of each merge or swap."""
        both = [event for event in self.words.pairs if sum(map(len, event.value)) < self.data.n]
        if not (both and stubs):
            return stubs, kept
        if kept and self.words.clock == "round" and self._are_sides(self.columns[0], kept[0]):
            pairs = zip(self.columns[0][1:], kept[0][1:], strict=True)
            return [f"try {both[0].name} {one} → {other}" for one, other in pairs], kept[1:]
        for i, (left, right) in enumerate(itertools.pairwise(kept)):
            if self._are_sides(left, right) and self.form(stubs[0]) == "R":
                sides = zip(left[1:], right[1:], strict=True)
                cells = (" + ".join(f"{{{own.strip('{}()')}}}" for own in pair) for pair in sides)
                return stubs, [*kept[:i], [both[0].name, *cells], *kept[i + 2 :]]
        return stubs, kept

    def _are_sides(self, left: Column, right: Column) -> bool:
        listed = self.words.names.listed
        pairs = zip(left[1:], right[1:], strict=True)
        apart = ({*(listed(one) or ())}.isdisjoint(listed(other) or ()) for one, other in pairs)
        return self._has_sets(left) and self._has_sets(right) and all(apart)

    def _is_copied(self, column: Column) -> bool:
        """The data, beside the working."""
        title = column[0].lower()
        labels = {*map(str.lower, self.data.others), *self.words.said("language.cluster")}
        if title in labels and "clusters" not in self.words.events:
            return True
        named = [self.words.names.point(cell) for cell in self.columns[0][1:]]
        points = [point for point in named if point is not None]
        if None in named or self.data.matrix is not None or self.data.words:
            return False
        written = [figure.value for cell in column[1:] for figure in figures(cell)[:1]]
        own = self.data.values[points].T.tolist()
        given = title in map(str.lower, self.data.columns)
        return written in own and (given or not re.search("[PTV]", self.form(column[0])))

    def _tells(self, column: Column, row: int) -> bool:
        """Not if it is empty, on the diagonal, or in a row that copies the data."""
        stub, cell = self.columns[0][row], column[row]
        given = stub.lower() in map(str.lower, self.data.columns) and "P" in self.form(column[0])
        diagonal = column[0] in (stub, self._key(stub)) and cell == "0"
        return bool(cell) and not (given or diagonal or is_dash(cell))

    def _cell(self, title: str, cell: str) -> str:
        if "clusters" in self._names(title):
            cell = re.sub(r"^(\d+)\.0+$", r"\1", cell)
            return f"cluster {cell}" if cell.isdecimal() and cell in self.data.index else cell
        return re.sub(r"^#([A-Z]+).*", r"\1", _YES.get(cell, cell))  # a spreadsheet's error
