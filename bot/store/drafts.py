"""Uploads that are not yet published. A draft keeps its file, so that it can be read again with other settings."""

import time
from dataclasses import dataclass, field, replace
from typing import Self

import orjson

from bot.store.database import Database, Statement
from kb.problems import ColumnPlan


@dataclass(frozen=True)
class Draft:
    id: int
    name: str
    revision: int = 0  # rises with each reading, so that no button acts on a report that it wasn't under
    settings: dict[str, str] = field(default_factory=dict)  # what the operator has chosen, here or for the target
    given: dict[str, str] = field(default_factory=dict)  # what they have chosen for this upload
    lost: list[str] = field(default_factory=list)  # the target's choices that the file can't be read with
    current: dict[str, str] = field(default_factory=dict)  # the adjustable settings, as they came out
    own: dict[str, str] = field(default_factory=dict)  # and as the file has them
    version: int | None = None  # None if the file couldn't be read
    target: int | None = None  # the KB that it would replace
    blocked: bool = True
    report: str = ""  # as HTML
    alternatives: list[tuple[str, dict[str, str]]] = field(default_factory=list)
    omissions: list[tuple[str, dict[str, str]]] = field(default_factory=list)  # one for each question of a table
    columns: list[ColumnPlan] = field(default_factory=list)

    def choosing(self, settings: dict[str, str]) -> Self:
        new = {key: value for key, value in settings.items() if self.settings.get(key) != value}
        return replace(self, settings=self.settings | new, given=self.given | new)


async def get(db: Database, draft: int, user: int) -> Draft | None:
    rows = await db.read("SELECT state FROM drafts WHERE id = ? AND user_id = ?", draft, user)
    if not rows:
        return None
    fields = orjson.loads(rows[0][0])
    fields["columns"] = [ColumnPlan(**column) for column in fields.get("columns", ())]
    return Draft(**{"given": fields["settings"]} | fields)  # the first release stored no `given`


async def file(db: Database, draft: int) -> bytes:
    [(data,)] = await db.read("SELECT data FROM drafts WHERE id = ?", draft)
    return bytes(data)


def add(draft: Draft, user: int, data: bytes) -> Statement:
    return (
        "INSERT INTO drafts (id, user_id, created, state, data) VALUES (?, ?, ?, ?, ?)",
        (draft.id, user, time.time(), orjson.dumps(draft).decode(), data),
    )


def save(draft: Draft) -> Statement:
    state = orjson.dumps(draft).decode()
    return "UPDATE drafts SET state = ?, version = ? WHERE id = ?", (state, draft.version, draft.id)


def delete(draft: int) -> Statement:
    return "DELETE FROM drafts WHERE id = ?", (draft,)
