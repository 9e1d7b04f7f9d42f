"""The entries of a plan that change a table's rows. They are applied before any question is typed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from kb.language import _, ngettext
from kb.problems import Problem, quote
from kb.tables.building.facts import Caution, Gathered, names_of
from kb.tables.cells import headings, values, words
from kb.tables.plan import Entry
from kb.tables.planning import clues, refusing
from kb.tables.shape.table import Column
from kb.text import one_line


def carried(entries: Sequence[Entry]) -> list[Entry]:
    """Fill the blanks that repeat the cell above. An earlier entry's new value starts the later ones afresh."""
    filled, fresh = [], set[int]()
    for entry in entries:
        column = entry.column
        if "above" in (entry.blank, column.wish.get("blank")):
            cells = list(column.cells)
            for row in range(1, len(cells)):
                cells[row] = cells[row] or ("" if row in fresh else cells[row - 1])
            fresh |= {row for row in range(1, len(cells)) if cells[row] != cells[row - 1]}
            column = replace(column, cells=cells)
        filled.append(replace(entry, column=column))
    return filled


def unexplained(entries: list[Entry], is_lookup: bool) -> list[Entry]:
    """Where a manual gives a new problem its own fix but no cause, the problem names the result.

    So does a code that has a message.
    """
    [outcome] = [entry for entry in entries if entry.role == "outcome"]
    causes, fixes = outcome.column, [entry.column for entry in entries if entry.role in ("fix", "advice")]
    asked = [entry.column for entry in entries if entry.role in ("sign", "question")]
    problems = [column for column in asked if column.hint in clues.SEEN and column.position < causes.position]
    if not (problems and (is_lookup or headings.hint(causes.header) == "cause")):
        return entries
    fixes += [e.column for e in entries if is_lookup and e.column.is_text and e.column.position > problems[0].position]
    cells, mended = list(causes.cells), {row for column in fixes for row, _text in column.filled()}
    for column in problems:
        for row, text in column.filled():
            if row in mended and values.is_blank(causes.cells[row]) and (not row or text != column.carried[row - 1]):
                cells[row] = text
    return [replace(entry, column=replace(causes, cells=cells)) if entry is outcome else entry for entry in entries]


def named(entries: Sequence[Entry], declared: Gathered) -> tuple[list[Entry], list[Problem | str]]:
    """Keep one row for each outcome named, so that a row of units or an open case can't sway a column's kind."""
    [outcome] = [entry for entry in entries if entry.role == "outcome"]
    column = outcome.column
    nameless = {c for c in column.counts if c in ("?", "#N/A", *values.DASHES) and c not in declared.hypotheses}
    nameless |= {"", *(filter(values.is_blank, column.counts) if outcome.kind == "number" else ())}
    split = _results(column) if outcome.kind == "list" else {}
    names = [[] if cell in nameless else split.get(cell, [cell]) for cell in column.cells]
    if not any(names):
        raise refusing.refusal(_("I see no column that holds what the bot should find."))
    remarks: list[Problem | str] = []
    if count := names.count([]):
        message = ngettext(
            "{count} row has nothing under {column}, so I left it out.",
            "{count} rows have nothing under {column}, so I left them out. This is the first.",
            count,
        )
        remarks.append(Caution(column.place(names.index([])), message.format(count=count, column=quote(column.title))))
    elif outcome.kind != "list":
        return list(entries), remarks
    rows = [row for row, some in enumerate(names) for _name in some]
    columns = {entry: entry.column.only(rows) for entry in entries}
    columns[outcome] = replace(columns[outcome], cells=[name for some in names for name in some])
    message = _("This row has several results, and each got all of this text. Number both lists, or give each a row.")
    for entry in (entry for entry in entries if entry.role in ("advice", "fix")):
        dealt = [
            _dealt(text, cell, len(some))
            for text, cell, some in zip(entry.column.cells, column.cells, names, strict=True)
        ]
        columns[entry] = replace(columns[entry], cells=[text for texts in dealt for text in texts])
        shared = [row for row, texts in enumerate(dealt) if texts[1:] and texts[0] == entry.column.cells[row] != ""]
        remarks += [Caution(entry.column.place(row), message) for row in shared[:3]]
    return [replace(entry, column=own) for entry, own in columns.items()], remarks


def _results(column: Column) -> dict[str, list[str]]:
    """Split each cell into its results. Where others have bullets, a bare line break only wraps a line."""
    has_bullets = any(map(values.is_marked, column.sample))
    return {c: values.items(one_line(c) if has_bullets and not values.is_marked(c) else c) for c in column.counts}


def _dealt(text: str, results: str, count: int) -> list[str]:
    """Give each of a row's results its fix: the one with its number, or else the whole text."""
    own = values.items(text) if values.is_numbered(text) and values.is_numbered(results) else []
    return own if len(own) == count else [text] * count


def told_apart(entries: list[Entry], declared: Gathered) -> list[Entry]:
    """Make two results of one whose signs or advice depend on the crop: “Blight (Potato)”, “Blight (Tomato)”.

    Where users are asked for their sheet, every result has its sheet's name, so that a new sheet renames none.
    """
    [outcome] = [entry for entry in entries if entry.role == "outcome"]
    signs, asked = ([entry.column for entry in entries if entry.role == role] for role in ("sign", "question"))
    contexts = [column for column in asked if column.is_context]
    contexts += [column for column in asked if signs and column.is_text and "role" in column.wish]
    if not contexts:
        return entries
    crops = values.spellings([*contexts[0].by_usage, ""])
    pairs = list(zip(names_of(outcome.column, declared), map(crops.__getitem__, contexts[0].cells), strict=True))
    general = {crop for crop in crops.values() if not crop or words.means_any(crop)}
    varying = _varying(pairs, signs or [column for column in asked if column is not contexts[0]])
    varying -= {name for name, crop in pairs if crop in general or not contexts[0].is_context}
    varying |= _varying(pairs, [entry.column for entry in entries if entry.role in ("advice", "fix")])
    varying = {name for name, _sheet in pairs} if contexts[0].names_sheets else varying
    names = [qualified(name, crop) if name in varying and crop not in general else name for name, crop in pairs]
    return [replace(e, column=replace(e.column, cells=names)) if e is outcome else e for e in entries]


def _varying(pairs: Sequence[tuple[str, str]], columns: Sequence[Column]) -> set[str]:
    """Name the results that have other texts under one crop than under another. `pairs` has each row's two."""
    texts: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for column in columns if len(set(pairs)) > len(dict(pairs)) else ():
        for row, text in column.filled():
            texts[pairs[row][0]][pairs[row][1]].add(words.plain(text) if column.is_text else f"{column.header}: {text}")
    return {name for name, own in texts.items() if len(set(map(frozenset, own.values()))) > 1}


def qualified(name: str, context: str) -> str:
    return f"{name} ({context})"


def as_shares(entries: list[Entry], remarks: list[Problem | str]) -> tuple[list[Entry], list[Problem | str]]:
    """Beside a column of patients, turn counts such as 45 of 50 into shares."""
    priors = [entry.column for entry in entries if entry.role == "prior"]
    totals = [column for column in priors if column.word.endswith(words.HEADCOUNTS)]
    parts = [entry.column for entry in entries if entry.role == "question"]
    if not totals or len(parts) < 2 or all(c.holds == "marks" for c in parts) or any(c.unit or c.wish for c in parts):
        return entries, remarks
    pairs = {column: list(zip(column.cells, totals[0].cells, strict=True)) for column in parts}
    filled = [pair for some in pairs.values() for pair in some if pair[0]]
    if not all(a.isdecimal() and b.isdecimal() and len(a + b) < 20 and max(1, int(a)) <= int(b) for a, b in filled):
        return entries, remarks
    shares = {c: replace(c, cells=[a and f"{int(a) / int(b):.4g}" for a, b in pairs[c]]) for c in parts}
    note = _("I took each number for a count out of {column}.").format(column=quote(totals[0].title))
    return [replace(entry, column=shares.get(entry.column, entry.column)) for entry in entries], [*remarks, note]
