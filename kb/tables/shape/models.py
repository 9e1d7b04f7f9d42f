"""A column for each model of a machine: what a code means on it, or which code it shows for a fault.

Code,W1,W2                           Fault,W1,W2,Fix
E1,Door is open,No water             Door is open,E1,F16,Close it
"""

import re
from collections import Counter
from dataclasses import replace

from kb.tables.cells import headings, values, words
from kb.tables.shape import stacking
from kb.tables.shape.table import Column, Table, renumbered

_FAULTS = ("fault", "cause", "notes")  # the hints of a first column that says what the models' codes mean
_SHORT = re.compile(r"(?=.*[A-Z])\w{2,3}")


def upright(table: Table) -> Table:
    """Turn a table that has its models down the side, and their codes along the top."""
    side, *rest = table.columns
    is_turned = side.is_context and side.is_unique and all(values.is_code(column.header) for column in rest)
    return table.turned(replace(side, header=""), rest) if is_turned else table


def columns(table: Table) -> list[Column]:
    return [column for column in table.columns[1:] if not column.mention and column.sample]


def are_possible(table: Table) -> bool:
    side, models = table.columns[0], columns(table)
    has_sides = _is_coded(side) or side.hint in _FAULTS
    return has_sides and len(models) > 1 and all(column.is_unique for column in models)


def are_likely(table: Table) -> bool:
    """Recognise columns of codes beside faults, or columns of messages beside codes that have many in common."""
    side, models = table.columns[0], columns(table)
    if len(models) < 2:
        return False
    if not _is_coded(side):
        return side.hint in _FAULTS and all(map(_has_codes, models))
    spread = Counter(cell for column in models for cell in column.sample)
    are_shared = 4 * sum(count > 1 for count in spread.values()) > len(spread)
    return are_shared and 2 * sum(column.has_phrases for column in models) >= len(models)


def _is_coded(side: Column) -> bool:
    return side.is_codes or "error" in (side.hint, headings.hint(side.cells[0]))


def _has_codes(column: Column) -> bool:
    """Recognise the likes of E17 and dC. Bare numbers may be measurements, unless the header has a model's number."""
    if column.holds == "numbers" and all(map(str.isdecimal, column.sample)):
        return column.is_unique and not column.unit and any(map(str.isdigit, column.header))
    are_short = column.is_text and all(_SHORT.fullmatch(cell) for cell in column.sample)
    return (column.is_codes and not column.is_repeating) or (are_short and column.is_unique)


def stacked(table: Table) -> Table:
    """Make a table of codes, causes and what the models share from each model's column, and stack those."""
    side, models, tables = table.columns[0], columns(table), []
    for model in models:
        rows = [row for row, _cell in model.filled() if headings.hint(side.cells[row]) != "error"]
        code, cause = (side, model) if _is_coded(side) else (model, side)
        own = [_headed(code, "error", code is side), _headed(cause, "cause", False), *table.besides(side, *models)]
        tables.append((model.title, Table(renumbered(column.only(rows) for column in own))))
    return replace(stacking.stacked(tables, is_asked=True), warnings=table.warnings) if tables else table


def _headed(column: Column, hint: str, keeps_header: bool) -> Column:
    usual = words.spoken(words.HEADERS, hint).capitalize()
    return replace(column, header=column.header if keeps_header and column.header else usual, told=hint)
