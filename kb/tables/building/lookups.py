"""A table to look things up in: each column's question narrows the one before, until one row is left.

A question with one possible answer is skipped, unless it asks for the code or the problem. A user may have one that the
table lacks, so a make's only one is offered beside "something else".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from kb import limits
from kb.tables.building import attributes, chart
from kb.tables.building.facts import Fact, Found, Gathered, described, keys_of
from kb.tables.cells import headings, showing, words
from kb.tables.plan import Plan
from kb.tables.shape.table import Column
from kb.text import fold, one_line

Path = tuple[str, ...]  # the answers that lead to a row

RANGE = 250  # choices
LONG_NAME = 100  # characters. A screen may cut such a name short, so it is given as advice too


def is_key(column: Column) -> bool:
    return column.is_codes or is_headed_as_key(column) or not column.is_text


def is_headed_as_key(column: Column) -> bool:
    says_code = words.CODES.search(words.plain(headings.spaced(column.header))) is not None
    return column.hint == "error" or (says_code and column.hint in ("", "id", "code"))


def keys_among(columns: Sequence[Column]) -> list[Column]:
    """List the columns that could hold what users look up, the likeliest first."""
    headed = sorted(filter(is_headed_as_key, columns), key=lambda column: column.hint != column.sure_hint)
    return [*headed, *filter(is_key, columns)]


def facts(plan: Plan, declared: Gathered) -> Iterator[Found]:
    steps = sorted((entry.column for entry in plan.having("question")), key=lambda c: not c.is_context)
    columns = [*steps, plan.outcome.column]
    spelt = [keys_of(column.counts, (), one_line) for column in columns]
    paths = [
        tuple(keys.get(cell, "…") for keys, cell in zip(spelt, row, strict=True))
        for row in zip(*(column.cells for column in columns), strict=True)
    ]
    ends = Counter(path[-1] for path in set(paths))
    is_coded = (columns[0].is_codes or not columns[0].is_text) and plan.outcome.kind
    names = [_joined(path) if is_coded or ends[path[-1]] > 1 else path[-1] for path in paths]
    owners = Counter(name for name, _path in set(zip(names, paths, strict=True)))  # 74 and 074 may share a message
    names = [": ".join(path) if owners[name] > 1 else name for name, path in zip(names, paths, strict=True)]
    yield from attributes.facts(plan, names)
    yield Fact(("something_else",), 0)  # whoever finds their code in the list has no other
    for row, (name, path) in enumerate(zip(names, paths, strict=True)):
        if not plan.outcome.kind and name == path[-1]:  # a cause alone doesn't say whose it is
            for column, text in zip(columns[:-1], path, strict=False):
                yield Fact(("hypotheses", name, "facts", showing.readable(column.title)), text)
        if len(name) > LONG_NAME and not plan.having("fix", "advice"):
            yield Fact(("hypotheses", name, "advice"), path[-1], columns[-1], row)
    known = columns if plan.outcome.kind or not columns[1:] else columns[:-1]  # to users
    routes = _for_each_make([path[: len(known)] for path in paths], known[0])
    yield from _questions(names, [row for row, _path in routes], *_with_ranges(known, [path for _row, path in routes]))


def _for_each_make(paths: list[Path], first: Column) -> list[tuple[int, Path]]:
    """List the ways to each row. One for all makes lies under each of them."""
    makes = dict.fromkeys(path[0] for path in paths if not words.means_any(path[0])) if first.is_context else {}
    return [
        (row, (make, *path[1:]))
        for row, path in enumerate(paths)
        for make in (makes if makes and path[1:] and path[0] not in makes else path[:1])
    ]


def _branches(paths: Sequence[Path]) -> dict[Path, list[str]]:
    branches: dict[Path, dict[str, None]] = defaultdict(dict)
    for path in paths:
        for depth, choice in enumerate(path):
            branches[path[:depth]][choice] = None
    return {stem: list(choices) for stem, choices in branches.items()}


def _with_ranges(columns: list[Column], paths: list[Path]) -> tuple[list[Column], list[Path]]:
    """Where there are too many choices for one question, ask first which range of them it is."""
    crowded = {stem: choices for stem, choices in _branches(paths).items() if len(choices) > limits.CHOICES}
    if not crowded:
        return columns, paths
    at = min(map(len, crowded))
    ranges: dict[Path, str] = {}
    for stem, choices in crowded.items():
        choices.sort(key=lambda text: (len(text) * text.isdecimal(), fold(text)))
        for part in (choices[start : start + RANGE] for start in range(0, len(choices), RANGE)):
            ranges |= {(*stem, choice): f"{part[0][:30]} … {part[-1][:30]}" for choice in part}
    cells = [ranges.get(path[: at + 1], "…") for path in paths]
    wider = [*columns[:at], replace(columns[at], cells=cells, told="group"), *columns[at:]]
    return _with_ranges(wider, [(*path[:at], cell, *path[at:]) for path, cell in zip(paths, cells, strict=True)])


def _questions(names: list[str], rows: list[int], known: list[Column], paths: list[Path]) -> Iterator[Fact]:
    branches = _branches(paths)
    own = [column for column in known if not column.is_context]
    coded = [*keys_among(own), *own][:1] + [column for column in known if column.is_codes]
    titles = [column.title if column.is_headed else words.spoken(words.HEADERS, "error") for column in known]
    asked = {
        stem: titles[len(stem)] + (f": {' / '.join(stem)}" if stem else "")
        for stem, choices in branches.items()
        if not stem or len(choices) > 1 or known[len(stem)] in coded
    }
    for stem, key in asked.items():
        column = known[len(stem)]
        title = showing.readable(titles[len(stem)])
        gates = {asked[stem[:depth]]: [stem[depth]] for depth in range(len(stem)) if stem[:depth] in asked}
        yield Fact(("questions", key), {}, column)
        yield from described(key, choices=chart.at_least_two(branches[stem]), ask_if=gates or "", name=title)
        yield from described(key, text=showing.as_question(f"{stem[-1]}: {title}" if stem else title))
        if stem and column in coded:  # however sure the make alone leaves the result
            yield from described(key, first=True)
        below = {choice: branches.get((*stem, choice), []) for choice in branches[stem]}
        labels = {code: _joined([code, texts[0]])[:200] for code, texts in below.items() if len(texts) == 1}
        if labels and is_key(column) and not column.is_context:  # a code is shown with its message
            yield from described(key, labels=labels)
    ways = Counter(rows)
    for row, path in zip(rows, paths, strict=True):
        for depth in (depth for depth in range(ways[row] > 1, len(path)) if path[:depth] in asked):
            yield Fact(
                ("hypotheses", names[row], "evidence", asked[path[:depth]]), {path[depth]: (1.0,)}, known[depth], row
            )


def _joined(path: Sequence[str]) -> str:
    """Join a code to its message, unless the message opens with it."""
    kept = [text for text, after in pairwise(path) if not re.match(rf"0*{re.escape(text)}\b", after)]
    return ": ".join([*kept, path[-1]])
