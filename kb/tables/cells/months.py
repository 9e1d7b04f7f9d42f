"""Seasons in a key, such as `Mar-May`, as the months that a user can pick."""

import re

from kb.text import fold

_NAMES = [
    names.split("|")
    for names in (
        "January|February|March|April|May|June|July|August|September|October|November|December",
        "январь|февраль|март|апрель|май|июнь|июль|август|сентябрь|октябрь|ноябрь|декабрь",
        "一月|二月|三月|四月|五月|六月|七月|八月|九月|十月|十一月|十二月",
        "|".join(f"{number}月" for number in range(1, 13)),
    )
]
_ALL_YEAR = re.compile(r"all year( round)?|year[- ]round|any|(круглый|весь) год|круглогодично|全年")
_DASH = re.compile(r" ?[-–—~至到] ?| to ")


def spelt_out(states: dict[str, list[str]]) -> tuple[dict[str, list[str]], list[str]]:
    """Replace each cell's ranges of months with the months, and list the year. With no range, change nothing."""
    distinct = {state for several in states.values() for state in several}
    for names in _NAMES:
        found = {state: months for state in distinct if (months := _months(fold(state).strip("[]"), names))}
        if any(len(months) > 1 for months in found.values()):
            found |= {state: names for state in distinct if _ALL_YEAR.fullmatch(fold(state))}
            return {cell: [m for s in several for m in found.get(s, [s])] for cell, several in states.items()}, names
    return states, []


def _months(text: str, names: list[str]) -> list[str]:
    ends = [_number(end.rstrip("."), names) for end in _DASH.split(text, maxsplit=1)]
    if -1 in ends:
        return []
    return [names[(ends[0] + step) % 12] for step in range((ends[-1] - ends[0]) % 12 + 1)]


def _number(word: str, names: list[str]) -> int:
    fits = (word == name or (len(word) > 2 and fold(name).startswith(word)) for name in names)
    return next((number for number, fit in enumerate(fits) if fit), -1)
