"""Short ways to read a file that a test spells out."""

import io
from pathlib import Path
from textwrap import dedent

import pytest
import xlsxwriter

from kb.problems import KBError, Unclear
from kb.reading import read

FILES = Path(__file__).parent / "files"
EXAMPLES = sorted((Path(__file__).parents[2] / "kb" / "examples").glob("*.yaml"))


def reading(content, name="table.csv", **settings):
    data = content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
    return read(data, name, settings)


def kb_of(content, name="table.csv", **settings):
    return reading(content, name, **settings).kb


def refusal(content, name="table.csv", **settings):
    with pytest.raises(KBError) as caught:
        reading(content, name, **settings)
    return caught.value


def answered(table, label, **settings):
    """Give the settings of the offered answer that begins with `label`."""
    question = refusal(table, **settings)
    assert isinstance(question, Unclear)
    return next(way.settings for way in question.alternatives if way.label.startswith(label))


def kb_after(table, *labels):
    """Read a table after answering its questions in turn."""
    settings = {}
    for label in labels:
        settings = answered(table, label, **settings)
    return kb_of(table, **settings)


def evidence(kb):
    return {name: hypothesis.model_dump()["evidence"] for name, hypothesis in kb.hypotheses.items()}


def kinds(kb):
    return {key: question.kind for key, question in kb.questions.items()}


def workbook(merges=(), **sheets):
    """Write sheets, each given as rows of cells or as lines with commas. Merges apply to the first."""
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"default_date_format": "d-mmm", "strings_to_urls": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for area in merges if sheet.index == 0 else ():
                sheet.merge_range(area, "")
            if isinstance(rows, str):
                rows = [line.split(",") for line in dedent(rows).strip().splitlines()]
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return output.getvalue()
