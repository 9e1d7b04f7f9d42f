"""A row per hypothesis and a column per question: probabilities, words, a tick chart or an identification key.

Fault,Leaks,Noisy          Species,Colour,Height (cm)
Split hose,x,              Violet,blue; white,5-15
Worn bearing,,usually      Foxglove,purple,50-150
"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from kb.language import _
from kb.problems import quote
from kb.tables import attributes, cells, doubts, marks, months, ranges, totals, unaskable, words
from kb.tables.draft import Draft
from kb.tables.table import Column, Table
from kb.text import to_number

Rows = dict[str, list[int]]  # each hypothesis's rows: one, unless its name is repeated
MOSTLY = 0.7  # when this share of the cells is of one kind, the others are taken for slips of the pen
FEW_NUMBERS = 8  # so few whole numbers, such as a count of legs, are choices


def has_key_marks(table: Table) -> bool:
    """Tell whether some column holds several states or ranges, in too many ways to be a set of bins."""
    for column in table.having("", "question"):
        top = [cell for cell in list(column.counts)[:200] if len(cell) < 60 and not cells.is_date(cell)]
        several = sum(len(cells.states(cell)) > 1 or bool((s := cells.span(cell)) and s[0] != s[1]) for cell in top)
        if several > min(8, len(column.cells) / 3):
            return True
    return False


def fill(draft: Draft, table: Table, outcome: Column) -> None:
    names = draft.names(outcome, carry_down=False)
    table = totals.settle(draft, table.named_only(outcome, names))
    described = [*table.having("advice", "picture"), *attributes.priors_of(table)]
    attributes.fill(draft, described, names)
    fill_columns(draft, table.besides(*described), rows_of(draft, names, outcome))
    _warn_of_doubts(draft, table, outcome)
    triples = (len(cells.figures(cell)) == 3 for column in table.columns for cell in column.cells[:1])
    has_priors = draft.counts or any("prior" in entry for entry in draft.hypotheses.values())
    if any(triples) and not has_priors and "model" not in draft.top:
        draft.top["model"] = "exclusive"  # PROSPECTOR's way to print a table; the other model lives on its priors
        draft.notes.append(_("There are no priors, so I take exactly one hypothesis to hold, and don't use p⁻."))


def _warn_of_doubts(draft: Draft, table: Table, outcome: Column) -> None:
    asked = [column for column in table.columns if draft.questions.find(column.header)]
    numbers = [to_number(cell) for column in asked for cell in column.counts]
    are_bare = all(words.with_unit(column.header)[1] in ("", "%") for column in asked)
    are_measures = any("values" in question for question in draft.questions.values())
    if are_bare and are_measures and all(number is not None and 0 <= number <= 100 for number in numbers):
        message = _(
            "I took these numbers for measurements. If they are probabilities, write 90 per cent as 90% or 0.9."
        )
        draft.warn(outcome.place(), message)


def rows_of(draft: Draft, names: Sequence[str], outcome: Column) -> Rows:
    rows: Rows = defaultdict(list)
    for row, name in enumerate(names):
        if name in rows:
            message = _("{name} has more than one row. I let it fit any of them.").format(name=quote(name))
            draft.warn(outcome.place(row), message)
        if name:
            rows[name].append(row)
    return rows


def fill_columns(draft: Draft, columns: list[Column], rows: Rows) -> None:
    columns = unaskable.sift(draft, columns, is_key=True)
    chances = marks.in_context(draft, {column: _chances(column) for column in columns})
    fitting = sum(column.counts[cell] for column in columns for cell, value in chances[column].items() if _fits(value))
    is_chart = fitting >= MOSTLY * sum(len(column.cells) - column.cells.count("") for column in columns)
    says_no = marks.says_no(draft, chances)
    for column in columns:
        known = [cell for cell in column.counts if not cells.is_blank(cell)]
        declared = draft.questions.get(draft.questions.find(column.header) or "", {})
        ends, unit = ranges.spans(known, column.header, column.notation)
        if draft.is_numeric(column):
            _numbers(draft, column, rows, ranges.widened(ends), unit)
        elif "choices" not in declared and _is_yes_no(column, chances[column], is_chart):
            _yes_no(draft, column, rows, chances[column], says_no)
        elif "choices" not in declared and _is_numeric(column, known, ends):
            _numbers(draft, column, rows, ranges.widened(ends), unit)
        else:
            _choices(draft, column, rows, [str(choice) for choice in declared.get("choices", ())])


def _chances(column: Column) -> dict[str, tuple[float, ...]]:
    if (truths := cells.truths(column.counts)) is not None:
        return {cell: (float(truth),) for cell, truth in truths.items()}
    found = cells.chances("", [cell for cell in column.counts if not cell.startswith("[") or "." in cell])
    unit = words.with_unit(column.header)[1]
    if unit and len(unit) < 5 and unit != "%":  # a weight of 0.2 kg is no probability
        found = {cell: value for cell, value in found.items() if to_number(cell) is None}
    for cell in column.counts.keys() - found.keys():
        if set((cells.truths(cells.states(cell)) or {}).values()) == {True, False} and not cell.startswith("["):
            found[cell] = (0.5,)  # "yes; no"
    return found


def _fits(chance: tuple[float, ...]) -> bool:
    return all(0 <= number <= 1 for number in chance)


def _is_yes_no(column: Column, chances: dict[str, tuple[float, ...]], is_chart: bool) -> bool:
    known = {cell: count for cell, count in column.counts.items() if cell in chances or not cells.is_blank(cell)}
    fitting = [cell for cell, value in chances.items() if _fits(value)]
    numbers = [number for cell in known if (number := to_number(cell)) is not None]
    is_code = any(len(c) == 1 and c.isalpha() and not cells.is_mark(c) for c in known) and cells.truths(known) is None
    if len(fitting) == len(known):
        is_measure = not is_chart and any(not number.is_integer() for number in numbers)
        return not is_measure and not (is_code and all(len(cell) == 1 for cell in known))
    # What is left is a column of chances with a mistake in it, or else a column of states or counts.
    graded = [cell for cell in fitting if chances[cell] not in ((0,), (1,)) or words.plain(cell) in cells.FREQUENCY]
    share = sum(known[cell] for cell in fitting) / sum(known.values())
    if graded:
        return share >= 0.5 and (is_chart or not numbers)
    return is_chart and share >= MOSTLY and not numbers and len(known) - len(fitting) == 1 and not is_code


def _is_numeric(column: Column, known: list[str], ends: dict[str, ranges.Ends]) -> bool:
    if not ends or sum(column.counts[cell] for cell in ends) < MOSTLY * sum(column.counts[cell] for cell in known):
        return False
    are_counts = all(low == high and low.is_integer() and 0 <= low <= 12 for low, high in ends.values())
    return len(set(ends.values())) > 1 and not (are_counts and len(ends) <= FEW_NUMBERS)


def _yes_no(
    draft: Draft, column: Column, rows: Rows, chances: dict[str, tuple[float, ...]], table_says_no: bool
) -> None:
    key = draft.question(column.header, column)
    for cell in column.counts:
        if cell not in chances and not cells.is_unknown(cell):
            draft.refuse_chance(column, cell)
    are_words = not any(cells.figures(cell) and value not in ((0,), (1,)) for cell, value in chances.items())
    are_ticks = marks.are_ticks(chances, table_says_no)
    if any(not cells.figures(cell) for cell in chances) or cells.truths(column.counts):
        draft.allow_slips()
    if are_ticks:
        draft.describe(key, background=0)
    elif are_words and table_says_no:  # where no is written out, a blank is unknown
        draft.describe(key, background=0.5)
    for name, own in rows.items():
        texts = [column.cells[row] for row in own]
        if any(texts):
            values = {chances.get(text, (0,) if are_ticks and not text else (0.5,)) for text in texts}
            if len(values) > 1 and not are_words:
                draft.refuse_repeat(name, key, column, own[-1])
            link = values.pop() if len(values) == 1 else (fmean(value[0] for value in values),)
            draft.link(name, key, link, column, own[0])


def _numbers(draft: Draft, column: Column, rows: Rows, ends: dict[str, ranges.Ends], unit: str) -> None:
    key = draft.question(column.header, column)
    for cell in column.counts:
        if cell not in ends and not cells.is_blank(cell):
            draft.refuse_range(column, column.cells.index(cell), unit)
    for name, own in rows.items():
        if numbers := [end for row in own for end in ends.get(column.cells[row], ())]:
            draft.link(name, key, {"between": (min(numbers), max(numbers))}, column, own[0])
    doubts.warn_of_marks(draft, column, ends)
    if ends:
        ranges.describe(draft, key, list(ends.values()), unit)
    draft.allow_slips()


def _choices(draft: Draft, column: Column, rows: Rows, declared: list[str]) -> None:
    known = [cell for cell in column.counts if cell in declared or not cells.is_blank(cell)]
    states = {cell: [cell] if cell in declared else cells.states(cell) for cell in known}
    states, year = (states, []) if declared else months.spelt_out(states)
    spelt = cells.spellings([*declared, *year, *(state for several in states.values() for state in several)])
    choices = declared or cells.in_order(spelt.values())
    if len(choices) < 2:
        _lone_state(draft, column, rows, choices)
        return
    key = draft.question(column.header, column)
    draft.describe(key, choices=choices)
    for name, own in rows.items():
        if fitting := dict.fromkeys(spelt[state] for row in own for state in states.get(column.cells[row], ())):
            draft.link(name, key, dict.fromkeys(fitting, (1 / len(fitting),)), column, own[0])
    draft.allow_slips()


def _lone_state(draft: Draft, column: Column, rows: Rows, states: list[str]) -> None:
    """Read a column's only state, such as “flashing”, as a tick, if some hypothesis lacks it."""
    texts = {name: column.cells[own[0]] for name, own in rows.items()}
    is_set = any(text.startswith("[") for text in texts.values())  # programs write these, and leave only unknowns empty
    if not states or is_set or not any(text == "" or text in cells.DASHES for text in texts.values()):
        draft.leave_out(column, _("always the same"))
        return
    key = draft.question(column.header, column)
    draft.describe(key, background=0, **draft.as_tick(column, states[0]))
    for name, own in rows.items():
        if said := [column.cells[row] for row in own if column.cells[row] not in ("", *cells.DASHES)]:
            is_sure = len(said) == len(own) and not any(map(cells.is_unknown, said))
            draft.link(name, key, (1.0 if is_sure else 0.5,), column, own[0])
    draft.allow_slips()
