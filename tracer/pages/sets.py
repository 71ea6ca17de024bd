"""Sets of names: {A, B, … +3}. A page holds them whole, and whoever lacks room cuts them."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable

# Room for a set, in letters. A Chinese character takes two.
CELL, LABEL, PHRASE, LINE = 16, 24, 36, 72
_SET = re.compile(r"\{([^{}]+)\}")
_REST = re.compile(r"…\s\+(\d+)")


def letters(text: str) -> int:
    return (len(text) + len(text.encode(errors="replace"))) // 2


def item(name: str) -> str:
    """A name's own comma is no place to cut a list."""
    return name.replace(", ", ",\u00a0")


def braced(names: Iterable[str], more: int = 0) -> str:
    return "{" + ", ".join([*map(item, names), *[f"… +{more}"] * (more > 0)]) + "}"


def count(items: list[str]) -> int:
    """Of a list's names, with those that its last item counts."""
    rest = _REST.match(items[-1])
    return len(items) + (int(rest[1]) - 1 if rest else 0)


def cut(text: str, room: int) -> str:
    """Each set keeps the whole names that have room: at least one, and never all but one."""

    def shorter(found: re.Match[str]) -> str:
        names, best = found[1].split(", "), found[0]
        for kept in range(min(len(names) - 1, count(names) - 2, room // 3 + 1), 0, -1):
            if letters(best) <= room:
                break
            best = min(best, braced(names[:kept], count(names) - kept), key=letters)
        return best

    return _SET.sub(shorter, text) if "{" in text else text


def fullest(text: str, fits: Callable[[str], bool]) -> str:
    """With its sets cut no more than they must be."""
    if cut(text, PHRASE) == text or fits(text):
        return text
    rooms = range(PHRASE + 1, letters(text))
    return cut(text, PHRASE + bisect_left(rooms, True, key=lambda room: not fits(cut(text, room))))
