"""Slips of the pen in a table: stray words, wild numbers, missing units, and misspelt outcomes and signs."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from kb.language import _, ngettext
from kb.problems import quote
from kb.tables import amounts, cells, units, words
from kb.tables.draft import Draft
from kb.tables.table import Column
from kb.text import show_number, to_number

WILD = 5  # a number is a slip if the gap before it is this many times the whole span of the others
_FILLER = re.compile(r"(?<!\S)(?:(?i:the|is|are)|an?|^An?) |[的了'’]|(?<!\d)[,.]|(?<=[^\W\d])-(?=[^\W\d])")


def warn_of_marks(draft: Draft, column: Column, texts: Collection[str]) -> None:
    """Say how `1,200` was read in these cells, if it could be read two ways."""
    mark, is_sure = amounts.thousands_mark(texts, column.notation)
    if not is_sure:
        found = next(filter(None, map(re.compile(r"\d+[.,]\d{3}").search, texts)))
        message = _("I read {value} as {number}. If that is wrong, save the column with no thousands marks.")
        text = message.format(value=quote(found[0]), number=found[0].replace(mark, "").replace(",", "."))
        draft.warnings.append(column.problem(found.string, text))


def warn_of_numbers(draft: Draft, column: Column, is_outcome: bool = False) -> None:
    numbers = column.measures[0]
    warn_of_marks(draft, column, numbers)
    strays = [cell for cell in column.counts if cell not in numbers and not cells.is_blank(cell)]
    if count := sum(column.counts[cell] for cell in strays):
        message = ngettext(
            "{value} is not a number like the rest of {column}, so I took it as unknown.",
            "{count} cells, such as {value}, are not numbers like the rest of {column}, so I took them as unknown.",
            count,
        )
        if is_outcome:
            message = ngettext(
                "{value} is not a number like the rest of {column}, so I left its row out.",
                "{count} cells, such as {value}, are not numbers like the rest of {column}, so I left their rows out.",
                count,
            )
        text = message.format(count=count, value=quote(strays[0]), column=quote(column.title))
        draft.warnings.append(column.problem(strays[0], text))
    unit, bare = column.measures[1], [cell for cell in numbers if to_number(cell) is not None]
    if units.kind(unit) and 0 < len(bare) < len(numbers) and not (column.unit or words.with_unit(column.header)[1]):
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


def warn_of_signs(draft: Draft) -> None:
    """Point to a sign that is nearly an earlier one. They meet in an index, since comparing all pairs would be slow."""
    message = _("I kept {name} as a question of its own. Did you mean {other}?")
    index: dict[str, str] = {}
    slips = []
    for key in (key for key in draft.questions if key in draft.questions.used and len(key) <= 100):
        others = [other for form in _forms(key) if (other := index.setdefault(form, key)) != key]
        if others and key not in draft.questions.declared:
            slips.append((key, others[0]))
    for key, other in slips[:20]:
        draft.warn(draft.place(("questions", key)), message.format(name=quote(key), other=quote(other)))


def _forms(sign: str) -> Iterator[str]:
    """Spell a sign without articles and spaces, then without each inner letter of its longer words in turn."""
    text = words.plain(_FILLER.sub("", words.without_codes(sign).replace("_", " ")))
    yield text.replace(" ", "")
    for word in re.finditer("[a-zа-я]{5,}", text):
        for at in range(word.start() + 1, word.end()):  # a first letter more, as in “atypical”, is no slip
            yield (text[:at] + text[at + 1 :]).replace(" ", "")
