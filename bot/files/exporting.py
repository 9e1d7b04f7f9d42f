"""Files that operators download. Each function runs in a worker, and takes KB versions in their stored form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from math import isfinite

from bot.chat import dates
from bot.store.moves import load_move
from bot.store.statistics import Record
from engine.moves import answers_in
from kb import export, limits, writing, xlsx
from kb.knowledge import KnowledgeBase
from kb.language import _
from kb.lineage import Edition, Ids, Renaming, told_apart
from kb.questions import NO, YES, AnyOf, Between, Question, Value
from kb.resolving import as_file
from kb.schema import KBFile
from kb.text import show_number
from kb.xlsx import Cell

MOVES_KEPT = 20_000

_WORDING = {"title", "description", "disclaimer", "contact", "scale", "tests", "language", "translations"}
_NUMBERS = {"prior", "evidence", "background", "weight"}


def export_kb(body: str, ending: str, language: str = "") -> bytes:
    return writing.write(as_file(KnowledgeBase.model_validate_json(body)), ending, language)


def consultations(current: Edition, ids: Mapping[int, Ids], records: Iterable[Record]) -> bytes:
    """Tabulate consultations. The date has no time of day, which could point to a person."""
    kb = KnowledgeBase.model_validate_json(current.body)
    texts = told_apart({key: question.text for key, question in kb.questions.items()})
    header = [_("Date"), _("Finished"), _("Result"), _("Confirmed outcome"), *texts.values()]
    columns = {key: column for column, key in enumerate(kb.questions, 4)}
    renamings = _renamings(ids, current)

    @cache
    def name(version: int, hypothesis: str | None) -> str:
        if hypothesis in renamings[version].hypotheses:
            return current.ids.name_of(renamings[version].hypotheses[hypothesis])
        return ids[version].name_of(hypothesis) if hypothesis else ""

    def outcome(record: Record) -> str:
        if record.typed_outcome:
            return _("Typed: {text}").format(text=record.typed_outcome)
        return _("None of these") if record.outcome == "" else name(record.version, record.outcome)

    @lru_cache(MOVES_KEPT)
    def answered(version: int, move: bytes) -> dict[int, Cell]:
        """Give the cells that a move fills. One whose choice has gone is emptied, as an earlier answer is void."""
        renaming, given = renamings[version], answers_in([load_move(move)])
        cells: dict[int, Cell] = {columns[renaming.questions[key]]: "" for key in given if key in renaming.questions}
        for key, value in renaming.answers(given).items():
            question = kb.questions[key]
            cells[columns[key]] = "?" if value is None else _cell(question, value, question.labels)
        return cells

    def row(record: Record) -> dict[int, Cell]:
        version, finished = record.version, "yes" if record.finished else "no"
        cells: dict[int, Cell] = {0: dates.day(record.updated), 1: finished, 2: name(version, record.leader)}
        cells[3] = outcome(record)
        for move in record.stored_moves:
            cells |= answered(version, move)
        return cells

    return writing.table(header, map(row, records))


def cases(current: Edition, ids: Mapping[int, Ids], records: Iterable[Record]) -> bytes:
    """Write the KB with confirmed consultations in place of its numbers, to be learnt afresh. "Probably" is a yes.

    Its wording, advice and red flags stay, and so do the cases that it was learnt from. An outcome that has since been
    removed comes back under its name.
    """
    kb, renamings = KnowledgeBase.model_validate_json(current.body), _renamings(ids, current)
    named = {kb.vocabulary.name_of(key): key for key in kb.hypotheses}

    def row(record: Record) -> tuple[str, ...]:
        renaming, outcome = renamings[record.version], record.outcome or ""
        given, name = renaming.answers(answers_in(record.moves)), ids[record.version].name_of(outcome)
        cells = (_case_cell(question, given.get(key)) for key, question in kb.questions.items())
        return *cells, renaming.hypotheses.get(outcome) or named.get(name, name)

    confirmed, file = [(record.user, row(record)) for record in records], as_file(kb)
    rows = [case for _user, case in confirmed]
    data = file.model_dump(include=_WORDING, exclude_unset=True)
    data["questions"] = {k: q.model_dump(exclude=_NUMBERS, exclude_unset=True) for k, q in file.questions.items()}
    advised = {name: h.model_dump(exclude=_NUMBERS, exclude_unset=True) for name, h in file.hypotheses.items()}
    data["hypotheses"] = advised | {row[-1]: {} for row in rows if row[-1] not in advised}
    learnt = KBFile.model_validate(data | {"cases": [*rows, *file.cases][: limits.CASES]})
    users = [*_numbered(confirmed), *[None] * len(file.cases)][: limits.CASES]
    return xlsx.workbook(export.pages(learnt, users=users))


def _numbered(confirmed: Iterable[tuple[int, tuple[str, ...]]]) -> Iterator[int]:
    """Number the users anew for each outcome, so that nobody can be followed from one outcome to another."""
    numbers: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for user, case in confirmed:
        known = numbers[case[-1]]
        yield known.setdefault(user, len(known) + 1)


def _renamings(ids: Mapping[int, Ids], current: Edition) -> dict[int, Renaming]:
    return {version: Renaming.between(known, current.ids) for version, known in ids.items()}


def _case_cell(question: Question, value: Value | None) -> str:
    """Write an answer as a case holds it. A loose one is left unknown, since no single value was given."""
    if value is None or isinstance(value, AnyOf | Between):
        return ""
    if question.kind == "yes_no":
        value = YES if float(value) > 0 else NO
    return str(_cell(question, value, labels={}))


def _cell(question: Question, value: Value, labels: Mapping[str, str]) -> Cell:
    match value:
        case str() | AnyOf():
            return "; ".join(labels.get(choice, choice) for choice in AnyOf.of(value).choices)
        case Between(low, high):
            return "..".join(show_number(end) if isfinite(end) else "" for end in (low, high))
    return {YES: "yes", NO: "no"}.get(int(value), value) if question.kind == "yes_no" else value
