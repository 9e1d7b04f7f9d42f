import io
import re
from zipfile import ZipFile

import pytest
from defusedxml.ElementTree import fromstring
from python_calamine import CalamineWorkbook

from kb import xlsx
from kb.problems import KBError


def written(*rows):
    return xlsx.workbook([xlsx.Page("table", ["a", "b", "c"], rows)])


def read(data):
    return (
        CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0, load_merged_cells=False).to_python()[1:]
    )


def sheet(data):
    return ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml").decode()


@pytest.mark.parametrize(
    "text", ["=1+1", " padded ", "</t></is></c>", "<r>bold</r>", "&amp;", "_x0041_x0042_", "a\0\x0b\r\nb", "12", "🍄"]
)
def test_text_comes_back_as_the_same_text(text):
    data = written([text, text, text])
    assert read(data) == [[text] * 3]
    assert not fromstring(sheet(data)).findall(".//{*}f")


def test_a_row_may_give_its_cells_by_column_in_any_order():
    assert read(written({2: 0, 0: "x"}, {}, {1: 2.5, 2: ""})) == [["x", "", 0], ["", "", ""], ["", 2.5, ""]]


def test_a_sheet_states_its_extent():
    assert re.search('<dimension ref="A1:AB3"', sheet(written(["x"], {27: "far"})))


def test_a_text_that_is_too_long_is_refused_by_its_place():
    with pytest.raises(KBError, match="cell B2"):
        written(["", "x" * 32_768])
