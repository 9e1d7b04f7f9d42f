"""Trying again: which failures pass, and how long to wait."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import TypeVar

from telegram.error import BadRequest, Conflict, NetworkError, RetryAfter, TelegramError

T = TypeVar("T")
log = logging.getLogger(__name__)

PATIENCE_SECONDS = 6


def is_passing(error: Exception) -> bool:
    """Tell whether Telegram may take the same request later."""
    if isinstance(error, BadRequest):  # to PTB, a kind of NetworkError
        return False
    return isinstance(error, NetworkError | RetryAfter | Conflict) or type(error) is TelegramError


async def persist(
    attempt: Callable[[], Awaitable[T]], passes: Callable[[Exception], bool] = is_passing, *, forever: bool = False
) -> T:
    """Try until it works. Unless `forever`, give up after a few seconds, not counting the waits that a 429 asks for."""
    deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.1
    while True:
        try:
            return await attempt()
        except Exception as error:
            if not passes(error) or (not forever and time.monotonic() > deadline):
                raise
            # A caller that can give up reports the failure itself.
            log.log(
                logging.WARNING if forever else logging.DEBUG, "to be tried again: %s: %s", type(error).__name__, error
            )
            if isinstance(error, RetryAfter):
                asked = error.retry_after
                wait = asked.total_seconds() if isinstance(asked, timedelta) else asked
                deadline += wait
            else:
                wait, pause = pause, min(5, 2 * pause)
        await asyncio.sleep(wait)
