"""Options as data. Reading, help, signatures and forms all follow from an option's kind."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any

from tracer.core import parsing
from tracer.core.errors import InputError

LARGEST = 1e100


@dataclass(frozen=True)
class Kind:
    """What an option holds. Call it to read a value that was typed, stored or passed from Python.

    `read` gives a value that TOML can hold, and gives that value again when it reads it.
    """

    name: str  # tells a form which control to show; docs/extending.md lists the names
    hint: str  # the Python type of what it takes
    read: Callable[[Any], Any]
    _: KW_ONLY
    low: float | None = None  # of a number, or of each of several
    high: float | None = None
    above: bool = False  # `low` itself is too small
    choices: tuple[str, ...] = ()

    def __call__(self, given: Any) -> Any:
        return self.read(given)


@dataclass(frozen=True)
class Option:
    """Its help is the sentence `option.<name>`, and a choice's is `word.<choice>`."""

    name: str
    kind: Kind
    default: Any = None
    _: KW_ONLY
    required: bool = False
    excludes: tuple[str, ...] = ()  # options that say the same thing another way
    convention: bool = False  # books differ here, so marking tries the other choices
    scale: bool = False  # those change only how numbers are written, so marking accepts them
    elsewhere: tuple[str, ...] = ()  # what scikit-learn, SciPy or R call it

    @property
    def choices(self) -> tuple[str, ...]:
        """All its values, if it takes nothing but one of a few words."""
        return self.kind.choices if self.kind.name == "choice" else ()

    def value(self, given: Any) -> Any:
        try:
            return self.kind(given)
        except InputError as cause:
            raise InputError("error.option", option=self.name, cause=cause) from None


def choice(name: str, *choices: str, **more: Any) -> Option:
    """An option whose default is its first choice."""
    return Option(name, one_of(*choices), choices[0], **more)


def reads(name: str, hint: str, **more: Any) -> Callable[[Callable[[Any], Any]], Kind]:
    """Makes a kind of the function that reads it."""
    return partial(Kind, name, hint, **more)


def one_of(*choices: str) -> Kind:
    @reads("choice", f"Literal[{', '.join(map(repr, choices))}]", choices=choices)
    def read(given: Any) -> str:
        for word in choices:
            if word.lower() == parsing.normal(str(given)).lower().replace("_", "-"):
                return word
        raise InputError("error.choice", text=parsing.brief(given), choices=", ".join(choices))

    return read


def number(low: float = -LARGEST, high: float = LARGEST, *, above: bool = False) -> Kind:
    """A number from `low` to `high`; with `above`, not `low` itself."""

    @reads("number", "float | str", low=low, high=high, above=above)
    def read(given: Any) -> float:
        value = parsing.number(str(given))
        if value < low or (above and value == low):
            key = "error.not_above" if above else "error.too_low"
            raise InputError(key, text=parsing.brief(given), low=f"{low:.15g}")
        if value > high:
            raise InputError("error.too_high", text=parsing.brief(given), high=f"{high:.15g}")
        return value

    return read


def whole(low: int = 1, high: int = 10**9) -> Kind:
    """A whole number from `low` to `high`."""

    @reads("whole", "int", low=low, high=high)
    def read(given: Any) -> int:
        value = number(low, high)(given)
        if not value.is_integer():
            raise InputError("error.not_whole", text=parsing.brief(given))
        return int(value)

    return read


def span(low: int = 1, high: int = 10**9) -> Kind:
    """`2..6`, `2-6` or `3`, as its first and last number."""

    @reads("span", "int | str | Sequence[int]", low=low, high=high)
    def read(given: Any) -> list[int]:
        if isinstance(given, range) and given:
            given = [given[0], given[-1]]
        ends = given if isinstance(given, list | tuple) else re.split(r"\.\.|[-–~:]", str(given))
        values = [whole(low, high)(end) for end in ends]
        if len(values) not in (1, 2) or values[0] > values[-1]:
            raise InputError("error.not_span", text=parsing.brief(given))
        return [values[0], values[-1]]

    return read


def spans_in(given: Any) -> list[list[int]]:
    """`1,5,9..12`, as each part's first and last number. A list of two numbers is one span."""
    if isinstance(given, range) and given.step == 1:
        return [span()(given)]
    if isinstance(given, list | tuple) and len(given) == 2 and all(map(_is_whole, given)):
        return [span()(given)]
    parts = list(given) if is_list(given) else names(given)
    return [span()(part) for part in parts or [""]]


def _is_whole(given: Any) -> bool:
    return str(given).removesuffix(".0").isdecimal()


@reads("text", "int | str | Iterable[int | str]")
def spans(given: Any) -> str:
    return ",".join(f"{a}..{b}" if a < b else str(a) for a, b in spans_in(given))


@reads("flag", "bool")
def flag(given: Any) -> bool:
    return one_of("true", "false", "yes", "no")(given) in ("true", "yes")


@reads("text", "str")
def text(given: Any) -> str:
    return str(given).encode(errors="replace").decode()


def is_list(given: Any) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str)


@reads("names", "str | Iterable[str | int]")
def names(given: Any) -> list[str]:
    """A list, or text with commas between the items."""
    if is_list(given):
        return [text(item) for item in given]
    return [part.strip() for part in re.split("[,，、]", text(given)) if part.strip()]


points = replace(names, name="points")
columns = replace(names, name="columns")
column = replace(text, name="column")
# Values in place of a heading become a column of the table before the option is read.
classes = replace(column, hint="str | Iterable[Any]")
file = replace(text, name="file", hint="str | PathLike[str]")
table = Kind("table", "Table", lambda source: source)


def numbers(low: float = -LARGEST) -> Kind:
    @reads("numbers", "str | Iterable[float]", low=low, high=LARGEST)
    def read(given: Any) -> list[float]:
        return [number(low)(item) for item in names(given)]

    return read


def shares_in(given: Any) -> dict[str, int]:
    """`distance=30, assign=20`."""
    pairs = given.items() if isinstance(given, Mapping) else map(_pair, names(given))
    return {str(name).strip().lower().replace("-", "_"): whole(0, 100)(n) for name, n in pairs}


def _pair(item: str) -> tuple[str, str]:
    name, equals, share = parsing.normal(item).partition("=")
    if not equals:
        raise InputError("sheet.error.rubric_form", text=parsing.brief(item))
    return name.replace("centre", "center"), share.rstrip("% ")


@reads("text", "str | Mapping[str, int]")
def shares(given: Any) -> str:
    return ",".join(f"{name}={share}" for name, share in shares_in(given).items())


@reads("size", "str | Sequence[int]", low=160, high=7680)
def size(given: Any) -> list[int]:
    sides = given if isinstance(given, list | tuple) else re.split("[xX×*]", str(given))
    if len(sides) != 2:
        raise InputError("error.not_size", text=parsing.brief(given))
    return [whole(160, 7680)(side) for side in sides]
