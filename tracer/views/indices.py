"""Indices of a clustering on a page: their names, their values, and why some have none."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from tracer.core.numerals import Numerals
from tracer.locales import Voice
from tracer.measures.indices.internal import MOST_PAIRWISE
from tracer.measures.indices.verdict import EXTERNAL
from tracer.pages import Cell


def index_name(say: Voice, index: str) -> str:
    return say(f"score.index.{index}")


def index_cell(num: Numerals, index: str, value: float | None, strong: bool = False) -> Cell:
    """A dash for an index that is undefined; the page's note gives the reason."""
    if value is None or not math.isfinite(value):
        return Cell("—", muted=True)
    # On a scale that ends at 1, the digits of a tiny value say nothing.
    num = replace(num, strict=True) if index in (*EXTERNAL, "silhouette") else num
    return Cell(num.fixed(value), float(value), strong=strong)


def recital(
    say: Voice, num: Numerals, scores: Mapping[str, float | None], indices: Sequence[str]
) -> str:
    """ARI 0.73, NMI 0.76."""
    values = ((i, index_cell(num, i, scores[i]).text) for i in indices if i in scores)
    return say("join.clauses").join(f"{index_name(say, i)} = {text}" for i, text in values)


def why_undefined(say: Voice, undefined: Iterable[tuple[str, str]]) -> str:
    """A sentence for each reason among these pairs of an index and its reason."""
    reasons: dict[str, dict[str, None]] = {}
    for index, reason in undefined:
        reasons.setdefault(reason, {})[index_name(say, index)] = None
    return say.together(
        *(
            say(f"score.undefined.{reason}", indices=say.listing(names), most=MOST_PAIRWISE)
            for reason, names in reasons.items()
        )
    )
