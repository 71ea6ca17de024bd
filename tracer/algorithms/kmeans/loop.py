"""The bugs of a learner's K-Means or K-Medians loop, each as the tables that it gives in a round.

`measured` is the table of distances that the loop would record.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from tracer.core.data import UNASSIGNED
from tracer.core.paper import Floats, Ints
from tracer.marking.loops.causes import Bug, Loop, Round, Tables
from tracer.steps.centers import MEAN, Rule

_TRIED = 5000  # points, after which a slow way that has gone astray is given up
# A centre's distances, from the points' differences to it.
_MEASURES: dict[str, Callable[[Floats], Floats]] = {
    "summed_first": lambda gaps: np.abs(gaps.sum(axis=1)),
    "signed": lambda gaps: gaps.sum(axis=1),
    "first_column": lambda gaps: np.abs(gaps[:, 0]),
    "whole_distances": lambda gaps: np.trunc(np.linalg.norm(gaps, axis=1)),
}


def loop_of(rule: Rule) -> Loop:
    assigning = [
        *(Bug(cause, partial(_measured, measure)) for cause, measure in _MEASURES.items()),
        Bug("distance_axis", _summed_over_centers),
        Bug("stale_labels", lambda now: {"assign": now.labels[-1]} if now.labels else {}),
        Bug("mid_round", partial(_cluster_by_cluster, rule)),
    ]
    if rule is MEAN:
        ways = [
            partial(_point_by_point, members, 0, both)
            for members in (_last_labels, _seeded)
            for both in (True, False)
        ]
        ways.append(partial(_point_by_point, _nobody, 1, True))
        assigning += [Bug("mid_round", way) for way in ways]
    moving = [
        Bug("mean_axis", partial(_flat, rule)),
        *(Bug("row_means", partial(_by_rows, rule, spread)) for spread in (True, False)),
        Bug("whole_mean", partial(_of_all, rule)),
        Bug("last_point", partial(_but_last, rule)),
        Bug("not_cleared", partial(_not_cleared, rule)),
    ]
    return Loop(assigning, moving)


def _flat(rule: Rule, now: Round) -> Tables:
    """The mean or median of all of a cluster's numbers, whatever their column."""
    columns = now.x.shape[1]
    flat = rule.centers(now.x.reshape(-1, 1), now.labels[-1].repeat(columns), now.centers[:, :1])
    return {"center": flat.repeat(columns, axis=1)}


def _by_rows(rule: Rule, spread: bool, now: Round) -> Tables:
    """A number for each member, cut to a centre's length. A lone member's may `spread` over it."""
    centers, columns = rule.centers(now.x, now.labels[-1], now.centers), now.x.shape[1]
    for j in range(len(centers)):
        rows = now.x[now.labels[-1] == j + 1][:columns]
        if len(rows) == columns or (spread and len(rows) == 1):
            centers[j] = rule.centers(rows.T, np.ones(columns, int), rows.T[:1])[0]
    return {"center": centers}


def _of_all(rule: Rule, now: Round) -> Tables:
    centers = rule.centers(now.x, np.ones(len(now.x), int), now.centers)
    return {"center": centers[[0] * len(centers)]}


def _but_last(rule: Rule, now: Round) -> Tables:
    return {"center": rule.centers(now.x[:-1], now.labels[-1][:-1], now.centers)}


def _not_cleared(rule: Rule, now: Round) -> Tables:
    every = np.tile(now.x, (len(now.labels), 1)), np.concatenate(now.labels)
    return {"center": rule.centers(*every, now.centers)}


def _measured(measure: Callable[[Floats], Floats], now: Round) -> Tables:
    d = np.column_stack([measure(now.x - center) for center in now.centers])
    return {"measured": d, "assign": d.argmin(axis=1) + 1}


def _summed_over_centers(now: Round) -> Tables:
    d = np.sqrt(np.sum([(now.x - center) ** 2 for center in now.centers], axis=0))
    columns = d.argmin(axis=1) + 1
    labels = {"assign": np.where(columns > len(now.centers), UNASSIGNED, columns)}
    return labels | ({"measured": d} if d.shape[1] == len(now.centers) else {})


def _cluster_by_cluster(rule: Rule, now: Round) -> Tables:
    """The points are assigned afresh before each centre moves."""
    centers = now.centers.copy()
    for j in range(len(centers)):
        d = now.metric.between(now.x, centers)
        groups = d.argmin(axis=1) + 1
        centers[j] = rule.centers(now.x, groups, centers)[j]
    return {"measured": d, "assign": groups, "center": centers}


def _nobody(now: Round) -> Ints:
    return np.full(len(now.x), UNASSIGNED)


def _last_labels(now: Round) -> Ints:
    return now.labels[-1].copy() if now.labels else _nobody(now)


def _seeded(now: Round) -> Ints:
    """As under update="each-point", a start point is in its cluster from the outset."""
    groups = _last_labels(now)
    for j, center in enumerate(() if now.labels else now.centers, 1):
        groups[np.flatnonzero((now.x == center).all(axis=1))[:1]] = j
    return groups


def _point_by_point(
    members: Callable[[Round], Ints], weight: int, both: bool, now: Round
) -> Tables:
    """A centre follows each point that joins it, or `both` that and the one that it leaves.

    A centre's old place counts as `weight` members.
    """
    x, centers, groups = now.x, now.centers.copy(), members(now)
    sizes = np.bincount(groups, minlength=len(centers) + 1)[1:] + weight
    sums, powers = centers * weight, np.empty((len(x), len(centers)))
    np.add.at(sums, groups[groups > 0] - 1, x[groups > 0])
    for i, point in enumerate(x):
        powers[i] = (np.abs(centers - point) ** now.metric.p).sum(axis=1)
        joins = int(powers[i].argmin())
        for j, sign in (groups[i] - 1, -1), (joins, 1):
            if j >= 0:
                sums[j] += sign * point
                sizes[j] += sign
                if sizes[j] and (both or j == joins):
                    centers[j] = sums[j] / sizes[j]
        groups[i] = joins + 1
        if i == _TRIED and now.recorded is not None and (groups != now.recorded)[:i].sum() > 2:
            return {"assign": groups}
    # Where only one centre follows, the loop has yet to work them all out at the round's end.
    moved = {"center": centers} if both else {}
    return {"measured": powers ** (1 / now.metric.p), "assign": groups, **moved}


LOOP = loop_of(MEAN)
