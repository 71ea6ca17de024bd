"""Sheets, marking and the quiz, for every algorithm in the catalog."""

import json

import numpy as np
import pytest

import tracer
from tests.marking import students
from tests.marking.students import example, with_status
from tracer import catalog
from tracer.locales import LANGUAGES

pytestmark = pytest.mark.parametrize("name", catalog.names())

NONSENSE = [
    *("", "?", "-", "abc", "0", "-1", "1", "2", "7", "1e49", "1e400", "-1e-320", "nan", "yes"),
    *("(0, 0)", "(1e49, -1e49)", "{}", "{{{{", "((((((", "1/0", "√-1", "=1+1", "\x00", "9" * 400),
    *(0, 0.0, 10**400, float("inf"), True, [], [[]], [1, [2]], {"a": 1}),
]


@pytest.mark.parametrize(
    ("suffix", "lang"), [("xlsx", "en"), ("csv", "zh"), ("md", "zh-TW"), ("json", "en")]
)
def test_the_filled_sheet_passes_whole(name, suffix, lang, tmp_path):
    trace, path = example(name, lang=lang), tmp_path / f"key.{suffix}"
    trace.sheet(path, filled=True)
    marks = trace.check(path)
    assert marks.passed
    cells = students.work(trace.problem)
    assert sorted(with_status(marks, "correct")) == sorted(cells)
    assert marks.counts["correct"] == len(marks.cells)
    assert not marks.notes


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_the_blank_sheet_answers_nothing(name, suffix, tmp_path):
    trace, path = example(name), tmp_path / f"blank.{suffix}"
    trace.sheet(path)
    marks = trace.check(path)
    assert not marks.passed
    assert marks.counts["blank"] == len(marks.cells) > 0


def test_a_saved_trace_is_a_right_answer(name):
    trace = example(name)
    assert trace.check({entry.id: entry.value for entry in trace}).passed


def test_one_slip_is_blamed_on_its_cell_alone(name):
    trace, tried = example(name), 0
    ids = list(students.work(trace.problem))
    # The first and the last cell of each kind, and a few between.
    kinds = [{id.split("/")[0]: id for id in order} for order in (ids, ids[::-1])]
    for id in dict.fromkeys([*kinds[0].values(), *kinds[1].values(), *ids[:: len(ids) // 3 + 1]]):
        if (sheet := students.slipping(trace.problem, id)) is not None:
            marks, tried = trace.check(sheet), tried + 1
            assert with_status(marks, "wrong") == [id]
            assert marks.counts["blank"] == 0
    assert tried


@pytest.mark.parametrize("digits", [1, 2, 3, 4])
def test_a_student_who_only_rounds_is_never_wrong(name, digits):
    trace, rng = example(name), np.random.default_rng(digits)
    digits = max(digits, trace.options["digits"] or 0)
    for carries in (True, False)[: 1 + digits % 2]:
        marks = trace.check(students.rounding(trace.problem, digits, rng, carries))
        assert marks.counts["wrong"] == marks.counts["carried"] == 0, marks.mistakes[:1]


def test_any_way_to_break_ties_and_make_choices_is_right(name):
    trace = example(name)
    for seed in range(3):
        marks = trace.check(students.choosing(trace.problem, np.random.default_rng(seed)))
        assert marks.counts["correct"] == len(marks.cells)


@pytest.mark.parametrize("seed", range(3))
def test_nonsense_gets_verdicts_and_a_report(name, seed):
    trace, rng = example(name, lang=LANGUAGES[seed]), np.random.default_rng(seed)
    key = students.work(trace.problem)
    pool = [*NONSENSE, *key.values()]
    sheet = {id: pool[rng.integers(len(pool))] if rng.random() < 0.5 else key[id] for id in key}
    try:
        marks = trace.check(sheet)
    except tracer.InputError as refusal:
        assert refusal.key.startswith("check.error.open")
    else:
        assert not marks.passed
        assert all(slip.place in str(marks) for slip in marks.mistakes[:1])
        assert marks.mistakes or marks.counts["blank"]  # what cannot be read is asked about
        json.dumps(marks.as_json(), allow_nan=False)


def test_the_quiz_shows_every_answer_that_is_skipped(name):
    said = []
    score = tracer.quiz(catalog.algorithm(name).example, ask=lambda _: "", tell=said.append)
    assert score.skipped == sum(score) == sum("The answer is" in line for line in said) > 0
