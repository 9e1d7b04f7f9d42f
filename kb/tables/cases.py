"""A row per past case. Each column becomes a yes/no, choice or numeric question, and the engine learns the rest."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from kb import limits
from kb.language import _
from kb.problems import KBError, Problem, quote
from kb.questions import Question
from kb.tables import amounts, attributes, cells, doubts, grades, unaskable, words
from kb.tables.draft import Draft
from kb.tables.table import Column, Table
from kb.text import exact_number, to_number

FEW_CODES = 7  # so few small whole numbers, such as grades from 0 to 3, are choices
FEW_CLASSES = 10  # an outcome with so few numbers is a class


def fill(draft: Draft, table: Table, outcome: Column) -> None:
    if len(outcome.cells) > limits.CASES:
        message = _("The table is past the limit of {limit} cases.").format(limit=f"{limits.CASES:,}")
        raise KBError(Problem("", message))
    is_numeric = "estimate" in draft.top or "utilities" in draft.options
    if is_numeric or (not draft.hypotheses and is_measure(outcome)):
        outcomes, names = grades.fill(draft, outcome), [""] * len(outcome.cells)
    else:
        outcomes = names = draft.names(outcome, carry_down=False)
    if len(draft.hypotheses) < 2 and not draft.hypotheses.declared:
        message = _("Every case has the same outcome, {value} under {column}, so there is nothing to learn.")
        value = quote(next(iter(draft.hypotheses), "?"))
        raise KBError(Problem(outcome.place(), message.format(value=value, column=quote(outcome.title))))
    record(draft, questions(draft, table.named_only(outcome, outcomes), names), outcome, outcomes)


def is_measure(outcome: Column) -> bool:
    """Tell a quantity to estimate from classes or codes that happen to be numbers."""
    sample = [cell for cell in islice(outcome.counts, unaskable.SAMPLE) if not cells.is_blank(cell)]
    found = amounts.measures(sample, "", outcome.notation, "")[0]
    numbers = set(found.values())
    if len(numbers) < 3 or len(numbers) < 0.8 * len(sample):
        return False
    if all(number.is_integer() for number in numbers):
        is_named = outcome.role in ("fault", "cause", "hypothesis", "name") or words.plain(outcome.header) == "class"
        return not is_named and (len(numbers) > FEW_CLASSES or len(numbers) == sum(outcome.counts[c] for c in found))
    return len(numbers) > min(FEW_CLASSES / 2, len(outcome.cells) / 2)


def questions(draft: Draft, table: Table, names: Sequence[str]) -> dict[str, list[str]]:
    """Turn each usable column into a question, and return its answers by question id."""
    described = [
        column
        for column in table.having("advice", "picture")
        if draft.questions.find(column.header) is None and _follows(column, names)
    ]
    attributes.fill(draft, described, names)
    answers = {}
    for column in unaskable.sift(draft, table.besides(*described), is_key=False):
        known = draft.questions.find(column.header)
        declared = draft.questions[known] if known else {}
        fields: dict[str, object] = {}
        if draft.is_numeric(column):
            measured = replace(column, unit=declared.get("unit", ""))
            texts, fields = _numeric(draft, measured, measured.measures[0])
            texts |= {cell: cell for cell, text in texts.items() if to_number(cell) == float(text)}  # as written
        elif known in draft.yes_no or "choices" in declared:
            texts = _as_declared(column, declared)
        elif (value := cells.lone_value(column.counts)) and not cells.is_tick(value) and _blanks_tell(column, names):
            texts = cells.as_ticks(column.counts)
            fields |= draft.as_tick(column, value)
        else:
            texts, fields = _inferred(draft, column)
            if len(set(texts.values()) - {""}) < 2 and not known:
                draft.leave_out(column, _("always the same"))
                continue
        key = draft.question(column.header, column)
        draft.describe(key, **fields)
        draft.answer_columns[key] = column
        answers[key] = [texts.get(cell, "") for cell in column.cells]
    return answers


def record(draft: Draft, answers: Mapping[str, Sequence[str]], outcome: Column, outcomes: Sequence[str]) -> None:
    blank = [""] * len(outcomes)
    rows = zip(*(answers.get(key, blank) for key in draft.questions), outcomes, strict=True)
    draft.top["cases"] = cases = [row for row in rows if row[-1]]
    draft.case_rows = [row for row, text in enumerate(outcomes) if text]
    draft.answer_columns[""] = outcome
    if "estimate" not in draft.top:
        doubts.warn_of_outcomes(draft, outcome, outcomes)
    if (distinct := len(set(cases))) < 0.9 * len(cases):
        message = _("Only {distinct} of the {count} rows are distinct: the others repeat them.")
        draft.notes.append(message.format(distinct=f"{distinct:,}", count=f"{len(cases):,}"))


def _follows(column: Column, names: Sequence[str]) -> bool:
    """Tell whether a column describes the outcome, having about one text for each."""
    pairs = {(name, cell) for name, cell in zip(names, column.cells, strict=True) if name and cell}
    return bool(pairs) and len(pairs) == len({name for name, _cell in pairs})


def _blanks_tell(column: Column, names: Sequence[str]) -> bool:
    """Tell whether a column is filled more often for some outcomes than chance allows, by a chi-squared test."""
    said = {cell for cell in column.counts if not cells.is_blank(cell)}
    unknown = column.counts.keys() - said - cells.DASHES
    rows = [
        (name, cell in said) for name, cell in zip(names, column.cells, strict=True) if name and cell not in unknown
    ]
    sizes, filled = Counter(name for name, _is_said in rows), Counter(name for name, is_said in rows if is_said)
    if not 0 < filled.total() < len(rows):
        return False
    share, freedom = filled.total() / len(rows), len(sizes) - 1
    statistic = sum((filled[name] - share * size) ** 2 / (size * share * (1 - share)) for name, size in sizes.items())
    return freedom > 0 and statistic > freedom + 2 * math.sqrt(2 * freedom)


def _as_declared(column: Column, declared: Mapping[str, object]) -> dict[str, str]:
    """Pass cells on for the schema to judge, but for those that only a whole column can explain."""
    choices = declared.get("choices")
    texts = {cell: "" if cells.is_blank(cell) and cell != "?" else cell for cell in column.counts}
    if isinstance(choices, list):
        return texts | {cell: cell for cell in column.counts if cell in choices}
    if any(cell == "0" or cells.is_tick(cell) for cell in column.counts):
        return texts | (_yes_no(column) or {})
    return texts


def _yes_no(column: Column) -> dict[str, str] | None:
    if (truths := cells.truths(column.counts)) is not None:
        texts = {cell: "yes" if truth else "no" for cell, truth in truths.items()}
        return texts | ({"": "no"} if truths and all(map(cells.is_tick, truths)) else {})
    if len(column.counts) > 30:
        return None
    if all(cells.is_tick(cell) or cells.is_half_tick(cell) for cell in column.counts):
        return {"": "no"} | {cell: "yes" if cells.is_tick(cell) else "3" for cell in column.counts}
    try:  # graded answers, as an export of consultations holds them
        values = {cell: Question(text="?").read(cell) for cell in column.counts if not cells.is_blank(cell)}
    except ValueError:
        return None
    has_words = any(len(cell) > 1 and to_number(cell) is None for cell in values)
    is_graded = has_words and any(value not in (5, -5, None) for value in values.values())
    return {cell: cell for cell in values} if is_graded and "0" not in values else None


def _inferred(draft: Draft, column: Column) -> tuple[dict[str, str], dict[str, object]]:
    """Return the answer for each distinct cell, and the question's fields."""
    if (texts := _yes_no(column)) is not None:
        return texts, {}
    numbers = column.measures[0]
    strays = [cell for cell in column.counts if cell not in numbers and not cells.is_blank(cell)]
    distinct = set(numbers.values())
    count = sum(column.counts[cell] for cell in numbers)
    share = count / max(1, count + sum(column.counts[cell] for cell in strays))
    are_varied = len(distinct) > max(2, 0.75 * count) and share >= 0.5  # codes repeat, even in a tiny table
    are_whole = all(number.is_integer() for number in distinct)
    are_small = len(distinct) <= FEW_CODES and all(abs(number) <= 10 for number in distinct)
    are_codes = len(distinct) < 2 or (are_whole and (len(distinct) == 2 or are_small))
    if not are_varied and (are_codes or (share < 0.8 and len(distinct) <= unaskable.MANY) or share < 0.3):
        is_missing = cells.is_unknown if any(map(cells.pluses, column.counts)) else cells.is_blank  # - is a grade too
        spelt = cells.spellings(cell for cell in column.counts if not is_missing(cell))
        choices = cells.in_order(spelt.values())
        return spelt, {"choices": choices if len(choices) > 1 else [*choices, _("something else")]}
    return _numeric(draft, column, doubts.without_wild(draft, column))


def _numeric(draft: Draft, column: Column, numbers: dict[str, float]) -> tuple[dict[str, str], dict[str, object]]:
    doubts.warn_of_numbers(draft, column)
    texts = {cell: exact_number(number) for cell, number in numbers.items()}
    ends = [min(numbers.values(), default=0), max(numbers.values(), default=0)]
    return texts, {"values": ends, "unit": column.measures[1]}
