"""Moments as the chat shows them. Telegram doesn't tell a user's time zone, so they are in UTC."""

from datetime import UTC, datetime


def day(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d}"


def minute(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC"
