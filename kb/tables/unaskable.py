"""Columns that could never be asked: row ids, people's names and contacts, free text, dates and constants."""

import re
from itertools import islice

from kb import limits
from kb.language import _
from kb.problems import quote
from kb.tables import cells, people
from kb.tables.draft import Draft
from kb.tables.table import Column
from kb.text import fold

SAMPLE = 200  # distinct cells are enough to tell what a column holds
MANY = 20  # more distinct texts than this, each nearly always new, are labels and not choices


def sift(draft: Draft, columns: list[Column], is_key: bool) -> list[Column]:
    """Keep the columns that can be asked, or that the questions sheet lists, and note the others."""
    kept = []
    for column in columns:
        if draft.questions.find(column.header) in draft.questions.declared or draft.is_numeric(column):
            kept.append(column)
        elif why := reason(column, is_key):
            draft.leave_out(column, why)
        elif column.role != "question" and people.has_names(column):
            draft.leave_out(column, _("names"))
            message = _(
                "{column} seems to hold people's names, so I left it out. If not, write its cells in lower case."
            )
            draft.warn(column.place(), message.format(column=quote(column.title)))
        else:
            kept.append(column)
    return kept


def reason(column: Column, is_key: bool) -> str:
    known = [cell for cell in islice(column.counts, SAMPLE) if not cells.is_unknown(cell)]
    if not known:
        return _("empty")
    if is_row_id(column):
        is_named = column.role == "person" and not all(map(str.isdigit, known))
        return _("names") if is_named else _("row numbers")
    if not column.header:
        return _("no header")
    are_days = column.role == "date" and all(re.match(r"\d{5}", cell) for cell in known)  # a date shown as a number
    if are_days or sum(map(cells.is_date, known)) > 0.7 * len(known):
        return _("dates")
    if people.has_contacts(column):
        return _("contact details")
    figures = sum(bool(cells.span(cell) or cells.chance(cell)) for cell in known)
    is_text = 2 * figures <= len(known) and cells.truths(known) is None
    if is_text and (why := _text_reason(column, known, is_key)):
        return why
    is_constant = len(set(map(fold, known))) == 1 and "" not in column.cells
    return _("always the same") if is_constant and not is_key else ""


def _text_reason(column: Column, known: list[str], is_key: bool) -> str:
    distinct, filled = len(column.counts), column.counts.total()
    is_varied = distinct > 0.5 * filled
    is_wordy = sum(map(len, known)) > 40 * len(known) and not (is_key and any(";" in cell for cell in known))
    if (column.role == "notes" or is_wordy) and is_varied:
        return _("free text")
    if column.role == "person" or (column.role in ("name", "id") and is_varied):
        return _("names")
    if is_key:
        distinct = len({fold(state) for cell in column.counts for state in cells.states(cell)})
    is_label = (distinct > 0.5 * filled and distinct > MANY) or (not is_key and distinct == filled > MANY / 3)
    return _("too many different texts") if is_label or distinct > limits.CHOICES else ""


def is_row_id(column: Column) -> bool:
    """Recognise row ids by their header, or by being a run of whole numbers with no gap or repeat."""
    is_distinct = len(column.counts) > 0.5 * len(column.cells)
    if column.role in ("id", "person") and is_distinct and cells.truths(islice(column.counts, SAMPLE)) is None:
        return True
    if len(column.counts) < len(column.cells) or len(column.cells) < (5 if column.header else 2):
        return False
    if not all(cell.isdecimal() and len(cell) < 19 for cell in column.counts):
        return False
    # A run such as 20, 21, 22… may well be a measure. Ids start from 0 or 1, or from some large number.
    numbers = list(map(int, column.cells))
    is_run = max(numbers) - min(numbers) + 1 == len(numbers)
    return is_run and (
        not 1 < min(numbers) < 100 if len(numbers) >= MANY else numbers[0] <= 1 and numbers == sorted(numbers)
    )


def is_serial(column: Column) -> bool:
    """Recognise labels that differ only in a number, such as C-1001 and C-1002."""
    return len({re.sub(r"\d+", "0", cell) for cell in islice(column.counts, 50)}) == 1 and not column.role
