"""A course's style, and the choice of pages and plots."""

import io
import zipfile
from pathlib import Path

import pytest
from PIL import Image

import tracer
from tracer.core.errors import InputError
from tracer.locales import sentences
from tracer.locales.dialect import Rewording

SAMPLE = Path(__file__).parents[2] / "docs" / "course-style.toml"
CHINESE = {"中心": "质心", "点": "样本", "列": "指标"}


def picture(shown, **options):
    return Image.open(io.BytesIO(shown.render("png", **options))).convert("RGB")


@pytest.mark.parametrize(
    ("lang", "terms", "ours", "theirs"),
    [
        ("zh", CHINESE, "各点到中心", "各样本到质心"),
        ("zh", CHINESE, "核心点、中心点、中心化、并列", "核心点、中心点、中心化、并列"),
        ("zh", CHINESE, "两点，每列，{n} 列", "两个样本，每个指标，{n} 个指标"),
        ("zh", {"中心": "聚类中心"}, "中心和聚类中心", "聚类中心和聚类中心"),
        ("zh", {"核心点": "核心对象", "点": "样本"}, "核心点是点", "核心对象是样本"),
        ("en", {"point": "object"}, "A point; Points", "An object; Objects"),
        ("en", {"point": "x"}, "midpoint {point} --points", "midpoint {point} --points"),
        ("en", {"point": "case"}, "a decimal point", "a decimal point"),
        ("en", {"cluster": "class", "class": "kind"}, "clusters, a class", "classes, a kind"),
    ],
)
def test_terms_replace_whole_words(lang, terms, ours, theirs):
    compounds = sentences(lang, "style")["compounds"].split(",")
    assert Rewording(lang, terms, compounds)(ours) == theirs


def test_terms_leave_a_users_names_alone():
    data = "name,中心距,点数\n中心店,0,0\n网点,1,2\n北区,8,8"
    trace = tracer.run("kmeans", data, k=2, lang="zh", style=SAMPLE, title="中心")
    text = str(trace)
    assert all(word in text for word in ("中心店", "网点", "中心距", "质心", "m₁"))
    assert trace.walkthrough.title == "中心"
    assert "质心" not in str(tracer.run("kmeans", data, k=2, lang="zh"))


def test_stories_and_comparisons_are_styled():
    assert "centroid" in str(tracer.run("p1-p6", style=SAMPLE).explain("P2"))
    assert "centre" not in str(tracer.run("salaries", style=SAMPLE))


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("example", ["p1-p6", "dbscan-ten", "supermarkets"])
def test_a_styled_sheet_is_marked_without_the_style_file(tmp_path, example, lang):
    terms = CHINESE | {"簇": "类", "噪声": "噪音", "point": "object", "cluster": "class"}
    sheet = tmp_path / "key.xlsx"
    tracer.sheet(example, output=sheet, filled=True, lang=lang, style={"terms": terms})
    assert tracer.check(answers=sheet).passed
    assert tracer.check(example, answers=sheet).passed


def test_a_report_draws_centres_in_the_courses_notation(tmp_path):
    (answers := tmp_path / "work.txt").write_text("round 1 centres (1, 1) (6, 6)", "utf-8")
    tracer.check("p1-p6", answers=answers, style=SAMPLE).save(report := tmp_path / "report.html")
    assert "C#1" not in report.read_text("utf-8")


@pytest.mark.parametrize("suffix", ["md", "tex", "csv", "xlsx", "svg", "html", "docx", "pptx"])
def test_every_format_speaks_in_the_courses_terms(suffix):
    made = tracer.run("p1-p6", lang="zh", detail="round", style=SAMPLE).render(suffix)
    if made.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(made)) as parts:
            made = b"".join(parts.read(name) for name in parts.namelist() if name.endswith(".xml"))
    assert "质心".encode() in made
    assert "中心".encode() not in made


def test_a_saved_problem_keeps_its_style(tmp_path):
    trace = tracer.run("p1-p6", style=SAMPLE)
    trace.save(tmp_path / "p.toml")
    assert str(tracer.run(tmp_path / "p.toml")) == str(trace)


def test_colours_and_fonts_reach_pictures():
    trace = tracer.run("p1-p6")
    colors = {color for _, color in picture(trace, style=SAMPLE).getcolors(1 << 20)}
    assert {(0xFF, 0xFD, 0xF7), (0xC0, 0, 0)} <= colors
    assert b"STIXGeneral" in trace.render("svg", style={"fonts": {"latin": "STIXGeneral"}})
    assert picture(trace, style={"fonts": {"latin": "No Such Font"}}) == picture(trace)


@pytest.mark.parametrize("name", ["p1-p6", "salaries"])
def test_no_output_replaces_the_style(tmp_path, name):
    (style := tmp_path / "course.toml").write_bytes(SAMPLE.read_bytes())
    for shown, options in (
        (tracer.run(name, style=style), {}),
        (tracer.run(name), {"style": style}),
    ):
        with pytest.raises(InputError) as refusal:
            shown.save(style, force=True, **options)
        assert refusal.value.key == "error.replaces_input"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[terms]\n中心 = '质心'", "needs quotes"),
        ("[term]", "it has terms"),
        ("terms = 3", "must be a table"),
        ("[terms]\npoint = '{x}'", "terms.point"),
        ("[notation]\ncenter = 3", "notation.center"),
        ("[fonts]\nlatin = '</style>'", "fonts.latin"),
        ("[colours]\nclusters = ['red']", "colors.clusters"),
        ("[colors]\ntext = '#eeeeee'", "cannot be read"),
    ],
)
def test_a_bad_style_says_what_is_wrong(tmp_path, text, said):
    (style := tmp_path / "course.toml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=said):
        tracer.run("p1-p6", style=style).render("png")


@pytest.mark.parametrize(
    ("steps", "numbers"),
    [
        ("1,5,9..11", [1, 5, 9, 10, 11]),
        ("4,7", [4, 7]),
        ([4, 7], [4, 5, 6, 7]),
        ([1, 3, 5], [1, 3, 5]),
    ],
)
def test_steps_choose_any_pages(tmp_path, steps, numbers):
    whole = tracer.run("p1-p6", detail="cell")
    whole.save(tmp_path / "p.toml", steps=steps)
    chosen = tracer.run(tmp_path / "p.toml").pages
    assert [page.narration for page in chosen] == [whole.pages[n - 1].narration for n in numbers]


def test_a_step_past_the_end_is_refused():
    with pytest.raises(InputError, match="picks no page"):
        str(tracer.run("p1-p6", steps="1,999"))


def test_plot_gives_the_tree_alone_or_lists_the_plots():
    pages = tracer.run("supermarkets", plot="tree").pages
    assert {(len(page.tables), *(plot.key for plot in page.plots)) for page in pages} == {
        (0, "tree")
    }
    with pytest.raises(InputError, match=r"data.*tree"):
        str(tracer.run("supermarkets", plot="bush"))


def test_a_bare_figure_has_no_words_round_it():
    trace = tracer.run("p1-p6", bare=True)
    svg = trace.render("svg").decode()
    assert "P4" in svg
    assert "K-Means" not in svg
    assert trace.pages[-1].heading not in svg


def test_a_bare_still_is_cropped_unless_it_is_given_a_size(tmp_path):
    def sizes(name, **options):
        tracer.run("p1-p6", bare=True, steps="1-3").save(tmp_path / name, **options)
        return {Image.open(path).size for path in tmp_path.glob(name.replace("{n}", "*"))}

    ((w, h),) = sizes("a{n}.png")
    assert w == pytest.approx(h, rel=0.05)
    assert sizes("b.png", size="1280x720") == {(1280, 720)}


def test_merging_and_splitting_end_with_both_trees():
    assert [plot.key for plot in tracer.run("merge-split").pages[-1].plots] == ["tree 1", "tree 2"]
