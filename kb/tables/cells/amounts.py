"""A column of numbers, read as a whole: only the other cells can say what `1,200` is, or what unit `27` is in."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from kb import units
from kb.spans import CURRENCIES
from kb.tables.cells import words
from kb.text import fold, to_number

_YEARS: words.Vocabulary = {"years": ("years", "лет", "岁")}
_SIMPLE = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
_MEASURE = re.compile(r"([$€£¥₽]?)\s*([-+−]?\d[\d .,']*?)\s*([^\W\d]{1,8}\.?|°[CFС]?|[$€£¥₽])?")
_SURE_DECIMAL = re.compile(r"[-+]?(?:[\d.,]*\d([.,])(?:\d\d?|\d{4,})|0([.,])\d{3})%?")
_DIGITS = re.compile(r"\d+(?:[.,]\d+|[ ']\d{3})*(?:[eE][-+]?\d+|%)?")
_GROUPED = {mark: re.compile(rf"[-+−]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+([.,]\d+)?%?") for mark in ",."}


@dataclass(frozen=True)
class Notation:
    """What the rest of the file shows of how its numbers are written."""

    decimal: str = ""  # the decimal mark, if the table shows one beyond doubt
    separator: str = ""  # of delimited text
    has_percents: bool = False  # a workbook may hold a cell shown as 90% as 0.9


def is_unit(text: str) -> bool:
    return text in ("%", *CURRENCIES) or any(units.spelt(text) in alike for alike in units.UNITS.values())


def usual_unit(written: Iterable[str], header: str = "") -> str:
    """Choose a column's unit from those of its cells. A bare age beside `4 months` is in years."""
    counts = Counter(written)
    known = [unit for unit, _count in counts.most_common() if is_unit(unit)]
    is_age = not {"age", "возраст", "年龄"}.isdisjoint(fold(header).split())
    if is_age and known and "" in counts and units.convert(1, known[0], "years"):
        return words.spoken(_YEARS, "years")
    return max(counts, key=counts.__getitem__, default="") or next(iter(known), "")


def measures(cells: Collection[str], unit: str, notation: Notation, header: str) -> tuple[dict[str, float], str]:
    """Read those of a column's distinct cells that are numbers, in `unit` or else the usual one, and name that unit."""
    if are_simple(cells, notation):
        return {cell: float(cell) for cell in cells}, unit
    split = {}
    for cell in cells:
        if to_number(bare := cell.removesuffix(unit)) is not None:
            split[cell] = bare, ""
        elif found := _MEASURE.fullmatch(cell[:50]):
            split[cell] = found[2], found[1] or found[3] or ""
    unit = unit or usual_unit((own for _digits, own in split.values()), header)
    mark = thousands_mark(split, notation)[0]
    numbers = {}
    for cell, (digits, own) in split.items():
        if mark and mark in digits and not _GROUPED[mark].fullmatch(digits.strip()):
            continue  # a slip, such as 89,77 among thousands
        number = to_number(digits.replace(mark, ""))
        if number is not None and (number := units.convert(number, own, unit)) is not None:
            numbers[cell] = number
    return numbers, unit


def are_simple(cells: Iterable[str], notation: Notation) -> bool:
    """Tell whether all cells are bare numbers whose point, if they have one, can only be a decimal mark."""
    return notation.decimal == "." and all(map(_SIMPLE.fullmatch, cells))


def decimal_mark(texts: Iterable[str]) -> str:
    """Find the decimal mark that these texts show beyond doubt, if they agree on one."""
    marks = {found[1] or found[2] for text in texts if (found := _SURE_DECIMAL.fullmatch(text))}
    return marks.pop() if len(marks) == 1 else ""


def thousands_mark(cells: Collection[str], notation: Notation) -> tuple[str, bool]:
    """Find the mark that separates thousands in these cells, if any does, and tell whether that is sure."""
    if are_simple(cells, notation):
        return "", True
    joined = "\n".join(cells)
    texts = _DIGITS.findall(joined)
    mark = next((mark for mark in ",." if _is_grouped(texts, mark)), "")
    if not mark:
        return "", True
    has_dollars, has_euros = (any(symbol in joined for symbol in symbols) for symbols in ("$£¥", "€₽"))
    is_proven = decimal_mark(texts) not in ("", mark) or any(text.count(mark) > 1 for text in texts)
    if is_proven or notation.decimal not in ("", mark) or (mark == "," and has_dollars):
        return mark, True
    in_commas = mark == "," == notation.separator
    if notation.decimal == mark:
        return "", not (has_euros or in_commas)
    if mark == ".":
        return (".", False) if has_euros else ("", notation.separator != ";")
    has_hundreds = any(len(text) == 3 and text.isdigit() for text in texts)
    if in_commas:  # 1,025 and 1,030 may yet be densities
        return ",", has_hundreds or any(text.find(",") > 1 for text in texts)
    return "," if has_euros or has_hundreds else "", False


def _is_grouped(texts: Iterable[str], mark: str) -> bool:
    """Tell whether a mark occurs, and but for a rare slip always where it could separate thousands."""
    marked = [text for text in texts if mark in text]
    return bool(marked) and sum(not _GROUPED[mark].fullmatch(text) for text in marked) <= len(marked) / 50
