"""A decision table: each row is a rule, and a result may have many. An empty cell sets no condition.

Room,Pets,Budget,Advice
kitchen,,low,Vinyl
bedroom,no,any,Carpet
hall; kitchen,yes,high,Tile
"""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from math import inf

from kb.evidence import Link, Range
from kb.language import N_, _
from kb.tables.building import attributes, chart
from kb.tables.building.facts import Caution, Fact, Found, Gathered, Links, described, names_of
from kb.tables.cells import headings, marks, values
from kb.tables.cells.ranges import Ends
from kb.tables.layouts import cases
from kb.tables.plan import Entry, Fit, Plan, Proposal
from kb.tables.planning import clues
from kb.tables.shape.table import Column, Table

LABEL = N_("Each row is a rule")
SENTENCE = N_("Each row is a rule, and an empty cell sets no condition.")
ROLES: tuple[str, ...] = ("question", "advice", "fix", "effort", "picture", "fact")
MOST = 500  # rows. Nobody writes more rules by hand


def propose(table: Table) -> Iterator[Proposal]:
    for outcome in clues.namers(table):
        entries = [Entry(outcome, "outcome"), *cases.described(table, outcome)]
        yield Proposal("rules", table, entries, _fit(table, outcome), rest="question", blank="auto", is_guess=True)


def _fit(table: Table, outcome: Column) -> Fit:
    """Rules never repeat a row, and leave many answers open. So may a log, but only by leaving its cells empty."""
    if table.height > MOST or outcome.distinct == table.height or any("listed" in c.wish for c in table.columns):
        return Fit.FORCED
    asked = [c for c in table.besides(outcome) if not clues.unaskable(c, is_log=False) and c.sample[1:]]
    if len(asked) < 2 or len({*zip(outcome.cells, *(c.cells for c in asked), strict=True)}) < 0.95 * table.height:
        return Fit.FORCED
    cells = len(asked) * table.height
    open_ = sum(count for column in asked for cell, count in column.counts.items() if _fits_any(cell))
    empty = sum(column.cells.count("") for column in asked if column.holds in ("marks", "words"))
    is_decision = headings.mention(outcome.header) in ("advice", "fix") or outcome.word in ("then", "decision")
    has_names = any(column.holds == "words" and column.distinct == table.height for column in asked)
    if not has_names and (open_ + empty if is_decision else open_) > 0.1 * cells:
        return Fit.LIKELY
    return Fit.POSSIBLE if open_ or empty or clues.has_key_marks(table) else Fit.FORCED


def _fits_any(cell: str) -> bool:
    return values.is_wildcard(cell) or {marks.truth(state) for state in values.states(cell)} == {True, False}


def build(plan: Plan, declared: Gathered) -> Iterator[Found]:
    """Read the cells as those of a chart in which each row is a result of its own."""
    outcome = plan.outcome.column
    names, rows = names_of(outcome, declared), range(len(outcome.cells))
    yield from attributes.facts(plan, names)
    answers: dict[object, list[list[str]]] = {}  # to each question, that fit each row
    for found in chart.facts(plan, list(map(str, rows)), declared):
        match found:
            case Links(key, column, _names, links):
                bands = _bands(links := list(links), column)
                answers[key] = [_answers(link, bands) for link in links]
                yield from described(key, choices=list(bands) or "")
            case Fact(("questions", _key, "values" | "unit")):
                continue
            case _:
                yield found
    for row in rows:
        if conditions := {key: each[row] for key, each in answers.items() if each[row]}:
            yield Fact(("rules", row), {"if": conditions, "then": names[row]}, outcome, row)
        else:
            yield Caution(outcome.place(row), _("This rule has no condition, so I left it out."))


def _bands(links: Sequence[Link | None], column: Column) -> dict[str, Ends]:
    """Make choices of the stretches between a column's limits. A rule on a number would fit its neighbours in part.

    Only a cell's own words say which side its limit belongs to, so a band keeps them where it can.
    """
    ranges = {link.ends: cell for link, cell in zip(links, column.cells, strict=True) if isinstance(link, Range)}
    bands = {}
    for low, high in pairwise(sorted({-inf, inf, *chain(*ranges)})) if ranges else ():
        is_gap = not any(start <= low and high <= end for start, end in ranges)
        if not (is_gap and (high == 0 or high - low == 1)):  # as before and between 0-9 and 10-30
            label = _("less") if low == -inf else _("more") if high == inf else f"{low:.12g}–{high:.12g}"
            bands[ranges.get((low, high), label)] = low, high
    return bands


def _answers(link: Link | None, bands: dict[str, Ends]) -> list[str]:
    if isinstance(link, Range):
        return [label for label, (low, high) in bands.items() if link.ends[0] <= low and high <= link.ends[1]]
    if isinstance(link, tuple):
        return ["yes"] if link[0] > 0.5 else ["no"] if link[0] < 0.5 else []
    return list(link or ())
