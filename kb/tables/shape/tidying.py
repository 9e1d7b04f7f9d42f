"""Habits of tables made for the eye: section headings, ditto marks and lists parted by spaces."""

import re
from dataclasses import replace
from itertools import pairwise

from kb.language import _
from kb.problems import Problem, quote
from kb.tables.cells import words
from kb.tables.shape.table import Column, Table, renumbered

_SYMBOL = re.compile(r"[A-Z][a-z]?|[A-Za-z]{1,3}\d+|[^\W\d_]+(_[^\W\d_]+)+")
_DITTO = re.compile(r"""(?i)[-–— ]*(〃|["”“″»]|''|//)[-–— ]*|ditto|do\.|(same )?as above|то же|тоже|同上""")


def spelt_out(table: Table) -> Table:
    return replace(table, columns=[_parted(_without_dittos(column)) for column in table.columns])


def _parted(column: Column) -> Column:
    """Put semicolons between symbols that can't make a phrase, as in `Na Pb C` or `G01 G07 G12`."""
    lists = [cell.split() for cell in column.sample] if column.is_text and column.hint != "error" else []
    symbols = [symbol for own in lists for symbol in own]
    are_lists = len({len(own) for own in lists}) > 2 and len(symbols) > 1.5 * len(set(symbols))
    if not (are_lists and 20 * sum(not _SYMBOL.fullmatch(symbol) for symbol in symbols) < len(symbols)):
        return column
    return replace(column, cells=["; ".join(cell.split()) for cell in column.cells])


def _without_dittos(column: Column) -> Column:
    if not (dittos := {cell for cell in column.counts if not cell[-1].isdigit() and _DITTO.fullmatch(cell[:20])}):
        return column
    above = replace(column, cells=["" if cell in dittos else cell for cell in column.cells]).carried
    return replace(column, cells=[cell and text for cell, text in zip(column.cells, above, strict=True)])


def without_headings(table: Table) -> Table:
    """Drop the rows that only head those below: in capitals, with a colon, or dividing the table from its top."""
    side, *rest = table.columns
    is_bare = [not any(row) for row in zip(*(column.cells for column in rest), strict=True)]
    lone = {
        row: text
        for row, (text, below) in enumerate(pairwise(side.cells))
        if is_bare[row] and not is_bare[row + 1] and below and side.counts[text] == 1
    }
    if len(lone) < 2 or 0 not in lone:
        shouts = 2 * sum(map(str.isupper, side.counts)) > len(side.counts)
        lone = {r: t for r, t in lone.items() if t.endswith((":", "：")) or (t.isupper() and len(t) > 4 and not shouts)}
    if not lone:
        return table
    rows = [row for row in range(table.height) if row not in lone]
    if 0 in lone and side.hint == "cause" and not table.having("fault", "sign", "error"):  # they are the problems
        headed = replace(side, cells=[lone.get(row, "") for row in range(table.height)])
        problems = replace(headed, header=words.spoken(words.HEADERS, "sign").capitalize(), cells=headed.carried)
        return replace(table, columns=renumbered([column.only(rows) for column in (problems, *table.columns)]))
    message = _("I took {text} for a heading, and left its row out. If it isn't one, fill in a cell beside it.")
    warnings = [Problem(side.place(row), message.format(text=quote(text))) for row, text in lone.items()]
    return Table([column.only(rows) for column in table.columns], (*table.warnings, *warnings[:50]))
