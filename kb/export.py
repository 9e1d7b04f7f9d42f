"""A KB as the sheets of a workbook: its links or its cases, then questions, hypotheses, settings and tests."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from kb import translations
from kb.evidence import Range
from kb.knowledge import Check
from kb.language import _
from kb.problems import KBError, Problem
from kb.schema import HypothesisEntry, KBFile, QuestionEntry
from kb.tables.building.sheets import SECTIONS, fields, spell, worded_fields
from kb.tables.measuring import USER
from kb.tables.plan import YES_NO
from kb.text import exact_number, fold
from kb.xlsx import Cell, Page

_EVERYDAY = ("title", "description", "disclaimer", "contact", "stop", "scale", "answer_error")  # listed even if unset


def pages(kb: KBFile, language: str = "", users: Sequence[int | None] = ()) -> list[Page]:
    """Lay out a KB, with columns for each of its languages, and for one more if it is given.

    `users` tells which cases one user confirmed. Its column is no part of the KB, and a reader leaves it out.
    """
    if kb.rules:
        raise KBError(Problem("", _("A workbook can't hold written rules. Choose YAML or JSON.")))
    languages = list(dict.fromkeys(filter(None, (*translations.languages(kb), language))))
    settings = _settings(kb, languages)
    hypotheses = _entries("hypotheses", "hypothesis", kb.hypotheses, _columns(HypothesisEntry, languages))
    questions = _entries("questions", "id", kb.questions, _question_columns(kb, languages))
    if kb.cases:
        outcome = kb.estimate.name if kb.estimate else "outcome"
        while fold(outcome) in set(map(fold, kb.questions)):
            outcome += "*"
        main = Page("cases", [*kb.questions, outcome], ([*map(_number_or_text, case)] for case in kb.cases))
        settings |= {"layout": "cases", "outcome": outcome, "transpose": "no"}
        if users and USER not in map(fold, main.header):
            main = _with_column(main, USER, users)
            settings[f"columns.{USER}.role"] = "ignore"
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
        *([Page("tests", list(fields(Check)), [_row(test, fields(Check)) for test in kb.tests])] if kb.tests else []),
    ]


def _settings(kb: KBFile, languages: Sequence[str]) -> dict[str, Cell]:
    """List what is set, with a row for each of its translations."""
    columns = _columns(KBFile, languages)
    cells = dict(zip(columns, _row(kb, columns), strict=True))

    def is_listed(name: str) -> bool:
        field, language = translations.untagged(name)
        return cells[name] is not None or (bool(cells[field]) if language else name.partition(".")[0] in _EVERYDAY)

    return {name: cells[name] for name in filter(is_listed, cells)}


def _with_column(page: Page, header: str, column: Iterable[Cell]) -> Page:
    rows = [[*row, cell] for row, cell in zip(page.rows, column, strict=True)]
    return replace(page, header=[*page.header, header], rows=rows)


def _keeping(page: Page, used: Container[Cell]) -> Page:
    """Mark the rows that the main table doesn't mention, which a reader would take for leftovers."""
    marks = ["" if row[0] in used else "yes" for row in page.rows]
    return _with_column(page, "keep", marks) if any(marks) else page


def _links(kb: KBFile) -> Iterator[list[Cell]]:
    for name, hypothesis in kb.hypotheses.items():
        for key, link in hypothesis.evidence.items():
            if isinstance(link, Range):
                yield [name, key, str(link), None, None]
                continue
            for answer, chance in link.items() if isinstance(link, dict) else [("", link)]:
                yield [name, key, answer, chance[0], chance[1] if len(chance) > 1 else None]


def _entries(sheet: str, header: str, entries: Mapping[str, BaseModel], columns: Mapping[str, str]) -> Page:
    forms = dict.fromkeys(
        ("labels", "red_flags", "facts"), _("A line for each: its name as in this row, a colon, and its translation.")
    )
    forms["choices"] = _("List one translation for each of the choices, in their order.") + " (a; b; c)"
    names = enumerate(map(translations.untagged, columns), 1)
    tips = {n: forms[field] for n, (field, language) in names if language and field in forms}
    return Page(sheet, [header, *columns], [[key, *_row(entry, columns)] for key, entry in entries.items()], tips=tips)


def _question_columns(kb: KBFile, languages: Sequence[str]) -> dict[str, str]:
    """Translate choices by a list beside them. A language that has only some of a question's needs `labels`."""
    partial = {
        code
        for question in kb.questions.values()
        for code, told in question.translations.items()
        if told.labels and not all(map(told.labels.get, question.choices))
    }
    listed = [code for code in languages if code not in partial]
    columns = {}
    for name, shape in _columns(QuestionEntry, languages).items():
        field, language = translations.untagged(name)
        if field != "labels" or language not in listed:
            columns[name] = shape
        if name == "choices":
            columns |= {translations.tagged(name, code): shape for code in listed}
    return columns


def _columns(model: type[BaseModel], languages: Sequence[str]) -> dict[str, str]:
    """Give the shape of each field, followed by its translations."""
    columns = {}
    for name, shape in fields(model).items():
        columns[name] = shape
        if name in worded_fields(model):
            columns |= {translations.tagged(name, language): shape for language in languages}
    return columns


def _row(entry: BaseModel, columns: Mapping[str, str]) -> list[Cell]:
    data = entry.model_dump(exclude_unset=True, exclude={*SECTIONS, "evidence"}, mode="json")
    translations.spread(data)
    row = []
    for name, shape in columns.items():
        field, language = translations.untagged(name)
        if field == "choices" and language and (labels := data.get(translations.tagged("labels", language))):
            data[name] = [labels[choice] for choice in data["choices"]]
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
