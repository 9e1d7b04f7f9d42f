"""Consultations. A change holds only if the stored revision is still the one that it was made from."""

import time
from typing import NamedTuple

import orjson

from bot.store.database import Database, Row, Statement, or_conflict
from bot.store.moves import dump_moves, dump_prompt, load_moves, load_prompt
from bot.store.statistics import BEGUN
from engine.consultation import Consultation, Detour
from engine.interview import Step
from engine.moves import SetAside

COLUMNS = "c.id, c.user_id, c.kb, c.version, c.revision, CASE WHEN c.settled = 0 THEN c.outcome END, c.state"
MOST_PER_USER = 500


class Listed(NamedTuple):
    id: int
    version: int
    title: str
    updated: float
    finished: bool
    leader: str | None


def load(row: Row) -> Consultation:
    id_, user, kb, version, revision, outcome, state = row
    fields = orjson.loads(state)
    fields["moves"], fields["prompt"] = load_moves(fields["moves"]), load_prompt(fields["prompt"])
    fields["detours"] = tuple(Detour(length, load_moves(moves), until) for length, moves, until in fields["detours"])
    return Consultation(id_, user, kb, version, revision, outcome=outcome, **fields)


async def get(db: Database, consultation: int, user: int) -> Consultation | None:
    rows = await db.read(f"SELECT {COLUMNS} FROM consultations c WHERE id = ? AND user_id = ?", consultation, user)
    return load(rows[0]) if rows else None


async def history(db: Database, user: int) -> list[Listed]:
    rows = await db.read(
        "SELECT c.id, c.version, v.title, c.updated, c.question IS NULL, c.leader FROM consultations c"
        f" JOIN versions v ON v.id = c.version WHERE c.user_id = ? AND {BEGUN} ORDER BY c.id DESC",
        user,
    )
    return [Listed(*row) for row in rows]


async def came_by(db: Database, user: int, link: str) -> bool:
    """Tell whether a user has opened a KB by the link with this secret."""
    return bool(await db.read("SELECT 1 FROM consultations WHERE user_id = ? AND link = ? LIMIT 1", user, link))


def note_link(consultation: int, link: str) -> Statement:
    return "UPDATE consultations SET link = ? WHERE id = ?", (link, consultation)


def add(consultation: Consultation, step: Step, link: str | None = None) -> list[Statement]:
    """Store a new consultation, and drop the user's oldest past the limit.

    The KB may have been deleted since it was looked up. If its version went with it, the transaction is refused.
    """
    c = consultation
    return [
        (
            "INSERT INTO consultations (state, updated, answers, screens, fixed, question, leader, outcome,"
            " id, user_id, revision, link, kb, version) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
            " (SELECT id FROM kbs WHERE id = ?), (SELECT id FROM versions WHERE id = ?))",
            (*_changing(c, step), c.id, c.user, c.revision, link, c.kb, c.version),
        ),
        (
            "DELETE FROM consultations WHERE user_id = ? AND id <="
            f" (SELECT id FROM consultations WHERE user_id = ? ORDER BY id DESC LIMIT 1 OFFSET {MOST_PER_USER})",
            (c.user, c.user),
        ),
    ]


def save(consultation: Consultation, step: Step, made_from: int) -> Statement:
    """Store a change, or raise a Conflict if the stored revision is no longer `made_from`."""
    return (
        "UPDATE consultations SET state = ?, updated = ?, answers = ?, screens = ?, fixed = ?, question = ?,"
        " leader = ?, outcome = CASE WHEN settled = 1 THEN outcome ELSE ? END,"
        " typed_outcome = CASE WHEN settled = 1 OR ? = '' THEN typed_outcome END,"
        f" revision = {or_conflict('CAST(? AS INTEGER)', only_if='revision = ?')} WHERE id = ?",
        (*_changing(consultation, step), consultation.outcome, made_from, consultation.revision, consultation.id),
    )


def name_outcome(consultation: int, typed: str) -> Statement:
    """Add the user's words to a "none of these". They go when that does."""
    return "UPDATE consultations SET typed_outcome = ? WHERE id = ? AND settled = 0", (typed, consultation)


def settle(consultation: int, outcome: str, typed: str | None = None) -> Statement:
    """Store an operator's outcome. The user's screens don't see it, so their Back or That's it can't undo it."""
    sql = "UPDATE consultations SET outcome = ?, typed_outcome = ?, settled = 1 WHERE id = ?"
    return sql, (outcome, typed, consultation)


def _changing(c: Consultation, step: Step) -> Row:
    state = {
        "moves": dump_moves(c.moves),
        "prompt": dump_prompt(c.prompt),
        "picked": c.picked,
        "ended": c.ended,
        "ask_until": c.ask_until,
        "detours": [(length, dump_moves(moves), until) for length, moves, until in c.detours],
    }
    question = next(iter(c.prompt.questions), "") if c.prompt else None  # a fix to try has none
    leader = None if c.prompt else step.winner
    screens = sum(not isinstance(move, SetAside) for move in c.moves)
    counts = len(step.answers), screens, int(step.is_fixed)
    return orjson.dumps(state).decode(), time.time(), *counts, question, leader, c.outcome
