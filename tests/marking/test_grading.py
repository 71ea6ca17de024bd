"""Rubrics and scores, on worked examples."""

from dataclasses import replace
from itertools import combinations
from operator import ne

import pytest

import tracer
from tests.marking import students


def shares(marks):
    return {step.name: step.marks for step in marks.rubric if step.asked}


def test_working_that_is_not_asked_for_only_makes_up_marks():
    made = tracer.exercise("agnes", seed=1)
    key = students.work(made.run.problem)
    matrix = {id: value for id, value in key.items() if id.startswith("distance")}
    assert made.check(matrix).score == round(25 * 10 / 16, 1)
    required = tracer.exercise("agnes", seed=1, rubric="distance=32").check(matrix)
    assert required.score == 32 * 10 / 16


def test_a_habit_in_working_that_is_not_asked_for_is_paid_by_the_answers():
    made = tracer.exercise("agnes", seed=1)
    other = replace(made.run.problem, given={**made.run.problem.given, "metric": "manhattan"})
    shown = students.work(other)
    bare = {id: v for id, v in shown.items() if not id.startswith(("distance", "linkage"))}
    assert 80 <= made.check(bare).score <= made.check(shown).score <= 90


@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
@pytest.mark.parametrize("factor", [0.1, 5])
def test_a_slip_in_a_matrix_that_is_left_blank_is_one_slip(linkage, factor):
    made = tracer.exercise("agnes", seed=7, linkage=linkage)
    matrix = next(event for event in made.run.events if event.name == "distance")
    for index in matrix.indices():
        table = students.changed(matrix, index, round(factor * matrix.cell(index), 2))
        sheet = students.work(
            made.run.problem, lambda e, table=table: table if e.name == "distance" else e.value, 2
        )
        marks = made.check({id: v for id, v in sheet.items() if not id.startswith("distance")})
        assert len(marks.mistakes) <= 1, index
        assert marks.score >= 85


def test_slips_that_no_one_blank_cell_explains_stay_apart():
    made = tracer.exercise("agnes", seed=1)
    key = students.work(made.run.problem, digits=2)
    sheet = {id: v for id, v in key.items() if not id.startswith(("distance", "linkage"))}
    assert len(made.check(sheet | {"height/step=1": 0.37, "height/step=4": 41}).mistakes) == 2


def test_a_wrong_stop_is_a_slip_past_the_middle_and_before_it_is_giving_up():
    made = tracer.exercise("kmeans", seed=1)

    def stopping(id):
        sheet = students.work(made.run.problem, lambda event: event.id() == id or event.value)
        return made.check(sheet | {id: True}).score

    assert stopping("settled/round=2") == 90
    assert stopping("stop/round=1") < 50


def test_classmates_sweeps_differ_by_more_than_a_slip_or_two():
    made = tracer.exercise("sweep", seed=905, count=8)
    keys = [[*students.work(own.run.problem).values()] for own in made]
    assert min(sum(map(ne, a, b)) for a, b in combinations(keys, 2)) > 3


def test_the_last_merge_cannot_be_got_wrong_and_earns_nothing():
    made = tracer.exercise("agnes", seed=1)
    last = {"merge/step=4": students.work(made.run.problem)["merge/step=4"]}
    assert made.check(last).passed
    assert made.check(last).score == 0


def test_shares_that_name_every_step_are_proportions():
    made = tracer.exercise("hopkins", rubric={"w": 1, "u": 1, "hopkins": 2})
    assert shares(made.check({})) == {"w": 25, "u": 25, "hopkins": 50}


def test_tables_that_no_rubric_names_get_marks_too():
    for trace in (students.example("rock"), tracer.run("p1-p6", standardize=True)):
        marks = trace.check(students.work(trace.problem))
        assert marks.score == sum(shares(marks).values()) == 100
        assert all(shares(marks).values())
    assert "standardize" in shares(marks)
