"""The rows of format 1, rewritten as format 2. All of it is plain JSON, so that no later model can alter it."""

from collections.abc import AsyncIterator, Sequence

import orjson

from bot.store.database import Row, Transaction
from bot.store.migrations.format_2_bodies import rewritten
from kb.lineage import Edition, identify

BATCH = 2_000


async def rewrite(db: Transaction) -> None:
    await _rewrite_versions(db)
    async for rows in _batches(db, "SELECT id, state, question FROM consultations"):
        states = [(_state(state, question), id_) for id_, state, question in rows]
        await db.run_each("UPDATE consultations SET state = ? WHERE id = ?", states)
    async for rows in _batches(db, "SELECT id, state FROM drafts"):
        await db.run_each("UPDATE drafts SET state = ? WHERE id = ?", [(_draft(state), id_) for id_, state in rows])
    for kb, secret in await db.run("SELECT id, secret FROM kbs WHERE listed = 0"):
        await _note_link(db, kb, secret)


async def _rewrite_versions(db: Transaction) -> None:
    """Take one body at a time. Format 1 doesn't say which version another replaced, so it is the one before."""
    last_kb, last = None, None
    for version, kb, number in await db.run("SELECT id, kb, number FROM versions ORDER BY kb, number"):
        [(old,)] = await db.run("SELECT body FROM versions WHERE id = ?", version)
        body, ids = _json(rewritten(orjson.loads(old))), None
        if number is not None:
            ids = identify(version, body, last if kb is not None and kb == last_kb else None)
            last_kb, last = kb, Edition(body, ids)
        await db.run("UPDATE versions SET body = ?, ids = ? WHERE id = ?", body, ids and _json(ids), version)


def _state(stored: str, question: str | None) -> str:
    """Tag the moves, and keep the question that is on the screen, whichever the engine would now choose."""
    state = orjson.loads(stored)
    state["moves"] = _tagged(state["moves"])
    state["detours"] = [(length, _tagged(moves), until) for length, moves, until in state["detours"]]
    state["prompt"] = None if question is None else ("ask", question)
    state["picked"] = state["picked"] is not None
    return _json(state)


def _tagged(moves: list[Row]) -> list[Row]:
    return [("answer" if len(move) == 2 else "aside", *move) for move in moves]


def _draft(stored: str) -> str:
    state = orjson.loads(stored)
    return _json(state | {"given": state["settings"]})


async def _note_link(db: Transaction, kb: int, secret: str) -> None:
    """Whoever first opened a link-only KB after it left the catalogue came by its link, and may still start again."""
    [(unlisted,)] = await db.run(
        "SELECT coalesce(max(id), 0) FROM audit"
        " WHERE action = 'unlist' AND subject IN (SELECT title FROM versions WHERE kb = ?)",
        kb,
    )
    await db.run(
        "UPDATE consultations SET link = ? WHERE kb = ? AND NOT EXISTS (SELECT 1 FROM consultations c"
        " WHERE c.user_id = consultations.user_id AND c.id < ? AND c.kb + 0 = consultations.kb)",  # by the user's index
        *(secret, kb, unlisted),
    )


async def _batches(db: Transaction, select: str) -> AsyncIterator[Sequence[Row]]:
    last = -1
    while rows := await db.run(f"{select} WHERE id > ? ORDER BY id LIMIT {BATCH}", last):
        yield rows
        last = rows[-1][0]


def _json(value: object) -> str:
    return orjson.dumps(value).decode()
