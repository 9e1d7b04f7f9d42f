"""A main table's own translations: a column `Fix (es)` gives the words of the column `Fix` in that language."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kb.tables.building.facts import Fact, Gathered
from kb.tables.cells import values, words
from kb.tables.shape.table import Table
from kb.translations import tagged, untagged

Glossary = dict[str, dict[str, str]]  # by language, and then by the plain form of a text


def parted(table: Table) -> tuple[Table, Glossary]:
    """Take the translated columns out of a table."""
    by_header, taken = {words.plain(column.header): column for column in table.columns}, []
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


def facts(glossary: Glossary, main: Gathered) -> Iterator[Fact]:
    for language, known in glossary.items():
        for name, hypothesis in main.hypotheses.items():
            texts = {"name": name, "advice": hypothesis.get("advice", ""), "fix": hypothesis.get("fix", "")}
            for field, text in texts.items():
                if translated := _translated(text, "\n" if field != "name" else ": ", known):
                    yield Fact(("hypotheses", name, tagged(field, language)), translated)
        for key, question in main.questions.items():
            if text := known.get(words.plain(key)):
                yield Fact(("questions", key, tagged("text", language)), words.as_question(words.readable(text)))
                yield Fact(("questions", key, tagged("name", language)), words.readable(text))
            shown = {choice: question.get("labels", {}).get(choice, choice) for choice in question.get("choices", ())}
            if labels := {c: text for c, label in shown.items() if (text := _translated(label, ": ", known))}:
                yield Fact(("questions", key, tagged("labels", language)), labels)


def _translated(text: str, joint: str, known: dict[str, str]) -> str:
    """Translate a text that is one cell, or several that were joined. Give nothing if no part of it is known."""
    parts = [text] if words.plain(text) in known else text.split(joint)
    translated = [known.get(words.plain(part), "") for part in parts]
    return joint.join(new or old for new, old in zip(translated, parts, strict=True)) if any(translated) else ""
