"""Spreadsheets, as experts keep them.

    bytes -(files)-> grids -(shape)-> a table -(planning)-> a plan -(building)-> a KB

Each of the `layouts` proposes readings of a table, with a score, and builds from a plan. Start at `reading`.
"""

from kb.tables.measuring import KnownCases, cases_for

__all__ = ["KnownCases", "cases_for"]
