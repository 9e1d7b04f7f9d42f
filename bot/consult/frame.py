"""What surrounds every prompt: red flags, the heading, a note, and the controls."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from bot.chat.screen import Row, Screen, clip, italic, pack, plain, room_beside, screen, share
from bot.consult import formulas, wording
from bot.consult.buttons import tap
from bot.consult.result import contact_buttons
from engine.consultation import Consultation
from engine.interview import Step
from engine.moves import Try
from kb.language import _
from kb.lint import SHOWN_NOTE_LENGTH

PROGRESS_MARKS = 5


class View(NamedTuple):
    """How a prompt is shown this time. None of it is stored."""

    note: str = ""
    page: int = 0
    explained: bool = False  # "Why ask?" was tapped
    unfolded: bool = False  # "More" was tapped
    also: tuple[int, ...] = ()  # other questions that the user's own words brought up


def framed(
    c: Consultation,
    step: Step,
    view: View,
    body: Sequence[str],
    extras: Sequence[str],
    answers: Sequence[Row],
    place: str = "",
) -> Screen:
    """Lay out a prompt. The body is shown whole, and the extras share the room that is left."""
    is_first = not (c.moves or c.picked or view.note or view.explained)
    about = italic(clip(step.engine.kb.vocabulary.description, SHOWN_NOTE_LENGTH)) if is_first else ""
    whole = [wording.red_flags(step), wording.heading(step, place or _progress(step)), italic(view.note), about, *body]
    if any(extras):
        extras = share([plain(text) for text in extras], room_beside(whole) - 2 * len(extras))
    return screen(
        *whole,
        *extras,
        buttons=[
            *answers,
            *(_ask_singly(c, step, index) for index in view.also),
            _controls(c, step, view),
            formulas.working_button(c, step),
            *contact_buttons(c, step),
        ],
        expects=pack("answer", c.id, c.revision),
    )


def _ask_singly(c: Consultation, step: Step, index: int) -> Row:
    label = step.engine.kb.questions[step.engine.questions[index]].label
    return [tap(c, _("Ask me: {question}").format(question=label), "pick", index)]


def _controls(c: Consultation, step: Step, view: View) -> Row:
    """Make the last row. A plain interview may never end by itself, so its Finish is not put behind More."""
    row = [tap(c, _("Back"), "back")] if c.can_go_back else []
    explore = [tap(c, _("Explore"), "running", 0)] if step.engine.has_taxa else []
    if not (view.unfolded or view.explained or step.engine.kb.settings.is_plain):
        return [*row, *explore, tap(c, _("More"), "more", view.page, *view.also)]
    if not view.explained:
        row.append(tap(c, _("Why this?") if isinstance(c.prompt, Try) else _("Why ask?"), "why_ask"))
    return [*row, *explore, tap(c, _("Finish"), "finish")]


def _progress(step: Step) -> str:
    """Say how far along the interview is. Most end long before their limit, so the first screens earn the most dots.

    The dots follow the moves alone. The leader's figure can fall, and would take them back with it.
    """
    engine = step.engine
    if engine.kb.settings.is_plain:
        return _("question {number}").format(number=len(step.answers) + 1)
    if not step.moves:
        return ""
    limit = engine.policy.most_screens or len(engine.questions)
    behind = round(PROGRESS_MARKS * log(1 + len(step.moves)) / log(1 + limit))
    return ("●" * min(max(behind, 1), PROGRESS_MARKS - 1)).ljust(PROGRESS_MARKS, "○")  # begun, and not yet over
