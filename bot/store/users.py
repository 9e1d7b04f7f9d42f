"""What is kept of a user: a Telegram id and where the chat stands. No name or username is ever stored."""

from typing import NamedTuple

from bot.chat.screen import Screen
from bot.consult.consultation import Consultation
from bot.store import consultations
from bot.store.database import Database, Statement


class User(NamedTuple):
    id: int
    known: bool = False
    language: str = ""  # chosen with /language
    expects: str = ""  # the action that takes typed text
    message: int = 0  # the message that asks for it, while that is the last in the chat
    shown: float = 0  # when the latest screen with buttons was sent
    consultation: Consultation | None = None


async def get(db: Database, user: int) -> User:
    rows = await db.read(
        f"SELECT language, expects, message, shown, {consultations.COLUMNS}"
        " FROM users LEFT JOIN consultations c ON c.id = users.consultation WHERE users.id = ?",
        user,
    )
    if not rows:
        return User(user)
    language, expects, message, shown, *columns = rows[0]
    return User(user, True, language, expects, message, shown, consultations.load(columns) if columns[0] else None)


def add(user: int) -> Statement:
    return "INSERT INTO users (id) VALUES (?) ON CONFLICT DO NOTHING", (user,)


def set_language(user: int, language: str) -> Statement:
    return "UPDATE users SET language = ? WHERE id = ?", (language, user)


def set_consultation(user: int, consultation: int | None) -> Statement:
    return "UPDATE users SET consultation = ? WHERE id = ?", (consultation, user)


def saw(user: int, screen: Screen, message: int, sent: float | None) -> Statement:
    """Note the screen now in the chat. `sent` is None where it turned out to be there already."""
    if not screen.buttons:  # a mere note: the screen above it still stands
        return "UPDATE users SET message = 0 WHERE id = ?", (user,)
    return (
        "UPDATE users SET expects = ?, message = ?, shown = coalesce(?, shown) WHERE id = ?",
        (screen.expects, message, sent, user),
    )


def forget(user: int) -> list[Statement]:
    return [
        ("DELETE FROM consultations WHERE user_id = ?", (user,)),
        ("DELETE FROM drafts WHERE user_id = ?", (user,)),
        ("UPDATE audit SET user_id = NULL WHERE user_id = ?", (user,)),
        ("DELETE FROM users WHERE id = ?", (user,)),
    ]
