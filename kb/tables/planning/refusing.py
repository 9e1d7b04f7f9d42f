"""Tables that no layout reads, and that one would misread. Each is refused with an example of what to send."""

import re
from collections.abc import Iterable
from itertools import islice

from kb.language import _
from kb.problems import KBError, Problem
from kb.tables.cells import values
from kb.tables.shape.table import Table
from kb.text import fold, to_number

_GO_TO = re.compile(
    r"\b(go ?to|see|см\.?|перейти к|переход к|далее)( step| couplet| п\.)? ?\d|[转见至] ?\d|(\.{3}|→) ?\d+$"
)
_LEAD = re.compile(r"\d+ ?[a-bа-б'′*][.)]?( .*)?")
_STEP = re.compile(r"(?:\D{0,15})(\d{1,4})(?: ?[a-eа-д'′*]?[.)]?)")


def refusal(cause: str) -> KBError:
    example = _(
        "Send a table like this one:\n"
        "Species, Leaves, Evergreen, Height (m)\n"
        "Oak, broad, no, 20-40\n"
        "Pine, needles in pairs, yes, 15-35"
    )
    return KBError(Problem("", f"{cause} {example}"))


def is_printed_key(lines: Iterable[list[str]]) -> bool:
    """Recognise leads (1a, 1b), some of which send the reader on to a later step."""
    rows = [[fold(cell) for cell in line if cell] for line in islice(lines, 60)]
    leads = sum(bool(_LEAD.fullmatch(row[0])) for row in rows)
    onward = sum(any(_GO_TO.search(cell[-200:]) for cell in row) for row in rows)
    numbered = sum(row[-1].isdigit() for row in rows)
    is_paired = leads >= max(2, 0.7 * len(rows))
    return (is_paired and (onward > 0 or 0 < numbered < leads)) or onward >= max(2, len(rows) / 4) or _is_tree(rows[1:])


def _is_tree(rows: list[list[str]]) -> bool:
    """Tell whether each step that opens a row is pointed to from an earlier row, and hardly any from a later one."""
    steps = [found[1] if (found := _STEP.fullmatch(row[0])) else "" for row in rows]
    targets = [
        (found[1], steps.index(found[1]) - at)
        for at, row in enumerate(rows)
        for cell in row[1:]
        if (found := _STEP.fullmatch(cell)) and found[1] in steps and found[1] != steps[at]
    ]
    later = {step for step, distance in targets if distance > 0}
    is_wordy = sum(max(map(len, row)) for row in rows) > 9 * len(rows)
    return is_wordy and max(2, 0.9 * (len(set(steps)) - 1), 0.8 * len(targets)) <= len(later)


def is_headless(table: Table) -> bool:
    """Tell whether the first row is data like the rest."""
    alike = sum(c.header in c.counts or ("." in c.header and to_number(c.header) is not None) for c in table.columns)
    first = table.columns[0]
    is_code = first.is_codes and values.is_code(first.header) and first.header[0] == first.sample[0][0]
    return is_code or alike > len(table.columns) / 2


def is_lists_in_columns(table: Table) -> bool:
    """Recognise a column for each hypothesis, with its signs beneath: lists of unequal length, or that share signs."""
    first, *rest = table.columns
    lengths = [len(column.counts) for column in table.columns]
    if not all(not c.hint and c.header and c.is_text and not any(c.cells[len(c.counts) :]) for c in table.columns):
        return False
    is_shared = any(first.counts.keys() & column.counts.keys() for column in rest)
    return is_shared or 2 * sum(length < max(lengths) for length in lengths) >= len(lengths)
