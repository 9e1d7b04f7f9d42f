"""The real `likelier` as a process, against a simulator on loopback.

A new interpreter spends a second on imports. So in a quick run of the tests, each process is forked from a server that
has done them once. CI and the benchmarks start the installed command itself.
"""

import asyncio
import multiprocessing
import os
import sys
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from bot.cli.main import main
from bot.files.publishing import publish
from bot.simulator.telegram import TOKEN
from bot.store.opening import open_database
from tests.thorough import THOROUGH

LIKELIER = str(Path(sys.executable).with_name("likelier"))

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "pytest", "bot.service.serving", "bot.simulator.demo"])


class Outcome(NamedTuple):
    code: int
    out: str
    errors: str


async def stock(database, **kbs):
    """Publish each KB under its keyword as the slug."""
    async with open_database(str(database)) as db:
        return [await publish(db, kb, slug) for slug, kb in kbs.items()]


def environment(**settings):
    """Keep this machine's own settings and proxies away from the bot."""
    plain = {k: v for k, v in os.environ.items() if not k.startswith("LIKELIER_") and "proxy" not in k.lower()}
    return plain | {f"LIKELIER_{name.upper()}": str(value) for name, value in settings.items()}


def bot_environment(simulator, database):
    return environment(token=TOKEN, api_url=simulator.url, database=database, log_level="WARNING")


class Fork(_FORKS.Process):
    """A forked `likelier`, which answers to the names of asyncio's own processes."""

    def __init__(self, arguments, folder, env, streams):
        super().__init__()
        self.arguments, self.folder, self.env, self.streams = arguments, folder, env, streams

    def run(self):
        os.chdir(self.folder)
        os.environ.clear()
        os.environ.update(self.env)
        for number, path in enumerate(self.streams):
            os.dup2(_opened(path), number)
        sys.stdin, sys.stdout, sys.stderr = os.fdopen(0), os.fdopen(1, "w"), os.fdopen(2, "w")
        sys.argv = [LIKELIER, *self.arguments]
        main()

    @property
    def returncode(self):
        return self.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        while self.exitcode is None:
            await asyncio.sleep(0.01)
        return self.exitcode


def _opened(path):
    return os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_NOCTTY)


async def _new_interpreter(arguments, folder, env, streams):
    files = dict(zip(("stdin", "stdout", "stderr"), map(_opened, streams), strict=True))
    try:
        return await asyncio.create_subprocess_exec(LIKELIER, *arguments, cwd=folder, env=env, **files)
    finally:
        for file in files.values():
            os.close(file)


async def kill(process):
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()


@asynccontextmanager
async def started(arguments, folder, env, *, typed=os.devnull, out=os.devnull, errors=os.devnull):
    """Run `likelier` until the block ends, and then `kill -9`. Its three streams are given as paths."""
    if THOROUGH or "PYTEST_CURRENT_TEST" not in os.environ:
        process = await _new_interpreter(arguments, folder, env, (typed, out, errors))
    else:
        process = Fork(arguments, folder, env, (typed, out, errors))
        process.start()
    try:
        yield process
    finally:
        await kill(process)


async def command(arguments, folder, env, typed=""):
    """Run `likelier` to its end."""
    with tempfile.TemporaryDirectory() as streams:
        keys, out, errors = (Path(streams, name) for name in ("typed", "out", "errors"))
        keys.write_text(typed, encoding="utf-8")
        async with started(arguments, folder, env, typed=keys, out=out, errors=errors) as process:
            code = await asyncio.wait_for(process.wait(), 120)
        return Outcome(code, out.read_text("utf-8"), errors.read_text("utf-8"))


def started_bot(simulator, database, **variables):
    return started(["run"], Path(database).parent, bot_environment(simulator, database) | variables)


@asynccontextmanager
async def bot_process(simulator, database, command=(LIKELIER, "run"), stderr=None, **variables):
    """Do as `started_bot`, but always in a new interpreter, and with any command."""
    env = bot_environment(simulator, database) | variables
    process = await asyncio.create_subprocess_exec(*command, env=env, cwd=Path(database).parent, stderr=stderr)
    try:
        yield process
    finally:
        await kill(process)
