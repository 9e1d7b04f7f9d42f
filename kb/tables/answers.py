"""A table of cases for a KB that already exists, to measure that KB on.

A learnt KB knows only what its own cases held, and its table is read as tolerantly as they were. So a cell that is new
to it is unknown, an outcome that is new to it stays (and will count as a miss), and the columns and rows that learning
left out are left out again.
"""

from dataclasses import replace
from typing import NamedTuple

from kb.building import MOST_PROBLEMS
from kb.consistency import no_hypothesis, no_question
from kb.language import _
from kb.problems import KBError, Problem, quote
from kb.questions import Question
from kb.schema import KBFile
from kb.tables import cells, grades, guessing, lists, reading, table, tidying, unaskable, words, workbooks
from kb.tables.draft import Draft
from kb.tables.grid import delimited
from kb.tables.table import Column, Table
from kb.text import check_size, decode, exact_number


class KnownCases(NamedTuple):
    rows: list[tuple[str, ...]]  # in the form of `KBFile.cases`
    complaints: list[str]  # what each row's user types first, or nothing


def cases_for(kb: KBFile, data: bytes, name: str) -> KnownCases:
    """Read a column per question id, one of true outcomes, and perhaps one of complaints."""
    found = _table(kb, data, name)
    said = next(
        (c for c in found.columns if words.plain(c.header) == "complaint" and c.header not in kb.questions), None
    )
    found = Table(found.besides(said))
    ids = {words.plain(text): key for key, question in kb.questions.items() for text in (question.text, key)}
    keys = {c: c.header if c.header in kb.questions else ids.get(words.plain(c.header)) for c in found.columns}
    extra = [column for column in found.columns if not keys[column]]
    outcome = max(extra or found.columns[-1:], key=lambda column: _merit(kb, column))
    problems: list[Problem] = []
    answers: dict[str, list[str]] = {}
    for column in found.besides(outcome):
        if (key := keys[column]) in answers:
            problems.append(Problem(column.place(), _("The header {name} is repeated.").format(name=quote(key))))
        elif key:
            answers[key] = _answers(kb.questions[key], column, bool(kb.cases), problems)
    if kb.cases and len(answers) < len(kb.questions):
        answers = _signs(kb, Table(extra), outcome) | answers
    for column in reversed(extra):
        if column is not outcome and not _is_left_out(kb, column, is_spare=len(answers) == len(kb.questions)):
            problems.insert(0, Problem(column.place(), no_question(kb, column.title)))
    outcomes = _outcomes(kb, outcome, problems)
    if not answers and not said and not problems:
        problems.append(Problem(found.columns[0].place(), no_question(kb, found.columns[0].title)))
    if problems:
        raise KBError(*problems[:MOST_PROBLEMS])
    blank = [""] * len(outcomes)
    rows = zip(*(answers.get(key, blank) for key in kb.questions), outcomes, strict=True)
    complaints = [text for text, name in zip(said.cells if said else blank, outcomes, strict=True) if name]
    return KnownCases([row for row in rows if row[-1]], complaints)


def _table(kb: KBFile, data: bytes, name: str) -> Table:
    check_size(len(data))
    grids = workbooks.read(data)[1] if workbooks.recognises(data) else [delimited(decode(data))]
    found = table.find(reading.sort_sheets(grids)[0])
    if len(found.columns) < 2 or not found.columns[0].cells:
        message = _("{file} needs a column for each question, one for the true outcome, and a row for each case.")
        raise KBError(Problem("", message.format(file=quote(name))))
    return tidying.without_dittos(found).with_distinct_headers(keep=kb.questions) if kb.cases else found


def _merit(kb: KBFile, column: Column) -> tuple[int, ...]:
    """Rank a column that is no question by how much it looks like the outcome."""
    is_named = kb.estimate is not None and words.plain(kb.estimate.name) == words.plain(grades.estimated(column))
    is_fitting = 2 * sum(column.counts[cell] for cell in _known_outcomes(kb, column)) > column.counts.total()
    return is_named, is_fitting, column.role in guessing.FINDINGS, column.position


def _signs(kb: KBFile, spare: Table, outcome: Column) -> dict[str, list[str]]:
    """Answer the yes/no questions from lists of signs, if the table has such lists and they name some of them."""
    if not lists.recognises(spare, outcome):
        return {}
    draft = Draft()
    rows = lists.signs_of(draft, lists.sign_columns(spare, outcome), list(outcome.cells))
    signs = {key: draft.questions.find(key) for key, question in kb.questions.items() if question.kind == "yes_no"}
    if not any(signs.values()):
        return {}
    return {key: ["yes" if sign in row else "no" for row in rows] for key, sign in signs.items()}


def _is_left_out(kb: KBFile, column: Column, is_spare: bool) -> bool:
    """Tell a column that was never a question from one whose header is misspelt."""
    is_unaskable = bool(unaskable.reason(column, is_key=False))
    return (
        (is_spare or is_unaskable) if kb.cases else (is_unaskable and column.role in ("id", "person", "date", "notes"))
    )


def _answers(question: Question, column: Column, is_learnt: bool, problems: list[Problem]) -> list[str]:
    texts = {}
    if question.kind == "yes_no":
        is_binary = is_learnt and "0" in column.counts  # then a stray word mustn't turn 1 and 0 into certainties
        said = [cell for cell in column.counts if not is_binary or cells.truths([cell]) or cells.span(cell)]
        texts = {cell: "yes" if truth else "no" for cell, truth in (cells.truths(said) or {}).items()}
        texts |= {"": "no"} if column.counts and all(map(cells.is_tick, column.counts)) else {}
        if words.plain(question.name).endswith(f": {words.plain(cells.lone_value(column.counts))}"):
            texts = cells.as_ticks(column.counts)
    elif question.kind == "number":
        texts = _numbers(column, question.unit)
    spelt = cells.spellings([*question.choices, *column.counts]) if question.choices else {}
    choices = {spelt[choice]: choice for choice in question.choices}
    faults = []
    for cell in column.counts:
        text = texts.get(cell, cell)
        if text not in question.choices:
            text = "" if cells.is_blank(text) else choices.get(spelt.get(text, ""), text)
        try:
            value = question.read(text)
            texts[cell] = value if isinstance(value, str) else "" if value is None else text
        except ValueError as error:
            texts[cell] = ""
            faults.append((cell, str(error)))
    if not is_learnt or not (question.choices or any(texts.values())):  # a column with no answer at all is a mistake
        problems += [column.problem(cell, message) for cell, message in faults[:MOST_PROBLEMS]]
    return [texts.get(cell, "") for cell in column.cells]


def _numbers(column: Column, unit: str) -> dict[str, str]:
    return {cell: exact_number(number) for cell, number in replace(column, unit=unit).measures[0].items()}


def _known_outcomes(kb: KBFile, column: Column) -> dict[str, str]:
    if kb.estimate:
        return _numbers(column, kb.estimate.unit)
    names = {words.plain(name): name for name in kb.hypotheses}
    found = {c: c if c in kb.hypotheses else names.get(words.plain(words.without_codes(c))) for c in column.counts}
    return {cell: name for cell, name in found.items() if name}


def _outcomes(kb: KBFile, column: Column, problems: list[Problem]) -> list[str]:
    """Read each row's outcome. A learnt KB's row may have none."""
    texts = _known_outcomes(kb, column)
    strange = [cell for cell in dict.fromkeys(column.cells) if cell not in texts]
    if not texts or (kb.estimate and not kb.cases):
        for cell in strange[:MOST_PROBLEMS]:
            message = _("{value} is not a number.").format(value=quote(cell))
            problems.append(column.problem(cell, message if kb.estimate else no_hypothesis(kb, cell)))
    elif not kb.estimate:
        texts |= {cell: cell for cell in strange if not cells.is_blank(cell)}
    return [texts.get(cell, "") for cell in column.cells]
