"""What a user has sent, kept until they confirm what it is for. A button has room for its id, but not for its text."""

from typing import NamedTuple

from bot.store.database import Database, Statement

MOST_PER_USER = 20


class Held(NamedTuple):
    id: int = 0
    text: str = ""
    photo: str = ""  # Telegram's id for the file


async def get(db: Database, held: int, user: int) -> Held | None:
    rows = await db.read("SELECT id, text, photo FROM held WHERE id = ? AND user_id = ?", held, user)
    return Held(*rows[0]) if rows else None


def add(held: Held, user: int) -> list[Statement]:
    """Hold something, and drop the user's oldest past the limit."""
    return [
        ("INSERT INTO held (id, text, photo, user_id) VALUES (?, ?, ?, ?)", (*held, user)),
        (
            "DELETE FROM held WHERE user_id = ? AND id NOT IN"
            f" (SELECT id FROM held WHERE user_id = ? ORDER BY id DESC LIMIT {MOST_PER_USER})",
            (user, user),
        ),
    ]


def drop(held: int, user: int) -> Statement:
    return "DELETE FROM held WHERE id = ? AND user_id = ?", (held, user)
