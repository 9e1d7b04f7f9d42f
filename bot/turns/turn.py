"""A turn is the handling of one event. Its changes are committed together, and only then is its screen sent."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from bot.chat.event import Event
from bot.chat.screen import Screen, pack
from bot.store import inbox
from bot.store.database import Database, Statement
from bot.store.library import Library
from bot.store.users import User
from kb.language import _

T = TypeVar("T")


class Refused(Exception):
    """The request can't be met, and nothing changes. The message is for the user."""


def out_of_date() -> Refused:
    return Refused(_("This button is out of date. Send /start to go on."))


def found(thing: T | None) -> T:
    """Insist on what a button pointed at: it may be gone since, or the button may be forged."""
    if thing is None:
        raise out_of_date()
    return thing


def item(items: Sequence[T], index: int) -> T:
    if not 0 <= index < len(items):
        raise out_of_date()
    return items[index]


class Messenger(Protocol):
    """What a feature may ask of Telegram besides its screen."""

    def link(self, payload: str) -> str: ...

    async def show_progress(self, event: Event, message: int, screen: Screen) -> int: ...

    async def send_file(self, event: Event, name: str, data: bytes, caption: str = "") -> None: ...

    async def download(self, handle: str) -> bytes: ...

    async def set_menu(self, chat: int, operator: bool, language: str) -> None: ...


@dataclass(frozen=True)
class Services:
    db: Database
    library: Library
    messenger: Messenger
    operators: frozenset[int]  # those of LIKELIER_OPERATORS; `store.operators.everyone` lists all
    retention_days: int


@dataclass(slots=True)
class Turn:
    services: Services
    event: Event
    user: User
    message: int  # the message that the screen will replace, or 0 for a new one
    erase: bool = False  # whether to delete the user's own message
    busy: bool = False  # whether the message now shows progress, and so must be replaced whatever happens
    changes: list[Statement] = field(default_factory=list)
    mail: list[Event] = field(default_factory=list)

    @property
    def db(self) -> Database:
        return self.services.db

    @property
    def operator(self) -> bool:
        return self.user.invited or self.user.id in self.services.operators

    @property
    def language(self) -> str:
        return self.user.language or self.event.language or self.user.app_language

    @property
    def argument(self) -> str:
        """Give what follows a command."""
        return "".join(self.event.text.split(maxsplit=1)[1:]).strip()

    def post(self, chat: int, request: int, action: str, *numbers: int) -> None:
        """Have a chat take a turn of its own about a request, if this turn is committed."""
        self.mail.append(
            Event(inbox.mail_id(), chat, "mail", time.time(), text=pack(action, *numbers), request=request)
        )

    async def show_progress(self, screen: Screen) -> None:
        self.busy = True
        self.message = await self.services.messenger.show_progress(self.event, self.message, screen)

    async def send_file(self, name: str, data: bytes, caption: str = "") -> None:
        await self.services.messenger.send_file(self.event, name, data, caption)

    async def refresh_menu(self) -> None:
        await self.services.messenger.set_menu(self.user.id, self.operator, self.user.language)
