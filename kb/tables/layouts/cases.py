"""A row per past case, with its outcome and a column per question.

Fever,Onset,Age,Diagnosis
yes,sudden,34,Flu
no,,61,Cold
"""

from collections.abc import Iterator

from kb.language import N_
from kb.tables.building import records
from kb.tables.cells import words
from kb.tables.plan import Entry, Proposal
from kb.tables.planning import clues, kinds
from kb.tables.shape.table import Column, Table

LABEL = N_("Each row is a past case")
SENTENCE = N_("Each row is a past case, and I learn from them.")
ROLES: tuple[str, ...] = ("question", "sign", "advice", "fix", "picture")
WIDEST = 30  # columns are enough to offer, and to see which one the others go with

build = records.facts


def propose(table: Table) -> Iterator[Proposal]:
    options = clues.candidates(table)
    fitting = [c for c in options if not c.is_unique or (not c.is_text and kinds.is_measure(c))]
    headed = _by_header(table, fitting)
    is_disputed = any(column.hint in ("advice", "fix") for column in headed)
    if any(column.hint == "name" for column in names(table)[:1]):  # its Species may only describe each named one
        is_disputed |= any(words.plain(c.header) in words.TRAITS and c is not table.columns[-1] for c in headed)
    odds = headed or _by_structure(table, list(filter(_may_be_found, fitting)))
    fit = 0.1 if names(table) and clues.has_key_marks(table) else 1
    for outcome in sorted(options, key=lambda column: -odds.get(column, 0))[:WIDEST]:
        unlikely = clues.weight(outcome) * (0.02 if outcome in fitting else 0.001)
        score = odds[outcome] * _fit(table, outcome) if outcome in odds else unlikely
        entries = [Entry(outcome, "outcome", "number" if kinds.is_measure(outcome) else ""), *described(table, outcome)]
        asking, is_evident = clues.as_questions(table.besides(*(entry.column for entry in entries)), is_log=True)
        is_evident &= outcome in odds and not is_disputed
        is_evident &= outcome.holds != "prose" or outcome.hint in clues.FINDINGS
        yield Proposal("cases", table, entries, score * fit * asking, is_evident, rest="question", is_log=True)


def _may_be_found(column: Column) -> bool:
    return not clues.unaskable(column, is_log=True) or (column.is_text and not column.header)


def described(table: Table, outcome: Column) -> list[Entry]:
    """Find the columns of advice and pictures that have one text for each outcome."""
    entries = [entry for entry in clues.attributes(table, outcome) if entry.role in ROLES]
    entries = [entry for entry in entries if words.plain(entry.column.header) not in words.AFTERWARDS]
    return [entry for entry in entries if outcome.is_text and _is_usual(outcome, entry.column)]


def _is_usual(outcome: Column, column: Column) -> bool:
    """Tell whether each outcome has one text, but for a rare slip."""
    pairs = {pair for pair in zip(outcome.cells[: clues.ROWS], column.cells, strict=False) if all(pair)}
    return len(pairs) <= 1.05 * len({name for name, _text in pairs})


def names(table: Table) -> list[Column]:
    return [c for c in table.columns if clues.weight(c) >= 1 and c.holds == "words" and c.is_unique]


def _by_header(table: Table, options: list[Column]) -> dict[Column, float]:
    """Weigh the columns that are headed as outcomes. Of Species and Diagnosis, it is the one that ends the row."""
    odds = {c: clues.weight(c) for c in options if c.hint in clues.FINDINGS and c.hint != "name"}
    last, is_vague = table.columns[-1], all(column.hint == "class" for column in odds)
    for advice in (c for c in options if c.hint in ("advice", "fix") and c.is_repeating and c.holds == "words"):
        is_aim = is_vague or (advice is last and advice.hint == "advice")  # a Diagnosis may be what it is chosen by
        if odds and is_aim and not any(_is_usual(column, advice) for column in odds):
            return odds | {advice: max(odds.values()) / 2}
    return odds | {last: 4 * odds[last]} if len(odds) > 1 and last in odds and last.hint != "class" else odds


def _by_structure(table: Table, options: list[Column]) -> dict[Column, float]:
    """Weigh the columns where no header says which is the outcome. It is usually last, but that is only a habit.

    The only column of words stands out, though less among the inputs of a measure. So does the column that all the
    others go with.
    """
    if not options:
        return {}
    odds = {c: {"name": 4, "fix": 1, "advice": 1}.get(c.hint, max(0.5, clues.weight(c))) for c in options}
    first, last = options[0], options[-1]
    odds[last] *= 20
    odds[first] *= 1 if first is last else 5
    texts = [column for column in options if column.is_text]
    if len(texts) == 1 and len(options) > 2:
        odds[texts[0]] *= 6 if kinds.is_measure(last) and texts != [first] else 10
    some = list(dict.fromkeys([last, *texts, *options]))[:WIDEST]
    cells = {column: clues.coarse(column) for column in some}
    classes = [column for column in some if column is last or len(column.counts) < clues.MANY or column.is_text]
    ties = {c: sum(clues.association(cells[c], cells[other]) for other in some if other is not c) for c in classes}
    is_only = [column for column in options if column.holds == last.holds] == [last]
    is_set_apart = is_only and (last.is_text or table.height < 40)
    hub = max(ties, key=ties.__getitem__)
    if hub is not last and ties[hub] > ties[last] + 2 * len(some) and not is_set_apart:
        odds[hub] = max(odds[hub], odds[last])
    return {column: value / max(odds.values()) for column, value in odds.items()}


def _fit(table: Table, outcome: Column) -> float:
    """Doubt cases that never repeat a pairing, as links don't, and few cases that each have a name."""
    texts = [c for c in table.having("", "sign", "fault", "error", "notes") if c is not outcome and c.is_text]
    texts = [column for column in texts if outcome.is_text and (column.hint == "sign" or not column.is_unique)]
    is_linked = any(clues.distinct_share(outcome.carried, column.cells) == 1 for column in texts)
    labels = [] if outcome.hint in clues.FINDINGS else names(table)
    is_few = table.height < (10 if all(column.is_codes for column in labels) else 20)
    is_like_the_rest = sum(column.holds == outcome.holds for column in table.columns) >= 0.8 * (len(table.columns) - 1)
    return clues.weighed(
        (is_linked, 0.25 if table.height < clues.MANY else 0.1),
        (outcome.is_gappy, 0.4),
        (labels and (is_few or (is_like_the_rest and not outcome.is_text)), 0.2),
    )
