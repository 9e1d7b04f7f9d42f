"""The screens behind a result: why, the answers given, and what it really was."""

from math import log

from bot.chat.screen import Button, Html, Page, Screen, bold, button, clip, italic, lines, rows, screen
from bot.consult import wording
from bot.consult.result import LISTED
from engine import explanation
from engine.consultation import Consultation
from engine.explanation import Reason
from engine.interview import Step
from kb.language import _
from kb.lint import SHOWN_LENGTH

REASONS = 6  # on each side


def why(c: Consultation, step: Step, hypothesis: int) -> Screen:
    reasons = explanation.reasons(step, hypothesis)
    name = step.engine.hypotheses[hypothesis]
    others = [h for h in wording.leaders(step.ranking, LISTED) if h != hypothesis]
    choices = [
        button(_("Why {name}?").format(name=wording.name(step, h, 30)), "why", c.id, c.revision, h) for h in others
    ]
    is_possible = step.ranking.probabilities[hypothesis] >= 0.01
    return screen(
        bold(f"{wording.name(step, hypothesis)} · {wording.chance(step, hypothesis)}"),
        _("You set this one aside.") if name in c.aside else "",
        _side(step, _("For it:"), [reason for reason in reasons if reason.weight > 0]),
        _side(step, _("Against it:"), [reason for reason in reasons if reason.weight < 0]),
        italic(_("More dots mean more weight.")) if reasons else _("None of your answers bears on it."),
        _turning_point(step, hypothesis) if others else "",
        clip(step.engine.kb.hypotheses[name].advice, SHOWN_LENGTH) if is_possible else "",
        buttons=[*rows(choices, 1), [_return(c)]],
    )


def why_estimate(c: Consultation, step: Step) -> Screen:
    moved = [
        f"{'▲' if shift > 0 else '▼'} {wording.amount(step, abs(shift))} · {wording.move(step, answer)}"
        for answer, shift in explanation.influences(step)[: 2 * REASONS]
    ]
    title = bold(_("How each answer moved the estimate:")) if moved else _("None of your answers bears on it.")
    return screen(lines(title, *moved), buttons=[[_return(c)]])


def answers(c: Consultation, step: Step, number: int) -> Screen:
    page = Page(list(step.answers.items()), number)
    numbered = list(enumerate(page.items, page.start + 1))
    index, questions = step.engine.question_index, step.engine.kb.questions
    changes = [
        [button(f"{n}. {questions[key].label}", "pick", c.id, c.revision, index[key])] for n, (key, _v) in numbered
    ]
    restore = [button(_("Bring back what I set aside"), "bring_back", c.id, c.revision)] if c.aside else []
    return screen(
        wording.heading(step, _("your answers")),
        lines(*(f"{n}. {wording.answered(step, key, value, 150)}" for n, (key, value) in numbered)),
        wording.aside(step, c.aside) if c.aside else "",
        italic(_("Tap one to change it. The others are kept.")),
        buttons=[*changes, page.turners("answers", c.id, c.revision), restore, [_return(c)]],
    )


def outcomes(c: Consultation, step: Step, number: int) -> Screen:
    page = Page(step.ranking.order().tolist(), number)
    return screen(
        wording.heading(step),
        _("What was it really? Your answer helps to improve this consultation."),
        buttons=[
            *([button(wording.name(step, h), "confirm", c.id, c.revision, h)] for h in page.items),
            page.turners("outcomes", c.id, c.revision),
            [button(_("None of these"), "confirm", c.id, c.revision, -1), _return(c)],
        ],
    )


def _return(c: Consultation) -> Button:
    return button(_("Back"), "show", c.id, c.revision, 0)


def _side(step: Step, title: str, reasons: list[Reason]) -> Html:
    def dots(weight: float) -> str:
        return f"{'●' * (1 + (abs(weight) > log(2)) + (abs(weight) > log(8))):○<3}"

    shown = [f"{dots(weight)} {wording.move(step, answer, 70)}" for answer, weight in reasons[:REASONS]]
    more = _("…and {count} more").format(count=len(reasons) - REASONS) if len(reasons) > REASONS else ""
    return lines(bold(title), *shown, more) if reasons else lines()


def _turning_point(step: Step, hypothesis: int) -> str:
    point = explanation.turning_point(step, hypothesis)
    if not point:
        if hypothesis == step.ranking.leader:
            return _("No single changed answer would put another first.")
        return _("No single changed answer would put this one first.")
    question = step.engine.kb.questions[point.answer.question]
    return _("Had you answered “{answer}” to “{question}”, the likeliest would be {name}.").format(
        answer=wording.answer(question, point.answer.value),
        question=clip(question.text, 200),
        name=wording.name(step, point.leader),
    )
