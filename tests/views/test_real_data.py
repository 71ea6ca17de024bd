"""Pages say what is so, on tables like those that lecturers bring."""

import numpy as np
import pytest
from matplotlib.text import Text

import tracer
from tracer.core import parsing
from tracer.core.names import shortened
from tracer.core.numerals import Numerals
from tracer.pages import plain
from tracer.pages.prose import without_flags

PAIRS = {"A": (0, 0), "B": (1, 0), "C": (4, 0), "D": (5, 0)}


def mark(page, key):
    return next(mark for plot in page.plots for mark in plot.marks if mark.key == key)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("None is dense: try a lower --density. So.", "None is dense. So."),
        ("It is 0.5. Give --k to cut it.", "It is 0.5."),
        ("Some add them (--power one), or not.", "Some add them, or not."),
        ("除以 n − 1；用 --deviation population 则除以 n。", "除以 n − 1。"),
        ("A--b stays -- whole.", "A--b stays -- whole."),
    ],
)
def test_advice_on_flags_is_dropped_and_the_rest_kept(text, shown):
    assert without_flags(text) == shown


def test_short_names_keep_what_tells_them_apart():
    names = [
        f"{side} valley number {i} primary school" for side in ("North", "South") for i in "123"
    ]
    short = shortened(names, lambda name: len(name) <= 9)
    assert len(set(short)) == 6
    assert all(len(name) <= 9 for name in short)


def test_numbers_are_written_as_at_the_board():
    num = Numerals()
    assert (num.operand(222857 / 155), num.operand(200 / 3)) == ("1437.7871", "200/3")
    assert (num.given(1e-7), num.factor(4.79e-10)) == ("1×10⁻⁷", "(4.79×10⁻¹⁰)")
    assert parsing.number(num.fixed(-4.79e-10)) == pytest.approx(-4.79e-10, abs=0, rel=1e-9)


def test_dbscan_draws_as_core_the_point_that_it_calls_core():
    trace = tracer.run("dbscan", PAIRS, eps=1, min_pts=2, detail="cell")
    counted = [page for page in trace.pages if page.stage == "count"]
    assert len(counted) == 4
    assert all(page.about[0] not in mark(page, "points").hollow for page in counted)


def test_principal_components_of_many_columns_are_drawn_at_right_angles():
    x = np.random.default_rng(0).normal(size=(20, 5)).cumsum(axis=1)
    page = [page for page in tracer.run("pca", x).pages if page.stage == "eigen"][-1]
    (_, first), (_, second) = mark(page, "vectors").paths
    assert first @ second == pytest.approx(0, abs=1e-9)


def test_a_loss_is_written_with_places_in_the_series():
    pages = tracer.run("ordered", "9.3, 1.8, 1.9, 2.1", k=2).pages
    assert any(plain(line).startswith("L(4, 2)") for page in pages for line in page.formulas)


@pytest.mark.parametrize(("eps", "joined"), [("1,2", False), ("1,3", True)])
def test_a_sweep_says_that_clusters_join_only_if_they_do(eps, joined):
    pages = tracer.run("sweep", PAIRS, eps=eps, min_pts="2").pages
    assert ("join" in pages[1].narration) == joined
    assert ("ties" in pages[-1].narration) != joined


def test_clique_ends_with_the_clusters_of_the_subspaces():
    points = {"A": (0, 0), "B": (0, 5), "C": (0, 10), "D": (10, 2)}
    (table,) = tracer.run("clique", points, intervals=3, density=2).pages[-1].tables
    assert [[cell.text for cell in row] for row in table.rows] == [["x", "1", "3", "A, B, C"]]


def test_a_clustering_ends_with_its_means_in_the_datas_own_units():
    points = {"A": (1, 10, 1000), "B": (3, 20, 3000), "C": (9, 80, 9000), "D": (11, 90, 9400)}
    trace = tracer.run("agnes", points, k=2, standardize=True)
    (table,) = trace.pages[-1].tables
    means = [[cell.value for cell in row[1:]] for row in table.rows]
    assert means == [[2, 10, 6], [15, 85, 50], [2000, 9200, 5600]]
    assert np.abs(mark(trace.pages[-1], "means").xy[:, 1]).max() < 2  # z-scores, to share an axis
    assert trace.pages[trace.walkthrough.final].heading == "Result"


def test_the_means_of_two_columns_stand_beside_the_members():
    (table,) = tracer.run("agnes", PAIRS, k=2).pages[-1].tables
    assert [[cell.value for cell in row[-2:]] for row in table.rows] == [[0.5, 0], [4.5, 0]]


def test_starts_are_compared_by_rounds_and_cost():
    box = {"A": (0, 0), "B": (0, 1), "C": (4, 0), "D": (4, 1)}
    pages = tracer.compare(box, ["kmeans --init A,B", "kmeans --init A,C"]).pages
    page = next(page for page in pages if page.heading == "Rounds and costs")
    assert [[cell.value for cell in row[1:]] for row in page.tables[0].rows] == [[2, 16], [2, 1]]
    assert "that of (2)" in page.narration


def test_a_crowded_number_line_names_every_point():
    values = np.random.default_rng(0).lognormal(size=31)
    points = {f"Town{i:02}": (value,) for i, value in enumerate(values)}
    shown = {text.get_text() for text in tracer.run("kmeans", points, k=3).figure().findobj(Text)}
    assert shown >= points.keys()


def test_notices_name_an_example_s_columns_as_its_pages_do(cli):
    said = str(cli("run", "patients", "--lang", "zh", "-o", "a.md"))
    assert "发烧" in said
    assert "fever" not in said
