import itertools

import numpy as np
import pytest
from scipy import stats

import tracer
from tests.algorithms.helpers import by_id, marks
from tracer.core.errors import InputError

ASYMMETRIC = "name,A,B,C\nA,0,1,2\nB,5,0,2\nC,2,2,0\n"


def test_chi_square_shows_the_expected_counts_and_what_rounding_them_does():
    trace = tracer.run("education")
    assert trace.result["matrix"][1][0] == pytest.approx(1.622586)
    assert all(number in str(trace) for number in ("45.76", "1.6226", "1.5955"))


def test_patients_have_both_matching_and_jaccard():
    result = tracer.run("patients").result
    assert result["matrix"][2] == pytest.approx([1 / 3, 1 / 2, 0])
    assert result["versus"][2] == pytest.approx([2 / 3, 3 / 4, 0])


def test_hamming_works_out_both_pairs_of_words():
    text = str(tracer.run("hamming"))
    assert "u and v differ in 2" in text
    assert "x and y differ in 3" in text


def test_hamming_keeps_leading_zeros():
    trace = tracer.run("distance", "name,word\na,0011\nb,1010\n", metric="hamming")
    assert trace.result["matrix"][1][0] == 2


def test_a_change_of_unit_moves_only_the_plain_distance():
    table = tracer.run("height-weight").pages[1].tables[0]
    assert [cell.value for cell in table.rows[0][1:]] == pytest.approx([10, 0.1, 3**0.5])


def test_salaries_set_the_mean_against_the_median():
    text = str(tracer.run("salaries"))
    assert "20.83" in text
    assert "median(5, 5, 5, 5, 5, 100) = 5" in text


def test_spearman_without_ties_goes_by_the_squared_rank_gaps():
    x = [[1, 5, 3, 9, 7], [2, 1, 4, 8, 6]]
    trace = tracer.run("distance", x, metric="spearman", similarity=True)
    assert by_id(trace)["rank_squares/point=1/other=2"] == 6
    assert trace.result["matrix"][0] == pytest.approx([1, stats.spearmanr(*x).statistic])


def test_a_metric_without_a_similarity_says_so():
    with pytest.raises(InputError, match="no similarity"):
        tracer.run("height-weight", similarity=True)


def test_given_similarities_become_distances():
    trace = tracer.run("distance", "name,A,B\nA,1,0.9\nB,0.9,1\n", matrix=True, similarity=True)
    assert trace.result["matrix"][0] == pytest.approx([0, 0.1])


def test_an_asymmetric_matrix_is_refused_unless_it_is_to_be_checked():
    with pytest.raises(InputError, match=r"A to B is 1.*--axioms check"):
        tracer.run("distance", ASYMMETRIC, matrix=True)
    axioms = tracer.run("distance", ASYMMETRIC, matrix=True, axioms="check").result["axioms"]
    assert axioms == {"nonnegative": True, "identity": True, "symmetric": False, "triangle": False}


def test_a_triangle_padded_with_zeros_reads_as_in_any_algorithm():
    trace = tracer.run("distance", "name,A,B,C\nA,0,0,0\nB,3,0,0\nC,4,5,0\n", matrix=True)
    assert trace.result["matrix"][0] == [0, 3, 4]


def test_the_triple_that_breaks_the_triangle_is_shown():
    assert "d(A, C) = 9 > d(A, B) + d(B, C) = 3 + 4 = 7" in str(tracer.run("fares"))


def test_a_detour_as_long_as_the_direct_way_keeps_the_axiom():
    trace = tracer.run("distance", [[0, 0.1, 0.8], [0.1, 0, 0.7], [0.8, 0.7, 0]], matrix=True)
    assert trace.result["axioms"]["triangle"]


@pytest.mark.parametrize("seed", range(20))
def test_the_triangle_check_agrees_with_trying_every_triple(seed):
    d = np.triu(np.random.default_rng(seed).integers(2, 7, (4, 4)), 1)
    d += d.T
    holds = all(d[i, k] <= d[i, j] + d[j, k] for i, j, k in itertools.permutations(range(4), 3))
    assert tracer.run("distance", d, matrix=True).result["axioms"]["triangle"] == holds


@pytest.mark.parametrize(
    ("example", "cell", "given", "cause"),
    [
        ("education", "distance/point=B/other=A", "1.5955", "rounded to whole"),
        ("patients", "versus/point=Mary/other=Jack", "1/6", "0-0 matches were counted"),
        ("height-weight", "column_deviation/column=height", "4.71", "population"),
        ("height-weight", "distance/point=b/other=a", "2.12", "population"),
        ("judges", "rank/point=J2/column=A", "4", "tied"),
        ("documents", "distance/point=memo/other=note", "0.6", "similarity"),
        ("hamming", "distance/point=v/other=u", "2/7", "share"),
    ],
)
def test_usual_mistakes_are_named(example, cell, given, cause):
    mark = marks(tracer.run(example), {cell: given})[cell]
    assert mark["status"] == "wrong"
    assert cause in mark["cause"]


def test_a_miscount_is_carried_into_the_distance():
    answers = {"both/point=Jack/other=Mary": 1, "distance/point=Mary/other=Jack": "0.200"}
    statuses = [mark["status"] for mark in marks(tracer.run("patients"), answers).values()]
    assert statuses == ["wrong", "carried"]


def test_two_points_on_the_streets_may_be_asked_for_in_either_order():
    trace = tracer.distance("A(0,0) B(3,4)", metric="manhattan", pairs="B,A")
    assert "d(B, A) = |3 − 0| + |4 − 0| = 3 + 4 = 7" in str(trace)
