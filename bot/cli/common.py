"""What the commands share: their usual arguments, their way of failing, and a progress bar."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer

File = Annotated[Path, typer.Argument(metavar="FILE", help="YAML, JSON, .mkb or a spreadsheet.")]
Set = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Override a setting of the KB.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]

MOST_SHOWN = 20


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(1)


def pairs(items: list[str] | None) -> dict[str, str]:
    for item in items or ():
        if "=" not in item:
            fail(f"{item}: write it as KEY=VALUE.")
    return {key.strip(): value.strip() for key, value in (item.split("=", 1) for item in items or ())}


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Turn a file's problems into a message and a failed exit."""
    from kb.problems import KBError

    try:
        yield
    except KBError as error:
        rows = [f"{path}: {problem}" for problem in error.problems[:MOST_SHOWN]]
        if len(error.problems) > MOST_SHOWN:
            rows.append(f"…and {len(error.problems) - MOST_SHOWN} more.")
        fail("\n".join([*rows, *(as_options(option.label, option.settings) for option in error.alternatives)]))


def as_options(label: str, settings: dict[str, str]) -> str:
    return f"{label}: " + " ".join(f"--set {shlex.quote(f'{key}={value}')}" for key, value in settings.items())


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Show progress on a terminal, and nowhere else."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share: bar.update(task, completed=share)
