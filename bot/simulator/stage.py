"""The real bot and the simulator in one process, talking over HTTP."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.files.publishing import publish
from bot.service.app import App, running
from bot.service.settings import Settings
from bot.simulator.server import Simulator
from bot.simulator.telegram import TOKEN, Chat
from bot.store.opening import open_database
from kb.knowledge import KnowledgeBase


class Stage:
    app: App

    def __init__(self, simulator: Simulator, settings: Settings, slugs: list[str]) -> None:
        self.simulator, self.settings, self.slugs = simulator, settings, slugs
        self._running = AsyncExitStack()

    async def start(self) -> None:
        self.app = await self._running.enter_async_context(running(self.settings))

    async def stop(self) -> None:
        await self._running.aclose()

    async def restart(self) -> None:
        await self.stop()
        await self.start()

    async def settle(self) -> None:
        """Wait until the bot has taken every update and answered it."""
        await self.simulator.confirmed.wait()
        await self.app.dispatcher.resumed.wait()
        await self.app.dispatcher.idle()


@asynccontextmanager
async def staged(
    kbs: Sequence[tuple[str, KnowledgeBase]] = (), operators: Collection[int] = (), **settings: Any
) -> AsyncIterator[Stage]:
    """Run the bot on some KBs, each with its file's name, or else on the bundled ones. The database is temporary."""
    simulator = Simulator()
    simulator.chats |= {operator: Chat() for operator in operators}  # they have been here, to ask for their ids
    with TemporaryDirectory() as folder:
        async with simulator.serving():
            given = {"database": str(Path(folder) / "likelier.db"), "operators": operators, **settings}
            ours = Settings.model_validate({"token": TOKEN, "api_url": simulator.url, **given})
            async with open_database(ours.database) as db:
                stage = Stage(simulator, ours, [(await publish(db, kb, name)).slug for name, kb in kbs])
            try:
                await stage.start()
                yield stage
            finally:
                await stage.stop()
