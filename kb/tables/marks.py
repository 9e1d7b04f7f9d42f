"""What the marks of a chart mean, where that depends on the other marks that it uses."""

from kb.language import _
from kb.problems import quote
from kb.tables import cells
from kb.tables.draft import Draft
from kb.tables.table import Column

Chances = dict[str, tuple[float, ...]]  # by a cell's text
ONE_PLUS = 0.65  # the lowest grade, between ± and ++


def in_context(draft: Draft, chances: dict[Column, Chances]) -> dict[Column, Chances]:
    """Settle `+` and `○` by the whole chart, and say how the less plain marks were read."""
    used = {cell: column for column, found in reversed(chances.items()) for cell in found}
    meanings: Chances = {}
    if any(cell.startswith("++") for cell in used):
        meanings["+"] = (ONE_PLUS,)
        draft.notes.append(_("Pluses say how often: +++ is 95%, ++ is 80%, + is 65%, ± is 50%, and a dash is never."))
    rings = cells.RINGS & used.keys()
    if rings and all(cell in ("x", "X", "×") for cell in used if cells.is_tick(cell)):
        meanings |= {cell: (float(cell in rings),) for cell in used if cell in rings or cells.is_tick(cell)}
    elif rings and not any("" in column.cells for column, found in chances.items() if found):
        meanings |= dict.fromkeys(rings, (0.0,))
    messages = {
        1.0: _("I took {mark} to mean yes. If it doesn't, write a word such as “sometimes” or “never”."),
        0.5: _("I took {mark} to mean “sometimes”. If it doesn't, write a word such as “rarely” or “never”."),
        0.0: _("I took {mark} to mean no. If it doesn't, write a word such as “sometimes” or “always”."),
    }
    for cell, column in used.items():
        if cell in rings or cells.is_half_tick(cell):
            message = messages[meanings.get(cell, (0.5,))[0]]
            draft.warnings.append(column.problem(cell, message.format(mark=quote(cell))))
    return {column: {c: meanings.get(c, value) for c, value in found.items()} for column, found in chances.items()}


def says_no(draft: Draft, chances: dict[Column, Chances]) -> bool:
    """Tell whether the chart writes no out, so that a blank is unknown. Warn if that turns on a few cells."""
    noes = [
        (c, cell) for c, found in chances.items() for cell in found if found[cell] == (0,) and not cells.figures(cell)
    ]
    worded = [
        column
        for column, found in chances.items()
        if found and found.keys() == column.counts.keys() and not are_ticks(found, table_says_no=True)
    ]
    blanks = sum(column.cells.count("") for column in worded if not any(map(cells.figures, column.counts)))
    if noes and blanks > sum(column.counts[cell] for column, cell in noes):
        column, cell = noes[0]
        message = _(
            "This cell says {value}, so I took the table's empty cells for unknown, not for no. "
            "If they mean no, write that in them, or empty the cells that say it."
        )
        draft.warnings.append(column.problem(cell, message.format(value=quote(cell))))
    return bool(noes)


def are_ticks(chances: Chances, table_says_no: bool) -> bool:
    """Tell whether a blank in this column means no. Beside a plus, the dash has that job."""
    return all(map(cells.is_mark, chances)) and not (table_says_no and any(cell[0] == "+" for cell in chances))
