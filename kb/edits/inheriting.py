"""Giving a new version of a KB the translations that its file says nothing of."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from kb import translations
from kb.edits.forms import FIELDS, updated
from kb.knowledge import KnowledgeBase
from kb.lineage import Renaming
from kb.resolving import as_file
from kb.vocabulary import About, Hypothesis

P = TypeVar("P", bound=translations.Part)


def with_translations(
    old: KnowledgeBase, renaming: Renaming, new: KnowledgeBase, dropped: Collection[str] = ()
) -> KnowledgeBase:
    """Carry over each language that `new` lacks, but for the dropped ones.

    Where the words have changed, a translation is kept only if it can be listed for checking, and edited in the chat.
    """
    was, now = old.vocabulary, new.vocabulary
    own = now.language if now.language != was.language else None  # the file may now be written in one of them
    codes = [code for code in was.languages if code not in (*now.languages, own, *dropped)]
    if not codes:
        return new
    questions, hypotheses = dict(now.questions), dict(now.hypotheses)
    for before, key in renaming.questions.items():
        choices = renaming.choices.get(before, {})
        questions[key] = _inherited(was.questions[before], questions[key], codes, FIELDS["questions"], choices)
    for before, key in renaming.hypotheses.items():
        hypotheses[key] = _inherited(was.hypotheses[before], hypotheses[key], codes, FIELDS["hypotheses"], {})
    estimate = was.estimate and now.estimate and _inherited(was.estimate, now.estimate, codes, (), {})
    about = _inherited(was, now, codes, (), {})
    now = updated(about, questions=questions, hypotheses=hypotheses, estimate=estimate or now.estimate)
    return updated(
        new, vocabulary=updated(now, languages=translations.languages(as_file(updated(new, vocabulary=now))))
    )


def _inherited(old: P, new: P, codes: Collection[str], editable: Collection[str], choices: Mapping[str, str]) -> P:
    def kept(field: str, told: Any) -> Any:
        was, now = getattr(old, field), getattr(new, field)
        if field == "labels":
            return {choices[choice]: label for choice, label in told.items() if choice in choices}
        if field == "red_flags":
            return {answer: text for answer, text in told.items() if answer in now and now[answer] == was.get(answer)}
        return told if was == now or (field in editable and (now or field == "name")) else None

    wordings: dict[str, Any] = dict(new.translations)
    for code, wording in old.translations.items():
        if code in codes and (fields := {f: left for f, told in wording if told and (left := kept(f, told))}):
            wordings[code] = type(wording)(**fields)
    changes: dict[str, Any] = {"translations": wordings}
    if isinstance(old, About | Hypothesis) and isinstance(new, About | Hypothesis) and old.contact and new.contact:
        changes["contact"] = _inherited(old.contact, new.contact, codes, (), {})
    return updated(new, **changes)
