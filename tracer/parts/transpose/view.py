"""Pages on turning the table round."""

from collections.abc import Iterator

from tracer.pages import Page
from tracer.views.board import Board
from tracer.views.tables import array_table, data_table


def pages(board: Board) -> Iterator[Page]:
    data, say = board.data, board.say
    before = array_table(board, "as-given", "", (data.columns, data.names), data.values.T)
    heading = say("heading")
    yield Page(heading, say("before", n=len(data.columns), columns=data.n), tables=[before.whole()])
    after = data_table(board, "transposed")
    narration = say("after", points=board.listed(range(data.n)))
    yield Page(say("turned"), narration, tables=[after])
