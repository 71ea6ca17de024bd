"""A whole run as pages: each part's view in turn."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from tracer.core.data import Remark
from tracer.core.errors import InputError
from tracer.locales import Voice
from tracer.pages import Page, Question, Stage, Walkthrough
from tracer.problem.declaration import Part
from tracer.trace.run import Record
from tracer.views.board import Board
from tracer.views.membership import membership
from tracer.views.profiles import profile_pages

MOST_PAGES = 5000


def walkthrough(record: Record) -> Walkthrough:
    problem = record.problem
    algorithm = problem.algorithm
    board = Board(record)
    say = board.say
    pages = list(itertools.islice(pages_of(board), MOST_PAGES + 1))
    if len(pages) > MOST_PAGES:
        raise InputError("error.too_many_pages", most=MOST_PAGES, detail=board.detail)
    notes = [remark_said(say, remark) for remark in problem.data.remarks]
    if problem.options["detail"] not in (None, board.detail):
        notes.append(say("note.coarser"))
    if weights := problem.options.get("weights"):
        pairs = (
            f"{c} × {board.num.option(w)}" for c, w in zip(board.data.columns, weights, strict=True)
        )
        notes.append(say("note.weights", weights=say.listing(pairs)))
    if problem.options["carry"] == "rounded":
        notes.append(say("note.carry", n=problem.digits))
    pages[0] = pages[0].but(note=say.together(*notes, pages[0].note))
    used = {page.stage for page in pages}
    keys = [key for key in algorithm.stages if key in used or not algorithm.optional_stages]
    stages = [Stage(key, say(f"stage.{key}"), say(f"code.{key}")) for key in keys]
    caption = caption_of(board)
    pages = _with_questions(record, pages) if problem.data.by_hand else _rounds_joined(pages)
    title = problem.options["title"] or caption
    about = example_about(say, algorithm.name, problem.inputs)
    brief = board.detail == "round"
    return Walkthrough(title, caption, say.lang, stages, pages, brief, about=about)


def example_about(say: Voice, topic: str, inputs: Sequence[Path]) -> str:
    return "".join(say.find(f"{topic}.example.{path.stem}") or "" for path in inputs[:1])


def _rounds_joined(pages: Sequence[Page]) -> list[Page]:
    """Rounds that nobody works by hand are one moving picture, which starts from the data."""
    opening = [pages[0], *itertools.takewhile(lambda page: page.continues, pages[1:])][-1]
    later = (
        page.but(continues=True) if page.round and (before.round or before is opening) else page
        for before, page in itertools.pairwise(pages)
    )
    return [pages[0], *later]


def _with_questions(record: Record, pages: Sequence[Page]) -> list[Page]:
    @cache
    def every() -> list[list[Question]]:
        from tracer.views.asking import questions

        return list(questions(record, pages))

    return [page.but(questions=lambda i=i: every()[i]) for i, page in enumerate(pages)]


def pages_of(board: Board) -> Iterator[Page]:
    """Each is made when it is asked for.

    The listing comes with the algorithm's last page and those after it, so that a choice of earlier
    pages gives no result away.
    """
    record, problem = board.record, board.record.problem
    yield from part_pages(record, problem.before)
    held: list[Page] = []
    own = problem.algorithm.view(board)
    for page in _after_preparing(own) if problem.before and board.detail == "round" else own:
        yield from held
        held = [page]
    clustered = any(event.name == "clusters" for event in board.events)
    listings = [partial(membership, board)] if clustered else []
    profiles = profile_pages(board) if clustered else ()
    for page in itertools.chain(held, profiles, part_pages(record, problem.after)):
        yield page.but(listings=listings)


def _after_preparing(pages: Iterable[Page]) -> Iterator[Page]:
    """The prepared data have just been shown, so their own page only leads into the next."""
    for i, page in enumerate(pages):
        if i == 0:
            page = page.but(tables=[table for table in page.tables if table.key != "data"])
        yield page.but(continues=True) if i == 1 else page


def part_pages(record: Record, parts: Sequence[Part]) -> Iterator[Page]:
    for part in parts:
        yield from part.view(Board(record, part))


def remark_said(say: Voice, remark: Remark) -> str:
    facts = {
        name: say.listing(fact) if isinstance(fact, list | tuple) else fact
        for name, fact in remark.facts.items()
    }
    return say(remark.key, **facts)


def caption_of(board: Board) -> str:
    """K-Means, k = 2. An option is worded by caption.<name>, and a choice by word.<choice>."""
    say, parts = board.say, [board.say("title")]
    algorithm = board.record.problem.algorithm
    unusual = algorithm.metrics and board.options["metric"] != algorithm.metrics[0]
    names = [*algorithm.caption, "metric"] if unusual else algorithm.caption
    for name in dict.fromkeys(names):
        value = board.options[name]
        if value is None:
            value = board.arguments.get(name)  # a default that is worked out from the data
        if isinstance(value, float):
            value = board.num.option(value)
        elif isinstance(value, list):
            value = "…".join(map(str, value))
        elif isinstance(value, str):
            value = say.find(f"word.{value}") or say.find(f"metrics.name.{value}") or value
        if value is not None:
            parts.append(option_wording(say, name, value))
    return say("join.clauses").join(parts)


def option_wording(say: Voice, name: str, value: object) -> str:
    wording = say.find(f"caption.{name}") or "{name} = {value}"
    return wording.format(name=name, value=value)
