"""A decision table: each row is a rule, and a result may have many. An empty cell sets no condition.

Room,Pets,Budget,Advice
kitchen,,low,Vinyl
bedroom,no,any,Carpet
hall; kitchen,yes,high,Tile
"""

from collections.abc import Iterator

from kb.language import N_
from kb.tables.building import decisions
from kb.tables.cells import headings, marks, values
from kb.tables.plan import Entry, Fit, Proposal
from kb.tables.planning import clues
from kb.tables.shape.table import Column, Table

LABEL = N_("Each row is a rule")
SENTENCE = N_("These are rules, and an empty cell sets no condition.")
ROLES: tuple[str, ...] = ("question", "advice", "picture", "fact")
FEW = 100  # rows, which could be rules even with every cell filled in

build = decisions.facts


def propose(table: Table) -> Iterator[Proposal]:
    is_short = table.height <= decisions.MOST
    askable = [column for column in table.columns if is_short and not clues.unaskable(column, is_log=False)]
    loose = [column for column in askable if _is_loose(column) and column.hint not in clues.ATTRIBUTES]
    for outcome in clues.candidates(table):
        told = _told(table, outcome)
        rest = table.besides(outcome, *(entry.column for entry in told))
        asked = [column for column in askable if column in rest]
        before = [column for column in asked if column.position < outcome.position]
        after = [column for column in rest if before[1:] and column.position > outcome.position]
        is_past_all = outcome is table.columns[-1] or all(column.position < outcome.position for column in loose)
        is_last = len(before) > 1 and is_past_all
        facts = [Entry(column, "fact") for column in after if column not in loose and _describes(column, outcome)]
        entries, later = [Entry(outcome, "outcome"), *told, *facts], frozenset(column.position for column in after)
        fit = _fit(table, outcome, before if is_last else asked, is_last)
        yield Proposal("rules", table, entries, fit, rest="question", blank="auto", later=later, is_guess=True)


def _told(table: Table, outcome: Column) -> list[Entry]:
    """A fix is advice here: if it fails, no other rule holds whose fix could be tried."""
    roles = {"advice": "advice", "fix": "advice", "picture": "picture"}
    return [Entry(e.column, roles[e.role]) for e in clues.attributes(table, outcome) if e.role in roles]


def _is_loose(column: Column) -> bool:
    """Tell a condition from what follows from a rule, such as its price."""
    return column.holds == "marks" or any(values.is_range(cell) or _fits_any(cell) for cell in column.sample)


def _fits_any(cell: str) -> bool:
    return values.is_wildcard(cell) or {marks.truth(state) for state in values.states(cell)} == {True, False}


def _describes(column: Column, outcome: Column) -> bool:
    if column.holds == "numbers" and not clues.unaskable(column, is_log=False):
        return clues.determines(outcome.cells, column.cells)
    return clues.is_fact(column, outcome, is_spare=True)


def _fit(table: Table, outcome: Column, asked: list[Column], is_last: bool) -> Fit:
    """Rules never repeat a row, and none of their conditions names it, as a chart's first column does."""
    is_download = any("listed" in column.wish for column in table.columns)
    if is_download or not asked[1:] or any(map(_fits_any, outcome.sample)):
        return Fit.FORCED
    is_open = _is_open(outcome, asked, is_last) or (is_last and clues.has_rule_numbers(table))
    is_distinct = clues.distinct_share(*(column.cells for column in (*asked, outcome))) >= 0.95
    if not (is_distinct and (is_last or clues.rank(outcome))):
        return Fit.POSSIBLE if is_open else Fit.FORCED
    is_repeated = outcome.distinct < table.height
    is_named = any(column.hint in ("fault", "cause", "hypothesis") or _is_names(column) for column in asked)
    is_result = is_repeated or (is_last and headings.hint(outcome.header) not in clues.FINDINGS)
    if is_open and not is_named and (_is_advice(outcome) or (is_result and not outcome.is_wordy)):
        return Fit.LIKELY
    is_loose = is_repeated and (clues.has_key_marks(table) or any("" in column.cells for column in asked))
    return Fit.POSSIBLE if is_loose or (is_last and table.height <= FEW) else Fit.FORCED


def _is_names(column: Column) -> bool:
    return column.holds == "words" and column.distinct == len(column.cells)


def _is_advice(outcome: Column) -> bool:
    return headings.mention(outcome.header) in ("advice", "fix") or outcome.word in ("then", "decision")


def _is_open(outcome: Column, asked: list[Column], is_last: bool) -> bool:
    """Rules leave many answers open. So may a log of diagnoses, but only by leaving its cells empty."""
    cells = len(asked) * len(outcome.cells)
    either = sum(count for column in asked for cell, count in column.counts.items() if _fits_any(cell)) / cells
    choices = [c for c in asked if c.sample[1:] and (c.holds != "numbers" or _is_loose(c))]
    empty = sum(values.is_blank(cell) for column in choices for cell in column.cells) / cells
    is_few = is_last and len(outcome.cells) <= FEW and headings.hint(outcome.header) != "hypothesis"
    is_no_log = _is_advice(outcome) or (is_last and not outcome.is_repeating)
    return either > (0 if is_few else 0.1) or empty > (0.1 if is_no_log else 0.4 if is_few else 1)
