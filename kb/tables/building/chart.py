"""An expert's columns of questions: a cell says what is to be expected of its row's hypothesis."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from kb.language import _
from kb.problems import quote
from kb.tables.building import attributes, slips
from kb.tables.building.facts import SLIPS, Fact, Found, Gathered, described, question_keys
from kb.tables.cells import months, ranges, values, words
from kb.tables.plan import YES_NO, Entry, Plan
from kb.tables.shape.table import Column

Rows = dict[str, list[int]]  # each hypothesis's rows: one, unless its name is repeated
_BACKGROUNDS = {"no": 0, "unknown": 0.5}  # P(yes) for the hypotheses whose cell is empty


def facts(plan: Plan, names: Sequence[str], declared: Gathered) -> Iterator[Found]:
    rows: Rows = defaultdict(list)
    for row, name in enumerate(names):
        rows[name].append(row)
    keys = question_keys((entry.column.title for entry in plan.having("question")), declared)
    for entry in plan.having("question"):
        column, key = entry.column, keys[entry.column.title]
        yield Fact(("questions", key), {}, column)
        if entry.kind == YES_NO:
            yield from _yes_no(key, entry, rows, plan)
        elif entry.kind == "number":
            yield from _numbers(key, column, rows)
        else:
            yield from _choices(key, column, rows, list(map(str, declared.questions.get(key, {}).get("choices", ()))))


def as_tick(key: str, entry: Entry) -> Iterator[Found]:
    """Word the yes/no question of a column that holds one word or nothing, and say how its blanks were read."""
    name = words.readable(entry.column.title).rstrip("?？:") + f": {entry.state}"
    yield from described(key, text=words.as_question(name), name=name)
    if "" in entry.column.cells and "blank" not in entry.column.wish:
        message = _("{column} holds only {value}, so I took its empty cells to mean “not so”. Write ? where unknown.")
        yield slips.caution(entry.column, message, value=quote(entry.state))


def _yes_no(key: str, entry: Entry, rows: Rows, plan: Plan) -> Iterator[Found]:
    column, chances = entry.column, attributes.figures(entry, plan.legend)
    if entry.state:
        chances |= dict.fromkeys(column.sample, (1.0,))
        yield from as_tick(key, entry)
    yield from (slips.no_chance(column, c) for c in column.counts if c not in chances and not values.is_blank(c))
    if column.holds == "marks" or not all(map(values.figures, chances)):
        yield SLIPS
    if entry.blank in _BACKGROUNDS:
        yield from described(key, background=_BACKGROUNDS[entry.blank])
    chances[""] = (0,) if entry.blank == "no" else (0.5,)
    for name, own in rows.items():
        if filled := [row for row in own if column.cells[row]]:
            said = {chances.get(column.cells[r], (0.5,)): r for r in (filled if plan.outcome.blank == "above" else own)}
            links = said if column.has_figures or len(said) == 1 else {(fmean(chance[0] for chance in said),): own[0]}
            yield from (Fact(("hypotheses", name, "evidence", key), link, column, row) for link, row in links.items())


def _numbers(key: str, column: Column, rows: Rows) -> Iterator[Found]:
    known = [cell for cell in column.counts if not values.is_blank(cell)]
    ends, unit = ranges.spans(known, column.unit, column.notation)
    ends = ranges.widened(ends)
    yield from (slips.no_range(column, column.cells.index(cell), unit) for cell in known if cell not in ends)
    for name, own in rows.items():
        if numbers := [end for row in own for end in ends.get(column.cells[row], ())]:
            yield Fact(("hypotheses", name, "evidence", key), {"between": (min(numbers), max(numbers))}, column, own[0])
    yield from slips.of_thousands(column, ends)
    yield from described(key, values=ranges.buttons(list(ends.values())), unit=column.unit or unit)
    yield SLIPS


def _choices(key: str, column: Column, rows: Rows, declared: list[str]) -> Iterator[Found]:
    known = [cell for cell in column.counts if cell in declared or not values.is_blank(cell)]
    states = {cell: [cell] if cell in declared else values.states(cell) for cell in known}
    states, year = (states, []) if declared else months.spelt_out(states)
    spelt = values.spellings([*declared, *year, *(state for several in states.values() for state in several)])
    yield from described(key, choices=at_least_two(values.in_order(spelt.values())))
    for name, own in rows.items():
        if fitting := dict.fromkeys(spelt[state] for row in own for state in states.get(column.cells[row], ())):
            link = dict.fromkeys(fitting, (1 / len(fitting),))
            yield Fact(("hypotheses", name, "evidence", key), link, column, own[0])
    yield SLIPS


def at_least_two(choices: list[str]) -> list[str]:
    return choices if len(choices) > 1 else [*choices, _("something else")]
