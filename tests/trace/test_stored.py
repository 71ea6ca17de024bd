"""Problem files and traces: old ones open, and damaged ones get a clear error."""

import contextlib
import copy
import json
import random
import tomllib
import zipfile
from pathlib import Path

import pytest
import tomli_w

import tracer

# Written by the first release, and never to be made again: these must open in every later one.
RELEASED = zipfile.ZipFile(Path(__file__).parents[1] / "stored" / "format-1.zip")
STRANGE = [None, True, -1, 0, 7, 1e300, "", "P1", "x", [], [[]], [1, "a"], {}, {"a": 1}, 10**30]


def places(value):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        yield value, key
        if isinstance(child, dict | list):
            yield from places(child)


def damaged(document, rng):
    document = copy.deepcopy(document)
    holder, key = rng.choice(list(places(document)))
    if rng.random() < 0.3:
        del holder[key]
    else:
        holder[key] = rng.choice(STRANGE)
    return document


def opens(path):
    with contextlib.suppress(tracer.InputError):
        trace = tracer.run(path)
        trace.save(path.with_name("out.md"), path.with_name("out.json"))
        assert "nan" not in str(trace)
        return True
    return False


@pytest.mark.parametrize("name", ["p1-p6", "supermarkets", "dbscan-ten"])
def test_a_damaged_trace_gives_a_result_or_a_clear_error(name, tmp_path):
    tracer.example(name).save(path := tmp_path / "a.json")
    document, rng, outcomes = json.loads(path.read_text("utf-8")), random.Random(1), set()
    for _ in range(40):
        path.write_text(json.dumps(damaged(document, rng)))
        outcomes.add(opens(path))
    assert outcomes == {True, False}


@pytest.mark.parametrize("name", ["p1-p6", "supermarkets", "dbscan-ten"])
def test_a_damaged_problem_file_gives_a_result_or_a_clear_error(name, tmp_path):
    tracer.example(name).save(path := tmp_path / "a.toml")
    document, rng, outcomes = tomllib.loads(path.read_text("utf-8")), random.Random(1), set()
    for _ in range(40):
        with contextlib.suppress(TypeError):  # TOML has no null
            path.write_text(tomli_w.dumps(damaged(document, rng)), "utf-8")
        outcomes.add(opens(path))
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '{"format": 3}', "Upgrade"),
        ("a.toml", "format = 3", "Upgrade"),
        ("a.json", '{"format": 1, "problem"', "not valid JSON"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.json", '{"x": 1}', "not a saved trace"),
        ("a.toml", 'algorithm = "kmeans"\nk = 2', "under [options]"),
        ("a.toml", 'algorithm = "agnes"\ndata = "1 2"\noptions.linkage = "x"', "--linkage"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(cli, name, text, cause):
    Path(name).write_text(text)
    status, _, err = cli("run", name)
    assert (status, name in err, cause in err) == (2, True, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_problem_file_reads_as_notepad_saves_it(encoding, tmp_path):
    path = tmp_path / "a.toml"
    path.write_text('algorithm = "agnes"\r\ndata = "甲超市(1,2) 乙超市(3,4)"\r\n', encoding)
    assert tracer.run(path).result["merges"] == [["甲超市", "乙超市"]]


@pytest.mark.parametrize("name", ["iris-kmeans", "iris-dbscan"])
def test_a_trace_of_whole_tables_renders_again(name, tmp_path):
    trace = tracer.example(name, detail="step")
    trace.save(tmp_path / "a.json")
    assert str(tracer.run(tmp_path / "a.json")) == str(trace)


def on_any_processor(value):
    """The last bit of exp and pow depends on the processor. All else is exact."""
    if isinstance(value, list):
        return [*map(on_any_processor, value)]
    return pytest.approx(value, rel=1e-12, abs=0) if isinstance(value, float) else value


@pytest.mark.parametrize("name", sorted({n.partition(".")[0] for n in RELEASED.namelist()}))
def test_what_the_first_release_stored_still_opens_whole(name, tmp_path):
    RELEASED.extractall(tmp_path, [n for n in RELEASED.namelist() if n.startswith(f"{name}.")])
    trace, problem = (tracer.run(tmp_path / f"{name}.{suffix}") for suffix in ("json", "toml"))
    stored = json.loads((tmp_path / f"{name}.json").read_text("utf-8"))
    expected = [(e["id"], on_any_processor(e["value"])) for e in stored["events"]]
    assert [(e.id, e.value) for e in trace] == expected
    assert str(trace) == str(problem)
    for key in tmp_path.glob("*.key.*"):
        marks = problem.check(key)
        assert (marks.passed, marks.counts["blank"]) == (True, 0)


@pytest.mark.parametrize(
    ("name", "points", "typed", "meant"),
    [
        ("kmeans", 48, {"k": 6}, {"init": "kmeans++", "restarts": 1}),
        ("kmedians", 60, {"k": 6, "init": "random"}, {"restarts": 10}),
        ("kmeans", 1001, {"k": 6}, {"init": "kmeans++", "restarts": 1}),
        ("gmm", 60, {"k": 6}, {"init": "kmeans++", "restarts": 10, "variance": 1}),
        ("elbow", 30, {}, {"k": [2, 6], "init": "kmeans++", "rule": "chord"}),
    ],
)
def test_format_1_keeps_the_defaults_that_it_left_out(name, points, typed, meant, tmp_path):
    options = {"points": points, "blobs": 6} | typed
    record = {"algorithm": name, "dataset": "blobs", "options": options}
    (tmp_path / "old.toml").write_text(tomli_w.dumps({"format": 1} | record))
    (tmp_path / "unnumbered.toml").write_text(tomli_w.dumps(record))
    old = tracer.run(tmp_path / "old.toml")
    assert old.result == tracer.run(name, "blobs", **options, **meant).result
    today = tracer.run(name, "blobs", **options)
    assert str(tracer.run(tmp_path / "unnumbered.toml")) == str(today) != str(old)


@pytest.mark.parametrize(
    ("name", "options", "defaults"),
    [
        ("gmm", {"k": 2, "pca": 1}, {"init", "restarts", "variance", "tol"}),
        ("kmeans", {"k": 2}, {"init", "restarts", "deviation", "carry"}),
        ("elbow", {}, {"k", "rule"}),
        ("sweep", {}, {"eps"}),
        ("kdistance", {}, {"k"}),
    ],
)
def test_defaults_are_stored_and_give_the_same_pages(name, options, defaults, tmp_path):
    trace = tracer.run(name, "blobs", points=20, **options)
    trace.save(path := tmp_path / "a.toml")
    assert defaults <= tomllib.loads(path.read_text("utf-8"))["options"].keys()
    assert str(tracer.run(path)) == str(trace)


@pytest.mark.parametrize(
    ("old", "new"),
    [('["P2", 1, 2]', '["P2", 9, 2]'), ('"euclidean"', '"manhattan"'), (": 3.16227", ": 4.16227")],
)
def test_a_trace_that_disagrees_with_its_problem_is_refused(old, new, tmp_path):
    tracer.example("p1-p6").save(path := tmp_path / "a.json")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(tracer.InputError, match=r"a\.json.*its problem"):
        tracer.run(path)


def test_a_bug_of_ours_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    tracer.example("p1-p6").save(path := tmp_path / "a.json")
    monkeypatch.setattr("tracer.views.walkthrough.walkthrough", lambda record: {}["no.such.key"])
    with pytest.raises(KeyError):
        str(tracer.run(path))
