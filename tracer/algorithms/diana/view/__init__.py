"""The walkthrough of DIANA."""

from collections.abc import Iterator
from functools import partial

from tracer.algorithms.diana.view.division import Division
from tracer.algorithms.diana.view.splitting import split_pages, split_sentence
from tracer.pages import Page
from tracer.views.board import Board
from tracer.views.common import data_page, pairwise_pages, result_page
from tracer.views.families.hierarchy import brief_page, join_columns
from tracer.views.tabulate import Column, Columns

_FIRST_SPLITS = 15


def pages(board: Board) -> Iterator[Page]:
    run, say = Division(board), board.say
    yield data_page(board, say("goal")).but(note=say(f"convention.{board.options['rule']}"))
    if board.worked:
        yield from pairwise_pages(board)
        yield from split_pages(run)
    else:
        yield from _brief_pages(run, _FIRST_SPLITS if board.detail == "round" else len(run.splits))
    yield _cut_page(run)


def _brief_pages(run: Division, count: int) -> Iterator[Page]:
    board, steps = run.board, range(len(run.splits))[:count]
    parts = join_columns(board, run.splits, "splinter", "old")
    diameter = Column("diameter", lambda step: run.splits[step].height)
    table = Columns(board, "splits", steps, *parts, diameter)
    left_out = len(run.splits) - len(steps)
    for step in steps:
        note = board.say("skipped", n=left_out) if left_out and step == steps[-1] else ""
        story, plots = partial(split_sentence, run), partial(run.plots, step + 1, lit=True)
        page = brief_page(table, step, run.splits[step], story)
        yield run.rising.for_slides(page.but(plots=plots, stage="split", note=note))


def _cut_page(run: Division) -> Page:
    board, say = run.board, run.board.say
    if not board.options["k"]:
        return result_page(board, say("cut.none"), run.rising.cut_plots(None))
    story = say("cut.k", n=run.made) if run.made else say("cut.one")
    return result_page(board, story, run.rising.cut_plots(run.rising.level))
