"""The commands that use the settings and the database."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import File, Set, about, fail
from bot.cli.files import loaded

if TYPE_CHECKING:
    from bot.service.settings import Settings

app = typer.Typer()


def with_settings(job: Callable[["Settings"], Awaitable[None]]) -> None:
    """Run a job on the environment's settings, and turn what stops it into one line."""
    import asyncio
    import sys

    from bot.service.settings import StartError, from_environment
    from bot.store.database import Unavailable

    if sys.platform == "win32":
        loop_factory = None
    else:
        from uvloop import new_event_loop as loop_factory

    async def start() -> None:
        await job(from_environment())

    try:
        with asyncio.Runner(loop_factory=loop_factory) as runner:
            runner.run(start())
    except StartError as error:
        fail(str(error))
    except Unavailable as error:
        fail(f"The database (LIKELIER_DATABASE) can't be used: {error}.")


@app.command()
def run() -> None:
    """Run the Telegram bot."""
    from bot.service.serving import serve

    with_settings(serve)


@app.command()
def publish(
    file: File,
    replace: Annotated[str | None, typer.Option(metavar="SLUG", help="Publish it as this KB's next version.")] = None,
    settings: Set = None,
) -> None:
    """Store a knowledge base and publish it. The last line is what follows /start in its link."""
    from bot.files import publishing
    from bot.store import catalogue
    from bot.store.opening import open_database
    from engine.audit import failed_tests
    from engine.interview import Engine
    from kb.problems import KBError

    kb = loaded(file, settings)
    with about(file):
        if failures := list(failed_tests(Engine(kb))):
            raise KBError(*failures)

    async def store(environment: "Settings") -> None:
        async with open_database(environment.database) as db:
            entries = {entry.slug: entry for entry in await catalogue.entries(db)}
            if replace and replace not in entries:
                fail(f"There is no KB with the slug {replace}. There are: {', '.join(entries) or 'none'}.")
            entry = await publishing.publish(db, kb, file.name, entries.get(replace or ""))
        print(f"Published “{entry.title}”.")
        if entry.slug not in entries and (namesakes := [e.slug for e in entries.values() if e.title == kb.title]):
            print(f"It stands beside another of that title. To replace one, use --replace {namesakes[0]}.")
        print(entry.payload)

    with_settings(store)
