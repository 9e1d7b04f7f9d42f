"""What the operator has set, and what the extra sheets declare, attached to the columns that it names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from kb.language import _
from kb.problems import Alternative, KBError, Problem, Unclear, did_you_mean, listed, quote
from kb.tables.building.facts import Caution, Gathered, question_keys
from kb.tables.cells import marks, values, words
from kb.tables.files.grid import letters
from kb.tables.plan import FIELDS, YES_NO
from kb.tables.shape.table import Column, Table

Options = Mapping[str, str]  # the settings that say how to read a table
EVERY = "*"  # in place of a header: every question


def one_of(known: Sequence[str], setting: str, wanted: str) -> str:
    if (word := words.plain(wanted)) not in known:
        raise KBError(Problem(f"{setting}={wanted}", _("Choose one of: {names}.").format(names=", ".join(known))))
    return word


def index(names: Sequence[str], wanted: str) -> int | None:
    for same in (str, words.plain):
        if same(wanted) in (known := list(map(same, names))):
            return known.index(same(wanted))
    return None


def missing(setting: str, wanted: str, names: Sequence[str]) -> Problem:
    return Problem(
        setting, _("There is no {name} in the file.").format(name=quote(wanted)) + did_you_mean(wanted, names)
    )


def column_named(table: Table, name: str) -> Column | None:
    """Find a column by its header, or else by its letter."""
    names = [column.header for column in table.columns] + [letters(column.position) for column in table.columns]
    found = index(names, name)
    return None if found is None else [*table.columns, *table.columns][found]


def column_for(setting: str, name: str, table: Table) -> Column:
    """Find the column that a setting names, or refuse the setting."""
    if not (column := column_named(table, name)):
        raise KBError(missing(f"{setting}={name}", name, [each.header for each in table.columns]))
    return column


def attached(table: Table, declared: Gathered) -> Table:
    """Give each column its wishes. One for a column that this version lacks is only a warning."""
    keys = question_keys((column.header for column in table.columns), declared)
    wishes = {column: _declared(declared.questions.get(keys[column.header])) for column in table.columns}
    for column in filter(None, (column_named(table, key) for key in declared.data.get("numeric", ()))):
        wishes[column] |= {"listed": "yes", "kind": "number"}
    warnings = list(table.warnings)
    for key, name, field, value in _entries(declared.options):
        if named := column_named(table, name):
            wishes[named][field] = value
        elif name != EVERY:
            problem = missing(f"{key}={value}", name, [column.header for column in table.columns])
            warnings.append(Caution(problem.place, problem.message))
    columns = [_with_any(replace(column, wish=wish)) if wish else column for column, wish in wishes.items()]
    return replace(table, columns=columns, warnings=tuple(warnings))


def _with_any(column: Column) -> Column:
    """Spell as a wildcard the word that the operator has said fits every choice."""
    if "any" not in column.wish:
        return column
    word = words.plain(column.wish["any"])
    return replace(column, cells=["any" if words.plain(cell) == word else cell for cell in column.cells])


def as_question(column: Column, options: Options) -> Column:
    """Add what was set for every question."""
    common = {field: value for _key, name, field, value in _entries(options) if name == EVERY and field != "role"}
    return replace(column, wish=common | dict(column.wish)) if common else column


def _entries(options: Options) -> Iterator[tuple[str, str, str, str]]:
    for key, value in options.items():
        if key.startswith("columns."):
            name, _dot, field = key.removeprefix("columns.").rpartition(".")
            field = one_of([*FIELDS, "unit", "any"], key, field)
            yield key, name, field, one_of(list(FIELDS[field]), key, value) if field in FIELDS else value


def _declared(question: Mapping[str, str] | None) -> dict[str, str]:
    if question is None:
        return {}
    kinds = {"number": "values" in question, "choice": "choices" in question}
    kinds[YES_NO] = words.plain(question.get("kind", "")) == YES_NO
    wish = {"listed": "yes", "kind": next((kind for kind in kinds if kinds[kind]), ""), "unit": question.get("unit")}
    return {field: value for field, value in wish.items() if value}


def legend(options: Options) -> marks.Legend:
    meanings: dict[str, float | None] = {}
    for key, value in options.items():
        if key.startswith("marks."):
            if not marks.is_chance(value) and not values.is_unknown(value):
                raise KBError(Problem(f"{key}={value}", _("Write yes, no, unknown, or a word such as “sometimes”.")))
            meanings[marks.spelt(key.removeprefix("marks."))] = next(iter(marks.chance(value)), None)
    return meanings


def setting(column: Column, field: str) -> str:
    return f"columns.{column.handle}.{field}"


def changed(label: str, options: Options, changes: Options, resets: Sequence[str] = ()) -> Alternative:
    """Make a correction. An empty value undoes an earlier one that this makes stale."""
    stale_roles = ("sign", "outcome") if "outcome" in resets else ()
    kept = {key: "" if key in resets or value in stale_roles else value for key, value in options.items()}
    return Alternative(label, kept | dict(changes))


def ways(setting: str, answers: Mapping[str, str], options: Options) -> list[Alternative]:
    """Offer some values of one setting, each under its label."""
    return [changed(label, options, {setting: value}) for label, value in answers.items()]


def glimpse(cells: Sequence[str]) -> str:
    """Show the first few of some cells, in a question."""
    return listed(list(filter(None, cells)), 3, width=30)


def question(column: Column, message: str, options: Options, answers: Mapping[str, Options], word: str = "") -> Unclear:
    """Ask about a column. The message may name its {column} and {samples}, and a {word}."""
    text = message.format(word=word, column=quote(column.title), samples=listed(column.sample, 3, width=20))
    offered = [changed(label, options, changes) for label, changes in answers.items()]
    return Unclear(Problem(column.place(), text), alternatives=offered)
