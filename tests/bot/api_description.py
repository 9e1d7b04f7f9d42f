"""Check requests against the Bot API's own description of its methods and types."""

_PRIMITIVES = {"Integer": int, "String": str, "Boolean": bool, "Float": float, "InputFile": tuple}


def faults(description, fields, request, where):
    known = {field["name"]: field for field in fields}
    yield from (f"{where}: {name} is missing" for name, f in known.items() if f["required"] and name not in request)
    for name, value in request.items():
        if name not in known:
            yield f"{where}: {name} is unknown"
        elif not any(_fits(description, kind, value) for kind in known[name]["types"]):
            yield f"{where}: {name} is not {known[name]['types']}"


def _fits(description, kind, value):
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(_fits(description, kind[9:], item) for item in value)
    if kind in _PRIMITIVES:
        return isinstance(value, _PRIMITIVES[kind])
    described = description["types"][kind]
    if "subtypes" in described:
        return any(_fits(description, subtype, value) for subtype in described["subtypes"])
    return isinstance(value, dict) and not any(faults(description, described.get("fields", ()), value, kind))
