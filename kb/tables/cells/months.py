"""Seasons in a key, such as `Mar-May`, as the months that a user can pick."""

import re
from functools import cache

from kb.tables.cells import values
from kb.text import fold

_LANGUAGES = ("en", "ru", "zh", "es", "pt", "id", "fr", "de", "it", "tr")
_ALL_YEAR = re.compile(r"all year( round)?|year[- ]round|any|(круглый|весь) год|круглогодично|全年")
_DASH = re.compile(r" ?[-–—~至到] ?| to ")


def spelt_out(states: dict[str, list[str]]) -> tuple[dict[str, list[str]], list[str]]:
    """Replace each cell's ranges of months with the months, and list the year. With no range, change nothing."""
    distinct = {state for several in states.values() for state in several}
    if not any(_DASH.search(state) and not values.span(state) for state in distinct):
        return states, []
    readings = [(names, {s: _months(fold(s).strip("[]"), names) for s in distinct}) for names in _years()]
    names, found = max(readings, key=lambda reading: sum(map(bool, reading[1].values())))
    if not any(len(months) > 1 for months in found.values()):
        return states, []
    found |= {state: names for state in distinct if _ALL_YEAR.fullmatch(fold(state))}
    return {cell: [month for s in several for month in found[s] or [s]] for cell, several in states.items()}, names


@cache
def _years() -> list[list[str]]:
    from babel.dates import get_month_names

    written = [get_month_names("wide", "stand-alone", language) for language in _LANGUAGES]
    return [
        [names[number] for number in range(1, 13)] for names in (*written, get_month_names("abbreviated", locale="zh"))
    ]


def _months(text: str, names: list[str]) -> list[str]:
    ends = [_number(end.rstrip("."), names) for end in _DASH.split(text, maxsplit=1)]
    if -1 in ends:
        return []
    return [names[(ends[0] + step) % 12] for step in range((ends[-1] - ends[0]) % 12 + 1)]


def _number(word: str, names: list[str]) -> int:
    fits = (word == fold(name) or (len(word) > 2 and fold(name).startswith(word)) for name in names)
    return next((number for number, fit in enumerate(fits) if fit), -1)
