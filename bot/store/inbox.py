"""The durable inbox: each event is stored, applied once, answered, and then reduced to its id."""

import time
from typing import NamedTuple

import orjson

from bot.chat.event import Event
from bot.chat.reply import Reply
from bot.store.database import Database, Statement, new_id, or_conflict

MOST_PENDING = 30  # for one chat; more is a flood, and is dropped


class Entry(NamedTuple):
    event: Event
    reply: Reply | None  # None until the event is applied


def add(event: Event) -> Statement:
    return (
        "INSERT INTO inbox (id, received, chat, event) SELECT ?, ?, ?, ?"
        f" WHERE (SELECT count(*) FROM inbox WHERE chat = ? AND id >= 0) < {MOST_PENDING} ON CONFLICT DO NOTHING",
        (event.id, time.time(), event.chat, orjson.dumps(event).decode(), event.chat),
    )


def mail_id() -> int:
    """Make an id that rises with time, and that no update has."""
    return new_id() - 2**62


def post(mail: Event) -> Statement:
    """Store mail. It is never dropped as a flood, and never crowds out what its reader sends."""
    return (
        "INSERT INTO inbox (id, received, chat, event, request) VALUES (?, ?, ?, ?, ?)",
        (mail.id, time.time(), mail.chat, orjson.dumps(mail).decode(), mail.request),
    )


async def pending(db: Database, chat: int) -> list[Entry]:
    """List a chat's events in order. Mail comes last, since the user hadn't seen it when they sent the others."""
    rows = await db.read("SELECT event, reply FROM inbox WHERE chat = ? ORDER BY reply IS NULL, id < 0, id", chat)
    return [Entry(Event(**orjson.loads(event)), reply and Reply.load(reply)) for event, reply in rows]


async def sent_by(db: Database, event: Event) -> float:
    """Give the latest moment at which an event can have been sent: before any update with a later id reached us."""
    [(first,)] = await db.read("SELECT min(received) FROM inbox WHERE id > ? AND id <= ?", event.id, event.id + 100)
    return min(event.time, first or event.time)


async def waiting_chats(db: Database) -> list[int]:
    return [chat for (chat,) in await db.read("SELECT DISTINCT chat FROM inbox WHERE chat IS NOT NULL")]


def applied(event: Event, reply: Reply) -> Statement:
    """Record the reply. A second time, the whole transaction is refused."""
    received = or_conflict("received", only_if="reply IS NULL AND chat IS NOT NULL")
    return f"UPDATE inbox SET reply = ?, received = {received} WHERE id = ?", (reply.dump(), event.id)


def touch(event: Event) -> Statement:
    """Make the smallest change that has to reach the disk, to learn whether any can."""
    return "UPDATE inbox SET received = received + 0.001 WHERE id = ?", (event.id,)


def answered(event: Event) -> Statement:
    return "UPDATE inbox SET chat = NULL, event = NULL, reply = NULL, request = NULL WHERE id = ?", (event.id,)
