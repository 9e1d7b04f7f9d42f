"""Erasing deleted rows from SQLite's files.

`secure_delete` zeroes a row where it stands. But each time that a b-tree was rebalanced, copies of the rows that moved
were left in the unused middle of their old pages, and a deleted key may still divide two pages. Only rewriting the
file removes those. The write-ahead log then holds the old pages, until it is emptied.

The fact `erased` says that nothing has been deleted since the last rewrite. Triggers withdraw it in the very
transaction that deletes, so neither a crash nor a new kind of deletion can skip the erasing.
"""

import aiosqlite

from bot.store.database import Database, Unavailable

_DELETIONS = {
    **{table: f"AFTER DELETE ON main.{table}" for table in ("users", "consultations", "kbs", "versions")},
    # The tap that confirms /forget outlives the user's rows, until it has been answered.
    "inbox": "AFTER UPDATE OF chat ON main.inbox WHEN old.chat > 0 AND old.chat NOT IN (SELECT id FROM users)",
}


async def watch(writer: aiosqlite.Connection) -> None:
    """Have a connection's deletions call for a rewrite."""
    for name, event in _DELETIONS.items():
        await writer.execute(f"CREATE TEMP TRIGGER {name} {event} BEGIN DELETE FROM facts WHERE name = 'erased'; END")


async def is_due(db: Database) -> bool:
    return not await db.read("SELECT 1 FROM facts WHERE name = 'erased'")


async def rewrite(connection: aiosqlite.Connection) -> None:
    """Build the file anew from its rows. Nothing may be deleted meanwhile."""
    await connection.execute("VACUUM")
    await connection.execute("INSERT INTO facts (name) VALUES ('erased') ON CONFLICT DO NOTHING")
    await connection.commit()


async def empty_log(connection: aiosqlite.Connection) -> None:
    """Move the log into the file and cut it to nothing, unless an older read still needs it."""
    [(busy, _pages, _moved)] = await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    if busy:
        raise Unavailable("a long query kept the write-ahead log from being emptied")
