"""Pages as questions. A question starts empty and takes only what is known to be safe, so a view
need do nothing for it but give its cells their ids, and name what a page `decides`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tracer.core.events import Shape
from tracer.pages import Cell, Page, Table
from tracer.pages.question import Question
from tracer.trace.run import Record
from tracer.views.asking.answers import Answers
from tracer.views.asking.figure import bare_plots, with_centers
from tracer.views.asking.tables import (
    UNKNOWN,
    Shown,
    asked_rows,
    ids_in,
    with_cluster_names,
    without_restated,
)

MOST_ASKED = 30  # at once
_Setting = tuple[str, Sequence[Table], Sequence[Table]]  # a heading, tables, and given tables


def questions(
    record: Record, pages: Sequence[Page], most: int = MOST_ASKED
) -> Iterator[list[Question]]:
    """For each page in turn, what to ask before it. Pages of whole rounds leave out too much."""
    answers = Answers(record)
    if not answers.board.worked:
        yield from ([] for _ in pages)
        return
    shown = Shown(answers.cells, filter(answers.to_itself, answers.cells))
    for page in pages:
        yield list(_questions(page, answers, shown, most))
        shown.add(page)


def _questions(page: Page, answers: Answers, shown: Shown, most: int) -> Iterator[Question]:
    """In the run's order: the cells, and each decision by itself, since the next may tell it."""

    def fresh(ids: Sequence[str]) -> list[str]:
        return [id for id in dict.fromkeys(ids) if id not in shown.ids and answers.ask(id)]

    decisions = [list(ids) for _, ids in groupby(fresh(page.decides), answers.event)]
    cells = [id for id in fresh(ids_in(page.tables)) if id not in page.decides]
    cells.sort(key=answers.order)
    for ids in sorted(filter(None, [*decisions, cells]), key=lambda ids: answers.order(ids[0])):
        if len(ids) <= most:
            setting = _in_cells if ids is cells else _apart
            yield _question(page, ids, *setting(page, ids, answers, shown), answers, shown)
        if ids is cells:
            shown.add_tables(page)


def _in_cells(page: Page, ids: Sequence[str], answers: Answers, shown: Shown) -> _Setting:
    tables = list(shown.masked(page.tables, ids))
    shapes = {answers.event(id).shape for id in ids}
    if Shape.CLUSTER in shapes:
        tables = [with_cluster_names(table, answers.board.group) for table in tables]
    if Shape.FLAG not in shapes:
        return answers.own_title(ids[0]) or page.heading, tables, shown.given(page.tables)
    # A yes or no steers the run, so even the page's heading and other rows may follow from it.
    return answers.title(ids[0]), [asked_rows(table) for table in tables], shown.given(())


def _apart(page: Page, ids: Sequence[str], answers: Answers, shown: Shown) -> _Setting:
    """Decisions have a table of their own, above the latest one."""
    head = [Cell(answers.say("item")), Cell(answers.say("answer"))]
    rows = [[Cell(answers.row_heading(id)), replace(UNKNOWN, id=id)] for id in ids]
    given = shown.given(())
    return answers.title(ids[0]), [Table("asked", head, rows), *given[:1]], given[1:]


def _question(
    page: Page,
    ids: Sequence[str],
    heading: str,
    tables: Sequence[Table],
    given: Sequence[Table],
    answers: Answers,
    shown: Shown,
) -> Question:
    asks = {id: ask for id in ids if (ask := answers.ask(id))}
    about, events = answers.about(ids), [*map(answers.event, ids)]
    seen = with_centers(shown.plot, page, events)
    return Question(
        heading,
        answers.instruction(asks, about),
        answers.note(ids),
        tables,
        bare_plots(seen, about, answers.data.n, events, answers.groups(events)),
        without_restated(given, tables, asks, {*answers.data.names, *answers.data.columns}),
        about,
        asks,
        exact={id: answers.exact(id) for id in ids},
        rounded={id: answers.rounded(id) for id in ids},
        squared={id: own for id in ids if (own := answers.squared(id))},
        compared=any(map(answers.only_compared, events)),
    )
