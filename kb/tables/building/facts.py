"""Builders yield facts, each a value in the native format with the cell that it came from. Here they are gathered."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any, NamedTuple

from kb.building import MOST_PROBLEMS
from kb.language import _
from kb.problems import KBError, Location, Problem, quote
from kb.tables.cells import showing, words
from kb.tables.shape.table import HEADER, Column
from kb.text import one_line

Record = dict[str, Any]


class Fact(NamedTuple):
    at: Location
    value: Any
    column: Column | None = None
    row: int = HEADER


class Answers(NamedTuple):
    """What each past case answered to one question, or its outcome if `key` is empty."""

    key: str
    column: Column
    texts: Sequence[str]

    @classmethod
    def of(cls, key: str, column: Column, meanings: Mapping[str, str]) -> "Answers":
        return cls(key, column, [meanings.get(cell, "") for cell in column.cells])


class Links(NamedTuple):
    """What one column of a chart says of the hypotheses. A chart has too many cells for a Fact each."""

    key: str
    column: Column
    names: Sequence[str]  # each row's hypothesis
    links: Iterable[Any]  # for each row, its hypothesis's link or something empty


class Caution(Problem):
    """A warning. A plain Problem refuses the file."""


@dataclass(frozen=True)
class Stray(Problem):
    """A cell that can't be read like its column's others. The operator may have such cells taken for unknown."""

    column: Column


Found = Fact | Links | Answers | Problem | str  # a string is a sentence for the summary

SLIPS = Fact(("answer_error",), 0.03)  # words and ticks are absolute, and one wrong tap shouldn't be fatal


@dataclass(frozen=True)
class Gathered:
    data: Record = field(default_factory=dict)
    sources: dict[Location, Fact] = field(default_factory=dict)
    charted: dict[str | int, Links] = field(default_factory=dict)
    answers: dict[str, Answers] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def questions(self) -> dict[str, Record]:
        return self.data.get("questions") or {}

    @property
    def hypotheses(self) -> dict[str, Record]:
        return self.data.get("hypotheses") or {}

    @property
    def options(self) -> dict[str, str]:
        return self.data.get("options") or {}


def gather(found: Iterable[Found], earlier: Gathered | None = None, is_lenient: bool = False) -> Gathered:
    """Nest the facts, among any `earlier` ones, or raise their problems. The first fact about a place stands."""
    gathered, problems, chart = earlier or Gathered(), [], []
    for each in found:
        match item := _add(gathered, each) if isinstance(each, Fact) else each:
            case Stray() if is_lenient:
                gathered.warnings.append(Caution(item.place, item.message))
            case Links():
                chart.append(item)
            case Answers():
                gathered.answers[item.key] = item
            case Caution():
                gathered.warnings.append(item)
            case Problem():
                problems.append(item)
            case str():
                gathered.notes.append(item)
        if len(problems) >= MOST_PROBLEMS:
            break
    if problems:
        raise KBError(*problems)
    if chart:
        _add_chart(gathered, chart)
    return gathered


def _add(gathered: Gathered, fact: Fact) -> Problem | None:
    record: Any = gathered.data
    for key in fact.at[:-1]:
        record = record.setdefault(key, {})
    is_same = record.setdefault(fact.at[-1], fact.value) == fact.value
    if fact.column:
        gathered.sources.setdefault(fact.at, fact)
        gathered.sources.setdefault(fact.at[:-1], fact)
        if not is_same and fact.at[2:3] == ("evidence",):
            problem = second_figure(fact.column.place(fact.row), fact.at[1], fact.at[3])
            return Stray(problem.place, problem.message, fact.column)
    return None


def _add_chart(gathered: Gathered, chart: list[Links]) -> None:
    """Go by rows. Thousands of dicts that grew side by side would leave as much memory in holes as they take."""
    gathered.charted.update({column.key: column._replace(links=()) for column in chart})
    keys = [column.key for column in chart]
    for name, row in zip(chart[0].names, zip(*(column.links for column in chart), strict=True), strict=True):
        if evidence := dict(compress(zip(keys, row, strict=True), row)):
            gathered.hypotheses[name].setdefault("evidence", {}).update(evidence)


def second_figure(place: str, name: object, key: object) -> Problem:
    message = _("{name} already has another figure for {question}. Keep one.")
    return Problem(place, message.format(name=quote(name), question=quote(key)))


def keys_of(texts: Iterable[str], declared: Collection[str], tidy: Callable[[str], str]) -> dict[str, str]:
    """Give one key to the texts that differ only in letter case or padding: the declared one, or else the first."""
    known = {words.plain(key): key for key in reversed(list(declared))}
    return {text: text if text in declared else known.setdefault(words.plain(text), tidy(text)) for text in texts}


def question_keys(texts: Iterable[str], declared: Gathered) -> dict[str, str]:
    return keys_of(texts, declared.questions, one_line)


def names_of(outcome: Column, declared: Gathered) -> list[str]:
    """Name each row's hypothesis, by its commonest spelling."""
    keys = keys_of(outcome.by_usage, declared.hypotheses, showing.without_codes)
    return [keys[cell] for cell in outcome.cells]


def introduced(section: str, keys: Sequence[str], column: Column) -> list[Fact]:
    """Say where each question or hypothesis first stands in a column."""
    firsts = {key: row for row, key in reversed(list(enumerate(keys)))}
    return [Fact((section, key), {}, column, firsts[key]) for key in dict.fromkeys(keys) if key]


def described(key: str, **fields: Any) -> list[Fact]:
    return [Fact(("questions", key, name), value) for name, value in fields.items() if value != ""]
