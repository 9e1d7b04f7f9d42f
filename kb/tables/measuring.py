"""A table of cases for a KB that already exists, to measure that KB on. Its plan comes from the KB's questions.

A learnt KB knows only what its own cases held, and its table is read as tolerantly as they were: a cell that is new to
it is unknown, and the columns and rows that learning left out are left out again. An outcome that any KB lacks stays.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kb.building import OF_CASES, Overrides
from kb.consistency import no_hypothesis, no_question
from kb.language import _
from kb.problems import Alternative, KBError, Problem, quote
from kb.schema import KBFile
from kb.tables import book, extracting, reading
from kb.tables.building import grades, records, signs
from kb.tables.building.facts import Answers, Found, Gathered, gather, keys_of
from kb.tables.cells import marks, showing, values, words
from kb.tables.files import grid, workbooks
from kb.tables.layouts import lists
from kb.tables.plan import YES_NO, Entry, Plan
from kb.tables.planning import asking, clues, kinds, offering, wishes
from kb.tables.planning.rows import qualified
from kb.tables.shape.table import Column, Table
from kb.text import check_size, decode, exact_number

USER = "anonymous user"  # the header of a column that tells which cases one user confirmed


class KnownCases(NamedTuple):
    rows: list[tuple[str, ...]]  # in the form of `KBFile.cases`
    complaints: list[str]  # what each row's user types first, or nothing
    users: list[str]  # who confirmed each row, or nothing


def cases_for(kb: KBFile, data: bytes, name: str, settings: Overrides | None = None) -> KnownCases:
    """Read a column per question id, one of true outcomes, and perhaps one of complaints and one of users.

    Of the `settings` that the KB's own table was read with, those for its outcome, columns and marks apply here too.
    """
    given = (settings or {}).items()
    shared = {key: value for key, value in given if key == "outcome" or key.startswith(("columns.", "marks."))}
    own = {key.removeprefix(OF_CASES): value for key, value in given if key.startswith(OF_CASES)}
    options = {key: value for key, value in (shared | own).items() if value}
    try:
        declared = Gathered({"questions": {key: {} for key in kb.questions}, "options": options})
        return _known(kb, _table(data, name, declared), options)
    except KBError as error:
        error.alternatives = tuple(
            Alternative(way.label, {OF_CASES + k: v for k, v in way.settings.items() if shared.get(k) != v})
            for way in error.alternatives
        )
        raise


def _known(kb: KBFile, table: Table, options: Overrides) -> KnownCases:
    ids = {words.plain(text): key for key, question in kb.questions.items() for text in (question.text, key)}
    keys = {c: c.header if c.header in kb.questions else ids.get(c.word, "") for c in table.columns}
    unasked = {column.word: column for column in reversed(table.columns) if not keys[column]}
    said, user = unasked.get("complaint"), unasked.get(USER)
    spare = [column for column in table.besides(said, user) if not (keys[column] or column.names_sheets)]
    outcome = max(spare or table.columns[-1:], key=lambda column: _merit(kb, column, options))
    asked = {column: keys[column] for column in table.besides(outcome) if keys[column]}
    found = gather(_facts(kb, asked, [c for c in spare if c is not outcome], outcome, options)).answers
    if len(found) == 1 and not said:
        raise KBError(Problem(table.columns[0].place(), no_question(kb, table.columns[0].title)))
    blank = [""] * table.height
    rows = list(zip(*(found[key].texts if key in found else blank for key in (*kb.questions, "")), strict=True))
    kept = [place for place, row in enumerate(rows) if row[-1]]
    complaints, users = ([column.cells[place] if column else "" for place in kept] for column in (said, user))
    return KnownCases([rows[place] for place in kept], complaints, users)


def _table(data: bytes, name: str, declared: Gathered) -> Table:
    check_size(len(data))
    grids = workbooks.read(data)[1] if workbooks.recognises(data) else [grid.delimited(decode(data))]
    main, lookups, unused = book.main_sheet(book.parted(grids)[1], declared.options.get("sheet", ""))
    if not book.has_columns(main):
        message = _("{file} needs a column for each question, one for the true outcome, and a row for each case.")
        raise KBError(Problem("", message.format(file=quote(name))))
    table = extracting.table(extracting.together(main, unused, grids, declared.options), declared)
    for extra in (column for column in table.columns if column.is_overflow):
        raise offering.of_overflow(extra, table, declared.options)
    return reading.prepared(table, lookups, declared)


def _merit(kb: KBFile, column: Column, options: Overrides) -> tuple[int, ...]:
    """Rank a column that is no question by how much it looks like the outcome."""
    is_named = kb.estimate is not None and words.plain(kb.estimate.name) == words.plain(grades.estimated(column))
    is_fitting = 2 * sum(column.counts[cell] for cell in _known_outcomes(kb, column)) > column.counts.total()
    return column.header == options.get("outcome"), is_named, is_fitting, column.hint in clues.FINDINGS, column.position


def _facts(
    kb: KBFile, asked: dict[Column, str], spare: list[Column], outcome: Column, options: Overrides
) -> Iterator[Found]:
    listed = list(_signs(kb, Table([*spare, outcome]), outcome)) if set(kb.questions) - set(asked.values()) else []
    is_whole = bool(kb.cases) and len({*asked.values(), *(answers.key for answers in listed)}) == len(kb.questions)
    for column in spare:  # tell a column that was never a question from one whose header is misspelt
        is_unaskable = clues.unaskable(column, is_log=True) and (kb.cases or column.hint)
        if not (is_whole or is_unaskable or listed or column.hint in ("ignore", "notes", "question")):
            yield Problem(column.place(), no_question(kb, column.title))
    yield from listed
    ticked = [column for column, key in asked.items() if kb.questions[key].kind == "yes_no"]
    for question in asking.of_rings(ticked, options):
        raise question
    cells = {cell for column in ticked for cell in column.counts}
    legend, seen = marks.legend(cells, has_blanks=True) | dict(wishes.legend(options)), set()
    for column, key in asked.items():
        if key in seen:
            yield Problem(column.place(), _("The header {name} is repeated.").format(name=quote(key)))
        seen.add(key)
        yield from _answers(kb, key, column, legend)
    known = set(map(words.plain, kb.hypotheses))
    for column in (column for column, key in asked.items() if kb.questions[key].rules_out):
        pairs = zip(outcome.cells, map(qualified, outcome.cells, column.cells), strict=True)
        outcome = replace(outcome, cells=[full if words.plain(full) in known else name for name, full in pairs])
    yield from _outcomes(kb, outcome)


def _signs(kb: KBFile, spare: Table, outcome: Column) -> Iterator[Answers]:
    """Answer the yes/no questions from lists of signs, if the table has such lists and they name some of them."""
    declared = Gathered({"questions": {key: {} for key, q in kb.questions.items() if q.kind == "yes_no"}})
    for proposal in lists.propose(spare):
        listed = signs.listed(Plan("lists", tuple(proposal.entries), {}, is_log=True), declared)
        if proposal.outcome is outcome and 2 * sum(sign.key in declared.questions for sign in listed) > len(listed):
            pairs = {(sign.key, sign.row) for sign in listed}
            for key in declared.questions:
                yield Answers(key, outcome, ["yes" if (key, row) in pairs else "no" for row in range(spare.height)])
            return


def _answers(kb: KBFile, key: str, column: Column, legend: marks.Legend) -> Iterator[Found]:
    question, position = kb.questions[key], list(kb.questions).index(key)
    if question.kind == "yes_no":
        state = kinds.lone_state(column)
        state = state if words.plain(question.name).endswith(f": {words.plain(state)}") else ""
        is_ticked = all(marks.is_symbol(cell) and marks.chance(cell, legend) != (0,) for cell in column.sample)
        are_yeses = all(map(marks.truth, column.sample))
        is_ticked = is_ticked or (are_yeses and bool(kb.cases) and all(case[position] for case in kb.cases))
        blank = column.wish.get("blank") or ("no" if state or (is_ticked and column.sample) else "auto")
        texts = records.yes_or_no(Entry(column, "question", YES_NO, blank=blank, state=state), legend)
    elif question.kind == "number":
        measured = {cell: text for cell, text in _numbers(column, question.unit).items() if not cell.endswith("%")}
        texts = {c: c for c in column.counts if not values.is_blank(c)} | measured  # only the question knows what % is
    else:
        spelt = values.spellings([*question.choices, *column.counts])
        choices = {spelt[choice]: choice for choice in question.choices}
        texts = {c: choices.get(spelt[c], "" if values.is_blank(c) else c) for c in column.counts}
    faults = {}
    for cell, text in texts.items():
        try:
            question.read(text)
        except ValueError as error:
            faults[cell] = str(error)
    if not kb.cases or (not question.choices and faults.keys() == column.counts.keys()):
        yield from (column.problem(cell, message) for cell, message in faults.items())
    yield Answers.of(key, column, texts | dict.fromkeys(faults, ""))


def _numbers(column: Column, unit: str) -> dict[str, str]:
    measured = replace(column, wish={"unit": unit}) if unit else column
    return {cell: exact_number(number) for cell, number in measured.measures[0].items()}


def _known_outcomes(kb: KBFile, column: Column) -> dict[str, str]:
    if kb.estimate:
        return _numbers(column, kb.estimate.unit)
    names = keys_of(map(showing.without_codes, column.counts), kb.hypotheses, lambda _text: "")
    known = {cell: cell if cell in kb.hypotheses else names[showing.without_codes(cell)] for cell in column.counts}
    return {cell: name for cell, name in known.items() if name}


def _outcomes(kb: KBFile, column: Column) -> Iterator[Found]:
    """Read each row's outcome. A row with none is skipped, but a column with none that the KB knows is a mistake."""
    texts = _known_outcomes(kb, column)
    strange = [cell for cell in column.counts if cell not in texts and not values.is_blank(cell)]
    if kb.estimate and not (kb.cases and texts):
        yield from (column.problem(c, _("{value} is not a number.").format(value=quote(c))) for c in strange)
    if not texts and not strange:
        yield Problem(column.place(), no_hypothesis(kb, ""))
    yield Answers.of("", column, texts if kb.estimate else texts | {cell: cell for cell in strange})
