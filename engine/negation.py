"""Split text into words, and mark those that it negates.

A negator reaches over the next few words of its clause, and "or" carries it further: "no fever, cough or chills".
Some can end a short clause, and reach back: "температуры нет". Where the reading is in doubt, nothing is negated.
A clause that ends in "fine" denies trouble with all that it names, whichever way that trouble is worded.
"""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from kb.text import fold

NOT = "¬"  # stands for every negator, so that "won't" is the same word as "does not"
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # Thai, Lao, Japanese and Chinese
UNSPACED = re.compile(f"[{_UNSPACED}]")
_REACH = 4  # words, or characters of an unspaced script

_NEGATOR = re.compile(
    r"\b(?:no|not|never|nor|neither|without|cannot|\w+n't|(?:do|does|did|is|are|was|has|have|ca|wo)nt"
    r"|(?:не|нет|нету)(?! \w+ ли\b)|ни|без"  # "Не болит ли…?" is only polite
    r"|sin|ni|nunca|tampoco|n[aã]o|sem|nem|tidak|tak|tanpa|bukan|belum|n?g?gak"
    r"|ne|pas|sans|aucune?|jamais|nicht|kein\w{0,2}|ohne|weder)\b|\bn'"
    r"|(?<!有)没有?|不(?![停断适安舒住])|无(?!力)|未|ない|ません"
)
_DOUBLED = re.compile(  # "won't stop coughing" and "can't walk without pain" both affirm
    r"(?:n't|not|never|\bне|\bno|\bnão|\btidak) (?=stop|quit|get rid|переста|прекраща|para de|deja de|berhenti)"
    r"|(?:can't|cannot|hard|difficult) ((?:\w+ ){1,6})without"
)
_AFTER_ITS_OBJECT = re.compile(r"(?:\b(?:нет|нету|nicht|keine?n?|pas|tidak ada)|没有|ない|ません)\W*$")
_BREAK = re.compile(
    r"\b(?:and|but|though|although|because|when|why|with|just|only|except|и|а|но|зато|когда|только"
    r"|y|pero|sino|porque|cuando|solo|e|mas|quando|só|dan|tapi|tetapi|namun|karena|hanya"
    r"|et|mais|quand|seulement|und|aber|sondern|weil|wenn|nur)\b|[.,;:!?()/—。、但却只]| - |可是|而且|还有|就是"
)
_OR = ("or", "или", "o", "ou", "atau", "oder", "noch", "或", "和")
_COMMA_IN_LIST = re.compile(rf",(?=(?: \w+(?: \w+)?,){{0,5}} (?:\w+ ){{0,2}}(?:{'|'.join(_OR)}) )")
_LACK = re.compile(
    r"fail|lack|los[st]|poor|weak$|low$|hard|difficult|trouble|problem|unable|refus|absen|missing|reduced|\w+less"
    r"|потер|отсутств|трудн|плох|наруш|проблем|falta|falla|falha|perd|dificul|hilang|kehilang|kurang|sulit|susah|gagal"
    r"|perte|manque|\w*verlust|\w*mangel|fehl|[难差失厌]"
)
_FINE = re.compile(
    r"(?<!too )(?<!very )(?<!as )(?:\b(?:fine|ok|okay|alright|all right|normal|normally|well|properly|good|as usual"
    r"|нормально|нормальн(?:ый|ая|ое|ые)|хорошо|в порядке|в норме|bien|bem|normalmente|baik|lancar|gut|in ordnung)"
    r"|正常|很好)(?: now| too| still)?\W*$"
)
_PORTUGUESE = re.compile(r"[ãõ]|\b(?:nao|voc[eê]|tenho|estou|dor|febre|tem|uma|muito)\b", re.IGNORECASE)
_WORD = re.compile(rf"[{NOT}{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0900-\u0dff])+")  # Indic vowel signs are not \w


class Word(NamedTuple):
    text: str  # without letter case or accents
    negated: bool
    last: bool  # it ends a phrase, which words like "the" never do
    fine: bool  # its clause says that all is well


def is_portuguese(text: str) -> bool:
    """Tell whether "no" means "in the", and "mais" means "more"."""
    return bool(_PORTUGUESE.search(text))


def is_lack(word: str) -> bool:
    """Tell whether a word says without a negator that something is missing, as in "Loss of appetite"."""
    return bool(_LACK.match(word))


def wording(text: str, portuguese: bool = False) -> list[Word]:
    """List a sign's words. A sign is one statement, so "Doesn't fill with water" negates the water too."""
    return words(re.sub(r"(?i)\bwith\b", "by", text), portuguese)


def words(text: str, portuguese: bool = False) -> list[Word]:
    """List the words in order. In a script without spaces, these are each character and each pair of neighbours."""
    text = fold(text.replace("_", " ").replace("’", "'").replace("\n", ". "))
    if portuguese:
        text = re.sub(r"\b(?:no|mais)\b", " ", text)
    text = _DOUBLED.sub(r" \1", text)
    text = _BREAK.sub(lambda mark: "\n" + mark[0], _COMMA_IN_LIST.sub(" or", text))
    found = []
    for clause in text.split("\n"):
        tokens = _WORD.findall(_NEGATOR.sub(NOT, clause))
        negating = len(tokens) <= _REACH + 2 and NOT in tokens and bool(_AFTER_ITS_OBJECT.search(clause))
        reach = len(tokens) if negating else 0
        fine = NOT not in tokens and bool(_FINE.search(clause)) and not any(map(is_lack, tokens))
        for token, following in pairwise([*tokens, ""]):
            if token == NOT or (negating and token in _OR):
                negating, reach = True, _REACH + 1
            found.append(Word(_plain(token), reach > 0 and token != NOT, not following or following in _OR, fine))
            if UNSPACED.match(token) and UNSPACED.match(following):
                found.append(Word(_plain(token + following), reach > 0, last=False, fine=fine))
            reach -= 1
    return found


def _plain(word: str) -> str:
    if word.isalnum() and unicodedata.is_normalized("NFKD", word):
        return word
    return "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
