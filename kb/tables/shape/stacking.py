"""Tables with like columns, such as one for each model or each year, as one table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kb.tables.cells import headings, words
from kb.tables.shape.table import HEADER, Column, Table

Key = tuple[str, int]  # a header, and how many columns before it have that header
_SYNONYMOUS = (*words.RESULTS, "sign", "error", "fix", "advice")


def are_alike(one: Table, other: Table) -> bool:
    """Tell whether two tables have the same headers, or the first and many more. A chart's signs may differ."""
    ours, theirs = ([_meaning(c, t.columns) for c in t.columns if c.hint != "id"] or [""] for t in (one, other))
    shared = {*ours} & {*theirs} - {""}
    return (ours[0] == theirs[0] or {*ours} == {*theirs}) and len(shared) >= max(2, len(ours) / 3, len(theirs) / 3)


def stacked(tables: Sequence[tuple[str, Table]], is_asked: bool) -> Table:
    """Put tables, each given after its title, one under another. If asked, a first column holds the titles."""
    sides = [table.columns[0] for _title, table in tables]
    titles = [title for title, table in tables for _row in range(table.height)]
    sheets = [side.sheet_of(row) for side in sides for row in range(len(side.cells))]
    numbers = [number for side in sides for number in side.numbers[:HEADER]]
    parts = _matched([_by_header(table) for _title, table in tables])
    columns: list[Column] = []
    for key in dict.fromkeys(key for part in parts for key in part):
        first = min((part[key] for part in parts if key in part), key=lambda column: column.word != key[0])
        pieces = [part.get(key) or replace(s, cells=[""] * len(s.cells)) for part, s in zip(parts, sides, strict=True)]
        column = replace(
            first,
            cells=[cell for piece in pieces for cell in piece.cells],
            position=parts[0][key].position if key in parts[0] else columns[-1].position + 1,
            numbers=[*numbers, first.numbers[HEADER]],
            sheets=[*sheets, first.sheet],
            positions=[
                *(piece.position_of(row) for piece in pieces for row in range(len(piece.cells))),
                first.position,
            ],
            titles=[*titles, ""] if any(titles) else (),
        )
        columns.append(column)
    if is_asked:
        header = words.spoken(words.OF_SHEETS, "context")
        columns.insert(0, replace(columns[0], header=header, cells=titles, position=-1, told="", stated_unit=""))
    return Table(columns, tuple(warning for _title, table in tables for warning in table.warnings))


def _by_header(table: Table) -> dict[Key, Column]:
    seen, columns = Counter[str](), {}
    for column in table.columns:
        columns[column.word, seen[column.word]] = column
        seen[column.word] += 1
    return columns


def _meaning(column: Column, company: Iterable[Column]) -> str:
    """Give one name to headers such as Symptoms and Signs. A Problem is a sign where its cause is given."""
    hint = column.sure_hint
    if column.holds == "marks" or not (hint in _SYNONYMOUS or column.mention == "sign"):
        return column.word
    if hint in words.RESULTS:
        first = min((other.sure_hint for other in company if other.sure_hint in words.RESULTS), key=words.RESULTS.index)
        hint = "result" if hint == first else "sign" if hint == "fault" else hint
    return f"<{hint or 'sign'}>{'' if hint else headings.qualifier(column.header)}"


def _matched(parts: list[dict[Key, Column]]) -> list[dict[Key, Column]]:
    """Give a column the key of another table's that means the same, or that stands in its place with a better name."""
    firsts: dict[str, Key] = {}
    places: dict[int, dict[Key, Column]] = defaultdict(dict)
    for part in parts:
        for at, (key, column) in enumerate(part.items()):
            firsts.setdefault(_meaning(column, part.values()), key)
            places[at] |= {key: column} if column.header else {}
    matched: list[dict[Key, Column]] = [{} for _part in parts]
    for part, own in zip(parts, matched, strict=True):
        for at, (key, column) in enumerate(part.items()):
            twins = [twin for twin, other in places[at].items() if _stands_for(column, other)]
            twins.append(firsts[_meaning(column, part.values())])
            own[next((twin for twin in twins if twin not in part and twin not in own), key)] = column
    return matched


def _stands_for(column: Column, other: Column) -> bool:
    """A column with no header is the named one, and texts under an unknown header are those under a known one."""
    return not column.header or (column.is_text and other.is_text and bool(other.sure_hint) and not column.sure_hint)
