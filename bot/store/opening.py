"""Open the database that a setting names."""

from contextlib import AbstractAsyncContextManager
from pathlib import Path

from bot.store.database import Database
from bot.store.sqlite import open_sqlite


def open_database(address: str) -> AbstractAsyncContextManager[Database]:
    return open_sqlite(Path(address).expanduser())
