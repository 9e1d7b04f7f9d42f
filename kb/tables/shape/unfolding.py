"""A manual that gives a problem's causes side by side, as a row for each cause.

Code,Cause 1,Fix 1,Cause 2,Fix 2
E1,Blocked filter,Clean it,Kinked hose,Straighten it
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kb.tables.cells import headings, values, words
from kb.tables.shape.table import Column, Table


def by_cause(table: Table) -> Table:
    """Any other series of columns that is as long as that of the causes goes with it."""
    series = defaultdict(list)
    for column in table.columns:
        series[words.plain(headings.unnumbered(column.header))].append(column)
    causes = next((group for stem, group in series.items() if group[1:] and headings.hint(stem) == "cause"), [])
    has_problems = any(c.is_unique and c.hint in ("fault", "error", "sign", "id") for c in table.columns)
    if not (causes and has_problems) or any(column.holds == "marks" for column in table.columns):
        return table
    given = [
        (row, number)
        for row in range(table.height)
        for number, column in enumerate(causes)
        if not number or not values.is_blank(column.cells[row])
    ]
    rows, columns = [row for row, _number in given], []
    for stem, group in series.items():
        columns += [_dealt(group, given)] if stem and len(group) == len(causes) else [c.only(rows) for c in group]
    return replace(table, columns=sorted(columns, key=lambda column: column.position))


def _dealt(group: Sequence[Column], given: Sequence[tuple[int, int]]) -> Column:
    return replace(
        group[0].only([row for row, _number in given]),
        header=headings.unnumbered(group[0].header),
        cells=[group[number].cells[row] for row, number in given],
        positions=[*(group[number].position_of(row) for row, number in given), group[0].position],
    )
