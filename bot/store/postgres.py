"""PostgreSQL through asyncpg, for several replicas.

Round trips are the main cost, so writes made of the same queries share a commit, with one trip for each query. Unlike
writes never share one: a replica that stored one update and answered another could deadlock with a second replica.
"""

import asyncio
import re
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Awaitable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext, suppress
from functools import lru_cache, partial
from itertools import count
from typing import Any, NamedTuple

import asyncpg

from bot.store import migrations, postgres_url
from bot.store.claims import SILENCE_SECONDS, Claims
from bot.store.commits import SharedCommits, shape_of
from bot.store.database import Conflict, Row, Statement, Unavailable, continue_ids
from bot.store.postgres_url import Address

CONNECTIONS = 10
QUERY_SECONDS = 30


class Postgres:
    def __init__(self, address: Address, pool: asyncpg.Pool, claims: Claims) -> None:
        self._address, self._pool, self._claims = address, pool, claims
        self._alike: defaultdict[tuple[str, ...], SharedCommits] = defaultdict(lambda: SharedCommits(self._commit))

    async def read(self, sql: str, *values: Any) -> Sequence[Row]:
        async with self._borrowed() as connection:
            return [tuple(row) for row in await connection.fetch(*_bound(sql, values))]

    async def scan(self, sql: str, *values: Any) -> AsyncGenerator[Sequence[Row]]:
        async with _connect(self._address) as connection, _transaction(connection):
            cursor = await connection.cursor(*_bound(sql, values))
            while batch := await cursor.fetch(1000):
                yield [tuple(row) for row in batch]

    def write(self, statements: Sequence[Statement]) -> Awaitable[None]:
        return self._alike[shape_of(statements)].write(statements)

    def claim(self, chat: int) -> AbstractAsyncContextManager[None]:
        return self._claims.hold(chat)

    async def scrub(self) -> None:
        """Leave it to the server's autovacuum."""

    async def fill(self, tables: Mapping[str, AsyncIterable[Row]]) -> None:
        """Load whole tables, all or none. They must be empty."""
        async with _connect(self._address) as connection, _transaction(connection):
            await connection.execute(f"LOCK TABLE {', '.join(tables)}")
            for table, rows in tables.items():
                if await connection.fetchval(f"SELECT 1 FROM {table} LIMIT 1"):
                    raise Unavailable("it is not empty. Name a new one, on which the bot has not yet run")
                await connection.copy_records_to_table(table, records=(_storable(row) async for row in rows))
                await connection.execute(f"ANALYZE {table}")

    def owners(self) -> list[asyncio.Task[None]]:
        return [commits.owner for commits in self._alike.values() if commits.owner]

    async def _commit(self, writes: list[Sequence[Statement]]) -> None:
        if not writes[0]:
            return
        # Replicas that are given the same updates must insert them in the same order, or they could deadlock.
        writes.sort(key=lambda statements: [value for value in statements[0][1][:1] if isinstance(value, int)])
        queries = [
            (_numbered(column[0][0]), [_storable(values) for _sql, values in column])
            for column in zip(*writes, strict=True)
        ]
        # A lone query is a transaction by itself.
        async with self._borrowed() as connection, _transaction(connection) if queries[1:] else nullcontext():
            for query in queries:
                await connection.executemany(*query)

    @asynccontextmanager
    async def _borrowed(self) -> AsyncIterator["asyncpg.pool.PoolConnectionProxy"]:
        with _translated():
            async with self._pool.acquire() as connection:
                try:
                    yield connection
                except BaseException:
                    # The pool would wait for the server to confirm a cancellation, and a silent one never does.
                    with suppress(asyncpg.InterfaceError):
                        connection.terminate()
                    raise


@asynccontextmanager
async def open_postgres(url: str) -> AsyncIterator[Postgres]:
    address = postgres_url.address(url)
    async with _connect(address) as connection:
        await _migrate(connection)
    pool = await asyncpg.create_pool(
        address.url,
        min_size=0,
        max_size=CONNECTIONS,
        timeout=address.timeout,
        command_timeout=QUERY_SECONDS,
        reset=_keep_session,
        # A replica that freezes in mid-transaction must not keep its rows locked.
        server_settings={"idle_in_transaction_session_timeout": f"{SILENCE_SECONDS}s"},
    )
    claims = Claims()
    keeper = asyncio.create_task(claims.keep(partial(_connect, address)))
    database = Postgres(address, pool, claims)
    try:
        await continue_ids(database)
        yield database
    finally:
        tasks = [keeper, *database.owners()]
        for task in tasks:
            task.cancel()
        pool.terminate()  # a polite close would wait for a server that has gone silent
        await asyncio.wait(tasks)


@asynccontextmanager
async def _connect(address: Address) -> AsyncIterator[asyncpg.Connection]:
    with _translated():
        try:
            connection = await asyncpg.connect(address.url, timeout=address.timeout)
        except (ValueError, IndexError, OverflowError) as error:
            raise postgres_url.explained(error) from None
        try:
            yield connection
        finally:
            connection.terminate()


@asynccontextmanager
async def _transaction(connection: "asyncpg.Connection | asyncpg.pool.PoolConnectionProxy") -> AsyncIterator[None]:
    """Commit if the block succeeds. If not, the connection is dropped, which rolls back with no wait for the server."""
    transaction = connection.transaction()
    await transaction.start()
    yield
    await transaction.commit()


async def _keep_session(connection: object) -> None:
    """Spare the pool's usual reset, a round trip after each use. No query of ours changes its session."""


class _Migrating(NamedTuple):
    connection: asyncpg.Connection

    async def run(self, sql: str, *values: Any) -> Sequence[Row]:
        return [tuple(row) for row in await self.connection.fetch(*_bound(sql, values))]

    async def run_each(self, sql: str, rows: Sequence[Row]) -> None:
        await self.connection.executemany(_numbered(sql), rows)


async def _migrate(connection: asyncpg.Connection) -> None:
    if connection.get_server_version().major < 14:
        raise Unavailable("it needs PostgreSQL 14 or later")
    if await connection.fetchval("SHOW server_encoding") not in ("UTF8", "SQL_ASCII"):
        raise Unavailable("it can't hold every language's text. Create it with ENCODING 'UTF8'")
    async with _transaction(connection):
        # Replicas that start together take turns. A lock of two numbers can't be a chat's.
        await connection.execute("SELECT pg_advisory_xact_lock(0, 0)")
        await connection.execute("CREATE TABLE IF NOT EXISTS formats (version INTEGER NOT NULL)")
        if due := migrations.due(await connection.fetchval("SELECT coalesce(max(version), 0) FROM formats")):
            await migrations.apply(_Migrating(connection), due)
            await connection.execute("INSERT INTO formats VALUES ($1)", len(migrations.SCRIPTS))


def _bound(sql: str, values: Row) -> tuple[str, *tuple[Any, ...]]:
    return _numbered(sql), *_storable(values)


@lru_cache(256)
def _numbered(sql: str) -> str:
    numbers = count(1)
    return re.sub(r"\?", lambda mark: f"${next(numbers)}", sql)


def _storable(values: Row) -> list[Any]:
    """PostgreSQL's text can't hold NUL. Inside JSON it is escaped, so this touches only titles and names."""
    return [value.replace("\0", "\ufffd") if isinstance(value, str) else value for value in values]


@contextmanager
def _translated() -> Iterator[None]:
    """Keep only an error's first line: the detail after it quotes the row, and with that a user's answers."""
    try:
        yield
    except asyncpg.IntegrityConstraintViolationError as error:
        raise Conflict(str(error).partition("\n")[0]) from error
    except asyncpg.DataError:  # a value that would fail every time
        raise
    except (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError) as error:
        raise Unavailable(str(error).partition("\n")[0] or "the server does not answer") from error
