"""Other ways to write the same work, on whole sheets."""

import numpy as np
import pytest

import tracer
from tests.marking import students
from tracer.core.events import Shape

P1_P6 = tracer.run("p1-p6")


def squaring(made, *tables):
    key = students.work(made.run.problem)
    return key | {id: float(v) ** 2 for id, v in key.items() if id.split("/")[0] in tables}


@pytest.mark.parametrize(
    ("name", "tables"),
    [("dbscan", ["distance"]), ("mst", ["distance"]), ("agnes", ["distance", "linkage"])],
)
def test_squares_are_right_where_they_are_only_compared(name, tables):
    made = tracer.exercise(name, seed=1)
    assert made.check(squaring(made, *tables)).score == 100
    assert made.check(squaring(made, *tables), strict=True).mistakes


def test_squares_compared_with_a_plain_eps_are_a_mistake():
    made = tracer.exercise("dbscan", seed=1)
    sheet = students.work(made.run.problem, lambda e: e.value**2 if e.numeric else e.value)
    assert "root" in made.check(sheet).mistakes[0].cause


def test_squared_heights_are_right_only_if_the_lecturer_accepts_them():
    made = tracer.exercise("agnes", seed=1)
    sheet = squaring(made, "distance", "linkage", "height")
    assert 65 <= made.check(sheet).score < 100
    assert made.check(sheet, accept="squared").score == 100


def test_a_cut_figure_may_have_lost_its_zero_to_a_spreadsheet(tmp_path):
    trace, path = tracer.dbscan("A(0,0) B(6,1) C(1,2)", eps=3, min_pts=2), tmp_path / "mine.csv"
    trace.sheet(path, filled=True)
    text = path.read_text("utf-8")
    for rounded, cut in (("6.08", "6"), ("2.24", "2.2"), ("5.10", "5")):
        assert rounded in text
        text = text.replace(rounded, cut)
    path.write_text(text, "utf-8")
    assert trace.check(path).score == 100
    assert trace.check(path, strict=True).mistakes


@pytest.mark.parametrize("names", [(2, 1), ("第二类", "第一类")])
def test_clusters_may_be_numbered_otherwise_than_their_centres(names):
    def swapped(sheet):
        return sheet | {id: names[int(v) - 1] for id, v in sheet.items() if id.startswith("assign")}

    assert P1_P6.check(swapped(students.work(P1_P6.problem))).score == 100
    slip = "center/round=1/center=2"
    marks = P1_P6.check(swapped(students.slipping(P1_P6.problem, slip)))
    assert students.with_status(marks, "wrong") == [slip]


def test_points_sent_to_the_farthest_centre_are_not_just_named_otherwise():
    def farthest(event):
        wrong = event.shape == Shape.CLUSTER and event.at["round"] < 4
        return 3 - np.asarray(event.value) if wrong else event.value

    marks = P1_P6.check(students.work(P1_P6.problem, farthest))
    assert "farthest" in marks.mistakes[0].cause
