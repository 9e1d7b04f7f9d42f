"""From the inbox to the chat. Each chat with work to do has a task of its own, so no chat waits for another.

    store the event -> handle it -> commit its changes with its reply -> send the reply -> clear the event

A crash at any point leaves the event in the inbox. One that has a reply is not handled again, only answered again.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import ExitStack, suppress
from itertools import count

from telegram.error import Forbidden, TelegramError

from bot.chat.event import Event
from bot.chat.reply import Reply
from bot.chat.screen import clip, screen
from bot.store import inbox, users
from bot.store.database import DAY, Conflict, Statement, Unavailable
from bot.store.users import User
from bot.telegram.messenger import TelegramMessenger, is_final, pause_after
from bot.telegram.meters import LATENCY, UPDATES
from bot.turns.routes import Routes
from bot.turns.turn import Refused, Services, Turn
from kb.language import _, speaking
from kb.problems import KBError

log = logging.getLogger(__name__)

TOAST_LENGTH = 200
NOTE_LENGTH = 2000


class Dispatcher:
    def __init__(self, services: Services, routes: Routes, messenger: TelegramMessenger) -> None:
        self._services, self._db, self._routes, self._messenger = services, services.db, routes, messenger
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._asides: set[asyncio.Task[None]] = set()

    async def store(self, events: Iterable[Event]) -> None:
        """Commit events to the inbox. Only after this may Telegram be told that they arrived."""
        # All at once, so that a batch shares a commit and no part of it is seen before an earlier part.
        await asyncio.gather(*(self._db.write([inbox.add(event)]) for event in events))

    def wake(self, chats: Iterable[int]) -> None:
        for chat in chats:
            self._woken.add(chat)
            if chat not in self._tasks:
                self._tasks[chat] = asyncio.create_task(self._serve(chat))

    async def resume(self) -> None:
        """Take up whatever a stopped process has left in the inbox."""
        self.wake(chat for chat in await inbox.waiting_chats(self._db) if chat not in self._tasks)

    async def idle(self) -> None:
        while tasks := [*self._tasks.values(), *self._asides]:
            await asyncio.wait(tasks)

    async def stop(self) -> None:
        """Give the running turns a moment. What is cut off stays in the inbox."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), 1)
        for task in (*self._tasks.values(), *self._asides):
            task.cancel()
        await self.idle()

    async def _serve(self, chat: int) -> None:
        try:
            while chat in self._woken:
                await _until_done(lambda: self._claim_and_drain(chat), Unavailable)
        finally:
            del self._tasks[chat]

    async def _claim_and_drain(self, chat: int) -> None:
        async with self._db.claim(chat):  # held through any wait, so that no other replica cuts a 429 short
            await _until_done(lambda: self._drain(chat), TelegramError, Conflict)

    async def _drain(self, chat: int) -> None:
        self._woken.discard(chat)
        unsent: list[tuple[Event, Reply]] = []
        for event, reply in await inbox.pending(self._db, chat):
            if reply is None and event.kind != "tap" and unsent:
                # What typed text means depends on the screen that the user had, so settle that first.
                await self._answer(unsent)
                unsent = []
            unsent.append((event, reply or await self._apply(event)))
        await self._answer(unsent)

    async def _apply(self, event: Event) -> Reply:
        turn = Turn(self._services, event, User(event.chat), event.message if event.kind == "tap" else 0)
        with ExitStack() as stack:
            stack.enter_context(speaking(event.language))
            try:
                turn.user = await users.get(self._db, event.chat)
                stack.enter_context(speaking(turn.user.language or event.language))
                if not turn.user.known and event.kind != "group":
                    turn.changes.append(users.add(event.chat))
                reply = Reply(await self._routes.handle(turn), turn.message)
                await self._commit(*turn.changes, inbox.applied(event, reply))
            except (Unavailable, Conflict):
                raise
            except Exception as error:
                turn.erase, reply = False, _note(turn, error)
                await self._commit(inbox.applied(event, reply))
        if event.kind == "tap":
            self._aside(self._messenger.acknowledge(event, reply.toast))
        elif turn.erase:
            self._aside(self._messenger.erase(event.chat, event.message))
        return reply

    async def _answer(self, unsent: list[tuple[Event, Reply]]) -> None:
        """Send replies in order. Of several edits to one message, only the last is sent."""
        last_edit = {reply.message: event for event, reply in unsent if reply.screen}
        for event, reply in unsent:
            is_current = not reply.message or last_edit.get(reply.message) is event
            await self._commit(*(await self._show(event, reply) if is_current else ()), inbox.answered(event))
            UPDATES.labels(event.kind).inc()
            LATENCY.observe(time.time() - event.time)

    async def _show(self, event: Event, reply: Reply) -> list[Statement]:
        if not reply.screen:
            return []
        try:
            shown = await self._messenger.show(event.chat, reply.message, reply.screen, reply.made)
        except TelegramError as error:
            if not is_final(error) and time.time() - event.time < DAY:
                raise
            log.log(logging.INFO if isinstance(error, Forbidden) else logging.ERROR, "a reply was dropped: %s", error)
            return []
        return [users.saw(event.chat, reply.screen, shown)]

    async def _commit(self, *statements: Statement) -> None:
        """Wait out a locked or full database here, since taking the turn again would send its messages again."""
        await _until_done(lambda: self._db.write(statements), Unavailable)

    def _aside(self, call: Coroutine[None, None, None]) -> None:
        """Make a call that nothing has to wait for."""
        task = asyncio.create_task(call)
        self._asides.add(task)
        task.add_done_callback(self._asides.discard)


async def _until_done(attempt: Callable[[], Awaitable[None]], *passing: type[Exception]) -> None:
    for failures in count():
        try:
            await attempt()
            return
        except passing as error:
            log.warning("a turn will be tried again: %s: %s", type(error).__name__, error)
            await asyncio.sleep(pause_after(error, failures))


def _note(turn: Turn, error: Exception) -> Reply:
    text = str(error)
    if not isinstance(error, Refused | KBError):
        log.error("a %s was set aside, because handling it failed", turn.event.kind, exc_info=error)
        text = _("Sorry, something went wrong. Your earlier answers are safe: send /start.")
    if turn.event.kind == "tap" and not turn.busy:
        return Reply(toast=clip(text, TOAST_LENGTH))
    return Reply(screen(clip(text, NOTE_LENGTH)), turn.message)
