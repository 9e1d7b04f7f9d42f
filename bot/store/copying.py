"""Backup and restore. A copy is one moment's snapshot, is private to its owner, and gets its name only when whole."""

import os
import shutil
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from bot.store import migrations, users
from bot.store.database import Database, Row, Unavailable
from bot.store.opening import open_database, open_server, sqlite_file
from bot.store.sqlite import MARK, open_sqlite

_SIDE_FILES = "-wal", "-shm", "-journal"
_PARTIAL = ".partial-"


class CopyError(Exception):
    """Nothing was copied. The message says why."""


def back_up(address: str, place: str | Path) -> Path:
    """Copy a SQLite database, in use or not, to a file or into a folder. Only an earlier backup may be replaced."""
    live = sqlite_file(address)
    if not live:
        raise CopyError("This command is for SQLite. Back up PostgreSQL with pg_dump.")
    destination = Path(place)
    if destination.is_dir() or str(place).endswith(("/", "\\")):
        destination /= f"likelier-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    if destination.resolve() in (live.resolve(), *_side_files(live)):
        raise CopyError(f"{destination} belongs to the live database. Choose another name.")
    with _about(destination):
        if destination.exists() and not _is_replaceable(destination):
            raise CopyError(f"{destination} exists, and is not an earlier backup. Choose another name.")
    _copy(live, destination)
    return destination


async def restore(source: Path, address: str) -> None:
    """Fill a new database of either kind from a SQLite file, which stays as it is."""
    if path := sqlite_file(address):
        if path.exists():
            raise CopyError(f"{path} exists. Stop the bot and move it away first, with its -wal and -shm files.")
        _copy(source, path)
    else:
        await _move_to_server(source, address)
    async with open_database(address) as db:
        await db.write([users.expect_nothing()])  # the chats have moved on since the copy was made


async def _move_to_server(source: Path, address: str) -> None:
    with _unfinished(Path(gettempdir())) as snapshot:
        with _opened(source) as original, _about(snapshot):
            original.execute("VACUUM INTO ?", (str(snapshot),))
        async with open_sqlite(snapshot) as old, open_server(address) as new:  # both now have the newest format
            tables = await old.read("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
            await new.fill({table: _rows(old, table) for (table,) in tables})


async def _rows(db: Database, table: str) -> AsyncIterator[Row]:
    async for rows in db.scan(f"SELECT * FROM {table}"):
        for row in rows:
            yield row


def _copy(source: Path, destination: Path) -> None:
    with _about(destination):
        for side in _side_files(destination):
            if side.exists():  # SQLite would take it for the copy's own, and apply it
                raise CopyError(f"{side} is in the way: a database of that name is in use, or was not closed.")
        with _opened(source) as original:
            destination.parent.mkdir(parents=True, exist_ok=True)
            with _unfinished(destination.parent) as partial:
                original.execute("VACUUM INTO ?", (str(partial),))
                with partial.open("rb+") as file:
                    os.fsync(file.fileno())
                partial.replace(destination)


@contextmanager
def _unfinished(parent: Path) -> Iterator[Path]:
    """Give an empty file for a copy, in a hidden folder that is locked while in use."""
    with TemporaryDirectory(prefix=_PARTIAL, dir=parent) as name, _locked(folder := Path(name)):
        for other in parent.glob(f"{_PARTIAL}*"):
            with suppress(OSError, sqlite3.Error):  # it is in use
                if other != folder and other.lstat().st_uid == folder.stat().st_uid:
                    _remove_if_abandoned(other)
        (copy := folder / "copy").touch(mode=0o600)
        yield copy


def _remove_if_abandoned(folder: Path) -> None:
    """Remove the folder of a copy whose process was killed."""
    names = {path.name.partition("-")[0] for path in folder.iterdir()}  # SQLite adds "-journal" and the like
    if names and names <= {"copy", "lock"} and not folder.is_symlink():
        with _locked(folder):
            pass
        shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Take a lock that ends with the process. SQLite's does, on every system."""
    with closing(sqlite3.connect(folder / "lock", timeout=0)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def _opened(source: Path) -> Iterator[sqlite3.Connection]:
    """Open a database that exists, is ours, and is sound."""
    with _about(source):
        if not source.is_file():
            raise CopyError(f"There is no database at {source.absolute()}.")
        connection = sqlite3.connect(f"{source.absolute().as_uri()}?mode=rw", uri=True)
    connection.set_progress_handler(lambda: None, 10_000)  # lets a signal be handled during a long statement
    with closing(connection):
        with _about(source):
            [(version,)] = connection.execute("PRAGMA user_version")
            if not version:
                raise CopyError(f"{source} is not a Likelier database.")
            migrations.due(version)
            if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise CopyError(f"{source} is damaged.")
        yield connection


def _side_files(path: Path) -> list[Path]:
    return [Path(f"{path.resolve()}{ending}") for ending in _SIDE_FILES]


def _is_replaceable(path: Path) -> bool:
    """Tell an empty file or a backup from all else. In the header of a database that a bot has run on, byte 18 is 2."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(72)
    return not header or (header.startswith(b"SQLite format 3\0") and header[18:19] == b"\1" and header.endswith(MARK))


@contextmanager
def _about(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CopyError(f"{path}: {error.strerror}.") from error
    except (sqlite3.Error, Unavailable) as error:
        raise CopyError(f"{path}: {error}.") from error
