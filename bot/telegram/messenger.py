"""Everything that the bot says to Telegram."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cachetools import LRUCache
from telegram import BotCommandScopeChat
from telegram.constants import CallbackQueryLimit, ChatAction, ParseMode
from telegram.error import BadRequest, InvalidToken, TelegramError

from bot.chat.event import Event
from bot.chat.screen import Button, Screen, clip
from bot.store.users import Shown
from bot.telegram import albums
from bot.telegram.albums import Album
from bot.telegram.api import Api
from bot.telegram.failures import patiently
from bot.telegram.profile import LANGUAGE_CODES
from bot.turns.turn import Refused
from kb import limits
from kb.language import _, speaking
from kb.text import check_size

log = logging.getLogger(__name__)

ALBUMS_KEPT = 5_000


class TelegramMessenger:
    def __init__(self, bot: Api, menu: Callable[[bool], Sequence[tuple[str, str]]]) -> None:
        self._bot, self._menu = bot, menu
        # By chat. An album that is forgotten, as at a restart, only stays in the chat.
        self._albums: LRUCache[int, Album] = LRUCache(ALBUMS_KEPT)

    def link(self, payload: str) -> str:
        return f"{self._bot.link}?start={payload}" if payload else f"{self._bot.link}?start"

    async def show(self, event: Event, message: int, screen: Screen, made: float) -> Shown:
        """Put a screen in a message's place, under its album. A new album moves it to the foot of the chat."""
        old = self._albums.get(event.chat)
        if old is None or message not in old.screens:
            old = Album((), (), (message,))
        message = old.screens[-1]  # a double tap names a message that its first tap may have replaced
        if old.photos == screen.album:
            return await self._show(event, message, screen, made)
        sent = await albums.send(self._bot, event, screen.album)
        try:
            shown = await self._show(event, 0 if sent else message, screen, made)
        except TelegramError:
            await albums.erase(self._bot, event.chat, sent)  # the next try sends its own
            raise
        self._albums[event.chat] = Album(screen.album, sent, (*filter(None, old.screens[-3:]), shown.message))
        left_behind = [message] if sent and message else []
        await albums.erase(self._bot, event.chat, [*old.messages, *left_behind])
        return shown

    async def _show(self, event: Event, message: int, screen: Screen, made: float) -> Shown:
        """Edit a message into the screen, or send it anew. If it is there already, it came some time after `made`."""
        request = {"chat_id": event.chat, **_content(screen)}
        sent = time.time()
        if message:
            try:
                edited = await self._bot.call("editMessageText", {"message_id": message, **request})
                date = edited.get("edit_date", 0) if isinstance(edited, dict) else 0
                return Shown(message, False, _landed(sent), date)
            except BadRequest as error:
                if "not modified" in error.message:
                    return Shown(message, False, made, 0)
        try:
            method = "sendPhoto" if screen.photo else "sendMessage"
            new = await self._bot.call(method, request | {"message_thread_id": event.topic or None})
            return Shown(new["message_id"], not event.topic, _landed(sent), new["date"])
        except BadRequest as error:
            if event.topic and ("thread" in error.message or "topic" in error.message.lower()):  # deleted, or closed
                return await self._show(replace(event, topic=0), 0, screen, made)
            if not screen.picture:
                raise
        return await self._show(event, message, Screen(screen.text, screen.buttons), made)

    async def acknowledge(self, event: Event, toast: str = "") -> bool:
        """Stop a tapped button's spinner, and tell whether Telegram took that. In the end it stops by itself."""
        request: dict[str, Any] = {"callback_query_id": event.handle}
        if toast:
            request |= {"text": clip(toast, CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH), "show_alert": True}
        with suppress(TelegramError):
            await self._bot.call("answerCallbackQuery", request)
            return True
        return False

    async def show_typing(self, event: Event) -> None:
        with suppress(TelegramError):
            await self._bot.send_chat_action(event.chat, ChatAction.TYPING, event.topic or None)

    async def erase(self, chat: int, message: int) -> None:
        with suppress(TelegramError):
            await self._bot.delete_message(chat, message)

    async def show_progress(self, event: Event, message: int, screen: Screen) -> int:
        with suppress(TelegramError):
            return (await self.show(event, message, screen, time.time())).message
        return message

    async def send_file(self, event: Event, name: str, data: bytes, caption: str = "") -> None:
        send = self._bot.send_photo if data.startswith(b"\x89PNG") else self._bot.send_document
        about: dict[str, Any] = {"filename": name, "caption": caption or None, "message_thread_id": event.topic or None}
        try:
            await patiently(lambda: send(event.chat, data, parse_mode=ParseMode.HTML, **about))
        except TelegramError as error:
            log.warning("a file could not be sent: %s", error)
            raise Refused(_("Telegram didn't take the file. Please try again.")) from None

    async def download(self, handle: str) -> bytes:
        try:
            file = await patiently(lambda: self._bot.get_file(handle))
            check_size(file.file_size or 0)
            return bytes(await patiently(file.download_as_bytearray))  # from disk, if the path is one that we can see
        except (InvalidToken, OSError):  # the first is PTB's name for a 404. Either's text may hold the token
            log.error(
                "An upload can't be read. A Bot API server of your own serves no files: run it with --local, "
                "and let the bot read its --dir under the same path."
            )
            raise Refused(_("I can't read files from this bot's Bot API server. The bot's log says why.")) from None
        except TelegramError as error:
            if "too big" in error.message:
                check_size(limits.FILE_BYTES + 1)
            log.warning("an upload could not be fetched: %s", error)
            raise Refused(_("I couldn't fetch the file from Telegram. Please send it again.")) from None

    async def set_menu(self, chat: int | None, operator: bool, language: str = "") -> None:
        """Set one chat's menu, or everyone's. For a chat, this fails until its user has opened the bot.

        There is a menu for each language that their Telegram may be in. All are in `language`, if they chose one.
        """
        scope = BotCommandScopeChat(chat) if chat else None

        async def set_one(theirs: str, code: str) -> None:
            with speaking(language or theirs), suppress(TelegramError):
                await self._bot.set_my_commands(self._menu(operator), scope, code or None)

        await asyncio.gather(*(set_one(theirs, code) for theirs, code in LANGUAGE_CODES.items()))


def _landed(sent: float) -> float:
    """Judge when a screen appeared: as soon as it was sent, unless the call was slower than anyone's reply."""
    return max(sent, time.time() - 1)


def _button(button: Button) -> dict[str, str]:
    fields = {"text": button.label}
    if button.url:
        fields["url"] = button.url
    else:
        fields["callback_data"] = button.data
    if button.style:
        fields["style"] = button.style
    return fields


def _content(screen: Screen) -> dict[str, Any]:
    # As a link preview, a picture can come and go in a message that is edited in place.
    preview = {"url": screen.picture, "prefer_large_media": True, "show_above_text": True}
    keyboard = [[_button(button) for button in row] for row in screen.buttons]
    about = {"parse_mode": "HTML", "reply_markup": {"inline_keyboard": keyboard} if keyboard else None}
    if screen.photo:
        return {"photo": screen.photo, "caption": screen.text, **about}
    return {"text": screen.text, "link_preview_options": preview if screen.picture else {"is_disabled": True}, **about}
