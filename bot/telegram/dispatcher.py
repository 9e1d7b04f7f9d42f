"""From the inbox to the chat. Each chat with work to do has a task of its own, so no chat waits for another.

    store the event -> handle it -> commit its changes with its reply -> send the reply -> clear the event

A crash at any point leaves the event in the inbox. One that has a reply is not handled again, only answered again.

A turn reaches another chat by mail: an event for that chat's inbox, committed with the turn. Mail that Telegram won't
deliver comes back to the same inbox once, as returned.
"""

import asyncio
import logging
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from telegram.error import Forbidden, TelegramError

from bot.chat.event import Event
from bot.chat.reply import Reply
from bot.chat.screen import clip, screen
from bot.retrying import persist
from bot.store import inbox, users
from bot.store.database import DAY, Conflict, Statement, Unavailable, is_unavailable
from bot.store.users import User
from bot.telegram.failures import is_passing
from bot.telegram.messenger import TelegramMessenger
from bot.telegram.meters import LATENCY, updates_of
from bot.telegram.saving import Saver
from bot.telegram.waiting import Waiting
from bot.turns.routes import Routes
from bot.turns.turn import Refused, Services, Turn
from kb.language import _, speaking
from kb.problems import KBError

log = logging.getLogger(__name__)

NOTE_LENGTH = 2000


class Dispatcher:
    def __init__(self, services: Services, routes: Routes, messenger: TelegramMessenger) -> None:
        self._services, self._db, self._routes, self._messenger = services, services.db, routes, messenger
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._waiting = Waiting(messenger)
        self.saver = Saver(self._db)
        self.resumed = asyncio.Event()  # set once what was waiting at the start has been taken up

    async def store(self, events: Sequence[Event]) -> None:
        """Commit events to the inbox. Only after this may Telegram be told that they arrived."""
        # All at once, so that a batch shares a commit and no part of it is seen before an earlier part.
        await asyncio.gather(*(self._db.write([inbox.add(event)]) for event in events))
        for event in events:
            if event.kind == "tap":
                self._waiting.expect(event)

    def wake(self, chats: Iterable[int]) -> None:
        for chat in chats:
            self._woken.add(chat)
            if chat not in self._tasks:
                self._tasks[chat] = asyncio.create_task(self._serve(chat))

    async def resume(self) -> None:
        """Take up whatever a stopped process has left in the inbox."""
        self.wake(chat for chat in await inbox.waiting_chats(self._db) if chat not in self._tasks)
        self.resumed.set()

    async def idle(self) -> None:
        while tasks := [*self._tasks.values(), *self._waiting.calls]:
            await asyncio.wait(tasks)

    async def stop(self) -> None:
        """Give the running turns a moment. What is cut off stays in the inbox."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), 1)
        self._waiting.stop()
        for task in self._tasks.values():
            task.cancel()
        await self.idle()

    async def _serve(self, chat: int) -> None:
        try:
            while chat in self._woken:
                await persist(lambda: self._claim_and_drain(chat), is_unavailable)
        finally:
            del self._tasks[chat]

    async def _claim_and_drain(self, chat: int) -> None:
        async with self._db.claim(chat):  # held through any wait, so that no other replica cuts a 429 short
            await persist(lambda: self._drain(chat), _calls_for_another_try)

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
        try:
            turn.user = await users.get(self._db, event.chat)
            with speaking(turn.language):
                reply = await self._take(turn)
        except (Unavailable, Conflict):
            self.wake(mail.chat for mail in turn.mail)  # a commit that seemed to fail may have held
            raise
        except Exception as error:
            with speaking(turn.language):
                turn.erase, reply = False, _note(turn, error)
            await self.saver.commit([inbox.applied(event, reply)])
        self.wake(mail.chat for mail in turn.mail)
        if event.kind == "tap" and not reply.toast:
            self._waiting.acknowledge(event)
        elif turn.erase:
            self._waiting.aside(self._messenger.erase(event.chat, event.message))
        return reply

    async def _take(self, turn: Turn) -> Reply:
        """Run a turn's handler, and commit its changes with its reply."""
        event = turn.event
        if event.topic or not event.message:  # the question can't be kept at the foot of the chat
            turn.user = turn.user._replace(message=0)
        turn.changes += _introduction(turn.user, event)
        reply = Reply(await self._waiting.typing(event, self._routes.handle(turn)), turn.message)
        if event.kind != "mail":  # that is worded anew for each try, as its reader may have lost the right to it
            posted = map(inbox.post, turn.mail)
            await self.saver.commit_or_refuse(turn, [*turn.changes, *posted, inbox.applied(event, reply)])
        return reply

    async def _answer(self, unsent: list[tuple[Event, Reply]]) -> None:
        """Send replies in order. Of several edits to one message, only the last is sent."""
        last_edit = {reply.message: event for event, reply in unsent if reply.screen}
        for event, reply in unsent:
            is_current = not reply.message or last_edit.get(reply.message) is event
            changes = await self._show(event, reply) if is_current else []
            await self.saver.commit([*changes, inbox.answered(event)])
            updates_of(event.kind).inc()
            LATENCY.observe(max(0, time.time() - event.time))

    async def _show(self, event: Event, reply: Reply) -> list[Statement]:
        if reply.toast and not await self._waiting.toast(event, reply.toast):
            reply = Reply(screen(reply.toast))
        if not reply.screen:
            return []
        try:
            shown = await self._messenger.show(event, reply.message, reply.screen, reply.made)
        except TelegramError as error:
            if is_passing(error) and time.time() - event.time < DAY:
                raise
            log.log(logging.INFO if isinstance(error, Forbidden) else logging.ERROR, "a reply was dropped: %s", error)
            if event.kind != "mail":
                return []
            self._woken.add(event.chat)
            return [inbox.post(replace(event, id=inbox.mail_id(), kind="returned"))]
        return [users.saw(event.chat, reply.screen, shown)]


def _calls_for_another_try(error: Exception) -> bool:
    return isinstance(error, TelegramError | Conflict)


def _introduction(user: User, event: Event) -> list[Statement]:
    """Store a newcomer, or the change in the language of their Telegram. Only their own message does either."""
    is_news = not user.known or event.language not in ("", user.app_language)
    return [users.add(user.id, event.language)] if is_news and event.kind != "group" and not event.is_mail else []


def _note(turn: Turn, error: Exception) -> Reply:
    text = str(error)
    if not isinstance(error, Refused | KBError):
        log.error("a %s was set aside, because handling it failed", turn.event.kind, exc_info=error)
        text = _("Sorry, something went wrong. Your earlier answers are safe: send /start.")
    if turn.event.is_mail:  # they asked for nothing, so there is nothing to refuse
        return Reply()
    if turn.event.kind == "tap" and not turn.busy:
        return Reply(toast=clip(text, NOTE_LENGTH))
    return Reply(screen(clip(text, NOTE_LENGTH)), turn.message)
