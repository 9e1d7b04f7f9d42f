"""From the inbox to the chat. Each chat with work to do has a task of its own, so no chat waits for another.

    store the event -> handle it -> commit its changes with its reply -> send the reply -> clear the event

A crash at any point leaves the event in the inbox. One that has a reply is not handled again, only answered again.
"""

import asyncio
import logging
import time
from collections.abc import Iterable
from itertools import count

from telegram.error import Forbidden, TelegramError

from bot.chat.event import Event
from bot.chat.reply import Reply
from bot.chat.routes import Routes
from bot.chat.screen import clip, screen
from bot.chat.turn import Refused, Services, Turn
from bot.store import inbox, users
from bot.store.database import Conflict, Statement, Unavailable
from bot.telegram.messenger import TelegramMessenger, is_final, pause_after
from bot.telegram.meters import LATENCY, UPDATES
from kb.language import _, speaking
from kb.problems import KBError

log = logging.getLogger(__name__)

TOAST_LENGTH = 200
NOTE_LENGTH = 2000
GIVE_UP_SECONDS = 86_400


class Dispatcher:
    def __init__(self, services: Services, routes: Routes, messenger: TelegramMessenger) -> None:
        self._services, self._db, self._routes, self._messenger = services, services.db, routes, messenger
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()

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
        while self._tasks:
            await asyncio.wait(self._tasks.values())

    async def stop(self) -> None:
        """Give the running turns a moment. What is cut off stays in the inbox."""
        if tasks := list(self._tasks.values()):
            await asyncio.wait(tasks, timeout=1)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _serve(self, chat: int) -> None:
        failures = count()
        try:
            while chat in self._woken:
                self._woken.remove(chat)
                try:
                    async with self._db.claim(chat) as ours:
                        if ours:
                            await self._drain(chat)
                except (TelegramError, Unavailable, Conflict) as error:
                    log.warning("a turn will be tried again: %s: %s", type(error).__name__, error)
                    self._woken.add(chat)
                    await asyncio.sleep(pause_after(error, next(failures)))
        finally:
            del self._tasks[chat]

    async def _drain(self, chat: int) -> None:
        unsent: list[tuple[Event, Reply]] = []
        for event, reply in await inbox.pending(self._db, chat):
            if reply is None and event.kind != "tap" and unsent:
                # What typed text means depends on the screen that the user had, so settle that first.
                await self._answer(unsent)
                unsent = []
            unsent.append((event, reply or await self._apply(event)))
        await self._answer(unsent)

    async def _apply(self, event: Event) -> Reply:
        user = await users.get(self._db, event.chat)
        turn = Turn(self._services, event, user, event.message if event.kind == "tap" else 0)
        if not user.known and event.kind != "group":
            turn.changes.append(users.add(user.id))
        with speaking(user.language or event.language):
            try:
                shown = await self._routes.handle(turn)
                reply = Reply(shown, turn.message, erase=event.message if turn.erase else 0)
                await self._db.write([*turn.changes, inbox.applied(event, reply)])
                return reply
            except (Unavailable, Conflict):
                raise
            except (Refused, KBError) as refusal:
                reply = _note(turn, str(refusal))
            except Exception:
                log.exception("a %s was set aside, because handling it failed", event.kind)
                reply = _note(turn, _("Sorry, something went wrong. Your earlier answers are safe: send /start."))
        await self._db.write([inbox.applied(event, reply)])
        return reply

    async def _answer(self, unsent: list[tuple[Event, Reply]]) -> None:
        """Send replies in order. Of several edits to one message, only the last is sent."""
        last_edit = {reply.message: event for event, reply in unsent if reply.screen}
        for event, reply in unsent:
            aside = None
            if event.kind == "tap":
                aside = asyncio.create_task(self._messenger.acknowledge(event, reply.toast))
            elif reply.erase:
                aside = asyncio.create_task(self._messenger.erase(event.chat, reply.erase))
            try:
                is_current = not reply.message or last_edit.get(reply.message) is event
                changes = await self._show(event, reply) if is_current else []
                await self._db.write([*changes, inbox.answered(event)])
                UPDATES.labels(event.kind).inc()
                LATENCY.observe(time.time() - event.time)
            finally:
                if aside:
                    await aside

    async def _show(self, event: Event, reply: Reply) -> list[Statement]:
        if not reply.screen:
            return []
        try:
            return [
                users.saw(
                    event.chat, reply.screen, *await self._messenger.show(event.chat, reply.message, reply.screen)
                )
            ]
        except TelegramError as error:
            if not is_final(error) and time.time() - event.time < GIVE_UP_SECONDS:
                raise
            log.log(logging.INFO if isinstance(error, Forbidden) else logging.ERROR, "a reply was dropped: %s", error)
            return []


def _note(turn: Turn, text: str) -> Reply:
    if turn.event.kind == "tap" and not turn.busy:
        return Reply(toast=clip(text, TOAST_LENGTH))
    return Reply(screen(clip(text, NOTE_LENGTH)), turn.message)
