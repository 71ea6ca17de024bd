"""Every challenge can be solved, is lost by a near miss, and cannot be won by a foul."""

import copy

import pytest

from tracer import catalog
from tracer.course import Course
from tracer.locales import LANGUAGES

LESSON_OF = {name: lesson.stem for lesson in Course("en") for name in lesson.challenges}


def move(point, *place):
    return {"do": "move", "point": point, "place": dict(zip("xy", place, strict=False))}


def add(*places):
    return {"do": "add", "places": [dict(zip("xy", place, strict=False)) for place in places]}


def start(*places):
    return add(*places) | {"do": "start"}


def put(name, value):
    return {"do": "set", "name": name, "value": value}


def write(point, column, text):
    return {"do": "write", "point": point, "heading": column, "text": text}


# A solution, a near miss, and what the miss is told. x and y are the first two columns of numbers.
TRIES = {
    "switch-sides": ([move(2, 78, 75)], [move(2, 82, 79)], "without A"),
    "loner": ([add((45, 115))], [add((75, 85))], "without E"),
    "two-rulers": ([move(1, 3, 3)], [move(1, 3, 2)], "AB is 5 and AC is 5"),
    "same-direction": ([move(1, 8, 4)], [move(1, 6, 3)], "is 4.47"),
    "same-shares": (
        [write(1, 0, "8"), write(1, 1, "4")],
        [write(1, 0, "6"), write(1, 1, "3")],
        "differ by 3",
    ),
    "shared-absence": (
        [write(1, j, "0") for j in (0, 1, 2)],
        [write(1, j, "0") for j in (0, 1)],
        "is 0.5",
    ),
    "quick-start": ([start((1, 1), (9, 9))], [start((0, 0), (3, 1))], "3 rounds"),
    "tighten": ([move(4, 9, 8)], [move(4, 9, 9)], "9.5"),
    "bad-start": ([start((1, 1), (1, 3), (9, 2))], [start((1, 1), (7, 3), (12, 1))], "at least"),
    "steal-a-centre": ([add((28, 2))], [add((12, 2))], "without E"),
    "mean-not-median": ([add((26,))], [add((-12,))], "median is now 7"),
    "new-medoid": ([move(6, 8, 5)], [move(6, 9, 6)], "G is not among"),
    "all-at-home": ([move(6, 2, 2)], [move(6, 5, 3)], "lowest"),
    "spoil-the-score": ([move(0, 9, 8)], [move(0, 3, 3)], "below 0.2"),
    "fourth-cluster": ([add((20, 16), (21, 17))], [add((7, 6))], "k = 3"),
    "no-tendency": ([move(1, 4, 5)], [move(1, 3, 2)], "below 0.6"),
    "linkages-disagree": ([move(3, 9, 2)], [move(3, 10, 2)], "Both linkages give {A, B, C}"),
    "bridge": ([add((79, 75))], [add((76, 71))], "13.6"),
    "three-entries": ([put("threshold", 3.5)], [put("threshold", 3)], "is 4"),
    "absorbed": ([move(4, 2, 2)], [move(4, 2, 7)], "3 points"),
    "two-noise-points": ([put("eps", 2.9)], [put("eps", 2.8)], "is 3"),
    "join-the-towns": ([add((5, 2), (6, 2))], [add((6, 2))], "2 clusters"),
    "one-valley": ([put("cut", 1.9)], [put("cut", 2.1)], "2 clusters"),
    "dense-cell": ([add((2, 10))], [add((4, 10))], "2 clusters"),
    "over-the-line": ([move(4, 1, 7)], [move(4, 1, 5)], "is 3"),
    "on-the-fence": ([move(2, 5, 3)], [move(2, 5, 4)], "larger membership"),
    "fuzzier": ([put("m", 4)], [put("m", 2.5)], "highest"),
    "one-line": ([move(0, -2, -2)], [move(0, 0, 0)], "95%"),
    "round-cloud": ([add((4, 1))], [add((3, 2))], "60%"),
    "density-wins": (
        [put("eps", 2), put("min-pts", 3)],
        [put("eps", 3), put("min-pts", 3)],
        "is 1",
    ),
    "keep-the-order": ([write(5, 0, "10")], [write(5, 0, "6")], "without M6"),
}


@pytest.fixture
def challenge(ask):
    """`challenge(name)` is how it is set; with a problem or edits, it is the verdict."""

    def attempt(name, edits=None, problem=None, lang="en"):
        which = {"lesson": LESSON_OF[name], "challenge": name, "lang": lang}
        if edits is None and problem is None:
            return ask("challenge", **which)
        problem = problem or ask("challenge", **which)["problem"]
        for edit in edits or ():
            problem = ask("page", problem=problem, edit=in_columns(edit, problem))["problem"]
        return ask("challenge", problem=problem, **which)

    return attempt


def in_columns(edit, problem):
    columns = problem["data"]["columns"][1:]
    named = dict(zip("xy", columns, strict=False))
    edit = copy.deepcopy(edit)
    for place in [*edit.get("places", []), edit.get("place", {})]:
        place.update({named[axis]: place.pop(axis) for axis in list(place)})
    return edit | ({"heading": columns[edit["heading"]]} if "heading" in edit else {})


@pytest.mark.parametrize("name", LESSON_OF)
def test_a_challenge_is_solved_and_a_near_miss_is_told_what_it_lacks(name, challenge):
    solution, miss, told = TRIES[name]
    missed = challenge(name, miss)
    assert not missed["won"] and told in " ".join(missed["said"])
    assert challenge(name, solution)["won"], challenge(name, solution)


@pytest.mark.parametrize("name", LESSON_OF)
def test_a_challenge_begins_unsolved_and_alike_in_every_language(name, challenge):
    problem = challenge(name)["problem"]
    for lang in LANGUAGES:
        assert challenge(name, problem=problem, lang=lang)["won"] is False
        assert challenge(name, lang=lang)["problem"] == problem


@pytest.mark.parametrize("name", LESSON_OF)
def test_what_may_be_dragged_can_be_and_the_solution_is_within_reach(name, challenge, ask):
    posed = challenge(name)
    seen = {"problem": posed["problem"], "window": posed["window"]}
    page = ask("page", **seen, **ask("foothold", **seen))
    for edit in TRIES[name][0]:
        if edit["do"] == "set":
            assert edit["name"] in [field["name"] for field in page["form"]["fields"]]
        elif edit["do"] != "write":
            assert page["grip"]["columns"] and (edit["do"] != "start" or page["grip"]["starts"])
            frame = page["page"]["plots"][page["grip"]["plot"]]["frame"]
            for place in edit.get("places") or [edit["place"]]:
                assert all(frame[a][0] <= value <= frame[a][1] for a, value in place.items())


@pytest.mark.parametrize(
    ("name", "edits", "told"),
    [
        ("bad-start", [put("k", 1)], "leave k"),
        ("bad-start", [move(0, -40, 40)], "given points"),
        ("two-noise-points", [put("eps", 3.2), put("min-pts", 2)], "leave min-pts"),
        ("two-noise-points", [{"do": "erase", "points": [8, 9]}], "only what"),
        ("linkages-disagree", [move(3, 9, 2), move(0, 1, 1)], "changed 2"),
        ("mean-not-median", [add((23,), (24,))], "added 2"),
        ("mean-not-median", [move(4, 40)], "given points"),
        ("all-at-home", [write(6, 2, "2")], "only what"),
    ],
)
def test_a_foul_does_not_win(name, edits, told, challenge):
    verdict = challenge(name, edits)
    assert not verdict["won"] and told in " ".join(verdict["said"])


def test_another_algorithm_does_not_win(challenge):
    problem = challenge("tighten")["problem"] | {"algorithm": "kmedians"}
    assert "only what" in challenge("tighten", problem=problem)["said"][0]


@pytest.mark.parametrize("lesson", Course("en"), ids=lambda lesson: lesson.name)
def test_a_lesson_has_its_examples_challenges_and_exercises(lesson, ask):
    shown = ask("lesson", lesson=lesson.stem, lang="zh-TW")
    assert "<figure data-run" in shown["html"] and "style=" not in shown["html"]
    assert len(lesson.challenges) >= 2 and lesson.methods
    for variants in shown["examples"].values():
        assert len({variant["label"] for variant in variants}) == len(variants)
        assert "trouble" not in ask("page", problem=variants[0]["problem"], turning=True)
    for method in lesson.methods:
        made = ask("drill", lesson=lesson.stem, method=method, seed=1)
        assert made["problem"]["algorithm"] == method
    assert ask("drill", lesson=lesson.stem)["problem"]["algorithm"] in lesson.methods


def test_every_method_is_practised_in_some_lesson():
    assert {name for lesson in Course("en") for name in lesson.methods} == set(catalog.names())


def marks(method, seed, score=100, seen=0, **causes):
    place = {"lesson": "11-density", "method": method, "seed": seed}
    return place | {"score": score, "passed": score == 100, "seen": seen, "causes": causes}


def test_progress_says_what_is_done_the_commonest_slips_and_what_is_next(ask):
    assert ask("course")["advice"]["to"] == {
        "lesson": "01-clustering",
        "part": "read",
        "item": None,
    }
    progress = {"read": ["11-density"], "won": ["two-noise-points"]}
    assert ask("course", progress=progress)["advice"]["to"]["item"] == "join-the-towns"

    progress["marked"] = [
        marks("optics", 1, 80, since_renamed="as it was said"),
        marks("dbscan", 1, 60, other_core_rule="?"),
        marks("dbscan", 2, 50, other_core_rule="?"),
        marks("kdistance", 1, seen=2),
    ]
    course = ask("course", progress=progress)
    assert course["advice"]["to"]["item"] == "dbscan"
    assert [slip["count"] for slip in course["slips"]] == ["In 2 exercises", "In one exercise"]
    assert "MinPts" in course["slips"][0]["text"] and course["slips"][1]["text"] == "As it was said"

    progress["marked"].append(marks("dbscan", 3))
    course = ask("course", progress=progress)
    done = [item["to"]["item"] for item in course["lessons"][10]["items"] if item["done"]]
    assert done == [None, "two-noise-points", "dbscan"]
    assert course["advice"]["to"]["item"] == "optics"


def test_an_exercise_with_one_slip_is_done_and_one_right_cell_is_not(ask):
    marked = [marks("dbscan", 1, 98.9), marks("optics", 1, 2) | {"passed": True}]
    items = ask("course", progress={"marked": marked})["lessons"][10]["items"]
    assert [item["to"]["item"] for item in items if item["done"]] == ["dbscan"]
