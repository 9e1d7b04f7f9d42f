"""Files that operators download. Each function runs in a worker, and takes KB versions in their stored form."""

from collections.abc import Iterator, Mapping, Sequence

from bot.chat import dates
from bot.files.changes import carried
from bot.store.statistics import Record
from engine.moves import Answer
from kb import limits, writing
from kb.knowledge import KnowledgeBase
from kb.language import _
from kb.questions import NO, YES, Question, Value
from kb.resolving import as_file
from kb.schema import KBFile

Cell = str | float

_WORDING = {"title", "description", "disclaimer", "contact", "scale", "tests"}
_NUMBERS = {"prior", "evidence", "background", "weight"}


def export_kb(body: str, ending: str) -> bytes:
    return writing.write(as_file(KnowledgeBase.model_validate_json(body)), ending)


def consultations(bodies: Mapping[int, str], current: int, records: Sequence[Record]) -> bytes:
    """Tabulate consultations. The date has no time of day, which could point to a person."""
    kb, answers = _answers(bodies, current, records)
    header = [_("Date"), _("Finished"), _("Result"), _("Confirmed outcome"), *(q.text for q in kb.questions.values())]
    columns = {key: column for column, key in enumerate(kb.questions, 4)}
    nothing = _("None of these")

    def row(record: Record, given: dict[str, Value | None]) -> list[Cell]:
        cells: list[Cell] = [""] * len(header)
        outcome = nothing if record.outcome == "" else record.outcome or ""
        cells[:4] = dates.day(record.updated), "yes" if record.finished else "no", record.leader or "", outcome
        for key, value in given.items():
            cells[columns[key]] = _cell(kb.questions[key], value)
        return cells

    return writing.table(header, map(row, records, answers))


def cases(bodies: Mapping[int, str], current: int, records: Sequence[Record]) -> bytes:
    """Write the KB with confirmed consultations in place of its numbers, to be learnt afresh. "Probably" is a yes.

    Its wording, advice and red flags stay, and so do the cases that it was learnt from.
    """
    kb, answers = _answers(bodies, current, records)
    rows = [
        (
            *(str(_cell(q, _full(q, given.get(key)), unknown="")) for key, q in kb.questions.items()),
            record.outcome or "",
        )
        for record, given in zip(records, answers, strict=True)
    ]
    file = as_file(kb)
    data = file.model_dump(include=_WORDING, exclude_unset=True)
    data["questions"] = {k: q.model_dump(exclude=_NUMBERS, exclude_unset=True) for k, q in file.questions.items()}
    advised = {name: h.model_dump(exclude=_NUMBERS, exclude_unset=True) for name, h in file.hypotheses.items()}
    data["hypotheses"] = advised | {row[-1]: {} for row in rows if row[-1] not in advised}
    return writing.write(KBFile.model_validate(data | {"cases": [*rows, *file.cases][: limits.CASES]}), "xlsx")


def _answers(
    bodies: Mapping[int, str], current: int, records: Sequence[Record]
) -> tuple[KnowledgeBase, Iterator[dict[str, Value | None]]]:
    """Give the current version, and each record's answers to its questions."""
    versions = {version: KnowledgeBase.model_validate_json(body) for version, body in bodies.items()}
    kb = versions[current]
    moves = (r.moves if r.version == current else carried(r.moves, versions[r.version], kb) for r in records)
    return kb, ({move.question: move.value for move in some if isinstance(move, Answer)} for some in moves)


def _full(question: Question, value: Value | None) -> Value | None:
    return (YES if float(value) > 0 else NO) if value is not None and question.kind == "yes_no" else value


def _cell(question: Question, value: Value | None, unknown: str = "?") -> Cell:
    if value is None:
        return unknown
    return {YES: "yes", NO: "no"}.get(int(value), value) if question.kind == "yes_no" else value
