"""Lines of delimited text that lack a separator, so that their cells stand under the wrong headers."""

import re
from collections import Counter
from functools import cache

from kb.tables.files.grid import Grid
from kb.tables.shape.table import HEADER, Table

ROWS = 1000  # are enough to see which words a column uses


def shifted(grid: Grid, table: Table) -> list[int]:
    """List the numbers of the short lines whose last cell is worded like the last column, and not like its own.

    A line may also be short because a program drops empty cells from its end. Its cells then suit their columns.
    """
    numbers, width = table.columns[0].numbers[:HEADER], table.columns[-1].position + 1
    short = [number for number in numbers if len(grid.rows[number]) < width] if grid.separator else []
    if not short or 3 * len(short) > len(numbers):
        return []
    full = [grid.rows[number] for number in numbers[:ROWS] if len(grid.rows[number]) >= width]

    @cache
    def usage(position: int) -> Counter[str]:
        return Counter(word for row in full for word in _words(row[position]))

    def is_shifted(row: list[str]) -> bool:
        own, last = (sum(usage(at)[word] for word in _words(row[-1])) for at in (len(row) - 1, width - 1))
        return last > 1 + 10 * own and len(row) > 1

    return [number for number in short if is_shifted(grid.rows[number])]


def _words(cell: str) -> set[str]:
    return set(re.findall(r"[^\W\d]{3,}", cell.lower()))
