"""How wide text is. A table answers, not a font, so that every machine lays a page out alike.

`scripts/widths.py` makes the table. What it lacks is taken to be square, as Chinese is.
"""

import json
import unicodedata
from functools import cache, lru_cache
from itertools import repeat
from operator import add
from pathlib import Path

from tracer.renderers.layout.items import Style

TABLE = Path(__file__).with_suffix(".json")
WIDE = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef"


@cache
def visible(char: str) -> str:
    """A control character is set as a space, and one that only guides its neighbours not at all."""
    category = unicodedata.category(char)
    if category == "Cf" or "\ufe00" <= char <= "\ufe0f":
        return ""
    return " " if category in ("Cc", "Zl", "Zp") else char


@cache
def _metrics(style: Style) -> tuple[dict[str, float], dict[str, float]]:
    """Each character's width, and what certain pairs add to theirs."""
    table = json.loads(TABLE.read_bytes())
    widths: dict[str, float] = {}
    for name in dict.fromkeys(["regular", style]):
        for width, chars in table[name]["widths"].items():
            widths |= dict.fromkeys(chars, float(width))
    return widths, table[style]["kerning"]


@lru_cache(20_000)
def ems(text: str, style: Style) -> float:
    """The text's width at size 1."""
    widths, kerning = _metrics(style)
    text = "".join(map(visible, text))
    kerned = sum(map(kerning.get, map(add, text, text[1:]), repeat(0)))
    return sum(map(widths.get, text, repeat(1))) + kerned
