"""Tables declared by their columns."""

import pytest

import tracer
from tracer.pages import Cell
from tracer.views.board import Board
from tracer.views.tabulate import Column, Columns, across


@pytest.fixture(scope="module")
def board():
    return Board(tracer.run("kmeans", "A(0,0) B(3,4) C(6,8)", k=2, init="A,C").record)


def texts(table):
    return [[cell.text for cell in row] for row in table.rows]


def distances(board):
    heads = [Cell("to A"), Cell("to C")]
    return Columns(
        board,
        "distances",
        3,
        Column("point", board.data.names, given=True),
        *across(heads, board.one("distance", round=1), lambda i, j: f"d({i}, {j})"),
        Column(board.cluster_heading, board.one("assign", round=1)),
    )


def test_a_cell_takes_its_id_value_and_look_from_its_event(board):
    name, _, far, cluster = distances(board).whole().rows[0]
    assert (name.text, name.id) == ("A", "")
    assert (far.value, far.id, far.working()) == (
        10,
        "distance/round=1/point=A/center=2",
        "d(0, 1)",
    )
    assert (cluster.text, cluster.cluster, cluster.id) == ("1", 1, "assign/round=1/point=A")


def test_rows_not_yet_worked_show_only_what_is_given(board):
    table = distances(board).upto(0, muted=True)
    assert texts(table)[1:] == [["B", "", "", ""], ["C", "", "", ""]]
    assert [row[0].muted for row in table.rows] == [False, True, True]
    assert (table.focus, distances(board).upto(-1).focus) == (0, None)


def test_a_value_is_written_as_its_type_asks(board):
    values = ["word", 3, 2 / 3, True, [1.0, 2.0], None]
    table = Columns(board, "values", len(values), Column(Cell(), values)).whole()
    assert texts(table) == [["word"], ["3"], ["0.67"], ["yes"], ["(1, 2)"], [""]]


def test_a_long_table_is_cut_and_only_its_shown_cells_are_made(board):
    asked = []
    table = Columns(board, "long", 1000, Column(Cell(), lambda i: asked.append(i) or i))
    assert table.upto(1).left_out == 990
    assert table.upto(2).rows[0] is table.upto(1).rows[0]
    assert asked == [0, 1, 2]


@pytest.mark.parametrize(
    ("values", "written"),
    [
        ([0.0704, 0.431], ["0.07", "0.43"]),
        ([0.0704, 0.0431], ["0.070", "0.043"]),
        ([0.0052, 0.431], ["0.01", "0.43"]),
        ([0.0031, 0.431], ["0.0031", "0.43"]),
    ],
)
def test_a_small_value_takes_its_columns_decimals_unless_it_would_vanish(board, values, written):
    table = Columns(board, "small", 2, Column(Cell("d"), values))
    assert texts(table.whole()) == [[text] for text in written]
    assert texts(table.upto(0))[0] == written[:1]
