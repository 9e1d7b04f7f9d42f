"""A decision table as textbooks print it, with a column for each rule, made into a row for each.

Conditions,Rule 1,Rule 2
Engine cranks,N,Y
Fuel in tank,-,N
Actions,,
Charge the battery,X,
Add fuel,,X

The labels down the side are its stub: first the conditions, and then the actions.
"""

import re
from itertools import islice, takewhile
from typing import NamedTuple

from kb.language import _
from kb.problems import Problem
from kb.tables.cells import headings, marks, people, values, words
from kb.tables.files.grid import Grid, first_filled, place
from kb.tables.shape.table import Column, Table

TALLEST = 500  # rows
_RULE = re.compile(rf"({words.RULES})[ #№.-]*\d+")
_CONDITIONS, _ACTIONS = re.compile(rf"({words.CONDITIONS})( .*)?"), re.compile(rf"({words.ACTIONS})( stubs?)?")

Rows = dict[int, list[str]]  # by number, and all of one width


class Stub(NamedTuple):
    side: int  # the position of the labels
    rules: list[int]  # and those of the rules
    conditions: Rows
    actions: Rows
    is_likely: bool


def stub_of(grid: Grid) -> Stub | None:
    """Part a sheet as such a table, if it can be done. It is likely one if its rules or its two parts are so named."""
    if not 2 < len(grid.rows) <= TALLEST:
        return None
    width = max(map(len, grid.rows.values()))
    rows = {number: row + [""] * (width - len(row)) for number, row in grid.rows.items()}
    top = next((number for number in list(rows)[:10] if _numbered(rows[number])), 0)
    body, rules = {n: row for n, row in rows.items() if n > top}, _numbered(rows[top]) if top else []
    side = next((at for at in range(min([3, width, *rules])) if _holds_labels(body, at)), width)
    rules = rules or [at for at in range(side + 1, width) if any(row[at] for row in body.values())]
    if side == width or not rules[1:]:
        return None
    said = {n: [row[at] for at in rules] for n, row in body.items() if row[side] and not _numbered(row)}
    lines = [number for number, cells in said.items() if any(cells)]
    headed = [n for n, row in body.items() if lines[:1] < [n] and _is_named(_ACTIONS, row[: side + 1])]
    results = [n for n in lines[1:] if headings.hint(body[n][side]) in ("class", "fix", "advice", "hypothesis")]
    ticked = list(takewhile(lambda number: _are_ticks(said[number]), reversed(lines)))
    guessed = results or (ticked if len(ticked) < len(lines) else []) or lines[-1:] or [0]
    start = min(headed or (_later_sections({n: body[n][side - 1] for n in lines}) if side else []) or guessed)
    end = next((number for number in body if number > start and not body[number][side]), max(rows) + 1)
    whole = {number: grid.spread(number, rules) + [""] * width for number in lines if number < end}
    conditions = {number: row for number, row in whole.items() if number < start}
    actions = {n: row for n, row in whole.items() if n >= start}
    actions = {n: row for n, row in actions.items() if n == min(actions) or not _is_remark(row[side], said[n])}
    has_parts = bool(headed) and any(_is_named(_CONDITIONS, row[: side + 1]) for n, row in rows.items() if n < start)
    has_rules = bool(top) and (not rows[top][rules[0]].isdecimal() or 1 < len(ticked) < len(lines) - 1)
    return Stub(side, rules, conditions, actions, has_parts or has_rules) if conditions and actions else None


def _numbered(row: list[str]) -> list[int]:
    """Find the headers of rules: Rule 1, R2 and the like, or a bare 1, 2, 3 that ends the row."""
    named = [at for at, cell in enumerate(row) if _RULE.fullmatch(words.plain(cell[:20]))]
    bare = [at for at, cell in enumerate(row) if at and cell.isdecimal()]
    found = named if named[1:] else bare if bare[2:] else []
    numbers = [int(re.sub(r"\D", "", row[at][:20]) or 0) for at in found]
    found = found if numbers == list(range(1, len(found) + 1)) or (named and numbers[:2] == [1, 2]) else []
    return found and [
        *found,
        *(at for at, cell in enumerate(row) if at > found[-1] and words.plain(cell) in words.ELSE),
    ]


def _holds_labels(rows: Rows, position: int) -> bool:
    cells = [row[position] for row in islice(rows.values(), 15)]
    return 2 * len({cell for cell in cells if cell and not (values.is_code(cell) or cell.isdecimal())}) > len(cells)


def _later_sections(names: dict[int, str]) -> list[int]:
    """Left of the labels, the two parts may be named in any language. List the rows past the first's name."""
    first = next(iter(names.values()), "")
    return [number for number, name in names.items() if name not in ("", first) and len(name) > 3]


def _is_named(pattern: re.Pattern[str], cells: list[str]) -> bool:
    return any(pattern.fullmatch(words.plain(cell)) for cell in cells)


def _are_ticks(cells: list[str]) -> bool:
    return all(marks.is_symbol(cell) or values.is_blank(cell) for cell in cells)


def _is_remark(label: str, cells: list[str]) -> bool:
    """Recognise a row about the rules themselves, such as their owners or their count."""
    is_headed = headings.hint(label) in words.UNASKED or label.lower().endswith(" count")
    return is_headed or people.look_like_names(set(cells) - {""}) or people.has_contacts(cells)


def by_rule(stub: Stub, grid: Grid) -> Table:
    """Give each condition a column, and end with one that names each rule's actions."""

    def column(header: str, cells: list[str], number: int, position: int, told: str) -> Column:
        numbers, positions = [number] * (len(cells) + 1), [*stub.rules, stub.side]
        return Column(header, cells, grid.name, position, numbers, told=told, positions=positions)

    columns = [
        column(
            row[stub.side],
            [_condition(row[at]) for at in stub.rules],
            number,
            position,
            headings.as_asked(row[stub.side]),
        )
        for position, (number, row) in enumerate(stub.conditions.items())
    ]
    first, *others = stub.actions.values()
    header = words.spoken(words.HEADERS, "class").capitalize() if others else first[stub.side]
    names = ["; ".join(done) or _("No action") for done in _done(stub)]
    columns.append(column(header, names, min(stub.actions), len(columns), "outcome"))
    used = {*stub.conditions, *stub.actions}
    rest = [n for n, row in grid.rows.items() if n > min(stub.actions) and n not in used and any(row[stub.side + 1 :])]
    message = _("This row seems to be no action, so I left it out, and any like it below.")
    warnings = [Problem(place(grid.name, number, first_filled(grid.rows[number])), message) for number in rest[:1]]
    return Table(columns, (*grid.warnings, *warnings))


def _condition(cell: str) -> str:
    return "" if cell in (*values.DASHES, "_") else cell


def _done(stub: Stub) -> list[list[str]]:
    """List each rule's actions. Those that are numbered 1, 2, 3 are done in that order."""
    labels = [row[stub.side] for row in stub.actions.values()]
    rules = [[row[at] for row in stub.actions.values()] for at in stub.rules]
    steps = [
        sorted((cell, label) for cell, label in zip(cells, labels, strict=True) if _condition(cell)) for cells in rules
    ]
    if labels[1:] and all(cell == str(number) for own in steps for number, (cell, _label) in enumerate(own, 1)):
        return [[label for _cell, label in own] for own in steps]
    rows = [_actions(row[stub.side], [row[at] for at in stub.rules], bool(labels[1:])) for row in stub.actions.values()]
    return [list(filter(None, done)) for done in zip(*rows, strict=True)]


def _actions(label: str, cells: list[str], has_others: bool) -> list[str]:
    """Name what each cell of a row says to do. In the only row of actions, yes and no are the results themselves."""
    said = [cell for cell in cells if not values.is_blank(cell)]
    if marks.are_marks(said) and (has_others or _are_ticks(said)):
        return [label if marks.truth(cell) or marks.is_symbol(cell) else "" for cell in cells]
    is_named = not has_others and not marks.are_marks(said) and all(cell[0].isalpha() for cell in said)
    return [(cell if is_named else f"{label}: {cell}") if cell in said else "" for cell in cells]
