"""Which handler takes an event. A feature declares its commands and buttons beside their handlers."""

import inspect
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.chat.screen import Screen, unpack
from bot.turns.turn import Refused, Turn, out_of_date
from kb.language import _

Handler = Callable[..., Awaitable[Screen | None]]  # takes the turn, then the numbers in the button's data
H = TypeVar("H", bound=Handler)


def counts_taken(handler: Handler) -> range:
    """Tell how many numbers a handler takes after its first argument. A forged button may have any count."""
    _first, *parameters = inspect.signature(handler).parameters.values()
    named = [each for each in parameters if each.kind == each.POSITIONAL_OR_KEYWORD]
    takes_more = any(each.kind == each.VAR_POSITIONAL for each in parameters)
    return range(sum(each.default is each.empty for each in named), sys.maxsize if takes_more else len(named) + 1)


@dataclass(frozen=True)
class Route:
    handler: Handler
    counts: range  # of the numbers that it takes
    operators_only: bool
    description: str


class Routes:
    """Routes by kind and name: ("command", "help"), ("tap", "back"), ("typed", "title") or ("event", "document")."""

    def __init__(self, *parts: "Routes", operators_only: bool = False) -> None:
        self._operators_only = operators_only
        self._routes: dict[tuple[str, str], Route] = {}
        for part in parts:
            if shared := self._routes.keys() & part._routes.keys():
                raise ValueError(f"two features claim {shared}")
            self._routes |= part._routes

    def command(self, name: str, description: str) -> Callable[[H], H]:
        return self._adder("command", name, description)

    def tap(self, action: str) -> Callable[[H], H]:
        """Route a button. Buttons stay in chats for good, so an action keeps its name and meaning."""
        return self._adder("tap", action)

    def typed(self, action: str) -> Callable[[H], H]:
        """Route the text that a screen `expects`."""
        return self._adder("typed", action)

    def written(self, action: str) -> Callable[[H], H]:
        """Route any message but a command or a file while a screen `expects` this, even one that was sent before it."""
        return self._adder("written", action)

    def reply(self, action: str) -> Callable[[H], H]:
        """Route Telegram's own reply to a message whose first button has this action."""
        return self._adder("reply", action)

    def mail(self, action: str) -> Callable[[H], H]:
        """Route what another turn has posted, which no update can pass for. Its handler only reads."""
        return self._adder("mail", action)

    def returned(self, action: str) -> Callable[[H], H]:
        """Route mail whose screen could not be delivered."""
        return self._adder("returned", action)

    def event(self, kind: str) -> Callable[[H], H]:
        """Route the events of a kind that nothing else takes."""
        return self._adder("event", kind)

    def menu(self, operator: bool) -> list[tuple[str, str]]:
        return [
            (name, _(route.description))
            for (kind, name), route in self._routes.items()
            if kind == "command" and (operator or not route.operators_only)
        ]

    async def handle(self, turn: Turn) -> Screen | None:
        route, numbers = self._find(turn)
        if not route:
            return None
        if route.operators_only and not turn.operator:
            if turn.event.text.startswith("/"):
                await turn.refresh_menu()  # a former operator's menu still lists the command
            raise Refused(_("Sorry, only this bot's operators can do that. Send /start for a consultation."))
        if len(numbers) not in route.counts:
            raise out_of_date()
        return await route.handler(turn, *numbers)

    def _find(self, turn: Turn) -> tuple[Route | None, list[int]]:
        event, user = turn.event, turn.user
        if event.kind == "tap":
            action, numbers = unpack(event.text)
            if ("tap", action) not in self._routes:
                raise out_of_date()
            return self._routes["tap", action], numbers
        if event.is_mail:
            action, numbers = unpack(event.text)
            return self._routes.get((event.kind, action)), numbers
        if event.kind == "text" and event.text.startswith("/"):
            name = event.text.split()[0][1:].partition("@")[0].lower()
            return self._routes.get(("command", name), self._routes["event", "other"]), []
        if event.kind in ("text", "album", "other"):
            for kind, data in ("reply", event.quoted or ""), ("written", user.expects):
                action, numbers = unpack(data)
                if (kind, action) in self._routes:
                    return self._routes[kind, action], numbers
        if event.kind == "text" and user.expects and user.had_seen_screen(event):
            action, numbers = unpack(user.expects)
            return self._routes["typed", action], numbers
        return self._routes.get(("event", event.kind)), []  # an album has none, or each photo would get a reply

    def _adder(self, kind: str, name: str, description: str = "") -> Callable[[H], H]:
        def add(handler: H) -> H:
            self._routes[kind, name] = Route(handler, counts_taken(handler), self._operators_only, description)
            return handler

        return add
