"""Files as courses publish them: comments, identifiers, class numbers, units, gaps and notes."""

import io

import numpy as np
import openpyxl
import pytest
from openpyxl.styles import Font
from scipy.io import arff

from tracer.core.errors import InputError
from tracer.locales import LANGUAGES, Voice
from tracer.reading import read, select

VALUES = [[1.5, 8.2], [1.9, 0.4], [2.2, 7.7], [9.1, 8.0], [9.6, 0.9], [8.8, 0.2]]


def data_of(source, **options):
    data = select(read(source, options, "distances"), options, "distances")
    assert all(Voice(lang)(r.key, **r.facts) for r in data.remarks for lang in LANGUAGES)
    return data


def refusal(source, **options):
    with pytest.raises(InputError) as caught:
        data_of(source, **options)
    assert caught.value.message("zh") != caught.value.message("en")
    return caught.value


def body(mark=" ", left=None, right=None):
    """The values, with a further column on either side."""
    columns = [left, *zip(*VALUES, strict=True), right]
    rows = zip(*filter(None, columns), strict=True)
    return "".join(mark.join(map(str, row)) + "\n" for row in rows)


CSV, TABS = body(","), body("\t")
COUNT, BLOCKS = range(1, 7), [1, 1, 2, 2, 3, 3]
GAPPED, LONG = [1, 2, 4, 17, 17, 25], [510231, 510477, 7720105, 7720391, 510902, 7721044]
GENES = [f"g{i}" for i in COUNT]


@pytest.mark.parametrize(
    "text",
    [
        "# Collected by Group Four\n" + body(),
        "# Group Four\n" + body(),
        "# Pond survey, spring, two readings\n# taken by the class, at noon\n" + body(),
        "% made in 2020\n%\n" + body(),
        "// one, two, three\n//\n" + CSV,
        "# 6 2\n" + body(),
        "#1.0 2.0\n" + body(),
        "# notes\r" + body().replace("\n", "\r"),
        "# a, b\n" * 70 + body(),
        body().replace("9.1", "# second pond\n% 3 4\n// x y\n9.1"),
        "a,b\n" + CSV.replace("9.1", "# later, again\n9.1") + "# end\n",
        body().replace("7.7", "7.7  # an outlier"),
        "% 6\n% 3\n% 9\t1\t1\n% Key\tC1\tC2\n" + body("\t", COUNT),
        "# id a b\n" + body(" ", GAPPED),
        "# a b\n" + body(" ", COUNT),
        "#,a,b\n" + body(",", COUNT),
        "name,a,b\n" + body(",", [f"#{i}" for i in COUNT]),
        "# a b label\n" + body(" ", right=[0, 1, 0, 1, 1, 0]),
        *(f"{h},a,b\n" + body(",", GAPPED) for h in ("ID#", "Sample code number", "key")),
        "patient,a,b\n" + body(",", [3, 8, 9, 20, 21, 40]),
        "tree,a,b\n" + body(",", COUNT),
        "tree,a,b\n" + body(",", range(1001, 1007)),
        "a,b,id_student\n" + body(",", right=LONG),
        body(",", COUNT),
        body(",", [f"00{i}" for i in COUNT]),
        body(" ", right=BLOCKS),
        body(",", BLOCKS),
        body(",", COUNT, BLOCKS),
        *(f"a,b,{h}\n" + body(",", right=[0, 1, 0, 1, 1, 0]) for h in ("Outcome", "wine type")),
        "gene,0h,6h\n" + body(",", GENES),
        "hour,0,6\n" + body(",", "ABCDEF"),
        "probe,6h,0h\n" + body(",", GENES),
        "0h,6h\n" + CSV,
        "gene,0,6\n" + body(",", GENES),
        ",10,20\n" + body(",", GENES),
        "land,0-14,15-64\n" + body(",", GENES),
        "land,10%,20%\n" + body(",", GENES),
        "2019,2020\n" + CSV,
        TABS.replace("1.9\t", "1.9\t\t"),
        TABS.replace("\t", "\t\t").replace("1.9\t\t", "1.9\t"),
        "a\t\tb\n" + TABS,
        "a\tb\n" + TABS.replace("\t", "\t\t\t"),
        "a,b\n" + CSV.replace("1.9,", "1.9,,"),
        "a,b,,\n" + body(",", right=[",", ",", ",a: length", ",b: width", ",", ","]) + ",,,more\n",
        "a,b,,mean,5.5\n" + body(",", right=[",sd,3.1", ",n,6", ",,", ",,", ",,", ",,"]),
        body(",", right=[",see below", ",", ",", ",7", ",", ","]),
        "a,b\n" + CSV.replace("7.7", "7.7,checked twice"),
        "a b\n" + body() + "Source: our survey of 2020\n",
        "a,b\n" + CSV + "\nCompiled by hand, in May, 2020\nn = 6\n",
        "a,b\n" + CSV + "Provisional figures,\n",
        "site,a,b\n" + body(",", GENES) + "All sites,33.1,25.4\n",
        "site,a,b\n" + body(",", GENES) + ",33.1,25.4\n",
        "site,a,b\n" + body(",", GENES).replace("g4", "小计,5.6,16.3\ng4") + "合计,33.1,25.4\n",
        "a\tb\tkind\nc\tc\td\n\t\tclass\n" + body("\t", right="uuvvww"),
        "a\tb\tsort\ncontinuous\tcontinuous\t1 2 3\n\t\t\n" + body("\t", right=BLOCKS),
        "mass\ta\tb\nc\tc\tc\nmeta\t\t\n" + body("\t", [0.5] * 6),
        "mS#bird,C#a,C#b,cD#sort\n" + body(",", "uvwxyz", BLOCKS),
        "i#mass,a,b\n" + body(",", [0.5] * 6),
    ],
)
def test_only_the_measurements_are_read(text):
    data = data_of(text)
    assert data.values.tolist() == VALUES
    again = data_of(read(text, {}, "distances").stored())
    assert (again.names, again.columns, again.remarks) == (data.names, data.columns, data.remarks)


@pytest.mark.parametrize("mark", [" ", ",", "\t"])
def test_the_header_of_savetxt_names_the_columns(mark):
    file = io.StringIO()
    np.savetxt(file, VALUES, delimiter=mark, header=f"Taken in spring.\nlength{mark}width")
    data = data_of(file.getvalue())
    assert (data.columns, data.values.tolist()) == (("length", "width"), VALUES)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("1 1\n2 1\n3 2\n4 2\n5 3\n6 3\n", (6, 2)),
        ("1 5 1\n2 7 1\n3 2 2\n4 2 2\n5 9 3\n6 3 3\n", (6, 3)),
        ("1 0.5\n2 0.7\n3 0.1\n4 0.9\n5 0.3\n6 0.2\n", (6, 2)),
        ("x,y,z\n" + body(",", COUNT), (6, 3)),
        ("a,b,rooms\n" + body(",", right=[1, 2, 1, 3, 2, 1]), (6, 3)),
        ("income,a,b\n" + body(",", LONG), (6, 3)),
        ("number of visits,a,b\n" + body(",", [4, 9, 2, 7, 1, 12]), (6, 3)),
        ("肉类,豆类,lines of code\n5,1,90\n5,1,70\n7,2,85\n7,2,60\n", (4, 3)),
        ("# Group Four\n1 2\n3 4\n5 9\n7 1\n", (4, 2)),
        ("# Pond number\n1 2\n3 4\n5 9\n7 1\n", (4, 2)),
        ("A,1,2,3\nB,4,6,5\nC,9,8,7\n", (3, 3)),
        ("O,0,1,2\nP1,4,6,5\nP2,9,8,7\nP3,1,1,1\n", (4, 3)),
        ("A,1,1\nB,1,2\nC,2,1\nD,4,4\n", (4, 2)),
        (np.column_stack([COUNT, VALUES, BLOCKS]), (6, 4)),
    ],
)
def test_plain_numbers_all_stay(text, shape):
    assert data_of(text).values.shape == shape


@pytest.mark.parametrize(
    "text",
    [
        body(",", LONG),
        body(",", right=LONG),
        body(",", [1, 2, 4, 17, 18, 25]),
        body(",", right=[0, 1, 0, 1, 1, 0]),
        "a,b,wheat\n" + body(",", right=BLOCKS),
    ],
)
def test_a_column_in_doubt_is_asked_about_and_either_answer_settles_it(text):
    facts = refusal(text).facts
    without, used = (data_of(text, **{facts["option"]: choice}) for choice in facts["choices"])
    assert without.values.tolist() == VALUES and facts["column"] in used.columns


def test_the_doubt_falls_on_the_last_column_and_not_on_a_count_before_it():
    for spread in (1, 0.25):
        rows = [(i % 9, i * 7 % 31 * spread, i * 3 % 17 * spread, i % 2) for i in range(40)]
        text = "".join(",".join(map(str, row)) + "\n" for row in rows)
        assert refusal(text).facts["choices"] == ["x1,x2,x3", "x1,x2,x3,x4"]


def test_a_stored_table_without_roles_is_read_by_its_headings_alone():
    rows = [[i, *row, 1, "5k"] for i, row in enumerate(VALUES, 1)]
    stored = {"columns": ["ID#", "a", "b", "class", "pay"], "rows": rows}
    assert data_of(stored).columns == ("ID#", "a", "b")
    assert data_of(stored | {"roles": {"ID#": "row_number"}}).columns == ("a", "b", "class")
    assert "“c”" in str(refusal(stored | {"roles": {"c": "class"}}))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("5万 4500 7.5万", [50_000, 4500, 75_000]),
        ("3千元 1.2亿元 ¥80", [3000, 120_000_000, 80]),
        ("5k 1.1M 900", [5000, 1_100_000, 900]),
        ("$5K $2m 7USD", [5000, 2_000_000, 7]),
        ("5 6kg 7kg", [5, 6, 7]),
        ("300K 2thousand 1bn", [300_000, 2000, 10**9]),
        ("5km 6km 7km", [5, 6, 7]),
        ("5lb 6lb 7lb", [5, 6, 7]),
    ],
)
def test_magnitudes_multiply_and_one_unit_is_dropped(cells, values):
    rows = "".join(f"{name},{cell},1\n" for name, cell in zip("ABC", cells.split(), strict=True))
    assert data_of("name,pay,b\n" + rows).values[:, 0].tolist() == values


@pytest.mark.parametrize(
    "cells", ["$50 €45", "2kg 500g", "5元 5美元", "5万元 $5", "1lb 2kg", "5€ 5£"]
)
def test_two_units_in_a_feature_are_refused(cells):
    text = "name,price,b\nA,{},1\nB,{},2\n".format(*cells.split())
    assert "column price" in str(refusal(text)) and "unit" in str(refusal(text))
    assert data_of(text, columns="b").n == 2


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,200, 1,500, 9,000", [1200, 1500, 9000]),
        ("800，1,500、12,000.5", [800, 1500, 12000.5]),
        ("1,5; 2,5; 4", [1.5, 2.5, 4]),
        ("1,2,3, 4", [1, 2, 3, 4]),
        ("100,200,300", [100, 200, 300]),
        ("5万, 3k", [50_000, 3000]),
        ("A(1,200, 3) B(4, 5,000)", [1200, 3, 4, 5000]),
    ],
)
def test_typed_numbers_keep_their_thousands(text, values):
    assert data_of(text).values.ravel().tolist() == values


@pytest.mark.parametrize(
    "text", ["1,200 1,500 9,000", "1,200; 1,500; 9,000", "1,200\n1,500\n9,000"]
)
def test_a_comma_that_may_mark_decimals_is_asked_about(text):
    assert "--decimal" in str(refusal(text))
    assert data_of(text, decimal="point").values.ravel().tolist() == [1200, 1500, 9000]


def test_typed_commas_that_may_do_either_job_are_not_guessed():
    assert refusal("1,5, 2,5").facts["option"] == "decimal"
    assert data_of("1,5, 2,5", decimal="comma").values.ravel().tolist() == [1.5, 2.5]
    assert data_of("1,5, 2,5", decimal="point").n == 4
    assert "Put a space" in str(refusal("1,200,9,000"))


GAPS = "a,b,spare\n1,2,\n,3,1\n4,NA,1\n5,6,1\n?,?,1\n"


def test_all_rows_with_missing_values_are_named_or_dropped():
    error = refusal(GAPS, columns="a,b")
    assert "rows 3, 4, 6" in str(error) and error.facts["option"] == "missing"
    data = data_of(GAPS, columns="a,b", missing="drop")
    assert (data.names, data.values.tolist()) == (["1", "4"], [[1, 2], [5, 6]])
    assert data.remarks[-1].facts["rows"] == ["2", "3", "5"]
    assert "every row" in str(refusal("a,b\n1,\n,2\n", missing="drop"))


def test_namesakes_and_nameless_rows_are_told_apart():
    assert data_of("姓名,a\n张伟,1\n,2\n张伟,3\n").names == ["张伟#1", "#2", "张伟#2"]
    assert data_of("name,a\nP1,1\nP1,2\n", columns="a").names == ["P1#1", "P1#2"]


ARFF = """% Pebbles
@RELATION pebbles
@attribute 'long side' numeric
@ATTRIBUTE\twidth\tREAL
@attribute site {1,2}
@data
% spring
2.1,1.0,1
2.4,?,2
6.5,4.1,2
"""


def test_arff_agrees_with_scipy():
    table, _ = arff.loadarff(io.StringIO(ARFF))
    whole = [list(row)[:2] for row in table if not np.isnan(row["width"])]
    data = data_of(ARFF, missing="drop")
    assert (data.columns, data.values.tolist()) == (("long side", "width"), whole)
    assert "row 9" in str(refusal(ARFF))
    assert "site" in data_of(ARFF, metric="hamming", missing="drop").columns


def test_arff_takes_strings_and_refuses_sparse_rows():
    head = "@relation r\n@attribute 城市 string\n@attribute a integer\n@data\n"
    assert data_of(head + "'北京, 朝阳', 1\n上海, 2\n").names == ["北京, 朝阳", "上海"]
    assert "sparse" in str(refusal(head + "{1 3}\n"))


@pytest.mark.parametrize(
    "text", ["1\n.8 1\n-.2 .3 1\n", "1 .8 -.2\n1 .3\n1\n", "a,1\nb,.8,1\nc,-.2,.3,1\n"]
)
def test_a_triangle_of_correlations_gains_no_point(text):
    assert refusal(text, matrix=True).facts["option"] == "similarity"
    matrix = data_of(text, matrix=True, similarity=True).matrix
    assert np.allclose(matrix, [[0, 0.2, 1.2], [0.2, 0, 0.7], [1.2, 0.7, 0]])


def test_distances_of_one_between_neighbours_are_no_diagonal():
    assert data_of("1\n3 1\n4 2 1\n", matrix=True).n == 4


def test_a_vast_sheet_is_refused_unloaded_unless_it_is_only_formatted(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    for row in VALUES:
        book.active.append(row)
    book.active["XFD9000"].font = Font(bold=True)
    book.save(file := tmp_path / "a.xlsx")
    assert data_of(file).values.tolist() == VALUES
    book.active["XFD9000"] = 1
    book.save(file)
    monkeypatch.delattr("python_calamine.CalamineWorkbook")
    assert "too large" in str(refusal(file))


def test_two_lines_of_title_above_a_column_of_classes_declare_no_types():
    rows = "".join(f"P{i},{x},{y},a\n" for i, (x, y) in enumerate(VALUES))
    data = data_of(f"Spring survey\nBy the office\nname,x,y,class\n{rows}")
    assert (data.columns, data.values.tolist()) == (("x", "y"), VALUES)


def test_a_title_above_typed_points_is_named_in_the_refusal():
    assert "Exercise 3" in str(refusal("Exercise 3\nA(0, 0)\nB(1, 2)\nC(3, 1)\nD(8, 8)\n"))


def test_arff_may_end_its_lines_in_carriage_returns():
    text = "@relation r\r@attribute x numeric\r@attribute y numeric\r@data\r1.5,2\r3,4\r"
    assert data_of(text).values.tolist() == [[1.5, 2], [3, 4]]
