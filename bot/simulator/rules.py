"""What Telegram refuses in a request: broken HTML, anything past its sizes, and a malformed menu or webhook."""

import html
import re
from typing import Any
from urllib.parse import urlsplit

from telegram.constants import (
    SUPPORTED_WEBHOOK_PORTS,
    BotCommandLimit,
    InlineKeyboardButtonLimit,
    InlineKeyboardMarkupLimit,
)

_TAGS = {"b", "strong", "i", "em", "u", "ins", "s", "strike", "del", "a", "code", "pre", "blockquote"}
_TAGS |= {"tg-spoiler", "tg-time"}
_TAG = re.compile(r"<(/?)([\w-]*)(\s[^<>]*)?(>?)")
_TIME = re.compile(r' unix="\d+"( format="([rR]|[tTdDwW]*)")?')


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
        for closing, name, attributes, end in _TAG.findall(text):
            if not end or name not in _TAGS:
                raise bad_request(f'can\'t parse entities: Unsupported start tag "{name}"')
            if name == "tg-time" and not closing and not _TIME.fullmatch(attributes):
                raise bad_request("can't parse entities: Invalid date-time format specified")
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
        if button.get("style", "") not in ("", "default", "primary", "success", "danger"):
            raise bad_request("can't parse inline keyboard button: invalid button style specified")
        if "url" in button:
            if not re.fullmatch(r"(https?|tg)://\S+", button["url"]):
                raise bad_request("BUTTON_URL_INVALID")
        elif not 0 < len(button.get("callback_data", "").encode()) <= InlineKeyboardButtonLimit.MAX_CALLBACK_DATA:
            raise bad_request("BUTTON_DATA_INVALID")
    return keyboard


def checked_menu(commands: list[dict[str, str]]) -> dict[str, str]:
    if len(commands) > BotCommandLimit.MAX_COMMAND_NUMBER:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    menu = {entry["command"]: entry["description"] for entry in commands}
    for command, description in menu.items():
        if not (re.fullmatch("[a-z0-9_]{1,32}", command) and 0 < len(description) <= BotCommandLimit.MAX_DESCRIPTION):
            raise bad_request("BOT_COMMAND_INVALID")
    return menu


def checked_language(request: dict[str, Any]) -> str:
    code: str = request.get("language_code", "")
    if not re.fullmatch("([a-z]{2})?", code):
        raise bad_request("invalid language code specified")
    return code


def check_webhook(url: str, secret: str, is_local: bool) -> None:
    if not re.fullmatch("[A-Za-z0-9_-]{0,256}", secret):
        raise bad_request("secret token contains unallowed characters")
    parts = urlsplit(url)
    if not parts.hostname:
        raise bad_request("invalid webhook URL specified")
    if is_local or re.fullmatch(r"localhost|127(\.\d+){3}|::1", parts.hostname):  # loopback stands for a TLS proxy
        return
    if parts.scheme != "https":
        raise bad_request("bad webhook: An HTTPS URL must be provided for webhook")
    if (parts.port or 443) not in SUPPORTED_WEBHOOK_PORTS:
        raise bad_request("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443")
