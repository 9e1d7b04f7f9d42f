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
from kb.problems import Location, Problem, did_you_mean, quote
from kb.schema import HypothesisEntry, KBFile, QuestionEntry
from kb.tables.building.facts import Caution, Fact, Found
from kb.tables.cells import marks, values, words
from kb.tables.files.grid import Grid
from kb.tables.shape import finding
from kb.tables.shape.table import Column, Table
from kb.text import exact_number

OPTIONS = ("sheet", "header", "layout", "outcome", "transpose", "utilities", "leave_out")  # how to read a table
SECTIONS = ("questions", "hypotheses", "rules", "tests", "cases")
_ALIASES = words.meanings(words.FIELDS)


def is_option(key: str) -> bool:
    return key in OPTIONS or key.startswith(("columns.", "marks."))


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
        return [part.strip() for part in parts if part.strip()] if len(parts) > 1 else values.items(cell)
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
    columns = finding.find(grid).columns if max(widths) == 2 else []
    return "questions" if [c.hint for c in columns] == ["id", "sign"] and not columns[0].is_codes else ""


def facts(grid: Grid) -> Iterator[Found]:
    match kind(grid):
        case "settings":
            yield from _settings(grid)
        case "questions":
            yield from _entries(
                "questions", finding.find(grid), fields(QuestionEntry) | {"kind": "text", "keep": "text"}
            )
        case "hypotheses":
            yield from _entries("hypotheses", finding.find(grid), fields(HypothesisEntry) | {"keep": "text"})
        case "tests":
            sheet = finding.find(grid)
            yield from _records(sheet.columns, {row: ("tests", row) for row in range(sheet.height)}, fields(Check))


def _field(header: str, known: Collection[str]) -> str | None:
    word = words.plain(header.replace(".", " "))
    own = {words.plain(name.replace(".", " ")): name for name in known}.get(word)
    hint = {"sign": "text", "present": "prior", "name": ""}.get(words.hint(header), words.hint(header))
    return next((name for name in (own, _ALIASES.get(word), hint) if name in known), None)


def _entries(section: str, sheet: Table, shapes: dict[str, str]) -> Iterator[Found]:
    """Read a row for each question or hypothesis. "Name" heads the keys only where no other column does."""
    headed = sheet.having("hypothesis", "fault", "cause") if section == "hypotheses" else sheet.having("id")
    keys = (headed or (section == "hypotheses" and sheet.having("name")) or sheet.columns)[0]
    firsts = {key: row for row, key in reversed(list(enumerate(keys.cells))) if key}
    for row, key in enumerate(keys.cells):
        if firsts.get(key) == row:
            yield Fact((section, key), {}, keys, row)
        else:
            message = _("{name} is listed twice. Keep one row.") if key else _("This row needs a name.")
            yield Problem(keys.place(row), message.format(name=quote(key)))
    yield from _records(sheet.besides(keys), {row: (section, key) for key, row in firsts.items()}, shapes)


def _records(columns: list[Column], rows: dict[int, Location], shapes: dict[str, str]) -> Iterator[Found]:
    seen = set()
    for column in columns:
        name = _field(column.header, shapes)
        if name and name not in seen:
            seen.add(name)
            yield from (_fact(at, name, shapes[name], column, row) for row, at in rows.items() if column.cells[row])
        elif "facts" in shapes and words.hint(column.header) in ("name", "notes"):
            cells = ((at, column.cells[row], row) for row, at in rows.items() if column.cells[row])
            yield from (Fact((*at, "facts", column.header), cell, column, row) for at, cell, row in cells)
        elif column.counts:
            message = _("I don't know the column {name}, and left it out.").format(name=quote(column.title))
            yield Caution(column.place(), message + ("" if name else did_you_mean(column.header, shapes)))


def _fact(at: Location, name: str, shape: str, column: Column, row: int) -> Found:
    cell = column.cells[row]
    if name in ("first", "keep") and (truth := marks.truth(cell)) is not None:
        cell = str(truth)
    if name == "red_flags" and not re.search("[:：={]", cell):  # a message alone is for a yes
        cell = "yes: " + " ".join(cell.split())
    try:
        return Fact((*at, *name.split(".")), parse(cell, shape), column, row)
    except ValueError as error:
        return Problem(column.place(row), str(error))


def _settings(grid: Grid) -> Iterator[Found]:
    """Read a setting and its value from each row. Further columns are the author's notes."""
    shapes = fields(KBFile) | dict.fromkeys(OPTIONS, "text")
    left = min(next(index for index, cell in enumerate(row) if cell) for row in grid.rows.values())
    keys, texts = (
        Column("", ["".join(row[at : at + 1]) for row in grid.rows.values()], grid.name, at, list(grid.rows))
        for at in (left, left + 1)
    )
    seen = set()
    for row, (key, value) in enumerate(zip(keys.cells, texts.cells, strict=True)):
        name = key if is_option(key) else _field(key, shapes)
        is_header = name is None and _ALIASES.get(words.plain(value)) == "value"
        if is_header or not value:
            continue
        if name is None:
            message = _("{key} is not a known setting.").format(key=quote(key)) + did_you_mean(key, shapes)
            yield Problem(keys.place(row), message)
        elif name in seen:
            yield Problem(keys.place(row), _("{name} is listed twice. Keep one row.").format(name=quote(key)))
        else:
            yield Fact(("options", name), value) if is_option(name) else _fact((), name, shapes[name], texts, row)
        seen.add(name)
