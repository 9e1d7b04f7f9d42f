"""Columns that users may not know until they know the result: how a case was resolved, or a species' family."""

from collections import defaultdict

from kb.tables.cells import headings, words
from kb.tables.plan import YES_NO, Entry, Plan
from kb.tables.planning import clues
from kb.tables.shape.table import Column

GIVEN_AWAY = 0.9  # of a blind guess's mistakes, saved by one column
COMPUTED = 0.99  # the same, by a number or between two outcomes, where a true sign can do nearly as well
ENOUGH = 25  # cases to show that


def is_telling(entry: Entry, plan: Plan) -> bool:
    column = entry.column
    if clues.is_context(column):
        return False
    if column.told == "code":
        return True
    if column.hint in ("class", "hypothesis", "cause") and (column.is_unique or not plan.outcome.column.wish):
        return column.word not in words.TRAITS
    return _in_cases(entry, plan) if plan.is_log else _in_a_chart(entry, plan)


def _in_cases(entry: Entry, plan: Plan) -> bool:
    column, outcome = entry.column, plan.outcome.column
    if len(outcome.cells) < ENOUGH or plan.outcome.kind == "number" or column.hint in ("sign", "error"):
        return False
    if entry.kind == YES_NO:
        return False
    if not column.is_text:
        return clues.foretold(outcome, column) >= COMPUTED
    if len(outcome.counts) == 2:
        return not outcome.hint and clues.foretold(outcome, column) >= COMPUTED
    is_group = len(column.counts) > 3 and not column.hint and clues.determines(outcome.cells, column.cells)
    return is_group or clues.foretold(outcome, column) >= (0.2 if column.hint in ("fix", "advice") else GIVEN_AWAY)


def _in_a_chart(entry: Entry, plan: Plan) -> bool:
    """A group sorts the rows into many small ones, or is the only column of words and stands before their names."""
    column, outcome = entry.column, plan.outcome.column
    if entry.kind != "choice":
        return False
    is_sorted = column.runs == len(column.counts) < 0.75 * len(column.cells)
    is_group = column.hint == "group" or (is_sorted and column.hint not in ("sign", "fault", "error"))
    is_rank = column.hint == "group" and column.word not in words.KINDS
    is_rank &= headings.hint(outcome.header) in ("hypothesis", "name")
    is_lone = [e for e in plan.having("question") if e.kind != YES_NO] == [entry] and len(plan.entries) > 6
    is_heading = is_lone and column.position < outcome.position < plan.entries[-1].column.position
    return is_heading or is_rank or (is_group and len(column.counts) >= max(6, len(column.cells) / 3))


def codes(plan: Plan) -> list[Entry]:
    """Find codes that follow a chart's names. They may only be the names again, or be what a display shows."""
    twins = [entry for entry in plan.having("ignore") if entry.column.told == "code" and plan.layout == "matrix"]
    unheaded = [entry for entry in twins if entry.column.is_codes and not headings.hint(entry.column.header)]
    return [entry for entry in unheaded if entry.column.position > plan.outcome.column.position]


def later(plan: Plan) -> list[Column]:
    """List what may be known only afterwards, by its header, or in cases by its place past the outcome."""
    outcome, asked = plan.outcome.column, [entry.column for entry in plan.having("question", "sign")]
    remedies = [c for c in asked if c.mention in ("fix", "advice") and c.is_text and c.position > 0]
    if not plan.is_log:
        remedies += [c for c in asked if c.hint == "effort" and c.holds == "numbers" and plan.having("fix")]
        return [*remedies, *_ratings(outcome, asked), *(column for column in asked if column.position in plan.later)]
    after = [column for column in asked if column.position > outcome.position > 0]
    openers = [column for column in asked if column.opening == outcome.opening]
    is_past_the_end = len(asked) - len(after) >= 3 or not outcome.is_headed
    is_past_the_end &= any(column.holds != "marks" for column in after)
    return [
        *remedies,
        *(column for column in asked if column.word in words.AFTERWARDS),
        *(column for column in after if _is_verdict(column) or is_past_the_end),
        *(column for column in openers if 2 * len(openers) < len(asked) and not column.is_context),  # a second outcome
    ]


def _ratings(outcome: Column, asked: list[Column]) -> list[Column]:
    """Find an engineer's scores for each failure, such as its severity. One that is known by name shows them all."""
    wholes = [c for c in asked if c.has_figures and not c.unit and all(map(str.isdecimal, c.sample))]
    scores = [c for c in wholes if c.position > outcome.position or all(len(cell) < 3 for cell in c.sample)]
    return scores if headings.mention(outcome.header) in ("fault", "cause") and any(map(_is_verdict, scores)) else []


def remarks(plan: Plan) -> list[Column]:
    """List the columns that each follow another, and add one ending to its header, as “Leaf shape source” does."""
    asked = {entry.column.word: entry.column for entry in plan.having("question")}
    endings = defaultdict(list)
    for word, column in asked.items():
        stem, _space, ending = word.rpartition(" ")
        if stem in asked and column.is_text:
            endings[ending].append(column)
    return [column for word, column in asked.items() if len(endings.get(word.rpartition(" ")[2], ())) > 2]


def _is_verdict(column: Column) -> bool:
    return not words.VERDICTS.isdisjoint(column.word.split())


def may_be_later(column: Column) -> bool:
    """A cost or a time is too weak a sign to ask about by itself."""
    parts = column.word.split() if len(column.counts) > 3 else []
    return _is_verdict(column) or not {column.hint, *map(headings.hint, parts)}.isdisjoint(("total", "effort", "fix"))
