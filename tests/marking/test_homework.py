"""Answers in the student's own words, tables and conventions."""

import tomllib
from pathlib import Path

import openpyxl
import pytest

import tracer
from tests.marking import students

PROBLEMS = tomllib.loads(Path(__file__).with_name("homework.toml").read_text("utf-8"))["problem"]
P1_P6 = tracer.run("p1-p6")


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda p: p.get("example") or p["algorithm"])
def test_homework_passes_and_its_slips_do_not(problem, tmp_path):
    if "example" in problem:
        trace = tracer.run(problem["example"])
    else:
        (tmp_path / "data.csv").write_text(problem["data"], "utf-8")
        trace = tracer.run(problem["algorithm"], tmp_path / "data.csv", **problem["options"])
    for text, right, slip, *asked in problem["answers"]:
        assert trace.check(text).passed, text
        marks = trace.check(text.replace(right, slip, 1))
        assert marks.unsettled if asked else marks.mistakes, (text, slip)


@pytest.mark.parametrize(
    "text", ["the banana is (3, 4)", "wobbly SSE 99", "P3 is not in cluster 1 or 7.5"]
)
def test_what_is_not_understood_is_named_and_neither_passes_nor_fails(cli, text):
    status, out, _ = cli("check", "p1-p6", "--answers", f"clusters P1..P3; P4..P6. {text}")
    assert status == 2
    assert "0 wrong" in out
    assert "not understood" in out


def test_a_cell_that_cannot_be_read_is_asked_about():
    marks = P1_P6.check(students.work(P1_P6.problem) | {"cost/round=1": "__import__('os')"})
    assert not marks.passed
    assert not marks.mistakes
    assert "What did you mean?" in marks.notes[0]


def test_a_workbook_of_ones_own_is_read_either_way_round(tmp_path):
    rows = [["", "到m1的距离", "到m2的距离", "类别"], ["P3", 3.16, 2.24, 2], ["P4", 11.31, 9.22, 2]]
    for table in (rows, list(zip(*rows, strict=True))):
        book = openpyxl.Workbook()
        for row in (["My homework"], ["Iteration 1"], *table):
            book.active.append(row)
        book.save(tmp_path / "mine.xlsx")
        assert P1_P6.check(tmp_path / "mine.xlsx").counts["correct"] == 6


@pytest.mark.parametrize("names", [("第一类", "第二类"), ("red", "blue"), ("0", "1")])
def test_a_sheet_may_name_its_clusters(names):
    key = students.work(P1_P6.problem)
    sheet = key | {id: names[int(v) - 1] for id, v in key.items() if id.startswith("assign")}
    assert P1_P6.check(sheet).passed
    assert P1_P6.check(sheet | {"assign/round=2/point=P6": names[0]}).mistakes


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("squared", "round 1 distance P3 10 5"),
        ("truncated", "round 1 distance P3 3.16 2.23"),
        ("old-centers", "round 1 SSE 324"),
        ("last-round-uncounted", "2 iterations"),
    ],
)
def test_a_convention_is_right_unless_the_lecturer_is_strict(name, text):
    assert "convention" in P1_P6.check(text).notes[0]
    assert P1_P6.check(text, strict=True).mistakes
    assert P1_P6.check(text, strict=True, accept=name).passed


def test_a_convention_must_be_kept_to():
    assert len(P1_P6.check("round 1 distance P3 10 5; P4 11.31 9.22").mistakes) == 2


def test_a_lecturer_may_accept_another_metric(cli):
    line = ("check", "p1-p6", "--answers", "round 1 distance P4 16 13")
    assert [
        cli(*line, *more)[0] for more in ((), ("--accept", "manhattan"), ("--accept", "x"))
    ] == [1, 0, 2]


def test_the_headline_says_that_a_run_is_unfinished():
    first = "round 1: centres (0,0) (6.2,5.6), clusters {P1} {P2,P3,P4,P5,P6}"
    assert str(P1_P6.check(first)).startswith("The run is unfinished")
    assert str(P1_P6.check(first + "; round 2: centres (1.33,1) (9,8.33)")).startswith("All")


def test_one_misplaced_point_shows_no_wrong_rule():
    (mistake,) = P1_P6.check("round 1: P3 → cluster 1, P4 → cluster 2").mistakes
    assert mistake.cause is None


@pytest.mark.parametrize(
    "text",
    [
        "Round 1: P3 joins cluster 2 because 2.74 < 3.16",
        "The variance of cluster 1 is 2.22",  # no table of ours has it
        "Somehow P4 has a strange value of 3.16 in my notebook",
    ],
)
def test_what_may_have_been_misread_is_asked_about(text):
    marks = P1_P6.check(f"{text}\nround 2 distance P3 3.16 5.60")
    assert not marks.passed
    assert not marks.mistakes


@pytest.mark.parametrize(
    "text",
    [
        "After I worked it all out, the centres become (0, 0) and (6.2, 5.6).",
        "When we put each point with its nearest centre we get {P1} and {P2, P3, P4, P5, P6}.",
    ],
)
def test_what_is_right_of_an_early_round_is_unfinished_work(text):
    assert str(P1_P6.check(text)).startswith("The run is unfinished")


def test_a_statement_that_says_when_is_held_to_it():
    assert P1_P6.check("The final centres are (0, 0) and (6.2, 5.6).").mistakes


def test_a_statement_in_doubt_is_told_which_cell_it_may_give():
    marks = P1_P6.check("round 1 distance P3 3.16 2.24. The blurred SSE is 99")
    assert not marks.mistakes
    assert any("If it gives" in note and "SSE" in note for note in marks.notes)


def test_remarks_are_said_to_be_unmarked():
    marks = P1_P6.check("clusters P1..P3; P4..P6. I think that P3 looks lonely beside P4.")
    assert marks.passed
    assert any("Remarks" in note for note in marks.notes)


def test_work_after_a_slip_is_read_against_the_students_own_run():
    trace = tracer.agnes("A(0) B(1) C(5) D(11)", linkage="complete")
    marks = trace.check("merge B and C; d({B,C},A) = 5, d({B,C},D) = 10; merge A and {B,C} at 5")
    assert [cell.id for cell in marks.mistakes] == ["merge/step=1"]
    assert [cell.status for cell in marks.cells if "linkage" in cell.id] == ["carried"] * 2


def test_wards_heights_may_be_on_any_usual_scale():
    trace = tracer.agnes("A(1) B(3) C(8) D(12)", linkage="ward")
    assert trace.check("heights 2, 8, 64").passed
    assert trace.check("heights 2, 8, 64", strict=True).mistakes


def test_answers_may_follow_either_branch_of_a_tie_but_not_both():
    trace = tracer.optics({"A": (0, 0), "B": (2, 1), "C": (1, 2), "D": (7, 7)}, eps=9, min_pts=2)
    assert trace.check("final reachability: B 2.24, C 1.41").passed
    assert trace.check("final reachability: B 1.41, C 2.24").passed
    assert not trace.check("final reachability: B 1.41, C 1.41").passed


def test_a_fall_is_not_taken_for_the_value_that_fell():
    assert not P1_P6.check("final clusters P1..P3; P4..P6. Round 2: the SSE drops by 77").mistakes


@pytest.mark.parametrize(
    "table",
    [
        "Cluster,d(C2),d(C1),Point\n2,2.24,3.16,P3\n2,9.22,11.31,P4",
        "Point,d(C1),d(C2),Cluster\nP3,3.16,2.24,2.0\nP4,11.31,9.22,2.0",
    ],
)
def test_a_table_is_read_however_a_spreadsheet_has_left_it(table):
    marks = P1_P6.check(f"Iteration 1\n{table}")
    assert marks.passed
    assert marks.counts["correct"] == 6


@pytest.mark.parametrize("row", ["Total\t14.47\t11.46", "P5\t#DIV/0!\t11.31"])
def test_a_row_that_gives_no_cell_is_asked_about(row):
    table = "Iteration 1\nPoint\td(C1)\td(C2)\nP3\t3.16\t2.24\nP4\t11.31\t9.22\n"
    assert P1_P6.check(table + row).unsettled
