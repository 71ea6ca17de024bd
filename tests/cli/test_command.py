import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tracer import catalog
from tracer.cli.line import COMMANDS
from tracer.renderers import markdown


def process(*words, encoding="utf-8", **more):
    env = os.environ | {"PYTHONIOENCODING": encoding}
    command = [sys.executable, "-m", "tracer", *words]
    return subprocess.run(command, capture_output=True, env=env, check=True, **more).stdout


@pytest.mark.parametrize(
    ("encoding", "lang", "words"),
    [
        ("gbk", "zh", "√((3 - 0)^2"),
        ("gbk", "zh", "第 2 轮"),
        ("cp1252", "en", "sqrt((3 - 0)²"),
        ("cp1252", "en", "P2'"),
    ],
)
def test_redirected_output_reads_in_a_windows_code_page(encoding, lang, words):
    assert words in process("run", "p1-p6", "--lang", lang, encoding=encoding).decode(encoding)


def test_chinese_is_not_lost_in_a_code_page_without_it():
    assert "第 2 轮" in process("run", "p1-p6", "--lang", "zh", encoding="cp1252").decode()


def test_data_come_from_standard_input():
    assert b"{a, b}" in process("run", "agnes", "-", input=b"name,x\na,1\nb,2\nc,9\n")


def test_text_needs_no_heavy_library():
    script = "import sys, tracer.cli; tracer.cli.main(['run', 'p1-p6']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script]).split()
    assert not {b"matplotlib", b"scipy", b"rich", b"openpyxl", b"clevercsv"} & set(loaded)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX pipes")
def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "tracer", "run", "p1-p6"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("run", "name a problem"),
        ("run p1p6", "Did you mean p1-p6"),
        ("run kmeans", "needs data"),
        ("run iris", "put an algorithm before it"),
        ("run kmeans missing.csv --k 2", "missing.csv"),
        ("run p1-p6 --k", "needs a value"),
        ("run p1-p6 --eps 1", "no option --eps"),
        ("run p1-p6 -o a.doc", ".gif"),
        ("run p1-p6 --rounds 9", "from 0 to 3"),
        ("run p1-p6 --rounds 3 --steps 1", "no page in common"),
        ("run p1-p6 --axes z", "x, y"),
        ("run dbscan iris --eps 0.5", "--min-pts"),
        ("run dbscan iris --eps -1 --min-pts 3 --lang zh", "必须大于 0"),
        ("walk", "no command"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cli, words, cause):
    status, out, err = cli(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_help_and_list_cover_everything(cli, lang):
    listed = cli("list", "--lang", lang)[1]
    assert all(name in listed for name in (*catalog.names(), *catalog.examples()))
    for words in ([], *([c] for c in COMMANDS), *(["run", name] for name in catalog.names())):
        status, out, _ = cli(*words, "--help", "--lang", lang)
        assert status == 0
        assert "tracer" in out


def test_no_output_replaces_an_input(cli):
    Path("a.csv").write_text("name,x\nA,1\nB,2\n")
    status, _, err = cli("run", "agnes", "a.csv", "-o", "b.md", "-o", "./a.csv")
    assert (status, "input" in err) == (2, True)
    assert [path.name for path in Path().iterdir()] == ["a.csv"]
    assert Path("a.csv").read_text() == "name,x\nA,1\nB,2\n"


@pytest.mark.parametrize(
    ("failure", "status", "cause"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), 2, "b.md: No space left"),
        (PermissionError(errno.EACCES, "denied"), 2, "open in another program"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_a_failed_write_keeps_every_old_file(cli, monkeypatch, failure, status, cause):
    def fail(decks, path, look):
        path.write_text("half")
        raise failure

    monkeypatch.setattr(markdown, "write", fail)
    Path("a.txt").write_text("old")
    got, _, err = cli("run", "p1-p6", "-o", "a.txt", "-o", "new/b.md")
    assert (got, cause in err) == (status, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a.txt": "old"}


def test_a_saved_trace_takes_new_options(cli):
    cli("run", "p1-p6", "-o", "a.json")
    assert "第 3 轮" in cli("run", "a.json", "--lang", "zh")[1]
    cli("run", "a.json", "--init", "P1,P4", "-o", "b.json")
    assert json.loads(Path("b.json").read_text("utf-8"))["result"]["rounds"] == 2


def test_a_problem_file_finds_its_data_beside_it(cli):
    Path("sub").mkdir()
    Path("sub/a.csv").write_text("name,x\nA,1\nB,2\n")
    Path("sub/p.toml").write_text('algorithm = "agnes"\nfile = "a.csv"\n')
    assert "A and B" in cli("run", "sub/p.toml")[1]


def test_only_the_chosen_rounds_are_shown_under_the_lecturers_title(cli):
    out = cli("run", "p1-p6", "--rounds", "2", "--title", "Week 5")[1]
    assert out.startswith("Week 5\n")
    assert ("Round 1" in out, "Round 2" in out, "Round 3" in out) == (False, True, False)


def test_a_flag_of_the_command_may_be_given_a_value(cli):
    for name, flag in (("a", "--filled"), ("b", "--filled=yes"), ("c", "--filled=no")):
        assert cli("sheet", "p1-p6", flag, "-o", f"{name}.csv")[0] == 0
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes() != Path("c.csv").read_bytes()
    status, _, error = cli("sheet", "p1-p6", "--filled=perhaps", "-o", "d.csv")
    assert status == 2
    assert "--filled" in error


def test_the_list_refuses_an_option_that_would_do_nothing(cli):
    status, out, error = cli("list", "-o", "all.txt")
    assert (status, out, "--output" in error) == (2, "", True)


def test_a_sheet_is_checked_by_its_name_alone(cli, tmp_path):
    sheet = str(tmp_path / "key.csv")
    assert cli("sheet", "p1-p6", "--filled", "-o", sheet)[0] == 0
    assert cli("check", sheet)[0] == 0
