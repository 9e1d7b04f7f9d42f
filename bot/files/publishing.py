"""Publishing from outside the chat: the bundled examples, and `likelier publish`."""

from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from bot.files.loading import load, stored_form
from bot.store import audit, catalogue
from bot.store.catalogue import Entry
from bot.store.database import Conflict, Database, Statement, new_id
from kb.schema import KBFile

EXAMPLES = Path(str(files("kb") / "examples"))
FIRST_EXAMPLE = "car"


async def stock_with_examples(db: Database) -> None:
    """Fill a database that has never held a KB. Examples that an operator deletes stay deleted."""
    if not await catalogue.is_new(db):
        return
    changes = [catalogue.stocked(first_time=True)]
    for path in sorted(EXAMPLES.glob("*.yaml"), key=lambda path: (path.stem != FIRST_EXAMPLE, path.stem)):
        kb = load(path, {})
        changes += _publishing(kb, await catalogue.new_entry(db, new_id(), kb.title, path.stem))
    with suppress(Conflict):  # another replica was quicker
        await db.write(changes)


async def publish(db: Database, kb: KBFile, name: str, replacing: Entry | None = None) -> Entry:
    """Add a KB, or a new version of one. Publishing the same KB twice changes nothing."""
    body = stored_form(kb)
    for entry in [replacing] if replacing else await catalogue.entries(db):
        if entry.published and entry.title == kb.title and await catalogue.body(db, entry.version) == body:
            return entry
    if replacing:
        entry = replacing._replace(version=new_id(), title=kb.title)
    else:
        entry = await catalogue.new_entry(db, new_id(), kb.title, Path(name).stem, kb.title)
    record = audit.record(None, "publish", kb.title)
    await db.write([*_publishing(kb, entry), catalogue.stocked(first_time=False), record])
    return entry


def _publishing(kb: KBFile, entry: Entry) -> list[Statement]:
    return [catalogue.add_version(entry.version, kb.title, stored_form(kb)), *catalogue.publish(entry)]
