"""PowerPoint decks, read back."""

import numpy as np
import pytest
from pptx import Presentation
from pptx.dml.color import RGBColor

import tracer
from tracer.pages import Areas, Frac, builds, plain, row
from tracer.pages.formula import joined
from tracer.renderers.layout.formula import broken
from tracer.renderers.layout.items import Rect, Shape
from tracer.renderers.layout.pen import Pen
from tracer.renderers.pptx.drawing import Drawing
from tracer.renderers.pptx.words import Type
from tracer.renderers.theme import THEMES, contrast

LECTURES = {
    "supermarkets height-weight documents education patients hamming entropy-fruit p1-p6 "
    "elbow-nine salaries ten-points": 45,
    "fares hopkins-nine score-seven iris-kmeans blobs-kmeans cure-eight iris-birch blobs-birch "
    "dbscan-ten iris-dbscan blobs-dbscan iris-elbow iris-pca non-spherical": 70,
}


def named(element, name):
    return list(element.iter(f"{{*}}{name}"))


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    tracer.run("p1-p6").save(path := tmp_path_factory.mktemp("slides") / "a.pptx")
    return Presentation(path)


@pytest.mark.parametrize(("examples", "most"), LECTURES.items())
def test_a_lecture_fits_its_hour(examples, most):
    decks = [tracer.run(name, detail="round").walkthrough for name in examples.split()]
    assert 1 + sum(len(builds(deck)) for deck in decks) <= most


@pytest.mark.parametrize(
    ("name", "plots"),
    [("iris-dbscan", {"data", "profiles", "classes"}), ("iris-pca", {"scree of 2"})],
)
def test_a_print_shows_the_plots_that_a_run_comes_to(name, plots):
    slides = builds(tracer.run(name, detail="round").walkthrough)
    assert plots <= {plot.key for pages in slides for plot in pages[-1].plots}


def test_a_wide_table_follows_its_plot_rather_than_cover_it(tmp_path):
    points = np.random.default_rng(0).uniform(1000, 9000, (24, 4))
    tracer.kmeans(points, k=9).save(path := tmp_path / "a.pptx")
    *_, plot, table = Presentation(path).slides
    assert plot.shapes.title.text == table.shapes.title.text
    assert [bool(named(slide.element, "tbl")) for slide in (plot, table)] == [False, True]
    assert [bool(named(slide.element, "grpSp")) for slide in (plot, table)] == [True, False]


def test_a_round_is_one_slide(deck):
    titles = [slide.shapes.title.text for slide in deck.slides]
    assert titles[2:] == ["Round 1", "Round 2", "Round 3", "Result"]


def test_a_slide_says_nothing_twice_in_its_title_or_footer(tmp_path):
    def margins(name):
        tracer.run(name).save(path := tmp_path / f"{name}.pptx")
        return [shape.text for slide in Presentation(path).slides for shape in slide.placeholders]

    assert "Step 4: pick scattered points · shrink towards the mean" in margins("cure-eight")
    assert max(text.count("Hopkins statistic") for text in margins("hopkins-nine")[2:]) == 1


def test_prepared_data_are_not_shown_again():
    deck = tracer.run("supermarkets", standardize=True, detail="round").walkthrough
    keys = [table.key for page in deck.pages for table in page.tables]
    assert keys.count("data") == keys.count("z-scores") == 1


@pytest.mark.parametrize("room", range(14, 34, 3))
def test_a_long_formula_breaks_before_a_sign(room):
    terms = joined(" + ", [row(f"{n} × ", Frac("1", "7")) for n in range(10, 22)])
    lines = [*map(plain, broken(row("s = ", terms, " ≈ 26.57"), room, Pen(THEMES["light"], "en")))]
    assert len(lines) > 1
    assert all(line[0] in "+≈" for line in lines[1:])


def test_a_long_table_does_not_cost_its_neighbour_a_column(tmp_path):
    tracer.run("iris-kmeans").save(tmp_path / "a.pptx")
    data = next(
        s.table
        for s in Presentation(tmp_path / "a.pptx").slides[1].shapes
        if named(s.element, "tbl")
    )
    assert len(data.columns) == 5


def test_every_step_is_there_when_asked_for(tmp_path):
    trace = tracer.run("p1-p6", detail="cell")
    trace.save(tmp_path / "a.pptx")
    assert len(Presentation(tmp_path / "a.pptx").slides) == 1 + len(trace.pages) > 25


def test_clicks_bring_the_distances_then_the_groups_then_the_centres(deck):
    root = deck.slides[3].element
    shapes = {named(shape, "cNvPr")[0].get("id"): shape for shape in named(root, "spTree")[0][2:]}
    (sequence,) = root.xpath(".//p:cTn[@nodeType='mainSeq']/p:childTnLst")
    clicks = [[shapes.pop(t.get("spid")) for t in named(click, "spTgt")] for click in sequence]
    said = [" ".join(t for s in own for t in s.itertext()) for own in (shapes.values(), *clicks)]
    facts = ("6.32", "B → A", "8.33")
    firsts = [next(n for n, words in enumerate(said) if fact in words) for fact in facts]
    assert firsts == [1, 2, 3]


def test_formulas_are_equations_with_a_stand_in(deck):
    both = named(deck.slides[2].element, "AlternateContent")
    equation, stand_in = [one for one in both if named(one, "num")][-1]
    assert ["".join(n.itertext()) for n in named(equation, "num")] == ["1+3+8+9+10", "2+1+8+10+7"]
    assert "1 + 3 + 8 + 9 + 10" in stand_in.itertext()


def test_body_text_can_be_read_from_the_back(deck):
    body = ".//a:tbl//a:rPr/@sz | p:cSld/p:spTree/p:sp[not(.//p:ph)]//a:rPr/@sz"
    assert min(int(size) for slide in deck.slides for size in slide.element.xpath(body)) == 1800


@pytest.mark.parametrize(("n", "pictures"), [(50, 0), (51, 1)])
def test_a_figure_of_few_points_is_named_shapes(n, pictures, tmp_path):
    tracer.kmeans({f"P{i}": (i, i % 7) for i in range(n)}, k=2, steps=1).save(tmp_path / "a.pptx")
    (slide,) = Presentation(tmp_path / "a.pptx").slides
    assert len(named(slide.element, "pic")) == pictures
    assert (
        bool(slide.element.xpath(".//p:grpSp/p:sp[.//a:prstGeom/@prst='ellipse']//*[@name='P49']"))
        != pictures
    )


def test_a_shape_is_cut_at_the_frame_and_no_stroke_follows_the_cut():
    square = Shape([np.array([(5, 2), (15, 2), (15, 8), (5, 8.0)])], "#000000", 1, (), 0.5, True)
    drawing = Drawing(Type(Pen(THEMES["light"], "en"), False), Rect(0, 0, 10, 10))
    (area, _), (edge, xml) = drawing.draw(square, "square", Rect(0, 0, 10, 10))
    assert area == edge == (5, 2, 5, 6)
    assert xml.count("<a:lnTo>") == 3


def test_a_lecture_has_a_title_sections_numbers_and_a_listed_notes_master(cli):
    assert cli("run", "p1-p6", "salaries", "--title", "Week 5", "-o", "a.pptx")[0] == 0
    deck = Presentation("a.pptx")
    sections = {s.get("name")[:15]: len(s[0]) for s in named(deck.element, "section")}
    assert sections == {"Week 5": 1, "1. K-Means by h": 5, "2. Six salaries": 5}
    assert deck.slides[0].shapes.title.text == "Week 5"
    assert deck.slides[7].element.xpath(".//a:fld[@type='slidenum']/a:t/text()") == ["8"]
    (id,) = deck.element.xpath("p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert deck.part.related_part(id) is deck.part.notes_master_part


def test_a_round_s_page_has_its_distances_and_the_regions_that_made_its_groups():
    page = next(page for page in tracer.run("p1-p6", detail="round").pages if page.round == 1)
    assert [cell.text for cell in page.tables[0].rows[0]] == ["P3", "3.16", "2.24", "B"]
    assert "(6.2, 5.6)" in " ".join(map(plain, page.formulas))
    (regions,) = (mark for mark in page.plots[0].marks if isinstance(mark, Areas))
    assert (regions.outlines[0] @ (1, 2)).max() == pytest.approx(2.5)  # halfway from P1 to P2


def test_slides_are_native_with_notes_and_alt_text(cli):
    assert cli("run", "p1-p6", "dbscan-ten", "--steps", "3..4", "-o", "a.pptx")[0] == 0
    deck = Presentation("a.pptx")
    assert (len(deck.slides), deck.slide_width * 9) == (4, deck.slide_height * 16)
    slide = deck.slides[0]
    assert slide.shapes.title.text.startswith("Round 1")
    assert "P3 is nearest to P2" in slide.notes_slide.notes_text_frame.text
    (table,) = (shape.table for shape in slide.shapes if shape.has_table)
    assert table.cell(1, 1).text == "3.16"
    assert "P3 is nearest" in slide.shapes.element.xpath(".//p:grpSp//@descr")[0]


def test_a_template_gives_its_size_but_not_its_slides(cli):
    own = Presentation()
    own.slides.add_slide(own.slide_layouts[0])
    own.save("mine.pptx")
    assert (
        cli("run", "iris-dbscan", "--steps", "1..2", "--template", "mine.pptx", "-o", "a.pptx")[0]
        == 0
    )
    deck = Presentation("a.pptx")
    assert (len(deck.slides), deck.slide_width) == (2, own.slide_width)
    for shape in deck.slides[0].shapes:
        assert shape.left + shape.width <= deck.slide_width
        assert shape.top + shape.height <= deck.slide_height
    assert cli("run", "p1-p6", "--template", "mine.pptx", "-o", "mine.pptx")[0] == 2
    assert "template" in cli("run", "p1-p6", "--template", "none.pptx", "-o", "b.pptx")[2]


@pytest.mark.parametrize("darkened", ["scheme", "background", None])
@pytest.mark.parametrize("theme", THEMES)
def test_a_table_can_be_read_on_any_template(darkened, theme, tmp_path):
    own = Presentation()
    if darkened == "scheme":
        own.slide_master.element.xpath("p:clrMap")[0].attrib.update({"bg1": "dk1", "tx1": "lt1"})
    elif darkened:
        own.slide_master.background.fill.solid()
        own.slide_master.background.fill.fore_color.rgb = RGBColor(0, 0, 0)
    own.save(template := tmp_path / "mine.pptx")
    options = {"steps": 3, "show": "table", "title": "Week 5", "theme": theme, "template": template}
    tracer.example("p1-p6").save(tmp_path / "a.pptx", **options)
    (slide,) = Presentation(tmp_path / "a.pptx").slides

    def color(path, inherited):
        return "#" + next(iter(slide.element.xpath(f"{path}/a:solidFill/*/@val")), inherited)

    cell = ".//a:tc[.//a:t='3.16']"
    ink = color(f"{cell}//a:rPr", "ffffff" if darkened == "scheme" else "000000")
    paper = color(".//p:bgPr", "000000" if darkened else "ffffff")
    assert min(contrast(ink, paper), contrast(ink, color(f"{cell}/a:tcPr", None))) > 7
    assert "Week 5 · K-Means, k = 2" in slide.element.xpath(".//a:t/text()")


def test_a_table_too_long_for_its_slide_is_whole_in_the_notes(tmp_path):
    trace = tracer.kmeans({f"P{i}": (i, i * i) for i in range(40)}, k=2, steps=1)
    trace.save(tmp_path / "a.pptx")
    (slide,) = Presentation(tmp_path / "a.pptx").slides
    assert "P39" not in slide.element.xpath(".//a:tbl//a:t/text()")
    lines = slide.notes_slide.notes_text_frame.text.splitlines()
    assert lines[-40:] == [f"P{i}\t{i}\t{i * i}" for i in range(40)]


def test_a_problem_keeps_its_own_title_in_a_titled_lecture(cli):
    tracer.run("p1-p6", title="Six shops").save("own.toml")
    cli("run", "own.toml", "hamming", "--title", "Week 5", "-o", "a.pptx")
    titles = [slide.shapes.title.text for slide in Presentation("a.pptx").slides]
    assert titles[:2] == ["Week 5", "Six shops"]
    assert titles.count("Week 5") == 1


def test_a_round_on_a_class_s_marks_hides_no_row(tmp_path):
    marks = np.random.default_rng(0).integers(50, 100, (10, 4))
    tracer.run("kmeans", marks, k=3, lang="zh").save(path := tmp_path / "a.pptx")
    rounds = [slide for slide in Presentation(path).slides if "轮" in slide.shapes.title.text]
    rows = {len(named(t, "tr")) - 1 for slide in rounds for t in named(slide.element, "tbl")}
    assert rows == {10, 3}


@pytest.mark.parametrize(("n", "columns", "key"), [(5, 2, "data"), (5, 4, "tree"), (31, 4, "tree")])
def test_a_merge_s_slide_has_the_one_plot_that_explains_it(n, columns, key):
    points = np.random.default_rng(0).random((n, columns))
    first = next(page for page in tracer.run("agnes", points, detail="round").pages if page.round)
    assert [plot.key for plot in first.clicks[0].plots] == [key]
