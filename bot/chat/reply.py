"""A turn's whole answer. It is committed with the turn's changes, so that after a crash it is only sent again."""

import time
from dataclasses import dataclass, field
from typing import Self

import orjson

from bot.chat.screen import Button, Photo, Screen


@dataclass(frozen=True, slots=True)
class Reply:
    screen: Screen | None = None
    message: int = 0  # the message to edit, or 0 to send a new one
    toast: str = ""  # shown over the chat, in answer to a tap; once that is too late, sent as a message
    made: float = field(default_factory=time.time)

    def dump(self) -> str:
        return orjson.dumps(self, default=tuple).decode()

    @classmethod
    def load(cls, text: str) -> Self:
        fields = orjson.loads(text)
        if screen := fields["screen"]:
            screen["buttons"] = [[Button(*button) for button in row] for row in screen["buttons"]]
            screen["album"] = tuple(Photo(*photo) for photo in screen.get("album", ()))
            fields["screen"] = Screen(**screen)
        return cls(**fields)
