"""Everything that the bot says to Telegram.

A tap's two calls go through `do_api_request`, which spares building objects for a reply that nobody reads.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any, TypeVar

from telegram import Bot, BotCommandScopeChat
from telegram.constants import ParseMode
from telegram.error import BadRequest, Forbidden, NetworkError, RetryAfter, TelegramError

from bot.chat.event import Event
from bot.chat.screen import Screen
from bot.store.users import Shown
from bot.turns.turn import Refused
from kb import limits
from kb.language import LANGUAGES, _, speaking
from kb.text import check_size

T = TypeVar("T")
log = logging.getLogger(__name__)

TRIES = 4


def pause_after(error: Exception, failures: int) -> float:
    """Choose how many seconds to wait before trying again."""
    if isinstance(error, RetryAfter):
        wait = error.retry_after
        return wait.total_seconds() if isinstance(wait, timedelta) else wait
    return min(5, 0.1 * 2.0 ** min(failures, 10))


class TelegramMessenger:
    def __init__(self, bot: Bot, menu: Callable[[bool], Sequence[tuple[str, str]]]) -> None:
        self._bot, self._menu = bot, menu

    def link(self, payload: str) -> str:
        return f"{self._bot.link}?start={payload}" if payload else f"{self._bot.link}?start"

    async def show(self, chat: int, message: int, screen: Screen, made: float) -> Shown:
        """Edit a message into the screen, or send it anew. If it is there already, it came some time after `made`."""
        request = {"chat_id": chat, **_content(screen)}
        sent = time.time()
        if message:
            try:
                edited = await self._bot.do_api_request("editMessageText", {"message_id": message, **request})
                return Shown(
                    message, False, _landed(sent), edited.get("edit_date", 0) if isinstance(edited, dict) else 0
                )
            except BadRequest as error:
                if "not modified" in error.message:
                    return Shown(message, False, made, 0)
        try:
            new = await self._bot.do_api_request("sendMessage", request)
            return Shown(new["message_id"], True, _landed(sent), new["date"])
        except BadRequest:
            if not screen.picture:
                raise
        return await self.show(chat, message, Screen(screen.text, screen.buttons), made)

    async def acknowledge(self, event: Event, toast: str = "") -> None:
        """Stop a tapped button's spinner. It stops by itself in the end, so a failure doesn't matter."""
        request = {"callback_query_id": event.handle, **({"text": toast, "show_alert": True} if toast else {})}
        with suppress(TelegramError):
            await self._bot.do_api_request("answerCallbackQuery", request)

    async def erase(self, chat: int, message: int) -> None:
        with suppress(TelegramError):
            await self._bot.delete_message(chat, message)

    async def show_progress(self, event: Event, message: int, screen: Screen) -> int:
        if event.kind == "tap":
            await self.acknowledge(event)
        with suppress(TelegramError):
            return (await self.show(event.chat, message, screen, time.time())).message
        return message

    async def send_file(self, chat: int, name: str, data: bytes, caption: str = "") -> None:
        send = self._bot.send_photo if data.startswith(b"\x89PNG") else self._bot.send_document
        try:
            await _persist(lambda: send(chat, data, filename=name, caption=caption or None, parse_mode=ParseMode.HTML))
        except TelegramError as error:
            log.warning("a file could not be sent: %s", error)
            raise Refused(_("Telegram didn't take the file. Please try again.")) from None

    async def download(self, handle: str) -> bytes:
        try:
            file = await _persist(lambda: self._bot.get_file(handle))
            check_size(file.file_size or 0)
            return bytes(await _persist(file.download_as_bytearray))
        except TelegramError as error:
            if "too big" in error.message:
                check_size(limits.FILE_BYTES + 1)
            raise Refused(_("I couldn't fetch the file from Telegram. Please send it again.")) from None

    async def set_menu(self, chat: int, operator: bool) -> None:
        """Give one chat its own menu, in the current language. This fails until its user has opened the bot."""
        with suppress(TelegramError):
            await self._bot.set_my_commands(self._menu(operator), BotCommandScopeChat(chat))

    async def set_default_menus(self) -> None:
        for code in LANGUAGES:
            with speaking(code), suppress(TelegramError):
                await self._bot.set_my_commands(self._menu(False), language_code=None if code == "en" else code)


def is_final(error: TelegramError) -> bool:
    """Tell whether the same request would only fail again."""
    return isinstance(error, BadRequest | Forbidden) or not (
        isinstance(error, NetworkError | RetryAfter) or type(error) is TelegramError
    )


async def _persist(call: Callable[[], Awaitable[T]]) -> T:
    for failures in range(TRIES - 1):
        try:
            return await call()
        except TelegramError as error:
            if is_final(error):
                raise
            await asyncio.sleep(pause_after(error, failures))
    return await call()


def _landed(sent: float) -> float:
    """Judge when a screen appeared: as soon as it was sent, unless the call was slower than anyone's reply."""
    return max(sent, time.time() - 1)


def _content(screen: Screen) -> dict[str, Any]:
    # As a link preview, a picture can come and go in a message that is edited in place.
    preview = {"url": screen.picture, "prefer_large_media": True, "show_above_text": True}
    keyboard = [
        [{"text": b.label, "url": b.url} if b.url else {"text": b.label, "callback_data": b.data} for b in row]
        for row in screen.buttons
    ]
    return {
        "text": screen.text,
        "parse_mode": "HTML",
        "link_preview_options": preview if screen.picture else {"is_disabled": True},
        "reply_markup": {"inline_keyboard": keyboard} if keyboard else None,
    }
