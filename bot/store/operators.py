"""Operators who came by an invitation, and the invitations. Of those, only a hash is stored."""

import hashlib
import secrets
import time
from collections.abc import Collection

from bot.store import audit
from bot.store.database import Database, Statement

PREFIX = "operator_"  # no slug has an underscore
HOURS = 24
REMOVAL = "remove operator"  # the one action whose subject is a user's id


async def everyone(db: Database, configured: Collection[int]) -> list[int]:
    """List all operators: those of LIKELIER_OPERATORS, and then the invited."""
    return list(dict.fromkeys([*sorted(configured), *await invited(db)]))


async def invited(db: Database) -> dict[int, float]:
    """Map each invited operator to when they came."""
    return {row[0]: row[1] for row in await db.read("SELECT id, since FROM operators ORDER BY since")}


def invite(inviter: int | None) -> tuple[str, list[Statement]]:
    """Make what follows /start in a new invitation's link, and the changes that put it in force."""
    payload, now = PREFIX + secrets.token_hex(16), time.time()
    sql = "INSERT INTO invitations (hash, inviter, expires) VALUES (?, ?, ?)"
    return payload, [
        ("DELETE FROM invitations WHERE expires < ?", (now,)),
        (sql, (_hash(payload), inviter, now + HOURS * 3600)),
        audit.record(inviter, "invite", ""),
    ]


async def is_open(db: Database, payload: str) -> bool:
    return bool(await db.read("SELECT 1 FROM invitations WHERE hash = ? AND expires > ?", _hash(payload), time.time()))


async def count_open(db: Database) -> int:
    [(count,)] = await db.read("SELECT count(*) FROM invitations WHERE expires > ?", time.time())
    return int(count)


def accept(user: int, payload: str) -> list[Statement]:
    """Use an invitation up. If it has gone meanwhile, this raises a Conflict."""
    sql = "INSERT INTO operators (id, since, invitation) VALUES (?, ?, (SELECT hash FROM invitations WHERE hash = ?))"
    return [
        (sql, (user, time.time(), _hash(payload))),
        ("DELETE FROM invitations WHERE hash = ?", (_hash(payload),)),
        audit.record(user, "join", ""),
    ]


def withdraw_invitations() -> Statement:
    return "DELETE FROM invitations", ()


def remove(user: int) -> list[Statement]:
    """Remove an operator, with the invitations by which they could come back."""
    return [("DELETE FROM operators WHERE id = ?", (user,)), ("DELETE FROM invitations WHERE inviter = ?", (user,))]


def forget(user: int) -> list[Statement]:
    return [*remove(user), ("UPDATE audit SET subject = '' WHERE action = ? AND subject = ?", (REMOVAL, str(user)))]


def note_username(username: str) -> Statement:
    sql = "INSERT INTO facts (name, value) VALUES ('bot', ?) ON CONFLICT (name) DO UPDATE SET value = ?"
    return sql, (username, username)


async def username(db: Database) -> str:
    """Give the bot's username at its last start, or nothing if it has never run."""
    rows = await db.read("SELECT value FROM facts WHERE name = 'bot'")
    return str(rows[0][0]) if rows else ""


def _hash(payload: str) -> str:
    return hashlib.sha256(payload.encode()).hexdigest()
