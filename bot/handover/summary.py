"""What operators are told of a consultation. The user is shown the same before they agree."""

from bot.chat.screen import Html, bold, clip, fit, join, lines, plain, room_beside
from bot.consult import wording
from bot.consult.finding import Finding
from engine.interview import Step
from kb.language import _

NOTE_LENGTH = 1000  # of the note that goes with a request, which is shown under the summary
FRAME_LENGTH = 500  # kept for what a screen says around both
FLAGS_LENGTH = 400


def summary(step: Step) -> Html:
    if not step.moves:
        return lines(wording.heading(step), _("No answers yet."))
    result = Finding(step, 3).text()
    above = [wording.heading(step), bold(clip(plain(wording.red_flags(step)), FLAGS_LENGTH)), result]
    # Where not all fit, the last are kept: they hold the fixes that were tried.
    newest_first = [f"• {wording.move(step, move)}" for move in reversed(step.moves)]
    moves = fit(newest_first, room_beside(above) - NOTE_LENGTH - FRAME_LENGTH)
    return join("\n\n", [*above, lines(*reversed(moves))])
