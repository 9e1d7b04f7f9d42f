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
    is_manual = table.having("fault", "error", "sign", "id") and not table.having("hypothesis", "class")
    if not (causes and is_manual) or any(column.holds == "marks" for column in table.columns):
        return table
    dealt = {stem: group for stem, group in series.items() if stem and len(group) == len(causes)}
    given = []
    for row in range(table.height):
        said = {n for group in dealt.values() for n, c in enumerate(group) if not values.is_blank(c.cells[row])}
        given += [(row, number) for number in sorted(said) or [0]]
    rows, columns = [row for row, _number in given], []
    for stem, group in series.items():
        columns += [_dealt(group, given)] if stem in dealt else [c.only(rows) for c in group]
    return replace(table, columns=sorted(columns, key=lambda column: column.position))


def _dealt(group: Sequence[Column], given: Sequence[tuple[int, int]]) -> Column:
    return replace(
        group[0].only([row for row, _number in given]),
        header=headings.unnumbered(group[0].header),
        cells=[group[number].cells[row] for row, number in given],
        positions=[*(group[number].position_of(row) for row, number in given), group[0].position],
    )
