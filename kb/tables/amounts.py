"""A column of numbers, read as a whole: only the other cells can say what `1,200` is, or what unit `27` is in."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from kb.tables import units
from kb.text import to_number

_MEASURE = re.compile(r"([$€£¥₽]?)\s*([-+−]?\d[\d .,']*?)\s*([^\W\d]{1,8}\.?|°[CFС]?|[$€£¥₽])?")
_SURE_DECIMAL = re.compile(r"[-+]?(?:[\d.,]*\d([.,])(?:\d\d?|\d{4,})|0([.,])\d{3})%?")
_DIGITS = re.compile(r"\d+(?:[.,]\d+|[ ']\d{3})*(?:[eE][-+]?\d+|%)?")
_GROUPED = {mark: re.compile(rf"[-+−]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+([.,]\d+)?%?") for mark in ",."}


@dataclass(frozen=True)
class Notation:
    """What the rest of the file shows of how its numbers are written."""

    decimal: str = ""  # the decimal mark, if the table shows one beyond doubt
    separator: str = ""  # of delimited text


def measures(cells: Iterable[str], unit: str, notation: Notation, header: str) -> tuple[dict[str, float], str]:
    """Read those of a column's distinct cells that are numbers, in `unit` or else the usual one, and name that unit."""
    split = {}
    for cell in cells:
        if to_number(bare := cell.removesuffix(unit)) is not None:
            split[cell] = bare, ""
        elif found := _MEASURE.fullmatch(cell[:50]):
            split[cell] = found[2], found[1] or found[3] or ""
    unit = unit or units.usual((own for _digits, own in split.values()), header)
    mark = thousands_mark(split, notation)[0]
    numbers = {}
    for cell, (digits, own) in split.items():
        if mark and mark in digits and not _GROUPED[mark].fullmatch(digits.strip()):
            continue  # a slip, such as 89,77 among thousands
        number = to_number(digits.replace(mark, ""))
        if number is not None and (number := units.convert(number, own, unit)) is not None:
            numbers[cell] = number
    return numbers, unit


def decimal_mark(texts: Iterable[str]) -> str:
    """Find the decimal mark that these texts show beyond doubt, if they agree on one."""
    marks = {found[1] or found[2] for text in texts if (found := _SURE_DECIMAL.fullmatch(text))}
    return marks.pop() if len(marks) == 1 else ""


def thousands_mark(cells: Collection[str], notation: Notation) -> tuple[str, bool]:
    """Find the mark that separates thousands in these cells, if any does, and tell whether that is sure."""
    joined = "\n".join(cells)
    texts = _DIGITS.findall(joined)
    mark = next((mark for mark in ",." if _is_grouped(texts, mark)), "")
    has_dollars, has_euros = (any(symbol in joined for symbol in symbols) for symbols in ("$£¥", "€₽"))
    is_comma, in_commas = mark == ",", notation.separator == ","
    has_other_decimal = decimal_mark(texts) not in ("", mark)
    if not mark or has_other_decimal or any(text.count(mark) > 1 for text in texts) or (is_comma and has_dollars):
        return mark, True
    if notation.decimal == mark:
        return "", not (has_euros or (is_comma and in_commas))
    if notation.decimal:
        return mark, True
    if not is_comma:
        return mark * has_euros, not (has_euros or notation.separator == ";")
    has_hundreds = any(len(text) == 3 and text.isdigit() for text in texts)
    is_wide = has_hundreds or any(text.find(mark) > 1 for text in texts)  # 1,025 and 1,030 may yet be densities
    return mark * (in_commas or has_euros or has_hundreds), in_commas and is_wide


def _is_grouped(texts: Iterable[str], mark: str) -> bool:
    """Tell whether a mark occurs, and but for a rare slip always where it could separate thousands."""
    marked = [text for text in texts if mark in text]
    return bool(marked) and sum(not _GROUPED[mark].fullmatch(text) for text in marked) <= len(marked) / 50
