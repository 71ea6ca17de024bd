"""Numbers, lists and coordinates as people type them. Text is parsed, never evaluated."""

import math
import re
import unicodedata

from tracer.core.errors import InputError

MAX_LENGTH = 200
MAX_NESTING = 20

_POWER = re.compile("⁻?[⁰¹²³⁴-⁹]+")  # NFKC would turn ² into 2, so powers are spelled out first
_SIGNS = str.maketrans(
    {"⁻": "-", "−": "-", "–": "-", "—": "-", "×": "*", "·": "*", "÷": "/", "。": "."}
    | {"⁄": "/", "、": ",", "【": "[", "】": "]", "½": "(1/2)", "¼": "(1/4)", "¾": "(3/4)"}
)
_GROUPED = re.compile(r"[-+−]?[$€£¥￥]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?[^\d,]{0,3}")
_TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|\S")


def normal(text: str) -> str:
    """Full-width and typographic signs as their plain twins."""
    if text.isascii():
        return text.strip()
    return unicodedata.normalize("NFKC", _POWER.sub(r"^\g<0>", text).translate(_SIGNS)).strip()


def number(text: str) -> float:
    """`3.16`, `3,16`, `4/3`, `√10`, `2√5`, `sqrt(10)`, `(1+3)/2` or `10^0.5`."""
    spelled = re.sub("sqrt|根号|根號", "√", normal(text).lower()).replace("**", "^")
    if re.fullmatch(r"[-+]?\d+,\d+", spelled):
        spelled = spelled.replace(",", ".")
    try:
        value = _Arithmetic(spelled).value() if len(spelled) <= MAX_LENGTH else math.nan
    except (ValueError, ArithmeticError):
        value = math.nan
    if not math.isfinite(value):
        raise InputError("error.not_number", text=brief(text))
    return value


def ungrouped(text: str) -> str:
    """`1,200, 9,000` as `1200, 9000`: where a wider mark parts the list, commas group digits."""
    parts = re.split(r",\s+|[，、]", text)
    grouped = all("," not in part or _GROUPED.fullmatch(part.strip()) for part in parts)
    return re.sub(r",(?=\d)", "", text) if len(parts) > 1 and grouped else text


def items(text: str) -> list[str]:
    """A list typed with commas, or else with spaces."""
    text = ungrouped(text)
    parts = re.split("[,，、]", text) if re.search("[,，、]", text) else text.split()
    return [part.strip() for part in parts if part.strip()]


def brief(text: object, most: int = 60) -> str:
    """Users' text made fit to quote in a one-line message."""
    line = "".join(c if c.isprintable() else " " for c in str(text)[: most + 1])
    return line if len(line) <= most else line[: most - 1] + "…"


class _Arithmetic:
    """Recursive descent over numbers, + − * / ^ √ and brackets."""

    def __init__(self, text: str) -> None:
        self.tokens = ["", *reversed(_TOKEN.findall(text))]
        self.depth = 0

    def value(self) -> float:
        value = self.sum()
        if self.tokens != [""]:
            raise ValueError
        return value

    def take(self, *wanted: str) -> str:
        return str(self.tokens.pop()) if self.tokens[-1] in wanted else ""

    def sum(self) -> float:
        value = self.product()
        while sign := self.take("+", "-"):
            value += self.product() * (1 if sign == "+" else -1)
        return value

    def product(self) -> float:
        value = self.power()
        while (sign := self.take("*", "/")) or self.tokens[-1] == "√":
            value = value / self.power() if sign == "/" else value * self.power()
        return value

    def power(self) -> float:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise ValueError
        if sign := self.take("+", "-"):
            value = self.power() * (1 if sign == "+" else -1)
        elif self.take("√"):
            value = math.sqrt(self.power())
        else:
            value = self.atom()
            value = math.pow(value, self.power()) if self.take("^") else value
        self.depth -= 1
        return value

    def atom(self) -> float:
        if not self.take("("):
            return float(self.tokens.pop())
        value = self.sum()
        if not self.take(")"):
            raise ValueError
        return value
