"""The one place where a question's column is typed: its kind, its unit and the meaning of its blanks.

`is_log` is true for past cases, where a cell records one answer. In an expert's table it says what is to be expected.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from kb.questions import Question
from kb.tables.cells import amounts, headings, marks, ranges, values, words
from kb.tables.plan import CERTAINTY, YES_NO, Entry, options_of
from kb.tables.planning.clues import MANY
from kb.tables.shape.table import Column
from kb.text import to_number

FEW_CODES = 7  # in cases, so few small whole numbers, such as grades from 0 to 3, are choices
FEW_COUNTS = 8  # and so are as few in a key, such as counts of legs
_SYMBOL = re.compile(
    r"(?!.*[aeiouy])[!-~µμ°Ω²³]{1,4}"
)  # 0.2 under “Nitrite (ppm)” is no chance, but under “Rash (face)” is


def typed(columns: Sequence[Column], is_log: bool, wished: marks.Legend) -> tuple[list[Entry], marks.Legend]:
    """Type a table's questions together, since what a fraction, a mark or a blank means depends on its company."""
    are_chances = not is_log and _are_fractions_chances(columns)
    kinds = {c: c.wish.get("kind") or (_of_log(c) if is_log else _of_key(c, are_chances)) for c in columns}
    explained = [c for c in columns if "kind" not in c.wish and _is_explained(c, wished)]
    kinds |= dict.fromkeys(explained, YES_NO)
    states = {c: "" if c in explained else lone_state(c) for c in columns if kinds[c] == YES_NO}
    chart = [column for column, state in states.items() if not state]
    cells = {cell for column in chart for cell in column.counts}
    legend = marks.legend(cells, has_blanks=any("" in column.cells for column in chart)) | dict(wished)
    says_no = any(marks.chance(cell, legend) == (0,) and (is_log or not values.figures(cell)) for cell in cells)
    entries = []
    for column, kind in kinds.items():
        blank = "unknown" if kind != YES_NO else "no" if states[column] else _blank(column, legend, says_no, is_log)
        blank = column.wish["blank"] if column.wish.get("blank") in options_of("question", kind)["blank"] else blank
        unit = scale(column) if kind == YES_NO else column.unit if kind == "number" else ""
        entries.append(Entry(column, "question", kind, unit, blank, states.get(column, "")))
    return entries, legend


def _is_explained(column: Column, wished: marks.Legend) -> bool:
    """Tell whether a column holds only marks, once the operator has said what their own marks mean."""
    others = [cell for cell in column.sample if marks.spelt(cell) not in wished]
    return len(others) < len(column.sample) and all(map(marks.is_chance, others))


def scale(column: Column) -> str:
    """Give what a column's chances are out of: "%", such as "/5", and so on. A workbook may hold 90% as 0.9."""
    if column.unit == CERTAINTY:
        return CERTAINTY
    is_scaled = column.notation.has_percents and all(map(marks.is_chance, column.sample)) and "unit" not in column.wish
    return column.unit if re.fullmatch(r"%|/[1-9]\d{0,8}", column.unit) and not is_scaled else ""


def lone_state(column: Column) -> str:
    """Find the only thing that a column says, such as "flashing", if it is no mark."""
    is_lone = column.is_text and len(set(map(words.plain, column.sample))) == 1
    return column.sample[0] if is_lone and not is_graded(column) else ""


def is_idle(column: Column) -> bool:
    """Tell whether a column says the same wherever it says anything, and is no column of ticks."""
    return bool(lone_state(column)) and not _is_tick(column) and len(values.states(column.sample[0])) == 1


def _blank(column: Column, legend: marks.Legend, says_no: bool, is_log: bool) -> str:
    said = [cell for cell in column.counts if not values.is_unknown(cell)]
    are_yeses = all(marks.chance(cell, legend) not in ((), (0,)) for cell in said)
    is_dashed = says_no and any(cell.startswith("+") for cell in column.sample)  # beside a plus, the dash is the no
    if column.sample and are_yeses and all(map(marks.is_symbol, column.sample)) and not is_dashed:
        return "no"
    if is_log:
        return "no" if are_yeses and not says_no and column.holds == "marks" and not column.wish else "auto"
    return "unknown" if says_no and not column.has_figures else "auto"


def _is_fractions(column: Column) -> bool:
    are_bare = (to_number(cell) is not None and "%" not in cell for cell in column.sample)
    return column.holds in ("marks", "chances") and all(are_bare)


def _are_fractions_chances(columns: Sequence[Column]) -> bool:
    """Tell probabilities from small measures: one column of fractions among other sorts is a measure."""
    graded = [c for c in columns if c.holds == "chances" or _is_fractions(c)]
    return len(graded) == len(columns) or len(graded) > max(1, sum(column.holds == "numbers" for column in columns))


def _of_key(column: Column, are_chances: bool) -> str:
    has_unit = column.unit != "%" and (amounts.is_unit(column.unit) or bool(_SYMBOL.fullmatch(column.unit)))
    is_measure = _is_fractions(column) and len(column.sample) > 1 and (has_unit or not are_chances)
    fractions = sum("." in cell and marks.is_chance(cell) for cell in column.sample)
    has_slip = are_chances and not column.unit and 2 * fractions >= len(column.sample) > 0
    if column.holds == "marks" or _is_tick(column) or (not is_measure if column.holds == "chances" else has_slip):
        return YES_NO
    ends = set(ranges.spans(column.sample, column.unit, column.notation)[0].values())
    are_counts = len(ends) <= FEW_COUNTS and all(low == high and low in range(-12, 13) for low, high in ends)
    return "number" if column.holds in ("numbers", "chances") and len(ends) > 1 and not are_counts else "choice"


def _is_tick(column: Column) -> bool:
    """Recognise one word that stands for a tick. Programs write `[w]`, and leave only what is unknown empty."""
    has_gaps = "" in column.cells or not values.DASHES.isdisjoint(column.counts)
    return has_gaps and (state := lone_state(column)) != "" and len(values.states(state)) == 1 and state[0] != "["


def _of_log(column: Column) -> str:
    is_graded_by_pluses = any(marks.spelt(cell) in marks.PLUSES for cell in column.sample)
    if (column.holds == "marks" and not is_graded_by_pluses) or is_graded(column) or _is_tick(column):
        return YES_NO
    numbers = column.measures[0]
    distinct, count = set(numbers.values()), sum(column.counts[cell] for cell in numbers)
    strays = sum(n for cell, n in column.counts.items() if cell not in numbers and not values.is_blank(cell))
    share = count / max(1, count + strays)
    if len(distinct) > max(2, 0.75 * count) and share >= 0.5:  # codes repeat, even in a tiny table
        return "number"
    are_small = len(distinct) <= FEW_CODES and all(abs(number) <= 10 for number in distinct)
    are_codes = len(distinct) < 2 or ((len(distinct) == 2 or are_small) and all(n.is_integer() for n in distinct))
    return "choice" if are_codes or share < (0.8 if len(distinct) <= MANY else 0.3) else "number"


def is_graded(column: Column) -> bool:
    """Recognise answers such as "probably", as an export of consultations holds them."""
    with suppress(ValueError):
        answers = {cell: Question(text="?").read(cell) for cell in column.sample}
        has_words = any(len(cell) > 1 and to_number(cell) is None for cell in answers)
        return has_words and "0" not in answers and not set(answers.values()) <= {5, -5, None}
    return False


def is_measure(outcome: Column) -> bool:
    """Tell a quantity to estimate from classes or codes that happen to be numbers."""
    found = amounts.measures(outcome.sample, "", outcome.notation, "")[0]
    numbers = set(found.values())
    if len(numbers) < 3 or len(numbers) < 0.8 * len(outcome.sample):
        return False
    if all(number.is_integer() for number in numbers):
        hint = headings.hint(outcome.header)
        is_named = hint in ("fault", "cause", "hypothesis", "name") or outcome.word == "class"
        return not is_named and (len(numbers) > 10 or len(numbers) == sum(outcome.counts[cell] for cell in found))
    return len(numbers) > min(5, len(outcome.cells) / 2)
