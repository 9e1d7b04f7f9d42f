"""Numbers in a user's own words, as in "the leaves are 5.2 cm long", and the answers that they could be."""

import re
from typing import NamedTuple

from kb import units
from kb.quantities import Doubt
from kb.questions import Question

MOST_AMOUNTS = 4

_MEASURES = {"long": "length", "wide": "width", "tall": "height", "high": "height", "deep": "depth", "old": "age"}
_BOUND = re.compile(  # "over 80" and "50 to 85" are no measurements
    r"([<>≤≥]|\b(than|over|under|above|below|least|most|up to|between|больше|меньше|более|менее|выше|ниже|от|до"
    r"|(más|menos|mais|acima|abaixo) de|(lebih|kurang) dari)|超过|大于|小于|不到|\d ?(to|and|–))\s*$",
    re.IGNORECASE,
)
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


def _is_unit(word: str) -> bool:
    return any(units.spelt(word) in alike for alike in units.UNITS.values())
