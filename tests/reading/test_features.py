"""Which columns become features, the stored form, and the built-in sets."""

import json
import tomllib

import numpy as np
import pytest
import tomli_w
from sklearn import cluster, datasets, metrics

import tracer
from tracer.core.errors import InputError
from tracer.locales import LANGUAGES, Voice
from tracer.reading import BUILT_IN, read, select, select_like

SHOPS = "id,shop,Area,rent,town,class\n1,A,1,5,N,1\n2,B,2,6,N,1\n3,C,4,9,S,2\nTotal,,7,20,,\n"
PATIENTS = "name,sex,fever,test,咳嗽\nJack,M,Y,P,否\nMary,F,yes,N,否\nJim,F,N,N,是\n"


def data_of(source, needs="distances", **options):
    return select(read(source, options, needs), options, needs)


def test_the_remarks_say_what_was_used_and_left_out():
    data = data_of(SHOPS)
    assert {
        remark.key.rpartition(".")[2]: remark.facts.get("columns") for remark in data.remarks
    } == {
        "used": ["Area", "rent"],
        "row_number": ["id"],
        "text": ["town"],
        "class": ["class"],
        "totals": None,
    }
    assert data.others == {"town": ["N", "N", "S"], "class": ["1", "1", "2"]}
    for lang in LANGUAGES:
        assert all(Voice(lang)(remark.key, **remark.facts) for remark in data.remarks)


def test_columns_are_chosen_by_heading_in_any_case_or_by_number():
    assert data_of(SHOPS, columns=["4", "area"]).values.tolist() == [[5, 1], [6, 2], [9, 4]]


def test_a_target_is_text_under_the_name_it_was_asked_by():
    data = data_of(SHOPS, target="RENT")
    assert (data.columns, data.others["RENT"]) == (("Area",), ["5", "6", "9"])


def test_a_bad_cell_outside_the_chosen_columns_does_no_harm():
    assert data_of("x,y\n1,?\n2,3\n", columns=["x"]).values.tolist() == [[1], [2]]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"columns": ["size"]}, "“size”.*Area, rent"),
        ({"columns": ["rent", "Rent"]}, "twice"),
        ({"columns": ["shop"]}, "names the points"),
        ({"columns": ["town"]}, "“N” is not a number"),
        ({"columns": ["rent"], "truth": "rent"}, "cannot also"),
        ({"transpose": True, "truth": "class"}, "--transpose"),
    ],
)
def test_a_wrong_choice_of_columns_is_named(options, named):
    with pytest.raises(InputError, match=named):
        data_of(SHOPS, **options)


def test_transpose_makes_the_variables_the_points():
    data = data_of(SHOPS, transpose=True)
    assert (data.names, data.columns) == (["Area", "rent"], ("A", "B", "C"))
    assert data.values.tolist() == [[1, 2, 4], [5, 6, 9]]


def test_yes_and_no_are_one_and_zero_but_sex_is_not():
    data = data_of(PATIENTS, metric="jaccard")
    assert data.values.tolist() == [[1, 1, 0], [1, 0, 0], [0, 0, 1]]
    with pytest.raises(InputError, match=r"Mary.*fever.*yse"):
        data_of(PATIENTS.replace("yes", "yse"), metric="jaccard")


@pytest.mark.parametrize(
    "source",
    ["name,word\nu,0011\nv,1001\n", "0011\n1001\n", {"u": "0011", "v": "1001"}, ["0011", "1001"]],
)
def test_hamming_keeps_leading_zeros(source):
    assert data_of(source, metric="hamming").values.tolist() == [[0, 0, 1, 1], [1, 0, 0, 1]]


def test_hamming_keeps_every_bit_of_a_long_word():
    data = data_of(f"name,word\nu,{'1' * 120}\nv,{'1' * 119}0\n", metric="hamming")
    assert (data.values[0] != data.values[1]).tolist() == [False] * 119 + [True]


@pytest.mark.parametrize("source", ["karolin\nkathrin\n", "word\nkarolin\nkathrin\n"])
def test_hamming_codes_letters(source):
    data = data_of(source, metric="hamming")
    assert ((data.values[0] != data.values[1]).sum(), data.words["3"]) == (3, ["r", "t"])
    new = select_like(read(["kerstin"], {}, "distances"), data)
    assert (new.values != data.values).sum(axis=1).tolist() == [3, 4]


def test_hamming_refuses_words_of_two_lengths():
    with pytest.raises(InputError, match="“11” has length 2"):
        data_of("name,word\nu,1001\nv,11\n", metric="hamming")


@pytest.mark.parametrize(
    "source",
    [
        'name,items\nA,"a, b"\nB,"b, c"\n',
        "name,items\nA,a,b\nB,b,c\n",
        "name,items\nA,a b\nB,b c\n",
        "name,items\nA,a;b\nB,b;c\n",
        "name,items\nA,{a,b}\nB,{b,c}\n",
        "items\na b\nb c\n",
        "name,a,b,c\nA,yes,1,N\nB,no,1,Y\n",
        {"A": {"a", "b"}, "B": ["b", "c"]},
    ],
)
def test_baskets_become_columns(source):
    data = data_of(source, "items")
    assert (data.columns, data.values.tolist()) == (("a", "b", "c"), [[1, 1, 0], [0, 1, 1]])


def test_categories_become_a_column_each():
    data = data_of("name,cap\nA,red\nB,white\nC,?\n", "items")
    assert (data.columns, data.values.tolist()) == (
        ("cap=red", "cap=white"),
        [[1, 0], [0, 1], [0, 0]],
    )


def test_labels_need_no_features():
    data = data_of("play\nyes\nno\nyes\n", "labels", labels="play")
    assert (data.values.shape, data.others) == ((3, 0), {"play": ["yes", "no", "yes"]})


@pytest.mark.parametrize("new", ["rent,other,area\n7,0,3\n", "Q(3,7)", [[3, 7]]])
def test_new_points_get_the_same_features(new):
    assert select_like(read(new, {}, "coordinates"), data_of(SHOPS)).values.tolist() == [[3, 7]]


@pytest.mark.parametrize(("new", "named"), [("Q(1,2,3)", "Area, rent"), ("area\n1\n", "“rent”")])
def test_new_points_that_do_not_fit_are_refused(new, named):
    with pytest.raises(InputError, match=named):
        select_like(read(new, {}, "coordinates"), data_of(SHOPS))


def test_the_stored_form_is_stable():
    assert read("name,x,y\nP1,0,0.5\n", {}, "distances").stored() == {
        "columns": ["name", "x", "y"],
        "rows": [["P1", 0, 0.5]],
    }
    assert read(",a,b\na,0,2\nb,2,0\n", {"matrix": True}, "distances").stored() == {
        "columns": ["name"],
        "rows": [["a"], ["b"]],
        "matrix": [[0, 2], [2, 0]],
    }


@pytest.mark.parametrize("source", [SHOPS, "x,y\n0.1,1e-300\n1e22,3\n", *BUILT_IN])
def test_the_stored_form_survives_toml_and_json(source):
    stored, data = read(source, {}, "distances").stored(), data_of(source)
    for copy in (
        json.loads(json.dumps(stored, allow_nan=False)),
        tomllib.loads(tomli_w.dumps(stored)),
    ):
        again = data_of(copy)
        assert (again.names, again.others, again.remarks) == (data.names, data.others, data.remarks)
        assert np.array_equal(again.values, data.values)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"rows": [["A", 1], ["B"]]}, "row 2"),
        ({"rows": [["A", 1], ["B", "1O"]]}, "1O"),
        ({"rows": [["A", 1], ["B", True]]}, "true"),
        ({"rows": [["A", 1], ["B", [2]]]}, "row 2"),
        ({"rows": [["A", 1], ["A", 2]]}, "“A”"),
        ({"rows": [["A", float("inf")]]}, "inf"),
        ({"rows": 3}, "“rows”"),
        ({"columns": ["x", "x"]}, "all different"),
        ({"colums": []}, "colums"),
        ({"truth": "y"}, "“y”"),
        ({"matrix": [["0"]]}, "only numbers"),
    ],
)
def test_an_edited_stored_form_is_checked(change, named):
    with pytest.raises(InputError, match=named):
        data_of({"columns": ["name", "x"], "rows": [["A", 1]]} | change)


def test_iris_is_the_table_that_scikit_learn_ships():
    data, iris = data_of("iris"), datasets.load_iris()
    assert np.array_equal(data.values, iris.data)
    assert data.others["species"] == iris.target_names[iris.target].tolist()


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("name", "eps"), [("blobs", 0.5), ("moons", 0.2), ("circles", 0.2)])
def test_dbscan_finds_the_classes_of_the_generated_sets(name, eps, seed):
    data = data_of(name, seed=seed)
    found = cluster.DBSCAN(eps, min_samples=5).fit_predict(data.values)
    assert data.n == 300 and metrics.adjusted_rand_score(data.others["class"], found) > 0.9


def test_generated_sets_follow_their_options():
    data = data_of("blobs", points=20, blobs=5, spread=0)
    assert (data.n, len(np.unique(data.values, axis=0))) == (20, 5)
    assert np.array_equal(data_of("moons", seed=1).values, data_of("moons", seed=1).values)
    assert not np.array_equal(data_of("moons", seed=1).values, data_of("moons").values)
    with pytest.raises(InputError, match="--points"):
        tracer.agnes("circles", points=0)
    with pytest.raises(InputError, match="--spread"):
        tracer.agnes("circles", spread=2000)


@pytest.mark.parametrize(
    ("text", "n"),
    [
        ("items\nmilk bread\nmilk bread eggs beer\n", 2),
        ("items\nmilk,bread,tea\nmilk,eggs,beer\nnotes,pens,ink\n", 3),
        ("patient,fever,cough\nJack,Y,N\nMary,Y,N\nJim,Y,?\n", 3),
        ("grade,x\naverage,1\ngood,0\npoor,1\naverage,0\n", 4),
        ("cap,stem\nm,g\nx,b\nx,g\n", 3),
    ],
)
def test_no_row_of_words_is_taken_for_a_title_or_a_note(text, n):
    assert data_of(text, "items").n == n


def test_varied_words_that_are_asked_for_as_classes_may_repeat():
    data = data_of("colour,x\nred,1\nblue,2\ngreen,3\nred,4\n", truth="colour")
    assert (data.names, data.others["colour"][3]) == (["1", "2", "3", "4"], "red")
