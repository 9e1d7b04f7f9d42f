"""Play the README's chat on the simulator, and draw its screens side by side: `python docs/draw_chat.py`."""

import asyncio
import re
from dataclasses import dataclass
from html import escape, unescape
from pathlib import Path
from textwrap import wrap
from unittest.mock import patch

from bot.simulator.person import Person
from bot.simulator.stage import staged
from bot.simulator.telegram import Output

PICTURE = Path(__file__).with_name("chat.svg")
README = Path(__file__).parents[1] / "README.md"

PHONE, GAP, MARGIN = 252, 10, 10  # in pixels: a phone's width, the space between two, and the space inside one
BAR, LINE, BUTTON, SEAM = 38, 18, 28, 3  # heights: the title bar, a line of text, a button, the space between buttons
INSIDE = PHONE - 2 * MARGIN
LETTERS = 28  # to a line. The reader's browser chooses the font, so this leaves room for a wide one
STYLE = """
text { font: 13px -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif; fill: #111 }
.b { font-weight: bold } .i { font-style: italic }
.label { font-size: 12px; fill: #fff; text-anchor: middle } .title { fill: #fff; font-weight: bold }
.phone { fill: #d5e4c6 } .bar { fill: #3f6f9c } .bubble { fill: #fff }
.button { fill: #5f7d5a } .primary { fill: #2678c4 } .success { fill: #1f8a44 }
.tapped { stroke: #ffb300; stroke-width: 3 }
"""


@dataclass(frozen=True)
class Shot:
    """A screen as the user left it."""

    screen: Output
    html: str
    tapped: str


async def play(taps: list[str]) -> list[Shot]:
    """Take a shot at each tap that leads to another screen. A tick only changes the screen that it is on."""
    async with staged() as stage:
        with patch.object(stage.simulator, "inspect") as inspect:  # the simulator's own texts have lost their bold
            person, shots = Person(stage.simulator, 1), []
            person.send("/start car")
            await stage.settle()
            for label in taps:
                if label not in person.signs:
                    texts = [sent["text"] for (_method, sent), _named in inspect.call_args_list if "parse_mode" in sent]
                    shots.append(Shot(person.screen, texts[-1], label))
                person.tap(label)
                await stage.settle()
            return shots


def draw(shots: list[Shot]) -> str:
    chats, bottoms = zip(*map(_chat, shots), strict=True)
    width, height = len(shots) * (PHONE + GAP) - GAP, max(bottoms) + MARGIN
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">', f"<style>{STYLE}</style>"]
    for place, chat in enumerate(chats):
        parts.append(f'<g transform="translate({place * (PHONE + GAP)})">')
        parts += [_box("phone", 0, 0, PHONE, height), _box("bar", 0, 0, PHONE, BAR), _text("title", 20, 24, "Likelier")]
        parts += [*chat, "</g>"]
    return "\n".join([*parts, "</svg>\n"])


def _chat(shot: Shot) -> tuple[list[str], int]:
    """Draw a message and its keyboard, and tell how far down they reach."""
    lines, top = _lines(shot.html), BAR + MARGIN
    height = len(lines) * LINE + 14
    parts = [_box("bubble", MARGIN, top, INSIDE, height)]
    parts += [_text(tag, 2 * MARGIN, top + 2 + at * LINE, line) for at, (tag, line) in enumerate(lines, 1) if line]
    y = top + height
    for row in shot.screen.keyboard:
        width = (INSIDE + SEAM) / len(row) - SEAM
        for place, button in enumerate(row):
            x = MARGIN + place * (width + SEAM)
            kind = button.get("style", "button") + (" tapped" if button["text"] == shot.tapped else "")
            parts += [_box(kind, x, y + SEAM, width, BUTTON), _text("label", x + width / 2, y + 22, button["text"])]
        y += SEAM + BUTTON
    return parts, y


def _lines(html: str) -> list[tuple[str, str]]:
    """Wrap a message. Each line goes with the tag that its paragraph opens with, if any."""
    lines = []
    for paragraph in html.split("\n"):
        tag = re.match(r"<(\w+)>", paragraph)
        plain = unescape(re.sub(r"<.*?>", "", paragraph))
        lines += [(tag[1] if tag else "", line) for line in wrap(plain, LETTERS) or [""]]
    return lines


def _box(kind: str, x: float, y: float, width: float, height: float) -> str:
    return f'<rect class="{kind}" x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="8"/>'


def _text(kind: str, x: float, y: float, text: str) -> str:
    return f'<text class="{kind}" x="{x:g}" y="{y:g}">{escape(text, quote=False)}</text>'


def picture() -> str:
    taps = re.findall(r"(?m)^> (.+)", README.read_text(encoding="utf-8"))
    return draw(asyncio.run(play(taps)))


if __name__ == "__main__":
    PICTURE.write_text(picture(), encoding="utf-8")
