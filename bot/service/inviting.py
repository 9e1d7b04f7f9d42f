"""Invitations made at the machine itself, which is how the first operator comes."""

from bot.store import operators
from bot.store.database import Database


async def invitation(db: Database) -> str:
    """Store a new invitation, and say how to use it. The last line is the link, or the message to send."""
    payload, changes = operators.invite(None)
    await db.write(changes)
    terms = f"It works once, within {operators.HOURS} hours."
    if username := await operators.username(db):
        return f"To become an operator, open this link. {terms}\nhttps://t.me/{username}?start={payload}"
    return (
        "The bot hasn't run on this database yet, so its name isn't known and there is no link.\n"
        f"To become an operator, start the bot and send it this message. {terms}\n/start {payload}"
    )
