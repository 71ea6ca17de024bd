"""Our examples in the reader's language.

Only what is shown is translated. A result, an answer's id and a stored problem keep the English
names, and so are the same in every language.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from tracer.locales import LANGUAGES, sentences
from tracer.problem.declaration import Algorithm, Options
from tracer.problem.problem import Problem
from tracer.reading import Dataset

Glossary = Mapping[str, str]
# The kinds of option that hold names.
_NAMING = ("column", "columns", "points", "pairs", "start", "groups")


def translated(problem: Problem, lang: str | None = None) -> Problem:
    """The problem itself, unless it is on an example's data that have words to translate."""
    lang = lang or problem.options["lang"]
    if lang == "en" or not problem.dataset.shipped:
        return problem
    words = sentences(lang, "glossary")
    dataset = _table(problem.dataset, lang)
    if list(dataset.columns) == list(problem.dataset.columns):
        return problem
    new = problem.to_predict and _headed(problem.to_predict, words)
    given = _options(problem.algorithm, problem.given, words)
    return replace(problem, dataset=dataset, given=given, to_predict=new)


def untranslated(value: Any) -> Any:
    """An id or an answer of a translated problem's, in which a name may be part of a longer key."""
    if isinstance(value, list):
        return [*map(untranslated, value)]
    words = _backwards()
    pattern = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.sub(pattern, lambda w: words[w[0]], value) if isinstance(value, str) else value


def in_english(name: str) -> str:
    return str(_word(name, _backwards()))


def translations(name: str) -> set[str]:
    """A name of an example's as any language shows it, so that an answer may use either."""
    ours = in_english(name).lower() if not name.isascii() else name.lower()
    shown = {sentences(lang, "glossary").get(ours) for lang in LANGUAGES}
    return {ours, *filter(None, shown)} if any(shown) else set()


def options_in_english(algorithm: Algorithm, options: Options) -> dict[str, Any]:
    """So that an example's columns and points may be named as they are shown."""
    plain = str(list(options.values())).isascii()
    return dict(options) if plain else _options(algorithm, options, _backwards())


@cache
def _backwards() -> Glossary:
    glossaries = (sentences(lang, "glossary") for lang in LANGUAGES)
    return {theirs: ours for words in glossaries for ours, theirs in words.items()}


def _options(algorithm: Algorithm, options: Options, words: Glossary) -> dict[str, Any]:
    return {
        name: _word(value, words) if algorithm.options[name].kind.name in _NAMING else value
        for name, value in options.items()
    }


def _word(value: Any, words: Glossary) -> Any:
    """A name, a basket of them with commas between, or a list of either."""
    if isinstance(value, list):
        return [_word(item, words) for item in value]
    if not isinstance(value, str):
        return value
    return ", ".join(words.get(part.lower(), part) for part in value.split(", "))


def _headed(dataset: Dataset, words: Glossary) -> Dataset:
    return replace(
        dataset,
        columns={_word(heading, words): cells for heading, cells in dataset.columns.items()},
        name_column=_word(dataset.name_column, words),
        truth=_word(dataset.truth, words),
        roles={_word(heading, words): role for heading, role in dataset.roles.items()},
    )


@lru_cache(32)
def _table(dataset: Dataset, lang: str) -> Dataset:
    """Compared runs share one table, so its translation is one object too."""
    words = sentences(lang, "glossary")
    columns = {heading: _word(cells, words) for heading, cells in dataset.columns.items()}
    return _headed(replace(dataset, columns=columns, shipped=False, translated=lang), words)
