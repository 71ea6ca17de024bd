"""The last pages of a run whose true classes are known."""

from collections.abc import Iterator

from tracer.core.data import NOISE
from tracer.pages import Cell, Page
from tracer.views.board import Board
from tracer.views.contingency import both_plots, contingency_table, corner_note
from tracer.views.indices import recital, why_undefined

_ORDER = ("ari", "nmi", "purity", "rand", "jaccard", "fmi", "f")


def pages(board: Board) -> Iterator[Page]:
    """How any run with known classes ends."""
    say, scores, event = board.say, board.result["scores"], board.one("contingency")
    numbers = [int(str(key)) for key in event.axes[0].keys]
    table = contingency_table(board, lambda i: Cell(board.group(numbers[i]), cluster=numbers[i]))
    narration = say("tell", right=event.facts["purest"], n=board.data.n)
    if len(numbers) == 1:
        if board.record.problem.dataset.truth:
            return  # nobody asked, and an uncut tree is the better last page
        narration = say("undivided")
    note = say.together(
        say("score.noise.external") if NOISE in numbers else "",
        corner_note(board),
        why_undefined(say, board.result["undefined"].items()),
    )
    formulas = [recital(say, board.num, scores, _ORDER)]
    plots = both_plots(board, board.labels, board.group)
    heading = say("heading")
    if plots[1:]:  # beside the table, two plots would be too small
        yield Page(say("side_by_side"), say("compare"), plots=plots)
    yield Page(heading, narration, formulas=formulas, tables=[table], plots=plots[:1], note=note)
