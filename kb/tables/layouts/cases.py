"""A row per past case, with its outcome and a column per question.

Fever,Onset,Age,Diagnosis
yes,sudden,34,Flu
no,,61,Cold
"""

from collections.abc import Iterator

from kb.language import N_
from kb.tables.building import records
from kb.tables.cells import words
from kb.tables.plan import Entry, Fit, Proposal
from kb.tables.planning import clues, kinds
from kb.tables.shape.table import Column, Table

LABEL = N_("Each row is a past case")
SENTENCE = N_("Each row is a past case, and I learn from them.")
ROLES: tuple[str, ...] = ("question", "sign", "advice", "fix", "picture")
WIDEST = 30  # columns are enough to see which one the others go with

build = records.facts


def propose(table: Table) -> Iterator[Proposal]:
    habitual = _by_habit(table)
    has_key_marks = clues.has_key_marks(table)
    has_names = any(column.holds == "words" and column.is_unique and not column.is_codes for column in table.columns)
    for outcome in clues.candidates(table):
        entries = [Entry(outcome, "outcome", "number" if kinds.is_measure(outcome) else ""), *described(table, outcome)]
        is_key = has_key_marks and (has_names or table.height < 5 * outcome.distinct)
        is_chart = outcome is table.columns[0] and outcome.is_text and not outcome.is_repeating
        is_chart |= clues.may_number_rows(outcome, table)
        is_usual = outcome is habitual or (outcome.hint in clues.FINDINGS and outcome.hint != "name")
        fit = Fit.LIKELY if is_usual and not (is_key or is_chart) else Fit.POSSIBLE
        fit = fit if _repeats(outcome) and clues.leaves_questions(table, entries, is_log=True) else Fit.FORCED
        yield Proposal("cases", table, entries, fit, rest="question", is_log=True)


def _repeats(outcome: Column) -> bool:
    is_repeating = not outcome.is_unique and outcome.distinct < outcome.counts.total()
    return is_repeating or (not outcome.is_text and kinds.is_measure(outcome))


def described(table: Table, outcome: Column) -> list[Entry]:
    """Find the columns of advice and pictures that have one text for each outcome."""
    entries = [entry for entry in clues.attributes(table, outcome) if entry.role in ROLES]
    entries = [entry for entry in entries if entry.column.word not in words.AFTERWARDS]
    return [entry for entry in entries if outcome.is_text and _is_usual(outcome, entry.column)]


def _is_usual(outcome: Column, column: Column) -> bool:
    """Tell whether each outcome has one text, but for a rare slip."""
    pairs = {pair for pair in zip(outcome.cells[: clues.ROWS], column.cells, strict=False) if all(pair)}
    return len(pairs) <= 1.05 * len({name for name, _text in pairs})


def _by_habit(table: Table) -> Column | None:
    """With no header to say, the outcome is last, if it is filled in and no other column stands out.

    A lone column of words does, and so does one that the others go with more, or one with more words to choose from.
    """
    options = [c for c in table.columns if "role" not in c.wish and _repeats(c) and not clues.unaskable(c, is_log=True)]
    if not options or any(clues.rank(c) > 0 and c.position > options[-1].position for c in table.columns):
        return None
    last, texts = options[-1], [column for column in options if column.is_text]
    if last.counts.total() < 0.8 * table.height or any(c.hint in clues.FINDINGS and c.hint != "name" for c in options):
        return None
    if any(column.has_wildcards and not column.has_figures for column in options):  # these are rules
        return None
    if options[0].is_text and 3 * options[0].runs < last.runs:  # the rows are listed by the first column
        return None
    if kinds.is_measure(last):
        return None if options[0].is_text and options[2:] else last
    is_only = [column for column in options if column.holds == last.holds] == [last]
    if not options[2:] or (is_only and (last.is_text or (len(last.cells) < 40 and texts[1:]))):
        return last
    cells = {column: clues.coarse(column) for column in [*options[: WIDEST - 1], last]}
    classes = [column for column in cells if column is last or len(column.counts) < clues.MANY or column.is_text]
    ties = {c: sum(clues.association(cells[c], cells[other]) for other in cells if other is not c) for c in classes}
    has_hub = max(ties.values()) > ties[last] + 2 * len(cells)
    is_outdone = len(texts) == 1 or (last.is_text and any(column.distinct > last.distinct for column in texts))
    return None if has_hub or is_outdone else last
