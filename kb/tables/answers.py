"""A table of cases for a KB that already exists, to measure that KB on.

A learnt KB knows only what its own cases held. So a choice that is new to it is unknown, an outcome that is new to it
stays (and will count as a miss), and the columns that learning left out are left out again.
"""

from kb.building import MOST_PROBLEMS
from kb.consistency import no_hypothesis, no_question
from kb.language import _
from kb.problems import KBError, Problem, quote
from kb.questions import Question
from kb.schema import KnowledgeBase
from kb.tables import cells, sheets, table, unaskable, words, workbooks
from kb.tables.grid import delimited
from kb.tables.table import Column
from kb.text import check_size, decode, exact_number, to_number


def cases_for(kb: KnowledgeBase, data: bytes, name: str) -> list[tuple[str, ...]]:
    """Read a column per question id, and the true outcome last, as rows in the form of `KnowledgeBase.cases`."""
    check_size(len(data))
    grids = workbooks.read(data)[1] if workbooks.recognises(data) else [delimited(decode(data))]
    grids = [grid for grid in grids if grid.rows and sheets.kind(grid) in ("", "table")]
    columns = table.find(grids[0]).columns if grids else []
    if len(columns) < 2 or not columns[0].cells:
        message = _("{file} needs a column for each question, the true outcome last, and a row for each case.")
        raise KBError(Problem("", message.format(file=quote(name))))
    *asked, outcome = columns
    problems: list[Problem] = []
    answers: dict[str, list[str]] = {}
    extra = []
    keys = {words.plain(text): key for key, question in kb.questions.items() for text in (question.text, key)}
    for column in asked:
        key = column.header if column.header in kb.questions else keys.get(words.plain(column.header))
        if key in answers:
            problems.append(Problem(column.place(), _("The header {name} is repeated.").format(name=quote(key))))
        elif key:
            answers[key] = _answers(kb.questions[key], column, bool(kb.cases), problems)
        else:
            extra.append(column)
    for column in reversed(extra):
        if not _is_left_out(kb, column, is_spare=len(answers) == len(kb.questions)):
            problems.insert(0, Problem(column.place(), no_question(kb, column.title)))
    outcomes = _outcomes(kb, outcome, problems)
    if not answers and not problems:
        problems.append(Problem(columns[0].place(), no_question(kb, columns[0].title)))
    if problems:
        raise KBError(*problems[:MOST_PROBLEMS])
    blank = [""] * len(outcomes)
    return list(zip(*(answers.get(key, blank) for key in kb.questions), outcomes, strict=True))


def _is_left_out(kb: KnowledgeBase, column: Column, is_spare: bool) -> bool:
    """Tell a column that was never a question from one whose header is misspelt."""
    is_unaskable = bool(unaskable.reason(column, is_key=False))
    return (
        (is_spare or is_unaskable) if kb.cases else (is_unaskable and column.role in ("id", "person", "date", "notes"))
    )


def _answers(question: Question, column: Column, is_learnt: bool, problems: list[Problem]) -> list[str]:
    texts = {}
    if question.kind == "yes_no":
        texts = {cell: "yes" if truth else "no" for cell, truth in (cells.truths(column.counts) or {}).items()}
        texts |= {"": "no"} if column.counts and all(map(cells.is_tick, column.counts)) else {}
        if words.plain(question.name).endswith(f": {words.plain(cells.lone_value(column.counts))}"):
            texts = cells.as_ticks(column.counts)
    elif question.kind == "number":
        texts = {
            cell: exact_number(number)
            for cell, number in cells.measures(column.counts, question.unit, column.decimal)[0].items()
        }
    numbered = {to_number(choice): choice for choice in question.choices if to_number(choice) is not None}
    for cell in column.counts:
        text = texts.get(cell, cell)
        if text not in question.choices:
            text = "" if cells.is_blank(text) else numbered.get(to_number(text), text)
        try:
            value = question.read(text)
            texts[cell] = value if isinstance(value, str) else "" if value is None else text
        except ValueError as error:
            texts[cell] = ""
            if not (is_learnt and question.choices):
                problems.append(column.problem(cell, str(error)))
    return [texts.get(cell, "") for cell in column.cells]


def _outcomes(kb: KnowledgeBase, column: Column, problems: list[Problem]) -> list[str]:
    names = {words.plain(name): name for name in kb.hypotheses}
    is_familiar = bool(kb.cases) and any(words.plain(cell) in names for cell in column.counts)
    texts = {}
    for cell in dict.fromkeys(column.cells):
        if kb.estimate and (number := to_number(cell)) is not None:
            texts[cell] = exact_number(number)
        elif kb.estimate:
            problems.append(column.problem(cell, _("{value} is not a number.").format(value=quote(cell))))
        elif found := cell if cell in kb.hypotheses else names.get(words.plain(words.without_codes(cell))):
            texts[cell] = found
        elif cell and is_familiar:
            texts[cell] = cell
        elif len(problems) < MOST_PROBLEMS:
            problems.append(column.problem(cell, no_hypothesis(kb, cell)))
    return [texts.get(cell, "") for cell in column.cells]
