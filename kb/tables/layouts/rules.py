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
SENTENCE = N_("Each row is a rule, and an empty cell sets no condition.")
ROLES: tuple[str, ...] = ("question", "advice", "fix", "effort", "picture", "fact")
FEW = 100  # rows, which could be rules even with every cell filled in

build = decisions.facts


def propose(table: Table) -> Iterator[Proposal]:
    for outcome in clues.namers(table):
        entries = [Entry(outcome, "outcome"), *(e for e in clues.attributes(table, outcome) if e.role in ROLES)]
        rest = table.besides(*(entry.column for entry in entries))
        before = [c for c in rest if c.position < outcome.position and not clues.unaskable(c, is_log=False)]
        after = [column for column in rest if before[1:] and column.position > outcome.position]
        fit = _fit(
            table, outcome, before if before[1:] else clues.answers(rest), is_last=bool(before[1:]) and not after
        )
        entries += [Entry(c, "fact" if _describes(c, outcome) else "ignore") for c in after]  # what follows from a rule
        yield Proposal("rules", table, entries, fit, rest="question", blank="auto", is_guess=True)


def _describes(column: Column, outcome: Column) -> bool:
    is_figure = column.holds == "numbers" and not clues.unaskable(column, is_log=False)
    return clues.is_fact(column, outcome, is_spare=True) or (
        is_figure and clues.determines(outcome.cells, column.cells)
    )


def _fit(table: Table, outcome: Column, asked: list[Column], is_last: bool) -> Fit:
    """Rules never repeat a row, and leave many answers open. So may a log, but only by leaving its cells empty."""
    is_download = any("listed" in column.wish for column in table.columns)
    if table.height > decisions.MOST or is_download or not asked[1:] or not (is_last or clues.rank(outcome)):
        return Fit.FORCED
    if clues.distinct_share(*(column.cells for column in (*asked, outcome))) < 0.95:
        return Fit.FORCED
    cells = len(asked) * table.height
    either = sum(count for column in asked for cell, count in column.counts.items() if _fits_any(cell)) / cells
    choices = [
        column for column in asked if column.sample[1:] and not (column.holds == "numbers" and column.measures[0])
    ]
    empty = sum(table.height - sum(1 for _cell in column.filled()) for column in choices) / cells
    is_decision = headings.mention(outcome.header) in ("advice", "fix") or outcome.word in ("then", "decision")
    is_open = either > 0.1 or (empty > 0.1 and (is_decision or (is_last and not outcome.is_repeating)))
    is_open |= table.height <= FEW and outcome.hint != "hypothesis" and (either > 0 or empty > 0.4) and is_last
    has_names = any(column.holds == "words" and column.distinct == table.height for column in asked)
    has_names |= any(column.hint in ("fault", "cause", "hypothesis") for column in asked)
    if is_open and (is_decision or (outcome.distinct < table.height and not outcome.is_wordy)) and not has_names:
        return Fit.LIKELY
    is_loose = outcome.distinct < table.height and (either or empty or clues.has_key_marks(table))
    return Fit.POSSIBLE if is_loose or (is_last and table.height <= FEW) else Fit.FORCED


def _fits_any(cell: str) -> bool:
    return values.is_wildcard(cell) or {marks.truth(state) for state in values.states(cell)} == {True, False}
