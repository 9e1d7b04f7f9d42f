"""Codes such as G01, joined to the names that stand beside them or on a sheet of their own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, permutations, product
from typing import NamedTuple

from kb.language import _
from kb.problems import Problem, quote
from kb.tables.cells import headings, values, words
from kb.tables.shape.table import HEADER, Column, Table

_NAMED = ("fault", "cause", "hypothesis", "class", "name", "sign", "error")  # the hints of a column of names


class Lookup(NamedTuple):
    codes: Column
    names: Column
    attributes: list[Column]
    hint: str


def lookup(table: Table) -> Lookup | None:
    """Recognise a sheet with a row for each code, that gives its name and holds no chart."""
    if found := _abbreviations(table):
        return found
    codes = [c for c in table.columns if c.is_unique and (c.is_codes or _is_ids(c) or _is_numbers(c))]
    code = max(codes, key=lambda column: column.is_codes, default=None)
    names = [column for column in table.besides(code) if column.is_unique and _is_names(column)]
    if not code or not names or sum(column.holds in ("marks", "chances") for column in table.columns) > 1:
        return None
    name = max(names, key=lambda column: column.hint in _NAMED)
    hints = [hint for hint in (name.hint, code.hint, headings.hint(code.sheet)) if hint in _NAMED]
    hint = min(hints, key=lambda hint: hint == "name", default="")
    return Lookup(code, name, table.having("advice", "fix", "effort", "picture", "prior"), hint)


def _abbreviations(table: Table) -> Lookup | None:
    """Recognise rows such as `Pyrx, Pyrexia`, which may have no header."""
    if not table.columns[1:] or table.height < 3 or not all(c.is_text and c.is_unique for c in table.columns[:2]):
        return None
    short, full = table.columns[:2]
    if _shortens(short.header, full.header):
        short, full = (
            replace(c.only([HEADER, *range(table.height)]), cells=[c.header, *c.cells]) for c in (short, full)
        )
    return Lookup(short, full, [], "") if 2 * sum(map(_shortens, short.cells, full.cells)) > len(short.cells) else None


def _shortens(short: str, full: str) -> bool:
    own, whole = words.plain(short[:30]), words.plain(full[:100])
    letters = iter(whole)
    is_within = own[:1] == whole[:1] and all(letter in letters for letter in own if letter.isalpha())
    return is_within and 1 < len(short) < 12 and len(full) < 80 and f" {own} " not in f" {whole} "


def _is_names(column: Column) -> bool:
    return column.is_text and not all(map(values.is_code, _parts(column.sample[0])))


def _is_ids(column: Column) -> bool:
    """Words such as Child, under Ticket, need no other name."""
    return column.hint == "id" and not all(re.fullmatch(r"[A-Z][a-z]{2}[^\d_]*", cell) for cell in column.sample)


def _is_numbers(column: Column) -> bool:
    return all(map(str.isdecimal, column.counts))


def serves(found: Lookup, table: Table) -> bool:
    return _heads(found, table) or any(_is_coded(column, found, found.codes) for column in table.columns)


def _heads(found: Lookup, table: Table) -> bool:
    return sum(column.header in found.codes.counts for column in table.columns) > max(1, len(table.columns) / 3)


def _is_coded(column: Column, found: Lookup, keys: Column) -> bool:
    """Tell whether a column's cells are a lookup's keys. Any small numbers would be, so those need a like header."""
    if _is_numbers(keys) and (column.hint != found.hint if found.hint else column.header != keys.header or keys.hint):
        return False
    items = [item for cell in column.sample for item in _items(cell, keys)]
    return sum(item in keys.counts for item in items) > 0.7 * len(items)


def _items(cell: str, keys: Column) -> list[str]:
    """List a cell's codes, without a reminder such as that in `G01 (wilting)`."""
    items = [cell] if cell in keys.counts else _parts(cell)
    return [code if (code := item.partition(" (")[0]) in keys.counts else item for item in items]


def _parts(cell: str) -> list[str]:
    """Split a list of codes, which may lack a comma here and there."""
    parts = re.split(r"[\s,;]+", cell)
    return parts if all(map(values.is_code, parts)) else values.items(cell.replace(",", ";"))


def joined(table: Table, lookups: Sequence[Lookup]) -> Table:
    columns, warnings = _with_twins_told(table.columns), list(table.warnings)
    for found in lookups:
        warnings += [problem for column in columns for problem in _unknown_codes(column, found)][:20]
        if _heads(found, table):
            names = dict(zip(found.codes.cells, _names(found), strict=True))
            columns = [replace(c, header=names[c.header]) if names.get(c.header) else c for c in columns]
        columns = [new for column in columns for new in _looked_up(column, found)]
    return replace(table, columns=columns, warnings=tuple(warnings))


def _unknown_codes(column: Column, found: Lookup) -> Iterator[Problem]:
    message = _("The list of codes has no name for {code}, so users will see the code.")
    for cell in column.sample if column.told != "code" and _is_coded(column, found, found.codes) else ():
        for code in (item for item in _items(cell, found.codes) if item not in found.codes.counts):
            yield column.problem(cell, message.format(code=quote(code)))


def _with_twins_told(columns: Sequence[Column]) -> list[Column]:
    """Mark the codes whose names stand beside them. The names take over what the codes' header says."""
    twins = {}
    pairs = [pair for neighbours in pairwise(columns) for pair in permutations(neighbours)]
    pairs += product((c for c in columns if c.hint in _NAMED and c.is_codes), (c for c in columns if c.hint == "name"))
    for code, name in pairs:
        if code not in twins and name not in twins and _are_twins(code, name):
            twins[code] = replace(code, told="code")
            twins[name] = replace(name, told=code.hint) if code.hint in _NAMED else name
    return [twins.get(column, column) for column in columns]


def _names(found: Lookup) -> list[str]:
    """Give each code its name. Two codes with one name stay apart."""
    pairs = zip(found.codes.cells, found.names.cells, strict=True)
    if found.hint == "error":  # users know it by its code
        return [": ".join(filter(None, pair)) for pair in pairs]
    return [f"{name} ({code})" if found.names.counts[name] > 1 else code and (name or code) for code, name in pairs]


def _looked_up(column: Column, found: Lookup) -> list[Column]:
    """Put names for a column's codes, and beside it what else the lookup says of them."""
    if not _is_coded(column, found, found.codes):
        return [column]
    rows, names = {code: row for row, code in enumerate(found.codes.cells) if code}, _names(found)
    named = {c: [names[rows[i]] if i in rows else i for i in _items(c, found.codes)] for c in column.counts}
    texts = {cell: "\n".join(f"• {n}" for n in some) if some[1:] else "".join(some) for cell, some in named.items()}
    beside = [
        replace(column, header=other.header, cells=[other.cells[rows[c]] if c in rows else "" for c in column.cells])
        for other in found.attributes
        if found.hint != "sign"
    ]
    if column.told == "code":  # its names are in the table already
        return [column, *beside]
    told = column.hint if column.hint in _NAMED and not column.is_turned else found.hint
    return [replace(column, cells=[texts.get(cell, "") for cell in column.cells], told=told), *beside]


def _are_twins(code: Column, name: Column) -> bool:
    """Tell whether one column is only the code of another. Where no row repeats, the headers must show it."""
    is_numbered = code.hint in _NAMED or (code.hint == "id" and not code.is_unique)
    is_scale = code.holds in ("numbers", "chances") and code.is_repeating and code.opening == name.opening
    is_code = code.is_codes or (is_numbered and _is_numbers(code)) or is_scale
    if code.hint == "error" or code.is_context:  # users know it, so it is asked
        return False
    if code.word == f"{name.word} id" and code.distinct == name.distinct and _is_names(name):
        return True
    if not is_code or not _is_names(name) or name.hint not in ("", *_NAMED):
        return False
    is_own = code.hint in ("", "id") and code.word.startswith(name.word.removesuffix("s"))
    if name.hint and (is_own or code.hint == name.hint):
        return True  # as "Disease ICD" is, even where two diseases share a code
    is_headed = (name.hint and code.hint in ("", "id")) or (code.hint and name.hint in (code.hint, "name"))
    is_shown = not code.is_unique and not name.hint and len(code.counts) > 2
    pairs = {pair for pair in zip(code.cells, name.cells, strict=True) if any(pair)}
    return bool(is_headed or is_shown) and len(pairs) == len(code.counts) <= len(name.counts) + 1
