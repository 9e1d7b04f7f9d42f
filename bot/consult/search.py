"""Find the questions that match what a user typed, such as "engine clicks"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import log

from kb.text import fold

_HAN = "\u3400-\u9fff"
_WORDS = re.compile(f"[{_HAN}]|[^\\W_{_HAN}]{{3,}}")  # Chinese has no spaces, so each character stands for a word
_COMMON = frozenset(
    [
        "the",
        "and",
        "has",
        "have",
        "had",
        "does",
        "did",
        "you",
        "your",
        "are",
        "was",
        "were",
        "when",
        "what",
        "with",
        "for",
        "not",
        "its",
        "can",
        "any",
        "that",
        "this",
        "there",
        "есть",
        "вас",
        "меня",
        "при",
        "что",
        "как",
        "это",
        "или",
        "для",
        "очень",
        "的",
        "了",
        "吗",
        "我",
        "你",
        "您",
        "是",
        "有",
        "否",
        "在",
        "不",
    ]
)
_LIKENESS = 0.82
_MOST_WORDS = 20


def best(typed: str, texts: Sequence[str], count: int = 4) -> list[int]:
    """List the places of the best matches. A word counts the more, the fewer texts have it in some form."""
    from rapidfuzz.distance import JaroWinkler

    wanted = _words(typed)[:_MOST_WORDS]
    stems = {word[:3] for word in wanted}
    having = defaultdict(set)
    for place, text in enumerate(texts):
        for word in _words(text):
            if word[:3] in stems:
                having[word].add(place)

    scores: dict[int, float] = defaultdict(float)
    for word in wanted:
        forms = (form for form in having if form[:3] == word[:3] and JaroWinkler.similarity(word, form) >= _LIKENESS)
        places = {place for form in forms for place in having[form]}
        for place in places:
            scores[place] += log(1 + len(texts) / len(places))
    ranked = sorted(scores, key=lambda place: (-scores[place], place))[:count]
    return [place for place in ranked if scores[place] >= scores[ranked[0]] / 2]


def _words(text: str) -> list[str]:
    return [word for word in dict.fromkeys(_WORDS.findall(fold(text))) if word not in _COMMON]
