"""The sentences that open a report, and say how a table was understood."""

from collections.abc import Sequence

from kb.language import N_, _
from kb.questions import Question
from kb.schema import KBFile
from kb.tables import words
from kb.tables.draft import Draft
from kb.tables.table import Column

ALL_LISTED = 12  # so few questions are all named
_LAYOUTS = {
    "links": N_("Each row links one result to one question."),
    "matrix": N_("Each row describes one result, and each column is a question."),
    "lists": N_("Each row lists the signs of one result. A sign that isn't listed counts as absent."),
    "cases": N_("Each row is a past case, and I learn from them."),
}


def sentences(
    kb: KBFile, draft: Draft, outcome: Column, layout: str, is_turned: bool, unused_sheets: list[str]
) -> tuple[str, ...]:
    asking = _asked(kb)
    questions = list(asking.values())
    topics = (q.name or (q.text if len(key) < 3 else words.readable(key)) for key, q in asking.items())
    asked = listed([topic.rstrip("?？") for topic in topics], ALL_LISTED if len(asking) <= ALL_LISTED else 4)
    if kb.estimate:
        opening = _("I will estimate {outcome} by asking about {questions}")
        said = [opening.format(outcome=kb.estimate.name, questions=asked)]
    else:
        opening = _("I will find {outcome} ({examples}) by asking about {questions}")
        title = (
            _("one of these") if outcome.role == "question" or not outcome.header else words.readable(outcome.header)
        )
        said = [opening.format(outcome=title[:60], examples=listed(list(kb.hypotheses), 3), questions=asked)]
    said[0] += "" if said[0].endswith(("…", ".", "。")) else "."
    if is_turned:
        said.append(_("The questions run down the side, so I swapped rows and columns."))
    said += [_(_LAYOUTS[layout]), *draft.notes]
    samples = [questions[index] for index in sorted({0, len(questions) // 2, len(questions) - 1})]
    said.append(
        _("Sample questions: {questions}").format(questions="; ".join(_sample(q, bool(kb.cases)) for q in samples))
    )
    if kb.description:
        said.append(_("Users will read this description: {text}").format(text=listed([kb.description], 1, width=200)))
    if draft.left_out:
        said.append(_("Columns left out: {columns}.").format(columns=listed(draft.left_out, 30, width=100)))
    if unused_sheets:
        said.append(_("Sheets left out: {sheets}.").format(sheets=listed(unused_sheets, 30)))
    return tuple(said)


def _asked(kb: KBFile) -> dict[str, Question]:
    """Pick the questions that can come up: those that weigh on the result, and those asked for their own sake."""
    wanted = {key for hypothesis in kb.hypotheses.values() for key in hypothesis.evidence}
    wanted |= {key for question in kb.questions.values() for key in question.ask_if}
    return {
        k: q for k, q in kb.questions.items() if k in wanted or q.first or q.red_flags or (kb.cases and q.weight != 0)
    }


def listed(names: Sequence[str], most: int, width: int = 50) -> str:
    shown = (" ".join(name.split()) for name in names[:most])
    text = ", ".join(name if len(name) <= width else name[: width - 1] + "…" for name in shown)
    return text + "…" * (len(names) > most and not text.endswith("…"))


def _sample(question: Question, is_learnt: bool) -> str:
    answers = listed(question.choices, 4, width=25) or _("yes or no")
    if question.values and not is_learnt:  # the values are only its buttons, and don't show the file's span
        answers = ", ".join(filter(None, [_("a number"), question.unit]))
    elif question.values:
        answers = f"{question.values[0]:g}…{question.values[-1]:g} {question.unit}".strip()
    return f"“{listed([question.text], 1, width=120)}” ({answers})"
