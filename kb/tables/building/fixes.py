"""What to do about a result: advice to read, or a fix to try, with its effort."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kb import limits
from kb.language import _
from kb.problems import listed, quote
from kb.tables.building.facts import Caution, Fact, Found
from kb.tables.cells import values, words
from kb.tables.plan import ROLES, Entry, Plan
from kb.tables.shape.table import Column
from kb.text import fold, one_line
from kb.translations import tagged

_PROFESSIONAL = re.compile(
    r"\b(book|arrange|request|schedule|send|take|return)\b.*\b(repair|service|garage|dealer|workshop)"
    r"|\b(call|contact|consult|see|ask|hire|(?<!recommended )(?<!specified )by)\b"
    r".*\b(technician|engineer|mechanic|plumber|electrician|professional|"
    r"service|support|dealer|manufacturer|installer|specialist|doctor|vet)"
    r"|\b(вызов|вызв|обрати|сда)\w*.*(мастер|сервис|специалист|врач|ремонт)|(联系|送|找).*(维修|售后|客服|专业)"
    r"|\b(llam|contact|cham|hubungi|panggil)\w*.*(t[eé]cnic|servicio|assist[eê]ncia|teknisi|servis)"
)
_FIRST_STEP = re.compile(r"[;；。\n]|(?<!\d)\.\s|\b(if|если|si|se|jika)\b|如果")


def facts(plan: Plan, names: Sequence[str]) -> Iterator[Found]:
    """`names` holds each row's hypothesis."""
    advice, fixes = plan.having("advice"), plan.having("fix")
    own = _("{column} is advice, shown with the result.")
    translated = _("{column} is advice, shown only to users of that language.")
    for entry in advice:
        yield (translated if entry.language else own).format(column=quote(entry.column.title))
    for entry in fixes:
        yield _("{column} is a fix, which users are asked to try.").format(column=quote(entry.column.title))
    for code in dict.fromkeys(entry.language for entry in advice):
        field = tagged("advice", code) if code else "advice"
        yield from _by_problem([entry for entry in advice if entry.language == code], plan, names, field)
    yield from _by_problem(fixes, plan, names, "fix")
    told = texts(fixes, names, "fix")
    professional = [
        name for name, fact in told.items() if _PROFESSIONAL.search(fold(_FIRST_STEP.split(fact.value.lower())[0]))
    ]
    yield from (Fact(("hypotheses", name, "professional"), True) for name in professional)
    if professional:
        message = _("Fixes such as {fix} need a professional, so they come last. I found {count}.")
        yield message.format(fix=quote(told[professional[0]].value), count=len(professional))
    for number, entry in enumerate(plan.having("effort")):
        if fixes and number == 0:
            yield from _efforts(entry, names)
        else:
            yield _("Columns left out: {columns}.").format(columns=f"{entry.column.title} ({_(ROLES['effort'])})")


def _by_problem(entries: list[Entry], plan: Plan, names: Sequence[str], field: str) -> list[Fact]:
    """In a manual, a cause may have another fix under each of its problems. Each then says which it is for."""
    problems = [entry.column for entry in plan.having("sign") if entry.column.position < plan.outcome.column.position]
    told = texts(entries, names, field)
    if plan.layout == "links" and problems:
        own = texts([replace(e, column=_labelled(e.column, problems[0].cells, names)) for e in entries], names, field)
        told |= {name: fact for name, fact in own.items() if len(fact.value) <= limits.TEXT_LENGTH}
    return list(told.values())


def _labelled(column: Column, problems: Sequence[str], names: Sequence[str]) -> Column:
    found: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))  # by cause and fix
    for row, cell in column.filled():
        found[names[row]][words.plain(cell)][one_line(problems[row]).rstrip(".:?")[:100]] = None
    varying = {name for name, own in found.items() if len(set(map(frozenset, own.values()))) > 1}
    cells = list(column.cells)
    for row, cell in (pair for pair in column.filled() if names[pair[0]] in varying and problems[pair[0]]):
        cells[row] = f"{listed(list(found[names[row]][words.plain(cell)]), 3, width=60)}: {cell}"
    return replace(column, cells=cells)


def texts(entries: list[Entry], names: Sequence[str], *field: str) -> dict[str, Fact]:
    """Gather each hypothesis's different texts, a line each."""
    found: dict[str, dict[str, Fact]] = {}
    for entry in entries:
        for row, cell in entry.column.filled():
            fact = Fact(("hypotheses", names[row], *field), "", entry.column, row)
            found.setdefault(names[row], {}).setdefault(cell.replace(values.WORD_BULLET, "•"), fact)
    return {name: next(iter(own.values()))._replace(value="\n".join(own)) for name, own in found.items()}


def _efforts(entry: Entry, names: Sequence[str]) -> Iterator[Found]:
    column = entry.column
    numbers, unit = column.measures
    yield _("{column} is the effort of each fix. Quick and likely ones come first.").format(column=quote(column.title))
    if not re.search("min|мин|分", fold(f"{unit} {column.header}")):
        yield Fact(("effort_unit",), unit or "none")
    least = min((number for number in numbers.values() if number > 0), default=1) / 10  # even a free fix takes a moment
    for row, cell in column.filled():
        effort = numbers.get(cell, float(words.MINUTES.get(words.plain(cell), "nan")))
        if effort >= 0:
            yield Fact(("hypotheses", names[row], "effort"), max(effort, least), column, row)
        else:
            message = _("{value} is not a number, nor easy, medium or hard, so I took it for a usual effort.")
            yield Caution(column.place(row), message.format(value=quote(cell)))
