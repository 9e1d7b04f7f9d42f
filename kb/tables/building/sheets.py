"""The sheets beside the main table: questions, hypotheses, settings and tests.

Their columns are the schema's fields, so a new field needs no change here. A nested field is `contact.phone`.
A list is `a; b; c`, a mapping is a `key: value` on each line, and either may be written as JSON instead.
A language after a field's name, as in `text (es)`, makes it a translation.
"""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import BaseModel

from kb.knowledge import Check
from kb.language import _
from kb.problems import Location, Problem, did_you_mean, quote
from kb.schema import HypothesisEntry, KBFile, QuestionEntry
from kb.tables.building.facts import Caution, Fact, Found
from kb.tables.cells import headings, marks, values, words
from kb.tables.files.grid import Grid
from kb.tables.shape import finding
from kb.tables.shape.table import Column, Table
from kb.text import exact_number, one_line
from kb.translations import tagged, untagged

OPTIONS: tuple[str, ...] = ("sheet", "sheets", "tables", "hidden", "header", "rest", "commas")  # which find the table
OPTIONS += ("short", "models", "case", "rules_in")  # which change its rows
OPTIONS += ("transpose", "layout", "outcome", "utilities", "leave_out", "strays", "overlaps")
SECTIONS = ("questions", "hypotheses", "rules", "tests", "cases")
_HYPOTHESIS = ("hypothesis", "fault", "cause")
_TRANSLATED = " (*)"
_ALIASES = words.meanings(words.FIELDS)


def is_option(key: str) -> bool:
    return key in OPTIONS or key.startswith(("columns.", "marks."))


@cache
def fields(model: type[BaseModel]) -> dict[str, str]:
    """Map a model's fields, nested ones by dotted name, to their shapes: text, list, mapping or mapping of lists."""
    return {name: shape for name, shape in _walked(model).items() if not name.endswith(_TRANSLATED)}


@cache
def worded_fields(model: type[BaseModel]) -> frozenset[str]:
    """Name those of a model's fields that can be translated."""
    return frozenset(name.removesuffix(_TRANSLATED) for name in _walked(model) if name.endswith(_TRANSLATED))


@cache
def _walked(model: type[BaseModel]) -> dict[str, str]:
    schema = model.model_json_schema()

    def walk(part: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
        for name, about in part["properties"].items():
            about = about.get("anyOf", [about])[0]
            about = schema["$defs"][about["$ref"].rpartition("/")[2]] if "$ref" in about else about
            if name == "translations":
                wording = schema["$defs"][about["additionalProperties"]["$ref"].rpartition("/")[2]]
                yield from ((field + _TRANSLATED, shape) for field, shape in walk(wording, prefix))
            elif "properties" in about:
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
            yield from _entries("questions", finding.find(grid), QuestionEntry, "kind", "keep")
        case "hypotheses":
            yield from _entries("hypotheses", finding.find(grid), HypothesisEntry, "keep")
        case "tests":
            sheet = finding.find(grid)
            yield from _records(sheet.columns, {row: ("tests", row) for row in range(sheet.height)}, fields(Check), {})


def decided(grid: Grid) -> set[str]:
    """Name the fields that a sheet decides for the whole KB: its settings, the texts, and any with an empty column.

    A filled column needs no mention, and decides nothing if its rows are left out.
    """
    names: list[str | None] = []
    if (section := kind(grid)) == "settings":
        names = [_field(next(filter(None, row)), fields(KBFile)) for row in grid.rows.values()]
    elif section in ("questions", "hypotheses"):
        known = fields(QuestionEntry if section == "questions" else HypothesisEntry)
        named = ((_field(column.header, known), column.counts) for column in finding.find(grid).columns[1:])
        names = [name for name, is_filled in named if name == "text" or not is_filled]
    return {name.partition(".")[0] for name in names if name}


def _field(header: str, known: Collection[str]) -> str | None:
    word = words.plain(header.replace(".", " "))
    own = {words.plain(name.replace(".", " ")): name for name in known}.get(word)
    hint = {"sign": "text", "present": "prior", "name": ""}.get(headings.hint(header), headings.hint(header))
    return next((name for name in (own, _ALIASES.get(word), hint) if name in known), None)


def _translation(header: str, model: type[BaseModel]) -> str | None:
    """Spell a header that names a field in another language as the native format does."""
    base, language = untagged(header)
    if not language:
        return None
    field = "name" if model is HypothesisEntry and headings.hint(base) in _HYPOTHESIS else _field(base, fields(model))
    return tagged(field, language) if field and (field in worded_fields(model) or field == "choices") else None


def _entries(section: str, whole: Table, model: type[BaseModel], *extras: str) -> Iterator[Found]:
    """Read a row for each question or hypothesis. "Name" heads the keys only where no other column does."""
    translated = {column: name for column in whole.columns[1:] if (name := _translation(column.header, model))}
    sheet, shapes = replace(whole, columns=whole.besides(*translated)), fields(model) | dict.fromkeys(extras, "text")
    headed = sheet.having(*_HYPOTHESIS) if section == "hypotheses" else sheet.having("id")
    headed = headed or [column for column in sheet.columns[:1] if column.hint == "class"]
    keys = (headed or (section == "hypotheses" and sheet.having("name")) or sheet.columns)[0]
    firsts = {key: row for row, key in reversed(list(enumerate(keys.cells))) if key}
    for row, key in enumerate(keys.cells):
        if firsts.get(key) == row:
            yield Fact((section, key), {}, keys, row)
        else:
            message = _("{name} is listed twice. Keep one row.") if key else _("This row needs a name.")
            yield Problem(keys.place(row), message.format(name=quote(key)))
    yield from _unpaired_choices(sheet, translated)
    yield from _records(whole.besides(keys), {row: (section, key) for key, row in firsts.items()}, shapes, translated)


def _unpaired_choices(sheet: Table, translated: dict[Column, str]) -> Iterator[Problem]:
    """Choices are translated in order, and the order in which the main table happens to name them is no guide."""
    own = [column for column in sheet.columns if _field(column.header, ["choices"])]
    for column in (column for column, name in translated.items() if untagged(name)[0] == "choices"):
        for row, cell in enumerate(column.cells):
            if cell and not (own and own[0].cells[row]):
                yield Problem(column.place(row), _("List the choices too, in the same order, in a column “choices”."))


def _records(
    columns: list[Column], rows: dict[int, Location], shapes: dict[str, str], translated: dict[Column, str]
) -> Iterator[Found]:
    seen, headers = set(), {column.header for column in columns}
    for column in columns:
        name = translated.get(column) or _field(column.header, shapes)
        if name and name not in seen:
            seen.add(name)
            shape = shapes[untagged(name)[0]]
            yield from (_fact(at, name, shape, column, row) for row, at in rows.items() if column.cells[row])
        elif "facts" in shapes and headings.hint(column.header) in ("name", "notes"):
            base, language = untagged(column.header)
            fact = (tagged("facts", language), base) if language and base in headers else ("facts", column.header)
            cells = ((at, column.cells[row], row) for row, at in rows.items() if column.cells[row])
            yield from (Fact((*at, *fact), cell, column, row) for at, cell, row in cells)
        elif column.counts:
            message = _("I don't know the column {name}, and left it out.").format(name=quote(column.title))
            yield Caution(column.place(), message + ("" if name else did_you_mean(column.header, shapes)))


def _fact(at: Location, name: str, shape: str, column: Column, row: int) -> Found:
    cell = column.cells[row]
    if name in ("first", "rules_out", "keep") and (truth := marks.truth(cell)) is not None:
        cell = str(truth)
    if untagged(name)[0] == "red_flags" and not re.search("[:：={]", cell):  # a message alone is for a yes
        cell = "yes: " + one_line(cell)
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
        name = key if is_option(key) else _translation(key, KBFile) or _field(key, shapes)
        is_header = name is None and _ALIASES.get(words.plain(value)) == "value"
        if is_header or not value:
            continue
        if name is None:
            message = _("{key} is not a known setting.").format(key=quote(key)) + did_you_mean(key, shapes)
            yield Problem(keys.place(row), message)
        elif name in seen:
            yield Problem(keys.place(row), _("{name} is listed twice. Keep one row.").format(name=quote(key)))
        elif is_option(name):
            yield Fact(("options", name), value)
        else:
            yield _fact((), name, shapes[untagged(name)[0]], texts, row)
        seen.add(name)
