"""Telegram's side of the Bot API: chats, the bot's profile, and the methods that the bot calls."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from telegram.constants import (
    BotDescriptionLimit,
    BulkRequestLimit,
    CallbackQueryLimit,
    ChatAction,
    FileSizeLimit,
    MediaGroupLimit,
    MessageLimit,
)

from bot.simulator.rules import Refusal, bad_request, checked_keyboard, checked_language, checked_menu, shown_text
from bot.simulator.updates import Json, UpdateQueue

QUERY_SECONDS = 15  # for which a tap can be answered
DELETE_SECONDS = 48 * 3600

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
    topic: int = 0
    photo: str = ""  # the id of a file that Telegram already had, or the address of one that it fetched

    @property
    def buttons(self) -> list[dict[str, str]]:
        return [button for row in self.keyboard for button in row]


@dataclass
class Chat:
    messages: dict[int, Output] = field(default_factory=dict)  # the bot's, as they now stand
    unread: list[Output] = field(default_factory=list)
    arrived: asyncio.Event = field(default_factory=asyncio.Event)
    blocked: bool = False
    dates: dict[int, float] = field(default_factory=dict)  # of the messages that are in the chat, the user's too
    topics: set[int] = field(default_factory=set)
    action: str = ""  # what the bot is shown to be doing, such as typing

    def show(self, output: Output) -> None:
        if output.message:
            self.messages[output.message], self.action = output, ""
        self.unread.append(output)
        self.arrived.set()


class Query(NamedTuple):
    """A tap that awaits its answer."""

    chat: int
    time: float


class Telegram(UpdateQueue):
    def __init__(self) -> None:
        super().__init__()
        self.chats: defaultdict[int, Chat] = defaultdict(Chat)
        self.menus: dict[tuple[int, str] | int | str, dict[str, str]] = {}  # by chat and language, or by either
        self.profile: dict[tuple[str, str], str] = {}  # by field and language
        self.files: dict[str, bytes] = {}
        self.queries: dict[str, Query] = {}
        self.message_ids = count(1)
        self.methods: dict[str, Callable[[Json], Awaitable[Any]]] = {
            "getMe": self._get_me,
            "getUpdates": self._get_updates,
            "setWebhook": self._set_webhook,
            "deleteWebhook": self._delete_webhook,
            "getWebhookInfo": self._get_webhook_info,
            "setMyCommands": self._set_my_commands,
            "getMyDescription": partial(self._get_profile, "description"),
            "setMyDescription": partial(self._set_profile, "description", BotDescriptionLimit.MAX_DESCRIPTION_LENGTH),
            "getMyShortDescription": partial(self._get_profile, "short_description"),
            "setMyShortDescription": partial(
                self._set_profile, "short_description", BotDescriptionLimit.MAX_SHORT_DESCRIPTION_LENGTH
            ),
            "sendChatAction": self._send_chat_action,
            "sendMessage": self._send_message,
            "editMessageText": self._edit_message_text,
            "deleteMessage": self._delete_message,
            "answerCallbackQuery": self._answer_callback_query,
            "sendDocument": self._send_file,
            "sendPhoto": self._send_photo,
            "sendMediaGroup": self._send_media_group,
            "deleteMessages": self._delete_messages,
            "getFile": self._get_file,
        }

    def as_sent(self, chat: int, output: Output) -> Json:
        """Describe one of the bot's messages as Telegram does."""
        return self.envelope(chat, output.message, output.topic) | {
            "from": BOT,
            "text": output.text,
            "reply_markup": {"inline_keyboard": output.keyboard},
        }

    def envelope(self, chat: int, message: int, topic: int) -> Json:
        """Describe where and when a message was sent."""
        return {
            "message_id": message,
            "date": int(self.chats[chat].dates.get(message) or self.clock.now()),
            "chat": {"id": chat, "type": "private" if chat > 0 else "supergroup"},
            **({"message_thread_id": topic, "is_topic_message": True} if topic else {}),
        }

    async def _get_me(self, request: Json) -> Json:
        return BOT

    async def _set_my_commands(self, request: Json) -> bool:
        menu, language = checked_menu(request["commands"]), checked_language(request)
        scope = request.get("scope", {"type": "default"})
        if scope["type"] == "default":
            self.menus[language] = menu
        elif scope["type"] != "chat":
            raise bad_request("the simulator has only the scopes default and chat")
        elif scope["chat_id"] not in self.chats:
            raise bad_request("chat not found")
        else:
            self.menus[(scope["chat_id"], language) if language else scope["chat_id"]] = menu
        return True

    async def _get_profile(self, name: str, request: Json) -> Json:
        return {name: self.profile.get((name, checked_language(request)), "")}

    async def _set_profile(self, name: str, most: int, request: Json) -> bool:
        self.profile[name, checked_language(request)] = shown_text(request.get(name, ""), None, most)
        return True

    async def _send_chat_action(self, request: Json) -> bool:
        if request["action"] not in list(ChatAction):
            raise bad_request("wrong parameter action in request")
        self._chat(request).action = request["action"]
        return True

    async def _send_message(self, request: Json) -> Json:
        return self._show(request, _message(next(self.message_ids), request, self._topic(request)))

    async def _edit_message_text(self, request: Json) -> Json:
        message = int(request["message_id"])
        old = self._chat(request).messages.get(message)
        new = _message(message, request, old.topic if old else 0)
        if not old:
            raise bad_request("message to edit not found")
        if old.file_name or old.photo:
            raise bad_request("there is no text in the message to edit")
        if old == new:
            raise bad_request("message is not modified: specified new message content and reply markup are the same")
        return self._show(request, new) | {"edit_date": int(self.clock.now())}

    async def _delete_message(self, request: Json) -> bool:
        chat, message = self._chat(request), int(request["message_id"])
        if not message:
            raise bad_request("message identifier is not specified")
        if message not in chat.dates:
            raise bad_request("message to delete not found")
        if self.clock.now() - chat.dates[message] > DELETE_SECONDS:
            raise bad_request("message can't be deleted for everyone")
        del chat.dates[message]
        chat.messages.pop(message, None)
        return True

    async def _delete_messages(self, request: Json) -> bool:
        if not 0 < len(request["message_ids"]) <= BulkRequestLimit.MAX_LIMIT:
            raise bad_request("wrong number of message identifiers")
        for message in request["message_ids"]:
            with suppress(Refusal):  # those that can't be deleted are skipped
                await self._delete_message(request | {"message_id": message})
        return True

    async def _answer_callback_query(self, request: Json) -> bool:
        text = shown_text(request.get("text", ""), None, CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH)
        query = self.queries.pop(request["callback_query_id"], None)
        if query is None or self.clock.now() - query.time > QUERY_SECONDS:
            raise bad_request("query is too old and response timeout expired or query ID is invalid")
        if text:
            self.chats[query.chat].show(Output(0, text))
        return True

    async def _send_file(self, request: Json) -> Json:
        name, data = request.get("document") or request["photo"]
        if not 0 < len(data) <= FileSizeLimit.FILESIZE_UPLOAD:
            raise bad_request("file must be non-empty and at most 50 MB")
        caption = shown_text(request.get("caption", ""), request.get("parse_mode"), MessageLimit.CAPTION_LENGTH)
        output = Output(next(self.message_ids), caption, file_name=name, file=data, topic=self._topic(request))
        return self._show(request, output)

    async def _send_photo(self, request: Json) -> Json:
        if not isinstance(photo := request["photo"], str):
            return await self._send_file(request)
        if photo.startswith("http") and not _loads(photo):
            raise bad_request("failed to get HTTP URL content")
        if not photo.startswith("http") and photo not in self.files:
            raise bad_request("wrong file identifier/HTTP URL specified")
        return self._show(request, self._photo(photo, request, self._topic(request)))

    async def _send_media_group(self, request: Json) -> list[Json]:
        media, topic = request["media"], self._topic(request)
        if not MediaGroupLimit.MIN_MEDIA_LENGTH <= len(media) <= MediaGroupLimit.MAX_MEDIA_LENGTH:
            raise bad_request("wrong number of messages in the album")
        for number, item in enumerate(media, 1):
            if item["media"] not in self.files and not _loads(item["media"]):
                raise bad_request(f'failed to send message #{number} with the error message "WEBPAGE_CURL_FAILED"')
        return [self._show(request, output) for output in [self._photo(item["media"], item, topic) for item in media]]

    def _photo(self, photo: str, about: Json, topic: int) -> Output:
        caption = shown_text(about.get("caption", ""), about.get("parse_mode"), MessageLimit.CAPTION_LENGTH)
        keyboard = checked_keyboard(about.get("reply_markup"))
        return Output(next(self.message_ids), caption, keyboard, topic=topic, photo=photo)

    async def _get_file(self, request: Json) -> Json:
        handle = path = request["file_id"]
        if handle not in self.files:
            raise bad_request("invalid file_id")
        if self.local:
            path = str(self.local / handle)
            (self.local / handle).write_bytes(self.files[handle])
        elif len(self.files[handle]) > 20 * 2**20:
            raise bad_request("file is too big")
        return {"file_id": handle, "file_unique_id": handle, "file_size": len(self.files[handle]), "file_path": path}

    def _topic(self, request: Json) -> int:
        topic = int(request.get("message_thread_id", 0))
        if topic and topic not in self._chat(request).topics:
            raise bad_request("message thread not found")
        return topic

    def _chat(self, request: Json) -> Chat:
        chat = self.chats[int(request["chat_id"])]
        if chat.blocked:
            raise Refusal("Forbidden: bot was blocked by the user", 403)
        return chat

    def _show(self, request: Json, output: Output) -> Json:
        chat = self._chat(request)
        chat.dates.setdefault(output.message, self.clock.now())
        chat.show(output)
        return self.as_sent(int(request["chat_id"]), output)


def _loads(url: str) -> bool:
    """Nothing is fetched here. A picture fails if its host's name ends in `.invalid`."""
    return not (urlsplit(url).hostname or ".invalid").endswith(".invalid")


def _message(message: int, request: Json, topic: int) -> Output:
    text = shown_text(request["text"], request.get("parse_mode"), MessageLimit.MAX_TEXT_LENGTH)
    if not text:
        raise bad_request("message text is empty")
    picture = request.get("link_preview_options", {}).get("url", "")
    return Output(message, text, checked_keyboard(request.get("reply_markup")), picture, topic=topic)
