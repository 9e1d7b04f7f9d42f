"""A matrix's column of totals, which is no question: the sums of its rows, or how many cases each row counts."""

from dataclasses import replace

from kb.language import _
from kb.problems import quote
from kb.tables import cells, words
from kb.tables.draft import Draft
from kb.tables.table import Column, Table

_HEADCOUNTS = ("patients", "cases", "пациентов", "больных", "случаев", "患者数", "病例数")


def settle(draft: Draft, table: Table) -> Table:
    """Leave out sums, and turn counts such as 45 of 50 patients into shares."""
    sums = [c for c in table.columns if words.plain(c.header) in words.TOTALS and all(map(str.isdecimal, c.counts))]
    for column in sums:
        draft.leave_out(column, _("totals"))
    table = Table(table.besides(*sums))
    total = next((c for c in table.having("prior") if words.plain(c.header).endswith(_HEADCOUNTS)), None)
    counts = table.having("", "question")
    if not total or len(counts) < 2 or all(cells.truths(column.counts) is not None for column in counts):
        return table
    if not all(_is_part(column, total) for column in counts):
        return table
    draft.notes.append(_("I took each number for a count out of {column}.").format(column=quote(total.title)))
    draft.allow_slips()
    return Table([_shares(column, total) if column in counts else column for column in table.columns])


def _is_part(column: Column, total: Column) -> bool:
    pairs = [(part, whole) for part, whole in zip(column.cells, total.cells, strict=True) if part]
    return not words.with_unit(column.header)[1] and all(
        part.isdecimal() and whole.isdecimal() and len(part + whole) < 20 and max(1, int(part)) <= int(whole)
        for part, whole in pairs
    )


def _shares(column: Column, total: Column) -> Column:
    pairs = zip(column.cells, total.cells, strict=True)
    return replace(column, cells=[part and f"{int(part) / int(whole):.4g}" for part, whole in pairs])
