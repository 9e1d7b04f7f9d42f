"""The native format, in YAML or JSON."""

from typing import Any

from kb import written_numbers
from kb.building import Overrides, Reading, build, refuse
from kb.language import _
from kb.plain_yaml import Document, is_json
from kb.problems import KBError, Problem, line
from kb.text import fold

_WORD_SETTINGS = ("model", "price", "stop", "scale", "activation", "blanks")


def read(text: str, title: str, settings: Overrides) -> Reading:
    document = Document(text)
    if not isinstance(document.data, dict):
        raise KBError(Problem(line(1), _("A knowledge base needs the keys title, questions and hypotheses.")))
    data = {"title": title} | _without_blanks(document.data)
    data.pop("$schema", None)
    data |= {key: fold(data[key]).rstrip(".") for key in _WORD_SETTINGS if isinstance(data.get(key), str)}
    refuse(written_numbers.settle(data), document.place)
    kb = build(data, document.place, settings)
    refuse(written_numbers.doubts(kb), document.place)
    return Reading(kb, "JSON" if is_json(text) else "YAML")


def _without_blanks(data: dict[str, Any], parent: str = "") -> dict[str, Any]:
    """Let an empty key take its default. An empty question, hypothesis or link stays, for the schema to judge."""
    kept: dict[str, Any] = {}
    for key, value in data.items():
        if isinstance(value, dict):
            kept[key] = _without_blanks(value, key)
        elif value is not None:
            kept[key] = value
        elif parent in ("questions", "hypotheses"):
            kept[key] = {}
        elif parent in ("evidence", "ask_if", "red_flags", "answers"):
            kept[key] = ""
    return kept
