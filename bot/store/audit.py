"""The record of operators' actions: who, what and when."""

import time
from typing import NamedTuple

from bot.store.database import Database, Statement, new_id


class Record(NamedTuple):
    user: int | None  # None for the command line, and after /forget
    time: float
    action: str
    subject: str


def record(user: int | None, action: str, subject: str) -> Statement:
    return (
        "INSERT INTO audit (id, user_id, time, action, subject) VALUES (?, ?, ?, ?, ?)",
        (new_id(), user, time.time(), action, subject),
    )


async def latest(db: Database, count: int) -> list[Record]:
    rows = await db.read("SELECT user_id, time, action, subject FROM audit ORDER BY id DESC LIMIT ?", count)
    return [Record(*row) for row in rows]
