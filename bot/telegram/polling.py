"""Long polling. A batch is confirmed, by the next call's offset, only after it is committed to the inbox."""

import logging
from functools import partial
from typing import Any, NoReturn

from telegram.constants import PollingLimit
from telegram.error import Conflict, InvalidToken, TelegramError

from bot.retrying import persist
from bot.store.database import Unavailable
from bot.telegram.api import Api
from bot.telegram.dispatcher import Dispatcher
from bot.telegram.pulse import Pulse
from bot.telegram.updates import KINDS, to_event

log = logging.getLogger(__name__)

WAIT_SECONDS = 25


async def poll(bot: Api, dispatcher: Dispatcher, pulse: Pulse) -> NoReturn:
    async def take(offset: int | None) -> int | None:
        """Store a batch, and give the offset that confirms it."""
        caught_up = dispatcher.resumed.is_set()
        # An offset is sent only until it has been heard, because after an idle week ids start again anywhere.
        wait = WAIT_SECONDS if offset is None else 1
        updates = await _fetch(bot, offset, wait if caught_up else 0)
        events = [event for update in updates if (event := to_event(update, bot.username))]
        await dispatcher.store(events)
        if caught_up:
            dispatcher.wake(event.chat for event in events)
        elif len(updates) not in (1, PollingLimit.MAX_LIMIT):  # an offset that is repeated at once gets only one
            # The backlog is stored before any reply goes out, so that it isn't taken to answer those replies.
            await dispatcher.resume()
        return updates[-1]["update_id"] + 1 if updates else None

    offset = None
    while True:
        offset = await persist(partial(take, offset), _is_survivable)
        pulse.beat()


async def _fetch(bot: Api, offset: int | None, wait: int) -> list[dict[str, Any]]:
    request = {"offset": offset, "timeout": wait, "allowed_updates": KINDS}
    try:
        return list(await bot.call("getUpdates", request))
    except Conflict:
        log.error("Another process is taking this bot's updates (409). Stop it, or give it its own token.")
        raise


def _is_survivable(error: Exception) -> bool:
    return isinstance(error, TelegramError | Unavailable) and not isinstance(error, InvalidToken)
