"""What Telegram refuses in a message: broken HTML, and anything past its sizes."""

import html
import re
from typing import Any

from telegram.constants import InlineKeyboardButtonLimit, InlineKeyboardMarkupLimit

_TAGS = {"b", "strong", "i", "em", "u", "ins", "s", "strike", "del", "a", "code", "pre", "blockquote", "tg-spoiler"}
_TAG = re.compile(r"<(/?)([\w-]*)(?:\s[^<>]*)?(>?)")


class Refusal(Exception):
    """An error as the Bot API returns it."""

    def __init__(self, description: str, code: int = 400, retry_after: int = 0) -> None:
        super().__init__(description)
        self.code, self.retry_after = code, retry_after


def bad_request(cause: str) -> Refusal:
    return Refusal(f"Bad Request: {cause}")


def shown_text(text: str, parse_mode: str | None, most: int) -> str:
    """Give the text as the user would see it."""
    if parse_mode == "HTML":
        opened = []
        for closing, name, end in _TAG.findall(text):
            if not end or name not in _TAGS:
                raise bad_request(f'can\'t parse entities: Unsupported start tag "{name}"')
            if not closing:
                opened.append(name)
            elif not opened or opened.pop() != name:
                raise bad_request(f'can\'t parse entities: Unmatched end tag "{name}"')
        if opened:
            raise bad_request(f"can't parse entities: Can't find end tag corresponding to start tag \"{opened[-1]}\"")
        text = html.unescape(_TAG.sub("", text))
    if len(text.strip().encode("utf-16-le")) // 2 > most:
        raise bad_request("message is too long")
    return text.strip()


def checked_keyboard(markup: dict[str, Any] | None) -> list[list[dict[str, str]]]:
    keyboard: list[list[dict[str, str]]] = markup["inline_keyboard"] if markup else []
    buttons = [button for row in keyboard for button in row]
    too_wide = any(len(row) > InlineKeyboardMarkupLimit.BUTTONS_PER_ROW for row in keyboard)
    if too_wide or len(buttons) > InlineKeyboardMarkupLimit.TOTAL_BUTTON_NUMBER:
        raise bad_request("reply markup is too long")
    for button in buttons:
        if not button["text"].strip():
            raise bad_request("inline keyboard button text is empty")
        if "url" in button:
            if not re.fullmatch(r"(https?|tg)://\S+", button["url"]):
                raise bad_request("BUTTON_URL_INVALID")
        elif not 0 < len(button.get("callback_data", "").encode()) <= InlineKeyboardButtonLimit.MAX_CALLBACK_DATA:
            raise bad_request("BUTTON_DATA_INVALID")
    return keyboard
