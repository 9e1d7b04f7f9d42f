"""A hypothesis and its signs, in numbered columns or in one cell. With many rows for each, these are cases.

Disease,Symptom_1,Symptom_2        Plant,Problems seen
Flu,fever,cough                    Sunburn,"brown patches (0.9), dry tips"
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from kb.language import N_
from kb.tables.building import attributes, chart, records, signs
from kb.tables.building.facts import SLIPS, Fact, Found, Gathered, names_of
from kb.tables.cells import marks, people, values, words
from kb.tables.layouts import cases, matrix
from kb.tables.plan import Entry, Plan, Proposal
from kb.tables.planning import clues
from kb.tables.shape.table import Column, Table

LABEL = N_("Each row lists signs")
SENTENCE = N_("Each row lists the signs of one result. A sign that isn't listed counts as absent.")
ROLES: tuple[str, ...] = ("sign", "question", *clues.ATTRIBUTES)
SURE = 60  # outweighs a header that would make links of them


def propose(table: Table) -> Iterator[Proposal]:
    group = _side_by_side(table)
    for outcome in (column for column in clues.namers(table) if column not in group):
        texts = [c for c in table.having("sign", "") if c.is_text and c is not outcome][: clues.MANY]
        texts = [column for column in texts if "role" in column.wish] or texts
        if not group and 1 < len(texts) < 4 and outcome.is_unique:  # such as what is seen, and what to check then
            entries = [Entry(outcome, "outcome"), *(Entry(column, "sign") for column in texts)]
            yield Proposal("lists", table, entries, 0.02 * clues.weight(outcome), is_evident=False)
        for columns in [group] if group else [[column] for column in texts]:
            parts = [part for column in columns for cell in column.sample for part in signs.split(cell, not group)]
            has_figures = any(chance for _sign, chance in parts)
            is_log = outcome.is_repeating and not outcome.is_gappy and not has_figures
            fit = SURE if group or (has_figures and len(texts) == 1) else _fit(table, outcome, columns[0], is_log)
            entries = [Entry(outcome, "outcome", blank="" if is_log else "above")]
            entries += [Entry(column, "sign", "" if group else "list", blank="no") for column in columns]
            entries += cases.described(table, outcome) if is_log else matrix.described(table, outcome)
            entries += [Entry(c, "question") for c in table.having("") if c.holds == "marks"]
            is_evident = _is_evident(table, entries, is_log, is_sole=not texts[1:])
            rest = "question" if is_log else "ignore"
            yield Proposal("lists", table, entries, clues.weight(outcome) * fit, is_evident, rest, is_log)


def _is_evident(table: Table, entries: list[Entry], is_log: bool, is_sole: bool) -> bool:
    """The header says that they are signs, or else nothing besides them could be what users tell."""
    outcome = entries[0].column
    first, *more = (entry.column for entry in entries if entry.role == "sign")
    others = table.besides(*(entry.column for entry in entries))
    is_opened = len(others) < 3 and (outcome.position < first.position or outcome.sure_hint in clues.FINDINGS)
    if is_log and clues.is_stories(first):
        return False
    if first.sure_hint or words.hint(words.unnumbered(first.header)) == "sign" or (more and is_opened):
        return True
    return outcome.sure_hint in clues.FINDINGS and (is_sole or (is_log and not any(c.is_wordy for c in others)))


def _side_by_side(table: Table) -> list[Column]:
    """Find columns of one sign each: numbered alike, or running on without headers."""
    stems: dict[str, list[Column]] = defaultdict(list)
    stem = ""
    for column in table.columns:
        stem = words.plain(words.unnumbered(column.header)) or (stem if column.is_text else "")
        stems[stem].append(column)
    wished = [column for column in table.columns if column.wish.get("role") == "sign"]
    groups = (
        group for stem, group in stems.items() if stem and len(group) > 1 and _hold_signs(group, words.hint(stem))
    )
    return wished if len(wished) > 1 else next(groups, [])


def _hold_signs(group: list[Column], hint: str) -> bool:
    """Signs are words that no row repeats, and that turn up in more than one column. Answers are not like that."""
    texts = {cell for column in group for cell in column.sample}
    if hint == "person" or hint in clues.ATTRIBUTES or 2 * sum(bool(marks.chance(c)) for c in texts) >= len(texts):
        return False
    rows = [[cell for cell in row if cell in texts] for row in zip(*(c.cells[:500] for c in group), strict=True)]
    if sum(len(set(row)) < len(row) for row in rows) > 0.1 * len(rows) + 1:
        return False
    is_ragged = "" in group[-1].cells and "" not in group[0].cells
    is_shared = len(texts) < sum(len(column.sample) for column in group)
    is_vague = words.plain(group[0].header).startswith(("question", "feature", "attribute", "character", "вопрос"))
    if hint == "sign" and (is_ragged or not is_vague):
        return True
    return is_shared and (is_ragged or len(texts) > 2 * len(group))


def _fit(table: Table, outcome: Column, column: Column, is_log: bool) -> float:
    """Tell lists from signs with a comma in them, and from a key's several states."""
    lists = {
        cell: set(map(words.plain, values.items(cell))) for cell in column.sample if not cell.endswith(("?", "？"))
    }
    several = [cell for cell, items in lists.items() if len(items) > 1 and not any(map(values.span, items))]
    if not several or table.having("absent", "answer") or (not column.hint and people.has_names(column.sample)):
        return 1e-9
    seen = Counter(sign for items in lists.values() for sign in items)
    recurring = sum(all(seen[sign] > 1 for sign in lists[cell]) for cell in several)
    if is_log and 2 * recurring > max(len(several), 0 if column.hint else 2):
        return SURE if column.hint else 0.4 if outcome.hint not in clues.FINDINGS and cases.names(table) else 4
    if not outcome.is_unique and (outcome.is_gappy or table.having("present")):  # each row is likely one sign
        several = [cell for cell in several if re.search("[;；、|\n]", cell)]
    # Sentences that no other row shares may as well be the steps of a fix.
    are_sentences = not column.hint and not recurring and len(lists) > 2 and sum(map(len, seen)) > 25 * len(seen)
    alone, in_company = (1, 2) if are_sentences else (SURE, 8)
    is_plural = outcome.is_unique and words.plain(column.header).endswith(("s", "ы", "и"))
    others = [c for c in table.having("") if c not in (outcome, column) and not clues.is_row_id(c)]
    if column.hint or not others:
        needed = 0 if is_plural else 0.3 if outcome.is_unique else 0.5  # of the rows, with several signs
        return alone if column.share(several) > needed else 0.01
    questions = [other for other in others if not clues.unaskable(other, is_log=False)]  # which a key would ask
    doubt = math.prod(0.35 if other.is_text else 0.15 for other in questions)
    return in_company * doubt if column.share(several) >= 0.7 else 0.01


def build(plan: Plan, declared: Gathered) -> Iterator[Found]:
    if plan.is_log:
        yield from records.facts(plan, declared)
        return
    names, listed = names_of(plan.outcome.column, declared), signs.listed(plan, declared)
    yield from attributes.facts(plan, names)
    yield from signs.introduced(listed, declared)
    for key, chance, column, row in listed:
        yield Fact(("hypotheses", names[row], "evidence", key), chance or (marks.USUALLY,), column, row)
    if not all(sign.chance for sign in listed):
        yield SLIPS
    yield from chart.facts(plan, names, declared)
