"""A lecturer, from a roster to grades in the browser alone."""

import io
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tracer.playground.parcels import received, sent, zipped
from tracer.playground.site import runtime

ROSTER = "学号,姓名,邮箱\n2024003,张三,a@example.edu\n2024001,<b>李四,b@example.edu\n"


@pytest.fixture
def home(local):
    return local


def drop(page, id, name, content):
    page.set_input_files(f"#{id}", {"name": name, "mimeType": "application/zip", "buffer": content})


def downloaded(page, id):
    with page.expect_download() as download:
        page.click(f"#{id}")
    return Path(download.value.path())


def test_the_package_is_made_for_the_roster(ask, monkeypatch):
    monkeypatch.setattr(runtime, "files", dict)  # the package's own tests run its Python
    monkeypatch.setattr(runtime, "packed", lambda contents: b"")
    roster = sent("class.csv", ROSTER.encode())
    reply = ask("classwork", algorithm="distance", options={"seed": "3"}, roster=roster, scorm=True)
    with zipfile.ZipFile(io.BytesIO(received(reply["package"]).data)) as package:
        assert package.read("setting.js").count(b'"data"') == 2


def test_sheets_go_out_and_come_back_as_grades(visit):
    page = visit("#screen=homework&lang=zh")
    drop(page, "roster", "名单.csv", "学号,姓名\n1001,甲\n1001,乙\n".encode())
    expect(page.locator(".error").first).to_contain_text("1001")
    drop(page, "roster", "名单.csv", ROSTER.encode("gbk"))
    page.select_option("#algorithm", "dbscan")
    page.click("#make-sheets")
    with zipfile.ZipFile(downloaded(page, "sheets")) as sheets:
        assert sheets.namelist() == ["2024003-张三.xlsx", "2024001-b-李四.xlsx"]
    with zipfile.ZipFile(downloaded(page, "kept")) as kept:
        key = kept.read("keys/2024003-张三.xlsx")

    page.reload()  # a week later
    drop(page, "returned", "作业.zip", zipped({"2024003-张三.zip": zipped({"作业.xlsx": key})}))
    expect(page.locator(".grades h1")).to_contain_text("100")
    expect(page.locator(".grades tbody tr").last).to_contain_text("<b>李四")
    assert downloaded(page, "download-csv").read_text("utf-8-sig").split() == [
        "学号,姓名,邮箱,得分",
        "2024003,张三,a@example.edu,100",
        "2024001,<b>李四,b@example.edu,",
    ]
    with zipfile.ZipFile(downloaded(page, "feedback-html")) as feedback:
        assert "你的成绩是 100 分" in feedback.read("2024003-张三.html").decode()
