"""What one cell can say: nothing, a date, some figures, a range, or a list."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf

from kb import spans
from kb.questions import UNKNOWN_WORDS
from kb.spans import Span
from kb.tables.cells.words import length, plain
from kb.text import exact_number, fold, one_line, to_number

DASHES = frozenset("-−–—")
_WILDCARD = re.compile(
    r"\*|any( \w+)?|either|varies|various|does(n['’]t| not) matter|don['’]t care|(ir|not )relevant|"
    r"люб(ой|ая)|неважно|cualquiera|qualquer|任意"
)
_UNKNOWN = UNKNOWN_WORDS | {"n/a", "#n/a", "na", "nan", "null", "…", "...", "not recorded", "not known", "no data"}
_UNKNOWN |= {"н/д", "нет данных", "неизвестно", "未知", "未记录", "not specified", "unspecified", "не указано"}
_UNKNOWN |= {
    "inconnu",
    "non spécifié",
    "desconocido",
    "no especificado",
    "desconhecido",
    "unbekannt",
    "tidak diketahui",
}
_CODE = re.compile(r"[^\W\d]{0,5}[-_.#: ]?\d[\da-f./-]{0,12}[^\W\d]?", re.IGNORECASE)
_DATE = re.compile(
    r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?([-/.])\d\d?\2(\d\d){1,2}|\d\d?[ -][^\W\d]{3,9}\.?[ -]\d{2,4}( г\.)?|"
    r"[^\W\d]{3,9}\.? \d\d?, \d{4})([ t]+\d\d?:\d\d.*)?|\d\d?:\d\d(:\d\d)?"
)
WORD_BULLET = "\uf0b7"  # as a list pasted from Word holds it. Outside the font Symbol it shows as a box
BULLET = re.compile(rf"(?:^|\n)\s*(?:[-–*·]|\d{{1,2}}[.)])\s+|[•▪‣➢{WORD_BULLET}]\s*(?=\S)")
_NUMBER = re.compile(r"(?<![\da-z(.,-])\d{1,2}[.)、](?!\d)")
_OR = re.compile(r"(?i)(?: (?:or|или|ou|oder|atau) |或者?|(?<=[^\W\d]) ?/ ?(?=[^\W\d]))(?![^()]{0,200}\))")
_CLAUSE_END = re.compile(r"[;；。۔।\n](?![^()]*\))|(?:(?<=[^\W\d]{3})|(?<=%)|(?<=°[CF]))\. +(?=[A-ZА-Я])")
_SEPARATOR = re.compile(r"[;；、，،؛၊|\n]|,(?!\d| (?:but|which|including|especially|such as) )|(?<!\d),(?=\d)")
_SPACE = re.compile(r"(?<=[一-鿿]{2})[ \u3000](?=[一-鿿]{2})")  # parts a Chinese list that has no other separator


@lru_cache(maxsize=20_000)
def is_unknown(cell: str) -> bool:
    return fold(cell) in _UNKNOWN


def is_blank(cell: str) -> bool:
    """Tell whether a cell is unknown, in a column where a dash can't mean no."""
    return cell in DASHES or is_unknown(cell)


def is_wildcard(cell: str) -> bool:
    """Recognise what stands for any of a column's choices."""
    return bool(_WILDCARD.fullmatch(fold(cell).rstrip(".")))


def is_code(cell: str) -> bool:
    """Recognise a label such as G01 or T-1001, which says nothing by itself."""
    return bool(_CODE.fullmatch(cell)) and cell[0].isalpha() and not re.match(r"\D{3,} ", cell)


@lru_cache(maxsize=20_000)
def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(fold(cell)))


@lru_cache(maxsize=20_000)
def figures(cell: str) -> tuple[float, ...]:
    """Read a cell that holds nothing but a few numbers."""
    text = fold(cell).strip("[]().")
    parts = re.split(r"\s*[;/|]\s*|,?\s+(?!%)" + ("|," if "." in text else ""), text)
    numbers = [number for part in parts if (number := to_number(part)) is not None]
    return tuple(numbers) if len(numbers) == len(parts) else ()


@lru_cache(maxsize=20_000)
def span(cell: str) -> Span | None:
    """Read a number or a range, even as programs write one: `[5 15]`."""
    if cell.startswith("[") and len(ends := figures(cell)) in (1, 2):
        return Span(min(ends), max(ends))
    return spans.read(cell.strip("[]"))


def is_range(cell: str) -> bool:
    return (ends := span(cell)) is not None and ends.low != ends.high


def is_numbered(cell: str) -> bool:
    numbers = _NUMBER.findall(cell) if _NUMBER.match(cell) else []
    return bool(numbers) and [int(number.rstrip(".)、")) for number in numbers] == list(range(1, len(numbers) + 1))


def is_marked(cell: str) -> bool:
    """Recognise a list with bullets or numbers, or with a line for each item."""
    return bool(BULLET.match(cell)) or is_numbered(cell) or is_lined(cell)


def is_lined(cell: str) -> bool:
    """Tell lines that each open with a capital from one text that wraps, even if that is in Title Case."""
    lines = cell.split("\n")
    are_own = len(lines) > 1 and all(line.lstrip()[:1].isupper() for line in lines if line.strip())
    return are_own and any(word.islower() and len(word) > 3 for word in cell.split())


def items(cell: str) -> list[str]:
    """Split a list at its bullets, or else at commas and the like, but not inside brackets or at a decimal comma."""
    if is_marked(cell):
        parts = cell.split("\n") if is_lined(cell) else (_NUMBER if is_numbered(cell) else BULLET).split(cell)
        return [item for part in parts if (item := one_line(part).rstrip(",;"))]
    cell = cell.replace(" AND ", ";")
    masked = re.sub(r"[(（][^()（）]*[)）]", lambda inside: "_" * len(inside[0]), cell)
    separator = _SEPARATOR if _SEPARATOR.search(masked) else _SPACE
    cuts = [-1, *(found.start() for found in separator.finditer(masked)), len(cell)]
    return [part for i in range(1, len(cuts)) if (part := cell[cuts[i - 1] + 1 : cuts[i]].strip())]


def clauses(cell: str, is_prose: bool = False) -> list[str]:
    """Split a list. Among sentences or long clauses, a comma is only a comma."""
    short, long = items(cell), list(filter(None, map(str.strip, _CLAUSE_END.split(cell))))
    return long if (is_prose or (long[1:] and are_long(short))) and not is_marked(cell) else short


def are_long(texts: Sequence[str]) -> bool:
    return sum(map(length, texts)) > 3 * len(texts)


def states(cell: str) -> list[str]:
    """Split `blue; white`, `blue or white`, `blue/white` or `[b w]`."""
    if cell.startswith("[") and cell.endswith("]"):
        inside = cell[1:-1]
        return [part.strip("'\"") for part in (items(inside) if _SEPARATOR.search(inside) else inside.split())]
    is_rate = re.fullmatch(r"[^/;,]*\d[^/;,]*/ ?[^\W\d]{1,3}", cell)  # such as 10 cells/mL
    return [cell] if is_rate or is_range(cell) else clauses(_OR.sub(";", cell))


def spellings(texts: Iterable[str]) -> dict[str, str]:
    """Map each text to the first spelling of it, whatever its letter case and padding, or its way to write a number."""
    first: dict[str | float, str] = {}
    spelt = {}
    for text in texts:
        number = to_number(text)
        usual = one_line(text) if number is None or text.isdigit() else exact_number(number)
        spelt[text] = first.setdefault(plain(text) if number is None else number, usual)
    return spelt


def in_order(choices: Iterable[str]) -> list[str]:
    """List the distinct choices as they came, or from low to high if they are numbers or bins, but perhaps for one."""
    distinct = list(dict.fromkeys(choices))
    lows = {choice: ends.low for choice in distinct if (ends := span(choice))}
    are_ordered = len(lows) == len(distinct) or 2 < len(lows) == len(distinct) - 1
    return sorted(distinct, key=lambda choice: lows.get(choice, inf)) if are_ordered else distinct
