"""Find the questions that match what a user typed, such as "engine clicks"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from math import log

from kb.questions import NO_WORDS, YES_WORDS
from kb.text import fold

_HAN = "\u3400-\u9fff"
_WORDS = re.compile(f"[{_HAN}]|[^\\W_{_HAN}]{{3,}}")  # Chinese has no spaces, so each character stands for a word
_ENDING = re.compile(r"(?<=...)(ing|ed|es|s|y|e|[аеиоуыэюяйь]+(м|х|т|те|го|ми)?)$")
_FLEETING_VOWEL = re.compile(r"(?<=...)[ео](?=[клнц]$)")  # as in кашель, кашля
_COMMON = re.compile(
    "the|they|then|there|this|that|and|but|has|have|had|does|doesn|don|did|you|your|are|was|were|when|what|with|for"
    "|not|its|can|any|very|think|есть|вас|меня|при|что|как|это|или|для|очень|[的了吗我你您在很]"
)
_MOST_WORDS = 20


def best(typed: str, texts: Sequence[str], count: int = 4) -> list[int]:
    """List the places of the best matches. A word counts the more, the fewer texts have it in some form."""
    wanted = _stems(typed)[:_MOST_WORDS]
    having = defaultdict(set)
    for place, text in enumerate(texts):
        for stem in _stems(text):
            having[stem].add(place)
    scores: dict[int, float] = defaultdict(float)
    for stem in wanted:
        places = {place for form in having if _alike(stem, form) for place in having[form]}
        for place in places:
            scores[place] += log(1 + len(texts) / len(places))
    ranked = sorted(scores, key=lambda place: (-scores[place], place))[:count]
    return [place for place in ranked if scores[place] >= 0.7 * scores[ranked[0]]]


def _stems(text: str) -> list[str]:
    words = _WORDS.findall(fold(text).replace("ё", "е"))
    telling = (word for word in words if not (_COMMON.fullmatch(word) or word in YES_WORDS or word in NO_WORDS))
    return list(dict.fromkeys(_FLEETING_VOWEL.sub("", _ENDING.sub("", word)) for word in telling))


def _alike(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) >= 4 and long.startswith(short) and len(long) - len(short) <= 4)
