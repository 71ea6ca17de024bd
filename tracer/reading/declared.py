"""Tables that declare their columns: Weka's ARFF, and Orange's with one header row or three."""

import csv
import re
from collections.abc import Iterator, Sequence

from tracer.core.errors import InputError
from tracer.reading.cells import Row, filled, is_number, text

_ATTRIBUTE = re.compile(r"""@attribute\s+(?:(['"])(.*?)\1|([^\s{]+))\s*(.)""", re.IGNORECASE)
_FLAGGED = re.compile(r"([cmiw]?[CDST]|[CDST]?[cmiw])#(.+)")
_TYPE = re.compile(r"[cdst]|continuous|discrete|string|text|time|numeric|\S+( \S+)+")
_FLAG = re.compile(r"[cmiw]|class|meta|ignore|weight|\S+=.*")


def is_arff(source: str) -> bool:
    start = source[:200_000]
    return "@" in start and bool(re.search(r"(?i)(?:^|[\r\n])[ \t]*@attribute\s", start))


def arff_rows(source: str) -> Iterator[Row]:
    """The data under a header in Orange's style. SciPy's reader takes no strings or Chinese."""
    lines = ((n, line.strip()) for n, line in enumerate(source.splitlines(), 1))
    header = []
    for _, line in lines:
        if line.lower().startswith("@data"):
            break
        if found := _ATTRIBUTE.match(line):
            header.append(("C#" if found[4] in "nNrRiI" else "D#") + (found[2] or found[3]))
    if not header:
        raise InputError("input.error.no_rows")
    yield 0, header
    for number, line in lines:
        if line.startswith("{"):
            raise InputError("input.error.sparse", row=number)
        if line and not line.startswith("%"):
            mark, quote = "," if "," in line else " ", '"' if '"' in line else "'"
            cells = csv.reader(
                [line.replace("\t", " ")], delimiter=mark, quotechar=quote,
                escapechar="\\", skipinitialspace=True,
            )  # fmt: skip
            yield number, next(cells)


def declarations(head: Sequence[Row]) -> tuple[list[Row], dict[str, str] | None]:
    """The rows under a plain header, and the role of each column declared to be no measurement."""
    (number, first), *rest = head
    headings = [text(cell) for cell in first]
    flagged = [_FLAGGED.fullmatch(heading) for heading in headings]
    if all(flagged) or any(found and not found[2].isdecimal() for found in flagged):
        flags = [found[1] if found else "" for found in flagged]
        headings = [found[2] if found else h for found, h in zip(flagged, headings, strict=True)]
    elif len(rest) > 1 and _are_types(rest):
        flags = ["D" if " " in t else t[:1].upper() for t in map(text, rest.pop(0)[1])]
        if rest[0][0] == number + 2 and all(map(_FLAG.fullmatch, filled(rest[0][1]))):
            marks = (re.sub(r"\S+=.*", "", text(cell))[:1] for cell in rest.pop(0)[1])
            flags = [flag + next(marks, "") for flag in flags]
    else:
        return list(head), None
    roles = {
        " ".join(heading.split()): _role(flag)
        for heading, flag in zip(headings, flags, strict=False)
        if flag.strip("C")
    }
    return [(number, headings), *rest], roles


def _are_types(rows: Sequence[Row]) -> bool:
    """In a table of letters, `c` and `d` are values like any other."""
    types, following, last = filled(rows[0][1]), filled(rows[1][1]), rows[-1][1]
    flags = following if all(map(_FLAG.fullmatch, following)) else ()
    spelled = {"continuous", "discrete", "class", "meta"} & {*types, *flags}
    typed = any(a == "c" and is_number(b) for a, b in zip(rows[0][1], last, strict=False))
    return all(map(_TYPE.fullmatch, types)) and bool(spelled or typed)


def _role(flag: str) -> str:
    return "class" if "c" in flag else "category" if flag.isupper() else "unchosen"
