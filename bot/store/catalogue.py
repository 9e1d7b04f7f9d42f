"""The KBs and their versions. A version never changes, and a KB points at the one in use."""

import re
import secrets
import time
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

import orjson

from bot.store.database import Database, Statement, new_id, or_conflict
from kb.edits import EDITS, Edit
from kb.lineage import Edition, Ids

_SELECT = "SELECT id, slug, secret, title, version, published, listed FROM kbs"


class Gone(LookupError):
    """The version has been deleted."""


class Entry(NamedTuple):
    id: int
    slug: str
    secret: str
    title: str
    version: int
    published: bool
    listed: bool

    @property
    def payload(self) -> str:
        """Give what follows /start in the KB's link."""
        return self.slug if self.listed else self.secret


class Source(NamedTuple):
    """The upload that a version came from."""

    name: str
    own: dict[str, str]  # the adjustable settings as the file has them
    chosen: dict[str, str]  # what the operator set, in the chat or with --set
    sent_as: str = ""  # its own name, if the version has edits that it lacks. `name` then says so
    is_inherited: bool = True  # from the version before. It is known only of a version that has edits


class Version(NamedTuple):
    id: int
    number: int
    title: str
    created: float
    source: Source | None


async def entries(db: Database) -> list[Entry]:
    return [Entry(*row) for row in await db.read(f"{_SELECT} ORDER BY id")]


async def listed(db: Database) -> list[Entry]:
    return [Entry(*row) for row in await db.read(f"{_SELECT} WHERE published = 1 AND listed = 1 ORDER BY id")]


async def get(db: Database, kb: int | None) -> Entry | None:
    rows = await db.read(f"{_SELECT} WHERE id = ?", kb)
    return Entry(*rows[0]) if rows else None


async def linked(db: Database, payload: str) -> Entry | None:
    where = "published = 1 AND (secret = ? OR (slug = ? AND listed = 1))"
    rows = await db.read(f"{_SELECT} WHERE {where}", payload, payload.lower())
    return Entry(*rows[0]) if rows else None


async def versions(db: Database, kb: int) -> list[Version]:
    """List a KB's versions, the newest first."""
    rows = await db.read(
        "SELECT id, number, title, created, source FROM versions WHERE kb = ? ORDER BY number DESC", kb
    )
    return [Version(id_, n, title, at, source and Source(*orjson.loads(source))) for id_, n, title, at, source in rows]


async def body(db: Database, version: int) -> str:
    rows = await db.read("SELECT body FROM versions WHERE id = ?", version)
    if not rows:
        raise Gone(version)
    return str(rows[0][0])


async def ids(db: Database, version: int) -> Ids | None:
    """Give the ids of a version's things. It has none until it is published."""
    rows = await db.read("SELECT ids FROM versions WHERE id = ? AND ids IS NOT NULL", version)
    return Ids(**orjson.loads(rows[0][0])) if rows else None


async def all_ids(db: Database, published: Iterable[int]) -> dict[int, Ids]:
    found = {}
    for version in set(published):
        if not (known := await ids(db, version)):
            raise Gone(version)
        found[version] = known
    return found


async def edition(db: Database, version: int) -> Edition:
    return Edition(await body(db, version), (await all_ids(db, [version]))[version])


async def forebear(db: Database, entry: Entry, new_body: str) -> Edition:
    """Give the version that a new one follows: the one in use, or an earlier one that it repeats word for word."""
    sql = "SELECT id FROM versions WHERE kb = ? AND body = ? AND ids IS NOT NULL ORDER BY number DESC LIMIT 1"
    same = await db.read(sql, entry.id, new_body)
    return await edition(db, same[0][0] if same else entry.version)


async def sources(db: Database) -> dict[int, Source]:
    """Map each KB whose version in use was uploaded to its source."""
    rows = await db.read(
        "SELECT kbs.id, source FROM kbs JOIN versions v ON v.id = kbs.version WHERE source IS NOT NULL"
    )
    return {kb: Source(*orjson.loads(source)) for kb, source in rows}


async def origin(db: Database, kb: int) -> tuple[Source, bytes] | None:
    """Give the upload that a KB's version in use came from, if it came from one."""
    rows = await db.read(
        "SELECT source, file FROM kbs JOIN versions v ON v.id = kbs.version WHERE kbs.id = ? AND source IS NOT NULL", kb
    )
    return (Source(*orjson.loads(rows[0][0])), bytes(rows[0][1])) if rows else None


def keep_source(version: int, source: Source, file: bytes) -> Statement:
    sql = "UPDATE versions SET source = ?, file = ? WHERE id = ?"
    return sql, (orjson.dumps(tuple(source)).decode(), file, version)


async def edits(db: Database, kb: int) -> dict[int, list[Edit]]:
    """Map a KB's versions, the oldest first, to the edits that made them. Each is in its version's keys."""
    rows = await db.read("SELECT id, edits FROM versions WHERE kb = ? AND edits IS NOT NULL ORDER BY number", kb)
    return {version: EDITS.validate_json(made) for version, made in rows}


def keep_edits(version: int, made: Sequence[Edit]) -> Statement:
    return "UPDATE versions SET edits = ? WHERE id = ?", (EDITS.dump_json(list(made)).decode(), version)


def add_version(version: int, title: str, body: str) -> Statement:
    """Store a version that belongs to no KB yet."""
    return "INSERT INTO versions (id, title, created, body) VALUES (?, ?, ?, ?)", (version, title, time.time(), body)


async def new_entry(db: Database, version: int, title: str, *names: str, listed: bool = True) -> Entry:
    """Describe a new KB, with a free slug made from the first of `names` that has Latin letters."""
    plain = (unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower() for name in names)
    slugs = ("-".join(re.findall("[a-z0-9]+", name.replace("'", "")))[:40].strip("-") for name in plain)
    stem = next((slug for slug in slugs if re.search("[a-z]{2}", slug)), "kb")
    taken = {slug for (slug,) in await db.read("SELECT slug FROM kbs WHERE slug LIKE ?", f"{stem}%")}
    slug = next(slug for slug in chain([stem], (f"{stem}-{n}" for n in count(2))) if slug not in taken)
    return Entry(new_id(), slug, new_secret(), title, version, published=True, listed=listed)


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def add(entry: Entry, ids: Ids) -> list[Statement]:
    """Store a new KB, with the entry's version as its first."""
    sql = "INSERT INTO kbs (id, slug, secret, title, version, published, listed) VALUES (?, ?, ?, ?, ?, ?, ?)"
    return [(sql, (*entry[:5], int(entry.published), int(entry.listed))), _attach(entry, ids)]


def advance(entry: Entry, ids: Ids, over: int | None = None) -> list[Statement]:
    """Make the entry's version the KB's next, and put it in use. Who may open the KB stays as it is.

    With `over`, the write raises Conflict unless that version is still the one in use.
    """
    guard = f"UPDATE kbs SET version = {or_conflict('version', 'version = ?')} WHERE id = ?", (over, entry.id)
    return [*([guard] if over else []), *change(entry, "version", "title"), _attach(entry, ids)]


def _attach(entry: Entry, ids: Ids) -> Statement:
    number = "(SELECT coalesce(max(number), 0) + 1 FROM versions WHERE kb = ?)"
    sql = f"UPDATE versions SET kb = (SELECT id FROM kbs WHERE id = ?), number = {number}, ids = ? WHERE id = ?"
    return sql, (entry.id, entry.id, orjson.dumps(ids).decode(), entry.version)


def change(entry: Entry, *fields: str) -> list[Statement]:
    """Store these fields alone, so that what another operator has just done to the others isn't undone."""
    stored = entry._asdict() | {"published": int(entry.published), "listed": int(entry.listed)}
    return [(f"UPDATE kbs SET {field} = ? WHERE id = ?", (stored[field], entry.id)) for field in fields]


def delete(kb: int) -> list[Statement]:
    """Delete a KB and its finished consultations. Running ones keep their version until upkeep removes both."""
    return [
        ("DELETE FROM kbs WHERE id = ?", (kb,)),
        ("DELETE FROM consultations WHERE kb = ? AND question IS NULL", (kb,)),
        ("DELETE FROM versions WHERE kb = ? AND id NOT IN (SELECT version FROM consultations WHERE kb = ?)", (kb, kb)),
        ("UPDATE consultations SET kb = NULL WHERE kb = ?", (kb,)),
        ("UPDATE versions SET kb = NULL, source = NULL, file = NULL, edits = NULL WHERE kb = ?", (kb,)),
    ]


async def is_new(db: Database) -> bool:
    """Tell whether the database has never held a KB."""
    return not await db.read("SELECT 1 FROM facts WHERE name = 'stocked'")


def stocked(first_time: bool) -> Statement:
    """Note that it has held one. Of two that claim to be the first, one is refused."""
    return "INSERT INTO facts (name) VALUES ('stocked')" + ("" if first_time else " ON CONFLICT DO NOTHING"), ()
