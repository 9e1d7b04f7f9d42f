"""A decision table as belief rules. Its cells are read as those of a chart in which each row is a result of its own."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from kb.evidence import Link
from kb.language import _
from kb.problems import KBError, Problem, Unclear, quote
from kb.tables.building import attributes, chart, conditions, slips
from kb.tables.building.conditions import Conditions
from kb.tables.building.facts import Caution, Fact, Found, Gathered, Links, described, names_of, question_keys
from kb.tables.cells import ranges, values, words
from kb.tables.plan import Plan
from kb.tables.planning import rows, wishes
from kb.tables.shape.table import Column

MOST = 1000  # rows
MOST_PARTS = 5000  # rules, once each is split to leave out what those above it take


def facts(plan: Plan, declared: Gathered) -> Iterator[Found]:
    outcome, names = plan.outcome.column, _names(plan, declared)
    if len(names) > MOST:
        raise KBError(Problem("", _("The table is past the limit of {limit} rules.").format(limit=f"{MOST:,}")))
    yield from attributes.facts(plan, names)
    entries = [replace(entry, column=_opened(entry.column)) for entry in plan.having("question")]
    keys = question_keys((entry.column.title for entry in entries), declared)
    answers: dict[str, Sequence[str]] = dict.fromkeys(keys.values(), ("yes", "no"))
    fitting: dict[str, list[list[str]]] = {}  # the answers to each question that fit each row
    yield from (Fact(("questions", keys[entry.column.title]), {}, entry.column) for entry in entries)
    for column in (entry.column for entry in entries if entry.kind == "number"):
        key, (spans, unit) = keys[column.title], ranges.read(column.sample, column.unit, column.notation)
        yield from (slips.no_range(column, row, unit) for row, cell in column.filled() if cell not in spans)
        answers[key], covered = conditions.bands(spans)
        fitting[key] = [covered.get(cell, []) for cell in column.cells]
        yield from described(key, choices=answers[key])
    others = replace(plan, entries=(plan.outcome, *(entry for entry in entries if entry.kind != "number")))
    for found in chart.facts(others, list(map(str, range(len(names)))), declared):
        if isinstance(found, Links):
            fitting[found.key] = list(map(_answers, found.links))
            continue
        if isinstance(found, Fact) and found.at[2:] == ("choices",):
            answers[str(found.at[1])] = found.value
        yield found
    written = [{key: fitting[key][row] for key in answers if fitting[key][row]} for row in range(len(names))]
    for row, parts in enumerate(_parted(written, names, answers, outcome, declared.options)):
        yield from (
            Fact(("rules", row * MOST_PARTS + n), {"if": part, "then": names[row]}, outcome, row)
            for n, part in enumerate(parts)
        )
        if not parts:
            yield Caution(outcome.place(row), _("This rule can never apply, so I left it out."))


def _names(plan: Plan, declared: Gathered) -> list[str]:
    """Name each row's result. One whose advice differs from rule to rule is a result for each advice."""
    names = names_of(plan.outcome.column, declared)
    for column in (entry.column for entry in plan.having("advice", "fix")):
        texts = defaultdict(set)
        for row, text in column.filled():
            texts[names[row]].add(text)
        names = [
            rows.qualified(name, text[:60]) if len(texts[name]) > 1 and text else name
            for name, text in zip(names, column.cells, strict=True)
        ]
    return names


def _opened(column: Column) -> Column:
    """Empty the cells that set no condition."""
    idle = {c for c in column.counts if (values.is_wildcard(c) and c != "*") or words.plain(c) == "all"}
    return replace(column, cells=["" if cell in idle else cell for cell in column.cells]) if idle else column


def _answers(link: Link | None) -> list[str]:
    if isinstance(link, tuple):
        return ["yes"] if link[0] > 0.5 else ["no"] if link[0] < 0.5 else []
    return list(link) if isinstance(link, dict) else []


def _parted(
    rules: list[Conditions], names: list[str], answers: Mapping[str, Sequence[str]], at: Column, options: wishes.Options
) -> Iterator[list[Conditions]]:
    """Give each row's rules. A row with no condition takes what no other does, and any may yield to those above it."""
    clashes = [
        (upper, lower)
        for upper, lower in combinations(range(len(rules)), 2)
        if names[upper] != names[lower] and conditions.overlap(rules[upper], rules[lower])
        if rules[upper] and rules[lower]
    ]
    if clashes and "overlaps" not in options:
        upper, lower = clashes[0]
        message = _("The same answers can fit this rule, for {lower}, and one above it, for {upper}. Which holds then?")
        ways = {_("The first that fits"): "first", _("All that fit"): "all"}
        raise Unclear(
            Problem(at.place(lower), message.format(lower=quote(names[lower]), upper=quote(names[upper]))),
            alternatives=[wishes.changed(label, options, {"overlaps": way}) for label, way in ways.items()],
        )
    ahead, count = defaultdict(list), 0
    for upper, lower in (
        clashes if wishes.one_of(("first", "all"), "overlaps", options.get("overlaps", "all")) == "first" else ()
    ):
        ahead[lower].append(rules[upper])
    for row, rule in enumerate(rules):
        parts = [rule]
        for other in ahead[row] if rule else filter(None, rules):
            parts = [piece for part in parts for piece in conditions.without(part, other, answers)]
            if count + len(parts) > MOST_PARTS:
                raise KBError(Problem(at.place(row), _("This rule overlaps too many others. Give it more conditions.")))
        count += len(parts)
        yield list(filter(None, parts))
