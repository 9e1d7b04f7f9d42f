"""A couplet key or a decision tree in plain numbered text, as it is printed or typed.

    1a. Leaves are needles ........ 2          1. Is it plugged in?
    1b. Leaves are broad .......... Oak           Yes: go to 2
    2.  Needles in pairs -> Pine                  No: Plug it in
    -   Needles single -> Spruce

A line that begins no lead carries on the one before it, or is a note on its result. In an indented key, a lead that
names nothing goes to the step that is printed under it. So it does in a serial key, which numbers every lead and
names the opposite one in brackets: `1 (4)` and `4 (1)` are one step.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from kb.building import Overrides, Reading
from kb.keys import couplets
from kb.keys.couplets import Lead
from kb.keys.endings import STEP, destination, has_leader, parted
from kb.language import _
from kb.problems import KBError, Problem, line
from kb.questions import NO_WORDS, YES_WORDS
from kb.text import one_line

_PRIME = "'′″‘’”´`\"*"
_BACK = rf"(?:\s?[(\[]\d+[a-zа-я{_PRIME}]?(?:, ?\d+[a-zа-я{_PRIME}]?){{0,9}}[)\]])"  # the steps that led here
_LABEL = re.compile(
    rf"(?:{STEP}\s?)?(?P<step>\d{{1,6}}){_BACK}?"
    rf"(?:\.?(?P<letter>[a-zа-я]|[{_PRIME}]{{1,3}})|[. ]+\(?(?P<spaced>[a-fа-г])(?=[.)]))?{_BACK}?"
    rf"(?:[.):、．]+{_BACK}?(?!\d)\s*|\s+|$)",
    re.IGNORECASE,
)
_LETTERED = re.compile(rf"(?P<step>[a-z])(?P<again>(?P=step){{1,2}}|[{_PRIME}])?[.)]\s+", re.IGNORECASE)
_DECIMAL = re.compile(r"(?P<step>\d{1,6})\.(?P<letter>[1-9])[.):]?\s+")
_TO_FIRST_LEAD = re.compile(r"(?<=\d)\.1(?=\)?\.?$)")  # "go to 2.1" names step 2
_OPPOSITE = re.compile(r"\d+\s?[(\[](\d{1,6})[)\]]")
_FURTHER = re.compile(r"\(?(?P<letter>[a-zа-я])[.)]\s+|[-–—+•*]{1,2}\.?\s+", re.IGNORECASE)
_ANSWER = re.compile(r"(?:if\s|если\s)?(\w+)\s?(?:[:：,，]|[-–—=]+>?|→|\.{2,}|…|(?=\sgo\s))\s*(.*)", re.IGNORECASE)
_BRANCH = re.compile(r"(?:\bif\s)?\b(\w{2,3})\s?(?:[:：→]|[-=]+>|,\sgo\s)", re.IGNORECASE)
_REMARK = re.compile(r"(?:notes?|nb|tip|hint|warning|caution|примечание)\s?:", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"\d+\.? ?(?:(?:\. ?){2,}|…)")
_ANSWERS = YES_WORDS | NO_WORDS
_LINKING = frozenset({"a", "and", "for", "of", "or", "the", "to", "with"})
_LONGEST_LINE = 5000


@dataclass(frozen=True)
class _Entry:
    step: str
    letter: str
    text: str
    place: str
    indent: int
    bracketed: str = ""  # the number in brackets after its own
    is_branch: bool = False  # an answer to a question, with no mark of its own
    notes: str = ""


def recognises(text: str) -> bool:
    rows = [("", row) for row in text[:100_000].splitlines()]
    is_table = any("\t" in row for row in _entries(rows)[0]) or any(
        len(re.findall(r"\S\t", row)) > 2 for _place, row in rows
    )
    return not is_table and is_key(rows)


def is_key(rows: Iterable[tuple[str, str]]) -> bool:
    """Tell a key from a numbered list: its numbers have several leads each, and most leads say where they go.

    Leads that all have letters, as in `1a`, are taken for a key's even if they don't, so that the user is told of that.
    """
    leads = list(_leads(_entries(rows)[1]))
    ending = sum(bool(lead.following or lead.result) for lead in leads)
    is_lettered = len(leads) > 3 and all(lead.letter and not lead.question for lead in leads)
    steps = {lead.step for lead in leads}
    return (is_lettered or ending >= max(2, len(leads) / 2)) and len(steps) <= len(leads) * 2 / 3


def read(text: str, title: str, settings: Overrides) -> Reading:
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


def _named(found: re.Match[str]) -> tuple[str, str]:
    letter = found["letter"] or found["spaced"] or ""
    return str(int(found["step"])), letter.lower() if letter.isalpha() else ""


def _entries(rows: Iterable[tuple[str, str]]) -> tuple[list[str], list[_Entry], list[str]]:
    """Give the lines above the key, each lead or question with its wrapped lines joined, and the places of strays."""
    heading: list[str] = []
    entries: list[_Entry] = []
    strays: list[str] = []
    is_apart = False
    lines = [(place, part.replace("\u00a0", " ")) for place, row in rows for part in _branches(row)]
    has_letters = _is_by_letters(written.strip() for _place, written in lines)
    has_decimals = _is_by_decimals(written.strip() for _place, written in lines)
    for place, written in lines:
        row = written.strip()
        indent = len(written.expandtabs()) - len(written.expandtabs().lstrip())
        if not any(map(str.isalnum, row)):
            is_apart = True
            continue
        last = entries[-1] if entries else None
        found = _LABEL.match(row)
        if len(row) > _LONGEST_LINE:
            strays.append(place)
        elif has_letters and (lettered := _LETTERED.match(row)):
            entries.append(_Entry(lettered["step"], "", row[lettered.end() :], place, indent))
        elif has_decimals and (decimal := _DECIMAL.match(row)) and _is_next(last, decimal, row):
            entries.append(_Entry(str(int(decimal["step"])), decimal["letter"], row[decimal.end() :], place, indent))
        elif found and not has_letters and not _is_wrapped(last, row, found):
            bracketed = "".join(_OPPOSITE.findall(found[0]))
            entries.append(_Entry(*_named(found), row[found.end() :], place, indent, bracketed))
        elif last is None:
            heading.append(row.strip("#*= "))
        elif further := _FURTHER.match(row):
            letter = (further["letter"] or "").lower()
            entries.append(_Entry(last.step, letter, row[further.end() :], place, indent))
        elif _answer(row) or _is_branch(last, row, indent):
            entries.append(_Entry(last.step, "", row, place, indent, is_branch=True))
        elif is_apart or len(last.text + last.notes) > _LONGEST_LINE or (_is_whole(last) and indent <= last.indent):
            strays.append(place)
        elif last.notes or _is_note(last, row):
            entries[-1] = replace(last, notes=_joined(last.notes, row))
        else:
            entries[-1] = replace(last, text=_joined(last.text, row))
        is_apart = False
    return heading, _paired(entries), strays


def _is_by_letters(rows: Iterable[str]) -> bool:
    """Tell a key whose steps are letters, such as `A.` and `AA.`, by a second lead that is marked so."""
    return any(found["again"] and found["step"] in "Aa" for found in map(_LETTERED.match, rows) if found)


def _is_by_decimals(rows: Iterable[str]) -> bool:
    """Tell a key whose leads are numbered `1.1`, `1.2`, `2.1` and so on, by the two that it starts with."""
    return {("1", "1"), ("1", "2")} <= {found.groups() for found in map(_DECIMAL.match, rows) if found}


def _is_next(last: _Entry | None, found: re.Match[str], row: str) -> bool:
    """Tell a lead such as `2.1` from a measure at the start of a wrapped line, such as "2.1 mm long ... 3"."""
    is_answer = last is not None and last.step == found["step"] and (not last.letter or bool(_answer(last.text)))
    return is_answer or not _is_measure(last, row[found.end() :])


def _paired(entries: list[_Entry]) -> list[_Entry]:
    """Give the opposite leads of a serial key one step, the first one's. Any other key stays as it is."""
    opposites = {entry.step: entry.bracketed for entry in entries}
    if len(opposites) < len(entries) or any(opposites.get(other) != step for step, other in opposites.items()):
        return entries
    return [replace(entry, step=min(entry.step, entry.bracketed, key=int)) for entry in entries]


def _is_branch(last: _Entry, row: str, indent: int) -> bool:
    """Tell an answer other than yes or no, such as "No power: go to 2", under its question or another answer."""
    is_in_place = indent <= last.indent if last.is_branch else last.text.endswith(("?", "？")) and not last.letter
    return is_in_place and bool(parted(row)[1]) and not _REMARK.match(row)


def _is_note(last: _Entry, row: str) -> bool:
    """Tell a sentence under a finished lead from the rest of a name or an instruction that has wrapped."""
    if not (_is_whole(last) or last.is_branch):
        return False
    following, result = destination((_answer(last.text) or parted(last.text))[1])
    is_sentence = row[0].isupper() and len(row.split()) > 2
    return bool(following or _REMARK.match(row)) or (is_sentence and not _is_cut_short(result))


def _is_cut_short(result: str) -> bool:
    last_word = result.rpartition(" ")[2]
    return result.count("(") > result.count(")") or last_word.endswith((",", "&", ">")) or last_word in _LINKING


def _joined(text: str, row: str) -> str:
    """Undo a line break, which needs no space after a hyphen or inside a range."""
    is_tied = text.endswith(("-", "–", "\u00ad")) and text[-2:-1].isalnum()
    return text.removesuffix("\u00ad") + row if is_tied else f"{text} {row}".strip()


def _branches(row: str) -> list[str]:
    """Put a question and the answers that follow it on its line, "Lit? Yes: 2; No: Fuse", on lines of their own."""
    question, mark, rest = row.partition("?")
    starts = [found.start() for found in _BRANCH.finditer(rest) if found[1].lower() in _ANSWERS]
    if not starts or rest[: starts[0]].strip():
        return [row]
    return [question + mark, *(rest[start:end].rstrip(" .,;") for start, end in pairwise([*starts, len(rest)]))]


def _is_wrapped(last: _Entry | None, row: str, found: re.Match[str]) -> bool:
    """Tell a line that only happens to begin with a number, such as "5 mm long ... 3" or a title's "10 trees"."""
    is_bare = found[0].strip() == found["step"]
    if last is None:
        return is_bare and int(found["step"]) > 1
    return (is_bare and _is_measure(last, row[found.end() :])) or (
        not _is_whole(last) and bool(_LAST_NUMBER.match(row))
    )


def _is_measure(last: _Entry | None, after: str) -> bool:
    """Tell whether a number carries on an unfinished lead, by the words after it."""
    is_open = last is not None and not _is_whole(last)
    return is_open and (after[:1].islower() or after.startswith(("×", "°", "%", "–")))


def _is_whole(entry: _Entry) -> bool:
    return has_leader(entry.text)


def _answer(text: str) -> tuple[str, str] | None:
    """Read a branch of a decision tree, such as "Yes: go to 2", as its answer and where it goes."""
    found = _ANSWER.fullmatch(text)
    is_answer = found and found[1].lower() in _ANSWERS and found[2]
    return (found[1].capitalize(), found[2]) if found and is_answer else None


def _leads(entries: Sequence[_Entry]) -> Iterator[Lead]:
    runs = [list(run) for _step, run in groupby(entries, key=lambda entry: entry.step)]
    last_runs = {run[0].step: number for number, run in enumerate(runs)}
    is_serial = all(entry.bracketed for entry in entries)
    for number, run in enumerate(runs):
        first, question = run[0], ""
        if not first.letter and len(run) > 1 and _is_question(first.text, run[1]):
            question, run = one_line(first.text), run[1:]
        for entry in run:
            words, end = _words_and_end(entry, question)
            following, result = destination(end)
            under = runs[number + 1][0] if entry is run[-1] and number + 1 < len(runs) else None
            if not end and under and (is_serial or under.indent > entry.indent or last_runs[entry.step] > number):
                following = under.step
            yield Lead(entry.step, entry.letter, words, following, result, entry.place, question, notes=entry.notes)


def _words_and_end(entry: _Entry, question: str) -> tuple[str, str]:
    if entry.letter.isdigit():
        words, end = _words_and_end(replace(entry, letter="", text=_TO_FIRST_LEAD.sub("", entry.text)), question)
        if destination(end)[0]:
            return words, end
    return (question and _answer(entry.text)) or parted(entry.text)


def _is_question(text: str, second: _Entry) -> bool:
    return (
        not text
        or text.endswith(("?", "？", ":"))
        or second.letter in ("a", "а", "1")
        or (second.is_branch and "?" in text)
        or bool(_answer(second.text) and not parted(text)[1])
    )
