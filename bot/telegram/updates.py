"""From Telegram's updates to events. Names and everything else that the bot doesn't use end here."""

import time
from dataclasses import replace
from typing import Any

from bot.chat.event import Event

KINDS = ["message", "callback_query"]
_MEDIA = {"photo", "animation", "sticker", "voice", "video", "video_note", "audio"}
_SENT_BY_HAND = _MEDIA | {"location", "contact", "poll", "dice"}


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
        "time": time.time(),
        "date": message.get("date", 0),
        "language": message["from"].get("language_code", ""),
        "message": message["message_id"],
        "topic": _topic(message),
        "photo": message["photo"][-1]["file_id"] if message.get("photo") else "",  # the largest of its sizes
        "has_other_media": bool(message.keys() & _SENT_BY_HAND - {"photo"}),
        "quoted": _quoted(message),
    }
    text = _clean(message.get("text", ""))
    if message["chat"]["type"] != "private":
        command, *rest = text.split() or [""]
        name, _at, addressee = command.lower().partition("@")
        is_ours = (name.startswith("/") and addressee == username.lower()) if addressee else name in ("/start", "/help")
        return Event(kind="group", text=" ".join([command, *rest[:1]]), **about) if is_ours else None
    if (document := message.get("document")) and "animation" not in message:  # a GIF comes as both
        name, size = _clean(document.get("file_name", "")), document.get("file_size", 0)
        return Event(kind="document", text=name, handle=document["file_id"], size=size, **about)
    if text:
        return Event(kind="text", text=text, **about)
    if caption := _clean(message.get("caption", "")):
        return replace(Event(kind="text", text=caption, **about), message=0)  # the picture is not ours to delete
    if not message.keys() & _SENT_BY_HAND:  # pins and the like call for no reply
        return None
    return Event(kind="album" if "media_group_id" in message else "other", **about)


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
        topic=_topic(message or {}),
    )


def _quoted(message: dict[str, Any]) -> str | None:
    """Tell what a message replies to. In a topic, one that replies to nothing is given the topic's first message."""
    earlier = message.get("reply_to_message")
    if not earlier or "forum_topic_created" in earlier:
        return None
    buttons = (button for row in earlier.get("reply_markup", {}).get("inline_keyboard", ()) for button in row)
    return next((_clean(button.get("callback_data", "")) for button in buttons), "")


def _topic(message: dict[str, Any]) -> int:
    """Give a message's topic. A mere chain of replies has a thread id too, but nothing can be sent to that."""
    return int(message.get("message_thread_id", 0)) if message.get("is_topic_message") else 0


def _clean(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\0", "").strip()
