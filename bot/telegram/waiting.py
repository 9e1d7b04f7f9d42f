"""What a user sees while they wait: a tapped button's spinner stops in time, and a slow turn shows as typing.

Telegram takes one answer to a tap, for about 15 seconds. It is held back for a moment in case the turn has a notice to
put in it, and then given whatever the chat is waiting for.
"""

import asyncio
import time
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from cachetools import TTLCache

from bot.chat.event import Event
from bot.telegram.messenger import TelegramMessenger

MOMENT_SECONDS = 1.2
TYPING_SECONDS = 4  # Telegram shows it for five


class Waiting:
    def __init__(self, messenger: TelegramMessenger) -> None:
        self._messenger = messenger
        self._spinning: dict[int, asyncio.TimerHandle] = {}
        self._overdue: TTLCache[int, bool] = TTLCache(10_000, 3600)  # taps that were acknowledged before their turn
        self.calls: set[asyncio.Task[Any]] = set()

    def aside(self, call: Coroutine[None, None, Any]) -> None:
        """Make a call that nothing has to wait for."""
        task = asyncio.create_task(call)
        self.calls.add(task)
        task.add_done_callback(self.calls.discard)

    def expect(self, tap: Event) -> None:
        if tap.id not in self._spinning:
            self._spinning[tap.id] = asyncio.get_running_loop().call_later(MOMENT_SECONDS, self._time_out, tap)

    def acknowledge(self, tap: Event) -> None:
        if self._is_ours_to_answer(tap):
            self.aside(self._messenger.acknowledge(tap))

    async def toast(self, tap: Event, text: str) -> bool:
        """Show a notice over the chat, and tell whether that was still possible."""
        if time.time() - tap.time > MOMENT_SECONDS:  # whichever replica received it may have answered it
            self._time_out(tap)
        return self._is_ours_to_answer(tap) and await self._messenger.acknowledge(tap, text)

    @contextmanager
    def typing(self, event: Event) -> Iterator[None]:
        """Show that the bot is at work, if the block takes more than a moment."""
        loop = asyncio.get_running_loop()
        timer: asyncio.TimerHandle

        def show() -> None:
            nonlocal timer
            timer = loop.call_later(TYPING_SECONDS, show)
            self.aside(self._messenger.show_typing(event))

        timer = loop.call_later(MOMENT_SECONDS, show)
        try:
            yield
        finally:
            timer.cancel()

    def stop(self) -> None:
        for timer in self._spinning.values():
            timer.cancel()
        for call in self.calls:
            call.cancel()

    def _is_ours_to_answer(self, tap: Event) -> bool:
        if timer := self._spinning.pop(tap.id, None):
            timer.cancel()
        return tap.id not in self._overdue

    def _time_out(self, tap: Event) -> None:
        self.acknowledge(tap)
        self._overdue[tap.id] = True
