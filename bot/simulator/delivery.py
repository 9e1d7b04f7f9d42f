"""Telegram's side of a webhook. A chat's messages are one queue and its taps another, so either can overtake.

Each queue is posted in order, each update until it gets a 2xx or expires.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress

import aiohttp

from bot.simulator.telegram import Telegram
from bot.simulator.updates import Json

RETRY_SECONDS = 0.05

Queue = tuple[str, int]  # a kind of update, and a chat
Balancer = Callable[[str], Sequence[str]]  # from the registered URL to those that get an update, all at once


@asynccontextmanager
async def delivering(telegram: Telegram, balancer: Balancer = lambda url: [url]) -> AsyncIterator[None]:
    """Post updates whenever a webhook is set, for as long as the block lasts."""
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(60)) as session:
        task = asyncio.create_task(_Courier(telegram, session, balancer).run())
        try:
            yield
        finally:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task


class _Courier:
    def __init__(self, telegram: Telegram, session: aiohttp.ClientSession, balancer: Balancer) -> None:
        self._telegram, self._session, self._balancer = telegram, session, balancer
        self._busy: set[Queue] = set()

    async def run(self) -> None:
        telegram = self._telegram
        async with asyncio.TaskGroup() as group:
            while True:
                telegram.deliverable.clear()
                telegram.expire()
                for update in telegram.updates if telegram.webhook else ():
                    if (queue := _queue(update)) not in self._busy:
                        self._busy.add(queue)
                        group.create_task(self._deliver(queue, update, telegram.webhook))
                await telegram.deliverable.wait()

    async def _deliver(self, queue: Queue, update: Json, webhook: Json) -> None:
        telegram = self._telegram
        headers = {"X-Telegram-Bot-Api-Secret-Token": webhook.get("secret_token", "")}
        if any(await asyncio.gather(*(self._post(url, update, headers) for url in self._balancer(webhook["url"])))):
            with suppress(ValueError):  # a poller may have taken it since
                telegram.updates.remove(update)
        else:
            await asyncio.sleep(RETRY_SECONDS)
        self._busy.remove(queue)
        telegram.deliverable.set()

    async def _post(self, url: str, update: Json, headers: dict[str, str]) -> bool:
        try:
            async with self._session.post(url, json=update, headers=headers, allow_redirects=False) as response:
                if response.status // 100 == 2:
                    return True
                problem = f"Wrong response from the webhook: {response.status} {response.reason}"
        except (aiohttp.ClientError, TimeoutError):
            problem = "Connection refused"
        date = int(self._telegram.clock.now())
        self._telegram.delivery_error = {"last_error_date": date, "last_error_message": problem}
        return False


def _queue(update: Json) -> Queue:
    kind = next(key for key in update if key != "update_id")
    return kind, int((update[kind].get("chat") or update[kind]["from"])["id"])
