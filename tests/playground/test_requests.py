"""The request function, without a browser."""

import base64
import json

import pytest

import tracer
from tracer import catalog
from tracer.playground import problems
from tracer.playground.request import respond

SIX = problems.example("p1-p6")


@pytest.mark.parametrize("name", catalog.names())
def test_switching_algorithm_always_shows_a_run(ask, name):
    switched = ask("open", problem=SIX, algorithm=name)
    reply = ask("page", problem=switched["problem"])
    assert reply["problem"]["algorithm"] == name
    assert reply["count"] > 1
    assert "trouble" not in reply
    if catalog.algorithm(name).needs in ("coordinates", "distances") and name != "ordered":
        assert reply["problem"]["data"] == SIX["data"]


def test_a_registered_algorithm_appears_from_its_declaration(ask, monkeypatch):
    def halves(data, *, border):
        border = yield tracer.Event("border", {}, border)
        return tracer.Outcome((data.values[:, 0] > border) + 1, {})

    monkeypatch.setattr(catalog, "registered", {})
    border = tracer.Option("border", tracer.kinds.number(0), required=True)
    tracer.register(tracer.Algorithm(name="halves", steps=halves, own=(border,)))
    assert ask("catalog")["families"][-1][1][0]["name"] == "halves"
    reply = ask("page", problem=ask("open", problem=SIX, algorithm="halves")["problem"])
    assert reply["form"]["fields"][0]["control"] == "slider"
    assert "2 clusters" in reply["page"]["narration"]


def test_a_page_keeps_its_place_when_the_run_gets_shorter(ask):
    third = next(i for i, p in enumerate(tracer.example("p1-p6").pages, 1) if p.round == 3)
    place = ask("page", problem=SIX, step=third)["place"]
    edit = {"do": "set", "name": "init", "value": "P1,P4"}
    reply = ask("page", problem=SIX, place=place, edit=edit)
    assert reply["place"] == place | {"round": 2}


def test_k_and_the_start_give_way_to_each_other(ask):
    def options(name, value):
        edit = {"do": "set", "name": name, "value": value}
        return ask("page", problem=SIX, edit=edit)["problem"]["options"]

    assert "init" not in options("k", 3)
    assert options("init", "P1,P2,P5")["k"] == 3


def test_a_start_follows_its_points_when_rows_without_names_are_erased(ask):
    put = {"algorithm": "kmeans", "data": "(0,0) (1,0) (8,8) (9,9)", "options": {"init": "2,4"}}
    reply = ask("page", problem=put, edit={"do": "erase", "points": [0]})
    assert reply["grip"]["starts"] == [[1, 0], [9, 9]]


def test_a_problem_that_cannot_run_keeps_its_points(ask):
    reply = ask("page", problem=SIX, edit={"do": "set", "name": "init", "value": "P1,Q"})
    assert reply["trouble"]["option"] == "init"
    assert reply["grip"]["points"] == [row[1:] for row in SIX["data"]["rows"]]


def test_clusters_that_only_swap_numbers_have_not_changed(ask):
    swapped = SIX | {"options": SIX["options"] | {"init": ["P4", "P1"]}}
    assert ask("against", problem=swapped, pinned=SIX)["moved"] == []


def test_the_map_of_starts_finds_both_ends_of_a_rectangle(ask):
    put = {"algorithm": "kmeans", "data": "A(0,0) B(0,2) C(6,0) D(6,2)", "options": {"init": "B,A"}}
    put = ask("page", problem=put)["problem"]
    frame = {"x": [-1, 7], "y": [-1, 3]}
    reply = ask("starts", problem=put, center=0, columns=["x", "y"], frame=frame)
    (best, good), *others = reply["legend"]
    assert good.startswith("Cost 4 ")
    assert any(text.startswith("Cost 36 ") for _, text in others)
    assert reply["cells"][-1] == best


def test_no_text_of_a_request_is_a_path(ask, tmp_path):
    (file := tmp_path / "mine.csv").write_text("name,x,y\nsecret,0,0\nB,1,1\nC,5,5\n")
    puts = [SIX | {"data": str(file)}, {"algorithm": "agnes", "file": str(file)}]
    puts += [
        SIX | {"options": {"k": 2, key: str(file)}} for key in ("predict", "template", "style")
    ]
    replies = [ask("download", problem=put, format="txt") for put in puts]
    replies += [
        ask("open", problem=SIX, **{key: str(file)}) for key in ("text", "shape", "example")
    ]
    for reply in replies:
        assert "error" in reply
        assert "secret" not in json.dumps(reply)


@pytest.mark.parametrize("text", ["", "[]", '{"ask": "os"}', '{"ask": "page", "problem": {}}'])
def test_a_broken_request_gets_a_message(text):
    assert json.loads(respond(text))["error"]["message"]


def test_a_download_tells_its_progress_and_stops_when_told(ask):
    request, told = json.dumps({"ask": "download", "problem": SIX, "format": "html"}), []
    reply = json.loads(respond(request, lambda *share: told.append(share)))
    assert base64.b64decode(reply["data"]).startswith(b"<!doctype html>")
    assert told[-1][0] == told[-1][1] > 1

    def cancel(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        respond(json.dumps({"ask": "page", "problem": SIX | {"options": {"k": 5}}}), cancel)


@pytest.mark.parametrize("change", [{"options": 3}, {"data": {"columns": ["x"], "rows": [[1, 2]]}}])
def test_an_edited_link_is_called_unreadable(ask, change):
    assert "link cannot be read" in ask("page", problem=SIX | change)["error"]["message"]


def test_our_own_bug_is_not_blamed_on_the_link(ask, monkeypatch, capsys):
    monkeypatch.setattr(problems, "traced", lambda *_: {}["oops"])
    assert "a fault of its own" in ask("page", problem=SIX)["error"]["message"]
    assert "KeyError" in capsys.readouterr().err


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    "text", [",A,B,C\nA,0,2,6\nB,2,0,5\nC,6,5,0", "x,y\n1,2\n3,\n5,6", "x;y\n1,234;2\n3,456;4"]
)
def test_the_readers_question_has_buttons_and_no_flags(ask, text, lang):
    error = ask("open", problem=SIX, text=text, lang=lang)["error"]
    assert error["choices"]
    assert "--" not in error["message"]
    assert "drop" not in error["message"]


def test_a_page_calls_options_as_their_fields_do(ask):
    put = SIX | {"algorithm": "agnes", "options": {}}
    assert "Give “k” or “Cut at height”" in ask("page", problem=put)["page"]["narration"]


def test_points_can_be_moved_and_a_gap_filled_where_a_row_is_left_out(ask):
    text = "x,y\n1,2\n3,\n5,6\n8,8"
    put = ask("open", problem=SIX, text=text, reading={"missing": "drop"})["problem"]
    grip = ask("page", problem=put)["grip"]
    assert (grip["columns"], grip["rows"]) == (["x", "y"], [0, 2, 3])
    stuck = ask("page", problem=put, edit={"do": "set", "name": "k", "value": 9})
    assert stuck["grip"]["points"] == grip["points"]
    edit = {"do": "write", "point": 1, "heading": "y", "text": "4"}
    assert ask("page", problem=put, edit=edit)["problem"]["data"]["rows"][1] == [3, 4]


def test_an_option_given_as_text_still_gets_its_slider(ask):
    reply = ask("page", problem=SIX | {"options": {"k": "2"}})
    assert reply["form"]["fields"][0]["control"] == "slider"


@pytest.mark.parametrize("example", ["documents", "entropy-fruit"])
def test_the_sheet_of_a_translated_example_is_that_examples(ask, example):
    opened = ask("open", example=example, lang="zh")["problem"]
    shown = ask("page", problem=opened, lang="zh")["problem"]
    sheet = base64.b64decode(ask("blank", problem=shown, format="csv", lang="zh")["data"])
    trace = tracer.example(example)
    marks, blank = trace.check(sheet), trace.check(trace.render_sheet("csv"))
    assert marks.notes == []
    assert [cell.id for cell in marks.cells] == [cell.id for cell in blank.cells]
