"""What an editor, a type checker and a form can know of the algorithms."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import tracer
from scripts import declared
from tracer import catalog

RIGHT = """\
import io, pathlib
import numpy as np
import tracer
X = np.zeros((6, 2))
trace: tracer.Trace = tracer.kmeans(X, k=3, init=X[:3], lang="zh")
tracer.kmeans({"P1": (0, 0)}, k=2, init=["P1", "P2"], group_names="letters").save("a.gif")
tracer.kmeans(b"x,y", k=2, predict=[[1, 2]]).result["clusters"]
tracer.dbscan(io.BytesIO(), eps="4/3", min_pts=5, size=(640, 360))
tracer.agnes(pathlib.Path("a.csv"), linkage="ward", height=2)
tracer.score(X, labels=np.arange(6), truth=["a", "b"])
tracer.elbow("iris", k=range(2, 7))
tracer.example("p1-p6").with_options(lang="zh").explain("P1").pages[2].heading
tracer.run("kmeans", X, k=2).result
tracer.compare("iris", "kmeans", {"algorithm": "agnes"}, k=3).traces
tracer.check(answers="key.xlsx").save("marked.xlsx")
tracer.list()["examples"].items()
tracer.Option("radius", tracer.kinds.number(0))
"""
WRONG = """\
tracer.kmaens(kk=1)
tracer.kmeans(X, kk=1)
tracer.kmeans(X, k="three")
tracer.dbscan(X, eps=1)
tracer.agnes(X, linkage="wart")
tracer.pca(X, predict=X)
tracer.run("p1-p6").reslut
tracer.sheet("p1-p6")
"""


def python(*words):
    root = Path(tracer.__file__).parents[1]
    return subprocess.run([sys.executable, *words], capture_output=True, text=True, cwd=root).stdout


def test_the_stub_and_the_index_are_up_to_date():
    for path, text in ((declared.STUB, declared.stub()), (declared.INDEX, declared.index())):
        assert path.read_text("utf-8") == text, "run python scripts/declared.py"


def test_mypy_takes_the_documented_calls_and_no_misspelt_one(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "calls.py").write_text(RIGHT + WRONG)
    said = python("-m", "mypy", tmp_path / "calls.py")
    faulted = set(map(int, re.findall(r"calls.py:(\d+): error", said)))
    first = RIGHT.count("\n") + 1
    assert faulted == set(range(first, first + WRONG.count("\n"))), said


def test_nothing_is_imported_before_it_is_needed():
    script = """
import sys, tracer
print([m for m in sys.modules if m.startswith(("tracer.", "numpy"))])
from tracer import catalog
for name in catalog.names():
    tracer.run(catalog.algorithm(name).example).result
print([m for m in sys.modules if {"view", "views", "story", "recipe", "sklearn"} & {*m.split(".")}])
"""
    assert python("-c", script).split() == ["[]", "[]"]


def test_a_form_can_follow_from_the_options():
    eps, order = (catalog.algorithm("dbscan").options[name].kind for name in ("eps", "order"))
    assert (eps.name, eps.low, eps.above, order.name) == ("number", 0, True, "points")
    init = catalog.algorithm("kmeans").options["init"].kind
    assert (init.name, "random" in init.choices) == ("start", True)


@pytest.mark.parametrize(
    ("name", "theirs", "ours"),
    [
        ("kmeans", "n_clusters", "k"),
        ("kmeans", "random_state", "seed"),
        ("gmm", "n_components", "k"),
        ("dbscan", "min_samples", "min_pts"),
        ("agnes", "distance_threshold", "height"),
    ],
)
def test_scikit_learns_name_gets_ours_in_the_error(name, theirs, ours):
    with pytest.raises(tracer.InputError, match=f"calls it {ours}, not {theirs}"):
        getattr(tracer, name)("1,2,3", **{theirs: 2})


def test_the_list_takes_a_language_as_every_function_does():
    assert tracer.list(lang="zh-tw") == tracer.list(lang="zh-TW") != tracer.list()
    with pytest.raises(tracer.InputError, match="is not one of en, zh"):
        tracer.list(lang="fr")
