"""Links, a row each, as textbooks and repair manuals print them.

hypothesis,prior,question,P(E|H),P(E|not H)        Fault,Symptom,Fix
Flu,0.01,High temperature?,0.9,0.05                Pump,Won't drain,Clean the filter
,,Cough?,0.9,0.1                                   ,Hums,

A column of answers makes a question one of choices, or of numbers if it holds ranges.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from kb.language import N_, _
from kb.problems import KBError, Problem, did_you_mean, quote
from kb.tables.building import attributes, chart, slips
from kb.tables.building.facts import (
    SLIPS,
    Caution,
    Fact,
    Found,
    Gathered,
    Record,
    described,
    introduced,
    names_of,
    question_keys,
)
from kb.tables.cells import headings, marks, ranges, showing, values, words
from kb.tables.plan import Entry, Fit, Plan, Proposal
from kb.tables.planning import clues
from kb.tables.shape.table import Column, Table
from kb.text import fold, to_number

LABEL = N_("Each row links one sign")
SENTENCE = N_("Each row links one result to one question.")
FIGURES = ("present", "absent", "specificity", "ls", "ln")
ROLES: tuple[str, ...] = ("sign", "answer", *FIGURES, *clues.ATTRIBUTES, "question")


def propose(table: Table) -> Iterator[Proposal]:
    for outcome in clues.namers(table):
        for sign in clues.signs(table, outcome):
            entries = [*_keys(table, outcome, sign), *_details(table, outcome, sign)]
            entries = [*clues.contexts(table, *(entry.column for entry in entries)), *entries]
            yield Proposal("links", table, entries, _fit(table, outcome, sign, entries))


def _keys(table: Table, outcome: Column, sign: Column) -> list[Entry]:
    """A manual writes a problem once, above its causes. A textbook does so with a hypothesis."""
    found = Entry(outcome, "outcome", "list" if _are_lists(table, outcome, sign) else "", blank="above")
    is_gappier, is_left = sign.is_gappy and not outcome.is_gappy, sign.position < outcome.position
    leads = sign.hint in ("fault", "error") or is_left or is_gappier
    is_manual = (headings.hint(sign.header), headings.hint(outcome.header)) == ("fault", "cause") and is_left
    if leads and sign.cells[0] and ("" in sign.cells or is_manual):
        return [Entry(sign, "sign", blank="above"), found]
    return [found, Entry(sign, "sign", blank="above" if table.having("answer") else "")]


def _are_lists(table: Table, outcome: Column, sign: Column) -> bool:
    """Recognise a row per sign that lists its causes, as against names with a comma in them, such as “Hose, split”."""
    if sign.distinct < table.height or not sign.hint or table.having("present", "ls", "prior"):
        return False
    if headings.mention(outcome.header) in ("fix", "advice"):  # its steps are one thing to do
        return False
    lists = {tuple(map(words.plain, values.items(cell))) for cell in outcome.sample}
    several, seen = [names for names in lists if len(names) > 1], Counter(name for names in lists for name in names)
    is_plural = outcome.word.endswith(("es", "ts", "ns", "ms", "ы", "и"))
    is_marked = any((";" in cell and not cell.endswith(".")) or values.is_marked(cell) for cell in outcome.sample)
    recur = any(all(seen[name] > 1 for name in names) for names in several)
    return bool(several) and (recur or is_marked or (is_plural and 2 * len(several) >= len(lists)))


def _details(table: Table, outcome: Column, sign: Column) -> list[Entry]:
    roles = {c.hint: c for c in reversed(table.having("answer", *FIGURES)) if c not in (outcome, sign)}
    presents = [column for column in table.having("present") if column not in (outcome, sign)]
    if len(presents) > 1 and fold(presents[1].header).startswith(fold(presents[0].header)):
        roles.setdefault("absent", presents[1])  # the bar over the H of P(E|H̄) is easily lost
    varying = [c for c in table.having("") if c is not sign and not clues.determines(outcome.carried, c.cells)]
    chances = [column for column in varying if column.holds == "chances" or column.unit == "%"]
    if len(chances) == 1 and roles.keys().isdisjoint(FIGURES):
        roles["present"] = chances[0]
    # Where every result is paired with every sign, the pairing says nothing, and another column must.
    sizes = len(outcome.counts), len(sign.counts)
    is_full = min(sizes) > 1 and table.height >= 0.9 * math.prod(sizes)
    if is_full and not roles and len(varying) == 1 and clues.distinct_share(outcome.carried, sign.cells) == 1:
        roles["answer"] = varying[0]
    return [*(Entry(column, role) for role, column in roles.items()), *clues.attributes(table, outcome, sign)]


def _fit(table: Table, outcome: Column, sign: Column, entries: list[Entry]) -> Fit:
    """Links never repeat a pairing, where past cases do."""
    is_headed = clues.heads_signs(sign)
    if is_headed and any(entry.column.hint for entry in entries if entry.role in FIGURES):
        return Fit.LIKELY
    if sign.holds == "marks" or (not sign.is_text and table.having("sign")[2:]):
        return Fit.FORCED
    others = (entry.column.cells for entry in entries if entry.role in ("answer", "fix", "advice", "question"))
    is_distinct = clues.distinct_share(outcome.carried, *others, sign.carried) >= 0.9
    # Advice that changes with every row is the sign's, and a result would pool it.
    is_varied = any(len(column.counts) == table.height for column in table.having("advice", "fix"))
    is_manual = sign.hint == "fault" and sign.position < outcome.position  # each fix is then shown after its problem
    is_pooled = is_varied and not is_manual and table.height > 1.5 * len(outcome.counts)
    is_chart = outcome.is_unique and not is_headed and not sign.is_wordy
    is_listing = sign.has_lists and len(sign.items) > len(sign.sample)
    is_usual = is_distinct and not (is_chart or is_pooled or is_listing) and sign.hint in ("", "sign", "fault")
    return Fit.LIKELY if is_usual else Fit.POSSIBLE


class _Link(NamedTuple):
    row: int
    at: tuple[str, ...]
    answer: str
    chance: Any  # in the native form, or empty if the row gives no figure


def build(plan: Plan, declared: Gathered) -> Iterator[Found]:
    _check_rivals(plan)
    asked, names = plan.having("sign")[0].column, names_of(plan.outcome.column, declared)
    answers = next((entry.column for entry in plan.having("answer")), None)
    figures = {entry.role: (entry.column, attributes.figures(entry, plan.legend)) for entry in plan.having(*FIGURES)}
    if "specificity" in figures:
        column, chances = figures.pop("specificity")
        figures["absent"] = column, {cell: (round(1 - chance[0], 12),) for cell, chance in chances.items()}
    yield from attributes.facts(plan, names)
    for column, chances in figures.values():
        yield from (slips.no_chance(column, c) for c in column.counts if c not in chances and not values.is_unknown(c))
    if not figures or not all(values.figures(cell) for _column, chances in figures.values() for cell in chances):
        yield SLIPS
    is_manual = bool(plan.having("fix")) and not figures and not answers
    if is_manual:
        yield _("There are no probabilities, so each cause shows some of the problems that it is listed with.")
    elif not figures and not answers:
        yield _("There are no probabilities, so each link means “usually”.")
    keys = _keys_of(asked, declared) | _by_number(asked, declared)
    pairs = {(name, keys[cell]) for name, cell in zip(names, asked.cells, strict=True) if cell}
    listed = Counter(name for name, _key in pairs)
    questions = introduced("questions", [keys.get(cell, "") for cell in asked.cells], asked)
    yield from (*questions, *slips.of_signs(questions, declared.questions), *_numbered(asked, keys, declared))
    links: dict[str, list[_Link]] = defaultdict(list)
    for row, (name, cell) in enumerate(zip(names, asked.cells, strict=True)):
        said = {role: found[c.cells[row]] for role, (c, found) in figures.items() if c.cells[row] in found}
        chance: Any = said["present"] + said.get("absent", ()) if "present" in said else {r: said[r][0] for r in said}
        if said and not cell:
            yield Problem(asked.place(row), _("This row has a probability but no question."))
        elif isinstance(chance, dict) and chance and set(chance) != {"ls", "ln"}:
            yield Problem(figures[min(chance)][0].place(row), _("This figure needs the other one of its pair."))
        elif cell:
            at = ("hypotheses", name, "evidence", keys[cell])
            if is_manual:  # a cause with five problems seldom gives all five
                chance = (round(marks.USUALLY / math.sqrt(listed[name]), 2),)
            links[keys[cell]].append(_Link(row, at, answers.cells[row] if answers else "", chance))
    source = figures["present"][0] if "present" in figures else asked
    for key, own in links.items():
        told = declared.questions.get(key, {}) | ({"values": ()} if key in declared.data["numeric"] else {})
        yield from _question(key, own, told, source, answers or asked, "present" in figures)
    yield from chart.facts(plan, names, declared)


def _check_rivals(plan: Plan) -> None:
    for roles in (["sign"], ["answer"], ["present"], ["absent", "specificity"], ["ls"], ["ln"]):
        if len(rivals := plan.having(*roles)) > 1:
            message = _("{column} has the same role, {role}. Change one of the two.")
            message = message.format(column=quote(rivals[0].column.title), role=quote(roles[0]))
            raise KBError(Problem(rivals[1].column.place(), message))


def _keys_of(asked: Column, declared: Gathered) -> dict[str, str]:
    """Where each result's signs are numbered afresh, or have bullets, those are no part of a sign."""
    is_marked = not declared.questions and all(map(values.BULLET.match, asked.sample))
    texts = {cell: values.BULLET.sub("", cell, count=1) if is_marked else cell for cell in asked.by_usage}
    keys = question_keys(texts.values(), declared)
    return {cell: keys[text] for cell, text in texts.items()}


def _by_number(asked: Column, declared: Gathered) -> dict[str, str]:
    """Questions given by number are the rows of the questions sheet."""
    numbers = {str(number): key for number, key in enumerate(declared.questions, 1)}
    is_own = any(map(str.isdigit, declared.questions))
    return {} if is_own else {cell: numbers[cell] for cell in asked.counts if cell in numbers}


def _numbered(asked: Column, keys: dict[str, str], declared: Gathered) -> Iterator[Found]:
    numbers = [cell for cell, key in keys.items() if key.isdecimal() and key not in declared.questions]
    for cell in numbers:
        yield from described(cell, text=f"{showing.readable(headings.with_unit(asked.title)[0])} {cell}?")
        if declared.questions:
            yield asked.problem(cell, _("There is no question {name}.").format(name=quote(cell)))
    if numbers and numbers[0] == asked.cells[0]:
        message = _("The questions are only numbers. Add a sheet “questions” to word them.")
        yield slips.caution(asked, message, numbers[0])


def _question(
    key: str, links: list[_Link], told: Record, source: Column, answers: Column, has_figures: bool
) -> Iterator[Found]:
    """Give one question's links the form that its answers call for: yes or no, ranges, or choices."""
    texts = list(dict.fromkeys(link.answer for link in links if link.answer))
    ends, unit = ranges.spans(texts, headings.with_unit(key)[1], answers.notation) if texts else ({}, "")
    has_ranges = len(ends) == len(texts) and any(to_number(text) is None for text in texts)
    if "values" in told or (has_ranges and "choices" not in told and not any(link.chance for link in links)):
        yield from (slips.no_range(answers, link.row, unit) for link in links if link.answer not in ends)
        yield from (Fact(k.at, {"between": ends[k.answer]}, answers, k.row) for k in links if k.answer in ends)
        yield from (*slips.of_thousands(answers, ends), *slips.of_dates(answers, ends))
        yield from described(key, values=ranges.buttons(list(ends.values())), unit=headings.with_unit(key)[1] or unit)
    elif texts and ("choices" in told or not marks.are_marks(texts)):
        yield from _choices(key, links, list(map(str, told.get("choices", ()))), source, answers)
    else:
        legend = marks.legend(texts, has_blanks=False)
        for row, at, answer, chance in links:
            if not chance and not answer and has_figures:
                yield Caution(source.place(row), _("This link has no probability, so I took it to mean “usually”."))
            said = marks.chance(answer, legend) if answer else (marks.USUALLY,)
            if said == (0,) and isinstance(chance, tuple):
                chance = tuple(round(1 - number, 12) for number in chance)
            yield Fact(at, chance or said or (0.5,), source, row)


def _choices(key: str, links: list[_Link], declared: list[str], source: Column, answers: Column) -> Iterator[Found]:
    known = {fold(choice): choice for choice in declared}
    stated: list[tuple[_Link, str]] = []
    for link in links:
        is_single = link.chance or fold(link.answer) in known
        stated += [(link, state) for state in ([link.answer] if is_single else values.states(link.answer) or [""])]
    counts = Counter(at for at, _state in {(link.at, fold(state)) for link, state in stated})
    for link, state in stated:
        if state and (not declared or fold(state) in known):
            choice = known.setdefault(fold(state), state)
            yield Fact((*link.at, choice), link.chance or (1 / counts[link.at],), source, link.row)
        else:
            message = _("{answer} is not one of the choices.").format(answer=quote(state))
            yield Problem(answers.place(link.row), message + did_you_mean(state, known.values()))
    yield from described(key, choices=chart.at_least_two(list(known.values())))
