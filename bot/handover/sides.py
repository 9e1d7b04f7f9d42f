"""The two sides of a request, and who is on each. An operator who asks for a person is on both."""

from collections.abc import Collection
from typing import NamedTuple

from bot.chat.screen import Button, Html, bold, button, clip
from bot.store import requests
from bot.store.operators import everyone
from bot.store.requests import Request
from bot.turns.turn import Refused, Turn
from kb.language import _

UNSURE = "unsure"  # the action that takes text which may be a note, or may be something else


class Side(NamedTuple):
    """The actions of one side. The operators' have names of their own, so that their routes can refuse all others."""

    is_operator: bool
    write: str
    cancel: str
    send: str
    close: str


USER = Side(False, "write", "cancel_writing", "send_note", "withdraw")
OPERATOR = Side(True, "reply", "cancel_reply", "send_reply", "close")


async def operators(turn: Turn) -> Collection[int]:
    return await everyone(turn.db, turn.services.operators)


async def request_of(turn: Turn, side: Side, request: int, even_closed: bool = False) -> Request:
    """Load a request for one of its sides. To a user, another's request is as good as deleted."""
    loaded = await requests.get(turn.db, request)
    if not loaded or not (turn.operator if side.is_operator else loaded.user == turn.user.id):
        raise Refused(_("That request has been deleted, so nothing was sent. Send /start to go on."))
    if not (loaded.is_open or even_closed):
        raise Refused(_("That request is closed, so nothing was sent. Send /start to go on."))
    return loaded


def tag(request: int) -> str:
    """Name a request. Telegram makes this a hashtag, and a tap on it finds the request's messages."""
    return f"#R{request % 100_000:05}"


def name(request: Request) -> str:
    return f"{tag(request.id)} · {request.title}"


def heading(request: Request) -> Html:
    return bold(clip(name(request), 80))


def reply_button(side: Side, request: int, label: str = "") -> Button:
    """Make the button that comes first under a request's messages, where Telegram's own reply finds it."""
    return button(label or _("Reply"), side.write, request)


def close_button(side: Side, request: int) -> Button:
    return button(_("Close the request"), side.close, request)
