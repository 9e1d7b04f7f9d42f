"""Which way round a chart lies. A question's cells are alike, so they agree along the way that it runs."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import dropwhile

from kb.tables.cells import headings, marks, values, words
from kb.tables.planning import clues
from kb.tables.shape.table import MOSTLY, Column, Table
from kb.text import fold

SURE, EVEN = 100, 1
WIDE = 8  # columns
_QUESTION = re.compile(r"\?$|^(is|are|has|have|does|do|can|won['’]t|есть|apakah) | ли |是否|吗$")


def parts(table: Table) -> tuple[Column, list[Column]]:
    """Find the column of labels down the side, and the columns of data that would turn with it."""
    if side := _headers_down(table):
        return replace(side, cells=_numbered(side.carried)), [c for c in table.besides(side) if not c.hint]
    if lists := _lists_in_columns(table):
        signs = [words.spoken(words.HEADERS, "sign")] * table.height
        return replace(table.columns[0], header="", cells=_numbered(signs), position=-1), lists
    columns = _with_whole_labels(table.columns)
    labels = [column for column in columns if column.is_text and column.is_unique]
    side = min(labels or columns, key=lambda c: (c.hint != "sign", _is_aside(c), c.is_codes))
    rest = [column for column in columns if column is not side and not _is_aside(column)]
    for sorts in (("marks", "nothing"), ("marks", "nothing", "chances")):
        chart = [c for c in rest if c.holds in sorts or (c.is_text and any(map(marks.is_chance, c.sample)))]
        count = sum(column.holds in sorts for column in chart)
        if count >= MOSTLY * len(rest) or (side.hint == "sign" and count > max(1, len(rest) / 3)):
            return side, [c for c in rest if c in chart or any(map(marks.is_symbol, c.sample))]
    return side, _agreeing([column for column in rest if column.position > side.position] or rest)


def _headers_down(table: Table) -> Column | None:
    """Find headers such as Symptoms and Treatment down a column at the edge, where the top row has none."""
    for side in (table.columns[0], table.columns[-1]):
        hints = [headings.hint(headings.unnumbered(label)) for label in side.sample] if side.is_text else []
        has_codes = side.hint == "error" or bool(words.CODES.search(side.word))
        is_headed = "sign" in hints or (has_codes and not {"fix", "cause"}.isdisjoint(hints))
        is_headed &= side.cells[0] != "" and 2 * hints.count("") < len(hints) + has_codes
        if is_headed and all(column.hint in ("", "notes", "id") for column in table.besides(side)):
            return side
    return None


def _numbered(labels: Sequence[str]) -> list[str]:
    """Tell apart the rows that share a label."""
    counts, seen, numbered = Counter(labels), Counter[str](), []
    for label in labels:
        seen[label] += 1
        numbered.append(f"{label} {seen[label]}" if counts[label] > 1 else label)
    return numbered


def _with_whole_labels(columns: list[Column]) -> list[Column]:
    """Name a key's characters with their units, and with the organ before them if two would be alike."""
    side = next(
        (column for column in columns[:WIDE] if column.word.lstrip("#").split(" ")[0] in words.CHARACTERS), None
    )
    if not side:
        return columns
    cells = side.cells
    organs = (c for c in columns[: columns.index(side)] if c.is_text and c.hint in ("", "group") and c.cells[0])
    if len(side.counts) < len(cells) and (organ := next((c for c in organs if not c.is_unique), None)):
        cells = [f"{own}: {cell}" for own, cell in zip(organ.carried, cells, strict=True)]
    for units in (column for column in columns if column.word in words.UNITS):
        cells = [f"{cell} ({unit})" if unit else cell for cell, unit in zip(cells, units.cells, strict=True)]
    return [replace(side, cells=cells) if c is side and cells is not side.cells else c for c in columns]


def _agreeing(columns: list[Column]) -> list[Column]:
    """Drop the first columns of a wide key if they are unlike the rest, as a trait's type and difficulty are."""
    sorts = {column: list(map(_sort, column.cells[:50])) for column in columns[:50]}
    usual = [Counter(filter(None, line)) for line in zip(*list(sorts.values())[len(sorts) // 2 :], strict=True)]

    def is_unlike(column: Column) -> bool:
        matches = [sort in counts for sort, counts in zip(sorts.get(column, ()), usual, strict=False) if sort]
        return column.is_text and 10 * sum(matches) <= len(matches)

    return list(dropwhile(is_unlike, columns)) if len(columns) >= WIDE else columns


def _is_aside(column: Column) -> bool:
    is_headed = column.hint in ("id", "code", "notes", "total", "group") or column.word in words.UNITS
    return is_headed or column.holds in ("dates", "prose") or clues.is_row_id(column)


def odds(table: Table) -> float:
    """Give the odds that the questions run down the side, and the results along the top."""
    if _headers_down(table):
        return SURE
    if _lists_in_columns(table):
        return EVEN
    side, rest = parts(table)
    others = [column for column in table.columns if column.position != side.position]
    telling: tuple[str, ...] = ("sign", "present", "error", "outcome")
    telling += (*clues.FINDINGS, "advice", "fix", "prior") if len(rest) < WIDE else ()
    is_spoken_for = side.hint == "error" or any(c.hint in telling and (c in rest or len(rest) < WIDE) for c in others)
    if len(rest) < 2 or not side.is_text or not side.is_unique or is_spoken_for:
        return 0
    sorts = [list(map(_sort, column.cells[:50])) for column in rest[:50]]
    down, across = _agreement(sorts), _agreement(zip(*sorts, strict=True))
    down, across = (0, 0) if down is None or across is None else (down, across)
    if max(down, across) > 1.5 * min(down, across) + 0.1:
        if down > across or (side.hint in clues.FINDINGS and _share_a_scale(sorts)):
            return 0
        return EVEN if side.hint in clues.FINDINGS and down > 0.2 else SURE
    labels, headers = side.cells[:500], [column.header for column in rest]
    is_chart = all(column.holds in ("marks", "chances", "nothing") for column in rest)
    if _are_questions(labels) or any(headings.hint(label) in ("prior", "fix") for label in labels):
        return SURE
    if side.hint == "sign":
        is_whole = len(rest) >= MOSTLY * sum(not _is_aside(column) for column in others)
        is_named = side.word not in words.VAGUE and not any(column.is_text for column in rest)
        return SURE if is_whole and (across > down or is_named) else EVEN
    is_told = side.hint in (*clues.FINDINGS, "person") or any(c.hint in clues.FINDINGS for c in others)
    is_told &= not (is_chart and side.word in words.COMPLAINTS)
    has_pairs = any(len(values.figures(cell)) > 1 for cell in rest[0].sample)  # textbooks print these one way
    is_cased = side.header[:1].isupper() and all(label[:1].isupper() for label in labels) and "".join(headers).islower()
    if is_told or has_pairs or is_cased or _are_questions(headers) or table.height > 5 * clues.MANY * len(rest):
        return 0
    return EVEN if is_chart or across > down else 0


def _lists_in_columns(table: Table) -> list[Column]:
    """Find a column for each hypothesis, with its signs beneath. No key has so few repeats, or so ragged an end."""
    lists = [column for column in table.columns if column.hint not in ("notes", "id")]
    if not lists[1:] or any(c.hint or not (c.is_headed and c.is_text) or any(c.cells[len(c.counts) :]) for c in lists):
        return []
    lengths = [len(column.counts) for column in lists]
    is_shared = any(lists[0].counts.keys() & column.counts.keys() for column in lists[1:])
    is_ragged = 2 * sum(length < max(lengths) for length in lengths) >= len(lengths)
    are_alike = lists[2:] and all(column.holds == "words" and not column.is_codes for column in lists)
    return lists if is_shared or is_ragged or are_alike else []


def _share_a_scale(columns: list[list[str]]) -> bool:
    """Tell whether the same words turn up in several rows, as Small and Large do. Those agree either way."""
    rows = Counter(sort for row in zip(*columns, strict=True) for sort in set(row) if sort[:1] not in ("", "<"))
    return 2 * sum(count > 1 for count in rows.values()) > len(rows)


def _are_questions(labels: Sequence[str]) -> bool:
    return 2 * sum(bool(_QUESTION.search(fold(label.replace("_", " ")))) for label in labels) > len(labels)


def _sort(cell: str) -> str:
    if values.is_blank(cell):
        return ""
    if marks.is_chance(cell):
        return "<chance>"
    return "<number>" if values.span(cell) else fold(next(iter(values.states(cell)), cell))


def _agreement(lines: Iterable[Sequence[str]]) -> float | None:
    """Give the chance that two filled cells of one line are of one sort."""
    counts = [Counter(filter(None, line)) for line in lines]
    alike = sum(n * (n - 1) for count in counts for n in count.values())
    pairs = sum(count.total() * (count.total() - 1) for count in counts)
    return alike / pairs if pairs else None
