"""A numeric question of a key, where each hypothesis has a range of numbers that fit it."""

from collections.abc import Iterable
from itertools import pairwise
from math import isfinite

from kb import units
from kb.spans import Span
from kb.tables.cells import amounts, values

Ends = tuple[float, float]
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
BUTTONS = 6
LEEWAY = 0.05  # of a column's whole span, on each side of a lone number: no specimen measures exactly that


def read(texts: list[str], unit: str, notation: amounts.Notation) -> tuple[dict[str, Span], str]:
    """Read those texts that are numbers or ranges, all in one unit, and name it."""
    mark = amounts.thousands_mark(texts, notation)[0]
    spelt = map(undated, texts) if any(map(values.is_range, texts)) else texts  # else a date may have been 1.5
    found = {text: span for text, own in zip(texts, spelt, strict=True) if (span := values.span(own.replace(mark, "")))}
    named = [span.unit for span in found.values() if span.unit]
    if not amounts.is_unit(unit):
        unit = amounts.usual_unit(named) if any(span.low != span.high for span in found.values()) else ""
    numbers, unit = amounts.measures(texts, unit, notation, "")
    unit = unit or amounts.usual_unit(named)
    converted: dict[str, Span] = {}
    for text, span in found.items():
        low, high = (units.convert(end, span.unit, unit) for end in (span.low, span.high))
        if low is not None and high is not None:
            converted[text] = span._replace(low=low, high=high)
    return converted | {text: Span(number, number) for text, number in numbers.items()}, unit


def spans(texts: list[str], unit: str, notation: amounts.Notation) -> tuple[dict[str, Ends], str]:
    """Give the ends of each, which it includes. Beside a lone 3, these are counts, and "more than 3" begins at 4."""
    found, unit = read(texts, unit, notation)
    are_whole = all(end.is_integer() for span in found.values() for end in (span.low, span.high) if isfinite(end))
    are_counts = are_whole and not unit and any(span.low == span.high for span in found.values())
    return {
        text: (span.low + (are_counts and span.lacks_low), span.high - (are_counts and span.lacks_high))
        for text, span in found.items()
    }, unit


def undated(text: str) -> str:
    """Undo what a spreadsheet program does to a range: 5-15 becomes 15 May, and 5-40 becomes May 1940."""
    ends = [_MONTHS.index(part) + 1 if part in _MONTHS else part for part in text.split("-")]
    if not all(str(end).isdecimal() for end in ends) or len(text) > 10:
        return text
    match [int(end) for end in ends]:
        case [year, month, day] if values.is_date(text) and year > 1900:
            return "{}-{}".format(*sorted((month, year % 100 if day == 1 and not 2000 <= year < 2030 else day)))
        case [one, other] if isinstance(ends[0], int) != isinstance(ends[1], int):
            return "{}-{}".format(*sorted((one, other)))
    return text


def widened(ranges: dict[str, Ends]) -> dict[str, Ends]:
    lowest, highest = _extent(ranges.values())
    leeway = LEEWAY * (highest - lowest)

    def around(number: float) -> Ends:
        own = min(leeway, 2 * LEEWAY * abs(number)) or leeway  # 4 petals are not 5, though some flowers have 40
        return _rounded(number - own, 10), _rounded(number + own, 10)

    return {text: around(low) if low == high else (low, high) for text, (low, high) in ranges.items()}


def _extent(ranges: Iterable[Ends]) -> Ends:
    ends = [end for pair in ranges for end in pair if isfinite(end)] or [0]
    return min(ends), max(ends)


def buttons(ranges: list[Ends]) -> list[float]:
    """Pick a few round numbers that each lie inside some range."""
    lowest, highest = _extent(ranges)
    lowest, highest = lowest - (abs(lowest) / 2 or 1), highest + (abs(highest) / 2 or 1)  # for the open ends
    ranges = [(max(low, lowest), min(high, highest)) for low, high in ranges] or [(0, 1)]
    inside = sorted({_roundest(*ends) for ends in ranges})
    if len(inside) < len(set(ranges)) <= BUTTONS:  # ranges with the same middle differ at their ends
        parts = pairwise(sorted({end for ends in ranges for end in ends}))
        middles = (_roundest(*part) for part in parts)
        inside = sorted({number for number in middles if any(low <= number <= high for low, high in ranges)}) or inside
    picked = sorted({inside[round(step * (len(inside) - 1) / (BUTTONS - 1))] for step in range(BUTTONS)})
    if len(picked) < 2:
        picked.append(_rounded(2 * abs(picked[0]) + max(high - low for low, high in ranges) or 1, 2))
    return picked


def _roundest(low: float, high: float) -> float:
    middle = low / 2 + high / 2
    candidates = (_rounded(middle, digits) for digits in range(1, 10))
    return next((number for number in candidates if abs(number - middle) <= (high - low) / 4), middle)


def _rounded(number: float, digits: int) -> float:
    return float(f"{number:.{digits}g}")
