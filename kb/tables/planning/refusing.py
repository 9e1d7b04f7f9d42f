"""Tables that no layout reads, and that one would misread. Each is refused with an example of what to send."""

from kb.language import _
from kb.problems import KBError, Problem
from kb.tables.cells import values
from kb.tables.shape.table import Table
from kb.text import to_number


def refusal(cause: str) -> KBError:
    example = _(
        "Send a table like this one:\n"
        "Species, Leaves, Evergreen, Height (m)\n"
        "Oak, broad, no, 20-40\n"
        "Pine, needles in pairs, yes, 15-35"
    )
    return KBError(Problem("", f"{cause} {example}"))


def is_headless(table: Table) -> bool:
    """Tell whether the first row is data like the rest."""
    alike = sum(c.header in c.counts or ("." in c.header and to_number(c.header) is not None) for c in table.columns)
    first = table.columns[0]
    is_code = first.is_codes and values.is_code(first.header) and first.header[0] == first.sample[0][0]
    is_counted = first.header.isdecimal() and len(first.header) < 9 and first.cells[0] == str(int(first.header) + 1)
    return is_code or is_counted or alike > len(table.columns) / 2


def is_lists_in_columns(table: Table) -> bool:
    """Recognise a column for each hypothesis, with its signs beneath: lists of unequal length, or that share signs."""
    first, *rest = table.columns
    lengths = [len(column.counts) for column in table.columns]
    if not all(not c.hint and c.header and c.is_text and not any(c.cells[len(c.counts) :]) for c in table.columns):
        return False
    is_shared = any(first.counts.keys() & column.counts.keys() for column in rest)
    return is_shared or 2 * sum(length < max(lengths) for length in lengths) >= len(lengths)
