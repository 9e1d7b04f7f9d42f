"""A sheet as rows of text, whatever file it came from, and delimited text as a sheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice

from kb import limits
from kb.language import _
from kb.problems import KBError, Problem, line

_END = "\0end"


@dataclass(frozen=True)
class Grid:
    name: str  # empty for delimited text
    rows: dict[int, list[str]]  # by row or line number, from 1; cells are stripped, and empty rows are absent
    hidden: bool = False
    separator: str = ""  # of delimited text
    has_percents: bool = False  # a cell shown as 90% may be held as 0.9
    warnings: tuple[Problem, ...] = ()
    unfiltered: "Grid | None" = None  # the same with its hidden rows, if it has any
    spans: Mapping[int, Sequence[range]] = field(default_factory=dict)  # by row: the columns of cells merged across

    def spread(self, number: int, columns: Container[int], is_wanted: Callable[[str], object] = bool) -> list[str]:
        """Give a row with each wanted text that is merged across some of these columns written out in them all."""
        row = list(self.rows[number]) if number in self.spans else self.rows[number]
        for first, *others in self.spans.get(number, ()):
            if first in columns and first < len(row) and is_wanted(row[first]):
                for at in (at for at in others if at in columns and at < len(row)):
                    row[at] = row[first]
        return row


def filled(row: list[str]) -> int:
    return len(row) - row.count("")


def first_filled(row: list[str]) -> int:
    return next((index for index, cell in enumerate(row) if cell), 0)


def letters(column: int) -> str:
    """Name a column, counted from 0, as spreadsheets do."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def column_number(name: bytes) -> int:
    """Count a column that is named by letters, from 1."""
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(name.upper()[::-1]))


def place(sheet: str, row: int, column: int) -> str:
    if sheet:
        return _("sheet {sheet}, cell {cell}").format(sheet=sheet, cell=f"{letters(column)}{row}")
    return _("line {number}, column {column}").format(number=row, column=letters(column))


def check_cells(count: int) -> None:
    if count > limits.CELLS:
        message = _(
            "The table is past the limit of {limit} cells, counted up to its last filled row and column. "
            "Delete any stray cells far from the table, or send fewer rows."
        )
        raise KBError(Problem("", message.format(limit=f"{limits.CELLS:,}")))


def check_answers(cases: int, signs: int) -> None:
    if cases * signs > limits.CELLS:
        message = _("{cases} cases of {signs} different signs make more than the limit of {limit} answers.")
        raise KBError(Problem("", message.format(cases=f"{cases:,}", signs=f"{signs:,}", limit=f"{limits.CELLS:,}")))


def _check_shape(height: int, width: int) -> None:
    check_cells(height * width)
    if height > limits.ROWS or width > limits.COLUMNS:
        message = _("The table is past the limit of {rows} rows or {columns} columns.")
        raise KBError(Problem("", message.format(rows=f"{limits.ROWS:,}", columns=f"{limits.COLUMNS:,}")))


def delimited(text: str) -> Grid:
    """Read text separated by commas, semicolons, tabs or bars."""
    declared = re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text, re.IGNORECASE)  # Excel's hint
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared and declared[1] not in ' "\r' else separator_of(text)
    # An unclosed quote swallows the rest of the file, and the last line shows whether that happened.
    reader = csv.reader(chain(io.StringIO(text, newline=None), [_END]), delimiter=separator, skipinitialspace=True)
    unclosed = _('A quotation mark (") opens here and never closes. Close it or remove it.')
    rows: dict[int, list[str]] = {}
    number, width, stripped = 1, 0, cache(str.strip)  # cells that are alike then share one string
    try:
        for row in reader:
            if row == [_END]:
                return Grid("", rows, separator=separator)
            if any(cells := list(map(stripped, row))):
                rows[number] = cells
                width = max(width, len(cells))
                _check_shape(len(rows), width)
            if row and row[-1].endswith(_END):
                break
            number = reader.line_num + 1
    except csv.Error:
        unclosed = _('This cell is too long. Look for a quotation mark (") that never closes.')
    raise KBError(Problem(line(number), unclosed))


def separator_of(text: str) -> str:
    """Pick the separator that splits the most lines, and most evenly. In a tie, commas may be decimal marks."""
    top = re.sub(r"(?<=[;|])\t+", "", text[:100_000])  # such tabs only line the columns up

    def evenness(separator: str) -> int:
        rows = csv.reader(io.StringIO(top, newline=None), delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in islice(rows, 100) if len(row) > 1)
        return 2 * widths.total() + max(widths.values(), default=0)

    return max("\t;,|", key=evenness)
