"""A screen is one message: text, buttons and perhaps a picture. Any text is escaped unless it is marked as Html."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, Literal, NamedTuple, TypeVar

from kb.language import _

T = TypeVar("T")

DATA_BYTES = 64
LABEL_LENGTH = 60
MESSAGE_LENGTH = 4096
_DATA = re.compile(r"[a-z_]+(:-?[0-9]{1,18})*")


class Html(str):
    """Text that is already safe to send."""


Style = Literal["", "primary", "success", "danger"]


class Button(NamedTuple):
    label: str
    data: str = ""
    url: str = ""
    style: Style = ""


Row = Sequence[Button]


class Photo(NamedTuple):
    url: str
    label: str = ""
    credit: str = ""


@dataclass(frozen=True, slots=True)
class Screen:
    text: str  # HTML
    buttons: Sequence[Row] = ()
    picture: str = ""  # a URL for Telegram to fetch
    expects: str = ""  # like a button's data: the action that takes what the user types next
    photo: str = ""  # Telegram's id for a file, of which the text is then the caption. Never for an edit
    album: Sequence[Photo] = ()  # shown side by side above the message


def screen(*paragraphs: str, buttons: Iterable[Row] = (), picture: str = "", expects: str = "") -> Screen:
    """Lay out a screen, leaving out empty paragraphs and rows."""
    return Screen(join("\n\n", paragraphs), [row for row in buttons if row], picture, expects)


def pack(action: str, *numbers: int) -> str:
    data = action + ":%d" * len(numbers) % numbers
    if len(data) > DATA_BYTES:
        raise ValueError(f"the data of a {action} button is over {DATA_BYTES} bytes")
    return data


def unpack(data: str) -> tuple[str, list[int]]:
    """Split a button's data, which anyone can forge. Malformed data has no action."""
    action, *numbers = data.split(":") if _DATA.fullmatch(data) else [""]
    return action, list(map(int, numbers))


def button(label: str, action: str, *numbers: int, style: Style = "") -> Button:
    return Button(clip(label, LABEL_LENGTH), pack(action, *numbers), "", style)


def rows(buttons: Sequence[Button], width: int) -> list[Row]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def escape(text: str) -> str:
    return text if isinstance(text, Html) else html.escape(text, quote=False)


def join(separator: str, parts: Iterable[str]) -> Html:
    return Html(separator.join([escape(part) for part in parts if part]))


def lines(*parts: str) -> Html:
    return join("\n", parts)


def bold(text: str) -> Html:
    return Html(text and f"<b>{escape(text)}</b>")


def italic(text: str) -> Html:
    return Html(text and f"<i>{escape(text)}</i>")


def expandable(text: str) -> Html:
    """Quote a long text, of which Telegram shows the first lines until it is tapped."""
    return Html(text and f"<blockquote expandable>{escape(text)}</blockquote>")


def length(text: str) -> int:
    """Count as Telegram does, where an emoji takes two."""
    return len(text.encode("utf-16-le")) // 2


def plain(text: str) -> str:
    """Give the text that a reader sees."""
    return html.unescape(re.sub("<[^>]*>", "", text)) if isinstance(text, Html) else text


def room_beside(paragraphs: Iterable[str]) -> int:
    """Count the characters that a message has left beside these."""
    return MESSAGE_LENGTH - sum(length(plain(paragraph)) + 2 for paragraph in paragraphs if paragraph)


def clip(text: str, most: int) -> str:
    if len(text) * 2 <= most or length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * most - 2].decode("utf-16-le", "ignore").rstrip() + "…"


def fit(items: Sequence[str], most: int) -> list[str]:
    """Keep the first lines that fit in `most` characters, and count the rest in a last line."""
    for count, item in enumerate(items):
        most -= length(item) + 1
        if most < 30:
            return [*items[:count], _("…and {count} more").format(count=len(items) - count)]
    return list(items)


def share(texts: Sequence[str], most: int) -> list[str]:
    """Clip texts so that all of them fit in `most` characters. The short ones leave their room to the long."""
    if 2 * sum(map(len, texts)) <= most:
        return list(texts)
    clipped = {}
    for left, text in zip(range(len(texts), 0, -1), sorted(texts, key=length), strict=True):
        clipped[text] = clip(text, max(most // left, 2))
        most -= length(clipped[text])
    return [clipped[text] for text in texts]


class Page(Generic[T]):
    """One page of a long list. A number out of range gives the nearest page."""

    def __init__(self, items: Sequence[T], number: int, size: int = 8) -> None:
        self._count = max(1, ceil(len(items) / size))
        self.number = min(max(number, 0), self._count - 1)
        self.start = self.number * size
        self.items = items[self.start : self.start + size]

    def turners(self, action: str, *numbers: int) -> Row:
        """Make the buttons for the pages before and after. The page's number comes last in their data."""
        pages = (("‹ {}/{}", self.number - 1), ("{}/{} ›", self.number + 1))
        return [
            button(label.format(page + 1, self._count), action, *numbers, page)
            for label, page in pages
            if 0 <= page < self._count
        ]
