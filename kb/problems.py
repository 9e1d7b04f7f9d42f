"""What can be wrong with a file, and the one error that readers raise."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from kb.language import _

Location = tuple[str | int, ...]  # keys from the top of the native format, such as ("hypotheses", "Flu", "prior")
Fault = tuple[Location, str]  # a problem whose place in the file is not yet known


@dataclass(frozen=True)
class Problem:
    place: str  # "line 3", "sheet links, cell B7", or empty for the whole file
    message: str  # the cause, and the fix where that isn't plain

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


@dataclass(frozen=True)
class Alternative:
    """Another way to understand a file, and the settings that ask for it."""

    label: str
    settings: dict[str, str]


class KBError(Exception):
    """The file can't be read whole and right. One of `alternatives`, if there are any, may settle it."""

    def __init__(self, *problems: Problem, alternatives: Sequence[Alternative] = ()) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems
        self.alternatives = tuple(alternatives)


def line(number: int) -> str:
    return _("line {number}").format(number=number)


def quote(value: object) -> str:
    """Show a value from a file inside a message, on one short line."""
    text = " ".join("".join(c if c.isprintable() else " " for c in str(value)[:200]).split())
    return _("“{text}”").format(text=text if len(text) <= 60 else f"{text[:59]}…")


def did_you_mean(word: str, known: Collection[str]) -> str:
    """Suggest the nearest known word as a sentence to append, or nothing."""
    from rapidfuzz import fuzz, process

    match = process.extractOne(word, list(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=65)
    return " " + _("Did you mean {word}?").format(word=quote(match[0])) if match else ""
