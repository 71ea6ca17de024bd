import itertools

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist
from sklearn.datasets import load_breast_cancer

import tracer
from tracer.core.errors import InputError


def by_definition(x, sample, k, c, alpha):
    """The merges, and each cluster's representatives."""
    clusters, merges = {(p,): x[[p]] for p in sample}, []
    while len(clusters) > k:
        pairs = itertools.combinations(clusters, 2)
        a, b = min(pairs, key=lambda pair: cdist(clusters[pair[0]], clusters[pair[1]]).min())
        merged = tuple(sorted(a + b))
        own = x[list(merged)]
        mean, picks = own.mean(axis=0), []
        for _ in range(min(c, len(own))):
            picks.append(own[cdist(own, picks or [mean]).min(axis=1).round(10).argmax()])
        del clusters[a], clusters[b]
        clusters[merged] = np.array([p + alpha * (mean - p) for p in picks])
        merges.append([str(p + 1) for p in merged])
    return merges, clusters


def test_hand_example():
    trace = tracer.run("cure-eight")
    assert trace.result["merges"] == [["A", "B"], ["C", "D"], ["E", "G"], ["A", "B", "C", "D"]]
    last = {e.at["point"]: e.value for e in trace if e.name == "shrunk" and e.at["step"] == 4}
    assert last == {"A": [1.5, 0.5], "D": [4.5, 1]}
    assert trace.result["clusters"] == [["A", "B", "C", "D"], ["E", "F", "G", "H"]]


@pytest.mark.parametrize("seed", range(8))
def test_agrees_with_the_definition(seed):
    x = np.random.default_rng(seed).normal(size=((30, 90)[seed % 2], 2))
    c = 1 + seed // 2
    trace = tracer.run("cure", x, k=3, representatives=c, alpha=0.4, sample=22, seed=seed)
    sample = [int(name) - 1 for name in next(e.value for e in trace if e.name == "sample")]
    merges, clusters = by_definition(x, sample, 3, c, 0.4)
    assert trace.result["merges"] == merges
    groups = {members: list(members) for members in clusters}
    for p in set(range(len(x))) - set(sample):
        groups[min(clusters, key=lambda own: cdist(x[[p]], clusters[own]).min())].append(p)
    expected = [[str(p + 1) for p in sorted(group)] for group in groups.values()]
    assert sorted(trace.result["clusters"]) == sorted(expected)


@pytest.mark.parametrize(("alpha", "method"), [(0, "single"), (1, "centroid")])
def test_its_extremes_are_single_and_centroid_linkage(alpha, method):
    x = np.random.default_rng(1).normal(size=(60, 3))
    trace = tracer.run("cure", x, k=1, representatives=60, alpha=alpha)
    assert [e.value for e in trace if e.name == "height"] == pytest.approx(linkage(x, method)[:, 2])


@pytest.mark.parametrize("size", [1, 9])
def test_a_sample_must_fit_between_k_and_the_points(size):
    with pytest.raises(InputError, match="--sample"):
        tracer.run("cure-eight", sample=size)


def test_a_tie_between_means_in_thirds_holds_a_billion_from_the_origin():
    x = [[2, 4, 0], [3, 3, 4], [4, 1, 3], [0, 0, 2], [3, 6, 6], [0, 3, 2], [4, 3, 3], [4, 3, 1]]
    merges = tracer.cure(np.array(x) + 1e9, k=5, representatives=1, alpha=1).result["merges"]
    assert merges == [["2", "7"], ["2", "3", "7"], ["1", "8"]]


STRAY = "A(0,0) B(1,0) C(0,2) D(9,0) E(9,1) F(11,0) G(8,30) H(1,2) I(11,2)"


def test_pruning_by_hand():
    assert tracer.cure(STRAY, k=2).result["clusters"][1] == ["G"]
    trace = tracer.cure(STRAY, k=2, outliers="prune")
    assert trace.result["outliers"] == ["G"]
    assert trace.result["clusters"] == [["A", "B", "C", "H"], ["D", "E", "F", "G", "I"]]
    assert "Prune outliers, phase 1" in str(trace)
    assert "phase 1 of the pruning" in str(trace.explain("G"))


def test_outliers_do_not_use_up_the_clusters():
    result = tracer.cure(load_breast_cancer().data, k=2).result
    assert min(map(len, result["clusters"])) > 50
    assert "degenerate" not in result


def test_a_sparse_cluster_is_not_taken_for_outliers():
    rng = np.random.default_rng(0)
    x = np.vstack([rng.normal(0, 0.3, (160, 2)), rng.normal(30, 3, (40, 2)), [[-90, 0]]])
    assert list(map(len, tracer.cure(x, k=2).result["clusters"])) == [161, 40]


def test_a_samples_working_is_standardised_by_all_the_points():
    x = np.array([[0, 0], [1, 3], [2, 1], [8, 20], [9, 25], [7, 22], [30, 2], [3, 3]])
    trace = tracer.cure(x, k=2, sample=5, metric="seuclidean", detail="step")
    gap = np.linalg.norm((x[1] - x[2]) / x.std(axis=0, ddof=1))
    working = next(line for line in str(trace).splitlines() if "d(2, 3)" in line)
    assert working.endswith(f"≈ {gap:.2f}")
