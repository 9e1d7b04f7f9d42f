"""A decision table as belief rules. Its cells are read as those of a chart in which each row is a result of its own."""

import re
from collections import defaultdict
from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from kb.evidence import Link
from kb.language import _
from kb.problems import KBError, Problem, Unclear, quote
from kb.tables.building import assembling, attributes, chart, conditions, slips
from kb.tables.building.conditions import Conditions
from kb.tables.building.facts import Caution, Fact, Found, Gathered, Links, described, names_of, question_keys
from kb.tables.cells import ranges, values, words
from kb.tables.plan import Entry, Plan
from kb.tables.planning import rows, wishes
from kb.tables.shape.table import Column

MOST = 1000  # rows
MOST_PARTS = 5000  # rules, once each is split to leave out what those above it take
_OTHERWISE = re.compile("|".join(words.ELSE), re.IGNORECASE)
_NOT = re.compile(r"(?i)(?:not |не |кроме |<> ?|!= ?|≠ ?)(.+)")


class _Asked(NamedTuple):
    answers: Sequence[str]
    fitting: list[list[str]]  # the answers that fit each row, or none if it sets no condition


def facts(plan: Plan, declared: Gathered) -> Iterator[Found]:
    outcome, names, entries = plan.outcome.column, _names(plan, declared), plan.having("question")
    if len(names) > MOST:
        raise KBError(Problem("", _("The table is past the limit of {limit} rules.").format(limit=f"{MOST:,}")))
    yield from attributes.facts(plan, names)
    keys, asked = question_keys((entry.column.title for entry in entries), declared), {}
    for entry in map(_opened, entries):
        key = keys[entry.column.title]
        asked[key] = (
            yield from _banded(key, entry.column) if entry.kind == "number" else _charted(entry, plan, declared)
        )
    rules = [{key: own.fitting[row] for key, own in asked.items() if own.fitting[row]} for row in range(len(names))]
    for row, cells in enumerate(zip(*(entry.column.cells for entry in entries), strict=True)):
        if all(values.is_blank(cell) or _OTHERWISE.fullmatch(cell) for cell in cells):
            rules[row] = {}
    yield from _emptied(rules, outcome, assembling.omitted({key: {} for key in asked}, declared).values())
    if not all(rules):  # a row with no condition leaves nothing else
        yield Fact(("something_else",), 0)
    answers = {key: own.answers for key, own in asked.items()}
    for row, parts in enumerate(_parted(rules, _yielding(rules, names, outcome, declared.options), answers, outcome)):
        for number, part in enumerate(parts, row * MOST_PARTS):
            yield Fact(("rules", number), {"if": part, "then": names[row]}, outcome, row)
        if not parts:
            yield Caution(outcome.place(row), _("This rule can never apply, so I left it out."))


def _names(plan: Plan, declared: Gathered) -> list[str]:
    """Name each row's result. One whose advice differs from rule to rule is a result for each advice."""
    names = names_of(plan.outcome.column, declared)
    for column in (entry.column for entry in plan.having("advice")):
        labels: dict[str, dict[str, str]] = defaultdict(dict)  # by result, and then by advice
        for row, text in column.filled():
            own, short = labels[names[row]], text[:60]
            own.setdefault(text, f"{short}… {len(own) + 1}" if short in own.values() else short)
        names = [
            rows.qualified(name, labels[name].get(text, text)) if len(labels[name]) > 1 and text else name
            for name, text in zip(names, column.cells, strict=True)
        ]
    return names


def _opened(entry: Entry) -> Entry:
    """Empty the cells that set no condition. Among choices, "otherwise" is one more."""
    cells = entry.column.counts
    idle = {cell for cell in cells if (values.is_wildcard(cell) and cell != "*") or words.plain(cell) == "all"}
    idle |= set() if entry.kind == "choice" else set(filter(_OTHERWISE.fullmatch, cells))
    return replace(entry, column=replace(entry.column, cells=["" if c in idle else c for c in entry.column.cells]))


def _banded(key: str, column: Column) -> Generator[Found, None, _Asked]:
    spans, unit = ranges.read([c for c in column.counts if not values.is_blank(c)], column.unit, column.notation)
    yield Fact(("questions", key), {}, column)
    yield from (slips.no_range(column, row, unit) for row, cell in column.filled() if cell not in spans)
    labels, covered = conditions.bands(spans, unit)
    yield from described(key, choices=list(labels), labels=labels)
    return _Asked(list(labels), [covered.get(cell, []) for cell in column.cells])


def _charted(entry: Entry, plan: Plan, declared: Gathered) -> Generator[Found, None, _Asked]:
    answers, links = ["yes", "no"], []
    own = list(map(str, range(len(entry.column.cells))))
    for found in chart.facts(replace(plan, entries=(plan.outcome, entry)), own, declared):
        if isinstance(found, Links):
            links = list(found.links)
        else:
            answers = found.value if isinstance(found, Fact) and found.at[2:] == ("choices",) else answers
            yield found
    return _Asked(answers, [_fitting(link, answers) for link in links])


def _fitting(link: Link | None, answers: Sequence[str]) -> list[str]:
    """List the answers that a cell allows. "Not UK" allows every other."""
    if isinstance(link, tuple):
        return ["yes"] if link[0] > 0.5 else ["no"] if link[0] < 0.5 else []
    named = list(link) if isinstance(link, dict) else []
    if len(named) == 1 and (denied := _NOT.fullmatch(named[0])):
        others = [answer for answer in answers if words.plain(answer) != words.plain(denied[1])]
        return others if len(others) < len(answers) else named
    return named


def _emptied(rules: Sequence[Conditions], at: Column, gone: Collection[str]) -> Iterator[Problem]:
    message = _("This rule has no condition but {name}, so that has to be asked. Or delete the rule.")
    for row, rule in enumerate(rules):
        if rule and all(key in gone for key in rule):
            yield Problem(at.place(row), message.format(name=quote(next(iter(rule)))))


def _yielding(
    rules: Sequence[Conditions], names: Sequence[str], at: Column, options: wishes.Options
) -> list[list[Conditions]]:
    """List the rules that each one yields to: all of them if it has no condition, or perhaps those above it."""
    ahead = [[] if rule else list(filter(None, rules)) for rule in rules]
    way = wishes.one_of(("first", "all"), "overlaps", options.get("overlaps", "first"))
    for upper, lower in combinations([row for row, rule in enumerate(rules) if rule and way == "first"], 2):
        if names[upper] != names[lower] and conditions.overlap(rules[upper], rules[lower]):
            if "overlaps" not in options:
                raise _of_overlap([f"{quote(names[row])} ({at.place(row)})" for row in (upper, lower)], options)
            ahead[lower].append(rules[upper])
    return ahead


def _of_overlap(shown: Sequence[str], options: wishes.Options) -> Unclear:
    message = _("The same answers can fit the rules for {one} and for {other}. Which holds then?")
    answers = {_("The first that fits"): "first", _("All that fit"): "all"}
    ways = wishes.ways("overlaps", answers, options)
    return Unclear(Problem("", message.format(one=shown[0], other=shown[1])), alternatives=ways)


def _parted(
    rules: Sequence[Conditions], ahead: Sequence[list[Conditions]], answers: Mapping[str, Sequence[str]], at: Column
) -> Iterator[list[Conditions]]:
    """Give what is left of each rule, once those that it yields to have taken theirs."""
    count = 0
    for row, rule in enumerate(rules):
        parts = [rule]
        for other in ahead[row]:
            parts = [piece for part in parts for piece in conditions.without(part, other, answers)]
            if count + len(parts) > MOST_PARTS:
                raise KBError(Problem(at.place(row), _("This rule overlaps too many others. Give it more conditions.")))
        count += len(parts)
        yield list(filter(None, parts))
