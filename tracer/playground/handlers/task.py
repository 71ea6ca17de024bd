"""The problem as a student gets it: what to do, under which options, on which data."""

from tracer.marking.reporting import understanding
from tracer.marking.reporting.words import Words
from tracer.pages import Cell, Page, Table
from tracer.playground import drawing, grips, table
from tracer.playground.request import Json, Request
from tracer.playground.work.desk import desk_of
from tracer.sheets import worksheets
from tracer.views.board import MOST_ROWS, Board
from tracer.views.walkthrough import caption_of


def answer(request: Request) -> Json:
    desk = desk_of(request)
    words, caption = Words(desk.problem), caption_of(Board(desk.run))
    asked = desk.steps(desk.marks({})).questions if desk.problem.data.by_hand else []
    plots = asked[0].plots if asked else grips.bare_plots(table.Table(request["problem"]), request)
    tables = [
        Table(
            grid.title,
            [*map(Cell, grid.head)],
            [[Cell(box.text) for box in row] for row in grid.rows[:MOST_ROWS]],
            title=grid.title,
            left_out=len(grid.rows[MOST_ROWS:]),
        )
        for grid in worksheets.data_grids(words)
    ]
    page = Page(caption, tables=tables, plots=plots)
    return drawing.drawn_alone(page, request) | {
        "task": words.say.find(f"{desk.problem.algorithm.name}.task") or "",
        "options": worksheets.options_line(words),
        "fillable": bool(asked),
        "example": understanding.example(desk.marks({}).report, ()) if asked else "",
    }
