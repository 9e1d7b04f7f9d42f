"""A version's body: from the fields that its file set, in format 1, to vocabulary, knowledge and settings.

A setting that the file left out stays out, and so takes the default of the release that loads it.
"""

import re
from typing import Any

Json = dict[str, Any]

LARGEST = 1e100  # format 1 took any finite number

_NUMERAL = re.compile(r"\d+([.,]\d+)?([eE]\+?\d+)?")
_ABOUT = "title", "description", "disclaimer", "contact", "estimate"
_SETTINGS = "price", "stop", "scale", "accept", "reject"
_QUESTION = "text", "name", "help", "picture", "choices", "values", "unit", "range", "cost", "first"
_CONDITIONS = "ask_if", "red_flags"
_HYPOTHESIS = "advice", "picture", "contact"
_MATCHING = "answer_error", "activation", "sharpness", "margin"


def rewritten(file: Json) -> Json:
    _limit_conditions(file)
    vocabulary = _only(file, *_ABOUT) | {
        "questions": {key: _only(q, *_QUESTION, *_CONDITIONS) for key, q in file["questions"].items()},
        "hypotheses": {key: _only(h, *_HYPOTHESIS) for key, h in file["hypotheses"].items()},
    }
    body = {"vocabulary": vocabulary, "settings": _only(file, *_SETTINGS), "knowledge": _knowledge(file)}
    limited: Json = _limited(body | _only(file, "tests"))
    for question in limited["vocabulary"]["questions"].values():
        if question.get("values"):
            question["values"] = sorted(set(question["values"]))
    return limited


def _knowledge(file: Json) -> Json:
    questions, hypotheses = file["questions"], file["hypotheses"]
    priors = _scaled(_column(hypotheses, "prior"))
    if not (file.get("rules") or file.get("cases")):
        return _only(file, "answer_error") | {
            "kind": "evidence",
            "model": "exclusive" if file.get("model") == "exclusive" else "independent",
            "priors": priors,
            "backgrounds": _column(questions, "background", usual=0.01),
            "links": _column(hypotheses, "evidence", usual={}),
        }
    weights = _scaled({key: question.get("weight", 1) for key, question in questions.items()})
    matched = _only(file, *_MATCHING) | {
        "weights": {key: weight for key, weight in weights.items() if weight != 1},
        "utilities": _column(hypotheses, "utility"),
    }
    if rules := file.get("rules"):
        strengths = _scaled({place: rule.get("weight", 1) for place, rule in enumerate(rules)})
        return matched | {"kind": "rules", "rules": [rule | {"weight": strengths[i]} for i, rule in enumerate(rules)]}
    model = "rules" if file.get("model") == "rules" else "exclusive"
    cases = {"kind": "cases", "model": model, "priors": priors, "rows": file["cases"]}
    return matched | _only(file, "shrinkage", "tune") | cases


def _only(fields: Json, *names: str) -> Json:
    return {name: fields[name] for name in names if name in fields}


def _column(entries: Json, field: str, usual: object = None) -> Json:
    return {key: entry[field] for key, entry in entries.items() if entry.get(field) not in (None, usual)}


def _scaled(weights: dict[Any, float]) -> dict[Any, float]:
    """Bring weights within the limit. Only their proportions matter, so those stay."""
    excess = max(1, max(weights.values(), default=0) / LARGEST)
    return {key: weight / excess for key, weight in weights.items()}


def _limited(value: Any) -> Any:
    """Bring any other number within the limit. One that large stands for “no end”."""
    if isinstance(value, dict):
        return {key: _limited(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_limited(item) for item in value]
    return max(-LARGEST, min(value, LARGEST)) if isinstance(value, float) else value


def _limit_conditions(file: Json) -> None:
    """Do the same to the numbers that are kept as text: those in conditions, tests and cases."""
    questions = file["questions"]
    numeric = {key for key, question in questions.items() if question.get("values")}
    by_question = [
        *(question.get("ask_if", {}) for question in questions.values()),
        *(rule.get(joint, {}) for rule in file.get("rules", ()) for joint in ("if", "if_any")),
        *(test["answers"] for test in file.get("tests", ())),
    ]
    for conditions in by_question:
        for key in numeric.intersection(conditions):
            conditions[key] = _limited_condition(conditions[key])
    for column, (key, question) in enumerate(questions.items()):
        if key in numeric:
            question["red_flags"] = {_limited_text(on): text for on, text in question.get("red_flags", {}).items()}
            for row in file.get("cases", ()):
                row[column] = _limited_text(row[column])


def _limited_condition(condition: str | list[str] | dict[str, float]) -> object:
    if isinstance(condition, dict):
        degrees: dict[str, float] = {}
        for text, degree in condition.items():
            limited = _limited_text(text)
            degrees[limited] = min(1, degrees.get(limited, 0) + degree)
        return degrees
    return _limited_text(condition) if isinstance(condition, str) else list(map(_limited_text, condition))


def _limited_text(text: str) -> str:
    return _NUMERAL.sub(lambda found: "1e100" if float(found[0].replace(",", ".")) > LARGEST else found[0], text)
