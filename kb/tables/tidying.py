"""Habits of tables made for the eye: section headings, ditto marks, and several results in one cell."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from kb.language import _
from kb.problems import Problem, quote
from kb.tables import cells, links, words
from kb.tables.table import HEADER, Column, Table

_DITTO = re.compile(r"""(?i)[-–— ]*(〃|["”“″»]|''|//)[-–— ]*|ditto|do\.|(same )?as above|то же|тоже|同上""")


def without_dittos(table: Table) -> Table:
    columns = []
    for column in table.columns:
        if dittos := {cell for cell in column.counts if len(cell) < 15 and _DITTO.fullmatch(cell)}:
            texts, above = [], ""
            for cell in column.cells:
                texts.append(above if cell in dittos else cell)
                above = texts[-1] or above
            column = replace(column, cells=texts)
        columns.append(column)
    return replace(table, columns=columns)


def without_headings(table: Table) -> Table:
    """Drop the rows that only head those below: in capitals, with a colon, or dividing the table from its top."""
    side, *rest = table.columns
    is_bare = [not any(row) for row in zip(*(column.cells for column in rest), strict=True)]
    lone = [
        row
        for row, (text, below) in enumerate(pairwise(side.cells))
        if is_bare[row] and not is_bare[row + 1] and below and side.counts[text] == 1
    ]
    if len(lone) < 2 or lone[0] > 0:
        shouts = 2 * sum(map(str.isupper, side.counts)) > len(side.counts)
        texts = {row: side.cells[row] for row in lone}
        lone = [
            row for row, t in texts.items() if t.endswith((":", "：")) or (t.isupper() and len(t) > 4 and not shouts)
        ]
    if not lone:
        return table
    message = _("I took {text} for a heading, and left its row out. If it isn't one, fill in a cell beside it.")
    warnings = [Problem(side.place(row), message.format(text=quote(side.cells[row]))) for row in lone[:50]]
    rows = sorted(set(range(len(side.cells))).difference(lone))
    return Table([_picked(column, rows) for column in table.columns], (*table.warnings, *warnings))


def one_name_a_row(table: Table, outcome: Column) -> tuple[Table, Column]:
    """Give a row to each result, where a row per symptom lists all its causes in one cell."""
    asked = links.question_column(table, outcome)
    if not asked or not asked.role or len(asked.counts) < len(asked.cells) or table.having("present", "ls", "prior"):
        return table, outcome
    names = [cells.items(cell) or [cell] for cell in outcome.cells]
    if not _are_lists(outcome, names):
        return table, outcome
    rows = [row for row, several in enumerate(names) for _name in several]
    columns = {column: _picked(column, rows) for column in table.columns}
    columns[outcome] = replace(columns[outcome], cells=[name for several in names for name in several])
    warnings = list(table.warnings)
    for column in table.having("advice"):
        if shared := [row for row, several in enumerate(names) if len(several) > 1 and column.cells[row]]:
            message = _("This row has several results, and each got all of this advice. To part it, give each a row.")
            warnings += [Problem(column.place(row), message) for row in shared[:20]]
    return Table(list(columns.values()), tuple(warnings)), columns[outcome]


def _are_lists(outcome: Column, names: list[list[str]]) -> bool:
    """Tell lists from names with a comma in them, such as “Hose, split”."""
    several = [listed for listed in names if len(listed) > 1]
    seen = Counter(name for listed in {tuple(map(words.plain, listed)) for listed in names} for name in listed)
    is_plural = words.plain(outcome.header).endswith(("es", "ts", "ns", "ms", "ы", "и"))
    is_marked = any(";" in cell or cells.BULLET.match(cell) for cell in outcome.counts)
    recur = any(all(seen[words.plain(name)] > 1 for name in listed) for listed in several)
    return bool(several) and (recur or is_marked or (is_plural and 2 * len(several) >= len(names)))


def _picked(column: Column, rows: Sequence[int]) -> Column:
    numbers = [column.numbers[row] for row in (*rows, HEADER)]
    return replace(column, cells=[column.cells[row] for row in rows], numbers=numbers)
