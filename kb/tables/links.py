"""Links, a row each, as textbooks and repair manuals print them.

hypothesis,prior,question,P(E|H),P(E|not H)        Fault,Symptom,Fix
Flu,0.01,High temperature?,0.9,0.05                Pump,Won't drain,Clean the filter
,,Cough?,0.9,0.1                                   ,Hums,

A column of answers makes a question one of choices, or of numbers if it holds ranges.
"""

from collections import defaultdict
from typing import Any, NamedTuple

from kb.language import _
from kb.problems import KBError, Problem, did_you_mean, quote
from kb.tables import attributes, cells, doubts, ranges, words
from kb.tables.draft import Draft
from kb.tables.table import Column, Table
from kb.text import fold, to_number

_FIGURES = ("present", "absent", "ls", "ln")


class _Link(NamedTuple):
    row: int
    name: str
    answer: str
    chance: Any  # in the native form, or None if the row gives no figure


def question_column(table: Table, outcome: Column) -> Column | None:
    """Find the questions: so headed, or the fault beside its cause, or the one column with no other meaning."""
    rest = Table(table.besides(outcome))
    unnamed = [column for column in rest.having("") if column.header and column.counts]
    found = rest.having("question") or (rest.having("fault") if outcome.role == "cause" else []) or unnamed
    return found[0] if found else None


def recognises(table: Table, outcome: Column) -> bool:
    asked = question_column(table, outcome)
    if asked is None or len(table.having("question")) > 1:
        return False
    others = [column for column in table.besides(outcome, asked) if column.counts and not column.role]
    is_broken_up = "" in outcome.cells
    # Past cases repeat themselves, and links have no reason to.
    repeats = not is_broken_up and len(set(zip(outcome.cells, asked.cells, strict=True))) < 0.9 * len(asked.cells)
    figures = table.having(*_FIGURES)
    if not asked.role:
        is_text = not any(map(cells.chance, asked.counts)) and not any(map(cells.span, asked.counts))
        is_led = is_broken_up or outcome.position < asked.position or any(map(_is_chances, figures))
        return is_text and is_led and not others and not repeats
    if figures or cells.truths(asked.counts) is not None:
        return bool(figures)
    if not others or is_broken_up or (len(others) == 1 and _is_chances(others[0])):
        return True
    return len(others) <= 3 and not repeats and len(outcome.counts) <= 0.75 * len(outcome.cells)


def _is_chances(column: Column) -> bool:
    values = cells.chances(column.header, column.counts)
    are_in_range = len(values) == len(column.counts) and all(0 <= value[0] <= 1 for value in values.values())
    return bool(values) and are_in_range


def fill(draft: Draft, table: Table, outcome: Column) -> None:
    asked = question_column(table, outcome)
    if asked is None:
        raise KBError(Problem("", _("A table of links needs a column headed “Symptom” or “Question”.")))
    rest = Table(table.besides(outcome, asked))
    figures = _figure_columns(rest)
    answers = next(iter(rest.having("answer")), None)
    described = rest.having(*attributes.ROLES)
    for column in rest.besides(answers, *figures.values(), *described):
        draft.leave_out(column, _("not part of a link"))
        if _is_chances(column):
            message = _("I left out the figures under {column}. If they are p⁺ or p⁻, head them P(E|H) or P(E|not H).")
            draft.warn(column.place(), message.format(column=quote(column.title)))

    names = draft.names(outcome, carry_down=True)
    attributes.fill(draft, described, names)
    chances = _chances(draft, figures)
    by_question: dict[str, list[_Link]] = defaultdict(list)
    numbered = list(draft.questions)
    text = ""
    for row, name in enumerate(names):
        answer = answers.cells[row] if answers else ""
        carries = answer or (asked.position < outcome.position and outcome.cells[row])
        text = asked.cells[row] or (text if carries else "")
        if name and text:
            key = _question(draft, text, numbered, asked, row)
            by_question[key].append(_Link(row, name, answer, chances.get(row)))
        elif name and row in chances:
            draft.refuse(asked.place(row), _("This row has a probability but no question."))
    for key, links in by_question.items():
        _attach(draft, key, links, figures.get("present", asked), answers or asked)
    doubts.warn_of_signs(draft)
    if not figures and not answers:
        draft.notes.append(_("There are no probabilities, so each link means “usually”."))
    if not figures:
        draft.allow_slips()


def _figure_columns(rest: Table) -> dict[str, Column]:
    figures = {column.role: column for column in reversed(rest.having(*_FIGURES))}
    spare = rest.having("present")[1:]  # the bar over the H of P(E|H̄) is easily lost
    if "absent" not in figures and spare and fold(spare[0].header).startswith(fold(figures["present"].header)):
        figures["absent"] = spare[0]
    unnamed = [column for column in rest.having("") if column.header and _is_chances(column)]
    return {"present": unnamed[0]} if not figures and len(unnamed) == 1 else figures


def _chances(draft: Draft, figures: dict[str, Column]) -> dict[int, Any]:
    """Read each row's figures into a link's native form."""
    rows: dict[int, dict[str, tuple[float, ...]]] = defaultdict(dict)
    for role, column in figures.items():
        values = cells.chances(column.header, column.counts)
        for cell in column.counts:
            if cell not in values and not cells.is_unknown(cell):
                draft.refuse_chance(column, cell)
            elif cell in values and not cells.figures(cell):
                draft.allow_slips()
        for row, cell in enumerate(column.cells):
            if cell in values:
                rows[row][role] = values[cell]
    chances: dict[int, Any] = {}
    for row, found in rows.items():
        if "present" in found:
            chances[row] = found["present"] + found.get("absent", ())
        elif "ls" in found and "ln" in found:
            chances[row] = {"ls": found["ls"][0], "ln": found["ln"][0]}
        elif not draft.problems:
            draft.refuse(figures[next(iter(found))].place(row), _("This figure needs the other one of its pair."))
    return chances


def _question(draft: Draft, text: str, numbered: list[str], asked: Column, row: int) -> str:
    """Find a link's question. One given by number takes its wording from the questions sheet."""
    if text.isascii() and text.isdigit() and len(text) < 9 and draft.questions.find(text) is None:
        if 0 < int(text) <= len(numbered) and not numbered[0].isdigit():
            return draft.question(numbered[int(text) - 1], asked, row)
        if numbered:
            draft.refuse(asked.place(row), _("There is no question {name}.").format(name=quote(text)))
        elif not draft.questions:
            draft.warn(asked.place(row), _("The questions are only numbers. Add a sheet “questions” to word them."))
        key = draft.question(text, asked, row)
        draft.describe(key, text=f"{words.readable(words.with_unit(asked.title)[0])} {text}?")
        return key
    return draft.question(text, asked, row)


def _attach(draft: Draft, key: str, links: list[_Link], figures: Column, answers: Column) -> None:
    """Give one question's links to their hypotheses, in the form that its kind calls for."""
    declared = draft.questions[key]
    texts = list(dict.fromkeys(link.answer for link in links if link.answer))
    if texts and "choices" not in declared and key not in draft.numeric:
        truths = cells.truths(texts)
        if truths is not None:
            return _yes_no(draft, key, [_affirmed(link, truths.get(link.answer, True)) for link in links], figures)
    ends, unit = ranges.spans(texts, key, answers.notation)
    has_ranges = len(ends) == len(texts) and any(to_number(text) is None for text in texts)
    if key in draft.numeric or ("choices" not in declared and has_ranges and not any(link.chance for link in links)):
        return _numbers(draft, key, links, ends, unit, answers)
    return _choices(draft, key, links, figures, answers) if texts else _yes_no(draft, key, links, figures)


def _affirmed(link: _Link, is_yes: bool) -> _Link:
    chance = link.chance if isinstance(link.chance, tuple) else (1.0,)
    return link._replace(chance=chance if is_yes else tuple(round(1 - number, 12) for number in chance))


def _yes_no(draft: Draft, key: str, links: list[_Link], figures: Column) -> None:
    for link in links:
        if link.chance is None and figures.role == "present":
            draft.warn(figures.place(link.row), _("This link has no probability, so I took it to mean “usually”."))
        draft.link(link.name, key, link.chance or (cells.USUALLY,), figures, link.row)


def _numbers(
    draft: Draft, key: str, links: list[_Link], ends: dict[str, ranges.Ends], unit: str, answers: Column
) -> None:
    for link in links:
        if link.answer in ends:
            draft.link(link.name, key, {"between": ends[link.answer]}, answers, link.row)
        else:
            draft.refuse_range(answers, link.row, unit)
    doubts.warn_of_marks(draft, answers, ends)
    if ends and "values" not in draft.questions[key]:
        ranges.describe(draft, key, list(ends.values()), unit)


def _choices(draft: Draft, key: str, links: list[_Link], figures: Column, answers: Column) -> None:
    declared = [str(choice) for choice in draft.questions[key].get("choices", ())]
    known = {fold(choice): choice for choice in declared}
    by_name: dict[str, dict[str, _Link]] = defaultdict(dict)
    for link in links:
        is_whole = link.chance or fold(link.answer) in known
        for state in [link.answer] if is_whole else cells.states(link.answer) or [""]:
            if not state or (declared and fold(state) not in known):
                message = _("{answer} is not one of the choices.").format(answer=quote(state))
                draft.refuse(answers.place(link.row), message + did_you_mean(state, known.values()))
            elif by_name[link.name].setdefault(known.setdefault(fold(state), state), link).chance != link.chance:
                draft.refuse_repeat(link.name, key, figures, link.row)
    for name, states in by_name.items():
        chances = {state: link.chance or (1 / len(states),) for state, link in states.items()}
        draft.link(name, key, chances, figures, min(link.row for link in states.values()))
        for state, link in states.items():
            draft.places["hypotheses", name, "evidence", key, state] = figures, link.row
    draft.describe(key, choices=[*known.values(), _("something else")][: max(2, len(known))])
