"""A table to look things up in: the user picks a code or a message, then its detail if it has several, and gets a fix.

Code,Meaning                 Error,Detail,Fix
E01,Door is open             Odd noise,Near the fan,Tighten it
E02,Does not drain           ,Near the pump,Bleed it

Each question's column narrows the one before. The outcome is asked last, unless it is a cause, which no user knows.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean

from kb.language import N_
from kb.tables.building import lookups
from kb.tables.building.lookups import is_headed_as_key, is_key
from kb.tables.cells import headings, values
from kb.tables.plan import Entry, Fit, Proposal
from kb.tables.planning import clues
from kb.tables.shape.table import Column, Table

LABEL = N_("Each row explains a code or a message")
SENTENCE = N_("Each row explains a code or a message, which the user picks or types.")
ROLES: tuple[str, ...] = ("question", *clues.ATTRIBUTES)
LONGEST = 200  # characters, on average, in cells that are to be buttons or names
_SEEN = ("error", "fault", "sign", "question")  # the hints of columns that lead to a row, wherever they stand
_FOUND = ("cause", "hypothesis", "class")  # and of those that no user knows

build = lookups.facts


def propose(table: Table) -> Iterator[Proposal]:
    if not (texts := _leading(table)):
        return
    key, fixes = (lookups.keys_among(texts) or texts)[0], table.having("fix", "advice")
    *asked, outcome = _path(texts, key, [c for c in fixes if not c.wish or c.position > texts[-1].position])
    entries = [
        *clues.attributes(table),
        *(Entry(column, "question", "choice", blank="above") for column in asked),
        Entry(outcome, "outcome", "" if _is_cause(outcome) else "choice", blank="above"),
    ]
    yield Proposal("codes", table, entries, _fit(table, entries, key, outcome), is_lookup=True)


def _leading(table: Table) -> list[Column]:
    """List the columns that could be steps on the way to a row. Beside what users see, a ticket's number is none."""
    columns = [column for column in table.columns if _may_lead(column, table)]
    has_codes = any(column.hint == "error" and column.is_codes for column in columns)
    is_seen = any(headings.hint(column.header) in ("error", "fault", "sign") for column in table.columns)

    def is_serial(column: Column, after: Column) -> bool:
        if is_headed_as_key(column):
            return column.hint == "id" and has_codes
        is_label = column.hint == "id" or (column.is_codes and not column.hint and not clues.is_context(column))
        return is_label and (is_seen or (column.is_unique and after.is_repeating))

    return [c for c, after in pairwise([*columns, *columns[-1:]]) if not is_serial(c, after)]


def _may_lead(column: Column, table: Table) -> bool:
    """Tell whether a column could be a step on the way to a row."""
    is_free = column.hint in (*_SEEN, *_FOUND, "outcome", "", "code", "id", "name", "notes", "group")
    is_filled = len(column.sample) > 1 and (column.cells[0] != "" or 2 * column.counts.total() > table.height)
    is_label = column.is_text or "role" in column.wish or is_headed_as_key(column) or _is_numbering(column, table)
    is_unfit = clues.may_name_people(column) or (not column.sure_hint and _length(column) > LONGEST)
    return is_free and is_filled and is_label and (bool(column.wish) or not is_unfit)


def _path(texts: list[Column], key: Column, fixes: list[Column]) -> list[Column]:
    """List the columns that lead to a row. The last names it: a cause, or else what a code stands for.

    Such a table reads from left to right: what is seen, why, and what to do. With no header for what to do, that is
    taken to be the last text.
    """
    texts = [column for column in texts if not (is_key(key) and _lists_causes(column, texts))]
    causes = [c for c in texts if c.hint in _FOUND and not c.is_codes and 2 * len(list(c.filled())) > len(c.cells)]
    ends = [column for column in texts if column.hint == "outcome"] or causes[:1]
    last = [column for column in texts[1:] if column.hint != "notes"][-1:] or texts[-1:]
    closing = [column for column in ends if column.position > key.position or not _is_cause(column)]
    stops = [column.position for column in (*(fixes or last), *closing)]
    edge = min(stops) if min(stops) >= texts[0].position else math.inf
    seen = [c for c in texts if c not in ends and (c is key or c.hint in _SEEN or c.position < edge)]
    if len(key.counts) == key.counts.total() or edge == math.inf:  # what stands before it needn't be asked first
        seen.sort(key=lambda column: column is not key)
    makes = [c for c in texts if is_key(key) and clues.is_context(c) and not any(values.items(x)[1:] for x in c.sample)]
    path = _fewest(list(dict.fromkeys([*makes, *seen])), share=1 if fixes else 0.95)
    messages = [c for c in texts if c not in (*path, *ends) and c.is_text and not c.is_codes and c.hint not in _FOUND]
    routes = ["\n".join(cells) for cells in zip(*(column.carried for column in path), strict=True)]
    messages = [column for column in messages if path and clues.determines(routes, column.cells)]
    is_bare = bool(path) and is_key(path[-1]) and (path[-1] is key or not path[-1].is_text or path[-1].is_codes)
    if messages and is_bare and not path[-1].is_wordy and all(map(_is_cause, ends)):
        own = [column for column in messages if len(column.counts) > 0.75 * len(set(routes[: clues.ROWS]))]
        messages.sort(key=lambda column: (column not in own, _merit_as_name(column)))
        path.append(min(messages, key=lambda c: bool(fixes) and (c.position > edge or c.is_gappy)))
    return [*path, *ends]


def _merit_as_name(column: Column) -> tuple[bool, bool, float]:
    """Sort the best first: words and not another code, and then the shortest."""
    is_code = all(any(map(str.isdigit, cell)) and " " not in cell for cell in column.sample)
    return column.hint != "name", is_code, _length(column)


def _lists_causes(column: Column, texts: list[Column]) -> bool:
    """Recognise all of a message's causes in one cell. The message is then the better name."""
    messages = (other for other in texts if other.is_wordy and other.hint not in _FOUND and other.is_unique)
    return column.hint in _FOUND and column.has_lists and any(messages)


def _fewest(columns: list[Column], share: float) -> list[Column]:
    """Keep the first few columns, which tell apart this share of the rows that all do, and any headed as seen."""
    told = [clues.distinct_share(*(column.carried for column in columns[: at + 1])) for at in range(len(columns))]
    last = next((at for at, part in enumerate(told) if part >= share * told[-1]), 0)
    return [column for at, column in enumerate(columns) if at <= last or column.hint in _SEEN]


def _is_cause(column: Column) -> bool:
    return (headings.hint(column.header) or headings.mention(column.header)) in _FOUND


def _is_numbering(column: Column, table: Table) -> bool:
    """Recognise bare numbers that stand before a table's phrases, and don't just count its rows."""
    first = next((other.position for other in table.columns if other.has_phrases and not other.names_sheets), -1)
    is_count = clues.is_row_id(column) and (bool(column.hint) or column.cells[0] in ("0", "1"))
    is_numbers = column.holds == "numbers" and all(map(str.isdecimal, column.sample)) and not is_count
    return is_numbers and column.position < first and (table.height > 100 or column.is_unique)


def _length(column: Column) -> float:
    return fmean(map(len, column.sample or [""]))


def _fit(table: Table, entries: list[Entry], key: Column, outcome: Column) -> Fit:
    """Such a table never repeats a row. It opens with a code, or has only a problem and its fix."""
    columns = [entry.column for entry in entries]
    texts = [column for column in table.columns if column.is_text]
    messages = [c for c in texts if c.is_wordy or c.hint in (*_FOUND, "fix", "advice", "notes")]
    is_chart = sum(column.holds == "marks" for column in table.columns) > 1
    is_distinct = clues.distinct_share(*(column.carried for column in (*columns, *messages))) >= 0.8
    if is_chart or not (is_distinct and (messages or (columns[1:] and is_key(key)))):
        return Fit.POSSIBLE if is_headed_as_key(key) or (key.is_unique and texts[1:] and not is_chart) else Fit.FORCED
    rest = [column for column in table.besides(outcome) if not column.is_context]
    if outcome.hint == "fault" and rest == table.having("fix", "advice", "effort", "id", "picture"):
        return Fit.LIKELY
    findings = table.having("fault", "hypothesis", "cause", "sign", "class", "outcome")
    findings += [] if key.sure_hint == "error" else table.having("name")
    is_first = all(column.position > key.position for column in findings if column is not key)
    is_alone = not table.having("sign", "hypothesis", "class") and not (table.having("cause") and table.having("fault"))
    is_coded = key.sure_hint == "error" or (is_alone and (is_headed_as_key(key) or (key.is_codes and key.is_unique)))
    is_explained = len(texts) < 3 or table.having("fix", "advice", "cause", "notes", "error")
    return Fit.LIKELY if is_first and is_coded and is_explained else Fit.POSSIBLE
