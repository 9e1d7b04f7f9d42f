"""Spreadsheets, as experts keep them.

    bytes -> grids (grid, workbooks) -> a table (table) -> its outcome and layout (guessing)
          -> a draft, filled by one layout (links, matrix, lists, cases) and the extra sheets -> a KB (reading)

`export` and `xlsx` go the other way.
"""

from kb.tables.answers import KnownCases, cases_for

__all__ = ["KnownCases", "cases_for"]
