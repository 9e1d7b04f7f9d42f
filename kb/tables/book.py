"""Which of a workbook's sheets is the main table, which describe it, and which give names to its codes."""

from collections.abc import Sequence
from itertools import islice

from kb.language import _
from kb.problems import KBError, Problem
from kb.tables.building import sheets
from kb.tables.cells import headings
from kb.tables.files.grid import Grid, filled
from kb.tables.planning import wishes
from kb.tables.shape import finding, joining, stacking

MOST_JOINED = 12  # sheets


def parted(grids: Sequence[Grid]) -> tuple[list[Grid], list[Grid]]:
    """Give the extra sheets, one of each kind, and then the others, the likeliest main table first."""
    if not any(grid.rows for grid in grids):
        raise KBError(Problem("", _("The file is empty.")))
    if len(grids) == 1:
        return [], list(grids)
    kinds = {grid.name: sheets.kind(grid) for grid in grids}

    def merit(grid: Grid) -> tuple[int, ...]:
        return kinds[grid.name] == "table", not kinds[grid.name] and has_columns(grid), not grid.hidden, *_claim(grid)

    best, *rest = sorted(grids, key=merit, reverse=True)
    extras = {kinds[g.name]: g for g in reversed(grids) if kinds[g.name] not in ("", "table") and g is not best}
    return list(reversed(extras.values())), [best, *(grid for grid in rest if grid is not extras.get(kinds[grid.name]))]


def _claim(grid: Grid) -> tuple[bool, int]:
    """Tell whether a sheet has the header of an outcome, and count its cells."""
    hints = {headings.hint(cell) for row in islice(grid.rows.values(), 9) for cell in row}
    is_headed = not hints.isdisjoint(("cause", "fault", "hypothesis", "class", "error"))
    return is_headed, sum(map(filled, grid.rows.values()))


def rivals(main: Grid, others: Sequence[Grid]) -> list[Grid]:
    """List the sheets that may as well be the main one: at least half its size, with signs or as good headers."""
    tables = [grid for grid in others if has_columns(grid) and not grid.hidden and sheets.kind(main) != "table"]
    is_headed, size = _claim(main) if tables else (False, 0)

    def is_rival(grid: Grid) -> bool:
        has_headers, cells = _claim(grid)
        return cells >= size / 2 and (has_headers >= is_headed or _has_signs(grid))

    return list(filter(is_rival, tables))


def _has_signs(grid: Grid) -> bool:
    return any(headings.mention(cell) == "sign" for row in islice(grid.rows.values(), 9) for cell in row)


def has_columns(grid: Grid) -> bool:
    return sum(filled(row) > 1 for row in grid.rows.values()) > 1


def main_sheet(grids: Sequence[Grid], wanted: str) -> tuple[Grid, list[joining.Lookup], list[Grid]]:
    """Give the main sheet, the lookups of its codes, and the sheets left out. A lookup is never the main sheet."""
    names = [grid.name for grid in grids]
    if wanted and wishes.index(names, wanted) is None:
        raise KBError(wishes.missing(f"sheet={wanted}", wanted, names))
    tables = {g.name: finding.find(g) for g in grids[:MOST_JOINED] if len(grids) > 1 and has_columns(g)}
    lookups = {name: found for name, table in tables.items() if (found := joining.lookup(table))}

    def is_twin(lookup: str, name: str) -> bool:  # such as two models' lists of error codes
        return name == lookup or (name in lookups and stacking.are_alike(tables[lookup], tables[name]))

    serving = {
        name: {own: found for own, found in lookups.items() if not is_twin(own, name) and joining.serves(found, table)}
        for name, table in tables.items()
    }
    most = max(grids, key=lambda grid: 0 if grid.name in lookups else len(serving.get(grid.name, ())))
    main = grids[wishes.index(names, wanted) or 0] if wanted else most
    used = serving.get(main.name, {})
    return main, list(used.values()), [grid for grid in grids if grid is not main and grid.name not in used]


def alike(main: Grid, others: Sequence[Grid]) -> list[Grid]:
    """List the sheets that seem to carry on the main one."""
    tables = [grid for grid in others if has_columns(grid) and not grid.hidden]
    own = finding.find(main) if tables else None
    return [grid for grid in tables if own and stacking.are_alike(own, finding.find(grid))]
