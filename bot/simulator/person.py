"""Someone chatting with the bot. Each action queues an update and returns it, without waiting for the reply."""

from dataclasses import dataclass

from bot.chat.screen import unpack
from bot.simulator.telegram import Chat, Output, Query, Telegram
from bot.simulator.updates import Json

TICK = "✓ "
LEAST_PART = 4  # characters of a label that can stand for it, so that "No" never taps "Not sure"
SAME_BUTTONS = ({"My answers", "Check my answers"}, {"Why?", "See the closest"})  # the second, where nothing fits


@dataclass
class Person:
    telegram: Telegram
    id: int
    language: str = "en"
    group: int = 0  # the (negative) id of a group that they write in, or 0 for their private chat
    topic: int = 0  # the topic of that chat that they write in, if any

    @property
    def chat(self) -> Chat:
        return self.telegram.chats[self.group or self.id]

    @property
    def screen(self) -> Output:
        """Find the lowest message that has buttons."""
        return next((output for output in reversed(self.chat.messages.values()) if output.keyboard), Output(0, ""))

    @property
    def signs(self) -> dict[str, bool]:
        """Map each sign on the screen, by its label without the tick, to whether it is ticked."""
        labels = [
            b["text"] for b in self.screen.buttons if b.get("callback_data", "").startswith(("tick:", "noticed:"))
        ]
        return {label.removeprefix(TICK): label.startswith(TICK) for label in labels}

    @property
    def menu(self) -> dict[str, str]:
        """Find the commands that Telegram offers them."""
        keys = (self.id, self.language), self.id, self.language, ""
        return next((menu for key in keys if (menu := self.telegram.menus.get(key))), {})

    def read(self) -> list[Output]:
        """Take what has appeared since the last call."""
        outputs, self.chat.unread = self.chat.unread, []
        self.chat.arrived.clear()
        return outputs

    def send(self, text: str) -> Json:
        command = [{"type": "bot_command", "offset": 0, "length": len(text.split()[0])}] if text.startswith("/") else []
        return self.post({"text": text, "entities": command})

    def upload(self, name: str, data: bytes) -> Json:
        handle = f"file{len(self.telegram.files)}"
        self.telegram.files[handle] = data
        document = {"file_id": handle, "file_unique_id": handle, "file_name": name, "file_size": len(data)}
        return self.post({"document": document})

    def send_photo(self, name: str, caption: str = "") -> Json:
        """Send a photo, whose name serves as its file's id."""
        self.telegram.files[name] = b"a photo"
        sizes = [{"file_id": f"small {name}", "width": 90}, {"file_id": name, "width": 1280}]
        return self.post({"photo": sizes} | ({"caption": caption} if caption else {}))

    def reply_to(self, held: str, text: str) -> Json:
        """Use Telegram's own reply on the lowest of the bot's messages that holds some text."""
        for output in reversed(self.chat.messages.values()):
            if held in output.text:
                return self.post({"text": text, "reply_to_message": self.telegram.as_sent(self.id, output)})
        raise LookupError(f"there is no message with “{held}”")

    def post(self, content: Json, kind: str = "message") -> Json:
        message = next(self.telegram.message_ids)
        self.chat.dates[message] = self.telegram.clock.now()
        self.chat.topics.add(self.topic)
        about = self.telegram.envelope(self.group or self.id, message, self.topic)
        return self.telegram.push({kind: about | {"from": self._account()} | content})

    def find(self, label: str) -> tuple[Output, str]:
        """Find the lowest button with this label, or else with a label that holds it. Give its message and data."""
        for output in reversed(self.chat.messages.values()):
            if data := _data_of(output, label):
                return output, data
        raise LookupError(f"there is no button “{label}”")

    def more_for(self, label: str) -> str:
        """Give the label of a More that they meet first, looking up the chat for a button. It may be behind that."""
        for output in reversed(self.chat.messages.values()):
            if _data_of(output, label):
                break
            if more := next(filter(_is_more, output.buttons), None):
                return str(more["text"])
        return ""

    def tap(self, label: str) -> Json:
        output, data = self.find(label)
        return self.press(data, output)

    def press(self, data: str, output: Output | None = None) -> Json:
        """Send a button's data, whether or not there is such a button."""
        query = f"query{next(self.telegram.message_ids)}"
        self.telegram.queries[query] = Query(self.id, self.telegram.clock.now())
        message = self.telegram.as_sent(self.id, output or self.screen)
        tap = {"id": query, "from": self._account(), "message": message, "chat_instance": str(self.id), "data": data}
        return self.telegram.push({"callback_query": tap})

    def _account(self) -> Json:
        names = {"first_name": f"Name{self.id % 97}", "username": f"username{self.id % 97}"}
        return {"id": self.id, "is_bot": False, "language_code": self.language, **names}


def _data_of(output: Output, label: str) -> str:
    buttons = [button for button in output.buttons if "callback_data" in button]
    exact = [button for button in buttons if label in (button["text"], button["text"].removeprefix(TICK))]
    holding = [button for button in buttons if label in button["text"] and len(label) >= LEAST_PART]
    renamed = [button for button in buttons if {label, button["text"]} in SAME_BUTTONS]
    return next((button["callback_data"] for button in exact or holding or renamed), "")


def _is_more(button: Json) -> bool:
    """Tell More by its action, which is `more` or ends in `_more` whatever the language."""
    action, _numbers = unpack(button.get("callback_data", ""))
    return action.rpartition("_")[2] == "more"
