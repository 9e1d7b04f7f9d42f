"""Gather every layout's proposals, either way round. Take the first if it is plain and has no rival, or else ask."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from kb.language import _
from kb.problems import KBError, Problem
from kb.tables.cells import marks, words
from kb.tables.layouts import LAYOUTS
from kb.tables.plan import Fit, Proposal
from kb.tables.planning import clues, doubts, offering, orientation, refusing, wishes
from kb.tables.planning.wishes import Options
from kb.tables.shape.table import Column, Table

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
    turned = _turned(table, upright, prepare) if odds else []
    is_settled = turn or "outcome" in options or "layout" in options or any(p.is_plain for p in turned)
    return turned if odds == orientation.SURE and is_settled else [*_proposed(upright), *turned[:1]]


def _turned(table: Table, upright: Table, prepare: Prepare) -> list[Proposal]:
    side, rest = orientation.parts(upright)
    if not rest:
        return []
    raw = {column.position: column for column in table.columns}  # with their codes, which are joined anew
    side = raw[side.position] if side in upright.columns else side
    turned = prepare(table.turned(side, [raw[column.position] for column in rest]))
    first, *others = turned.columns
    if first.is_text and first.hint != "error" and not any(column.hint in clues.FINDINGS for column in others):
        turned = replace(turned, columns=[replace(first, told="hypothesis"), *others])
    return _proposed(turned)


def _proposed(table: Table) -> list[Proposal]:
    """Put a plain reading first, and the others by their shape and their guesses."""
    found = [proposal for layout in LAYOUTS.values() for proposal in layout.propose(table)]
    plain = next((proposal for proposal in found if doubts.is_plain(proposal, found)), None)
    found = [replace(p, is_plain=True) if p is plain else p for p in found]
    return sorted(found, key=lambda p: (not p.is_plain, -min(p.fit, Fit.LIKELY), p.fit and doubts.guesses(p)))


def chosen(found: Sequence[Proposal], options: Options) -> Proposal:
    best, *others = found = _allowed(found, options)
    if any(proposal.outcome.is_turned != best.outcome.is_turned for proposal in others):
        raise offering.of_outcomes(found, options)
    twins = [p for p in others if (p.layout, p.outcome, p.fit) == (best.layout, best.outcome, best.fit)]
    has_twin = any(doubts.guesses(twin) <= doubts.guesses(best) for twin in twins)
    is_left = "layout" in options or not any(proposal.fit for proposal in others)
    if not has_twin and (best.is_plain or (is_left and doubts.is_evident(best, found))):
        return best
    outcomes = {p.outcome: p for p in reversed(found) if not p.is_lookup}
    evident = [c for c, p in outcomes.items() if clues.rank(c) > 0 and doubts.is_evident(p, found)]
    if len(findable := offering.findable(found)) == 1:
        evident = evident or findable
    if outcomes.keys() - evident and len(evident) != 1:
        raise offering.of_outcomes(found, options)
    outcome = (evident or [best.outcome])[0]
    raise offering.of_subjects(found if outcome.wish else _finding(outcome, best.table), found, options)


def _allowed(found: Sequence[Proposal], options: Options) -> list[Proposal]:
    """Keep the readings with the outcome and the layout that the operator has named. With none, refuse the table."""
    if found and (name := options.get("outcome")):
        found = _finding(wishes.column_for("outcome", name, found[0].table), found[0].table)
    is_headed = any(proposal.outcome.hint in clues.FINDINGS for proposal in found)
    if not found or (found[0].table.having(*clues.FINDINGS) and not is_headed):  # that column is empty
        raise refusing.refusal(_("I see no column that holds what the bot should find."))
    found = [p for p in found if p.outcome.hint == "outcome" or not p.table.having("outcome")]
    if layout := options.get("layout"):
        layout = wishes.one_of(list(LAYOUTS), "layout", "matrix" if words.plain(layout) == "key" else layout)
        found = [proposal for proposal in found if proposal.layout == layout]
    elif not (found := [p for p in found if p.fit or p.outcome.hint == "outcome"]):
        raise refusing.refusal(_("I can't tell what to ask in this table, and what to find."))
    if not found:
        raise refusing.refusal(_("I can't read the table in that way."))
    return found


def _finding(column: Column, table: Table) -> list[Proposal]:
    wished = replace(column, wish={**column.wish, "role": "outcome"})
    return _proposed(replace(table, columns=[wished if other is column else other for other in table.columns]))
