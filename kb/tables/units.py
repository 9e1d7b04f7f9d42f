"""Units that get mixed in one column, such as `900 g` among kilograms, and how to bring them to one."""

from collections import Counter
from collections.abc import Iterable

from kb.tables import words
from kb.text import fold

LEADING = frozenset("$€£¥")  # written before the number
_YEARS: words.Vocabulary = {"years": ("years|year|yrs|yr|y", "лет|год|года", "岁|年")}
_SIZES: dict[str, dict[str, float]] = {  # by what is measured: each unit's spellings, and its size
    "length": {
        "mm мм 毫米": 0.001,
        "cm см 厘米": 0.01,
        "m metre metres meter meters м метр метра метров 米": 1,
        "km км 公里 千米": 1000,
        "in inch inches": 0.0254,
        "ft foot feet": 0.3048,
    },
    "mass": {
        "mg мг 毫克": 0.001,
        "g gram grams г гр 克": 1,
        "kg kgs kilo kilos кг 千克 公斤": 1000,
        "oz": 28.349523125,
        "lb lbs": 453.59237,
    },
    "volume": {"ml мл 毫升": 0.001, "l litre litres liter liters л 升": 1},
    "time": {
        "min mins minute minutes мин минут 分钟": 1 / 1440,
        "h hr hrs hour hours ч час часа часов 小时": 1 / 24,
        "d day days дн день дня дней сут 天": 1,
        "wk wks week weeks нед неделя недели недель 周": 7,
        "mo mos month months мес месяц месяца месяцев 个月": 365.25 / 12,
        " ".join(words.meanings(_YEARS)): 365.25,
    },
    **{symbol: {symbol: 1} for symbol in ("°c", "°с", "°f", *"$€£¥₽")},
}
_UNITS = {
    name: (kind, size) for kind, sizes in _SIZES.items() for names, size in sizes.items() for name in names.split()
}


def kind(unit: str) -> str:
    """Say what a unit measures, or nothing if it isn't known."""
    return _UNITS.get(_spelt(unit), ("", 0))[0]


def _spelt(unit: str) -> str:
    return fold(unit).rstrip(".")


def convert(number: float, own: str, unit: str) -> float | None:
    """Express a number in `unit`, if that can be done. One with no unit of its own is taken to be in it."""
    if not own or _spelt(own) == _spelt(unit):
        return number
    if not kind(own) or kind(own) != kind(unit):
        return None
    ratio = _UNITS[_spelt(own)][1] / _UNITS[_spelt(unit)][1]
    return number if ratio == 1 else float(f"{number * ratio:.4g}")


def usual(units: Iterable[str], header: str = "") -> str:
    """Choose a column's unit from those of its cells. A bare age beside `4 months` is in years."""
    counts = Counter(units)
    known = [unit for unit, _count in counts.most_common() if kind(unit)]
    if known and "" in counts and kind(known[0]) == "time" and {"age", "возраст", "年龄"} & {*fold(header).split()}:
        return words.spoken(_YEARS, "years")
    return max(counts, key=counts.__getitem__, default="") or next(iter(known), "")
