"""A hypothesis and its signs, in numbered columns or in one cell. With many rows for each, these are cases.

Disease,Symptom_1,Symptom_2        Plant,Problems seen
Flu,fever,cough                    Sunburn,"brown patches (0.9), dry tips"
"""

import re
from collections import Counter, defaultdict
from itertools import islice

from kb.language import _
from kb.problems import KBError, Problem
from kb.tables import attributes, cases, cells, doubts, links, matrix, people, unaskable, words
from kb.tables.draft import Draft
from kb.tables.grid import check_cells
from kb.tables.table import Column, Table
from kb.text import to_number

Signs = dict[str, tuple[tuple[float, ...] | None, Column]]  # a row's questions, with their chances and columns
_NUMBERED = re.compile(r"(\D+?)[\s_#№.(-]*(?:\d+|[一二三四五六七八九十]+)\)?")
_NOTHING = re.compile(r"none|nil|nothing|no( (symptom|sign)s?)?|нет( симптомов| признаков)?|отсутствуют|无(症状)?|没有")
_WITH_CHANCE = re.compile(r"(.+?)\s*(?:[(（]([^()（）]+)[)）]|[:：=]\s*([\d.,%\s]+))")


def sign_columns(table: Table, outcome: Column) -> list[Column]:
    rest = table.besides(outcome)
    stems: dict[str, list[Column]] = defaultdict(list)
    for column in rest:
        found = _NUMBERED.fullmatch(column.header[:100])
        stems[words.plain(found[1] if found else column.header)].append(column)
    for stem, group in stems.items():
        if (
            stem
            and words.role(stem) != "person"
            and len(group) > 1
            and _hold_signs(group, is_so_headed=words.role(stem) == "question")
        ):
            return group
    if logged := _logged_signs(table, outcome):
        return [logged]
    if (asked := links.question_column(table, outcome)) is None:
        return []
    after = rest[rest.index(asked) + 1 :]
    unheaded = after if not any(column.header for column in after) else []
    return [asked, *unheaded] if _hold_signs([asked, *unheaded], is_so_headed=True) else []


def _is_log(outcome: Column) -> bool:
    """Tell whether outcomes are written out row after row, as in past cases, where a blank one is unknown."""
    return outcome.counts.total() >= max(2 * len(outcome.counts), 0.8 * len(outcome.cells))


def _logged_signs(table: Table, outcome: Column) -> Column | None:
    """Find, in past cases, a column whose cells are different combinations of the same few signs."""
    if not _is_log(outcome) or table.having("present", "absent", "answer") or cases.is_measure(outcome):
        return None
    for column in Table(table.besides(outcome)).having("question", ""):
        if not column.role and people.has_names(column):  # “Smith, Ann” is no list
            continue
        lists = [set(map(words.plain, cells.items(cell))) for cell in islice(column.counts, unaskable.SAMPLE)]
        seen = Counter(sign for signs in lists for sign in signs if not cells.span(sign))
        several = [signs for signs in lists if len(signs) > 1]
        if 2 * sum(all(seen[sign] > 1 for sign in signs) for signs in several) > max(
            len(several), 2 * (not column.role)
        ):
            return column
    return None


def _hold_signs(group: list[Column], is_so_headed: bool) -> bool:
    """Signs are words that no row repeats, and that turn up in more than one column. Answers are not like that."""
    texts = {cell for column in group for cell in list(column.counts)[: unaskable.SAMPLE] if not cells.is_blank(cell)}
    if 2 * sum(bool(cells.chance(cell) or to_number(cell)) for cell in texts) >= len(texts):
        return False
    rows = [[cell for cell in row if cell in texts] for row in zip(*(c.cells[:500] for c in group), strict=True)]
    if sum(len(set(row)) < len(row) for row in rows) > 0.1 * len(rows) + 1:
        return False
    is_ragged = "" in group[-1].cells and "" not in group[0].cells
    is_shared = len(texts) < sum(len(texts & column.counts.keys()) for column in group)
    is_vague = words.plain(group[0].header).startswith(("question", "feature", "attribute", "character", "вопрос"))
    return (is_so_headed and not is_vague) or len(group) == 1 or (is_ragged and (is_shared or is_so_headed))


def recognises(table: Table, outcome: Column) -> bool:
    columns = sign_columns(table, outcome)
    if len(columns) != 1 or _logged_signs(table, outcome):
        return bool(columns)
    [column] = columns
    others = [other for other in table.having("") if other not in (outcome, column)]
    if table.having("absent", "answer") or (others and not column.role):
        return False
    listed = sum(
        count
        for cell, count in column.counts.items()
        if (len(cells.items(cell)) > 1 and not cell.endswith(("?", "？"))) or _split(cell)[1]
    )
    is_once_each = len(outcome.counts) == len(outcome.cells)
    is_plural = words.plain(column.header).endswith(("s", "ы", "и"))
    share = listed / column.counts.total()
    if is_once_each:
        return share > 0.3 or (share > 0 and is_plural)
    return share > 0.5 and not table.having("present") and column.role != "fault"


def fill(draft: Draft, table: Table, outcome: Column) -> None:
    columns = sign_columns(table, outcome)
    if not columns:
        raise KBError(Problem("", _("A table of lists needs its signs under “Symptoms”, or “Symptom 1”, “Symptom 2”…")))
    names = draft.names(outcome, carry_down=not _is_log(outcome))
    signs = signs_of(draft, columns, names)
    doubts.warn_of_signs(draft)
    rest = Table(table.besides(outcome, *columns))
    has_figures = any(chance for row in signs for chance, _column in row.values())
    if not has_figures and (_is_log(outcome) or "" not in outcome.cells) and len(names) >= 2 * len(set(names) - {""}):
        return _as_cases(draft, rest, outcome, names, signs)
    described = [*rest.having("advice", "picture"), *attributes.priors_of(rest)]
    attributes.fill(draft, described, names)
    rows: matrix.Rows = defaultdict(list)
    for row, name in enumerate(names):
        rows[name].append(row)
        for key, (chance, column) in signs[row].items():
            draft.link(name, key, chance or (cells.USUALLY,), column, row)
            if not chance:
                draft.allow_slips()
    rows.pop("", None)
    return matrix.fill_columns(draft, rest.besides(*described), rows)


def signs_of(draft: Draft, columns: list[Column], names: list[str]) -> list[Signs]:
    signs: list[Signs] = [{} for _name in names]
    parsed: dict[str, list[tuple[str, tuple[float, ...] | None]]] = {}
    for row, name in enumerate(names):
        for column in columns if name else ():
            cell = column.cells[row]
            if cell not in parsed:
                parts = cells.items(cell.strip("[]")) if len(columns) == 1 or cells.BULLET.match(cell) else [cell]
                parts = [part for part in parts if not (cells.is_blank(part) or _NOTHING.fullmatch(words.plain(part)))]
                pairs = [_split(cells.BULLET.sub("", part).strip("'\"")) for part in parts]
                parsed[cell] = [(draft.question(text, column, row), chance) for text, chance in pairs if text.strip()]
            for key, chance in parsed[cell]:
                signs[row][key] = chance, column
    return signs


def _split(item: str) -> tuple[str, tuple[float, ...] | None]:
    """Split `cough (0.9)` or `cough (usually)`. Other brackets are part of the sign."""
    found = _WITH_CHANCE.fullmatch(item) if len(item) < 300 else None
    chance = cells.chance(found[2] or found[3]) if found else None
    return (found[1], chance) if found and chance else (item.rstrip(".。") or item, None)


def _as_cases(draft: Draft, rest: Table, outcome: Column, names: list[str], signs: list[Signs]) -> None:
    keys = dict.fromkeys(key for row in signs for key in row)
    check_cells(len(keys) * len(names))
    answers = {key: ["no"] * len(names) for key in keys}
    for row, listed in enumerate(signs):
        for key in listed:
            answers[key][row] = "yes"
    cases.record(draft, answers | cases.questions(draft, rest, names), outcome, names)
