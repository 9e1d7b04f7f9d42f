"""What a user did, with nothing in it that the bot has no need to keep. Or mail from another chat's turn."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Event:
    id: int  # Telegram's update id, or a negative number for mail
    chat: int  # in a private chat, this is also the user's id
    kind: Literal["tap", "text", "document", "album", "other", "group", "mail", "returned"]
    time: float  # when it reached us
    language: str = ""
    text: str = ""  # what was typed, a button's or mail's data, or a document's name
    message: int = 0  # the message typed or tapped, or 0 where it is out of reach
    handle: str = ""  # Telegram's id for the tap or the document
    date: int = 0  # when a message was sent, by Telegram's clock
    size: int = 0  # a document's, where Telegram tells it
    topic: int = 0  # in a chat that has topics
    photo: str = ""  # Telegram's id for the file
    has_other_media: bool = False  # a voice message, a video or the like
    quoted: str | None = None  # in a reply to a message, the data of that message's first button, if it has one
    request: int = 0  # what mail is about

    @property
    def is_mail(self) -> bool:
        return self.kind in ("mail", "returned")
