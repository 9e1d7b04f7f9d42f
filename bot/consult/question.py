"""The screens that ask one question."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

from bot.chat.screen import Button, Page, Row, Screen, clip, italic, lines, pack, rows, screen
from bot.consult import illustrating, listing, wording
from bot.consult.buttons import fitted, tap, to_screen
from bot.consult.frame import View, framed
from engine import explanation
from engine.consultation import Consultation
from engine.interview import Step
from engine.moves import Ask
from kb.language import _
from kb.lint import SHOWN_LENGTH
from kb.problems import quote
from kb.questions import Between, Value
from kb.settings import Scale

NUMBER_BUTTONS = 6
DECIMALS = 11  # of a number in a button's data
FEW_CHOICES = 8  # up to these keep the file's order

_SCALES: dict[Scale, tuple[tuple[int, ...], ...]] = {
    "five": ((5, -5), (3, -3)),
    "yes_no": ((5, -5),),
    "eleven": ((5, 4, 3, 2, 1), (-1, -2, -3, -4, -5)),
}


def offered(step: Step, prompt: Ask) -> list[Value | None]:
    """List the answers that have buttons. A button's data is its place in this list; "don't know" is last."""
    question = step.engine.kb.questions[prompt.question]
    if question.kind == "yes_no":
        return [*(value for row in _SCALES[step.engine.kb.settings.scale] for value in row), None]
    if prompt.cuts:
        return [*(Between(low, high) for low, high in pairwise((-inf, *prompt.cuts, inf))), None]
    return [*(question.choices or _few(question.values)), None]


def choices_in_order(step: Step, key: str) -> list[int]:
    count = len(step.engine.kb.questions[key].choices)
    return explanation.likely_first(step, key) if count > FEW_CHOICES else list(range(count))


def ask(c: Consultation, step: Step, prompt: Ask, view: View) -> Screen:
    kb, key = step.engine.kb, prompt.question
    question, place, doubt = kb.questions[key], "", ""
    if key in step.answers:
        place = _("your answer was: {answer}").format(answer=clip(wording.answer(question, step.answers[key]), 40))
        doubt = "" if c.picked else _("This answer doesn't fit your others, so I am checking it.")
    if view.explained:
        extras = why_ask(step, key)
    elif kb.settings.scale == "eleven":
        extras = [lines(_("So far:"), wording.ranked_list(step, wording.contenders(step, 3)))]
    else:
        extras = []
    if question.kind == "choice":
        legend, answers, choices = _choice_buttons(c, step, key, view.page)
    else:
        (legend, answers), choices = _scale_buttons(c, step, prompt), []
    body = [italic(doubt), clip(question.text, SHOWN_LENGTH), legend]
    photos = illustrating.of_question(question, choices)
    return illustrating.illustrated(framed(c, step, view, body, extras, answers, place), photos)


def why_ask(step: Step, key: str) -> list[str]:
    """Give a question's help, and what hangs on the answer."""
    question = step.engine.kb.questions[key]
    leaders = [h for h in wording.leaders(step.ranking, 4) if step.ranking.probabilities[h] > 0]
    groups = explanation.favoured(step, key, leaders)
    if not groups:  # it is asked for the sake of outsiders
        groups = explanation.favoured(step, key, wording.leaders(step.ranking, 200))
    points = [
        _("“{answer}” would favour: {names}").format(
            answer=clip(wording.answer(question, value), 40), names=wording.names(step, hypotheses[:3])
        )
        for value, hypotheses in list(groups.items())[:4]
    ]
    unlocks = [f"• {clip(q.label, 60)}" for q in step.engine.kb.questions.values() if key in q.ask_if][:3]
    why = lines(*points) or (lines(_("The answer decides whether I ask about:"), *unlocks) if unlocks else "")
    return [clip(question.help, SHOWN_LENGTH), why or _("It barely affects the leaders, but it is worth checking.")]


def which_number(c: Consultation, step: Step, key: str, typed: str, numbers: Sequence[float]) -> Screen:
    """Offer both readings of a typed number. A button's data is the number's digits and its power of ten."""
    question = step.engine.kb.questions[key]

    def offer(number: float) -> Button:
        digits, exponent = f"{number:.{DECIMALS}e}".replace(".", "").split("e")
        return tap(c, wording.answer(question, number), "number", int(digits), int(exponent) - DECIMALS)

    return screen(
        wording.red_flags(step),
        wording.heading(step),
        clip(question.text, SHOWN_LENGTH),
        _("Which do you mean by {answer}?").format(answer=quote(typed)),
        buttons=[list(map(offer, numbers)), [to_screen(c, _("None of these"))]],
        expects=pack("answer", c.id, c.revision),
    )


def matches(c: Consultation, step: Step, choices: Sequence[str], keys: Sequence[str]) -> Screen:
    """Offer the current question's choices, and the questions, that match what the user typed."""
    kb, meant, answers = step.engine.kb, "", []
    if choices and isinstance(c.prompt, Ask):
        asked = kb.questions[c.prompt.question]
        worded = list(map(asked.label_of, asked.choices))
        places = listing.pages(worded, list(map(asked.choices.index, choices)))[0]
        legend, labels = listing.labels(worded, places)
        answers = [[tap(c, label, "answer", i)] for i, label in zip(places, labels, strict=True)]
        meant = lines(clip(asked.text, 300), _("If you meant one of its answers, tap it."), legend)
    questions = [
        [tap(c, f"{n}. {kb.questions[key].label}", "pick", step.engine.question_index[key])]
        for n, key in enumerate(keys, 1)
    ]
    return screen(
        wording.heading(step),
        meant,
        (_("Or answer one of these first:") if answers else _("Tap a question to answer it now:")) if keys else "",
        lines(*(f"{n}. {clip(kb.questions[key].text, 200)}" for n, key in enumerate(keys, 1))),
        buttons=[*answers, *questions, [to_screen(c, _("None of these"))]],
    )


def _scale_buttons(c: Consultation, step: Step, prompt: Ask) -> tuple[str, list[Row]]:
    """Make the buttons of a yes/no or numeric question, and the hint that goes with them."""
    question, values = step.engine.kb.questions[prompt.question], offered(step, prompt)
    unknown = tap(c, _("Don't know"), "answer", len(values) - 1)
    is_graded = question.kind == "yes_no" and step.engine.kb.settings.scale == "eleven"
    labels = [f"{value:+}" if is_graded else wording.answer(question, value) for value in values[:-1]]
    buttons = [tap(c, label, "answer", index) for index, label in enumerate(labels)]
    if prompt.cuts:
        hint, width = _("Tap one, or type the number."), 2
    elif question.kind == "number":
        hint, width = _("Type the number, or tap the nearest."), 3
    else:
        hint, width = (_("+5 is a sure yes, and -5 a sure no."), 5) if is_graded else ("", 2)
    return italic(hint), [*rows(buttons, width), [unknown]]


def _choice_buttons(c: Consultation, step: Step, key: str, number: int) -> tuple[str, list[Row], list[str]]:
    """Make a page of a question's choices: the text that it needs, its buttons, and the choices that are on it."""
    question, order = step.engine.kb.questions[key], choices_in_order(step, key)
    worded = [question.label_of(question.choices[index]) for index in order]
    page = Page(listing.pages(worded, range(len(worded))), number, size=1)
    [places] = page.items
    legend, labels = listing.labels(worded, places)
    buttons = [tap(c, label, "answer", order[place]) for place, label in zip(places, labels, strict=True)]
    unsure = [tap(c, _("Don't know"), "answer", len(order))]
    if step.engine.policy.ticks > 1 and len(order) > 2:  # both of two is "don't know"
        unsure.append(tap(c, _("More than one fits"), "several"))
    is_long = len(order) > FEW_CHOICES and step.engine.policy.is_wary
    hint = italic(_("The likeliest come first. You can also type your answer.")) if is_long else ""
    keyboard = [*fitted(buttons), unsure, page.turners("show", c.id, c.revision)]
    return lines(legend, hint), keyboard, [question.choices[order[place]] for place in places]


def _few(values: Sequence[float]) -> list[float]:
    """Choose a few round numbers that span a question's values."""
    if len(values) <= 3:  # too few to tap the nearest, so each gap is cut up to make five
        parts = 4 // (len(values) - 1)
        values = [*(low + (high - low) * n / parts for low, high in pairwise(values) for n in range(parts)), values[-1]]
    last, count = len(values) - 1, min(len(values), NUMBER_BUTTONS)
    picked = [values[round(i * last / (count - 1))] for i in range(count)]
    rounded = [float(f"{value:.3g}") for value in picked]
    are_distinct, are_in_span = len(set(rounded)) == count, picked[0] <= rounded[0] and rounded[-1] <= picked[-1]
    return rounded if are_distinct and are_in_span else picked
