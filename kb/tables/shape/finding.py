"""The table inside a grid: its header found, and titles, page breaks and empty columns set aside."""

import re
from dataclasses import replace
from itertools import islice, pairwise, takewhile, zip_longest

from kb.language import _
from kb.problems import KBError, Problem, quote
from kb.tables.cells import amounts, headings, marks, values
from kb.tables.files.grid import Grid, filled, first_filled, letters, place
from kb.tables.shape import bounds, joining, merging
from kb.tables.shape.table import Column, Cut, Table
from kb.text import fold, to_number

_REMARK = re.compile(  # under a header: a column's unit or type
    r"(?i)\(.*\)|\[(1/)?\D*\]|0 ?(-|–|\.\.) ?1|units?|type|[br]pm|text|yes ?/ ?no|y/n|float|"
    r"int(eger)?|bool(ean)?|str(ing)?|number|numeric|continuous|discrete|categorical|nominal|class|meta( .*)?|[cd]"
)
_ABOUT = re.compile(r"(?i)(trait|data) type\W*|(type|units?|step)( \(.*\))? ?[:→]")  # opens such a row
_LEGEND = re.compile(r"(j|[pр] ?[-+−–]|[pр]\(.*\)|[,; ])+")


def find(grid: Grid, header_row: int | None = None, commas: str = "", is_whole: bool = False) -> Table:
    """Row 0 is a row of headers that the grid lacks, and its columns go by their letters.

    `commas` is the header of a column whose commas lack their quotes. Unless the grid `is_whole`, what seems to be
    another table is cut off, or joined to this one if it names its codes.
    """
    if not grid.rows:
        raise KBError(Problem("", _("The file is empty.")))
    start = header_row or header_of(grid)
    if header_row == 0:
        start = next(number for number, row in grid.rows.items() if filled(row) > 1 or number == start)
        rows = {number: row for number, row in grid.rows.items() if number >= start}
        grid, start = replace(grid, rows={0: list(map(letters, range(max(map(len, rows.values())))))} | rows), 0
    header, above = grid.rows[start], [] if header_row is not None else grid.rows.get(start - 1, [])
    left, top = first_filled(header), start
    if filled(above) > 1 and (first_filled(above) < left or "".join(above[left:][:1]) in ("", header[left])):
        header, top = _two_lines(above, header), start - 1
    legend = grid.rows.get(start + 1, [])
    last = start + 1 if _is_legend(legend) or _numbers_columns(legend, grid.rows.get(start + 2, [])) else start
    legend = legend if _is_legend(legend) else []
    numbers, cuts = bounds.without_furniture(grid, last, [grid.rows[start], header, above, legend]), []
    if not is_whole and (end := bounds.beneath(grid, numbers, header)):
        row = grid.rows[numbers[end]]
        numbers, cuts = numbers[:end], [Cut(place(grid.name, numbers[end], first_filled(row)), row)]
    numbers, warnings = bounds.own_rows(grid, numbers)
    headed = {position for position, cell in enumerate(header) if cell and position > left}
    body = (grid.spread(number, headed, marks.chance) for number in numbers)  # merged words are more often a remark
    lines = zip_longest(header, *(_rejoined(row, header, commas) for row in body), fillvalue="")
    decimal = amounts.decimal_mark(cell for number in numbers[:50] for cell in grid.rows[number])
    decimal = "" if grid.name and decimal == "," else decimal  # a workbook's true numbers come to us with points
    notation = amounts.Notation(decimal, grid.separator, grid.has_percents)
    numbers.append(start or numbers[0])
    columns = [
        Column(line[0], line[1:], grid.name, position, numbers, notation, is_overflow=position >= len(header))
        for position, line in enumerate(lines)
        if any(line)
    ]
    columns, *others = [columns] if is_whole else _side_by_side(columns)
    for other in others:
        if (found := joining.lookup(Table(other))) and joining.serves(found, Table(columns)):
            joined = joining.joined(Table(columns), [found])
            columns, warnings = joined.columns, [*warnings, *joined.warnings]
        else:
            cuts.append(Cut(other[0].place(), [column.header for column in other]))
    warnings += _of_notes_above(grid, top)
    message = _("Notes or another table seem to begin here, so I left out the rest.")
    warnings += [Problem(cut.place, message) for cut in cuts]
    return replace(
        _without_units(Table(merging.merged(columns, legend), (*grid.warnings, *warnings))), cuts=tuple(cuts)
    )


def _side_by_side(columns: list[Column]) -> list[list[Column]]:
    parts = []
    while end := bounds.beside(columns):
        parts.append(columns[:end])
        columns = columns[end:]
    return [_own(part) for part in (*parts, columns)] if parts else [columns]


def _own(columns: list[Column]) -> list[Column]:
    """Drop the rows that only the table beside this one fills."""
    rows = [row for row, cells in enumerate(zip(*(column.cells for column in columns), strict=True)) if any(cells)]
    return [column.only(rows) for column in columns]


def table_above(grid: Grid, header_row: int) -> int:
    """Give the first row of what stands above a header, if it is too much to be a title or a few notes."""
    rows = _rows_above(grid, header_row)
    is_table = len(rows) > 4 and (bounds.is_header(grid.rows[rows[0]]) or filled(grid.rows[rows[0]]) > 2)
    return rows[0] if is_table else 0


def _of_notes_above(grid: Grid, header_row: int) -> list[Problem]:
    numbers = _rows_above(grid, header_row)
    if len(numbers) < 2:
        return []
    column = first_filled(row := grid.rows[numbers[0]])
    message = _("I took {text} and the other rows above the headers for notes, and left them out.")
    return [Problem(place(grid.name, numbers[0], column), message.format(text=quote(row[column])))]


def _rows_above(grid: Grid, header_row: int) -> list[int]:
    return [number for number in takewhile(header_row.__gt__, grid.rows) if filled(grid.rows[number]) > 1]


def _rejoined(row: list[str], header: list[str], name: str) -> list[str]:
    """Put the cells that a line has too many back into one column."""
    if not name or name not in header or len(row) <= len(header):
        return row
    start = header.index(name)
    end = start + 1 + len(row) - len(header)
    return [*row[:start], ", ".join(filter(None, row[start:end])), *row[end:]]


def _without_units(table: Table) -> Table:
    """Take the first rows for part of the header while they hold units, such as `cm` or `(0-1)`, or types."""
    firsts = [column for column in table.columns if column.cells[1:] and column.cells[0] not in ("", *values.DASHES)]
    units = {column: column.cells[0].strip("()[]") for column in firsts}
    fitting = [c for c, unit in units.items() if amounts.is_unit(unit) or _REMARK.fullmatch(c.cells[0])]
    are_units = fitting == firsts and all(column.counts[column.cells[0]] == 1 for column in firsts)
    if not (firsts and (are_units or (_ABOUT.fullmatch(firsts[0].cells[0]) and firsts[0].is_unique))):
        return table
    message = _("I took this row for the columns' units or types, and left it out.")
    known = {column: unit for column, unit in units.items() if amounts.is_unit(unit) and unit != "%"}
    columns = [replace(c.only(range(1, table.height)), stated_unit=known.get(c, c.stated_unit)) for c in table.columns]
    rest = Table(columns, (*table.warnings, Problem(firsts[0].place(0), message)))
    return _without_units(rest) if table.height > 3 else rest


def _two_lines(above: list[str], below: list[str]) -> list[str]:
    """Join a header of two lines. A name above several columns, such as “Leaves”, goes before each of theirs."""
    pairs = list(zip_longest(above, below, fillvalue=""))
    has_groups = any(upper and own and after and not gap for (upper, own), (gap, after) in pairwise(pairs))
    header, group = [], ""
    for upper, own in pairs:
        group = "" if own in ("", upper) else upper or group
        is_telling = has_groups and group and not (headings.hint(group) or headings.hint(own) or to_number(own))
        header.append(f"{group}: {own}" if is_telling else own or upper)
    return header


def _is_legend(row: list[str]) -> bool:
    """Recognise a second header line that explains the cells, such as `j, p+, p-`."""
    texts = [fold(cell) for cell in row[1:] if cell]
    return len(texts) > 1 and all(len(text) < 40 and _LEGEND.fullmatch(text) for text in texts)


def _numbers_columns(row: list[str], below: list[str]) -> bool:
    """Recognise 1, 2, 3… under a header, above a row that opens with words."""
    cells = list(filter(None, row))
    is_run = len(cells) > 2 and cells == [str(number + 1) for number in range(len(cells))]
    return is_run and any(map(str.isalpha, "".join(below[:2])))


def header_of(grid: Grid) -> int:
    """Take the first row that is about as wide as the table, unless known headers point to another."""
    rows, top = grid.rows, list(islice(grid.rows, 30))
    left = min(first_filled(rows[number]) for number in top)
    width = {number: filled(rows[number]) for number in top if not _is_legend(rows[number])}
    width |= {n: count + 1 for n, count in width.items() if count > 1 and not rows[n][left]}  # an empty corner counts
    for number in top:  # amid rows of one width, a wider one has a stray comma
        around = {width.get(number + step, 0) for step in (-3, -2, -1, 1 if number + 1 in width else -1)}
        if len(around) == 1 and min(around) > 1 and number in width:
            width[number] = min(around)
    widest = max(width.values(), default=0)
    wide = next((number for number in width if width[number] >= 0.75 * widest), top[0])
    known = [number for number in width if width[number] > 1 and any(map(headings.hint, rows[number]))]
    if wide in known:
        return wide
    for number in reversed(known):
        if number < wide and all(number + step in rows for step in range(wide - number)):
            has_spans = "" in rows[number][left : left + width[number]] and 2 * width[number] < width[wide]
            is_second_line = number + 1 == wide and (has_spans or not rows[wide][left])
            return wide if is_second_line else number
    if wide + 1 in rows and _is_legend(rows[wide + 1]):
        return wide
    earlier = wide - 1
    if width.get(earlier, 0) > max(2, widest / 2):  # a header with a few unnamed columns
        return earlier
    after_gap = next((number for number in top if number > wide), wide)
    return after_gap if after_gap > wide + 1 and after_gap in known and width[after_gap] >= width[wide] else wide
