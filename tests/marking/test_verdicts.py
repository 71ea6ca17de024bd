"""What is right, what is carried and what is wrong, and why."""

import numpy as np
import pytest

import tracer
from tests.marking import students
from tests.marking.students import with_status
from tracer.core.events import Role

# Han, Kamber and Pei, Data Mining, exercise 10.2.
HAN = "A1(2,10) A2(2,5) A3(8,4) B1(5,8) B2(7,5) B3(6,4) C1(1,2) C2(4,9)"
ROOT_TEN = "distance/round=1/point=P3/center=1"
P1_P6 = tracer.run("p1-p6")


def verdict(trace, id, given):
    return next(cell for cell in trace.check({id: given}).cells if cell.id == id)


@pytest.mark.parametrize(
    "given",
    ["3.16", "3,16", "3.2", "3.1623", "√10", "sqrt(10)", "３．１６", "根号10", "√10≈3.16", 10**0.5],
)
def test_a_number_is_right_at_the_digits_written(given):
    assert verdict(P1_P6, ROOT_TEN, given).status == "correct"


@pytest.mark.parametrize("given", ["3", "3.17", "3.20", "3.160", "√11", "16/5"])
def test_a_number_is_wrong_otherwise(given):
    assert verdict(P1_P6, ROOT_TEN, given).status == "wrong"


def test_one_digit_will_do_only_if_it_is_exact_or_a_spreadsheet_cut_the_zero():
    near_four = "distance/round=2/point=P6/center=2"
    statuses = [verdict(P1_P6, near_four, given).status for given in ("4", "4.0", 4.0)]
    assert statuses == ["wrong", "correct", "correct"]
    assert verdict(P1_P6, "distance/round=2/point=P4/center=2", "3").status == "correct"


def test_digits_demands_that_many_decimals():
    strict = P1_P6.with_options(digits=3)
    assert verdict(strict, ROOT_TEN, "3.162").status == "correct"
    assert "3 decimals" in verdict(strict, ROOT_TEN, "3.16").remark


@pytest.mark.parametrize(
    "given", ["(6.2, 5.6)", "（6.2，5.6）", "(6,2; 5,6)", "6.2 5.6", "(31/5,28/5)"]
)
def test_coordinates_in_any_hand(given):
    assert verdict(P1_P6, "center/round=1/center=2", given).status == "correct"


def test_an_sse_summed_from_rounded_distances_is_right():
    assert f"{2 * (1.67**2 + 1.05**2 + 1.67**2):.2f}" == "13.36"
    assert P1_P6.check("round 2 sse 13.36").passed
    assert not P1_P6.check("round 2 sse 13.38").passed


def test_the_k_medians_slide_is_all_right():
    first = {1: "4 9", 2: "2 7", 4: "2 5", 5: "4 7", 7: "3 4", 8: "5 4", 9: "5 6", 10: "6 7"}
    second = ["4 9", "2 7", "2 5", "0 5", "2 7", "5 2", "1 4", "5 2", "3 4", "4 5"]
    rows = [(1, *row) for row in first.items()] + [(2, *row) for row in enumerate(second, 1)]
    text = "; ".join(f"round {t} distance point {point} {pair}" for t, point, pair in rows)
    text += "; round 1 centres (4,5) (6,2); round 2 clusters {1,2,3,4,5,7,9,10} {6,8}"
    assert tracer.run("ten-points").check(text).counts["correct"] == 36 + 2 + 10


def test_what_follows_from_a_slip_is_carried_and_not_correct():
    marks = P1_P6.check("round 1 distance P3 1.16 2.24; round 1 centres (1.5, 0.5) (7, 6.75)")
    assert with_status(marks, "wrong") == [ROOT_TEN]
    assert marks.counts == {"correct": 1, "carried": 2, "wrong": 1, "blank": 0}


def test_a_slip_of_the_pen_that_was_not_carried_costs_one_cell():
    trace = tracer.run("supermarkets")
    marks = trace.check(students.work(trace.problem) | {"merge/step=1": "{A} {E}"})
    assert with_status(marks, "wrong") == ["merge/step=1"]
    assert marks.counts["correct"] == len(marks.cells) - 1


def test_an_illegal_answer_is_wrong_and_the_right_one_goes_on():
    marks = P1_P6.check(students.work(P1_P6.problem) | {"assign/round=1/point=P3": 7})
    assert [cell.remark[:24] for cell in marks.mistakes] == ["it is not a possible ans"]
    assert marks.counts["correct"] == len(marks.cells) - 1


def test_cells_after_a_slip_that_would_end_the_run_get_verdicts():
    key = students.work(P1_P6.problem)
    marks = P1_P6.check(key | {f"assign/round=2/point=P{i}": 2 for i in (2, 3)})
    assert {cell.id for cell in marks.cells} == set(key)
    assert marks.counts["wrong"] == 2


def test_the_report_says_whether_the_clusters_changed():
    trace = tracer.run("supermarkets")
    harmless, harmful = (trace.check(f"distance C A {d}").as_json()["first"] for d in (19, 1.5))
    assert (harmless["changed_clusters"], harmful["changed_clusters"]) == (False, True)


@pytest.mark.parametrize(
    ("example", "text", "cause"),
    [
        ("p1-p6", "round 1 distance P4 16", "Manhattan"),
        ("p1-p6", "round 1 distance P4 128", "root was not taken"),
        ("p1-p6", "round 2 distance P4 centre 2 9.22", "last round's centre"),
        ("p1-p6", "round 1 distance P4 centre 1 13.45", "neighbouring row"),
        ("p1-p6", "round 1 distance P4 centre 1 9.22", "neighbouring column"),
        ("p1-p6", {"distance/round=1/point=P3/center=2": "2.23"}, "cut off"),
        ("p1-p6", "round 1 distance P3 centre 1 3.61", "digits were swapped"),
        ("p1-p6", "round 1 centre B (5.17, 4.67)", "wrong number of members"),
        ("p1-p6", "round 1 centre B (7.5, 6.5)", "member was left out"),
        ("p1-p6", "final clusters {P1} {P2,P3,P4,P5,P6}", "stopped too early"),
        ("ten-points", "round 1 centre 1 (4.63, 5.63)", "mean was taken"),
        ("ten-points", "round 1 centre 1 (4, 6)", "without sorting"),
        ("supermarkets", "step 1 linkage {D,E} C 12.81", "complete linkage"),
        ("supermarkets", "step 3 height 11.01", "average linkage"),
        ("dbscan-ten", "neighbours B {A, C, D}", "own neighbourhood"),
        ("p1-p6", "round 1 distance P4 centre 1 128.4", None),
    ],
)
def test_a_cause_is_named_when_it_reproduces_the_value(example, text, cause):
    (mistake,) = tracer.check(example, answers=text).mistakes
    assert cause in mistake.cause if cause else mistake.cause is None


def test_of_several_causes_the_one_that_explains_most_is_named():
    trace = tracer.kmeans("A(0,0) B(9,9) C(1,1) D(3,4)", init="A,B")
    both = "round 1 distance C centre 1 2"  # the square, and the Manhattan distance too
    for other, cause in (("7", "Manhattan"), ("25", "root")):
        marks = trace.check(f"{both}; round 1 distance D centre 1 {other}", strict=True)
        assert [cause in cell.cause for cell in marks.mistakes] == [True, True]


def test_rounding_never_decides_against_the_exact_value_nor_makes_a_student_wrong():
    trace = tracer.dbscan("A(0,0) B(1,2) C(9,9)", eps="√5", min_pts=2)
    assert trace.check("distance A B 2.24; neighbours A {A,B}; clusters {A,B}").passed
    assert "on the rim" in trace.check("distance A B 2.24; neighbours A {A}").mistakes[0].cause
    rounder = trace.with_options(eps=2.2).check("distance A B 2.2; neighbours A {A,B}")
    assert rounder.passed
    assert "exact values give {A}" in rounder.notes[0]


def test_a_known_mistake_may_be_carried_unrounded():
    trace = tracer.kmeans("A(5,5) B(7,6) C(2,8) F(7,5)", init="B,A")
    # 14/3 and 11/3: two members, divided by three. From (4.67, 3.67), C would be 5.087 away.
    marks = trace.check("round 1 centre 1 (4.67, 3.67); round 2 distance C centre 1 5.088")
    assert [cell.status for cell in marks.cells] == ["wrong", "carried"]


def test_a_visit_left_blank_was_not_to_a_point_visited_later():
    trace = tracer.dbscan("A(0) B(9) C(20) D(30) E(40) F(50)", eps=1, min_pts=2)
    assert trace.check({"pick/pick=3": "E", "pick/pick=5": "A", "pick/pick=6": "B"}).passed


def test_a_cell_keeps_the_id_under_which_it_was_given():
    id = "linkage/step=2/cluster=E+D/other=B+A"
    assert verdict(tracer.run("supermarkets"), id, "26.91").status == "correct"


@pytest.mark.parametrize(
    ("example", "id", "given", "status"),
    [
        ("elbow-nine", "silhouette/k=1", "undefined", "correct"),
        ("elbow-nine", "silhouette/k=1", "0.5", "wrong"),
        ("optics-nine", "reachability/step=9/point=A", "7.5", "wrong"),
        ("supermarkets", "linkage/step=2/cluster=C/other=D+E", "9.22", "correct"),
        ("supermarkets", "linkage/step=2/cluster=C/other=D+E", "9.99", "wrong"),
    ],
)
def test_a_cell_that_the_run_does_not_need_gets_a_verdict(example, id, given, status):
    assert verdict(tracer.run(example), id, given).status == status


@pytest.mark.parametrize(
    ("example", "text", "cells"),
    [
        ("p1-p6", "final centres are (4/3,1) and (9,25/3).", 2),
        ("p1-p6", "first round centres (0,0) (6.2,5.6); round two means (1.33,1) (9,8.33)", 4),
        ("p1-p6", "round 1:\ncentres (0,0) (6.2,5.6)\nround 2:\ncentres (1.33,1) (9,8.33)", 4),
        ("p1-p6", "SSE 13.33, clusters {P1,P2,P3} {P4,P5,P6}", 2),
        ("p1-p6", "{P1,P2,P3} {P4,P5,P6}", 1),
        ("p1-p6", "round 1 distances P3 3.16 2.24; P4 11.3 9.22", 4),
        ("p1-p6", "round 1 distance from P3 to A 3.16; round 1 distance P3 centre B 2.24", 2),
        (
            "p1-p6",
            "第一轮：中心（0，0）和（6.2，5.6）；最终结果：｛P1，P2，P3｝、｛P4，P5，P6｝。",
            3,
        ),
        ("p1-p6", "第一类{P1,P2,P3}，第二类{P4,P5,P6}；误差平方和 13.33", 2),
        ("p1-p6", "第1轮 P3 距离 3.16 2.24", 2),
        ("supermarkets", "d(A,B)=8.06; distance DE 3.61; step 1 distance DE A 26.91", 3),
        ("dbscan-ten", "core: B,C,D,E,G,H,I; border: A,F, outliers J", 3),
        ("dbscan-ten", "N(B) = {A,B,C,D}; A的邻域 {A,B}", 2),
        ("ten-points", "clusters 1 1 1 1 1 2 1 2 1 1", 1),
        ("score-seven", "silhouette 0.43", 1),
    ],
)
def test_answers_are_read_as_people_type_them(example, text, cells):
    assert [cell.status for cell in tracer.check(example, answers=text).cells] == [
        "correct"
    ] * cells


def test_a_heading_that_is_not_understood_is_no_wrong_number():
    marks = P1_P6.check("round 1 distance P3 P4 3.16")
    assert marks.unsettled
    assert "P3 P4" in marks.notes[0]


@pytest.mark.parametrize(
    ("example", "other", "option"),
    [
        ("p1-p6", {"metric": "manhattan"}, "--metric manhattan"),
        ("supermarkets", {"linkage": "average"}, "--linkage average"),
        ("dbscan-ten", {"core": "more-than"}, "--core more-than"),
    ],
)
def test_a_sheet_that_is_right_under_another_convention_is_told_so(example, other, option):
    sheet = students.work(tracer.run(example, **other).problem, digits=2)
    assert tracer.check(example, answers=sheet).convention == option
    assert tracer.check(example, answers=sheet | {"clusters": "{}"}).convention is None


def test_a_tie_is_followed_though_only_the_end_is_given():
    trace = tracer.kmeans("A(0) B(2) C(4)", init="A,C")
    assert trace.check("centres (0) (3); clusters {C,B} {A}").passed
    assert not trace.check("clusters {A,C} {B}").passed


def test_a_border_point_may_go_to_either_cluster_unless_the_order_is_given():
    points = "A(0) B(1) C(2) D(3.5) E(5) F(6) G(7) H(1.5) I(5.5)"
    trace = tracer.dbscan(points, eps=1.5, min_pts=4)
    assert trace.check(clusters=["ABCH", "DEFGI"]).passed
    assert not trace.with_options(order="C").check(clusters=["ABCH", "DEFGI"]).passed


def test_an_open_start_is_read_from_the_answers_or_asked_for():
    theirs = students.work(tracer.kmeans(HAN, init="A1,B1,C1").problem, digits=2)
    trace = tracer.kmeans(HAN, k=3)
    marks = trace.check(theirs | {"cost/round=2": "1.5"})
    assert with_status(marks, "wrong") == ["cost/round=2"]
    assert "(2, 10) (5, 8) (1, 2)" in marks.notes[0]
    assert trace.check("start A1 B1 C1; round 1 centres (2,10) (6,6) (1.5,3.5)").passed
    with pytest.raises(tracer.InputError, match="--init"):
        tracer.kmeans("A(0) B(1) C(8) D(9)", k=2).check("clusters {A,D} {B,C}")


@pytest.mark.parametrize(
    "text",
    [
        "round 1 centres (2,10) (6,6) (1.5,3.5); clusters {A1,B1,C2} {A3,B2,B3} {A2,C1}",
        "after round 1: centroids (6,6),(2,10),(3/2,7/2), "
        "final clusters 1: C1 A2; 2: A1 B1 C2; 3: A3 B2 B3",
        "第一轮后的中心：（２，１０）（６，６）（1.5，3.5）；簇 {A1、B1、C2} {A3、B2、B3} {A2、C1}",
    ],
)
def test_typed_answers_check_just_those(text):
    marks = tracer.kmeans(HAN, init="A1,B1,C1").check(text)
    assert marks.counts == {"correct": 4, "carried": 0, "wrong": 0, "blank": 0}


def test_python_values_name_clusters_and_centres_in_any_order():
    assert P1_P6.check(centers=np.array([(9, 8.33), (1.33, 1)]), clusters=[1, 1, 1, 0, 0, 0])
    assert P1_P6.check(clusters=[{"P4", "P5", "P6"}, ("P1", "P2", "P3")], cost=13.3)
    assert not P1_P6.check(centers=[(9, 8.33), (1.5, 1)])


@pytest.mark.parametrize(
    "answers",
    ["hello 3", "centres", "centres (1,1) (2,2) (3,3)", "distance 3", "gone.xlsx", "[" * 9999],
)
def test_answers_that_name_nothing_are_refused(cli, answers):
    status, out, error = cli("check", "p1-p6", "--answers", answers)
    assert (status, out, error.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("example", ["p1-p6", "supermarkets", "dbscan-ten"])
def test_any_typed_text_is_marked_or_refused(example):
    words = "round step 1 2 99 centres clusters distance merge height linkage core noise pick start"
    words += " A B P1 P2 ( ) { } (1,2) {A,B} {P1} ; ; , : = - 3.5 √ 第1轮 簇 point to final … ²"
    trace, rng, marked = tracer.run(example), np.random.default_rng(0), 0
    for _ in range(50):
        try:
            marked += bool(
                str(trace.check(" ".join(rng.choice(words.split(), rng.integers(2, 7)))))
            )
        except tracer.InputError as refusal:
            assert refusal.message("zh")
    assert marked


RANDOM = {
    "kmeans": [{"k": 2, "init": "first"}, {"k": 3}, {"k": 2, "update": "each-point"}],
    "kmedians": [{"k": 2, "metric": "euclidean"}],
    "agnes": [{"k": 2, "linkage": name} for name in ("single", "average", "centroid", "ward")],
    "dbscan": [{"eps": eps, "min_pts": 3} for eps in ("√5", "√8", "√10")],
}


@pytest.mark.parametrize("name", RANDOM)
def test_students_who_only_round_are_never_wrong_on_random_problems(name):
    for seed in range(60):
        rng, digits = np.random.default_rng(seed), seed % 4 + 1
        places = rng.permutation(64)[: rng.integers(5, 9)]
        options = RANDOM[name][rng.integers(len(RANDOM[name]))]
        trace = tracer.run(name, np.column_stack(divmod(places, 8)), **options)
        if seed // 4 % 2 and name != "dbscan":
            sheet = students.rounding(trace.problem, digits, rng, carries=True)
        else:  # rounds every figure, and lets the exact values decide
            events = trace.with_options(carry="rounded", digits=digits).record.events
            asked = (e for e in events if e.role in students.ASKED)
            sheet = {
                id: value
                for event in asked
                for id, value in students.written(
                    event, event.value, trace.problem.data, digits
                ).items()
                if event.role == Role.FREE or rng.random() < 0.6
            }
        counts = trace.check(sheet).counts
        assert counts["wrong"] == counts["carried"] == 0, seed


def test_a_cluster_emptied_point_by_point_keeps_its_latest_centre():
    points = "P0(0.9) P1(0.3) P2(0.3) P3(0) P4(0.3) P5(0) P6(0) P7(0)"
    trace = tracer.kmeans(points, groups="P0,P2,P3,P6;P5;P1,P4,P7", update="each-point")
    assert trace.check("round 1 centre 3 (0)").passed
