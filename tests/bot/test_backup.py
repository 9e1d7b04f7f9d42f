import asyncio
import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.files.publishing import publish
from bot.store import drafts, migrations, users
from bot.store.copying import CopyError, back_up, restore
from bot.store.database import Unavailable
from bot.store.opening import open_database
from tests.bot.deployment import Answerer, answering, crowd, deployed, stored_answers
from tests.bot.visitor import until
from tests.process import environment, kill
from tests.samples import example

TABLES = "facts", "inbox", "users", "kbs", "versions", "consultations", "drafts", "audit"


@pytest.fixture
async def live(tmp_path):
    path = tmp_path / "live" / "why? #1.db"
    async with open_database(str(path)) as db:
        await publish(db, example("flu"), "flu")
        await db.write([drafts.add(drafts.Draft(1, "Грипп.csv"), 7, b"\0\xff"), *map(users.add, range(2500))])
    return path


async def contents(address):
    async with open_database(str(address)) as db:
        return {table: await db.read(f"SELECT * FROM {table} ORDER BY 1") for table in TABLES}


def files(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


async def test_a_backup_taken_under_load_restores_whole(database, tmp_path):
    async with deployed(tmp_path, str(tmp_path / "busy.db"), latency=0.02) as site:
        await site.publish_quiz(questions=200)
        [bot] = await site.start({})
        people = await crowd(site.simulator, 50)
        work = answering(people, 199)
        await until(lambda: all(person.seen for person in people))
        before = [person.seen for person in people]
        assert await site.command("backup", "copy.db") == (0, "copy.db\n", "")
        assert not work.done() and [person.seen for person in people] > before
        work.cancel()
        await asyncio.wait([work])
        work.exception()
        await kill(bot)

        with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
            assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            copy.execute("VACUUM INTO ?", (str(tmp_path / "expected.db"),))
        async with open_database(str(tmp_path / "expected.db")) as expected:
            assert await expected.read("SELECT 1 FROM users WHERE expects != ''")
            await expected.write([("UPDATE users SET expects = ''", ())])  # text typed now is for no stored screen
        assert (await site.command("restore", "copy.db", database=database)).code == 0
        assert await contents(database) == await contents(tmp_path / "expected.db")
        for answers, person, least in zip(await stored_answers(database, people), people, before, strict=True):
            assert len(answers) >= least and answers == person.given[: len(answers)]

        await site.start({"database": database})
        [newcomer] = people = [Answerer(site.simulator, 7)]
        await newcomer.begin()
        await newcomer.answer(2)
        assert await stored_answers(database, people) == [newcomer.given]


async def test_restoring_copies_every_table_and_leaves_the_source(live, database):
    before = files(live.parent)
    await restore(live, database)
    assert files(live.parent) == before
    assert await contents(database) == await contents(live)


async def test_restoring_never_mixes_with_what_is_there(live, database):
    async with open_database(database) as db:
        await db.write([drafts.add(drafts.Draft(2, "ours"), 8, b"")])
    before = await contents(database)
    with pytest.raises((CopyError, Unavailable), match=r"exists|not empty"):
        await restore(live, database)
    assert await contents(database) == before


async def test_an_older_backup_is_brought_up_to_date(live, database, monkeypatch):
    monkeypatch.setattr(migrations, "SCRIPTS", [*migrations.SCRIPTS, "ALTER TABLE users ADD age INTEGER DEFAULT 3;\n"])
    await restore(live, database)
    async with open_database(database) as db:
        assert await db.read("SELECT sum(age) FROM users") == [(7500,)]


def test_a_backup_is_one_private_file_and_replaces_an_earlier_one(live, tmp_path):
    copy = tmp_path / "new" / "copy.db"
    back_up(str(live), copy).chmod(0o644)
    assert back_up(str(live), copy) == copy
    dated = back_up(str(live), copy.parent)
    assert {path: stat.S_IMODE(path.stat().st_mode) for path in copy.parent.iterdir()} == {copy: 0o600, dated: 0o600}


@pytest.mark.parametrize(
    "name", ["{live}", "{live}-wal", "link", "hard link", "notes.txt", "old.db", "other.db", "notes.txt/x"]
)
def test_a_backup_overwrites_nothing_else(live, tmp_path, name):
    (tmp_path / "link").symlink_to(live)
    (tmp_path / "hard link").hardlink_to(live)
    (tmp_path / "notes.txt").write_text("Keep me")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.executescript("CREATE TABLE invoices (total); PRAGMA user_version = 1")
    (tmp_path / "old.db-wal").write_text("left by a crash")
    before = files(tmp_path)
    with pytest.raises(CopyError):
        back_up(str(live), tmp_path / name.format(live=live))
    assert files(tmp_path) == before


@pytest.mark.parametrize("harm", ["missing", "empty", "text", "cut short", "overwritten"])
async def test_a_bad_source_makes_no_file_and_spoils_no_backup(live, tmp_path, harm):
    good, data = back_up(str(live), tmp_path / "good.db"), live.read_bytes()
    live.unlink()
    spoilt = {"empty": b"", "text": b"words " * 99, "cut short": data[:9000], "overwritten": data[:-4096] + b"x" * 4096}
    if harm in spoilt:
        live.write_bytes(spoilt[harm])
    before = files(tmp_path)
    with pytest.raises(CopyError, match=r"#1\.db"):
        back_up(str(live), good)
    with pytest.raises(CopyError, match=r"#1\.db"):
        await restore(live, str(tmp_path / "new.db"))
    assert files(tmp_path) == before


def test_a_copy_that_fails_midway_leaves_the_earlier_one(live, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    good = back_up(str(live), tmp_path / "good.db")
    before = files(tmp_path)
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(CopyError, match="No space"):
        back_up(str(live), good)
    assert files(tmp_path) == before


def test_postgresql_is_referred_to_its_own_tool():
    with pytest.raises(CopyError, match="pg_dump"):
        back_up("postgresql://127.0.0.1/likelier", Path("copy.db"))


# The real command, which signals itself once the copy is written but not yet named.
SIGNALLED = """
import os, sys
from bot.cli.main import main
number = int(sys.argv.pop())
os.fsync = lambda descriptor: os.kill(os.getpid(), number)
main()
"""


def signalled_backup(live, folder, number):
    command = [sys.executable, "-c", SIGNALLED, "backup", str(folder / "copy.db"), str(int(number))]
    return subprocess.run(command, env=environment(database=live), cwd=live.parent, check=False).returncode


def test_a_terminated_backup_removes_its_partial_copy(live, tmp_path):
    assert signalled_backup(live, tmp_path / "backups", signal.SIGTERM) == 128 + signal.SIGTERM
    assert not list((tmp_path / "backups").iterdir())


def test_the_next_backup_removes_a_killed_ones_partial_copy_and_nothing_else(live, tmp_path):
    folder = tmp_path / "backups"
    assert signalled_backup(live, folder, signal.SIGKILL) == -signal.SIGKILL
    assert list(folder.glob(".partial-*/copy"))
    (others := folder / ".partial-download").mkdir()
    (others / "film").write_text("Keep me")
    copy = back_up(str(live), folder / "copy.db")
    assert set(folder.rglob("*")) == {copy, others, others / "film"}


def test_a_backup_leaves_one_that_is_under_way_alone(live, tmp_path, monkeypatch):
    def start_another(descriptor):
        monkeypatch.undo()
        back_up(str(live), tmp_path / "backups" / "second.db")

    monkeypatch.setattr("os.fsync", start_another)
    back_up(str(live), tmp_path / "backups" / "first.db")
    assert {path.name for path in (tmp_path / "backups").iterdir()} == {"first.db", "second.db"}


def test_a_name_that_ends_in_a_slash_is_a_folder_even_before_it_exists(live, tmp_path):
    assert back_up(str(live), f"{tmp_path}/nightly/").parent == tmp_path / "nightly"
