"""Reading and changing the words and pictures at a place."""

from collections.abc import Sequence
from typing import Any, TypeVar

from kb.edits.forms import FIELDS, Edit, Part, Place, Reword, Taken, check_length, check_unused, refusal, updated
from kb.fields import picture_address
from kb.knowledge import Cases, KnowledgeBase, Rules
from kb.language import _
from kb.questions import Question, QuestionWording
from kb.text import fold
from kb.vocabulary import Hypothesis, HypothesisWording

T = TypeVar("T", Question, Hypothesis)
_QUESTION_MARKS = "¿?？؟ "


def places(kb: KnowledgeBase, part: Part, key: str) -> list[Place]:
    """List all that can be reworded in a question or a hypothesis: its own words, and then each translation."""
    choices = kb.questions[key].choices if part == "questions" else ()
    own = [*(Place(part, key, field) for field in FIELDS[part]), *(Place(part, key, "labels", c) for c in choices)]
    told = (place._replace(language=code) for code in kb.vocabulary.languages for place in own)
    return [*own, *(place for place in told if wording(kb, place) is not None)]


def wording(kb: KnowledgeBase, place: Place) -> str | None:
    """Give what users see at a place, or None if the KB has no such place. A missing translation is empty."""
    thing = getattr(kb, place.part).get(place.key)
    if thing is None:
        return None
    if place.language:
        if place.language not in kb.vocabulary.languages or place.field == "picture":
            return None
        told = _translation(thing, place.language)
        text: str = told.labels.get(place.choice, "") if place.choice else getattr(told, place.field)
        return text if text or wording(kb, place.own) else None
    if place.field == "labels":
        return thing.label_of(place.choice) if place.choice in thing.choices else None
    return str(getattr(thing, place.field) or ("" if place.is_optional else place.key))


def outdated(kb: KnowledgeBase, edits: Sequence[Edit]) -> list[Place]:
    """List the translations that still say what some edits, now made in `kb`, have reworded."""
    reach = [(edit, reached(kb, edit)) for edit in edits if isinstance(edit, Reword)]
    first = {place: edit.was for edit, spots in reversed(reach) for place in spots}
    edited = dict.fromkeys(spots[0] for _edit, spots in reach if spots)
    changed = [place for place in edited if not place.language and wording(kb, place) != first[place]]
    told = (place._replace(language=code) for place in changed for code in kb.vocabulary.languages)
    return [place for place in told if place not in first and wording(kb, place)]


def reached(kb: KnowledgeBase, edit: Reword) -> list[Place]:
    """List where an edit, once made, shows in `kb`, its own place first. A shared fix outlives any one cause."""
    place = edit.place
    if place.field != "fix":
        return [place]
    if place.key in kb.hypotheses:
        return [place, *(place._replace(key=key) for key in sharing_fix(kb, place.key) if key != place.key)]
    return [other for key in kb.hypotheses if wording(kb, other := place._replace(key=key)) == edit.text]


def sharing_fix(kb: KnowledgeBase, key: str) -> list[str]:
    """List the hypotheses that have this one's fix, which the interview offers as one step."""
    fixes = {other: hypothesis.plain_fix for other, hypothesis in kb.hypotheses.items()}
    return [other for other, fix in fixes.items() if fix == fixes[key]] if fixes[key] else [key]


def reworded(kb: KnowledgeBase, place: Place, text: str) -> KnowledgeBase:
    if wording(kb, place) is None:
        raise refusal(_("That is no longer there."))
    if not (text or place.is_optional):
        raise refusal(_("This can't be empty."))
    check_length(text)
    if place.field == "picture":
        try:
            picture_address(text)
        except ValueError as error:
            raise refusal(str(error)) from None
    if place.field == "labels":
        return _relabelled(kb, place, text)
    if place.part == "questions":
        question = kb.questions[place.key]
        words = _translation(question, place.language) if place.language else question
        for field, said in _asking(words, place.field, text).items():
            question = _saying(question, place._replace(field=field), said)
        return _with_questions(kb, {place.key: question})
    keys = sharing_fix(kb, place.key) if place.field == "fix" else [place.key]
    changed = {key: _saying(kb.hypotheses[key], place, text) for key in keys}
    return updated(kb, vocabulary=updated(kb.vocabulary, hypotheses=kb.hypotheses | changed))


def check_told_apart(before: KnowledgeBase, kb: KnowledgeBase, place: Place) -> None:
    """Refuse an edit that makes two results, or two choices, read alike in any language."""

    def shown(version: KnowledgeBase, at: Place, language: str) -> str:
        return wording(version, at._replace(language=language)) or wording(version, at.own) or ""

    if place.choice:
        rivals = [place._replace(choice=choice) for choice in kb.questions[place.key].choices if choice != place.choice]
    elif (place.part, place.field) == ("hypotheses", "name"):
        rivals = [place._replace(key=key) for key in kb.hypotheses if key != place.key]
    else:
        return
    owners = {rival: shown(kb, rival, "") for rival in rivals}
    keys = [
        Taken(rival.choice, own) for rival, own in owners.items() if rival.choice
    ]  # a typed answer may be a key too
    for code in ("", *kb.vocabulary.languages):
        if (now := shown(kb, place, code)) != shown(before, place, code):
            check_unused(now, [*keys, *(Taken(shown(kb, rival, code), own, code) for rival, own in owners.items())])


def _translation(thing: Question | Hypothesis, language: str) -> Any:
    return thing.translations.get(language) or (QuestionWording if isinstance(thing, Question) else HypothesisWording)()


def _saying(thing: T, place: Place, value: object) -> T:
    """Set a field in one language. Removing the KB's own words removes their translations too."""
    if place.language:
        told = updated(_translation(thing, place.language), **{place.field: value})
        return updated(thing, translations=thing.translations | {place.language: told})
    if not value and place.field != "picture":
        for code in thing.translations:
            thing = _saying(thing, place._replace(language=code), "")
    return updated(thing, **{place.field: value})


def _asking(question: Question | QuestionWording, field: str, text: str) -> dict[str, str]:
    """Give a question's new words. A short form that only repeats its text, as a table's header does, keeps in step."""
    changes = {field: text}
    if question.name and question.name == question.text.strip(_QUESTION_MARKS) and text.strip(_QUESTION_MARKS):
        if field == "text":
            changes["name"] = text.strip(_QUESTION_MARKS)
        elif field == "name":
            changes["text"] = question.text.replace(question.name, text.strip(_QUESTION_MARKS))
    return changes


def _with_questions(kb: KnowledgeBase, changed: dict[str, Question]) -> KnowledgeBase:
    return updated(kb, vocabulary=updated(kb.vocabulary, questions=kb.questions | changed))


def _relabelled(kb: KnowledgeBase, place: Place, text: str) -> KnowledgeBase:
    question = kb.questions[place.key]
    if place.language:
        told = _translation(question, place.language).labels | {place.choice: text}
        return _with_questions(kb, {place.key: _saying(question, place, {c: said for c, said in told.items() if said})})
    if place.choice in question.labels:
        kb = _naming_by_key(kb, place.key)
    labels = question.labels | {place.choice: text}
    return _with_questions(kb, {place.key: updated(kb.questions[place.key], labels=labels)})


def _naming_by_key(kb: KnowledgeBase, key: str) -> KnowledgeBase:
    """Have conditions, tests and cases name a question's choices by key, where a file named them by label."""
    question = kb.questions[key]
    keys = {fold(label): choice for choice, label in question.labels.items()}

    def keyed(said: Any) -> Any:
        if isinstance(said, str):
            return said if said in question.choices else keys.get(fold(said), said)
        return {keyed(k): v for k, v in said.items()} if isinstance(said, dict) else tuple(map(keyed, said))

    def within(by_question: dict[str, Any]) -> dict[str, Any]:
        return {other: keyed(said) if other == key else said for other, said in by_question.items()}

    knowledge, column = kb.knowledge, list(kb.questions).index(key)
    if isinstance(knowledge, Rules):
        rules = (updated(rule, all_of=within(rule.all_of), any_of=within(rule.any_of)) for rule in knowledge.rules)
        knowledge = updated(knowledge, rules=tuple(rules))
    elif isinstance(knowledge, Cases):
        cells = {cell: keyed(cell) for cell in {row[column] for row in knowledge.rows}}
        rows = ((*row[:column], cells[row[column]], *row[column + 1 :]) for row in knowledge.rows)
        knowledge = updated(knowledge, rows=tuple(rows))
    tests = tuple(updated(test, answers=within(test.answers)) for test in kb.tests)
    gated = {other: updated(q, ask_if=within(q.ask_if)) for other, q in kb.questions.items() if key in q.ask_if}
    translated = {code: updated(t, red_flags=keyed(t.red_flags)) for code, t in question.translations.items()}
    flagged = {key: updated(question, red_flags=keyed(question.red_flags), translations=translated)}
    return _with_questions(updated(kb, knowledge=knowledge, tests=tests), gated | flagged)
