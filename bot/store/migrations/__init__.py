"""The schema, as numbered SQL files, and the rewriting of rows that some need. A released one never changes."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from bot.store.database import Transaction, Unavailable
from bot.store.migrations import format_2

SCRIPTS = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.sql"))]
REWRITES: dict[int, Callable[[Transaction], Awaitable[None]]] = {2: format_2.rewrite}  # each follows its script


def due(version: int) -> range:
    """List the formats that a database has yet to pass through."""
    if version > len(SCRIPTS):
        raise Unavailable(
            f"it has format {version}, from a newer Likelier, and this one knows up to {len(SCRIPTS)}. Upgrade Likelier"
        )
    return range(version + 1, len(SCRIPTS) + 1)


async def apply(transaction: Transaction, formats: range) -> None:
    for number in formats:
        for statement in filter(str.strip, SCRIPTS[number - 1].split(";\n")):
            await transaction.run(statement)
        if number in REWRITES:
            await REWRITES[number](transaction)
