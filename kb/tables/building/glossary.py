"""A main table's own translations: a column `Fix (es)` gives the words of the column `Fix` in that language.

A translation never passes for the KB's own words just because its column stands alone. As in YAML, advice may be in
one language only. A fix may not, so emptying `Fix` leaves out `Fix (es)`. Of any other such column the operator
is asked.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kb.language import LANGUAGES, _, name_of
from kb.problems import Problem, Unclear, quote
from kb.tables.building.facts import Fact, Gathered
from kb.tables.cells import headings, showing, values, words
from kb.tables.plan import Entry, Plan
from kb.tables.planning import rows, wishes
from kb.tables.shape.table import Column, Table
from kb.translations import tagged, untagged

Glossary = dict[str, dict[str, str]]  # by language, and then by the plain form of a text


def parted(table: Table) -> tuple[Table, Glossary]:
    """Take the translated columns out of a table."""
    by_header, taken = {column.word: column for column in table.columns}, []
    glossary: Glossary = defaultdict(dict)
    for column in table.columns:
        base, language = untagged(column.header)
        if language and (own := by_header.get(words.plain(base))) and own.is_text:
            taken.append(column)
            for text, translated in filter(all, zip(own.cells, column.cells, strict=True)):
                glossary[language] |= {words.plain(one): other for one, other in _pairs(text, translated)}
    return replace(table, columns=table.besides(*taken)), glossary


def _pairs(text: str, translated: str) -> Iterator[tuple[str, str]]:
    """Pair two cells and, if they are lists of one length, their items."""
    items, others = values.items(text), values.items(translated)
    if len(items) == len(others):
        yield from zip(items, others, strict=True)
    yield text, translated


def with_lone_translations(plan: Plan, options: wishes.Options) -> Plan:
    """Give their language to the columns of advice that have none to translate, and ask about any other such column.

    If the results' own header is tagged, the table is written in that language, or else the operator is asked.
    """
    outcome = plan.outcome.column
    texts = [e for e in plan.entries if e.role != "ignore" and e.column.is_text and not e.column.is_codes]
    if _language(outcome) and not outcome.wish and not all(untagged(entry.column.header)[1] for entry in texts):
        raise _question(plan.outcome, options)
    lone = [e for e in texts if _language(e.column) not in ("", untagged(outcome.header)[1]) and not e.column.wish]
    emptied = {entry.column.word for entry in plan.entries if not entry.column.counts}

    def settled(entry: Entry) -> Entry:
        if entry.role == "advice":
            return replace(entry, language=_language(entry.column))
        if entry.role == "fix" and words.plain(base := untagged(entry.column.header)[0]) in emptied:
            return replace(
                entry, role="ignore", reason=_("it translates {base}, which is empty").format(base=quote(base))
            )
        raise _question(entry, options)

    return replace(plan, entries=tuple(settled(entry) if entry in lone else entry for entry in plan.entries))


def _language(column: Column) -> str:
    """Give the language that a header names. Units look like tags too, so a rarer one needs a telling header."""
    base, language = untagged(column.header)
    code = language.partition("-")[0]
    is_telling = headings.hint(base) not in ("", "name")
    is_meant = code in LANGUAGES or (len(code) == 2 and is_telling and name_of(code) != code)
    return language if is_meant and code != "la" else ""  # a Latin name is the same for everyone


def _question(entry: Entry, options: wishes.Options) -> Unclear:
    column = entry.column
    message = _(
        "{column} looks like a translation, but there are no words under {base} for it to translate. "
        "Add them and send the file again, or tell me how to read it."
    ).format(column=quote(column.title), base=quote(untagged(column.header)[0]))
    roles = {_("All users should see it"): entry.role} | (
        {} if entry.role == "outcome" else {_("Leave it out"): "ignore"}
    )
    ways = wishes.ways(wishes.setting(column, "role"), roles, options)
    return Unclear(Problem(column.place(), message), alternatives=ways)


def facts(glossary: Glossary, main: Gathered) -> Iterator[Fact]:
    for language, known in glossary.items():
        for name, hypothesis in main.hypotheses.items():
            texts = {field: _translated(hypothesis.get(field, ""), "\n", known) for field in ("advice", "fix")}
            for field, translated in ({"name": _name(name, known)} | texts).items():
                if translated:
                    yield Fact(("hypotheses", name, tagged(field, language)), translated)
        for key, question in main.questions.items():
            if text := known.get(words.plain(key)):
                yield Fact(("questions", key, tagged("text", language)), showing.as_question(showing.readable(text)))
                yield Fact(("questions", key, tagged("name", language)), showing.readable(text))
            shown = {choice: question.get("labels", {}).get(choice, choice) for choice in question.get("choices", ())}
            if labels := {c: text for c, label in shown.items() if (text := _translated(label, ": ", known))}:
                yield Fact(("questions", key, tagged("labels", language)), labels)


def _name(name: str, known: dict[str, str]) -> str:
    """Translate a result's name, which may have been given its crop, as in “Blight (Potato)”."""
    own, _bracket, crop = name.removesuffix(")").rpartition(" (")
    if words.plain(own) in known and words.plain(name) not in known:
        return rows.qualified(known[words.plain(own)], known.get(words.plain(crop), crop))
    return _translated(name, ": ", known)


def _labelled(text: str, known: dict[str, str]) -> str:
    """Translate a fix that opens with its problem."""
    label, _colon, own = text.partition(": ")
    return f"{known.get(words.plain(label), label)}: {known[words.plain(own)]}" if words.plain(own) in known else ""


def _translated(text: str, joint: str, known: dict[str, str]) -> str:
    """Translate a text that is one cell, or several that were joined. Give nothing if no part of it is known."""
    parts = [text] if words.plain(text) in known else text.split(joint)
    translated = [known.get(words.plain(part)) or _labelled(part, known) for part in parts]
    return joint.join(new or old for new, old in zip(translated, parts, strict=True)) if any(translated) else ""
