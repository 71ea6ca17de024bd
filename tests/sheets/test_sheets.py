"""Sheets as students and spreadsheets leave them."""

import csv
import datetime
import json
import random
import re
from pathlib import Path

import openpyxl
import pytest

import tracer
from tracer.sheets import embedded

SLIDE = Path(__file__).parents[2] / "lessons/sheets/p1-p6-slide.csv"
HALVED = "the squared distance was halved, not rooted"


def rows_of(path):
    return list(csv.reader(Path(path).read_text("utf-8-sig").splitlines()))


def save(rows, path, encoding="utf-8", **dialect):
    with Path(path).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def table(rows, title):
    """The index of a table's first row, under its title and its headings."""
    return next(i for i, row in enumerate(rows) if row and str(row[0]).startswith(title)) + 2


@pytest.fixture
def key(tmp_path):
    tracer.sheet("p1-p6", output=tmp_path / "key.csv", filled=True)
    return rows_of(tmp_path / "key.csv")


def marks(rows, tmp_path, **dialect):
    return tracer.check(answers=save(rows, tmp_path / "mine.csv", **dialect))


def test_the_slide_has_exactly_its_six_bad_cells():
    marked = tracer.check(answers=SLIDE)
    expected = [(f"distance/round=3/point=P{i}/center=1", HALVED) for i in range(1, 7)]
    assert [(cell.id, cell.cause) for cell in marked.mistakes] == expected
    assert marked.counts == {"correct": 47, "carried": 0, "wrong": 6, "blank": 8}
    assert str(marked).splitlines()[:5] == [
        "First mistake: Distance (Round 3, Point P1, Centre A).",
        "You wrote 1.4; it should be 1.67.",
        f"Likely cause: {HALVED}.",
        "Right working: d(P1, P1′) = √((0 − 4/3)² + (0 − 1)²) = √(25/9) ≈ 1.67",
        "It did not change the final clusters.",
    ]


def test_the_command_prints_json_and_writes_a_marked_workbook(cli):
    status, out, _ = cli("check", "p1-p6", "--answers", SLIDE, "--json", "-o", "marked.xlsx")
    cell = next(cell for cell in json.loads(out)["cells"] if cell["status"] == "wrong")
    assert (status, cell["given"], cell["cause"]) == (1, "1.4", HALVED)
    assert cell["expected"] == pytest.approx(5 / 3)
    page = openpyxl.load_workbook("marked.xlsx").active
    noted = [cell for row in page.iter_rows() for cell in row if cell.comment]
    assert [cell.value for cell in noted] == [1.4, 0.6, 1.4, 47, 70, 56]
    assert all(HALVED in cell.comment.text for cell in noted)


def test_rows_may_be_sorted_and_notes_added(key, tmp_path):
    top = table(key, "Round 2: Distance")
    key[top : top + 6] = reversed(key[top : top + 6])
    for row in key[top - 1 : top + 6]:
        row.insert(2, "my note")
    key[top - 2][0] += " (checked twice)"
    key.insert(top + 3, ["I used a calculator here"])
    assert marks(key, tmp_path).counts == {"correct": 61, "carried": 0, "wrong": 0, "blank": 0}


def test_a_row_that_is_not_read_is_reported(key, tmp_path):
    key[table(key, "Round 2: Distance")][0] = "Q9"
    (note,) = marks(key, tmp_path).notes
    assert "Q9" in note


def test_a_repeated_heading_is_asked_about_and_the_rest_is_marked(key, tmp_path):
    top = table(key, "Round 2: Distance")
    key[top + 1][0] = key[top][0]
    marked = marks(key, tmp_path)
    assert marked.unsettled
    assert marked.counts["correct"] >= 61 - 6
    (note,) = marked.notes
    assert "same heading" in note


def test_semicolons_and_decimal_commas_read_the_same(key, tmp_path):
    rows = [[re.sub(r"^(\d+)\.(\d+)$", r"\1,\2", cell) for cell in row] for row in key[3:]]
    assert marks(rows, tmp_path, delimiter=";", encoding="cp1252").counts["correct"] == 61


def test_rounds_past_the_end_and_past_the_sheet_are_right(key, tmp_path):
    top = table(key, "Round 3: Distance")
    again = [[f"Round 9{key[top - 2][0][7:]}"], *key[top - 1 : top + 6]]
    counts = marks(key + again, tmp_path).counts
    assert counts == {"correct": 79, "carried": 0, "wrong": 0, "blank": 0}


@pytest.mark.parametrize(
    ("row", "column", "text", "message"),
    [
        (-2, 0, "Second round", "title is missing"),
        (-1, 1, "d1", "was renamed"),
        (-2, 0, "Round 1: Distance and cluster", "different answers"),
    ],
)
def test_a_table_that_cannot_be_placed_is_refused(key, tmp_path, row, column, text, message):
    key[table(key, "Round 2: Distance") + row][column] = text
    with pytest.raises(tracer.InputError, match=message):
        marks(key, tmp_path)


@pytest.mark.parametrize(
    ("value", "status"),
    [
        (datetime.date(2031, 5, 3), "correct"),
        (datetime.datetime(2031, 3, 5), "correct"),
        (datetime.date(2031, 4, 3), "wrong"),
        ("=SQRT(25/9)", "correct"),
        ("=B2+B3", "asked"),
        ("#DIV/0!", "asked"),
        (5 / 3, "correct"),
    ],
)
def test_dates_and_formulas_in_a_workbook(tmp_path, value, status):
    tracer.sheet("p1-p6", output=tmp_path / "mine.xlsx")
    book = openpyxl.load_workbook(tmp_path / "mine.xlsx")
    book.active.cell(table(list(book.active.values), "Round 3: Distance") + 1, 2, value)
    book.save(tmp_path / "mine.xlsx")
    marks = tracer.check(answers=tmp_path / "mine.xlsx")
    given = [cell.status for cell in marks.cells if cell.status != "blank"]
    assert given + ["asked"] * marks.unsettled == [status]


def blank_tables(tmp_path, algorithm, points, **options):
    tracer.sheet(algorithm, points, output=[tmp_path / "b.csv", tmp_path / "b.json"], **options)
    rows = [
        [re.sub(r" \([\d, ]+\)", "", cell) for cell in row] for row in rows_of(tmp_path / "b.csv")
    ]
    first = next(i for i, row in enumerate(rows) if re.match("Distance|Round 1:", row[0]))
    return rows[first:-1], (tmp_path / "b.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("algorithm", "options"),
    [("kmeans", {"init": "A,B"}), ("agnes", {"k": 2}), ("dbscan", {"eps": 2, "min_pts": 2})],
)
def test_a_blank_sheet_is_the_same_whatever_the_answers(tmp_path, algorithm, options):
    problems = "A(0) B(1) C(2) D(5) E(12)", "A(0) B(20) C(1) D(21) E(9)"
    one, other = (blank_tables(tmp_path, algorithm, points, **options) for points in problems)
    assert one == other


def blank_rows(tmp_path, *problem, **options):
    tracer.sheet(*problem, output=tmp_path / "b.csv", **options)
    return rows_of(tmp_path / "b.csv")


@pytest.mark.parametrize(
    ("example", "setting"), [("rock-baskets", "θ = 0.5"), ("fcm-seven", "m = 2")]
)
def test_a_sheet_states_a_parameter_though_it_is_the_default(tmp_path, example, setting):
    assert setting in blank_rows(tmp_path, example)[1][0]


def test_a_sheet_does_not_tell_our_sample(tmp_path):
    rows = blank_rows(tmp_path, "cure-eight")
    assert rows[table(rows, "Distance") - 1][1:9] == list("ABCDEFGH")


def test_a_sheet_does_not_ask_for_what_a_first_step_lacks(tmp_path):
    tracer.sheet("birch-eight", output=tmp_path / "b.json")
    ids = json.loads((tmp_path / "b.json").read_text("utf-8"))
    assert ("radius/point=P1" in ids, "radius/point=P2" in ids) == (False, True)


def test_a_note_a_name_or_a_title_that_reads_like_a_table_is_none(tmp_path):
    trace = tracer.agnes({"Distance": (0,), "Results": (2,), "C": (7,)}, k=2, title="Distance")
    trace.sheet(tmp_path / "key.csv", filled=True)
    rows = rows_of(tmp_path / "key.csv")
    rows.insert(table(rows, "Pair merged") + 1, ["Distance again, from the matrix"])
    counts = marks(rows, tmp_path).counts
    assert counts == {"correct": 9, "carried": 0, "wrong": 0, "blank": 0}


def test_a_sheet_has_no_more_rounds_than_are_allowed(tmp_path):
    rows, _ = blank_tables(tmp_path, "kmeans", "A(0) B(1) C(5)", init="A,B", max_rounds=1)
    assert {row[0][:7] for row in rows if row[0].startswith("Round ")} == {"Round 1"}


def test_merged_clusters_are_headed_by_the_student_in_any_order(tmp_path):
    tracer.sheet("supermarkets", output=tmp_path / "b.csv")
    rows = rows_of(tmp_path / "b.csv")
    top = table(rows, "Step 2: New distance")
    rows[top][:3], rows[top + 1][:3] = ["ED", "B+A", "26.9"], ["", "c", "17.8"]
    right = [cell.id for cell in marks(rows, tmp_path).cells if cell.status == "correct"]
    assert right == [f"linkage/step=2/cluster={pair}" for pair in ("A+B/other=C", "D+E/other=A+B")]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "md", "json"])
@pytest.mark.parametrize(
    ("algorithm", "options"), [("agnes", {"k": 2}), ("dbscan", {"eps": 3, "min_pts": 2})]
)
def test_any_name_stays_text_and_reads_back(tmp_path, suffix, algorithm, options):
    names = ["=1+1", "a|b", "<b>x</b>", "A", "a", "x, y", "{z}", "007", "1/2", "*m*", "北京", "-3"]
    points = {name: (i * i % 11, i * 2) for i, name in enumerate(names)}
    trace = tracer.run(algorithm, points, **options)
    trace.sheet(tmp_path / f"key.{suffix}", filled=True)
    marked = trace.check(tmp_path / f"key.{suffix}")
    assert marked.counts["correct"] == len(marked.cells)
    if suffix == "xlsx":
        page = openpyxl.load_workbook(tmp_path / "key.xlsx").active
        assert all(cell.data_type != "f" for row in page.iter_rows() for cell in row)
    if suffix == "csv":
        assert not any(c.startswith("=") for row in rows_of(tmp_path / "key.csv") for c in row)


def test_a_sheet_carries_its_problem_and_is_refused_for_another(tmp_path):
    trace = tracer.run("supermarkets", lang="zh")
    trace.sheet(tmp_path / "renamed.md")
    own = tracer.check(answers=tmp_path / "renamed.md").problem
    assert embedded.fingerprint(own) == embedded.fingerprint(trace.with_options(lang="en").problem)
    assert embedded.fingerprint(own) != embedded.fingerprint(trace.with_options(k=3).problem)
    with pytest.raises(tracer.InputError, match="other points"):
        tracer.check("p1-p6", answers=tmp_path / "renamed.md")


def test_a_sheet_cannot_name_a_file_to_read(key, tmp_path, monkeypatch):
    record = {"algorithm": "kmeans", "options": {"k": 2}, "data": str(tmp_path / "key.csv")}
    problem = tracer.example("p1-p6").problem
    monkeypatch.setattr(embedded.stored, "stored", lambda problem: record)
    key[-1][0] = embedded.packed_problem(problem)[0]
    with pytest.raises(tracer.InputError, match="damaged"):
        marks(key, tmp_path)


def test_a_folder_gets_one_summary_though_a_sheet_is_unreadable(cli):
    Path("class").mkdir()
    cli("sheet", "p1-p6", "--filled", "-o", "class/ann.xlsx")
    Path("class/bo.csv").write_bytes(SLIDE.read_bytes())
    Path("class/cy.xlsx").write_bytes(b"PK\x03\x04 cut short")
    Path("class/~$ann.xlsx").write_bytes(b"")
    for _ in range(2):
        status, out, _ = cli("check", "--answers", "class", "--json", "-o", "class/all.csv")
    summary = json.loads(out)
    assert status == 1
    assert [(row["file"], row.get("passed")) for row in summary["sheets"]] == [
        ("ann.xlsx", True),
        ("bo.csv", False),
        ("cy.xlsx", None),
    ]
    assert summary["causes"] == [{"cause": HALVED, "sheets": 1, "cells": 6}]
    assert ["bo.csv", "A lecture slide", "47", "0", "6", "8"] in [
        row[:6] for row in rows_of("class/all.csv")
    ]


def test_a_file_that_is_no_workbook_is_said_to_be_none(cli):
    Path("mine.xlsx").write_text("see the photo", "utf-8")
    status, _, error = cli("check", "--answers", "mine.xlsx")
    assert (status, "workbook" in error) == (2, True)


def test_the_marks_never_replace_the_sheet(cli):
    cli("sheet", "p1-p6", "--filled", "-o", "mine.xlsx")
    before = Path("mine.xlsx").read_bytes()
    assert cli("check", "--answers", "mine.xlsx", "-o", "mine.xlsx")[0] == 2
    assert Path("mine.xlsx").read_bytes() == before


@pytest.mark.parametrize("filled", [False, True])
def test_the_printed_sheet_has_answers_only_in_its_key(tmp_path, filled):
    import pypdf

    tracer.sheet("supermarkets", output=tmp_path / "s.pdf", filled=filled)
    pages = pypdf.PdfReader(tmp_path / "s.pdf").pages
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pages} == {(595, 842)}
    text = "".join(page.extract_text() for page in pages)
    assert "Pair merged" in text
    assert ("3.61" in text) == filled


@pytest.mark.parametrize("suffix", ["csv", "md", "json", "xlsx"])
def test_a_damaged_file_is_marked_or_refused(tmp_path, suffix):
    path, rng = tmp_path / f"s.{suffix}", random.Random(0)
    tracer.sheet("supermarkets", output=path, filled=True)
    whole, outcomes = path.read_bytes(), set()
    for _ in range(40):
        data = bytearray(whole)
        for at in rng.sample(range(len(data) - 10), 2):
            data[at : at + rng.randrange(3)] = rng.choice(
                [b"", b"9", b",", b'"', b"\n", b"|", b"{"]
            )
        path.write_bytes(data)
        try:
            outcomes.add(str(tracer.check("supermarkets", answers=path))[:20])
        except tracer.InputError as refusal:
            outcomes.add(str(refusal))
    assert outcomes
