"""Loops written as learners write them, right and wrong."""

import re

import numpy as np
import pytest
from sklearn.cluster import DBSCAN, AgglomerativeClustering, KMeans
from sklearn.datasets import load_digits, load_iris

import tracer

IRIS = load_iris().data
DIGITS = load_digits().data[:600]
WHOLE = (IRIS * 10).round().astype(int)
START = [0, 60, 61]


def distances(x, c):
    return np.linalg.norm(x[:, None] - c, axis=2)


def nearest(x, c):
    return distances(x, c).argmin(axis=1)


def means(x, labels, c):
    return np.array([x[labels == j].mean(axis=0) for j in range(len(c))])


def loop(x, start=START, assign=nearest, move=means, rounds=40):
    """The start and the centres after each round; each round's labels. The last round confirms."""
    centers, labels = [x[start]], []
    while len(labels) < rounds and not (labels[1:] and (labels[-1] == labels[-2]).all()):
        labels.append(assign(x, centers[-1]))
        centers.append(move(x, labels[-1], centers[-1]))
    return centers, labels


def traced(x, start=START, **options):
    return tracer.kmeans(x, init=x[start], **options)


TRACE = traced(IRIS)
C, L = loop(IRIS)


@pytest.mark.parametrize(
    "centers", [None, C, C[1:], C[:-1], C[1:-1], C[:-2], C[-1], C + C[-1:] * 9]
)
@pytest.mark.parametrize(
    "labels",
    [
        L,
        L[:-1],
        L[1:],
        L[-1],
        [a + 1 for a in L],
        [L[0] * 0, *L],
        [L[0] * 0 - 1, *L],
        np.array(L, float),
    ],
)
def test_every_honest_record_passes(centers, labels):
    assert TRACE.check(centers=centers, labels=labels).passed


@pytest.mark.parametrize(
    "centers",
    [C, C[1:], C[:-2], np.array(C).tolist(), np.round(C, 3), loop(IRIS.astype("float32"))[0]],
)
def test_centres_alone_pass(centers):
    assert TRACE.check(centers=centers).passed


def test_the_start_may_be_listed_in_another_order():
    centers, labels = loop(IRIS, START[::-1])
    assert TRACE.check(centers=centers, labels=labels)
    assert TRACE.check(centers=centers[1:])
    assert TRACE.check(labels=labels)


def test_an_open_start_is_the_learners():
    trace = tracer.kmeans(IRIS, k=3)
    assert trace.check(centers=C, labels=L)
    assert trace.check(centers=C[1:], labels=L)
    assert trace.check(labels=L)
    assert not trace.check(centers=loop(IRIS, move=flat_means)[0])


def last_nearest(x, c):
    return len(c) - 1 - distances(x, c)[:, ::-1].argmin(axis=1)


@pytest.mark.parametrize("n", [12, 3000])
def test_ties_may_go_the_other_way(n):
    x = np.vstack([[(0, 0), (2, 0), (1, 0)], np.random.default_rng(1).integers(0, 7, (n, 2))]) * 1.0
    centers, labels = loop(x, [0, 1], last_nearest)
    assert (labels[0] != nearest(x, x[:2])).any()
    assert traced(x, [0, 1]).check(centers=centers)
    assert traced(x, [0, 1]).check(centers=centers, labels=labels)


def test_a_missing_root_changes_nothing_in_kmeans():
    centers, labels = loop(DIGITS, range(10), lambda x, c: (distances(x, c) ** 2).argmin(axis=1))
    assert traced(DIGITS, range(10)).check(centers=centers, labels=labels)


def flat_means(x, labels, c):
    return np.array([np.full(x.shape[1], x[labels == j].mean()) for j in range(len(c))])


def row_means(x, labels, c):
    return np.array([x[labels == j].mean(axis=1)[: x.shape[1]] for j in range(len(c))])


def into_integers(x, labels, c):
    return means(x, labels, c).astype(int)


def sums(x, labels, c):
    return means(x, labels, c) * np.bincount(labels)[:, None]


def mid_round(x, start=START):
    c, labels = x[start], np.full(len(x), -1)
    centers, rounds = [], []
    for _ in range(3):
        for i, point in enumerate(x):
            labels[i] = j = np.linalg.norm(c - point, axis=1).argmin()
            c[j] = x[labels == j].mean(axis=0)
        centers.append(c.copy())
        rounds.append(labels.copy())
    return centers, rounds


def never_cleared(x):
    members, centers, labels = [[], [], []], [x[START]], []
    for _ in range(4):
        labels.append(nearest(x, centers[-1]))
        for point, j in zip(x, labels[-1], strict=True):
            members[j].append(point)
        centers.append(np.array([np.mean(m, axis=0) for m in members]))
    return centers, labels


def kept_if_empty(x, labels, c):
    return np.array([x[labels == j].mean(0) if j in labels else c[j] for j in range(len(c))])


def assigned(rule):
    return loop(IRIS, assign=lambda x, c: rule(x[:, None] - c), move=kept_if_empty, rounds=4)


BUGS = [
    (WHOLE, loop(WHOLE, move=into_integers), 1, "array of integers"),
    (IRIS, loop(IRIS, move=flat_means, rounds=1), 1, "axis=0"),
    (IRIS, loop(IRIS, move=row_means, rounds=1), 1, "not axis=1"),
    (IRIS, loop(IRIS, move=sums, rounds=1), 1, "not divided"),
    (IRIS, loop(IRIS, move=lambda x, a, c: means(x[:-1], a[:-1], c)), 1, "last point"),
    (IRIS, mid_round(IRIS), 1, "mid-round"),
    (IRIS, never_cleared(IRIS), 2, "not cleared"),
    (IRIS, ([C[-1]] * 5, [L[-1]] * 5), None, "append a copy"),
    (IRIS, loop(IRIS, assign=lambda x, c: nearest(x, x[START])), 2, "last round's|where it was"),
    (IRIS, assigned(lambda gap: (gap**2).sum(axis=2).argmax(axis=1)), 1, "argmax"),
    (IRIS, assigned(lambda gap: (gap**2).sum(axis=1).argmin(axis=1)), 1, "wrong axis"),
    (IRIS, assigned(lambda gap: (gap.sum(axis=2) ** 2).argmin(axis=1)), 1, "before they were"),
    (IRIS, assigned(lambda gap: abs(gap).sum(axis=2).argmin(axis=1)), 1, "Manhattan"),
    (IRIS, loop(IRIS, rounds=1), 2, "too early"),
]


@pytest.mark.parametrize(("x", "log", "t", "words"), BUGS, ids=[bug[-1] for bug in BUGS])
def test_a_bug_is_found_in_its_round_and_named(x, log, t, words):
    centers, labels = log
    for marks in traced(x).check(centers=centers, labels=labels), traced(x).check(centers=centers):
        assert not marks.passed
        assert re.search(words, " ".join(str(marks).split()))
        assert t is None or marks.round == t
        assert len(str(marks).splitlines()) < 16


@pytest.mark.parametrize("t", [1, 2, 3])
def test_a_chance_error_is_found_and_gets_no_cause(t):
    centers = np.array(C)
    centers[t, 1, 2] += 0.01
    marks = TRACE.check(centers=centers, labels=L)
    assert (marks.round, marks.cause) == (t, None)


@pytest.mark.parametrize("seed", range(30))
def test_on_few_points_a_chance_match_never_displaces_the_bug(seed):
    x = np.random.default_rng(seed).uniform(0, 10, (12, 2)).round(1)
    for centers, labels, words in (
        (*mid_round(x, [0, 1]), "mid-round"),
        (*loop(x, [0, 1], lambda x, c: abs(x[:, None] - c).sum(2).argmin(1)), "Manhattan"),
    ):
        marks = traced(x, [0, 1]).check(centers=centers, labels=labels)
        assert marks.passed or words in marks.cause
        assert ("more than one cause" in str(marks)) == ("Or else" in (marks.cause or ""))


def test_a_bug_that_later_rounds_refute_is_not_named():
    def once(x, c):
        manhattan = abs(x[:, None] - c).sum(axis=2).argmin(axis=1)
        return manhattan if (c == x[START]).all() else nearest(x, c)

    centers, labels = loop(IRIS, assign=once)
    marks = TRACE.check(centers=centers, labels=labels)
    assert (marks.round, marks.cause) == (1, None)


D = [distances(IRIS, c) for c in C[:-1]]


@pytest.mark.parametrize("others", [{}, {"centers": C}, {"labels": L}, {"labels": L[-1]}])
@pytest.mark.parametrize(
    "tables", [D, D[1:], [d.T for d in D], np.round(D, 2), np.array(D, "float32")]
)
def test_honest_distances_pass(tables, others):
    marks = TRACE.check(distances=tables, **others)
    assert marks.passed
    assert "root" not in str(marks)


def test_distances_may_follow_another_order_or_an_open_start():
    assert TRACE.check(distances=[d[:, ::-1] for d in D])
    assert TRACE.check(distances=[d[:, ::-1] for d in D], centers=[c[::-1] for c in C])
    assert tracer.kmeans(IRIS, k=3).check(distances=D)


@pytest.mark.parametrize("keyword", ["distance", "distances"])
def test_squared_distances_pass_and_the_missing_root_is_named(keyword):
    marks = TRACE.check(centers=C, labels=L, **{keyword: np.square(D)})
    assert marks.passed
    assert "the root is missing" in marks.notes[0]


@pytest.mark.parametrize("others", [{}, {"centers": C}, {"centers": C, "labels": L}])
def test_a_wrong_distance_is_found_though_it_moves_no_point(others):
    tables = np.array(D)
    tables[1, 0, 2] += 0.5
    marks = TRACE.check(distances=tables, **others)
    assert (marks.round, marks.cause) == (2, None)
    assert "1 of 450 distances differs" in str(marks)
    assert [page.heading for page in marks.beside.pages if page.tables] == ["Round 2: the clusters"]


def test_distances_name_another_metric():
    centers, _ = assigned(lambda gap: abs(gap).sum(axis=2).argmin(axis=1))
    marks = TRACE.check(distances=[abs(IRIS[:, None] - c).sum(axis=2) for c in centers])
    assert marks.cause == "the Manhattan distance was used"


@pytest.mark.parametrize("word", ["distance", "assign"])
def test_a_known_word_without_its_round_is_told_a_form_that_works(word):
    six = tracer.example("p1-p6")
    value = next(event.value for event in six.record.events if event.name == word).tolist()
    with pytest.raises(tracer.InputError, match=f"round_1_{word}="):
        six.check(**{word: value})
    assert not six.check(**{f"round_1_{word}": value}).marked.mistakes


def fuzzy(power):
    path = [IRIS[START] + 0.05]
    for _ in range(60):
        u = distances(IRIS, path[-1]) ** -power
        w = (u / u.sum(axis=1, keepdims=True)) ** 2
        path.append(w.T @ IRIS / w.sum(axis=0)[:, None])
    return path


def test_a_missing_root_is_named_in_fuzzy_c_means():
    trace = tracer.fcm(IRIS, init=IRIS[START] + 0.05, m=2)
    assert trace.check(centers=fuzzy(2))
    assert "root is missing" in trace.check(centers=fuzzy(4)).cause
    assert trace.check(centers=fuzzy(2), distances=[distances(IRIS, c) for c in fuzzy(2)])
    assert not trace.check(centers=fuzzy(2)[:3])


def test_kmedians_and_kmedoids():
    centers, labels = loop(
        IRIS,
        assign=lambda x, c: abs(x[:, None] - c).sum(axis=2).argmin(axis=1),
        move=lambda x, a, c: np.array([np.median(x[a == j], axis=0) for j in range(3)]),
    )
    trace = tracer.kmedians(IRIS, init=IRIS[START])
    assert trace.check(centers=centers, labels=labels)
    assert trace.check(centers=centers)
    assert not trace.check(centers=C)
    x = np.array([[0.0], [1], [3], [10], [11], [14]])
    trace = tracer.kmedoids(x, init=["1", "2"], method="alternate")
    rounds = [[0, 1, 1, 1, 1, 1], [0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 1, 1]]
    assert trace.check(centers=[[0, 1], [0, 10], [1, 11]], labels=rounds)
    assert trace.check(centers=[[0, 1], [0, 3], [1, 11]]).round == 1


@pytest.mark.parametrize(
    "model",
    [DBSCAN(eps=0.55), AgglomerativeClustering(3), KMeans(3, init=IRIS[START], n_init=1)],
)
def test_final_labels_of_any_clustering(model):
    trace, labels = tracer.run(model, IRIS), model.fit_predict(IRIS)
    assert trace.check(labels=labels)
    assert trace.check(labels=labels + 1)
    labels[0] = labels[100]
    assert "1 of 150" in str(trace.check(labels=labels))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"centers": [C[0], C[1][:2]]}, r"centers\[1\] has 2 centres"),
        ({"centers": [C[0], C[1].T]}, r"centers\[1\] has shape \(4, 3\)"),
        ({"centers": [[[1, 2, 3, 4], [1, 2]]]}, r"centers\[0\] is not an array"),
        ({"labels": [L[0], L[1][1:]]}, r"labels\[1\] has shape \(149,\)"),
        ({"labels": [L[0] / 2]}, "whole number"),
        ({"labels": [L[0] * np.nan]}, "whole number"),
        ({"labels": []}, "150 points"),
        ({"distances": [D[0][1:]]}, r"distances\[0\] has shape \(149, 3\)"),
        ({"distances": [D[0], D[1][:, :2]]}, r"distances\[1\] has 2 centres"),
        ({"labels": iter(L)}, "list"),
    ],
)
def test_misshapen_input_gets_one_error(given, words):
    with pytest.raises(tracer.InputError, match=words):
        TRACE.check(**given)


def test_rounds_are_refused_where_there_are_none():
    with pytest.raises(tracer.InputError, match="final labels"):
        tracer.dbscan(IRIS, eps=0.5, min_pts=5).check(labels=L)
    with pytest.raises(tracer.InputError, match="leave distances out"):
        tracer.kmedoids(IRIS, k=3).check(distances=D)


def test_single_precision_on_many_points():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(30_000, 2)) + rng.integers(0, 3, (30_000, 1)) * [3, 1.5] + 50
    centers, labels = loop(x.astype("float32"), range(3))
    trace = traced(x, range(3))
    assert trace.check(labels=labels)
    assert trace.check(centers=centers)
    labels[1][:50] = (labels[1][:50] + 1) % 3
    assert trace.check(centers=centers, labels=labels).round == 2


def test_final_labels_may_rest_elsewhere_only_if_something_was_open():
    elsewhere = loop(IRIS, [0, 1, 2])[1][-1]
    x = np.array([[0.0], [1], [2], [3], [4]])
    assert traced(x, [0, 4]).check(labels=[0, 0, 1, 1, 1])
    assert not traced(x, [0, 4]).check(labels=[0, 1, 1, 1, 1])
    assert tracer.kmeans(IRIS, k=3).check(labels=elsewhere)
    assert not tracer.kmeans(IRIS, k=3).check(labels=L[0])
    assert "too early" in TRACE.check(labels=L[1]).cause
