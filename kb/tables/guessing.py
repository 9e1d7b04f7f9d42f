"""Which way round a table lies, which column is its outcome, and which layout it has."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import fmean

from kb.tables import cases, cells, links, lists, matrix, people, unaskable, words
from kb.tables.table import Column, Table
from kb.text import fold, to_number

FINDINGS = ("cause", "fault", "hypothesis", "outcome")  # the headers that name an outcome for sure
_GO_TO = re.compile(
    r"\b(go ?to|see|см\.?|перейти к|переход к|далее)( step| couplet| п\.)? ?\d|[转见至] ?\d|(\.{3}|→) ?\d+$"
)
_QUESTION = re.compile(r"\?$|^(is|are|has|have|does|do|can|won['’]t|есть) | ли |是否|吗$")
_CODE = re.compile(r"(?=\D*\d)\S+")
_LEAD = re.compile(r"\d+ ?[a-bа-б'′*][.)]?( .*)?")


def is_couplet_key(lines: Iterable[list[str]]) -> bool:
    """Recognise a printed key: pairs of leads (1a, 1b), some of which send the reader on to another pair."""
    rows = [[fold(cell) for cell in line if cell] for line in islice(lines, 60)]
    leads = sum(bool(_LEAD.fullmatch(row[0])) for row in rows)
    onward = sum(any(_GO_TO.search(cell[-200:]) for cell in row) for row in rows)
    numbered = sum(row[-1].isdigit() for row in rows)
    is_paired = leads >= max(2, 0.7 * len(rows))
    return (is_paired and (onward > 0 or 0 < numbered < leads)) or onward >= max(2, len(rows) / 4)


def is_headless(table: Table) -> bool:
    """Tell whether the first row is data like the rest."""
    alike = sum(
        column.header in column.counts or ("." in column.header and to_number(column.header) is not None)
        for column in table.columns
    )
    return alike > len(table.columns) / 2


def is_lists_in_columns(table: Table) -> bool:
    """Recognise a column for each hypothesis, with its signs beneath: lists of unequal length, or that share signs."""
    first, *rest = table.columns
    lengths = [len(column.counts) for column in table.columns]
    if not all(not c.role and c.header and _is_text(c) and not any(c.cells[len(c.counts) :]) for c in table.columns):
        return False
    is_shared = any(first.counts.keys() & column.counts.keys() for column in rest)
    return is_shared or 2 * sum(length < max(lengths) for length in lengths) >= len(lengths)


def is_transposed(table: Table) -> bool | None:
    """Tell whether the questions run down the side, and the hypotheses along the top. None if nothing shows it."""
    side, *rest = table.columns
    if len(rest) < 2 or not _names_rows(side) or any(column.role in ("question", "present") for column in rest):
        return False
    if any(column.role in ("advice", "prior", *FINDINGS) for column in rest) and len(rest) < 8:
        return False
    # A question's cells are all of a kind: all yes or no, all numbers, or all words.
    kinds = [[_kind(cell) for cell in column.cells[:50]] for column in rest[:50]]
    mixed_columns, mixed_rows = (
        fmean(len(set(line) - {""}) > 1 for line in lines) for lines in (kinds, zip(*kinds, strict=True))
    )
    if min(mixed_columns, mixed_rows) <= 0.1 and max(mixed_columns, mixed_rows) > 0.5:
        return mixed_columns > mixed_rows
    labels = side.cells[:500]
    if side.role == "question" or _are_questions(labels) or any(words.role(t) in ("prior", "advice") for t in labels):
        return True
    is_told = side.header or any(c.role for c in rest) or _are_questions([column.header for column in rest])
    has_pairs = any(len(cells.figures(cell)) > 1 for cell in rest[0].cells[:50])  # textbooks print these one way
    return False if is_told or has_pairs or not _is_chart(rest) else None


def _are_questions(labels: Sequence[str]) -> bool:
    return 2 * sum(bool(_QUESTION.search(fold(label.replace("_", " ")))) for label in labels) > len(labels)


def _kind(cell: str) -> str:
    if cells.is_blank(cell):
        return ""
    return "number" if cells.span(cell) or cells.figures(cell) else "chance" if cells.chance(cell) else "text"


def _is_text(column: Column) -> bool:
    sample = list(islice(column.counts, unaskable.SAMPLE))
    return 2 * sum(_kind(cell) == "text" and not cells.is_date(cell) for cell in sample) > len(sample)


def _is_once_each(column: Column) -> bool:
    distinct = len(set(map(fold, column.counts)))
    return distinct > 0.75 * len(column.cells) or distinct == column.counts.total() > len(column.cells) / 2


def _names_rows(column: Column) -> bool:
    return _is_once_each(column) and _is_text(column)


def candidates(table: Table) -> list[Column]:
    """List the columns that could be an outcome, the most plausible first."""
    ends = (table.columns[-1], table.columns[0])
    usable = [column for column in table.columns if column.role in (*FINDINGS, "name") or _could_be_outcome(column)]
    own = outcomes(table)  # a key may name its rows by codes, and a correction must be open to undoing
    usable = [column for column in usable if column in own or column.role or not _is_id(column)]
    return sorted(
        usable,
        key=lambda c: (
            _labels_cases(c),
            c.role not in (*FINDINGS, "name"),
            c not in ends,
            not _is_text(c),
            -c.position,
        ),
    )


def _is_id(column: Column) -> bool:
    codes = sum(bool(_CODE.fullmatch(cell)) for cell in column.counts)  # such as T-1001 or c7f3a9
    return _names_rows(column) and (unaskable.is_serial(column) or codes > 0.75 * len(column.counts))


def _labels_cases(column: Column) -> bool:
    return _is_id(column) or (_names_rows(column) and people.has_names(column))


def _could_be_outcome(column: Column) -> bool:
    if column.role in ("advice", "picture", "notes", "person", "id", "present", "absent") or len(column.counts) < 2:
        return False
    return _names_rows(column) or not unaskable.reason(column, is_key=False)


def outcomes(table: Table) -> list[Column]:
    """Find the outcome column: one, or several if they are about equally likely, or none."""
    headed = [column for column in table.having(*FINDINGS) if column.counts]
    names = [column for column in table.having("name") if column.counts]
    if not headed and table.having(*FINDINGS) and not names:
        return []
    if headed:
        return _among_headed(table, headed, [column for column in names if _names_rows(column)])
    usable = [column for column in table.columns if column.counts and not unaskable.is_row_id(column)]
    usable = [column for column in usable if column.role not in ("person", "notes", "advice", "picture")]
    if len(usable) < 2:
        return usable
    may_name = len(usable) > 2 and not table.having("present")  # "Character" may head a column of people
    first = (names or [column for column in usable if column.role != "question" or may_name] or usable)[0]
    last = next((column for column in reversed(usable) if _could_be_outcome(column)), first)
    if first is last or ((links.recognises(table, first) or lists.recognises(table, first)) and _leads(table, first)):
        return [first]
    if _names_rows(first):
        return _name_or_last(table, first, last)
    if first.role == "name" and len(first.counts) < len(first.cells) / 2:
        return [first]
    if people.has_names(last):  # or else results in title case
        return [*[column for column in reversed(usable) if column is not last and _could_be_outcome(column)][:2], last]
    between = usable[1:-1]
    is_odd_one = _is_text(first) and len(between) > 1 and not any(map(_is_text, [*between, last]))
    return [last, first] if is_odd_one and all(_is_like(last, column) for column in between) else [last]


def _leads(table: Table, first: Column) -> bool:
    """Two unknown headers could be links either way round, or cases. Links name their hypothesis first."""
    return _is_text(first) and (bool(table.having("question", "present")) or first is table.columns[0])


def _is_like(one: Column, other: Column) -> bool:
    return (cells.truths(one.counts) is None) == (cells.truths(other.counts) is None) and (
        cases.is_measure(one) == cases.is_measure(other)
    )


def _among_headed(table: Table, headed: list[Column], names: list[Column]) -> list[Column]:
    causes = [column for column in headed if column.role == "cause"]
    if causes and len(headed) == 2 and table.having("fault") and not table.having("question"):
        return causes[:1]
    if names and not any(map(_names_rows, headed)) and matrix.has_key_marks(table):
        return names[:1]
    if len(headed) == 1:
        return headed
    if len(naming := [column for column in headed if _names_rows(column)]) == 1:
        return naming
    if headed[-1] is table.columns[-1] and not naming and not table.having("question"):
        return headed[-1:]
    specific = [column for column in headed if column.role != "outcome" and words.plain(column.header) != "condition"]
    return specific or headed


def _name_or_last(table: Table, first: Column, last: Column) -> list[Column]:
    """Choose between a row per name, and cases that each have a label."""
    is_chart = _is_chart([column for column in table.besides(first) if not column.role])
    are_serial = unaskable.is_serial(first)
    if matrix.has_key_marks(table) or len(first.cells) < (8 if are_serial else 20):
        return [first]
    if are_serial and (_is_text(last) or not is_chart):
        return [last]
    if is_chart and not _is_text(last) and not are_serial:
        return [first]
    classes = [c for c in table.besides(first, last) if _is_text(c) and _could_be_outcome(c) and not _is_text(last)]
    return sorted([first, *classes[-3:], last], key=_labels_cases)


def _is_chart(columns: list[Column]) -> bool:
    """Tell whether nearly all columns hold yes and no, ticks or probabilities."""
    samples = [[cell for cell in islice(column.counts, 50) if not cells.is_unknown(cell)] for column in columns]
    fitting = sum(all((chance := cells.chance(cell)) and max(chance) <= 1 for cell in sample) for sample in samples)
    return fitting >= 0.8 * len(columns)


def layout(table: Table, outcome: Column) -> str:
    if lists.recognises(table, outcome):
        return "lists"
    if links.recognises(table, outcome):
        return "links"
    if _is_once_each(outcome) and not cases.is_measure(outcome):
        return "matrix"
    # Pairs of probabilities are an expert's judgement, never a record of one case.
    graded = [cell for column in table.besides(outcome) for cell in column.cells[:20] if cell]
    pairs = sum(len(cells.figures(cell)) > 1 for cell in graded)
    return "matrix" if pairs > len(graded) / 2 else "cases"
