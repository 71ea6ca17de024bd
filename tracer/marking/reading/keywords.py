"""Answers from Python, by keyword: `centers=[…]`, `clusters=[…]` or `round_1_centers=[…]`."""

from collections.abc import Mapping
from typing import Any

from tracer.core.errors import InputError
from tracer.core.events import Shape
from tracer.marking.plan import parts_of
from tracer.marking.reading.answers import Answer, Label, plain_raw
from tracer.marking.reading.lexer import Lexer
from tracer.marking.reading.tokens import kinds
from tracer.marking.reading.values import Raw
from tracer.marking.reading.vocabulary import Vocabulary, counters_of
from tracer.marking.results import PREFIX


def answers_of(words: Vocabulary, given: Mapping[str, Any]) -> list[Answer]:
    pairs = ((key, value) for key, value in given.items() if value is not None)
    return [answer for key, value in pairs for answer in _answers(words, key, plain_raw(value))]


def _answers(words: Vocabulary, key: str, raw: Raw) -> list[Answer]:
    """For the first table that the keyword's headings and counts suit."""
    tokens = Lexer(words).tokens(key.replace("_", " "))
    at: dict[str, Label] = {t.names[0]: (t.tag,) for t in tokens if t.kind == "R"}
    keys = [token for token in tokens if token.kind in "PGT"]
    names = [name for token in reversed(tokens) if token.kind in "ST" for name in token.names]
    if at and "clusters" in names:
        names = [name for name, own in words.events.items() if own[0].shape == Shape.CLUSTER]
    ranked = sorted(names, key=lambda name: (name != "clusters", PREFIX not in name))
    for event in (words.events[name][0] for name in ranked if "?" not in kinds(tokens)):
        counters = counters_of(event)
        left = [part for part in parts_of(event) if part not in counters]
        where: dict[str, Label] = {}
        for token in keys:
            numbered = token.kind == "T" and token.tag.isdecimal()
            own = (p for p in left if p not in where and numbered == (p in ("center", "item")))
            if part := next(own, None):
                where[part] = (*words.problem.data.named(token.points or ()),) or (token.tag,)
        if len(where) < len(keys) or not event.at.keys() - counters <= where.keys():
            continue
        if set(counters) == at.keys():
            return [Answer(event.name, at | where, raw)]
        if len(counters) == 1 and not event.axes and isinstance(raw, list):
            steps = enumerate(raw, 1)
            return [Answer(event.name, {counters[0]: (str(t),)}, own) for t, own in steps]
    for event in (words.events[name][0] for name in ranked if "?" not in kinds(tokens)):
        if event.at:  # the word is known, so only its place is amiss
            place = (f"{part}_{own}" for part, own in event.at.items())
            raise InputError("loop.error.place", text=key, example="_".join([*place, event.name]))
    raise words.unknown(key)
