"""A key that was read once in each of its languages, as one KB. Its parts stand in the same order in each."""

from collections.abc import Mapping
from typing import Any

from kb.questions import Question
from kb.schema import KBFile


def joined(own: KBFile, language: str, others: Mapping[str, KBFile]) -> KBFile:
    data: dict[str, Any] = own.model_dump(exclude_unset=True) | {"language": language}

    def note(record: dict[str, Any], code: str, **texts: tuple[Any, Any]) -> None:
        if told := {field: theirs for field, (ours, theirs) in texts.items() if ours and theirs and theirs != ours}:
            record.setdefault("translations", {})[code] = told

    for code, other in others.items():
        note(data, code, title=(own.title, other.title), description=(own.description, other.description))
        for (key, ours), theirs in zip(own.questions.items(), other.questions.values(), strict=True):
            labels = _labels(ours, ours), _labels(ours, theirs)
            note(
                data["questions"][key],
                code,
                text=(ours.text, theirs.text),
                help=(ours.help, theirs.help),
                labels=labels,
            )
        for (key, taxon), (name, same) in zip(own.hypotheses.items(), other.hypotheses.items(), strict=True):
            names = taxon.name or key, same.name or name
            note(data["hypotheses"][key], code, name=names, facts=(taxon.facts, same.facts))
    return KBFile.model_validate(data)


def _labels(own: Question, worded: Question) -> dict[str, str]:
    return dict(zip(own.choices, worded.choices, strict=False))  # a setting may have made ours numeric
