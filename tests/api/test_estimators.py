"""scikit-learn is the oracle for its own estimators."""

import numpy as np
import pandas as pd
import pytest
from sklearn import cluster, datasets, metrics
from sklearn.base import clone
from sklearn.cluster import DBSCAN, OPTICS, Birch, KMeans
from sklearn.cluster import AgglomerativeClustering as Agglomerative
from sklearn.mixture import GaussianMixture

import tracer
from tracer.algorithms.optics.slopes import by_slopes

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def points(seed, n=60):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, 2)) * 0.6 + rng.uniform(0, 5, (4, 2))[rng.integers(4, size=n)]


X = points(0)
ESTIMATORS = [
    KMeans(3, init=X[:3], n_init=1),
    KMeans(5, init=X[:5], n_init=1, max_iter=1),
    KMeans(5, init=X[:5], n_init=1, tol=0.3),
    KMeans(3, init=np.array([[0, 0], [3, 3], [90, 90]]), n_init=1),
    KMeans(random_state=1),
    KMeans(6, n_init=4, random_state=2),
    KMeans(6, init="random", random_state=3, algorithm="elkan"),
    DBSCAN(),
    DBSCAN(0.7, min_samples=4, metric="cityblock"),
    DBSCAN(0.6, metric="minkowski", p=3),
    Agglomerative(),
    Agglomerative(4, linkage="average", metric="cosine"),
    Agglomerative(None, distance_threshold=3),
    Birch(),
    Birch(threshold=0.3, branching_factor=3, n_clusters=None),
    OPTICS(),
    OPTICS(min_samples=3, xi=0.15, min_cluster_size=0.1, max_eps=1),
    OPTICS(cluster_method="dbscan", eps=0.6),
    GaussianMixture(),
    GaussianMixture(3, random_state=0),
    GaussianMixture(3, n_init=3, init_params="random", random_state=1),
    GaussianMixture(2, means_init=X[:2], weights_init=[0.2, 0.8], precisions_init=[np.eye(2)] * 2),
]


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=lambda e: type(e).__name__)
@pytest.mark.parametrize(("seed", "n"), [(0, 60), (1, 30), (2, 150)])
def test_the_clusters_are_scikit_learns(estimator, seed, n):
    x = points(seed, n)
    ours, theirs = tracer.run(estimator, x).labels, clone(estimator).fit_predict(x)
    assert metrics.adjusted_rand_score(ours, theirs) == 1
    assert np.array_equal(ours == -1, theirs == -1)


@pytest.mark.parametrize("kind", [KMeans, DBSCAN, Agglomerative, Birch, OPTICS, GaussianMixture])
def test_the_pages_say_where_conventions_part_and_a_saved_run_repeats(kind, tmp_path):
    trace = tracer.run(kind().fit(X), X)
    for lang in ("en", "zh"):
        assert kind.__name__ in trace.with_options(lang=lang).pages[0].note
    assert "other clusters" not in trace.pages[0].note
    assert trace.explain("7").pages
    trace.save(tmp_path / "run.toml")
    assert tracer.run(tmp_path / "run.toml").result == trace.result


def test_a_start_by_chance_is_named_and_the_estimator_is_left_alone():
    estimator = KMeans(5)
    trace = tracer.run(estimator, X, seed=4)
    assert "random_state=4" in trace.pages[0].note
    assert np.array_equal(trace.labels, KMeans(5, random_state=4).fit(X).labels_)
    assert not hasattr(estimator, "labels_")


def test_an_end_that_differs_is_owned_up_to():
    trace = tracer.run(DBSCAN(0.3, min_samples=2), np.array([[0.1], [0.4], [5]]))
    assert "other clusters" in trace.pages[0].note


def test_no_merge_is_made_at_the_threshold():
    estimator = Agglomerative(None, distance_threshold=2, linkage="single")
    assert tracer.run(estimator, [[0], [1], [3]]).labels.tolist() == [0, 0, 1]


@pytest.mark.filterwarnings("ignore:The symmetric")
def test_data_are_read_as_scikit_learn_reads_them():
    frame = pd.DataFrame({"id": range(1, 61), "x": X[:, 0]})
    d = metrics.pairwise_distances(X[:9])
    for estimator, data in [
        (Agglomerative(3), frame),
        (Agglomerative(3), d),
        (Agglomerative(3, metric="precomputed", linkage="complete"), d),
    ]:
        ours = tracer.run(estimator, data).labels
        assert metrics.adjusted_rand_score(ours, estimator.fit_predict(data)) == 1


@pytest.mark.parametrize(
    ("estimator", "named"),
    [
        (GaussianMixture(covariance_type="diag"), "covariance_type='diag'"),
        (GaussianMixture(reg_covar=0.1), "reg_covar"),
        (Agglomerative(connectivity=np.eye(60)), "connectivity"),
        (DBSCAN(metric="canberra"), "metric='canberra'"),
        (Birch(n_clusters=KMeans()), "n_clusters"),
        (KMeans(init=lambda *_: None), "init"),
        (OPTICS(predecessor_correction=False), "predecessor_correction"),
        (cluster.MeanShift(), "MeanShift cannot be traced"),
        (KMeans, "not its class"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(estimator, named):
    with pytest.raises(tracer.InputError, match=named):
        tracer.run(estimator, X)


@pytest.mark.parametrize("form", [np.array, list, pd.Series, lambda a: a.astype(float)])
def test_labels_and_classes_may_be_values(form, tmp_path):
    labels, truth = KMeans(3, random_state=0).fit(X).labels_, (X[:, 0] > 2).astype(int)
    trace = tracer.score(X, labels=form(labels), truth=form(truth))
    assert trace.result["scores"]["silhouette"] == pytest.approx(
        metrics.silhouette_score(X, labels)
    )
    trace.save(tmp_path / "score.json")
    assert tracer.run(tmp_path / "score.json").result == trace.result
    named = tracer.score(pd.DataFrame(X).assign(c=labels, t=truth), labels="c", truth="t")
    assert trace.result == named.result
    again = trace.with_options(labels=truth)
    assert again.result["scores"]["silhouette"] == pytest.approx(metrics.silhouette_score(X, truth))


def test_labels_of_another_length_are_refused():
    with pytest.raises(tracer.InputError, match="labels has 2 values, but there are 60 rows"):
        tracer.score(X, labels=[0, 1])


@pytest.mark.parametrize("min_pts", [3, 5, 9])
def test_steep_slopes_agree_on_a_plot_full_of_ties(min_pts):
    fit = OPTICS(min_samples=min_pts).fit(datasets.load_iris().data)
    ours = by_slopes(fit.ordering_, fit.reachability_, fit.predecessor_, 0.05, min_pts, min_pts)
    assert np.array_equal(np.where(ours > 0, ours - 1, ours), fit.labels_)


def test_labels_may_be_any_of_pandas_values():
    x = np.array([0.0, 2, 10, 14])
    for labels in (pd.cut(x, 2), np.array([[0], [0], [1], [1]]), x > 5):
        assert tracer.score(x, labels=labels).result["scores"]["sse"] == 10
    gapped = pd.Series([0, None, 1, 1], dtype="Int64")
    with pytest.raises(tracer.InputError, match="row 2, column labels"):
        tracer.score(x, labels=gapped)
    assert tracer.score(x, labels=gapped, missing="drop").result["scores"]["sse"] == 8


@pytest.mark.parametrize("rest", [(), ("kmeans",)])
def test_data_in_the_place_of_the_problem_are_refused_in_words(rest):
    with pytest.raises(tracer.InputError, match="not ndarray"):
        tracer.run(points(0), *rest)
