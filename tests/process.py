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


def environment(**settings):
    """Keep this machine's own settings and proxies away from the bot."""
    plain = {k: v for k, v in os.environ.items() if not k.startswith("LIKELIER_") and "proxy" not in k.lower()}
    return plain | {f"LIKELIER_{name.upper()}": str(value) for name, value in settings.items()}


async def kill(process):
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()


@asynccontextmanager
async def bot_process(simulator, database, command=(LIKELIER, "run"), stderr=None, **variables):
    """Run until the block ends, and then `kill -9`."""
    env = environment(token=TOKEN, api_url=simulator.url, database=database, log_level="WARNING") | variables
    process = await asyncio.create_subprocess_exec(*command, env=env, cwd=Path(database).parent, stderr=stderr)
    try:
        yield process
    finally:
        await kill(process)
