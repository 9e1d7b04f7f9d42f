"""The commands that run the bot on the simulator."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import Set, fail
from bot.cli.files import loaded

app = typer.Typer()


@app.command()
def demo(file: Annotated[Path | None, typer.Argument(metavar="[FILE]")] = None, settings: Set = None) -> None:
    """Chat with the bot in the terminal. It needs no token, and keeps nothing."""
    import asyncio

    from bot.simulator.demo import chat

    if settings and not file:
        fail("--set needs a FILE to apply to.")
    with suppress(KeyboardInterrupt):
        asyncio.run(chat([(file.name, loaded(file, settings))] if file else []))


@app.command()
def test(
    scripts: Annotated[list[Path], typer.Argument(metavar="SCRIPT...")],
    show: Annotated[bool, typer.Option("--show", help="Print each transcript.")] = False,
) -> None:
    """Play scripted conversations."""
    import asyncio

    from bot.simulator.script import Failure, play
    from kb.problems import KBError

    failed = []
    for path in scripts:
        try:
            transcript = asyncio.run(play(path))
            print(*(transcript if show else []), f"ok    {path}", sep="\n")
        except (Failure, KBError) as error:
            print(f"FAIL  {path}\n{error}\n")
            failed.append(f"{path}: {error.problem if isinstance(error, Failure) else error.problems[0]}")
    print(f"{len(scripts) - len(failed)} passed, {len(failed)} failed")
    if failed:
        fail("\n".join(failed))
