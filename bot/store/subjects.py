"""What each KB is about, for the catalogue and the text that is typed at it.

A stored KB begins with its title, its description and its questions. Only that beginning is read, and the more KBs
there are, the less of each, so the cost is bounded however large they are.
"""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from pydantic_core import from_json

from bot.store.catalogue import Entry
from bot.store.database import Database
from engine.matching import Matcher
from engine.suggestions import NAME_LENGTH
from kb.lineage import Json
from kb.vocabulary import AboutWording, Vocabulary

MOST_FOUND = 4
NEARLY = 0.5  # of the first match's score, for another to be offered beside it
CHARACTERS = 2_000_000  # read of all KBs together
WORDINGS = 10_000  # of all KBs together
WORDING_LENGTH = 300
HEADING_LENGTH = 200_000  # room for all that comes before the questions, in dozens of languages


async def heading(db: Database, version: int) -> Vocabulary:
    """Read a KB's languages and its titles, and nothing else of it."""
    rows = await db.read(f"SELECT substr(body, 1, {HEADING_LENGTH}) FROM versions WHERE id = ?", version)
    about = _vocabulary(rows[0][0].partition(',"questions":{')[0] if rows else "{}")
    titles = {code: AboutWording(title=some.get("title")) for code, some in about.get("translations", {}).items()}
    known = {name: about[name] for name in ("title", "language", "languages") if name in about}
    return Vocabulary.model_construct(**known, translations=titles)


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


def _vocabulary(beginning: str) -> Json:
    return dict(from_json(beginning, allow_partial=True).get("vocabulary", {}))


def _translated(parts: Iterable[Json]) -> list[Json]:
    return [wording for part in parts for wording in part.get("translations", {}).values()]


def _wordings(beginning: str) -> Iterator[str]:
    vocabulary = _vocabulary(beginning)
    yield from filter(None, (about.get("title") for about in _translated([vocabulary])))
    for about in (vocabulary, *_translated([vocabulary])):
        yield from filter(None, about.get("description", "").split(". "))
    questions = vocabulary.get("questions", {}).values()
    for question in (*questions, *_translated(questions)):
        yield from filter(None, [question.get("text"), question.get("name"), *question.get("also", ())])
    for question in questions:
        yield from (question.get("labels", {}).get(choice, choice) for choice in question.get("choices", ()))
    yield from (hypothesis.get("name") or key for key, hypothesis in vocabulary.get("hypotheses", {}).items())
    facts = (fact for some in vocabulary.get("hypotheses", {}).values() for fact in some.get("facts", {}).values())
    yield from (fact for fact in facts if 0 < len(fact) <= NAME_LENGTH)
    yield from (label for question in _translated(questions) for label in question.get("labels", {}).values())
    yield from filter(None, (some.get("name") for some in _translated(vocabulary.get("hypotheses", {}).values())))
