"""Examples are shown in the reader's language, and are the same problems in all."""

import numpy as np
import pytest

import tracer

WORDED = [
    *("supermarkets", "documents", "education", "hamming", "height-weight", "patients"),
    *("entropy-fruit", "shops-forecast", "rock-baskets", "score-seven"),
]


@pytest.mark.parametrize("lang", ["zh", "zh-TW"])
@pytest.mark.parametrize("example", [*WORDED, "iris-dbscan"])
def test_the_run_that_is_shown_has_the_same_numbers(example, lang):
    trace = tracer.run(example, lang=lang)
    assert trace.result == tracer.run(example).result
    assert list(trace.shown.problem.dataset.columns) != list(trace.problem.dataset.columns)
    for shown, own in zip(trace.shown.events, trace.record.events, strict=True):
        assert shown.name == own.name
        if isinstance(own.value, float) or getattr(own.value, "dtype", "") == "float64":
            assert np.sort(shown.value, None) == pytest.approx(
                np.sort(own.value, None), nan_ok=True
            )


@pytest.mark.parametrize("column", ["environment", "购物环境"])
def test_a_column_is_named_in_either_language(column):
    text = str(tracer.run("supermarkets", lang="zh", columns=column, axes=column))
    assert "购物环境" in text
    assert "environment" not in text


@pytest.mark.parametrize("point", ["report", "报告"])
def test_a_point_is_named_in_either_language(point):
    story = tracer.run("kmeans", "documents", k=2, init=["note", point], lang="zh").explain(point)
    assert "报告" in story.answer


def test_a_users_table_is_not_translated():
    assert "身高" not in str(tracer.run("distance", "name,height,weight\na,1,2\nb,3,5", lang="zh"))


def test_a_comparison_is_translated():
    assert "不出" not in tracer.run("iris-pca", lang="zh", restarts=3).pages[-1].narration
    text = str(tracer.run("salaries").with_options(lang="zh"))
    assert "年薪" in text
    assert "salary" not in text


@pytest.mark.parametrize("example", WORDED)
def test_a_translated_sheet_is_marked_in_any_language(tmp_path, example):
    tracer.sheet(example, output=(sheet := tmp_path / "key.csv"), filled=True, lang="zh")
    english = {entry.id: entry.value for entry in tracer.example(example)}
    for marks in (tracer.check(answers=sheet), tracer.check(example, answers=sheet)):
        assert marks.passed
        assert {cell.id: cell.expected for cell in marks.cells}.items() <= english.items()


def test_a_key_that_only_holds_a_name_is_english_too(tmp_path):
    trace = tracer.clique("height-weight", intervals=2, density=1, lang="zh-TW")
    trace.sheet(sheet := tmp_path / "key.csv", filled=True)
    assert "count/dimensions=1/unit=height[1]" in [cell.id for cell in trace.check(sheet).cells]


def test_a_users_own_chinese_names_stay_in_ids(tmp_path):
    trace = tracer.distance({"苹果": (0, 0), "梨": (3, 4)}, lang="zh")
    trace.sheet(sheet := tmp_path / "key.csv", filled=True)
    assert all("苹果" in cell.id for cell in tracer.check(answers=sheet).cells)


def test_the_streets_and_the_chessboard_agree_with_their_metrics():
    streets = {mark.key: mark for mark in tracer.run("street-grid").pages[-1].plots[0].marks}
    assert np.abs(np.diff(streets["stairs"].paths[0], axis=0)).sum() == 10
    board = {mark.key: mark for mark in tracer.run("kings-moves").pages[-1].plots[0].marks}
    assert [np.abs(b - a).max() for a, b in board["king"].paths] == [1] * 5
