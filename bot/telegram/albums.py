"""A screen's album: photos that Telegram fetches by their addresses, and shows side by side above the screen.

Pictures are only ever a help. One that Telegram can't fetch is left out, and any other trouble leaves them all out.
"""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from telegram.constants import MediaGroupLimit, MessageLimit
from telegram.error import BadRequest, TelegramError

from bot.chat.event import Event
from bot.chat.screen import Photo, clip, share
from bot.telegram.api import Api

PATIENCE = 3  # seconds that a screen waits for its album
_FAILED = re.compile(r"message #(\d+)")


class Album(NamedTuple):
    """What stands above a chat's screen."""

    photos: Sequence[Photo]
    messages: Sequence[int]
    screens: Sequence[int]  # the messages that the screen has been in, the present one last


async def send(bot: Api, event: Event, photos: Sequence[Photo]) -> list[int]:
    """Send what will load in time, and give the messages that hold it."""
    sent: list[int] = []
    size = MediaGroupLimit.MAX_MEDIA_LENGTH
    with suppress(TelegramError, TimeoutError):
        async with asyncio.timeout(PATIENCE):
            for start in range(0, len(photos), size):
                sent += await _send_group(bot, event, list(photos[start : start + size]))
    return sent


async def erase(bot: Api, chat: int, messages: Sequence[int]) -> None:
    with suppress(TelegramError):
        if messages:
            await bot.call("deleteMessages", {"chat_id": chat, "message_ids": list(messages)})


async def _send_group(bot: Api, event: Event, photos: list[Photo]) -> list[int]:
    where = {"chat_id": event.chat, "message_thread_id": event.topic or None, "disable_notification": True}
    while len(photos) > 1:
        # Telegram shows an album's caption only if it has just one.
        media = [{"type": "photo", "media": photo.url} for photo in photos]
        media[0]["caption"] = _caption(photos)
        try:
            return [each["message_id"] for each in await bot.call("sendMediaGroup", where | {"media": media})]
        except BadRequest as error:
            failed = _FAILED.search(error.message)
            if not failed or not 0 < int(failed[1]) <= len(photos):
                raise
            del photos[int(failed[1]) - 1]
    alone = {"photo": photos[0].url, "caption": _caption(photos)}
    return [(await bot.call("sendPhoto", where | alone))["message_id"]]


def _caption(photos: Sequence[Photo]) -> str:
    """Name the photos in their order, and then credit them. Those that share a label or a credit share its line."""

    def numbered(texts: Sequence[str]) -> list[str]:
        places = {text: [str(n) for n, other in enumerate(texts, 1) if other == text] for text in texts if text}
        return [text if len(ns) == len(texts) else f"{', '.join(ns)}: {text}" for text, ns in places.items()]

    labels = numbered([clip(photo.label, 200) for photo in photos])
    rows = [*labels, *(f"📷 {credit}" for credit in numbered([photo.credit for photo in photos]))]
    return "\n".join(share(rows, MessageLimit.CAPTION_LENGTH - len(rows)))
