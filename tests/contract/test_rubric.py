"""The table of scores, for every algorithm that has exercises."""

import json
from functools import cache

import numpy as np
import pytest

import tracer
from tests.marking import handins, students
from tracer import catalog
from tracer.core.events import Role
from tracer.marking.plan import Plan, survey
from tracer.marking.reading.answers import is_triangle
from tracer.marking.reporting.forms import blank_ids
from tracer.sheets import formats

pytestmark = pytest.mark.parametrize("name", catalog.having("recipe"))


@cache
def exercise(name, seed=1):
    made = tracer.exercise(name, seed=seed)
    return made, made.run.problem, students.work(made.run.problem, digits=2)


def test_all_that_is_asked_scores_100_by_the_marks_on_the_sheet(name):
    made, _, key = exercise(name)
    marks = made.check(key)
    asked = [step for step in marks.rubric if step.asked]
    tables = {table for step in asked for table in step.tables}
    only = {id: value for id, value in key.items() if id.split("/")[0] in tables}
    assert marks.score == made.check(only).score == sum(step.marks for step in asked) == 100
    printed = " ".join(made.as_sheet().lines)
    assert all(f"{step.title} ({step.marks})" in printed for step in asked)


def test_one_slip_in_any_kind_of_table_scores_85_to_99(name, tmp_path):
    made, problem, key = exercise(name)
    ids = np.random.default_rng(0).permutation(list(key)).tolist()
    scores = {}
    for id in {id.split("/")[0]: id for id in ids}.values():
        if sheet := handins.slipping(problem, id):
            formats.write(sheet, tmp_path / "mine.csv")
            scores[id] = made.check(tmp_path / "mine.csv").score
    assert scores
    assert {id: score for id, score in scores.items() if not 85 <= score <= 99} == {}


def test_a_wrong_stop_is_a_slip_past_the_middle_and_till_then_earns_the_work_done(name):
    made, problem, key = exercise(name)
    for id in (e.id() for e in made.run.events if e.role == Role.STOP and not e.value):
        sheet = students.work(problem, lambda event, id=id: event.id() == id or event.value)
        done = made.check({own: sheet[own] for own in sheet if "=" in own}).score
        least, most = (85, 99) if len(sheet) > len(key) / 2 else (done, 65)
        assert done <= least <= made.check(sheet | {id: True}).score <= most, id


def test_a_slip_in_both_halves_of_a_matrix_is_charged_once(name):
    made, problem, _ = exercise(name)
    for event in filter(is_triangle, handins.answers_of(problem)):
        index = next(i for i in event.indices() if i[0] != i[1])
        if sheet := students.slipping(problem, id := event.id(*index)):
            both = sheet | {event.id(*index[::-1]): sheet[id]}
            assert made.check(both).score == made.check(sheet).score


def test_a_slip_in_a_distance_that_is_not_shown_is_one_mistake(name):
    made, problem, key = exercise(name)
    hidden = [id for id in key if id.startswith("distance/")]
    for id in hidden[:10]:
        sheet = students.slipping(problem, id)
        marks = made.check({own: value for own, value in sheet.items() if own != id})
        assert len(marks.mistakes) <= 1, id


def test_one_habit_scores_65_or_more(name):
    made, problem, key = exercise(name)
    habits = [*handins.with_usual_mistakes(problem)]
    habits += handins.under_other_options(
        problem, metrics=("euclidean", "manhattan", "sqeuclidean")
    )
    scores = {habit: made.check(sheet).score for habit, sheet in habits if sheet != key}
    assert scores
    assert {habit: score for habit, score in scores.items() if score < 65} == {}


def test_half_scores_30_to_65_and_more_never_less(name):
    made, _, key = exercise(name)
    cells = list(key.items())
    scores = [made.check(dict(cells[: len(cells) * i // 6])).score for i in range(1, 7)]
    assert 30 <= scores[2] <= 65
    assert scores == sorted(scores)


def test_a_report_gives_its_score_and_says_unfinished_unless_it_is_100(name):
    made, _, key = exercise(name)
    cells = list(key.items())
    for part in (1, 3, 5, 6):
        marks = made.check(dict(cells[: -(-len(cells) * part // 6)]))
        assert ("unfinished" in str(marks).splitlines()[0]) == (marks.score < 100)
        assert f"Score: {marks.score:g} out of 100" in str(marks)


def test_half_of_the_sheet_from_the_top_scores_30_to_65(name):
    """A sheet's tables stand in another order than the run's."""
    made, problem, key = exercise(name)
    printed = dict.fromkeys(id.split("?")[0] for id in blank_ids(Plan(survey(problem), problem)))
    places = {id: next(i for i, own in enumerate(printed) if _heads(own, id)) for id in key}
    first = sorted(key, key=places.__getitem__)[: (len(key) + 1) // 2]
    assert 30 <= made.check({id: key[id] for id in first}).score <= 65


def _heads(printed, id):
    return id == printed or (printed.endswith("=") and id.startswith(printed))


def test_more_work_after_a_slip_never_scores_less(name):
    made, problem, key = exercise(name)
    cells = list(students.slipping(problem, next(iter(key))).items())
    scores = [made.check(dict(cells[: len(cells) * i // 4])).score for i in range(1, 5)]
    assert scores == sorted(scores)


def test_nonsense_and_a_classmates_answers_score_10_at_most(name):
    made, problem, _ = exercise(name)
    rng = np.random.default_rng(0)
    sheets = {
        "zeros": handins.junk(problem, lambda: 0),
        "ones": handins.junk(problem, lambda: 1),
        "random": handins.junk(problem, lambda: int(rng.integers(10)), rng),
        "a classmate's": exercise(name, 2)[2],
    }
    scores = {kind: made.check(sheet).score for kind, sheet in sheets.items()}
    assert {kind: score for kind, score in scores.items() if score > 10} == {}


def test_a_classmates_answers_did_not_stop_early(name):
    marks = exercise(name)[0].check(exercise(name, 2)[2])
    assert not [cell for cell in marks.mistakes if "stopped too early" in (cell.cause or "")]


def test_the_gradebook_gives_nothing_for_a_classmates_key_however_alike(name, tmp_path):
    """With seed 905, some of these problems have most of their answers in common."""
    alike = {"entropy": ("002", "026"), "hopkins": ("005", "031")}
    pair = tracer.exercise(
        name, seed=905, roster=alike.get(name, ("a", "b")), output=tmp_path / "week"
    )
    (tmp_path / "back").mkdir()
    for mine, theirs in (pair, pair[::-1]):
        key = students.work(theirs.run.problem, digits=2)
        (tmp_path / "back" / f"{mine.student.stem}.json").write_text(json.dumps(key))
    assert name not in alike or pair[0].check(students.work(pair[1].run.problem)).score > 10
    book = tracer.check(tmp_path / "week/problems", answers=tmp_path / "back")
    assert max(grade.score for grade in book.grades) <= 10
