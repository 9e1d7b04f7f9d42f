"""Many consultations at once. These queries can be long, so they all go through `scan`."""

import zlib
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import orjson

from bot.store.database import Database, Row
from bot.store.moves import load_move
from engine.moves import Move
from kb.text import fold

BEGUN = "(answers > 0 OR screens > 0 OR outcome IS NOT NULL)"
RECORD_COLUMNS = "version, updated, question IS NULL, leader, outcome, state, typed_outcome"


@dataclass
class Totals:
    started: int = 0
    finished: int = 0
    screens: int = 0  # in the finished ones
    left_at_fix: int = 0
    undecided: int = 0  # finished with no winner
    confirmed: int = 0  # with an outcome of any kind
    fixed: int = 0  # of those, by a fix that worked. The result then follows from the outcome, so it isn't judged
    unlisted: int = 0  # of those, "none of these", with nothing typed
    judged: int = 0  # the outcomes that a result can be held against
    right: int = 0
    results: Counter[tuple[int, str]] = field(default_factory=Counter)  # by version and hypothesis
    left_at: Counter[tuple[int, str]] = field(default_factory=Counter)  # by version and question


class Record(NamedTuple):
    """What statistics and exports need of a consultation."""

    version: int
    updated: float
    finished: bool
    leader: str | None
    outcome: str | None
    state: str  # as stored, so that a worker can be the one to parse it
    typed_outcome: str | None = None
    user: int = 0  # to tell which cases are one user's. No file or message may hold it

    @property
    def stored_moves(self) -> Iterator[bytes]:
        return map(orjson.dumps, orjson.loads(self.state)["moves"])

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(map(load_move, self.stored_moves))


class Packed:
    """Many records in little memory. Only a batch at a time is unpacked."""

    def __init__(self) -> None:
        self.count = 0
        self.versions: set[int] = set()
        self._batches: list[bytes] = []

    def add(self, rows: Sequence[Row]) -> None:
        self.count += len(rows)
        self.versions.update(row[0] for row in rows)
        self._batches.append(zlib.compress(orjson.dumps(rows), level=1))

    def __iter__(self) -> Iterator[Record]:
        for batch in self._batches:
            yield from map(Record._make, orjson.loads(zlib.decompress(batch)))


async def totals(db: Database, kb: int) -> Totals:
    found = Totals()
    async for rows in db.scan(
        "SELECT version, question, leader, fixed, count(*), sum(coalesce(screens, answers)), count(outcome),"
        " count(CASE WHEN outcome = leader THEN 1 END),"
        " count(CASE WHEN outcome = '' AND typed_outcome IS NULL THEN 1 END) FROM consultations WHERE kb = ?"
        " GROUP BY leader, question, version, fixed",  # the most varied first, which sorts soonest
        kb,
    ):
        for version, question, leader, fixed, count, screens, confirmed, right, unlisted in rows:
            found.started += count
            found.confirmed += confirmed
            found.unlisted += unlisted
            if question:
                found.left_at[version, question] += count
            elif question == "":
                found.left_at_fix += count
            if question is not None:
                continue
            found.finished += count
            found.screens += screens
            if fixed:
                found.fixed += count
            else:
                found.judged += confirmed
                found.right += right
            if leader:
                found.results[version, leader] += count
            elif not fixed:
                found.undecided += count
    return found


async def typed_outcomes(db: Database, kb: int) -> list[tuple[str, int]]:
    """List the outcomes that people typed, each with its count, the commonest first.

    Texts that differ only in letter case or spacing are one outcome, in its commonest spelling.
    """
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    async for rows in db.scan(
        "SELECT typed_outcome, count(*) FROM consultations WHERE kb = ? AND typed_outcome IS NOT NULL"
        " GROUP BY typed_outcome ORDER BY count(*) DESC, min(id)",
        kb,
    ):
        for text, count in rows:
            counts[spellings.setdefault(fold(text), text)] += count
    return counts.most_common()


async def latest(db: Database, kb: int, count: int) -> AsyncIterator[Record]:
    """Yield a KB's consultations that were more than opened, the newest first."""
    async for rows in _latest(db, kb, count, BEGUN):
        for row in rows:
            yield Record(*row)


async def packed(db: Database, kb: int, count: int, confirmed: bool) -> Packed:
    """Fetch the same for a worker, or only those that have answers and an outcome of the KB's."""
    found = Packed()
    async for rows in _latest(db, kb, count, "answers > 0 AND length(outcome) > 0" if confirmed else BEGUN):
        found.add(rows)
    return found


def _latest(db: Database, kb: int, count: int, condition: str) -> AsyncIterator[Sequence[Row]]:
    sql = f"SELECT {RECORD_COLUMNS}, user_id FROM consultations WHERE kb = ? AND {condition} ORDER BY id DESC LIMIT ?"
    return db.scan(sql, kb, count)
