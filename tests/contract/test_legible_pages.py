"""No page has clipped or overlapping text, on tables like those that lecturers bring."""

import io
import re
from dataclasses import replace

import numpy as np
import pytest
from pptx import Presentation

import tracer
from tests.renderers.collisions import collisions
from tracer import catalog
from tracer.pages import Points, Scale, sets
from tracer.renderers.html.figures import figures
from tracer.renderers.html.payload import Pool
from tracer.renderers.layout.alone import lay_out_plots
from tracer.renderers.layout.axes import ticks
from tracer.renderers.layout.items import Layer, Text
from tracer.renderers.layout.page import Layout
from tracer.renderers.layout.pen import Pen

SPENDING = [
    "食品烟酒",
    "衣着",
    "居住",
    "生活用品及服务",
    "交通通信",
    "教育文化娱乐",
    "医疗保健",
    "其他",
]
# Names, columns, the size of the values, and the language.
TABLES = {
    "regions": (
        [a + b for a in "东西南北中上下" for b in ("山", "河", "江口", "湖", "海")][:31],
        SPENDING,
        900,
        "zh",
    ),
    "long names": ([f"青山县城关镇第{i}中心小学" for i in "一二三四五六"], ["x", "y"], 1, "zh"),
    "many names": (
        [
            f"{side} {tree}{end}"
            for side in ("Upper", "Lower")
            for tree in ("Amber", "Birch", "Cedar", "Maple", "Willow", "Yew")
            for end in ("field", "brook", "bridgeton", "haven")
        ],
        ["x", "y"],
        1,
        "en",
    ),
}


def options(name, unit):
    """`unit` is about the distance between neighbours."""
    return {
        "birch": {"k": 3, "threshold": unit},
        "clique": {"intervals": 3, "density": 1},
        "dbscan": {"eps": unit, "min_pts": 2},
        "denclue": {"sigma": unit, "xi": 1},
        "distance": {},
        "elbow": {"k": "1..4", "restarts": 1},
        "entropy": {"labels": "class"},
        "hopkins": {},
        "kdistance": {"k": 2},
        "optics": {"min_pts": 2, "cut": unit},
        "pca": {},
        "rock": {"k": 3, "theta": 0.1},
        "score": {"labels": "class"},
        "sting": {"levels": 2, "density": 1},
        "sweep": {"min_pts": "2"},
    }.get(name, {"k": 3})


def traced(name, table, folder):
    names, columns, size, lang = TABLES[table]
    groups = np.arange(len(names)) % 3
    noise = np.random.default_rng(0).normal(size=(len(names), len(columns)))
    values = ((noise + 5 * groups[:, None] + 4) * size).round(1)
    rows = [
        ["name", *columns, "class"],
        *zip(names, *values.T, np.array([*"ABC"])[groups], strict=True),
    ]
    path = folder / "data.csv"
    path.write_text("\n".join(",".join(map(str, row)) for row in rows), "utf-8")
    chosen = options(name, size * len(columns) ** 0.5)
    return tracer.run(name, path, lang=lang, columns=columns, **chosen)


def texts(layers, key):
    items = (item for layer in layers if layer.key == key for item in layer.items)
    return [item for item in items if isinstance(item, Text)]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("name", catalog.names())
def test_no_text_is_clipped_or_overlaps_and_none_is_a_flag(name, table, tmp_path):
    trace = traced(name, table, tmp_path)
    layout = Layout(trace.walkthrough, trace.look)
    fullest = {(p.stage, len(p.plots), len(p.tables)): i for i, p in enumerate(trace.pages)}
    for index in {0, trace.walkthrough.final, *fullest.values()}:
        layers = layout.layers(index)
        assert not collisions(layout, layers), trace.pages[index].heading
        assert not any("--" in text.text for text in texts(layers, "footer"))
        for plot in trace.pages[index].plots:
            for mark in plot.marks:
                if isinstance(mark, Points) and mark.labels:
                    assert len(mark.labels) == len(mark.xy), plot.key


def test_the_check_finds_text_that_is_clipped_or_overlaps():
    trace = tracer.run("p1-p6")
    layout = Layout(trace.walkthrough, trace.look)
    layers = layout.layers(0)
    heading = texts(layers, "header")[-1]
    strays = Layer(
        "strays", [heading._replace(text="over"), heading._replace(x=-1, y=9, text="off")]
    )
    assert collisions(layout, [*layers, strays]) == ["off", (heading.text, "over")]


@pytest.mark.parametrize("table", TABLES)
def test_every_leaf_has_a_name_of_its_own_and_every_point_is_named_or_counted(table, tmp_path):
    trace = traced("agnes", table, tmp_path)
    layers = Layout(trace.walkthrough, trace.look).layers(trace.walkthrough.final)
    count = len(TABLES[table][0])
    leaves = {text.text for text in texts(layers, "tree") if text.turned} - {"Distance", "距离"}
    assert len(leaves) == count
    labels = texts(layers, "data/points/labels")
    hidden = sum(int(text.text.split()[0]) for text in labels if not text.key)
    assert hidden < len({text.text for text in labels if text.key}) + hidden == count


def members(written):
    """The names of each set in a text, and how many more it counts."""
    found = re.findall(r"\{(.*?)(?:, ?…\s\+(\d+))?\}", written)
    return [(re.split(", ?", names), int(more or 0)) for names, more in found]


@pytest.mark.parametrize(("name", "last"), [("agnes", -3), ("diana", 1)])
def test_a_set_is_whole_on_its_page_and_cut_between_names_to_its_room(name, last, tmp_path):
    trace = traced(name, "regions", tmp_path)
    page = trace.pages[last]
    whole = [names for names, _ in members(page.narration)]
    assert sorted(name for names in whole for name in names) == sorted(TABLES["regions"][0])
    assert page.narration in str(trace)

    def shown(**look):
        layers = Layout(trace.walkthrough, replace(trace.look, **look)).layers(last)
        keys = "footer", f"table {page.tables[0].key}"
        said, table = (members("".join(t.text for t in texts(layers, key))) for key in keys)
        for (names, more), own in zip(said, whole, strict=True):
            assert names + own[len(own) - more :] == own
        rows = [own for row in page.tables[0].rows for c in row for own, _ in members(c.text)]
        assert all(
            any(names + own[len(own) - more :] == own for own in rows) for names, more in table
        )
        return max(len(names) for names, _ in table)

    assert shown(show="table") >= 2 * shown()


def test_a_comma_in_a_name_is_no_place_to_cut():
    written = sets.braced(["Washington, DC", "Austin, TX", "Reno", "Boise"], 3)
    assert sets.cut(written, 20) == "{Washington,\u00a0DC, … +6}"


def test_a_close_up_keeps_each_name_at_its_point(tmp_path):
    pages = traced("dbscan", "many names", tmp_path).pages
    (every,) = pages[0].plots[0].marks
    places = dict(zip(every.labels, every.xy.tolist(), strict=True))
    close = next(plot for page in pages for plot in page.plots if plot.key == "close-up")
    (points,) = (mark for mark in close.marks if mark.key == "points")
    assert [places[name] for name in points.labels] == points.xy.tolist()


@pytest.mark.parametrize(("table", "profiled"), [("long names", False), ("many names", True)])
def test_two_columns_have_profiles_unless_the_points_are_few(table, profiled, tmp_path):
    trace = traced("agnes", table, tmp_path)
    last, x = (
        trace.pages[-1],
        np.loadtxt(tmp_path / "data.csv", delimiter=",", skiprows=1, usecols=1, encoding="utf-8"),
    )
    assert (last.plots[0].key == "profiles") == profiled
    values = [cell.value for row in last.tables[0].rows for cell in row]
    assert pytest.approx(x[np.asarray(trace.labels) == 1].mean()) in values


def test_an_axis_writes_all_its_numbers_alike():
    marks = ticks(Scale(0, 1), (0.00005, 0.00013), 4)
    assert [label for _, label in marks] == ["0.00006", "0.00008", "0.00010", "0.00012"]


def test_every_silhouette_is_named(tmp_path):
    trace = traced("score", "regions", tmp_path)
    layers = Layout(trace.walkthrough, trace.look).layers(trace.walkthrough.final)
    shown = {text.text for text in texts(layers, trace.pages[-1].plots[0].key)}
    assert shown >= set(TABLES["regions"][0])


def test_the_player_names_every_leaf(tmp_path):
    trace, pool = traced("agnes", "many names", tmp_path), Pool()
    ((_, tree),) = figures([trace.pages[trace.walkthrough.final].plots], trace.look, "en", pool)
    items = [item for layer in tree["layers"] for item in pool.items[layer]["items"]]
    leaves = {item["text"] for item in items if item.get("text", "")[:1] in ("U", "L")}
    assert len(leaves) == len(TABLES["many names"][0])


def test_a_narrow_tree_counts_the_leaves_that_it_cannot_name(tmp_path):
    trace = traced("agnes", "many names", tmp_path)
    tree = trace.pages[trace.walkthrough.final].plots[1]
    layers = next(lay_out_plots([[tree]], (360, 300), Pen(trace.look.palette, "en")))
    named = sum(text.turned and text.text != "Distance" for text in texts(layers, "tree"))
    assert f"{48 - named} names not shown" in [text.text for text in texts(layers, "tree")]


def test_a_slide_counts_the_members_that_its_notes_name(tmp_path):
    trace = traced("diana", "many names", tmp_path)
    slides = Presentation(io.BytesIO(trace.render("pptx", steps="2"))).slides
    said = " ".join(shape.text for shape in slides[0].shapes if shape.has_text_frame)
    assert sum(len(names) + more for names, more in members(said)) == 48
    assert all(more for _, more in members(said))
    assert trace.pages[1].narration in slides[0].notes_slide.notes_text_frame.text
