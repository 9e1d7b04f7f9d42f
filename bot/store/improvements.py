"""What an improvement is made from: confirmed consultations, and the numbers that earlier improvements replaced."""

from typing import NamedTuple

from bot.store.database import Database, Statement, new_id
from bot.store.statistics import RECORD_COLUMNS, Record

MOST_CASES = 50_000


class Replaced(NamedTuple):
    version: int  # whose keys `numbers` uses
    numbers: str


async def confirmed(db: Database, kb: int) -> list[tuple[int, Record]]:
    """List the latest consultations that have a confirmed or typed outcome, each with its user, the oldest first."""
    found: list[tuple[int, Record]] = []
    async for rows in db.scan(
        f"SELECT user_id, {RECORD_COLUMNS} FROM consultations"
        " WHERE kb = ? AND answers > 0 AND (length(outcome) > 0 OR typed_outcome IS NOT NULL) ORDER BY id DESC LIMIT ?",
        kb,
        MOST_CASES,
    ):
        found += [(user, Record(*row)) for user, *row in rows]
    return found[::-1]


async def earlier(db: Database, kb: int) -> list[Replaced]:
    """List them from the newest."""
    rows = await db.read("SELECT version, numbers FROM improvements WHERE kb = ? ORDER BY id DESC", kb)
    return [Replaced(*row) for row in rows]


def add(kb: int, replaced: Replaced) -> list[Statement]:
    """Store one, and drop those that can't have been published: no version has come since, and no draft is left."""
    return [
        (
            "DELETE FROM improvements WHERE kb = ? AND id > (SELECT max(id) FROM versions WHERE kb = ?)"
            " AND NOT EXISTS (SELECT 1 FROM drafts WHERE drafts.id > improvements.id)",
            (kb, kb),
        ),
        (
            "INSERT INTO improvements (id, kb, version, numbers) SELECT ?, id, ?, ? FROM kbs WHERE id = ?",
            (new_id(), *replaced, kb),
        ),
    ]
