"""The columns that describe a hypothesis in any layout: its prior, its advice and its picture."""

from collections.abc import Sequence

from kb.language import _
from kb.problems import quote
from kb.tables import cells
from kb.tables.draft import Draft
from kb.tables.table import Column, Table

ROLES = ("prior", "advice", "picture")


def fill(draft: Draft, columns: Sequence[Column], names: Sequence[str]) -> None:
    """Read such columns. `names` holds each row's hypothesis, or nothing for a row that was left out."""
    for column in columns:
        texts: dict[str, dict[str, int]] = {}  # by hypothesis: each distinct text, and its first row
        for row, (name, cell) in enumerate(zip(names, column.cells, strict=True)):
            if name and cell and not cells.is_blank(cell):
                texts.setdefault(name, {}).setdefault(cell, row)
        for row, name in enumerate(names if column.role not in ("advice", "picture") else ()):
            if name not in texts:
                draft.places.setdefault(("hypotheses", name, "prior"), (column, row))
        {"advice": _advice, "picture": _pictures}.get(column.role, _priors)(draft, column, texts)


def priors_of(table: Table) -> list[Column]:
    """Find the prior in a table with a row per hypothesis, where a column of frequencies can mean nothing else."""
    columns = table.having("prior") or table.having("present")
    return [column for column in columns if 2 * len(cells.chances("", column.counts)) >= len(column.counts)][:1]


def _advice(draft: Draft, column: Column, texts: dict[str, dict[str, int]]) -> None:
    for name, rows in texts.items():
        hypothesis, at = draft.hypotheses[name], ("hypotheses", name, "advice")
        written = hypothesis.get("advice", "")
        hypothesis["advice"] = "\n".join(filter(None, [written, *(text for text in rows if text != written)]))
        draft.places.setdefault(at, (column, min(rows.values())))
    if texts:
        draft.notes.append(_("{column} is advice, shown with the result.").format(column=quote(column.title)))


def _pictures(draft: Draft, column: Column, texts: dict[str, dict[str, int]]) -> None:
    if not any(cell.startswith("http") for cell in column.counts):
        draft.leave_out(column, _("not web addresses"))
        return
    for name, rows in texts.items():
        address, row = next(iter(rows.items()))
        draft.hypotheses[name].setdefault("picture", address)
        draft.places.setdefault(("hypotheses", name, "picture"), (column, row))


def _priors(draft: Draft, column: Column, texts: dict[str, dict[str, int]]) -> None:
    values = cells.chances(column.header, column.counts)
    if "%" not in column.header:
        values |= {cell: (number,) for cell, number in column.measures[0].items()}
    priors: dict[str, float] = {}
    for name, rows in texts.items():
        for cell, row in rows.items():
            value = values.get(cell)
            if not value or len(value) > 1:
                draft.refuse(column.place(row), _("{value} is not a number.").format(value=quote(cell)))
            elif priors.setdefault(name, value[0]) != value[0]:
                message = _("{name} has another prior above. Keep one.").format(name=quote(name))
                draft.refuse(column.place(row), message)
            draft.places.setdefault(("hypotheses", name, "prior"), (column, row))
    are_counts = all(prior.is_integer() and prior >= 0 for prior in priors.values()) and sum(priors.values()) > 1
    if are_counts:
        draft.notes.append(_("The counts in {column} say how common each is.").format(column=quote(column.title)))
        draft.counts = draft.counts or priors
    elif priors:
        draft.notes.append(_("The figures in {column} say how common each is.").format(column=quote(column.title)))
        for name, prior in priors.items():
            draft.hypotheses[name].setdefault("prior", prior)
