"""The real `likelier run` as a process, against a simulator on loopback."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.files.publishing import publish
from bot.simulator.telegram import TOKEN
from bot.store.opening import open_database

LIKELIER = str(Path(sys.executable).with_name("likelier"))


async def stock(database, **kbs):
    """Publish each KB under its keyword as the slug."""
    async with open_database(str(database)) as db:
        return [await publish(db, kb, slug) for slug, kb in kbs.items()]


@asynccontextmanager
async def bot_process(simulator, database, command=(LIKELIER, "run"), stderr=None, **variables):
    """Run until the block ends, and then `kill -9`."""
    ours = {"LIKELIER_TOKEN": TOKEN, "LIKELIER_API_URL": simulator.url, "LIKELIER_DATABASE": str(database)}
    inherited = {key: value for key, value in os.environ.items() if not key.lower().endswith("_proxy")}
    environment = {key: value for key, value in inherited.items() if not key.startswith("LIKELIER_")}
    environment |= ours | {"LIKELIER_LOG_LEVEL": "WARNING"} | variables
    process = await asyncio.create_subprocess_exec(*command, env=environment, cwd=Path(database).parent, stderr=stderr)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()
