"""The JSON Schema of the native format: the model's own, widened to the short forms that authors may write."""

from typing import Any

from kb.schema import KBFile


def json_schema() -> dict[str, Any]:
    schema = KBFile.model_json_schema()
    parts = schema["$defs"]
    parts["Question"] = {"anyOf": [{"type": "string"}, parts["Question"]]}
    number = {"type": ["number", "string"]}  # 0.9 or 90%
    chance = {"anyOf": [number, {"type": "array", "items": number, "minItems": 1, "maxItems": 2}]}
    link = {"anyOf": [chance, {"type": "object", "additionalProperties": chance}]}
    parts["Hypothesis"]["properties"]["evidence"]["additionalProperties"] = link
    answer = {"type": ["string", "number", "boolean", "array"]}
    parts["Question"]["anyOf"][1]["properties"]["ask_if"]["additionalProperties"] = answer
    parts["Check"]["properties"]["answers"]["additionalProperties"] = answer
    schema["properties"]["$schema"] = {"type": "string"}
    schema["required"].remove("title")
    return schema
