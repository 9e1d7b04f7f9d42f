"""The numbers that a native file gives for its questions, read in each question's own terms."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from kb import quantities
from kb.problems import Fault, Location
from kb.questions import Question, Value
from kb.schema import KBFile

_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+")


def settle(data: dict[str, Any]) -> Iterator[Fault]:
    """Put plain numbers in `values`, `range` and `between`. What is malformed is left for the schema to judge."""
    numeric = {}
    for key, fields in _mappings(data.get("questions")):
        if not isinstance(fields.get("values"), list):
            continue
        fields |= _in_per_cent(fields)
        try:
            numeric[key] = Question(text="?", values=fields["values"], unit=fields.get("unit", ""))
        except ValidationError:
            continue
        yield from _ends(numeric[key], fields, ("questions", key, "range"))
    for name, hypothesis in _mappings(data.get("hypotheses")):
        for key, link in _mappings(hypothesis.get("evidence")):
            if key in numeric:
                yield from _ends(numeric[key], link, ("hypotheses", name, "evidence", key, "between"))


def doubts(kb: KBFile) -> Iterator[Fault]:
    """Find the numbers in conditions and tests that could be read in two ways."""
    for at, key, condition in _given(kb):
        if kb.questions[key].values:
            try:
                for end in quantities.ends(condition)[::2]:
                    _read(kb.questions[key], end)
            except quantities.Doubt as doubt:
                yield at, str(doubt)
            except ValueError:  # a condition may reach past the question's range
                continue


def _read(question: Question, text: str) -> Value | None:
    """Take a point as YAML and JSON do, for the decimal mark, but for the likes of `25.000` among thousands."""
    is_round = text.endswith("0") and max(map(abs, question.values)) >= 1000
    return float(text) if _DECIMAL.fullmatch(text) and not is_round else question.read_typed(text)


def _mappings(section: Any) -> list[tuple[str, dict[str, Any]]]:
    return [(k, v) for k, v in section.items() if isinstance(v, dict)] if isinstance(section, dict) else []


def _in_per_cent(fields: dict[str, Any]) -> dict[str, Any]:
    """Let values that are written in per cent be asked in per cent."""
    if not any(str(value).endswith("%") for value in fields["values"]):
        return {}
    if not quantities.is_per_cent(unit := str(fields.get("unit", "%"))):
        return {}
    return {"values": [str(value).removesuffix("%") for value in fields["values"]], "unit": unit}


def _ends(question: Question, fields: dict[str, Any], at: Location) -> Iterator[Fault]:
    ends = fields.get(key := str(at[-1]))
    if question.values and isinstance(ends, list):
        try:
            fields[key] = [_read(question, end) if isinstance(end, str) and end else end for end in ends]
        except quantities.Unfit as error:
            yield at, str(error)
        except ValueError:
            return


def _given(kb: KBFile) -> Iterator[tuple[Location, str, str]]:
    """List each answer that the KB names: where, to which question, and its text."""
    for key, question in kb.questions.items():
        yield from ((("questions", key, "red_flags", text), key, text) for text in question.red_flags)
        for gate, texts in question.ask_if.items():
            yield from ((("questions", key, "ask_if", gate), gate, text) for text in texts)
    for index, rule in enumerate(kb.rules):
        for key, condition in rule.conditions.items():
            yield from ((("rules", index), key, text) for text in condition)
    for index, test in enumerate(kb.tests):
        yield from ((("tests", index, "answers", key), key, text) for key, text in test.answers.items())
