"""A couplet key or a decision tree in plain numbered text, as it is printed or typed.

    1a. Leaves are needles ........ 2          1. Is it plugged in?
    1b. Leaves are broad .......... Oak           Yes: go to 2
    2.  Needles in pairs -> Pine                  No: Plug it in
    -   Needles single -> Spruce

A line that begins no lead carries on the one before it. In an indented key, a lead that names nothing goes to the
step that is printed under it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from kb.building import Reading, Settings
from kb.keys import couplets
from kb.keys.couplets import Lead
from kb.language import _
from kb.problems import KBError, Problem, line
from kb.questions import NO_WORDS, YES_WORDS

_STEP = r"(?:step|couplet|question|q|шаг|ступень|пункт|п\.)"
_GO = r"(?:go\s?to|go on to|proceed to|continue (?:to|at|with)|see|см\.?|перейти к|переход к|转到|转至|转|见)"
_BACK = r"(?:\s?[(\[]\d+[a-zа-я'′]?[)\]])"  # the step that led here
_LABEL = re.compile(
    rf"(?:{_STEP}\s?)?(?P<step>\d{{1,6}}){_BACK}?"
    rf"(?:\.?(?P<letter>[a-zа-я]|['′’*]{{1,3}})|[. ]+\(?(?P<spaced>[a-fа-г])(?=[.)]))?{_BACK}?"
    rf"(?:[.):、．]+{_BACK}?(?!\d)\s*|\s+|$)",
    re.IGNORECASE,
)
_FURTHER = re.compile(r"\(?(?P<letter>[a-zа-я])[.)]\s+|[-–—+•*]{1,2}\.?\s+", re.IGNORECASE)
_ANSWER = re.compile(r"(?:if\s|если\s)?(\w+)\s?(?:[:：,，]|[-–—=]+>?|→|\.{2,}|…|(?=\sgo\s))\s*(.*)", re.IGNORECASE)
_BRANCH = re.compile(r"(?:\bif\s)?\b(\w{2,3})\s?(?:[:：→]|[-=]+>|,\sgo\s)", re.IGNORECASE)
_NEXT = re.compile(rf"\(?(?:{_GO}\s?)?(?:{_STEP}\s?)?#?(\d{{1,6}})a?\)?[.。]?", re.IGNORECASE)
# What parts a lead's words from where it goes, the surest first.
_LEADERS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[ ,;:(]\s?(?={_GO}\s?(?:{_STEP}\s?)?\d{{1,6}}a?\)?[.。]?$)",
        r"(?:\. ?){2,}|[…⋯·]{2,}|…|_{3,}|-{3,}>?|-{1,2}>|=>|[→⇒➔]|\t",
        r" {2,}",
        r" [-–—=] |[:：]",
        r"(?<=[.;)]) (?=\d{1,6}\.?$)",
    )
)
_ANSWERS = YES_WORDS | NO_WORDS
_LONGEST_LINE = 5000


@dataclass(frozen=True)
class _Entry:
    step: str
    letter: str
    text: str
    place: str
    indent: int


def recognises(text: str) -> bool:
    rows = [("", row) for row in text[:100_000].splitlines()]
    is_table = any("\t" in row for row in _entries(rows)[0]) or any(
        len(re.findall(r"\S\t", row)) > 2 for _place, row in rows
    )
    return not is_table and is_key(rows)


def is_key(rows: Iterable[tuple[str, str]]) -> bool:
    """Tell a key from a numbered list: its numbers have several leads each, and most leads say where they go."""
    leads = list(_leads(_entries(rows)[1]))
    ending = sum(bool(lead.following or lead.result) for lead in leads)
    return ending >= max(2, len(leads) / 2) and len({lead.step for lead in leads}) <= len(leads) * 2 / 3


def read(text: str, title: str, settings: Settings) -> Reading:
    rows = ((line(number), row) for number, row in enumerate(text.splitlines(), 1))
    heading, leads = parse(rows)
    about = {"title": heading[0] if heading else title, "description": "\n".join(heading[1:])}
    return couplets.reading(leads, about, _("numbered text"), settings)


def parse(rows: Iterable[tuple[str, str]]) -> tuple[list[str], list[Lead]]:
    """Read lines, each with its place, as those above the key and its leads."""
    heading, entries, strays = _entries(rows)
    if strays:
        message = _("This line belongs to no lead. Number it, move it above the key, or delete it.")
        raise KBError(*(Problem(place, message) for place in strays[:20]))
    return heading, list(_leads(entries))


def label(text: str) -> tuple[str, str] | None:
    """Read a label such as `12b` as its step and its letter."""
    found = _LABEL.fullmatch(text.strip())
    return _named(found) if found else None


def destination(text: str) -> tuple[str, str]:
    """Read where a lead goes as a next step and a result, of which one is empty."""
    text = " ".join(text.split()).lstrip(".…→> ")
    found = _NEXT.fullmatch(text)
    return (str(int(found[1])), "") if found else ("", text)


def parted(text: str) -> tuple[str, str]:
    """Part a lead's words from where it goes, which is empty if it doesn't say."""
    for leader in _LEADERS:
        for found in reversed(list(leader.finditer(text))):
            words, end = text[: found.start()].rstrip(" \t.…,;:_-–—=>→"), text[found.end() :].strip(" \t")
            if words and end.strip(".…"):
                return " ".join(words.split()), end.removesuffix(")") if found[0].startswith("(") else end
    return " ".join(text.split()), ""


def _named(found: re.Match[str]) -> tuple[str, str]:
    letter = found["letter"] or found["spaced"] or ""
    return str(int(found["step"])), letter.lower() if letter.isalpha() else ""


def _entries(rows: Iterable[tuple[str, str]]) -> tuple[list[str], list[_Entry], list[str]]:
    """Give the lines above the key, each lead or question with its wrapped lines joined, and the places of strays."""
    heading: list[str] = []
    entries: list[_Entry] = []
    strays: list[str] = []
    is_apart = False
    for place, written in ((place, part) for place, row in rows for part in _branches(row)):
        row = written.replace("\u00a0", " ").strip()
        indent = len(written.expandtabs()) - len(written.expandtabs().lstrip())
        if not any(map(str.isalnum, row)):
            is_apart = True
            continue
        last = entries[-1] if entries else None
        found = _LABEL.match(row)
        if len(row) > _LONGEST_LINE:
            strays.append(place)
        elif found and not _is_wrapped(last, row, found):
            entries.append(_Entry(*_named(found), row[found.end() :], place, indent))
        elif last is None:
            heading.append(row.strip("#*= "))
        elif further := _FURTHER.match(row):
            letter = (further["letter"] or "").lower()
            entries.append(_Entry(last.step, letter, row[further.end() :], place, indent))
        elif _answer(row):
            entries.append(_Entry(last.step, "", row, place, indent))
        elif is_apart or len(last.text) > _LONGEST_LINE or (_is_whole(last) and indent <= last.indent):
            strays.append(place)
        else:
            entries[-1] = replace(last, text=f"{last.text} {row}".strip())
        is_apart = False
    return heading, entries, strays


def _branches(row: str) -> list[str]:
    """Put a question and the answers that follow it on its line, "Lit? Yes: 2; No: Fuse", on lines of their own."""
    question, mark, rest = row.partition("?")
    starts = [found.start() for found in _BRANCH.finditer(rest) if found[1].lower() in _ANSWERS]
    if not starts or rest[: starts[0]].strip():
        return [row]
    return [question + mark, *(rest[start:end].rstrip(" .,;") for start, end in pairwise([*starts, len(rest)]))]


def _is_wrapped(last: _Entry | None, row: str, found: re.Match[str]) -> bool:
    """Tell a line that only happens to begin with a number, such as "5 mm long ... 3" or a title's "10 trees"."""
    if found[0].strip() != found["step"]:
        return False
    return row[found.end() : found.end() + 1].islower() and not _is_whole(last) if last else int(found["step"]) > 1


def _is_whole(entry: _Entry | None) -> bool:
    return entry is not None and any(leader.search(entry.text.rstrip(". …")) for leader in _LEADERS[:2])


def _answer(text: str) -> tuple[str, str] | None:
    """Read a branch of a decision tree, such as "Yes: go to 2", as its answer and where it goes."""
    found = _ANSWER.fullmatch(text)
    is_answer = found and found[1].lower() in _ANSWERS and found[2]
    return (found[1].capitalize(), found[2]) if found and is_answer else None


def _leads(entries: Sequence[_Entry]) -> Iterator[Lead]:
    runs = [list(run) for _step, run in groupby(entries, key=lambda entry: entry.step)]
    last_runs = {run[0].step: number for number, run in enumerate(runs)}
    for number, run in enumerate(runs):
        first, question = run[0], ""
        if not first.letter and len(run) > 1 and _is_question(first.text, run[1]):
            question, run = " ".join(first.text.split()), run[1:]
        for entry in run:
            words, end = (question and _answer(entry.text)) or parted(entry.text)
            following, result = destination(end)
            under = runs[number + 1][0] if entry is run[-1] and number + 1 < len(runs) else None
            if not end and under and (under.indent > entry.indent or last_runs[entry.step] > number):
                following = under.step
            yield Lead(entry.step, entry.letter, words, following, result, entry.place, question)


def _is_question(text: str, second: _Entry) -> bool:
    return (
        not text
        or text.endswith(("?", "？", ":"))
        or second.letter in ("a", "а")
        or bool(_answer(second.text) and not parted(text)[1])
    )
