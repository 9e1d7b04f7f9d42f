"""The table inside a grid: its header found, and titles, page breaks and empty columns set aside."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, pairwise, zip_longest

from kb.language import _
from kb.problems import KBError, Problem, quote
from kb.tables import amounts, units, words
from kb.tables.grid import Grid, letters, place
from kb.text import fold, to_number

HEADER = -1  # the header's row, where a row's index is expected
_BREAK = re.compile(r"(окончание|продолжение) табл.*|table .{0,9}continued\)?|\(?continued\)?|续表.*|表.{0,5}\(续\)")
_RULE = re.compile(r"(:?-{3,}:?|…|\.\.\.)?")
_LEGEND = re.compile(r"(j|[pр] ?[-+−–]|[pр]\(.*\)|[,; ])+")


@dataclass(frozen=True, eq=False)
class Column:
    header: str
    cells: Sequence[str]
    sheet: str
    position: int  # in the grid, from 0
    numbers: Sequence[int]  # the grid's row number for each cell, and last for the header
    turned: bool = False  # it was a row of the grid, so `position` and `numbers` have swapped meanings
    overflow: bool = False  # it lies past the end of the header's line
    notation: amounts.Notation = field(default_factory=amounts.Notation)
    unit: str = ""  # of its question, where that is already known

    @cached_property
    def role(self) -> str:
        return words.role(self.header)

    @cached_property
    def counts(self) -> Counter[str]:
        """Count the filled cells by their text, in order of appearance."""
        counts = Counter(self.cells)
        del counts[""]
        return counts

    @cached_property
    def measures(self) -> tuple[dict[str, float], str]:
        """Read the cells that are numbers, and name their unit."""
        unit = self.unit or words.with_unit(self.header)[1]
        is_known = self.unit or unit == "%" or units.kind(unit)
        numbers, found = amounts.measures(self.counts, unit if is_known else "", self.notation, self.header)
        return numbers, found or unit

    @property
    def title(self) -> str:
        return self.header or _("column {column}").format(column=letters(self.position))

    def place(self, row: int = HEADER) -> str:
        across, down = (self.numbers[row], self.position) if self.turned else (self.position, self.numbers[row])
        return place(self.sheet, down, across)

    def problem(self, cell: str, message: str) -> Problem:
        """Place a message at the first cell with this text."""
        return Problem(self.place(self.cells.index(cell)), message)


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    warnings: tuple[Problem, ...] = ()

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def besides(self, *taken: Column | None) -> list[Column]:
        skip = set(taken)
        return [column for column in self.columns if column not in skip]

    def named_only(self, outcome: Column, names: Sequence[str]) -> "Table":
        """Drop the outcome, and empty the rows that have none, so that a row of units can't sway a column's kind."""
        columns = self.besides(outcome)
        if "" in names:
            lines = ([name and cell for name, cell in zip(names, column.cells, strict=True)] for column in columns)
            columns = [replace(column, cells=line) for column, line in zip(columns, lines, strict=True)]
        return Table(columns)

    def transposed(self) -> "Table":
        first, *rest = self.columns
        numbers = [*(column.position for column in rest), first.position]
        lines = zip(*([column.header, *column.cells] for column in self.columns), strict=True)
        positions = [first.numbers[HEADER], *first.numbers[:HEADER]]
        columns = [
            Column(line[0], line[1:], first.sheet, position, numbers, turned=True, notation=first.notation)
            for line, position in zip(lines, positions, strict=True)
        ]
        return Table(columns, self.warnings)

    def with_distinct_headers(self, keep: Container[str]) -> "Table":
        """Number the repeats of a header. Those in `keep` are told apart by their exact spelling."""
        seen: Counter[str] = Counter()
        columns, warnings = [], list(self.warnings)
        for column in self.columns:
            word = column.header if column.header in keep else words.plain(column.header)
            seen[word] += 1
            if column.header and seen[word] > 1:
                header = f"{column.header} ({seen[word]})"
                message = _("The header {name} is repeated. I kept this column apart as {new}.")
                warnings.append(Problem(column.place(), message.format(name=quote(column.header), new=quote(header))))
                column = replace(column, header=header)
            columns.append(column)
        return Table(columns, tuple(warnings))


def find(grid: Grid) -> Table:
    if not grid.rows:
        raise KBError(Problem("", _("The file is empty.")))
    top = list(islice(grid.rows, 30))
    start = _header_row(grid, top)
    header, above = grid.rows[start], grid.rows.get(start - 1, [])
    corner = "".join(above[_first(header) :][:1])
    if _filled(above) > 1 and (_first(above) < _first(header) or corner in ("", header[_first(header)])):
        header = _two_lines(above, header)
    legend = grid.rows.get(start + 1, [])
    legend = legend if _is_legend(legend) else []
    numbers, warnings = _body(grid, start + bool(legend), [grid.rows[start], header, above, legend])
    lines = zip_longest(header, *(grid.rows[number] for number in numbers), fillvalue="")
    decimal = amounts.decimal_mark(cell for number in numbers[:50] for cell in grid.rows[number])
    decimal = "" if grid.name and decimal == "," else decimal  # a workbook's true numbers come to us with points
    notation = amounts.Notation(decimal, grid.separator)
    numbers.append(start)
    columns = [
        Column(line[0], line[1:], grid.name, position, numbers, overflow=position >= len(header), notation=notation)
        for position, line in enumerate(lines)
        if any(line)
    ]
    return Table(_joined(columns, legend), warnings)


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _first(row: list[str]) -> int:
    return next((index for index, cell in enumerate(row) if cell), 0)


def _two_lines(above: list[str], below: list[str]) -> list[str]:
    """Join a header of two lines. A name above several columns, such as “Leaves”, goes before each of theirs."""
    pairs = list(zip_longest(above, below, fillvalue=""))
    has_groups = any(upper and own and after and not gap for (upper, own), (gap, after) in pairwise(pairs))
    header, group = [], ""
    for upper, own in pairs:
        group = "" if own in ("", upper) else upper or group
        is_telling = has_groups and group and not (words.role(group) or words.role(own) or to_number(own))
        header.append(f"{group}: {own}" if is_telling else own or upper)
    return header


def _is_legend(row: list[str]) -> bool:
    """Recognise a second header line that explains the cells, such as `j, p+, p-`."""
    texts = [fold(cell) for cell in row[1:] if cell]
    return len(texts) > 1 and all(len(text) < 40 and _LEGEND.fullmatch(text) for text in texts)


def _header_row(grid: Grid, top: list[int]) -> int:
    """Take the first row that is about as wide as the table, unless known headers point to another."""
    rows = grid.rows
    left = min(_first(rows[number]) for number in top)
    width = {n: _filled(rows[n]) + (not rows[n][left] and _filled(rows[n]) > 1) for n in top if not _is_legend(rows[n])}
    widest = max(width.values(), default=0)
    wide = next((number for number in width if width[number] >= 0.75 * widest), top[0])
    known = [number for number in width if width[number] > 1 and any(map(words.role, rows[number]))]
    if wide in known:
        return wide
    for number in reversed(known):
        if number < wide and all(number + step in rows for step in range(wide - number)):
            is_second_line = number + 1 == wide and not rows[wide][left]
            return wide if is_second_line else number
    if wide + 1 in rows and _is_legend(rows[wide + 1]):
        return wide
    earlier = wide - 1
    if width.get(earlier, 0) > max(2, widest / 2):  # a header with a few unnamed columns
        return earlier
    after_gap = next((number for number in top if number > wide), wide)
    return after_gap if after_gap > wide + 1 and after_gap in known and width[after_gap] >= width[wide] else wide


def _body(grid: Grid, start: int, headers: list[list[str]]) -> tuple[list[int], tuple[Problem, ...]]:
    """List the numbers of the rows that hold data, and warn of any footnotes and totals left out."""
    repeats = {tuple(fold(cell) for cell in header if cell) for header in headers if _filled(header) > 1}
    openings = {repeat[0] for repeat in repeats}
    verdicts: dict[str, bool] = {}

    def is_furniture(row: list[str]) -> bool:
        first = row[0] or row[_first(row)]
        if first not in verdicts:
            word = fold(first)
            verdicts[first] = bool(word in openings or _BREAK.fullmatch(word) or _RULE.fullmatch(word))
        if not verdicts[first]:
            return False
        texts = tuple(fold(cell) for cell in row if cell)
        return texts in repeats or all(_BREAK.fullmatch(text) or _RULE.fullmatch(text) for text in texts)

    numbers = [number for number, row in grid.rows.items() if number > start and not is_furniture(row)]
    end = len(numbers)
    while end and _filled(grid.rows[numbers[end - 1]]) == 1:
        end -= 1
    gaps = (i for i in range(max(end, 2), len(numbers)) if numbers[i] > numbers[i - 1] + 1 == numbers[i - 2] + 2)
    end = next(gaps, len(numbers))
    if end > 1 and _is_total(grid.rows[numbers[end - 1]]):
        end -= 1
    message = _("I took {text} for a note or a total under the table, and left its row out.")
    warnings = []
    for number in numbers[end : end + 20]:
        column = _first(row := grid.rows[number])
        warnings.append(Problem(place(grid.name, number, column), message.format(text=quote(row[column]))))
    return numbers[:end], tuple(warnings)


def _is_total(row: list[str]) -> bool:
    label, *rest = filter(None, row)
    return words.plain(label) in words.TOTALS and all(to_number(cell) is not None for cell in rest)


def _joined(columns: list[Column], legend: list[str]) -> list[Column]:
    """Make one column of those that share a header above `p+` and `p-`, or are headed `Cough p+` and `Cough p-`."""
    joined: list[Column] = []
    for column in columns:
        stem = _stem(column.header, "-")
        is_under = not column.header and any(legend[column.position : column.position + 1])
        if joined and (is_under or (stem and stem == _stem(joined[-1].header, "+"))):
            pairs = ["; ".join(filter(None, pair)) for pair in zip(joined[-1].cells, column.cells, strict=True)]
            joined[-1] = replace(joined[-1], header=stem or joined[-1].header, cells=pairs)
        else:
            joined.append(column)
    return joined


def _stem(header: str, sign: str) -> str:
    signs = {"+": "+⁺", "-": "-−–⁻"}[sign]
    found = re.fullmatch(rf"(.+?)[ _,:(]+[pрPР][{signs}]\)?", header[:300])
    return found[1] if found else ""
