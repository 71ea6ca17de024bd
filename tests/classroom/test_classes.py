"""From a roster to a gradebook."""

import json
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

import tracer

ROSTER = "学号,姓名\n2024003,张三\n2024001,张三丰\n2024002,=1+1\n"
FIRST, SECOND, THIRD = "2024003-张三", "2024001-张三丰", "2024002-1-1"


@pytest.fixture
def week(cli):
    Path("class.csv").write_text(ROSTER, "utf-8")
    Path("back").mkdir()

    def make(*more):
        line = "exercise kmeans --roster class.csv --format csv -o week"
        return cli(*line.split(), *more)

    assert make()[0] == 0
    return make


def contents():
    return {path: path.read_bytes() for path in Path("week").rglob("*.*")}


def hand_in(stem, name, change=lambda text: text, source="keys"):
    text = Path(f"week/{source}/{stem}.csv").read_text("utf-8-sig")
    Path("back", name).write_text(change(text), "utf-8")


def marked(**options):
    return tracer.check("week/problems", answers="back", **options)


def scores(book):
    return [grade.score for grade in book.grades]


def kinds(book):
    return {file: kind for kind, file, _, _ in book.queries()}


def test_everybody_has_a_different_problem_of_the_same_length():
    traces = [e.trace for e in tracer.exercise("kmeans", count=20, rounds="2..4")]
    assert len({frozenset(map(tuple, t.problem.data.values)) for t in traces}) == 20
    assert len({trace.result["rounds"] for trace in traces}) == 1


def test_the_gradebook_says_what_is_blank_or_unfinished(week):
    hand_in(FIRST, "a.csv", source="sheets")
    hand_in(SECOND, "b.csv", lambda text: text.replace("Final clusters,", "Final clusters,,"))
    hand_in(THIRD, "c.csv")
    book = marked()
    assert scores(book) == [0, 90, 100]
    assert kinds(book) == {"a.csv": "blank"}
    assert [row[3].text for row in book.grades_grid().rows] == ["blank", "unfinished", "marked"]


def test_problems_differ_even_where_there_are_few():
    made = tracer.exercise("distance", count=60, points=2, dimensions=1)
    assert len({frozenset(e.trace.problem.data.values.ravel()) for e in made}) == 60


def test_blank_sheets_answer_nothing_and_keys_everything(week):
    assert scores(tracer.check("week", answers="week/sheets")) == [0, 0, 0]
    assert scores(tracer.check("week", answers="week/keys")) == [100, 100, 100]


def test_an_earlier_class_is_never_replaced(week):
    before = contents()
    status, _, error = week("--seed", 1)
    assert (status, contents()) == (2, before)
    assert "different problem" in error
    Path("class.csv").write_text("name\nAnn\n", "utf-8")
    assert (week()[0], contents()) == (2, before)


def test_a_latecomer_changes_nobody_elses_sheet(week):
    Path(f"week/sheets/{FIRST}.csv").write_text("written in")
    before = {path: data for path, data in contents().items() if path.suffix == ".csv"}
    Path("class.csv").write_text(ROSTER.replace("姓名\n", "姓名\n2024009,李四\n"), "utf-8")
    assert week()[0] == 0
    assert before.items() < contents().items()
    assert len(contents()) == 12


def test_renamed_files_find_their_students(week):
    hand_in(FIRST, f"{SECOND}.csv")
    hand_in(SECOND, "作业(1).csv", lambda text: text[: text.index("tracer:1:")])
    book = marked()
    assert [grade.file for grade in book.grades] == [f"{SECOND}.csv", "作业(1).csv", None]
    assert scores(book) == [100, 100, None]
    assert book.missing == ["2024002 =1+1"]
    assert kinds(book) == {f"{SECOND}.csv": "misnamed"}


def test_a_sheet_is_never_marked_against_its_own_problem(week):
    problem = f"week/problems/{FIRST}.toml"
    tracer.sheet(problem, output="back/easier.csv", filled=True, metric="manhattan")
    tracer.sheet("p1-p6", output=f"back/{SECOND}.csv", filled=True)
    book = marked()
    assert book.grades[0].marks.counts["wrong"] > 0
    assert book.grades[1].status == "unmarked"
    assert kinds(book) == {"easier.csv": "note", f"{SECOND}.csv": "unknown"}


def test_a_classmates_work_under_ones_own_name_earns_nobody_a_mark(week):
    hand_in(FIRST, "mine.csv", lambda text: text.replace("2024003 张三", "张三丰"))
    book = marked()
    assert [grade.status for grade in book.grades] == ["missing", "unmarked", "missing"]


def test_namesakes_without_ids_are_each_marked(tmp_path):
    names = ["Li Na", "Li Na", "li na", "Li", "Li. Na Na"]
    tracer.exercise("distance", roster=names, output=tmp_path, format="md")
    book = tracer.check(tmp_path, answers=tmp_path / "keys")
    assert (scores(book), kinds(book)) == ([100] * 5, {})


def test_duplicates_and_unreadable_files_are_listed(week):
    hand_in(FIRST, "a.csv", source="sheets")
    hand_in(FIRST, "b.csv")
    Path("back/张三丰 作业.xlsx").write_bytes(b"PK\x03\x04 cut short")
    Path("back/photo.jpg").write_bytes(b"\xff\xd8")
    book = marked()
    assert [grade.status for grade in book.grades] == ["marked", "unmarked", "missing"]
    assert book.grades[0].score == 100
    expected = {"a.csv": "duplicate", "张三丰 作业.xlsx": "unreadable", "photo.jpg": "unreadable"}
    assert kinds(book) == expected


def test_whoever_hands_in_a_classmates_sheet_is_not_missing(week):
    hand_in(FIRST, f"{FIRST}.csv")
    hand_in(FIRST, f"{SECOND}.csv")
    book = marked()
    assert [grade.status for grade in book.grades] == ["marked", "unmarked", "missing"]
    assert book.missing == ["2024002 =1+1"]


def test_attachments_do_not_bury_what_needs_a_look(week):
    hand_in(FIRST, f"{SECOND}.csv")
    for stem in FIRST, THIRD:
        Path(f"back/{stem}.jpg").write_bytes(b"\xff\xd8")
    book = marked()
    assert [kind for kind, *_ in book.queries()] == ["misnamed", "unreadable", "attachment"]
    assert [len(grid.rows) for grid in book.queries_grids() + book.attachments_grids()] == [2, 1]


def key_of(stem):
    tracer.sheet(f"week/problems/{stem}.toml", output="key.json", filled=True)
    return json.loads(Path("key.json").read_text("utf-8"))


def test_a_carried_answer_counts_by_its_weight(week):
    key = key_of(FIRST)
    x, y = key["center/round=1/center=1"]
    point = tracer.run(f"week/problems/{FIRST}.toml").problem.data.values[0]
    far = ((point[0] - x - 1) ** 2 + (point[1] - y) ** 2) ** 0.5
    answers = {"center/round=1/center=1": [x + 1, y], "distance/round=2/point=P1/center=1": far}
    Path(f"back/{FIRST}.json").write_text(json.dumps(answers))
    grade = marked(carried=1).grades[0]
    assert (grade.marks.counts["wrong"], grade.marks.counts["carried"]) == (1, 1)
    cells = sum(cell.id.startswith("distance") for cell in grade.marks.marked.blanks) + 1
    assert grade.score == marked().grades[0].score == round(40 / cells, 1)
    assert marked(carried=0.5).grades[0].score == round(20 / cells, 1)
    assert "earns 0.25 of its marks" in str(marked(carried="1/4"))


def test_stopping_early_does_not_shrink_the_paper(week):
    key = key_of(FIRST)
    answers = {id: value for id, value in key.items() if "round=1/point" in id}
    Path(f"back/{FIRST}.json").write_text(json.dumps(answers | {"settled/round=1": True}))
    assert marked().grades[0].score == (40 + 20) / 3  # one round of three


def test_a_changed_rubric_travels_with_the_problem_and_the_lecturers_copy_decides(week):
    shutil.rmtree("week")
    assert week("--rubric", "clusters=55")[0] == 0
    assert "Final clusters (55)" in Path(f"week/sheets/{FIRST}.csv").read_text("utf-8")
    Path(f"back/{FIRST}.json").write_text(json.dumps({"clusters": key_of(FIRST)["clusters"]}))
    tracer.sheet(f"week/problems/{SECOND}.toml", output="back/own.csv", rubric="cost=100")
    book = marked()
    assert scores(book) == [55, 0, None]
    assert [step.marks for step in book.grades[1].marks.rubric] == [20, 10, 10, 5, 55]
    assert {"step": "clusters", "marks": 55, "out_of": 55} in book.as_json()["students"][0]["steps"]
    assert "Marks by step" in str(book)
    assert scores(marked(rubric={"clusters": 30}))[0] == 30


def test_answers_that_fit_a_classmates_problem_are_listed(week):
    Path(f"back/{FIRST}.json").write_text(json.dumps(key_of(SECOND) | {"cost/round=1": 999}))
    Path(f"back/{THIRD}.json").write_text(json.dumps(dict.fromkeys(key_of(THIRD), "7")))
    book = marked()
    listed = [(file, why) for kind, file, _, why in book.queries() if kind == "borrowed"]
    assert listed == [(f"{FIRST}.json", "Its answers fit the problem set for 2024001 张三丰")]
    assert book.grades[0].score <= 10


def test_a_classmates_whole_key_scores_0_and_both_are_told_why(week):
    Path(f"back/{FIRST}.json").write_text(json.dumps(key_of(SECOND)))
    book = marked()
    ((*_, why),) = book.queries()
    assert why.endswith("for 2024001 张三丰, and so it scores 0")
    assert "classmate" in book.feedback()[FIRST].lines[1]


def test_the_command_writes_the_gradebook_and_the_marked_sheets(week, cli):
    shutil.copytree("week/keys", "back", dirs_exist_ok=True)
    assert cli("check", "week/problems", "--answers", "back", "-o", "out")[0] == 0
    assert {path.stem for path in Path("out/marked").iterdir()} == {FIRST, SECOND, THIRD}
    page = load_workbook("out/gradebook.xlsx").active
    rows = [row[:3] for row in page.iter_rows(values_only=True) if row[3] == "marked"]
    assert rows == [(2024003, "张三", 100), (2024001, "张三丰", 100), (2024002, "=1+1", 100)]
    assert not any(cell.data_type == "f" for row in page for cell in row)

    Path(f"back/{THIRD}.csv").unlink()
    status, out, _ = cli("check", "week/problems", "--answers", "back", "-o", "g.csv", "--json")
    assert (status, json.loads(out)["missing"]) == (1, ["2024002 =1+1"])
    assert len(list(Path("g-marked").iterdir())) == 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("week --answers back -o back/g.xlsx", "among the returned"),
        ("week --answers week", "answer keys"),
        ("week --answers class.csv", "folder of returned"),
        ("back --answers back", "0 problem files"),
        ("week --answers back --carried 2", "--carried"),
        ("week --answers back --rubric merge=10", "Its steps are distance, assign"),
        ("week --answers back --rubric cost=60,assign=60", "120 marks"),
        ("week --answers back --rubric cost", "distance=30"),
    ],
)
def test_a_muddle_of_folders_is_refused(week, cli, line, words):
    hand_in(FIRST, "a.csv")
    status, _, error = cli("check", *line.split())
    assert status == 2
    assert words in error
