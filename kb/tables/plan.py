"""The reading plan: all that was decided about a table, as data that the operator can see and change.

A setting `columns.HEADER.role`, `.kind`, `.unit` or `.blank` changes one entry, and `marks.MARK` one mark.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from kb.language import N_
from kb.problems import Problem
from kb.tables.cells.marks import Legend
from kb.tables.shape.table import Column, Table

YES_NO = "yes/no"
CERTAINTY = "-1..1"  # the unit of chances that run from -1 for never to 1 for always
ROLES = {
    "outcome": N_("what I find"),
    "question": N_("a question"),
    "sign": N_("names of signs"),
    "answer": N_("the answer to the row's sign"),
    "present": N_("how often the sign comes with the result"),
    "absent": N_("how often the sign comes without it"),
    "specificity": N_("how often the sign is missing without it"),
    "ls": N_("the ratio LS"),
    "ln": N_("the ratio LN"),
    "prior": N_("how common the result is"),
    "advice": N_("advice"),
    "fix": N_("a fix"),
    "effort": N_("the effort of a fix"),
    "picture": N_("a picture"),
    "fact": N_("a fact, shown with the result"),
    "ignore": N_("left out"),
}
KINDS = {YES_NO: N_("yes or no"), "choice": N_("choices"), "number": N_("a number"), "list": N_("several in a cell")}
BLANKS = {
    "no": N_("an empty cell is no"),
    "unknown": N_("an empty cell is unknown"),
    "auto": N_("an empty cell says nothing"),
    "above": N_("an empty cell repeats the one above"),
}
FIELDS = {"role": ROLES, "kind": KINDS, "blank": BLANKS}  # and "unit", which may be any text


def options_of(role: str, kind: str) -> dict[str, list[str]]:
    """List the kinds, and the meanings of a blank, that make sense for a column."""
    if role == "question":
        return {"kind": [YES_NO, "choice", "number"], "blank": list(BLANKS) if kind == YES_NO else ["unknown", "above"]}
    kinds = {"outcome": ["choice", "number", "list"], "sign": ["choice", "list"]}.get(role, [])
    return {"kind": kinds, "blank": ["unknown", "above"] if kinds else []}


@dataclass(frozen=True)
class Entry:
    column: Column
    role: str
    kind: str = ""
    unit: str = ""
    blank: str = ""
    state: str = ""  # the only thing that a yes/no column says, such as "flashing"
    reason: str = ""  # why it is left out
    language: str = ""  # of advice that is a translation


@dataclass(frozen=True)
class Plan:
    layout: str
    entries: tuple[Entry, ...]  # their columns hold just the rows that have an outcome
    legend: Legend
    is_log: bool  # its rows are past cases
    is_lookup: bool = False  # its questions lead to one row, each narrowing the one before
    remarks: tuple[Problem | str, ...] = ()  # warnings, and sentences for the summary
    later: frozenset[int] = frozenset()  # as its proposal has it
    dropped: tuple[Column, ...] = ()  # as its table has them

    @cached_property
    def outcome(self) -> Entry:
        return self.having("outcome")[0]

    def having(self, *roles: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.role in roles]

    @property
    def unclaimed(self) -> list[Column]:
        """List the columns that say something, but whose headers and cells gave them no part."""
        return [e.column for e in self.having("ignore", "fact") if not e.column.hint and e.column.sample[1:]]


class Fit(IntEnum):
    """How well the rows have a layout's shape."""

    FORCED = 0  # the operator would have to insist
    POSSIBLE = 1  # it is among the answers to a question
    LIKELY = 2  # it is taken, if it leaves nothing in doubt
    PLAIN = 3  # and its signs need no header to be known


@dataclass(frozen=True, eq=False)
class Proposal:
    """The outline of a plan."""

    layout: str
    table: Table
    entries: list[Entry]  # of the columns that make the layout
    fit: Fit
    rest: str = "ignore"  # the role of the others
    is_log: bool = False
    is_lookup: bool = False
    blank: str = ""  # what an empty cell means under every question, if the layout settles that
    later: frozenset[int] = frozenset()  # the positions of columns that may be known only with the outcome
    is_guess: bool = False  # cells alone can never show that it is meant
    is_plain: bool = False  # it leaves nothing in doubt

    def columns(self, *roles: str) -> list[Column]:
        return [entry.column for entry in self.entries if entry.role in roles]

    @property
    def outcome(self) -> Column:
        return self.columns("outcome")[0]
