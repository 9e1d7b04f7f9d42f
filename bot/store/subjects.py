"""What each KB is about, for text that is typed at the catalogue.

A stored KB begins with its title, its description and its questions. Only that beginning is read, and the more KBs
there are, the less of each, so the cost is bounded however large they are.
"""

import asyncio
from collections.abc import Iterator, Sequence
from itertools import islice

from pydantic_core import from_json

from bot.store.catalogue import Entry
from bot.store.database import Database
from engine.matching import Matcher

MOST_FOUND = 4
NEARLY = 0.5  # of the first match's score, for another to be offered beside it
CHARACTERS = 2_000_000  # read of all KBs together
WORDINGS = 10_000  # of all KBs together
WORDING_LENGTH = 300


async def matcher(db: Database, entries: Sequence[Entry]) -> Matcher:
    sql = f"SELECT substr(body, 1, {CHARACTERS // len(entries) + 1}) FROM versions WHERE id = ?"
    found = [await db.read(sql, entry.version) for entry in entries]
    most = WORDINGS // len(entries)

    def build() -> Matcher:
        texts = (islice(_wordings(rows[0][0] if rows else "{}"), most) for rows in found)
        return Matcher(
            [[e.title, *(text[:WORDING_LENGTH] for text in some)] for e, some in zip(entries, texts, strict=True)]
        )

    return await asyncio.to_thread(build)


def find(subjects: Matcher, text: str) -> list[int]:
    found = subjects.find(text, MOST_FOUND)
    return [match.item for match in found if match.score >= NEARLY * found[0].score]


def _wordings(beginning: str) -> Iterator[str]:
    vocabulary = from_json(beginning, allow_partial=True).get("vocabulary", {})
    yield from filter(None, vocabulary.get("description", "").split(". "))
    questions = vocabulary.get("questions", {}).values()
    for question in questions:
        yield from filter(None, [question.get("text"), question.get("name"), *question.get("also", ())])
    for question in questions:
        yield from (question.get("labels", {}).get(choice, choice) for choice in question.get("choices", ()))
    yield from (hypothesis.get("name") or key for key, hypothesis in vocabulary.get("hypotheses", {}).items())
