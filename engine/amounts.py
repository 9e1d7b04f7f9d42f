"""Numbers in a user's own words, as in "the leaves are 5.2 cm long", and the answers that they could be."""

import re
from math import inf
from typing import NamedTuple

from kb import units
from kb.quantities import Doubt
from kb.questions import Between, Question
from kb.text import one_line

MOST_AMOUNTS = 4

_MEASURES = {"long": "length", "wide": "width", "tall": "height", "high": "height", "deep": "depth", "old": "age"}
_OVER = (
    r"[>≥]=?|\b(?:over|above|(?:more|greater|higher|longer|older) than|at least|больше|более|выше|от"
    r"|más de|mais de|acima de|lebih dari|di atas)|超过|大于"
)
_UNDER = (
    r"[<≤]=?|\b(?:under|below|(?:less|fewer|lower|shorter|younger) than|at most|up to|меньше|менее|ниже|до"
    r"|menos de|abaixo de|hasta|até|kurang dari|di bawah)|小于|不到"
)
_BOUND = re.compile(  # "over 80" and "50 to 85" are no measurements
    rf"(?:{_OVER}|{_UNDER}|\b(?:than|least|most|between)|\d ?(?:to|and|–))\s*$", re.IGNORECASE
)
_NUMBER = r"-?\d[\d.,]{0,20}"
_FROM, _TO = "(?:between|from|от|entre|de|antara)? ?", "(?: ?[–到-] ?| (?:to|and|до|a|y|e|sampai|dan) )"
_INTERVALS = [
    re.compile(rf"{_FROM}(?P<low>{_NUMBER}){_TO}(?P<high>{_NUMBER}(?P<unit>\D*))", re.IGNORECASE),
    re.compile(rf"(?:it'?s |it is )?(?:{_OVER}) ?(?P<low>{_NUMBER}\D*)", re.IGNORECASE),
    re.compile(rf"(?:it'?s |it is )?(?:{_UNDER}) ?(?P<high>{_NUMBER}\D*)", re.IGNORECASE),
]
_AMOUNT = re.compile(
    r"(?<![a-z\d.,-])(-?\d+(?:[.,]\d+)*) ?(%|(?:[°º] ?|degrees? (?=[cf]\b))?[^\W\d]+|[°º])?"
    rf"(?: ({'|'.join(_MEASURES)})\b)?",
    re.IGNORECASE,
)


class Amount(NamedTuple):
    digits: str
    word: str  # the one after the digits, which may be their unit
    near: str  # the words that may say what is measured
    written: str  # the part of the text that says nothing else

    def is_in_unit_of(self, question: Question) -> bool:
        return bool(self.word and question.unit) and units.convert(1, self.word, question.unit) is not None

    def readings(self, question: Question) -> list[float]:
        """List the answers to a numeric question that this could be: none, one or two."""
        has_unit = self.is_in_unit_of(question) or self.word == "%" or (question.unit and _is_unit(self.word))
        try:
            number = question.read_typed(f"{self.digits} {self.word}" if has_unit else self.digits)
        except Doubt as doubt:
            return doubt.numbers
        except ValueError:
            return []
        return [float(f"{number:.{len(self.digits) + 2}g}")]  # a conversion adds no precision


def amounts_in(text: str) -> list[Amount]:
    amounts, start = [], 0
    for found in list(_AMOUNT.finditer(text))[:MOST_AMOUNTS]:
        digits, word, measure = found.groups("")
        if word.lower() == "to" or _BOUND.search(text[max(found.start() - 20, 0) : found.start()]):
            continue
        near = f"{text[start : found.start()]} {word} {_MEASURES.get(measure.lower(), '')}"
        amounts.append(Amount(digits, word, near, found[0] if _is_unit(word) else digits))
        start = found.end()
    return amounts


def interval_in(text: str, question: Question) -> Between | None:
    """Read an answer that is only a bound or two: "over 85", "up to 5 cm" or "50 to 85 °C"."""
    words = one_line(text.replace("’", "'")).rstrip(".!")
    if not (found := next(filter(None, (pattern.fullmatch(words) for pattern in _INTERVALS)), None)):
        return None
    ends = found.groupdict()
    try:
        low = float(question.read_typed(ends["low"] + ends.get("unit", "")) or 0) if "low" in ends else -inf
        high = float(question.read_typed(ends["high"]) or 0) if "high" in ends else inf
    except ValueError:
        return None
    return Between(low, high) if low < high else None


def _is_unit(word: str) -> bool:
    return any(units.spelt(word) in alike for alike in units.UNITS.values())
