"""What surrounds every prompt: red flags, the heading, a note, and the controls."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.screen import Row, Screen, button, clip, italic, pack, plain, room_beside, screen, share
from bot.consult import formulas, illustrating, wording
from bot.consult.result import contact_buttons
from engine.consultation import Consultation
from engine.interview import Step
from kb.language import _
from kb.lint import SHOWN_NOTE_LENGTH

PROGRESS_MARKS = 5


class View(NamedTuple):
    """How a prompt is shown this time. None of it is stored."""

    note: str = ""
    page: int = 0
    explained: bool = False  # "Why ask?" was tapped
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
        buttons=[*answers, *controls(c, step, view)],
        expects=pack("answer", c.id, c.revision),
    )


def controls(c: Consultation, step: Step, view: View) -> list[Row]:
    row = [
        *([button(_("Back"), "back", c.id, c.revision)] if c.can_go_back else []),
        *([] if view.explained else [button(_("Why ask?"), "why_ask", c.id, c.revision)]),
        *illustrating.explore(c, step),
        button(_("Finish"), "finish", c.id, c.revision),
    ]
    return [row, formulas.working_button(c, step), *contact_buttons(c, step)]


def _progress(step: Step) -> str:
    if step.engine.kb.settings.is_plain:
        return _("question {number}").format(number=len(step.answers) + 1)
    if not step.moves:
        return ""
    behind = min(max(round(step.progress * PROGRESS_MARKS), 1), PROGRESS_MARKS - 1)  # begun, and not yet over
    return f"{'●' * behind:○<{PROGRESS_MARKS}}"
