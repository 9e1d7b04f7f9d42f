"""What the layouts go by when they propose a reading: what headers hint at, what repeats, and what determines what."""

import math
import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from kb import limits
from kb.language import _
from kb.tables.cells import headings, marks, people, values, words
from kb.tables.plan import Entry
from kb.tables.shape.table import Column, Table
from kb.text import fold, to_number

ROWS = 1000  # are enough to see how columns go together
MANY = 20  # more distinct texts than this, each nearly always new, are labels and not choices
# How much each hint speaks for a column's being the outcome. A fault is what is asked, where its cause is given.
FINDINGS = {"outcome": 4, "cause": 3, "hypothesis": 3, "fault": 2, "class": 1, "name": 1}
_THINGS = words.meanings({"name": words.HEADERS["name"]})
SEEN = ("sign", "fault", "error")  # the hints of what users notice
ATTRIBUTES = ("prior", "advice", "fix", "effort", "picture", "fact")


def rank(column: Column) -> int:
    """Say how much a column's header speaks for its being the outcome. Below 0, it speaks against."""
    is_belied = column.hint in ("notes", "advice") and column.holds == "words" and not column.is_unique
    if column.is_links and not column.hint:
        return -2
    is_belied |= column.word in ("character", "characters")
    if column.hint in (*FINDINGS, "group", "effort") or is_belied or _is_named_id(column):
        return FINDINGS.get(column.hint, 0)
    if heads_signs(column) or column.hint in ("advice", "fix", "answer"):
        return -1
    return -2 if column.hint else 0


def _is_named_id(column: Column) -> bool:
    """Recognise names under a header such as ID, or the few codes that cases end in."""
    is_class = column.is_repeating and bool(words.CODES.search(column.word))
    return column.hint == "id" and column.is_text and (is_class or not any(map(str.isdigit, "".join(column.sample))))


def candidates(table: Table) -> list[Column]:
    """List the columns that may be the outcome, the likeliest first."""
    usable = [c for c in table.columns if "role" not in c.wish and c.holds not in ("nothing", "dates")]
    usable = [c for c in usable if not c.names_sheets]  # users are asked for theirs
    usable = [c for c in usable if c.hint in FINDINGS or (c.sample[1:] and (_is_named_id(c) or not is_row_id(c)))]
    names = [column for column in usable if column.is_text and not column.is_codes and rank(column) >= 0]
    ends = [*names[:1], *[c for c in names if c.is_unique and not c.is_wordy][:1], *usable[-1:]]

    def merit(column: Column) -> float:
        header = rank(column) or FINDINGS.get(column.mention, 0) - 0.5
        cells = (column in names) + (column.holds == "words") + (column.holds == "numbers") / 2
        cells -= 3 * column.has_wildcards
        return header + cells + 2 * (column in ends and rank(column) >= 0) - 4 * is_people(column, table)

    usable.sort(key=merit, reverse=True)
    return table.having("outcome") or [column for at, column in enumerate(usable) if at < MANY or rank(column) > 0]


def namers(table: Table) -> list[Column]:
    """List the columns that may name an expert's results."""
    return [column for column in candidates(table) if column.is_text or column.hint in FINDINGS]


def signs(table: Table, outcome: Column) -> list[Column]:
    """List the columns that may name signs, the likeliest first. For an outcome that is a guess, a few will do."""
    headed = [column for column in table.having("sign") if column is not outcome]
    texts = [c for c in table.besides(outcome, *headed) if c.is_text and "role" not in c.wish and not c.is_links]
    texts = [c for c in texts if not (c.has_contacts or c.hint in ("code", "id", "picture", "person"))]
    texts.sort(key=lambda column: (column.mention not in SEEN, rank(column) not in (0, 1), not column.is_wordy))
    found = [c for c in (*headed, *texts) if c.sample[1:] or (c in headed and c.counts)] or [*texts, *headed]
    return [c for c in headed if "role" in c.wish] or found[: MANY if outcome.wish else 3]


def determines(one: Sequence[str], other: Sequence[str]) -> bool:
    """Tell whether rows that agree in one column agree in the other, wherever that is filled."""
    firsts: dict[str, str] = {}
    return all(firsts.setdefault(a, b) == b for a, b in zip(one[:ROWS], other, strict=False) if a and b)


def distinct_share(*columns: Sequence[str]) -> float:
    rows = [row for row in islice(zip(*columns, strict=True), ROWS) if row[-1]]
    return len(set(rows)) / max(1, len(rows))


def coarse(column: Column) -> Sequence[str | int]:
    """Give a column's first cells, with numbers put into four bins."""
    cells = column.cells[:ROWS]
    if column.holds not in ("numbers", "chances") or len(column.counts) < 8:
        return cells
    numbers = [to_number(cell) or 0 for cell in cells]
    cuts = sorted(numbers)[len(numbers) // 4 :: len(numbers) // 4 or 1][:3]
    return [bisect(cuts, number) for number in numbers]


def association(one: Sequence[object], other: Sequence[object]) -> float:
    """Measure how two columns go together: the G statistic, less what chance alone would give."""
    ones, others = Counter(one), Counter(other)
    pairs = Counter(zip(one, other, strict=True))
    statistic = 2 * sum(n * math.log(n * len(one) / ones[a] / others[b]) for (a, b), n in pairs.items())
    return statistic - (len(ones) - 1) * (len(others) - 1)


def foretold(outcome: Column, column: Column) -> float:
    """Give the share of a blind guess's mistakes that one column would save (Goodman and Kruskal's lambda)."""
    names = outcome.cells[:ROWS]
    best: dict[str, int] = {}
    for (cell, _name), count in Counter(zip(column.cells, names, strict=False)).most_common():
        best.setdefault(cell, count if count > 1 else 0)
    blind = max(Counter(names).values())
    return (sum(best.values()) - blind) / max(1, len(names) - blind)


def has_key_marks(table: Table) -> bool:
    """Tell whether some column holds several states or ranges, in too many ways to be a set of bins."""

    def is_several(cell: str) -> bool:
        return len(values.states(cell)) > 1 or values.is_range(cell)

    columns = [c for c in table.having("") if c.holds in ("words", "numbers") and not _has_people(c)]
    return any(sum(map(is_several, column.sample)) > min(8, table.height / 3) for column in columns)


def may_number_rows(column: Column, table: Table) -> bool:
    """Recognise whole numbers that could as well be the names in a chart of ticks as amounts to estimate."""
    are_own = column is table.columns[0] and not column.is_repeating and all(map(str.isdecimal, column.sample))
    return are_own and all(other.holds in ("marks", "nothing") for other in table.columns[1:])


def attributes(table: Table, *taken: Column) -> list[Entry]:
    """Give their roles to the columns that describe an expert's results."""
    return [
        Entry(column, column.hint)
        for column in table.having(*ATTRIBUTES)
        if column not in taken and column.sample and "listed" not in column.wish
        if column.hint != "prior" or not column.is_text
        if column.hint not in ("fix", "advice") or column.holds not in ("numbers", "marks") or "role" in column.wish
        if column.hint != "effort" or (table.having("fix") and (_holds_efforts(column) or "role" in column.wish))
        if column.hint != "picture" or any(cell.startswith("http") for cell in column.sample)
    ]


def _holds_efforts(column: Column) -> bool:
    """Time may as well be morning or night."""
    return any(cell in column.measures[0] or words.plain(cell) in words.MINUTES for cell in column.sample)


def with_doings(table: Table) -> Table:
    """Take a few single words under Action for what users were doing, if they stand before an error or its cause."""
    last = max((column.position for column in table.having("error", "cause")), default=0)
    doings = [c for c in table.columns[1:] if c.word == "action" and c.position < last]
    doings = [column for column in doings if not (column.has_phrases or column.is_unique)]
    return replace(table, columns=[replace(c, told="question") if c in doings else c for c in table.columns])


def may_name_people(column: Column) -> bool:
    """Two capitalised words may as well name a species, so this takes a header that says no more than Name."""
    return column.word in words.BARE_NAMES and column.has_names


def is_people(column: Column, table: Table) -> bool:
    """People have no ranges of height, nor several colours, as the species of a key do."""
    return may_name_people(column) and not has_key_marks(table)


def is_context(column: Column) -> bool:
    """Recognise what users know before they start, such as their crop or their machine's make."""
    is_few = column.holds == "words" and 1 < len(column.counts) < max(MANY, column.counts.total() + column.is_gappy)
    return is_few and "role" not in column.wish and column.is_context and not unaskable(column, is_log=False)


def contexts(table: Table, *taken: Column) -> list[Entry]:
    """Find what to ask beside signs: a crop or the like, which may be written once for its rows, and an error code."""
    return [
        Entry(column, "question", "choice", blank="above" if column.is_gappy and column.hint != "error" else "")
        for column in table.besides(*taken)
        if is_context(column) or (column.hint == "error" and column.is_codes and column.sample[1:])
    ]


def is_once_each(outcome: Column, table: Table) -> bool:
    """Tell whether each result has one row for each crop or the like, as past cases wouldn't."""
    return any(distinct_share(e.column.carried, outcome.cells) == 1 for e in contexts(table, outcome))


def has_rule_numbers(table: Table) -> bool:
    return bool(re.fullmatch(rf"(?!r$)({words.RULES})( (id|no|#))?", table.columns[0].word))


def answers(columns: Iterable[Column]) -> list[Column]:
    """Pick the columns that could each be a question: marks, numbers or short words, under no telling header."""
    return [c for c in columns if not c.hint and not c.is_wordy and not unaskable(c, is_log=True)]


def leaves_questions(table: Table, entries: Sequence[Entry], is_log: bool) -> bool:
    return any(c.wish or not unaskable(c, is_log) for c in table.besides(*(entry.column for entry in entries)))


def heads_signs(column: Column) -> bool:
    return (column.sure_hint or headings.hint(headings.unnumbered(column.header))) in SEEN


def is_fact(column: Column, outcome: Column, is_spare: bool) -> bool:
    """Recognise a column of an expert's table that describes its results, such as Latin name or Notes.

    A spare column would otherwise be left out, and not asked.
    """
    if not (column.header and column.is_text) or column.has_contacts or not determines(outcome.cells, column.cells):
        return False
    if max(map(len, column.counts)) > limits.TEXT_LENGTH:
        return False
    reason = unaskable(column, is_log=False)
    is_story = column.is_wordy and reason != _("always the same") if is_spare else reason == _("free text")
    is_name = column.hint == "name" and not column.is_repeating and not _has_people(column)
    is_told = column.hint in ("cause", "error", "fault", "prior")
    is_story &= is_told or not (column.hint or people.look_like_names(column.sample))
    return is_name or is_story or column.hint == "notes" or (is_spare and column.hint == "cause")


def is_row_id(column: Column) -> bool:
    """Recognise row ids by their header, or by being a run of whole numbers with no gap or repeat."""
    if column.hint in ("id", "person") and column.holds != "marks" and not column.is_repeating:
        return column.hint == "id" or not all(map(values.is_range, column.sample))  # as 10-99 under Users is none
    if column.hint == "id" and column.holds == "numbers" and len(column.counts) > 5 * MANY:
        return True
    if len(column.counts) < len(column.cells) or len(column.cells) < (5 if column.header else 2):
        return False
    if not all(cell.isdecimal() and len(cell) < 19 for cell in column.counts):
        return False
    # A run such as 20, 21, 22… may well be a measure. Ids start from 0 or 1, or from some large number.
    numbers = list(map(int, column.cells))
    is_run = max(numbers) - min(numbers) + 1 == len(numbers)
    is_from_one = numbers[0] <= 1 and numbers == sorted(numbers)
    return is_run and (not 1 < min(numbers) < 100 if len(numbers) >= MANY else is_from_one)


def unaskable(column: Column, is_log: bool) -> str:
    """Say why a column could never be asked, or nothing. People must never become buttons that anyone can see."""
    is_varied = column.is_text and not column.is_repeating
    if column.holds == "nothing":
        return _("empty")
    is_own = not is_log and column.is_unique and column.holds == "numbers" and len(column.cells) > 3
    if column.hint == "code" or (is_own and (column.hint == "class" or words.CODES.search(fold(column.header)))):
        return _("codes of the names beside them")
    if is_row_id(column):
        return _("names") if column.hint == "person" and column.is_text else _("row numbers")
    if not column.header:
        return _("no header")
    if column.holds == "dates" or _is_days(column):
        return _("dates")
    if column.has_contacts:
        return _("contact details")
    if column.hint == "total" and not is_log and all(map(str.isdecimal, column.sample)):
        return _("totals")
    if column.hint == "picture" and column.is_text:
        return _("not web addresses")
    if column.is_links:
        return _("web addresses")
    is_prose = column.holds == "prose" and (is_log or not _lists_states(column))
    is_notes = column.hint == "notes" and (is_varied or is_prose)
    if is_notes or (is_prose and (is_varied or (not column.hint and column.sample[MANY:]))):
        return _("free text")
    is_label = is_varied and column.hint in ("name", "id") and not (column.is_context and not column.is_unique)
    if column.is_text and (is_label or _has_people(column)):
        return _("names")
    is_place = is_log and len(values.figures(column.sample[0])) > 1 and to_number(column.sample[0]) is None
    if (column.is_text or is_place) and _is_labels(column, is_log):
        return _("too many different texts")
    is_constant = len(set(map(fold, islice(column.counts, MANY)))) == 1
    is_constant &= "" not in column.cells or (is_log and column.has_figures)
    return _("always the same") if is_constant and (is_log or not marks.is_chance(column.sample[0])) else ""


def _lists_states(column: Column) -> bool:
    """A key's cell can list many states, which other rows share. Clauses that each stand once are prose."""
    if not (column.has_lists and column.is_wordy):
        return column.has_lists
    states = Counter(fold(state) for cell in column.sample for state in values.states(cell))
    return 8 * sum(count > 1 for count in states.values()) > len(states)


def _has_people(column: Column) -> bool:
    """Two capitalised words are no person under a header such as Common name or Device."""
    is_named = column.word in _THINGS and column.word not in words.BARE_NAMES
    is_of_things = is_named or column.is_context or column.hint == "sign"
    return column.hint == "person" or (not is_of_things and column.has_names)


def _is_days(column: Column) -> bool:
    """Recognise dates that a spreadsheet program has turned into numbers of days."""
    days = [int(cell[:5]) for cell in column.sample if re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", cell)]
    is_recent = len(days) >= 8 and not column.unit and min(days) > 40_000 and max(days) < min(min(days) + 3650, 50_000)
    return len(days) == len(column.sample) and (column.hint == "date" or is_recent)


def _is_labels(column: Column, is_log: bool) -> bool:
    """Tell whether nearly every row has a text of its own. In a key, lists with semicolons are states all the same."""
    distinct = len(column.counts if is_log else column.states)
    filled = column.counts.total()
    most = limits.CHOICES if column.has_lists and not is_log else min(limits.CHOICES, max(filled / 2, MANY))
    return distinct > most or (is_log and distinct == filled > MANY / 3)
