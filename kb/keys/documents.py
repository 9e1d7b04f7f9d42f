"""JSON and XML that aren't in the native format: a key in Clavis or SDD, or a file of another kind."""

import re
from typing import Any

import orjson

from kb.building import Overrides, Reading
from kb.language import _
from kb.problems import KBError, Problem, did_you_mean, line
from kb.schema import KBFile

_XML = re.compile(r"\s*<(\?xml|!--|!DOCTYPE (?!html)|(?!html|table|!)[\w:]+[\s>])", re.IGNORECASE)
_JSON = re.compile(r'\s*(\{\s*"|\[\s*[\[{"\d])')


def read(text: str, title: str, settings: Overrides) -> Reading | None:
    """Read a key, or refuse a stranger. None leaves the text to the other readers."""
    if _XML.match(text):
        from kb.keys import sdd

        return sdd.read(text, title, settings)
    if not _JSON.match(text) or '"hypotheses"' in text:
        return None
    try:
        data = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if '"taxa"' not in text and "Clavis" not in text[:1000]:
            return None
        raise KBError(Problem(line(error.lineno), _("The JSON is broken here. Export the file again."))) from None
    if isinstance(data, dict) and "taxa" in data and not data.keys().isdisjoint(("characters", "statements")):
        from kb.keys import clavis

        return clavis.read(data, title, settings)
    if _may_be_native(data):
        return None
    message = _("This JSON file is of another kind: not a knowledge base, nor a key in Clavis.")
    raise KBError(Problem("", message))


def _may_be_native(data: Any) -> bool:
    """Tell a KB that is unfinished or misspelt, whose own reader will say what is wrong with it."""
    if not isinstance(data, dict):
        return False
    is_misspelt = any(did_you_mean(key, ["hypotheses"]) for key in list(data)[:100])
    return is_misspelt or isinstance(data.get("questions"), dict) or data.keys() <= KBFile.model_fields.keys()
