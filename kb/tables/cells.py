"""What a cell can say: yes or no, how often, a number, a range, or several states."""

import math
import re
from collections.abc import Collection, Iterable

from kb.questions import NO_WORDS, UNKNOWN_WORDS, YES_WORDS
from kb.tables.words import FREQUENCIES, meanings, plain
from kb.text import exact_number, fold, to_number

USUALLY = 0.8
TICKS = frozenset("xх×+✓✔√☑✅*•●v")
PLUSES = {"++++": 1.0, "+++": 0.95, "++": 0.8, "+/-": 0.5, "-/+": 0.5, "+-": 0.5, "±": 0.5}
RINGS = frozenset("○◯〇◦")
DASHES = frozenset("-−–—")
FREQUENCY = {word: float(value) for word, value in meanings(FREQUENCIES).items()}
_UNKNOWN = UNKNOWN_WORDS | {"n/a", "#n/a", "na", "nan", "null", "…", "...", "н/д", "нет данных", "неизвестно", "未知"}
_DATE = re.compile(
    r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?([-/.])\d\d?\2(\d\d){1,2}|\d\d?[ -][^\W\d]{3,9}\.?[ -]\d{2,4}( г\.)?|"
    r"[^\W\d]{3,9}\.? \d\d?, \d{4})([ t]+\d\d?:\d\d.*)?|\d\d?:\d\d(:\d\d)?"
)
_N = r"[-+−]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?"
_UNIT = r"\s*(?P<unit>[^\W\d]{1,8}\.?|°[cfс]?|%)?"
_BETWEEN = re.compile(rf"(?:from |от )?({_N})(?:\s*(?:[-–—~〜至到]|\.\.\.?|to|до)\s*)({_N}){_UNIT}")
_BELOW = re.compile(rf"(?:<=?|≤|up to|under|less than|до|менее|小于)\s*({_N}){_UNIT}")
_ABOVE = re.compile(rf"(?:>=?|≥|over|more than|от|более|大于)\s*({_N}){_UNIT}|({_N})\s*\+")
BULLET = re.compile(r"(?:^|\n)\s*(?:[-–*·]|\d{1,2}[.)])\s+|•\s*(?=\S)")
_SEPARATOR = re.compile(r"[;；、，|\n]|,(?!\d)|(?<!\d),")


def is_unknown(cell: str) -> bool:
    return fold(cell) in _UNKNOWN


def is_blank(cell: str) -> bool:
    """Tell whether a cell is unknown, in a column where a dash can't mean no."""
    return cell in DASHES or is_unknown(cell)


def is_tick(cell: str) -> bool:
    return _without_footnote(fold(cell).rstrip("\ufe0f")) in TICKS


def _without_footnote(word: str) -> str:
    return word.rstrip("*†‡ ") or word


def is_half_tick(cell: str) -> bool:
    """Recognise a tick with a doubt on it: `(x)` or `x?`."""
    return len(cell) < 6 and not is_tick(cell) and is_tick(fold(cell).strip("(?) "))


def is_mark(cell: str) -> bool:
    """Tell whether a cell is some kind of tick, beside which a blank means no."""
    return is_tick(cell) or is_half_tick(cell) or cell in RINGS or pluses(cell) is not None


def pluses(cell: str) -> float | None:
    return PLUSES.get(cell.replace(" ", "").replace("−", "-").replace("–", "-"))


def lone_value(cells: Iterable[str]) -> str:
    """Find the only thing that a column says, apart from blanks, if it says just one."""
    said = (cell for cell in cells if not is_blank(cell))
    first = next(said, "")
    return first if all(plain(cell) == plain(first) for cell in said) else ""


def as_ticks(cells: Iterable[str]) -> dict[str, str]:
    """Answer yes for whatever is written, and no for an empty cell or a dash."""
    return {"": "no"} | {cell: "no" if cell in DASHES else "yes" for cell in cells if not is_unknown(cell)}


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(fold(cell)))


def truths(cells: Iterable[str]) -> dict[str, bool] | None:
    """Read a column's known cells as yes or no, if they all are. A mix of letters, such as n, f and y, is a code."""
    words = {cell: _without_footnote(fold(cell).strip("[].\ufe0f")) for cell in cells if not is_unknown(cell)}
    letters = {word for word in words.values() if len(word) == 1 and word.isalpha() and word.isascii()}
    if not any(letters <= set(pair) for pair in ("yn", "tf", "x", "v")):
        return None
    crossed = not set(words.values()).isdisjoint("✓✔√☑✅v")  # beside a check mark, a cross means no
    found = {}
    for cell, word in words.items():
        number = to_number(word)
        if word in NO_WORDS or word in DASHES or number == 0 or word in ("✗", "✘", "❌", *("xх×" * crossed)):
            found[cell] = False
        elif word in YES_WORDS or word in TICKS or number == 1 or word == "есть":
            found[cell] = True
        else:
            return None
    return found


def chance(cell: str) -> tuple[float, ...] | None:
    """Read a word, `p⁺`, `p⁺; p⁻` or `j; p⁺; p⁻`. The schema checks that the numbers are probabilities."""
    if (number := to_number(cell)) is not None:
        return (number,)
    if (word := plain(cell)) in FREQUENCY:
        return (FREQUENCY[word],)
    if (grade := pluses(cell)) is not None:
        return (grade,)
    if is_half_tick(cell) or cell in RINGS:
        return (0.5,)
    if truth := truths([cell]):
        return (float(truth[cell]),)
    numbers = figures(cell)
    if len(numbers) == 3 and numbers[0].is_integer():
        return numbers[1:]
    return numbers if len(numbers) == 2 else None


def figures(cell: str) -> tuple[float, ...]:
    """Read a cell that holds nothing but a few numbers."""
    text = fold(cell).strip("[]().")
    parts = re.split(r"\s*[;/|]\s*|,?\s+(?!%)" + ("|," if "." in text else ""), text)
    numbers = [number for part in parts if (number := to_number(part)) is not None]
    return tuple(numbers) if len(numbers) == len(parts) else ()


def span(cell: str) -> tuple[float | None, float | None, str] | None:
    """Read `7`, `5-15 cm`, `[5 15]` or `<5` as the two ends (None if open) and the unit."""
    text = fold(cell)
    if text.startswith("[") and len(ends := figures(text)) in (1, 2):
        return min(ends), max(ends), ""
    if (number := to_number(text)) is not None:
        return number, number, ""
    if found := _BETWEEN.fullmatch(text):
        low, high = to_number(found[1]), to_number(found[2])
        return None if low is None or high is None else (min(low, high), max(low, high), found["unit"] or "")
    if found := _BELOW.fullmatch(text):
        return None, to_number(found[1]), found["unit"] or ""
    if found := _ABOVE.fullmatch(text):
        return to_number(found[1] or found[3]), None, found["unit"] or ""
    if (found := re.fullmatch(f"({_N}){_UNIT}", text)) and (number := to_number(found[1])) is not None:
        return number, number, found["unit"]
    return None


def items(cell: str) -> list[str]:
    """Split a list at its bullets, or else at commas and the like, but not inside brackets or at a decimal comma."""
    if BULLET.match(cell):
        return [item for part in BULLET.split(cell) if (item := " ".join(part.split()).rstrip(",;"))]
    masked = re.sub(r"[(（][^()（）]*[)）]", lambda inside: "_" * len(inside[0]), cell)
    cuts = [-1, *(found.start() for found in _SEPARATOR.finditer(masked)), len(cell)]
    return [part for i in range(1, len(cuts)) if (part := cell[cuts[i - 1] + 1 : cuts[i]].strip())]


def states(cell: str) -> list[str]:
    """Split `blue; white`, `blue or white`, `blue/white` or `[b w]`."""
    if cell.startswith("[") and cell.endswith("]"):
        inside = cell[1:-1]
        return [part.strip("'\"") for part in (items(inside) if _SEPARATOR.search(inside) else inside.split())]
    return items(re.sub(r"(?i) or | или |或者?|(?<=[^\W\d]) ?/ ?(?=[^\W\d])", ";", cell))


def spellings(texts: Iterable[str]) -> dict[str, str]:
    """Map each text to the first spelling of it, whatever its letter case and padding, or its way to write a number."""
    first: dict[str | float, str] = {}
    spelt = {}
    for text in texts:
        number = to_number(text)
        usual = " ".join(text.split()) if number is None or text.isdigit() else exact_number(number)
        spelt[text] = first.setdefault(plain(text) if number is None else number, usual)
    return spelt


def in_order(choices: Iterable[str]) -> list[str]:
    """List the distinct choices as they came, or from low to high if all are numbers or bins."""
    distinct = list(dict.fromkeys(choices))
    lows = {choice: -math.inf if ends[0] is None else ends[0] for choice in distinct if (ends := span(choice))}
    return sorted(distinct, key=lows.__getitem__) if len(lows) == len(distinct) else distinct


def chances(header: str, cells: Collection[str]) -> dict[str, tuple[float, ...]]:
    """Read those of a column's distinct cells that are chances. The per cent sign may stand in the header."""
    found = {cell: value for cell in cells if (value := chance(cell))}
    # A spreadsheet stores a cell shown as 90% as 0.9, and then there is nothing to divide.
    if "%" in header and any(value[0] > 1 for value in found.values()):
        bare = [cell for cell in found if "%" not in cell and figures(cell)]
        found |= {cell: tuple(number / 100 for number in found[cell]) for cell in bare}
    return found
