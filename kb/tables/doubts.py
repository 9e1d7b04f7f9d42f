"""Slips of the pen in a table of cases: stray words, wild numbers, missing units and misspelt outcomes."""

import re
from collections import Counter
from collections.abc import Sequence

from kb.language import _, ngettext
from kb.problems import quote
from kb.tables import cells, units, words
from kb.tables.draft import Draft
from kb.tables.table import Column
from kb.text import show_number, to_number

WILD = 5  # a number is a slip if the gap before it is this many times the whole span of the others


def warn_of_numbers(draft: Draft, column: Column) -> None:
    numbers = column.measures[0]
    if not column.decimal and cells.is_grouped(numbers, ","):
        cell = next(cell for cell in numbers if "," in cell)
        message = _("I read {value} as {number}. If that is wrong, save the column with no thousands marks.")
        draft.warnings.append(
            column.problem(cell, message.format(value=quote(cell), number=show_number(numbers[cell])))
        )
    strays = [cell for cell in column.counts if cell not in numbers and not cells.is_blank(cell)]
    if count := sum(column.counts[cell] for cell in strays):
        message = ngettext(
            "{value} is not a number like the rest of {column}, so I took it as unknown.",
            "{count} cells, such as {value}, are not numbers like the rest of {column}, so I took them as unknown.",
            count,
        )
        text = message.format(count=count, value=quote(strays[0]), column=quote(column.title))
        draft.warnings.append(column.problem(strays[0], text))
    unit, bare = column.measures[1], [cell for cell in numbers if to_number(cell) is not None]
    if units.kind(unit) and 0 < len(bare) < len(numbers) and not words.with_unit(column.header)[1]:
        message = _(
            "I took numbers with no unit, such as {value}, to be in {unit}. If not, put the unit in the header."
        )
        draft.warnings.append(column.problem(bare[0], message.format(value=quote(bare[0]), unit=quote(unit))))


def without_wild(draft: Draft, column: Column) -> dict[str, float]:
    """Give a column's numbers, but for the few that stand far off. A long tail has no such gap, and stays."""
    numbers = column.measures[0]
    ranked = sorted(number for cell, number in numbers.items() for _case in range(column.counts[cell]))
    few = 1 + len(ranked) // 50
    if len(ranked) < 10 or len(set(ranked[few:-few])) < 5:
        return numbers
    low, high = ranked[few], ranked[-few - 1]
    for number in [*ranked[-few:], *reversed(ranked[:few])]:
        if max(number - high, low - number) <= WILD * (high - low):
            low, high = min(low, number), max(high, number)
    message = _("{value} is far from the rest of {column} ({low} to {high}), so I took it as unknown. Check it.")
    ends = {"low": show_number(low), "high": show_number(high)}
    for cell in [cell for cell, number in numbers.items() if not low <= number <= high][:20]:
        text = message.format(value=quote(cell), column=quote(column.title), **ends)
        draft.warnings.append(column.problem(cell, text))
    return {cell: number for cell, number in numbers.items() if low <= number <= high}


def warn_of_outcomes(draft: Draft, outcome: Column, names: Sequence[str]) -> None:
    """Point to an outcome that occurs once and is nearly a commoner one, and to one with a question mark."""
    from rapidfuzz import fuzz, process

    counts = Counter(filter(None, names))
    common = [name for name, count in counts.most_common(1000) if count > 2]
    for name in [name for name, count in counts.items() if count == 1][:200]:
        near = process.extractOne(name, common, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=80)
        if near and re.findall(r"\d+", name) == re.findall(r"\d+", near[0]):
            message = _("{name} occurs only once, and I kept it as a result of its own. Did you mean {other}?")
            draft.warn(outcome.place(names.index(name)), message.format(name=quote(name), other=quote(near[0])))
    for cell in [cell for cell in outcome.counts if cell.endswith(("?", "？"))][:20]:
        if (name := names[outcome.cells.index(cell)]) and not name.endswith(("?", "？")):
            message = _("Did you mean {name} by {value}? I counted it so. If it was never confirmed, delete the row.")
            draft.warnings.append(outcome.problem(cell, message.format(name=quote(name), value=quote(cell))))
