"""Files past a limit are refused by name, and no file makes a reader raise anything but its own error."""

import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb import limits, template
from kb.problems import KBError
from kb.reading import read
from kb.tables.measuring import cases_for
from tests.kb.samples import FILES, kb_of, refusal, workbook
from tests.kb.test_links import FLU
from tests.kb.test_matrix import KEY
from tests.kb.test_native import MKB, TWO_LINE, YAML
from tests.thorough import length

CHART = "Fault,Smoke\nRich,x\nPlug,"


def rezipped(content, change):
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
    return output.getvalue()


def test_a_file_past_the_size_limit():
    assert "limit of 20 MB" in str(refusal(b" " * (limits.FILE_BYTES + 1)))


@pytest.mark.parametrize(
    ("header", "row", "count", "expected"),
    [
        ("Fault,Symptom", "f{0},s", limits.HYPOTHESES, "20,000 hypotheses"),
        ("Fault,Symptom", "f,s{0}", limits.QUESTIONS, "5,000 questions"),
        ("a,class", "{1},{1}", limits.CASES, "200,000 cases"),
        ("a" + ",b" * limits.COLUMNS, "1", 1, "16,384 columns"),
        ("a" + ",b" * 5000, "1", 2000, "10,000,000 cells"),
    ],
    ids=["hypotheses", "questions", "cases", "columns", "cells"],
)
def test_a_table_past_a_limit(header, row, count, expected):
    content = "\n".join([header, *(row.format(index, index % 2) for index in range(count + 1))])
    assert expected in str(refusal(content.encode()))


def test_a_yaml_alias_bomb():
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    assert "With its aliases written out" in str(refusal("\n".join(["a0: &a0 [x]", *levels]), "kb.yaml"))


def test_yaml_nested_too_deep():
    assert "limit of 20 levels" in str(refusal("title: " + "[" * 100_000, "kb.yaml"))


def test_a_zip_bomb(monkeypatch):
    monkeypatch.setattr(limits, "UNZIPPED_BYTES", 2**20)
    content = rezipped(workbook(Chart=CHART), lambda part: part + b" " * 2**20)
    assert "Unzipped, the workbook is past the limit of 1 MB" in str(refusal(content))


def far_cell(cell):
    row = b'<row r="1048576">' + cell + b"</row></sheetData>"
    return rezipped(workbook(Chart=CHART), lambda part: part.replace(b"</sheetData>", row))


def test_one_filled_cell_in_the_far_corner():
    assert "10,000,000 cells" in str(refusal(far_cell(b'<c r="XFD1048576"><v>1</v></c>')))


def test_a_cell_in_the_far_corner_that_is_only_formatted_does_no_harm():
    assert list(kb_of(far_cell(b'<c r="XFD1048576" s="0"/>')).hypotheses) == ["Rich", "Plug"]


def test_an_ods_cell_repeated_over_the_whole_sheet():
    empty = b'<table:table-cell table:number-columns-repeated="16384"'
    filled = empty + b' office:value-type="float" office:value="1"'
    content = rezipped((FILES / "links.ods").read_bytes(), lambda part: part.replace(empty, filled))
    assert "10,000,000 cells" in str(refusal(content))


@pytest.mark.parametrize("content", [b"%PDF-1.7\n1,2\n3,4", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", b"<html><td>1</td>"])
def test_other_kinds_of_file_are_refused_with_the_kinds_to_send(content):
    assert "Send XLSX" in str(refusal(content, "upload"))


fuzzed = settings(derandomize=True, deadline=None, database=None, max_examples=length(150, 45))
PIECES = [*'\n\t,;:"[]{}()&*-?%|x01 \0', "", "0.5", "1e999", "1e308", "-1", "5-15", "<3", "yes", "²", "٣", "1; 0", "_"]
HEADERS = [
    "Fault",
    "Cause",
    "Symptom",
    "Symptom 1",
    "Symptom 2",
    "Answer",
    "p+",
    "p-",
    "ls",
    "ln",
    "Prior",
    "Fix",
    "name",
]
HEADERS += ["a", "b (cm)", "", "id", "text", "choices", "values", "ask if", "contact.label", "title", "range", "kind"]
CELLS = st.sampled_from([*PIECES, *HEADERS, "usually", "A", "B", "a; b", "[1]", '{"a": 1}', "[[1]]", "a: b", "q (0.9)"])
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "layout": st.sampled_from(["links", "matrix", "lists", "cases"]),
        "transpose": st.just("yes"),
        "outcome": st.sampled_from(["a", "Fault", "A"]),
    },
)


@st.composite
def tables(draw):
    header = draw(st.lists(st.sampled_from(HEADERS), min_size=1, max_size=5))
    return [header, *draw(st.lists(st.lists(CELLS, min_size=len(header), max_size=len(header)), max_size=6))]


def read_or_refused(content, name, options=None):
    try:
        assert read(content, name, options).kb.questions
    except KBError as error:
        assert error.problems and all(problem.message for problem in error.problems)


@fuzzed
@given(st.sampled_from([YAML, MKB, TWO_LINE, FLU, KEY]), st.sampled_from(["a.yaml", "a.mkb", "a.csv"]), st.data())
def test_damaged_text_is_read_or_refused(text, name, data):
    for _edit in range(data.draw(st.integers(1, 4))):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(st.sampled_from(PIECES)) + text[at + data.draw(st.integers(0, 9)) :]
    read_or_refused(text.encode(), name)


@fuzzed
@given(tables(), OPTIONS)
def test_any_table_is_read_or_refused(rows, options):
    content = "\n".join("\t".join(row) for row in rows).encode()
    read_or_refused(content, "a.tsv", options)
    with suppress(KBError):
        assert cases_for(kb_of("Fault,a,b (cm)\nA,x,1-2\nB,,5-9"), content, "a.tsv")


@settings(fuzzed, max_examples=fuzzed.max_examples // 3)
@given(tables(), st.sampled_from(["questions", "hypotheses", "settings", "tests", "other"]), OPTIONS)
def test_any_extra_sheet_is_read_or_refused(rows, name, options):
    read_or_refused(workbook(Chart="Fault,a,b (cm)\nA,x,1-2\nB,,5-9", **{name: rows}), "a.xlsx", options)


WORKBOOKS = [template.workbook(), (FILES / "links.ods").read_bytes(), (FILES / "links.xls").read_bytes()]


@fuzzed
@given(st.sampled_from(range(3)), st.integers(0, 6000), st.binary(max_size=4), st.booleans())
def test_a_damaged_workbook_is_read_or_refused(which, at, junk, is_inside):
    def damaged(part):
        return part[:at] + junk + part[at + len(junk) :] if junk else part[:at]

    content = WORKBOOKS[which]
    read_or_refused(rezipped(content, damaged) if is_inside and content.startswith(b"PK") else damaged(content), "a")
