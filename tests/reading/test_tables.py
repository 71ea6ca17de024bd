"""Tables of points, as people save and type them."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt

from tracer.core.errors import InputError
from tracer.reading import files, limits, read, select, typed_coordinates
from tracer.reading.files import text_of

NAMES = ["A", "B", "C", "D"]
VALUES = [[0.5, 1], [2, -3], [4, 1250.5], [6, 7]]
BODY = "A,0.5,1\nB,2,-3\nC,4,1250.5\nD,6,7\n"
CLEAN = "name,x,y\n" + BODY
ROWS = [[name, *row] for name, row in zip(NAMES, VALUES, strict=True)]


def data_of(source, **options):
    return select(read(source, options, "distances"), options, "distances")


def refusal(source, **options):
    with pytest.raises(InputError) as caught:
        data_of(source, **options)
    assert caught.value.message("zh") != caught.value.message("en")
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        BODY,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "，"),
        CLEAN.replace("2,-3", "２，−３"),
        CLEAN.replace(",", ";").replace(".", ","),
        BODY.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", " ").replace(".", ","),
        CLEAN.replace(",", ";").replace(".", ",").replace("1250", "1.250"),
        CLEAN.replace("1250.5", '"1,250.5"'),
        CLEAN.replace("1250.5", "1 250.5"),
        CLEAN.replace("0.5,", "1/2,"),
        CLEAN.replace("0.5,", "50%,"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n\n,,\n"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Table 5.1\n\n" + CLEAN,
        "Table 5.1 (shops)\n" + BODY,
        "Shops, by size\nExported:,2024-01-31\n\n" + CLEAN,
        "# made by hand, in class\n" + CLEAN,
        ",position,\n" + CLEAN,
        "name,x,y\n,cm,kg\n" + BODY,
        CLEAN + "\nSource: our survey\n",
        "name,x,y\nTotal,12.5,1255.5\n" + BODY,
        CLEAN + "合计,12.5,1255.5\n",
        CLEAN.replace("C,", "name,x,y\nC,"),
        ",x,y\n" + BODY,
        "x,y\n" + BODY,
        "city,2019,2020\n" + BODY,
        "name,1,2\n" + BODY,
        "name,x,y\nA,0.5 cm,1\nB,2 cm,-3\nC,4cm,1250.5\nD,6 cm,7\n",
        "x,y,city\n0.5,1,A\n2,-3,B\n4,1250.5,C\n6,7,D\n",
        "序号,城市,x,y,类别\n1,A,0.5,1,1\n2,B,2,-3,1\n3,C,4,1250.5,2\n4,D,6,7,2\n",
        ",city,x,y\n0,A,0.5,1\n1,B,2,-3\n2,C,4,1250.5\n3,D,6,7\n",
        "| name | x | y |\n|---|--:|--:|\n"
        + "".join(f"| {line.replace(',', ' | ')} |\n" for line in BODY.splitlines()),
        f"```csv\n{CLEAN}```\n",
        "A(0.5,1) B(2,-3) C(4,1250.5) D(6,7)",
        "A（0.5，1）、B（2，－3）、C（4，1250.5）和D（6，7）。",
        "A = (1/2, 1); B = (√4, −3); C: (4 1250.5), and D[6, 7]",
        "S = {A(0.5,1), B(2,-3), C(4,1250.5), D(6,7)}",
        "A(0.5,1)\nB(2,-3)\nC(4,1250.5)\nD(6,7)\n",
    ],
)
def test_every_spelling_gives_the_same_points(text):
    data = data_of(text)
    assert (list(data.names), data.values.tolist()) == (NAMES, VALUES)


@pytest.mark.parametrize(
    "source",
    [
        ROWS,
        [["name", "x", "y"], *ROWS],
        dict(zip(NAMES, VALUES, strict=True)),
        {"name": NAMES, "x": [0.5, 2, 4, 6], "y": [1, -3, 1250.5, 7]},
        [dict(zip(("name", "x", "y"), row, strict=True)) for row in ROWS],
        pd.DataFrame(VALUES, index=NAMES),
        pd.DataFrame(ROWS, columns=["city", "x", "y"]),
        np.array(ROWS, dtype=object),
    ],
)
def test_python_objects_give_the_same_points(source):
    data = data_of(source)
    assert (list(data.names), data.values.tolist()) == (NAMES, VALUES)


@pytest.mark.parametrize(
    ("source", "values"),
    [
        ([2, 4, 10], [[2], [4], [10]]),
        ("x\n2\n4\n10\n", [[2], [4], [10]]),
        ("(2) (4) (10)", [[2], [4], [10]]),
        ("[(0,1), (2,3), (4,5)]", [[0, 1], [2, 3], [4, 5]]),
        ("0,1\n2,3\n4,5\n", [[0, 1], [2, 3], [4, 5]]),
        ("0, 1\n2, 3\n4, 5\n", [[0, 1], [2, 3], [4, 5]]),
        (np.array([[0.1], [0.2], [0.3]], dtype=np.float32), [[0.1], [0.2], [0.3]]),
    ],
)
def test_points_without_names_are_numbered(source, values):
    data = data_of(source)
    assert (list(data.names), data.values.tolist()) == (["1", "2", "3"], values)


@pytest.mark.parametrize("heading", ["id", "ID", "No.", "编号", "序号", "CustomerID", ""])
def test_row_numbers_name_the_points_and_are_no_feature(heading):
    data = data_of(f"{heading},x,y\n7,1,2\n8,3,4\n10,5,9\n")
    assert (list(data.names), data.columns) == (["7", "8", "10"], ("x", "y"))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("name,x\n001,1\n1.10,2\n", ["001", "1.10"]),
        ("name,x\nShop (1),1\nShop (2),2\n", ["Shop (1)", "Shop (2)"]),
        ("name,x\nNA,1\nNo,2\nSource,3\n", ["NA", "No", "Source"]),
        ('name,x\n"=1+1",1\n"a,b",2\n<b>|,3\n', ["=1+1", "a,b", "<b>|"]),
        ("city,x\nNew York,1\nLos Angeles,2\n", ["New York", "Los Angeles"]),
        ("No,1,2\nYes,3,4\nMaybe,5,6\n", ["No", "Yes", "Maybe"]),
        ("city,x\n1号店,1\n2号店,2\n", ["1号店", "2号店"]),
        ("date,x\n2024-01-01,1\n2024-01-02,2\n", ["2024-01-01", "2024-01-02"]),
    ],
)
def test_names_stay_as_written(text, names):
    assert list(data_of(text).names) == names


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_chinese_files_need_no_encoding(tmp_path, encoding):
    file = tmp_path / "超市.csv"
    file.write_bytes("超市,环境,服务\n甲,73,68\n乙,66,64\n".encode(encoding))
    data = data_of(file)
    assert (list(data.names), data.columns) == (["甲", "乙"], ("环境", "服务"))


@pytest.mark.parametrize("word", ["−3", "é", "m²", "Ørsted", "√2", "°"])
def test_utf8_with_one_odd_sign_stays_utf8(word):
    text = f"name,x,y\nP1,0.5,0\nP2,1,2.25\nP3,{word},1\nP4,8,1234.5\n"
    assert files.text_of(text.encode()) == text


def test_standard_input_is_read_as_a_file(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode("utf-16"))))
    assert data_of("-").values.tolist() == VALUES


def test_workbook_gives_its_first_visible_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for title, rows in {"old": [[1, 2], [3, 4]], "shops": ROWS, "more": [[5], [6]]}.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book["old"].sheet_state = "hidden"
    book.save(file := tmp_path / "a.xlsx")
    assert data_of(file).values.tolist() == VALUES
    assert data_of(file).remarks[0].facts == {"sheet": "shops"}
    assert data_of(file, sheet="More").values.tolist() == [[5], [6]]
    assert "shops, more" in refusal(file, sheet="less")
    assert files.grids(file)["more"] == [[5], [6]]


def test_old_workbook_with_a_margin(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("a")
    for i, row in enumerate([["title"], ["name", "x", "y"], *ROWS]):
        for j, cell in enumerate(row):
            sheet.write(i + 2, j + 1, cell)
    book.save(file := tmp_path / "a.xls")
    assert data_of(file).values.tolist() == VALUES


@pytest.mark.parametrize(
    ("source", "named"),
    [
        (CLEAN.replace("1250.5", "1O.5"), ["row 4", "(C)", "column y", "1O.5"]),
        (BODY.replace("0.5,", "O.5,"), ["row 1", "O.5"]),
        ("1O.5\n2\n3\n", ["row 1", "1O.5"]),
        ("O.5\n2\n3\n", ["row 1", "O.5"]),
        ("x,y\n1O.5,1\n2,2\n3,3\n", ["row 2", "1O.5"]),
        ("name,x,y\nA,1,a\nB,2,2\n", ["row 2", "“a”"]),
        ("\n\n" + CLEAN.replace("-3", ""), ["row 5", "(B)", "empty"]),
        (CLEAN.replace("B,2,-3", "B,2"), ["row 3", "column y", "empty"]),
        (CLEAN.replace("A,0.5,1", "A,?,?"), ["row 2", "?"]),
        (CLEAN.replace("A,0.5,1", "A,-,-"), ["row 2", "-"]),
        (CLEAN + "E 1 2 3\n", ["row 6"]),
        ("Z 1 2\n" + BODY, ["row 1"]),
        ("Z,,\n" + BODY, ["row 1", "empty"]),
        (CLEAN.replace("A,", '"A,'), ["row 2"]),
        (CLEAN.replace("B,", '"B,') + "E,1,2\n", ["row 3"]),
        ("city,x\nA,unknown\nB,3\nC,4\n", ["row 2", "unknown"]),
        (CLEAN + "E\n", ["row 6", "empty"]),
        (CLEAN.replace("-3", "nan"), ["row 3", "nan"]),
        (CLEAN.replace("-3", "inf"), ["row 3", "inf"]),
        (CLEAN.replace("-3", "1e300"), ["row 3", "1e300", "too large"]),
        (CLEAN.replace("-3", "1_0"), ["1_0"]),
        (CLEAN.replace("-3", "2024-01-02"), ["2024-01-02"]),
        (CLEAN.replace("-3", "3,5"), ["row 3", "4 cells"]),
        (CLEAN.replace("C,", "A,"), ["“A”", "row 2", "row 4"]),
        (BODY.replace("C,", "A,"), ["“A”", "row 1", "row 3"]),
        (CLEAN.replace("x,y", "x,x"), ["two columns", "“x”"]),
        ("name,x\nA,1 cm\nB,2 m\nC,3 cm\n", ["2 m"]),
        ('x,y\n"1,234",1\n5,2\n', ["1,234", "--decimal"]),
        ("x;y\n1.234;1\n5;2\n", ["1.234", "--decimal"]),
        ("x\n1,5\n2,5\n", ["1,5", "--decimal"]),
        ("name,x,y\n", ["no points"]),
        ("name,colour\nA,red\nB,red\n", ["colour", "hamming"]),
        ("A(1,2) B(3)", ["B(3)", "first has 2"]),
        ("A(1,2) B(3,4", ["B(3,4"]),
        ("A(1,2) B(3,x)", ["B(3,x)", "“x”"]),
        ("A(1,2) A(3,4)", ["“A”"]),
        ("nowhere.csv", ["no file", "nowhere.csv"]),
        ("irsi", ["irsi", "iris"]),
        (np.array([[1, 2], [3, np.nan], [5, 6]]), ["row 2", "column y", "nan"]),
        (pd.DataFrame({"a": [1, 2, 3], "b": [1, None, 2]}), ["row 2", "column b"]),
        ([[1, 2], [3], [4, 5]], ["row 2"]),
        (np.zeros((2, 2, 2)), ["(2, 2, 2)"]),
        (42, ["int"]),
    ],
)
def test_a_fault_is_named_with_its_place(source, named):
    message = refusal(source)
    assert all(part in message for part in named), message


@pytest.mark.parametrize(
    ("text", "decimal", "value"),
    [
        ("x;y\n1,234;1\n5;2\n", "comma", 1.234),
        ("x;y\n1,234;1\n5;2\n", "point", 1234),
        ("x;y\n1.234;1\n5;2\n", "comma", 1234),
        ("x;y\n1,234;1,5\n5;2\n", None, 1.234),
        ('x,y\n"1,234",1.5\n5,2\n', None, 1234),
        ("x\n1,5\n2\n3,5\n", "comma", 1.5),
    ],
)
def test_the_option_or_the_other_cells_settle_a_comma(text, decimal, value):
    assert data_of(text, decimal=decimal).values[0, 0] == value


def test_a_fault_deep_in_a_long_table_is_found():
    lines = [f"P{i},{i},{i / 8}" for i in range(3000)]
    assert data_of("\n".join(lines)).values.tolist() == [[i, i / 8] for i in range(3000)]
    lines[2345] = "P2345,1,x"
    assert "row 2346 (P2345)" in refusal("\n".join(lines))


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", b"PK\x03\x04junk", b""])
def test_a_file_that_is_no_table_is_named(tmp_path, content):
    (file := tmp_path / "a.xlsx").write_bytes(content)
    assert refusal(file).startswith("a.xlsx: ")


def test_a_locked_file_says_to_close_it(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError

    with monkeypatch.context() as patch, pytest.raises(InputError) as caught:
        patch.setattr("pathlib.Path.open", locked)
        files.grids(tmp_path / "a.xlsx")
    assert "close it" in str(caught.value)


def test_limits_are_stated(tmp_path, monkeypatch):
    assert "2,000 columns" in refusal("1," * 2001 + "\n")
    assert "2,000,000 rows" in refusal(np.broadcast_to(0.0, (2_000_001, 1)))
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", 10)
    (file := tmp_path / "a.csv").write_text(CLEAN)
    assert "larger than" in refusal(file)


def test_typed_centres():
    assert typed_coordinates("(2) (10)").tolist() == [[2], [10]]
    assert typed_coordinates("(4/2, sqrt(9)),((1+3)/2,1)").tolist() == [[2, 3], [2, 1]]
    assert typed_coordinates("(1,2)").tolist() == [[1, 2]]


@pytest.mark.parametrize(
    ("page", "encoding", "names"),
    [
        ("cp936", "gbk", ["①", "②", "③"]),
        ("cp936", "utf-8", ["é", "②", "−"]),
        ("cp950", "big5", ["甲", "乙", "丙"]),
    ],
)
def test_chinese_windows_reads_its_own_code_page(monkeypatch, page, encoding, names):
    monkeypatch.setattr("locale.getencoding", lambda: page)
    text = "name,x\n" + "".join(f"a{name},{x}\n" for x, name in enumerate(names))
    assert text_of(text.encode(encoding)) == text
