"""The schema, as numbered SQL files. A released file never changes: add the next one."""

from pathlib import Path

from bot.store.database import Unavailable

SCRIPTS = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.sql"))]


def due(version: int) -> list[str]:
    """List the statements that bring a database from `version` to the newest."""
    if version > len(SCRIPTS):
        raise Unavailable(
            f"it has format {version}, from a newer Likelier, and this one knows up to {len(SCRIPTS)}. Upgrade Likelier"
        )
    return [statement for script in SCRIPTS[version:] for statement in script.split(";\n") if statement.strip()]
