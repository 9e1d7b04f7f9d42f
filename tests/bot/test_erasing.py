"""What is deleted leaves no byte in SQLite's files."""

import asyncio
import random
import sqlite3
from contextlib import aclosing, closing
from pathlib import Path

import pytest

from bot.chat.event import Event
from bot.files.publishing import publish
from bot.store import catalogue, erasing, inbox, upkeep, users
from bot.store import sqlite as driver
from bot.store.database import DAY, Unavailable
from bot.store.opening import open_database
from tests.samples import example

IDS = random.Random(0).sample(range(5_000_000_000, 6_000_000_000), 600)


def traces(database, ids):
    """Find the users whose id, as text, as a column or as a row's key, is anywhere in the files."""
    stored = b"".join(path.read_bytes() for path in Path(database).parent.glob(Path(database).name + "*"))

    def as_key(id):
        return bytes(id >> shift & 127 | (128 if shift else 0) for shift in range(28, -1, -7))

    return [id for id in ids if any(form in stored for form in (b"%d" % id, id.to_bytes(6), as_key(id)))]


async def consult(db, kb):
    """Have rows grow side by side, as answers make them do, so that they move between pages."""
    insert = (
        "INSERT INTO consultations (id, user_id, kb, version, revision, state, updated, answers)"
        " VALUES (?, ?, ?, ?, 0, '', ?, 0)"
    )
    for first in range(0, len(IDS), 40):
        wave = list(enumerate(IDS[first : first + 40], first))
        rows = [(n, id, kb.id, kb.version, 99 * DAY if n % 2 else DAY) for n, id in wave]  # every other one is old
        await db.write([*(users.add(id) for _n, id in wave), *((insert, row) for row in rows)])
        grow = "UPDATE consultations SET state = state || ? WHERE id = ?"
        await db.write([(grow, (f"typed by {id} " * (id % 3 + 1), n)) for _answer in range(5) for n, id in wave])


@pytest.fixture
async def db(sqlite):
    async with open_database(sqlite) as db:
        await consult(db, await publish(db, example("flu"), "flu"))
        await db.scrub()
        yield db


async def forget(db, ids):
    await asyncio.gather(*(db.write(users.forget(id)) for id in ids))


async def test_those_who_are_forgotten_leave_no_trace_and_the_rest_stay(db, sqlite):
    await forget(db, IDS[::2])
    await db.scrub()
    assert traces(sqlite, IDS) == IDS[1::2]


async def test_retention_leaves_no_trace(db, sqlite):
    await upkeep.sweep(db, 100 * DAY, 30)
    await db.scrub()
    assert traces(sqlite, IDS) == IDS[1::2]


async def test_a_deleted_kb_leaves_no_trace(db, sqlite):
    [kb] = await catalogue.entries(db)
    await db.write(catalogue.delete(kb.id))
    await db.scrub()
    stored = b"".join(path.read_bytes() for path in Path(sqlite).parent.iterdir())
    assert b"typed by" not in stored and b"fever" not in stored


async def test_a_stop_before_the_erasing_does_not_skip_it(db, sqlite):
    await forget(db, IDS[::2])
    async with open_database(sqlite) as restarted:
        await restarted.scrub()
    assert traces(sqlite, IDS) == IDS[1::2]


async def test_a_forgotten_users_last_event_calls_for_erasing_again_and_anothers_does_not(db):
    forgotten, other = (Event(n, id, "tap", 0) for n, id in enumerate(IDS[:2]))
    await db.write([inbox.add(forgotten), inbox.add(other), *users.forget(forgotten.chat)])
    await db.scrub()
    for event, expected in (other, [(1,)]), (forgotten, []):
        await db.write([inbox.answered(event)])
        assert await db.read("SELECT 1 FROM facts WHERE name = 'erased'") == expected


async def test_steady_writes_and_a_long_query_only_delay_the_erasing(db, sqlite):
    async def keep_writing():
        while True:
            await db.write([users.set_language(IDS[1], random.choice("abc"))])

    await forget(db, IDS[::2])
    writing = asyncio.create_task(keep_writing())
    async with aclosing(db.scan("SELECT 1 FROM users, consultations")) as batches:
        await anext(batches)
        scrubbing = asyncio.create_task(db.scrub())
        assert not (await asyncio.wait([scrubbing], timeout=0.3))[0]
        await db.write([users.add(1)])
    await scrubbing
    writing.cancel()
    assert traces(sqlite, IDS) == IDS[1::2]


async def test_a_log_that_cannot_be_emptied_is_reported_and_emptied_next_time(db, sqlite, monkeypatch):
    monkeypatch.setattr(driver, "LOG_TRIES", 1)
    with closing(sqlite3.connect(sqlite)) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM users")
        await forget(db, IDS[::2])
        with pytest.raises(Unavailable, match="long query"):
            await db.scrub()
    await db.scrub()
    assert traces(sqlite, IDS) == IDS[1::2]


async def test_a_slow_rewrite_puts_off_the_next(db, monkeypatch):
    clock, rewrites = [driver.monotonic()], []

    async def rewrite(connection):
        rewrites.append(minute)
        clock[0] += 3.5

    monkeypatch.setattr(driver, "monotonic", lambda: clock[0])
    monkeypatch.setattr(erasing, "rewrite", rewrite)
    await forget(db, IDS[:1])
    for minute in range(7):  # noqa: B007 (`rewrite` reads it)
        await db.scrub()
        clock[0] += 60
    assert rewrites == [0, 3, 6]
