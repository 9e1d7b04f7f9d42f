"""A row per hypothesis and a column per question: probabilities, words, a tick chart or an identification key.

Fault,Leaks,Noisy          Species,Colour,Height (cm)
Split hose,x,              Violet,blue; white,5-15
Worn bearing,,usually      Foxglove,purple,50-150
"""

from collections.abc import Iterator

from kb.language import N_, _
from kb.problems import quote
from kb.tables.building import attributes, chart
from kb.tables.building.facts import SLIPS, Caution, Fact, Found, Gathered, names_of
from kb.tables.cells import people, values, words
from kb.tables.plan import Entry, Plan, Proposal
from kb.tables.planning import clues, kinds
from kb.tables.shape.table import Column, Table

LABEL = N_("Each row describes one result")
SENTENCE = N_("Each row describes one result, and each column is a question.")
ROLES: tuple[str, ...] = ("question", *clues.ATTRIBUTES)


def propose(table: Table) -> Iterator[Proposal]:
    has_pairs = sum(len(values.figures(c.sample[0])) > 1 for c in table.columns if c.holds == "chances")
    for outcome in clues.namers(table):
        entries = [Entry(outcome, "outcome"), *described(table, outcome)]
        asked = [c for c in table.besides(*(entry.column for entry in entries)) if c.hint not in ("id", "notes")]
        # Pairs of probabilities are an expert's judgement, never a record of one case.
        fit = 10 if 2 * has_pairs > len(asked) else _fit(table, outcome)
        has_signs = sum(column.hint in ("sign", "fault") and column.is_text for column in asked) == 1
        odds, is_evident = clues.as_questions(asked, is_log=False)
        score = clues.weight(outcome) * fit * odds * (0.3 if has_signs else 1)
        yield Proposal("matrix", table, entries, score, is_evident and _is_plain(table, outcome, asked), "question")


def _is_plain(table: Table, outcome: Column, asked: list[Column]) -> bool:
    """Tell whether the names stand where a chart's do, and the questions tell most of them apart or are many."""
    others = [c for c in table.besides(outcome) if c.hint != "id" and not c.is_codes and not clues.is_row_id(c)]
    is_first = all(column.position > outcome.position for column in others)
    is_only = not outcome.is_wordy and len(others) > 1 and not any(c.is_text and c.is_unique for c in others)
    earlier = [c for c in others if c.position < outcome.position and c.is_text and c.is_unique]
    has_better = any(len(c.counts) > len(outcome.counts) if c.hint else outcome.hint == "name" for c in earlier)
    is_named = (outcome.hint in clues.FINDINGS and not has_better) or is_first or is_only
    cells = [column.cells for column in asked[:5] if not clues.unaskable(column, is_log=False)]
    return is_named and (len(cells) > 3 or 2 * len(set(zip(*cells, strict=True))) > len(outcome.counts))


def described(table: Table, *taken: Column) -> list[Entry]:
    """With a row per hypothesis, a column of frequencies is its prior, unless they have a unit such as Hz."""
    entries = clues.attributes(table, *taken)
    priors = [entry.column for entry in entries if entry.role == "prior"]
    priors += [c for c in table.having("present") if c.unit in ("", "%") and c.holds in ("numbers", "chances")]
    return [*(entry for entry in entries if entry.role != "prior"), *(Entry(c, "prior") for c in priors[:1])]


def _fit(table: Table, outcome: Column) -> float:
    if not outcome.is_unique or (not outcome.is_text and kinds.is_measure(outcome)):
        return 0.001 if outcome.is_repeating else 0.1
    if outcome.hint in clues.FINDINGS and outcome.hint != "name":
        return 1
    classes = [c for c in table.having("") if c.is_text and c.is_repeating]
    is_classed = len(classes) == 1 and classes[0].position > outcome.position
    if table.height >= clues.MANY and outcome.hint and (is_classed or people.has_names(outcome.sample)):
        return 1 if clues.has_key_marks(table) else 0.15  # the names may be those of patients
    earlier = [c for c in table.columns if c.position < outcome.position and c.is_text and c.is_unique]
    is_second = any(clues.weight(column) >= clues.weight(outcome) for column in earlier)
    is_listing = 2 * sum(len(values.states(cell)) > 1 for cell in outcome.sample) > len(outcome.sample)
    return clues.weighed(
        (is_second, 0.3 if outcome.hint else 0.5),  # a Latin name after the common one is no rival
        (outcome.is_codes or is_listing or outcome.holds == "prose", 0.3),
    )


def build(plan: Plan, declared: Gathered) -> Iterator[Found]:
    outcome = plan.outcome.column
    names = names_of(outcome, declared)
    yield from attributes.facts(plan, names)
    yield from chart.facts(plan, names, declared)
    firsts: dict[str, int] = {}
    for row, name in enumerate(names):
        if firsts.setdefault(name, row) != row:
            message = _("{name} has more than one row. I let it fit any of them.").format(name=quote(name))
            yield Caution(outcome.place(row), message)
    if any(words.plain(entry.column.header).endswith(words.HEADCOUNTS) for entry in plan.having("prior")):
        yield SLIPS  # none of 50 patients is not never
    has_triples = any(len(values.figures(e.column.cells[0])) == 3 for e in plan.having("question"))
    has_priors = plan.having("prior") or any("prior" in record for record in declared.hypotheses.values())
    if has_triples and not has_priors and "model" not in declared.data:
        yield Fact(("model",), "exclusive")  # PROSPECTOR's way to print a table; the other model lives on its priors
        yield _("There are no priors, so I take exactly one hypothesis to hold, and don't use p⁻.")
