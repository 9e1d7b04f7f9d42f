"""What a column's header says: the role that it hints at, its unit, and its number in a series."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from kb.tables.cells.words import ABROAD, CONTEXTS, HEADERS, LOOSE, OF_SHEETS, UNASKED, meanings, plain


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f\u0653-\u0655]", "", unicodedata.normalize("NFD", text))


_HINTS = {word: key for key, words in ABROAD.items() for word in words.split("|")} | meanings(HEADERS)
_HINTS = {_unaccented(word): key for word, key in _HINTS.items()}
_CONTEXTS = {_unaccented(plain(word)) for word in (*CONTEXTS.split("|"), *meanings(OF_SHEETS))}
_LATIN = str.maketrans("рен−–/", "peh--|")  # formulas get typed with Cyrillic look-alikes
_FORMULAS = {  # in the order tried, after `_LATIN`, and without spaces
    "prior": r"p\((h.?|disease|hypothesis)\)|p0",
    "absent": r"p-|pn|p\(\w+\|(|(no|he|[¬~!非-])[^()]*|[^()]*[\u0304\u0305'’])\)",
    "present": r"p\+|py|p\((?!h.?\||not|he)\w+\|\w+\)",
}
_PHRASES = {
    "error": r"(error|err|fault|alarm) ?(code|no|number)s?",
    "sign": r"(symptom|sign|question) id|.+ (seen|observed|noticed)|clinical (sign|symptom|feature|picture)s?",
    "prior": r"(count|number) of .*(occurrence|case)s?|prior .*(probability|weight)|априорн.*|先验.*",
    "hypothesis": r"(disease|fault|diagnosis|species) id",
    "id": r".+ (id|no|ranking)|id .+|(case|row|record|ticket|serial|patient) number|"
    r"(id|номер) (пациента|клиента|заявки|записи)|.+[编单]号|[一-鿿]+id",
    "person": r"(patient|customer|client|user|owner|contact)['’]?s? name|(имя|фио|фамилия) .+|.+姓名|"
    r"(?!caus|transmitt|affect|trigger|worsen|reliev|follow|accompani|pollinat|eaten)\w+(ed|en|ne)( off)? by|"
    r"escalated? to|on duty|"
    r"(service|field|duty|assigned|attending|support|sales) "
    r"(tech|technician|engineer|agent|doctor|physician|rep|staff)|"
    r"(лечащий|дежурный|сервисный) (врач|инженер)|(home|postal|street|e-?mail) address|"
    r"((tele)?phone|mobile) number|номер телефона|电话号码|手机号",
    "picture": r"([\w ]+ )?(image|photo|picture) (link|url|path|file)|(plant|product|sample) (image|photo|picture)",
    "name": r"[\w ]+ name|name (english|latin|common|scientific)|(nama|nombre|nome|nom) .+",
    "date": r".+ date|date of .+|дата .+|.+日期",
    "answer": r"(trait|character|attribute|feature) (value|state)",
    "cause": r".{1,6}原因",
    "fix": r"how to (fix|treat).*|(处理|解决|维修)(措施|方法|方案).*",
    "absent": r"(p|prob\w*|likelihood|вероятность) (.* )?(not|false|absent|without|otherwise|без|отсутствии).*",
    "present": r"(p|prob|probability|likelihood) (.* )?(if|given|with|when) .*|вероятность (.* )?при .*",
}
_OF_SIGNS = {"seen", "present", "observed", "found", "clinical", "main", "presenta", "vorhanden"}
_MENTIONED = ("fix", "advice", "cause", "sign", "fault", "error", "notes", "hypothesis")  # the first outranks the rest
_PADDING = re.compile(
    r"^(possible|potential|probable|likely|final|confirmed|predicted|true|main|suggested|recommended|name of( the)?|"
    r"возможн\w+|вероятн(ая|ые)|основн\w+|название|наименование|"
    r"nama|kode|kd|id|jenis|daftar|(nombre|nome|nom|codigo)( d[aeo]l?)?( la)?|posibles?|possive(l|is)|mogliche) |"
    r"^(可能的?|主要|常见)| (name|type|code|variable|prediction)$|名称$"
)


@lru_cache(maxsize=20_000)
def hint(header: str) -> str:
    """Say what a header announces: a key of HEADERS, or nothing."""
    text = plain(spaced(header))
    formula = unicodedata.normalize("NFD", text).replace(" ", "").translate(_LATIN)
    for key, pattern in _FORMULAS.items():
        if re.fullmatch(pattern, formula) or re.search(rf"(?=p[(+-])(?<!\|)({pattern})\)?$", formula):
            return key
    bare = re.sub(r"\s*(\(.*\)|,.*|\\.*|%| [a-zа-я])$", "", text)  # "Symptom, E", "Prior (%)", "Sign \ Fault"
    for word in map(_unaccented, (text, bare, bare.partition("/")[0].strip())):
        for form in (word, _PADDING.sub("", word)):
            if found := _HINTS.get(form) or (len(form) > 3 and _HINTS.get(form.removesuffix("s"))):
                return "" if found == "person" and bare.endswith(" type") else found  # a kind of customer is nobody
    return next((key for key, pattern in _PHRASES.items() if re.fullmatch(pattern, bare)), "")


def as_asked(label: str) -> str:
    """Give the hint of a label that stands among questions. “Treatment” there is no advice, but “Owner” is a person."""
    return hint(label) if hint(label) in UNASKED else "question"


def is_context(header: str) -> bool:
    return _PADDING.sub("", _unaccented(plain(spaced(header)))) in _CONTEXTS


@lru_cache(maxsize=20_000)
def mention(header: str) -> str:
    """Say what a word or two of a longer header hint at, as in “Organic remedy”."""
    parts = re.findall(r"[^\W\d]+", plain(spaced(header)))
    pieces = [*parts, *map(" ".join, pairwise(parts))] if len(parts) < 6 and "?" not in header else []
    pieces = [piece for piece in pieces if piece != "if"]  # it heads signs only by itself
    pieces += [part[-2:] for part in parts[:1] if len(header) < 9 and "一" <= part[-1] <= "鿿"]  # as in 处置建议
    return next(filter({LOOSE.get(piece) or hint(piece) for piece in pieces}.__contains__, _MENTIONED), "")


def qualifier(header: str) -> str:
    """Give what a header says besides that it lists signs: “not always” in “Signs not always seen”."""
    parts = re.sub("症状|表现", "", plain(header)).split()
    return " ".join(part for part in parts if part not in _OF_SIGNS and hint(part) != "sign")


def spaced(header: str) -> str:
    return re.sub("(?<=[a-z]{3})(?=[A-Z][a-z]|ID$)", " ", header[:300])  # "ErrorCode" is two words


def unnumbered(header: str) -> str:
    found = re.fullmatch(r"(\D+?)[\s_#№.(-]*(?:\d+|[一二三四五六七八九十]+)\)?", header[:100])
    return found[1] if found else header


def with_unit(header: str) -> tuple[str, str]:
    """Split "Height (cm)" or "Height, cm" into the name and the unit."""
    found = re.fullmatch(r"(.*?\S)\s*(?:[(（\[]([^()（）\[\]]{1,12})[)）\]]|,\s*([^\s,]{1,8}))\s*[?？]?", header[:300])
    unit = (found[2] or found[3]).strip() if found else ""
    return (found[1], unit) if found and not unit.isdigit() else (header, "")
