import io

import pytest

import tracer
from tracer.problem.comparison import split

SIX = "P1(0,0) P2(1,2) P3(3,1) P4(8,8) P5(9,10) P6(10,7)"


def scores(comparison, index):
    return [run["scores"][index] for run in comparison.result["runs"]]


def test_only_dbscan_finds_moons_and_circles():
    comparison = tracer.run("non-spherical")
    assert [ari == 1 for ari in scores(comparison, "ari")] == [False, False, True] * 2
    assert len(comparison.pages[-1].plots) == 6
    assert "by ARI: (3), (6)" in comparison.pages[-1].narration


def test_outside_options_reach_the_runs_that_have_them_and_yield_to_their_own():
    runs = "kmeans", "agnes --k 3", {"algorithm": "dbscan", "eps": 4, "min_pts": 2}
    comparison = tracer.compare(SIX, *runs, k=2)
    assert [len(run["clusters"]) for run in comparison.result["runs"]] == [2, 3, 2]
    assert [t.options.get("k") for t in comparison.with_options(k=4).traces] == [4, 4, None]


def test_a_seed_of_one_run_draws_its_start_and_not_the_data():
    comparison = tracer.compare("blobs", "kmeans --seed 1", "kmeans --seed 2", k=3, points=30)
    one, other = (trace.problem.data.values for trace in comparison.traces)
    assert (one == other).all()
    assert "seed = 2" in comparison.pages[-1].plots[1].title


def test_runs_that_prepare_differently_are_scored_on_the_data_as_given():
    comparison = tracer.compare(SIX, "kmeans", "kmeans --standardize", k=2)
    assert scores(comparison, "sse") == pytest.approx([40 / 3] * 2)
    assert "data as given" in str(comparison)


def test_a_finished_run_waits_for_the_others():
    comparison = tracer.compare(SIX, "kmeans --init P1,P4", "kmeans --init P1,P2")
    *_, before, last = [page for page in comparison.pages if page.heading == "Side by side"]
    assert before.plots[0].marks is last.plots[0].marks
    assert last.narration.startswith("Every run has finished")


def test_more_than_six_runs_take_more_pages():
    comparison = tracer.compare(SIX, [f"kmeans --k 2 --seed {seed}" for seed in range(8)])
    assert [len(page.plots) for page in comparison.pages[-2:]] == [6, 2]


@pytest.mark.parametrize("suffix", ["json", "toml"])
def test_a_saved_comparison_runs_again(suffix, tmp_path):
    comparison = tracer.compare(SIX, "kmeans --init (0,0) (1,2)", "agnes --k 2", lang="zh")
    comparison.save(tmp_path / f"a.{suffix}")
    again = tracer.run(tmp_path / f"a.{suffix}")
    assert (again.result, str(again)) == (comparison.result, str(comparison))


def test_a_file_may_give_a_run_its_own_data_and_walkthrough(tmp_path):
    (tmp_path / "mine.csv").write_text("x\n1\n2\n9\n")
    (tmp_path / "a.toml").write_text(
        f'data = "{SIX}"\noptions = {{k = 2}}\n'
        '[[runs]]\nalgorithm = "kmeans"\nwalkthrough = "whole"\n'
        '[[runs]]\nalgorithm = "kmeans"\nfile = "mine.csv"\n'
    )
    comparison = tracer.run(tmp_path / "a.toml")
    own = [page.narration for page in comparison.traces[0].pages]
    assert [page.narration for page in comparison.pages[: len(own)]] == own
    assert [trace.problem.data.n for trace in comparison.traces] == [6, 3]
    with pytest.raises(tracer.InputError, match="is an input"):
        comparison.save(tmp_path / "mine.csv")


def test_the_quoted_text_is_split_without_a_shell():
    text = r"""kmeans -k 2 --init="(0,0) (-1,2)" --title $HOME's C:\a --standardise --no-matrix"""
    options = {"k": "2", "init": "(0,0) (-1,2)", "title": r"$HOME's C:\a"}
    assert split(text) == ("kmeans", options | {"standardize": True, "matrix": False})


def test_piped_data_serve_every_run(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.StringIO("x,y\n0,0\n1,0\n8,8\n9,8\n"))
    words = "--with", "kmeans", "--with", "agnes", "--k", 2, "-o", "a.md", "-o", "a.png"
    assert cli("compare", "-", *words)[0] == 0
    assert "AGNES" in (tmp_path / "a.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "each run in quotes"),
        (["--with", "kmeans 2"], "not an algorithm followed by"),
        (["--with", "kmeens"], "no algorithm"),
        (["--with", "elbow"], "makes no clusters"),
        (["--with", "kmeans --k"], "--k"),
        (["--with", "kmeans --k 2", "--eps", "1"], "none of the runs"),
        (["--with", "kmeans --k 2", "--with", "kmeans --k 7"], "run 2: k is 7"),
        (["--with", "kmeans --k 2"] * 25, "1 to 24"),
    ],
)
def test_bad_lines_get_one_message(cli, words, cause):
    status, out, err = cli("compare", SIX, *words)
    assert (status, out) == (2, "")
    assert cause in err


def test_of_two_silhouettes_that_read_the_same_neither_is_the_highest():
    assert "silhouette" not in tracer.run("iris-pca").pages[-1].narration
    assert "silhouette" in tracer.run("iris-pca", digits=6).pages[-1].narration


def test_true_classes_given_as_values_score_every_run_on_one_table():
    comparison = tracer.compare(SIX, "kmeans --k 2", "agnes --k 3", truth=[0, 0, 0, 1, 1, 1])
    assert scores(comparison, "rand") == pytest.approx([1, 13 / 15])
    assert "by ARI: (1)" in comparison.pages[-1].narration
    assert tracer.run(comparison.render("toml")).result == comparison.result
    later = tracer.compare(SIX, "kmeans --k 2", "agnes --k 3").with_options(
        truth=[0, 0, 0, 1, 1, 1]
    )
    assert str(later) == str(comparison)
