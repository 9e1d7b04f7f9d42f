"""A log with a row for each case and sign, as a database exports it, made into a row for each case.

Ticket,Symptom,Fault          Patient,Question,Answer,Diagnosis
17,Hums,Pump                  P1,Fever,yes,Flu
17,Won't drain,Pump           P1,Onset,sudden,Flu
"""

from collections import defaultdict
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from kb.language import _
from kb.problems import KBError, Problem, quote
from kb.tables.cells import headings, values, words
from kb.tables.files.grid import check_answers
from kb.tables.shape.table import HEADER, Column, Table, renumbered

ROWS = 1000  # are enough to see how columns go together
WIDEST = 30  # columns


class Log(NamedTuple):
    key: Column  # names the case
    cases: list[str]  # each row's
    steady: list[Column]  # say the same in all of a case's rows
    sign: Column
    answer: Column | None
    units: Column | None


def log_by(key: Column, table: Table) -> Log | None:
    """Find the parts of a log whose cases this column names."""
    cases = _cases(key, table)
    keys = cases[:ROWS]
    steady = [c for c in table.besides(key) if _is_steady(c, keys) and c.hint not in ("sign", "answer")]
    varying = [c for c in table.besides(key, *steady) if not _is_aside(c)]
    signs = [column for column in varying if column.is_text and column.hint in ("sign", "error", "")]
    if not (signs and steady):
        return None
    sign = min(signs, key=lambda column: not column.hint)
    varying = [c for c in varying if c is sign or c.word not in words.UNITS]
    is_full = _pairs(keys, sign) > 0.8 * len(set(keys)) * sign.distinct  # or else a severity would lack its "none"
    answers = [c for c in varying if c is not sign and (is_full or c.hint in ("answer", "class") or c.holds == "marks")]
    units = next((column for column in table.columns if column.word in words.UNITS), None)
    return None if varying[2:] else Log(key, cases, steady, sign, next(iter(answers), None), units)


def _cases(key: Column, table: Table) -> list[str]:
    """Tell a person's visits apart, by their days and their outcomes. A ticket is one case however long it takes."""
    keys = list(map(words.plain, key.carried))
    is_ticket = key.hint == "id" and "person" not in map(headings.hint, key.word.split())
    days = [c for c in table.columns if c.holds == "dates" and _pairs(keys[:ROWS], c) < 0.9 * len(keys[:ROWS])]
    for column in ([] if is_ticket else days) + table.having(*words.RESULTS):
        keys = list(map("\n".join, zip(keys, _filled_in(column, keys), strict=True)))
    return keys


def _is_steady(column: Column, keys: list[str]) -> bool:
    """Allow for a slip, but not among marks: a rare no, or a gap among ticks, is the answer to its row's sign."""
    said = [key for key, cell in zip(keys, column.cells, strict=False) if cell]
    if column.holds == "marks":
        return _pairs(keys, column) == len(set(said)) and len(said) in (len(keys), len(set(said)))
    return _pairs(keys, column) <= 1.1 * len(set(said))


def _is_aside(column: Column) -> bool:
    is_remarks = column.is_text and column.is_unique and column.hint != "sign"
    return is_remarks or column.hint in ("id", "notes") or column.holds == "dates"


def likely_log(table: Table) -> Log | None:
    """Recognise cases that each take several rows, and share their outcomes. Links give each result its own code."""
    if len(table.columns) > WIDEST:
        return None
    top = Table([column.only(range(min(ROWS, table.height))) for column in table.columns])
    for key in filter(_may_name_cases, top.columns[:5]):
        keys = key.carried
        if not 3 < len(set(keys)) < 0.75 * len(keys) or not (log := log_by(key, top)):
            continue
        keys = log.cases
        texts = [column for column in log.steady if column.is_text]
        is_only = (key.hint or key.is_codes) and len(texts) == 1
        results = [column for column in texts if is_only or column.hint in words.RESULTS]
        are_shared = results and all(1 < len(c.counts) <= 0.7 * len(set(keys)) for c in results)
        is_listing = _pairs(keys, log.sign) > max(1.3 * len(set(keys)), 0.9 * log.sign.counts.total())
        if are_shared and is_listing and not log.sign.is_unique:
            return log
    return None


def _may_name_cases(column: Column) -> bool:
    """Under an unknown header, a case's rows must stand together, as those of one age or one model don't."""
    is_serial = column.is_codes or column.has_names or all(map(str.isdecimal, column.sample))
    is_serial &= not (column.hint or column.is_context) and len(list(groupby(column.carried))) < 1.1 * column.distinct
    return column.cells[0] != "" and (column.hint in ("id", "person") or is_serial)


def _pairs(keys: list[str], column: Column) -> int:
    return len({(key, cell.casefold()) for key, cell in zip(keys, column.cells, strict=False) if cell})


def by_case(log: Log, table: Table) -> Table:
    """Give each case a row, and each sign a column."""
    cases = defaultdict(list)
    for row, case in enumerate(log.cases):
        cases[case].append(row)
    firsts, columns = [rows[0] for rows in cases.values()], []
    for column in table.columns:
        if column is log.sign:
            columns += _of_signs(log, list(cases.values()))
        elif column in log.steady:
            columns.append(replace(column, cells=_filled_in(column, log.cases)).only(firsts))
    dropped = table.besides(*log.steady, log.key, log.sign, log.answer, log.units)
    return replace(table, columns=renumbered(columns), dropped=tuple(dropped))


def _filled_in(column: Column, keys: list[str]) -> list[str]:
    """A case's outcome may be written only on its first row, or its last."""
    spelt = values.spellings(column.by_usage)
    latest = {key: cell for key, cell in zip(reversed(keys), reversed(column.cells), strict=True) if cell}
    cells = []
    for key, cell in zip(keys, column.cells, strict=True):
        latest[key] = cell or latest.get(key, "")
        cells.append(spelt.get(latest[key], ""))
    return cells


def _of_signs(log: Log, cases: list[list[int]]) -> list[Column]:
    source, said = log.answer or log.sign, defaultdict[str, dict[int, int]](dict)  # by sign and case: the row
    spelt = values.spellings(cell for cell in log.sign.by_usage if not values.is_blank(cell))
    for case, rows in enumerate(cases):
        for row in (row for row in rows if log.sign.cells[row] in spelt):
            sign = spelt[log.sign.cells[row]]
            if log.answer and words.plain(source.cells[said[sign].get(case, row)]) != words.plain(source.cells[row]):
                message = _("This case already has another answer to {question}. Keep one.")
                raise KBError(Problem(source.place(row), message.format(question=quote(sign))))
            said[sign][case] = row
    check_answers(len(cases), len(said))
    every, firsts = range(len(cases)), source.only([rows[0] for rows in cases])
    columns = (
        _answered(log.answer, log.units, list(map(found.get, every)))
        if log.answer
        else replace(firsts, cells=["yes" if case in found else "no" for case in every])
        for found in said.values()
    )
    return [replace(c, header=sign, told=headings.as_asked(sign)) for sign, c in zip(said, columns, strict=True)]


def _answered(answers: Column, units: Column | None, rows: list[int | None]) -> Column:
    """`rows` has each case's row for one question, if there is one. Units that differ stay beside their numbers."""
    column = answers.only([HEADER if row is None else row for row in rows])
    cells = ["" if row is None else answers.cells[row] for row in rows]
    own = [units.cells[row] if units and row is not None else "" for row in rows]
    if len(used := set(own) - {"", *values.DASHES}) > 1:
        return replace(column, cells=[cell and f"{cell} {unit}".strip() for cell, unit in zip(cells, own, strict=True)])
    return replace(column, cells=cells, stated_unit="".join(used))
