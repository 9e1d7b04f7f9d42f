"""An expert's columns of questions: a cell says what is to be expected of its row's hypothesis."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from kb.evidence import shared
from kb.language import _
from kb.problems import quote
from kb.tables.building import attributes, slips
from kb.tables.building.facts import SLIPS, Fact, Found, Gathered, Links, described, question_keys, second_figure
from kb.tables.cells import marks, months, ranges, showing, values, words
from kb.tables.plan import YES_NO, Entry, Plan
from kb.tables.shape.table import Column

_BACKGROUNDS = {"no": 0, "unknown": 0.5}  # P(yes) for the hypotheses whose cell is empty


class _Rows(NamedTuple):
    names: Sequence[str]  # each row's hypothesis
    repeated: dict[str, list[int]]  # the rows of those that have several

    def links(self, key: str, column: Column, link: Callable[[Sequence[str]], object]) -> Links:
        """Give each hypothesis the link that its cells make, if they make one."""
        alone = {cell: shared(link([cell])) for cell in column.counts}
        together = {name: shared(link([column.cells[row] for row in own])) for name, own in self.repeated.items()}
        return Links(key, column, self.names, map(together.get, self.names, map(alone.get, column.cells)))


def facts(plan: Plan, names: Sequence[str], declared: Gathered) -> Iterator[Found]:
    own = defaultdict(list)
    for row, name in enumerate(names):
        own[name].append(row)
    rows = _Rows(names, {name: some for name, some in own.items() if some[1:]})
    keys = question_keys((entry.column.title for entry in plan.having("question")), declared)
    for entry in plan.having("question"):
        column, key = entry.column, keys[entry.column.title]
        yield Fact(("questions", key), {}, column)
        if entry.kind == YES_NO:
            yield from _yes_no(key, entry, rows, plan)
        elif entry.kind == "number":
            yield from _numbers(key, column, rows)
        else:
            choices = list(map(str, declared.questions.get(key, {}).get("choices", ())))
            is_scope = column.names_sheets or (column.is_context and bool(plan.having("sign")))
            yield from _choices(key, column, rows, choices, is_scope)


def as_tick(key: str, entry: Entry) -> Iterator[Found]:
    """Word the yes/no question of a column that holds one word or nothing, and say how its blanks were read."""
    name = showing.readable(entry.column.title).rstrip("?？:") + f": {entry.state}"
    yield from described(key, text=showing.as_question(name), name=name)
    if "" in entry.column.cells and entry.blank == "no" and "blank" not in entry.column.wish:
        message = _("{column} holds only {value}, so I took its empty cells to mean “not so”. Write ? where unknown.")
        yield slips.caution(entry.column, message, value=quote(entry.state))


def _yes_no(key: str, entry: Entry, rows: _Rows, plan: Plan) -> Iterator[Found]:
    column, chances = entry.column, attributes.figures(entry, plan.legend)
    chances = dict.fromkeys(filter(values.is_wildcard, column.counts), (0.5,)) | chances
    if entry.state:
        chances |= dict.fromkeys(column.sample, (1.0,))
        yield from as_tick(key, entry)
    yield from (slips.no_chance(column, c) for c in column.counts if c not in chances and not values.is_blank(c))
    if column.holds == "marks" or not all(map(values.figures, chances)):
        yield SLIPS
    if entry.blank in _BACKGROUNDS:
        yield from described(key, background=_BACKGROUNDS[entry.blank])
    chances[""] = (0,) if entry.blank == "no" else (0.5,)

    def said(cells: Sequence[str]) -> list[marks.Chance]:
        counted = filter(None, cells) if plan.outcome.blank == "above" or not any(cells) else cells
        return list(dict.fromkeys(chances.get(cell, (0.5,)) for cell in counted))

    def link(cells: Sequence[str]) -> marks.Chance:
        first, *others = said(cells) or [()]
        return (fmean(chance[0] for chance in (first, *others)),) if others else first

    for name, own in rows.repeated.items() if column.has_figures else ():
        if said([column.cells[row] for row in own])[1:]:
            yield second_figure(column.place(own[-1]), name, key)
    yield rows.links(key, column, link)


def _numbers(key: str, column: Column, rows: _Rows) -> Iterator[Found]:
    known = [cell for cell in column.counts if not _fits_any(cell, column)]
    ends, unit = ranges.spans(known, column.unit, column.notation)
    ends = ranges.widened(ends)
    yield from (slips.no_range(column, column.cells.index(cell), unit) for cell in known if cell not in ends)

    def link(cells: Sequence[str]) -> object:
        numbers = [end for cell in cells for end in ends.get(cell, ())]
        return numbers and {"between": (min(numbers), max(numbers))}

    yield rows.links(key, column, link)
    yield from (*slips.of_thousands(column, ends), *slips.of_dates(column, ends))
    yield from described(key, values=ranges.buttons(list(ends.values())), unit=column.unit or unit)
    yield SLIPS


def _choices(key: str, column: Column, rows: _Rows, declared: list[str], is_scope: bool) -> Iterator[Found]:
    """A scope, such as the crop, rules out the results that are listed only under others."""
    known = [cell for cell in column.counts if cell in declared or not _fits_any(cell, column)]
    states = {cell: [cell] if cell in declared else values.states(cell) for cell in known}
    states, year = (states, []) if declared else months.spelt_out(states)
    named = [*declared, *year, *(state for several in states.values() for state in several)]
    spelt = values.spellings([*declared, *year, *(state for cell in column.by_usage for state in states.get(cell, ()))])
    yield from described(key, choices=at_least_two(values.in_order(spelt[state] for state in named)))

    def link(cells: Sequence[str]) -> object:
        fitting = dict.fromkeys(spelt[state] for cell in cells for state in states.get(cell, ()))
        fits_any = is_scope and not all(cell in states for cell in cells)
        return {} if fits_any else {choice: (1 / len(fitting),) for choice in fitting}

    yield from described(key, rules_out=True) if is_scope else ()
    yield rows.links(key, column, link)
    yield SLIPS


def _fits_any(cell: str, column: Column) -> bool:
    return values.is_blank(cell) or values.is_wildcard(cell) or (column.is_context and words.means_any(cell))


def at_least_two(choices: list[str]) -> list[str]:
    return choices if len(choices) > 1 else [*choices, _("something else")]
