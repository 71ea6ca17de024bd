"""Nothing that a person typed is lost without --force; our own untouched output is replaced."""

import json
import shutil
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier
from xml.etree import ElementTree

import openpyxl
import pytest
from PIL import Image

import tracer
from tracer import files, renderers, stamps

SUFFIXES = [*renderers.FORMATS, ".json", ".toml"]
SMALL = ("--size", "640x360", "--steps")


def contents(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def comment(path):
    book = openpyxl.load_workbook(path)
    book.active["Z1"] = "See me"
    book.save(path)


def write(texts):
    with files.writing() as outputs:
        for path, text in texts.items():
            outputs.draft(Path(path)).write_text(text)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("written")
    tracer.example("p1-p6", steps=1, size="640x360").save(*(folder / f"a{s}" for s in SUFFIXES))
    return folder


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_copy_is_ours_until_it_is_edited(suffix, written, tmp_path):
    data, copy = (written / f"a{suffix}").read_bytes(), tmp_path / f"copy{suffix.upper()}"
    copy.write_bytes(data)
    assert not files.holds_work(copy)
    for edited in (data + b"note", data[:40] + b"note" + data[44:]):
        copy.write_bytes(edited)
        assert files.holds_work(copy)


def test_stamped_files_are_still_well_formed(written):
    assert json.loads((written / "a.json").read_bytes())["problem"]["algorithm"] == "kmeans"
    assert tomllib.loads((written / "a.toml").read_text("utf-8"))["algorithm"] == "kmeans"
    assert ElementTree.parse(written / "a.svg").getroot().tag.endswith("svg")
    with zipfile.ZipFile(written / "a.pptx") as deck:
        assert deck.testzip() is None and deck.comment.startswith(b"tracer-checksum")
    with Image.open(written / "a.png") as picture:
        picture.verify()
    assert b"checksum" not in (written / "a.csv").read_bytes() + (written / "a.txt").read_bytes()


def test_other_line_ends_are_no_edit(written, tmp_path):
    for name in ("a.md", "a.json", "a.html", "a.txt"):
        (tmp_path / name).write_text((written / name).read_text("utf-8"), "utf-8", newline="\r\n")
        assert not files.holds_work(tmp_path / name)


def test_a_strangers_picture_holds_work(tmp_path):
    picture = Image.new("RGB", (9, 9))
    for name in ("photo.png", "photo.gif", "scan.pdf"):
        picture.save(tmp_path / name, compress_level=3)
        assert files.holds_work(tmp_path / name)


@pytest.mark.parametrize(
    "words",
    [
        ("sheet", "p1-p6"),
        ("run", "p1-p6"),
        ("explain", "p1-p6", "--point", "P1"),
        ("exercise", "kmeans"),
        ("check", "p1-p6", "--answers", "clusters {P1,P2,P3} {P4,P5,P6}"),
    ],
    ids=lambda words: words[0],
)
def test_work_is_replaced_only_by_force(words, cli):
    command = (*words, "-o", "a.xlsx", "-o", "b.csv", "-o", "c.md")
    Path("a.xlsx").touch()
    assert cli(*command)[0] == cli(*command, "--lang", "zh")[0] == 0
    comment("a.xlsx")
    Path("b.csv").write_text("mine")
    before = contents()
    status, _, errors = cli(*command)
    assert status == 2 and "a.xlsx, b.csv:" in errors and "--force" in errors
    assert contents() == before
    assert cli(*command, "--force")[0] == 0
    assert contents().keys() == before.keys() and Path("b.csv").read_text("utf-8") != "mine"


def test_the_same_content_is_nobodys_work(cli):
    Path("a.txt").write_text(str(tracer.example("p1-p6", title="Week 5")), "utf-8")
    assert cli("run", "p1-p6", "-o", "a.txt")[0] == 2
    assert cli("run", "p1-p6", "--title", "Week 5", "-o", "a.txt")[0] == 0


@pytest.mark.parametrize("name", ["a.pptx", "a.txt"])
def test_a_refusal_comes_before_the_drawing(name, cli, monkeypatch):
    monkeypatch.setattr("tracer.renderers.gif.write", lambda *_: pytest.fail("drawn"))
    Path(name).write_text("mine")
    with pytest.raises(tracer.InputError, match=name):
        tracer.example("p1-p6").save("a.gif", name)


def test_standard_input_is_an_input(cli, monkeypatch):
    Path("p.csv").write_text("x,y\n0,0\n1,1\n5,5\n")
    with Path("p.csv").open() as piped:
        monkeypatch.setattr("sys.stdin", piped)
        status, _, errors = cli("run", "kmeans", "-", "--k", 2, "-o", "p.csv", "--force")
    assert status == 2 and "is an input" in errors


def test_a_strangers_site_is_kept(cli):
    Path("index.html").write_text("mine")
    status, _, errors = cli("lesson", "--site", ".")
    assert status == 2 and "index.html" in errors and contents() == {Path("index.html"): b"mine"}


def test_checking_again_keeps_comments_and_drops_stale_sheets(cli):
    tracer.exercise("distance", roster=["Ann", "Bo", "Cy"], output="week")
    shutil.copytree("week/keys", "returned")
    command = ("check", "week/problems", "--answers", "returned", "-o", "g.xlsx")
    assert cli(*command)[0] == 0
    for name in ("g.xlsx", "g-marked/Ann.xlsx", "g-marked/Bo.xlsx"):
        comment(name)
    for name in ("Bo", "Cy"):
        Path(f"returned/{name}.xlsx").unlink()
    before = contents()
    assert f"g.xlsx, {Path('g-marked/Ann.xlsx')}:" in cli(*command)[2] and contents() == before
    assert cli(*command, "--force")[0] == 1
    assert sorted(path.stem for path in contents("g-marked")) == ["Ann", "Bo"]


def test_a_latecomer_keeps_comments(cli):
    tracer.exercise("distance", roster=["Bo"], output="week")
    problem = Path("week/problems/Bo.toml")
    problem.write_text("# too easy\n" + problem.read_text("utf-8"), "utf-8")
    comment("week/sheets/Bo.xlsx")
    sheet = Path("week/sheets/Bo.xlsx").read_bytes()
    for _ in range(2):
        tracer.exercise("distance", roster=["Ann", "Bo"], output="week")
    text = problem.read_text("utf-8")
    assert text.startswith("# too easy") and tomllib.loads(text)["about"]["place"] == 2
    assert Path("week/sheets/Bo.xlsx").read_bytes() == sheet


def test_only_our_own_later_pages_go(cli):
    assert cli("run", "p1-p6", *SMALL, "1..4", "-o", "p{n}.png", "-o", "p2024.png")[0] == 0
    Path("p4.png").write_text("mine")
    assert cli("run", "p1-p6", *SMALL, "1..2", "-o", "p{n}.png")[0] == 0
    assert sorted(path.stem for path in contents()) == ["p1", "p2", "p2024", "p4"]


def test_threads_keep_their_own_contents(tmp_path):
    together = Barrier(4, timeout=20)

    def save(name):
        with files.writing() as outputs:
            outputs.draft(tmp_path / "new" / f"{name}.txt").write_text(name)
            together.wait()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(save, "abcd"))
    assert {p.stem: data.decode() for p, data in contents(tmp_path).items()} == {
        n: n for n in "abcd"
    }


@pytest.mark.parametrize("links", [True, False])
def test_a_refused_rename_undoes_the_others(links, cli, monkeypatch):
    write({"a.txt": "old", "c.txt": "old"})
    before, rename = contents(), Path.replace

    def refusing(draft, target):
        if target.name == "c.txt":
            raise PermissionError
        return rename(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    if not links:
        monkeypatch.delattr("os.link")
    with pytest.raises(tracer.InputError, match=r"c\.txt"):
        write(dict.fromkeys(["a.txt", "new/b.txt", "c.txt"], "new"))
    assert contents() == before and not Path("new").exists()


def test_work_saved_during_the_run_is_kept(cli):
    with pytest.raises(tracer.InputError, match="--force"), files.writing() as outputs:
        outputs.draft(Path("a.md")).write_text("ours")
        Path("a.md").write_text("mine")
    assert contents() == {Path("a.md"): b"mine"}


def test_the_cache_forgets_the_oldest_checksums(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(stamps, "_MOST_RECEIPTS", 1)
    for n in range(400):
        (path := tmp_path / "a.txt").write_text(str(n))
        stamps.stamp(path)
        assert stamps.untouched(path.read_bytes(), ".txt")
    assert sum(path.is_file() for path in (tmp_path / "cache").rglob("*")) <= 256
