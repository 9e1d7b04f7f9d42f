"""A picture of how the leaders moved, answer by answer.

The picture holds only lines and digits, and the names go in its caption. So it needs no font for any script,
and the names are as legible as any other message.
"""

import io
from math import ceil

from bot.chat.screen import Html, bold, fit, join, length, lines
from bot.consult import wording
from engine import explanation
from engine.interview import Step
from engine.protocol import Floats
from kb.language import _

_COLOURS = {"🟦": "#1f77d4", "🟧": "#f28e1c", "🟩": "#3fa535", "🟪": "#a45bd1"}
_SCALE = 2  # drawn larger and then shrunk, to smooth the lines
_WIDTH, _HEIGHT = 1080 * _SCALE, 810 * _SCALE
_LEFT, _TOP, _RIGHT, _BOTTOM = 150 * _SCALE, 60 * _SCALE, 980 * _SCALE, 700 * _SCALE
_MOST_LABELS = 10  # under the axis
_CAPTION_LENGTH = 1000


def chart(step: Step) -> tuple[bytes, Html]:
    """Draw the chart as a PNG, and write its caption."""
    leaders = wording.contenders(step, len(_COLOURS)) or [step.ranking.leader]
    legend = lines(
        bold(_("How the leaders moved, answer by answer")),
        *(
            f"{square} {letter}: {wording.name(step, h, 60)} · {wording.chance(step, h)}"
            for square, letter, h in zip(_COLOURS, "ABCD", leaders, strict=False)
        ),
    )
    moves = [f"{n}. {wording.move(step, move, 40)}" for n, move in enumerate(step.moves, 1)]
    caption = join("\n\n", [legend, lines(*fit(moves, _CAPTION_LENGTH - length(legend)))])
    return _draw(explanation.course(step, leaders)), caption


def _draw(course: Floats) -> bytes:
    """Plot a (moves + 1, leaders) array of probabilities."""
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", (_WIDTH, _HEIGHT), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(42 * _SCALE)
    moves = max(1, len(course) - 1)

    def at(move: int, p: float) -> tuple[float, float]:
        return _LEFT + (_RIGHT - _LEFT) * move / moves, _BOTTOM - (_BOTTOM - _TOP) * p

    for share in (0, 0.25, 0.5, 0.75, 1):
        pen.line([at(0, share), at(moves, share)], "#dddddd", 2 * _SCALE)
        pen.text((_LEFT - 24 * _SCALE, at(0, share)[1]), f"{share:.0%}", "#444444", font, anchor="rm")
    for move in range(0, moves + 1, ceil(moves / _MOST_LABELS)):
        pen.text((at(move, 0)[0], _BOTTOM + 30 * _SCALE), str(move), "#444444", font, anchor="mt")

    label_y = float(_BOTTOM + 44 * _SCALE)
    for colour, letter, column in reversed(list(zip(_COLOURS.values(), "ABCD", course.T, strict=False))):
        points = [at(move, p) for move, p in enumerate(column)]
        pen.line(points, colour, 8 * _SCALE, joint="curve")
        for point in points if moves <= 30 else ():
            pen.circle(point, 10 * _SCALE, colour)
        label_y = min(points[-1][1], label_y - 44 * _SCALE)  # never over the label below
        pen.text((_RIGHT + 30 * _SCALE, label_y), letter, colour, font, anchor="lm", stroke_width=_SCALE)

    file = io.BytesIO()
    image.reduce(_SCALE).save(file, "PNG", compress_level=3)
    return file.getvalue()
