"""Many consultations at once. These queries can be long, so they all go through `scan`."""

from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import NamedTuple

import orjson

from bot.store.database import Database
from bot.store.moves import load_moves
from engine.moves import Move


@dataclass
class Totals:
    started: int = 0
    finished: int = 0
    answers: int = 0  # in the finished ones
    confirmed: int = 0
    right: int = 0
    results: Counter[tuple[int, str]] = field(default_factory=Counter)  # by version and hypothesis
    left_at: Counter[tuple[int, str]] = field(default_factory=Counter)  # by version and question


class Record(NamedTuple):
    """A consultation without its user."""

    version: int
    updated: float
    finished: bool
    leader: str | None
    outcome: str | None
    state: str  # as stored, so that a worker can be the one to parse it

    @property
    def moves(self) -> tuple[Move, ...]:
        return load_moves(orjson.loads(self.state)["moves"])


async def totals(db: Database, kb: int) -> Totals:
    found = Totals()
    async for rows in db.scan(
        "SELECT version, question, leader, count(*), sum(answers), count(outcome),"
        " count(CASE WHEN outcome = leader THEN 1 END) FROM consultations WHERE kb = ?"
        " GROUP BY version, question, leader",
        kb,
    ):
        for version, question, leader, count, answers, confirmed, right in rows:
            found.started += count
            if question is not None:
                found.left_at[version, question] += count
                continue
            found.finished += count
            found.answers += answers
            found.confirmed += confirmed
            found.right += right
            if leader:
                found.results[version, leader] += count
    return found


async def latest(db: Database, kb: int, count: int, confirmed: bool = False) -> AsyncIterator[Record]:
    """Yield a KB's consultations that have answers, the newest first."""
    async for rows in db.scan(
        "SELECT version, updated, question IS NULL, leader, outcome, state FROM consultations"
        f" WHERE kb = ? AND answers > 0 {'AND length(outcome) > 0' if confirmed else ''} ORDER BY id DESC LIMIT ?",
        kb,
        count,
    ):
        for row in rows:
            yield Record(*row)
