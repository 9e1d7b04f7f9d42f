"""Moments as the chat shows them. Telegram doesn't tell a user's time zone: we write UTC, and their app converts."""

from datetime import UTC, datetime

from bot.chat.screen import Html


def day(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


def minute(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC"


def local(moment: float) -> Html:
    """Show a date and time in the reader's own zone and style. An app too old for that shows UTC."""
    return Html(f'<tg-time unix="{int(moment)}" format="dt">{minute(moment)}</tg-time>')
