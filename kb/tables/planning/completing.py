"""From the chosen proposal to a whole plan: every column gets its entry, and the operator's wishes come first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kb import limits
from kb.language import _
from kb.problems import Problem
from kb.tables.building import slips
from kb.tables.building.facts import Caution, Gathered
from kb.tables.cells import marks, people
from kb.tables.layouts import LAYOUTS
from kb.tables.plan import YES_NO, Entry, Plan, Proposal
from kb.tables.planning import clues, kinds, offering, rows, wishes
from kb.tables.shape.table import Column

MOST_SHOWN = 3  # columns of short words, beside a code


def completed(proposal: Proposal, declared: Gathered) -> Plan:
    given = {entry.column: entry for entry in reversed(proposal.entries)}
    columns = dict.fromkeys([*(entry.column for entry in proposal.entries), *proposal.table.columns])
    entries = [_wished(given.get(column) or Entry(column, proposal.rest), proposal, declared) for column in columns]
    entries = entries if proposal.is_log else rows.unexplained(entries, proposal.is_lookup)
    entries, remarks = rows.named(rows.carried(entries), declared)
    if not proposal.is_log:
        is_pooled = not proposal.is_lookup and (proposal.outcome.titles or proposal.layout != "rules")
        entries = _with_facts(rows.told_apart(entries, declared) if is_pooled else entries, proposal)
    entries = [_sifted(entry, proposal, declared.options) for entry in entries]
    entries.sort(key=lambda entry: entry.column.position)
    if not proposal.is_log:
        entries, remarks = rows.as_shares(entries, remarks)
    asked = [entry.column for entry in entries if entry.role == "question" and not entry.blank]
    typed, legend = kinds.typed(asked, proposal.is_log, wishes.legend(declared.options))
    typed = [replace(e, blank=proposal.blank) if proposal.blank and "blank" not in e.column.wish else e for e in typed]
    by_column = {entry.column: entry for entry in typed}
    entries = [by_column.get(entry.column, entry) for entry in entries]
    listing = {entry.column.place() for entry in entries if entry.role == "sign"}  # these may share a header
    warnings = [*(w for w in proposal.table.warnings if w.place not in listing), *_of_people(entries)]
    remarks += [Caution(warning.place, warning.message) for warning in warnings]
    remarks += [] if proposal.is_log else _of_blanks(typed, legend)
    plan = Plan(proposal.layout, tuple(entries), legend, proposal.is_log, proposal.is_lookup, tuple(remarks))
    return replace(plan, later=proposal.later, dropped=proposal.table.dropped)


def _wished(entry: Entry, proposal: Proposal, declared: Gathered) -> Entry:
    column, known = entry.column, ("outcome", *LAYOUTS[proposal.layout].ROLES, "ignore")
    role = entry.role if entry.role == "outcome" else column.wish.get("role", entry.role)
    wishes.one_of(known, wishes.setting(column, "role"), role)
    if role != entry.role:
        entry = Entry(column, role if role != "outcome" else proposal.rest, "list" if role == "sign" else "")
    if column.is_overflow and role != "sign":
        raise offering.of_overflow(column, proposal.table, declared.options)
    if role == "outcome" and proposal.is_log:
        is_number = "estimate" in declared.data or "utilities" in declared.options
        entry = replace(entry, kind="number" if is_number else "" if declared.hypotheses else entry.kind)
    if role in ("outcome", "sign"):
        return replace(entry, kind=column.wish.get("kind", entry.kind), blank=column.wish.get("blank", entry.blank))
    return replace(entry, unit=kinds.scale(column)) if role in ("prior", "present", "absent", "specificity") else entry


def _with_facts(entries: Sequence[Entry], proposal: Proposal) -> list[Entry]:
    """Keep with each result what no role has claimed and nobody could be asked."""
    outcome = next(entry.column for entry in entries if entry.role == "outcome")
    if proposal.is_lookup:  # two codes with one message are two results
        path = (entry.column.cells for entry in entries if entry.role in ("question", "outcome"))
        outcome = replace(outcome, cells=list(map("\n".join, zip(*path, strict=True))))
    claimed = {entry.column.position for entry in proposal.entries}
    free = [e for e in entries if e.column.position not in claimed and not e.column.wish]
    facts = [entry for entry in free if clues.is_fact(entry.column, outcome, entry.role == "ignore")]
    if proposal.is_lookup:  # whoever looks a row up wants what it says, unless it says a great deal
        texts = [e for e in free if e not in facts and e.column.is_text and not people.look_like_names(e.column.sample)]
        spare = [e for e in texts if clues.unaskable(e.column, is_log=False) in ("", _("too many different texts"))]
        facts += [e for e in spare if not spare[MOST_SHOWN:] and clues.determines(outcome.cells, e.column.cells)]
        facts += [e for e in texts if e.column.is_wordy and _is_sayable(e.column, outcome)]
    return [Entry(entry.column, "fact") if entry in facts else entry for entry in entries]


def _is_sayable(column: Column, outcome: Column) -> bool:
    """Tell whether the sentences of each result's several rows can be shown together."""
    lengths = Counter[str]()
    for row, cell in column.filled():
        lengths[outcome.cells[row]] += len(cell) + 1
    is_private = column.has_contacts or column.hint not in ("", "notes")
    return bool(column.header) and not is_private and max(lengths.values()) <= limits.TEXT_LENGTH


def _sifted(entry: Entry, proposal: Proposal, options: wishes.Options) -> Entry:
    """Leave out what could never be asked, unless the operator insists, and say why."""
    column = entry.column
    if entry.role == "ignore":
        reason = _("at your request") if "role" in column.wish else clues.unaskable(column, is_log=True)
        return replace(entry, reason=reason or _("fits no role"))
    if entry.role != "question":
        return entry
    if not (entry.kind or "role" in column.wish or "listed" in column.wish):
        reason = clues.unaskable(column, proposal.is_log) or (_("always the same") if kinds.is_idle(column) else "")
        if reason:
            return Entry(column, "ignore", reason=reason)
    return replace(entry, column=wishes.as_question(column, options))


def _of_people(entries: Sequence[Entry]) -> Iterator[Caution]:
    message = _("{column} seems to hold people's names, so I left it out. If it doesn't, make it a question.")
    return (slips.caution(e.column, message) for e in entries if e.reason == _("names") and not e.column.hint)


def _of_blanks(typed: Sequence[Entry], legend: marks.Legend) -> Iterator[Problem]:
    """Warn where the meaning of a chart's many blanks turns on a few cells that say no."""
    chart = [entry for entry in typed if entry.kind == YES_NO]
    noes = [(e.column, cell) for e in chart for cell in e.column.sample if marks.chance(cell, legend) == (0,)]
    blanks = sum(e.column.cells.count("") for e in chart if e.blank == "unknown" and "blank" not in e.column.wish)
    if noes and blanks > sum(column.counts[cell] for column, cell in noes):
        message = _(
            "This cell says {value}, so I took the table's empty cells for unknown, not for no. "
            "If they mean no, write that in them, or empty the cells that say it."
        )
        column, cell = noes[0]
        yield slips.caution(column, message, cell)
