"""A table to look things up in: the user picks a code or a message, then its detail if it has several, and gets a fix.

Code,Meaning                 Error,Detail,Fix
E01,Door is open             Odd noise,Near the fan,Tighten it
E02,Does not drain           ,Near the pump,Bleed it

Each question's column narrows the one before. The outcome is asked last, unless it is a cause, which no user knows.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean

from kb.language import N_
from kb.tables.building import attributes, chart
from kb.tables.building.facts import Fact, Found, Gathered, described, keys_of
from kb.tables.cells import words
from kb.tables.plan import Entry, Plan, Proposal
from kb.tables.planning import clues
from kb.tables.shape.table import Column, Table

LABEL = N_("Each row explains a code or a message")
SENTENCE = N_("Each row explains a code or a message, which the user picks or types.")
ROLES: tuple[str, ...] = ("question", *clues.ATTRIBUTES)
_ALWAYS = ("error", "fault", "cause", "sign")  # the hints of columns that lead to a row, wherever they stand
_PATH = (*_ALWAYS, "", "code", "id", "notes", "group", "outcome", "question")


def propose(table: Table) -> Iterator[Proposal]:
    path, entries = _path(table), clues.attributes(table)
    key = next(filter(_is_key, path), None)
    if not any(entry.role in ("fix", "advice") for entry in entries):
        texts = sorted((column for column in path[1:] if not column.hint), key=_length)
        messages = [column for column in path if column.hint in ("outcome", "fault")]
        if not any(column is not path[0] or all(text.holds == "prose" for text in texts) for column in messages):
            texts = texts[1:]  # no header names the message, so it is the shortest text
        entries += [Entry(column, "fix") for column in texts[:1]]
        path = [column for column in path if column not in texts]
    if path:
        outcome = next((c for hint in ("outcome", "cause") for c in path if c.hint == hint), path[-1])
        kind = "" if words.hint(outcome.header) == "cause" else "choice"
        entries += [Entry(column, "question", "choice", blank="above") for column in path if column is not outcome]
        entries.append(Entry(outcome, "outcome", kind, blank="above"))
        yield Proposal("codes", table, entries, _score(table, entries, key or path[0], outcome))


def _path(table: Table) -> list[Column]:
    """List the columns that lead to a row. Such a table reads from left to right: what is seen, why, and what to do."""
    path = [c for c in table.having(*_PATH) if c.sample[1:] and (c.is_text or _is_key(c) or c.wish)]
    key = next(filter(_is_key, path), None)
    if key and key.is_unique:  # it says everything, so a category before it needn't be asked
        path = [key, *(c for c in path if c is not key and (c.wish or c.is_unique or c.position > key.position))]
    fixes = [column.position for column in table.having("fix") if not column.wish]
    if fixes and sum(column.position < fixes[0] for column in path) > 1:
        path = [column for column in path if column.position < fixes[0] or column.wish or column.hint in _ALWAYS]
    notes = sorted((column for column in path if column.hint == "notes"), key=_length)
    return [column for column in path if column not in notes[1:]]  # only the shortest can be a message


def _is_key(column: Column) -> bool:
    return column.is_codes or _is_headed_as_key(column)


def _is_headed_as_key(column: Column) -> bool:
    says_code = not words.CODES.isdisjoint(words.plain(column.header).split())
    return column.hint == "error" or (says_code and column.hint in ("", "id", "code"))


def _length(column: Column) -> float:
    return fmean(map(len, column.sample or [""]))


def _score(table: Table, entries: list[Entry], key: Column, outcome: Column) -> float:
    """Such a table is all text, and never repeats a row. Its texts are sentences, where a key's are single words."""
    columns = [entry.column for entry in entries]
    strays = [c for c in table.besides(*columns) if c.hint in ("", *clues.FINDINGS, "present") and not c.is_text]
    strays = [*(c for c in strays if not clues.unaskable(c, is_log=True)), *table.having("hypothesis", "name")]
    is_repeated = clues.distinct_share(*(c.carried for c in table.columns if c in columns or c.is_text)) < 0.9
    if len(columns) < 2 or is_repeated:
        return 0.0001 * clues.weight(outcome)
    if strays:  # a key or a log has these, but so has an engineer's list of codes and their fixes
        is_lookup = _is_headed_as_key(key) and key.is_unique and table.having("fix")
        return 1 if is_lookup else 0.0001 * clues.weight(outcome)
    if key.hint == "error":
        return 100 * max(1, clues.weight(outcome))
    is_manual = table.having("cause") and (table.having("fault") or not _is_key(key))
    if is_manual or (table.having("sign") and key is not outcome):
        return 0.01 * clues.weight(outcome)
    if table.having("cause"):
        return 10 * clues.weight(outcome)
    terse = sum(not c.hint and _length(c) < 15 for c in columns if c not in (key, outcome))
    is_explained = any(c.hint or _length(c) > 20 for c in columns if c is not key)
    fit = clues.weighed((_is_key(key), 4), (not is_explained, 0.1)) * 0.1**terse
    return 0.5 * fit * max(1, clues.weight(outcome) / 10)


def build(plan: Plan, declared: Gathered) -> Iterator[Found]:
    columns = [entry.column for entry in (*plan.having("question"), plan.outcome)]
    spelt = [keys_of(column.counts, (), lambda text: " ".join(text.split())) for column in columns]
    paths = [
        tuple(keys.get(cell, "…") for keys, cell in zip(spelt, row, strict=True))
        for row in zip(*(column.cells for column in columns), strict=True)
    ]
    branches: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
    for path in paths:
        for depth, choice in enumerate(path):
            branches[path[:depth]][choice] = None
    asked = {
        stem: columns[len(stem)].title + (f": {' / '.join(stem)}" if stem else "")
        for stem, choices in branches.items()
        if not stem or (len(choices) > 1 and (plan.outcome.kind or len(stem) < len(columns) - 1))
    }
    for stem, key in asked.items():
        yield Fact(("questions", key), {}, columns[len(stem)])
        title = words.readable(columns[len(stem)].title)
        gates = {asked[stem[:depth]]: [stem[depth]] for depth in range(len(stem)) if stem[:depth] in asked}
        yield from described(key, choices=chart.at_least_two(list(branches[stem])), ask_if=gates or "", name=title)
        yield from described(key, text=words.as_question(f"{stem[-1]}: {title}" if stem else title))
        below = {choice: list(branches.get((*stem, choice), ())) for choice in branches[stem]}
        labels = {code: f"{code}: {texts[0]}"[:200] for code, texts in below.items() if len(texts) == 1}
        is_told = _is_key(columns[len(stem)]) and (plan.outcome.kind or len(stem) < len(columns) - 2)
        yield from described(key, labels=labels if labels and is_told else "")
    ends = Counter(path[-1] for path in set(paths))
    is_coded = (columns[0].is_codes or not columns[0].is_text) and plan.outcome.kind
    names = [": ".join(path) if is_coded or ends[path[-1]] > 1 else path[-1] for path in paths]
    yield from attributes.facts(plan, names)
    for row, (name, path) in enumerate(zip(names, paths, strict=True)):
        for depth in (depth for depth in range(len(path)) if path[:depth] in asked):
            at = ("hypotheses", name, "evidence", asked[path[:depth]])
            yield Fact(at, {path[depth]: (1.0,)}, columns[depth], row)
        if not plan.having("fix", "advice"):
            yield Fact(("hypotheses", name, "advice"), path[-1], columns[-1], row)
