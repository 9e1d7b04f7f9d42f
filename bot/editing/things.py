"""The questions and results of a KB, as buttons number them and as typed words find them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from rapidfuzz import fuzz, process

from bot.turns.turn import item
from kb import edits
from kb.edits import Part, Place
from kb.knowledge import KnowledgeBase
from kb.text import fold

PARTS: tuple[Part, ...] = ("questions", "hypotheses")
MOST_FOUND = 10
ALIKE = 80  # of 100: near enough to be the same words with a typo


class Thing(NamedTuple):
    part: Part
    key: str

    @classmethod
    def at(cls, kb: KnowledgeBase, part: int, index: int) -> Self:
        name = item(PARTS, part)
        return cls(name, item(list(getattr(kb, name)), index))

    def numbers(self, kb: KnowledgeBase) -> tuple[int, int]:
        return PARTS.index(self.part), list(getattr(kb, self.part)).index(self.key)

    def places(self, kb: KnowledgeBase) -> list[Place]:
        return edits.places(kb, *self)

    def label(self, kb: KnowledgeBase) -> str:
        return kb.questions[self.key].label if self.part == "questions" else kb.vocabulary.name_of(self.key)


def is_detail(place: Place) -> bool:
    """Tell whether a card has a place only on a button, as it does a choice and a translation."""
    return bool(place.choice or place.language)


def of_part(kb: KnowledgeBase, part: Part) -> list[Thing]:
    return [Thing(part, key) for key in getattr(kb, part)]


def find(kb: KnowledgeBase, typed: str) -> list[Place]:
    """Find the wordings that some words are from: any choice, and the best of each thing in each language."""
    places = [p for part in PARTS for thing in of_part(kb, part) for p in thing.places(kb) if p.field != "picture"]
    best: dict[tuple[str, ...], Place] = {}
    for index in matching([edits.wording(kb, place) or "" for place in places], typed):
        place = places[index]
        best.setdefault((place.part, place.key, place.choice, place.language), place)
    return [place for at, place in best.items() if not place.language or (*at[:-1], "") not in best]


def matching(texts: Sequence[str], typed: str) -> list[int]:
    """List the texts that hold all the typed words, the shortest first. Failing that, allow for a typo in either."""
    folded, wanted = list(map(fold, texts)), fold(typed)[:200]
    words = wanted.split()
    if holding := [n for n, text in enumerate(folded) if all(word in text for word in words)]:
        return sorted(holding, key=lambda n: (wanted not in folded[n], len(folded[n])))
    long_enough = {n: text for n, text in enumerate(folded) if 2 * len(text) > len(wanted)}
    near = process.extract(wanted, long_enough, scorer=fuzz.partial_ratio, score_cutoff=ALIKE, limit=3 * MOST_FOUND)
    return [n for _text, _score, n in near]
