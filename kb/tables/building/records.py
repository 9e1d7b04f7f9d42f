"""Past cases: a cell records one answer. The engine learns the rest."""

from collections.abc import Iterator, Sequence

from kb import limits
from kb.language import _
from kb.problems import KBError, Problem, quote
from kb.tables.building import attributes, chart, grades, signs, slips
from kb.tables.building.facts import Answers, Fact, Found, Gathered, described, names_of, question_keys
from kb.tables.cells import amounts, marks, values
from kb.tables.files.grid import check_answers
from kb.tables.plan import YES_NO, Entry, Plan
from kb.text import exact_number

_WORDS: dict[marks.Chance, str] = {(1,): "yes", (0,): "no", (0.5,): "3"}
_BLANKS = {"no": "no", "unknown": "?"}  # otherwise it stays empty, and the setting `blanks` decides


def facts(plan: Plan, declared: Gathered) -> Iterator[Found]:
    outcome = plan.outcome.column
    if len(outcome.cells) > limits.CASES:
        message = _("The table is past the limit of {limit} cases.").format(limit=f"{limits.CASES:,}")
        raise KBError(Problem("", message))
    if plan.outcome.kind == "number":
        yield from grades.facts(outcome, declared)
    else:
        names = names_of(outcome, declared)
        if len(set(names)) < 2 and not declared.hypotheses:
            message = _("Every case has the same outcome, {value} under {column}, so there is nothing to learn.")
            raise KBError(Problem(outcome.place(), message.format(value=quote(names[0]), column=quote(outcome.title))))
        yield from attributes.facts(plan, names)
        yield from slips.of_outcomes(outcome, names)
        yield Answers("", outcome, names)
    yield from _listed(plan, declared)
    keys = question_keys((entry.column.title for entry in plan.having("question")), declared)
    for entry in plan.having("question"):
        key = keys[entry.column.title]
        yield Fact(("questions", key), {}, entry.column)
        yield from _question(key, entry, plan.legend, declared.questions.get(key, {}).get("choices", ()))


def _listed(plan: Plan, declared: Gathered) -> Iterator[Found]:
    listed, height = signs.listed(plan, declared), len(plan.outcome.column.cells)
    yield from signs.introduced(listed, declared)
    firsts = {sign.key: sign for sign in reversed(listed)}
    check_answers(height, len(firsts))
    unlisted = "?" if any(entry.blank == "unknown" for entry in plan.having("sign")) else "no"
    answers = {key: [unlisted] * height for key in firsts}
    for sign in listed:
        answers[sign.key][sign.row] = "yes"
    yield from (Answers(key, firsts[key].column, texts) for key, texts in answers.items())


def _question(key: str, entry: Entry, legend: marks.Legend, declared: Sequence[str]) -> Iterator[Found]:
    column = entry.column
    if entry.kind == YES_NO:
        yield from chart.as_tick(key, entry) if entry.state else ()
        yield Answers.of(key, column, yes_or_no(entry, legend))
    elif entry.kind == "number":
        numbers, unit = column.measures
        wild = {} if "kind" in column.wish else slips.wild_numbers(column)
        numbers = {cell: number for cell, number in numbers.items() if cell not in wild} if wild else numbers
        are_plain = amounts.are_simple(numbers, column.notation) and "kind" in column.wish  # as in a download
        texts = {cell: cell if are_plain else exact_number(number) for cell, number in numbers.items()}
        yield from (*slips.of_numbers(column), *wild.values())
        ends = [min(numbers.values(), default=0), max(numbers.values(), default=0)]
        yield from described(key, values=ends, unit=unit)
        yield Answers.of(key, column, texts)
    elif declared:  # the schema judges the cells
        kept = (cell for cell in column.counts if cell in (*declared, "?") or not values.is_blank(cell))
        yield Answers.of(key, column, {cell: cell for cell in kept})
    else:
        has_pluses = any(marks.spelt(cell) in marks.PLUSES for cell in column.sample)  # then a dash is a grade too
        is_missing = values.is_unknown if has_pluses else values.is_blank
        spelt = values.spellings(
            cell for cell in column.by_usage if not is_missing(cell) and not values.is_wildcard(cell)
        )
        choices = values.in_order(spelt[cell] for cell in column.counts if cell in spelt)
        yield from described(key, choices=chart.at_least_two(choices))
        yield Answers.of(key, column, spelt)


def yes_or_no(entry: Entry, legend: marks.Legend) -> dict[str, str]:
    """Word each cell's answer. What is no mark, such as "probably" or 3, is passed on for the schema to judge."""
    column = entry.column
    is_binary = "0" in column.counts or column.holds == "marks"  # otherwise 1 is a slight certainty
    texts = {"": _BLANKS.get(entry.blank, "")}
    for cell in column.counts:
        chance, is_mark = marks.chance(cell, legend), marks.is_symbol(cell) or marks.spelt(cell) in legend
        if (values.is_blank(cell) or values.is_wildcard(cell)) and not chance:
            texts[cell] = "?"
        elif entry.state and cell in column.sample:
            texts[cell] = "yes"
        elif is_mark or (marks.truth(cell) is not None and (is_binary or not values.figures(cell))):
            texts[cell] = _WORDS.get(chance, "?")
        else:
            texts[cell] = cell
    return texts
