"""Exam papers, worksheets and reports as Word documents."""

import io
import itertools
import random
import re
import subprocess
import zipfile
from pathlib import Path

import pytest
from lxml import etree

import tracer
from tracer import catalog
from tracer.locales import Voice
from tracer.sheets.exam.tables import Fact, Key, tabulated

W = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
LINE = "A(0) B(1) C(5) D(7)"


def part(source, name="document"):
    with zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as file:
        return etree.fromstring(file.read(f"word/{name}.xml"))


def pages(source):
    """The text between one page break and the next."""
    found = [""]
    for paragraph in part(source).iterfind(".//w:p", W):
        found += [""] * (paragraph.find(".//w:pageBreakBefore", W) is not None)
        found[-1] += "".join(paragraph.itertext()).replace("\xa0", " ") + "\n"
    return found


def tables(source):
    """The rows of each, with a merged cell's text in every place that it covers."""
    for table in part(source).iterfind(".//w:tbl", W):
        rows = []
        for row in table.iterfind("w:tr", W):
            rows.append([])
            for cell in row.iterfind("w:tc", W):
                text = "".join(cell.itertext()).replace("\xa0", " ")
                if cell.xpath("w:tcPr/w:vMerge[not(@w:val)]", namespaces=W):
                    text = rows[-2][len(rows[-1])]
                (span,) = cell.xpath("w:tcPr/w:gridSpan/@w:val", namespaces=W) or [1]
                rows[-1] += [text] * int(span)
        yield rows


def test_a_question_in_chinese_with_its_answer_on_the_next_page():
    question, answer = pages(tracer.run("p1-p6", lang="zh").render("docx"))
    assert "取 k = 2，以 P1、P2 为初始中心，采用欧氏距离。" in question
    assert "（3）写出最终的聚类结果。（10 分）" in question
    assert answer.splitlines()[1] == "解：记簇 A、B 的中心为 C#1、C#2。"
    for value in ("3.16", "(6.2, 5.6)", "{P1, P2, P3}", "评分标准"):
        assert (value in question, value in answer) == (False, True)
    assert not re.search(r"轮次 \d|中心 [12AB]\b|′", answer)


def test_the_rounds_share_a_table():
    """The distances are the course's, with the slide's wrong cells put right."""
    _, rounds, centers = tables(tracer.run("p1-p6").render("docx"))
    assert rounds[0] == ["Round", "Point", "Point", "P1", "P2", "P3", "P4", "P5", "P6"]
    assert rounds[-3:] == [
        ["3", "Distance", "C#1", "1.67", "1.05", "1.67", "9.67", "11.82", "10.54"],
        ["3", "Distance", "C#2", "12.27", "10.20", "9.48", "1.05", "1.67", "1.67"],
        ["3", "Cluster", "Cluster", "A", "A", "A", "B", "B", "B"],
    ]
    assert centers[1:] == [
        ["Round", "C#1", "C#2", "SSE"],
        ["1", "(0, 0)", "(6.2, 5.6)", "124"],
        ["2", "(1.33, 1)", "(9, 8.33)", "13.33"],
    ]


@pytest.mark.parametrize("name", catalog.having("__init__"))
def test_every_algorithm_words_its_question(name):
    algorithm = catalog.algorithm(name)
    question, answer = pages(tracer.run(algorithm.example).render("docx"))
    marks = [*map(int, re.findall(r"\[(\d+) marks?\]", question))]
    assert sum(marks) == 100
    solution, scheme = answer.split("Marking scheme")
    numbers = re.findall(r"^\((\d)\) ", solution, re.M)
    assert numbers == [str(i + 1) for i in range(len(marks))]
    shares = (re.findall(r"\[(\d+)", own) for own in re.split(r"\(\d\) ", scheme)[1:])
    assert [sum(map(int, own)) for own in shares] == marks
    assert not re.search(r"Apply .* to them|Work out:|--[a-z]", question)
    assert answer.splitlines()[1].startswith("Solution")


@pytest.mark.parametrize("seed", range(40))
def test_a_table_loses_no_answer_and_misplaces_none(seed):
    rng = random.Random(seed)
    keys = {name: [f"{name}{i}" for i in range(rng.randint(1, 4))] for name in "rpc"}
    facts = []
    for what in "XYZ"[: rng.randint(1, 3)]:
        names = "r" + rng.choice(["", "p", "c", "pc"])
        for place in itertools.product(*(keys[name] for name in names)):
            if not facts or rng.random() < 0.8:
                where = {name: Key(key, key) for name, key in zip(names, place, strict=True)}
                facts.append(Fact(what, where, f"<{len(facts)}>"))
    table = tabulated(facts, Voice("en"))
    for fact in facts:
        (i, j), *_ = (
            (i, j)
            for i, row in enumerate(table.rows)
            for j, cell in enumerate(row)
            if fact.text in cell.text
        )
        # What a reader has: its column's headings, its row's, and the name before it.
        fold = max(k for k in range(j + 1) if k == 0 or table.head[0][k].id == "heading 0")
        stubs = table.rows[i][fold : fold + table.stubs]
        named = table.rows[i][j].text.partition(fact.text)[0].rpartition(";")[2]
        read = " ".join([named, *(cell.text for cell in (*stubs, *(h[j] for h in table.head)))])
        own = [key.text for key in fact.where.values()]
        assert {own[0], own[-1]} <= set(re.findall(rf"[{''.join(fact.where)}]\d", read)) <= {*own}


def test_a_part_asks_for_all_that_it_marks():
    question, _ = pages(tracer.run("elbow-nine").render("docx"))
    assert "mean silhouette for each k. Work out the CH, DB and Dunn indices" in question


def test_a_question_gives_its_range_and_is_answered_no_further():
    trace = tracer.elbow("1 2 4 8 9 15", k="1..4", indices="sse,silhouette")
    question, answer = pages(trace.render("docx"))
    assert "using each k from 1 to 4 and Euclidean distance." in question
    assert ("Mean silhouette" in answer, "Dunn" in answer) == (True, False)


def test_how_slides_are_shown_leaves_the_answer_as_it_is():
    plain, brief = (tracer.agnes(LINE, k=2, **more) for more in ({}, {"detail": "round"}))
    assert pages(brief.render("docx")) == pages(plain.render("docx"))


@pytest.mark.parametrize("filled", [False, True])
def test_a_printed_worksheet_opens_with_the_question(filled):
    (sheet,) = pages(tracer.run("dbscan-ten", lang="zh").render_sheet("docx", filled))
    assert "试用 DBSCAN 算法对它们进行聚类，取 ε = 1.5，MinPts = 3，采用欧氏距离。" in sheet
    assert "设定" not in sheet


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({"linkage": "ward", "ward_scale": "sse"}, "is what the merge adds", "twice"),
        ({"linkage": "complete"}, "complete linkage", "Ward"),
        ({"standardize": True}, "divisor n − 1", "seed"),
        ({"digits": 1, "carry": "rounded"}, "go on from the rounded value", "divisor"),
        ({"rubric": "clusters=50"}, "state the clusters.[50 marks]", "rubric"),
    ],
)
def test_the_question_states_what_the_answer_depends_on(options, said, unsaid):
    question, _ = pages(tracer.agnes(LINE, k=2, **options).render("docx"))
    assert (said in question, unsaid in question) == (True, False)


def test_the_rule_for_new_points_is_stated():
    question, _ = pages(tracer.run("shops-forecast").render("docx"))
    assert "joins the cluster of its nearest medoid" in question


def test_the_worked_distance_is_not_a_centres_own():
    _, answer = pages(tracer.kmeans(LINE, init="A,C").render("docx"))
    (worked,) = re.findall(r"For example, (d.*)\.", answer)
    assert not worked.endswith("=0")


def test_a_start_that_was_drawn_is_given():
    trace = tracer.kmeans(LINE, k=2, init="random", seed=3)
    question, _ = pages(trace.render("docx"))
    given = question.partition("as given")[2].splitlines()[0]
    starts = [{0: "A", 1: "B", 5: "C", 7: "D"}[x] for (x,) in trace.result["center_path"][0]]
    assert re.findall(r"(\w) for C#", given) == starts


def test_several_problems_make_one_paper_with_the_answers_last(cli):
    assert cli("run", "p1-p6", "supermarkets", "-o", "paper.docx")[0] == 0
    first, second, *answers = pages("paper.docx")
    assert "Question 1: K-Means" in first
    assert second.startswith("Question 2: AGNES")
    assert [answer.splitlines()[1].partition(".")[0] for answer in answers] == ["Solution"] * 2


def test_a_paper_is_out_of_a_hundred(cli):
    assert cli("run", "p1-p6", "supermarkets", "dbscan-ten", "-o", "paper.docx")[0] == 0
    found = pages("paper.docx")
    assert "Total: 100 marks" in found[0]
    for question, answer, worth in zip(found[:3], found[3:], (34, 33, 33), strict=True):
        assert sum(map(int, re.findall(r"\[(\d+) marks?\]", question))) == worth
        assert f"({worth} marks)" in question
        assert f"Marking scheme ({worth} marks)" in answer


def test_a_merge_has_its_new_distances_beside_it():
    *_, merges = tables(tracer.run("supermarkets").render("docx"))
    assert merges[1] == ["1", "{D}, {E}", "3.61", "A: 26.91; B: 34.66; C: 9.22"]


def test_pandoc_reads_the_equations_back(program, tmp_path):
    tracer.run("p1-p6").save(path := tmp_path / "paper.docx")
    command = [program("pandoc"), path, "-t", "latex", "--wrap=none"]
    latex = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    latex = latex.replace(" ", "")
    assert r"\frac{1+3+8+9+10}{5}" in latex
    assert r"\sqrt{10}\approx3.16" in latex


def test_a_students_copy_has_no_answer(cli):
    assert cli("exercise", "kmeans", "--count", "2", "--format", "docx", "-o", "week")[0] == 0
    for sheet in Path("week/sheets").iterdir():
        question, answer = pages(Path("week/keys", sheet.name))
        assert pages(sheet) == [question]
        assert "Solution" in answer
    assert len(list(Path("week/sheets").iterdir())) == 2
    assert len(pages(tracer.exercise("kmeans").render("docx"))) == 2


@pytest.mark.parametrize("format", ["docx", "md", "csv"])
def test_only_a_blank_sheet_has_spare_rounds(format):
    trace = tracer.run("p1-p6")
    blank, key = (trace.render_sheet(format, filled) for filled in (False, True))
    blank, key = ("".join(pages(s)) if format == "docx" else s.decode() for s in (blank, key))
    assert ("Round 4" in blank, "3.16\n" in blank or "11.31" in blank) == (True, False)
    assert ("Round 4" in key, "11.31" in key) == (False, True)


def test_what_makes_no_question_is_a_report():
    story = tracer.run("p1-p6").explain("P3")
    for shown in (tracer.run("iris-kmeans"), tracer.run("fares"), story):
        document = shown.render("docx")
        assert "Marking scheme" not in "".join(pages(document))
        assert part(document).find(".//w:tbl", W) is not None
        assert part(document).find(".//w:drawing", W) is not None


def test_a_style_sets_terms_and_fonts():
    style = {"terms": {"中心": "质心"}, "fonts": {"chinese": "KaiTi"}}
    document = tracer.run("p1-p6", lang="zh", style=style).render("docx")
    assert "为初始质心" in pages(document)[0]
    assert set(part(document, "styles").xpath("//w:rFonts/@w:eastAsia", namespaces=W)) == {"KaiTi"}


def test_users_text_stays_text(tmp_path):
    title = '<w:p/> & "{n}"'
    (file := tmp_path / "a.csv").write_text("name,<x>,y&\n<a>,0,0\nb&c,1,2\n{d},5,5\n", "utf-8")
    question, answer = pages(tracer.agnes(file, k=2, title=title).render("docx"))
    assert question.startswith(title)
    assert "<a>" in question
    assert "b&c" in answer


def test_an_edited_paper_is_not_replaced(cli):
    command = ("run", "hamming", "-o", "paper.docx")
    assert [cli(*command)[0] for _ in range(2)] == [0, 0]
    with zipfile.ZipFile("paper.docx", "a") as file:
        file.writestr("word/comments.xml", "<mine/>")
    edited = Path("paper.docx").read_bytes()
    assert (cli(*command)[0], Path("paper.docx").read_bytes()) == (2, edited)


def test_a_title_names_the_paper_and_not_each_question(cli):
    cli("run", "p1-p6", "dbscan-ten", "--title", "Final exam", "-o", "a.docx")
    text = "".join(pages("a.docx"))
    assert text.startswith("Final exam\n")
    assert text.count("Final exam") == 1


def test_an_answer_lists_the_clusters_in_the_order_of_their_numbers():
    answer = pages(tracer.run("kmeans", LINE, init="D,A").render("docx"))[1]
    assert "{C, D}, {A, B}" in answer
