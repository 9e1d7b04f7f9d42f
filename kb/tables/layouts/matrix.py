"""A row per hypothesis and a column per question: probabilities, words, a tick chart or an identification key.

Fault,Leaks,Noisy          Species,Colour,Height (cm)
Split hose,x,              Violet,blue; white,5-15
Worn bearing,,usually      Foxglove,purple,50-150
"""

from collections.abc import Iterator
from itertools import islice

from kb.language import N_, _
from kb.problems import quote
from kb.tables.building import attributes, chart
from kb.tables.building.facts import SLIPS, Caution, Fact, Found, Gathered, names_of
from kb.tables.cells import values, words
from kb.tables.plan import Entry, Fit, Plan, Proposal
from kb.tables.planning import clues, kinds
from kb.tables.shape.table import Column, Table

LABEL = N_("Each row describes one result")
SENTENCE = N_("Each row describes one result, and each column is a question.")
ROLES: tuple[str, ...] = ("question", *clues.ATTRIBUTES)


def propose(table: Table) -> Iterator[Proposal]:
    for outcome in clues.namers(table):
        entries = [Entry(outcome, "outcome"), *described(table, outcome)]
        fit = _fit(table, outcome) if clues.leaves_questions(table, entries, is_log=False) else Fit.FORCED
        yield Proposal("matrix", table, entries, fit, rest="question")


def _fit(table: Table, outcome: Column) -> Fit:
    """A chart names each row once, in its first column of names. Pairs of probabilities are never a case's record."""
    pairs = [column for column in table.columns if column.holds == "chances" and values.figures(column.sample[0])[1:]]
    if 2 * len(pairs) >= len(table.columns) - 1:
        return Fit.LIKELY
    if not outcome.is_unique and clues.rank(outcome) > 1 and clues.is_once_each(outcome, table):
        return Fit.LIKELY
    if outcome.is_repeating or (not outcome.is_text and kinds.is_measure(outcome)):
        return Fit.POSSIBLE if clues.has_key_marks(table) or clues.may_number_rows(outcome, table) else Fit.FORCED
    names = [c for c in table.columns if c.is_text and c.is_unique and not c.is_codes and clues.rank(c) >= 0]
    is_first = outcome in names[:1] or clues.rank(outcome) > 0 or (outcome.is_codes and not names and table.height < 10)
    is_serial = outcome.is_codes and any(column.is_wordy for column in table.columns)
    is_first &= clues.rank(outcome) > 0 or not clues.has_rule_numbers(table)
    return Fit.LIKELY if outcome.is_unique and is_first and not is_serial else Fit.POSSIBLE


def described(table: Table, *taken: Column) -> list[Entry]:
    """With a row per hypothesis, a column of frequencies is its prior, unless they have a unit such as Hz."""
    entries = clues.attributes(table, *taken)
    priors = [entry.column for entry in entries if entry.role == "prior"]
    priors += [c for c in table.having("present") if c.unit in ("", "%") and c.holds in ("numbers", "chances")]
    return [*(entry for entry in entries if entry.role != "prior"), *(Entry(c, "prior") for c in priors[:1])]


def build(plan: Plan, declared: Gathered) -> Iterator[Found]:
    outcome = plan.outcome.column
    names = names_of(outcome, declared)
    yield from attributes.facts(plan, names)
    yield from chart.facts(plan, names, declared)
    firsts: dict[str, int] = {}
    again = {name: row for row, name in enumerate(names) if firsts.setdefault(name, row) != row}
    message = _("{name} has more than one row. I let it fit any of them.")
    yield from (
        Caution(outcome.place(row), message.format(name=quote(name))) for name, row in islice(again.items(), 10)
    )
    if any(entry.column.word.endswith(words.HEADCOUNTS) for entry in plan.having("prior")):
        yield SLIPS  # none of 50 patients is not never
    has_triples = any(len(values.figures(e.column.cells[0])) == 3 for e in plan.having("question"))
    has_priors = plan.having("prior") or any("prior" in record for record in declared.hypotheses.values())
    if has_triples and not has_priors and "model" not in declared.data:
        yield Fact(("model",), "exclusive")  # PROSPECTOR's way to print a table; the other model lives on its priors
        yield _("There are no priors, so I take exactly one hypothesis to hold, and don't use p⁻.")
