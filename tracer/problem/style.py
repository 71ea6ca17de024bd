"""A course's style: its terms, notation, fonts and colours."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from tracer.core.errors import InputError
from tracer.core.parsing import brief
from tracer.locales.dialect import Dialect, Fonts
from tracer.problem.options import reads
from tracer.reading.files import read_text

MOST_ENTRIES = 200


class Style(dict[str, dict[str, Any]]):
    """The file's tables. They are stored in place of its name, so a sheet needs no file."""

    path: Path | None = None


def _matching(pattern: str, what: str) -> Callable[[str, Any], str]:
    def read(place: str, given: Any) -> str:
        found = re.fullmatch(pattern, given.strip()) if isinstance(given, str) else None
        if found is None:
            raise InputError(f"style.error.{what}", place=brief(place), text=brief(given))
        return found[1]

    return read


# A sheet's titles are read by their digits and punctuation, so a term has neither.
_term = _matching(r"([^\W\d_](?:[^\W\d_]|[ '-]){0,39})", "term")
_letter = _matching(r"([^\W\d_₁]{1,3})_?[1₁]?", "letter")
_font = _matching(r"((?:[^\W_]|[ .+-]){1,60})", "font")
_color = _matching("(#[0-9A-Fa-f]{6})", "color")


def _colors(place: str, given: Any) -> list[str]:
    if not isinstance(given, list) or not 0 < len(given) <= MOST_ENTRIES:
        raise InputError("style.error.colors", place=place)
    return [_color(place, color) for color in given]


_TABLES: dict[str, Mapping[str, Callable[[str, Any], Any]]] = {
    "terms": {},  # any word of ours
    "notation": {"center": _letter},
    "fonts": dict.fromkeys(Fonts._fields, _font),
    "colors": {"clusters": _colors} | dict.fromkeys(("text", "background", "highlight"), _color),
}


@reads("file", "str | PathLike[str] | Mapping[str, Any]")
def style(given: Any) -> Style:
    if isinstance(given, Style):
        return given
    if isinstance(given, Mapping):
        return _checked(given)
    if not isinstance(given, str | os.PathLike):
        raise InputError("style.error.table", place=brief(given))
    path = Path(given)
    text = read_text(path)
    try:
        read = _checked(tomllib.loads(text))
    except InputError as cause:
        raise InputError("error.in_file", file=path, cause=cause) from None
    except (ValueError, RecursionError) as error:
        raise InputError("style.error.toml", file=path, cause=brief(error, 200)) from None
    read.path = path
    return read


def _checked(tables: Mapping[str, Any]) -> Style:
    read = Style()
    for written, table in tables.items():
        name = _known(written, _TABLES)
        if not isinstance(table, Mapping) or len(table) > MOST_ENTRIES:
            raise InputError("style.error.table", place=name)
        read[name] = _terms(table) if name == "terms" else _entries(name, table)
    return read


def _known(written: Any, names: Mapping[str, Any]) -> str:
    name = str(written).lower().replace("centre", "center").replace("colour", "color")
    if name not in names:
        raise InputError("style.error.key", text=brief(written), known=", ".join(names))
    return name


def _entries(name: str, table: Mapping[str, Any]) -> dict[str, Any]:
    given = {_known(key, _TABLES[name]): value for key, value in table.items()}
    return {key: _TABLES[name][key](f"{name}.{key}", value) for key, value in given.items()}


def _terms(table: Mapping[str, Any]) -> dict[str, str]:
    return {
        _term("terms", ours).replace("center", "centre"): _term(f"terms.{ours}", theirs)
        for ours, theirs in table.items()
    }


def with_dialect(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options, with the language as the style has it spoken."""
    if not (tables := options.get("style")):
        return dict(options)
    center, fonts = tables.get("notation", {}).get("center", ""), Fonts(**tables.get("fonts", {}))
    return {**options, "lang": Dialect.of(options["lang"], tables.get("terms", {}), center, fonts)}
