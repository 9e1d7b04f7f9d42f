"""The one loop that tries again. The caller says which failures pass, and when to give up."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable
from math import inf
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)

FIRST_PAUSE, LONGEST_PAUSE = 0.1, 5  # seconds


async def persist(
    attempt: Callable[[], Awaitable[T]], passes: Callable[[Exception], bool], seconds: float = inf, tries: float = inf
) -> T:
    """Try until it works, or raise the last failure. A wait that a failure asks for doesn't count toward `seconds`."""
    deadline, pause = time.monotonic() + seconds, FIRST_PAUSE
    while True:
        try:
            return await attempt()
        except Exception as error:
            tries -= 1
            if not passes(error) or not tries or time.monotonic() > deadline:
                raise
            # A caller that can give up reports the failure itself.
            level = logging.WARNING if seconds == tries == inf else logging.DEBUG
            log.log(level, "to be tried again: %s: %s", type(error).__name__, error)
            if asked := getattr(error, "retry_after", None):  # Telegram's 429
                wait = asked.total_seconds()
                deadline += wait
            else:
                wait = pause * random.uniform(0.5, 1)  # so that those who failed together don't try again together
                pause = min(LONGEST_PAUSE, 2 * pause)
        await asyncio.sleep(wait)
