"""Which of Telegram's failures pass, and how long somebody who is waiting is kept waiting for that."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from telegram.error import BadRequest, Conflict, NetworkError, RetryAfter, TelegramError

from bot.retrying import persist

T = TypeVar("T")

PATIENCE_SECONDS = 6


def is_passing(error: Exception) -> bool:
    """Tell whether Telegram may take the same request later."""
    if isinstance(error, BadRequest):  # to PTB, a kind of NetworkError
        return False
    return isinstance(error, NetworkError | RetryAfter | Conflict) or type(error) is TelegramError


async def patiently(call: Callable[[], Awaitable[T]]) -> T:
    return await persist(call, is_passing, PATIENCE_SECONDS)
