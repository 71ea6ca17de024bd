import itertools

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

import tracer


def test_the_two_longest_edges_are_cut():
    result = tracer.run("mst-eight").result
    assert ["".join(edge) for edge in result["edges"]] == ["AB", "DE", "BC", "EF", "GH", "BD", "CG"]
    assert np.square(result["heights"]) == pytest.approx([1, 2, 4, 5, 9, 16, 26])
    assert result["clusters"] == [["A", "B", "C"], ["D", "E", "F"], ["G", "H"]]


def test_an_edge_that_closes_a_cycle_is_passed_over_aloud():
    assert "A–C would close a cycle" in str(tracer.run("mst-eight"))


@pytest.mark.parametrize("n", [2, 7, 20, 50, 51, 200])
def test_it_agrees_with_single_linkage(n):
    x, k = np.random.default_rng(n).normal(size=(n, 3)), min(n, 5)
    trace, tree = tracer.run("mst", x, k=k), linkage(x, "single")
    labels, data = fcluster(tree, k, "maxclust"), trace.problem.data
    assert trace.result["heights"] == pytest.approx(tree[:, 2])
    theirs = [data.named(np.flatnonzero(labels == label)) for label in set(labels)]
    assert sorted(trace.result["clusters"]) == sorted(theirs)


@pytest.mark.parametrize("n", [30, 50, 51, 90])
def test_ties_go_to_the_earliest_pair_at_any_size(n):
    cells = np.random.default_rng(n).integers(0, 12, (n, 2))
    pairs = itertools.combinations(range(n), 2)
    part, edges = np.arange(n), []
    for a, b in sorted(pairs, key=lambda p: ((cells[p[0]] - cells[p[1]]) ** 2).sum()):
        if part[a] != part[b]:
            part[part == part[b]] = part[a]
            edges.append((a, b))
    trace = tracer.run("mst", cells / 10)
    assert trace.result["edges"] == [trace.problem.data.named(edge) for edge in edges]


def test_of_equally_long_edges_the_earliest_is_cut():
    assert tracer.run("mst", "A(0.1) B(0.2) C(0.3)", k=2).result["clusters"] == [["A"], ["B", "C"]]


def test_a_long_sum_whose_last_term_is_rounded_is_not_called_equal():
    trace = tracer.mst([[i, 0] for i in range(12)] + [[12, 1]], detail="round")
    assert "Total length ≈ 1 + 1 + 1 + 1 + 1 + … + 1.4142 ≈ 12.41" in str(trace)
