"""Long polling. A batch is confirmed, by the next call's offset, only after it is committed to the inbox."""

import asyncio
import logging
from itertools import count
from typing import NoReturn

from telegram import Bot
from telegram.constants import PollingLimit
from telegram.error import Conflict, EndPointNotFound, InvalidToken, TelegramError

from bot.store.database import Unavailable
from bot.telegram.dispatcher import Dispatcher
from bot.telegram.messenger import pause_after
from bot.telegram.pulse import Pulse
from bot.telegram.request import SECONDS
from bot.telegram.updates import KINDS, to_event

log = logging.getLogger(__name__)

WAIT_SECONDS = 25


async def poll(bot: Bot, dispatcher: Dispatcher, pulse: Pulse) -> NoReturn:
    offset: int | None = None
    caught_up = False
    failures = count()
    while True:
        # An offset is sent only until it has been heard, because after an idle week ids start again anywhere.
        wait = 0 if not caught_up else WAIT_SECONDS if offset is None else 1
        try:
            request = {"offset": offset, "timeout": wait, "allowed_updates": KINDS}
            updates = await bot.do_api_request("getUpdates", request, read_timeout=wait + SECONDS)
            events = [event for update in updates if (event := to_event(update, bot.username))]
            await dispatcher.store(events)
            offset = updates[-1]["update_id"] + 1 if updates else None
            if caught_up:
                dispatcher.wake(event.chat for event in events)
            elif len(updates) < PollingLimit.MAX_LIMIT:
                # The backlog is stored before any reply goes out, so that it isn't taken to answer those replies.
                await dispatcher.resume()
                caught_up = True
            failures = count()
            pulse.beat()
        except EndPointNotFound:
            raise InvalidToken from None  # how `do_api_request` reports a revoked token
        except (TelegramError, Unavailable) as error:
            if isinstance(error, Conflict):
                log.error("Another process is taking this bot's updates (409). Stop it, or give it its own token.")
            else:
                log.warning("updates can't be taken, and will be tried again: %s: %s", type(error).__name__, error)
            await asyncio.sleep(pause_after(error, next(failures)))
