"""Telegram's queue of updates, which a bot drains by polling or by webhook, and the clock on which they expire."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from itertools import count, islice
from math import inf
from pathlib import Path
from typing import Any

from telegram.constants import PollingLimit

from bot.simulator.rules import Refusal, check_webhook

Json = dict[str, Any]

TAP_SECONDS = 150  # for which an update stays in the queue
MESSAGE_SECONDS = 86_400
REPEAT_SECONDS = 3  # a poll that repeats the last one's offset within this time also waits this long
HASTY_SECONDS = 0.5  # and within this time, it gets one update at most


class Clock:
    """Telegram's own time: setting this machine's clock doesn't move it."""

    def __init__(self) -> None:
        self._origin = time.time() - time.monotonic()

    def now(self) -> float:
        return self._origin + time.monotonic()

    def advance(self, seconds: float) -> None:
        self._origin += seconds


class UpdateQueue:
    def __init__(self) -> None:
        self.clock = Clock()
        self.local: Path | None = None  # the folder of a server that runs with --local
        self.updates: deque[Json] = deque()  # those not yet confirmed
        self.update_ids = count(1000)
        self.confirmed = asyncio.Event()
        self.confirmed.set()
        self.webhook: Json = {}  # as setWebhook gave it
        self.delivery_error: Json = {}
        self.deliverable = asyncio.Event()  # set when there may be something new to post to the webhook
        self._expiry: dict[int, float] = {}
        self._news = asyncio.Event()
        self._poller: object = None
        self._last_offset, self._last_poll, self._last_webhook = 0, -inf, -inf

    def push(self, content: Json) -> Json:
        """Queue an update for the bot. It gets a new id unless it has one."""
        update = {"update_id": next(self.update_ids)} | content
        self.updates.append(update)
        life = TAP_SECONDS if "callback_query" in update else MESSAGE_SECONDS
        self._expiry[update["update_id"]] = self.clock.now() + life
        self.confirmed.clear()
        self._news.set()
        self.deliverable.set()
        return update

    def expire(self) -> None:
        """Drop the updates that have waited too long."""
        now = self.clock.now()
        self.updates = deque(update for update in self.updates if self._expiry[update["update_id"]] > now)
        self._expiry = {update["update_id"]: self._expiry[update["update_id"]] for update in self.updates}
        if not self.updates:
            self.confirmed.set()

    async def _set_webhook(self, request: Json) -> bool:
        if not request["url"]:
            return await self._delete_webhook(request)
        if self.clock.now() < self._last_webhook + 1:
            raise Refusal("Too Many Requests: retry after 1", 429, retry_after=1)
        self._last_webhook = self.clock.now()
        await self._delete_webhook(request)  # the old one is gone even if the new one is refused
        check_webhook(request["url"], request.get("secret_token", ""), is_local=bool(self.local))
        self.webhook, self._poller = request, None
        self._news.set()
        self.deliverable.set()
        return True

    async def _delete_webhook(self, request: Json) -> bool:
        self.webhook, self.delivery_error = {}, {}
        if request.get("drop_pending_updates"):
            self.updates.clear()
        return True

    async def _get_webhook_info(self, request: Json) -> Json:
        self.expire()
        about = {"url": self.webhook.get("url", ""), "pending_update_count": len(self.updates)}
        return about | {"has_custom_certificate": False} | self.delivery_error

    async def _get_updates(self, request: Json) -> list[Json]:
        if self.webhook:
            raise Refusal("Conflict: can't use getUpdates method while webhook is active", 409)
        offset, timeout = int(request.get("offset", 0)), float(request.get("timeout", 0))
        since = self.clock.now() - self._last_poll if offset == self._last_offset else inf
        self._last_offset, self._last_poll = offset, self.clock.now()
        self._poller = poller = object()
        self._news.set()  # a newer poller displaces the one that is waiting
        self._news = asyncio.Event()
        while self.updates and self.updates[0]["update_id"] < offset:
            self.updates.popleft()
        self.expire()
        if not self.updates:
            with suppress(TimeoutError):
                async with asyncio.timeout(max(timeout, REPEAT_SECONDS) if since < REPEAT_SECONDS else timeout):
                    await self._news.wait()
        if self._poller is not poller:
            raise Refusal("Conflict: terminated by other getUpdates request", 409)
        limit = min(int(request.get("limit", PollingLimit.MAX_LIMIT)), PollingLimit.MAX_LIMIT)
        return list(islice(self.updates, 1 if since < HASTY_SECONDS else limit))
