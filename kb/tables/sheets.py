"""The sheets beside the main table: questions, hypotheses, settings and tests.

Their columns are the schema's fields, so a new field needs no change here. A nested field is `contact.phone`.
A list is `a; b; c`, a mapping is a `key: value` on each line, and either may be written as JSON instead.
"""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import BaseModel

from kb.knowledge import Check
from kb.language import _
from kb.problems import Location, did_you_mean, quote
from kb.schema import HypothesisEntry, KBFile, QuestionEntry
from kb.tables import cells, table, words
from kb.tables.draft import Draft, Entries
from kb.tables.grid import Grid
from kb.tables.table import Column, Table
from kb.text import exact_number

OPTIONS = ("sheet", "layout", "outcome", "transpose", "utilities", "leave_out")  # how to read a table
SECTIONS = ("questions", "hypotheses", "rules", "tests", "cases")
YES_NO = "yes/no"
_ALIASES = words.meanings(words.FIELDS)


@cache
def fields(model: type[BaseModel]) -> dict[str, str]:
    """Map a model's fields, nested ones by dotted name, to their shapes: text, list, mapping or mapping of lists."""
    schema = model.model_json_schema()

    def walk(part: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
        for name, about in part["properties"].items():
            about = about.get("anyOf", [about])[0]
            about = schema["$defs"][about["$ref"].rpartition("/")[2]] if "$ref" in about else about
            if "properties" in about:
                yield from walk(about, f"{prefix}{name}.")
            elif about.get("type") == "object":
                holds_lists = about.get("additionalProperties", {}).get("type") == "array"
                yield prefix + name, "lists" if holds_lists else "mapping"
            else:
                yield prefix + name, "list" if about.get("type") == "array" else "text"

    return {name: shape for name, shape in walk(schema, "") if name not in (*SECTIONS, "evidence")}


def parse(cell: str, shape: str) -> Any:
    """Read a cell in one of the shapes of `fields`, or raise a ValueError."""
    if shape == "text":
        return cell
    if cell.startswith(("[", "{")):
        try:
            return json.loads(cell, parse_int=str, parse_float=str)
        except (ValueError, RecursionError):
            cell = cell.strip("[]{}")
    if shape == "list":
        parts = re.split(r"[;；\n]", cell)
        return [part.strip() for part in parts if part.strip()] if len(parts) > 1 else cells.items(cell)
    pairs = [re.split(r"\s*[:：=]\s*", line.strip(), maxsplit=1) for line in cell.split("\n") if line.strip()]
    if any(len(pair) < 2 for pair in pairs) or len({pair[0] for pair in pairs}) < len(pairs):
        raise ValueError(_("Write a name, a colon and its value, such as “Cough: yes”, with each name on a new line."))
    return {key: [part.strip() for part in value.split(";")] if shape == "lists" else value for key, value in pairs}


def spell(value: Any, shape: str) -> str:
    """Write a list or a mapping in the plain form if that reads back the same, and otherwise as JSON."""
    if isinstance(value, list):
        value = [item if isinstance(item, str) else exact_number(item) for item in value]
        text = "; ".join(value)
    else:
        text = "\n".join(f"{key}: {'; '.join(item) if shape == 'lists' else item}" for key, item in value.items())
    with suppress(ValueError):
        if text and parse(text.strip(), shape) == value:
            return text
    return json.dumps(value, ensure_ascii=False)


def kind(grid: Grid) -> str:
    """Say which of `words.SHEETS` a grid is: by its name, or by being a numbered list of questions."""
    if named := words.meanings(words.SHEETS).get(words.plain(grid.name)):
        return named
    widths = {len(row) - row.count("") for row in grid.rows.values()}
    is_list = max(widths) == 2 and [column.role for column in table.find(grid).columns] == ["id", "question"]
    return "questions" if is_list else ""


def fill(draft: Draft, grid: Grid) -> None:
    match kind(grid):
        case "settings":
            _settings(draft, grid)
        case "questions":
            _entries(draft, draft.questions, table.find(grid), fields(QuestionEntry) | {"kind": "text", "keep": "text"})
        case "hypotheses":
            _entries(draft, draft.hypotheses, table.find(grid), fields(HypothesisEntry) | {"keep": "text"})
        case "tests":
            sheet = table.find(grid)
            named = _named(draft, sheet.columns, fields(Check))
            rows = range(len(sheet.columns[0].cells))
            draft.top["tests"] = [_record(draft, named, row, fields(Check), ("tests", row)) for row in rows]


def _field(header: str, known: Collection[str]) -> str | None:
    word = words.plain(header.replace(".", " "))
    own = {words.plain(name.replace(".", " ")): name for name in known}.get(word)
    role = {"question": "text", "present": "prior"}.get(words.role(header), words.role(header))
    return next((name for name in (own, _ALIASES.get(word), role) if name in known), None)


def _named(draft: Draft, columns: list[Column], known: Collection[str]) -> dict[str, Column]:
    named: dict[str, Column] = {}
    for column in columns:
        name = _field(column.header, known)
        if name and name not in named:
            named[name] = column
        elif column.counts:
            message = _("I don't know the column {name}, and left it out.").format(name=quote(column.title))
            draft.warn(column.place(), message + ("" if name else did_you_mean(column.header, known)))
    return named


def _entries(draft: Draft, entries: Entries, sheet: Table, shapes: dict[str, str]) -> None:
    names = sheet.having("hypothesis", "fault", "cause", "name") if entries is draft.hypotheses else sheet.having("id")
    keys = (names or sheet.columns)[0]
    named = _named(draft, sheet.besides(keys), shapes)
    for row, key in enumerate(keys.cells):
        if not key or key in entries:
            message = _("{name} is listed twice. Keep one row.") if key else _("This row needs a name.")
            draft.refuse(keys.place(row), message.format(name=quote(key)))
            continue
        entries.add(key, key)
        entries.declared.add(key)
        draft.places[entries.section, key] = keys, row
        entries[key] = _record(draft, named, row, shapes, (entries.section, key))
        if words.plain(entries[key].pop("kind", "")) == YES_NO:
            draft.yes_no.add(key)
        if any((cells.truths([entries[key].pop("keep", "")]) or {}).values()):
            entries.kept.add(key)


def _record(draft: Draft, named: dict[str, Column], row: int, shapes: dict[str, str], at: Location) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for name, column in named.items():
        if column.cells[row]:
            draft.places.setdefault(at, (column, row))
            _set(draft, record, name, shapes[name], (column, row), at)
    return record


def _set(draft: Draft, record: dict[str, Any], name: str, shape: str, spot: tuple[Column, int], at: Location) -> None:
    column, row = spot
    *parents, last = name.split(".")
    draft.places[(*at, *parents, last)] = spot
    for parent in parents:
        record = record.setdefault(parent, {})
        draft.places.setdefault((*at, parent), spot)
    cell = column.cells[row]
    if last == "first" and (truth := cells.truths([cell])):
        cell = str(truth[cell])
    if last == "red_flags" and not re.search("[:：={]", cell):  # a message alone is for a yes
        cell = "yes: " + " ".join(cell.split())
    try:
        record[last] = parse(cell, shape)
    except ValueError as error:
        draft.refuse(column.place(row), str(error))


def _settings(draft: Draft, grid: Grid) -> None:
    """Read a setting and its value from each row. Further columns are the author's notes."""
    shapes = fields(KBFile) | dict.fromkeys(OPTIONS, "text")
    left = min(next(index for index, cell in enumerate(row) if cell) for row in grid.rows.values())
    keys, values = (
        Column("", ["".join(row[at : at + 1]) for row in grid.rows.values()], grid.name, at, list(grid.rows))
        for at in (left, left + 1)
    )
    seen = set()
    for row, (key, value) in enumerate(zip(keys.cells, values.cells, strict=True)):
        name = _field(key, shapes)
        is_header = name is None and _ALIASES.get(words.plain(value)) == "value"
        if is_header or not value:
            continue
        if name is None:
            message = _("{key} is not a known setting.").format(key=quote(key)) + did_you_mean(key, shapes)
            draft.refuse(keys.place(row), message)
        elif name in seen:
            draft.refuse(keys.place(row), _("{name} is listed twice. Keep one row.").format(name=quote(key)))
        elif name in OPTIONS:
            draft.options[name] = value
        else:
            _set(draft, draft.top, name, shapes[name], (values, row), ())
        seen.add(name)
