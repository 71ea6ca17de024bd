"""Work that could not end in reasonable time or memory is refused, with what to do instead."""

import io

import pytest
import xlsxwriter

import tracer
from tracer.reading import files
from tracer.views import walkthrough


@pytest.mark.parametrize(
    ("name", "options", "advice"),
    [
        ("dbscan", {"eps": 100, "min_pts": 5}, "smaller --eps"),
        ("kmeans", {"k": 40, "restarts": 1000}, "--restarts can be 100"),
        ("agnes", {}, "sample"),
    ],
)
def test_too_much_work_is_refused(name, options, advice):
    with pytest.raises(tracer.InputError, match=advice):
        tracer.run(name, "blobs", points=50_000, **options)


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(walkthrough, "MOST_PAGES", 20)
    assert tracer.example("p1-p6", detail="step").pages
    with pytest.raises(tracer.InputError, match="--detail round"):
        str(tracer.example("p1-p6"))


def test_a_workbook_far_too_long_is_refused_before_it_is_loaded(monkeypatch):
    def workbook(*lengths):
        with xlsxwriter.Workbook(saved := io.BytesIO(), {"in_memory": True}) as book:
            for rows in lengths:
                book.add_worksheet().write_column(0, 0, range(rows))
        return saved.getvalue()

    assert len(files.sheets_of(workbook(1500, 5), most=10)) == 2
    assert len(files.sheets_of(workbook(1500), most=300)) == 1
    monkeypatch.delattr("python_calamine.CalamineWorkbook")
    with pytest.raises(tracer.InputError, match="far more"):
        tracer.agnes(io.BytesIO(workbook(22_000, 0)))
