"""The screens that ask."""

import html
from collections.abc import Sequence
from itertools import pairwise

from bot.chat.screen import (
    Button,
    Html,
    Page,
    Row,
    Screen,
    button,
    clip,
    italic,
    length,
    lines,
    pack,
    rows,
    screen,
    share,
)
from bot.consult import wording
from bot.consult.result import contact_buttons
from engine import explanation
from engine.consultation import Consultation
from engine.interview import Step
from kb.language import _
from kb.lint import SHOWN_LENGTH, SHOWN_NOTE_LENGTH
from kb.problems import quote
from kb.questions import Question, Value
from kb.settings import Scale

NUMBER_BUTTONS = 6
CHOICES_A_PAGE = 12
PAGE_LENGTH = 1200  # of a page's choices: room for the longest that a KB may have
MESSAGE_LENGTH = 4096
BUTTON_WIDTH = 36  # characters that a phone shows on a full-width button

_SCALES: dict[Scale, tuple[tuple[int, ...], ...]] = {
    "five": ((5, -5), (3, -3)),
    "yes_no": ((5, -5),),
    "eleven": ((5, 4, 3, 2, 1), (-1, -2, -3, -4, -5)),
}


def offered(question: Question, scale: Scale) -> list[Value | None]:
    """List the answers that have buttons. A button's data is its place in this list; "don't know" is last."""
    if question.kind == "yes_no":
        return [*(value for row in _SCALES[scale] for value in row), None]
    return [*(question.choices or _few(question.values)), None]


def ask(c: Consultation, step: Step, key: str, note: str = "", page: int = 0) -> Screen:
    kb = step.engine.kb
    opening = not c.moves and not note
    so_far = lines(_("So far:"), wording.ranked_list(step, 3)) if kb.settings.scale == "eleven" else ""
    about = italic(clip(kb.vocabulary.description, SHOWN_NOTE_LENGTH)) if opening else ""
    return _asking(c, step, key, page, before=[italic(note), about], after=[so_far], explained=False)


def why_ask(c: Consultation, step: Step, key: str) -> Screen:
    """Ask again, with the question's help and what hangs on the answer."""
    question = step.engine.kb.questions[key]
    leaders = [h for h in wording.leaders(step.ranking, 4) if step.ranking.probabilities[h] > 0]
    groups = explanation.favoured(step, key, leaders)
    if not groups:  # it is asked for the sake of outsiders
        groups = explanation.favoured(step, key, wording.leaders(step.ranking, 200))
    points = [
        _("“{answer}” would favour: {names}").format(
            answer=clip(wording.answer(question, value), 40),
            names=", ".join(wording.name(step, h, 40) for h in hypotheses[:3]),
        )
        for value, hypotheses in list(groups.items())[:4]
    ]
    unlocks = [f"• {clip(q.label, 60)}" for q in step.engine.kb.questions.values() if key in q.ask_if][:3]
    why = lines(*points) or (lines(_("The answer decides whether I ask about:"), *unlocks) if unlocks else "")
    why = why or _("It barely affects the leaders, but it is worth checking.")
    return _asking(c, step, key, 0, before=[], after=[clip(question.help, SHOWN_LENGTH), why], explained=True)


def which_number(c: Consultation, step: Step, key: str, typed: str, numbers: Sequence[float]) -> Screen:
    """Offer both readings of a typed number. A button's data is the number's digits and its power of ten."""
    question = step.engine.kb.questions[key]

    def offer(number: float) -> Button:
        digits, exponent = f"{number:.11e}".replace(".", "").split("e")
        return button(wording.answer(question, number), "number", c.id, c.revision, int(digits), int(exponent) - 11)

    return screen(
        wording.red_flags(step),
        wording.heading(step),
        clip(question.text, SHOWN_LENGTH),
        _("Which do you mean by {answer}?").format(answer=quote(typed)),
        buttons=[list(map(offer, numbers)), [button(_("None of these"), "show", c.id, c.revision, 0)]],
        expects=pack("answer", c.id, c.revision),
    )


def matches(c: Consultation, step: Step, choices: Sequence[int], keys: Sequence[str]) -> Screen:
    """Offer the current question's choices, and the other questions, that match what the user typed."""
    kb, asking = step.engine.kb, c.prompt and c.prompt.question
    listed = _worded(kb.questions[asking]) if asking else []
    choices = _pages(listed, choices)[0]
    legend, labels = _labels(listed, choices)
    answers = [[button(label, "answer", c.id, c.revision, i)] for i, label in zip(choices, labels, strict=True)]
    questions = [
        [button(f"{n}. {kb.questions[key].label}", "pick", c.id, c.revision, step.engine.question_index[key])]
        for n, key in enumerate(keys, 1)
    ]
    return screen(
        wording.heading(step),
        lines(clip(kb.questions[asking].text, 300), _("If you meant one of its answers, tap it."), legend)
        if asking and choices
        else "",
        (_("Or answer one of these first:") if choices else _("Tap a question to answer it now:")) if keys else "",
        lines(*(f"{n}. {clip(kb.questions[key].text, 200)}" for n, key in enumerate(keys, 1))),
        buttons=[*answers, *questions, [button(_("None of these"), "show", c.id, c.revision, 0)]],
    )


def _asking(
    c: Consultation, step: Step, key: str, page: int, before: list[str], after: list[str], explained: bool
) -> Screen:
    question = step.engine.kb.questions[key]
    if key in step.answers:
        place = _("your answer was: {answer}").format(answer=clip(wording.answer(question, step.answers[key]), 40))
    else:
        place = _("question {number}").format(number=len(step.answers) + 1)
    legend, answers = _answer_buttons(c, question, step.engine.kb.settings.scale, page)
    flags = wording.red_flags(step)
    controls = [
        *([button(_("Back"), "back", c.id, c.revision)] if c.can_go_back else []),
        *([] if explained else [button(_("Why ask?"), "why_ask", c.id, c.revision)]),
        button(_("Finish"), "finish", c.id, c.revision),
    ]
    body = [flags, wording.heading(step, place), *before, clip(question.text, SHOWN_LENGTH), legend]
    room = MESSAGE_LENGTH - sum(length(paragraph) + 2 for paragraph in body) - 2 * len(after)
    if sum(map(length, after)) > room:  # the question and its choices come first
        after = share([html.unescape(text) if isinstance(text, Html) else text for text in after], room)
    return screen(
        *body,
        *after,
        buttons=[*answers, controls, *contact_buttons(c, step)],
        picture=question.picture,
        expects=pack("answer", c.id, c.revision),
    )


def _answer_buttons(c: Consultation, question: Question, scale: Scale, page: int) -> tuple[str, list[Row]]:
    """Make the answer buttons, and any text that they need beside them."""
    values = offered(question, scale)

    def answer(label: str, index: int) -> Button:
        return button(label, "answer", c.id, c.revision, index)

    unknown = [answer(_("Don't know"), len(values) - 1)]
    if question.kind == "choice":
        shown = Page(_pages(_worded(question), range(len(question.choices))), page, size=1)
        legend, labels = _labels(_worded(question), shown.items[0])
        buttons = list(map(answer, labels, shown.items[0]))
        grid = rows(buttons, 1 if max(map(len, labels)) > BUTTON_WIDTH // 2 - 2 else 2)
        return legend, [*grid, unknown, shown.turners("show", c.id, c.revision)]
    if question.kind == "number":
        buttons = [answer(wording.answer(question, value), index) for index, value in enumerate(values[:-1])]
        return italic(_("Type the number, or tap the nearest.")), [*rows(buttons, 3), unknown]
    if scale == "eleven":
        buttons = [answer(f"{value:+}", index) for index, value in enumerate(values[:-1])]
        return italic(_("+5 is a sure yes, and -5 a sure no.")), [*rows(buttons, 5), unknown]
    buttons = [answer(wording.answer(question, value), index) for index, value in enumerate(values[:-1])]
    return "", [*rows(buttons, 2), unknown]


def _worded(question: Question) -> list[str]:
    return list(map(question.label_of, question.choices))


def _pages(choices: Sequence[str], places: Sequence[int]) -> list[list[int]]:
    """Deal some of the choices into pages, each short enough for a message to hold it whole."""
    pages: list[list[int]] = [[]]
    room = PAGE_LENGTH
    for place in places:
        size = length(f"{place + 1}. {choices[place]}\n")
        if pages[-1] and (size > room or len(pages[-1]) == CHOICES_A_PAGE):
            pages.append([])
            room = PAGE_LENGTH
        pages[-1].append(place)
        room -= size
    return pages


def _labels(choices: Sequence[str], places: Sequence[int]) -> tuple[str, list[str]]:
    """Give a list for the message, and the buttons' labels. Choices too long for a button are numbered in both."""
    if all(len(choices[place]) <= BUTTON_WIDTH for place in places):
        return "", [choices[place] for place in places]
    labels = [clip(f"{place + 1}. {choices[place]}", PAGE_LENGTH) for place in places]
    return "\n".join(labels), labels


def _few(values: Sequence[float]) -> list[float]:
    """Choose a few round numbers that span a question's values."""
    if len(values) <= 3:
        parts = 4 // (len(values) - 1)
        values = [*(low + (high - low) * n / parts for low, high in pairwise(values) for n in range(parts)), values[-1]]
    last, count = len(values) - 1, min(len(values), NUMBER_BUTTONS)
    picked = [values[round(i * last / (count - 1))] for i in range(count)]
    rounded = [float(f"{value:.3g}") for value in picked]
    return rounded if len(set(rounded)) == count and picked[0] <= rounded[0] and rounded[-1] <= picked[-1] else picked
