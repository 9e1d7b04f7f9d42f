"""Readings as the operator sees them: the answers to "which should I find?", and the buttons under a report."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from kb.language import _
from kb.problems import Alternative, KBError, Problem, Unclear, listed, quote
from kb.tables.layouts import LAYOUTS
from kb.tables.plan import Fit, Plan, Proposal
from kb.tables.planning import clues, wishes
from kb.tables.planning.wishes import Options
from kb.tables.shape.table import Column, Table

MOST_OFFERED = 16
FIRST = 3  # so many answers of the kind that a question asks for stand before any of another kind
STALE = ("layout", "outcome", "transpose", "utilities")  # what one reading's settings leave behind for another


def of_outcomes(found: Sequence[Proposal], options: Options) -> Unclear:
    """Ask what to find. A table that is looked up leads to its own outcome."""
    outcomes, findings = findable(found), _findings(found, options)
    sides = {column.is_turned: column for column in reversed(outcomes) if column.is_unique}
    message = _("Which column should I find: {columns}?").format(columns=_shown(outcomes[:FIRST]))
    if len(sides) > 1:
        message = _("Which should I find: the names down the side ({side}), or those along the top ({top})?")
        message = message.format(side=_samples(sides[False]), top=_samples(sides[True]))
    lookups = [_reading(proposal, options) for proposal in found if proposal.is_lookup]
    return _question(message, [*findings[:FIRST], *lookups, *findings[FIRST:]])


def of_subjects(readings: Sequence[Proposal], found: Sequence[Proposal], options: Options) -> Unclear:
    """Ask what to ask users about, given the readings of one outcome. Past the likeliest, a column is offered once."""
    readings = [proposal for proposal in readings if proposal.fit] or readings
    readings = sorted(readings, key=lambda proposal: -sum(c.mention == "sign" for c in proposal.columns("sign")))
    readings.sort(key=lambda proposal: not _is_likely_guess(proposal))
    outcome, rest = readings[0].outcome, readings[FIRST:]
    wholes = [proposal for proposal in rest if not proposal.columns("sign")]
    wholes += [proposal for proposal in found if proposal.is_lookup and proposal not in readings]
    firsts = {tuple(proposal.columns("sign")): proposal for proposal in reversed(readings)}
    kept = [*readings[:FIRST], *wholes, *(p for p in rest if p in firsts.values())][: MOST_OFFERED - FIRST]
    findings = _findings([p for p in found if p.outcome.position != outcome.position], options)[:FIRST]
    message = _("To find {column}, what should I ask users about?").format(column=_shown([outcome]))
    return _question(message, [*(_reading(proposal, options) for proposal in kept), *findings])


def _question(message: str, ways: Sequence[Alternative]) -> Unclear:
    firsts = {way.label: way for way in reversed(ways)}
    distinct = [way for way in ways if firsts[way.label] is way]
    return Unclear(Problem("", message), alternatives=distinct[:MOST_OFFERED])


def _shown(columns: Sequence[Column]) -> str:
    return " / ".join(f"{quote(column.title)} ({_samples(column)})" for column in columns)


def findable(found: Sequence[Proposal]) -> list[Column]:
    """List the columns that could be found, the likeliest first. A chart that is turned has one."""
    fitting = {proposal.outcome for proposal in found if proposal.fit}
    upright = next((clues.candidates(p.table) for p in found if not p.outcome.is_turned), [])
    upright = [column for column in upright if column in fitting]
    upright = [column for column in upright if column.sample[1:] and not _is_label(column)] or upright
    decided = {proposal.outcome for proposal in found if _is_likely_guess(proposal)}
    upright.sort(key=lambda column: column not in decided)
    turned = [proposal.table.columns[0] for proposal in found if proposal.outcome.is_turned]
    return [*upright[:1], *turned[:1], *upright[1:]]


def _is_likely_guess(proposal: Proposal) -> bool:
    """Tell a reading that is the very reason for a question, and so its first answer."""
    return proposal.is_guess and proposal.fit >= Fit.LIKELY


def _is_label(column: Column) -> bool:
    is_serial = clues.rank(column) < 1 and column.is_unique and column.is_codes
    return is_serial or (clues.rank(column) < -1 and column.hint != "notes")


def _samples(column: Column) -> str:
    return listed(column.sample, 3, width=20)


def _way(label: str, outcome: Column, options: Options, changes: Options) -> Alternative:
    turn = {"transpose": "yes"} if outcome.is_turned else {"transpose": "no"} if "transpose" in options else {}
    return wishes.changed(label, options, {"outcome": outcome.handle, **turn, **changes}, STALE)


def _findings(found: Sequence[Proposal], options: Options) -> list[Alternative]:
    """Offer each outcome. How to find it is then settled anew."""
    has_turns, ways = any(proposal.outcome.is_turned for proposal in found), []
    for outcome in findable(found):
        is_side = outcome.is_turned or (has_turns and outcome.is_text and outcome.is_unique)
        name = _samples(outcome) if is_side or not outcome.header else _short(outcome, 30)
        ways.append(_way(_("Find {column}").format(column=name), outcome, options, {}))
    return ways


def _reading(proposal: Proposal, options: Options) -> Alternative:
    """Offer a whole reading, with the settings that leave no doubt of it."""
    signs = proposal.columns("sign")
    changes = {"layout": proposal.layout} | {wishes.setting(sign, "role"): "sign" for sign in signs}
    lists = [entry.column for entry in proposal.entries if entry.role == "sign" and entry.kind == "list"]
    changes |= {wishes.setting(column, "kind"): "list" for column in lists if lists[1:]}
    if proposal.is_lookup:
        changes |= {} if proposal.outcome.wish else {"outcome": ""}  # naming it would change which columns lead to it
        steps = proposal.columns("question")
        steps += [proposal.outcome] if not any(column.is_unique for column in steps) else []
        label = _("Look up {column}").format(column=_titles(steps))
    elif lists:
        label = _("{column}, with several signs in a cell").format(column=_titles(signs))
    elif signs:
        label = _("{column}, with one sign in a cell").format(column=_titles(signs))
    else:
        label = f"{_('The other columns')}. {_(LAYOUTS[proposal.layout].LABEL)}"
    return _way(label, proposal.outcome, options, changes)


def _titles(columns: Sequence[Column]) -> str:
    return listed([_short(column, 24) for column in columns], 3)


def _short(column: Column, width: int) -> str:
    """Cut a long header in the middle, since those of a group differ only at their ends."""
    title = column.title
    return quote(f"{title[: width // 2]}…{title[-width // 2 :]}" if len(title) > width else title)


def others(found: Sequence[Proposal], taken: Proposal | None, options: Options) -> list[Alternative]:
    """List the other ways to read a table, which a report offers as buttons."""
    if not taken:
        return _findings(found, options)[:MOST_OFFERED]
    here = [p for p in found if p.outcome.position == taken.outcome.position]
    layouts = {p.layout: p for p in reversed(here) if p.layout != taken.layout and p.fit}
    ways = [replace(_reading(p, options), label=_(LAYOUTS[name].LABEL)) for name, p in layouts.items()]
    if taken.outcome.is_turned or (taken.rest == "question" and not taken.is_log and len(taken.table.columns) > 2):
        turn = {"transpose": "no" if taken.outcome.is_turned else "yes"}
        ways.insert(0, wishes.changed(_("Swap rows and columns"), options, turn, STALE))
    rest = [p for p in found if p not in here and (taken.is_log or (p.outcome.is_text and clues.rank(p.outcome) >= 0))]
    findings = _findings(rest, options)
    return [*findings[:2], *ways, *findings[2:]][:MOST_OFFERED]


def second_thought(found: Sequence[Proposal], plan: Plan, options: Options) -> Unclear | None:
    """Prepare a question in case nothing can be learnt from cases: about an outcome that was a guess, or their text."""
    outcome = plan.outcome.column
    lead = _("The other columns tell me no more about {column} than guessing would.")
    lead = lead.format(column=quote(outcome.title))
    if plan.is_log and outcome.hint not in clues.FINDINGS and findable(found)[1:]:
        message = _("Which column should I find: {columns}?").format(columns=_shown(findable(found)[:3]))
        return Unclear(Problem("", f"{lead} {message}"), alternatives=_findings(found, options)[:MOST_OFFERED])
    texts = [e.column for e in plan.having("ignore") if e.reason == _("free text") and e.column.is_repeating]
    for column in (column for column in texts if plan.is_log and not column.wish):
        role = wishes.setting(column, "role")
        answers = {_("Yes: ask it"): {role: "sign"}, _("No: leave it out"): {role: "ignore"}}
        question = wishes.question(column, _("Does {column} ({samples}) say what users notice?"), options, answers)
        return Unclear(Problem("", f"{lead} {question.problems[0].message}"), alternatives=question.alternatives)
    return None


def of_strays(columns: Sequence[Column], plan: Plan | None, options: Options) -> list[Alternative]:
    """Offer ways past these columns' odd cells. Among words such as “positive”, another may be one more choice."""
    if not (columns and plan):
        return []
    worded = [e.column for e in plan.having("question") if e.column in columns and not e.column.has_figures]
    label, kinds = _("Make choices of {columns}"), {wishes.setting(column, "kind"): "choice" for column in worded}
    choices = [wishes.changed(label.format(columns=_titles(worded)), options, kinds)] if worded else []
    return [wishes.changed(_("Take such cells for unknown"), options, {"strays": "unknown"}), *choices]


def of_overflow(extra: Column, table: Table, options: Options) -> KBError:
    """Refuse a line with too many cells, and offer to put them back into a column, those of long texts first."""
    texts = [column for column in table.columns if column.is_text and column.header]
    texts.sort(key=lambda column: -fmean(map(len, column.sample)))
    label = _("The commas belong in {column}")
    ways = [wishes.changed(label.format(column=_titles([c])), options, {"commas": c.header}) for c in texts[:8]]
    message = _("This line has more cells than the header. Put quotes around a cell that holds a comma.")
    return KBError(extra.problem(next(iter(extra.counts)), message), alternatives=ways)
