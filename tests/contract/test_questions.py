"""No question shows its answer, and every question can be answered."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest

import tracer
from tests.contract.test_pages_on_demand import content
from tracer import catalog
from tracer.core.events import Role, Shape, drive
from tracer.locales import LANGUAGES, sentences
from tracer.marking.judging.variants import overlaid
from tracer.marking.reading.figures import figures
from tracer.pages import Centers
from tracer.trace.run import Record, steps
from tracer.views import asking as asking_views
from tracer.views.asking import tables
from tracer.views.asking.answers import Answers
from tracer.views.walkthrough import walkthrough


def questions_of(record):
    return [question for page in walkthrough(record).pages for question in page.questions]


def in_sight(question):
    """A picture's limits are set once for the whole run."""
    marks = [(plot.title, plot.marks, plot.legend) for plot in question.plots]
    return content(
        replace(
            question, plots=marks, exact=(), rounded=(), squared=(), asks=[*question.asks.items()]
        )
    )


def another(event, index, rank):
    """A different value that the run can go on with. Numbers come out in another order."""
    value = event.cell(index)
    legal = event.legal() if callable(event.legal) else event.legal
    if event.numeric:
        return np.clip(value * (0.55 if rank % 2 else 1.45) + 0.03, *event.bounds)
    if event.shape == Shape.FLAG:
        return not value
    if event.shape == Shape.COUNT:
        return int(min(value + 1, event.bounds[1]))
    if event.shape == Shape.MEMBERS:
        return value[:-1] if len(value) > 1 else value
    others = (other for other in (() if legal is None else legal) if str(other) != str(value))
    return next(others, value)


def with_other_answers(problem, ids):
    events = []

    def answer(event):
        asked = [i for i in event.indices() if event.role != Role.SHOWN and event.id(*i) in ids]
        cells = {index: another(event, index, rank) for rank, index in enumerate(asked)}
        value = overlaid(event, event.value, cells)
        events.extend([replace(event, value=value)] * event.keep)
        return value

    return Record(problem, events, drive(steps(problem), answer))


def telling(example, **options):
    """The questions that change with their answers, of the first two of each kind."""
    record, kinds = tracer.run(example, **options).record, {}
    for question in questions_of(record):
        kinds.setdefault(frozenset(id.split("/")[0] for id in question.asks), []).append(question)
    told, changed = [], 0
    for question in (question for kind in kinds.values() for question in kind[:2]):
        first = next(iter(question.asks))
        others = questions_of(with_other_answers(record.problem, question.asks))
        twin = next((other for other in others if first in other.asks), None)
        changed += twin is not None and twin.exact != question.exact
        if twin is None or in_sight(twin) != in_sight(question):
            told.append((question, twin))
    assert changed
    return told


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # other answers may leave a cluster empty
@pytest.mark.parametrize("detail", ["cell", "step"])
@pytest.mark.parametrize("name", catalog.names())
def test_no_question_changes_with_its_answers(name, detail):
    told = telling(catalog.algorithm(name).example, detail=detail)
    assert [[*question.asks] for question, _ in told] == []


def cells_of(own):
    """Each cell beside its row's name and its column's heading."""
    rows = ((table, row) for table in own for row in table.rows)
    return [
        ((t.head[0].text, row[0].text), t.head[j].text, row[j])
        for t, row in rows
        for j in range(1, len(row))
    ]


def restated(trace):
    """Answers that stand in sight with no id.

    A view that works an answer out afresh shows the same whatever value its event holds, so a run
    with other answers cannot find these. The headings of a matrix do not say what it holds.
    """
    found, names = [], {*trace.problem.data.names, *trace.problem.data.columns}
    for page in trace.pages:
        for question in page.questions:
            seen = cells_of([*question.tables, *question.given])
            told = {(row, head, c.text) for row, head, c in seen if not c.id and head not in names}
            answers = (own for own in cells_of(page.tables) if own[2].id in question.asks)
            found += [cell.id for row, head, cell in answers if (row, head, cell.text) in told]
    return found


@pytest.mark.parametrize("detail", ["cell", "step"])
@pytest.mark.parametrize("name", catalog.names())
def test_no_table_in_sight_restates_an_answer(name, detail):
    assert restated(tracer.run(catalog.algorithm(name).example, detail=detail)) == []


def test_the_check_sees_an_answer_that_a_view_works_out_afresh(monkeypatch):
    monkeypatch.setattr(asking_views, "without_restated", lambda given, *_: given)
    assert "kind/point=A" in restated(tracer.example("dbscan-ten"))


@pytest.mark.parametrize("name", catalog.names())
def test_a_question_has_the_same_centres_whatever_pages_came_before(name):
    """The finest pages add working, such as trial swaps, but move nothing."""

    def centres(detail):
        record = tracer.run(catalog.algorithm(name).example, detail=detail).record
        return {
            next(iter(q.asks)): [m.xy.tolist() for m in plot.marks if isinstance(m, Centers)]
            for q in questions_of(record)
            for plot in q.plots
        }

    fine, coarse = centres("cell"), centres("step")
    assert [id for id in fine.keys() & coarse.keys() if fine[id] != coarse[id]] == []


def test_every_question_of_a_round_has_that_rounds_medoids():
    points = {"A": (1, 1), "B": (3, 3), "C": (4, 2), "D": (7, 6), "E": (8, 8), "G": (1, 8)}
    trace = tracer.kmedoids(points, init=["A", "B"], detail="cell")
    first = [q for q in questions_of(trace.record) if "round=1" in next(iter(q.asks))]
    assert len(first) > 5
    for question in first:
        (crosses,) = (m for m in question.plots[0].marks if isinstance(m, Centers))
        assert crosses.xy.tolist() == [[1, 1], [3, 3]]


@pytest.mark.parametrize("name", catalog.names())
def test_no_point_is_asked_its_distance_to_a_centre_that_stands_on_it(name):
    record = tracer.run(catalog.algorithm(name).example, detail="step").record
    cells = Answers(record).cells
    asked = [id for question in questions_of(record) for id in question.asks if "center=" in id]
    lengths = [id for id in asked if id.startswith(("distance/", "square/"))]
    assert [id for id in lengths if cells[id][0].cell(cells[id][1]) == 0] == []


def test_the_distance_matrix_stays_in_sight_however_many_tables_follow():
    last = questions_of(tracer.example("diana-six").record)[-1]
    assert "distances" in [table.key for table in last.given]


def test_the_distance_to_itself_is_given():
    trace = tracer.kmeans({"A": (1, 1), "B": (4, 5), "C": (9, 9)}, init=["A", "B"], detail="step")
    (table,) = questions_of(trace.record)[0].tables
    assert [[c.text for c in row[1:3]] for row in table.rows] == [["0", "?"], ["?", "0"], ["?"] * 2]


def test_the_check_sees_a_telling_order(monkeypatch):
    monkeypatch.setattr(tables.Shown, "_unsorted", lambda self, rows: rows)
    assert telling("optics-nine")


def test_the_check_sees_a_bold_winner(monkeypatch):
    monkeypatch.setattr(tables.Shown, "masked", lambda self, own, asked: own)
    assert telling("kmedoids-seven")


@pytest.mark.parametrize("name", catalog.names())
def test_each_ask_has_one_cell_and_takes_what_the_page_then_shows(name):
    for page in tracer.run(catalog.algorithm(name).example, lang="zh").pages:
        shown = {c.id: c for table in page.tables for row in table.rows for c in row}
        for question in page.questions:
            cells = [c for t in (*question.tables, *question.given) for r in t.rows for c in r]
            asked = [(c.id, c.text) for c in cells if c.id in question.asks]
            assert sorted(asked) == sorted((id, "?") for id in question.asks)
            assert not any(c.strong or c.lit or c.cluster or c.working for c in cells)
            for id, ask in question.asks.items():
                if ask.numbers == 1 and id in shown and shown[id].value is not None:
                    (spans,) = question.exact[id].spans
                    assert any(low <= shown[id].value <= high for low, high, _ in spans), id


def test_no_sample_in_a_hint_is_an_examples_answer():
    keys = {
        "player": "unreadable",
        "question": "question.digits",
        "sheet": "how",
        "marking": "form.number",
    }
    hints = " ".join(sentences(lang, topic)[keys[topic]] for lang in LANGUAGES for topic in keys)
    samples = [figures(s)[0] for s in {*re.findall(r"sqrt\(.*?\)|\d*√\d+|\d+[./]\d\d+", hints)}]
    traces = (tracer.example(catalog.algorithm(name).example) for name in catalog.names())
    answers = [entry for trace in traces for entry in trace if isinstance(entry.value, float)]
    assert len(samples) > 3
    assert [a.id for a in answers if any(sample.agrees(a.value) for sample in samples)] == []


def asking(example, id):
    pages = tracer.example(example).pages
    return next(question for page in pages for question in page.questions if id in question.asks)


def picked(question, id):
    return [[question.asks[id].choices[i] for i in way] for way in question.exact[id].picks]


def test_the_figure_rings_the_point_in_question_and_has_no_regions():
    page = tracer.example("ten-points").pages[3]
    (plot,) = page.questions[0].plots
    marks = {mark.key: mark for mark in plot.marks}
    assert marks.keys() == {"centers", "points", "ring"}
    assert marks["points"].cluster == 0
    assert marks["ring"].xy.tolist() == marks["points"].xy[[*page.about]].tolist()


def test_points_have_their_colours_once_the_round_has_placed_them():
    def colours(id):
        (plot,) = asking("p1-p6", id).plots
        return np.ravel(next(mark.cluster for mark in plot.marks if mark.key == "points")).tolist()

    assert colours("center/round=1/center=2") == [1, 2, 2, 2, 2, 2]
    assert colours("distance/round=2/point=P6/center=1") == [0]


def test_agnes_is_asked_which_pair_merges():
    question = asking("supermarkets", "merge/step=2")
    assert question.asks["merge/step=2"].choices == ["A", "B", "C", "{D, E}"]
    assert picked(question, "merge/step=2") == [["A", "B"]]


def test_optics_is_asked_which_point_is_next():
    question = asking("optics-nine", "next/step=2")
    assert question.heading == "Step 2: Point taken"
    assert picked(question, "next/step=2")[0] == [tracer.example("optics-nine").result["order"][1]]


def test_a_value_worked_from_the_rounded_centre_is_accepted():
    id = "distance/round=3/point=P3/center=2"
    question, value = asking("p1-p6", id), round(math.dist((3, 1), (9, 8.33)), 3)
    assert (value, value, 3) in question.rounded[id].spans[0]
    assert not any(low <= value <= high for low, high, _ in question.exact[id].spans[0])
