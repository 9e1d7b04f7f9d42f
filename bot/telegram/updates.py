"""From Telegram's updates to events. Names and everything else that the bot doesn't use end here."""

import time
from typing import Any

from bot.chat.event import Event

KINDS = ["message", "callback_query"]
_STARTED = time.time()
_DAY = 86_400


def to_event(update: dict[str, Any], username: str) -> Event | None:
    """Make the event that an update stands for, or None where it calls for no reply."""
    if query := update.get("callback_query"):
        return _tap(update["update_id"], query)
    message = update.get("message")
    if not message or "from" not in message:
        return None
    about = {
        "id": update["update_id"],
        "chat": message["chat"]["id"],
        "time": _when(message.get("date", 0)),
        "language": message["from"].get("language_code", ""),
        "message": message["message_id"],
    }
    text = _clean(message.get("text", ""))
    if message["chat"]["type"] != "private":
        command, *rest = text.split() or [""]
        is_ours = command.startswith("/") and command.partition("@")[2].lower() in ("", username.lower())
        return Event(kind="group", text=" ".join([command, *rest[:1]]), **about) if is_ours else None
    if document := message.get("document"):
        name, size = _clean(document.get("file_name", "")), document.get("file_size", 0)
        return Event(kind="document", text=name, handle=document["file_id"], size=size, **about)
    return Event(kind="text" if text else "other", text=text, **about)


def _tap(update: int, query: dict[str, Any]) -> Event | None:
    message = query.get("message")
    if message and message["chat"]["id"] != query["from"]["id"]:
        return None
    return Event(
        id=update,
        chat=query["from"]["id"],
        kind="tap",
        time=time.time(),
        language=query["from"].get("language_code", ""),
        text=_clean(query.get("data", "")),
        message=message["message_id"] if message and message.get("date") else 0,
        handle=query["id"],
    )


def _when(date: int) -> float:
    """Time a message by our own clock, unless it was sent while we were down. Telegram's has whole seconds only."""
    return date + 1 if _STARTED - _DAY < date + 1 < _STARTED else time.time()


def _clean(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\0", "").strip()
