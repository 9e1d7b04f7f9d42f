"""Readings as the operator sees them: the answers to "which should I find?", and the buttons under a report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kb.language import _
from kb.problems import Alternative, Problem, Unclear, listed, quote
from kb.tables.layouts import LAYOUTS
from kb.tables.plan import Proposal
from kb.tables.planning import clues, wishes
from kb.tables.planning.wishes import Options
from kb.tables.shape.table import Column

MOST_OFFERED = 12
STALE = ("layout", "outcome", "transpose", "utilities")  # what one reading's settings leave behind for another


def _one_each(found: Sequence[Proposal]) -> list[Proposal]:
    """Keep the best proposal for each outcome, unless that is only a label for past cases."""
    best = {proposal.outcome: proposal for proposal in reversed(found)}
    return [p for p in found if best[p.outcome] is p and (p.score * 30 > found[0].score or not _is_label(p.outcome))]


def _is_label(column: Column) -> bool:
    return column.hint not in clues.FINDINGS and (clues.weight(column) < 0.1 or (column.is_unique and column.is_codes))


def question(likely: Sequence[Proposal], found: Sequence[Proposal], options: Options, lead: str = "") -> Unclear:
    """Ask which of the likely readings is meant. Any other column that could be the outcome is offered too."""
    outcomes = list(dict.fromkeys(proposal.outcome for proposal in likely))[:6]
    shown = " / ".join(f"{quote(column.title)} ({_samples(column)})" for column in outcomes)
    if len(outcomes) == 1:
        message = _("How should I read the table, to find {column}?").format(column=shown)
    elif len({column.is_turned for column in outcomes}) > 1 and all(column.is_unique for column in outcomes):
        side, top = (_samples(next(c for c in outcomes if c.is_turned == way)) for way in (False, True))
        message = _("Which should I find: the names down the side ({side}), or those along the top ({top})?")
        message = message.format(side=side, top=top)
    else:
        message = _("Which column should I find: {columns}?").format(columns=shown)
    spare = [p for p in _one_each(found) if p.outcome.is_text or any(rival.is_log for rival in likely)]
    lookups = [
        p for p in found if p.layout == "codes" and p.column("fix") and p.score > 0.003 * clues.weight(p.outcome)
    ]
    offered = [*likely, *(p for p in lookups if p not in likely)]
    offered = [*offered, *(p for p in spare if p not in offered)][:MOST_OFFERED]
    return Unclear(Problem("", f"{lead} {message}".strip()), alternatives=list(_offers(offered, options)))


def _samples(column: Column) -> str:
    return listed(column.sample, 3, width=20)


def _offers(found: Sequence[Proposal], options: Options) -> Iterator[Alternative]:
    """Word each reading by what sets it apart, and give the settings that leave no doubt of it."""
    counts = Counter(proposal.outcome for proposal in found)
    has_turns = "transpose" in options or any(column.is_turned for column in counts)
    for proposal in found:
        outcome, sign = proposal.outcome, proposal.column("sign")
        is_side = has_turns and outcome.is_text and outcome.is_unique
        name = _samples(outcome) if is_side or not outcome.header else quote(outcome.title[:30])
        label, changes = _("Find {column}").format(column=name), {"outcome": outcome.handle, "layout": proposal.layout}
        if has_turns:
            changes["transpose"] = "yes" if outcome.is_turned else "no"
        if sign and sum(entry.role == "sign" for entry in proposal.entries) == 1:
            changes[wishes.setting(sign, "role")] = "sign"
        if proposal.layout == "codes":
            label = _("Look up {column}").format(column=quote((proposal.column("question") or outcome).title[:30]))
        elif counts[outcome] > 1:
            label += f". {_(LAYOUTS[proposal.layout].LABEL)}" + (f": {quote(sign.title[:30])}" if sign else "")
        yield wishes.changed(label, options, changes, STALE)


def others(found: Sequence[Proposal], taken: Proposal | None, options: Options) -> list[Alternative]:
    """List the other ways to read a table, which a report offers as buttons."""
    if not taken:
        return list(_offers(_one_each(found)[:MOST_OFFERED], options))
    here = [p for p in found if p.outcome.position == taken.outcome.position]
    floor = 0.003 * clues.weight(here[0].outcome) if here else 0
    layouts = {p.layout: p for p in reversed(here) if p.layout != taken.layout and p.score > floor}
    ways = [replace(way, label=_(LAYOUTS[name].LABEL)) for name, p in layouts.items() for way in _offers([p], options)]
    if taken.outcome.is_turned or (taken.layout == "matrix" and len(taken.table.columns) > 2):
        turn = {"transpose": "no" if taken.outcome.is_turned else "yes"}
        ways.insert(0, wishes.changed(_("Swap rows and columns"), options, turn, STALE))
    findings = [p for p in _one_each(found) if p not in here and (p.outcome.is_text or taken.is_log)]
    return [*_offers(findings[:2], options), *ways, *_offers(findings[2:], options)][:MOST_OFFERED]


def second_thought(found: Sequence[Proposal], taken: Proposal, options: Options) -> Unclear | None:
    """Prepare the question for a table of cases whose outcome was a guess, in case nothing can be learnt of it."""
    likely = _one_each(found)
    if not taken.is_log or taken.outcome.hint in clues.FINDINGS or len(likely) < 2:
        return None
    lead = _("The other columns tell me no more about {column} than guessing would.")
    return question(likely[:4], found, options, lead.format(column=quote(taken.outcome.title)))


def sheet(name: str, options: Options) -> Alternative:
    label = _("Read the sheet {name}").format(name=quote(name))
    return wishes.changed(label, options, {"sheet": name}, (*STALE, "header"))
