"""Open the database that a setting names."""

from contextlib import AbstractAsyncContextManager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from bot.store.database import Database, Unavailable
from bot.store.sqlite import open_sqlite

if TYPE_CHECKING:
    from bot.store.postgres import Postgres


def sqlite_file(address: str) -> Path | None:
    """Give the file that an address names, or None where it is a PostgreSQL URL."""
    if address.startswith(("postgresql://", "postgres://")):
        return None
    if "://" in address:
        raise Unavailable("it must be a file's path, or a URL that begins with postgresql://")
    return Path(address).expanduser()


def open_database(address: str) -> AbstractAsyncContextManager[Database]:
    path = sqlite_file(address)
    return open_sqlite(path) if path else open_server(address)


def open_server(url: str) -> AbstractAsyncContextManager["Postgres"]:
    if not find_spec("asyncpg"):
        raise Unavailable(
            "PostgreSQL needs a driver. In Likelier's folder, run: .venv/bin/pip install -e '.[postgres]'"
        )
    from bot.store.postgres import open_postgres

    return open_postgres(url)
