"""Where a table ends. Page breaks, totals, footnotes, and other tables beneath or beside it are no part of it."""

import re
from itertools import compress, count, pairwise, takewhile

from kb.language import _
from kb.problems import Problem, quote
from kb.tables.cells import headings, marks, values
from kb.tables.files.grid import Grid, filled, first_filled, place
from kb.tables.shape.table import Column
from kb.text import fold, to_number

_BREAK = re.compile(
    r"(окончание|продолжение) табл.*|table .{0,9}continued\)?|\(?continued\)?|page \d.{0,9}|续表.*|表.{0,5}\(续\)"
)
_RULE = re.compile(r"(:?[-–—=_]+:?|…|\.\.\.)?")
NOTES = 8  # rows at most, under a table
SOLID = 50  # rows are enough to see what a table's every row has
_OWN = ("fix", "advice", "notes", "sign", "cause", "picture")  # the hints of columns that open no table


def own_rows(grid: Grid, numbers: list[int]) -> tuple[list[int], list[Problem]]:
    """Keep the rows that hold data, and warn of any footnotes and totals left out."""
    unused = list(takewhile(_is_lone_number, (grid.rows[number] for number in reversed(numbers))))
    numbers = numbers[: -len(unused)] if unused[1:] else numbers  # rows that were numbered, and never filled in
    warnings = []
    end = len(numbers)
    while end and filled(grid.rows[numbers[end - 1]]) == 1:
        end -= 1
    lone = range(max(end, 2), len(numbers))
    gaps = (i for i in lone if numbers[i] > numbers[i - 1] + 1 == numbers[i - 2] + 2 or _is_note(grid.rows[numbers[i]]))
    end = next(gaps, len(numbers))
    if end > 1 and _is_total(grid.rows[numbers[end - 1]]):
        end -= 1
    message = _("I took {text} for a note or a total under the table, and left its row out.")
    for number in numbers[end : end + 20]:
        column = first_filled(row := grid.rows[number])
        warnings.append(Problem(place(grid.name, number, column), message.format(text=quote(row[column]))))
    return numbers[:end], warnings


def beside(columns: list[Column]) -> int:
    """Find where another table seems to begin, past an empty column: with names of its own, or as short as a legend."""
    for at, (before, first, second) in enumerate(zip(columns[1:], columns[2:], columns[3:], strict=False), 2):
        if first.position > before.position + 1 and (height := len(first.counts)) == first.counts.total() > 1:
            is_named = first.header and second.header and (first.is_text or first.hint == "id")
            is_short = second.counts.total() == height and all(first.cells[:height]) and all(second.cells[:height])
            if first.hint not in _OWN and (is_named or (is_short and height < len(first.cells))):
                return at
    return 0


def beneath(grid: Grid, numbers: list[int], header: list[str]) -> int:
    """Find where notes or another table seem to begin, after an empty row and perhaps a title."""
    for at, (before, number) in enumerate(pairwise(numbers), 1):
        if number > before + 1 and (grid.name or "\n" not in "".join(grid.rows[before])):  # a cell may span lines
            rows = [grid.rows[n] for n in numbers[at : at + 4]]
            top, *below = rows[1:] if filled(rows[0]) == 1 and rows[1:] else rows
            is_solid = at > 4 and numbers[at - 5] == before - 4
            is_wider = is_solid and _is_wider(top, [header, *(grid.rows[n] for n in numbers[at - 5 : at])])
            if is_header(top) or is_wider or top[0] == header[0] != "" or _heads(top, below):
                return at
            if len(numbers) - at <= min(NOTES, at) and _are_notes(grid, numbers[at:], numbers[:at][-SOLID:]):
                return at
    return 0


def _are_notes(grid: Grid, last: list[int], above: list[int]) -> bool:
    """Recognise rows of several cells, under an unbroken table, that each lack what its every row has."""
    rows = [grid.rows[number] for number in last]
    always = set.intersection(*(set(compress(count(), grid.rows[number])) for number in above))
    is_unbroken = above[1:] and above[-1] - above[0] < len(above)
    return bool(is_unbroken) and max(map(filled, rows)) > 1 and not any(always <= {*compress(count(), r)} for r in rows)


def _heads(row: list[str], below: list[list[str]]) -> bool:
    """Recognise a full row of words, one of which stands above figures or ticks."""
    if not below[1:] or filled(row) < len(row) or any(map(_is_figure, row)) or any(map(values.is_blank, row)):
        return False
    return any(all(map(_is_figure, cells)) for cells in zip(*below, strict=False))


def _is_figure(cell: str) -> bool:
    return (len(cell) < 15 and any(map(str.isdigit, cell))) or marks.is_chance(cell)


def without_furniture(grid: Grid, start: int, headers: list[list[str]]) -> list[int]:
    """List the numbers of the rows after `start`, but for page breaks and repeated headers."""
    repeats = {tuple(fold(cell) for cell in header if cell) for header in headers if filled(header) > 1}
    openings = {repeat[0] for repeat in repeats}
    verdicts: dict[str, bool] = {}

    def is_furniture(row: list[str]) -> bool:
        first = row[0] or row[first_filled(row)]
        if first not in verdicts:
            verdicts[first] = fold(first) in openings or is_break(first)
        if not verdicts[first]:
            return False
        texts = tuple(fold(cell) for cell in row if cell)
        is_repeat = any(len(set(texts).intersection(repeat)) > max(1, 0.7 * len(repeat)) for repeat in repeats)
        return is_repeat or all(map(is_break, texts))

    return [number for number, row in grid.rows.items() if number > start and not is_furniture(row)]


def is_break(text: str) -> bool:
    """Recognise what only says that a table goes on, such as “continued” or a rule."""
    return bool(_BREAK.fullmatch(fold(text)) or _RULE.fullmatch(text))


def _is_wider(row: list[str], above: list[list[str]]) -> bool:
    return len(set(compress(count(), row)).difference(*(compress(count(), other) for other in above))) > 2


def is_header(row: list[str]) -> bool:
    hints = {headings.hint(cell) for cell in row[:20] if 3 < len(cell) < 30}
    return len(hints - {""}) > 1


def _is_lone_number(row: list[str]) -> bool:
    return filled(row) == 1 and "".join(row).isdecimal()


def _is_note(row: list[str]) -> bool:
    label, colon, _text = row[first_filled(row)].replace("：", ":").partition(":")
    return label.startswith(("*", "†")) or bool(colon and headings.hint(label) == "notes")


def _is_total(row: list[str]) -> bool:
    label, *rest = filter(None, row)
    return headings.hint(label) == "total" and all(to_number(cell) is not None for cell in rest)
