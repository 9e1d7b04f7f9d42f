"""How a lead ends: with the next step, with a result, or with some words and then the next step."""

import re
from collections.abc import Collection

from kb.text import one_line

STEP = r"(?:step|couplet|question|q|шаг|ступень|пункт|п\.)"
_GO = (
    r"(?:go\s?to|(?:go on|proceed|skip|jump) to|continue (?:to|at|with)|see"
    r"|см\.?|перейти к|переход к|转到|转至|转|见)"
)
_NUMBER = rf"(?:{STEP}\s?)?#?(?P<step>\d{{1,6}})[abаб]?"
_NEXT = re.compile(rf"\(?(?:{_GO}\s?)?{_NUMBER}\)?[.。]?", re.IGNORECASE)
# What parts a lead's words from where it goes, the surest first.
_LEADERS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[ ,;:(]\s?(?={_GO}\s?{_NUMBER}\)?[.。]?$)",
        r"(?:\. ?){2,}|[…⋯·]{2,}|…|_{3,}|-{3,}>?|-{1,2}>|=>|[→⇒➔]|\t",
        r" {2,}",
        r" [-–—=] |[:：]",
        r"(?<=[.;)]) (?=\d{1,6}\.?$)",
    )
)
_SENT_ON = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<words>.+?)(?: and)?(?: then)?(?:[ (]{_GO}|[→⇒➔]|[-=]>)\s?{_NUMBER}\)?[.。]?",  # Plug it in and go to 2
        rf"{_GO}\s?{_NUMBER}(?: and|[,;:]| [-–—]|\.(?= )|(?= \()) (?P<words>.+)",  # Go to 2 and look at the lamp
    )
)
_SET_APART = (
    re.compile(r"(?P<words>.+(?:[,;:)]|\.\.| [-–—])) ?(?P<step>\d{1,6})\.?"),  # Pinaceae, 2
    re.compile(r"(?P<step>\d{1,6})\.? (?P<words>\(.+\))"),  # 2 (Pinaceae)
)


def destination(text: str) -> tuple[str, str]:
    """Read where a lead goes as a next step and a result, of which one is empty."""
    text = one_line(text).lstrip(".…→> ")
    found = _NEXT.fullmatch(text)
    return (str(int(found["step"])), "") if found else ("", text)


def parted(text: str) -> tuple[str, str]:
    """Part a lead's words from where it goes, which is empty if it doesn't say."""
    for leader in _LEADERS:
        for found in reversed(list(leader.finditer(text))):
            words, end = text[: found.start()].rstrip(" \t.…,;:_-–—=>→"), text[found.end() :].strip(" \t")
            if words and end.strip(".…"):
                return one_line(words), end.removesuffix(")") if found[0].startswith("(") else end
    return one_line(text), ""


def has_leader(text: str) -> bool:
    """Tell whether a lead plainly says where it goes."""
    return any(leader.search(text.rstrip(". …")) for leader in _LEADERS[:2])


def sent_on(result: str, unreached: Collection[str]) -> tuple[str, str] | None:
    """Find the words and the next step in what looked like a result.

    With no "go to", a number may be part of a name, so it counts only if no other lead goes to that step.
    """
    for pattern in (*_SENT_ON, *_SET_APART):
        if (found := pattern.fullmatch(result)) and (pattern in _SENT_ON or str(int(found["step"])) in unreached):
            words = found["words"].strip(" .,;:-–—")
            return words[1:-1] if re.fullmatch(r"\([^()]*\)", words) else words, str(int(found["step"]))
    return None
