"""Shared commits: writes have one owner, and whatever queues up during a commit shares the next one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bot.store.database import Statement, Unavailable

Commit = Callable[[list[Sequence[Statement]]], Awaitable[None]]  # commits several writes, all or none


def shape_of(statements: Sequence[Statement]) -> tuple[str, ...]:
    """Give a write's queries without their values. Writes of one shape can run side by side."""
    return tuple([sql for sql, _values in statements])


class _Write(NamedTuple):
    statements: Sequence[Statement]
    done: asyncio.Future[None]


class SharedCommits:
    def __init__(self, commit: Commit) -> None:
        self._commit = commit
        self._waiting: list[_Write] = []
        self.owner: asyncio.Task[None] | None = None

    def write(self, statements: Sequence[Statement]) -> asyncio.Future[None]:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(statements, done))
        if self.owner is None or self.owner.done():
            self.owner = asyncio.create_task(self._commit_waiting())
        return done

    async def _commit_waiting(self) -> None:
        while self._waiting:
            writes, self._waiting = self._waiting, []
            await self._settle(writes)

    async def _settle(self, writes: list[_Write]) -> None:
        failure = None
        try:
            await self._commit([write.statements for write in writes])
        except Exception as error:
            failure = error
        if failure and len(writes) > 1 and not isinstance(failure, Unavailable):
            for write in writes:  # find the one at fault, and let the others through
                await self._settle([write])
            return
        for write in writes:
            if write.done.cancelled():
                continue
            if failure:
                write.done.set_exception(failure)
            else:
                write.done.set_result(None)
