"""Numbers and ranges as people write them: `7`, `5-15 cm`, `<5`, `65+` or `3 or more`."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from kb import units
from kb.text import fold, to_number

CURRENCIES = "$€£¥₽"
_N = r"[-+−]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?"
_UNIT = r"\s*(?P<unit>[^\W\d]{1,8}\.?|°[cfс]?|%)?"
_SAME_UNIT = r"(?: ?(?P<also>[^\W\d月]{1,8}|°[cfс]?|%)(?=.*(?P=also)\.?$))??"  # as the range ends with
_BETWEEN = re.compile(
    rf"(?:from |от )?({_N}){_SAME_UNIT}\s*(?:[-–—~〜至到]|\.\.\.?|//|to|до|à|a(?= )|até|bis|sampai)\s*({_N}){_UNIT}"
)
_LESS = "(?:less|fewer|under|below|lower|smaller|shorter|lighter|younger|newer|colder|cooler|earlier)"
_MORE = "(?:more|over|above|up|higher|greater|larger|bigger|longer|taller|heavier|older|warmer|hotter|later)"
_BELOW = re.compile(
    rf"(?:<=?|≤|\.\.(?!\.)|(?:up )?to|under|below|(?:{_LESS}|not? {_MORE}) than|at most|max\.?|"
    rf"до|менее|не более|小于)\s*(.+)|(.+?)(?: (?:or|and) {_LESS}| и менее|以下)"
)
_ABOVE = re.compile(
    rf"(?:>=?|≥|over|above|(?:{_MORE}|not? {_LESS}) than|at least|min\.?|от|более|не менее|大于)\s*(.+)"
    rf"|(.+?)(?: (?:or|and) {_MORE}| и более|以上|(?<=\d)\s*(?:[-–+]|\.\.)|(?<=[^\W\d])\+)"
)
_STRICT = re.compile(r"[<>](?!=)|under|below|over|above|(?!not? )\w+ than|менее|более|小于|大于")
_ASIDE = re.compile(  # "about", a remark or the same in other units in brackets, and the gap in "< ="
    r"^(about|approx\.?|ca?\.|~|≈|около) ?(?=\d)|(?<=\S) \(\D*\)$|(?<=[^\W\d]) ?\([^()]*[^\W\d]\)$|(?<=[<>]) (?==)"
)
_CURRENCY = re.compile(f"[{CURRENCIES}]")
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}(?!\d)")  # thousands, or a fraction


class Span(NamedTuple):
    low: float  # an open end is infinite
    high: float
    unit: str = ""
    lacks_low: bool = False  # as "over 5" lacks 5 itself
    lacks_high: bool = False

    def holds(self, number: float) -> bool:
        is_lacked = (self.lacks_low and number == self.low) or (self.lacks_high and number == self.high)
        return self.low <= number <= self.high and not is_lacked


def read(words: str) -> Span | None:
    if currency := _CURRENCY.search(words):
        span = read(_CURRENCY.sub("", words).strip())
        return span and span._replace(unit=currency[0])
    text = _ASIDE.sub("", fold(words))
    if (number := to_number(text)) is not None:
        return Span(number, number)
    if found := _BETWEEN.fullmatch(text):
        low, high = to_number(found[1]), to_number(found[3])
        return None if low is None or high is None else Span(min(low, high), max(low, high), _unit(found))
    lower, _and, upper = re.sub(" ?&+ ?|, (?=[<≤])", " and ", text).partition(" and ")
    if (start := _bound(lower)) and (end := _bound(upper)) and start.high == inf and end.low == -inf:
        return end._replace(low=start.low, lacks_low=start.lacks_low) if start.low < end.high else None
    return _bound(re.sub(r"(?<=\d)\+ ?(\D+)$", r" \1+", text))


def _bound(text: str) -> Span | None:
    """Read one number, which may have a unit and may be the end of an open range."""
    below, above = _BELOW.fullmatch(text), _ABOVE.fullmatch(text)
    bound, is_strict = below or above, bool(_STRICT.match(text))
    found = re.fullmatch(f"({_N}){_UNIT}", bound[1] or bound[2] if bound else text)
    if not found or (number := to_number(found[1])) is None:
        return None
    if below:
        return Span(-inf, number, _unit(found), lacks_high=is_strict)
    return Span(number, inf if above else number, _unit(found), lacks_low=is_strict)


def _unit(found: re.Match[str]) -> str:
    """Undo the folding of °C and °F."""
    unit = found["unit"] or ""
    return unit.upper() if unit.startswith("°") else unit


def band_of(text: str, choices: Sequence[str]) -> str | None:
    """Find the one choice that holds a typed number, among choices such as `0-17`, `18-64` and `65+`."""
    if not (typed := read(text[:50])) or typed.low != typed.high or any(map(_TWO_WAYS.search, (text, *choices))):
        return None
    bands = {choice: span for choice in choices if (span := read(choice))}
    if 2 * len(bands) <= len(choices):
        return None
    if len({band.unit for band in bands.values()} - {""}) > 1:
        are_bands = bool(typed.unit)  # 3 may be months or years
    else:
        are_bands = all(one.high <= other.low for one, other in pairwise(sorted(bands.values())))  # 205-55 is a size
    numbers = {choice: units.convert(typed.low, typed.unit, band.unit) for choice, band in bands.items()}
    holding = [choice for choice, number in numbers.items() if number is not None and bands[choice].holds(number)]
    return holding[0] if are_bands and len(holding) == 1 else None
