"""What a KB's next version keeps of the one in use, because its file says nothing of it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bot.files import choices, edited
from bot.files.loading import stored_form
from kb import edits, lint
from kb.knowledge import KnowledgeBase
from kb.language import N_
from kb.lineage import Edition, Ids
from kb.problems import ColumnPlan
from kb.resolving import as_file

FIELDS = N_("Kept from the version in use, as the file has no place for it")
LANGUAGES = N_("Languages that the file lacks, whose translations are kept")

Roles = list[str] | None  # of a table's columns. None stands for a file that has a place for everything


class Past(NamedTuple):
    current: Edition
    history: edited.History
    ids: Mapping[int, Ids]


class Heir(NamedTuple):
    """A new version with what it has inherited."""

    body: str
    fields: dict[str, list[str]]  # each with the questions or hypotheses that have kept it
    languages: list[str]
    warnings: list[str]  # that only what it has inherited gives rise to
    settled: list[str]  # the file's warnings that no longer hold

    def field_lines(self) -> list[str]:
        return [f"{field}: {lint.some(names, 5)}" if names else field for field, names in self.fields.items()]


def roles(data: bytes, name: str, format_: str, columns: Sequence[ColumnPlan]) -> Roles:
    if format_ in ("YAML", "JSON") or choices.form(name, data) == "workbook":
        return None
    return [column.entries["role"] for column in columns]


def inherit(past: Past, body: str, roles: Roles = None, dropped: Collection[str] = ()) -> Heir:
    """Give a body the current version's fields and languages that it lacks, but for the dropped ones."""
    if roles is None and '"translations":{"' not in past.current.body:
        return Heir(body, {}, [], [], [])
    old, new = KnowledgeBase.model_validate_json(past.current.body), KnowledgeBase.model_validate_json(body)
    renaming = edited.followed(*past, old, body)
    kb, fields = (new, {}) if roles is None else edits.with_fields(old, renaming, new, roles, dropped)
    kb = edits.with_translations(old, renaming, kb, dropped, is_table=roles is not None)
    languages = [code for code in kb.vocabulary.languages if code not in new.vocabulary.languages]
    if kb.vocabulary == new.vocabulary:
        return Heir(body, {}, [], [], [])
    was, now = (list(map(str, lint.warnings(as_file(each)))) for each in (new, kb))
    return Heir(stored_form(kb), fields, languages, [w for w in now if w not in was], [w for w in was if w not in now])
