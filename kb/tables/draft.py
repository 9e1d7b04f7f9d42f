"""A KB in the making. Layouts and sheets fill it with data in the native format, and note where each part was."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

from kb import limits
from kb.building import MOST_PROBLEMS
from kb.language import _, ngettext
from kb.problems import KBError, Location, Problem, quote
from kb.tables import cells, words
from kb.tables.table import HEADER, Column

SLIP = 0.03  # words and ticks are absolute, and one wrong tap shouldn't be fatal


class Entries(dict[str, dict[str, Any]]):
    """Questions or hypotheses by name, found again whatever their letter case or padding."""

    def __init__(self, section: str, limit: int) -> None:
        self.section, self.limit = section, limit
        self.declared: set[str] = set()  # by a sheet of their own, which has the last word
        self.used: set[str] = set()  # by the main table
        self.kept: set[str] = set()  # marked to stay even if the main table doesn't use them
        self._spellings: dict[str, str] = {}

    def find(self, text: str) -> str | None:
        return text if text in self else self._spellings.get(text) or self._spellings.get(words.plain(text))

    def add(self, name: str, spelling: str) -> None:
        if len(self) >= self.limit:
            messages = {
                "questions": _("The table is past the limit of {limit} questions."),
                "hypotheses": _("The table is past the limit of {limit} hypotheses."),
            }
            raise KBError(Problem("", messages[self.section].format(limit=f"{self.limit:,}")))
        self[name] = {}
        self._spellings[spelling] = name
        self._spellings.setdefault(words.plain(spelling), name)


@dataclass
class Draft:
    questions: Entries = field(default_factory=lambda: Entries("questions", limits.QUESTIONS))
    hypotheses: Entries = field(default_factory=lambda: Entries("hypotheses", limits.HYPOTHESES))
    top: dict[str, Any] = field(default_factory=dict)  # the other keys of the native format
    options: dict[str, str] = field(default_factory=dict)  # the settings that only tables have
    yes_no: set[str] = field(default_factory=set)  # questions declared to be so
    numeric: set[str] = field(default_factory=set)  # questions given values, by their sheet or a setting
    counts: dict[str, float] = field(default_factory=dict)  # how often each hypothesis was seen
    places: dict[Location, tuple[Column, int]] = field(default_factory=dict)
    answer_columns: dict[str, Column] = field(default_factory=dict)  # of cases, by question id; the outcome's is ""
    case_rows: list[int] = field(default_factory=list)  # each case's row in those columns
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # sentences for the summary
    left_out: list[str] = field(default_factory=list)

    def question(self, text: str, column: Column, row: int = HEADER) -> str:
        """Find or add the question that a header or a cell names, and return its id."""
        return self._enter(self.questions, text, " ".join(text.split()), (column, row))

    def is_numeric(self, column: Column) -> bool:
        return (self.questions.find(column.header) or " ".join(column.header.split())) in self.numeric

    def names(self, outcome: Column, carry_down: bool) -> list[str]:
        """Find or add each row's hypothesis. A row without one gets the one above, or nothing and a warning."""
        known: dict[str, str] = {}
        names: list[str] = []
        usual = {words.plain(text): text for text, _count in reversed(outcome.counts.most_common())}
        for row, text in enumerate(outcome.cells):
            if text not in known:
                is_exact = text in self.hypotheses or text in ("", "?")
                known[text] = self._hypothesis(text if is_exact else usual[words.plain(text)], outcome, row)
            names.append(known[text] or (names[-1] if carry_down and names and not text else ""))
        self.skip_nameless(outcome, names)
        return names

    def skip_nameless(self, outcome: Column, names: list[str]) -> None:
        if count := names.count(""):
            message = ngettext(
                "{count} row has nothing under {column}, so I left it out.",
                "{count} rows have nothing under {column}, so I left them out. This is the first.",
                count,
            )
            self.warn(outcome.place(names.index("")), message.format(count=count, column=quote(outcome.title)))

    def _hypothesis(self, text: str, outcome: Column, row: int) -> str:
        if text not in self.hypotheses and text in ("", "?", "#N/A"):
            return ""
        name = words.without_codes(text)
        return self._enter(self.hypotheses, text, text if name in self.hypotheses else name, (outcome, row))

    def _enter(self, entries: Entries, text: str, name: str, spot: tuple[Column, int]) -> str:
        if (found := entries.find(text)) is None:
            entries.add(name, text)
            self.places[entries.section, name] = spot
        entries.used.add(found or name)
        return found or name

    def describe(self, key: str, **fields: Any) -> None:
        """Set a question's fields, where its sheet hasn't."""
        self.questions[key] = {name: value for name, value in fields.items() if value != ""} | self.questions[key]

    def as_tick(self, column: Column, value: str) -> dict[str, str]:
        """Word the yes/no question of a column that holds one value or nothing, and say how its blanks were read."""
        message = _("{column} holds only {value}, so I took its empty cells to mean “not so”. Write ? where unknown.")
        if "" in column.cells:
            self.warn(column.place(), message.format(column=quote(column.title), value=quote(value)))
        name = words.readable(column.header).rstrip("?？:")
        name += "" if cells.truths([value]) == {value: True} else f": {value}"
        return {"text": words.as_question(name), "name": name}

    def link(self, name: str, key: str, link: Any, column: Column, row: int) -> None:
        if self.hypotheses[name].setdefault("evidence", {}).setdefault(key, link) != link:
            self.refuse_repeat(name, key, column, row)
        self.places["hypotheses", name, "evidence", key] = column, row

    def drop_questions(self, keys: Collection[str]) -> None:
        """Remove questions, and every mention of them."""
        kept = [key not in keys for key in self.questions] + [True]
        if "cases" in self.top:
            self.top["cases"] = [tuple(compress(case, kept)) for case in self.top["cases"]]
        mentions = [
            self.questions,
            *(question.get("ask_if") for question in self.questions.values()),
            *(hypothesis.get("evidence") for hypothesis in self.hypotheses.values()),
            *(test.get("answers") for test in self.top.get("tests", ())),
        ]
        for mention in (mention for mention in mentions if isinstance(mention, dict)):
            for key in mention.keys() & keys:
                del mention[key]
        self.questions.used.difference_update(keys)

    def allow_slips(self) -> None:
        self.top.setdefault("answer_error", SLIP)

    def leave_out(self, column: Column, reason: str) -> None:
        self.left_out.append(f"{column.title[:60]} ({reason})")

    def refuse(self, place: str, message: str) -> None:
        self.problems.append(Problem(place, message))
        if len(self.problems) >= MOST_PROBLEMS:
            raise KBError(*self.problems)

    def refuse_chance(self, column: Column, cell: str) -> None:
        message = _("{value} is not a probability. Write 0.9, 90%, or always, usually, sometimes, rarely or never.")
        self.refuse(column.place(column.cells.index(cell)), message.format(value=quote(cell)))

    def refuse_repeat(self, name: str, key: str, column: Column, row: int) -> None:
        message = _("{name} already has another figure for {question}. Keep one.")
        self.refuse(column.place(row), message.format(name=quote(name), question=quote(key)))

    def refuse_range(self, column: Column, row: int, unit: str) -> None:
        message = _("{value} is not a number or a range like the others. Write 5-15, in a cell formatted as text.")
        if unit and cells.span(column.cells[row]):
            message = _("I can't convert {value} to {unit}, the unit of the others. Write it in that unit.")
        self.refuse(column.place(row), message.format(value=quote(column.cells[row]), unit=quote(unit)))

    def warn(self, place: str, message: str) -> None:
        if len(self.warnings) < MOST_PROBLEMS:
            self.warnings.append(Problem(place, message))

    def place(self, at: Location) -> str:
        match at:
            case "cases", int(case), int(position):
                if column := self.answer_columns.get([*self.questions, ""][position]):
                    return column.place(self.case_rows[case])
        while at and at not in self.places:
            at = at[:-1]
        return self.places[at][0].place(self.places[at][1]) if at else ""
