"""A hypothesis and its signs, in numbered columns or in one cell. With many rows for each, these are cases.

Disease,Symptom_1,Symptom_2        Plant,Problems seen
Flu,fever,cough                    Sunburn,"brown patches (0.9), dry tips"
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from kb.language import N_, _
from kb.problems import quote
from kb.tables.building import attributes, chart, records, signs
from kb.tables.building.facts import SLIPS, Fact, Found, Gathered, names_of
from kb.tables.cells import headings, marks, values, words
from kb.tables.files.grid import letters
from kb.tables.layouts import cases, matrix
from kb.tables.plan import Entry, Fit, Plan, Proposal
from kb.tables.planning import clues
from kb.tables.shape.table import Column, Table

LABEL = N_("Each row lists signs")
SENTENCE = N_("Each row lists the signs of one result. A sign that isn't listed counts as absent.")
ROLES: tuple[str, ...] = ("sign", "question", *clues.ATTRIBUTES)


def propose(table: Table) -> Iterator[Proposal]:
    group = _side_by_side(table)
    for outcome in (column for column in clues.namers(table) if column not in group):
        if group:
            yield _proposal(table, outcome, group, "", Fit.PLAIN)
        if graded := _graded(table, outcome):
            yield _proposal(table, outcome, graded, "list", Fit.PLAIN)
        texts = [column for column in clues.signs(table, outcome) if column.is_text and column not in group]
        fits = {column: min(_fit(table, outcome, column), Fit.POSSIBLE if graded else Fit.PLAIN) for column in texts}
        yield from (_proposal(table, outcome, [column], "list", fit) for column, fit in fits.items())
        texts = sorted((c for c in texts if c.hint in ("", "sign")), key=lambda column: column.position)
        listing = [column for column in texts if fits[column] >= Fit.LIKELY]
        if listing[1:] and outcome.is_unique:
            yield _proposal(table, outcome, listing, "list", Fit.POSSIBLE)
        elif 1 < len(texts) < 4 and outcome.is_unique and not graded:  # such as what is seen, and what to check then
            yield _proposal(table, outcome, texts, "", Fit.POSSIBLE)


def _graded(table: Table, outcome: Column) -> list[Column]:
    """Find several lists of signs: those whose headers say so, or say how often, and those with the same signs."""
    texts = [column for column in table.besides(outcome) if column.is_text and "role" not in column.wish]
    headed = [column for column in texts if signs.is_graded(column) or column.mention == "sign"]
    if not (headed and outcome.is_unique) or any(column.wish.get("role") == "sign" for column in table.columns):
        return []
    known = {item for column in headed for item in column.items}
    found = [c for c in texts if c in headed or (not c.hint and 2 * len(c.items & known) > len(c.items))]
    are_lists = any(map(signs.is_graded, found)) or all(_fit(table, outcome, c) >= Fit.LIKELY for c in headed)
    return found if found[1:] and are_lists else []


def _proposal(table: Table, outcome: Column, columns: list[Column], kind: str, fit: Fit) -> Proposal:
    has_figures = any(_has_figures(column, kind) for column in columns)
    entries = clues.contexts(table, outcome, *columns)
    is_log = outcome.is_repeating and not (outcome.is_gappy or has_figures or clues.is_once_each(outcome, table))
    entries = [] if is_log else entries
    entries += [Entry(outcome, "outcome", "list" if outcome.has_lists else "", blank="" if is_log else "above")]
    entries += [Entry(column, "sign", kind, blank="no") for column in columns]
    entries += cases.described(table, outcome) if is_log else matrix.described(table, outcome)
    is_headed = outcome.is_unique and any(map(clues.heads_signs, columns))  # or else a key would pass for lists
    asked = [c for c in table.having("") if c.holds == "marks" or (is_headed and _is_measure(c))]
    entries += [Entry(column, "question") for column in asked if len(set(column.cells)) > 1]
    fit = min(fit, Fit.POSSIBLE) if outcome.has_lists else fit  # the list may be what a name is for
    return Proposal("lists", table, entries, fit, "question" if is_log else "ignore", is_log)


def _is_measure(column: Column) -> bool:
    """A bare number beside lists is more often about the result, as its severity is."""
    return column.holds == "numbers" and (column.unit != "" or any(map(values.is_range, column.sample)))


def _has_figures(column: Column, kind: str) -> bool:
    return any(chance for cell in column.sample for _sign, chance in signs.split(cell, kind == "list"))


def _side_by_side(table: Table) -> list[Column]:
    """Find columns of one sign each: numbered alike, or running on without headers."""
    stems: dict[str, list[Column]] = defaultdict(list)
    stem = ""
    for column in table.columns:
        header = "B" if column.header == letters(column.position) != "A" else column.header  # a table may have none
        stem = words.plain(headings.unnumbered(header)) or (stem if column.is_text else "")
        stems[stem].append(column)
    wished = [column for column in table.columns if column.wish.get("role") == "sign"]
    groups = (
        group for stem, group in stems.items() if stem and len(group) > 1 and _hold_signs(group, headings.hint(stem))
    )
    return wished if len(wished) > 1 else next(groups, [])


def _hold_signs(group: list[Column], hint: str) -> bool:
    """Signs are words that no row repeats, and that turn up in more than one column. Answers are not like that."""
    texts = {cell for column in group for cell in column.sample}
    if hint == "person" or hint in clues.ATTRIBUTES or 2 * sum(bool(marks.chance(c)) for c in texts) >= len(texts):
        return False
    if 20 * group[1].counts.total() < group[0].counts.total():  # a stray remark or two
        return False
    is_ragged = "" in group[-1].cells and "" not in group[0].cells
    is_vague = group[0].word.startswith(("question", "feature", "attribute", "character", "вопрос"))
    is_headed, is_varied = hint == "sign" and (is_ragged or not is_vague), len(texts) > 2 * len(group)
    rows = [[cell for cell in row if cell in texts] for row in zip(*(c.cells[:500] for c in group), strict=True)]
    if sum(len(row) - len(set(row)) for row in rows) > 0.05 * sum(map(len, rows)) + 1:
        return is_headed and is_varied
    is_shared = len(set(map(words.plain, texts))) < sum(len(set(map(words.plain, c.sample))) for c in group)
    return is_headed or (is_shared and (is_ragged or is_varied))


def _fit(table: Table, outcome: Column, column: Column) -> Fit:
    """Tell lists from signs with a comma in them."""
    if _has_figures(column, "list") and column.hint != "name":
        return Fit.PLAIN
    lists = {c: set(map(words.plain, values.items(c))) for c in column.sample if not c.endswith(("?", "？"))}
    several = [cell for cell, items in lists.items() if len(items) > 1 and not any(map(values.span, items))]
    is_textbook = table.having("absent", "specificity", "answer")
    if not several or is_textbook:
        return Fit.FORCED
    if column.hint not in ("", "sign", "class") or (not column.hint and column.has_names):
        return Fit.POSSIBLE
    seen = Counter(sign for items in lists.values() for sign in items)
    recurring = sum(all(seen[sign] > 1 for sign in lists[cell]) for cell in several)
    if not outcome.is_unique and (outcome.is_gappy or table.having("present")):  # each row is likely one sign
        several = [cell for cell in several if re.search("[;；、|\n]", cell)]
    elif 2 * recurring > len(several):
        return Fit.PLAIN
    elif outcome.is_unique and column.word.endswith(("s", "ы", "и")):
        return Fit.LIKELY
    return Fit.LIKELY if column.share(several) > (0.3 if outcome.is_unique else 0.5) else Fit.POSSIBLE


def build(plan: Plan, declared: Gathered) -> Iterator[Found]:
    if plan.is_log:
        yield from records.facts(plan, declared)
        return
    names, listed = names_of(plan.outcome.column, declared), signs.listed(plan, declared)
    yield from attributes.facts(plan, names)
    yield from signs.introduced(listed, declared)
    for key, chance, column, row in listed:
        yield Fact(("hypotheses", names[row], "evidence", key), chance or (marks.USUALLY,), column, row)
    usual = {entry.column: signs.frequency(entry.column, plan.legend) for entry in plan.having("sign")}
    message = _("A sign under {column} has a chance of {chance}.")
    yield from (message.format(column=quote(c.title), chance=f"{p[0]:.0%}") for c, p in usual.items() if p)
    if not all(sign.chance for sign in listed) or any(usual.values()):
        yield SLIPS
    yield from chart.facts(plan, names, declared)
