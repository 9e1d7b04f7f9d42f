"""What a user sees while they wait: a tapped button's spinner stops in time, and a slow turn shows as typing.

Telegram takes one answer to a tap, for about 15 seconds. It is held back for a moment in case the turn has a notice to
put in it, and then given whatever the chat is waiting for.
"""

import asyncio
import time
from collections.abc import Awaitable, Coroutine
from typing import Any, TypeVar

from cachetools import TTLCache

from bot.chat.event import Event
from bot.telegram.messenger import TelegramMessenger

T = TypeVar("T")

MOMENT_SECONDS = 1.2
TYPING_SECONDS = 4  # Telegram shows it for five
TICK_SECONDS = 0.2  # one timer serves all who wait: a timer each is a measurable part of a tap's cost


class Waiting:
    def __init__(self, messenger: TelegramMessenger) -> None:
        self._messenger = messenger
        self._spinning: dict[int, tuple[float, Event]] = {}  # each with the time at which a sign of life is due
        self._working: dict[int, tuple[float, Event]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._overdue: TTLCache[int, bool] = TTLCache(10_000, 3600)  # taps that were acknowledged before their turn
        self.calls: set[asyncio.Task[Any]] = set()

    def aside(self, call: Coroutine[None, None, Any]) -> None:
        """Make a call that nothing has to wait for."""
        task = asyncio.create_task(call)
        self.calls.add(task)
        task.add_done_callback(self.calls.discard)

    def expect(self, tap: Event) -> None:
        self._spinning.setdefault(tap.id, (self._due(), tap))

    def acknowledge(self, tap: Event) -> None:
        if self._is_ours_to_answer(tap):
            self.aside(self._messenger.acknowledge(tap))

    async def toast(self, tap: Event, text: str) -> bool:
        """Show a notice over the chat, and tell whether that was still possible."""
        if time.time() - tap.time > MOMENT_SECONDS:  # whichever replica received it may have answered it
            self._time_out(tap)
        return self._is_ours_to_answer(tap) and await self._messenger.acknowledge(tap, text)

    async def typing(self, event: Event, work: Awaitable[T]) -> T:
        """Show that the bot is at work, if that takes more than a moment."""
        self._working[event.id] = self._due(), event
        try:
            return await work
        finally:
            del self._working[event.id]

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        for call in self.calls:
            call.cancel()

    def _due(self) -> float:
        self._timer = self._timer or asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)
        return time.monotonic() + MOMENT_SECONDS

    def _tick(self) -> None:
        now = time.monotonic()
        for tap in [tap for due, tap in self._spinning.values() if due < now]:
            self._time_out(tap)
        for event in [event for due, event in self._working.values() if due < now]:
            self._working[event.id] = now + TYPING_SECONDS, event
            self.aside(self._messenger.show_typing(event))
        is_needed = self._spinning or self._working
        self._timer = asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick) if is_needed else None

    def _is_ours_to_answer(self, tap: Event) -> bool:
        self._spinning.pop(tap.id, None)
        return tap.id not in self._overdue

    def _time_out(self, tap: Event) -> None:
        self.acknowledge(tap)
        self._overdue[tap.id] = True
