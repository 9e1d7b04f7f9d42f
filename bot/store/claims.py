"""Which replica serves a chat: the one that holds PostgreSQL's advisory lock of that number.

All of a replica's locks belong to one connection, so they end when the replica does. One task brings the locks into
line with what is wanted, a whole batch in each query. A claim waits for its lock instead of giving up, because the
holder may already have taken its last look at the inbox.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from bot.store.database import Unavailable

if TYPE_CHECKING:
    from asyncpg import Connection

log = logging.getLogger(__name__)

MOST_CLAIMS = 1000  # by default a server has room for some 6,400 locks in all
RETRY_SECONDS = 0.02
HEARTBEAT_SECONDS = 1
SILENCE_SECONDS = 15  # after this the server ends the session of a replica that has frozen or been cut off

_EXCHANGE = (
    "SELECT array(SELECT chat FROM unnest($1::bigint[]) chat WHERE pg_try_advisory_lock(chat)),"
    " array(SELECT pg_advisory_unlock(chat) FROM unnest($2::bigint[]) chat)"
)


class _Claim(NamedTuple):
    granted: asyncio.Event
    deadline: asyncio.Timeout  # has no time until the claim is lost


class Claims:
    def __init__(self) -> None:
        self._claims: dict[int, _Claim] = {}
        self._changed = asyncio.Event()
        self._room = asyncio.Semaphore(MOST_CLAIMS)

    @asynccontextmanager
    async def hold(self, chat: int) -> AsyncIterator[None]:
        """Wait for a chat's lock. If it is lost, the block is cut off with Unavailable. One task a chat may ask."""
        claim = _Claim(asyncio.Event(), asyncio.timeout(None))
        try:
            async with self._room, claim.deadline:
                self._claims[chat] = claim
                self._changed.set()
                try:
                    await claim.granted.wait()
                    yield
                finally:
                    del self._claims[chat]
                    self._changed.set()
        except TimeoutError:
            if claim.deadline.expired():
                raise Unavailable("the connection that holds the locks was lost") from None
            raise

    async def keep(self, connect: Callable[[], AbstractAsyncContextManager["Connection"]]) -> NoReturn:
        while True:
            await self._changed.wait()
            try:
                async with connect() as connection:
                    connection.add_termination_listener(lambda connection: self._changed.set())
                    await connection.execute(f"SET idle_session_timeout = '{SILENCE_SECONDS}s'", timeout=5)
                    await self._follow(connection)
            except Unavailable as error:
                log.warning("chats can't be claimed: %s", error)
            for claim in self._claims.values():
                if not claim.deadline.expired():
                    claim.deadline.reschedule(0)
            await asyncio.sleep(0.2)

    async def _follow(self, connection: "Connection") -> NoReturn:
        locked: set[int] = set()
        while True:
            self._changed.clear()
            wanted, done = self._claims.keys() - locked, locked - self._claims.keys()
            [(won, _unlocked)] = await connection.fetch(_EXCHANGE, wanted, done, timeout=SILENCE_SECONDS / 2)
            locked = (locked - done) | set(won)
            for chat in locked & self._claims.keys():
                self._claims[chat].granted.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS if wanted - locked else HEARTBEAT_SECONDS):
                    await self._changed.wait()
