"""What the store needs of a database. Every query is written once, in the SQL that all of them share."""

import secrets
import time
from collections.abc import AsyncGenerator, Awaitable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

DAY = 86_400

Row = Sequence[Any]
Statement = tuple[str, Sequence[Any]]  # SQL with `?` marks, and their values


class Conflict(Exception):
    """A write broke a constraint, because what it was based on has changed. Nothing of it was kept."""


class Unavailable(Exception):
    """The database can't be used now, or at all. The message says why."""


def is_unavailable(error: Exception) -> bool:
    return isinstance(error, Unavailable)


class Database(Protocol):
    async def read(self, sql: str, *values: Any) -> Sequence[Row]:
        """Run a quick query. Every tap may have to wait for it."""

    def scan(self, sql: str, *values: Any) -> AsyncGenerator[Sequence[Row]]:
        """Run a long query in batches, without holding up the quick ones."""

    def write(self, statements: Sequence[Statement]) -> Awaitable[None]:
        """Commit all of the statements durably, or none. It is no coroutine, so that many can wait without tasks."""

    def claim(self, chat: int) -> AbstractAsyncContextManager[None]:
        """Become the only process that serves a chat."""

    async def scrub(self) -> None:
        """Remove what is left of deleted rows from the files."""


class Transaction(Protocol):
    """What a migration has of a database. All that it does is kept, or none."""

    async def run(self, sql: str, *values: Any) -> Sequence[Row]: ...

    async def run_each(self, sql: str, rows: Sequence[Row]) -> None: ...


def or_conflict(value: str, only_if: str) -> str:
    """Write the SQL for a NOT NULL column's new value, such that the write raises Conflict unless a condition holds.

    A WHERE would skip the one statement, and commit the others. NULL breaks the constraint, which undoes them all.
    """
    return f"CASE WHEN {only_if} THEN {value} END"


_last_id = 0


def new_id() -> int:
    """Make an id that rises with time, so that a button can name a row before the row is committed."""
    global _last_id
    _last_id = max(_last_id + 1 + secrets.randbits(8), first_id_at(time.time()) + secrets.randbits(16))
    return _last_id


async def continue_ids(db: Database) -> None:
    """Have new ids follow the stored ones that set an order, even if the clock has been put back since."""
    global _last_id
    for table in ("consultations", "kbs", "audit"):
        [(last,)] = await db.read(f"SELECT coalesce(max(id), 0) FROM {table}")
        _last_id = max(_last_id, last)


def first_id_at(moment: float) -> int:
    return int(moment * 1000) << 16
