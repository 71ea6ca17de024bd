import numpy as np
import pytest

import tracer
from tests.algorithms.helpers import dense_regions, exact_cells
from tracer.core.errors import InputError


def test_worked_example():
    result = tracer.run("sting-twelve").result
    assert result["clusters"] == [list("ABCEF"), list("GHI")]
    quarters = [cell for cell in result["cells"] if cell["level"] == 2]
    assert [(c["n"], c["relevant"]) for c in quarters] == [(6, 1), (1, 0), (1, 0), (4, 1)]
    assert quarters[0]["mean"] == pytest.approx([2.5, 4 / 3])


@pytest.mark.parametrize("seed", range(30))
def test_rolled_up_cells_and_pruned_query_agree_with_a_flat_count(seed):
    rng = np.random.default_rng(seed)
    x = rng.integers(0, 9, (rng.integers(2, 90), rng.integers(1, 4)))
    levels, density = int(rng.integers(1, 5)), int(rng.integers(0, 4))
    trace = tracer.sting(x / 10, levels=levels, density=density)
    for cell in trace.result["cells"]:
        inside = x[(exact_cells(x, 2 ** (cell["level"] - 1)) + 1 == cell["index"]).all(1)] / 10
        assert cell["n"] == len(inside)
        for name in ("mean", "std", "min", "max"):
            assert cell[name] == pytest.approx(getattr(inside, name)(axis=0))
    expected = dense_regions(trace.problem.data, x, 2 ** (levels - 1), density)
    assert sorted(trace.result["clusters"]) == expected


def test_a_constant_column_is_one_interval():
    result = tracer.sting("A(0,5) B(1,5) C(9,5) D(10,5)", levels=3, density=1).result
    assert result["clusters"] == [["A", "B"], ["C", "D"]]
    assert {cell["index"][1] for cell in result["cells"]} == {1}


def test_an_edge_far_from_the_origin_is_still_an_edge():
    points = "A(1000000.1) B(1000000.3) C(1000000.5)"
    assert tracer.sting(points, levels=2, density=1).result["clusters"] == [["B", "C"]]


def test_only_occupied_cells_are_stored():
    x = np.random.default_rng(0).random((20, 30))
    assert len(tracer.sting(x, levels=12, density=0).result["cells"]) == 1 + 11 * 20


def test_too_many_cells_are_refused():
    with pytest.raises(InputError, match="occupied cells"):
        tracer.sting(np.random.default_rng(0).random((600, 100)), levels=12, density=0)


def test_rounded_scores_that_fill_other_cells_are_clustered_as_shown():
    x = np.array([[6, 0], [3, 0], [5, 6], [-2, 6], [-1, 6], [3, -2], [-1, -1], [4, 3], [5, 3]])
    scores = ((x - x.mean(axis=0)) / x.std(axis=0, ddof=1)).round()
    carried = tracer.sting(x, levels=3, density=1, standardize=True, carry="rounded", digits=0)
    shown = tracer.sting(scores, levels=3, density=1)
    assert carried.result["clusters"] == shown.result["clusters"] != []


def test_the_last_page_shows_the_result_where_rounding_moves_a_point_between_cells():
    points, rounding = "A(4,-2) B(0,4) C(5,3) D(5,2) E(-1,6)", {"carry": "rounded", "digits": 0}
    trace = tracer.sting(points, levels=3, density=1, standardize=True, pca=1, **rounding)
    assert len(trace.result["clusters"]) == trace.labels.max()
