import math

import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

import tracer
from tests.algorithms.helpers import by_id


def test_first_posterior_by_hand():
    values = by_id(tracer.run("gmm-eight"))
    near, far = math.exp(-((5 - 6) ** 2) / 8), math.exp(-((5 - 3) ** 2) / 8)
    assert values["posterior/round=1/point=D/center=2"] == pytest.approx(near / (near + far))
    assert values["weight/round=1/center=1"] == pytest.approx(0.3817, abs=1e-4)
    assert values["center/round=1/center=1"] == pytest.approx([2.5419], abs=1e-4)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("seed", range(10))
def test_it_agrees_with_scikit_learn(seed):
    rng, d, k = np.random.default_rng(seed), 1 + seed % 5, 2 + seed % 2
    means = rng.normal(size=(k, d)) * 2
    x = np.repeat(means, 20 + 3 * seed, axis=0)
    x += rng.normal(size=x.shape)
    ours = tracer.run("gmm", x, init=means, variance=2, max_rounds=5, tol=0).result
    start = {"means_init": means, "weights_init": [1 / k] * k, "init_params": "random"}
    theirs = GaussianMixture(
        k, precisions_init=[np.eye(d) / 2] * k, reg_covar=0, max_iter=5, tol=0, **start
    ).fit(x)
    assert np.allclose(ours["centers"], theirs.means_)
    assert np.allclose(ours["weights"], theirs.weights_)
    assert np.allclose(ours["covariances"], theirs.covariances_)
    assert np.allclose(list(ours["membership"].values()), theirs.predict_proba(x))
    assert ours["log_likelihood"] == pytest.approx(theirs.score(x) * len(x))
    assert (np.diff(ours["log_likelihood_path"]) > -1e-9).all()


@pytest.mark.parametrize(
    ("points", "collapsed"),
    [("A(0) B(1) C(3) D(50)", [2]), ("A(0,0) B(1,1) C(8,8) D(9,9)", [1, 2])],
)
def test_a_collapse_is_survived_and_said_aloud(points, collapsed):
    trace = tracer.run("gmm", points, init="A,D")
    assert trace.result["collapsed"] == collapsed
    assert math.isfinite(trace.result["log_likelihood"])
    assert " collapsed: " in trace.pages[-1].narration


def test_tight_clusters_far_apart_are_no_collapse():
    result = tracer.run("gmm", "A(0) B(1) C(2) D(10000) E(10001) F(10002)", init="A,D").result
    assert result["collapsed"] == []
    assert np.ravel(result["covariances"]) == pytest.approx([2 / 3, 2 / 3])


def test_a_component_that_claims_nothing_is_said_aloud():
    trace = tracer.run("gmm", "A(0) B(1) C(3)", init="(1) (1000)")
    assert trace.result["weights"] == [1, 0]
    assert "no share of any point" in str(trace)


def test_spreads_go_on_parting_while_the_means_stand_still():
    trace = tracer.run("gmm", "A(-9) B(-1) C(0) D(1) E(9)", init="(0)", variance=100)
    assert trace.result["rounds"] == 2


def test_the_default_variance_suits_small_units():
    x = np.array([[1], [2], [3], [11], [12], [14]]) * 1e-5
    assert [len(c) for c in tracer.run("gmm", x, k=2).result["clusters"]] == [3, 3]


@pytest.mark.parametrize("seed", range(5))
def test_a_drawn_start_on_iris_ends_where_scikit_learns_does(seed):
    trace = tracer.run("gmm", "iris", k=3, seed=seed)
    x = trace.problem.data.values
    theirs = GaussianMixture(3, random_state=0, tol=1e-8, reg_covar=0).fit(x)
    assert trace.result["log_likelihood"] == pytest.approx(theirs.score(x) * len(x), abs=1e-3)
    assert trace.result["scores"]["ari"] == pytest.approx(0.904, abs=1e-3)


def test_a_start_from_k_means_is_said_aloud_and_survives_saving(tmp_path):
    trace = tracer.run("gmm", "iris", k=3)
    trace.save(tmp_path / "trace.json")
    assert "the best of 10 runs of K-Means" in trace.pages[1].narration
    assert str(tracer.run(tmp_path / "trace.json")) == str(trace)


@pytest.mark.parametrize(("points", "init"), [(50, None), (50, "random"), (60, "first")])
def test_a_start_by_hand_or_by_rule_stays_on_its_points(points, init):
    trace = tracer.run("gmm", "moons", points=points, k=2, init=init)
    rows = trace.problem.data.values.tolist()
    assert all(mean in rows for mean in trace.result["center_path"][0])
    assert ("K-Means" in str(trace)) == (init is None)


def test_curves_are_drawn_though_every_weight_is_rounded_to_nothing():
    x = [0, 1, 10, 11, 20, 21]
    trace = tracer.gmm(x, init="(0) (10) (20)", carry="rounded", digits=0, max_rounds=1)
    (curves,) = (mark for mark in trace.pages[-1].plots[0].marks if mark.key == "curves")
    assert np.isfinite(curves.paths).all()
