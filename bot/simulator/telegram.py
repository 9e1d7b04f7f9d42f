"""Telegram's side of the Bot API: chats, the queue of updates, and the methods that the bot calls."""

import asyncio
import re
import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any

from telegram.constants import BotCommandLimit, CallbackQueryLimit, FileSizeLimit, MessageLimit, PollingLimit

from bot.simulator.rules import Refusal, bad_request, checked_keyboard, shown_text

Json = dict[str, Any]

TOKEN = "123456:simulated-token"
BOT = {"id": 123456, "is_bot": True, "first_name": "Likelier", "username": "likelier_demo_bot"}


@dataclass(frozen=True)
class Output:
    """Something that a user sees: a message, a new state of one, or (with `message` 0) a notice over the chat."""

    message: int
    text: str
    keyboard: list[list[dict[str, str]]] = field(default_factory=list)
    picture: str = ""
    file_name: str = ""
    file: bytes = b""

    @property
    def buttons(self) -> list[dict[str, str]]:
        return [button for row in self.keyboard for button in row]


@dataclass
class Chat:
    messages: dict[int, Output] = field(default_factory=dict)  # the bot's, as they now stand
    unread: list[Output] = field(default_factory=list)
    arrived: asyncio.Event = field(default_factory=asyncio.Event)
    blocked: bool = False

    def show(self, output: Output) -> None:
        if output.message:
            self.messages[output.message] = output
        self.unread.append(output)
        self.arrived.set()


class Telegram:
    def __init__(self) -> None:
        self.chats: defaultdict[int, Chat] = defaultdict(Chat)
        self.menus: dict[int | str, dict[str, str]] = {}  # by chat, or else by language
        self.files: dict[str, bytes] = {}
        self.queries: dict[str, int] = {}  # taps that await an answer, and their chats
        self.updates: deque[Json] = deque()  # those not yet confirmed
        self.update_ids, self.message_ids = count(1000), count(1)
        self.confirmed = asyncio.Event()
        self.confirmed.set()
        self.webhook: Json = {}  # as setWebhook gave it
        self.delivery_error: Json = {}
        self.deliverable = asyncio.Event()  # set when there may be something new to post to the webhook
        self._news = asyncio.Event()
        self._poller: object = None
        self.methods: dict[str, Callable[[Json], Awaitable[Any]]] = {
            "getMe": self._get_me,
            "getUpdates": self._get_updates,
            "setWebhook": self._set_webhook,
            "deleteWebhook": self._delete_webhook,
            "getWebhookInfo": self._get_webhook_info,
            "setMyCommands": self._set_my_commands,
            "sendMessage": self._send_message,
            "editMessageText": self._edit_message_text,
            "deleteMessage": self._delete_message,
            "answerCallbackQuery": self._answer_callback_query,
            "sendDocument": self._send_file,
            "sendPhoto": self._send_file,
            "getFile": self._get_file,
        }

    def push(self, content: Json) -> Json:
        """Queue an update for the bot. It gets a new id unless it has one."""
        update = {"update_id": next(self.update_ids)} | content
        self.updates.append(update)
        self.confirmed.clear()
        self._news.set()
        self.deliverable.set()
        return update

    async def _get_me(self, request: Json) -> Json:
        return BOT

    async def _set_webhook(self, request: Json) -> bool:
        if not re.fullmatch("[A-Za-z0-9_-]{0,256}", request.get("secret_token", "")):
            raise bad_request("secret token contains unallowed characters")
        await self._delete_webhook(request)
        self.webhook, self._poller = request, None
        self._news.set()
        self.deliverable.set()
        return True

    async def _delete_webhook(self, request: Json) -> bool:
        self.webhook, self.delivery_error = {}, {}
        if request.get("drop_pending_updates"):
            self.updates.clear()
        return True

    async def _get_webhook_info(self, request: Json) -> Json:
        about = {"url": self.webhook.get("url", ""), "pending_update_count": len(self.updates)}
        return about | {"has_custom_certificate": False} | self.delivery_error

    async def _get_updates(self, request: Json) -> list[Json]:
        if self.webhook:
            raise Refusal("Conflict: can't use getUpdates method while webhook is active", 409)
        self._poller = poller = object()
        self._news.set()  # a newer poller displaces the one that is waiting
        self._news = asyncio.Event()
        while self.updates and self.updates[0]["update_id"] < int(request.get("offset", 0)):
            self.updates.popleft()
        if not self.updates:
            self.confirmed.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(float(request.get("timeout", 0))):
                    await self._news.wait()
        if self._poller is not poller:
            raise Refusal("Conflict: terminated by other getUpdates request", 409)
        return list(islice(self.updates, PollingLimit.MAX_LIMIT))

    async def _set_my_commands(self, request: Json) -> bool:
        menu = {entry["command"]: entry["description"] for entry in request["commands"]}
        for command, description in menu.items():
            if not (
                re.fullmatch("[a-z0-9_]{1,32}", command) and 0 < len(description) <= BotCommandLimit.MAX_DESCRIPTION
            ):
                raise bad_request("BOT_COMMAND_INVALID")
        self.menus[request.get("scope", {}).get("chat_id") or request.get("language_code", "")] = menu
        return True

    async def _send_message(self, request: Json) -> Json:
        return self._show(request, _message(next(self.message_ids), request))

    async def _edit_message_text(self, request: Json) -> Json:
        new = _message(int(request["message_id"]), request)
        old = self._chat(request).messages.get(new.message)
        if not old:
            raise bad_request("message to edit not found")
        if old.file_name:
            raise bad_request("there is no text in the message to edit")
        if old == new:
            raise bad_request("message is not modified: specified new message content and reply markup are the same")
        return self._show(request, new) | {"edit_date": int(time.time())}

    async def _delete_message(self, request: Json) -> bool:
        self._chat(request).messages.pop(int(request["message_id"]), None)
        return True

    async def _answer_callback_query(self, request: Json) -> bool:
        text = shown_text(request.get("text", ""), None, CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH)
        chat = self.queries.pop(request["callback_query_id"], None)
        if chat is None:
            raise bad_request("query is too old and response timeout expired or query ID is invalid")
        if text:
            self.chats[chat].show(Output(0, text))
        return True

    async def _send_file(self, request: Json) -> Json:
        name, data = request.get("document") or request["photo"]
        if not 0 < len(data) <= FileSizeLimit.FILESIZE_UPLOAD:
            raise bad_request("file must be non-empty and at most 50 MB")
        caption = shown_text(request.get("caption", ""), request.get("parse_mode"), MessageLimit.CAPTION_LENGTH)
        return self._show(request, Output(next(self.message_ids), caption, file_name=name, file=data))

    async def _get_file(self, request: Json) -> Json:
        handle = request["file_id"]
        if len(self.files[handle]) > 20 * 2**20:
            raise bad_request("file is too big")
        return {"file_id": handle, "file_unique_id": handle, "file_size": len(self.files[handle]), "file_path": handle}

    def _chat(self, request: Json) -> Chat:
        chat = self.chats[int(request["chat_id"])]
        if chat.blocked:
            raise Refusal("Forbidden: bot was blocked by the user", 403)
        return chat

    def _show(self, request: Json, output: Output) -> Json:
        self._chat(request).show(output)
        return as_sent(int(request["chat_id"]), output)


def as_sent(chat: int, output: Output) -> Json:
    """Describe one of the bot's messages as Telegram does."""
    return {
        "message_id": output.message,
        "date": int(time.time()),
        "chat": {"id": chat, "type": "private" if chat > 0 else "group"},
        "from": BOT,
        "text": output.text,
        "reply_markup": {"inline_keyboard": output.keyboard},
    }


def _message(message: int, request: Json) -> Output:
    text = shown_text(request["text"], request.get("parse_mode"), MessageLimit.MAX_TEXT_LENGTH)
    if not text:
        raise bad_request("message text is empty")
    picture = request.get("link_preview_options", {}).get("url", "")
    return Output(message, text, checked_keyboard(request.get("reply_markup")), picture)
