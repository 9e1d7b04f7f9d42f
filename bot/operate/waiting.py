"""Work that an operator's turn hands to a worker."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from bot.chat.screen import screen
from bot.files.worker import isolated
from bot.turns.turn import Turn
from kb.language import _

T = TypeVar("T")


async def in_worker(
    turn: Turn, function: Callable[..., T], *arguments: Any, progress: Callable[[float], Awaitable[None]] | None = None
) -> T:
    """Call a function in a worker, and tell the operator if they have to wait for one."""

    async def queued() -> None:
        note = screen(_("I am busy with other files. Yours is in the queue, and will start by itself."))
        if turn.busy:
            await turn.show_progress(note)
        else:  # the tapped message keeps its buttons
            await turn.services.messenger.show_progress(turn.event, 0, note)

    return await isolated(function, *arguments, progress=progress, queued=queued)
