"""Weigh every layout's proposals, either way round. Take the best if it is clearly best, and otherwise ask."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from kb.language import _
from kb.problems import KBError, Problem
from kb.tables.cells import marks, words
from kb.tables.layouts import LAYOUTS
from kb.tables.plan import Proposal
from kb.tables.planning import clues, offering, orientation, refusing, wishes
from kb.tables.planning.wishes import Options
from kb.tables.shape.table import Table

POOR = 0.04  # a best score below this explains too little to be taken without asking

Prepare = Callable[[Table], Table]  # joins codes and attaches wishes, which both go by the headers


def proposals(table: Table, prepare: Prepare, options: Options) -> list[Proposal]:
    """List the readings that the operator's choice of direction allows, the best first."""
    upright = prepare(table)
    odds = orientation.odds(upright)
    if turn := options.get("transpose"):
        if (is_turned := marks.truth(turn)) is None:
            raise KBError(Problem(f"transpose={turn}", _("Write yes or no.")))
        odds = orientation.SURE if is_turned else 0
    elif odds == orientation.EVEN and ("outcome" in options or "layout" in options):
        odds = 0
    found = [] if odds == orientation.SURE else _proposed(upright)
    side, rest = orientation.parts(upright)
    if odds and rest:
        raw = {column.position: column for column in table.columns}  # with their codes, which are joined anew
        turned = prepare(table.turned(raw[side.position], [raw[column.position] for column in rest]))
        first, *others = turned.columns
        if not any(column.hint in clues.FINDINGS for column in others):
            turned = replace(turned, columns=[replace(first, told="hypothesis"), *others])
        # With even odds, the same cells are explained as well one way round as the other.
        other = _proposed(turned)
        found = [*found, *(replace(best, score=found[0].score) for best in other[:1])] if found else other
    return sorted(found, key=lambda proposal: -proposal.score)


def _proposed(table: Table) -> list[Proposal]:
    found = [proposal for layout in LAYOUTS.values() for proposal in layout.propose(table)]
    if any(proposal.outcome.hint in clues.FINDINGS.keys() - {"name", "class"} for proposal in found):
        found = [p if p.outcome.hint in clues.FINDINGS else replace(p, score=p.score / 10) for p in found]
    if table.having("sign") and any(column.is_text for column in table.having("name", "fault", "hypothesis")):
        found = [replace(p, is_evident=False) if p.outcome.hint == "cause" else p for p in found]  # it may be a fact
    return sorted(found, key=lambda proposal: -proposal.score)


def chosen(found: Sequence[Proposal], options: Options) -> Proposal:
    if found and (name := options.get("outcome")):
        found = _finding(name, found[0].table)
    is_headed = any(proposal.outcome.hint in clues.FINDINGS for proposal in found)
    if not found or (found[0].table.having(*clues.FINDINGS) and not is_headed):  # that column is empty
        raise refusing.refusal(_("I see no column that holds what the bot should find."))
    found = [p for p in found if p.outcome.hint == "outcome" or not p.table.having("outcome")]
    if layout := options.get("layout"):
        layout = wishes.one_of(list(LAYOUTS), "layout", "matrix" if words.plain(layout) == "key" else layout)
        found = [replace(proposal, is_evident=True) for proposal in found if proposal.layout == layout]
    if not found:
        raise refusing.refusal(_("I can't read the table in that way."))
    is_directed = layout or found[0].outcome.hint == "outcome"
    if found[0].score < POOR * max(1, clues.weight(found[0].outcome)) and not is_directed:
        raise refusing.refusal(_("I can't tell what to ask in this table, and what to find."))
    rivals = offering.rivals(found)
    has_phrases = any((sign := p.column("sign")) and sign.is_wordy for p in offering.readings(found, rivals)[1:])
    if rivals[1:] or not (found[0].is_evident or (is_directed and not has_phrases)):
        raise offering.question(rivals, found, options)
    return found[0]


def _finding(name: str, table: Table) -> list[Proposal]:
    if not (column := wishes.column_named(table, name)):
        raise KBError(wishes.missing(f"outcome={name}", name, [column.header for column in table.columns]))
    wished = replace(column, wish={**column.wish, "role": "outcome"})
    return _proposed(replace(table, columns=[wished if other is column else other for other in table.columns]))
