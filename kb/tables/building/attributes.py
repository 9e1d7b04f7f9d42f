"""The hypotheses, and the columns that describe them in any layout: a prior, advice or a fix, pictures and facts."""

import re
from collections.abc import Iterator, Sequence

from kb.language import _
from kb.problems import Problem, quote
from kb.tables.building import fixes, slips
from kb.tables.building.facts import Fact, Found, introduced
from kb.tables.cells import marks, showing, values
from kb.tables.plan import CERTAINTY, Entry, Plan


def facts(plan: Plan, names: Sequence[str]) -> Iterator[Found]:
    """`names` holds each row's hypothesis."""
    yield from introduced("hypotheses", names, plan.outcome.column)
    yield from fixes.facts(plan, names)
    yield from _pictures(plan, names)
    for entry in plan.having("fact"):
        column, title = entry.column, showing.readable(entry.column.title)
        yield _("{column} is shown with the result.").format(column=quote(column.title))
        yield from fixes.texts([entry], names, "facts", title).values()
    for entry in plan.having("prior"):
        yield from _priors(entry, names)


def _pictures(plan: Plan, names: Sequence[str]) -> Iterator[Found]:
    """Gather each hypothesis's pictures from every cell, where each address may be followed by its credit."""
    found: dict[str, dict[str, Fact]] = {}
    for entry in plan.having("picture"):
        if strays := [cell for cell in entry.column.sample if not cell.startswith("http")]:
            message = _("{value} under {column} is no web address, so I left it out, and any like it.")
            yield slips.caution(entry.column, message, strays[0])
        for row, cell in (pair for pair in entry.column.filled() if pair[1].startswith("http")):
            for text in re.split(r"(?:[;,]?\s*\n|[;,] )\s*(?=http)", cell):
                found.setdefault(names[row], {}).setdefault(
                    text, Fact(("hypotheses", names[row]), text, entry.column, row)
                )
    for first, *more in (facts.values() for facts in found.values()):
        if more or " " in first.value:
            yield first._replace(at=(*first.at, "pictures"), value=[fact.value for fact in (first, *more)])
        else:
            yield first._replace(at=(*first.at, "picture"))


def figures(entry: Entry, legend: marks.Legend | None = None) -> dict[str, marks.Chance]:
    """Read those of a column's cells that are chances, in its unit."""
    legend = {**marks.LEVELS, **(legend or {})} if entry.role == "present" else legend
    found = {cell: chance for cell in entry.column.counts if (chance := marks.chance(cell, legend))}
    if entry.unit == CERTAINTY:
        return found | {cell: (round((found[cell][0] + 1) / 2, 12),) for cell in found if values.figures(cell)}
    whole = int(entry.unit[1:] or 100) if entry.unit else 1
    bare = [cell for cell in found if whole > 1 and "%" not in cell and values.figures(cell)]
    bare = [cell for cell in bare if marks.spelt(cell) not in (legend or {})]
    return found | {cell: tuple(number / whole for number in found[cell]) for cell in bare}


def _priors(entry: Entry, names: Sequence[str]) -> Iterator[Found]:
    column = entry.column
    numbers = {cell: chance[0] for cell, chance in figures(entry).items() if len(chance) == 1}
    numbers |= {} if column.unit == "%" else column.measures[0]
    priors: dict[str, Fact] = {}
    for row, cell in column.filled():
        name = names[row]
        fact = Fact(("hypotheses", name, "prior"), numbers.get(cell), column, row)
        if fact.value is None:
            yield Problem(column.place(row), _("{value} is not a number.").format(value=quote(cell)))
        elif priors.setdefault(name, fact).value != fact.value:
            yield Problem(column.place(row), _("{name} has another prior above. Keep one.").format(name=quote(name)))
    found = [fact.value for fact in priors.values()]
    are_counts = all(prior.is_integer() and prior >= 0 for prior in found) and sum(found) > 1
    if are_counts:
        yield _("The counts in {column} say how common each is.").format(column=quote(column.title))
    else:
        yield _("The figures in {column} say how common each is.").format(column=quote(column.title))
    yield from (fact._replace(at=("counts", name)) if are_counts else fact for name, fact in priors.items())
