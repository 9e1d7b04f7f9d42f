"""A KB as the sheets of a workbook: its links or its cases, then questions, hypotheses, settings and tests."""

from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from kb.evidence import Range
from kb.knowledge import Check
from kb.language import _
from kb.problems import KBError, Problem
from kb.schema import HypothesisEntry, KBFile, QuestionEntry
from kb.tables.building.sheets import SECTIONS, fields, spell
from kb.tables.plan import YES_NO
from kb.text import exact_number, fold
from kb.xlsx import Cell, Page

_EVERYDAY = ("title", "description", "disclaimer", "contact", "stop", "scale", "answer_error")  # listed even if unset


def pages(kb: KBFile) -> list[Page]:
    if getattr(kb, "rules", ()):
        raise KBError(Problem("", _("A workbook can't hold written rules. Choose YAML or JSON.")))
    if kb.cases and any(hypothesis.evidence for hypothesis in kb.hypotheses.values()):
        raise KBError(Problem("", _("A workbook holds evidence or cases, not both. Choose YAML or JSON.")))
    settings = {
        name: value
        for name, value in zip(fields(KBFile), _row(kb), strict=True)
        if value is not None or name.partition(".")[0] in _EVERYDAY
    }
    hypotheses = _entries("hypotheses", "hypothesis", HypothesisEntry, kb.hypotheses)
    questions = _entries("questions", "id", QuestionEntry, kb.questions)
    if kb.cases:
        outcome = kb.estimate.name if kb.estimate else "outcome"
        while fold(outcome) in set(map(fold, kb.questions)):
            outcome += "*"
        main = Page("cases", [*kb.questions, outcome], ([*map(_number_or_text, case)] for case in kb.cases))
        settings |= {"layout": "cases", "outcome": outcome, "transpose": "no"}
        kinds = (YES_NO if question.kind == "yes_no" else "" for question in kb.questions.values())
        questions = _with_column(questions, "kind", kinds)
        hypotheses = _keeping(hypotheses, set(kb.hypotheses) if kb.estimate else {case[-1] for case in kb.cases})
    else:
        links = list(_links(kb))
        main = Page("links", ["hypothesis", "question", "answer", "P(E|H)", "P(E|not H)"], links)
        hypotheses = _keeping(hypotheses, {link[0] for link in links})
        questions = _keeping(questions, {link[1] for link in links})
        if all(link[4] is None for link in links):  # a reader would take this for the exclusive model
            settings["model"] = kb.implied_model
    return [
        main,
        questions,
        hypotheses,
        Page("settings", ["setting", "value"], settings.items()),
        *([Page("tests", list(fields(Check)), map(_row, kb.tests))] if kb.tests else []),
    ]


def _with_column(page: Page, header: str, column: Iterable[Cell]) -> Page:
    return Page(page.name, [*page.header, header], [[*row, cell] for row, cell in zip(page.rows, column, strict=True)])


def _keeping(page: Page, used: Container[Cell]) -> Page:
    """Mark the rows that the main table doesn't mention, which a reader would take for leftovers."""
    marks = ["" if row[0] in used else "yes" for row in page.rows]
    return _with_column(page, "keep", marks) if any(marks) else page


def _links(kb: KBFile) -> Iterator[list[Cell]]:
    for name, hypothesis in kb.hypotheses.items():
        for key, link in hypothesis.evidence.items():
            if isinstance(link, Range):
                yield [name, key, "..".join(map(exact_number, link.between)), None, None]
                continue
            for answer, chance in link.items() if isinstance(link, dict) else [("", link)]:
                yield [name, key, answer, *(*chance, None)[:2]]


def _entries(sheet: str, header: str, model: type[BaseModel], entries: Mapping[str, BaseModel]) -> Page:
    return Page(sheet, [header, *fields(model)], [[key, *_row(entry)] for key, entry in entries.items()])


def _row(entry: BaseModel) -> list[Cell]:
    data = entry.model_dump(exclude_unset=True, exclude={*SECTIONS, "evidence"}, mode="json")
    row = []
    for name, shape in fields(type(entry)).items():
        value: Any = data
        for part in name.split("."):
            value = (value or {}).get(part)
        row.append(_cell(value, shape))
    return row


def _cell(value: Any, shape: str) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or isinstance(value, str | int | float):
        return value
    return spell(value, shape)


def _number_or_text(cell: str) -> Cell:
    with suppress(ValueError):
        if cell[-1:].isdigit() and exact_number(float(cell)) == cell:
            return float(cell)
    return cell
