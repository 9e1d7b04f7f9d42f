"""Committing a turn. A database that takes nothing is waited for. One that takes a little, but not this, is full."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress

from bot.chat.screen import screen
from bot.retrying import persist
from bot.store import inbox
from bot.store.database import Database, Statement, Unavailable, is_unavailable
from bot.turns.turn import Refused, Turn
from kb.language import _

log = logging.getLogger(__name__)

TRIES = 3
ALARM_SECONDS = 600


class Saver:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._held_up = 0  # how many commits are waiting for the database
        self._full_until = 0.0

    @property
    def trouble(self) -> str | None:
        if self._held_up:
            return "The database takes no changes. The log says why."
        if time.monotonic() < self._full_until:
            return "The database had no room for a change. Its disk may be nearly full."
        return None

    async def commit(self, statements: Sequence[Statement]) -> None:
        """Wait out a failing database here, since taking the turn again would send its messages again."""
        with suppress(Unavailable):
            return await self._db.write(statements)
        self._held_up += 1
        try:
            await persist(lambda: self._db.write(statements), is_unavailable)
        finally:
            self._held_up -= 1

    async def commit_or_refuse(self, turn: Turn, statements: Sequence[Statement]) -> None:
        """Refuse changes that keep failing while a tiny one works, since they would hold up their chat for good."""
        event, is_told = turn.event, False

        async def attempt() -> None:
            nonlocal is_told
            try:
                await self._db.write(statements)
            except Unavailable:
                if turn.busy and not is_told:  # this needs no database, unlike a reply
                    is_told, note = True, _("I can't save this yet: the server's disk may be full. I'll keep trying.")
                    await turn.show_progress(screen(note))
                await self.commit([inbox.touch(event)])
                raise

        try:
            await persist(attempt, is_unavailable, tries=TRIES)
        except Unavailable as error:
            log.error("a %s was refused, because the database has no room for it: %s", event.kind, error)
            self._full_until = time.monotonic() + ALARM_SECONDS
            text = _("I couldn't save that: the server's disk seems to be full. Try again once there is room.")
            raise Refused(text) from None
        if event.kind == "document":
            self._full_until = 0
