"""The JSON Schema of the native format: the model's own, widened to the short forms that authors may write."""

from typing import Any

from kb.fields import LANGUAGE
from kb.schema import KBFile


def json_schema() -> dict[str, Any]:
    schema = KBFile.model_json_schema()
    parts = schema["$defs"]
    parts["QuestionWording"]["properties"]["choices"] = parts["QuestionEntry"]["properties"]["choices"]
    for part in (schema, *list(parts.values())):
        if translations := part.get("properties", {}).pop("translations", None):
            wording = parts.pop(translations["additionalProperties"]["$ref"].rpartition("/")[2])["properties"]
            part["patternProperties"] = {rf"^{name} \({LANGUAGE}\)$": field for name, field in wording.items()}
    parts["QuestionEntry"] = {"anyOf": [{"type": "string"}, parts["QuestionEntry"]]}
    parts["Picture"] = {"anyOf": [{"type": "string"}, parts["Picture"]]}
    number = {"type": ["number", "string"]}  # 0.9 or 90%
    chance = {"anyOf": [number, {"type": "array", "items": number, "minItems": 1, "maxItems": 2}]}
    link = {"anyOf": [chance, {"type": "object", "additionalProperties": chance}]}
    parts["HypothesisEntry"]["properties"]["evidence"]["additionalProperties"] = link
    answer = {"type": ["string", "number", "boolean", "array"]}
    parts["QuestionEntry"]["anyOf"][1]["properties"]["ask_if"]["additionalProperties"] = answer
    parts["Check"]["properties"]["answers"]["additionalProperties"] = answer
    for field in schema["properties"].values():
        if "anyOf" in field and "$ref" not in field["anyOf"][0]:
            field["anyOf"].append({"const": "auto"})
    schema["properties"]["$schema"] = {"type": "string"}
    schema["required"].remove("title")
    return schema
