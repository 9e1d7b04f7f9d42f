"""The plan in words: the sentences that open a report, and a line for each column."""

from collections.abc import Iterator, Mapping, Sequence

from kb.language import _
from kb.problems import ColumnPlan, Problem, listed, quote
from kb.questions import Question
from kb.schema import KBFile
from kb.tables.cells import showing, values
from kb.tables.files.grid import Grid
from kb.tables.layouts import LAYOUTS
from kb.tables.plan import BLANKS, KINDS, ROLES, YES_NO, Entry, Plan, options_of

ALL_LISTED = 12  # so few questions are all named


def sentences(kb: KBFile, plan: Plan, notes: Sequence[str]) -> Iterator[str]:
    asking, outcome = _asked(kb), plan.outcome.column
    coded = {key for key in asking if len(key) < 3 or values.is_code(key)}
    topics = (q.name or (q.text if key in coded else showing.readable(key)) for key, q in asking.items())
    asked = listed(list(dict.fromkeys(t.rstrip("?？") for t in topics)), ALL_LISTED if len(asking) <= ALL_LISTED else 4)
    if kb.estimate:
        opening = _("I will estimate {outcome} by asking about {questions}")
        opening = opening.format(outcome=kb.estimate.name, questions=asked)
    else:
        title = _("one of these") if outcome.is_turned or not outcome.is_headed else showing.readable(outcome.header)
        opening = _("I will find {outcome} ({examples}) by asking about {questions}")
        opening = opening.format(outcome=title[:60], examples=listed(list(kb.hypotheses), 3), questions=asked)
    yield opening if opening.endswith(("…", ".", "。")) else f"{opening}."
    if outcome.is_turned:
        yield _("The questions run down the side, so I swapped rows and columns.")
    yield from (_(LAYOUTS[plan.layout].SENTENCE), *notes, *_of_marks(plan))
    if (distinct := len(set(kb.cases))) < 0.5 * len(kb.cases):
        message = _("Only {distinct} of the {count} rows are distinct: the others repeat them.")
        yield message.format(distinct=f"{distinct:,}", count=f"{len(kb.cases):,}")
    questions = list(asking.values()) or list(kb.questions.values())
    samples = [questions[index] for index in sorted({0, len(questions) // 2, len(questions) - 1})]
    yield _("Sample questions: {questions}").format(questions="; ".join(_sample(q, plan.is_log) for q in samples))
    if kb.description:
        yield _("Users will read this description: {text}").format(text=listed([kb.description], 1, width=200))
    yield from of_left_out(plan)


def _asked(kb: KBFile) -> dict[str, Question]:
    """Pick the questions that can come up: those that weigh on the result, and those asked for their own sake."""
    wanted = {key for hypothesis in kb.hypotheses.values() for key in hypothesis.evidence}
    wanted |= {key for rule in kb.rules for key in rule.conditions}
    wanted |= {key for question in kb.questions.values() for key in question.ask_if}
    return {
        k: q for k, q in kb.questions.items() if k in wanted or q.first or q.red_flags or (kb.cases and q.weight != 0)
    }


def _sample(question: Question, is_learnt: bool) -> str:
    answers = listed(list(map(question.label_of, question.choices)), 4, width=25) or _("yes or no")
    if question.values and not is_learnt:  # the values are only its buttons, and don't show the file's span
        answers = ", ".join(filter(None, [_("a number"), question.unit]))
    elif question.values:
        answers = f"{question.values[0]:g}…{question.values[-1]:g} {question.unit}".strip()
    return f"“{listed([question.text], 1, width=120)}” ({answers})"


def _of_marks(plan: Plan) -> Iterator[str]:
    said: dict[float | None, str] = {1: _("yes"), 0: _("no"), None: _("unknown")}
    meanings = [f"{mark} = {said.get(chance) or format(chance, '.0%')}" for mark, chance in plan.legend.items()]
    blanks = {entry.blank for entry in plan.having("question") if entry.kind == YES_NO and "" in entry.column.cells}
    if meanings := meanings + [_(BLANKS[blank]) for blank in blanks if len(blanks) == 1 and blank != "auto"]:
        yield _("In the yes/no columns: {meanings}.").format(meanings="; ".join(meanings))


def of_left_out(plan: Plan) -> Iterator[str]:
    reasons = {e.column: e.reason for e in plan.having("ignore")} | dict.fromkeys(plan.dropped, _("fits no role"))
    if names := [f"{column.title[:60]} ({reason})" for column, reason in reasons.items()]:
        yield _("Columns left out: {columns}.").format(columns=listed(names, 30, width=100))


def of_shape(options: Mapping[str, str]) -> Iterator[str]:
    if options.get("case", "no") != "no":
        yield _("I first made one row of each case's rows, by {column}.").format(column=quote(options["case"]))


def of_sheets(read: Sequence[Grid], joined: Sequence[str], unused: Sequence[Grid]) -> Iterator[str]:
    if read[1:]:
        yield _("I read these sheets together: {sheets}.").format(sheets=listed([grid.name for grid in read], 30))
    if joined:
        yield _("I put names for the codes, from these sheets: {sheets}.").format(sheets=listed(joined, 30))
    if names := [grid.name for grid in unused if grid.name != _("Start here")]:  # the template's instructions
        remedy = [_("To read one with the others, give it their headers, and don't hide it.")] if read[1:] else []
        yield " ".join([_("Sheets left out: {sheets}.").format(sheets=listed(names, 30)), *remedy])


def of_missing_priors(kb: KBFile, plan: Plan) -> Iterator[Problem]:
    given = list(kb.stated_priors.values())
    message = _("Nothing says how common {name} is, so I took {value}, the average of the others. Fill it in.")
    names, column = plan.outcome.column.cells, (plan.having("prior") or [plan.outcome])[0].column
    for name in [name for name, hypothesis in kb.hypotheses.items() if given and hypothesis.prior is None][:20]:
        mean, place = sum(given) / len(given), column.place(names.index(name)) if name in names else ""
        yield Problem(place, message.format(name=quote(name), value=f"{mean:.3g}" if mean < 100 else f"{mean:.0f}"))


def columns(plan: Plan) -> tuple[ColumnPlan, ...]:
    roles = ["outcome", *LAYOUTS[plan.layout].ROLES, "ignore"]
    return tuple(
        ColumnPlan(
            name=entry.column.handle,
            text=_line(entry),
            entries={"role": entry.role, "kind": entry.kind, "unit": entry.unit, "blank": entry.blank},
            options={"role": [] if entry.role == "outcome" else roles} | options_of(entry.role, entry.kind),
            is_empty=not entry.column.counts,
        )
        for entry in plan.entries
        if not entry.language
    )


def _line(entry: Entry) -> str:
    parts = [_(ROLES[entry.role]), entry.reason, entry.kind and _(KINDS[entry.kind]), entry.unit]
    return ", ".join(filter(None, [*parts, _(BLANKS[entry.blank]) if entry.blank and "" in entry.column.cells else ""]))
