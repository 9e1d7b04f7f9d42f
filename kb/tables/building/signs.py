"""Columns whose cells list signs, such as `cough (0.9), fever`. Each distinct sign is a yes/no question."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kb.tables.building import slips
from kb.tables.building.facts import Fact, Found, Gathered, question_keys
from kb.tables.cells import headings, marks, values, words
from kb.tables.plan import Entry, Plan
from kb.tables.shape.table import Column

_NOTHING = re.compile(r"none|nil|nothing|no( (symptom|sign)s?)?|нет( симптомов| признаков)?|отсутствуют|无(症状)?|没有")
_GRADES = {word: chance for word, chance in marks.FREQUENCIES.items() if word not in ("positive", "possible")}
_GRADES |= dict.fromkeys(("not", "nie", "nicht", "не"), 0.0) | {"typical": marks.USUALLY}
_GRADING = {part for phrase in (*_GRADES, "more most less least possible atypical") for part in phrase.split()}
_ADJECTIVE = re.compile(rf"(?i)(an? )?({words.ADJECTIVES})")
_WITH_CHANCE = re.compile(r"(.+?)\s*(?:[(（]([^()（）]+)[)）]|[:：=]\s*([\d.,%\s]+))")


class Sign(NamedTuple):
    key: str
    chance: marks.Chance  # empty if the cell gives none
    column: Column
    row: int


def split(cell: str, is_list: bool, is_prose: bool = False) -> list[tuple[str, marks.Chance]]:
    """Give a cell's signs, each with the chance in `cough (0.9)` or `cough (usually)`. Other brackets stay."""
    signs = []
    inside = cell[1:-1] if cell.startswith("[") and cell.endswith("]") else cell
    parts = values.clauses(inside, is_prose) if is_list or values.is_marked(cell) else [cell]
    for part in _mended(_strung(parts, cell)):
        item = values.BULLET.sub("", part).strip("'\" ")
        found = _WITH_CHANCE.fullmatch(item) if len(item) < 300 else None
        chance = marks.chance(found[2] or found[3]) if found else ()
        is_sodium = item == "Na" and bool(parts[1:])  # alone, it says that nothing is known
        if (is_sodium or not values.is_blank(item)) and not _NOTHING.fullmatch(words.plain(item)):
            signs.append((found[1] if found and chance else item.rstrip(".。") or item, chance))
    return signs


def _mended(parts: Sequence[str]) -> list[str]:
    """Put “pain in the eyes, nose, or forehead” together again, and drop the “and” before a list's last sign."""
    mended: list[str] = []
    for part in parts:
        if mended and part.startswith(("or ", "или ")):
            start = next((at for at in reversed(range(len(mended))) if " " in mended[at]), 0)
            mended[start:] = [", ".join([*mended[start:], part])]
        else:
            mended.append(part.removeprefix("and "))
    return mended


def _strung(parts: Sequence[str], cell: str) -> list[str]:
    """Put “red, itchy eyes” together again, where a lone adjective stands before another and its noun."""
    strung: list[str] = []  # from the last
    for part in reversed(parts):
        opening, _space, noun = strung[-1].partition(" ") if strung else ("", "", "")
        goes_on = noun and _ADJECTIVE.fullmatch(opening.rstrip(",")) and _ADJECTIVE.fullmatch(part)
        strung.append(f"{part}, {strung.pop()}" if goes_on and f"{part}, {strung[-1]}" in cell else part)
    return strung[::-1]


def _parsed(entry: Entry) -> dict[str, list[tuple[str, marks.Chance]]]:
    cells = entry.column.sample
    are_sentences = 2 * sum(cell.endswith(tuple(".۔।")) for cell in cells) > len(cells)
    is_prose = are_sentences and values.are_long([item for cell in cells for item in values.items(cell)])
    return {cell: split(cell, entry.kind == "list", is_prose) for cell in entry.column.counts}


def listed(plan: Plan, declared: Gathered) -> list[Sign]:
    parsed = {entry.column: _parsed(entry) for entry in plan.having("sign")}
    usual = {column: frequency(column, plan.legend) for column in parsed}
    signs = [
        Sign(text, chance or usual[column], column, row)
        for row in range(len(plan.outcome.column.cells) if parsed else 0)
        for column, cells in parsed.items()
        for text, chance in cells.get(column.cells[row], ())
    ]
    if not plan.is_log and len(set(usual.values())) == 1 and _are_places(signs):
        signs = [sign._replace(key=f"{sign.column.title}: {sign.key}") for sign in signs]
    keys = question_keys(dict.fromkeys(sign.key for sign in signs), declared)
    return [Sign(keys[text], chance, column, row) for text, chance, column, row in signs]


def frequency(column: Column, legend: marks.Legend | None = None) -> marks.Chance:
    """Read how often a column's signs come, if the operator has said, or its header does: “Rare signs”, “Not seen”."""
    if marks.spelt(column.handle) in (legend or {}):
        return marks.chance(column.handle, legend)
    return (_GRADES[text],) if (text := headings.qualifier(column.header)) in _GRADES else ()


def is_graded(column: Column) -> bool:
    """Tell whether a header speaks of how often its signs come, even in words that give no figure."""
    return bool(text := headings.qualifier(column.header)) and _GRADING.issuperset(text.split())


def _are_places(signs: Sequence[Sign]) -> bool:
    """Tell whether a row lists one sign in two unlike columns. Those then say where it is, as Leaves and Fruit do."""
    firsts: dict[tuple[str, int], str] = {}
    headed = ((sign, headings.unnumbered(sign.column.header)) for sign in signs if sign.column.header[1:])
    return any(firsts.setdefault((words.plain(sign.key), sign.row), header) != header for sign, header in headed)


def introduced(signs: Sequence[Sign], declared: Gathered) -> Iterator[Found]:
    firsts: dict[str, Sign] = {}
    for sign in signs:
        firsts.setdefault(sign.key, sign)
    facts = [Fact(("questions", key), {}, sign.column, sign.row) for key, sign in firsts.items()]
    yield from facts
    yield from slips.of_signs(facts, declared.questions)
