"""A Gaussian mixture with full covariances, fitted by Dempster, Laird and Rubin's EM.

x: the points; theta: the mixture, with its weights pi, means mu and covariances sigma;
gamma: each point's posterior for each component; logs: each point's log-likelihood; t: the round.
"""

import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np

from tracer.algorithms.gmm.gaussians import Mixture, covariances, floored
from tracer.algorithms.gmm.worksheet import Worksheet
from tracer.algorithms.kmeans.attempts import start_by_kmeans
from tracer.core.data import Data, Start
from tracer.core.events import Outcome, Steps
from tracer.core.paper import Floats
from tracer.measures.metrics import Metric
from tracer.steps.centers import greatest_move
from tracer.steps.seeding import DRAWN, seeding
from tracer.steps.soft import Limits, weighted_means


def em(x: Floats, theta: Mixture, limits: Limits, write: Worksheet) -> Steps[Outcome]:
    gamma, logs = theta.posteriors(x)
    path, likelihoods = [theta.means], [float(logs.sum())]
    for t in itertools.count(1):
        old = theta
        gamma = yield write.posteriors(t, gamma, theta)
        theta, collapsed = yield from m_step(t, x, gamma, theta, write)
        path.append(theta.means)
        gamma, logs = theta.posteriors(x)  # the next E step, which also gives the likelihood
        likelihoods.append((yield write.likelihood(t, float(logs.sum()))))
        if (yield (stop := limits.stop(t, shift(old, theta)))):
            break
    gamma = yield write.posteriors(0, gamma, theta)
    groups = yield write.greatest(gamma)
    ending = {"collapsed": collapsed, "rounds": t, "stopped": stop.facts["reason"]}
    return Outcome(groups, write.result(theta, path, gamma, likelihoods) | ending)


def m_step(
    t: int, x: Floats, gamma: Floats, old: Mixture, write: Worksheet
) -> Steps[tuple[Mixture, list[int]]]:
    """Unlike the book, we widen a covariance that collapses, and give its component's number."""
    pi = yield write.weights(t, gamma.sum(axis=0) / len(x), gamma, old)
    mu = yield write.means(t, weighted_means(x, gamma, old.means), gamma, old)
    sigma = covariances(x, gamma, mu, old.covariances)
    sigma = yield from write.covariances(t, sigma, gamma, mu, old)
    sigma, narrow = floored(sigma, np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1))
    collapsed = (np.flatnonzero(narrow) + 1).tolist()
    yield write.spread(t, sigma, collapsed)
    return Mixture(pi, mu, sigma), collapsed


def shift(old: Mixture, new: Mixture) -> float:
    """The means alone would not do: about one centre, the spreads can still be parting."""
    before, after = (np.sqrt(m.covariances.diagonal(axis1=1, axis2=2)) for m in (old, new))
    return float(max(greatest_move(old.means, new.means), np.abs(after - before).max()))


def gmm(
    data: Data,
    *,
    start: Start,
    restarts: int,
    priors: Floats,
    spreads: Floats,
    max_rounds: int,
    tol: float,
    seed: int,
) -> Steps[Outcome]:
    write = Worksheet(data)
    mu = yield from _start_means(data, start, restarts, seed)
    theta = Mixture(priors, mu, spreads)
    return (yield from em(write.x, theta, Limits(tol, max_rounds), write))


def _start_means(data: Data, start: Start, restarts: int, seed: int) -> Steps[Floats]:
    """EM seldom recovers from a poor draw, so K-Means improves it, save one draw to do by hand."""
    metric = Metric.on(data)
    if start.method in DRAWN and (restarts > 1 or not data.by_hand):
        return (yield from start_by_kmeans(data, metric, start, restarts, seed))
    means, _ = yield from seeding(data, metric, start, seed)
    return means


def fitted(result: Mapping[str, Any]) -> Mixture:
    return Mixture(*(np.asarray(result[key]) for key in ("weights", "centers", "covariances")))


def posteriors(result: Mapping[str, Any], x: Floats) -> Floats:
    """Of any points, under the mixture that a run ended with."""
    return fitted(result).posteriors(x)[0]
