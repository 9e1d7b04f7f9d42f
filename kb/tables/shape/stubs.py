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
from kb.tables.files.grid import Grid, filled, first_filled, place
from kb.tables.shape.table import Column, Table, renumbered

TALLEST = 500  # rows
_RULE = re.compile(rf"({words.RULES})[ #№.-]*\d+")
_CONDITIONS, _ACTIONS = re.compile(rf"({words.CONDITIONS})( .*)?"), re.compile(rf"({words.ACTIONS})( stubs?)?")

Rows = dict[int, list[str]]  # by number, and padded with empty cells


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
    top = next((number for number, row in rows.items() if filled(row) > 3 or _numbered(row)), min(rows))
    numbered = _numbered(rows[top])
    body = {number: row for number, row in rows.items() if number > top or not numbered}
    side = next((at for at in range(min([3, width, *numbered])) if _holds_labels(body, at)), width)
    rules = numbered or [at for at in range(side + 1, width) if any(row[at] for row in body.values())]
    if side == width or not rules[1:]:
        return None
    body = {number: grid.spread(number, rules) + [""] * width for number in body}
    lines = [n for n, row in body.items() if row[side] and any(row[at] for at in rules) and not _is_heading(row, side)]
    headed = [n for n, row in body.items() if lines[:1] < [n] and _is_named(_ACTIONS, row[: side + 1])]
    ticked = list(takewhile(lambda number: _are_ticks([body[number][at] for at in rules]), reversed(lines)))
    start = min(headed or _guessed_actions({number: body[number] for number in lines}, side, ticked), default=0)
    end = next((number for number in body if number > start and not body[number][side]), max(rows) + 1)
    conditions, after = {n: body[n] for n in lines if n < start}, [n for n in lines if start <= n < end]
    actions = {n: body[n] for n in after if n == after[0] or not _is_remark(body[n], side, rules)}
    has_parts = bool(headed) and any(_is_named(_CONDITIONS, row[: side + 1]) for n, row in rows.items() if n < start)
    is_chart = headings.hint(rows[top][side]) in ("fault", "cause", "hypothesis", "name")
    has_rules = bool(numbered) and (not rows[top][rules[0]].isdecimal() or 1 < len(ticked) < len(lines) - 1)
    return (
        Stub(side, rules, conditions, actions, (has_parts or has_rules) and not is_chart)
        if conditions and actions
        else None
    )


def _numbered(row: list[str]) -> list[int]:
    """Find the headers of rules: Rule 1, R2 and the like, or a bare 1, 2, 3. An Else may follow."""
    named = [at for at, cell in enumerate(row) if _RULE.fullmatch(words.plain(cell[:20]))]
    found = named or [at for at, cell in enumerate(row) if at and cell.isdecimal()]
    numbers = [int(re.sub(r"\D", "", row[at][:20]) or 0) for at in found]
    if numbers[:2] != [1, 2] or not (named or (numbers[2:] and numbers == list(range(1, len(found) + 1)))):
        return []
    return found + [at for at, cell in enumerate(row) if at > found[-1] and words.plain(cell) in words.ELSE]


def _is_heading(row: list[str], side: int) -> bool:
    """The rules may be numbered again above their actions."""
    return _is_named(_ACTIONS, [row[side]]) and bool(_numbered(row))


def _guessed_actions(lines: Rows, side: int, ticked: list[int]) -> list[int]:
    """With no heading that is known, go by a second name left of the labels, a label such as Result, or the ticks."""
    names = {number: row[side - 1] for number, row in lines.items() if side}
    second = [n for n, name in names.items() if name not in ("", names[min(lines)]) and len(name) > 3]
    results = [n for n in list(lines)[1:] if headings.hint(lines[n][side]) in ("class", "fix", "advice", "hypothesis")]
    return second or results or (ticked if len(ticked) < len(lines) else []) or list(lines)[-1:]


def _holds_labels(rows: Rows, position: int) -> bool:
    cells = [row[position] for row in islice(rows.values(), 15)]
    return 2 * len({cell for cell in cells if cell and not (values.is_code(cell) or cell.isdecimal())}) > len(cells)


def _is_named(pattern: re.Pattern[str], cells: list[str]) -> bool:
    return any(pattern.fullmatch(words.plain(cell)) for cell in cells)


def _are_ticks(cells: list[str]) -> bool:
    return all(marks.is_symbol(cell) or values.is_blank(cell) for cell in cells)


def _is_remark(row: list[str], side: int, rules: list[int]) -> bool:
    """Recognise a row about the rules themselves, such as their owners or their count."""
    label, cells = row[side], [row[at] for at in rules]
    is_headed = headings.hint(label) in words.UNASKED or label.lower().endswith(" count")
    return is_headed or people.look_like_names(set(cells) - {""}) or people.has_contacts(cells)


def by_rule(stub: Stub, grid: Grid) -> Table:
    """Give each condition a column, and end with one that names each rule's actions."""

    def column(header: str, cells: list[str], number: int, told: str) -> Column:
        numbers, positions = [number] * (len(cells) + 1), [*stub.rules, stub.side]
        return Column(header, cells, grid.name, stub.side, numbers, told=told, positions=positions)

    columns = []
    for number, row in stub.conditions.items():
        label, cells = row[stub.side], [_condition(row[at]) for at in stub.rules]
        columns.append(column(label, cells, number, headings.as_asked(label)))
    first, *others = stub.actions.values()
    header = words.spoken(words.HEADERS, "class").capitalize() if others else first[stub.side]
    names = ["; ".join(done) or _("No action") for done in _done(stub)]
    columns.append(column(header, names, min(stub.actions), "outcome"))
    used = {*stub.conditions, *stub.actions}
    rest = [n for n, row in grid.rows.items() if n > min(stub.actions) and n not in used and any(row[stub.side + 1 :])]
    message = _("This row seems to be no action, so I left it out, and any like it below.")
    warnings = [Problem(place(grid.name, number, first_filled(grid.rows[number])), message) for number in rest[:1]]
    return Table(renumbered(columns), (*grid.warnings, *warnings))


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
