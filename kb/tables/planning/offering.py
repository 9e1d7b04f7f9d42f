"""Readings as the operator sees them: the answers to "which should I find?", and the buttons under a report."""

from collections.abc import Sequence
from dataclasses import replace

from kb.language import _
from kb.problems import Alternative, Problem, Unclear, listed, quote
from kb.tables.layouts import LAYOUTS
from kb.tables.plan import Proposal
from kb.tables.planning import clues, wishes
from kb.tables.planning.wishes import Options
from kb.tables.shape.table import Column

CLEAR = 3  # an evident reading is taken if it scores this many times the next
WIDE = 100  # beside any other, the rivals are all that it doesn't outscore so
MOST_OFFERED = 12
STALE = ("layout", "outcome", "transpose", "utilities")  # what one reading's settings leave behind for another


def rivals(found: Sequence[Proposal]) -> list[Proposal]:
    """List the best reading, and those that it doesn't clearly beat."""
    best = found[0]
    return [proposal for proposal in found if proposal.score * (CLEAR if best.is_evident else WIDE) >= best.score]


def _one_each(found: Sequence[Proposal]) -> list[Proposal]:
    """Keep the best proposal for each outcome, unless that is only a label for past cases."""
    best = {proposal.outcome: proposal for proposal in reversed(found)}
    return [p for p in found if best[p.outcome] is p and (p.score * 30 > found[0].score or not _is_label(p.outcome))]


def _is_label(column: Column) -> bool:
    return column.hint not in clues.FINDINGS and (clues.weight(column) < 0.1 or (column.is_unique and column.is_codes))


def question(likely: Sequence[Proposal], found: Sequence[Proposal], options: Options, lead: str = "") -> Unclear:
    """Ask which column to find or, once that is plain, what to ask users about."""
    outcomes = list(dict.fromkeys(proposal.outcome for proposal in likely))[:4]
    shown = " / ".join(f"{quote(column.title)} ({_samples(column)})" for column in outcomes)
    findings = [p for p in _one_each(found) if p in likely or p.outcome.is_text or any(r.is_log for r in likely)]
    ways = [_finding(proposal, found, options) for proposal in findings]
    lookups = [_reading(proposal, options) for proposal in found if _is_lookup(proposal)]
    if len(outcomes) == 1 and outcomes[0].sure_hint in clues.FINDINGS:
        message = _("To find {column}, what should I ask users about?").format(column=shown)
        ways = [*(_reading(proposal, options) for proposal in readings(found, likely)), *lookups, *ways[1:4]]
    elif sorted(column.is_turned for column in outcomes if column.is_unique) == [False, True]:
        side, top = sorted((column for column in outcomes if column.is_unique), key=lambda column: column.is_turned)
        message = _("Which should I find: the names down the side ({side}), or those along the top ({top})?")
        message = message.format(side=_samples(side), top=_samples(top))
        findings.sort(key=lambda proposal: proposal.outcome not in (side, top))
        ways = [*(_finding(proposal, found, options) for proposal in findings[:5]), *lookups]
    else:
        message = _("Which column should I find: {columns}?").format(columns=shown)
        ways[len(outcomes) : len(outcomes)] = lookups
    distinct = list({way.label: way for way in ways}.values())
    return Unclear(Problem("", f"{lead} {message}".strip()), alternatives=distinct[:MOST_OFFERED])


def _is_lookup(proposal: Proposal) -> bool:
    is_explained = any(c.hint in ("fix", "advice") or (c.is_wordy and c.is_unique) for c in proposal.table.columns)
    is_fair = proposal.score > 0.003 * clues.weight(proposal.outcome)
    is_pair = len(proposal.table.columns) == 2 and all(column.is_text for column in proposal.table.columns)
    return proposal.layout == "codes" and (is_fair or is_explained or is_pair)


def readings(found: Sequence[Proposal], likely: Sequence[Proposal]) -> list[Proposal]:
    """List the likely ways to find one outcome, and then a way for each other column that may hold its signs."""
    own = [proposal for proposal in found if proposal.outcome is likely[0].outcome]
    best = {proposal.column("sign") or proposal.rest: proposal for proposal in reversed(own)}
    some = [p for p in own if p in best.values() or any(e.role == "sign" and e.column.is_wordy for e in p.entries)]
    plausible = [proposal for proposal in some if proposal.is_evident or proposal.score * WIDE**2 > own[0].score]
    return list(dict.fromkeys([*likely, *plausible]))[:7]


def _samples(column: Column) -> str:
    return listed(column.sample, 3, width=20)


def _way(label: str, proposal: Proposal, options: Options, changes: Options) -> Alternative:
    turn = {"transpose": "yes"} if proposal.outcome.is_turned else {"transpose": "no"} if "transpose" in options else {}
    return wishes.changed(label, options, {"outcome": proposal.outcome.handle, **turn, **changes}, STALE)


def _finding(proposal: Proposal, found: Sequence[Proposal], options: Options) -> Alternative:
    """Offer an outcome. How to find it is then weighed anew."""
    outcome, has_turns = proposal.outcome, any(other.outcome.is_turned for other in found)
    is_side = outcome.is_turned or (has_turns and outcome.is_text and outcome.is_unique)
    name = _samples(outcome) if is_side or not outcome.header else quote(outcome.title[:30])
    return _way(_("Find {column}").format(column=name), proposal, options, {})


def _reading(proposal: Proposal, options: Options) -> Alternative:
    """Offer a whole reading, with the settings that leave no doubt of it."""
    signs = [entry.column for entry in proposal.entries if entry.role == "sign"]
    changes = {"layout": proposal.layout} | {wishes.setting(sign, "role"): "sign" for sign in signs}
    if proposal.layout == "codes":
        changes |= {} if proposal.outcome.wish else {"outcome": ""}  # naming it would change which columns lead to it
        asked = [entry.column for entry in proposal.entries if entry.role == "question"] or [proposal.outcome]
        label = _("Look up {column}").format(column=_titles(asked))
    elif signs and proposal.layout == "lists" and not signs[1:]:
        label = _("{column}, with several signs in a cell").format(column=_titles(signs))
    elif signs:
        label = _("{column}, with one sign in a cell").format(column=_titles(signs))
    else:
        label = f"{_('The other columns')}. {_(LAYOUTS[proposal.layout].LABEL)}"
    return _way(label, proposal, options, changes)


def _titles(columns: Sequence[Column]) -> str:
    return listed([quote(column.title[:24]) for column in columns], 3)


def others(found: Sequence[Proposal], taken: Proposal | None, options: Options) -> list[Alternative]:
    """List the other ways to read a table, which a report offers as buttons."""
    if not taken:
        return [_finding(proposal, found, options) for proposal in _one_each(found)[:MOST_OFFERED]]
    here = [p for p in found if p.outcome.position == taken.outcome.position]
    floor = 0.003 * clues.weight(here[0].outcome) if here else 0
    layouts = {p.layout: p for p in reversed(here) if p.layout != taken.layout and p.score > floor}
    ways = [replace(_reading(p, options), label=_(LAYOUTS[name].LABEL)) for name, p in layouts.items()]
    if taken.outcome.is_turned or (taken.layout == "matrix" and len(taken.table.columns) > 2):
        turn = {"transpose": "no" if taken.outcome.is_turned else "yes"}
        ways.insert(0, wishes.changed(_("Swap rows and columns"), options, turn, STALE))
    rest = [p for p in _one_each(found) if p not in here and (p.outcome.is_text or taken.is_log)]
    findings = [_finding(proposal, found, options) for proposal in rest]
    return [*findings[:2], *ways, *findings[2:]][:MOST_OFFERED]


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
