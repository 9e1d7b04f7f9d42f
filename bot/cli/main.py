"""`likelier`."""

import atexit
import gc
import io
import os
import sys

import typer

from bot.cli import chat, files, improving, measuring, service

app = typer.Typer(
    help="A Telegram bot that finds the likeliest cause in a few button taps.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for commands in (service, chat, files, measuring, improving):
    app.add_typer(commands.app)


def main() -> None:
    # The arrays are small, so more threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and a large file make many objects that last. The collector needn't keep going through them.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    app()
