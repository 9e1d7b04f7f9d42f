import asyncio
import sqlite3
import stat
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.chat.event import Event
from bot.chat.reply import Reply
from bot.files.publishing import publish, stock_with_examples
from bot.store import catalogue, consultations, drafts, inbox, migrations, upkeep, users
from bot.store.database import Conflict, Unavailable, first_id_at
from bot.store.opening import open_database
from engine.consultation import Consultation
from engine.interview import Engine
from tests.samples import example

DAY = 86_400
NOW = 1_800_000_000


@pytest.fixture
async def db(database):
    async with open_database(database) as db:
        yield db


def new_user(id):
    return "INSERT INTO users (id) VALUES (?)", (id,)


def typed(id, chat=7):
    return Event(id, chat, "text", 1.5, text="yes")


async def ids(db, table):
    return [id for (id,) in await db.read(f"SELECT id FROM {table} ORDER BY id")]


async def test_a_write_that_breaks_a_constraint_keeps_nothing(db):
    await db.write([new_user(1)])
    with pytest.raises(Conflict):
        await db.write([new_user(2), new_user(1), new_user(3)])
    assert await ids(db, "users") == [1]


async def test_of_writes_at_one_moment_only_the_faulty_one_fails(db):
    await db.write([new_user(5)])
    writes = (db.write([new_user(100 + id), new_user(id)]) for id in range(10))
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [Conflict if id == 5 else type(None) for id in range(10)]
    assert await ids(db, "users") == [*range(10), *(100 + id for id in range(10) if id != 5)]


async def test_sqlite_writes_at_one_moment_share_a_commit(sqlite):
    async with open_database(sqlite) as db:
        await db.scrub()
        await asyncio.gather(*(db.write([new_user(id)]) for id in range(100)))
        assert Path(f"{sqlite}-wal").stat().st_size < 5 * 4096  # each commit adds a page at least
        assert len(await ids(db, "users")) == 100


async def test_of_two_changes_from_one_revision_one_is_refused_without_quoting_it(db):
    step, first = Engine(example("flu")).replay(()), Consultation(1, 7, None, 1)
    await db.write([catalogue.add_version(1, "", ""), *consultations.add(first, step)])
    rivals = [first.confirm("Private A"), first.confirm("Private B")]
    outcomes = await asyncio.gather(
        *(db.write([consultations.save(c, step, 0)]) for c in rivals), return_exceptions=True
    )
    [refusal] = filter(None, outcomes)
    assert isinstance(refusal, Conflict) and "Private" not in str(refusal)
    assert await consultations.get(db, 1, 7) == rivals[outcomes.index(None)]


async def test_values_come_back_as_they_went_in(db):
    text, data = "'; DROP TABLE users; -- ? $1 Грипп 流感 🙂", bytes(range(256))
    await db.write([drafts.add(drafts.Draft(2**62, text + "\0"), 2**52, data), catalogue.add_version(1, text, text)])
    assert (await drafts.get(db, 2**62, 2**52)).name == text + "\0"
    assert (await drafts.file(db, 2**62), await catalogue.body(db, 1)) == (data, text)


async def test_a_nul_in_a_title_does_not_stop_a_write(db):
    await db.write([catalogue.add_version(1, "a\0b", "{}")])
    assert await db.read("SELECT title FROM versions") in ([("a\0b",)], [("a\ufffdb",)])


async def test_a_scan_is_one_snapshot_and_holds_up_nothing(db):
    await db.write([new_user(id) for id in range(2500)])
    seen = []
    async for rows in db.scan("SELECT id FROM users ORDER BY id"):
        seen += rows
        await db.write([new_user(10_000 + len(seen))])
        assert await db.read("SELECT 1 FROM users WHERE id = ?", 10_000 + len(seen))
    assert seen == [(id,) for id in range(2500)]


async def test_the_inbox_gives_each_event_once_and_in_order(db):
    for event in typed(12), typed(11), typed(12), typed(13, chat=8):
        await db.write([inbox.add(event)])
    assert await inbox.pending(db, 7) == [(typed(11), None), (typed(12), None)]
    assert sorted(await inbox.waiting_chats(db)) == [7, 8]


async def test_events_stored_together_appear_together(db):
    storing = asyncio.gather(*(db.write([inbox.add(typed(id))]) for id in range(20)))
    while not (found := await inbox.pending(db, 7)):
        await asyncio.sleep(0)
    await storing
    assert [entry.event.id for entry in found] == list(range(20))


async def test_an_event_is_applied_once_and_stays_barred_when_answered(db):
    event, reply = typed(1), Reply(toast="Done")
    await db.write([inbox.add(event), inbox.applied(event, reply)])
    assert await inbox.pending(db, 7) == [(event, reply)]
    for later in [inbox.add(event)], [inbox.answered(event), inbox.add(event)]:
        await db.write(later)
        with pytest.raises(Conflict):
            await db.write([new_user(1), inbox.applied(event, reply)])
    assert await db.read("SELECT id, chat, event, reply FROM inbox") == [(1, None, None, None)]
    assert not await ids(db, "users")


async def test_a_flood_is_not_stored(db):
    await db.write([inbox.add(typed(id)) for id in range(100)])
    assert await ids(db, "inbox") == list(range(inbox.MOST_PENDING))


async def test_upkeep_forgets_answered_updates_after_a_day_and_keeps_waiting_ones(db):
    rows = (1, NOW - 2 * DAY, None), (2, NOW - 2 * DAY, 7), (3, NOW - DAY / 2, None), (4, NOW - 2 * DAY, None)
    await db.write([("INSERT INTO inbox (id, received, chat) VALUES (?, ?, ?)", row) for row in rows])
    await upkeep.sweep(db, NOW, 0)
    assert await ids(db, "inbox") == [2, 3]


def consultation_of(user, begun, updated, kb=1, version=1):
    return (
        "INSERT INTO consultations (id, user_id, kb, version, revision, state, updated, answers)"
        " VALUES (?, ?, ?, ?, 0, '', ?, 0)",
        (first_id_at(NOW - begun * DAY) + user, user, kb, version, NOW - updated * DAY),
    )


@pytest.mark.parametrize(("days", "kept"), [(0, [1, 2, 3]), (90, [2, 3]), (5, [3])])
async def test_retention_removes_idle_consultations_and_their_users(db, days, kept):
    kb = await publish(db, example("flu"), "flu")
    ages = (1, 400, 400), (2, 400, 10), (3, 1, 1)
    await db.write([*map(users.add, (1, 2, 3)), *(consultation_of(*age, kb.id, kb.version) for age in ages)])
    await upkeep.sweep(db, NOW, days)
    assert await db.read("SELECT user_id FROM consultations ORDER BY user_id") == [(user,) for user in kept]
    assert await ids(db, "users") == kept


async def test_upkeep_keeps_a_version_while_anything_uses_it(db):
    published = await publish(db, example("flu"), "flu")
    draft = "INSERT INTO drafts (id, user_id, created, state, version, data) VALUES (?, 7, ?, '', ?, ?)"
    await db.write(
        [
            *(catalogue.add_version(version, "", "") for version in (1, 2, 3, 4, 5)),
            (draft, (1, NOW - DAY, 1, b"")),
            (draft, (2, NOW - 31 * DAY, 2, b"")),
            consultation_of(7, 1, 1, kb=None, version=3),
            consultation_of(8, 31, 31, kb=None, version=4),
        ]
    )
    await upkeep.sweep(db, NOW, 0)
    assert (await ids(db, "versions"), await ids(db, "drafts")) == ([1, 3, published.version], [1])


async def test_two_that_stock_together_stock_once(db):
    await asyncio.gather(stock_with_examples(db), stock_with_examples(db))
    assert [entry.slug for entry in await catalogue.entries(db) if entry.slug.startswith("car")] == ["car"]


async def test_a_migration_is_all_or_nothing(database, monkeypatch):
    released, step = migrations.SCRIPTS, "CREATE TABLE later (id BIGINT PRIMARY KEY);\nUPDATE users SET id = id + 1;\n"
    async with open_database(database) as db:
        await db.write([new_user(1)])
    monkeypatch.setattr(migrations, "SCRIPTS", [*released, step, "DROP TABLE missing;\n"])
    with pytest.raises(Unavailable, match="missing"):
        async with open_database(database):
            pass
    monkeypatch.setattr(migrations, "SCRIPTS", [*released, step])
    for _start in range(2):
        async with open_database(database) as db:
            assert (await ids(db, "users"), await ids(db, "later")) == ([2], [])


async def test_a_newer_database_is_refused_untouched(database, monkeypatch):
    newer = [*migrations.SCRIPTS, "INSERT INTO users (id) VALUES (9);\n"]
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "SCRIPTS", newer)
        async with open_database(database):
            pass
    before = "://" in database or Path(database).read_bytes()
    with pytest.raises(Unavailable, match="newer Likelier"):
        async with open_database(database):
            pass
    assert before == ("://" in database or Path(database).read_bytes())
    monkeypatch.setattr(migrations, "SCRIPTS", newer)
    async with open_database(database) as db:
        assert await ids(db, "users") == [9]


async def test_sqlite_files_are_their_owners_alone(sqlite, tmp_path):
    async with open_database(sqlite) as db:
        await db.write([new_user(1)])
        assert [stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()] == [0o600] * 3
    with closing(sqlite3.connect(sqlite)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchall() == [("wal",)]


async def test_a_file_that_is_no_database_is_left_alone(sqlite):
    Path(sqlite).write_text("Dear diary, " * 100)
    with pytest.raises(Unavailable):
        async with open_database(sqlite):
            pass
    assert Path(sqlite).read_text() == "Dear diary, " * 100


async def test_a_long_query_that_is_cancelled_at_any_moment_leaves_no_thread_running(tmp_path):
    async with open_database(str(tmp_path / "bot.db")) as db:
        before = set(threading.enumerate())
        for turns in range(60):
            task = asyncio.create_task(upkeep.sweep(db, 0, 0))
            for _ in range(turns):
                await asyncio.sleep(0)
                time.sleep(0.0001)  # the connection's thread gets its turn too
            task.cancel()
            await asyncio.wait([task])
        for thread in set(threading.enumerate()) - before:
            thread.join(5)
            assert not thread.is_alive()
